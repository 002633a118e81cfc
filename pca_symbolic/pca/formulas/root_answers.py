"""The answers for a table or a matrix that holds square roots."""

from collections.abc import Sequence
from functools import cached_property
from operator import mul

from ...numbers.algebraic import Number
from ...numbers.roots import Factor
from ..answers import Answers, Partial, Row, Samples
from .cases import Axis, signed
from .factors import Matrix, Vector
from .problem import Problem
from .quantities import Quantity, dot
from .radicals import sign_at
from .spectra import own_roots
from .values import Term, Value, numbers


class RootAnswers(Answers):
    def __init__(self, problem: Problem, new: Sequence[Vector] = (), labels: Sequence[str] | None = None) -> None:
        (case,) = problem.cases
        self._problem, self._new, self._total, self._writer = problem, new, case.total, problem.writer
        self.axes = case.axes
        self.variables, self.standardized, self.ddof = problem.variables, problem.standardized, problem.ddof
        self.samples, self.new = Samples(len(problem.samples), problem.labels), Samples(len(new), labels)
        self.mean, self.variances = (numbers(self._writer, x) for x in (problem.mean, problem.variances))
        self.eigenvalues = [self._sum(Term(axis.value.formula, at=axis.value)) for axis in self.axes]
        self.total = self._sum(Term(case.total))
        self._rank = sum(map(Number.compare, self.eigenvalues))

    def _sum(self, *terms: Term) -> Value:
        return Value(self._writer, Term(self._problem.ring.zero), *terms)

    def _along(self, axis: Axis, top: Quantity, under: Quantity | None = None) -> Value:
        """Over the length of the axis's vector, and over the root of `under`."""
        square = axis.square if under is None else axis.square * under
        return self._sum(Term(axis.value.reduced(top), None, square, axis.value))

    def _kept(self, start: Quantity, whole: Quantity, terms: list[Term], kept: int) -> Value:
        """The first terms added to `start`; or, if that is simpler, the others taken from `whole`."""

        def cost(part: list[Term]) -> tuple[int, int]:
            return sum(bool(x.top and x.at and x.at.root) for x in part), len(part)

        if cost(terms[:kept]) <= cost(terms[kept:]):
            return self._sum(Term(start), *terms[:kept])
        return self._sum(Term(whole), *(Term(-x.top, x.over, x.under, x.at) for x in terms[kept:]))

    @cached_property
    def matrix(self) -> list[Row]:
        return [numbers(self._writer, row) for row in self._problem.matrix]

    @cached_property
    def _shares(self) -> list[Term]:
        return [Term(axis.value.formula, self._total, at=axis.value) for axis in self.axes]

    @cached_property
    def ratios(self) -> Row:
        return list(map(self._sum, self._shares))

    @cached_property
    def cumulative_ratios(self) -> Row:
        ring = self._problem.ring
        return [self._kept(ring.zero, ring.one, self._shares, k + 1) for k in range(self.p)]

    @property
    def average(self) -> Number:
        return self._sum(Term(self._total / self.p))

    def axis(self, k: int) -> Row:
        return [self._along(self.axes[k], x) for x in self.axes[k].vector]

    def length(self, k: int) -> Number:
        """Of the vector that the axis is a multiple of."""
        return self._along(self.axes[k], self.axes[k].square)

    def minimal_factor(self, k: int) -> Factor:
        value, ring = self.axes[k].value, self._problem.ring
        roots = [value.root] if value.root else own_roots(ring.unknown - value.formula)
        return roots[0].root.factor

    def spread(self, k: int) -> Number:
        value = self.axes[k].value
        return self._sum(Term(value.formula, None, value.formula, value)) if k < self._rank else self._sum()

    def dropped_variance(self, kept: int) -> Number:
        terms = [Term(-axis.value.formula, at=axis.value) for axis in self.axes]
        return self._kept(self._total, self._problem.ring.zero, terms, kept)

    @cached_property
    def _diagonal(self) -> list[Quantity | None]:
        return [row[j] if sign_at(row[j], {}) else None for j, row in enumerate(self._problem.matrix)]

    def loadings(self, k: int) -> Partial:
        axis, value = self.axes[k], self.axes[k].value.formula
        pairs = zip(axis.vector, self._diagonal, strict=True)
        return [
            None if s is None else self._along(axis, x * value, s * value) if k < self._rank else self._sum()
            for x, s in pairs
        ]

    def communalities(self, kept: int) -> Partial:
        def communality(j: int, variance: Quantity) -> Value:
            terms = [Term(a.value.formula * a.vector[j] ** 2, a.square * variance, at=a.value) for a in self.axes]
            return self._kept(variance.ring.zero, variance.ring.one, terms, kept)

        return [None if variance is None else communality(j, variance) for j, variance in enumerate(self._diagonal)]

    def _deviation(self, i: int, new: bool = False) -> list[Quantity]:
        return [
            x - mean
            for x, mean in zip((self._new if new else self._problem.samples)[i], self._problem.mean, strict=True)
        ]

    def deviation(self, i: int, *, new: bool = False) -> Row:
        return numbers(self._writer, self._deviation(i, new))

    def _products(self, i: int, new: bool = False) -> list[tuple[Axis, Quantity]]:
        scaled = [x * scale for x, scale in zip(self._deviation(i, new), self._problem.scales, strict=True)]
        return [(axis, dot(axis.vector, scaled)) for axis in self.axes]

    def scores(self, i: int, kept: int, *, new: bool = False) -> Row:
        return [self._along(axis, top) for axis, top in self._products(i, new)[:kept]]

    def whitened(self, i: int, kept: int) -> Partial:
        found = [self._along(axis, top, axis.value.formula) for axis, top in self._products(i)[: min(kept, self._rank)]]
        return [*found, *[None] * (kept - len(found))]

    def reconstruction(self, i: int, kept: int) -> Row:
        problem = self._problem
        if kept >= self._rank:
            return numbers(self._writer, problem.samples[i])
        products, found = self._products(i), []
        for j, (mean, x, scale) in enumerate(zip(problem.mean, problem.samples[i], problem.scales, strict=True)):
            terms = [Term(top * a.vector[j], a.square * scale, at=a.value) for a, top in products]
            found.append(self._kept(mean, x, terms, kept))
        return found

    @cached_property
    def _scaled(self) -> list[list[Quantity]]:
        return [list(map(mul, self._deviation(i), self._problem.scales)) for i in range(self.n)]

    @cached_property
    def gram_matrix(self) -> Matrix:
        return tuple(tuple(dot(a, b) for b in self._scaled) for a in self._scaled)

    def gram(self) -> tuple[list[Row], list[Row]]:
        """X Xᵀ, and the unit vectors along X v for the eigenvalues that are not 0, signed as axes are."""
        vectors: list[Row] = []
        for axis in self.axes[: self._rank]:
            image = signed(tuple(dot(axis.vector, row) for row in self._scaled), axis.value.point)
            vectors.append([self._along(axis, x, axis.value.formula * (self.n - self.ddof)) for x in image])
        return [numbers(self._writer, row) for row in self.gram_matrix], vectors
