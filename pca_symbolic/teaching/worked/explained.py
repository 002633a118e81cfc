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
from .page import Page, Sheet, abridged

LISTED_COMPONENTS = 64


def ratio_section(page: Sheet, *, diagonalised: bool = True) -> Iterator[Block]:
    answers, say, numerals = page.answers, page.say, page.numerals
    yield say.heading("ratios")
    if diagonalised:
        yield say.paragraph("diagonal")
        diagonal = page.corner(lambda i, j: answers.eigenvalues[i] if i == j else Radical(Fraction()))
        yield Display((rf"V^\top {page.symbol} V {numerals.matrix(diagonal).stated}",))
    why = "ratio-total" if page.terse else "ratio-why"
    yield say.paragraph(why, S=Math(page.symbol), total=Math(numerals.fully(answers.total)))

    def cell(number: Number, decimal: Shown) -> Text:
        closed = numerals.closed(number, ENTRY_DIGITS + 2)
        if decimal.exact and closed and closed.latex.isdigit():
            return (Math(decimal.latex),)
        return (Math(both(closed, decimal).removeprefix("= ")),)

    def row(k: int | None) -> tuple[Text, ...]:
        if k is None:
            return ((Math(r"\vdots"),),) * 4
        value, shares = answers.eigenvalues[k], (answers.ratios[k], answers.cumulative_ratios[k])
        return (str(k + 1),), cell(value, numerals.decimal(value)), *(cell(x, numerals.percent(x)) for x in shares)

    header = tuple(map(say.text, ("component", "eigenvalue", "ratio", "cumulative")))
    yield Table(header, tuple(map(row, abridged(answers.p, LISTED_COMPONENTS, 30))))
    if page.target is not None:
        kept = answers.kept_by_ratio(page.target)
        before, reached = (
            beside(page, answers.cumulative_ratios[k], page.target) for k in (max(kept - 2, 0), kept - 1)
        )
        target = Math(numerals.datum(page.target * 100).marked + r"\%")
        key = "reach-one" if kept == 1 else "reach-many"
        yield say.paragraph(key, kept=kept, target=target, reached=Math(reached), before=Math(before))


def beside(page: Sheet, ratio: Number, target: Fraction) -> str:
    """A percentage, with as many more digits as it takes to show on which side of the target it lies."""
    digits, reaches = page.numerals.digits, ratio.compare(target) >= 0
    while (ratio.rounded(digits).value >= target) != reaches and digits < ALONE_DIGITS:
        digits += 1
    return Numerals(digits).percent(ratio).marked


def error_section(page: Sheet) -> Iterator[Block]:
    answers, say, numerals, kept = page.answers, page.say, page.numerals, page.retained
    yield say.heading("reconstruction")
    if kept == answers.p:
        yield say.paragraph("nothing-dropped")
        return
    letter = "y" if answers.standardized else "x"
    rebuild = "reconstruct-standardised" if answers.standardized else "reconstruct"
    yield say.paragraph(rebuild, "residual", "error-is-dropped", kept=kept)
    error = rf"\|\mathbf{{{letter}}}_i - \hat{{\mathbf{{{letter}}}}}_i\|^2"
    divisor = answers.n - answers.ddof
    if answers.n:
        left = rf"\frac{{1}}{{{divisor}}} \sum_{{i=1}}^{{{answers.n}}} {error}"
    else:
        left = rf"\mathrm{{E}}\,{error.replace('_i', '')}"
    dropped = [r"\cdots" if k is None else rf"\lambda_{{{kept + k + 1}}}" for k in abridged(answers.p - kept, 4, 1)]
    yield Display((f"{left} = {added(dropped)} {numerals.fully(answers.dropped_variance(kept))}",))
    if isinstance(page, Page) and page.every_sum and (errors := _squared_errors(page, kept)):
        terms = numerals.alike([Exactly(error) for error in errors])
        total = Exactly(sum(errors) * (1 / as_fmpq(divisor)))
        start = rf"{left} &{relation_for(*terms)} \frac{{1}}{{{divisor}}} ["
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
