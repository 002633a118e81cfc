"""The table of answers: a row a student, and a column a question."""

import os
import re
from dataclasses import dataclass

from ...errors import InputError
from ...report.spreadsheet import text_cell
from ...tables.files import read_grid
from ...tables.grid import Row, listed, quoted
from ..questions import NAMES, Question, question_named
from ..student_columns import is_student_heading, names_nobody, student_columns
from .limits import MAX_STUDENTS


@dataclass(frozen=True)
class Script:
    """What one student handed in."""

    student: str
    cells: dict[Question, str]
    place: str = ""
    shifted: bool = False
    """Whether the row has more cells than the header, so that none is sure to be in its column."""


@dataclass(frozen=True)
class Answers:
    source: str
    questions: tuple[Question, ...]
    scripts: tuple[Script, ...]
    notices: tuple[str, ...]
    unused: list[str]
    """The headings that name neither the student nor a question, in quotes."""


def read_answers(path: str | os.PathLike[str], encoding: str | None, sheet: str | int | None = None) -> Answers:
    try:
        grid = read_grid(
            path,
            encoding=encoding,
            sheet=sheet,
            is_header=_is_header,
            weigh=lambda grid: any(map(_is_header, grid.rows)),
        )
    except InputError as error:
        raise InputError(re.sub(r"(?<=with )--(encoding|sheet)\b", r"--answers-\1", str(error))) from error
    header = next(filter(_is_header, grid.rows), None)
    if header is None:
        raise InputError(f"{grid.source}: no row has the heading student and that of a question ({NAMES}). Add one.")
    rows = [row for row in grid.rows if row.line > header.line and row.cells != header.cells]
    who, headed = student_columns(header.cells), [j for j, cell in enumerate(header.cells) if cell]
    remarks = [row for row in rows if names_nobody(row.cells, who)]
    rows = [row for row in rows if row not in remarks]
    if not 0 < len(rows) <= MAX_STUDENTS:
        raise InputError(
            f"{grid.source}: there are {len(rows):,} students. Give from 1 to {MAX_STUDENTS:,}, one a row."
        )
    width = max(len(header.cells), min(len(row.cells) for row in rows))
    columns: dict[Question, int] = {}
    for j, question in enumerate(map(question_named, header.cells)):
        if question and columns.setdefault(question, j) != j:
            raise InputError(f"{grid.place(header.line)}: two columns are both {question.name}. Keep one of them.")
    scripts: dict[str, Script] = {}
    notices = [
        *grid.notices,
        *(f"{grid.place(row.line)}: this row is no student, so it is left out." for row in remarks),
    ]
    for row in rows:
        cells, place = (*row.cells, *[""] * len(header.cells)), grid.place(row.line)
        student = " ".join(unescaped(cells[j]) for j in who).strip()
        if not student:
            heading = quoted(header.cells[who[0]])
            raise InputError(f"{place}: the row names no student. Fill in {heading}, or remove it.")
        if student in scripts:
            raise InputError(f"{place}: {quoted(student)} is also at {scripts[student].place}. Keep one of the rows.")
        # In a workbook a cell cannot spill, so a note beside the table is only a note.
        shifted = bool(grid.delimiter) and (len(row.cells) > width or any(row.cells[headed[-1] + 1 :]))
        if shifted:
            notices.append(f"{place}: more cells than headings. Put each answer that has a separator in quotes.")
        scripts[student] = Script(student, {question: cells[j] for question, j in columns.items()}, place, shifted)
    unused = [quoted(header.cells[j]) for j in headed if j not in who and j not in columns.values()]
    if unused:
        notices.append(f"{grid.source}: not graded: {listed(unused)}. The questions are {NAMES}.")
    return Answers(grid.source, tuple(columns), tuple(scripts.values()), tuple(notices), unused)


def unescaped(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from taking the text for a formula."""
    return cell[1:] if text_cell(cell[1:]) == cell else cell


def _is_header(row: Row) -> bool:
    headings = [cell for cell in row.cells if len(cell) < 100]
    return any(map(is_student_heading, headings)) and any(map(question_named, headings))
