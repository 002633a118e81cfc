"""The students of a class, from a list as a teacher keeps it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from os import PathLike

from ...errors import InputError
from ...tables.files import read_grid
from ...tables.grid import Grid, Row, quoted
from ..questions import folded

LONGEST_NAME = 80

_WHOLE = (
    "student students 学生 生徒 受講者",
    "studentid studentnumber studentno idnumber matriculationnumber 学籍番号 学生番号 学号",
    "id userid sisuserid username login",
    "name names fullname studentname 氏名 名前 学生氏名 学生名 姓名 名字",
)
"""Headings of a column that tells the students apart, the best first."""
_PARTS = "firstname givenname lastname surname familyname 姓 名"
_LAST_RESORTS = ("email emailaddress メール メールアドレス 邮箱", "出席番号", "no number # 番号 序号")
_HEADINGS = {heading for group in (*_WHOLE, _PARTS, *_LAST_RESORTS) for heading in group.split()}
_ADVICE = 'To choose otherwise, head the right column "student".'


def read_class(path: str | PathLike[str], encoding: str | None) -> tuple[list[str], list[str]]:
    """The students in order, and notices that say what was taken for them."""
    grid = read_grid(path, encoding=encoding)
    rows = [_rejoined(row, grid) for row in grid.rows]
    header = next((k for k, row in enumerate(rows) if _is_header(row, rows[k + 1 :])), None)
    start = _title_length(rows) if header is None else header + 1
    columns = None if header is None else _columns(rows[header])
    listed = [row for row in rows[start:] if not _is_remark(row)]
    if not listed:
        raise InputError(f"{grid.source}: there are no students here. List them one a row.")
    students = distinct((grid.place(row.line), _student(grid, row, columns, rows[start - 1])) for row in listed)
    notice = f"{grid.source}: read {len(students)} students, from {quoted(students[0])} to {quoted(students[-1])}."
    return students, [*grid.notices, f"{notice} {_ADVICE}"]


def distinct(entries: Iterable[tuple[str, str]]) -> list[str]:
    """The names, each given with its place. Two that only case, width or blanks tell apart are the same."""
    students, places = [], dict[str, str]()
    for place, text in entries:
        name = " ".join(text.split())
        key = "".join(unicodedata.normalize("NFKC", name).casefold().split())
        if not name:
            raise InputError(f"{place}: the student's name or number is missing. Fill it in, or remove the entry.")
        if len(name) > LONGEST_NAME or any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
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


def _heading(cell: str) -> str:
    return re.sub(r"[.:*]", "", folded(cell))


def _is_header(row: Row, below: Sequence[Row]) -> bool:
    filled = [cell for cell in row.cells if cell]
    if len(filled) == 1:
        words = filled[0].split()
        known = _heading(filled[0]) in _HEADINGS or all(_heading(word) in _HEADINGS for word in words)
        # "Students" may be the title above the real header.
        return known and not any(_heading(cell) in _HEADINGS for later in below[:3] for cell in later.cells)
    return any(_heading(cell) in _HEADINGS for cell in filled)


def _columns(header: Row) -> list[int] | None:
    """None stands for the whole row."""
    headings = list(map(_heading, header.cells))
    if sum(map(bool, header.cells)) == 1:
        return None
    for group in (*_WHOLE, _PARTS, *_LAST_RESORTS):
        if found := [j for j, heading in enumerate(headings) if heading in group.split()]:
            return found if group == _PARTS else found[:1]
    return None


def _title_length(rows: Sequence[Row]) -> int:
    """With no known heading, the first rows are a title or a header only where they are unlike all the rest."""
    for start in range(min(4, len(rows) - 2), 0, -1):
        top, rest = rows[:start], rows[start:]
        set_apart = rest[0].line > top[-1].line + 1 and rest[-1].line - rest[0].line == len(rest) - 1
        narrower = max(map(_width, top)) == 1 < min(map(_width, rest))
        unnumbered = not _has_digit(top[-1]) and all(map(_has_digit, rest))
        shapes = {_shape(row) for row in rest}
        off_pattern = len(shapes) == 1 and _has_digit(rest[0]) and all(" " in _shape(row) for row in top)
        if len(top) < len(rest) and (set_apart or narrower or unnumbered or (off_pattern and " " not in min(shapes))):
            return start
    return 0


def _width(row: Row) -> int:
    return sum(map(bool, row.cells))


def _has_digit(row: Row) -> bool:
    return any(character.isdigit() for cell in row.cells for character in cell)


def _shape(row: Row) -> str:
    return re.sub(r"\d+", "0", next(filter(None, row.cells)))


def _is_remark(row: Row) -> bool:
    return next(filter(None, row.cells)).startswith("# ")


def _student(grid: Grid, row: Row, columns: list[int] | None, header: Row) -> str:
    if columns is None:
        return " ".join(row.cells)
    if any(row.cells[len(header.cells) :]):
        raise InputError(
            f"{grid.place(row.line)}: this row has more cells than the header. Put quotes around a name with a comma."
        )
    return " ".join(row.cells[j] for j in columns if j < len(row.cells))
