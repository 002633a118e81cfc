"""Samples to score with another table's analysis. Each stands alone, so one is enough and none is set aside."""

import os
import re
from collections.abc import Sequence
from numbers import Number
from typing import Any

import numpy as np

from ..errors import InputError
from .cells import is_numeral
from .dataset import Dataset
from .files import opened, parse_grid, source_name
from .grid import listed, quoted
from .layout import find_layout
from .limits import MAX_NEW_SAMPLES
from .memory import memory_grid
from .values import read_values
from .variables import Table, choose, find_columns, folded, sort_columns
from .written import FormulaError, Written, has_roots


def read_new_samples(data: Any, variables: Sequence[str], *, in_rows: bool, encoding: str | None) -> Dataset:
    """Columns are matched by their names or, where either table has none, by their order."""
    if isinstance(data, str | os.PathLike):
        with opened(data) as stream:
            grid = parse_grid(stream.read(), source_name(data), encoding)
    elif getattr(data, "ndim", 1) == 1 and hasattr(data, "__len__") and all(isinstance(x, Number) for x in data):
        grid = memory_grid(data.to_frame().T if hasattr(data, "to_frame") else [list(data)])
        in_rows = False
    else:
        grid = memory_grid(data)
    layout = find_layout(grid)
    table = sort_columns(grid, *find_columns(grid, layout, in_rows=in_rows))
    positions, notices = _matched(grid.source, table, variables)
    chosen = [table.variables[j] for j in positions or choose(grid, table, variables)[0]]
    if len(chosen[0].cells) > MAX_NEW_SAMPLES:
        raise InputError(f"{grid.source}: more than {MAX_NEW_SAMPLES:,} new samples, which is the limit. Use a part.")
    notices = [*grid.notices, *layout.notices, *table.notices, *notices]
    if has_roots(grid, chosen):
        raise FormulaError(
            f"{grid.source}: it holds square roots.", Written(grid, chosen, table.labels, tuple(notices))
        )
    values = read_values(grid, chosen, drop_missing=False, covariance=False)
    notices += values.notices
    return Dataset(grid.source, tuple(variables), values.numerators, values.denominators, table.labels, tuple(notices))


def check_mean(mean: Any, *, covariance: bool, project: Any) -> None:
    if mean is not None and not covariance:
        raise InputError("--mean goes with --covariance; samples have a mean of their own. Leave it out.")
    if mean is None and covariance and project is not None:
        raise InputError(
            "--project needs the mean, and --covariance gives none. Add it, as in --mean 1.5,2 or --mean 0."
        )


def read_mean(mean: Any, variables: Sequence[str]) -> Dataset:
    """The mean that goes with a given covariance: as typed, such as "(1.5, 2)", or as one sample. 0 is the origin."""
    if isinstance(mean, str | Number):
        typed = re.sub(r"^[(\[](.*)[)\]](?:\^T|'|′|ᵀ)?$", r"\1", str(mean).strip())
        cells = [cell.strip() for cell in re.split(";" if ";" in typed else "," if "," in typed else " +", typed)]
        mean = cells * (len(variables) if cells == ["0"] else 1)
    cells = list(np.array(mean, dtype=object).flat)
    if len(cells) != len(variables) or not all(is_numeral(str(x)) for x in cells):
        raise InputError(f"--mean: give one number for each of {listed(list(map(quoted, variables)))}, as in 1.5,2.")
    sample = mean.to_frame().T if hasattr(mean, "to_frame") else [cells]
    return read_new_samples(sample, variables, in_rows=False, encoding=None)


def _matched(source: str, table: Table, variables: Sequence[str]) -> tuple[range | None, list[str]]:
    """The positions, unless the names decide them."""
    present = {folded(column.name) for column in (*table.variables, *table.texts)}
    missing = [name for name in variables if folded(name) not in present]
    headed = any(column.named for column in table.variables)
    if not missing and (headed or len(table.variables) == len(variables)):
        return None, []
    named = any(name != f"x{j}" for j, name in enumerate(variables, 1))
    wanted = listed(list(map(quoted, variables)))
    if len(table.variables) != len(variables) or (headed and (named or len(missing) < len(variables))):
        found = f"no column {quoted(missing[0])}" if headed else f"{len(table.variables)} columns of numbers"
        raise InputError(f"{source}: the new samples have {found}. Give one column for each of {wanted}.")
    return range(len(variables)), [f"{source}: its columns are taken, in order, for {wanted}."]
