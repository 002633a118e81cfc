"""Tables that are more than rationals in full rows: triangles, square roots and parameters."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from ..errors import InputError
from ..numbers.typed.parameters import names_in, read_formula
from ..numbers.typed.tokens import UnreadError
from .cells import is_missing, is_numeral, is_text
from .dataset import Dataset
from .grid import Grid, Row, quoted
from .limits import MAX_ROOT_CELLS
from .variables import Variable

_ROOT = re.compile(r"sqrt|√|\^[({]?(?:1/2|0?\.5)")
_TITLE_ROWS = 3


@dataclass(frozen=True)
class Written:
    """Its cells are still text, or stand for the grid's objects."""

    grid: Grid
    columns: Sequence[Variable]
    labels: tuple[str, ...] | None = None
    notices: tuple[str, ...] = ()

    @property
    def source(self) -> str:
        return self.grid.source

    @property
    def variables(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def n(self) -> int:
        return len(self.columns[0].cells)

    @property
    def p(self) -> int:
        return len(self.columns)


def as_written(table: Dataset | Written) -> Written:
    if isinstance(table, Written):
        return table
    check_root_cells(table)
    cells, lines = zip(*(map(str, table.row(i)) for i in range(table.n)), strict=True), tuple(range(1, table.n + 1))
    columns = [Variable(name, column, lines) for name, column in zip(table.variables, cells, strict=True)]
    return Written(Grid(table.source, ()), columns, table.labels, table.notices)


def check_root_cells(table: Dataset | Written) -> None:
    if table.n * table.p > MAX_ROOT_CELLS:
        raise InputError(f"{table.source}: with square roots, the limit is {MAX_ROOT_CELLS:,} cells. Round the roots.")


class FormulaError(InputError):
    """The table is not rational. `solve` can go on with it; the other commands cannot."""

    def __init__(self, message: str, table: Written) -> None:
        super().__init__(message)
        self.table = table


def has_roots(grid: Grid, variables: Sequence[Variable]) -> bool:
    cells = {cell for variable in variables for cell in variable.cells}
    return bool(grid.formula) or any(_ROOT.search(cell) and is_numeral(cell) for cell in cells)


def is_lettered(cell: str) -> bool:
    """Whether it holds a parameter, and no word."""
    try:
        return not is_missing(cell) and bool(read_formula(cell, names := names_in(cell))) and bool(names)
    except UnreadError:
        return False


def squared(grid: Grid) -> Grid | None:
    """The matrix with a header and a column of labels, both perhaps empty, and with a triangle completed.

    Letters may be entries, so it is the shape that tells the header and the labels.
    """
    rows = [_trimmed(row) for row in grid.rows if any(row.cells) or (grid.origin == "frame" and not row.line)]
    for start in range(_TITLE_ROWS + 1 if grid.origin == "file" and not grid.bare else 1):
        if start and (
            start >= len(rows) or len(rows[start - 1].cells) > 1 or _is_entry(grid, rows[start - 1].cells[0])
        ):
            break
        for header, labels, body in _layouts(grid, rows[start:]):
            if (entries := _completed(body)) is not None:
                lines = [row.line for row in rows[-len(body) :]]
                filled = (Row(line, (label, *row)) for line, label, row in zip(lines, labels, entries, strict=True))
                titles = (f"{grid.place(row.line)}: skipped {quoted(row.cells[0])} as a title." for row in rows[:start])
                return replace(
                    grid, rows=(Row(0, ("", *header)), *filled), origin="frame", notices=(*grid.notices, *titles)
                )
    return None


def _trimmed(row: Row) -> Row:
    end = max((j for j, cell in enumerate(row.cells) if not is_missing(cell)), default=0)
    return Row(row.line, row.cells[: end + 1])


def _layouts(grid: Grid, rows: list[Row]) -> Iterator[tuple[Sequence[str], list[str], list[tuple[str, ...]]]]:
    frame, bare = grid.origin == "frame", grid.bare and bool(rows) and _is_entry(grid, rows[0].cells[0])
    for headed, labelled in [(True, True)] if frame else product((False, True), repeat=2):
        if len(rows) <= headed + (labelled and not frame) or (bare and (headed or labelled)):
            continue
        body = [row.cells for row in rows[headed:]]
        top = rows[0].cells if headed and any(rows[0].cells) else ("",) * len(body)
        header, labels = top[-len(body) :], [row[0] if labelled else "" for row in body]
        if len(top) - len(body) not in (0, labelled):
            continue
        if not frame and any(is_numeral(x) or x in grid.objects for x in (*header, *labels)):
            continue
        first = rows[0].cells
        named = all(map(is_text, first[1:])) and first[1:] == tuple(row[0] for row in body[1:])
        if not (headed or labelled) and len(first) > 1 and named and not _is_entry(grid, first[0]):
            continue
        yield header, labels, [row[labelled:] for row in body]


def _is_entry(grid: Grid, cell: str) -> bool:
    return cell in grid.objects or is_numeral(cell) or is_lettered(cell)


def _completed(body: list[tuple[str, ...]]) -> list[list[str]] | None:
    size = len(body)
    if any(len(row) > size for row in body):
        return None
    rows = [[*row, *[""] * (size - len(row))] for row in body]
    gaps = {cell for cell in set().union(*rows) if is_missing(cell)}
    blank = {(i, j) for i, row in enumerate(rows) for j, cell in enumerate(row) if cell in gaps}
    upper = {(i, j) for j in range(size) for i in range(j)}
    if blank and blank != upper and {(j, i) for i, j in blank} != upper:
        return None
    return [[rows[j][i] if (i, j) in blank else cell for j, cell in enumerate(row)] for i, row in enumerate(rows)]
