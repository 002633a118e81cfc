"""`exercise`, and the set of exercises that it returns."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from numbers import Integral
from os import PathLike
from pathlib import Path
from random import Random

from ...errors import InputError, check_ddof
from ...report import output
from ...report.catalogue import Catalogue
from ...report.document import Document
from ..questions import NAMES, VARIANCE, Question, named_questions
from ..roster import ANSWERS_NAME, FILE_NAME, share_of
from .assignment import Assignment, Paper
from .class_list import distinct, read_class
from .folder import write_folder
from .frames import Matrix
from .handouts import own_sheets
from .key import key_blocks, summary
from .moodle import left_out, moodle_xml
from .sheet import sheet_blocks
from .variants import MOST_VARIANTS, Design, Variant, variants, with_telling_first_sample
from .wording import read_wording, variable_names

_QUESTIONS = ("mean", "covariance", "eigenvalues", "v1", "v2", "ratios")
_SUFFIXES = {"latex": ".tex", "pdf": ".pdf", "html": ".html", "markdown": ".md", "text": ".txt"}
_COUNT = 10


def exercise(
    *,
    variables: int | None = None,
    samples: int | None = None,
    count: int | None = None,
    seed: int = 0,
    eigenvalues: str = "rational",
    questions: str | Iterable[str] | None = None,
    standardize: bool = False,
    covariance: bool = False,
    variance: float | Fraction | str = VARIANCE,
    names: str | Iterable[str] | None = None,
    wording: str | PathLike[str] | Mapping[str, str] | None = None,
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
    own = () if names is None else variable_names(names)
    # Two standardised variables always have their axes on the diagonals, so these could be passed round the room.
    p = _whole("variables", (len(own) or 2 + standardize) if variables is None else variables)
    seed = _whole("seed", seed)
    if own and len(own) != p:
        raise InputError(f"--names: there are {len(own)} names for {p} variables. Leave out --variables.")
    if covariance and (samples is not None or ddof):
        raise InputError("--covariance gives the matrix and no samples. Leave out --samples and --ddof.")
    n = p + 3 if samples is None else _whole("samples", samples)
    design, say = Design(p, n, int(ddof), eigenvalues, standardize, covariance), Catalogue(lang, "exercise")
    usual = _QUESTIONS[2 - standardize :] if covariance else _QUESTIONS
    if standardize and p == 2:
        usual = (*(name for name in usual if name not in ("v1", "v2")), "loadings1")
    asked, share = _questions(usual if questions is None else questions, design), share_of("--variance", variance)
    words = read_wording(wording, asked)
    people, notices = _students(students, None if count is None else _whole("count", count), encoding, sheet)
    made = variants(design, len(people), seed)
    subjects, random, assignments = say.plain("subjects").split(), Random(seed), []
    for k, ((name, aliases), one) in enumerate(zip(people.items(), made, strict=True), 1):
        file, columns = f"exercise-{_numbered(k, len(made))}.csv", own or tuple(random.sample(subjects, p))
        new = _new_sample(one.rows, random) if any(question.kind == "projected" for question in asked) else ()
        one = with_telling_first_sample(one, design) if any(x.kind == "reconstruction" for x in asked) else one
        assignments.append(Assignment(name, file, columns, one, design, new, aliases, share))
    notices += _sharing(made, axes=any(question.kind in ("v", "working") for question in asked))
    return Exercises(Paper(design, asked, tuple(assignments), say, share, words, bool(own)), notices)


def _sharing(made: list[Variant], *, axes: bool) -> list[str]:
    """Notices about answers that could be passed round the room."""
    notices, commonest = [], max(Counter(variant.axis for variant in made).values())
    if shared := len(made) - len({variant.spectrum for variant in made}):
        notices.append(
            f"small eigenvalues ran out, so {shared} of the {len(made)} variants repeat another's. Their "
            "matrices still differ. Another --samples may give more."
        )
    if axes and commonest > max(1, len(made) * 0.15):
        notices.append(
            f"this design has few first axes, so {commonest} variants share one. More --variables give more."
        )
    return notices


def _new_sample(rows: Matrix, random: Random) -> tuple[int, ...]:
    """Within the range of the data, and neither one of them nor at a mean."""
    ranges = [[x for x in range(min(xs) - 1, max(xs) + 2) if x * len(xs) != sum(xs)] for xs in zip(*rows, strict=True)]
    while (sample := tuple(map(random.choice, ranges))) in rows:
        pass
    return sample


def _whole(option: str, value: object) -> int:
    if not isinstance(value, Integral) or int(value) < 0:
        raise InputError(f"--{option} {value!r}: use a whole number that is not negative.")
    return int(value)


def _numbered(k: int, count: int) -> str:
    """Padded so that the names sort in order."""
    return str(k).zfill(max(2, len(str(count))))


def _questions(names: str | Iterable[str], design: Design) -> tuple[Question, ...]:
    asked, p = list(dict.fromkeys(filter(None, named_questions(names)))), design.p
    for question in asked:
        kind, k = question.kind, question.component
        if k > p:
            raise InputError(
                f"--questions: {p} variables have only {p} axes. Drop {question.name}, or raise --variables."
            )
        if design.covariance and kind in ("mean", "scores", "reconstruction", "projected"):
            raise InputError(f"--questions: {question.name} needs samples, and --covariance gives none. Drop it.")
        if design.kind == "repeated" and k in {"loadings": (2, 3), "projected": (2, 3), "reconstruction": (2,)}.get(
            kind, ()
        ):
            raise InputError(f"--questions: {question.name} is not unique, as its eigenvalue is repeated. Drop it.")
    if not asked:
        raise InputError(f"--questions: nothing is asked. Choose from {NAMES}.")
    return tuple(sorted(asked, key=lambda question: question.rank))


def _students(
    students: str | PathLike[str] | Iterable[str] | None,
    count: int | None,
    encoding: str | None,
    sheet: str | int | None,
) -> tuple[dict[str, tuple[str, ...]], list[str]]:
    if count is not None and not 1 <= count <= MOST_VARIANTS:
        raise InputError(f"--count {count}: use 1 to {MOST_VARIANTS}.")
    if students is None:
        count = count or _COUNT
        return {f"s{_numbered(k, count)}": () for k in range(1, count + 1)}, []
    if isinstance(students, str | PathLike):
        names, notices = read_class(students, encoding, sheet)
    else:
        entries = ((f"students, entry {k}", str(name)) for k, name in enumerate(students, 1))
        names, notices = dict.fromkeys(distinct(entries), ()), []
    if not 1 <= len(names) <= MOST_VARIANTS:
        raise InputError(f"--students: the list has {len(names):,} students. Give 1 to {MOST_VARIANTS} at a time.")
    if count not in (None, len(names)):
        raise InputError(f"--count {count}: the class list has {len(names)} students. Leave out --count.")
    return names, notices


class Exercises:
    """The result of `exercise`. `data` gives each student's samples, one a row, or their given matrix."""

    def __init__(self, paper: Paper, notices: list[str]) -> None:
        self._paper = paper
        self.students: list[str] = [each.student for each in paper.assignments]
        self.data: dict[str, list[list[int]]] = {
            each.student: list(map(list, each.variant.rows)) for each in paper.assignments
        }
        self.notices: list[str] = notices

    def render(self, format: str = "text", *, key: bool = False, fragment: bool = False) -> str:
        """The sheet, or the key, as text, latex, markdown or html."""
        return output.render(self._key if key else self._sheet, format, fragment=fragment)

    def save(self, folder: str | PathLike[str], *, format: str = "latex") -> None:
        """Write the folder that `grade` reads: all of it, or nothing. Any further notices join `notices`.

        A format other than latex adds files: the documents in that format, a PDF for each student, or moodle.xml.
        """
        if format not in (*_SUFFIXES, "moodle"):
            raise InputError(f"--format {format}: use one of {', '.join(_SUFFIXES)} or moodle.")
        paper = self._paper
        files = {FILE_NAME: paper.roster.json().encode(), ANSWERS_NAME: paper.empty_answers()}
        files |= {each.file: each.csv() for each in paper.assignments}
        if format == "moodle":
            files["moodle.xml"] = moodle_xml(paper, Path(folder).resolve().name)
        for kind, suffix in _SUFFIXES.items():
            if kind in ("latex", format):
                files[f"sheet{suffix}"] = output.render_bytes(self._sheet, kind)
                files[f"key{suffix}"] = output.render_bytes(self._key, kind)
                files[f"summary{suffix}"] = output.render_bytes(summary(paper), kind)
        if format == "pdf":
            files |= own_sheets(paper, files["sheet.pdf"])
        write_folder(Path(folder), files)
        if format == "moodle" and (omitted := ", ".join(question.name for question in left_out(paper))):
            self.notices.append(f"moodle.xml leaves out {omitted}: a cloze question needs unique numbers.")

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
