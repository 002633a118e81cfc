"""The answers for a table of rational numbers."""

from fractions import Fraction
from functools import cached_property

from ..numbers.algebraic import ONE, Algebraic, Number, Radical
from ..numbers.surds import as_fmpq
from ..tables.dataset import Dataset
from .analysis import Analysis
from .answers import Answers, Partial, Row, Samples
from .products import Factors, KeptSum, Product, Shared
from .spectrum import LAMBDA, Projection

_ZERO = Fraction()


class RationalAnswers(Answers):
    def __init__(self, analysis: Analysis, new: Dataset | None = None) -> None:
        self._analysis, self._new, self._components = analysis, new, analysis.components
        self.variables, self.standardized, self.ddof = analysis.variables, analysis.standardized, analysis.ddof
        self.samples, self.new = (Samples(x.n, x.labels) if x else Samples() for x in (analysis.samples, new))
        self.mean = tuple(map(Radical, analysis.mean))
        self._variances = [row[j] for j, row in enumerate(analysis.covariance)]
        self.variances = tuple(map(Radical, self._variances))
        self.eigenvalues = tuple(component.eigenvalue for component in self._components)
        self.total = Radical(analysis.total_variance)

    @property
    def matrix(self) -> tuple[Row, ...]:
        return self._analysis.matrix

    @property
    def ratios(self) -> Row:
        return self._analysis.ratios

    @property
    def cumulative_ratios(self) -> Row:
        return self._analysis.cumulative_ratios

    @property
    def average(self) -> Number:
        return Radical(self._analysis.total_variance / self.p)

    @cached_property
    def rank(self) -> int:
        return sum(value.rational != 0 for value in self.eigenvalues)

    def axis(self, k: int) -> Row:
        return self._components[k].axis

    def spread(self, k: int) -> Number:
        return self._components[k].singular_value(1)

    def dropped_variance(self, kept: int) -> Number:
        return self._analysis.dropped_variance(kept)

    def _loadings(self, k: int) -> list[Algebraic | None]:
        component = self._components[k]
        spread = Shared(component.root, LAMBDA, LAMBDA if k < self.rank else ONE)
        return [
            Product(Projection(component, ((j, weight),), 1 / as_fmpq(variance)), spread) if variance else None
            for j, (variance, weight) in enumerate(zip(self._variances, component.vector.weights, strict=True))
        ]

    def loadings(self, k: int) -> Partial:
        return self._loadings(k)

    def communalities(self, kept: int) -> Partial:
        if kept >= self.rank:
            return [Radical(Fraction(1)) if variance else None for variance in self._variances]
        columns = (
            Factors(list(filter(None, column))) for column in zip(*map(self._loadings, range(self.rank)), strict=True)
        )
        return [KeptSum(_ZERO, Fraction(1), column, column, kept) if column.numbers else None for column in columns]

    def _deviation(self, i: int, new: bool = False) -> tuple[Fraction, ...]:
        if new and self._new:
            return tuple(x - mean for x, mean in zip(self._new.row(i), self._analysis.mean, strict=True))
        return self._analysis.deviation(i)

    def deviation(self, i: int, *, new: bool = False) -> Row:
        return tuple(map(Radical, self._deviation(i, new)))

    def scores(self, i: int, kept: int, *, new: bool = False) -> list[Algebraic]:
        deviation = self._deviation(i, new)
        return [component.score(deviation) for component in self._components[:kept]]

    def whitened(self, i: int, kept: int) -> Partial:
        scores = enumerate(self.scores(i, kept))
        return [Product(z, Algebraic(z.root, ONE, LAMBDA)) if k < self.rank else None for k, z in scores]

    @cached_property
    def _steps(self) -> list[Factors]:
        """For each variable, how far a score of 1 moves it in its own units."""
        weights, components = self._analysis.spectrum.weights, self._components[: self.rank]
        return [Factors([Projection(c, ((j, weight),)) for c in components]) for j, weight in enumerate(weights)]

    def reconstruction(self, i: int, kept: int) -> Row:
        assert self._analysis.samples is not None
        sample = self._analysis.samples.row(i)
        if kept >= self.rank:
            return tuple(map(Radical, sample))
        scores, ends = Factors(self.scores(i, self.rank)), zip(self._analysis.mean, sample, self._steps, strict=True)
        return [KeptSum(mean, x, scores, steps, kept) for mean, x, steps in ends]
