"""The key: each student's answers with as much working as the questions need, and the class's at a glance."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from ...report.catalogue import Catalogue
from ...report.document import Block, Bullets, Document, Math, NewPage, Table, Text
from ...report.numerals import Numerals, Shown, both
from ..questions import Question
from ..worked.data import data_section
from ..worked.eigenvalues import Problem, eigenvalue_blocks
from ..worked.eigenvectors import eigenvector_blocks
from ..worked.explained import ratio_section
from ..worked.further import keep_section, loadings_section, projected_section, rebuilt_section
from ..worked.page import Page
from ..worked.scores import score_blocks
from .assignment import Assignment, Paper
from .sheet import label

_NUMERALS = Numerals(4)
_SUMMARY_ROWS = 120


def key_blocks(paper: Paper, assignment: Assignment) -> Iterator[Block]:
    new = assignment.dataset([assignment.new]) if assignment.new else None
    say = Catalogue(paper.say.lang, "solve")
    page = Page(assignment.analysis, say, _NUMERALS, target=paper.variance, unabridged=True, new=new)
    yield paper.say.heading("answers", 2, file=assignment.file)
    answers = (
        paper.say.text("question", name=label(paper, q), task=_answer(paper, assignment, q)) for q in _numerical(paper)
    )
    yield Bullets(tuple(answers))
    yield from data_section(page, mean_only=not (paper.needs_eigenvalues or paper.asks("covariance")))
    if not paper.needs_eigenvalues:
        return
    problem = Problem(page.symbol, r"\lambda")
    yield page.say.heading("eigenvalues")
    yield from eigenvalue_blocks(page, problem)
    if axes := set(range(max(question.component or question.kind == "working" for question in paper.questions))):
        yield page.say.heading("eigenvectors")
        yield from eigenvector_blocks(page, problem, axes)
    if paper.asks("ratios", "cumulative", "keep"):
        yield from ratio_section(page, diagonalised=False)
    if scored := [question.component - 1 for question in paper.questions if question.kind == "scores"]:
        yield paper.say.heading("scores")
        yield from score_blocks(page, scored, scored)
    further = {"keep": keep_section, "loadings": loadings_section, "reconstruction": rebuilt_section}
    for kind, section in (further | {"projected": projected_section}).items():
        if asked := [question.component for question in paper.questions if question.kind == kind]:
            yield from section(replace(page, kept=max(asked) or None))


def summary(paper: Paper) -> Document:
    """The class's answers on one page, or on one for each 120 students."""
    say, questions = paper.say, _numerical(paper)
    header = (say.text("student"), *((label(paper, question),) for question in questions))
    rows = [((x.student,), *((_briefly(x, question),) for question in questions)) for x in paper.assignments]
    title, blocks = say.plain("summary-title", title=paper.wording.get("title") or say.plain("title")), list[Block]()
    for start in range(0, len(rows), _SUMMARY_ROWS):
        part = rows[start : start + _SUMMARY_ROWS]
        if len(part) > _SUMMARY_ROWS // 2:
            half = (len(part) + 1) // 2
            part = [left + right for left, right in zip_longest(part[:half], part[half:], fillvalue=())]
        table = Table(header * (len(part[0]) // len(header)), tuple(part), one_page=True)
        blocks += [NewPage(title), say.paragraph("summary-note"), table]
    return Document(title, tuple(blocks[1:]), say.lang)


def _numerical(paper: Paper) -> list[Question]:
    return [question for question in paper.questions if question.kind != "working"]


def _briefly(assignment: Assignment, question: Question) -> str:
    numbers = [
        str(x.rational if x.rational == x.rounded(9).value // 1 else x.rounded(3)) for x in assignment.answer(question)
    ]
    step = assignment.design.p if question.kind == "covariance" else len(numbers)
    return "; ".join(", ".join(numbers[k : k + step]) for k in range(0, len(numbers), step)).replace("-", "−")


def _answer(paper: Paper, assignment: Assignment, question: Question) -> Text:
    if question.kind == "scores":
        return paper.say.text("see-scores", k=question.component)
    if question.kind == "covariance":
        return (Math(_NUMERALS.matrix(assignment.analysis.matrix).latex),)
    exact, decimal = (_listed(_NUMERALS.alike(assignment.answer(question), *most)) for most in ((), (0,)))
    return (Math(both(exact, decimal).removeprefix("= ")),)


def _listed(entries: list[Shown]) -> Shown:
    body = r",\ ".join(entry.latex for entry in entries)
    return Shown(rf"\left({body}\right)" if len(entries) > 1 else body, all(entry.exact for entry in entries))
