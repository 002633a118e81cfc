"""The data, the mean, the centred data, and the covariance or correlation matrix."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import chain, combinations, combinations_with_replacement

from ...numbers.algebraic import Number, Radical
from ...report.document import Block, Display, Math, Table, Text
from ...report.numerals import ALONE_DIGITS, Shown, both, continued, pmatrix, relation_for, sum_rows, width
from .page import ALL_VARIABLES, Page, Sheet, abridged, present

_LISTED_VARIABLES = 40


def data_section(page: Page, *, mean_only: bool = False) -> Iterator[Block]:
    yield from samples_section(page, mean_only=mean_only)
    if not mean_only or page.analysis.samples is None:
        yield from covariance_section(page)


def stated_matrix(page: Sheet) -> Iterator[Block]:
    """In place of its working."""
    answers = page.answers
    kind = "correlation" if answers.standardized else f"divisor-{answers.ddof}" if answers.n else "covariance"
    yield page.say.paragraph(f"stated-{kind}")
    yield from matrix_display(page, page.symbol, page.corner(lambda i, j: answers.matrix[i][j]))


def samples_section(page: Page, *, mean_only: bool = False) -> Iterator[Block]:
    analysis, say = page.analysis, page.say
    if analysis.samples is None:
        return
    yield from data_heading(page)
    table, exact = _values(page, page.name, analysis.samples.row, ALONE_DIGITS)
    yield table
    if not exact:
        yield say.paragraph("rounded-table")
    yield from _mean(page)
    if mean_only:
        return
    table, exact = _values(page, lambda j: (Math(rf"x_{{{j + 1}}} - \bar{{x}}_{{{j + 1}}}"),), analysis.deviation, 4)
    yield say.paragraph("centred", *([] if exact else ["rounded-table"]))
    yield table


def covariance_section(page: Page) -> Iterator[Block]:
    analysis = page.analysis
    if analysis.samples is None:
        yield from data_heading(page)
        yield from matrix_display(page, "S", page.corner(lambda i, j: Radical(analysis.covariance[i][j])))
    else:
        yield from _covariance(page)
    if analysis.standardized:
        yield from _correlation(page)


def data_heading(page: Sheet) -> Iterator[Block]:
    n, p, say = page.answers.n, page.answers.p, page.say
    cut = ["data-abridged"] if None in page.samples + page.variables else []
    size = "covariance-given" if not n else "data-size" if p > 1 else "data-one-variable"
    yield say.heading("data" if n else "covariance")
    yield say.paragraph(size, "data-digits", *cut, n=n, p=p, digits=page.numerals.digits)
    yield from _names(page)


def _names(page: Sheet) -> Iterator[Block]:
    names = page.answers.variables
    if len(names) <= ALL_VARIABLES and any(name != f"x{j}" for j, name in enumerate(names, 1)):
        listed = page.say.joined(page.say.text("data-name", j=j, name=name) for j, name in enumerate(names, 1))
        yield page.say.paragraph("data-names", names=listed)


def _values(
    page: Page, name: Callable[[int], Text], row: Callable[[int], Sequence[Fraction]], most: int
) -> tuple[Table, bool]:
    gap = Shown(r"\cdots")
    rows = {i: row(i) for i in present(page.samples)}
    cells = {
        i: [gap if j is None else page.numerals.datum(x[j], most) for j in page.variables] for i, x in rows.items()
    }
    header = [(Math(gap.latex),) if j is None else name(j) for j in page.variables]
    table = page.sample_table(header, lambda i: [cell.latex for cell in cells[i]])
    return table, all(cell.exact for line in cells.values() for cell in line)


def _mean(page: Page) -> Iterator[Block]:
    analysis, numerals, say = page.analysis, page.numerals, page.say
    assert analysis.samples is not None
    yield say.paragraph("mean-why")
    if analysis.p > ALL_VARIABLES:
        yield Display((r"\bar{\mathbf{x}} = \frac{1}{n} \sum_{i=1}^{n} \mathbf{x}_i",))
        yield Table(
            (say.text("variable"), (), say.text("mean"), say.text("variance")),
            tuple(_summary(page, j) for j in abridged(analysis.p, _LISTED_VARIABLES, 10)),
        )
        return
    rows = []
    for j, mean in enumerate(analysis.mean):
        left, total = rf"\bar{{x}}_{{{j + 1}}} &", numerals.datum(mean * analysis.n, ALONE_DIGITS)
        result = _quotient(page, total, analysis.n, mean)
        if page.every_sum:
            terms = [numerals.datum(analysis.samples.row(i)[j], ALONE_DIGITS) for i in range(analysis.n)]
            rows += _worked_sum(left, analysis.n, [Shown(x.factor, x.exact) for x in terms], result)
        else:
            rows.append(rf"{left}= \frac{{1}}{{n}} \sum_{{i=1}}^{{n}} x_{{i{j + 1}}} {result}")
    yield Display(tuple(rows))


def _summary(page: Page, j: int | None) -> tuple[Text, ...]:
    if j is None:
        return ((Math(r"\vdots"),),) * 4
    values = page.analysis.mean[j], page.analysis.covariance[j][j]
    decimals = (page.numerals.decimal(Radical(value)) for value in values)
    symbol: Text = (Math(f"x_{{{j + 1}}}"),)
    return symbol, () if page.name(j) == symbol else page.name(j), *((Math(x.marked),) for x in decimals)


def _quotient(page: Page, total: Shown, divisor: int, value: Fraction) -> str:
    """The end of a line of arithmetic: the total over its divisor, then a terminating decimal or the rounded one."""
    typed = page.numerals.datum(value)
    result = page.numerals.decimal(Radical(value)) if r"\frac" in typed.latex else typed
    if r"\frac" in total.latex:
        return both(page.numerals.closed(Radical(value), ALONE_DIGITS), result)
    return rf"= \frac{{{total.latex}}}{{{divisor}}} {result.stated}" if total.exact else result.stated


def _worked_sum(left: str, divisor: int, terms: list[Shown], result: str) -> list[str]:
    relation = relation_for(*terms)
    rows = sum_rows(rf"{left}{relation} \frac{{1}}{{{divisor}}} [", [term.latex for term in terms], "]")
    if relation == "=" and len(rows) == 1 and width(rows[0] + result) < 72:
        return [f"{rows[0]} {result}"]
    return [*rows, continued(left, *terms) + result]


def _covariance(page: Page) -> Iterator[Block]:
    analysis, numerals, say = page.analysis, page.numerals, page.say
    divisor = analysis.divisor
    yield say.heading("covariance")
    yield say.paragraph("covariance-n-1" if analysis.ddof else "covariance-n", divisor=divisor)
    if page.every_sum:
        centred = [[numerals.datum(x) for x in analysis.deviation(i)] for i in range(analysis.n)]
        rows = []
        for j, k in combinations_with_replacement(range(analysis.p), 2):
            terms = [
                Shown(x[j].squared if j == k else rf"{x[j].factor} \cdot {x[k].factor}", x[j].exact and x[k].exact)
                for x in centred
            ]
            value = analysis.covariance[j][k]
            total = numerals.datum(value * divisor, ALONE_DIGITS)
            result = _quotient(page, total, divisor, value)
            rows += _worked_sum(f"s_{{{j + 1}{k + 1}}} &", divisor, terms, result)
        yield Display(tuple(rows))
        if analysis.p > 1:
            yield say.paragraph("covariance-gathered")
    left = rf"S = \frac{{1}}{{{divisor}}} X^\top X"
    if not page.every_sum and analysis.p <= ALL_VARIABLES:
        sums = [[numerals.datum(x * divisor) for x in row] for row in analysis.covariance]
        relation, matrix = relation_for(*chain(*sums)), pmatrix((x.latex for x in row) for row in sums)
        yield Display((rf"{left} {relation} \frac{{1}}{{{divisor}}} {matrix}",))
        left = "S"
    yield from matrix_display(page, left, page.corner(lambda i, j: Radical(analysis.covariance[i][j])))


def _correlation(page: Page) -> Iterator[Block]:
    analysis, numerals = page.analysis, page.numerals
    yield page.say.paragraph("correlation")
    rows = []
    for j, k in combinations(range(analysis.p if analysis.p <= 3 else 0), 2):
        s, a, b = numerals.alike([Radical(analysis.covariance[x][y]) for x, y in ((j, k), (j, j), (k, k))])
        relation = relation_for(s, a, b)
        quotient = rf"\frac{{{s.latex}}}{{\sqrt{{{a.latex} \cdot {b.latex}}}}}"
        value = analysis.matrix[j][k]
        result = numerals.fully(value) if relation == "=" else rf"\approx {numerals.decimal(value).latex}"
        rows.append(f"r_{{{j + 1}{k + 1}}} &{relation} {quotient} {result}")
    if rows:
        yield Display(tuple(rows))
    yield from matrix_display(page, "R", page.corner(lambda i, j: analysis.matrix[i][j]))


def matrix_display(page: Sheet, left: str, entries: list[list[Number | None]]) -> Iterator[Block]:
    exact, decimal = page.numerals.matrix(entries), page.numerals.matrix(entries, 0)
    if page.answers.p > 3 and exact.exact and exact != decimal:
        yield Display((f"{left} &{exact.stated}", f"&{decimal.stated}"))
    else:
        yield Display((f"{left} {both(exact, decimal)}",))
