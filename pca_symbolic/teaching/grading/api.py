"""`grade` for a class, and `check_answer` for one answer."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import repeat
from os import PathLike
from pathlib import Path
from typing import Any

from ...errors import InputError
from ...report.catalogue import Catalogue
from ...report.numerals import Numerals
from ...report.saving import sources
from ...tables.grid import listed, quoted
from ..questions import NAMES, VARIANCE, Question, question_named
from ..roster import ANSWERS_NAME, read_roster
from ..worked.page import Page
from .classes import check_matrix, check_questions, own_key, own_variants, read_key
from .feedback import Mark
from .grades import FilePath, Grades, Progress
from .key import Key
from .marking import mark_student
from .overrides import FILE_NAME, Overrides, read_overrides
from .results import Result
from .scheme import TOLERANCE, Amount, Scheme, scheme_of
from .submissions import Script, latest
from .table import Answers, read_answers
from .verdicts import Decision
from .working.files import WORKING, submitted, with_working

__all__ = ["Grades", "Mark", "check_answer", "grade"]

_NUMERALS = Numerals(4)


def grade(
    data: Any,
    answers: FilePath | None = None,
    *,
    covariance: bool = False,
    mean: Any = None,
    variables_in_rows: bool = False,
    ddof: int | None = None,
    standardize: bool = False,
    columns: Sequence[str] | None = None,
    drop_missing: bool = False,
    all_rows: bool = False,
    encoding: str | None = None,
    sheet: str | int | None = None,
    answers_encoding: str | None = None,
    answers_sheet: str | int | None = None,
    questions: str | Sequence[str] | None = None,
    working: FilePath | None = None,
    project: Any = None,
    variance: Amount | None = None,
    overrides: FilePath | None = None,
    weights: Mapping[str, Amount] | None = None,
    credit: Mapping[str, Amount] | None = None,
    tolerance: Amount = TOLERANCE,
    exact: bool = False,
    lang: str | None = None,
    progress: Progress | None = None,
) -> Grades:
    """Mark a table of answers against data as `solve` takes it, or against the folder that `exercise` wrote.

    The arguments are the options of ``pca-symbolic grade``. Bad input raises `InputError`.
    """
    reading: dict[str, Any] = {"covariance": covariance, "variables_in_rows": variables_in_rows, "columns": columns}
    reading |= {"drop_missing": drop_missing, "all_rows": all_rows}
    if only_working := answers is not None and working is None and Path(answers).is_dir():
        answers, working = None, answers
    files = {} if working is None else submitted(Path(working))
    if isinstance(data, str | PathLike) and (folder := Path(data)).is_dir():
        roster = read_roster(folder)
        if (
            any(reading.values())
            or standardize
            or ddof not in (None, roster.ddof)
            or variance
            or project is not None
            or mean is not None
        ):
            raise InputError(f"{folder}: the folder records how its data are analysed. Leave out the data options.")
        if only_working:
            table = _without_table(working, [student.name for student in roster.students])
        else:
            path = answers or folder / ANSWERS_NAME
            asked = replace(roster, questions=tuple(x for x in roster.questions if working is None or x != WORKING))
            table = read_answers(path, answers_encoding or encoding, answers_sheet or sheet, questions, asked)
        scripts, notices = own_variants(folder, roster, table)
        key_of = cache(lambda student: own_key(folder, roster, student))
        keys: Iterable[Key] = (key_of(replace(student, name="", aliases=())) for student in roster.students)
        lang, decided = lang or roster.lang, overrides or next(folder.glob(FILE_NAME), None)
        inputs = sources(answers, *roster.files(folder), None if overrides else decided, *files)
    else:
        reading |= {"encoding": encoding, "sheet": sheet}
        key, dataset = read_key(data, ddof or 0, standardize, project, variance or VARIANCE, mean, **reading)
        if answers is not None:
            table = read_answers(answers, answers_encoding or encoding, answers_sheet, questions)
            check_matrix(table, key)
        elif files:
            table = _without_table(working, files.values())
        else:
            raise InputError(f"{dataset.source}: this is the data. Name the table of answers, or a folder of working.")
        scripts, notices, keys = latest(table.scripts), list(dataset.notices), repeat(key)
        inputs, decided = sources(data, answers, project, *files), overrides
    if working is not None:
        scripts, strays = with_working(scripts, files)
        table = replace(table, questions=tuple(dict.fromkeys((*table.questions, WORKING))))
        notices += strays
    say = Catalogue(lang or "en", "grade")
    scheme = scheme_of(table.questions, weights or {}, credit or {}, tolerance, exact)
    own = read_overrides(Path(decided), scheme) if decided else Overrides()
    results = []
    for script, key in zip(scripts, keys, strict=False):
        check_questions(table.questions, key, table.source, exact=exact)
        results.append(Result(script, tuple(_marks(script, key, say, scheme, own))))
        if progress:
            progress(len(results), len(scripts))
    if again := [quoted(result.student) for result in results if result.script.submissions > 1]:
        notices.append(f"{table.source}: the latest submission counts for {listed(again)}.")
    return Grades(say, scheme, results, [*table.notices, *notices, *own.notices()], inputs, own if overrides else None)


def _without_table(working: FilePath | None, students: Iterable[str]) -> Answers:
    return Answers(str(working), (), tuple(Script(student, {}) for student in dict.fromkeys(students)), ())


def check_answer(
    data: Any,
    item: str,
    answer: str,
    *,
    earlier: Mapping[str, str] | None = None,
    covariance: bool = False,
    mean: Any = None,
    variables_in_rows: bool = False,
    ddof: int = 0,
    standardize: bool = False,
    columns: Sequence[str] | None = None,
    drop_missing: bool = False,
    all_rows: bool = False,
    encoding: str | None = None,
    sheet: str | int | None = None,
    project: Any = None,
    variance: Amount = VARIANCE,
    tolerance: Amount = TOLERANCE,
    exact: bool = False,
    lang: str = "en",
) -> Mark:
    """Mark one answer. `earlier` holds the student's other answers, for follow-through and the sign of scores.

    >>> check_answer([[-1, -2], [-1, 0], [0, 0], [2, 1], [0, 1]], "v1", "(1, 1)")
    <Mark v1: partly, not-unit>
    """
    say = Catalogue(lang, "grade")
    reading: dict[str, Any] = {
        "variables_in_rows": variables_in_rows,
        "columns": columns,
        "drop_missing": drop_missing,
        "all_rows": all_rows,
    }
    key, dataset = read_key(
        data,
        ddof,
        standardize,
        project,
        variance,
        mean,
        covariance=covariance,
        encoding=encoding,
        sheet=sheet,
        **reading,
    )
    cells = {_question(name): str(text) for name, text in (*(earlier or {}).items(), (item, answer))}
    check_questions(cells, key, dataset.source, exact=exact)
    marks = _marks(Script("", cells), key, say, scheme_of(list(cells), {}, {}, tolerance, exact), Overrides())
    return next(mark for mark in marks if mark.item == _question(item).name)


def _question(name: str) -> Question:
    if (question := question_named(name)) is None:
        raise InputError(f"{name} is not a question. The questions are {NAMES}.")
    return question


def _marks(script: Script, key: Key, say: Catalogue, scheme: Scheme, overrides: Overrides) -> Iterator[Mark]:
    own = {question: overrides.decision(script.student, question, text) for question, text in script.cells.items()}
    cells = {question: text for question, text in script.cells.items() if question not in script.unread}
    cells |= {question: override.read_as for question, override in own.items() if override and override.read_as}
    decisions = {question: Decision("unread", reason=reason) for question, reason in script.unread.items()}
    decisions |= mark_student(key, cells, scheme)
    page = Page(key.analysis, say, _NUMERALS, target=key.variance, new=key.new_samples)
    for question in scheme.weights:
        decision, answer = decisions[question], script.cells[question]
        yield Mark(page, key, question, answer, decision, scheme.points(question, decision), own[question])
