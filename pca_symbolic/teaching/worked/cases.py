"""The sections of a solution with parameters."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import groupby, pairwise

import numpy

from ...numbers import reals
from ...pca.answers import Samples
from ...pca.formulas.entries import spelt
from ...pca.formulas.factors import closed_roots
from ...pca.formulas.limits import WORK, UnsolvedError
from ...pca.formulas.line import real_roots, stations, univariate
from ...pca.formulas.problem import Problem
from ...pca.formulas.results import Formulas, matrix_at, near
from ...pca.formulas.signs import Condition, Region, critical
from ...report.document import Block, Curves, Display, Figure, Math, Table, Text
from ...report.numerals import Numerals, scientific, sum_rows
from .formulas import Working
from .page import ALL_VARIABLES, abridged, present
from .parts import Request

_STEPS = 96
_MOST_CURVES = 6
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def case_blocks(work: Working, cases: Sequence[Formulas], request: Request, new: Samples) -> Iterator[Block]:
    problem, say, parts = work.problem, work.say, request.parts
    yield from _matrix(work, full="covariance" in parts)
    if "lagrangian" in parts:
        yield from work.lagrangian()
    if problem.factors and ("eigenvalues" in parts or problem.unsolved):
        yield say.heading("eigenvalues")
        yield from work.characteristic(problem.matrix, problem.factors, work.symbol, work.letter)
        roots = [(root, times) for factor, times in problem.factors.items() for root in closed_roots(factor) or ()]
        if roots and (not work.terse or problem.unsolved):
            yield say.paragraph("formula-roots" if sum(times for _, times in roots) == work.p else "some-roots")
            listed = (None if k is None else roots[k][0] for k in abridged(len(roots), 12, 6))
            yield Display(tuple(r"&\vdots" if x is None else f"{work.letter} &= {work.tex(x)}" for x in listed))
    yield from _domain(work)
    if problem.unsolved:
        yield say.paragraph(f"unsolved-{problem.unsolved}", "unsolved-advice")
    elif new.count or parts & {"eigenvalues", "eigenvectors", "scores", "ratios", "keep", "loadings", "error"}:
        if not work.terse:
            yield say.heading("cases" if len(cases) > 1 else "eigenvectors")
            split = ["cases-why"] * (len(cases) > 1)
            yield say.paragraph(*split, "elimination", "either-sign", count=len(cases), **work.names)
        for number, case in enumerate(cases, 1):
            if len(cases) > 1:
                yield say.heading("case", 2, number=number, condition=Math(work.condition(case.clauses)))
            yield from _case(work, case, request, new)
        if "maximum" in parts and work.p > 1:
            yield from work.maximum()
    if "figures" in parts and (drawn := eigenvalue_figures(work)):
        yield say.heading("figures")
        yield from drawn
    if "cross-check" in parts and cases:
        yield from _checks(work, cases)
    if work.omitted:
        yield say.paragraph("omitted")


def _matrix(work: Working, *, full: bool) -> Iterator[Block]:
    problem, say = work.problem, work.say
    if full:
        yield say.heading("covariance")
    symbols = say.joined((Math(work.tex(x)),) for x in problem.symbols)
    yield say.paragraph("parameters", *["data-abridged"] * (work.p > ALL_VARIABLES), parameters=symbols)
    mean = rf", \qquad \bar{{\mathbf{{x}}}} = {work.column(problem.mean)}" if problem.mean else ""
    yield Display((f"S = {work.matrix(problem.covariance)}{mean}",))
    if full and work.p <= ALL_VARIABLES and any(name != f"x{j}" for j, name in enumerate(problem.variables, 1)):
        named = say.joined(say.text("data-name", j=j, name=name) for j, name in enumerate(problem.variables, 1))
        yield say.paragraph("data-names", names=named)
    if problem.standardized:
        yield say.paragraph("correlation")
        yield Display((f"R = {work.matrix(problem.matrix)}",))


def _domain(work: Working) -> Iterator[Block]:
    problem, say = work.problem, work.say
    if problem.domain is None or problem.allowed is None:
        return
    if not work.terse:
        yield say.heading("domain")
    key = "domain-standardised" if problem.standardized else "domain-when" if problem.domain else "domain-always"
    yield say.paragraph(*["domain-why"] * (not work.terse), key)
    if problem.domain:
        yield Display((work.condition(problem.domain),))
    if problem.given:
        with problem.ring.allowed(WORK / 5):
            clauses = problem.writer.clauses(problem.allowed)
        if clauses and clauses != problem.domain:
            yield say.paragraph("domain-given", condition=Math(work.condition(clauses)))


def _case(work: Working, case: Formulas, request: Request, new: Samples) -> Iterator[Block]:
    say, tex, axes, letter, parts = work.say, work.tex, case.case.axes, work.letter, request.parts
    groups = [list(group) for _, group in groupby(range(work.p), key=lambda k: axes[k].rank)]
    chains = [[f"{letter}_{{{k + 1}}}" for k in group] for group in groups]
    rows = (" = ".join(x if len(x) <= 3 else [x[0], r"\cdots", x[-1]]) for x in chains)
    if "ratios" not in parts or not work.terse:
        yield Display(tuple(f"{row} &= {tex(case.eigenvalues[g[0]])}" for row, g in zip(rows, groups, strict=True)))
    if "eigenvectors" in parts:
        lengths = [tex(case.root(axis.square)) for axis in axes]
        yield from work.eigenvectors(
            case.case, lambda k: f"= {lengths[k]}", lambda k: work.unit(case.case, k, lengths[k])
        )
        if any(a.rank == b.rank and a.value != b.value for a, b in pairwise(axes)):
            yield say.paragraph("coincide")
    if "scores" in parts and work.p <= ALL_VARIABLES:
        yield say.paragraph("formula-scores-standardised" if work.problem.standardized else "formula-scores")
        x = "y" if work.problem.standardized else "x"
        terms = ([work.term(v, f"{x}_{{{j}}}") for j, v in enumerate(axis, 1) if v != 0] for axis in case.components)
        yield Display(tuple(row for k, each in enumerate(terms) for row in sum_rows(f"z_{{{k + 1}}} &=", each)))
    if "ratios" in parts:
        columns = case.eigenvalues, case.explained_ratio, case.cumulative_ratio
        header = tuple(map(say.text, ("component", "eigenvalue", "ratio", "cumulative")))
        yield _table(work, header, [(str(k + 1),) for k in range(work.p)], columns)
    if case.case.total and ("keep" in parts or request.target):
        rules = ["keep-ratio", *["formula-kaiser"] * ("keep" in parts)]
        yield say.paragraph(*rules, target=Math(Numerals(6).datum(case.share * 100).marked + r"\%"))
        yield _keep(work, case, kaiser="keep" in parts)
    counts = [count for count, _ in case.by_ratio] if request.target else []
    if new.count:
        yield from _projected(work, case, new, max(counts, default=request.components or work.p))
    counts = [counts[k] for k in present(abridged(len(counts), 3, 2))]
    yield from _kept(work, case, parts, counts or [request.components or (1 if work.p <= 2 else 2)])


def _keep(work: Working, case: Formulas, *, kaiser: bool) -> Table:
    say, rules = work.say, {"by-ratio": case.by_ratio} | ({"by-kaiser": case.by_kaiser} if kaiser else {})
    rows: list[tuple[Text, ...]] = []
    for rule, counts in rules.items():
        for k in abridged(len(counts), 8, 4):
            if k is None:
                rows.append(((), (Math(r"\vdots"),), (Math(r"\vdots"),)))
                continue
            own = [clause for clause in counts[k][1].clauses if clause not in case.clauses]
            where = (Math(work.condition(own)),) if own else say.text("throughout")
            rows.append((() if k else say.text(rule), where, (str(counts[k][0]),)))
    return Table(tuple(map(say.text, ("column-rule", "column-where", "column-kept"))), tuple(rows))


def _projected(work: Working, case: Formulas, new: Samples, kept: int) -> Iterator[Block]:
    scores, shown = case.projected(kept) or [], min(kept, ALL_VARIABLES)
    yield work.say.paragraph("project-standardised" if work.problem.standardized else "project")
    for i in present(abridged(new.count, ALL_VARIABLES, 3)):
        yield work.say.paragraph("first-sample", label=new.label(i))
        yield Display(tuple(f"z_{{{k + 1}}} &= {work.tex(scores[i][k])}" for k in range(shown)))


def _kept(work: Working, case: Formulas, parts: frozenset[str], counts: Sequence[int]) -> Iterator[Block]:
    say, tex = work.say, work.tex
    if "loadings" in parts:
        shown = min(max(counts), ALL_VARIABLES)
        yield say.paragraph("formula-loadings", kept=Math(", ".join(map(str, counts))))
        totals = [(*say.text("communalities"), *(" ", Math(f"(q = {q})")) * (len(counts) > 1)) for q in counts]
        header = (say.text("variable"), *(say.text("pc", k=k + 1) for k in range(shown)), *totals)
        names: list[Text] = [
            (Math(f"x_{{{j}}}"),) if x == f"x{j}" else (x,) for j, x in enumerate(work.problem.variables, 1)
        ]
        yield _table(work, header, names, [*map(case.loadings, range(shown)), *map(case.communalities, counts)])
    for retained in (q for q in counts if "error" in parts and q < work.p):
        yield say.paragraph("formula-error", kept=retained, error=Math(tex(case.dropped_variance(retained))))


def _table(
    work: Working, header: tuple[Text, ...], names: Sequence[Text], columns: Sequence[Sequence[object]]
) -> Table:
    gap: tuple[Text, ...] = ((Math(r"\vdots"),),) * len(header)
    positions = abridged(work.p, 12, 4)
    return Table(
        header, tuple(gap if k is None else (names[k], *((Math(work.tex(x[k])),) for x in columns)) for k in positions)
    )


def _checks(work: Working, cases: Sequence[Formulas]) -> Iterator[Block]:
    say = work.say
    yield say.heading("cross-check")
    yield say.paragraph("substituted", "numpy-at-points", **work.names)

    def row(number: int, case: Formulas) -> tuple[Text, ...]:
        gaps = [x for _, c in case.checks for x in (c.eigenvalues, c.axes) if x is not None]
        return (str(number),), (str(len(case.checks)),), (scientific(max(gaps)),) if gaps else say.text("out-of-range")

    yield Table(
        tuple(map(say.text, ("column-case", "column-points", "column-difference"))),
        tuple(row(*x) for x in enumerate(cases, 1)),
    )
    yield say.paragraph("numpy-agrees" if all(c.agrees for case in cases for _, c in case.checks) else "numpy-differs")


def eigenvalue_figures(work: Working) -> list[Figure]:
    problem, say = work.problem, work.say
    if len(problem.symbols) != 1 or problem.allowed is None:
        return []
    with suppress(UnsolvedError, OverflowError, numpy.linalg.LinAlgError), problem.ring.allowed(problem.work):
        places, marks = _places(problem, problem.allowed)
        blank = numpy.full(work.p, numpy.nan)
        values = numpy.array(
            [
                numpy.linalg.eigvalsh(matrix_at(problem, {0: x}))[::-1]
                if _inside(problem.allowed.conditions, x)
                else blank
                for x in places
            ]
        )
        if not numpy.isfinite(values).any():
            return []
        apart = numpy.nanmax(abs(numpy.diff(values)), axis=0, initial=0) > 1e-9 * numpy.nanmax(values)
        letter, name = (spelt(x.name)[1] for x in (problem.unknown, *problem.symbols))
        curves = []
        for first, end in pairwise([0, *(numpy.flatnonzero(apart) + 1).tolist(), work.p]):
            label = (" = " if end - first == 2 else " … ").join(dict.fromkeys(f"{letter}{k}" for k in (first + 1, end)))
            curves.append((label.translate(_LOWERED), tuple(values[:, first].tolist())))
        xs = tuple(float(near(x)) for x in places)
        plot = Curves(name, say.plain("eigenvalue"), xs, tuple(curves[:_MOST_CURVES]), marks)
        notes = ["curves-marks"] * bool(marks) + ["curves-first"] * (len(curves) > _MOST_CURVES)
        caption = say.paragraph("curves-caption", *notes, x=Math(work.tex(*problem.symbols)), shown=_MOST_CURVES)
        return [Figure(plot, caption.text)]
    return []


def _inside(conditions: Sequence[Condition], x: reals.Real) -> bool:
    with suppress(ZeroDivisionError):
        return all(condition.holds({0: x}) for condition in conditions)
    return False


def _places(problem: Problem, allowed: Region) -> tuple[list[reals.Real], tuple[float, ...]]:
    """Values across the domain, reaching a little past every change if it is unbounded; and where cases meet."""
    conditions = [*allowed.conditions, *(c for case in problem.cases for c in case.region.conditions)]
    roots = real_roots(univariate(f.polynomial, 0) for c in conditions for f in critical(c.quantity)[0])
    places = stations(roots)
    held = [k for k, x in enumerate(places) if _inside(allowed.conditions, x)]
    ends = places[max(held[0] - 1, 0) | 1 : held[-1] + 2 : 2]
    floats = [float(near(x)) for x in ends] or [0.0]
    reach = (floats[-1] - floats[0]) / 2 or abs(floats[0]) or 2
    low, high = floats[0] - reach * (held[0] == 0), floats[-1] + reach * (held[-1] == len(places) - 1)
    grid = [Fraction(low) + Fraction(high - low) * k / _STEPS for k in range(_STEPS + 1)]
    ties = (problem.solver.signs.point(x.region) for x in problem.cases if x.region.values)
    marks = (float(near(point[0])) for point in ties if point)
    return sorted([*grid, *ends], key=near), tuple(x for x in marks if low < x < high)
