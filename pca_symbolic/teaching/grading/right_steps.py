"""The right step for each question, with this student's numbers."""

from collections.abc import Callable, Sequence

from ...numbers.algebraic import Algebraic, Negated, Number, Radical
from ...report.document import Display
from ...report.numerals import ALONE_DIGITS, Shown, both, pmatrix, relation_for, sum_rows
from ..questions import Question
from ..worked.eigenvalues import Problem, characteristic
from ..worked.page import ALL_VARIABLES, Page, abridged, bold, present
from .verdicts import Decision


def right_step(page: Page, question: Question, decision: Decision) -> Display:
    k, brief = question.component - 1, decision.verdict == "close"
    steps: dict[str, Callable[[], list[str]]] = {
        "mean": lambda: _mean(page),
        "covariance": lambda: _entry(page, next(iter(decision.wrong_entries), None)) + _covariance(page),
        "eigenvalues": lambda: _eigenvalues(page, brief),
        "v": lambda: _axis(page, k)[brief:],
        "ratios": lambda: _ratios(page, cumulative=False),
        "cumulative": lambda: _ratios(page, cumulative=True),
        "keep": lambda: [*_ratios(page, cumulative=True), f"q &= {page.answers.kept_by_ratio(page.share)}"],
        "scores": lambda: _scores(page, k, decision.flipped),
        "loadings": lambda: _loadings(page, k, decision.flipped),
        "reconstruction": lambda: _reconstruction(page, k),
        "projected": lambda: _projected(page, k, decision.flipped),
    }
    return Display(tuple(steps[question.kind]()))


