"""`exercise`, and the set of exercises that it returns."""

from collections.abc import Iterable
from functools import cached_property
from numbers import Integral
from os import PathLike
from pathlib import Path
from random import Random

from ...errors import InputError, check_ddof
from ...report import output
from ...report.catalogue import Catalogue
from ...report.document import Document
from ...tables.grid import quoted
from ..questions import NAMES, Question, question_named
from ..roster import ANSWERS_NAME, FILE_NAME
from .assignment import Assignment, Paper
from .class_list import distinct, read_class
from .folder import write_folder
from .key import key_blocks
from .moodle import left_out, moodle_xml
from .sheet import sheet_blocks
from .variants import MOST_VARIANTS, Design, variants

_QUESTIONS = ("mean", "covariance", "eigenvalues", "v1", "v2", "ratios")
_SUFFIXES = {"latex": ".tex", "pdf": ".pdf", "html": ".html", "markdown": ".md", "text": ".txt"}
_COUNT = 10


def exercise(
    *,
    variables: int = 2,
    samples: int | None = None,
    count: int | None = None,
    seed: int = 0,
    eigenvalues: str = "rational",
    questions: str | Iterable[str] | None = None,
    students: str | PathLike[str] | Iterable[str] | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    ddof: int = 0,
    lang: str = "en",
) -> "Exercises":
    """A different data set for each student, made to be solved by hand.

    The arguments are the options of ``pca-symbolic exercise``; `students` is a class list's path, or the names
    themselves. Bad input raises `InputError`.

    >>> exercise(variables=3, count=2, seed=1).students
    ['s01', 's02']
    """
    check_ddof(ddof)
    p, seed = _whole("variables", variables), _whole("seed", seed)
    design = Design(p, p + 3 if samples is None else _whole("samples", samples), int(ddof), eigenvalues)
    say = Catalogue(lang, "exercise")
    asked = _questions(_QUESTIONS if questions is None else questions, p)
    names, notices = _students(students, None if count is None else _whole("count", count), encoding, sheet)
    made = variants(design, len(names), seed)
    if shared := sum(variant.shared for variant in made):
        notices.append(
            f"small eigenvalues ran out, so {shared} of the {len(made)} variants repeat another's. Their covariance "
            "matrices still differ. Another --samples may give more."
        )
    subjects, random = say.plain("subjects").split(), Random(seed)
    assignments = tuple(
        Assignment(
            name, f"exercise-{_numbered(k, len(names))}.csv", tuple(random.sample(subjects, p)), one, design.ddof
        )
        for k, (name, one) in enumerate(zip(names, made, strict=True), 1)
    )
    return Exercises(Paper(design, asked, assignments, say), notices)


def _whole(option: str, value: object) -> int:
    if not isinstance(value, Integral) or int(value) < 0:
        raise InputError(f"--{option} {value!r}: use a whole number that is not negative.")
    return int(value)


def _numbered(k: int, count: int) -> str:
    """Padded so that the names sort in order."""
    return str(k).zfill(max(2, len(str(count))))


def _questions(names: str | Iterable[str], p: int) -> tuple[Question, ...]:
    asked = set()
    for name in filter(str.strip, names.split(",") if isinstance(names, str) else names):
        if (question := question_named(name)) is None:
            raise InputError(f"--questions: there is no question called {quoted(name)}. Choose from {NAMES}.")
        if question.component > p:
            raise InputError(
                f"--questions: {p} variables have only {p} axes. Drop {question.name}, or raise --variables."
            )
        asked.add(question)
    if not asked:
        raise InputError(f"--questions: nothing is asked. Choose from {NAMES}.")
    return tuple(sorted(asked, key=lambda question: question.rank))


def _students(
    students: str | PathLike[str] | Iterable[str] | None,
    count: int | None,
    encoding: str | None,
    sheet: str | int | None,
) -> tuple[list[str], list[str]]:
    if count is not None and not 1 <= count <= MOST_VARIANTS:
        raise InputError(f"--count {count}: use 1 to {MOST_VARIANTS}.")
    if students is None:
        count = count or _COUNT
        return [f"s{_numbered(k, count)}" for k in range(1, count + 1)], []
    if isinstance(students, str | PathLike):
        names, notices = read_class(students, encoding, sheet)
    else:
        names, notices = distinct((f"students, entry {k}", str(name)) for k, name in enumerate(students, 1)), []
    if not 1 <= len(names) <= MOST_VARIANTS:
        raise InputError(f"--students: the list has {len(names):,} students. Give 1 to {MOST_VARIANTS} at a time.")
    if count not in (None, len(names)):
        raise InputError(f"--count {count}: the class list has {len(names)} students. Leave out --count.")
    return names, notices


class Exercises:
    """The result of `exercise`. `data` gives each student's samples, one a row."""

    def __init__(self, paper: Paper, notices: list[str]) -> None:
        self._paper = paper
        self.students: list[str] = [each.student for each in paper.assignments]
        self.data: dict[str, list[list[int]]] = {
            each.student: list(map(list, each.variant.samples)) for each in paper.assignments
        }
        self.notices: list[str] = notices

    def render(self, format: str = "text", *, key: bool = False, fragment: bool = False) -> str:
        """The sheet, or the key, as text, latex, markdown or html."""
        return output.render(self._key if key else self._sheet, format, fragment=fragment)

    def save(self, folder: str | PathLike[str], *, format: str = "latex") -> None:
        """Write the folder that `grade` reads: all of it, or nothing. Any further notices join `notices`.

        A format other than latex adds files: the sheet and the key in that format, or moodle.xml.
        """
        if format not in (*_SUFFIXES, "moodle"):
            raise InputError(f"--format {format}: use one of {', '.join(_SUFFIXES)} or moodle.")
        paper = self._paper
        files = {FILE_NAME: paper.roster.json().encode(), ANSWERS_NAME: paper.empty_answers()}
        files |= {each.file: each.csv() for each in paper.assignments}
        if format == "moodle":
            files["moodle.xml"] = moodle_xml(paper)
        for kind, suffix in _SUFFIXES.items():
            if kind in ("latex", format):
                files[f"sheet{suffix}"] = output.render_bytes(self._sheet, kind)
                files[f"key{suffix}"] = output.render_bytes(self._key, kind)
        write_folder(Path(folder), files)
        if format == "moodle" and (omitted := ", ".join(question.name for question in left_out(paper))):
            self.notices.append(f"moodle.xml leaves out {omitted}: the axes of a repeated eigenvalue are not unique.")

    @cached_property
    def _sheet(self) -> Document:
        return self._paper.document("sheet-title", sheet_blocks)

    @cached_property
    def _key(self) -> Document:
        return self._paper.document("key-title", key_blocks)

    def _repr_html_(self) -> str:
        return self.render("html", fragment=True)

    def __repr__(self) -> str:
        design = self._paper.design
        return f"<Exercises: {len(self.students)} of {design.n} samples and {design.p} variables>"
