"""A student's part of the key: the answers at a glance, then as much working as the questions need."""

from collections.abc import Iterator

from ...report.catalogue import Catalogue
from ...report.document import Block, Bullets, Math, Text
from ...report.numerals import Numerals, Shown, both
from ..questions import Question
from ..worked.data import data_section
from ..worked.eigenvalues import Problem, eigenvalue_blocks
from ..worked.eigenvectors import eigenvector_blocks
from ..worked.explained import ratio_section
from ..worked.page import Page
from ..worked.scores import score_blocks
from .assignment import Assignment, Paper

_NUMERALS = Numerals(4)


def key_blocks(paper: Paper, assignment: Assignment) -> Iterator[Block]:
    page = Page(assignment.analysis, Catalogue(paper.say.lang, "solve"), _NUMERALS, unabridged=True)
    yield paper.say.heading("answers", 2, file=assignment.file)
    answers = (paper.say.text("question", name=q.name, task=_answer(paper, assignment, q)) for q in paper.questions)
    yield Bullets(tuple(answers))
    yield from data_section(page, mean_only=not (paper.needs_eigenvalues or paper.asks("covariance")))
    if not paper.needs_eigenvalues:
        return
    problem = Problem(page.symbol, r"\lambda")
    yield page.say.heading("eigenvalues")
    yield from eigenvalue_blocks(page, problem)
    if axes := {question.component - 1 for question in paper.questions if question.component}:
        yield page.say.heading("eigenvectors")
        yield from eigenvector_blocks(page, problem, axes)
    if paper.asks("ratios", "cumulative"):
        yield from ratio_section(page, diagonalised=False)
    if scored := [question.component - 1 for question in paper.questions if question.kind == "scores"]:
        yield paper.say.heading("scores")
        yield from score_blocks(page, scored, scored)


def _answer(paper: Paper, assignment: Assignment, question: Question) -> Text:
    if question.kind == "scores":
        return paper.say.text("see-scores", k=question.component)
    if question.kind == "covariance":
        return (Math(_NUMERALS.matrix(assignment.analysis.matrix).latex),)
    exact, decimal = (_listed(_NUMERALS.alike(assignment.answer(question), *most)) for most in ((), (0,)))
    return (Math(both(exact, decimal).removeprefix("= ")),)


def _listed(entries: list[Shown]) -> Shown:
    body = r",\ ".join(entry.latex for entry in entries)
    return Shown(rf"\left({body}\right)", all(entry.exact for entry in entries))
