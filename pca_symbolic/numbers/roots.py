"""The roots of an irreducible polynomial whose roots are all real, as certified balls of any accuracy."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from flint import arb, arb_poly, ctx, fmpq, fmpq_poly, fmpz_poly

from .surds import Exact, root

_NEWTON_DEGREE = 9
"""Below this degree, FLINT's own root finder is as quick as Newton's method."""


class Factor:
    """An irreducible factor of a characteristic polynomial. It keeps the best enclosures found so far."""

    def __init__(self, polynomial: fmpz_poly, multiplicity: int, guesses: Sequence[arb] = ()) -> None:
        self.polynomial = polynomial
        self.modulus = fmpq_poly(polynomial)
        self.degree: int = polynomial.degree()
        self.multiplicity = multiplicity
        self._balls = list(guesses)
        self._bits = 0

    @property
    def real_roots(self) -> int:
        return self.degree

    def balls(self, bits: int) -> list[arb]:
        """Disjoint balls around the roots, descending, each with at least `bits` of relative accuracy."""
        if bits > self._bits:
            found = self._newton(bits) if self.degree >= _NEWTON_DEGREE else []
            if len(found) != self.degree:
                with ctx.workprec(bits):
                    found = [root.real for root, _ in self.polynomial.complex_roots()]
            self._balls, self._bits = sorted(found, key=arb.mid, reverse=True), bits
        return self._balls

    def _newton(self, bits: int) -> list[arb]:
        """Disjoint balls that each hold a sign change. With as many as the degree, each holds exactly one root."""
        found: list[arb] = []
        with ctx.workprec(bits + 64 + 4 * self.degree):
            f = arb_poly(self.polynomial)
            slope, tolerance = f.derivative(), arb(2) ** -bits
            for guess in self._balls:
                x = guess.mid()
                for _ in range(bits.bit_length() + 2):
                    step = (f(x) / slope(x)).mid()
                    x = (x - step).mid()
                    radius = (abs(x) * tolerance).mid()
                    if abs(step) < radius:
                        break
                ball = arb(x, radius)
                if f(x - radius) * f(x + radius) < 0 and not any(map(ball.overlaps, found)):
                    found.append(ball)
        return found


class MixedFactor(Factor):
    """One that may have complex roots too. Their magnitudes follow the real roots, and serve only as bounds."""

    def _roots(self, bits: int) -> tuple[list[arb], list[arb]]:
        with ctx.workprec(bits):
            roots = [root for root, _ in self.polynomial.complex_roots()]
            real = sorted((root.real for root in roots if root.imag.is_zero()), key=arb.mid, reverse=True)
            return real, [abs(root) for root in roots if not root.imag.is_zero()]

    @cached_property
    def real_roots(self) -> int:
        return len(self._roots(64)[0])

    def balls(self, bits: int) -> list[arb]:
        if bits > self._bits:
            self._balls, self._bits = [ball for part in self._roots(bits) for ball in part], bits
        return self._balls


@dataclass(frozen=True)
class Root:
    factor: Factor
    rank: int
    """0 for the factor's largest root."""

    def ball(self, bits: int) -> arb:
        return self.factor.balls(bits)[self.rank]

    @cached_property
    def surd(self) -> Exact | None:
        """The root in square roots, up to degree two."""
        if self.factor.degree > 2:
            return None
        *rest, a = self.factor.polynomial.coeffs()
        if self.factor.degree == 1:
            return fmpq(-rest[0], a)
        c, b = rest
        return fmpq(-b, 2 * a) + root(fmpq(b * b - 4 * a * c, 4 * a * a)) * (-1 if self.rank else 1)
