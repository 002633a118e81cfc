"""Reciprocals, roots, inverses and other functions, as atoms with the statements that define them.

An atom's head is a digest of its argument, so equal arguments share an atom. Its indices fill the argument's variables.
Making one presupposes that it is defined; the lowering records that as a side condition.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from hashlib import sha256
from itertools import count, permutations
from math import isqrt
from typing import NamedTuple

from . import axioms
from .labelling import SYMMETRIC, Factor, Monomial, connected_parts
from .polynomials import (
    AT_MOST,
    DELTA,
    UNIT,
    VALUE,
    Algebra,
    OutOfReach,
    Polynomial,
    bound_of,
    constant,
    difference,
    range_of,
    scaled,
    variables,
)

PI = "pi"
_TRANSPOSABLE = "inverse", "power", "matrix-exp", "matrix-pinv"
"""The functions of a square matrix whose value at the transpose is the transpose of their value."""


class Statement(NamedTuple):
    """The polynomial is = 0, ≥ 0 or ≠ 0, for every value of its variables."""

    sign: str
    """Or the name of a side condition, such as "invertible", which the polynomial is taken to meet."""
    terms: tuple[tuple[Monomial, Fraction], ...]

    @staticmethod
    def of(sign: str, polynomial: Polynomial) -> "Statement":
        return Statement(sign, tuple(sorted(polynomial.items())))

    @property
    def polynomial(self) -> Polynomial:
        return dict(self.terms)

    def __hash__(self) -> int:
        """Without the fractions, which are slow to hash."""
        return hash((self.sign, *(monomial for monomial, _ in self.terms[:3])))


@dataclass(frozen=True)
class Atom:
    kind: str
    """A matrix's power has its exponent here too, after a space."""
    slots: tuple[str, ...]
    """The variables that its indices stand for. The last two of a matrix-valued atom are its `axes`."""
    axes: tuple[str, ...]
    """The row and column variables of a matrix argument, or the variable that a product runs over."""
    argument: Polynomial


def axes_of(size: str) -> tuple[str, str]:
    return f"r:{size}", f"c:{size}"


def prime_factors(number: int) -> Counter[int]:
    """What is left after the small primes counts as one."""
    found: Counter[int] = Counter()
    for prime in range(2, min(number, 1000)):
        while number % prime == 0:
            found[prime] += 1
            number //= prime
    found += Counter({isqrt(number): 2} if isqrt(number) ** 2 == number else {number: 1})
    del found[1]
    return found


