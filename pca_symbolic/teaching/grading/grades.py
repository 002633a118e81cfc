"""`Grades`: a class's marks, and the files that they are written to."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from os import PathLike
from pathlib import Path

from ...report import output
from ...report.catalogue import Catalogue
from ...report.document import Document
from ...report.saving import Content, protect, save, sources
from .feedback import Mark, as_number
from .handouts import handouts
from .overrides import EVERYONE, Overrides
from .results import Result, class_blocks, common_mistakes, feedback_title, marks_csv, student_blocks, unread_answers
from .scheme import Scheme

FilePath = str | PathLike[str]
Progress = Callable[[int, int], None]


class Grades:
    """The result of `grade`."""

    def __init__(
        self,
        say: Catalogue,
        scheme: Scheme,
        results: Sequence[Result],
        notices: list[str],
        inputs: Sequence[Path],
        overrides: Overrides | None,
    ) -> None:
        self._say, self._scheme, self._results, self._inputs = say, scheme, results, inputs
        self._overrides = overrides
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
            {
                "student": x.student,
                "score": as_number(x.score),
                "items": [mark._record() for mark in x.marks],
                "submissions": x.script.submissions,
            }
            for x in self._results
        ]
        record = {"students": students, "out_of": as_number(self.out_of), "mistakes": self.mistakes}
        return output.json_line(record | {"notices": self.notices})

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
        """Write the report, the marks table, and a folder with a file for each student: all that are asked, or none.

        Unread answers are added to the file of `overrides`. Notices about the folder join `notices`.
        """
        files, notices = self._extras(path, marks, feedback, feedback_format, progress)
        if path is not None:
            files.append((Path(path), self._bytes(format or format_of(path), fragment)))
        save(files, None if feedback is None else Path(feedback), self._inputs)
        self.notices += notices

    def _extras(
        self,
        report: FilePath | None,
        marks: FilePath | None,
        feedback: FilePath | None,
        format: str,
        progress: Progress | None,
    ) -> tuple[list[tuple[Path, Content]], list[str]]:
        files: list[tuple[Path, Content]] = [] if marks is None else [(Path(marks), self._bytes("csv", False))]
        files += self._overrides_file([report, marks])
        if feedback is None:
            return files, []
        say, scheme = self._say, self._scheme
        pages = {
            x.student: Document(feedback_title(say, x), tuple(student_blocks(say, x, scheme)), say.lang)
            for x in self._results
        }
        others = [*self._inputs, *(Path(path) for path in (report, marks) if path is not None)]
        changes, notices = handouts(Path(feedback), pages, format, others, progress)
        return [*changes.items(), *files], notices

    def _overrides_file(self, outputs: Sequence[FilePath | None]) -> list[tuple[Path, Content]]:
        """The teacher's file, with a row for each unread answer. Students share one where they share their data."""
        if not self._overrides or not (path := self._overrides.path):
            return []
        protect(sources(path), (Path(output) for output in outputs if output is not None))
        shared = len({id(result.marks[0]._key) for result in self._results}) == 1
        content = self._overrides.extended(
            (student, mark._question, mark.answer)
            for students, mark in unread_answers(self._results)
            for student in ([EVERYONE] if shared and len(students) > 1 and mark.answer else students)
        )
        return [] if content is None else [(path, content)]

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
