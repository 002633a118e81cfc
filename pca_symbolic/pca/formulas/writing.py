"""Quantities and regions as SymPy expressions, in the form that a person would write."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from math import inf, prod
from typing import Any

import sympy
from sympy.printing.latex import LatexPrinter

from ...numbers.reals import UndecidedError
from ...numbers.surds import as_fraction
from ..symbolic import as_sympy
from .limits import WORK, UnsolvedError
from .line import real_roots, stations, univariate
from .quantities import Polynomial, Quantity, Ring, SquareRoot, content
from .signs import ANY, NEGATIVE, NONZERO, POSITIVE, ZERO, Condition, Region, Signs, critical, groups, scaled, tidied

_RELATIONS = {
    POSITIVE: sympy.Gt,
    NEGATIVE: sympy.Lt,
    ZERO: sympy.Eq,
    NONZERO: sympy.Ne,
    ANY - NEGATIVE: sympy.Ge,
    ANY - POSITIVE: sympy.Le,
}


@dataclass(frozen=True)
class Range:
    """The values of one parameter."""

    symbol: Any
    intervals: tuple[Any, ...]
    holes: tuple[Any, ...]

    @property
    def condition(self) -> Any:
        def within(interval: Any) -> Any:
            if interval.is_FiniteSet:
                return sympy.Eq(self.symbol, *interval)
            above, below = (
                (sympy.Gt if interval.left_open else sympy.Ge),
                (sympy.Lt if interval.right_open else sympy.Le),
            )
            return sympy.And(
                *(is_(self.symbol, x) for is_, x in ((above, interval.start), (below, interval.end)) if x.is_finite)
            )

        return sympy.And(sympy.Or(*map(within, self.intervals)), *(sympy.Ne(self.symbol, x) for x in self.holes))


Clause = Any
"""A `Range`, or a SymPy relation."""


def conjunction(clauses: Sequence[Clause]) -> Any:
    return sympy.And(*(clause.condition if isinstance(clause, Range) else clause for clause in clauses))


def _simpler(condition: Condition, conditions: Sequence[Condition]) -> Region:
    """The others that hold no more roots of parameters than it. One that holds more may be real only because of it."""

    def roots(each: Condition) -> int:
        return sum(bool(root.radicand.variables) for root in each.quantity.roots)

    return Region(tuple(c for c in conditions if c != condition and roots(c) <= roots(condition)))


class _Printer(LatexPrinter):  # type: ignore[misc]
    def _print_Add(self, expr: Any, order: Any = None) -> str:
        """Over one denominator, and opening with a positive term. Constants come early, and roots late."""
        number, whole = expr.as_content_primitive()
        if number.q > 1 and whole.is_Add:
            return rf"\frac{{{self._print(whole * number.p)}}}{{{number.q}}}"
        terms = expr.as_ordered_terms()
        terms.sort(key=lambda x: (any(not power.exp.is_Integer for power in x.atoms(sympy.Pow)), bool(x.free_symbols)))
        terms.insert(0, terms.pop(next((k for k, x in enumerate(terms) if not x.could_extract_minus_sign()), 0)))
        signed = (f"- {self._print(-x)}" if x.could_extract_minus_sign() else f"+ {self._print(x)}" for x in terms)
        return " ".join(signed).removeprefix("+ ")


def latex(expression: Any, names: dict[Any, str] | None = None) -> str:
    return re.sub("^- ", "-", _Printer({"symbol_names": names or {}}).doprint(expression))


class Writer:
    def __init__(self, ring: Ring, symbols: Sequence[Any], signs: Signs) -> None:
        """The last symbol is the unknown of the characteristic polynomial."""
        self._ring, self.symbols, self._signs = ring, symbols, signs
        self.formula, self.expanded = cache(self._formula), cache(self._expanded)

    def _polynomial(self, polynomial: Polynomial) -> Any:
        def term(powers: tuple[int, ...], c: Any) -> Any:
            factors = (x ** int(power) for x, power in zip(self.symbols, powers, strict=True) if power)
            return sympy.Mul(sympy.Rational(as_fraction(c)), *factors)

        return sympy.Add(*(term(*each) for each in polynomial.terms()))

    def _root(self, root: SquareRoot) -> Any:
        if root.magnitude_of:
            return sympy.Abs(self.expanded(root.magnitude_of))
        return sympy.sqrt(self._two_squares(root.radicand) or self.formula(root.radicand))

    def _two_squares(self, quantity: Quantity) -> Any:
        """As (a - c)² + 4b², if it is one term more than the square of a sum."""
        ring = self._ring
        if not quantity.roots and len(quantity.variables) > 1 and 3 < quantity.size < 12:
            for powers, c in quantity.polynomial.terms():
                term = ring.of(ring.context.from_dict({powers: c}))
                number, factors = ring.factored((quantity - term).polynomial)
                if c > 0 and number > 0 and not any(power % 2 for _, power in factors):
                    base = prod((f ** (power // 2) for f, power in factors), start=ring.one)
                    return sympy.Rational(as_fraction(number)) * self.expanded(base) ** 2 + self.expanded(term)
        return None

    def _expanded(self, quantity: Quantity) -> Any:
        terms = (sympy.Mul(self._polynomial(c), *map(self._root, unit)) for unit, c in quantity.terms.items())
        return sympy.Add(*terms) / self._polynomial(quantity.denominator)

    def _formula(self, quantity: Quantity) -> Any:
        """With common factors taken out, and each bracket opening with a positive constant if it has one."""
        if not quantity:
            return sympy.Integer(0)
        ring, common = self._ring, content([quantity])
        (top, above), (bottom, below) = ring.factored(common), ring.factored(quantity.denominator)
        number, parts = top / bottom, []
        for f, power in (*above, (quantity.numerator / ring.of(common), 1), *((f, -power) for f, power in below)):
            if f.polynomial(*[0] * (ring.count + 1)) < 0 and ring.count not in f.variables:
                f, number = -f, number * (-1) ** abs(power)
            parts.append(self.expanded(f) ** power)
        return sympy.Mul(sympy.Rational(as_fraction(number)), *parts)

    def clauses(self, region: Region) -> list[Clause]:
        conditions = tidied(region.conditions)
        if conditions is None:
            return [sympy.false]
        with suppress(UnsolvedError, UndecidedError):
            conditions = self._pruned(conditions)
            conditions = self._pruned(conditions)
        with self._ring.allowed(inf):
            fixed = [sympy.Eq(self.symbols[k], self.formula(x), evaluate=False) for k, x in sorted(region.values)]
        for group in groups(conditions):
            ranges = []
            with suppress(UnsolvedError, UndecidedError), self._ring.allowed(WORK / 100):
                ranges = self._range(group)
            with self._ring.allowed(inf):
                fixed += ranges or map(self._relation, group)
        return fixed

    def _pruned(self, conditions: Sequence[Condition]) -> tuple[Condition, ...]:
        """Without the factors whose signs the other conditions fix, and without the conditions that those imply."""
        pending = sorted(conditions, key=lambda c: (0 in c.signs, c.quantity.size))
        done: list[Condition] = []
        while pending:
            condition = pending.pop(0)
            done += self._cancelled(condition, _simpler(condition, (*done, *pending)))
        kept = list(tidied(done) or ())
        for condition in sorted(kept, key=lambda c: (c.signs != NONZERO, -len(c.quantity.roots), -len(c.quantity.key))):
            if self._signs.point(_simpler(condition, kept).where(condition.denied)) is None:
                kept.remove(condition)
        return tuple(kept)

    def _cancelled(self, condition: Condition, others: Region) -> Iterator[Condition]:
        ring, signs = self._ring, condition.signs
        common = content([condition.quantity])
        number, factors = ring.factored(common)
        if [power for _, power in factors] == [1] and not condition.quantity.roots:
            yield condition
            return
        rest = condition.quantity / ring.of(common) * (1 if number > 0 else -1)
        for f, power in factors:
            sides = [side for side in (1, 0, -1) if self._signs.possible(others, f, frozenset({side}))]
            if signs == NONZERO or (0 not in signs and (power % 2 == 0 or not {1, -1} <= set(sides))):
                yield Condition(f, NONZERO)
            elif 0 in sides or (len(sides) > 1 and power % 2):
                rest *= f ** (2 - power % 2)
                continue
            rest *= sum(sides) ** power if power % 2 and signs != NONZERO else 1
        yield Condition(rest, signs)

    def _relation(self, condition: Condition) -> Any:
        # The number in front is divided out, so that a sum is left with whole coefficients.
        quantity = condition.quantity
        whole = self.formula(quantity * (1 / abs(self._ring.factored(content([quantity]))[0]))).as_coeff_Mul()
        signs = scaled(condition.signs, 1 if whole[0] > 0 else -1)
        terms = sympy.Add.make_args(whole[1])
        left = sympy.Add(*(x for x in terms if not x.could_extract_minus_sign() or len(terms) == 1))
        if left == whole[1]:
            left = left.as_coeff_Add()[1]
        right = left - whole[1]
        relation = _RELATIONS[signs](left, right, evaluate=False)
        return relation.reversed if left.is_number else relation

    def _range(self, group: Sequence[Condition]) -> list[Range]:
        """If the conditions are on one parameter, and square roots can write the ends of its intervals."""
        x, *others = frozenset().union(*(c.quantity.variables for c in group))
        if others:
            return []
        roots = real_roots(univariate(f.polynomial, x) for c in group for f in critical(c.quantity)[0])
        inside = [all(c.holds({x: place}) for c in group) for place in stations(roots)]
        if any(root.surd is None and len(set(inside[2 * k : 2 * k + 3])) > 1 for k, root in enumerate(roots)):
            return []
        ends = [-sympy.oo, *map(as_sympy, roots), sympy.oo]
        holes = [k for k in range(1, len(inside), 2) if inside[k - 1 : k + 2] == [True, False, True]]
        intervals = []
        for held, run in groupby(range(len(inside)), key=lambda k: inside[k] or k in holes):
            first, last = (places := list(run))[0], places[-1]
            if held:
                intervals.append(
                    sympy.Interval(ends[(first + 1) // 2], ends[last // 2 + 1], first % 2 == 0, last % 2 == 0)
                )
        return [Range(self.symbols[x], tuple(intervals), tuple(ends[k // 2 + 1] for k in holes))]