class Atoms(Algebra):
    def __init__(self, orders: list[tuple[str, str]], expand: bool) -> None:
        super().__init__(orders, expand)
        self.atoms: dict[str, Atom] = {}
        self.known: dict[Statement, None] = {}
        self.invertible: dict[tuple[str, tuple[str, ...]], None] = {}
        self.axioms: set[axioms.Axiom] = set()
        """Those that have been used."""
        self._fresh = count()
        self.know("≠", constant(1))

    def fresh(self, size: str) -> str:
        return f"k{next(self._fresh)}:{size}"

    def know(self, sign: str, polynomial: Polynomial) -> None:
        self.known[Statement.of(sign, polynomial)] = None

    def matrix_product(self, left: Polynomial, right: Polynomial, size: str) -> Polynomial:
        """Of two polynomials in row and column variables, which meet in this size."""
        (row, column), inner = axes_of(size), f"inner:{size}"
        if inner in variables(left) + variables(right):
            raise OutOfReach("an index would be captured")
        return self.summed(self.product(self.at(left, {column: inner}), self.at(right, {row: inner})), inner)

    def flipped(self, matrix: Polynomial, size: str) -> Polynomial:
        row, column = axes_of(size)
        return self.at(matrix, {row: column, column: row})

    def diagonal(self, matrix: Polynomial, size: str) -> Polynomial | None:
        """In the row variable, if the matrix has no other entries."""
        row, column = axes_of(size)
        entries = self.at(matrix, {column: row})
        return entries if self.product(self.factor(DELTA, row, column), entries) == matrix else None

    def kind(self, head: str) -> str:
        return self.atoms[head].kind if head in self.atoms else ""

    def atom(self, kind: str, argument: Polynomial, size: str = "") -> Factor:
        """With a size, the argument is in that size's row and column variables, and so is a matrix-valued atom."""
        axes, family = axes_of(size) if size else (), kind.partition(" ")[0]
        free = [variable for variable in variables(argument) if variable not in axes]
        if len(free) > 4:
            raise OutOfReach("a function's argument has too many free indices")
        turns = [argument, self.flipped(argument, size)] if family in (*_TRANSPOSABLE, "det") else [argument]
        spellings = []
        for order in permutations(free):
            slots = tuple(f"s{k}:{range_of(variable)}" for k, variable in enumerate(order))
            for turn, matrix in enumerate(turns):
                value = self.at(matrix, dict(zip(order, slots, strict=True)))
                spellings.append((sorted(value.items()), turn, order, slots))
        terms, turn, order, slots = min(spellings)
        own = axes if family in (*_TRANSPOSABLE, "matrix-root", "gram") else ()
        symmetric = kind == "matrix-root" or (family in _TRANSPOSABLE and turns[0] == turns[1])
        # Spelled out, the heads of nested atoms would double at each level. Python prints no long number in decimal.
        spelling = repr([kind, size, *((monomial, hex(c.numerator), hex(c.denominator)) for monomial, c in terms)])
        head = f"{family}{size}[{sha256(spelling.encode()).hexdigest()}]" + SYMMETRIC * symmetric
        if head not in self.atoms:
            self.atoms[head] = Atom(kind, slots + own, axes, dict(terms))
            self._define(head, self.atoms[head], size)
        return head, order + (own[::-1] if turn else own), 1

    def applied(self, kind: str, argument: Polynomial, size: str = "") -> Polynomial:
        return self.term([self.atom(kind, argument, size)], {})

    def _define(self, head: str, atom: Atom, size: str) -> None:
        kind, argument = atom.kind, atom.argument
        if kind in ("group", "root"):
            self.powers[head] = 1 + (kind == "root"), atom.slots, argument
        itself = self.factor(head, *atom.slots)
        if kind == "group":
            self.know("=", difference(self.combine(argument, {}, [(head, atom.slots, -1)], {}), constant(1)))
        elif kind in ("root", "exp"):
            self.know("≥", itself)
            if self.is_positive(head):
                self.not_zero((head, atom.slots, 1))
        elif kind == "product" and argument == constant(-1):
            self.powers[head] = 2, (), constant(1)
            self.not_zero((head, (), 1))
        elif kind == "support":
            self.powers[head] = 2, atom.slots, itself
        elif kind == "sin":
            cosine = self.applied("cos", argument)
            self.powers[head] = 2, atom.slots, difference(constant(1), self.product(cosine, cosine))
        elif kind == "inverse":
            for pair in (itself, argument), (argument, itself):
                self.know("=", difference(self.matrix_product(*pair, size), self.factor(DELTA, *atom.axes)))
        elif kind.startswith(("power", "matrix-exp")):
            sides = (self.matrix_product(*pair, size) for pair in ((itself, argument), (argument, itself)))
            self.know("=", difference(*sides))
        elif kind in ("gram", "matrix-root"):
            self.axioms.add(axioms.SPECTRAL)
            self.know("=", difference(argument, self.matrix_product(self.flipped(itself, size), itself, size)))
        elif kind in ("max-eigenvalue", "min-eigenvalue"):
            gap = difference(self.product(itself, self.factor(DELTA, *atom.axes)), argument)
            self.atom("gram", gap if kind == "max-eigenvalue" else scaled(gap, -1), size)

    def is_positive(self, head: str) -> bool:
        """Whether it is so by its form."""
        if self.kind(head) != "root":
            return head in (VALUE, PI) or self.kind(head) == "exp"
        terms = self.atoms[head].argument.items()
        return all(c > 0 and all(self.is_positive(factor[0]) for factor in m[0]) for m, c in terms)

    def not_zero(self, factor: Factor) -> None:
        if factor[0] != VALUE:
            self.invertible[factor[:2]] = None
            self.know("≠", self.factor(factor[0], *factor[1]))

    def content(
        self, polynomial: Polynomial, axes: tuple[str, ...] = (), wanted: Callable[[str], bool] = bool
    ) -> tuple[Fraction, list[Factor], Polynomial]:
        """A positive number and scalar factors that divide out of every term, and what is left."""
        outside = (f for m in polynomial for f in m[0] if not any(i[0] == "#" or i in axes for i in f[1]))
        bases = sorted({f[:2] for f in outside if f[0] not in (DELTA, AT_MOST) and wanted(f[0])})
        least = [(*base, min(sum(f[2] for f in m[0] if f[:2] == base) for m in polynomial)) for base in bases]
        factors = [factor for factor in least if factor[2]]
        rest = self.combine(polynomial, {}, inverted(factors), {}) if factors else polynomial
        if not rest:
            raise OutOfReach("it divides by zero, or takes the logarithm of zero")
        number = min(map(abs, rest.values()))
        return number, factors, scaled(rest, 1 / number)

    def factorised(self, polynomial: Polynomial) -> tuple[Fraction, list[Factor]]:
        """What is not zero, as a number times factors that can be divided by."""
        number, factors, rest = self.content(polynomial)
        first = min(rest)
        number, pieces = number * rest[first], [scaled(rest, 1 / rest[first])]
        if len(rest) == 1:
            bound = bound_of(first)
            parts = connected_parts(list(first[0]), bound)
            pieces = [self.term(part, {index: bound[index] for index in sorted(own)}) for own, part in parts]
        factors += [self.atom("group", piece) for piece in pieces]
        for factor in factors:
            self.not_zero(factor)
        return number, factors

    def reciprocal(self, polynomial: Polynomial) -> Polynomial:
        number, factors = self.factorised(polynomial)
        return scaled(self.term(inverted(factors), {}), 1 / number)

    def root(self, polynomial: Polynomial) -> Polynomial:
        if not polynomial:
            return {}
        number, outside, rest = self.content(polynomial, wanted=self.is_positive)
        if list(rest) == [UNIT] and rest[UNIT] < 0:
            raise OutOfReach("it takes the root of a negative number")
        factors = [] if rest == constant(1) else [self.atom("root", rest)]
        for head, indices, power in outside:
            half, odd = (Fraction(power, 2), 0) if self.kind(head) == "exp" else divmod(power, 2)
            factors += [(head, indices, half), *([self.atom("root", self.factor(head, *indices))] if odd else [])]
        whole = Fraction(1, number.denominator)
        for prime, times in prime_factors(number.numerator * number.denominator).items():
            whole *= prime ** (times // 2)
            factors += [self.atom("root", constant(prime))] if times % 2 else []
        return scaled(self.term(factors, {}), whole)

    def inverse(self, matrix: Polynomial, size: str) -> Polynomial:
        number, factors, rest = self.content(matrix, axes_of(size))
        for factor in factors:
            self.not_zero(factor)
        return scaled(self.term([self.atom("inverse", rest, size), *inverted(factors)], {}), 1 / number)


def inverted(factors: list[Factor]) -> list[Factor]:
    return [(head, indices, -power) for head, indices, power in factors]
