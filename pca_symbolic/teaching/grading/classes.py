"""Which key each student is marked against: one for all, or their own variant from an exercise folder."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...errors import InputError, check_ddof
from ...pca.analysis import analyse
from ...tables.dataset import Dataset
from ...tables.grid import listed, quoted
from ...tables.reading import read_dataset
from ..questions import Question, folded
from ..roster import FILE_NAME, Roster
from .key import Key
from .table import Answers, Script


def read_key(data: Any, ddof: int, standardize: bool, **table: Any) -> tuple[Key, Dataset]:
    check_ddof(ddof)
    dataset = read_dataset(data, **table)
    covariance = table.get("covariance", False)
    return Key(analyse(dataset, covariance=covariance, ddof=int(ddof), standardize=standardize)), dataset


def check_questions(questions: Iterable[Question], key: Key, source: str) -> None:
    for question in questions:
        if question.component > key.analysis.p:
            raise InputError(
                f"{source}: {question.name} is asked, but the data have {key.analysis.p} variables. Remove that "
                "question, or check whether the data need --variables-in-rows."
            )
        if question.kind in ("mean", "scores") and not key.analysis.n:
            raise InputError(f"{source}: {question.name} needs samples, and --covariance gives none. Remove it.")


def own_variants(folder: Path, roster: Roster, answers: Answers) -> tuple[list[tuple[Script, Path]], list[str]]:
    """Each student of the roster with their script and their data file, and notices about what is missing."""
    files, scripts = dict(roster.students), {}
    loosely: dict[str, list[str]] = {}
    for student in files:
        loosely.setdefault(_loose(student), []).append(student)
    for script in answers.scripts:
        student = _enrolled(script, files, loosely, folder)
        if student in scripts:
            raise InputError(f"{script.place}: {quoted(student)} has an earlier row too. Keep one of the rows.")
        scripts[student] = replace(script, student=student)
    absent = [student for student in files if student not in scripts]
    scripts |= {student: Script(student, dict.fromkeys(answers.questions, "")) for student in absent}
    unasked = [question.name for question in roster.questions if question not in answers.questions]
    if unasked and answers.unused:
        raise InputError(
            f"{answers.source}: no column is headed {listed(unasked)}, which the exercise asks, so the answers may be "
            f"under {listed(answers.unused)}. Correct the heading, or remove the columns that hold no answers."
        )
    notices = [f"{answers.source}: no row for {listed(list(map(quoted, absent)))}; marked blank."] * bool(absent)
    notices += [f"{answers.source}: no column for {listed(unasked)}; not counted."] * bool(unasked)
    return [(scripts[student], folder / name) for student, name in files.items()], notices


def _loose(student: str) -> str:
    """A spreadsheet turns the number 007 into 7."""
    return folded(student).lstrip("0")


def _enrolled(script: Script, files: Mapping[str, str], loosely: Mapping[str, list[str]], folder: Path) -> str:
    alike = [script.student] if script.student in files else loosely.get(_loose(script.student), [])
    if len(alike) != 1:
        raise InputError(
            f"{script.place}: {quoted(script.student)} is not in {folder / FILE_NAME}, so I cannot tell which data "
            "they had. Spell the name as it is there."
        )
    return alike[0]
