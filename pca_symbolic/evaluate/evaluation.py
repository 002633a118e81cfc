"""The value of a term on an instance, computed from the term as it stands."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from math import prod
from typing import Any

from flint import fmpq, fmpq_mat

from ..terms import terms
from ..terms.sizes import is_compound, measure
from ..terms.terms import Index, Relation, Symbol, Term, Variable
from . import functions
from .functions import add, assembled, entry, gradient, inner, multiply, power
from .limits import MOST_DERIVATIVES, Budget, Undefined
from .matrices import Grid, Matrix, identity, is_zero, modest, scalar, single_entry
from .numbers import ONE, PI, sign
from .spectra import is_definite
from .survey import OUTCOME, Binding, Survey
from .tracing import Tape, Taped, Value, plain, shape

Cell = tuple[Symbol, tuple[int, ...], int]
"""What has one value: a symbol, the indices of the member, and the outcome (0 unless it is random)."""


@dataclass
class World:
    """What an instance fixes before any symbol has a value."""

    survey: Survey
    letters: Mapping[str, int]
    budget: Budget
    weights: tuple[fmpq, ...] = (ONE,)
    draw: Callable[[World, Cell], Value] | None = None
    """Gives a cell its value when it is first needed, unless a scope has one for it."""
    drawn: dict[Cell, Value] = field(default_factory=dict)

    def number(self, index: Index | None, binding: Binding) -> int:
        if type(index) is int:
            return index
        found = self.letters.get(index) if type(index) is str else binding.get(index)  # type: ignore[arg-type]
        if found is None and isinstance(index, str) and is_compound(index):
            found = measure(index, self.letters)
        if found is None:
            raise Undefined("an index has no range")
        return found

    def size(self, index: Index | None) -> int:
        if (found := self.number(index, {})) < 1:
            raise Undefined("a size is below 1")
        return found

    def span(self, variable: Variable) -> range:
        count = self.size(variable.range)
        self.budget.spend(count)
        return range(1, count + 1)

    def shape(self, symbol: Symbol) -> tuple[int, int]:
        return self.size(symbol.shape[0]), self.size(symbol.shape[1])

    def cell(self, term: terms.Ref, binding: Binding) -> Cell:
        symbol = term.symbol
        outcome = binding.get(OUTCOME, 1) if symbol in self.survey.random else 0
        if not term.indices:
            return symbol, (), outcome
        indices = tuple([self.number(index, binding) for index in term.indices])
        for index, variable in zip(indices, symbol.indices, strict=True):
            if index < 1 or (variable.range is not None and index > self.number(variable.range, {})):
                raise Undefined("an index is past its range")
        return symbol, indices, outcome


@dataclass
class Scope:
    """Values for cells. A scope that changes a few of them shares the definitions and sums that those do not reach."""

    world: World
    values: dict[Cell, Value] = field(default_factory=dict)
    level: int = 0
    parent: Scope | None = None
    changed: tuple[Symbol, ...] = ()
    known: dict[Hashable, Value] = field(default_factory=dict)

    def changing(self, values: Mapping[Cell, Value], deeper: int = 0) -> Scope:
        changed = tuple([cell[0] for cell in values])
        return Scope(self.world, {**self.values, **values}, self.level + deeper, self, changed, {})

    def value(self, term: Term, binding: Binding) -> Value:
        self.world.budget.left -= 1
        return _RULES[type(term)](self, term, binding)

    def lookup(self, cell: Cell) -> Value:
        if cell in self.values:
            return self.values[cell]
        symbol, world = cell[0], self.world
        if symbol.definition is None:
            if cell not in world.drawn:
                if world.draw is None:
                    raise Undefined(f"{symbol.name} has no value")
                world.drawn[cell] = world.draw(world, cell)
            return world.drawn[cell]
        scope = self.outermost(world.survey.uses[symbol].symbols)
        if cell not in scope.known:
            inside = {OUTCOME: cell[2] or 1, **dict(zip(symbol.indices, cell[1], strict=True))}
            value = scope.value(symbol.definition, inside)
            modest(plain(value))
            scope.known[cell] = value
        return scope.known[cell]

    def outermost(self, symbols: Mapping[Symbol, None]) -> Scope:
        """The first scope in which these symbols had the values that they have here."""
        scope = self
        while scope.parent is not None and symbols.keys().isdisjoint(scope.changed):
            scope = scope.parent
        return scope

    def gap(self, relation: Relation, binding: Binding) -> Matrix:
        self.world.budget.spend(2)
        return self.value(relation.right, binding) - self.value(relation.left, binding)

    def holds(self, relation: Relation, binding: Binding) -> bool | None:
        """None where balls overlap."""
        gap = self.gap(relation, binding)
        if relation.sign in ("=", "≠"):
            equal = is_zero(gap)
            return None if equal is None else equal == (relation.sign == "=")
        if relation.sign in ("⪯", "≺"):
            return is_definite(_charged(self, gap), strictly=relation.sign == "≺")
        side = sign(gap[0, 0])
        return None if side is None else side >= (relation.sign == "<")


Rule = Callable[[Scope, Any, Binding], Value]


def _remembered(rule: Rule) -> Rule:
    """The rule, applied once for each value of the symbols and indices that the term uses."""

    def remembered(scope: Scope, term: Term, binding: Binding) -> Value:
        use = scope.world.survey.uses.get(id(term))
        if use is None:
            return rule(scope, term, binding)
        scope, key = scope.outermost(use.symbols), (id(term), *map(binding.get, use.free))
        if key not in scope.known:
            scope.known[key] = rule(scope, term, binding)
        return scope.known[key]

    return remembered


def _charged(scope: Scope, x: Value) -> Value:
    """The value, once the budget has paid for about one product with it."""
    base = plain(x)
    entries = base.nrows() * base.ncols()
    work = 12 * entries if type(base) is Grid else entries // 16 + entries * entries // 4096
    scope.world.budget.spend(work if base is x else (work + 3) * 3**scope.level)
    return x


def _multiply(scope: Scope, term: terms.Multiply, binding: Binding) -> Value:
    x, y = scope.value(term.left, binding), scope.value(term.right, binding)
    if type(x) is fmpq_mat is type(y) and x.nrows() * y.ncols() < 32:
        # The commonest cases, at once.
        if x.ncols() == y.nrows():
            return x * y
        if x.nrows() == 1 == x.ncols():
            return y * x[0, 0]
    return _charged(scope, multiply(x, y))


def _constant(scope: Scope, term: terms.Constant, binding: Binding) -> Value:
    return _rational(term.value.numerator, term.value.denominator)


@lru_cache(maxsize=1024)
def _rational(numerator: int, denominator: int = 1) -> Matrix:
    return scalar(fmpq(numerator, denominator))


def _indicator(scope: Scope, term: terms.Indicator, binding: Binding) -> Value:
    left, right = scope.world.number(term.left, binding), scope.world.number(term.right, binding)
    return _rational(int(left == right if term.relation == "=" else left <= right))


def _build(scope: Scope, term: terms.Build, binding: Binding) -> Value:
    rows, columns = scope.world.span(term.row), scope.world.span(term.column)
    if type(term.body) is terms.Constant:
        return fmpq_mat(len(rows), len(columns), scope.value(term.body, binding).entries() * len(rows) * len(columns))
    entries = [scope.value(term.body, {**binding, term.row: i, term.column: j}) for i in rows for j in columns]
    return assembled(*entries, rows=len(rows))


def _explicit(scope: Scope, term: terms.Explicit, binding: Binding) -> Value:
    return assembled(*[scope.value(x, binding) for row in term.rows for x in row], rows=len(term.rows))


def _blocks(scope: Scope, term: terms.Blocks, binding: Binding) -> Value:
    rows = [[scope.value(cell, binding) for cell in row] for row in term.rows]
    return _charged(scope, functions.joined(rows))


def _kronecker(scope: Scope, term: terms.Kronecker, binding: Binding) -> Value:
    left, right = scope.value(term.left, binding), scope.value(term.right, binding)
    rows, columns = shape(left)
    scope.world.budget.spend(rows * columns * (4 + prod(shape(right)) // 8))
    cells = [[multiply(entry(left, at=a * columns + b), right) for b in range(columns)] for a in range(rows)]
    return functions.joined(cells)


def _stacked(scope: Scope, term: terms.Stacked, binding: Binding) -> Value:
    body = _charged(scope, scope.value(term.body, binding))
    rows, columns = shape(body)
    return assembled(
        *[entry(body, at=a * columns + b) for b in range(columns) for a in range(rows)], rows=rows * columns
    )


def _matrix_function(scope: Scope, term: terms.MatrixFunction, binding: Binding) -> Value:
    return functions.of_matrix(_charged(scope, scope.value(term.body, binding)), name=term.name)


def _entry(scope: Scope, term: terms.Entry, binding: Binding) -> Value:
    body = scope.value(term.body, binding)
    rows, columns = shape(body)
    row, column = scope.world.number(term.row, binding), scope.world.number(term.column, binding)
    if not (1 <= row <= rows and 1 <= column <= columns):
        raise Undefined("an index is past its range")
    return entry(body, at=(row - 1) * columns + column - 1)


def _raised(scope: Scope, term: terms.Raised, binding: Binding) -> Value:
    exponent = scope.value(term.exponent, binding)
    if type(term.body) is terms.Function and term.body.name == "norm" and type(exponent) is fmpq_mat:
        # No root is needed for an even power, which also has a slope at zero.
        body = _charged(scope, scope.value(term.body.body, binding))
        return power(inner(body, body), exponent / 2)
    return _charged(scope, power(scope.value(term.body, binding), exponent))


def _function(scope: Scope, term: terms.Function, binding: Binding) -> Value:
    return functions.named(term.name, _charged(scope, scope.value(term.body, binding)))


def _sum(scope: Scope, term: terms.Sum, binding: Binding) -> Value:
    return add(*[scope.value(term.body, {**binding, term.variable: k}) for k in scope.world.span(term.variable)])


def _expectation(scope: Scope, term: terms.Expectation, binding: Binding) -> Value:
    weights = enumerate(scope.world.weights, 1)
    parts = [multiply(scalar(weight), scope.value(term.body, {**binding, OUTCOME: k})) for k, weight in weights]
    return add(*[_charged(scope, part) for part in parts])


def _everywhere(scope: Scope, cell: Cell) -> list[Cell]:
    """The cell at each outcome: a random symbol is moved at all of them together."""
    return [(cell[0], cell[1], k + 1) for k in range(len(scope.world.weights))] if cell[2] else [cell]


def _derivative(scope: Scope, term: terms.Derivative, binding: Binding) -> Value:
    world, tape = scope.world, Tape(scope.level + 1)
    cell, uses = world.cell(term.variable, binding), world.survey.uses
    if tape.level > MOST_DERIVATIVES:
        raise Undefined("it has too many derivatives")
    if scope.level and any(other in uses and cell[0] in uses[other].symbols for other, _, _ in scope.values):
        raise Undefined("it differentiates by a symbol and by another that is defined from it")
    shift = Taped(tape, fmpq_mat(*world.shape(cell[0])), [])
    moved = scope.changing({place: add(scope.lookup(place), shift) for place in _everywhere(scope, cell)}, deeper=1)
    body = moved.value(term.body, binding)
    rows, columns = shape(body)
    world.budget.spend(rows * columns * len(tape.steps) * 3**tape.level)
    slopes = [gradient(tape, body, single_entry(rows, columns, k)) for k in range(rows * columns)]
    if term.body.shape == terms.SCALAR:
        return slopes[0]
    return assembled(*[entry(slope, at=k) for slope in slopes for k in range(prod(shape(slope)))], rows=rows)


def _at(scope: Scope, term: terms.At, binding: Binding) -> Value:
    values = {}
    for symbol, value in term.values:
        for cell in _everywhere(scope, scope.world.cell(terms.Ref(symbol), binding)):
            values[cell] = scope.value(value, {**binding, OUTCOME: cell[2]} if cell[2] else binding)
    return scope.changing(values).value(term.body, binding)


_RULES: dict[type, Rule] = {
    terms.Constant: _constant,
    terms.Pi: lambda scope, term, binding: scalar(PI),
    terms.Count: lambda scope, term, binding: _rational(scope.world.number(term.index, binding)),
    terms.Indicator: _indicator,
    terms.Ref: lambda scope, term, binding: scope.lookup(scope.world.cell(term, binding)),
    terms.Identity: lambda scope, term, binding: identity(scope.world.size(term.size)),
    terms.Explicit: _explicit,
    terms.Blocks: _blocks,
    terms.Kronecker: _kronecker,
    terms.Stacked: _stacked,
    terms.MatrixFunction: _matrix_function,
    terms.Entry: _entry,
    terms.Add: lambda scope, term, binding: add(*[scope.value(part, binding) for part in term.terms]),
    terms.Multiply: _multiply,
    terms.Transposed: lambda scope, term, binding: functions.transposed(scope.value(term.body, binding)),
    terms.Raised: _remembered(_raised),
    terms.Function: _function,
    terms.Build: _remembered(_build),
    terms.Sum: _remembered(_sum),
    terms.Expectation: _remembered(_expectation),
    terms.Derivative: _remembered(_derivative),
    terms.At: _at,
}
