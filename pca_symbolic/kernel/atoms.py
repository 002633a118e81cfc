"""Reciprocals, roots, inverses and other functions, as atoms with the statements that define them.

An atom's head is a digest of its argument, so equal arguments share an atom. Its indices fill the argument's variables.
Making one presupposes that it is defined; the lowering records that as a side condition.
"""

from dataclasses import dataclass
from fractions import Fraction
from hashlib import sha256
from itertools import permutations
from math import isqrt
from typing import NamedTuple

from . import axioms
from .labelling import SYMMETRIC, Factor, Monomial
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
    total,
    variables,
)

PI = "pi"
_MOST_TURNS = 24


class Statement(NamedTuple):
    """The polynomial is = 0, ≥ 0 or ≠ 0, for every value of its variables."""

    sign: str
    terms: tuple[tuple[Monomial, Fraction], ...]

    @staticmethod
    def of(sign: str, polynomial: Polynomial) -> "Statement":
        return Statement(sign, tuple(sorted(polynomial.items())))

    @property
    def polynomial(self) -> Polynomial:
        return dict(self.terms)


@dataclass(frozen=True)
class Atom:
    kind: str
    slots: tuple[str, ...]
    """The variables that its indices stand for. The last two of a matrix-valued atom are its `axes`."""
    axes: tuple[str, ...]
    """The row and column variables of a matrix argument."""
    argument: Polynomial


def axes_of(size: str) -> tuple[str, str]:
    return f"r:{size}", f"c:{size}"


