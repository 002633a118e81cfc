"""Whether few samples can have a given matrix of sums of products at all.

The centred columns and the column of ones lie in Qⁿ. So their Gram matrix, with some form on the dimensions that are
left over, must be a sum of n squares. By the Hasse-Minkowski theorem, that is so exactly when the whole has a square
determinant, and Hasse invariant 1 at every prime. Three spare dimensions can always be filled to fit.
"""

from itertools import combinations
from math import isqrt, prod

from flint import fmpz, fmpz_mat

from .frames import Matrix


def obstructed(gram: Matrix, n: int) -> bool:
    """Whether no n centred rational samples have this positive definite Gram matrix.

    >>> obstructed(((2, 1), (1, 2)), 3), obstructed(((4, 2), (2, 4)), 3)
    (False, True)
    """
    spare = n - 1 - len(gram)
    if spare > 2:
        return False
    minors = [int(fmpz_mat([list(row[:k]) for row in gram[:k]]).det()) for k in range(1, len(gram) + 1)]
    determinant = n * minors[-1]
    if not spare and isqrt(determinant) ** 2 != determinant:
        return True
    diagonal = [n, *(a * b for a, b in zip([1, *minors], minors, strict=False)), determinant]
    primes = [int(prime) for prime, _ in fmpz(2 * determinant).factor()]
    if spare == 2:
        # A spare plane can take either invariant, except where its determinant makes it hyperbolic.
        primes = [prime for prime in primes if _is_square(-determinant, prime)]
    return any(prod(_hilbert(a, b, prime) for a, b in combinations(diagonal, 2)) < 0 for prime in primes)


def _hilbert(a: int, b: int, prime: int) -> int:
    (alpha, u), (beta, w) = _split(a, prime), _split(b, prime)
    if prime == 2:
        return -1 if ((u - 1) * (w - 1) // 4 + alpha * (w * w - 1) // 8 + beta * (u * u - 1) // 8) % 2 else 1
    return 1 if _is_square((-1) ** (alpha * beta) * u**beta * w**alpha, prime) else -1


def _is_square(number: int, prime: int) -> bool:
    """In the p-adic numbers."""
    parity, unit = _split(number, prime)
    return not parity and (unit % 8 if prime == 2 else pow(unit, (prime - 1) // 2, prime)) == 1


def _split(number: int, prime: int) -> tuple[int, int]:
    """The parity of the prime's exponent, and what is left without it."""
    parity = 0
    while number % prime == 0:
        parity, number = 1 - parity, number // prime
    return parity, number
