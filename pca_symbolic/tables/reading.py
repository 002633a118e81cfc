"""Any supported input to a `Dataset`, or to an `InputError` that says what could not be read."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..errors import InputError
from .arrays import read_array
from .bulk import read_bulk
from .cells import is_numeral, is_text
from .dataset import Dataset
from .evidence import EXAMINED, estimates
from .files import opened, parse_grid, source_name
from .grid import Grid, quoted
from .hidden import as_shown
from .layout import Layout, find_layout
from .limits import MAX_VARIABLES
from .memory import SOURCE, memory_grid
from .tidying import check_not_transposed, true_variables, without_summaries
from .values import dropped_notice, read_values
from .variables import Table, Variable, choose, find_columns, sort_columns
from .written import FormulaError, Written, check_root_cells, has_roots, is_lettered, squared

_DOTS = re.compile(r"\\[clvd]?dots|[…⋯⋮⋱]|\.{3}")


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
    plain = not covariance and sheet is None
    if not isinstance(data, str | os.PathLike):
        if sheet is not None:
            raise InputError(f"{SOURCE}: only a workbook has a sheet. Leave out that option.")
        array = data.T if variables_in_rows and isinstance(data, np.ndarray) else data
        if plain and columns is None and (fast := read_array(array, all_rows=all_rows)):
            return _with_shape_notice(fast, variables_in_rows)
        grid = memory_grid(data, formulas=covariance)
    else:
        with opened(data) as stream:
            source = source_name(data)
            if plain and not variables_in_rows and (fast := read_bulk(stream, source, columns, encoding, all_rows)):
                return _with_shape_notice(fast, False)
            stream.seek(0)
            grid = as_shown(parse_grid(stream.read(), source, encoding, sheet), columns, all_rows=all_rows)
    if covariance:
        table = _read_covariance(grid, columns)
    else:
        table = _read_samples(grid, variables_in_rows, columns, drop_missing, all_rows)
    if grid.conditions:
        raise InputError(f"{grid.source}: there are no parameters for {quoted(grid.conditions[0])}. Remove it.")
    return _with_shape_notice(table, variables_in_rows)


def _with_shape_notice(data: Dataset, in_rows: bool) -> Dataset:
    """Nothing in the values tells a wide table from a transposed one."""
    advice = "If each row is a sample, leave out" if in_rows else "If each row is a variable, add"
    notice = (
        f"{data.source}: there are {data.p} variables and only {data.n} samples, so the table may be transposed. "
        f"{advice} --variables-in-rows."
    )
    return replace(data, notices=(*data.notices, notice)) if data.n < data.p else data


def _read_samples(
    grid: Grid, in_rows: bool, columns: Sequence[str] | None, drop_missing: bool, all_rows: bool
) -> Dataset:
    layout = find_layout(grid)
    found, indexed = find_columns(grid, layout, in_rows=in_rows)
    found, summaries = (found, []) if all_rows else without_summaries(grid, found)
    table = sort_columns(grid, found, indexed)
    chosen, left_out = choose(grid, table, columns)
    labels = table.labels
    if columns is None:
        if not in_rows:
            check_not_transposed(grid, table)
        head = estimates([variable.cells[:EXAMINED] for variable in table.variables])
        chosen, naming, others = true_variables(grid, table, head, len(found[0].cells))
        labels, left_out = labels or (None if naming is None else table.variables[naming].cells), left_out + others
    variables = [table.variables[j] for j in chosen]
    notices = (*grid.notices, *layout.notices, *summaries, *table.notices, *left_out)
    try:
        values = read_values(grid, variables, drop_missing=drop_missing, covariance=False)
    except InputError as error:
        if has_roots(grid, variables) and (
            written := _with_roots(Written(grid, variables, labels, notices), drop_missing)
        ):
            raise FormulaError(str(error), written) from None
        raise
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
    if labels is None and len(values.samples) < len(variables[0].cells):
        # The samples that remain keep their numbers.
        labels = tuple(str(i) for i in range(1, len(variables[0].cells) + 1))
    return Dataset(
        grid.source,
        tuple(variable.name for variable in variables),
        values.numerators,
        values.denominators,
        labels and tuple(labels[i] for i in values.samples),
        (*notices, *values.notices),
    )


def _with_roots(table: Written, drop_missing: bool) -> Written | None:
    rows = list(zip(*(variable.cells for variable in table.columns), strict=True))
    check_root_cells(table)
    kept = [i for i, row in enumerate(rows) if not drop_missing or all(map(is_numeral, row))]
    if len(kept) in (0, 1, len(rows)):
        return table if len(kept) > 1 else None
    notice = dropped_notice(table.grid, table.columns[0], sorted(set(range(len(rows))) - set(kept)))
    labels = tuple(table.labels[i] if table.labels else str(i + 1) for i in kept)
    return Written(table.grid, [x.of_samples(kept) for x in table.columns], labels, (*table.notices, *notice))


def _read_covariance(grid: Grid, columns: Sequence[str] | None) -> Dataset:
    refusal = InputError(f"{grid.source}: a covariance matrix must be square, or a triangle, with no entry missing.")
    if row := next((x for x in grid.rows if any(map(_DOTS.fullmatch, x.cells))), None):
        raise InputError(
            f"{grid.place(row.line)}: dots leave the size open. Write the matrix in full, at a given size."
        )
    first = grid.rows[0].cells if grid.rows and grid.rows[0].cells else ("",)
    # A header has no number in its corner and no gap below it, so letters beside either are entries.
    headless = is_numeral(first[0]) or (bool(first[0]) and any(row.cells[:1] == ("",) for row in grid.rows[1:2]))
    entries = (grid.bare and is_lettered(first[0])) or (headless and any(map(is_lettered, first)))
    if not grid.objects:
        try:
            data = _read_matrix(grid, columns)
        except InputError as error:
            refusal = error
        else:
            if not (entries and squared(grid)):
                notice = f"{grid.source}: the first row and column are read as names, not as parameters."
                doubtful = len(first) == len(grid.rows) and all(map(is_lettered, first))
                return replace(data, notices=(*data.notices, *[notice] * doubtful))
            refusal = InputError(f"{grid.source}: only `solve` takes parameters. Write every entry as a number.")
    if len(grid.rows) > MAX_VARIABLES + 9 or (square := squared(grid)) is None:
        raise refusal
    header, *rows = square.rows
    lines, labels = tuple(row.line for row in rows), tuple(row.cells[0] for row in rows)
    found = [
        Variable(name or f"x{j}", tuple(row.cells[j] for row in rows), lines)
        for j, name in enumerate(header.cells)
        if j
    ]
    table = _named_by_rows(grid, Table(tuple(found), (), labels, ()), headed=any(header.cells))
    cells = {cell for variable in found for cell in variable.cells}
    if not (grid.objects or has_roots(grid, found) or any(map(is_lettered, cells))):
        if not all(map(is_numeral, cells)):
            raise refusal
        return _read_matrix(square, columns)
    chosen, _ = choose(grid, table, columns)
    raise FormulaError(
        str(refusal), Written(grid, [table.variables[j].of_samples(chosen) for j in chosen], None, square.notices)
    )


def _read_matrix(grid: Grid, columns: Sequence[str] | None) -> Dataset:
    layout = find_layout(grid)
    table = sort_columns(grid, *find_columns(grid, layout, in_rows=False))
    _check_no_entry_is_lost(grid, layout, table)
    if table.variables and len(layout.rows) != len(table.variables):
        raise InputError(
            f"{grid.source}: a covariance matrix must be square, but this has {len(layout.rows)} rows and "
            f"{len(table.variables)} columns of numbers. If the rows are samples, leave out --covariance."
        )
    table = _named_by_rows(grid, table, headed=any(layout.header or ()))
    chosen, _ = choose(grid, table, columns)
    variables = [table.variables[j].of_samples(chosen) for j in chosen]
    values = read_values(grid, variables, drop_missing=False, covariance=True)
    names = tuple(variable.name for variable in variables)
    notices = (*grid.notices, *layout.notices, *values.notices)
    return Dataset(grid.source, names, values.numerators, values.denominators, None, notices)


def _check_no_entry_is_lost(grid: Grid, layout: Layout, table: Table) -> None:
    """The letters in 1, rho over rho, 1 are entries, although they stand where a header and labels would."""
    corner = layout.header[0] if layout.header else ""
    for text in table.texts:
        leading = text.cells == tuple(row.cells[0] for row in layout.rows)
        words = [i for i, cell in enumerate(text.cells) if is_text(cell)]
        if words and (
            not leading or is_numeral(corner) or len(table.variables) < 2 or any(map(is_numeral, text.cells))
        ):
            raise InputError(
                f"{grid.place(text.lines[words[0]])}: {quoted(text.cells[words[0]])} is not a number. Write every "
                "entry of the matrix as a decimal or a fraction. `solve` also takes roots, and letters as parameters."
            )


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
