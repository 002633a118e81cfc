"""The right answers for one matrix, and the matrices that a mistake or a student's own work would give instead."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate

from ...numbers.algebraic import ONE, Algebraic
from ...numbers.reals import Real, dot, real, sqrt, total
from ...pca.analysis import Analysis
from ...pca.moments import Matrix
from ...pca.spectrum import decompose
from ...tables.dataset import Dataset
from ..questions import VARIANCE, Question
from .answers import Answer, Shape, read_answer
from .limits import MAX_FOLLOWED_BITS
from .subspaces import Vector

SIGNED = ("v", "scores", "loadings", "projected")
"""The questions whose answers may have either sign."""


@dataclass(frozen=True)
class Space:
    """The eigenspace that an axis must lie in."""

    components: tuple[int, ...]
    basis: tuple[Vector, ...]
    """Orthogonal, and not normalised, so that a rational eigenvalue's basis is rational."""

    @cached_property
    def squared_lengths(self) -> Vector:
        return [dot(vector, vector) for vector in self.basis]

    @cached_property
    def axis(self) -> Vector:
        """The first vector of the basis, at unit length."""
        length = sqrt(self.squared_lengths[0])
        return [x / length for x in self.basis[0]]


class Key:
    def __init__(self, analysis: Analysis, new: Dataset | None = None, variance: Fraction = VARIANCE) -> None:
        """`new` are the samples to project, and `variance` is the share that the kept components must reach."""
        self.analysis, self.new_samples, self.variance = analysis, new, variance
        self.new = [new.row(i) for i in range(new.n)] if new else []
        self._spaces: dict[int, Space] = {}

    def read(self, question: Question, text: str) -> Answer:
        # A spreadsheet user types an apostrophe before a minus sign, so that it is not taken for a formula.
        typed, kind = text.strip().removeprefix("'"), question.kind
        return read_answer(typed, self.shape(question), signed=kind in SIGNED, names=self.analysis.variables, kind=kind)

    def shape(self, question: Question) -> Shape:
        p = self.analysis.p
        shapes = {"covariance": (p, p), "scores": (self.analysis.n,), "projected": (len(self.new),), "keep": (1,)}
        return shapes.get(question.kind, (p,))

    @cached_property
    def matrix(self) -> Vector:
        """Row by row."""
        return [real(entry) for row in self.analysis.matrix for entry in row]

    @cached_property
    def eigenvalues(self) -> Vector:
        return [real(component.eigenvalue) for component in self.analysis.components]

    @cached_property
    def ratios(self) -> Vector:
        return [value / self.analysis.total_variance for value in self.eigenvalues]

    def space(self, k: int) -> Space:
        if k not in self._spaces:
            root = self.analysis.components[k].root
            members = {j: c.vector for j, c in enumerate(self.analysis.components) if c.root == root}
            basis = tuple(
                [real(Algebraic(root, x, ONE, weight)) for x, weight in zip(v.entries, v.weights, strict=True)]
                for v in members.values()
            )
            self._spaces |= dict.fromkeys(members, Space(tuple(members), basis))
        return self._spaces[k]

    @cached_property
    def spreads(self) -> Vector:
        """What each centred variable is divided by."""
        variances = (row[j] for j, row in enumerate(self.analysis.covariance))
        return [sqrt(x) if self.analysis.standardized else Fraction(1) for x in variances]

    def about(self, centre: Vector, rows: Iterable[Vector]) -> list[Vector]:
        """Each row less the centre, standardised if the analysis is."""
        return [[(x - m) / s for x, m, s in zip(row, centre, self.spreads, strict=True)] for row in rows]

    def samples_about(self, centre: Vector) -> list[Vector]:
        assert self.analysis.samples is not None
        return self.about(centre, map(self.analysis.samples.row, range(self.analysis.n)))

    @cached_property
    def centred(self) -> list[Vector]:
        return self.samples_about(self.analysis.mean)

    def matrices_about(self, centre: Vector) -> Iterator[Vector]:
        """The covariance with this for the mean: from the deviations, and by the short-cut formula."""
        analysis = self.analysis
        share, pairs = Fraction(analysis.n, analysis.divisor), list(zip(analysis.mean, centre, strict=True))
        cells = [(x, pairs[i], pairs[j]) for i, row in enumerate(analysis.covariance) for j, x in enumerate(row)]
        yield [x + (a - c) * (b - d) * share for x, (a, c), (b, d) in cells]
        yield [x + (a * b - c * d) * share for x, (a, c), (b, d) in cells]

    def of_matrix(self, entries: Vector, standardize: bool = False) -> "Key | None":
        """The key for another matrix, if that is rational, symmetric, of a modest height and has a trace."""
        p, rational = self.analysis.p, [x for x in entries if isinstance(x, Fraction)]
        if len(rational) < p * p:
            return None
        matrix: Matrix = tuple(tuple(rational[i * p : (i + 1) * p]) for i in range(p))
        bits = sum(x.bit_length() for x in {x.denominator for x in rational})
        bits += max(x.numerator.bit_length() for x in rational)
        diagonal = rational[:: p + 1]
        usable = min(diagonal) > 0 if standardize else sum(diagonal) != 0
        if not usable or matrix != tuple(zip(*matrix, strict=True)) or p * bits > MAX_FOLLOWED_BITS:
            return None
        spectrum = decompose(matrix, standardize=standardize)
        return Key(replace(self.analysis, covariance=matrix, standardized=standardize, spectrum=spectrum))

    @cached_property
    def mistaken(self) -> list[tuple[tuple[str, ...], "Key"]]:
        """This key, then those of the matrices that known mistakes give, each with its diagnosis."""
        analysis = self.analysis
        standardized, covariance = analysis.standardized, [x for row in analysis.covariance for x in row]
        keys = {
            (): self,
            ("not-standardised" if standardized else "standardised",): self.of_matrix(covariance, not standardized),
        }
        if analysis.n and any(analysis.mean):
            keys["not-centred",] = self.of_matrix(next(self.matrices_about([Fraction()] * analysis.p)), standardized)
        return [(diagnosis, key) for diagnosis, key in keys.items() if key]

    @cached_property
    def scalings(self) -> list[tuple[tuple[str, ...], Fraction]]:
        """What a wrong divisor multiplies the matrix and its eigenvalues by."""
        n, divisor = self.analysis.n, self.analysis.divisor
        if not n:
            return [((), Fraction(1))]
        other = Fraction(divisor, 2 * n - 1 - divisor)
        both = [(("divisor",), 1 / other)] * self.analysis.standardized
        return [((), Fraction(1)), (("divisor",), other), *both, (("not-divided",), Fraction(divisor))]

    @cached_property
    def rescalings(self) -> list[Real]:
        """What standardising with the other divisor multiplies scores by."""
        return [sqrt(1 / by) for _, by in self.scalings[1:2] if self.analysis.standardized]


def shares(values: Vector) -> Vector:
    whole = total(values)
    return [value / whole for value in values]


def running_totals(values: Vector) -> Vector:
    return list(accumulate(values))


def projections(samples: Sequence[Vector], axis: Vector) -> list[Real]:
    return [dot(sample, axis) for sample in samples]
