"""Which rows of a grid are its title, its header and its body."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

from ..errors import InputError
from .cells import is_missing, is_numeral, is_text
from .grid import Grid, Row, listed, quoted
from .header import is_header, whole_numbers
from .margins import footer_length, is_units
from .title import check_not_one_column, lacks_corner, title_length

SAMPLE_ROWS = 40
"""The title and the header depend on this many rows and no more."""


@dataclass(frozen=True)
class Layout:
    """A rectangle: the header and every row have one length."""

    header: tuple[str, ...] | None
    rows: tuple[Row, ...]
    indexed: bool
    """Whether the first column names the rows, even if it holds numbers."""
    notices: tuple[str, ...]


def find_layout(grid: Grid) -> Layout:
    if not any(any(row.cells) for row in grid.rows if row.line):
        raise InputError(f"{grid.source}: it is empty. Give a table of numbers with one sample a row.")
    end = len(grid.rows) - footer_length(grid.rows)
    notes = _skipped(grid, grid.rows[end:], "a note")
    grid = replace(grid, rows=grid.rows[:end])
    if grid.origin == "frame":
        labelled = any(row.cells[0] for row in grid.rows)
        rows = grid.rows if labelled else tuple(Row(row.line, row.cells[1:]) for row in grid.rows)
        body, units = _without_units(grid, rows[1:])
        return Layout(rows[0].cells, body, labelled, (*units, *notes))
    width = _width(grid.rows[:SAMPLE_ROWS])
    start = title_length(grid.rows[:SAMPLE_ROWS], width) if grid.origin == "file" else 0
    notices = _skipped(grid, grid.rows[:start], "a title")
    first, rest = grid.rows[start], grid.rows[start + 1 :]
    if start:
        check_not_one_column(grid, grid.rows[start - 1], first)
    if lacks_corner(first, rest[: SAMPLE_ROWS - start - 1], width):
        first = Row(first.line, ("", *first.cells))
    rows = tuple(_fitted(grid, row, width) for row in (first, *rest))
    if grid.origin == "file":
        rows = _without_empty_columns(rows)
    headed, remarks = is_header(grid, rows[0], rows[1 : SAMPLE_ROWS - start])
    notices += remarks
    header, body = (rows[0].cells, rows[1:]) if headed else (None, rows)
    again = tuple(row for row in body if row.cells == header and any(map(is_text, row.cells)))
    notices += _skipped(grid, again, "the header again")
    body = tuple(row for row in body if row not in again) if again else body
    if not body:
        raise InputError(f"{grid.place(first.line)}: there are no numbers below this header. Add one sample a row.")
    body, units = _without_units(grid, body) if headed else (body, [])
    notices += units + _gap_notices(grid, body) + notes
    indexed = header is not None and len(header) > 1 and not header[0] and _names_rows(body[: SAMPLE_ROWS - start - 1])
    return Layout(header, body, indexed, tuple(notices))


def _skipped(grid: Grid, rows: tuple[Row, ...], role: str) -> list[str]:
    texts = {row.line: " ".join(cell for cell in row.cells if not is_missing(cell)) for row in rows}
    return [f"{grid.place(line)}: skipped {quoted(text)} as {role}." for line, text in texts.items()]


def _without_units(grid: Grid, body: tuple[Row, ...]) -> tuple[tuple[Row, ...], list[str]]:
    if len(body) > 2 and is_units(body[0], body[1:20]):
        return body[1:], _skipped(grid, body[:1], "part of the header")
    return body, []


def _width(rows: tuple[Row, ...]) -> int:
    """The usual number of cells in a row of data; a tie goes to the length that a header has too."""
    lengths = Counter(len(row.cells) for row in rows)
    numeric = Counter(len(row.cells) for row in rows if any(map(is_numeral, row.cells))) or lengths
    return max(numeric, key=lambda length: (numeric[length], lengths[length]))


def _fitted(grid: Grid, row: Row, width: int) -> Row:
    if len(row.cells) == width:
        return row
    if len(row.cells) > width and not any(row.cells[width:]):
        return Row(row.line, row.cells[:width])
    raise InputError(
        f"{grid.place(row.line)}: {quoted((grid.delimiter or ', ').join(row.cells))} has {len(row.cells)} "
        f"{'cell' if len(row.cells) == 1 else 'cells'}, but other rows have {width}. Give every row the same number "
        "of cells, put quotation marks around a cell that contains the separator, and remove any notes."
    )


def _without_empty_columns(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    width = len(rows[0].cells)
    used = [j for j in range(width) if any(row.cells[j] for row in rows)]
    return rows if len(used) == width else tuple(Row(row.line, tuple(row.cells[j] for j in used)) for row in rows)


def _names_rows(body: tuple[Row, ...]) -> bool:
    """Under an empty corner, distinct whole numbers are an index, as pandas and R write it."""
    cells = [row.cells[0] for row in body]
    return not any(map(is_numeral, cells)) or (whole_numbers(cells) is not None and len(set(cells)) == len(cells))


def _gap_notices(grid: Grid, body: tuple[Row, ...]) -> list[str]:
    """An empty row among the data may be a lost sample, or the start of something else."""
    if grid.delimiter is None and grid.unit == "line":
        return []
    gaps = [
        str(above.line + 1)
        for above, below in pairwise(body)
        if below.line > above.line + 1 + sum(cell.count("\n") for cell in above.cells) * (grid.unit == "line")
        and above.line + 1 not in grid.hidden_rows
    ]
    return [f"{grid.source}: skipped empty rows among the data, at {grid.unit} {listed(gaps)}."] if gaps else []
