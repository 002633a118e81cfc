"""The diagonalised covariance, the contribution ratios and the reconstruction error."""

from collections.abc import Iterator
from fractions import Fraction

from ...numbers.algebraic import Exactly, Number, Radical
from ...numbers.surds import ZERO, Exact, as_fmpq
from ...report.document import Block, Display, Math, Table, Text
from ...report.numerals import (
    ALONE_DIGITS,
    ENTRY_DIGITS,
    Numerals,
    Shown,
    added,
    both,
    continued,
    relation_for,
    sum_rows,
)
from .page import Page, abridged

_LISTED_COMPONENTS = 64


def ratio_section(page: Page, *, diagonalised: bool = True) -> Iterator[Block]:
    analysis, say, numerals = page.analysis, page.say, page.numerals
    yield say.heading("ratios")
    if diagonalised:
        yield say.paragraph("diagonal")
        diagonal = page.corner(lambda i, j: analysis.components[i].eigenvalue if i == j else Radical(Fraction()))
        yield Display((rf"V^\top {page.symbol} V {numerals.matrix(diagonal).stated}",))
    yield say.paragraph("ratio-why", S=Math(page.symbol), total=Math(numerals.fully(Radical(analysis.total_variance))))

    def cell(number: Number, decimal: Shown) -> Text:
        closed = numerals.closed(number, ENTRY_DIGITS + 2)
        if decimal.exact and closed and closed.latex.isdigit():
            return (Math(decimal.latex),)
        return (Math(both(closed, decimal).removeprefix("= ")),)

    def row(k: int | None) -> tuple[Text, ...]:
        if k is None:
            return ((Math(r"\vdots"),),) * 4
        value, shares = analysis.components[k].eigenvalue, (analysis.ratios[k], analysis.cumulative_ratios[k])
        return (str(k + 1),), cell(value, numerals.decimal(value)), *(cell(x, numerals.percent(x)) for x in shares)

    header = tuple(map(say.text, ("component", "eigenvalue", "ratio", "cumulative")))
    yield Table(header, tuple(map(row, abridged(analysis.p, _LISTED_COMPONENTS, 30))))
    if page.target is not None:
        kept = analysis.components_reaching(page.target)
        before, reached = (_beside_target(page, analysis.cumulative_ratios[k]) for k in (max(kept - 2, 0), kept - 1))
        target = Math(numerals.datum(page.target * 100).marked + r"\%")
        key = "reach-one" if kept == 1 else "reach-many"
        yield say.paragraph(key, kept=kept, target=target, reached=Math(reached), before=Math(before))


def _beside_target(page: Page, ratio: Number) -> str:
    """A percentage, with as many more digits as it takes to show on which side of the target it lies."""
    assert page.target is not None
    digits, reaches = page.numerals.digits, ratio.compare(page.target) >= 0
    while (ratio.rounded(digits).value >= page.target) != reaches and digits < ALONE_DIGITS:
        digits += 1
    return Numerals(digits).percent(ratio).marked


def reconstruction_section(page: Page) -> Iterator[Block]:
    analysis, say, numerals = page.analysis, page.say, page.numerals
    kept = page.kept or (1 if analysis.p <= 2 else 2)
    yield say.heading("reconstruction")
    if kept == analysis.p:
        yield say.paragraph("nothing-dropped")
        return
    letter = "y" if analysis.standardized else "x"
    rebuild = "reconstruct-standardised" if analysis.standardized else "reconstruct"
    yield say.paragraph(rebuild, "residual", "error-is-dropped", kept=kept)
    error = rf"\|\mathbf{{{letter}}}_i - \hat{{\mathbf{{{letter}}}}}_i\|^2"
    if analysis.samples is None:
        left = rf"\mathrm{{E}}\,{error.replace('_i', '')}"
    else:
        left = rf"\frac{{1}}{{{analysis.divisor}}} \sum_{{i=1}}^{{{analysis.n}}} {error}"
    dropped = [r"\cdots" if k is None else rf"\lambda_{{{kept + k + 1}}}" for k in abridged(analysis.p - kept, 4, 1)]
    yield Display((f"{left} = {added(dropped)} {numerals.fully(analysis.dropped_variance(kept))}",))
    if page.every_sum and (errors := _squared_errors(page, kept)):
        terms = numerals.alike([Exactly(error) for error in errors])
        total = Exactly(sum(errors) * (1 / as_fmpq(analysis.divisor)))
        start = rf"{left} &{relation_for(*terms)} \frac{{1}}{{{analysis.divisor}}} ["
        yield say.paragraph("error-direct")
        end = continued(f"{left} &", *terms) + numerals.fully(total)
        yield Display((*sum_rows(start, [x.factor for x in terms], "]"), end))


def _squared_errors(page: Page, kept: int) -> list[Exact]:
    """Each sample's squared error, if square roots can write them."""
    analysis, errors = page.analysis, []
    for i in range(analysis.n):
        squares = [score.squared().surd for score in analysis.scores(i, analysis.p)[kept:]]
        if None in squares:
            return []
        errors.append(sum(squares, ZERO))
    return errors
