"""The refuter's numbers: rationals and surds, angles whose sines and cosines are surds, and balls for all the rest.

Arithmetic stays exact as long as it can, and then falls back on balls. What cannot be certified is `Undefined`.
"""

from __future__ import annotations

from typing import Any

from flint import arb, fmpq

from ..numbers import surds
from ..numbers.surds import ONE as ONE
from ..numbers.surds import ZERO as ZERO
from ..numbers.surds import Irrational, Surd, written_sum
from ..numbers.surds import ball as ball
from ..numbers.surds import sign as sign
from .limits import Undefined

Number = Any
"""An `fmpq`, a `Surd`, an `Angle` or an `arb`."""

_LARGEST_MULTIPLE = 200


def vanishes(x: Number) -> bool:
    """Is it the rational zero? A quick test, which misses zeros in disguise."""
    return type(x) is fmpq and not x


def certain_sign(x: Number) -> int:
    result = sign(x)
    if result is None:
        raise Undefined("a value cannot be told from zero")
    return result


def reciprocal(x: Number) -> Number:
    if not certain_sign(x):
        raise Undefined("it divides by zero")
    return surds.reciprocal(x)


def square_root(x: Number) -> Number:
    side = certain_sign(x)
    if side < 0:
        raise Undefined("it takes the root of a negative number")
    if side == 0:
        return ZERO
    if type(x) is fmpq or (type(x) is Surd and x.depth < 2 and len(x.terms) <= 4):
        return surds.root(x)
    return ball(x).sqrt()


def bits(x: Number) -> int:
    if type(x) is Surd:
        return max(max(bits(c), whole.bit_length(), *map(bits, nested)) for (whole, nested), c in x.terms.items())
    return int(x.height_bits()) if type(x) is fmpq else 1


class Angle(Irrational):
    """The sum of c arctan t over the items (t, c). So π is {1: 4}."""

    def __init__(self, parts: dict[fmpq, fmpq]) -> None:
        self.parts = parts

    def enclosure(self) -> arb:
        return sum((arb(tangent).atan() * count for tangent, count in self.parts.items()), arb(0))

    def __repr__(self) -> str:
        return written_sum((c / 4, "π") if t == 1 else (c, f"arctan({t})") for t, c in self.parts.items())

    def __add__(self, other: Number) -> Number:
        if vanishes(other):
            return self
        if type(other) is not Angle:
            return super().__add__(other)
        return _angle({t: self.parts.get(t, ZERO) + other.parts.get(t, ZERO) for t in self.parts | other.parts})

    def __mul__(self, other: Number) -> Number:
        if type(other) not in (fmpq, int):
            return super().__mul__(other)
        return _angle({tangent: count * other for tangent, count in self.parts.items()})


PI = Angle({ONE: fmpq(4)})
NOTABLE = [Angle({ONE: fmpq(k, 3)}) for k in range(-11, 13) if k] + [ZERO]
NOTABLE += [Angle({fmpq(1, k): fmpq(turn)}) for k in (2, 3, 5) for turn in (2, -2)]
"""Those whose sines and cosines people write down."""


def _angle(parts: dict[fmpq, fmpq]) -> Number:
    kept = {tangent: count for tangent, count in parts.items() if count}
    return Angle(kept) if kept else ZERO


def cosine_and_sine(x: Number) -> tuple[Number, Number]:
    if vanishes(x):
        return ONE, ZERO
    turns = [_turns(*part) for part in x.parts.items()] if type(x) is Angle else [None]
    cosine, sine = ONE, ZERO
    for turn in turns:
        if turn is None:
            return ball(x).cos(), ball(x).sin()
        c, s, times = turn
        for _ in range(times):
            cosine, sine = cosine * c - sine * s, sine * c + cosine * s
    return cosine, sine


def _turns(tangent: fmpq, count: fmpq) -> tuple[Number, Number, int] | None:
    """A point on the circle, and how often to turn by it."""
    if tangent == 1:
        if (3 * count).q != 1:
            return None
        six, two = square_root(fmpq(6, 16)), square_root(fmpq(2, 16))
        return six + two, six - two, int((3 * count).p) % 24
    if (count / 2).q != 1 or abs(count) > _LARGEST_MULTIPLE:
        return None
    t = tangent if count > 0 else -tangent
    return (1 - t * t) / (1 + t * t), 2 * t / (1 + t * t), abs(int(count.p)) // 2
