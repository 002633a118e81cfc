"""Arithmetic and square roots on real algebraic numbers, with exact signs.

An irrational number is kept as the expression that made it, and balls settle its sign unless it is zero. For that,
write it as U/L with algebraic integers U and L, in a field of degree at most D, their conjugates at most u and l in
size. The norm of a non-zero U is at least 1, so a non-zero value is at least 1 / (u^(D-1) l) in size. A ball around
zero that is smaller than this proves that the value is zero.

>>> sign(sqrt(Fraction(2)) + sqrt(Fraction(3)) - sqrt(5 + 2 * sqrt(Fraction(6))))
0
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cached_property, lru_cache
from math import isqrt, prod
from typing import Any, NamedTuple

from flint import arb, arb_poly, ctx, fmpq_poly

from .algebraic import Algebraic, Number, Radical
from .roots import Root
from .surds import as_fmpq, as_fraction

MOST_BITS = 1 << 18
_SEARCH_BITS = 1 << 12
"""How far to look for a sign where zero could not be proved anyway."""
_OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {"+": operator.add, "*": operator.mul, "/": operator.truediv}


class UndecidedError(ArithmeticError):
    """Settling the question would take more work than the limits allow."""


class Height(NamedTuple):
    top: int
    """The bits of u."""
    bottom: int
    """The bits of l."""
    generators: frozenset[Any] = frozenset()
    """The square roots and eigenvalues that generate the field."""


class Expression:
    """Made only by `_node`, which shares equal expressions, so that a repeated square root counts once in D."""

    def __init__(self, operation: str, *parts: Any) -> None:
        self._operation, self._parts = operation, parts
        self._bits, self._ball = 0, arb()

    def __add__(self, other: Real | int) -> Real:
        return self if other == 0 else _node("+", self, other)

    def __mul__(self, other: Real | int) -> Real:
        return Fraction() if other == 0 else self if other == 1 else _node("*", self, other)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Real:
        return self * -1

    def __sub__(self, other: Real | int) -> Real:
        return Fraction() if other is self else self + -other

    def __rsub__(self, other: Fraction | int) -> Real:
        return -self + other

    def __truediv__(self, other: Real | int) -> Real:
        return _quotient(self, other)

    def __rtruediv__(self, other: Fraction | int) -> Real:
        return _quotient(other, self)

    def ball(self, bits: int) -> arb:
        """Called with the working precision set to `bits`."""
        if bits > self._bits:
            first = self._parts[0]
            if self._operation == "number":
                self._ball = first.ball(bits)
            elif self._operation == "at":
                self._ball = arb_poly(list(self._parts[1]))(first.ball(bits))
            elif self._operation == "sqrt":
                self._ball = _ball(first, bits).sqrt()
            else:
                self._ball = _OPERATIONS[self._operation](_ball(first, bits), _ball(self._parts[1], bits))
            self._bits = bits
        return self._ball

    @cached_property
    def height(self) -> Height:
        if self._operation == "number":
            return height(_spelled_out(self._parts[0]))
        if self._operation == "at":
            return _polynomial_height(*self._parts)
        a = height(self._parts[0])
        if self._operation == "sqrt":
            return Height((a.top + a.bottom + 1) // 2, a.bottom, a.generators | {self})
        b = height(self._parts[1])
        top, bottom = {
            "+": (max(a.top + b.bottom, a.bottom + b.top) + 1, a.bottom + b.bottom),
            "*": (a.top + b.top, a.bottom + b.bottom),
            "/": (a.top + b.bottom, a.bottom + b.top),
        }[self._operation]
        return Height(top, bottom, a.generators | b.generators)

    @cached_property
    def enclosure(self) -> tuple[Fraction, Fraction] | None:
        """Rationals on either side, which settle most comparisons."""
        with ctx.workprec(64):
            ball = self.ball(64)
            ends = (ball.lower().fmpq(), ball.upper().fmpq()) if ball.is_finite() else None
        return ends and (as_fraction(ends[0]), as_fraction(ends[1]))

    @cached_property
    def gap(self) -> int:
        """A value that is smaller than 2 to minus this power is zero."""
        top, bottom, generators = self.height
        degree = prod(x.factor.degree if isinstance(x, Root) else 2 for x in generators)
        return max(top, 1) * (degree - 1) + bottom

    @cached_property
    def sign(self) -> int:
        bits = 64
        while True:
            with ctx.workprec(bits):
                ball = self.ball(bits)
            if not ball.contains(0) and ball.is_finite():
                return 1 if ball > 0 else -1
            gap = self.gap
            if gap < MOST_BITS and abs(ball) < arb(2) ** -gap:
                return 0
            if bits >= (MOST_BITS if gap < MOST_BITS else _SEARCH_BITS):
                raise UndecidedError
            bits *= 4


Real = Fraction | Expression


@lru_cache(maxsize=1 << 14)
def _node(operation: str, *parts: Any) -> Expression:
    return Expression(operation, *parts)


def _quotient(top: Real | int, bottom: Real | int) -> Real:
    if not sign(bottom):
        raise ZeroDivisionError
    if isinstance(bottom, Expression):
        return Fraction() if top == 0 else _node("/", top, bottom)
    return top * (1 / Fraction(bottom))


def _ball(value: Real | int, bits: int) -> arb:
    return value.ball(bits) if isinstance(value, Expression) else arb(as_fmpq(value))


def height(value: Real | int) -> Height:
    if isinstance(value, Expression):
        return value.height
    return Height(value.numerator.bit_length(), value.denominator.bit_length())


def _polynomial_height(root: Root, coefficients: tuple[int, ...]) -> Height:
    """With a the leading coefficient of the root's polynomial and m this one's degree, L is a^m."""
    factor, degree = root.factor, len(coefficients) - 1
    lead = int(factor.polynomial[factor.degree]).bit_length()
    largest = max(int(abs(ball).upper().ceil().unique_fmpz()) for ball in factor.balls(64)).bit_length()
    return Height(
        sum(map(abs, coefficients)).bit_length() + degree * (lead + largest), degree * lead, frozenset([root])
    )


def _spelled_out(number: Algebraic) -> Real:
    def at_root(polynomial: fmpq_poly) -> Real:
        rest = polynomial % number.root.factor.modulus
        if rest.degree() < 1:
            return as_fraction(rest[0])
        return _node("at", number.root, tuple(map(int, rest.numer().coeffs()))) / int(rest.denom())

    g, h = map(at_root, number.polynomials())
    return g * sqrt(as_fraction(number.weight) / h)


def real(number: Number) -> Real:
    if isinstance(number, Radical):
        return number.coefficient * sqrt(number.radicand)
    assert isinstance(number, Algebraic)
    return _spelled_out(number) if number.root.factor.degree == 1 else _node("number", number)


def sign(value: Real | int) -> int:
    return value.sign if isinstance(value, Expression) else (value > 0) - (value < 0)


def compared(a: Real, b: Real) -> int:
    """The sign of a - b."""
    if isinstance(b, Expression):
        return sign(a - b)
    if not isinstance(a, Expression):
        return 1 if a > b else -(a < b)
    if a.enclosure and not a.enclosure[0] <= b <= a.enclosure[1]:
        return 1 if b < a.enclosure[0] else -1
    return sign(a - b)


def magnitude(value: Real) -> Real:
    return value * sign(value)


def sqrt(value: Real) -> Real:
    """Raises ValueError for a negative number."""
    if sign(value) < 0:
        raise ValueError("the square root of a negative number")
    if isinstance(value, Expression):
        return _node("sqrt", value) if value.sign else Fraction()
    whole = value.numerator * value.denominator
    root = isqrt(whole)
    return Fraction(root, value.denominator) if root * root == whole else _node("sqrt", whole) / value.denominator


def total(values: Iterable[Real]) -> Real:
    """Added in pairs, which keeps the expression shallow."""
    terms = list(values)
    if len(terms) < 2:
        return terms[0] if terms else Fraction()
    return total(terms[::2]) + total(terms[1::2])


def dot(left: Iterable[Real], right: Iterable[Real]) -> Real:
    return total(a * b for a, b in zip(left, right, strict=True))
