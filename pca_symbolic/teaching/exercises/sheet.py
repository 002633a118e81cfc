"""A student's page: the data, the questions, and how to write the answers."""

from collections.abc import Iterator

from ...report.document import Block, Bullets, Math, Paragraph, Table, Text
from .assignment import Assignment, Paper

_MOST_ROWS = 6
"""With more samples the table lies on its side, so that everything stays on one page."""


def sheet_blocks(paper: Paper, assignment: Assignment) -> Iterator[Block]:
    say, design = paper.say, paper.design
    yield say.paragraph("marks", "data-file", n=design.n, p=design.p, file=assignment.file)
    yield data_table(paper, assignment)
    yield say.heading("questions", 2)
    yield Paragraph(conventions(paper, "either-sign"))
    yield Bullets(
        tuple(
            say.text("question", name=question.name, task=say.text(f"ask-{question.kind}", k=question.component))
            for question in paper.questions
        )
    )
    if hints := hint(paper, assignment):
        yield Paragraph(hints)
    yield say.heading("writing", 2)
    yield say.paragraph("exact-or-rounded", "typing")


def data_table(paper: Paper, assignment: Assignment) -> Table:
    names = (paper.say.text("variable-name", j=j, name=name) for j, name in enumerate(assignment.variables, 1))
    rows: list[tuple[Text, ...]] = [(paper.say.text("sample"), *names)]
    rows += [tuple((str(x),) for x in (i, *sample)) for i, sample in enumerate(assignment.variant.samples, 1)]
    header, *body = rows if paper.design.n <= _MOST_ROWS else zip(*rows, strict=True)
    return Table(header, tuple(body))


def conventions(paper: Paper, sign: str) -> Text:
    """What makes the answers definite. `sign` names the sentence about the signs of the axes."""
    keys = ["divide-n-1" if paper.design.ddof else "divide-n"] * (paper.needs_eigenvalues or paper.asks("covariance"))
    keys += ["descending"] * paper.needs_eigenvalues
    if paper.asks("v", "scores"):
        keys += [sign, *["any-basis"] * (paper.design.kind == "repeated" and sign == "either-sign")]
    return paper.say.paragraph(*keys or ["use-table"], divisor=paper.design.divisor).text


def hint(paper: Paper, assignment: Assignment) -> Text:
    """Just enough eigenvalues to leave a quadratic. A zero needs no hint: the constant term shows it."""
    needed = paper.design.rank - 2
    if needed < 1 or not paper.needs_eigenvalues:
        return ()
    given = sorted(set(assignment.variant.whole) - {0})[:needed]
    values = {name: Math(str(value)) for name, value in zip("ab", given, strict=False)}
    return paper.say.text("hint-one" if needed == 1 else "hint-two", **values)
