"""The table of answers: a row a submission, and a column a question."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass

from ...errors import InputError
from ...report.spreadsheet import text_cell
from ...tables.files import read_grid
from ...tables.grid import Grid, Row, listed, quoted
from ..questions import NAMES, Question, question_named
from ..roster import Roster
from ..student_columns import Identity, identities, is_student_heading, names_nobody, student_columns
from .headings import TIME, answer_columns, asks_for_correlations, is_response, may_hold_answers, plainly, question_in
from .limits import MAX_STUDENTS
from .submissions import Script


@dataclass(frozen=True)
class Answers:
    source: str
    questions: tuple[Question, ...]
    scripts: tuple[Script, ...]
    notices: tuple[str, ...]
    correlations: str = ""
    """The first heading of a question that names the correlation matrix."""


def read_answers(
    path: str | os.PathLike[str],
    encoding: str | None,
    sheet: str | int | None = None,
    questions: str | Sequence[str] | None = None,
    roster: Roster | None = None,
) -> Answers:
    grid, header, rows, notices = _rows(path, encoding, sheet)
    headings, expected = header.cells, roster.questions if roster else ()
    try:
        columns = answer_columns(headings, rows[0].cells, questions, expected, roster.wording if roster else {})
    except InputError as error:
        raise InputError(f"{grid.place(header.line)}: {error}") from None
    others = [j for j, cell in enumerate(headings) if may_hold_answers(cell) and j not in columns.values()]
    others = [] if questions is not None else [j for j in others if is_response(headings[j])] or others
    advice = "Say what each column asks with --questions"
    if not columns:
        raise InputError(f"{grid.place(header.line)}: no heading names a question. {advice}, or head it: {NAMES}.")
    if guessed := [
        f"{quoted(headings[j])} as {x.name}" for x, j in columns.items() if question_named(headings[j]) != x
    ]:
        notices.append(f"{grid.source}: read {listed(guessed)}.")
    if others:
        notices.append(f"{grid.source}: not graded: {listed([quoted(headings[j]) for j in others])}. {advice}.")
    # A question whose answers may be under an unknown heading waits for the teacher, and is not dropped from the total.
    missing = [question for question in expected if question not in columns]
    numeric = any(re.search(r"\d", row.cells[j]) for row in rows for j in others if j < len(row.cells))
    waiting = dict.fromkeys(missing if numeric else (), "no-column")
    if missing:
        fate = "left unread" if waiting else "not counted"
        notices.append(f"{grid.source}: no column for {listed([x.name for x in missing])}; {fate}.")
    time = next((j for j, cell in enumerate(headings) if TIME.fullmatch(plainly(cell))), None)
    known = identities(headings, [row.cells for row in rows], timed=time is not None)
    if roster and known[0].kind == "response":
        raise InputError(
            f"{grid.place(header.line)}: {quoted(headings[0])} only counts the responses, and no other column says "
            'whose they are. Head that column "student".'
        )
    named = next((each for each in known if each.kind in ("name", "parts")), None)
    width, last = max(len(headings), min(len(row.cells) for row in rows)), max(j for j, x in enumerate(headings) if x)
    scripts = []
    for row in rows:
        cells, place = (*row.cells, *[""] * len(headings)), grid.place(row.line)
        # In a workbook a cell cannot spill, so a note beside the table is only a note.
        shifted = bool(grid.delimiter) and (len(row.cells) > width or any(row.cells[last + 1 :]))
        if shifted:
            notices.append(f"{place}: more cells than headings. Put each answer that has a separator in quotes.")
        student, *aliases = _names(known, cells) or [""]
        if not student and not roster:
            heading = quoted(headings[known[0].columns[0]])
            raise InputError(f"{place}: the row names no student. Fill in {heading}, or remove it.")
        scripts.append(
            Script(
                student,
                {question: cells[j] for question, j in columns.items()} | dict.fromkeys(waiting, ""),
                place,
                waiting | dict.fromkeys(columns if shifted else (), "shifted"),
                {headings[j]: unescaped(cells[j]) for j in sorted(j for each in known for j in each.columns)},
                tuple(aliases),
                cells[time] if time is not None else "" if any("@" in x for x in (student, *aliases)) else None,
                name=named.of(cells) if named else "",
            )
        )
    correlations = next(filter(asks_for_correlations, (headings[j] for j in columns.values())), "")
    return Answers(grid.source, (*columns, *waiting), tuple(scripts), tuple(notices), correlations)


def _rows(
    path: str | os.PathLike[str], encoding: str | None, sheet: str | int | None
) -> tuple[Grid, Row, list[Row], list[str]]:
    def weight(grid: Grid) -> int:
        return max(map(_header_weight, grid.rows[:100]), default=0) ** 8

    try:
        grid = read_grid(
            path, encoding=encoding, sheet=sheet, is_header=lambda row: _header_weight(row) > 0, weigh=weight
        )
    except InputError as error:
        raise InputError(re.sub(r"(?<=with )--(encoding|sheet)\b", r"--answers-\1", str(error))) from error
    header = max(grid.rows[:100], key=_header_weight, default=None)
    if header is None or not _header_weight(header):
        raise InputError(f"{grid.source}: no row has the heading student and that of a question ({NAMES}). Add one.")
    rows = [row for row in grid.rows if row.line > header.line and row.cells != header.cells]
    who = student_columns(header.cells)
    remarks = {row.line for row in rows if names_nobody(row.cells, who)}
    rows = [row for row in rows if row.line not in remarks]
    if not 0 < len(rows) <= MAX_STUDENTS:
        raise InputError(
            f"{grid.source}: there are {len(rows):,} students. Give from 1 to {MAX_STUDENTS:,}, one a row."
        )
    notices = [f"{grid.place(line)}: this row is no student, so it is left out." for line in sorted(remarks)]
    return grid, header, rows, [*grid.notices, *notices]


def _names(known: Sequence[Identity], cells: Sequence[str]) -> list[str]:
    """The best first. A running number names a student only where nothing else does."""
    names = [unescaped(each.of(cells)) for each in known if each is known[0] or not each.counts]
    return list(filter(None, names))


def unescaped(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from taking the text for a formula."""
    return cell[1:] if text_cell(cell[1:]) == cell else cell


def _header_weight(row: Row) -> int:
    """2 if it names the student and a question, and 1 if its other headings are unknown."""
    if not any(map(is_student_heading, row.cells)):
        return 0
    asked = any(is_response(cell) or question_in(cell) for cell in row.cells)
    return 2 if asked else int(any(map(may_hold_answers, row.cells)))
