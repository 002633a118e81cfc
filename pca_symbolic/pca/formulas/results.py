"""The results of a case with parameters, as SymPy formulas; and the cross-check of any case against NumPy."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property, partial
from itertools import accumulate
from typing import Any

import mpmath
import numpy
import sympy
from flint import ctx

from ...numbers.reals import Real
from ..cross_check import Comparison, Floats
from . import keeping
from .cases import Axis, Case
from .factors import Matrix, Vector, shifted
from .limits import WORK, UnsolvedError
from .problem import Problem
from .quantities import Quantity, dot
from .radicals import Point, square_root, value_at
from .signs import ZERO, Region
from .values import Term
from .writing import Clause, conjunction

_TOLERANCE = 1e-9
_POINTS = 3


@dataclass(frozen=True)
class Formulas:
    problem: Problem
    case: Case
    clauses: list[Clause]
    share: Fraction
    """What the cumulative ratio is to reach."""
    new: Sequence[Vector]
    """Samples to score."""

    def _root(self, quantity: Quantity) -> Any:
        problem = self.problem
        with suppress(UnsolvedError, ValueError), problem.ring.allowed(WORK / 50):
            return problem.writer.formula(problem.solver.resolved(self.case.region, square_root(quantity)))
        return sympy.sqrt(problem.writer.expanded(quantity))

    @cached_property
    def root(self) -> Callable[[Quantity], Any]:
        return cache(self._root)

    def _quotient(self, top: Quantity, bottom: Quantity) -> Any:
        """None where the divisor is 0."""
        formula = self.problem.writer.formula
        if not bottom:
            return None
        return formula(top) / formula(bottom) if bottom.roots and bottom.variables else formula(top / bottom)

    @cached_property
    def eigenvalues(self) -> list[Any]:
        return [self.problem.writer.formula(axis.value.formula) for axis in self.case.axes]

    def _along(self, axis: Axis, x: Quantity) -> Any:
        """Over the length of the axis's vector."""
        writer, number = self.problem.writer, Term(x, None, axis.square).quantity
        return writer.formula(x) / self.root(axis.square) if number is None else writer.expanded(number)

    @cached_property
    def components(self) -> list[list[Any]]:
        return [list(map(cache(partial(self._along, axis)), axis.vector)) for axis in self.case.axes]

    @cached_property
    def explained_ratio(self) -> list[Any]:
        return [self._quotient(axis.value.formula, self.case.total) for axis in self.case.axes]

    @cached_property
    def cumulative_ratio(self) -> list[Any]:
        return [self._quotient(x, self.case.total) for x in accumulate(axis.value.formula for axis in self.case.axes)]

    def dropped_variance(self, kept: int) -> Any:
        return self.problem.writer.formula(
            sum((a.value.formula for a in self.case.axes[kept:]), self.problem.ring.zero)
        )

    def loadings(self, k: int) -> list[Any]:
        spread = self.root(self.case.axes[k].value.formula)
        entry = cache(lambda x, variance: x * spread / self.root(variance) if variance else None)
        return [entry(x, self.case.matrix[j][j]) for j, x in enumerate(self.components[k])]

    def communalities(self, kept: int) -> list[Any]:
        def communality(j: int, variance: Quantity) -> Any:
            if not variance or kept == len(self.case.axes):
                return sympy.Integer(1) if variance else None
            parts = [(a.value.formula * a.vector[j] ** 2, a.square * variance) for a in self.case.axes[:kept]]
            if any(bottom.roots for _, bottom in parts):
                return sympy.Add(*(self._quotient(*part) for part in parts))
            return self.problem.writer.formula(sum((top / bottom for top, bottom in parts), variance.ring.zero))

        return [communality(j, row[j]) for j, row in enumerate(self.case.matrix)]

    def projected(self, kept: int) -> list[list[Any]] | None:
        problem = self.problem

        def scores(sample: Vector) -> list[Any]:
            pairs = zip(sample, problem.mean, problem.scales, strict=True)
            scaled = [self.case.region.applied((x - mean) * scale) for x, mean, scale in pairs]
            tops = (problem.solver.resolved(self.case.region, dot(a.vector, scaled)) for a in self.case.axes[:kept])
            return [self._along(axis, top) for axis, top in zip(self.case.axes, tops, strict=False)]

        return list(map(scores, self.new)) or None

    @cached_property
    def by_ratio(self) -> list[tuple[int, "Formulas"]]:
        """Each count, with the part of this case where it holds."""
        return self._parts(keeping.by_ratio(self.problem, self.case, self.share))

    @cached_property
    def by_kaiser(self) -> list[tuple[int, "Formulas"]]:
        return self._parts(keeping.by_kaiser(self.problem, self.case))

    def _parts(self, counts: keeping.Counts) -> list[tuple[int, "Formulas"]]:
        def part(region: Region) -> Formulas:
            clauses = _clauses(self.problem, region, len(counts))
            return replace(self, case=replace(self.case, region=region), clauses=clauses)

        return [(count, part(region) if len(counts) > 1 else self) for count, region in counts]

    def _count(self, parts: list[tuple[int, "Formulas"]]) -> Any:
        if len(parts) == 1:
            return sympy.Integer(parts[0][0]) if self.case.total else None
        return sympy.Piecewise(*((count, conjunction(part.clauses)) for count, part in parts), evaluate=False)

    @property
    def fields(self) -> dict[str, Callable[[int], Any]]:
        """By their names in JSON and in Python, as functions of how many components are kept."""
        return {
            "eigenvalues": lambda _: self.eigenvalues,
            "components": lambda _: self.components,
            "explained_ratio": lambda _: self.explained_ratio,
            "cumulative_ratio": lambda _: self.cumulative_ratio,
            "loadings": lambda kept: list(map(self.loadings, range(kept))),
            "communalities": self.communalities,
            "reconstruction_error": self.dropped_variance,
            "projected": self.projected,
            "kept_by_ratio": lambda _: self._count(self.by_ratio),
            "kept_by_kaiser": lambda _: self._count(self.by_kaiser),
        }

    @cached_property
    def checks(self) -> list[tuple[Point, Comparison]]:
        """The formulas as they are printed, at points of the case, against NumPy on the matrix as it was given."""
        return [(point, self._compared(point)) for point in self._points()]

    def _points(self) -> Iterator[Point]:
        seen = []
        for seed in range(_POINTS):
            with suppress(UnsolvedError), self.problem.ring.allowed(WORK / 10 if seed else WORK):
                point = self.problem.solver.signs.point(self.case.region, seed)
                if point is not None and (floats := [near(point[k]) for k in sorted(point)]) not in seen:
                    seen.append(floats)
                    yield point

    def _compared(self, point: Point) -> Comparison:
        @cache
        def value(x: Any) -> Any:
            if x.is_Symbol:
                return near(point[self.problem.symbols.index(x)])
            if x.is_Rational:
                return mpmath.mpf(x.p) / x.q
            parts = list(map(value, x.args))
            if x.is_Pow or isinstance(x, sympy.Abs):
                return mpmath.re(parts[0] ** parts[1]) if x.is_Pow else abs(parts[0])
            return mpmath.fsum(parts) if x.is_Add else mpmath.fprod(parts)

        with mpmath.workdps(70):
            values, *axes = numpy.array([list(map(value, row)) for row in (self.eigenvalues, *self.components)], float)
        return compared(matrix_at(self.problem, point), values, numpy.array(axes))


