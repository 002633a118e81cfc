"""Exact arithmetic on rationals and square roots. A rational result is always an `fmpq`.

>>> (root(2) + root(3)) * (root(2) - root(3)), reciprocal(1 + root(8))
(-1, -1/7 + 2√2/7)
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property, lru_cache
from math import gcd, isqrt, prod
from typing import Any

from flint import arb, fmpq, fmpz

Exact = Any
"""An `fmpq` or a `Surd`."""
Unit = tuple[int, frozenset["Surd"]]
"""The product of the square roots of a whole number and of some positive surds."""
Terms = Iterable[tuple[Unit, fmpq]]

ZERO, ONE = fmpq(0), fmpq(1)
MOST_TERMS = 16
"""A product of two surds that has more is given as a ball, as is anything that a ball enters."""
_RATIONAL: Unit = 1, frozenset()


def as_fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def as_fmpq(value: Fraction | int) -> fmpq:
    return fmpq(value.numerator, value.denominator)


class Irrational:
    """The operators that follow from a sum and a product, which by default are those of balls."""

    def enclosure(self) -> arb:
        """At the working precision."""
        raise NotImplementedError

    def __add__(self, other: Any) -> Any:
        return self.enclosure() + ball(other)

    def __mul__(self, other: Any) -> Any:
        return self.enclosure() * ball(other)

    def __radd__(self, other: Any) -> Any:
        return self + other

    def __rmul__(self, other: Any) -> Any:
        return self * other

    def __neg__(self) -> Any:
        return self * -1

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other


class Surd(Irrational):
    """A sum of non-zero rational multiples of units.

    The roots of whole numbers in it are linearly independent, so only a nested root can disguise a rational.
    """

    def __init__(self, terms: dict[Unit, fmpq]) -> None:
        self.terms = terms

    def enclosure(self) -> arb:
        parts = ((arb(whole) * prod(map(ball, nested))).sqrt() * c for (whole, nested), c in self.terms.items())
        return sum(parts, arb(0))

    @cached_property
    def depth(self) -> int:
        """How far its roots are nested."""
        return max((radicand.depth + 1 for _, nested in self.terms for radicand in nested), default=0)

    @cached_property
    def _key(self) -> frozenset[tuple[Unit, fmpq]]:
        return frozenset(self.terms.items())

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        """As they are written."""
        return type(other) is Surd and self.terms == other.terms

    def __add__(self, other: Any) -> Any:
        if type(other) not in (Surd, fmpq, int):
            return super().__add__(other)
        return _collected(terms(other), self.terms) if other else self

    def __mul__(self, other: Any) -> Any:
        if type(other) in (fmpq, int):
            return Surd({unit: c * other for unit, c in self.terms.items()}) if other else ZERO
        if type(other) is Surd and len(self.terms) * len(other.terms) <= MOST_TERMS**2:
            product = _collected(_products(self.terms.items(), other.terms.items()), {})
            if type(product) is fmpq or len(product.terms) <= MOST_TERMS:
                return product
        return super().__mul__(other)

    def split(self) -> tuple[Exact, Exact, Exact]:
        """``(a, b, r)`` with ``self == a + b √r``, such that a² - b² r is simpler than it."""
        if self.depth:
            r: Any = max((radicand for _, nested in self.terms for radicand in nested), key=lambda x: x.depth)
            under = {unit: (unit[0], unit[1] - {r}) for unit in self.terms if r in unit[1]}
        else:
            r = max(whole for whole, _ in self.terms)
            for whole, _ in self.terms:
                r = gcd(r, whole) if gcd(r, whole) > 1 else r
            under = {unit: (unit[0] // r, unit[1]) for unit in self.terms if unit[0] % r == 0}
        a = _collected(((unit, c) for unit, c in self.terms.items() if unit not in under), {})
        return a, _collected(((rest, self.terms[unit]) for unit, rest in under.items()), {}), r

    def __repr__(self) -> str:
        return written_sum((c, f"√{whole}" * (whole > 1) + nested) for c, whole, nested in expanded(self))


def terms(x: Exact) -> Terms:
    return x.terms.items() if type(x) is Surd else [(_RATIONAL, fmpq(x))] if x else []


def expanded(x: Exact) -> list[tuple[fmpq, int, str]]:
    """Terms in order, each as a coefficient, a whole radicand, and the other roots in writing."""
    found = [(c, whole, "".join(sorted(f"√({r})" for r in nested))) for (whole, nested), c in terms(x)]
    return sorted(found, key=lambda term: (term[2], term[1]))


def written_sum(parts: Iterable[tuple[fmpq, str]]) -> str:
    text = ""
    for coefficient, unit in parts:
        size = abs(coefficient)
        numerator = ("" if size.p == 1 and unit else str(size.p)) + unit
        text += (" - " if coefficient < 0 else " + ") + (numerator if size.q == 1 else f"{numerator}/{size.q}")
    return text[3:] if text.startswith(" + ") else "-" + text[3:]


def _products(left: Terms, right: Terms) -> Iterator[tuple[Unit, fmpq]]:
    for (a, s), x in left:
        for (b, t), y in right:
            common = gcd(a, b)
            found: Terms = [(((a // common) * (b // common), s ^ t), x * y * common)]
            for radicand in s & t:
                found = _products(found, radicand.terms.items())
            yield from found


def _collected(added: Terms, start: dict[Unit, fmpq]) -> Exact:
    total = dict(start)
    for unit, c in added:
        if unit not in total:
            # Long radicands are not fully factored, so two of them may differ by a square.
            whole, nested = unit
            for known, same in ((1, nested), *total):
                if (known | whole) >> 32 and same == nested and (mean := isqrt(known * whole)) ** 2 == known * whole:
                    unit, c = (known, nested), c * mean / known
                    break
        total[unit] = total[unit] + c if unit in total else c
    kept = {unit: c for unit, c in total.items() if c}
    return Surd(kept) if len(kept) > (_RATIONAL in kept) else kept.get(_RATIONAL, ZERO)


@lru_cache(maxsize=4096)
def split_square(number: int) -> tuple[int, int]:
    """``(a, b)`` with ``number == a * a * b``. Past 80 bits, b may keep the square of a large prime."""
    outside = inside = 1
    factors = fmpz(number).factor() if number.bit_length() <= 80 else fmpz(number).factor_smooth(16)
    for prime, power in factors:
        outside *= int(prime) ** (power // 2)
        inside *= int(prime) ** (power % 2)
    whole = isqrt(inside)
    return (outside * whole, 1) if whole * whole == inside else (outside, inside)


def root(x: Exact) -> Exact:
    """The square root of a number that is not negative."""
    if type(x) is Surd:
        return Surd({(1, frozenset([x])): ONE})
    if not x:
        return ZERO
    (a, b), (c, d) = split_square(int(x.numerator)), split_square(int(x.denominator))
    return _collected([((b * d, _RATIONAL[1]), fmpq(a, c * d))], {})


def ball(x: Any) -> arb:
    return x.enclosure() if isinstance(x, Irrational) else arb(x)


def sign(x: Any) -> int | None:
    """Never wrong. None for a ball that holds both zero and something else."""
    if type(x) is fmpq:
        return 0 if not x else 1 if x > 0 else -1
    enclosure = ball(x)
    if enclosure > 0 or enclosure < 0:
        return 1 if enclosure > 0 else -1
    if type(x) is not Surd:
        return 0 if enclosure.is_zero() else None
    a, b, r = x.split()
    first, second = sign(a), sign(b)
    if first is None or second is None:
        return None
    if first * second >= 0:
        return first or second
    larger = sign(a * a - b * b * r)
    return None if larger is None else first * larger


def reciprocal(x: Any) -> Any:
    """Of a number that is known not to be zero."""
    if type(x) is Surd:
        a, b, r = x.split()
        product = a * a - b * b * r
        if (side := sign(product)) is not None:
            # Where the conjugate is zero, the two parts are equal.
            return (a * 2 - x) * reciprocal(product) if side else reciprocal(a * 2)
    return 1 / (x if type(x) is fmpq else ball(x))
