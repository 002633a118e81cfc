"""Eigenvectors as polynomials in the eigenvalue. One vector serves every root of its factor."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, partial, reduce

from flint import arb, arb_poly, ctx, fmpq, fmpq_mat, fmpq_poly, fmpz

from ..numbers.roots import Factor
from .elimination import Polynomials, Stage, eliminate, inverse
from .pencil import Pencil

HAND_SIZE = 4
"""Up to this many variables, an eigenspace's basis is the one that elimination by hand arrives at."""


class Eigenvector:
    """An eigenvector w of ``A = D⁻¹S``. The axis that it stands for has entries ``sqrt(D_j) w_j``."""

    def __init__(self, factor: Factor, entries: Polynomials, weights: tuple[fmpq, ...]) -> None:
        self.factor, self.entries, self.weights = factor, entries, weights
        self._enclosed: dict[int, list[arb_poly]] = {}
        self.guard_bits = 64 + 6 * factor.degree
        """What evaluation is expected to lose to cancellation."""

    def inner(self, other: Polynomials) -> fmpq_poly:
        products = (a * b * d for a, b, d in zip(self.entries, other, self.weights, strict=True) if a and b)
        return sum(products, fmpq_poly()) % self.factor.modulus

    @cached_property
    def norm_squared(self) -> fmpq_poly:
        return self.inner(self.entries)

    @cached_property
    def _norm_inverse(self) -> fmpq_poly:
        return inverse(self.norm_squared, self.factor)

    def share_of(self, other: Polynomials) -> fmpq_poly:
        """The multiple of this vector that is the other's projection on it."""
        inner = self.inner(other)
        return inner * self._norm_inverse % self.factor.modulus if inner else inner

    def normalised(self, rank: int, bits: int) -> list[arb]:
        """Enclosures of the entries of w / sqrt(wᵀDw) at one root."""
        bits += self.guard_bits
        x = self.factor.balls(bits)[rank]
        with ctx.workprec(bits):
            if bits not in self._enclosed:
                self._enclosed = {bits: [arb_poly(entry) for entry in self.entries]}
            values = [entry(x) for entry in self._enclosed[bits]]
            scale = sum((v * v * d for v, d in zip(values, self.weights, strict=True)), arb(0)).rsqrt()
            return [value * scale for value in values]


@dataclass(frozen=True)
class Eigenspace:
    spanning: tuple[Eigenvector, ...]
    orthogonal: tuple[Eigenvector, ...]
    """What Gram-Schmidt makes of `spanning`."""


def remainder(vector: Polynomials, basis: list[Eigenvector]) -> Polynomials:
    """The part of a vector that is orthogonal to an orthogonal basis."""
    rest = vector
    for earlier in basis:
        if share := earlier.share_of(vector):
            modulus = earlier.factor.modulus
            rest = tuple((a - share * b) % modulus if b else a for a, b in zip(rest, earlier.entries, strict=True))
    return rest


class EigenspaceFinder:
    def __init__(self, matrix: fmpq_mat, pencil: Pencil, weights: tuple[fmpq, ...], factors: list[Factor]) -> None:
        self._matrix, self._weights = matrix, weights
        self._column = cache(partial(pencil.column, reduce(fmpq_poly.__mul__, (factor.modulus for factor in factors))))

    def eigenspace(self, factor: Factor) -> Eigenspace:
        spanning: list[Eigenvector] = []
        orthogonal: list[Eigenvector] = []
        for candidate in self._candidates(factor):
            if any(candidate):
                vector = tidied(factor, candidate, self._weights)
                if any(rest := remainder(vector.entries, orthogonal)):
                    spanning.append(vector)
                    orthogonal.append(tidied(factor, rest, self._weights) if orthogonal else vector)
            if len(orthogonal) == factor.multiplicity:
                break
        return Eigenspace(tuple(spanning), tuple(orthogonal))

    def _candidates(self, factor: Factor) -> Iterator[Polynomials]:
        size = self._matrix.nrows()
        if factor.degree == 1 and factor.multiplicity > 1:
            yield from self._rational_solutions(-factor.modulus[0] / factor.modulus[1])
        elif size <= HAND_SIZE and factor.multiplicity > 1:
            yield from eliminate(self._matrix, factor)[-1].solutions()
        else:
            for j in range(size):
                yield tuple(entry % factor.modulus for entry in self._column(j))

    def _rational_solutions(self, eigenvalue: fmpq) -> list[Polynomials]:
        shifted = fmpq_mat(self._matrix)
        for i in range(shifted.nrows()):
            shifted[i, i] -= eigenvalue
        reduced, rank = shifted.rref()
        rows = tuple(tuple(fmpq_poly([entry]) for entry in row) for row in reduced.tolist())
        pivots = tuple(next(j for j, entry in enumerate(row) if entry) for row in rows[:rank])
        return Stage(rows, pivots, ()).solutions()


def tidied(factor: Factor, entries: Polynomials, weights: tuple[fmpq, ...]) -> Eigenvector:
    """The multiple with coprime whole coefficients; up to degree two, its last non-zero entry is rational."""
    if factor.degree <= 2:
        scale = inverse(next(entry for entry in reversed(entries) if entry), factor)
        entries = tuple(entry * scale % factor.modulus for entry in entries)
    denominator = reduce(fmpz.lcm, (entry.denom() for entry in entries))
    content = reduce(fmpz.gcd, (entry.numer().content() for entry in entries))
    return Eigenvector(factor, tuple(entry * fmpq(denominator, content) for entry in entries), weights)
