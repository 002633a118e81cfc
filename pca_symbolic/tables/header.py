"""Whether the first row of a table names its columns or is a sample."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ..errors import InputError
from ..numbers.typed.tokens import plain
from .cells import is_month, is_numeral, is_text
from .evidence import estimates
from .grid import Grid, Row, quoted
from .roles import names_samples

_YEARS = range(1900, 2101)
_CORNER = re.compile(
    r"variable|country|region|city|科目|教科|項目|国名?|都道府県|地域|项目|国家|地区|省份|城市",
    re.IGNORECASE,
)
"""What people write above a column of labels, and never as a label."""


def whole_numbers(cells: Sequence[str]) -> list[int] | None:
    texts = [plain(cell) for cell in cells]
    return [int(text) for text in texts] if all(re.fullmatch("[0-9]{1,18}", text) for text in texts) else None


def is_header(grid: Grid, first: Row, below: Sequence[Row]) -> tuple[bool, list[str]]:
    """The verdict and its notices. A first row with a stray word counts as a sample, so that the word is refused."""
    numeric = [j for j in range(len(first.cells)) if any(is_numeral(row.cells[j]) for row in below)]
    above = [first.cells[j] for j in numeric] or list(first.cells)
    numerals = [cell for cell in above if is_numeral(cell)]
    if not numerals:
        return any(map(is_text, above)), []
    if grid.origin != "file" or not below:
        return False, []

    values = whole_numbers(numerals) or []
    steps = {after - before for before, after in pairwise(values)}
    counting = steps == {1} and values[0] in (0, 1)
    under = [row.cells[j] for row in below for j in numeric if is_numeral(first.cells[j])]
    years = (
        bool(steps)
        and (min(steps) > 0 or max(steps) < 0)
        and all(value in _YEARS for value in values)
        and not any(value in _YEARS for cell in under for value in whole_numbers([cell]) or [])
    )
    corner, labelled = first.cells[0], 0 not in numeric
    index = whole_numbers([row.cells[0] for row in below]) or []
    indexed = not corner and bool(index) and all(after == before + 1 for before, after in pairwise(index))
    titled = bool(_CORNER.fullmatch(plain(corner))) or (len(corner) > 1 and names_samples(corner))
    announced = (titled and all(row.cells[0] != corner for row in below)) or (labelled and not corner)
    worded = any(map(is_text, above))

    place, shown = grid.place(first.line), quoted(", ".join(first.cells))
    slashed = len(numerals) > 1 and all("/" in cell for cell in numerals) and not any("/" in cell for cell in under)
    if (
        (slashed and all(map(is_month, numerals)))
        or (announced and (counting or years or (labelled and bool(corner))))
        or (announced and labelled and bool(steps) and min(steps) > 0)
        or (indexed and (counting or years))
        or (counting and values[0] == 0 and _are_floats(under))
        or (years and (worded or (labelled and steps <= {1, -1})))
    ):
        return True, [f"{place}: read {shown} as the names of the columns, although it has numbers."]
    if (
        years
        or (labelled and (slashed or not corner))
        or (len(under) > 2 * len(values) and _stands_out(first, below, values))
    ):
        raise InputError(
            f"{place}: {shown} could be the names of the columns or a sample. If it is the names, put a letter in "
            "each, as in y2020. If it is a sample, add a row of names above it."
        )
    return False, [f"{place}: read {shown} as a sample, like the rows below it."] if grid.ruled else []


def _are_floats(cells: Sequence[str]) -> bool:
    """As a program writes them, which would not have written 0 and 1 without a point."""
    return all("." in cell for cell in cells) and any(re.search(r"\.(?:0|[0-9]{7,})$", cell) for cell in cells)


def _stands_out(first: Row, below: Sequence[Row], values: list[int]) -> bool:
    """Whether the first row has rising whole numbers, as doses, items and positions are, unlike those below it."""
    steps = {after - before for before, after in pairwise(values)}
    if not steps or min(steps) <= 0:
        return False
    columns = [[row.cells[j] for row in below] for j, cell in enumerate(first.cells) if is_numeral(cell)]
    rest = estimates(columns)
    rest = rest[~np.isnan(rest).any(axis=1)]
    if len(rest) < 3 or rest.shape[1] != len(values):
        return False
    low, high = rest.min(axis=0), rest.max(axis=0)
    gaps = np.maximum(low - values, values - high)
    decimals = all("." in cell or "," in cell for column in columns for cell in column)
    if steps == {1} and values[0] == 0:
        return decimals or bool(np.all(gaps > 0) and high.max() > 10) or len(values) * min(len(rest), 5) > 12
    if steps == {1} and values[0] == 1 and len(values) > 2 and len(rest) > len(values):
        return decimals or bool(np.all(gaps > 2)) or len(values) > 5
    regular = len(steps) == 1 and len(values) > 2
    far = bool(np.all(gaps > high - low))
    # Outliers are data too, so one sign is not enough.
    round_numbers = all(value % 5 == 0 for value in values)
    return len(rest) > 3 and (far or decimals) and far + decimals + (regular or round_numbers) > 1
