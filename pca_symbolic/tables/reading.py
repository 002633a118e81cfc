"""Any supported input to a `Dataset`, or to an `InputError` that says what could not be read."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..errors import InputError
from .arrays import read_array
from .bulk import read_bulk
from .dataset import Dataset
from .files import opened, parse_grid, source_name
from .grid import Grid, quoted
from .layout import find_layout
from .memory import memory_grid
from .suspicions import suspicions
from .values import read_values
from .variables import Table, choose, find_variables


def read_dataset(
    data: Any,
    *,
    covariance: bool = False,
    variables_in_rows: bool = False,
    columns: Sequence[str] | None = None,
    drop_missing: bool = False,
    all_rows: bool = False,
    encoding: str | None = None,
    sheet: str | int | None = None,
) -> Dataset:
    """Read a path ("-" is standard input), nested lists, a NumPy array, a SymPy matrix or a data frame.

    With `covariance` the table must be square, and `columns` picks its rows too. Otherwise it needs two samples.

    >>> read_dataset([[0.1, 2], ["1/3", 4]]).row(0)
    (Fraction(1, 10), Fraction(2, 1))
    """
    if not isinstance(data, str | os.PathLike):
        if not covariance and columns is None and isinstance(data, np.ndarray):
            array = read_array(data.T if variables_in_rows else data)
            if array is not None:
                return _with_suspicions(array, variables_in_rows, columns)
        grid = memory_grid(data)
    else:
        with opened(data) as stream:
            bulk = None if covariance or variables_in_rows else read_bulk(stream, source_name(data), columns, encoding)
            if bulk is not None:
                return _with_suspicions(bulk, False, columns)
            stream.seek(0)
            grid = parse_grid(stream.read(), source_name(data), encoding, sheet=sheet)
    if covariance:
        return _read_matrix(grid, columns)
    return _with_suspicions(_read_samples(grid, variables_in_rows, columns, drop_missing), variables_in_rows, columns)


def _with_suspicions(dataset: Dataset, in_rows: bool, columns: Sequence[str] | None) -> Dataset:
    return replace(dataset, notices=dataset.notices + suspicions(dataset, in_rows=in_rows, chosen=columns is not None))


def _read_samples(grid: Grid, in_rows: bool, columns: Sequence[str] | None, drop_missing: bool) -> Dataset:
    layout = find_layout(grid)
    table = find_variables(grid, layout, in_rows=in_rows)
    chosen, left_out = choose(grid, table, columns)
    variables = [table.variables[j] for j in chosen]
    values = read_values(grid, variables, drop_missing=drop_missing, covariance=False)
    if len(values.samples) < 2:
        if len(values.samples) < len(variables[0].cells):
            raise InputError(
                f"{grid.source}: --drop-missing leaves {len(values.samples)} of {len(variables[0].cells)} samples, "
                "and PCA needs at least two. Fill in the cells, or choose complete variables with --columns."
            )
        raise InputError(
            f"{grid.place(variables[0].lines[0])}: this is the only sample, and PCA needs at least two samples. "
            f"Add more, or {'leave out' if in_rows else 'add'} --variables-in-rows if the table is transposed."
        )
    return Dataset(
        grid.source,
        tuple(variable.name for variable in variables),
        values.numerators,
        values.denominators,
        table.labels and tuple(table.labels[i] for i in values.samples),
        (*grid.notices, *layout.notices, *table.notices, *left_out, *values.notices),
    )


def _read_matrix(grid: Grid, columns: Sequence[str] | None) -> Dataset:
    layout = find_layout(grid)
    table = find_variables(grid, layout, in_rows=False)
    if table.variables and len(layout.rows) != len(table.variables):
        raise InputError(
            f"{grid.source}: a covariance matrix must be square, but this has {len(layout.rows)} rows and "
            f"{len(table.variables)} columns of numbers. If the rows are samples, leave out --covariance."
        )
    table = _named_by_rows(grid, table, headed=any(layout.header or ()))
    chosen, _ = choose(grid, table, columns)
    variables = [
        replace(column, cells=tuple(column.cells[i] for i in chosen), lines=tuple(column.lines[i] for i in chosen))
        for column in (table.variables[j] for j in chosen)
    ]
    values = read_values(grid, variables, drop_missing=False, covariance=True)
    names = tuple(variable.name for variable in variables)
    notices = (*grid.notices, *layout.notices, *values.notices)
    return Dataset(grid.source, names, values.numerators, values.denominators, None, notices)


def _named_by_rows(grid: Grid, table: Table, *, headed: bool) -> Table:
    """Row labels name the variables where no header does, and must not contradict one."""
    if table.labels is None or not table.variables:
        return table
    pairs = list(zip(table.variables, table.labels, strict=True))
    if not headed:
        return replace(table, variables=tuple(replace(column, name=label or column.name) for column, label in pairs))
    names = {variable.name for variable in table.variables}
    for i, (column, label) in enumerate(pairs):
        if label != column.name and label in names:
            raise InputError(
                f"{grid.place(column.lines[i])}: this row is {quoted(label)}, but column {i + 1} is "
                f"{quoted(column.name)}. Put the rows and the columns of the matrix in the same order."
            )
    return table
