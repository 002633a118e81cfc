"""A student's page: the data, the questions, and how to write the answers."""

from collections.abc import Iterator

from ...numbers.algebraic import Radical
from ...report.catalogue import Catalogue
from ...report.document import Block, Bullets, Math, Paragraph, Table, Text
from ...report.numerals import Numerals
from ..questions import Question
from .assignment import Assignment, Paper

_MOST_ROWS = 6
"""With more samples the table lies on its side, so that everything stays on one page."""
_NUMERALS = Numerals(6)


def sheet_blocks(paper: Paper, assignment: Assignment) -> Iterator[Block]:
    say = paper.say
    yield Paragraph(say.joined([opening(paper), say.text("data-file", file=assignment.file)], "sentence-gap"))
    yield data_table(paper, assignment)
    yield say.heading("questions", 2)
    yield Paragraph(conventions(paper, "either-sign"))
    yield Bullets(
        tuple(say.text("question", name=label(paper, x), task=task(paper, assignment, x)) for x in paper.questions)
    )
    if hints := hint(paper, assignment):
        yield Paragraph(hints)
    yield say.heading("writing", 2)
    yield say.paragraph("exact-or-rounded", "typing", *["working-names"] * paper.asks("working"), S=paper.symbol)


def opening(paper: Paper) -> Text:
    design = paper.design
    key = (
        "given-matrix"
        if design.covariance
        else "samples"
        if paper.named or "introduction" in paper.wording
        else "marks"
    )
    own = [(paper.wording["introduction"],)] if "introduction" in paper.wording else []
    return paper.say.joined([*own, paper.say.text(key, n=design.n, p=design.p)], "sentence-gap")


def label(paper: Paper, question: Question) -> str:
    """A heading that `grade` knows: the question's name, or its term in the sheet's language."""
    if paper.say.lang == "en":
        return question.name
    kind = "correlation" if question.kind == "covariance" and paper.design.standardize else question.kind
    return Catalogue(paper.say.lang, "grade").plain(f"item-{kind}", k=question.component)


def task(paper: Paper, assignment: Assignment, question: Question) -> Text:
    say, kind = paper.say, question.kind
    own = f"-{kind}" in ("-covariance", "-eigenvalues", "-scores") and paper.design.standardize
    share = Math(_NUMERALS.datum(paper.variance * 100).latex + r"\%")
    words = say.text(f"ask-{kind}" + "-standardised" * own, k=question.component, share=share)
    words = (paper.wording[question.name],) if question.name in paper.wording else words
    if kind != "projected":
        return words
    sample = Math(r",\ ".join(map(str, assignment.new)))
    return say.joined([say.text("new-sample", sample=sample), words], "sentence-gap")


def data_table(paper: Paper, assignment: Assignment) -> Table:
    say, design = paper.say, paper.design
    names = [say.text("variable-name", j=j, name=name) for j, name in enumerate(assignment.variables, 1)]
    starts = names if design.covariance else [(str(i + 1),) for i in range(design.n)]
    rows: list[tuple[Text, ...]] = [(() if design.covariance else say.text("sample"), *names)]
    rows += [
        (start, *((Math(str(x)),) for x in row)) for start, row in zip(starts, assignment.variant.rows, strict=True)
    ]
    header, *body = rows if len(starts) <= _MOST_ROWS else zip(*rows, strict=True)
    return Table(header, tuple(body))


def conventions(paper: Paper, sign: str) -> Text:
    """What makes the answers definite. `sign` names the sentence about the signs of the axes."""
    design, keys = paper.design, []
    if paper.needs_eigenvalues or paper.asks("covariance"):
        keys += ["divide-n-1" if design.ddof else "divide-n"] * (not design.covariance)
        keys += ["standardise" if design.standardize else "unstandardised"]
    keys += ["descending"] * paper.needs_eigenvalues
    if paper.asks("v", "scores", "loadings", "projected", "working"):
        keys += [sign, *["any-basis"] * (design.kind == "repeated" and sign == "either-sign")]
    return paper.say.paragraph(*keys or ["use-table"], divisor=design.divisor).text


def hint(paper: Paper, assignment: Assignment) -> Text:
    """Just enough eigenvalues to leave a quadratic. A zero needs no hint: the constant term shows it."""
    needed = paper.design.rank - 2
    if needed < 1 or not paper.needs_eigenvalues:
        return ()
    given = sorted(filter(None, {each.eigenvalue.rational for each in assignment.analysis.components}))[:needed]
    values = {name: Math(_NUMERALS.brief(Radical(value)).latex) for name, value in zip("ab", given, strict=False)}
    return paper.say.text("hint-one" if needed == 1 else "hint-two", **values)
