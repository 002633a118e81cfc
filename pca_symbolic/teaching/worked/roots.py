"""The sections of a solution whose data or matrix holds square roots."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from ...pca.cross_check import Comparison
from ...pca.formulas.root_answers import RootAnswers
from ...pca.formulas.values import numbers
from ...report.catalogue import Catalogue
from ...report.document import Block, Display, Math
from ...report.numerals import ALONE_DIGITS, Numerals, Shown, both, relation_for, scientific, sum_rows, term
from .data import data_heading, matrix_display
from .document import answer_sections, chosen_blocks
from .formulas import Working
from .page import ALL_VARIABLES, Sheet, abridged, bold, present


@dataclass(frozen=True)
class RootSheet(Sheet):
    found: RootAnswers
    say: Catalogue
    numerals: Numerals
    kept: int | None
    target: Fraction | None
    terse: bool

    @property
    def answers(self) -> RootAnswers:
        return self.found


def root_blocks(page: RootSheet, work: Working, method: str, parts: frozenset[str]) -> Iterator[Block]:
    sections = {
        "data": _data(page, work),
        "covariance": _covariance(page, work),
        "lagrangian": work.lagrangian(),
        "eigenvalues": _eigenvalues(page, work, method),
        "eigenvectors": _gram_axes(page) if method == "gram" else _eigenvectors(page, work),
        "maximum": work.maximum(),
        "scores": _scores(page),
    }
    return chosen_blocks(page, sections | answer_sections(page, parts), parts)


def _data(page: RootSheet, work: Working) -> Iterator[Block]:
    answers, problem, say, columns = page.answers, work.problem, page.say, present(page.variables)
    if not answers.n:
        return
    yield from data_heading(page)
    yield page.sample_table(list(map(page.name, columns)), lambda i: [work.tex(problem.samples[i][j]) for j in columns])
    yield say.paragraph("mean-why")
    rows = []
    for j in columns:
        terms = [
            r"\cdots" if i is None else Shown(work.tex(problem.samples[i][j])).factor for i in abridged(answers.n, 8, 3)
        ]
        rows += sum_rows(
            rf"\bar{{x}}_{{{j + 1}}} &= \frac{{1}}{{{answers.n}}} [", terms, "] " + page.numerals.fully(answers.mean[j])
        )
    yield Display(tuple(rows))
    header = [(Math(rf"x_{{{j + 1}}} - \bar{{x}}_{{{j + 1}}}"),) for j in columns]
    table, exact = page.number_table(header, lambda i: [answers.deviation(i)[j] for j in columns])
    yield say.paragraph("centred", *["rounded-table"] * (not exact))
    yield table


def _covariance(page: RootSheet, work: Working) -> Iterator[Block]:
    answers, divisor, left = page.answers, page.answers.n - page.answers.ddof, "S"
    if answers.n:
        yield page.say.heading("covariance")
        yield page.say.paragraph("covariance-n-1" if answers.ddof else "covariance-n", divisor=divisor)
        left = rf"S = \frac{{1}}{{{divisor}}} X^\top X"
    else:
        yield from data_heading(page)
    covariance = [numbers(work.problem.writer, row) for row in work.problem.covariance]
    yield from matrix_display(page, left, page.corner(lambda i, j: covariance[i][j]))
    if answers.standardized:
        yield page.say.paragraph("correlation")
        yield from matrix_display(page, "R", page.corner(lambda i, j: answers.matrix[i][j]))


def _eigenvalues(page: RootSheet, work: Working, method: str) -> Iterator[Block]:
    answers, problem, say = page.answers, work.problem, page.say
    if method == "gram":
        yield say.heading("gram")
        yield say.paragraph(*["svd-standardised"] * answers.standardized, "gram-why", n=answers.n, p=answers.p)
        matrix = answers.gram_matrix
        yield Display((rf"K = X X^\top = {work.matrix(matrix)}",))
        if answers.n <= min(answers.p, ALL_VARIABLES):
            yield from work.characteristic(matrix, problem.factors_of(matrix), "K", r"\mu")
        yield say.paragraph("gram-variances", divisor=answers.n - answers.ddof)
    else:
        yield say.heading("eigenvalues")
        if method == "svd" and not answers.n:
            yield say.paragraph("svd-of-matrix", S=Math(page.symbol))
        yield from work.characteristic(problem.matrix, problem.factors, page.symbol, work.letter)
    yield say.paragraph(*["high-degree"] * any(axis.value.root for axis in answers.axes), "in-order")
    yield Display(tuple(rf"\lambda_{{{k}}} &{page.numerals.fully(x)}" for k, x in enumerate(answers.eigenvalues, 1)))


def _eigenvectors(page: RootSheet, work: Working) -> Iterator[Block]:
    answers, numerals, (case,) = page.answers, page.numerals, work.problem.cases

    def length(k: int) -> str:
        return numerals.brief(answers.length(k), ALONE_DIGITS).stated

    def unit(k: int) -> str:
        axis = page.shown_entries(answers.axis(k))
        exact = numerals.column(axis, ALONE_DIGITS // 2)
        return both(exact, numerals.column(axis, 0))

    yield page.say.heading("eigenvectors")
    yield page.say.paragraph("elimination", "sign-rule", **work.names)
    yield from work.eigenvectors(case, length, unit)


def _gram_axes(page: RootSheet) -> Iterator[Block]:
    answers, say, numerals = page.answers, page.say, page.operands
    vectors = answers.gram()[1]
    yield say.heading("gram-axes")
    yield say.paragraph("gram-unit-vectors", "gram-back", *["gram-null"] * (len(vectors) < answers.p))
    for k, vector in enumerate(vectors[:ALL_VARIABLES]):
        u = numerals.column([None if i is None else vector[i] for i in abridged(answers.n, ALL_VARIABLES, 3)])
        v = numerals.column(page.shown_entries(answers.axis(k)))
        back = rf"\pm \frac{{X^\top {bold('u', k)}}}{{\sqrt{{\mu_{{{k + 1}}}}}}}"
        yield Display((rf"{bold('u', k)} {u.stated}, \qquad {bold('v', k)} = {back} {v.stated}",))


def _scores(page: RootSheet) -> Iterator[Block]:
    answers, say = page.answers, page.say
    shown = min(page.kept or answers.p, ALL_VARIABLES)
    yield say.heading("axes")
    yield say.paragraph("axis-lines-standardised" if answers.standardized else "axis-lines", "score-formula")
    rows = []
    for k in range(shown):
        sizes = page.operands.alike(answers.axis(k))
        parts = (
            f"y_{{{j}}}" if answers.standardized else rf"(x_{{{j}}} - \bar{{x}}_{{{j}}})"
            for j in range(1, answers.p + 1)
        )
        terms = [term(size, part) for size, part in zip(sizes, parts, strict=True) if size.latex != "0"]
        rows += sum_rows(f"z_{{{k + 1}}} &{relation_for(*sizes)}", terms)
    yield Display(tuple(rows))
    if answers.n:
        header: Sequence[tuple[Math]] = [(Math(f"z_{{{k + 1}}}"),) for k in range(shown)]
        table, exact = page.number_table(header, partial(answers.scores, kept=shown))
        yield say.paragraph("score-table" if exact else "score-table-rounded")
        yield table


def root_check_blocks(work: Working, check: Comparison) -> Iterator[Block]:
    yield work.say.heading("cross-check")
    gaps = [x for x in (check.eigenvalues, check.axes) if x is not None]
    verdict = ["numpy-again", *["largest-difference"] * bool(gaps), "numpy-agrees" if check.agrees else "numpy-differs"]
    yield work.say.paragraph("substituted", *verdict, difference=scientific(max(gaps, default=0)), **work.names)
