"""The route through the Gram matrix, which is the smaller problem where samples are fewer than variables."""

from collections.abc import Iterator
from dataclasses import replace

from ...numbers.algebraic import Algebraic, Radical
from ...numbers.surds import as_fraction
from ...pca.spectrum import LAMBDA
from ...report.document import Block, Display
from ...report.numerals import Shown, both, relation_for
from .eigenvalues import Problem, eigenvalue_blocks
from .eigenvectors import axes_table, eigenvector_blocks
from .page import ALL_VARIABLES, Page, abridged, bold


def gram_values(page: Page) -> Iterator[Block]:
    analysis, say, numerals = page.analysis, page.say, page.numerals
    dual, problem = _dual(page)
    yield say.heading("gram")
    yield say.paragraph(*["svd-standardised"] * analysis.standardized, "gram-why", n=analysis.n, p=analysis.p)
    scales = [1 / as_fraction(weight) for weight in analysis.spectrum.weights]
    rows = [None if i is None else list(map(Radical, analysis.deviation(i), scales)) for i in dual.variables]
    centred = numerals.matrix([page.shown_entries(row) if row else [None] * len(page.variables) for row in rows])
    yield Display((f"X {centred.stated}",))
    entries = dual.corner(lambda i, j: page.gram.matrix[i][j])
    exact = numerals.matrix(entries)
    yield Display((rf"K = X X^\top {both(exact, numerals.matrix(entries, 0)) if dual.by_hand else exact.stated}",))
    yield from eigenvalue_blocks(dual, problem, listed_later=False)
    rank = len(page.gram.signs)
    yield say.paragraph("gram-variances", *["gram-zeros"] * (rank < analysis.p), divisor=analysis.divisor, rank=rank)
    yield Display(
        tuple(
            r"&\vdots" if k is None else rf"\lambda_{{{k + 1}}} &{numerals.fully(analysis.components[k].eigenvalue)}"
            for k in abridged(rank, ALL_VARIABLES, 3)
        )
    )


def gram_axes(page: Page) -> Iterator[Block]:
    analysis, say, numerals, signs = page.analysis, page.say, page.operands, page.gram.signs
    dual, problem = _dual(page)
    yield say.heading("gram-vectors")
    yield from eigenvector_blocks(dual, problem, range(len(signs)))
    yield say.heading("gram-axes")
    yield say.paragraph("gram-back", *["gram-null"] * (len(signs) < analysis.p))
    for k, sign in enumerate(signs[:ALL_VARIABLES]):
        component, minus = analysis.components[k], "-" * (sign < 0)
        value = numerals.brief(Algebraic(component.root, LAMBDA * analysis.divisor), 16)
        vector = numerals.column(dual.shown_entries(dual.analysis.components[k].axis))
        left = rf"{bold('v', k)} = {minus}\frac{{X^\top {bold('u', k)}}}{{\sqrt{{\mu_{{{k + 1}}}}}}}"
        step = Shown(rf"{minus}\frac{{X^\top}}{{\sqrt{{{value.latex}}}}} {vector.latex}", value.exact and vector.exact)
        axis = page.shown_entries(component.axis)
        result = both(numerals.column(axis), numerals.column(axis, 0))
        if relation_for(step) != "=":
            result = rf"\approx {numerals.column(axis, 0).latex}"
        yield Display((f"{left} {step.stated} {result}",))
    if analysis.p > ALL_VARIABLES:
        yield from axes_table(page, Problem(page.symbol, r"\lambda"), len(signs))


def _dual(page: Page) -> tuple[Page, Problem]:
    return replace(page, analysis=page.gram.analysis, new=None), Problem(
        "K", r"\mu", page.analysis.divisor, "u", "sample"
    )
