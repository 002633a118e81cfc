"""Exact arithmetic on formulas: polynomials in the parameters and in square roots, over a polynomial.

SymPy's own expressions have no normal form and no bound on their cost, so the work is done on FLINT's polynomials.
Equal quantities are equal wherever they are defined. The converse can fail, as for √a √b and √(ab).
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce, wraps
from math import gcd, inf, lcm
from typing import Any, ParamSpec, TypeVar
from zlib import crc32

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from ...numbers.surds import as_fmpq
from .limits import MAX_PRODUCTS, MAX_TERMS, SECONDS_PER_WORK, WORK, OutOfTimeError, UnsolvedError

Polynomial = Any
"""An `fmpq_mpoly` in the parameters and, last, the unknown of the characteristic polynomial."""
Unit = frozenset["SquareRoot"]
RATIONAL: Unit = frozenset()
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


@dataclass(frozen=True, eq=False)
class SquareRoot:
    radicand: Quantity
    """It has no denominator, and holds only earlier roots."""
    index: int
    magnitude_of: Quantity | None
    """The polynomial whose square the radicand is, if any."""

    def __hash__(self) -> int:
        return self.index


class Ring:
    """The parameters of one problem, the square roots met so far, and the work that is left."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.context = fmpq_mpoly_ctx.get([f"x{k}" for k in range(count + 1)], "deglex")
        self.unit = self.context.constant(1)
        self.zero, self.one = self.number(0), self.number(1)
        self.unknown = self.variable(count)
        self._roots: dict[Quantity, SquareRoot] = {}
        self._factors: dict[str, tuple[fmpq, list[tuple[Quantity, int]]]] = {}
        self.memory: dict[Any, Any] = {}
        self._left = self._deadline = inf
        self._unchecked = 0

    def of(self, polynomial: Polynomial) -> Quantity:
        return Quantity(self, {RATIONAL: polynomial}, self.unit)

    def number(self, value: Fraction | int | fmpq) -> Quantity:
        return self.of(self.context.constant(as_fmpq(value) if isinstance(value, Fraction) else value))

    def variable(self, index: int) -> Quantity:
        return self.of(self.context.gen(index))

    def adjoined(self, radicand: Quantity, magnitude_of: Quantity | None = None) -> Quantity:
        root = self._roots.setdefault(radicand, SquareRoot(radicand, len(self._roots), magnitude_of))
        return self.product_of([root])

    def product_of(self, roots: Iterable[SquareRoot]) -> Quantity:
        return Quantity(self, {frozenset(roots): self.unit}, self.unit)

    def factored(self, polynomial: Polynomial) -> tuple[fmpq, list[tuple[Quantity, int]]]:
        """A number, and the powers of irreducible polynomials whose coefficients are whole."""
        if len(polynomial) > MAX_TERMS:
            raise UnsolvedError("too-long")
        if (key := str(polynomial)) not in self._factors:
            self.spend(100 + 20 * len(polynomial))
            number, factors = polynomial.factor()
            found = sorted(((self.of(f), int(power)) for f, power in factors), key=lambda x: (x[0].size, x[0].key))
            self._factors[key] = number, found
        return self._factors[key]

    @contextmanager
    def allowed(self, work: float) -> Iterator[None]:
        """Work done in here is not charged to an enclosing allowance. The outermost sets the clock."""
        outer = self._left, self._deadline
        self._left = work
        if self._deadline == inf:
            self._deadline = time.process_time() + max(work, WORK) * SECONDS_PER_WORK
        try:
            yield
        finally:
            self._left, self._deadline = outer

    def spend(self, work: int) -> None:
        self._left -= work
        if self._left < 0:
            raise UnsolvedError("too-long")
        self._unchecked += work
        if self._unchecked > 200:
            self._unchecked = 0
            if time.process_time() > self._deadline:
                raise OutOfTimeError

    def multiplying(self, products: int) -> None:
        if products > MAX_PRODUCTS:
            raise UnsolvedError("too-long")
        self.spend(15 + products // 8)


class Quantity:
    """A sum of polynomial multiples of products of roots, over a monic polynomial, in lowest terms."""

    def __init__(self, ring: Ring, terms: dict[Unit, Polynomial], denominator: Polynomial) -> None:
        terms = {unit: c for unit, c in terms.items() if not c.is_zero()}
        if not denominator.is_one():
            common = reduce(fmpq_mpoly.gcd, terms.values(), denominator)
            common *= (denominator / common).leading_coefficient()
            terms, denominator = {unit: c / common for unit, c in terms.items()}, denominator / common
        self.ring, self.terms, self.denominator = ring, terms, denominator

    @cached_property
    def key(self) -> str:
        parts = sorted(f"{sorted(root.index for root in unit)}{c}" for unit, c in self.terms.items())
        return f"{parts}/{self.denominator}"

    @cached_property
    def _checksum(self) -> int:
        return crc32(self.key.encode())

    def __hash__(self) -> int:
        """The same in every run, as the order of a set decides how much work is done."""
        return self._checksum

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Quantity) and self.key == other.key

    def __bool__(self) -> bool:
        return bool(self.terms)

    @cached_property
    def size(self) -> int:
        return sum(map(len, self.terms.values()))

    @cached_property
    def roots(self) -> frozenset[SquareRoot]:
        """Also those under other roots."""
        outer = RATIONAL.union(*self.terms)
        return outer.union(*(root.radicand.roots for root in outer))

    @cached_property
    def variables(self) -> frozenset[int]:
        own = {k for c in (*self.terms.values(), self.denominator) for k, d in enumerate(c.degrees()) if d > 0}
        return frozenset(own).union(*(root.radicand.variables for root in self.roots))

    @property
    def polynomial(self) -> Polynomial:
        """The part of the numerator that has no root."""
        return self.terms[RATIONAL] if RATIONAL in self.terms else self.ring.context.constant(0)

    @property
    def numerator(self) -> Quantity:
        return Quantity(self.ring, self.terms, self.ring.unit)

    @property
    def leading(self) -> fmpq:
        """One coefficient, which is the same for equal quantities."""
        return self.terms[min(self.terms, key=lambda unit: sorted(map(hash, unit)))].leading_coefficient()

    def __add__(self, other: Quantity | int) -> Quantity:
        other = self.ring.number(other) if isinstance(other, int) else other
        mine, theirs, under = dict(self.terms), other.terms, self.denominator
        if other.denominator != under:
            self.ring.multiplying((self.size + len(under)) * len(other.denominator) + other.size * len(under))
            mine = {unit: c * other.denominator for unit, c in mine.items()}
            theirs, under = {unit: c * under for unit, c in theirs.items()}, under * other.denominator
        for unit, c in theirs.items():
            mine[unit] = mine[unit] + c if unit in mine else c
        return Quantity(self.ring, mine, under)

    def __mul__(self, other: Quantity | int | fmpq) -> Quantity:
        if not isinstance(other, Quantity):
            return Quantity(self.ring, {unit: c * other for unit, c in self.terms.items()}, self.denominator)
        self.ring.multiplying(self.size * other.size + len(self.denominator) * len(other.denominator))
        terms: dict[Unit, Polynomial] = {}
        for unit, c in _products(self.ring, self.terms.items(), other.terms):
            terms[unit] = terms[unit] + c if unit in terms else c
        return Quantity(self.ring, terms, self.denominator * other.denominator)

    def __neg__(self) -> Quantity:
        return self * -1

    def __sub__(self, other: Quantity | int) -> Quantity:
        return self + -other

    def __pow__(self, power: int) -> Quantity:
        result = reduce(Quantity.__mul__, [self] * abs(power), self.ring.one)
        return self.ring.one / result if power < 0 else result

    def __truediv__(self, other: Quantity | int) -> Quantity:
        """The divisor's roots are cleared with its conjugates, so the result is undefined where one of those is 0."""
        if isinstance(other, int):
            other = self.ring.number(other)
        if other.roots:
            a, b, root = other.split()
            conjugate = a - b * self.ring.product_of([root]) if a else self.ring.product_of([root])
            return self * conjugate / (other * conjugate)
        if not other:
            raise ZeroDivisionError
        return self * Quantity(self.ring, {RATIONAL: other.denominator}, other.polynomial)

    def split(self) -> tuple[Quantity, Quantity, SquareRoot]:
        """``(a, b, r)`` such that it is a + b r, where neither a nor b holds the root r."""
        root = max(self.roots, key=hash)
        a = {unit: c for unit, c in self.terms.items() if root not in unit}
        b = {unit - {root}: c for unit, c in self.terms.items() if root in unit}
        return Quantity(self.ring, a, self.denominator), Quantity(self.ring, b, self.denominator), root

    def coefficients(self, variable: int) -> list[Quantity]:
        """By ascending powers of a variable that is under no root and in no denominator."""
        found: dict[int, dict[Unit, dict[tuple[int, ...], fmpq]]] = {}
        for unit, polynomial in self.terms.items():
            for powers, c in polynomial.terms():
                rest = (*powers[:variable], 0, *powers[variable + 1 :])
                found.setdefault(int(powers[variable]), {}).setdefault(unit, {})[rest] = c
        build = self.ring.context.from_dict
        return [
            Quantity(self.ring, {unit: build(c) for unit, c in found.get(k, {}).items()}, self.denominator)
            for k in range(max(found, default=-1) + 1)
        ]

    def mapped(self, polynomial: Callable[[Quantity], Quantity], root: Callable[[SquareRoot], Quantity]) -> Quantity:
        ring = self.ring
        parts = (reduce(Quantity.__mul__, map(root, unit), polynomial(ring.of(c))) for unit, c in self.terms.items())
        return sum(parts, ring.zero) / polynomial(ring.of(self.denominator))


