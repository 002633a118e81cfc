"""Telling the title above a table from its header. `width` is the number of cells in a row of data."""

from ..errors import InputError
from ..numbers.typed.rationals import decimal_marks
from .cells import is_numeral, is_text
from .grid import Grid, Row, quoted
from .header import whole_numbers


def title_length(rows: tuple[Row, ...], width: int) -> int:
    count = 0
    while count < len(rows) - 1 and _is_title(rows[count], rows[count + 1 :], width):
        count += 1
    return count


def _is_title(row: Row, below: tuple[Row, ...], width: int) -> bool:
    filled = [cell for cell in row.cells if cell]
    remark = filled[0].startswith(("#", "//")) and is_text(filled[0])
    numbers = sum(map(is_numeral, filled))
    if not is_text(filled[0]) or (numbers > 1 and not remark) or lacks_corner(row, below, width):
        return False
    margin = min(next(j for j, cell in enumerate(later.cells) if cell) for later in below)
    if len(filled) == 1 and any(row.cells[: margin + 1]) and width - margin > 1:
        return True
    fits = len(row.cells) == width
    double_spaced = below[-1].line - below[0].line >= 2 * (len(below) - 1)
    set_apart = remark or (below[0].line > row.line + 1 and not double_spaced)
    if set_apart and not fits:
        return True
    # Anything else is a title only above a better header.
    header = _header_ahead(below, width)
    if header is None or (numbers and len(filled) == width and not set_apart):
        return False
    return not fits or set_apart or sum(map(bool, header.cells[1:])) > sum(map(bool, row.cells[1:]))


def _header_ahead(rows: tuple[Row, ...], width: int) -> Row | None:
    """The fullest row of names that comes before the first row of data."""
    candidates = []
    for row in rows:
        filled = [cell for cell in row.cells if cell]
        numbers = sum(map(is_numeral, filled))
        if not is_text(filled[0]) or numbers > 1 or (numbers and len(filled) == width):
            break
        if len(row.cells) in (width, width - 1) and len(filled) >= min(width, 2) and all(map(is_text, filled)):
            candidates.append(row)
    return max(candidates, key=lambda row: sum(map(bool, row.cells)), default=None)


def check_not_one_column(grid: Grid, title: Row, first: Row) -> None:
    """One name above 1,5 and 2,25 may head a single column with decimal commas."""
    adjacent = len(title.cells) == 1 and first.line == title.line + 1
    if adjacent and grid.delimiter == "," and len(first.cells) == 2 and decimal_marks(",".join(first.cells)):
        raise InputError(
            f"{grid.place(title.line)}: {quoted(title.cells[0])} could be a title above two columns, or the name of "
            "one column with decimal commas. Name both columns, or write the decimals with points."
        )


def lacks_corner(first: Row, rest: tuple[Row, ...], width: int) -> bool:
    """R writes no cell above its row names, so its header is one short."""
    if len(first.cells) != width - 1 or not rest or not all(map(is_text, first.cells)):
        return False
    names = [row.cells[0] for row in rest if row.cells]
    if width > 2 and whole_numbers(names) == list(range(1, len(names) + 1)):
        return True
    return all(map(is_text, names)) and any(map(is_numeral, rest[0].cells))
