"""Moodle XML: a numerical question for each number that is asked, in a category for each student.

Each question carries its own data, and its wording leaves one right number. The answer is the value itself and the
tolerance is half a unit of the last place asked for, so the right rounding passes, as does any finer one, and its
neighbours fail.
"""

from collections.abc import Iterator
from decimal import Decimal
from html import escape
from itertools import combinations_with_replacement
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ...errors import InputError
from ...numbers.algebraic import Number, Radical
from ...pca.analysis import Analysis
from ...report.characters import printable
from ...report.document import Table, Text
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
    say, quiz = paper.say, Element("quiz")
    for assignment in paper.assignments:
        student = printable(assignment.student)
        # In a category's path, a slash that is part of a name is doubled.
        path = f"$course$/top/{say.plain('category')}/{student.replace('/', '//')}"
        _texted(SubElement(quiz, "question", type="category"), "category", path)
        setting = _setting(paper, assignment)
        for question in questions:
            for indices, number in _numbers(assignment.analysis, question):
                places = dict(zip("ij", indices, strict=False))
                task = say.text(f"number-{question.kind}", k=question.component, **places)
                wording = say.joined([task, say.text("round-places", places=_PLACES)], "sentence-gap")
                name = f"{student} {question.name} ({', '.join(map(str, indices))})"
                quiz.append(_numerical(name, f"{setting}<p><strong>{_html(wording)}</strong></p>", number))
    indent(quiz)
    return b'<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(quiz, encoding="unicode").encode() + b"\n"


def _numbers(analysis: Analysis, question: Question) -> Iterator[tuple[tuple[int, ...], Number]]:
    """Each number of an answer, with its 1-based place in it."""
    component = analysis.components[question.component - 1]
    numbers: list[Number] = []
    match question.kind:
        case "covariance":
            for i, j in combinations_with_replacement(range(analysis.p), 2):
                yield (i + 1, j + 1), analysis.matrix[i][j]
        case "mean":
            numbers += map(Radical, analysis.mean)
        case "eigenvalues":
            numbers += (each.eigenvalue for each in analysis.components)
        case "v":
            numbers += component.axis
        case "ratios":
            numbers += analysis.ratios
        case "cumulative":
            numbers += analysis.cumulative_ratios[:-1]  # The last is always 1.
        case "scores":
            numbers += (component.score(analysis.deviation(i)) for i in range(analysis.n))
    yield from (((i,), number) for i, number in enumerate(numbers, 1))


def _setting(paper: Paper, assignment: Assignment) -> str:
    opening = paper.say.text("marks", n=paper.design.n, p=paper.design.p)
    closing = filter(None, (conventions(paper, "fixed-sign"), hint(paper, assignment)))
    table = _table(data_table(paper, assignment))
    return f"<p>{_html(opening)}</p>{table}" + "".join(f"<p>{_html(text)}</p>" for text in closing)


def _numerical(name: str, wording: str, number: Number) -> Element:
    question = Element("question", type="numerical")
    _texted(question, "name", name)
    _texted(question, "questiontext", wording).set("format", "html")
    SubElement(question, "defaultgrade").text = "1"
    answer = _texted(question, "answer", format(Decimal(str(number.rounded(_DIGITS))), "f"))
    answer.set("fraction", "100")
    SubElement(answer, "tolerance").text = _TOLERANCE
    return question


def _texted(parent: Element, tag: str, text: str) -> Element:
    child = SubElement(parent, tag)
    SubElement(child, "text").text = text
    return child


def _table(table: Table) -> str:
    rows = (
        "".join(f"<{tag}>{_html(cell)}</{tag}>" for cell in row)
        for tag, row in (("th", table.header), *(("td", row) for row in table.rows))
    )
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<table border="1" cellpadding="4" style="text-align: right">{body}</table>'


def _html(text: Text) -> str:
    """Formulas are left for Moodle's MathJax filter."""
    return "".join(escape(part) if isinstance(part, str) else rf"\({escape(part.latex)}\)" for part in text)
