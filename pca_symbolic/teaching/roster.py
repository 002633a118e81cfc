"""`exercise.json`, by which `exercise` tells `grade` who had which data, and what was asked."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any
from unicodedata import normalize

from ..errors import InputError
from ..numbers.typed.rationals import NumberError, parse_number
from ..tables.files import opened
from .questions import VARIANCE, Question, question_named

FILE_NAME = "exercise.json"
ANSWERS_NAME = "answers.csv"
FORMAT = 2
"""Format 1 is still written where it says all that marking needs."""
_FIRST_KINDS = {"mean", "covariance", "eigenvalues", "v", "ratios", "cumulative", "scores"}


@dataclass(frozen=True)
class Student:
    name: str
    data: str
    """The name of their data file, in the same folder."""
    aliases: tuple[str, ...] = ()
    """What else the class list calls them, such as an e-mail address."""
    new: tuple[int, ...] = ()
    """The sample to project."""


@dataclass(frozen=True)
class Roster:
    ddof: int
    lang: str
    questions: tuple[Question, ...]
    students: tuple[Student, ...]
    covariance: bool = False
    standardize: bool = False
    variance: Fraction = VARIANCE
    wording: Mapping[str, str] = field(default_factory=dict)
    """The teacher's own words for the questions, by which a form's headings are known."""

    def files(self, folder: Path) -> list[Path]:
        """All that `exercise` may have written."""
        names = FILE_NAME, ANSWERS_NAME, "moodle.xml", *(student.data for student in self.students)
        documents = (path for stem in ("sheet", "key", "summary") for path in folder.glob(f"{stem}.*"))
        return [*(folder / name for name in names), *documents, *folder.glob("sheet-*.pdf")]

    def json(self) -> str:
        students = [
            {"student": x.name, "data": x.data} | _given({"aliases": x.aliases, "new": x.new}) for x in self.students
        ]
        kinds = {question.kind for question in self.questions}
        options = {"covariance": self.covariance, "standardize": self.standardize}
        more = _given(options | {"variance": str(self.variance) * ("keep" in kinds)})
        record = {
            "format": FORMAT if more or kinds - _FIRST_KINDS else 1,
            "ddof": self.ddof,
            "lang": self.lang,
            **more,
            "items": [question.name for question in self.questions],
            **_given({"wording": self.wording}),
            "students": students,
        }
        return json.dumps(record, ensure_ascii=False, indent=1) + "\n"


def file_stems(prefix: str, students: Iterable[str]) -> list[str]:
    """Safe on every system, and distinct even where letter case is ignored."""
    stems: dict[str, str] = {}
    for student in students:
        stem = f"{prefix}-" + re.sub(r"[^\w-]+", "_", student)[:50]
        while normalize("NFC", stem).casefold() in stems:
            stem += f"-{len(stems) + 1}"
        stems[normalize("NFC", stem).casefold()] = stem
    return list(stems.values())


def _given(fields: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value}


def read_roster(folder: Path) -> Roster:
    path = folder / FILE_NAME
    if not path.is_file():
        raise InputError(f"{folder}: there is no {FILE_NAME} here. Give a folder that exercise wrote, or a data file.")
    with opened(path) as stream:
        content = stream.read()
    try:
        record = json.loads(content)
        if record["format"] not in (1, FORMAT):
            raise InputError(
                f"{path}: this is format {record['format']}, and I read up to {FORMAT}. Upgrade pca-symbolic."
            )
        return _roster(record)
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise InputError(f"{path}: the file is damaged. Run exercise again with the same options and seed.") from error


def _roster(record: Any) -> Roster:
    questions = tuple(filter(None, map(question_named, record["items"])))
    students = tuple(
        Student(x["student"], x["data"], tuple(x.get("aliases", ())), tuple(x.get("new", ())))
        for x in record["students"]
    )
    wording, variance = dict(record.get("wording", {})), record.get("variance", str(VARIANCE))
    texts = [record["lang"], variance, *wording.values(), *(text for x in students for text in (x.name, *x.aliases))]
    sound = all(Path(x.data).name == x.data and all(isinstance(value, int) for value in x.new) for x in students)
    known = record["ddof"] in (0, 1) and len(questions) == len(record["items"])
    if not (students and sound and known and all(isinstance(text, str) for text in texts)):
        raise ValueError("not a roster")
    options = bool(record.get("covariance")), bool(record.get("standardize")), share_of("--variance", variance)
    return Roster(int(record["ddof"]), record["lang"], questions, students, *options, wording)


def share_of(option: str, given: object, most: Fraction = Fraction(1)) -> Fraction:
    with suppress(NumberError):
        if 0 <= (share := parse_number(str(given).removesuffix("%")) / (100 if "%" in str(given) else 1)) <= most:
            return share
    raise InputError(f"{option} {given}: give a share from 0 to {float(most):g}, or a percentage with its sign.")
