"""`grade` for a class, and `check_answer` for one answer."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

from ...errors import InputError
from ...report import output
from ...report.catalogue import Catalogue
from ...report.document import Document
from ...report.numerals import Numerals
from ...report.saving import save
from ..questions import NAMES, Question, question_named
from ..roster import ANSWERS_NAME, read_roster
from ..worked.page import Page
from .classes import check_questions, own_variants, read_key
from .feedback import Mark, as_number
from .key import Key
from .marking import mark_student
from .results import Result, class_blocks, common_mistakes, feedback_title, marks_csv, student_blocks
from .scheme import Amount, Scheme, scheme_of
from .table import Script, read_answers
from .verdicts import Decision

__all__ = ["Grades", "Mark", "check_answer", "grade"]

FilePath = str | PathLike[str]
Progress = Callable[[int, int], None]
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
    encoding: str | None = None,
    answers_encoding: str | None = None,
    weights: Mapping[str, Amount] | None = None,
    credit: Mapping[str, Amount] | None = None,
    lang: str | None = None,
    progress: Progress | None = None,
) -> "Grades":
    """Mark a table of answers against data as `solve` takes it, or against the folder that `exercise` wrote.

    The arguments are the options of ``pca-symbolic grade``. Bad input raises `InputError`.
    """
    reading: dict[str, Any] = {"covariance": covariance, "variables_in_rows": variables_in_rows, "columns": columns}
    reading["drop_missing"] = drop_missing
    if isinstance(data, str | PathLike) and (folder := Path(data)).is_dir():
        roster = read_roster(folder)
        if any(reading.values()) or standardize or ddof not in (None, roster.ddof):
            raise InputError(f"{folder}: the folder records how its data are analysed. Leave out the data options.")
        table = read_answers(answers or folder / ANSWERS_NAME, answers_encoding or encoding)
        variants, notices = own_variants(folder, roster, table)
        key_of = cache(lambda path: read_key(path, roster.ddof, False)[0])
        scripts = ((script, key_of(path)) for script, path in variants)
        count, lang = len(variants), lang or roster.lang
    else:
        key, dataset = read_key(data, ddof or 0, standardize, encoding=encoding, **reading)
        if answers is None:
            raise InputError(f"{dataset.source}: this is the data. Name the table of answers after it.")
        table = read_answers(answers, answers_encoding or encoding)
        scripts = ((script, key) for script in table.scripts)
        count, notices = len(table.scripts), list(dataset.notices)
    say, scheme = Catalogue(lang or "en", "grade"), scheme_of(table.questions, weights or {}, credit or {})
    results = []
    for script, key in scripts:
        check_questions(table.questions, key, table.source)
        results.append(Result(script.student, tuple(_marks(script, key, say, scheme))))
        if progress:
            progress(len(results), count)
    return Grades(say, scheme, results, [*table.notices, *notices])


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
    encoding: str | None = None,
    lang: str = "en",
) -> Mark:
    """Mark one answer. `earlier` holds the student's other answers, for follow-through and the sign of scores.

    >>> check_answer([[-1, -2], [-1, 0], [0, 0], [2, 1], [0, 1]], "v1", "(1, 1)")
    <Mark v1: partly, not-unit>
    """
    say = Catalogue(lang, "grade")
    reading = {"variables_in_rows": variables_in_rows, "columns": columns, "drop_missing": drop_missing}
    key, dataset = read_key(data, ddof, standardize, covariance=covariance, encoding=encoding, **reading)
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


class Grades:
    """The result of `grade`."""

    def __init__(self, say: Catalogue, scheme: Scheme, results: Sequence[Result], notices: list[str]) -> None:
        self._say, self._scheme, self._results = say, scheme, results
        self.marks: dict[str, dict[str, Mark]] = {x.student: {mark.item: mark for mark in x.marks} for x in results}
        self.scores: dict[str, Fraction] = {result.student: result.score for result in results}
        self.out_of: Fraction = sum(scheme.weights.values(), Fraction())
        self.mistakes: dict[str, list[str]] = dict(common_mistakes(results))
        self.notices: list[str] = notices

    def render(self, format: str = "text", *, fragment: bool = False) -> str:
        """The report as text, latex, markdown, html or json, or the marks table as csv."""
        if format == "csv":
            return marks_csv(self._results, self._scheme)
        if format != "json":
            return output.render(self._document(), format, fragment=fragment)
        students = [
            {"student": x.student, "score": as_number(x.score), "items": [mark._record() for mark in x.marks]}
            for x in self._results
        ]
        record = {"students": students, "out_of": as_number(self.out_of), "mistakes": self.mistakes}
        return json.dumps(record | {"notices": self.notices}, ensure_ascii=False) + "\n"

    def save(
        self,
        path: FilePath | None = None,
        *,
        format: str | None = None,
        fragment: bool = False,
        marks: FilePath | None = None,
        feedback: FilePath | None = None,
        feedback_format: str = "html",
        progress: Progress | None = None,
    ) -> None:
        """Write the report, the marks table, and a folder with a file for each student: all that are asked, or none."""
        files: dict[Path, bytes] = {}
        if feedback is not None:
            for name, result in zip(_file_names(self._results, feedback_format), self._results, strict=True):
                blocks = tuple(student_blocks(self._say, result, self._scheme))
                document = Document(feedback_title(self._say, result), blocks, self._say.lang)
                files[Path(feedback, name)] = output.render_bytes(document, feedback_format)
                if progress:
                    progress(len(files), len(self._results))
        if marks is not None:
            files[Path(marks)] = self._bytes("csv", False)
        if path is not None:
            if Path(path) in files:
                raise InputError(f"{path}: two outputs would go to this one file; give each its own name")
            files[Path(path)] = self._bytes(format or format_of(path), fragment)
        save(files, folder=None if feedback is None else Path(feedback))

    def _bytes(self, format: str, fragment: bool) -> bytes:
        if format in ("json", "csv"):
            return self.render(format).encode()
        return output.render_bytes(self._document(), format, fragment=fragment)

    def _document(self) -> Document:
        blocks = tuple(class_blocks(self._say, self._results, self._scheme))
        return Document(self._say.plain("title"), blocks, self._say.lang)

    def _repr_html_(self) -> str:
        return self.render("html", fragment=True)

    def __repr__(self) -> str:
        return f"<Grades of {len(self._results)} students>"


def format_of(path: FilePath) -> str:
    return "csv" if Path(path).suffix.lower() == ".csv" else output.format_of(path)


def _file_names(results: Sequence[Result], format: str) -> list[str]:
    """Safe on every system, and distinct even where letter case is ignored."""
    suffix = next((suffix for suffix, name in output.FORMATS.items() if name == format != "json"), None)
    if suffix is None:
        raise InputError(f"--feedback-format {format}: use text, latex, markdown, html or pdf.")
    names: dict[str, str] = {}
    for result in results:
        name = "feedback-" + re.sub(r"[^\w-]+", "_", result.student)[:50]
        while name.casefold() in names:
            name += f"-{len(names) + 1}"
        names[name.casefold()] = name + suffix
    return list(names.values())
