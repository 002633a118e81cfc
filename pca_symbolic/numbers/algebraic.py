"""Real algebraic numbers, with certified decimals.

Every number can be enclosed as tightly as asked, and can say exactly whether it equals a given rational. Those two
settle every sign and every rounding: balls alone never tell a zero or a tie from a near miss.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from flint import arb, arb_poly, ctx, fmpq, fmpq_poly

from .decimals import Rounded, round_ends, round_ratio
from .forms import ClosedForm
from .roots import Root
from .surds import ZERO, Exact, as_fmpq, as_fraction, ball
from .surds import root as square_root

ONE = fmpq_poly([1])
UNIT = fmpq(1)
_BRIEF_BITS = 600
"""Closed forms are not sought where a coefficient is longer than this."""


def precisions(digits: int = 0) -> Iterator[int]:
    """Working precisions, in bits. They are powers of two, so that cached enclosures are shared."""
    bits = 1 << (digits * 10 // 3 + 24).bit_length()
    while True:
        yield max(bits, 64)
        bits *= 2


class Number(ABC):
    @abstractmethod
    def ball(self, bits: int) -> arb:
        """An enclosure, which shrinks to the number as `bits` grows."""

    @abstractmethod
    def equals(self, value: Fraction) -> bool: ...

    @property
    @abstractmethod
    def form(self) -> ClosedForm | None:
        """The value in fractions and square roots, if there is a short way to write it so."""

    @property
    def surd(self) -> Exact:
        """None unless it is a sum of roots of rationals."""
        return self.form.top if self.form and self.form.under is None else None

    @property
    def rational(self) -> Fraction | None:
        return as_fraction(self.surd) if type(self.surd) is fmpq else None

    def compare(self, value: Fraction | int = 0) -> int:
        """The sign of ``self - value``."""
        for bits in precisions():
            with ctx.workprec(bits):
                gap = self.ball(bits) - as_fmpq(value)
            if not gap.contains(0):
                return 1 if gap > 0 else -1
            if self.equals(Fraction(value)):
                break
        return 0

    def rounded(self, digits: int) -> Rounded:
        """The value correctly rounded to so many significant digits."""
        if (rational := self.rational) is not None:
            return _round_rational(rational, digits)
        for bits in precisions(digits):
            ball = self.ball(bits)
            if ball.contains(0):
                tie = Fraction()
            else:
                low, high = round_ends(ball, digits)
                if low == high:
                    return low
                tie = (low.value + high.value) / 2
            if self.equals(tie):
                break
        return _round_rational(tie, digits)

    def __float__(self) -> float:
        return float(str(self.rounded(17)))


def _round_rational(value: Fraction, digits: int) -> Rounded:
    rounded = round_ratio(value.numerator, value.denominator, digits)
    return rounded.trimmed() if rounded.value == value else rounded


@dataclass(frozen=True)
class Radical(Number):
    """``coefficient * sqrt(radicand)``: a rational, or a correlation or standardised value."""

    coefficient: Fraction
    radicand: Fraction = Fraction(1)

    def ball(self, bits: int) -> arb:
        with ctx.workprec(bits):
            return arb(as_fmpq(self.radicand)).sqrt() * as_fmpq(self.coefficient)

    def equals(self, value: Fraction) -> bool:
        return self.coefficient * abs(self.coefficient) * self.radicand == value * abs(value)

    @cached_property
    def form(self) -> ClosedForm | None:
        if self.radicand == 1:
            return ClosedForm(as_fmpq(self.coefficient))
        if max(self.radicand.numerator, self.radicand.denominator).bit_length() > _BRIEF_BITS:
            return None
        return ClosedForm(square_root(self.radicand) * as_fmpq(self.coefficient))


@dataclass(frozen=True)
class Exactly(Number):
    """A number that is known as a rational, or as a surd with no nested root."""

    value: Exact

    def ball(self, bits: int) -> arb:
        with ctx.workprec(bits):
            return ball(self.value)

    def equals(self, value: Fraction) -> bool:
        return self.rational == value

    @property
    def form(self) -> ClosedForm:
        return ClosedForm(self.value)


@dataclass(frozen=True)
class Negated(Number):
    number: Number

    def ball(self, bits: int) -> arb:
        with ctx.workprec(bits):
            return -self.number.ball(bits)

    def equals(self, value: Fraction) -> bool:
        return self.number.equals(-value)

    @property
    def form(self) -> ClosedForm | None:
        form = self.number.form
        return form and replace(form, top=-form.top)


class Algebraic(Number):
    """``sqrt(weight) * g(root) / sqrt(h(root))``, for polynomials g and h. The weight and h(root) are positive."""

    def __init__(self, root: Root, g: fmpq_poly, h: fmpq_poly = ONE, weight: fmpq = UNIT) -> None:
        self.root, self.weight = root, weight
        self._given = g, h

    def polynomials(self) -> tuple[fmpq_poly, fmpq_poly]:
        """g and h."""
        return self._given

    def ball(self, bits: int) -> arb:
        g, h = self.polynomials()
        x = self.root.ball(bits)
        with ctx.workprec(bits):
            return arb_poly(g)(x) * (self.weight / arb_poly(h)(x)).sqrt()

    def equals(self, value: Fraction) -> bool:
        g, h = self.polynomials()
        modulus = self.root.factor.modulus
        if not value:
            return bool(g % modulus == 0)
        same_size = (g * g * self.weight - h * as_fmpq(value) ** 2) % modulus == 0
        return bool(same_size) and self.compare() == (1 if value > 0 else -1)

    def squared(self) -> "Algebraic":
        g, h = self.polynomials()
        return Algebraic(self.root, g * g * self.weight, h * h)

    @cached_property
    def form(self) -> ClosedForm | None:
        factor = self.root.factor
        if factor.degree > 2:
            return self._form_beyond_degree_two()
        g, h = (part % factor.modulus for part in self.polynomials())
        if g == 0:
            return ClosedForm(ZERO)
        under = h / self.weight
        radicands = [under, factor.modulus] if factor.degree == 2 else [under]
        if any(max(part.numer().height_bits(), part.denom().bit_length()) > _BRIEF_BITS for part in radicands):
            return None
        return ClosedForm.over_root(self._at_root(g), self._at_root(under))

    def _form_beyond_degree_two(self) -> ClosedForm | None:
        g, h = self.polynomials()
        if g.degree() > 0 or h.degree() > 0:
            return ClosedForm(ZERO) if g % self.root.factor.modulus == 0 else None
        return Radical(as_fraction(g[0]), as_fraction(self.weight / h[0])).form

    def _at_root(self, linear: fmpq_poly) -> Exact:
        return linear[0] + linear[1] * self.root.surd


class EndSum(Number):
    """A multiple of the sum of the largest few eigenvalues, or of the smallest few.

    A conjugate of such a sum adds up as many other eigenvalues, and so differs from it unless they are the same
    ones. Hence it is rational exactly when it holds each factor's roots equally often.
    """

    def __init__(self, roots: Sequence[Root], scale: Fraction = Fraction(1)) -> None:
        self.scale, self.whole = as_fmpq(scale), ZERO
        counts = Counter(roots)
        for factor in {root.factor for root in counts}:
            family = [Root(factor, rank) for rank in range(factor.degree)]
            times = min(counts[root] for root in family)
            counts.subtract(dict.fromkeys(family, times))
            self.whole -= times * factor.modulus[factor.degree - 1] / factor.modulus[factor.degree]
        self.rest = [Algebraic(root, fmpq_poly([0, 1])) for root in counts.elements()]

    def ball(self, bits: int) -> arb:
        balls = [number.root.ball(bits) for number in self.rest]
        with ctx.workprec(bits):
            return sum(balls, arb(self.whole)) * self.scale

    def equals(self, value: Fraction) -> bool:
        return not self.rest and self.whole * self.scale == as_fmpq(value)

    @cached_property
    def form(self) -> ClosedForm | None:
        if any(number.surd is None for number in self.rest):
            return None
        return ClosedForm(sum((number.surd for number in self.rest), self.whole) * self.scale)
