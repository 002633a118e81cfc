"""Terms to the normal form, one entry at a time: symbols, sums and products. `functions` adds the rest."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from ..terms import sizes
from ..terms import terms as t
from .atoms import PI, axes_of
from .elementary import Elementary
from .labelling import SYMMETRIC
from .polynomials import (
    AT_MOST,
    DELTA,
    OUTCOMES,
    VALUE,
    WEIGHT,
    OutOfReach,
    Polynomial,
    constant,
    range_of,
    total,
)

Condition = tuple[str, t.Term]
"""What a term must be for the formula to be defined: "nonzero", "invertible", "nonnegative", and so on."""


@dataclass(frozen=True, eq=False)
class _Call:
    """The values that an `At` gives. It is hashed by identity, or each level of calls would double the cost."""

    values: tuple[tuple[t.Symbol, t.Term], ...]
    scope: "Scope"


class Scope(NamedTuple):
    indices: tuple[tuple[t.Variable, str], ...] = ()
    calls: tuple[_Call, ...] = ()
    """The innermost first."""
    free: tuple[t.Symbol, ...] = ()
    """The variables of the derivatives around the term."""
    outcome: str = f"outcome:{OUTCOMES}"

    def binding(self, variable: t.Variable, index: str) -> "Scope":
        return self._replace(indices=(*self.indices, (variable, index)))


def require(fits: bool) -> None:
    if not fits:
        raise OutOfReach("the shapes do not fit")


def fixed(size: t.Size) -> str:
    """The spelling of a size. Letters get a prefix, so that no name can pass for another kind of index."""
    require(size >= 1 if isinstance(size, int) else ":" not in size)
    return str(size) if isinstance(size, int) else f"_{size}"


def is_random(term: t.Ref) -> bool:
    """A symbol that is defined from a random one is random too, though it is not marked so."""
    return any(symbol.random for symbol in t.symbols(term))


class Lowering(Elementary):
    def __init__(self, orders: list[tuple[str, str]], symmetric: list[t.Symbol], expand: bool) -> None:
        super().__init__(orders, expand)
        self.symmetric = symmetric
        self.heads: dict[t.Symbol, str] = {}
        self.stated = False
        """Whether the claim and the facts are all lowered. A term that comes later may presuppose nothing new."""
        self.extents: set[str] = set()
        """The indices and ranges at which families are used."""
        self._entries: dict[object, tuple[t.Term, Polynomial]] = {}
        """Each with its term, which is kept so that no other takes its identity."""

    def index(self, index: t.Index, scope: Scope) -> str:
        if not isinstance(index, t.Variable):
            return fixed(index)
        require(":" not in index.name)
        free = "1" if index.range == 1 else f"v{index.name}:{'' if index.range is None else fixed(index.range)}"
        return dict(scope.indices).get(index, free)

    def positions(self, size: t.Size, name: str) -> list[str]:
        """The indices that cover an axis: a variable; or, written out, each numeral, and the last place of n + 1."""
        if self.expand and sizes.is_compound(size) and 0 < sizes.parts(size).get((), 0) < 4 and sizes.least(size):
            return [*self.positions(sizes.minus(size, 1), name), fixed(size)]
        return self.written_out(fixed(size)) or [f"{name}:{fixed(size)}"]

    def over(self, size: t.Size, body: Callable[[str], Polynomial]) -> Polynomial:
        indices = self.positions(size, self.fresh("")[:-1])
        parts = [self.summed(body(index), index) if ":" in index else body(index) for index in indices]
        return parts[0] if len(parts) == 1 else total(*parts)

    def entry(self, term: t.Term, i: str = "1", j: str = "1", scope: Scope = Scope()) -> Polynomial:  # noqa: B008
        i, j = ("1" if size == 1 else index for size, index in zip(term.shape, (i, j), strict=True))
        key = id(term), i, j, scope
        if key not in self._entries:
            self.term([], {})  # Counts against the budget.
            self._entries[key] = term, self._entry(term, i, j, scope)
        return self._entries[key][1]

    def _entry(self, term: t.Term, i: str, j: str, scope: Scope) -> Polynomial:
        match term:
            case t.Constant(number):
                return constant(number)
            case t.Pi():
                self.not_zero((PI, (), 1))
                return self.factor(PI)
            case t.Count(index):
                value = self.factor(VALUE, self.index(index, scope))
                self.know("≥", total(value, constant(-1)))
                return value
            case t.Indicator("=" | "≤" as sign, a, b):
                return self.factor(DELTA if sign == "=" else AT_MOST, self.index(a, scope), self.index(b, scope))
            case t.Ref():
                return self._reference(term, i, j, scope)
            case t.Identity():
                return self.factor(DELTA, i, j)
            case t.Build(row, column, body):
                require(body.shape == t.SCALAR and row != column)
                return self.entry(body, scope=scope.binding(row, i).binding(column, j))
            case t.Explicit(rows):
                require(all(len(row) == len(rows[0]) and all(x.shape == t.SCALAR for x in row) for row in rows))
                return self.picked(lambda a, b: self.entry(rows[a][b], scope=scope), len(rows), len(rows[0]), i, j)
            case t.Entry(body, row, column):
                return self.entry(body, self.index(row, scope), self.index(column, scope), scope)
            case t.Add(parts):
                require(all(part.shape == term.shape for part in parts))
                return total(*(self.entry(part, i, j, scope) for part in parts))
            case t.Multiply(a, b) if t.SCALAR in (a.shape, b.shape):
                return self.product(self.entry(a, i, j, scope), self.entry(b, i, j, scope))
            case t.Multiply(a, b):
                require(a.shape[1] == b.shape[0])
                return self.over(
                    b.shape[0], lambda k: self.product(self.entry(a, i, k, scope), self.entry(b, k, j, scope))
                )
            case t.Transposed(body):
                return self.entry(body, j, i, scope)
            case t.Sum(variable, body) if variable.range is not None:
                return self.over(variable.range, lambda k: self.entry(body, i, j, scope.binding(variable, k)))
            case t.Expectation(body):
                outcome = self.fresh(OUTCOMES)
                self.know("≥", self.factor(WEIGHT, Scope().outcome))
                value = self.entry(body, i, j, scope._replace(outcome=outcome))
                return self.combine(value, {}, [(WEIGHT, (outcome,), 1)], {outcome: OUTCOMES})
            case t.At(body, values):
                require(all(symbol.shape == value.shape and not symbol.indices for symbol, value in values))
                return self.entry(body, i, j, scope._replace(calls=(_Call(values, scope), *scope.calls)))
        raise OutOfReach(f"it has no rule for {type(term).__name__}")

    def head(self, term: t.Ref, i: str, j: str, scope: Scope) -> tuple[str, tuple[str, ...]]:
        symbol = term.symbol
        if symbol not in self.heads:
            namesakes = sum(other.name == symbol.name for other in self.heads)
            self.heads[symbol] = f"<{symbol.name}>{namesakes}" + SYMMETRIC * (symbol in self.symmetric)
        members = [self.index(index, scope) for index in term.indices]
        if not self.stated:
            self.extents.update(range_of(member) if ":" in member else member for member in members)
        axes = [index for index, size in zip((i, j), symbol.shape, strict=True) if size != 1]
        # A derivative moves each entry of its variable on its own, so there a symmetric matrix is not symmetric.
        head = self.heads[symbol].removesuffix(SYMMETRIC) if symbol in scope.free else self.heads[symbol]
        return head, (*[scope.outcome] * symbol.random, *members, *axes)

    def _reference(self, term: t.Ref, i: str, j: str, scope: Scope) -> Polynomial:
        symbol = term.symbol
        require(len(term.indices) == len(symbol.indices))
        for call in scope.calls:
            if value := dict(call.values).get(symbol):
                # A parameter that is not random stays a constant under the expectations in the function's body.
                outcome = (scope if is_random(term) else call.scope).outcome
                return self.entry(value, i, j, call.scope._replace(outcome=outcome))
        if symbol.definition is not None and symbol not in scope.free:
            require(symbol.definition.shape == symbol.shape)
            members = tuple(zip(symbol.indices, (self.index(index, scope) for index in term.indices), strict=True))
            return self.entry(symbol.definition, i, j, scope._replace(indices=members))
        if symbol.opaque and (scope.free or scope.calls or (scope.outcome != Scope().outcome and not symbol.random)):
            raise OutOfReach(f"how {symbol.name} depends on the variable is not known")
        head, indices = self.head(term, i, j, scope)
        return self.factor(head, *indices)

    def picked(self, cell: Callable[[int, int], Polynomial], rows: int, columns: int, i: str, j: str) -> Polynomial:
        """Entry (i, j) of a matrix that is given cell by cell."""
        picks = (
            (a, b, self.term([(DELTA, (i, str(a + 1)), 1), (DELTA, (j, str(b + 1)), 1)], {}))
            for a in ([int(i) - 1] if i.isdigit() else range(rows))
            for b in ([int(j) - 1] if j.isdigit() else range(columns))
        )
        require(all(not index.isdigit() or int(index) <= size for index, size in ((i, rows), (j, columns))))
        return total(*(self.product(pick, cell(a, b)) for a, b, pick in picks))

    def square(self, term: t.Term, scope: Scope) -> tuple[Polynomial, str]:
        """A square matrix in its row and column variables, and its size."""
        require(term.shape[0] == term.shape[1])
        size = fixed(term.shape[0])
        key = id(term), scope
        if key not in self._entries:
            # Fresh variables first: the term may be evaluated at the row or column variable of an enclosing matrix.
            i, j = self.fresh(size), self.fresh(size)
            value = self.entry(term, i, j, scope)
            self._entries[key] = term, self.at(value, dict(zip((i, j), axes_of(size), strict=True)))
        return self._entries[key][1], size

    def squared_norm(self, body: t.Term, scope: Scope) -> Polynomial:
        def square(a: str, b: str) -> Polynomial:
            return self.product(self.entry(body, a, b, scope), self.entry(body, a, b, scope))

        return self.over(body.shape[0], lambda a: self.over(body.shape[1], lambda b: square(a, b)))
