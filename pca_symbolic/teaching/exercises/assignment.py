"""What one student is set, and what the whole class is."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...numbers.algebraic import Number, Radical
from ...pca.analysis import Analysis, analyse
from ...report.catalogue import Catalogue
from ...report.document import Block, Document, NewPage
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
    ddof: int

    @cached_property
    def analysis(self) -> Analysis:
        """Solved afresh from the samples, so the key owes nothing to how they were made."""
        samples = np.array(self.variant.samples, dtype=np.int64)
        return analyse(Dataset(self.file, self.variables, samples, (1,) * len(self.variables)), ddof=self.ddof)

    def answer(self, question: Question) -> Sequence[Number]:
        """A matrix is given row by row."""
        analysis, component = self.analysis, self.analysis.components[question.component - 1]
        if question.kind == "scores":
            return [component.score(analysis.deviation(i)) for i in range(analysis.n)]
        answers: dict[str, Sequence[Number]] = {
            "mean": [Radical(x) for x in analysis.mean],
            "covariance": [x for row in analysis.matrix for x in row],
            "eigenvalues": [each.eigenvalue for each in analysis.components],
            "v": component.axis,
            "ratios": analysis.ratios,
            "cumulative": analysis.cumulative_ratios,
        }
        return answers[question.kind]

    def csv(self) -> bytes:
        return csv_text([self.variables, *(map(str, sample) for sample in self.variant.samples)]).encode()


@dataclass(frozen=True)
class Paper:
    design: Design
    questions: tuple[Question, ...]
    assignments: tuple[Assignment, ...]
    say: Catalogue

    @property
    def roster(self) -> Roster:
        students = tuple(Student(assignment.student, assignment.file) for assignment in self.assignments)
        return Roster(self.design.ddof, self.say.lang, self.questions, students)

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
        titles = [self.say.plain(title, student=assignment.student) for assignment in self.assignments]
        pairs = zip(titles, self.assignments, strict=True)
        blocks = [block for name, assignment in pairs for block in (NewPage(name), *part(self, assignment))]
        return Document(titles[0], tuple(blocks[1:]), self.say.lang)
