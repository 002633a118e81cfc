"""The value of a term on an instance, computed from the term as it stands."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

from flint import fmpq, fmpq_mat

from ..terms import terms
from ..terms.terms import Index, Relation, Symbol, Term, Variable
from . import duals, functions
from .duals import Dual, Value
from .limits import Budget, Undefined
from .matrices import Grid, identity, is_zero, modest, scalar, single_entry
from .numbers import PI, sign
from .spectra import is_definite

Cell = tuple[Symbol, tuple[int, ...], int]
"""What has one value: a symbol, the indices of the member, and the outcome (0 unless it is random)."""

Binding = Mapping[Variable, int]

OUTCOME = Variable("", None)
"""Bound like an index, to the outcome at which random symbols are read."""


@dataclass(frozen=True)
class World:
    """What an instance fixes before any symbol has a value."""

    letters: Mapping[str, int]
    weights: tuple[fmpq, ...]
    budget: Budget
    uses: Mapping[Symbol, frozenset[Symbol]]
    """For each defined symbol, all the symbols that its definition reaches."""
    random: frozenset[Symbol]
    """The symbols whose value depends on the outcome."""

    def number(self, index: Index | None, binding: Binding) -> int:
        if type(index) is int:
            return index
        if type(index) is str:
            return self.letters[index]
        if isinstance(index, Variable) and index in binding:
            return binding[index]
        raise Undefined("an index has no range")

    def span(self, variable: Variable) -> range:
        return range(1, self.number(variable.range, {}) + 1)

    def shape(self, symbol: Symbol) -> tuple[int, int]:
        return self.number(symbol.shape[0], {}), self.number(symbol.shape[1], {})

    def cell(self, term: terms.Ref, binding: Binding) -> Cell:
        symbol = term.symbol
        outcome = binding.get(OUTCOME, 1) if symbol in self.random else 0
        if not term.indices:
            return symbol, (), outcome
        indices = tuple([self.number(index, binding) for index in term.indices])
        for index, variable in zip(indices, symbol.indices, strict=True):
            if index < 1 or (variable.range is not None and index > self.number(variable.range, {})):
                raise Undefined("an index is past its range")
        return symbol, indices, outcome


def inside(cell: Cell) -> Binding:
    """The binding under which a definition is read."""
    return {OUTCOME: cell[2] or 1, **dict(zip(cell[0].indices, cell[1], strict=True))}


@dataclass
class Scope:
    """Values for cells. A scope that changes a few of them shares the definitions that those do not reach."""

    world: World
    values: dict[Cell, Value]
    level: int = 0
    parent: Scope | None = None
    changed: tuple[Symbol, ...] = ()
    unfolded: dict[Cell, Value] = field(default_factory=dict)

    def changing(self, values: Mapping[Cell, Value], deeper: int = 0) -> Scope:
        changed = tuple([cell[0] for cell in values])
        return Scope(self.world, {**self.values, **values}, self.level + deeper, self, changed)

    def value(self, term: Term, binding: Binding) -> Value:
        result = _RULES[type(term)](self, term, binding)
        kind = type(result)
        if kind is fmpq_mat:
            entries = result.nrows() * result.ncols()
            self.world.budget.spend(1 if entries < 32 else entries // 16 + entries * entries // 4096)
        else:
            base = duals.plain(result)
            work = 8 * base.nrows() * base.ncols() if type(base) is Grid else 1
            self.world.budget.spend(work * 3 ** duals.level_of(result))
        return result

    def lookup(self, cell: Cell) -> Value:
        if cell in self.values:
            return self.values[cell]
        symbol, scope = cell[0], self
        if symbol.definition is None:
            raise Undefined(f"{symbol.name} has no value")
        while scope.parent is not None and self.world.uses[symbol].isdisjoint(scope.changed):
            scope = scope.parent
        if cell not in scope.unfolded:
            value = scope.value(symbol.definition, inside(cell))
            modest(duals.plain(value))
            scope.unfolded[cell] = value
        return scope.unfolded[cell]

    def holds(self, relation: Relation, binding: Binding) -> bool | None:
        """None where balls overlap."""
        gap = self.value(relation.right, binding) - self.value(relation.left, binding)
        if relation.sign in ("=", "≠"):
            equal = is_zero(gap)
            return None if equal is None else equal == (relation.sign == "=")
        if relation.sign in ("⪯", "≺"):
            return is_definite(gap, strictly=relation.sign == "≺")
        side = sign(gap[0, 0])
        return None if side is None else side >= (relation.sign == "<")


def _indicator(scope: Scope, term: terms.Indicator, binding: Binding) -> Value:
    left, right = scope.world.number(term.left, binding), scope.world.number(term.right, binding)
    return fmpq_mat(1, 1, [int(left == right if term.relation == "=" else left <= right)])


def _build(scope: Scope, term: terms.Build, binding: Binding) -> Value:
    rows, columns = scope.world.span(term.row), scope.world.span(term.column)
    if type(term.body) is terms.Constant:
        return fmpq_mat(len(rows), len(columns), scope.value(term.body, binding).entries() * len(rows) * len(columns))
    entries = [scope.value(term.body, {**binding, term.row: i, term.column: j}) for i in rows for j in columns]
    return duals.assembled(len(rows), len(columns), entries)


def _explicit(scope: Scope, term: terms.Explicit, binding: Binding) -> Value:
    entries = [scope.value(entry, binding) for row in term.rows for entry in row]
    return duals.assembled(len(term.rows), len(term.rows[0]), entries)


def _entry(scope: Scope, term: terms.Entry, binding: Binding) -> Value:
    body = scope.value(term.body, binding)
    row, column = scope.world.number(term.row, binding), scope.world.number(term.column, binding)
    if not (1 <= row <= duals.plain(body).nrows() and 1 <= column <= duals.plain(body).ncols()):
        raise Undefined("an index is past its range")
    return duals.linear(lambda m: scalar(m[row - 1, column - 1]), body)


def _raised(scope: Scope, term: terms.Raised, binding: Binding) -> Value:
    exponent = scope.value(term.exponent, binding)
    if type(term.body) is terms.Function and term.body.name == "norm" and type(exponent) is fmpq_mat:
        # No root is needed for an even power, which also has a slope at zero.
        return functions.power(functions.squared_norm(scope.value(term.body.body, binding)), exponent / 2)
    return functions.power(scope.value(term.body, binding), exponent)


def _sum(scope: Scope, term: terms.Sum, binding: Binding) -> Value:
    span = scope.world.span(term.variable)
    return reduce(duals.add, [scope.value(term.body, {**binding, term.variable: k}) for k in span])


def _expectation(scope: Scope, term: terms.Expectation, binding: Binding) -> Value:
    parts = [
        duals.multiply(scalar(weight), scope.value(term.body, {**binding, OUTCOME: outcome}))
        for outcome, weight in enumerate(scope.world.weights, 1)
    ]
    return reduce(duals.add, parts)


def _everywhere(scope: Scope, cell: Cell) -> list[Cell]:
    """The cell at each outcome: a random symbol is moved at all of them together."""
    return [(cell[0], cell[1], k + 1) for k in range(len(scope.world.weights))] if cell[2] else [cell]


def _derivative(scope: Scope, term: terms.Derivative, binding: Binding) -> Value:
    world, level = scope.world, scope.level + 1
    cell = world.cell(term.variable, binding)
    if level > 1 and any(cell[0] in world.uses.get(other[0], ()) for other in scope.values):
        raise Undefined("it differentiates by a symbol and by another that is defined from it")
    rows, columns = world.shape(cell[0])
    points = {place: scope.lookup(place) for place in _everywhere(scope, cell)}
    slopes = []
    for position in range(rows * columns):
        direction = single_entry(rows, columns, position)
        moved = scope.changing({place: Dual(level, point, direction) for place, point in points.items()}, deeper=1)
        slopes.append(duals.split(moved.value(term.body, binding), level)[1])
    if term.variable.shape == terms.SCALAR:
        return slopes[0]
    if term.body.shape == terms.SCALAR:
        return duals.assembled(rows, columns, slopes)
    return duals.transposed(duals.assembled(rows, duals.plain(slopes[0]).nrows(), slopes))


def _at(scope: Scope, term: terms.At, binding: Binding) -> Value:
    values = {}
    for symbol, value in term.values:
        for cell in _everywhere(scope, scope.world.cell(terms.Ref(symbol), binding)):
            values[cell] = scope.value(value, {**binding, OUTCOME: cell[2]} if cell[2] else binding)
    return scope.changing(values).value(term.body, binding)


_RULES: dict[type, Callable[[Scope, Any, Binding], Value]] = {
    terms.Constant: lambda scope, term, binding: scalar(fmpq(term.value.numerator, term.value.denominator)),
    terms.Pi: lambda scope, term, binding: scalar(PI),
    terms.Count: lambda scope, term, binding: scalar(fmpq(scope.world.number(term.index, binding))),
    terms.Indicator: _indicator,
    terms.Ref: lambda scope, term, binding: scope.lookup(scope.world.cell(term, binding)),
    terms.Identity: lambda scope, term, binding: identity(scope.world.number(term.size, binding)),
    terms.Build: _build,
    terms.Explicit: _explicit,
    terms.Entry: _entry,
    terms.Add: lambda scope, term, binding: reduce(duals.add, [scope.value(part, binding) for part in term.terms]),
    terms.Multiply: lambda scope, term, binding: duals.multiply(
        scope.value(term.left, binding), scope.value(term.right, binding)
    ),
    terms.Transposed: lambda scope, term, binding: duals.transposed(scope.value(term.body, binding)),
    terms.Raised: _raised,
    terms.Function: lambda scope, term, binding: functions.apply(term.name, scope.value(term.body, binding)),
    terms.Sum: _sum,
    terms.Expectation: _expectation,
    terms.Derivative: _derivative,
    terms.At: _at,
}
