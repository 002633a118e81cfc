"""The exact principal component analysis of a dataset."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations

from ..errors import InputError
from ..numbers.algebraic import Algebraic, EndSum, Exactly, Number, Radical
from ..numbers.surds import as_fmpq
from ..tables.dataset import Dataset
from .moments import Matrix, mean_and_scatter
from .spectrum import LAMBDA, Component, Spectrum, decompose


@dataclass(frozen=True)
class Analysis:
    variables: tuple[str, ...]
    samples: Dataset | None
    """None where the covariance matrix was given."""
    mean: tuple[Fraction, ...]
    covariance: Matrix
    ddof: int
    standardized: bool
    spectrum: Spectrum

    @property
    def p(self) -> int:
        return len(self.variables)

    @property
    def n(self) -> int:
        return self.samples.n if self.samples else 0

    @property
    def divisor(self) -> int:
        return self.n - self.ddof

    @property
    def components(self) -> tuple[Component, ...]:
        return self.spectrum.components

    @cached_property
    def matrix(self) -> tuple[tuple[Radical, ...], ...]:
        """The matrix that is decomposed: the covariance, or the correlation."""
        s = self.covariance
        if not self.standardized:
            return tuple(tuple(map(Radical, row)) for row in s)
        return tuple(tuple(Radical(x, 1 / (s[i][i] * s[j][j])) for j, x in enumerate(s[i])) for i in range(self.p))

    @cached_property
    def total_variance(self) -> Fraction:
        return Fraction(self.p) if self.standardized else sum((r[i] for i, r in enumerate(self.covariance)), Fraction())

    @cached_property
    def ratios(self) -> tuple[Number, ...]:
        return tuple(Algebraic(component.root, LAMBDA / as_fmpq(self.total_variance)) for component in self.components)

    @cached_property
    def cumulative_ratios(self) -> tuple[Number, ...]:
        roots = [component.root for component in self.components]
        return tuple(EndSum(roots[: k + 1], 1 / self.total_variance) for k in range(self.p))

    def dropped_variance(self, kept: int) -> Number:
        return EndSum([component.root for component in self.components[kept:]])

    def gap(self, k: int) -> Number | None:
        """The largest eigenvalue less that of index k, if square roots can write both."""
        first, other = self.components[0].eigenvalue.surd, self.components[k].eigenvalue.surd
        return None if first is None or other is None else Exactly(first - other)

    def components_reaching(self, share: Fraction) -> int:
        return next(k for k, ratio in enumerate(self.cumulative_ratios, 1) if ratio.compare(share) >= 0)

    def deviation(self, index: int) -> tuple[Fraction, ...]:
        assert self.samples is not None
        return tuple(x - m for x, m in zip(self.samples.row(index), self.mean, strict=True))

    def scores(self, index: int, kept: int) -> tuple[Algebraic, ...]:
        deviation = self.deviation(index)
        return tuple(component.score(deviation) for component in self.components[:kept])


def analyse(
    dataset: Dataset,
    *,
    covariance: bool = False,
    ddof: int = 0,
    standardize: bool = False,
    mean: tuple[Fraction, ...] = (),
) -> Analysis:
    """Analyse samples or, with `covariance`, a table that is the covariance matrix itself, and perhaps its `mean`."""
    source, names = dataset.source, dataset.variables
    if covariance:
        matrix = _given_matrix(dataset)
    else:
        mean, scatter = mean_and_scatter(dataset)
        matrix = tuple(tuple(entry / (dataset.n - ddof) for entry in row) for row in scatter)
    constant = [name for i, name in enumerate(names) if matrix[i][i] == 0]
    if standardize and constant:
        raise InputError(
            f"{source}: {', '.join(constant)} {'is' if len(constant) == 1 else 'are'} constant, so there is no "
            "standard deviation to divide by. Choose the other variables with --columns, or leave out --standardize."
        )
    if not any(map(any, matrix)):
        raise InputError(f"{source}: every variable is constant, so there is no variance to analyse.")
    spectrum = decompose(matrix, standardize=standardize)
    if covariance and (least := spectrum.components[-1].eigenvalue).compare() < 0:
        raise InputError(
            f"{source}: the {'correlation ' * standardize}matrix has a negative eigenvalue, {least.rounded(6)}, so it "
            "is not the covariance of any data. Check its entries; rounding them too coarsely can also cause this."
        )
    return Analysis(names, None if covariance else dataset, mean, matrix, ddof, standardize, spectrum)


def _given_matrix(dataset: Dataset) -> Matrix:
    matrix = tuple(dataset.row(i) for i in range(dataset.n))
    for i, j in combinations(range(dataset.p), 2):
        if matrix[i][j] != matrix[j][i]:
            raise InputError(
                f"{dataset.source}: the matrix is not symmetric: entry ({i + 1}, {j + 1}) is {matrix[i][j]}, but entry "
                f"({j + 1}, {i + 1}) is {matrix[j][i]}. Correct one, or leave out --covariance if these are samples."
            )
    for i, name in enumerate(dataset.variables):
        if matrix[i][i] < 0:
            raise InputError(
                f"{dataset.source}: the variance of {name}, entry ({i + 1}, {i + 1}), is {matrix[i][i]}, so the matrix "
                "has a negative eigenvalue and is not the covariance of any data. Correct that entry."
            )
    return matrix
