"""The real roots of polynomials in one variable, and rationals between them."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from flint import arb, ctx, fmpq, fmpq_poly

from ...numbers import reals
from ...numbers.algebraic import Algebraic, precisions
from ...numbers.roots import MixedFactor, Root
from ..spectrum import LAMBDA
from .limits import MAX_ROOT_DEGREE, MAX_ROOT_WORK, UnsolvedError
from .quantities import Polynomial

_ANY_DEGREE_BITS = 1 << 12
"""Enough for the most digits that can be asked for."""


class _Bounded(MixedFactor):
    """Proving a zero can ask for more digits of a long polynomial's roots than there is time for."""

    def balls(self, bits: int) -> list[arb]:
        if bits > _ANY_DEGREE_BITS and bits * self.degree**2 > MAX_ROOT_WORK:
            raise reals.UndecidedError
        return super().balls(bits)


def univariate(polynomial: Polynomial, variable: int) -> fmpq_poly:
    terms = {int(powers[variable]): c for powers, c in polynomial.terms()}
    return fmpq_poly([terms.get(k, 0) for k in range(max(terms, default=0) + 1)])


def real_roots(polynomials: Iterable[fmpq_poly]) -> list[Algebraic]:
    """Each once, in ascending order."""
    factors: dict[str, MixedFactor] = {}
    for polynomial in polynomials:
        if polynomial.degree() > MAX_ROOT_DEGREE:
            raise UnsolvedError("too-long")
        factors |= {str(f): _Bounded(f, 1) for f, _ in polynomial.numer().factor()[1]}
    roots = [Root(factor, rank) for factor in factors.values() for rank in range(factor.real_roots)]
    for bits in precisions():
        roots.sort(key=lambda root: root.ball(bits).mid())
        if all(a.ball(bits) < b.ball(bits) for a, b in pairwise(roots)):
            break
    return [Algebraic(root, LAMBDA) for root in roots]


def between(roots: Sequence[Algebraic], seed: int) -> Iterator[Fraction]:
    """A short rational other than 0 in each of the intervals into which the roots cut the line."""
    share = fmpq(5 + 2 * seed, 11 + seed)
    for low, high in pairwise([None, *roots, None]):
        for bits in precisions():
            with ctx.workprec(bits):
                a = low.root.ball(bits).upper().fmpq() if low else None
                b = high.root.ball(bits).lower().fmpq() if high else None
            if a is None or b is None or a < b:
                break
        if a is None:
            a = fmpq(-1) if b is None else b - 4
        width = fmpq(4) if b is None else b - a
        # The step is at most a sixteenth of the interval.
        steps = 1 << int((16 / width).floor()).bit_length()
        yield Fraction(int(((a + width * share) * steps).floor()) or 1, steps)


def stations(roots: Sequence[Algebraic], seed: int = 0) -> list[reals.Real]:
    """A point of the first interval, the first root, a point of the next interval, and so on."""
    first, *rest = between(roots, seed)
    return [first, *(x for root, after in zip(roots, rest, strict=True) for x in (reals.real(root), after))]
