"""The exact eigenvalues and principal axes of a covariance or correlation matrix.

A correlation matrix ``D^(-1/2) S D^(-1/2)`` is similar to the rational ``A = D⁻¹S``, so one route serves both:
D holds the variances for a correlation matrix, and is the identity otherwise.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

import numpy
from flint import arb, ctx, fmpq, fmpq_mat, fmpq_poly

from ..numbers.algebraic import UNIT, Algebraic, Number, precisions
from ..numbers.forms import ClosedForm
from ..numbers.roots import Factor, Root
from ..numbers.surds import ZERO, as_fmpq
from .eigenspaces import Eigenspace, EigenspaceFinder, Eigenvector
from .moments import Matrix, map_symmetric
from .pencil import Pencil

LAMBDA = fmpq_poly([0, 1])


class Component:
    """An eigenvalue and its unit axis, signed so that the first entry of largest magnitude is positive."""

    def __init__(self, root: Root, vector: Eigenvector) -> None:
        self.root, self.vector = root, vector
        self._bits = 0
        self._balls: list[arb] = []

    def unsigned_balls(self, bits: int) -> list[arb]:
        if bits > self._bits:
            self._bits = max(bits, 128)
            self._balls = self.vector.normalised(self.root.rank, self._bits)
        return self._balls

    @cached_property
    def sign(self) -> int:
        entries, weights = self.vector.entries, self.vector.weights

        def tied(i: int, j: int) -> bool:
            gap = entries[i] ** 2 * weights[i] - entries[j] ** 2 * weights[j]
            return bool(gap % self.root.factor.modulus == 0)

        for bits in precisions():
            balls = self.unsigned_balls(bits)
            with ctx.workprec(bits):
                squares = [ball * ball * weight for ball, weight in zip(balls, weights, strict=True)]
            largest = max(squares, key=arb.mid)
            first, *rivals = (j for j, square in enumerate(squares) if not square < largest)
            if not balls[first].contains(0) and all(tied(first, j) for j in rivals):
                break
        return 1 if balls[first] > 0 else -1

    @cached_property
    def eigenvalue(self) -> Number:
        return Algebraic(self.root, LAMBDA)

    @cached_property
    def axis(self) -> tuple[Number, ...]:
        return tuple(Projection(self, ((j, UNIT),), weight) for j, weight in enumerate(self.vector.weights))

    def score(self, deviation: Sequence[Fraction]) -> Algebraic:
        """The score of a sample, from its deviation from the mean. Standardising is part of the axis."""
        return Projection(self, tuple((j, as_fmpq(x)) for j, x in enumerate(deviation) if x))

    def singular_value(self, divisor: int) -> Number:
        """Of the centred data, whose scatter matrix is the covariance times this divisor."""
        square = LAMBDA * divisor
        return Algebraic(self.root, square, square) if self.eigenvalue.compare() else self.eigenvalue

    def left_entry(self, deviation: Sequence[Fraction], divisor: int) -> Number:
        """A sample's entry in the left singular vector: its score over the singular value, which is not 0."""
        top, under = self.score(deviation).polynomials()
        return Algebraic(self.root, top, under * LAMBDA * divisor)


class Projection(Algebraic):
    """A rational combination of a component's entries. Its polynomials, which are costly, are made only on demand."""

    def __init__(self, component: Component, terms: tuple[tuple[int, fmpq], ...], weight: fmpq = UNIT) -> None:
        self.root, self.weight = component.root, weight
        self._component, self._terms = component, terms

    @cached_property
    def _top(self) -> fmpq_poly:
        entries = self._component.vector.entries
        return sum((entries[j] * x for j, x in self._terms), fmpq_poly()) * self._component.sign

    def polynomials(self) -> tuple[fmpq_poly, fmpq_poly]:
        return self._top, self._component.vector.norm_squared

    def equals(self, value: Fraction) -> bool:
        return super().equals(value) if value else not self._top

    def _form_beyond_degree_two(self) -> ClosedForm | None:
        return ClosedForm(ZERO) if self.ball(64).contains(0) and not self._top else None

    def ball(self, bits: int) -> arb:
        sign, balls = self._component.sign, self._component.unsigned_balls(bits)
        with ctx.workprec(bits):
            total = sum((balls[j] * x for j, x in self._terms), arb(0)) * sign
            return total if self.weight == 1 else total * arb(self.weight).sqrt()


@dataclass(frozen=True)
class Spectrum:
    matrix: fmpq_mat
    """A."""
    weights: tuple[fmpq, ...]
    """The diagonal of D."""
    polynomial: fmpq_poly
    """det(λI - A)."""
    eigenspaces: dict[Factor, Eigenspace]
    components: tuple[Component, ...]
    """By descending eigenvalue."""


def decompose(covariance: Matrix, *, standardize: bool = False) -> Spectrum:
    """The spectrum of a symmetric matrix, or of its correlation matrix if its diagonal is positive."""
    rows = map_symmetric(as_fmpq, covariance)
    weights = tuple(row[i] if standardize else UNIT for i, row in enumerate(rows))
    matrix = fmpq_mat([[entry / weight for entry in row] for row, weight in zip(rows, weights, strict=True)])
    pencil = Pencil(matrix)
    polynomial = pencil.polynomial(_root_mean_square(matrix)) if standardize else matrix.charpoly()
    guesses = _guesses(rows, standardize)
    factors = [Factor(f, multiplicity, guesses) for f, multiplicity in polynomial.numer().factor()[1]]
    finder = EigenspaceFinder(matrix, pencil, weights, factors)
    roots = _descending([Root(factor, rank) for factor in factors for rank in range(factor.degree)])
    eigenspaces = {factor: finder.eigenspace(factor) for factor in dict.fromkeys(root.factor for root in roots)}
    components = tuple(Component(root, vector) for root in roots for vector in eigenspaces[root.factor].orthogonal)
    return Spectrum(matrix, weights, polynomial, eigenspaces, components)


def _root_mean_square(matrix: fmpq_mat) -> arb:
    """Of the eigenvalues, which are real: their squares add up to the trace of the matrix's square."""
    pairs = zip(matrix.entries(), matrix.transpose().entries(), strict=True)
    return (sum((arb(a) * arb(b) for a, b in pairs), arb(0)) / matrix.nrows()).sqrt()


def _guesses(rows: list[list[fmpq]], standardize: bool) -> list[arb]:
    """The eigenvalues in floating point, from the lower triangle. It is scaled first, so that nothing overflows."""
    lower = [row[: i + 1] for i, row in enumerate(rows)]
    scale = arb(1 if standardize else max(abs(entry) for row in lower for entry in row) or 1)
    shrunk = [(arb(row[-1]) if standardize else scale).rsqrt() for row in lower]
    floats = numpy.zeros((len(lower), len(lower)))
    for i, row in enumerate(lower):
        floats[i, : i + 1] = [float(shrunk[i] * other * entry) for entry, other in zip(row, shrunk, strict=False)]
    return [arb(value) * scale for value in numpy.linalg.eigvalsh(floats.clip(-1, 1)).tolist()]


def _descending(roots: list[Root]) -> list[Root]:
    for bits in precisions():
        roots.sort(key=lambda root: root.ball(bits).mid(), reverse=True)
        if all(a.ball(bits) > b.ball(bits) for a, b in pairwise(roots)):
            break
    return roots
