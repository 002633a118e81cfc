"""`exercise.json`, by which `exercise` tells `grade` who had which data, and what was asked."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..tables.files import opened
from .questions import Question, question_named

FILE_NAME = "exercise.json"
ANSWERS_NAME = "answers.csv"
FORMAT = 1


@dataclass(frozen=True)
class Roster:
    ddof: int
    lang: str
    questions: tuple[Question, ...]
    students: tuple[tuple[str, str], ...]
    """Each student, with the name of their data file in the same folder."""

    def files(self, folder: Path) -> list[Path]:
        """All that `exercise` may have written."""
        names = FILE_NAME, ANSWERS_NAME, "moodle.xml", *(data for _, data in self.students)
        return [*(folder / name for name in names), *folder.glob("sheet.*"), *folder.glob("key.*")]

    def json(self) -> str:
        record = {
            "format": FORMAT,
            "ddof": self.ddof,
            "lang": self.lang,
            "items": [question.name for question in self.questions],
            "students": [{"student": student, "data": data} for student, data in self.students],
        }
        return json.dumps(record, ensure_ascii=False, indent=1) + "\n"


def read_roster(folder: Path) -> Roster:
    path = folder / FILE_NAME
    if not path.is_file():
        raise InputError(f"{folder}: there is no {FILE_NAME} here. Give a folder that exercise wrote, or a data file.")
    with opened(path) as stream:
        content = stream.read()
    try:
        record = json.loads(content)
        if record["format"] != FORMAT:
            raise InputError(f"{path}: this is format {record['format']}, and I read {FORMAT}. Upgrade pca-symbolic.")
        return _roster(record)
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise InputError(f"{path}: the file is damaged. Run exercise again with the same options and seed.") from error


def _roster(record: Any) -> Roster:
    questions = tuple(filter(None, map(question_named, record["items"])))
    students = tuple((entry["student"], entry["data"]) for entry in record["students"])
    in_folder = all(isinstance(student, str) and Path(data).name == data for student, data in students)
    known = record["ddof"] in (0, 1) and isinstance(record["lang"], str) and len(questions) == len(record["items"])
    if not (students and in_folder and known):
        raise ValueError("not a roster")
    return Roster(int(record["ddof"]), record["lang"], questions, students)
