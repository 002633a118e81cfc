"""Which rows of a grid are its title, its header and its body."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from pca_symbolic.errors import InputError
from pca_symbolic.tables.grid import Grid, Row, listed, quoted
from pca_symbolic.tables.header import is_header, is_text, whole_numbers
from pca_symbolic.tables.numbers import is_numeral

SAMPLE_ROWS = 40
"""The title and the header depend on this many rows and no more."""


@dataclass(frozen=True)
class Layout:
    """A rectangle: the header and every row have one length, and no column is wholly empty."""

    header: tuple[str, ...] | None
    rows: tuple[Row, ...]
    indexed: bool
    """Whether the first column names the rows, even if it holds numbers."""
    notices: tuple[str, ...]


def find_layout(grid: Grid) -> Layout:
    if not any(any(row.cells) for row in grid.rows if row.line):
        raise InputError(f"{grid.source}: it is empty. Give a table of numbers with one sample a row.")
    if grid.origin == "frame":
        return _without_empty_columns(Layout(grid.rows[0].cells, grid.rows[1:], True, ()), keep=1)
    width = _width(grid.rows[:SAMPLE_ROWS])
    start = _title_length(grid.rows[:SAMPLE_ROWS], width) if grid.origin == "file" else 0
    notices = [
        f"{grid.place(row.line)}: skipped {quoted(' '.join(filter(None, row.cells)))} as a title."
        for row in grid.rows[:start]
    ]
    first, rest = grid.rows[start], grid.rows[start + 1 :]
    if _lacks_corner(first, rest[: SAMPLE_ROWS - start - 1], width):
        first = Row(first.line, ("", *first.cells))
    rows = tuple(_fitted(grid, row, width) for row in (first, *rest))
    if grid.origin == "file":
        rows = _without_empty_columns(Layout(None, rows, False, ())).rows
    headed, remarks = is_header(grid, rows[0], rows[1 : SAMPLE_ROWS - start])
    notices += remarks
    header, body = (rows[0].cells, rows[1:]) if headed else (None, rows)
    if not body:
        raise InputError(f"{grid.place(first.line)}: there are no numbers below this header. Add one sample a row.")
    notices += _gap_notices(grid, body)
    indexed = header is not None and len(header) > 1 and not header[0] and _names_rows(body[: SAMPLE_ROWS - start - 1])
    return Layout(header, body, indexed, tuple(notices))


def _width(rows: tuple[Row, ...]) -> int:
    """The usual number of cells in a row of data; a tie goes to the length that a header has too."""
    lengths = Counter(len(row.cells) for row in rows)
    numeric = Counter(len(row.cells) for row in rows if any(map(is_numeral, row.cells))) or lengths
    return max(numeric, key=lambda length: (numeric[length], lengths[length]))


def _title_length(rows: tuple[Row, ...], width: int) -> int:
    count = 0
    while count < len(rows) - 1 and _is_title(rows[count], rows[count + 1 :], width):
        count += 1
    return count


def _is_title(row: Row, below: tuple[Row, ...], width: int) -> bool:
    filled = [cell for cell in row.cells if cell]
    if not is_text(filled[0]):
        return False
    margin = min((next(j for j, cell in enumerate(later.cells) if cell) for later in below), default=0)
    if len(filled) == 1 and any(row.cells[: margin + 1]) and width - margin > 1:
        return not _lacks_corner(row, below, width)
    numbers = sum(map(is_numeral, filled))
    fits = len(row.cells) == width
    set_apart = below[0].line > row.line + 1 and below[-1].line - below[0].line < 2 * (len(below) - 1)
    remark = filled[0].startswith(("#", "//"))
    if not fits and (remark or set_apart) and not _lacks_corner(row, below, width):
        return numbers <= 1 or remark
    # Anything else is a title only above a better header, with no row of data in between.
    if numbers > 1:
        return False
    for later in below:
        names = [cell for cell in later.cells if cell]
        if len(later.cells) in (width, width - 1) and len(names) >= min(width, 2) and all(map(is_text, names)):
            fuller = sum(map(bool, later.cells[1:])) > sum(map(bool, row.cells[1:]))
            ragged = not fits and not _lacks_corner(row, below[1:], width)
            if fuller and not ragged and not fits:
                return False
            if ragged or fuller or remark or (set_apart and not numbers) or (width == 1 and len(filled) == 1):
                return width > 1 or remark or set_apart or not fits
        elif sum(map(is_numeral, names)) > 1 or (names and not is_text(names[0])):
            return False
    return False


def _lacks_corner(first: Row, rest: tuple[Row, ...], width: int) -> bool:
    """R writes no cell above its row names, so its header is one short."""
    if len(first.cells) != width - 1 or not rest or not all(map(is_text, first.cells)):
        return False
    names = [row.cells[0] for row in rest if row.cells]
    if width > 2 and whole_numbers(names) == list(range(1, len(names) + 1)):
        return True
    return all(map(is_text, names)) and all(any(map(is_numeral, row.cells)) for row in rest[:1])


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


def _without_empty_columns(layout: Layout, keep: int = 0) -> Layout:
    width = len(layout.rows[0].cells)
    used = [j for j in range(width) if 0 < keep <= j or any(row.cells[j] for row in layout.rows)]
    if len(used) == width:
        return layout
    header = layout.header and tuple(layout.header[j] for j in used)
    rows = tuple(Row(row.line, tuple(row.cells[j] for j in used)) for row in layout.rows)
    return Layout(header, rows, layout.indexed and 0 in used, layout.notices)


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
    ]
    return [f"{grid.source}: skipped empty rows among the data, at {grid.unit} {listed(gaps)}."] if gaps else []
