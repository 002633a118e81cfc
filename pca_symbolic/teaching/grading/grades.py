"""`Grades`: a class's marks, and the files that they are written to."""

import json
import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from os import PathLike
from pathlib import Path

from ...errors import InputError
from ...report import output
from ...report.catalogue import Catalogue
from ...report.document import Document
from ...report.saving import save
from .feedback import Mark, as_number
from .results import Result, class_blocks, common_mistakes, feedback_title, marks_csv, student_blocks
from .scheme import Scheme

FilePath = str | PathLike[str]
Progress = Callable[[int, int], None]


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
