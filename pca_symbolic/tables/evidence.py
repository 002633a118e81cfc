"""Approximate values, by which rows and columns are recognised. No result is ever computed from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..numbers.typed.rationals import NumberError, decimal_marks, parse_number
from .cells import is_numeral

Floats = NDArray[np.float64]
"""NaN stands for a cell that holds no number."""

EXAMINED = 2000
"""Columns are recognised by this many samples, and subtotals with no telling label in tables up to this long."""

_HUGE = 1e100
"""So that no sum of squares overflows."""


@dataclass(frozen=True)
class Finding:
    """A row that is no sample, or a column that is no variable."""

    what: str
    """A predicate, such as "is the total of other rows"."""
    certain: bool
    """If so it is left out, and if not the table is refused."""


def estimates(columns: Sequence[Sequence[str]]) -> Floats:
    """One column of the result for each of these."""
    cells = {cell for column in columns for cell in column}
    mark = "," if any("," in cell and decimal_marks(cell) == "," for cell in cells) else "."
    known = {cell: _estimate(cell, mark) for cell in cells}
    return np.array([[known[cell] for cell in column] for column in columns], dtype=float).T


def quotients(numerators: NDArray[Any], denominators: Sequence[int]) -> Floats:
    return np.asarray(numerators / np.array(denominators, dtype=float))


def _estimate(cell: str, mark: str) -> float:
    try:
        value = float(cell.replace(".", "?") if mark == "," else cell)
    except ValueError:
        try:
            value = float(parse_number(cell, decimal_mark=mark)) if is_numeral(cell) else np.nan
        except (NumberError, OverflowError):
            return np.nan
    return value if abs(value) < _HUGE else np.nan


def last_place(values: Floats) -> Floats:
    """The unit of each value's last decimal, down to the precision of a spreadsheet."""
    floor = 1e-12 * np.maximum(np.abs(values), 1e-6)
    units = floor * 10
    for places in range(10, -1, -1):
        units = np.where(np.abs(np.round(values, places) - values) <= floor, 10.0**-places, units)
    return np.maximum(units, floor)
