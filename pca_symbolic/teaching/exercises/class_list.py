"""The students of a class, from a list as a teacher keeps it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from os import PathLike

from ...errors import InputError
from ...report.characters import REORDERING, STEERING
from ...tables.files import read_grid
from ...tables.grid import Grid, Row, quoted
from ..student_columns import identities, is_student_heading, names_nobody, student_columns

LONGEST_NAME = 80

_ADVICE = 'To choose otherwise, head the right column "student".'


def read_class(
    path: str | PathLike[str], encoding: str | None, sheet: str | int | None = None
) -> tuple[dict[str, tuple[str, ...]], list[str]]:
    """The students in order, with what else the list calls them, and notices that say what was taken for them."""
    grid = read_grid(path, encoding=encoding, sheet=sheet, weigh=_weight)
    rows = [_rejoined(row, grid) for row in grid.rows]
    header = next((k for k, row in enumerate(rows) if _is_header(row, rows[k + 1 :])), None)
    start = _title_length(grid, rows) if header is None else header + 1
    columns = None if header is None or _width(rows[header]) == 1 else student_columns(rows[header].cells)
    remarks = [row for row in rows[start:] if names_nobody(row.cells, columns or range(len(row.cells)))]
    listed = [row for row in rows[start:] if row not in remarks]
    if not listed:
        raise InputError(f"{grid.source}: there are no students here. List them one a row.")
    known = [] if columns is None else identities(rows[start - 1].cells, [row.cells for row in listed])
    columns = list(known[0].columns) if known else columns
    aliases = [tuple(filter(None, (each.of(row.cells) for each in known[1:] if not each.counts))) for row in listed]
    students = distinct((grid.place(row.line), _student(grid, row, columns, rows[start - 1])) for row in listed)
    notice = f"{grid.source}: read {len(students)} students, from {quoted(students[0])} to {quoted(students[-1])}."
    skipped = [
        f"{grid.place(row.line)}: took {quoted(' '.join(row.cells).strip())} for a title, not a student."
        for row in rows[: start if header is None else header]
    ]
    skipped += [f"{grid.place(row.line)}: this row is no student, so it is left out." for row in remarks]
    return dict(zip(students, aliases, strict=True)), [*grid.notices, *skipped, f"{notice} {_ADVICE}"]


def distinct(entries: Iterable[tuple[str, str]]) -> list[str]:
    """The names, each given with its place. Two that only case, width or blanks tell apart are the same."""
    students, places = [], dict[str, str]()
    for place, text in entries:
        name = " ".join(REORDERING.sub("", text).split())
        key = "".join(unicodedata.normalize("NFKC", name).casefold().split())
        if not name:
            raise InputError(f"{place}: the student's name or number is missing. Fill it in, or remove the entry.")
        if len(name) > LONGEST_NAME or STEERING.search(name):
            raise InputError(f"{place}: {quoted(name)} is no name. Use at most {LONGEST_NAME} printable characters.")
        if key in places:
            raise InputError(
                f"{place}: {quoted(name)} is listed twice (first at {places[key]}), so their answers could not be "
                "told apart. Remove one, or list the students by their numbers."
            )
        places[key] = place
        students.append(name)
    return students


def _rejoined(row: Row, grid: Grid) -> Row:
    """Blanks in a plain list separate the words of a name, not columns."""
    return Row(row.line, (" ".join(row.cells),)) if grid.delimiter == " " else row


def _is_header(row: Row, below: Sequence[Row]) -> bool:
    filled = [cell for cell in row.cells if cell]
    if len(filled) == 1:
        words = filled[0].split()
        known = is_student_heading(filled[0]) or all(map(is_student_heading, words))
        # "Students" may be the title above the real header.
        return known and not any(is_student_heading(cell) for later in below[:3] for cell in later.cells)
    return any(map(is_student_heading, filled))


def _title_length(grid: Grid, rows: Sequence[Row]) -> int:
    """With no known heading, the first rows are a title or a header only where they are unlike all the rest."""
    for start in range(min(4, len(rows) - 2), 0, -1):
        top, rest = rows[:start], rows[start:]
        set_apart = rest[0].line > top[-1].line + 1 and rest[-1].line - rest[0].line == len(rest) - 1
        narrower = max(map(_width, top)) == 1 < min(map(_width, rest))
        unnumbered = not _has_digit(top[-1]) and all(map(_has_digit, rest))
        shapes = {_shape(row) for row in rest}
        off_pattern = len(shapes) == 1 and _has_digit(rest[0]) and all(" " in _shape(row) for row in top)
        numbered = all(map(_has_digit, top)) and not any(map(_has_digit, rest))
        unlike = narrower or unnumbered or (off_pattern and " " not in min(shapes)) or (set_apart and numbered)
        if len(top) < len(rest) and unlike:
            return start
        if len(top) < len(rest) and set_apart:
            raise InputError(
                f"{grid.place(top[0].line)}: {quoted(' '.join(top[0].cells))} may be a title or a student. "
                'Put the heading "student" above the first student.'
            )
    return 0


def _width(row: Row) -> int:
    return sum(map(bool, row.cells))


def _has_digit(row: Row) -> bool:
    return any(character.isdigit() for cell in row.cells for character in cell)


def _shape(row: Row) -> str:
    return re.sub(r"\d+", "0", next(filter(None, row.cells)))


def _weight(grid: Grid) -> int:
    """A sheet with a known heading is far likelier to be the list than one without."""
    headed = any(is_student_heading(cell) for row in grid.rows[:10] for cell in row.cells)
    return len(grid.rows) * (100 if headed else 1)


def _student(grid: Grid, row: Row, columns: list[int] | None, header: Row) -> str:
    if columns is None:
        return " ".join(row.cells)
    if any(row.cells[len(header.cells) :]):
        raise InputError(
            f"{grid.place(row.line)}: this row has more cells than the header. Put quotes around a name with a comma."
        )
    return " ".join(row.cells[j] for j in columns if j < len(row.cells))