class Atoms(Algebra):
    def __init__(self, orders: list[tuple[str, str]], expand: bool) -> None:
        super().__init__(orders, expand)
        self.atoms: dict[str, Atom] = {}
        self.known: dict[Statement, None] = {}
        self.invertible: dict[tuple[str, tuple[str, ...]], None] = {}
        self.axioms: set[axioms.Axiom] = set()
        """Those that have been used."""
        self.know("≠", constant(1))

    def know(self, sign: str, polynomial: Polynomial) -> None:
        self.known[Statement.of(sign, polynomial)] = None

    def matrix_product(self, left: Polynomial, right: Polynomial, size: str) -> Polynomial:
        """Of two polynomials in the row and column variables of a square matrix."""
        (row, column), inner = axes_of(size), f"inner:{size}"
        if inner in variables(left) + variables(right):
            raise OutOfReach("an index would be captured")
        factors = self.combine(left, {column: inner}, (), {}), self.combine(right, {row: inner}, (), {})
        return self.summed(self.product(*factors), inner)

    def flipped(self, matrix: Polynomial, size: str) -> Polynomial:
        row, column = axes_of(size)
        return self.combine(matrix, {row: column, column: row}, (), {})

    def atom(self, kind: str, argument: Polynomial, size: str = "") -> Factor:
        """With a size, the argument is a square matrix; the atom's indices are then in its row and column variables."""
        axes = axes_of(size) if size else ()
        free = [variable for variable in variables(argument) if variable not in axes]
        if len(free) > 4:
            raise OutOfReach("a function's argument has too many free indices")
        turns = [argument, self.flipped(argument, size)] if kind in ("inverse", "det") else [argument]
        spellings = []
        for order in permutations(free):
            slots = tuple(f"s{k}:{range_of(variable)}" for k, variable in enumerate(order))
            for turn, matrix in enumerate(turns):
                value = self.combine(matrix, dict(zip(order, slots, strict=True)), (), {})
                spellings.append((sorted(value.items()), turn, order, slots))
        terms, turn, order, slots = min(spellings)
        own = axes if kind in ("inverse", "matrix-root", "gram") else ()
        symmetric = kind == "matrix-root" or (kind == "inverse" and turns[0] == turns[1])
        # Spelled out, the heads of nested atoms would double at each level. Python prints no long number in decimal.
        spelling = repr([(monomial, hex(c.numerator), hex(c.denominator)) for monomial, c in terms])
        head = f"{kind}{size}[{sha256(spelling.encode()).hexdigest()}]" + SYMMETRIC * symmetric
        if head not in self.atoms:
            self.atoms[head] = Atom(kind, slots + own, axes, dict(terms))
            self._define(head, self.atoms[head], size)
        return head, order + (own[::-1] if turn else own), 1

    def _define(self, head: str, atom: Atom, size: str) -> None:
        kind, argument = atom.kind, atom.argument
        if kind in ("group", "root"):
            self.powers[head] = 1 + (kind == "root"), atom.slots, argument
        itself = self.factor(head, *atom.slots)
        if kind == "group":
            self.know("=", difference(self.combine(argument, {}, [(head, atom.slots, -1)], {}), constant(1)))
        elif kind in ("root", "exp"):
            self.know("≥", itself)
            positive = len(argument) == 1 and all(
                c > 0 and all(f[0] == VALUE for f in m[0]) for m, c in argument.items()
            )
            if kind == "exp" or positive:
                self.not_zero((head, atom.slots, 1))
        elif kind == "sin":
            cosine = self.term([self.atom("cos", argument)], {})
            self.powers[head] = 2, atom.slots, difference(constant(1), self.product(cosine, cosine))
        elif kind == "inverse":
            for pair in (itself, argument), (argument, itself):
                self.know("=", difference(self.matrix_product(*pair, size), self.factor(DELTA, *atom.axes)))
        elif kind in ("gram", "matrix-root"):
            self.axioms.add(axioms.SPECTRAL)
            self.know("=", difference(argument, self.matrix_product(self.flipped(itself, size), itself, size)))
        elif kind in ("max-eigenvalue", "min-eigenvalue"):
            gap = difference(self.product(itself, self.factor(DELTA, *atom.axes)), argument)
            self.atom("gram", gap if kind == "max-eigenvalue" else scaled(gap, -1), size)

    def not_zero(self, factor: Factor) -> None:
        self.invertible[factor[:2]] = None
        self.know("≠", self.factor(factor[0], *factor[1]))

    def _content(self, polynomial: Polynomial) -> tuple[Fraction, list[Factor], Polynomial]:
        """A positive number and powers of sizes that divide out of every term, and what is left."""
        sizes = sorted({ix for m in polynomial for head, ix, _ in m[0] if head == VALUE and ix[0][0] != "#"})
        least = [min(sum(f[2] for f in m[0] if f[:2] == (VALUE, ix)) for m in polynomial) for ix in sizes]
        rest = self.combine(polynomial, {}, [(VALUE, ix, -k) for ix, k in zip(sizes, least, strict=True)], {})
        number = abs(rest[min(rest)])
        return number, [(VALUE, ix, k) for ix, k in zip(sizes, least, strict=True) if k], scaled(rest, 1 / number)

    def reciprocal(self, polynomial: Polynomial) -> Polynomial:
        if not polynomial:
            raise OutOfReach("it divides by zero")
        number, factors, rest = self._content(polynomial)
        first = min(rest)
        number, rest = number * rest[first], scaled(rest, rest[first])
        plain = len(rest) == 1 and not first[1] and all(head not in (DELTA, AT_MOST) for head, _, _ in first[0])
        for factor in first[0] if plain else [self.atom("group", rest)]:
            self.not_zero(factor)
            factors.append(factor)
        return scaled(self.term([(head, indices, -power) for head, indices, power in factors], {}), 1 / number)

    def root(self, polynomial: Polynomial) -> Polynomial:
        if not polynomial:
            return {}
        number, sizes, rest = self._content(polynomial)
        factors = [(*self.atom("root", self.factor(VALUE, *ix))[:2], power % 2) for _, ix, power in sizes]
        factors += [(VALUE, ix, power // 2) for _, ix, power in sizes]
        whole, outside = number.numerator * number.denominator, Fraction(1, number.denominator)
        for prime in range(2, 1000):
            while whole % prime == 0:
                square = whole % prime**2 == 0
                whole, outside = whole // prime ** (1 + square), outside * prime**square
                factors += [] if square else [self.atom("root", constant(prime))]
        if isqrt(whole) ** 2 == whole:
            outside *= isqrt(whole)
        else:
            factors.append(self.atom("root", constant(whole)))
        if list(rest) == [UNIT] and rest[UNIT] < 0:
            raise OutOfReach("it takes the root of a negative number")
        return scaled(self.term(factors + ([] if rest == constant(1) else [self.atom("root", rest)]), {}), outside)

    def inverse(self, matrix: Polynomial, size: str) -> Polynomial:
        if not matrix:
            raise OutOfReach("it inverts the zero matrix")
        number, sizes, rest = self._content(matrix)
        factors = [(VALUE, indices, -power) for _, indices, power in sizes]
        return scaled(self.term([self.atom("inverse", rest, size), *factors], {}), 1 / number)

    def cosine_and_sine(self, angle: Polynomial) -> tuple[Polynomial, Polynomial]:
        """By the addition formulas, in the sines and cosines of single monomials."""
        self.axioms.add(axioms.ANGLES)
        cosine, sine = constant(1), constant(0)
        for monomial, coefficient in sorted(angle.items()):
            if monomial == (((PI, (), 1),), ()) and 12 % coefficient.denominator == 0:
                roots, turns = (self.root(constant(6)), self.root(constant(2))), int(coefficient * 12) % 24
                c, s = (total(*roots, weights=(Fraction(1, 4), Fraction(sign, 4))) for sign in (1, -1))
            else:
                base, turns = {monomial: Fraction(1, coefficient.denominator)}, coefficient.numerator
                c, s = (self.term([self.atom(kind, base)], {}) for kind in ("cos", "sin"))
            if abs(turns) > _MOST_TURNS:
                raise OutOfReach("an angle is too large a multiple")
            s = s if turns > 0 else scaled(s, -1)
            for _ in range(abs(turns)):
                cosine, sine = (
                    difference(self.product(cosine, c), self.product(sine, s)),
                    total(self.product(sine, c), self.product(cosine, s)),
                )
        return cosine, sine

    def derivative(self, polynomial: Polynomial, head: str, at: tuple[str, ...]) -> Polynomial:
        """By the entry of this head at these indices: the product rule, one factor at a time."""
        parts, weights = [], []
        for monomial, coefficient in polynomial.items():
            for place, (other, indices, power) in enumerate(monomial[0]):
                if other == head:
                    slots = tuple(f"d{k}:" for k in range(len(at)))
                    slope = self.term([(DELTA, pair, 1) for pair in zip(slots, at, strict=True)], {})
                elif other in self.atoms:
                    slots, slope = self.atoms[other].slots, self._chain_rule(other, head, at)
                else:
                    continue
                rest = [*monomial[0][:place], (other, indices, power - 1), *monomial[0][place + 1 :]]
                parts.append(self.combine(slope, dict(zip(slots, indices, strict=True)), rest, bound_of(monomial)))
                weights.append(coefficient * power)
        return total(*parts, weights=weights)

    def _chain_rule(self, name: str, head: str, at: tuple[str, ...]) -> Polynomial:
        atom = self.atoms[name]
        inner = self.derivative(atom.argument, head, at)
        if not inner or atom.kind == "group":
            return inner
        itself = self.factor(name, *atom.slots)
        if atom.kind in ("inverse", "det"):
            size = range_of(atom.axes[0])
            inverse = self.inverse(atom.argument, size)
            left = self.matrix_product(inverse, inner, size)
            if atom.kind == "inverse":
                return scaled(self.matrix_product(left, inverse, size), -1)
            return self.product(itself, self.summed(self.product(left, self.factor(DELTA, *atom.axes)), *atom.axes))
        if atom.kind in ("root", "log"):
            return self.product(inner, self.reciprocal(scaled(itself, 2) if atom.kind == "root" else atom.argument))
        if atom.kind in ("sin", "cos"):
            cosine, sine = self.cosine_and_sine(atom.argument)
            return self.product(inner, cosine if atom.kind == "sin" else scaled(sine, -1))
        if atom.kind == "exp":
            return self.product(inner, itself)
        raise OutOfReach(f"it differentiates a {atom.kind}")
