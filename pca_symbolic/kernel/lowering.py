"""Terms to the normal form, one entry at a time.

Derivatives are taken here, after definitions are unfolded and before any hypothesis is used, so a constraint is never
differentiated.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from ..terms import terms as t
from . import axioms
from .atoms import PI, Atoms, axes_of
from .labelling import SYMMETRIC
from .polynomials import (
    AT_MOST,
    DELTA,
    OUTCOMES,
    UNIT,
    VALUE,
    WEIGHT,
    OutOfReach,
    Polynomial,
    constant,
    range_of,
    total,
)

MOST_POWER = 32
_MOST_COFACTORS = 6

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


def _is_random(term: t.Ref) -> bool:
    """A symbol that is defined from a random one is random too, though it is not marked so."""
    return any(symbol.random for symbol in t.symbols(term))


class Lowering(Atoms):
    def __init__(self, orders: list[tuple[str, str]], symmetric: list[t.Symbol], expand: bool) -> None:
        super().__init__(orders, expand)
        self.symmetric = symmetric
        self.heads: dict[t.Symbol, str] = {}
        self.conditions: dict[Condition, None] = {}
        self.extents: set[str] = set()
        """The indices and ranges at which families are used."""
        self._fresh = count()
        self._entries: dict[object, tuple[t.Term, Polynomial]] = {}

    def index(self, index: t.Index, scope: Scope) -> str:
        if not isinstance(index, t.Variable):
            return fixed(index)
        require(":" not in index.name)
        free = "1" if index.range == 1 else f"v{index.name}:{'' if index.range is None else fixed(index.range)}"
        return dict(scope.indices).get(index, free)

    def positions(self, size: t.Size, name: str) -> list[str]:
        """The indices that cover an axis: a variable, or each numeral where small axes are written out."""
        return self.written_out(fixed(size)) or [f"{name}:{fixed(size)}"]

    def over(self, size: t.Size, body: Callable[[str], Polynomial]) -> Polynomial:
        indices = self.positions(size, f"k{next(self._fresh)}")
        return self.summed(body(indices[0]), indices[0]) if ":" in indices[0] else total(*map(body, indices))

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
                return self._picked(lambda a, b: self.entry(rows[a][b], scope=scope), len(rows), len(rows[0]), i, j)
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
            case t.Raised(body, exponent):
                require(body.shape[0] == body.shape[1] and exponent.shape == t.SCALAR)
                power = self.entry(exponent, scope=scope)
                if set(power) - {UNIT}:
                    raise OutOfReach("an exponent is not a number")
                return self._power(body, power.get(UNIT, Fraction()), i, j, scope)
            case t.Function(name, body):
                return self._function(name, body, scope)
            case t.Sum(variable, body) if variable.range is not None:
                return self.over(variable.range, lambda k: self.entry(body, i, j, scope.binding(variable, k)))
            case t.Expectation(body):
                outcome = f"k{next(self._fresh)}:{OUTCOMES}"
                self.know("≥", self.factor(WEIGHT, Scope().outcome))
                value = self.entry(body, i, j, scope._replace(outcome=outcome))
                return self.combine(value, {}, [(WEIGHT, (outcome,), 1)], {outcome: OUTCOMES})
            case t.Derivative(body, by):
                return self._derivative(body, by, i, j, scope)
            case t.At(body, values):
                require(all(symbol.shape == value.shape and not symbol.indices for symbol, value in values))
                return self.entry(body, i, j, scope._replace(calls=(_Call(values, scope), *scope.calls)))
        raise OutOfReach(f"it has no rule for {type(term).__name__}")

    def _presuppose(self, kind: str, term: t.Term, scope: Scope) -> None:
        """In a function's body, the condition is on the arguments, and not on the parameters."""
        for call in scope.calls:
            term = t.At(term, call.values) if dict(call.values).keys() & t.symbols(term) else term
        self.conditions[kind, term] = None

    def _head(self, term: t.Ref, i: str, j: str, scope: Scope) -> tuple[str, tuple[str, ...]]:
        symbol = term.symbol
        if symbol not in self.heads:
            namesakes = sum(other.name == symbol.name for other in self.heads)
            self.heads[symbol] = f"<{symbol.name}>{namesakes}" + SYMMETRIC * (symbol in self.symmetric)
        members = [self.index(index, scope) for index in term.indices]
        self.extents.update(range_of(member) if ":" in member else member for member in members)
        axes = [index for index, size in zip((i, j), symbol.shape, strict=True) if size != 1]
        return self.heads[symbol], (*[scope.outcome] * symbol.random, *members, *axes)

    def _reference(self, term: t.Ref, i: str, j: str, scope: Scope) -> Polynomial:
        symbol = term.symbol
        require(len(term.indices) == len(symbol.indices))
        for call in scope.calls:
            if value := dict(call.values).get(symbol):
                # A parameter that is not random stays a constant under the expectations in the function's body.
                outcome = (scope if _is_random(term) else call.scope).outcome
                return self.entry(value, i, j, call.scope._replace(outcome=outcome))
        if symbol.definition is not None and symbol not in scope.free:
            require(symbol.definition.shape == symbol.shape)
            members = tuple(zip(symbol.indices, (self.index(index, scope) for index in term.indices), strict=True))
            return self.entry(symbol.definition, i, j, scope._replace(indices=members))
        if symbol.opaque and (scope.free or scope.calls or (scope.outcome != Scope().outcome and not symbol.random)):
            raise OutOfReach(f"how {symbol.name} depends on the variable is not known")
        head, indices = self._head(term, i, j, scope)
        return self.factor(head, *indices)

    def _derivative(self, body: t.Term, variable: t.Ref, i: str, j: str, scope: Scope) -> Polynomial:
        symbol = variable.symbol
        if symbol in self.symmetric:
            raise OutOfReach(f"{symbol.name} is symmetric, so its entries are not free to differentiate by")
        # With a = 2x and b = 3x, db/da is not 0, though b does not mention a.
        used = set(t.symbols(body))
        hidden = symbol not in used and not used.isdisjoint(t.symbols(variable))
        if scope.calls or hidden or _is_random(variable) or (symbol.definition and set(scope.free) - {symbol}):
            raise OutOfReach("the variable of a derivative is random, or depends on another")
        if t.SCALAR in (body.shape, variable.shape):
            own, by = (i, j), (i, j)
        else:
            require(body.shape[1] == variable.shape[1] == 1)
            own, by = (i, "1"), (j, "1")
        inside = scope._replace(free=(*scope.free, symbol))
        # The derivative is taken at variables of its own, which nothing in the body can coincide with.
        head, indices = self._head(variable, *by, scope)
        apart = tuple(f"k{next(self._fresh)}:" for _ in indices)
        value = self.entry(body, *own, inside)
        before = len(self.invertible), len(self.atoms)
        result = self.combine(self.derivative(value, head, apart), dict(zip(apart, indices, strict=True)), (), {})
        if before != (len(self.invertible), len(self.atoms)):
            self._presuppose("smooth", body, scope)
        if symbol.definition is not None and not scope.free:
            stands_for = self.entry(variable, *by, scope), self.entry(variable, *by, inside)
            self.know("=", total(*stands_for, weights=(1, -1)))
        return result

    def _picked(self, cell: Callable[[int, int], Polynomial], rows: int, columns: int, i: str, j: str) -> Polynomial:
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
        # Fresh variables first: the term may be evaluated at the row or column variable of an enclosing matrix.
        apart = [f"k{next(self._fresh)}:{size}" for _ in range(2)]
        value = self.entry(term, apart[0], apart[1], scope)
        return self.combine(value, dict(zip(apart, axes_of(size), strict=True)), (), {}), size

    def _structure(self, term: t.Term, scope: Scope) -> t.Term:
        """The term with any name at its top unfolded, so that products can be seen."""
        while isinstance(term, t.Ref) and term.symbol.definition and not (term.indices or scope.free or scope.calls):
            term = term.symbol.definition
        return term

    def _power(self, body: t.Term, power: Fraction, i: str, j: str, scope: Scope) -> Polynomial:
        size = body.shape[0]
        if abs(power) > MOST_POWER and not (
            size == 1 and set(self.entry(body, scope=scope)) <= {UNIT} and abs(power) < 999
        ):
            raise OutOfReach(f"a power is above {MOST_POWER}")
        if power.denominator > 2:
            raise OutOfReach("it takes a root other than the square root")
        if power == 0:
            return self.factor(DELTA, i, j)
        if power == 1:
            return self.entry(body, i, j, scope)
        if power == Fraction(1, 2):
            self._presuppose("nonnegative" if size == 1 else "semi-definite", body, scope)
            if size == 1:
                self.know("≥", value := self.entry(body, scope=scope))
                return self.root(value)
            return self._of_matrix(
                body, i, j, scope, self.root, lambda m, n: self.term([self.atom("matrix-root", m, n)], {})
            )
        if power == -1:
            self._presuppose("nonzero" if size == 1 else "invertible", body, scope)
            return self._inverse(body, i, j, scope)
        base = t.Raised(body, t.HALF) if power.denominator == 2 else body
        base = t.Raised(base, t.MINUS_ONE) if power < 0 else base
        half, odd = divmod(abs(power.numerator), 2)
        part = t.Raised(base, t.Constant(Fraction(half)))
        return self.entry(t.Multiply(t.Multiply(part, part), base) if odd else t.Multiply(part, part), i, j, scope)

    def _of_matrix(
        self,
        body: t.Term,
        i: str,
        j: str,
        scope: Scope,
        of_scalar: Callable[[Polynomial], Polynomial],
        of_matrix: Callable[[Polynomial, str], Polynomial],
    ) -> Polynomial:
        """A function of a square matrix, which acts on a diagonal one entry by entry."""
        matrix, size = self.square(body, scope)
        row, column = axes_of(size)
        delta, diagonal = self.factor(DELTA, row, column), self.combine(matrix, {column: row}, (), {})
        plain = self.product(delta, diagonal) == matrix
        value = self.product(delta, of_scalar(diagonal)) if plain else of_matrix(matrix, size)
        return self.combine(value, {row: i, column: j}, (), {})

    def _inverse(self, body: t.Term, i: str, j: str, scope: Scope) -> Polynomial:
        size = body.shape[0]
        if size == 1:
            return self.reciprocal(self.entry(body, scope=scope))
        if self.expand and isinstance(size, int) and size <= _MOST_COFACTORS:
            whole = list(range(size))
            scale = self.reciprocal(self._minor(body, whole, whole, scope))

            def cofactor(a: int, b: int) -> Polynomial:
                minor = self._minor(body, [k for k in whole if k != b], [k for k in whole if k != a], scope)
                return self.product(constant((-1) ** (a + b)), minor, scale)

            return self._picked(cofactor, size, size, i, j)
        match self._structure(body, scope):
            case t.Multiply(a, b) if a.shape[0] == a.shape[1] and b.shape[0] == b.shape[1]:
                return self.entry(t.Multiply(t.Raised(b, t.MINUS_ONE), t.Raised(a, t.MINUS_ONE)), i, j, scope)
            case t.Raised(inner, t.Constant(power)) if power.denominator == 1:
                self.entry(body, i, j, scope)
                return self._power(inner, -power, i, j, scope)
        return self._of_matrix(body, i, j, scope, self.reciprocal, self.inverse)

    def _minor(self, body: t.Term, rows: list[int], columns: list[int], scope: Scope) -> Polynomial:
        parts = [
            self.product(entry, self._minor(body, rows[1:], [c for c in columns if c != column], scope))
            if entry
            else {}
            for column in columns
            for entry in [self.entry(body, str(rows[0] + 1), str(column + 1), scope)]
        ]
        return total(*parts, weights=((-1) ** k for k in count())) if rows else constant(1)

    def _determinant(self, body: t.Term, scope: Scope) -> Polynomial:
        size = body.shape[0]
        require(size == body.shape[1])
        if isinstance(size, int) and (size == 1 or (self.expand and size <= _MOST_COFACTORS)):
            return self._minor(body, list(range(size)), list(range(size)), scope)
        self.axioms.add(axioms.DETERMINANTS)
        matrix, name = self.square(body, scope)
        match self._structure(body, scope):
            case t.Multiply(a, b) if a.shape == b.shape:
                return self.product(self._determinant(a, scope), self._determinant(b, scope))
            case t.Raised(inner, t.Constant(power)) if power.denominator == 1:
                return self._power(t.Function("det", inner), power, "1", "1", scope)
        if not matrix or matrix == self.factor(DELTA, *axes_of(name)):
            return constant(bool(matrix))
        return self.term([self.atom("det", matrix, name)], {})

    def _function(self, name: str, body: t.Term, scope: Scope) -> Polynomial:
        rows, columns = body.shape
        if name == "norm":
            return self.root(self.squared_norm(body, scope))
        require(rows == columns)
        if name == "tr":
            return self.over(rows, lambda k: self.entry(body, k, k, scope))
        if name == "det":
            return self._determinant(body, scope)
        if name in ("max-eigenvalue", "min-eigenvalue"):
            self._presuppose("symmetric", body, scope)
            return (
                self.entry(body, scope=scope)
                if rows == 1
                else self.term([self.atom(name, *self.square(body, scope))], {})
            )
        if name not in ("sin", "cos", "log", "exp"):
            raise OutOfReach(f"it has no rule for {name}")
        require(rows == 1)
        value = self.entry(body, scope=scope)
        if name in ("sin", "cos"):
            return self.cosine_and_sine(value)[name == "sin"]
        if name == "log":
            self._presuppose("positive", body, scope)
        return self.term([self.atom(name, value)], {})

    def squared_norm(self, body: t.Term, scope: Scope) -> Polynomial:
        def square(a: str, b: str) -> Polynomial:
            return self.product(self.entry(body, a, b, scope), self.entry(body, a, b, scope))

        return self.over(body.shape[0], lambda a: self.over(body.shape[1], lambda b: square(a, b)))