def _products(
    ring: Ring, left: Iterable[tuple[Unit, Polynomial]], right: dict[Unit, Polynomial]
) -> Iterator[tuple[Unit, Polynomial]]:
    for s, x in left:
        for t, y in right.items():
            found: Iterable[tuple[Unit, Polynomial]] = [(s ^ t, x * y)]
            for root in s & t:
                ring.multiplying(len(x) * len(y) * root.radicand.size)
                found = _products(ring, found, root.radicand.terms)
            yield from found


def remembered(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """For a function whose first argument is a quantity. Its results last as long as that quantity's ring."""

    @wraps(function)
    def recalled(*arguments: Any, **options: Any) -> Any:
        memory, key = arguments[0].ring.memory, (function, arguments, *options.items())
        if key not in memory:
            memory[key] = function(*arguments, **options)
        return memory[key]

    return recalled


def dot(left: Sequence[Quantity], right: Sequence[Quantity]) -> Quantity:
    return sum((a * b for a, b in zip(left, right, strict=True) if a.terms and b.terms), left[0].ring.zero)


def content(quantities: Iterable[Quantity]) -> Polynomial:
    """The largest polynomial that leaves the numerators, which are not all 0, with whole coefficients."""
    parts = [c for quantity in quantities for c in quantity.terms.values()]
    common = reduce(fmpq_mpoly.gcd, parts)
    common /= common.leading_coefficient()
    numbers = [c for part in parts for c in (part / common).coeffs()]
    return common * fmpq(gcd(*(int(c.p) for c in numbers)), lcm(*(int(c.q) for c in numbers)))


@remembered
def evident_signs(quantity: Quantity) -> frozenset[int]:
    """Those that the numerator can have, as far as even powers and roots show."""
    terms = [(unit, powers, c) for unit, polynomial in quantity.terms.items() for powers, c in polynomial.terms()]
    signs = {1 if c > 0 else -1 for _, _, c in terms}
    if len(signs) > 1 or any(power % 2 for _, powers, _ in terms for power in powers):
        return frozenset({-1, 0, 1})
    strict = any(not any(powers) and not any(root.radicand.variables for root in unit) for unit, powers, _ in terms)
    return frozenset(signs if strict else signs | {0})
