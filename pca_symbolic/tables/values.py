"""The cells of the chosen variables to integers over one denominator a column."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..numbers.typed.rationals import NumberError, parse_number
from .cells import UNCALCULATED, is_error, is_missing, is_numeral, is_percentage
from .grid import Grid, listed, quoted
from .limits import MAX_DENOMINATOR_DIGITS
from .notation import find_decimal_mark
from .variables import Variable

_DENOMINATOR_BOUND = 10**MAX_DENOMINATOR_DIGITS


@dataclass(frozen=True, eq=False)
class Values:
    numerators: NDArray[Any]
    denominators: tuple[int, ...]
    samples: Sequence[int]
    """The samples that were kept."""
    notices: tuple[str, ...]


def integer_type(magnitude: int) -> Any:
    """The narrowest dtype that holds the magnitude with either sign."""
    return next((kind for kind in (np.int16, np.int32, np.int64) if magnitude <= np.iinfo(kind).max), object)


def read_values(grid: Grid, variables: Sequence[Variable], *, drop_missing: bool, covariance: bool) -> Values:
    if grid.formula:
        raise InputError(f"{grid.source}: the factor {quoted(grid.formula)} is not a rational number. Multiply it out.")
    mark, notices = find_decimal_mark(grid, variables)
    numbers: list[dict[str, Fraction]] = []
    faults: list[tuple[int, Variable, str]] = []
    for variable in variables:
        known, fault = _parse(variable, mark, drop_missing)
        numbers.append(known)
        faults += fault
    if faults:
        raise _refusal(grid, *min(faults, key=lambda fault: fault[0]), covariance=covariance)

    samples: Sequence[int] = range(len(variables[0].cells))
    if drop_missing:
        dropped = {i for v, known in zip(variables, numbers, strict=True) for i in samples if v.cells[i] not in known}
        samples = [i for i in samples if i not in dropped]
        notices += dropped_notice(grid, variables[0], sorted(dropped))

    columns, denominators = [], []
    for variable, known in zip(variables, numbers, strict=True):
        cells = [variable.cells[i] for i in samples]
        kept = {cell: known[cell] if grid.factor == 1 else known[cell] * grid.factor for cell in dict.fromkeys(cells)}
        notices += _spelling_notices(grid, variable, kept)
        denominator = _common_denominator(grid, variable, kept)
        scaled = {cell: value.numerator * (denominator // value.denominator) for cell, value in kept.items()}
        kind = integer_type(max(map(abs, scaled.values()), default=0))
        columns.append(np.array([scaled[cell] for cell in cells], dtype=kind))
        denominators.append(denominator)
    return Values(np.column_stack(columns), tuple(denominators), samples, tuple(notices))


def _parse(
    variable: Variable, mark: str, drop_missing: bool
) -> tuple[dict[str, Fraction], list[tuple[int, Variable, str]]]:
    """Each distinct cell's value, up to the first fault. A damaged number is a fault even when dropping."""
    known = {}
    for cell in dict.fromkeys(variable.cells):
        try:
            known[cell] = parse_number(cell, decimal_mark=mark)
        except NumberError as error:
            if not drop_missing or is_numeral(cell):
                return known, [(variable.cells.index(cell), variable, str(error))]
    return known, []


def _refusal(grid: Grid, sample: int, variable: Variable, cause: str, *, covariance: bool) -> InputError:
    cell = variable.cells[sample]
    if cell == UNCALCULATED:
        return InputError(
            f"{variable.place(grid, sample)}: the formula has no stored value. "
            "Open the workbook in a spreadsheet, recalculate it and save it."
        )
    if is_error(cell):
        cause = "is a spreadsheet's error"
    elif is_missing(cell):
        cause = "marks a missing value" if cell else "is empty"
    if is_numeral(cell):
        way_out = "Write it as a decimal such as -1234.5 or a fraction such as 1/3."
    elif covariance:
        way_out = "Write every entry of the matrix, on both sides of the diagonal."
    else:
        way_out = "Correct it, leave that sample out with --drop-missing, or choose other variables with --columns."
    if sample == 0 and not is_missing(cell) and not is_numeral(cell) and not variable.named:
        way_out += " If this is a header, make every name in it text."
    return InputError(f"{variable.place(grid, sample)}: {quoted(cell) if cell else 'the cell'} {cause}. {way_out}")


def dropped_notice(grid: Grid, variable: Variable, dropped: list[int]) -> list[str]:
    if not dropped:
        return []
    places = listed([str(i + 1 if variable.in_row else variable.lines[i]) for i in dropped])
    return [
        f"{grid.source}: dropped {len(dropped):,} of {len(variable.cells):,} samples for an empty or non-numeric "
        f"cell ({'sample' if variable.in_row else grid.unit} {places})."
    ]


def _spelling_notices(grid: Grid, variable: Variable, values: dict[str, Fraction]) -> list[str]:
    def show(cell: str) -> str:
        return f"{variable.place(grid, variable.cells.index(cell))}: {quoted(cell)}"

    notices = []
    if percentage := next(filter(is_percentage, values), None):
        if bare := next((cell for cell, value in values.items() if value and not is_percentage(cell)), None):
            raise InputError(
                f"{show(bare)} has no percent sign, but {quoted(percentage)} has. Write it on all values or on none."
            )
        notices.append(f"{show(percentage)} is read as {values[percentage]}, and the other percentages likewise.")
    return notices


def _common_denominator(grid: Grid, variable: Variable, values: dict[str, Fraction]) -> int:
    common = 1
    for denominator in {value.denominator for value in values.values()}:
        common = math.lcm(common, denominator)
        if common >= _DENOMINATOR_BOUND:
            raise InputError(
                f"{grid.source}: the common denominator of {quoted(variable.name)} is past the limit of "
                f"{MAX_DENOMINATOR_DIGITS} digits. Round its values to decimals."
            )
    return common