def _exact_and_decimal(page: Page, rows: Sequence[Sequence[Number | None]], most: int = ALONE_DIGITS // 2) -> str:
    return both(page.numerals.matrix(rows, most), page.numerals.matrix(rows, 0))


def _column(page: Page, numbers: Sequence[Number]) -> str:
    return _exact_and_decimal(page, [[x] for x in page.shown_entries(numbers)])


def _over(divisor: int, sums: Sequence[Sequence[Shown]]) -> str:
    matrix = pmatrix((x.latex for x in row) for row in sums)
    exact = all(x.exact for row in sums for x in row) and len(sums) <= ALL_VARIABLES
    return rf"= \frac{{1}}{{{divisor}}} {matrix}" if exact else ""


def _mean(page: Page) -> list[str]:
    n, mean = page.analysis.n, page.analysis.mean
    sums = _over(n, [[page.numerals.datum(x * n)] for x in mean])
    formula = rf"\frac{{1}}{{{n}}} \sum_{{i=1}}^{{{n}}} \mathbf{{x}}_i"
    return [rf"\bar{{\mathbf{{x}}}} &= {formula} {sums} {_column(page, list(map(Radical, mean)))}"]


def _entry(page: Page, entry: int | None) -> list[str]:
    analysis = page.analysis
    if entry is None or not analysis.n or analysis.standardized or not page.every_sum:
        return []
    j, k = divmod(entry, analysis.p)
    pairs = [[page.numerals.datum(analysis.deviation(i)[x]) for x in (j, k)] for i in range(analysis.n)]
    if relation_for(*(x for pair in pairs for x in pair)) != "=":
        return []
    start = rf"s_{{{j + 1}{k + 1}}} &= \frac{{1}}{{{analysis.divisor}}} ["
    value = page.numerals.brief(Radical(analysis.covariance[j][k])).stated
    return sum_rows(start, [rf"{a.factor} \cdot {b.factor}" for a, b in pairs], f"] {value}")


def _covariance(page: Page) -> list[str]:
    analysis = page.analysis
    matrix = _exact_and_decimal(page, page.corner(lambda i, j: analysis.matrix[i][j]))
    if not analysis.n or analysis.standardized:
        return [f"{page.symbol} &{matrix}"]
    shown = present(page.variables) if analysis.p <= ALL_VARIABLES else []
    sums = [[page.numerals.datum(analysis.covariance[i][j] * analysis.divisor) for j in shown] for i in shown]
    start = rf"S &= \frac{{1}}{{{analysis.divisor}}} X^\top X {_over(analysis.divisor, sums) if sums else ''}"
    return [f"{start} {matrix}"] if analysis.p < 3 else [start, f"&{matrix}"]


def _eigenvalues(page: Page, brief: bool) -> list[str]:
    components = page.analysis.components
    rows = characteristic(page, Problem(page.symbol, r"\lambda")).rows if page.by_hand and not brief else ()
    shown = present(page.variables)
    return [*rows, *(rf"\lambda_{{{k + 1}}} &{page.numerals.fully(components[k].eigenvalue)}" for k in shown)]


def _axis(page: Page, k: int) -> list[str]:
    component, v = page.analysis.components[k], bold("v", k)
    value = page.numerals.brief(component.eigenvalue, 16)
    return [
        rf"{page.symbol} {v} &{value.relation} {value.factor} \, {v}, \qquad \|{v}\| = 1",
        f"{v} &{_column(page, component.axis)}",
    ]


def _ratios(page: Page, cumulative: bool) -> list[str]:
    analysis, numerals = page.analysis, page.numerals
    trace = numerals.brief(Radical(analysis.total_variance), 16)
    rows = [rf"\operatorname{{tr}} {page.symbol} &{trace.stated}"]
    for k in present(page.variables):
        ratio = (analysis.cumulative_ratios if cumulative else analysis.ratios)[k]
        terms = [r"\cdots" if j is None else rf"\lambda_{{{j + 1}}}" for j in abridged(k + 1, 3, 1)]
        top = " + ".join(terms if cumulative else terms[-1:])
        value = both(numerals.closed(ratio, 16), numerals.percent(ratio))
        rows.append(rf"\frac{{{top}}}{{\operatorname{{tr}} {page.symbol}}} &{value}")
    return rows


def _signed(page: Page, numbers: Sequence[Number | None], flipped: bool) -> str:
    """On the student's own side of the axis."""
    return _exact_and_decimal(page, [[Negated(x) if x and flipped else x] for x in numbers])


def _loadings(page: Page, k: int, flipped: bool) -> list[str]:
    scale = "" if page.analysis.standardized else r" / \sqrt{s_{jj}}"
    loadings = page.answers.loadings(k)
    values = _signed(page, [None if j is None else loadings[j] for j in page.variables], flipped)
    return [rf"\left(\sqrt{{\lambda_{{{k + 1}}}}} \, v_{{{k + 1}j}}{scale}\right)_j &{values}"]


def _reconstruction(page: Page, k: int) -> list[str]:
    scores = page.answers.scores(0, k + 1)
    rows = [f"z_{{{j + 1}}} &{page.numerals.fully(scores[j])}" for j in present(abridged(k + 1, 3, 1))]
    terms = " + ".join(r"\cdots" if j is None else f"z_{{{j + 1}}} {bold('v', j)}" for j in abridged(k + 1, 3, 1))
    terms = rf"\operatorname{{diag}}(s_j) ({terms})" if page.analysis.standardized else terms
    axes = [f"{bold('v', j)} &{_column(page, page.answers.axis(j))}" for j in range(k + 1) if k < 2]
    return [*axes, *rows, rf"\bar{{\mathbf{{x}}}} + {terms} &{_column(page, page.answers.reconstruction(0, k + 1))}"]


def _projected(page: Page, k: int, flipped: bool) -> list[str]:
    shown = abridged(page.answers.new.count, 10, 5)
    scores = [None if i is None else page.answers.scores(i, k + 1, new=True)[k] for i in shown]
    return [f"z_{{{k + 1}}} &{_signed(page, scores, flipped)}"]


def _scores(page: Page, k: int, flipped: bool) -> list[str]:
    analysis = page.analysis
    component, side = analysis.components[k], -1 if flipped else 1

    def score(i: int) -> Algebraic:
        return component.score([side * x for x in analysis.deviation(i)])

    scores = [[None if i is None else score(i)] for i in abridged(analysis.n, 10, 5)]
    return [rf"{bold('z', k)} &= X {bold('v', k)} {_exact_and_decimal(page, scores)}"]
