"""Real numbers: rationals, towers of square roots over them, angles, and certified balls for all the rest.

Arithmetic stays exact as long as it can, and then falls back on balls. `sign` is never wrong, but may not know.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from flint import arb, fmpq, fmpz

from .limits import Undefined

Number = Any
"""An `fmpq`, a `Surd`, an `Angle` or an `arb`."""

ZERO, ONE = fmpq(0), fmpq(1)
_MOST_COEFFICIENTS = 16
_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47)


class Irrational:
    """The operators that follow from a sum and a product."""

    def enclosure(self) -> arb:
        raise NotImplementedError

    def __add__(self, other: Number) -> Number:
        return self.enclosure() + ball(other)

    def __mul__(self, other: Number) -> Number:
        return self.enclosure() * ball(other)

    def __radd__(self, other: Number) -> Number:
        return self + other

    def __rmul__(self, other: Number) -> Number:
        return self * other

    def __neg__(self) -> Number:
        return self * -ONE

    def __sub__(self, other: Number) -> Number:
        return self + -other

    def __rsub__(self, other: Number) -> Number:
        return -self + other


@dataclass(frozen=True)
class Root:
    radicand: Number
    """Positive. It may be a square in the field below: nothing here relies on roots being independent."""
    level: tuple[int, int, str]
    """Identifies the root, and is above the level of every root in the radicand."""
    depth: int = 0


class Surd(Irrational):
    """a + b √r, where a and b hold only lower roots."""

    def __init__(self, root: Root, a: Number, b: Number) -> None:
        self.root, self.a, self.b = root, a, b
        self.coefficients: int = sum(x.coefficients if type(x) is Surd else 1 for x in (a, b) if not vanishes(x))
        self.depth: int = max(root.depth, *(x.depth if type(x) is Surd else 0 for x in (a, b)))

    def enclosure(self) -> arb:
        return ball(self.a) + ball(self.b) * ball(self.root.radicand).sqrt()

    def __repr__(self) -> str:
        return f"({self.a}+{self.b}*sqrt({self.root.radicand}))"

    def _is_above(self, other: Number) -> bool:
        return type(other) in (fmpq, int) or (type(other) is Surd and other.root.level < self.root.level)

    def __add__(self, other: Number) -> Number:
        if self._is_above(other):
            return _surd(self.root, self.a + other, self.b)
        if type(other) is not Surd:
            return super().__add__(other)
        if other._is_above(self):
            return other + self
        return _surd(self.root, self.a + other.a, self.b + other.b)

    def __mul__(self, other: Number) -> Number:
        if self._is_above(other):
            return _surd(self.root, self.a * other, self.b * other)
        if type(other) is not Surd:
            return super().__mul__(other)
        if other._is_above(self):
            return other * self
        a = self.a * other.a + self.b * other.b * self.root.radicand
        return _surd(self.root, a, self.a * other.b + self.b * other.a)

    def conjugate_product(self) -> Number:
        return self.a * self.a - self.b * self.b * self.root.radicand


def _surd(root: Root, a: Number, b: Number) -> Number:
    if vanishes(b):
        return a
    if type(a) is arb or type(b) is arb:
        return ball(a) + ball(b) * ball(root.radicand).sqrt()
    result = Surd(root, a, b)
    return result if result.coefficients <= _MOST_COEFFICIENTS else result.enclosure()


def vanishes(x: Number) -> bool:
    """Is it the rational zero? A quick test, which misses zeros in disguise."""
    return type(x) is fmpq and not x


def ball(x: Number) -> arb:
    return x.enclosure() if isinstance(x, Irrational) else arb(x)


def sign(x: Number) -> int | None:
    """None for a ball that holds both zero and something else."""
    if type(x) is fmpq:
        return 0 if not x else 1 if x > 0 else -1
    enclosure = ball(x)
    if enclosure > 0 or enclosure < 0:
        return 1 if enclosure > 0 else -1
    if type(x) is not Surd:
        return 0 if enclosure.is_zero() else None
    a, b = sign(x.a), sign(x.b)
    if a is None or b is None:
        return None
    if a * b >= 0:
        return a or b
    larger = sign(x.conjugate_product())
    return None if larger is None else a * larger


def certain_sign(x: Number) -> int:
    result = sign(x)
    if result is None:
        raise Undefined("a value cannot be told from zero")
    return result


def reciprocal(x: Number) -> Number:
    if not certain_sign(x):
        raise Undefined("it divides by zero")
    if type(x) is not Surd:
        return 1 / (x if type(x) is fmpq else ball(x))
    product = x.conjugate_product()
    if not certain_sign(product):
        return reciprocal(x.a * 2)
    return _surd(x.root, x.a, -x.b) * reciprocal(product)


def square_root(x: Number) -> Number:
    side = certain_sign(x)
    if side < 0:
        raise Undefined("it takes the root of a negative number")
    if side == 0:
        return ZERO
    if type(x) is fmpq:
        return _whole_root(x.p * x.q) * fmpq(1, x.q)
    if type(x) is Surd and x.depth < 2 and x.coefficients <= 4:
        return Surd(Root(x, (x.root.level[0] + 1, 0, repr(x)), x.depth + 1), ZERO, ONE)
    return ball(x).sqrt()


def _whole_root(number: fmpz) -> Number:
    if number.is_square():
        return fmpq(number.isqrt())
    rest, result = int(number), ONE
    for prime in _PRIMES:
        while rest % (prime * prime) == 0:
            rest, result = rest // (prime * prime), result * prime
    # Roots that people write are split into primes, so that √2 √3 and √6 are the same object.
    factors = [int(prime) ** power for prime, power in fmpz(rest).factor()] if rest < 2_500 else [rest]
    for factor in factors:
        result = result * Surd(Root(fmpq(factor), (0, factor, "")), ZERO, ONE)
    return result


def bits(x: Number) -> int:
    if type(x) is Surd:
        return max(bits(x.a), bits(x.b), bits(x.root.radicand))
    return int(x.height_bits()) if type(x) is fmpq else 1
