"""The route through the singular value decomposition of the centred data."""

from collections.abc import Iterator
from fractions import Fraction

from ...numbers.algebraic import Number, Radical
from ...report.document import Block, Display, Math
from ...report.numerals import both
from .eigenvalues import Problem, eigenvalue_blocks
from .eigenvectors import eigenvector_blocks
from .page import ALL_VARIABLES, Page, bold


def singular_values(page: Page, *, listed_later: bool) -> Iterator[Block]:
    analysis, say, numerals = page.analysis, page.say, page.numerals
    divisor = analysis.divisor
    problem = Problem("G", r"\mu", divisor)
    yield say.heading("svd")
    multiple = Math(f"{divisor}{page.symbol}" if divisor > 1 else page.symbol)
    yield say.paragraph(*["svd-standardised"] * analysis.standardized, "svd-why", multiple=multiple)
    gram = page.corner(lambda i, j: problem.entry(page, i, j))
    exact = numerals.matrix(gram)
    yield Display((f"G {both(exact, numerals.matrix(gram, 0)) if page.by_hand else exact.stated}",))
    yield from eigenvalue_blocks(page, problem, listed_later=listed_later)
    yield say.paragraph("svd-variances", divisor=divisor)
    singular = [component.singular_value(divisor) for component in analysis.components]
    yield Display(
        tuple(
            r"&\vdots"
            if k is None
            else rf"\sigma_{{{k + 1}}} &{numerals.fully(singular[k])}, \qquad "
            rf"\lambda_{{{k + 1}}} {numerals.fully(analysis.components[k].eigenvalue)}"
            for k in page.variables
        )
    )


def singular_vectors(page: Page) -> Iterator[Block]:
    analysis, say, numerals = page.analysis, page.say, page.numerals
    divisor = analysis.divisor
    yield say.heading("right-vectors")
    yield from eigenvector_blocks(page, Problem("G", r"\mu", divisor))

    yield say.heading("left-vectors")
    positive = [component for component in analysis.components if component.eigenvalue.compare() > 0]
    shown = positive[:ALL_VARIABLES]

    def left(i: int) -> list[Number]:
        return [component.left_entry(analysis.deviation(i), divisor) for component in shown]

    if not page.every_sum:
        table, unrounded = page.number_table([(Math(bold("u", k)),) for k in range(len(shown))], left)
        notes = ["rounded-table"] * (not unrounded) + ["left-first"] * (len(shown) < len(positive))
        yield say.paragraph("left-why", *notes, shown=len(shown))
        yield table
        yield say.paragraph("svd-whole", rank=len(positive))
        return
    yield say.paragraph("left-why", "svd-whole", rank=len(positive))
    rank, zero = range(len(shown)), Radical(Fraction())
    parts = {
        "U": numerals.matrix([left(i) for i in range(analysis.n)]),
        r"\Sigma": numerals.matrix(
            [[shown[i].singular_value(divisor) if i == j else zero for j in rank] for i in rank]
        ),
        "V": numerals.matrix([[component.axis[j] for component in shown] for j in range(analysis.p)]),
    }
    u, sigma, v = (f"{name} {part.stated}" for name, part in parts.items())
    yield Display((u,))
    yield Display((rf"{sigma}, \qquad {v}",) if len(shown) <= 2 else (sigma, v))
