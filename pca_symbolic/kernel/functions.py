"""Powers, named functions and derivatives of terms, with the conditions under which they are defined.

Derivatives are taken here, after definitions are unfolded and before any hypothesis is used, so a constraint is never
differentiated.
"""

from fractions import Fraction
from itertools import count

from ..terms import terms as t
from . import axioms
from .arrangements import Arrangements
from .atoms import Statement, axes_of
from .lowering import Condition, Scope, fixed, is_random, require
from .polynomials import (
    DELTA,
    UNIT,
    VALUE,
    OutOfReach,
    Polynomial,
    constant,
    difference,
    range_of,
    total,
    variables,
)

MOST_POWER = 32
_MOST_COFACTORS = 6
_SIGNS = {"nonzero": "≠", "nonnegative": "≥", "positive": "≥≠"}

PROBE = "probe"
"""An arbitrary vector, which no term can mention."""


class Obligation(OutOfReach):
    """A term that a certificate brings in is defined only if these statements hold, and they are not known."""

    def __init__(self, statements: list[Statement]) -> None:
        super().__init__("a term is not known to be defined")
        self.statements = statements


class Functions(Arrangements):
    def __init__(self, orders: list[tuple[str, str]], symmetric: list[t.Symbol], expand: bool) -> None:
        super().__init__(orders, symmetric, expand)
        self.conditions: dict[Condition, bool] = {}
        """Each with whether the formula has no meaning without it. Otherwise it is only the kernel that needs it."""
        self.determinants = False
        """Whether to draw what follows about determinants."""

    def holds(self, statement: Statement) -> bool:
        return statement in self.known or (not statement.terms and statement.sign in ("=", "≥"))

    def _entry(self, term: t.Term, i: str, j: str, scope: Scope) -> Polynomial:
        match term:
            case t.Raised(body, exponent):
                require(body.shape[0] == body.shape[1] and exponent.shape == t.SCALAR)
                return self._raised(body, self.entry(exponent, scope=scope), i, j, scope)
            case t.Function(name, body):
                return self._function(name, body, scope)
            case t.MatrixFunction("exp", body):
                self.axioms.add(axioms.MATRIX_EXPONENTIAL)
                if body.shape == t.SCALAR:
                    return self._function("exp", body, scope)
                return self._of_matrix("matrix-exp", body, i, j, scope)
            case t.MatrixFunction("pinv", body):
                # Only a square matrix is an atom's argument, and X⁺ = (XᵀX)⁺ Xᵀ.
                self.axioms.add(axioms.PSEUDO_INVERSE)
                gram = body.T * body
                return self.over(
                    body.shape[1],
                    lambda k: self.product(
                        self._of_matrix("matrix-pinv", gram, i, k, scope), self.entry(body, j, k, scope)
                    ),
                )
            case t.Derivative(body, by):
                return self._derivative(body, by, i, j, scope)
        return super()._entry(term, i, j, scope)

    def grant(self, kind: str, term: t.Term, scope: Scope) -> Statement:
        """The statement that the term meets this condition, whatever its free indices are called."""
        value, size = self.square(term, scope)
        free = [variable for variable in variables(value) if variable not in axes_of(size)]
        return Statement.of(kind, self.at(value, {v: f"g{k}:{range_of(v)}" for k, v in enumerate(free)}))

    def obligations(self, kind: str, term: t.Term, scope: Scope) -> list[Statement]:
        """Statements which together say that the term meets this condition."""
        if kind == "invertible":
            return [Statement.of("≠", self._determinant(term, scope))]
        if kind in _SIGNS:
            return [Statement.of(sign, self.entry(term, scope=scope)) for sign in _SIGNS[kind]]
        matrix, size = self.square(term, scope)
        form = self.combine(
            matrix, {}, [(PROBE, (axis,), 1) for axis in axes_of(size)], dict.fromkeys(axes_of(size), size)
        )
        symmetry = Statement.of("=", difference(matrix, self.flipped(matrix, size)))
        return [symmetry] if kind == "symmetric" else [symmetry, Statement.of("≥", form)]

    def _presuppose(self, kind: str, term: t.Term, scope: Scope, written: bool = True) -> None:
        granted = None if kind == "smooth" else self.grant(kind, term, scope)
        if self.stated and granted not in self.known:
            needed = self.obligations(kind, term, scope) if granted else [Statement("≠", ())]
            if not all(map(self.holds, needed)):
                raise Obligation(needed)
        if granted:
            self.known[granted] = None
        if kind in ("nonnegative", "positive"):
            self.known.update(dict.fromkeys(self.obligations(kind, term, scope)))
        # In a function's body, the condition is on the arguments, and not on the parameters.
        for call in scope.calls:
            term = t.At(term, call.values) if dict(call.values).keys() & t.symbols(term) else term
        self.conditions[kind, term] = written and self.conditions.get((kind, term), True)

    def _derivative(self, body: t.Term, variable: t.Ref, i: str, j: str, scope: Scope) -> Polynomial:
        symbol = variable.symbol
        # With a = 2x and b = 3x, db/da is not 0, though b does not mention a.
        used = set(t.symbols(body))
        hidden = symbol not in used and not used.isdisjoint(t.symbols(variable))
        if scope.calls or hidden or is_random(variable) or (symbol.definition and set(scope.free) - {symbol}):
            raise OutOfReach("the variable of a derivative is random, or depends on another")
        if t.SCALAR in (body.shape, variable.shape):
            own, by = (i, j), (i, j)
        else:
            require(body.shape[1] == variable.shape[1] == 1)
            own, by = (i, "1"), (j, "1")
        inside = scope._replace(free=(*scope.free, symbol))
        # The derivative is taken at variables of its own, which nothing in the body can coincide with.
        head, indices = self.head(variable, *by, inside)
        apart = tuple(self.fresh("") for _ in indices)
        value = self.entry(body, *own, inside)
        before = len(self.invertible), len(self.atoms)
        result = self.at(self.derivative(value, head, apart), dict(zip(apart, indices, strict=True)))
        if before != (len(self.invertible), len(self.atoms)):
            self._presuppose("smooth", body, scope, written=False)
        if symbol.definition is not None and not scope.free:
            self.know("=", difference(self.entry(variable, *by, scope), self.entry(variable, *by, inside)))
        there = self.head(variable, *by, scope)[0]
        return result if there == head else self.substituted(result, head, there)

    def _structure(self, term: t.Term, scope: Scope) -> t.Term:
        """The term with any name at its top unfolded, so that products can be seen."""
        while isinstance(term, t.Ref) and term.symbol.definition and not (term.indices or scope.free or scope.calls):
            require(term.shape == term.symbol.definition.shape)
            if t.free_variables(term.symbol.definition):
                break
            term = term.symbol.definition
        return term

    def _pieces(self, scalar: t.Term, scope: Scope) -> list[Polynomial]:
        """Factors whose product it is, as they are written: multiplied out, they could not be told apart."""
        match self._structure(scalar, scope):
            case t.Multiply(a, b) if a.shape == b.shape == t.SCALAR:
                return self._pieces(a, scope) + self._pieces(b, scope)
            case t.Raised(base, t.Constant(power)) if power in (2, 3, 4):
                pieces = self._pieces(base, scope)
                if len(pieces) < MOST_POWER and any(len(piece) > 1 for piece in pieces):
                    return pieces * int(power)
        return [self.entry(scalar, scope=scope)]

    def _repeated(self, scalar: t.Term, size: str, scope: Scope) -> Polynomial:
        if size.startswith("_("):
            return self.entry(scalar ** t.Count(size[1:]), scope=scope)
        return self.product(*(self.product_over(piece, self.fresh(size)) for piece in self._pieces(scalar, scope)))

    def _raised(self, body: t.Term, exponent: Polynomial, i: str, j: str, scope: Scope) -> Polynomial:
        """The number in the exponent is taken apart from its letters, and a sum or product of letters is split."""
        number = exponent.get(UNIT, Fraction())
        number = number if number.denominator <= 2 else Fraction()
        rest = difference(exponent, constant(number))
        if not rest:
            return self._power(body, number, i, j, scope)
        self.axioms.add(axioms.POWERS)
        sizes = all(head == VALUE and ix[0][0] == "_" and k > 0 for m in rest for head, ix, k in m[0])
        if not sizes or any(coefficient.denominator > 1 for coefficient in exponent.values()):
            if body.shape != t.SCALAR:
                raise OutOfReach("the exponent of a matrix is not a whole number")
            self._presuppose("positive", body, scope, written=False)
            value = self.exp(self.product(rest, total(*map(self.log, self._pieces(body, scope)))))
            return self.product(value, self._power(body, number, i, j, scope))
        (letters, _), times = min(rest.items())
        if exponent == self.factor(VALUE, size := letters[0][1][0]):
            if body.shape == t.SCALAR:
                return self._repeated(body, size, scope)
            return self._of_matrix(f"power {size}", body, i, j, scope)
        if min(exponent.values()) < 0:
            # The parts of x^(n-1) are not defined at 0, though the whole is.
            self._presuppose("nonzero" if body.shape == t.SCALAR else "invertible", body, scope, written=False)
        first = body
        for _, (size,), power in letters:
            for _ in range(int(power)):
                first = first ** t.Count(size[1:])
        others, first = difference(exponent, {(letters, ()): times}), first**times
        return self.over(
            body.shape[0],
            lambda k: self.product(self.entry(first, i, k, scope), self._raised(body, others, k, j, scope)),
        )

    def _power(self, body: t.Term, power: Fraction, i: str, j: str, scope: Scope) -> Polynomial:
        size = body.shape[0]
        if abs(power) > MOST_POWER and not (
            size == 1 and set(self.entry(body, scope=scope)) <= {UNIT} and abs(power) < 999
        ):
            raise OutOfReach(f"a power is above {MOST_POWER}")
        if power == 0:
            return self.factor(DELTA, i, j)
        if power == 1:
            return self.entry(body, i, j, scope)
        if power == Fraction(1, 2):
            self._presuppose("nonnegative" if size == 1 else "semi-definite", body, scope)
            return (
                self.root(self.entry(body, scope=scope))
                if size == 1
                else self._of_matrix("matrix-root", body, i, j, scope)
            )
        if power == -1:
            self._presuppose("nonzero" if size == 1 else "invertible", body, scope)
            return self._inverse(body, i, j, scope)
        base = body**t.HALF if power.denominator == 2 else body
        base = base**-1 if power < 0 else base
        half, odd = divmod(abs(power.numerator), 2)
        part = base**half
        return self.entry(part * part * base if odd else part * part, i, j, scope)

    def _of_matrix(self, kind: str, body: t.Term, i: str, j: str, scope: Scope) -> Polynomial:
        matrix, size = self.square(body, scope)
        return self.at(self.function(kind, matrix, size), dict(zip(axes_of(size), (i, j), strict=True)))

    def _inverse(self, body: t.Term, i: str, j: str, scope: Scope) -> Polynomial:
        size = body.shape[0]
        if size == 1:
            return self.product(*map(self.reciprocal, self._pieces(body, scope)))
        if self.expand and isinstance(size, int) and size <= _MOST_COFACTORS:
            whole = list(range(size))
            scale = self.reciprocal(self._minor(body, whole, whole, scope))

            def cofactor(a: int, b: int) -> Polynomial:
                minor = self._minor(body, [k for k in whole if k != b], [k for k in whole if k != a], scope)
                return self.product(constant((-1) ** (a + b)), minor, scale)

            return self.picked(cofactor, size, size, i, j)
        if self.determinants:
            self.know("≠", determinant := self._determinant(body, scope))
            self.factorised(determinant)
        self.known[self.grant("invertible", body, scope)] = None
        match self._structure(body, scope):
            case t.Multiply(a, b) if t.SCALAR in (a.shape, b.shape):
                return self.product(self._inverse(a, i, j, scope), self._inverse(b, i, j, scope))
            case t.Multiply(a, b) if a.shape == b.shape:
                return self.over(
                    size, lambda k: self.product(self._inverse(b, i, k, scope), self._inverse(a, k, j, scope))
                )
            case t.Kronecker(a, b) if a.shape[0] == a.shape[1]:
                self.known.update(dict.fromkeys(self.grant("invertible", x, scope) for x in (a, b)))
                return self.entry(t.Kronecker(a**-1, b**-1), i, j, scope)
            case t.Raised(inner, t.HALF):
                # The inverse of the root is a root of the inverse.
                root, name = self.square(body, scope)
                inverses = [self.function("inverse", x, name) for x in (root, self.square(inner, scope)[0])]
                self.know("=", difference(self.matrix_product(inverses[0], inverses[0], name), inverses[1]))
            case t.Raised(inner, t.Constant(power)) if power.denominator == 1 and power:
                self.known[self.grant("invertible", inner, scope)] = None
                return self._power(inner, -power, i, j, scope)
        return self._of_matrix("inverse", body, i, j, scope)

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
            case t.Multiply(a, b) if t.SCALAR in (a.shape, b.shape):
                a, b = (a, b) if a.shape == t.SCALAR else (b, a)
                return self.product(self._repeated(a, name, scope), self._determinant(b, scope))
            case t.Multiply(a, b) if a.shape == b.shape:
                return self.product(self._determinant(a, scope), self._determinant(b, scope))
            case t.Kronecker(a, b) if a.shape[0] == a.shape[1]:
                powers = (self._repeated(t.Function("det", x), fixed(y.shape[0]), scope) for x, y in ((a, b), (b, a)))
                return self.product(*powers)
            case t.MatrixFunction("exp", inner):
                return self.exp(self._function("tr", inner, scope))
            case t.Transposed(inner):
                return self._determinant(inner, scope)
            case t.Raised(inner, t.MINUS_ONE):
                return self.reciprocal(self._determinant(inner, scope))
            case t.Raised(inner, t.HALF):
                return self.root(self._determinant(inner, scope))
            case t.Raised(inner, exponent):
                return self.entry(t.Function("det", inner) ** exponent, scope=scope)
        return self.determinant(matrix, name)

    def _function(self, name: str, body: t.Term, scope: Scope) -> Polynomial:
        rows, columns = body.shape
        if name == "norm":
            return self.root(self.squared_norm(body, scope))
        if name == "rank":
            self.axioms.add(axioms.RANKS)
            return self.applied(name, *self.square(body.T * body, scope))
        require(rows == columns)
        if name == "tr":
            return self.over(rows, lambda k: self.entry(body, k, k, scope))
        if name == "det":
            return self._determinant(body, scope)
        if name in ("max-eigenvalue", "min-eigenvalue"):
            self._presuppose("symmetric", body, scope)
            return self.entry(body, scope=scope) if rows == 1 else self.applied(name, *self.square(body, scope))
        require(rows == 1)
        if name == "log":
            self._presuppose("positive", body, scope)
            return total(*map(self.log, self._pieces(body, scope)))
        if name in ("sin", "cos", "exp", "support"):
            return self.function(name, self.entry(body, scope=scope))
        raise OutOfReach(f"it has no rule for {name}")