def reduced(problem: Problem, case: Case, k: int) -> Matrix | None:
    """The reduced row echelon form of S - λI, if one form holds throughout the case."""
    axis, top = case.axes[k], 0
    rows, signs = list(shifted(case.matrix, axis.value.formula)), problem.solver.signs
    with suppress(UnsolvedError, ZeroDivisionError), problem.ring.allowed(WORK / 50):
        for j in range(len(rows)):
            if (found := next((i for i in range(top, len(rows)) if rows[i][j]), None)) is not None:
                rows[top], rows[found] = rows[found], rows[top]
                pivot = tuple(x / rows[top][j] for x in rows[top])
                rows = [tuple(x - row[j] * y for x, y in zip(row, pivot, strict=True)) for row in rows]
                rows[top], top = pivot, top + 1
        divisors = {problem.ring.of(x.denominator) for row in rows for x in row}
        free = sum(other.rank == axis.rank for other in case.axes)
        if top + free == len(rows) and not any(signs.possible(case.region, x, ZERO) for x in divisors):
            return tuple(rows)
    return None


def near(value: Real) -> Any:
    with mpmath.workdps(70), ctx.workprec(512):
        if isinstance(value, Fraction):
            return mpmath.mpf(value.numerator) / value.denominator
        return mpmath.mpf(tuple(map(int, value.ball(512).mid().man_exp())))


def matrix_at(problem: Problem, point: Point) -> Floats:
    entry = cache(lambda x: float(near(value_at(x, point))))
    return numpy.array([list(map(entry, row)) for row in problem.matrix])


def compared(matrix: Floats, values: Sequence[float] | Floats, axes: Floats) -> Comparison:
    """The axes must be orthonormal and rebuild the matrix, which no sign or choice of basis affects."""
    with numpy.errstate(all="ignore"), suppress(numpy.linalg.LinAlgError):
        scale = values[0] or 1
        gap = float(abs(numpy.linalg.eigvalsh(matrix)[::-1] - values).max() / scale)
        rebuilt = abs(axes.T * values @ axes - matrix).max() / scale
        skew = float(numpy.maximum(rebuilt, abs(axes @ axes.T - numpy.eye(len(axes))).max()))
        if numpy.isfinite([gap, skew]).all():
            return Comparison("numpy.linalg.eigh", gap, skew, max(gap, skew) <= _TOLERANCE)
    return Comparison("numpy.linalg.eigh", None, None, False)


def _clauses(problem: Problem, region: Region, among: int) -> list[Clause]:
    """With its work spent, a region keeps its conditions as they were found."""
    with problem.ring.allowed(max(WORK / 5 / among, WORK / 100)):
        return problem.writer.clauses(region)


def formulas(problem: Problem, share: Fraction, new: Sequence[Vector]) -> list[Formulas]:
    return [Formulas(problem, x, _clauses(problem, x.region, len(problem.cases)), share, new) for x in problem.cases]
