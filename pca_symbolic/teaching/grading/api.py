"""`grade` for a class, and `check_answer` for one answer."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

from ...errors import InputError
from ...report.catalogue import Catalogue
from ...report.numerals import Numerals
from ...report.saving import sources
from ..questions import NAMES, Question, question_named
from ..roster import ANSWERS_NAME, read_roster
from ..worked.page import Page
from .classes import check_questions, own_variants, read_key
from .feedback import Mark
from .grades import FilePath, Grades, Progress
from .key import Key
from .marking import mark_student
from .results import Result
from .scheme import Amount, Scheme, scheme_of
from .table import Script, read_answers
from .verdicts import Decision

__all__ = ["Grades", "Mark", "check_answer", "grade"]

_NUMERALS = Numerals(4)


def grade(
    data: Any,
    answers: FilePath | None = None,
    *,
    covariance: bool = False,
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
    weights: Mapping[str, Amount] | None = None,
    credit: Mapping[str, Amount] | None = None,
    lang: str | None = None,
    progress: Progress | None = None,
) -> Grades:
    """Mark a table of answers against data as `solve` takes it, or against the folder that `exercise` wrote.

    The arguments are the options of ``pca-symbolic grade``. Bad input raises `InputError`.
    """
    reading: dict[str, Any] = {"covariance": covariance, "variables_in_rows": variables_in_rows, "columns": columns}
    reading |= {"drop_missing": drop_missing, "all_rows": all_rows}
    if isinstance(data, str | PathLike) and (folder := Path(data)).is_dir():
        roster = read_roster(folder)
        if any(reading.values()) or standardize or ddof not in (None, roster.ddof):
            raise InputError(f"{folder}: the folder records how its data are analysed. Leave out the data options.")
        table = read_answers(answers or folder / ANSWERS_NAME, answers_encoding or encoding, answers_sheet or sheet)
        variants, notices = own_variants(folder, roster, table)
        key_of = cache(lambda path: read_key(path, roster.ddof, False, all_rows=True)[0])
        scripts = ((script, key_of(path)) for script, path in variants)
        count, lang = len(variants), lang or roster.lang
        inputs = sources(answers, *roster.files(folder))
    else:
        key, dataset = read_key(data, ddof or 0, standardize, encoding=encoding, sheet=sheet, **reading)
        if answers is None:
            raise InputError(f"{dataset.source}: this is the data. Name the table of answers after it.")
        table = read_answers(answers, answers_encoding or encoding, answers_sheet)
        scripts = ((script, key) for script in table.scripts)
        count, notices = len(table.scripts), list(dataset.notices)
        inputs = sources(data, answers)
    say, scheme = Catalogue(lang or "en", "grade"), scheme_of(table.questions, weights or {}, credit or {})
    results = []
    for script, key in scripts:
        check_questions(table.questions, key, table.source)
        results.append(Result(script.student, tuple(_marks(script, key, say, scheme))))
        if progress:
            progress(len(results), count)
    return Grades(say, scheme, results, [*table.notices, *notices], inputs)


def check_answer(
    data: Any,
    item: str,
    answer: str,
    *,
    earlier: Mapping[str, str] | None = None,
    covariance: bool = False,
    variables_in_rows: bool = False,
    ddof: int = 0,
    standardize: bool = False,
    columns: Sequence[str] | None = None,
    drop_missing: bool = False,
    all_rows: bool = False,
    encoding: str | None = None,
    sheet: str | int | None = None,
    lang: str = "en",
) -> Mark:
    """Mark one answer. `earlier` holds the student's other answers, for follow-through and the sign of scores.

    >>> check_answer([[-1, -2], [-1, 0], [0, 0], [2, 1], [0, 1]], "v1", "(1, 1)")
    <Mark v1: partly, not-unit>
    """
    say = Catalogue(lang, "grade")
    reading = {
        "variables_in_rows": variables_in_rows,
        "columns": columns,
        "drop_missing": drop_missing,
        "all_rows": all_rows,
    }
    key, dataset = read_key(data, ddof, standardize, covariance=covariance, encoding=encoding, sheet=sheet, **reading)
    cells = {_question(name): str(text) for name, text in (*(earlier or {}).items(), (item, answer))}
    check_questions(cells, key, dataset.source)
    marks = _marks(Script("", cells), key, say, scheme_of(list(cells), {}, {}))
    return next(mark for mark in marks if mark.item == _question(item).name)


def _question(name: str) -> Question:
    if (question := question_named(name)) is None:
        raise InputError(f"{name} is not a question. The questions are {NAMES}.")
    return question


def _marks(script: Script, key: Key, say: Catalogue, scheme: Scheme) -> Iterator[Mark]:
    shifted = dict.fromkeys(script.cells, Decision("unread", reason="shifted"))
    decisions = shifted if script.shifted else mark_student(key, script.cells)
    page = Page(key.analysis, say, _NUMERALS)
    for question in scheme.weights:
        decision = decisions[question]
        yield Mark(page, question, script.cells[question], decision, scheme.points(question, decision.verdict))
