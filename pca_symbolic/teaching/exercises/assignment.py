"""What one student is set, and what the whole class is."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import chain

import numpy as np

from ...numbers.algebraic import Number, Radical
from ...pca.analysis import Analysis, analyse
from ...pca.rational_answers import RationalAnswers
from ...report.catalogue import Catalogue
from ...report.document import Block, Document, Math, NewPage
from ...report.spreadsheet import csv_text, text_cell
from ...tables.dataset import Dataset
from ..questions import Question
from ..roster import Roster, Student
from .variants import Design, Variant


@dataclass(frozen=True)
class Assignment:
    student: str
    file: str
    variables: tuple[str, ...]
    variant: Variant
    design: Design
    new: tuple[int, ...]
    """The sample to project, if one is asked about."""
    aliases: tuple[str, ...]
    variance: Fraction

    def dataset(self, rows: Sequence[Sequence[int]]) -> Dataset:
        return Dataset(self.file, self.variables, np.array(rows, dtype=np.int64), (1,) * len(self.variables))

    @cached_property
    def analysis(self) -> Analysis:
        """Solved afresh from the rows, so the key owes nothing to how they were made."""
        design = self.design
        options = {"covariance": design.covariance, "standardize": design.standardize}
        return analyse(self.dataset(self.variant.rows), ddof=design.ddof, mean=(), **options)

    def answer(self, question: Question) -> Sequence[Number]:
        """A matrix is given row by row."""
        answers, k = RationalAnswers(self.analysis, self.dataset([self.new])), question.component - 1
        kinds: dict[str, Callable[[], Iterable[Number | None]]] = {
            "mean": lambda: answers.mean,
            "covariance": lambda: chain(*answers.matrix),
            "eigenvalues": lambda: answers.eigenvalues,
            "v": lambda: answers.axis(k),
            "ratios": lambda: answers.ratios,
            "cumulative": lambda: answers.cumulative_ratios,
            "keep": lambda: [Radical(Fraction(answers.kept_by_ratio(self.variance)))],
            "scores": lambda: (answers.scores(i, k + 1)[k] for i in range(answers.n)),
            "loadings": lambda: answers.loadings(k),
            "reconstruction": lambda: answers.reconstruction(0, k + 1),
            "projected": lambda: answers.scores(0, k + 1, new=True)[k:],
        }
        return [number for number in kinds[question.kind]() if number is not None]

    def csv(self) -> bytes:
        return csv_text([map(text_cell, self.variables), *(map(str, row) for row in self.variant.rows)]).encode()


@dataclass(frozen=True)
class Paper:
    design: Design
    questions: tuple[Question, ...]
    assignments: tuple[Assignment, ...]
    say: Catalogue
    variance: Fraction
    wording: Mapping[str, str]
    named: bool
    """Whether the teacher named the variables, so that the data are no school marks."""

    @property
    def roster(self) -> Roster:
        design, students = self.design, tuple(Student(x.student, x.file, x.aliases, x.new) for x in self.assignments)
        wording = {x.name: self.wording[x.name] for x in self.questions if x.name in self.wording}
        options = design.covariance, design.standardize, self.variance
        return Roster(design.ddof, self.say.lang, self.questions, students, *options, wording)

    @property
    def symbol(self) -> Math:
        return Math("R" if self.design.standardize else "S")

    def asks(self, *kinds: str) -> bool:
        return any(question.kind in kinds for question in self.questions)

    @property
    def needs_eigenvalues(self) -> bool:
        return any(question.kind not in ("mean", "covariance") for question in self.questions)

    def empty_answers(self) -> bytes:
        rows = ([text_cell(assignment.student), *[""] * len(self.questions)] for assignment in self.assignments)
        return csv_text([["student", *(question.name for question in self.questions)], *rows]).encode()

    def document(self, title: str, part: Callable[["Paper", Assignment], Iterator[Block]]) -> Document:
        """A part for each student, under the catalogue's sentence `title`."""
        name = self.wording.get("title") or self.say.plain("title")
        titles = [self.say.plain(title, student=x.student, title=name) for x in self.assignments]
        pairs = zip(titles, self.assignments, strict=True)
        blocks = [block for name, assignment in pairs for block in (NewPage(name), *part(self, assignment))]
        return Document(titles[0], tuple(blocks[1:]), self.say.lang)
