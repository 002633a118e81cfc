"""Moodle XML: one category, with a cloze question for each variant, so that a quiz can draw one at random.

Each question carries its own data, and its wording leaves one right number for each box.
"""

from collections.abc import Iterator
from decimal import Decimal
from itertools import count, product

from ...errors import InputError
from ...report.document import Math
from ...report.templating import Templates
from ..questions import Question
from .assignment import Assignment, Paper
from .sheet import conventions, data_table, hint, opening, task

_TOLERANCE, _LEAST_TOLERANCE = Decimal("0.01"), Decimal("0.001")
"""The first is a share of the answer, as in `grade`."""
_DIGITS = 10
_SYMBOLS = {
    "mean": r"\bar{x}_{%(i)d}",
    "covariance": "%(s)s_{%(i)d%(j)d}",
    "eigenvalues": r"\lambda_{%(i)d}",
    "v": "v_{%(k)d,%(i)d}",
    "ratios": "c_{%(i)d}",
    "cumulative": "C_{%(i)d}",
    "keep": "q",
    "scores": "z_{%(k)d,%(i)d}",
    "loadings": r"\ell_{%(k)d,%(i)d}",
    "reconstruction": r"\hat{x}_{%(i)d}",
    "projected": "z_{%(k)d}",
}


def left_out(paper: Paper) -> list[Question]:
    """The working, and the questions that have many right answers because their eigenvalue is repeated."""
    repeated = paper.design.kind == "repeated"
    return [x for x in paper.questions if x.kind == "working" or (repeated and x.component in (2, 3))]


def moodle_xml(paper: Paper, name: str) -> bytes:
    questions = [question for question in paper.questions if question not in left_out(paper)]
    if not questions:
        raise InputError(
            "--format moodle: none of these questions has unique numbers for its answer. "
            "Add others to --questions, such as eigenvalues or v1."
        )
    category = f"{paper.wording.get('title') or paper.say.plain('category')} ({name})"
    rules = conventions(paper, "fixed-sign"), paper.say.text("one-number")
    variants = [
        (
            each.file.removeprefix("exercise-").removesuffix(".csv"),
            (opening(paper), data_table(paper, each), [*rules, hint(paper, each)]),
            [(task(paper, each, question), list(_boxes(paper, each, question))) for question in questions],
        )
        for each in paper.assignments
    ]
    return Templates("xml").get_template("moodle.xml").render(variants=variants, category=category).encode()


def _boxes(paper: Paper, assignment: Assignment, question: Question) -> Iterator[tuple[Math, str, str]]:
    """The symbol, the answer and the tolerance of each number, but for a mirrored entry and one that is always 1."""
    p, standardized = paper.design.p, paper.design.standardize
    places = product(range(1, p + 1), repeat=2) if question.kind == "covariance" else zip(count(1), count(p + 1))
    for (i, j), number in zip(places, assignment.answer(question), strict=False):
        if i + standardized <= j and (question.kind, i) != ("cumulative", p):
            symbol = _SYMBOLS[question.kind] % {"i": i, "j": j, "k": question.component, "s": "sr"[standardized]}
            value = Decimal(str(number.rounded(_DIGITS))).normalize()
            tolerance = max(abs(value) * _TOLERANCE, _LEAST_TOLERANCE)
            yield Math(symbol), f"{value:f}", f"{tolerance:.4f}"
