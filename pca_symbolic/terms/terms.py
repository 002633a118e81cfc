"""A formula as it is meant: real matrices of symbolic size. The kernel and the refuter share this, and only this.

Every term has a shape. A scalar is 1 by 1, and a vector is a column or a row. A size is a positive whole number,
a letter that stands for one, or a sum or product of those (see `sizes`). A relation holds for every value of its free
`Variable`s, and for every outcome.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TypeVar

from ..records import Record, field_names, kept, once
from .sizes import Size as Size
from .sizes import plus, times

Shape = tuple[Size, Size]
SCALAR: Shape = (1, 1)


@dataclass(frozen=True)
class Variable:
    """An index that runs from 1 to its range. With no range, it takes every value at which its families are used."""

    name: str
    range: Size | None


Index = Size | Variable
"""A number, a letter with one fixed value (any size is one), or a variable."""


@dataclass(frozen=True, eq=False)
class Symbol:
    """Two symbols are the same only if they are the same object, so a redefinition is a new symbol."""

    name: str
    """In LaTeX, for messages."""
    shape: Shape = SCALAR
    indices: tuple[Variable, ...] = ()
    """A family such as x_i has a member of this shape for each value of these."""
    definition: Term | None = None
    """What it abbreviates, in terms of `indices`. A derivative sees through a definition, and through nothing else."""
    random: bool = False
    """It has a value for each outcome. The other symbols are constants under an `Expectation`."""
    opaque: bool = False
    """It depends on other symbols in an unknown way: it cannot be differentiated, nor chosen for a counterexample."""


@dataclass(frozen=True)
class Term(Record):
    """The operators build terms as they are written, and simplify nothing."""

    @once
    def shape(self) -> Shape:
        return self._shape()

    def _shape(self) -> Shape:
        return SCALAR

    def __add__(self, other: Term) -> Term:
        return Add((self, other))

    def __neg__(self) -> Term:
        return Multiply(MINUS_ONE, self)

    def __sub__(self, other: Term) -> Term:
        return Add((self, -other))

    def __mul__(self, other: Term) -> Term:
        return Multiply(self, other)

    def __pow__(self, exponent: Term | Fraction | int) -> Term:
        return Raised(self, exponent if isinstance(exponent, Term) else Constant(Fraction(exponent)))

    @property
    def T(self) -> Term:
        return Transposed(self)


@dataclass(frozen=True)
class Constant(Term):
    value: Fraction
    places: int = field(default=0, compare=False)
    """How many decimal places it was written with. Its value is exact all the same."""


@dataclass(frozen=True)
class Pi(Term):
    pass


@dataclass(frozen=True)
class Count(Term):
    """A size or an index as a number."""

    index: Index


@dataclass(frozen=True)
class Indicator(Term):
    """1 if the two indices are so related, and otherwise 0. With "=" it is Kronecker's delta."""

    relation: str
    """One of "=" or "≤"."""
    left: Index
    right: Index


@dataclass(frozen=True)
class Ref(Term):
    symbol: Symbol
    indices: tuple[Index, ...] = ()

    def _shape(self) -> Shape:
        return self.symbol.shape


@dataclass(frozen=True)
class Identity(Term):
    size: Size

    def _shape(self) -> Shape:
        return self.size, self.size


@dataclass(frozen=True)
class Build(Term):
    """The matrix whose entries are a scalar body. An axis of size 1 has a variable of range 1."""

    row: Variable
    column: Variable
    body: Term

    def _shape(self) -> Shape:
        assert self.row.range is not None and self.column.range is not None
        return self.row.range, self.column.range


@dataclass(frozen=True)
class Explicit(Term):
    rows: tuple[tuple[Term, ...], ...]

    def _shape(self) -> Shape:
        return len(self.rows), len(self.rows[0])


@dataclass(frozen=True)
class Blocks(Term):
    """The blocks of a row have one height, and those of a column one width."""

    rows: tuple[tuple[Term, ...], ...]

    def _shape(self) -> Shape:
        return plus(*(row[0].shape[0] for row in self.rows)), plus(*(cell.shape[1] for cell in self.rows[0]))


@dataclass(frozen=True)
class Kronecker(Term):
    left: Term
    right: Term

    def _shape(self) -> Shape:
        return times(self.left.shape[0], self.right.shape[0]), times(self.left.shape[1], self.right.shape[1])


@dataclass(frozen=True)
class Stacked(Term):
    """vec: the columns, one under another."""

    body: Term

    def _shape(self) -> Shape:
        return times(*self.body.shape), 1


@dataclass(frozen=True)
class MatrixFunction(Term):
    """exp, of a square matrix; or pinv, Moore and Penrose's inverse of any."""

    name: str
    body: Term

    def _shape(self) -> Shape:
        return self.body.shape[1], self.body.shape[0]


@dataclass(frozen=True)
class Entry(Term):
    body: Term
    row: Index
    column: Index


@dataclass(frozen=True)
class Add(Term):
    terms: tuple[Term, ...]

    def _shape(self) -> Shape:
        return self.terms[0].shape


@dataclass(frozen=True)
class Multiply(Term):
    """Scaling if either is a scalar, and otherwise the matrix product."""

    left: Term
    right: Term

    def _shape(self) -> Shape:
        if SCALAR in (self.left.shape, self.right.shape):
            return self.right.shape if self.left.shape == SCALAR else self.left.shape
        return self.left.shape[0], self.right.shape[1]


@dataclass(frozen=True)
class Transposed(Term):
    body: Term

    def _shape(self) -> Shape:
        return self.body.shape[1], self.body.shape[0]


