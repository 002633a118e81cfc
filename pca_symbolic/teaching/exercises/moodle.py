"""Moodle XML: a numerical question for each number that is asked, in a category for each student.

Each question carries its own data, and its wording leaves one right number. The answer is the value itself and the
tolerance is half a unit of the last place asked for, so the right rounding passes, as does any finer one, and its
neighbours fail.
"""

from collections.abc import Iterator
from decimal import Decimal
from itertools import count, product

from ...errors import InputError
from ...report.document import Table, Text
from ...report.templating import Templates
from ..questions import Question
from .assignment import Assignment, Paper
from .sheet import conventions, data_table, hint

_PLACES = 3
_TOLERANCE = "0.000500001"
"""The last digit keeps Moodle's floating point from failing a value that lies exactly between two roundings."""
_DIGITS = 12


def left_out(paper: Paper) -> list[Question]:
    """The questions that have many right answers, because their axis belongs to the repeated eigenvalue."""
    return [
        question for question in paper.questions if paper.design.kind == "repeated" and question.component in (2, 3)
    ]


def moodle_xml(paper: Paper) -> bytes:
    questions = [question for question in paper.questions if question not in left_out(paper)]
    if not questions:
        raise InputError(
            "--format moodle: axes 2 and 3 belong to the repeated eigenvalue, so no number in them is unique. "
            "Add other questions to --questions, such as eigenvalues or v1."
        )
    students = [(x.student, _setting(paper, x), _tasks(paper, x, questions)) for x in paper.assignments]
    quiz = Templates("xml").get_template("moodle.xml")
    return quiz.render(students=students, category=paper.say.plain("category"), tolerance=_TOLERANCE).encode()


def _setting(paper: Paper, assignment: Assignment) -> tuple[Text, Table, list[Text]]:
    opening = paper.say.text("marks", n=paper.design.n, p=paper.design.p)
    return opening, data_table(paper, assignment), [conventions(paper, "fixed-sign"), hint(paper, assignment)]


def _tasks(paper: Paper, assignment: Assignment, questions: list[Question]) -> Iterator[tuple[str, Text, str]]:
    """The name, the wording and the answer for each number, but for a mirrored entry and a total that is always 1."""
    say, p = paper.say, paper.design.p
    for question in questions:
        places = product(range(1, p + 1), repeat=2) if question.kind == "covariance" else zip(count(1))
        for place, number in zip(places, assignment.answer(question), strict=False):
            if place[0] <= place[-1] and (question.kind, place) != ("cumulative", (p,)):
                values = dict(zip("ij", place, strict=False), k=question.component, places=_PLACES)
                wording = say.paragraph(f"number-{question.kind}", "round-places", **values).text
                answer = format(Decimal(str(number.rounded(_DIGITS))), "f")
                yield f"{question.name} ({', '.join(map(str, place))})", wording, answer
