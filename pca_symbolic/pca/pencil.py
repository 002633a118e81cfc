"""A rational matrix A as the pencil ``λD - W`` of whole numbers, where D is diagonal and ``A = D⁻¹W``.

Each row keeps its own denominator. The rows of a standardised matrix share none, so a common one would make every
entry as many times longer as there are rows.
"""

import sys
from collections.abc import Iterator
from functools import reduce
from math import prod

from flint import arb, fmpq_mat, fmpq_poly, fmpz, fmpz_mat, fmpz_poly, nmod_mat, nmod_poly


class Pencil:
    def __init__(self, matrix: fmpq_mat) -> None:
        rows = [fmpq_mat([row]).numer_denom() for row in matrix.tolist()]
        self._whole = fmpz_mat([row.entries() for row, _ in rows])
        self._diagonal = [denominator for _, denominator in rows]
        self._determinant: fmpz = prod(self._diagonal)

    def polynomial(self, radius: arb) -> fmpq_poly:
        """det(λI - A), from its images modulo primes. `radius` is at least the mean size of an eigenvalue.

        The sizes of its coefficients add up to at most the product of all 1 + |λ|, and so to (1 + radius)^p. The
        primes go on until they determine whole numbers of that size times det D, so nothing is left to chance.
        """
        size = len(self._diagonal)
        bound = 2 * self._determinant * (1 + radius) ** size
        known, modulus = fmpz_poly(), fmpz(1)
        for prime in _primes():
            if modulus > bound:
                break
            if self._determinant % prime:
                inverse = nmod_mat(size, size, prime)
                for i, entry in enumerate(self._diagonal):
                    inverse[i, i] = pow(int(entry), -1, prime)
                image = (inverse * nmod_mat(self._whole, prime)).charpoly() * self._determinant
                step = (image - nmod_poly(known, prime)) * pow(int(modulus % prime), -1, prime)
                known += fmpz_poly([(int(c) + prime // 2) % prime - prime // 2 for c in step.coeffs()]) * modulus
                modulus *= prime
        return fmpq_poly(known) / self._determinant

    def column(self, minimal: fmpq_poly, j: int) -> tuple[fmpq_poly, ...]:
        """A positive multiple of column j of ``(m(A) - m(λ)) / (A - λ)``, m being the minimal polynomial.

        At an eigenvalue that matrix is a non-zero multiple of the projector, so its columns span the eigenspace.
        For a monic m it divides the adjugate of λI - A, so det D makes it whole (Gauss's lemma); and so does a power of
        A's common denominator. Horner's rule then divides exactly, and no fraction need be reduced.
        """
        degree = minimal.degree()
        scale = self._determinant.gcd(reduce(fmpz.lcm, self._diagonal) ** degree) / minimal[degree]
        vector, coefficients = [fmpz()] * len(self._diagonal), []
        for coefficient in reversed((minimal * scale).numer().coeffs()[1:]):
            image = (self._whole * fmpz_mat(len(vector), 1, vector)).entries()
            vector = [entry / d for entry, d in zip(image, self._diagonal, strict=True)]
            vector[j] += coefficient
            coefficients.append(vector)
        return tuple(fmpq_poly(fmpz_poly(list(entry))) for entry in zip(*reversed(coefficients), strict=True))


def _primes() -> Iterator[int]:
    """Descending from a little under a machine word, where FLINT's dot products are quickest for their length."""
    return (odd for odd in range(sys.maxsize >> 4, 2, -2) if fmpz(odd).is_prime())