@dataclass(frozen=True)
class Raised(Term):
    """A scalar or square matrix to a scalar power. A negative one inverts it; a half is the semi-definite root."""

    body: Term
    exponent: Term

    def _shape(self) -> Shape:
        return self.body.shape


@dataclass(frozen=True)
class Function(Term):
    """A function with a scalar value.

    Of a scalar: sin, cos, log, exp, and support, which is 0 at 0 and otherwise 1.
    Of a square matrix: tr, det. Of a symmetric one: max-eigenvalue, min-eigenvalue.
    Of anything: rank, and norm, the root of the sum of the squared entries (so also the absolute value).
    """

    name: str
    body: Term


@dataclass(frozen=True)
class Sum(Term):
    """Over the variable's whole range. A partial sum has an `Indicator` in its body."""

    variable: Variable
    body: Term

    def _shape(self) -> Shape:
        return self.body.shape


@dataclass(frozen=True)
class Expectation(Term):
    """The sum over finitely many outcomes, with weights that are not negative and add up to 1."""

    body: Term

    def _shape(self) -> Shape:
        return self.body.shape


@dataclass(frozen=True)
class Derivative(Term):
    """With the variable's entries free, and every other undefined symbol constant, at the variable's value.

    A scalar's derivative has the shape of the variable, and a derivative by a scalar the shape of the body. That of a
    column by a column has a row for each entry of the body. A defined variable is free here too.
    """

    body: Term
    variable: Ref

    def _shape(self) -> Shape:
        if SCALAR in (self.body.shape, self.variable.shape):
            return self.variable.shape if self.body.shape == SCALAR else self.body.shape
        return self.body.shape[0], self.variable.shape[0]


@dataclass(frozen=True)
class At(Term):
    """The body, with symbols (not families) given other values, inside definitions too: a function at a point."""

    body: Term
    values: tuple[tuple[Symbol, Term], ...]

    def _shape(self) -> Shape:
        return self.body.shape


@dataclass(frozen=True)
class Optimum(Term):
    """Of a scalar body, over some set of values of the variables on which the facts hold: one set for a whole relation.

    The kind is max or min for the value, and argmax or argmin for the set of places, which has no shape of its own.
    """

    kind: str
    variables: tuple[Symbol, ...]
    body: Term


@dataclass(frozen=True)
class Relation(Record):
    """Between terms of one shape.

    "=" and "≠" (some entry differs) take any shape, "≤" and "<" scalars. "⪯" and "≺" say that right - left is
    symmetric and positive semi-definite, or definite. A relation holds only where both sides are defined.
    """

    sign: str
    left: Term
    right: Term


ZERO, ONE, MINUS_ONE, TWO, HALF = (Constant(Fraction(x)) for x in ("0", "1", "-1", "2", "1/2"))


def filled(shape: Shape, value: Term = ZERO) -> Term:
    return value if shape == SCALAR else Build(Variable("row", shape[0]), Variable("column", shape[1]), value)


def product_over(variable: Variable, body: Term) -> Term:
    """Over the variable's whole range. It is the determinant of a diagonal matrix, and needs no rules of its own."""
    other = Variable(variable.name + "~product", variable.range)
    return Function("det", Build(variable, other, Indicator("=", variable, other) * body))


def as_product(term: Term) -> tuple[Variable, Term] | None:
    """The variable and the body that `product_over` made this term from."""
    match term:
        case Function("det", Build(row, column, Multiply(Indicator("=", a, b), body))) if (a, b) == (row, column):
            return None if column in free_variables(body) else (row, body)
    return None


def minus(left: Term, right: Term) -> Term:
    return Add((left, Multiply(MINUS_ONE, right)))


Part = TypeVar("Part", bound=Term | Relation)


def children(part: Term | Relation) -> tuple[Term, ...]:
    return part.parts


def subterms(*parts: Term | Relation) -> Iterator[Term]:
    """Every term in these, and in the definitions that they use, each definition once."""
    pending, unfolded = list(reversed(parts)), set()
    while pending:
        part = pending.pop()
        if type(part) is not Relation:
            yield part  # type: ignore[misc]
        if type(part) is not Ref:
            pending += reversed(part.parts)
        elif part.symbol.definition is not None and part.symbol not in unfolded:
            unfolded.add(part.symbol)
            pending.append(part.symbol.definition)


def symbols(*parts: Term | Relation) -> list[Symbol]:
    """In order of appearance, through definitions."""
    return list({symbol: None for part in parts for symbol in _symbols(part)})


@kept
def _symbols(part: Term | Relation) -> dict[Symbol, None]:
    return dict.fromkeys(x.symbol for x in subterms(part) if type(x) is Ref)


def moved(*parts: Term | Relation) -> frozenset[Symbol]:
    """The symbols that a function is applied in the place of, or differentiated by."""
    return frozenset().union(*map(_moved, parts))


@kept
def _moved(part: Term | Relation) -> frozenset[Symbol]:
    own = list(subterms(part))
    found = [x.variable.symbol for x in own if isinstance(x, Derivative)]
    return frozenset(found).union(*(dict(x.values) for x in own if isinstance(x, At)))


def with_children(part: Part, change: Callable[[Term], Term]) -> Part:
    """The term or relation with each of its children changed."""
    return part.changed(change) if part.parts else part  # type: ignore[return-value]


def free_variables(part: Term | Relation) -> list[Variable]:
    own = [getattr(part, name) for name in field_names(type(part))]  # type: ignore[arg-type]
    bound = [value for value in own if isinstance(value, Variable)] if isinstance(part, Sum | Build) else []
    found = [value for value in (*own, *getattr(part, "indices", ())) if isinstance(value, Variable)]
    found += [variable for child in children(part) for variable in free_variables(child)]
    return [variable for variable in dict.fromkeys(found) if variable not in bound]
