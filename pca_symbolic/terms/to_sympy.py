"""Terms as SymPy expressions. A scalar is a SymPy scalar: a 1 by 1 product is wrapped in a trace."""

import re
from typing import Any

import sympy

from ..errors import InputError
from . import sizes
from . import terms as t

_FUNCTIONS = {
    "tr": sympy.Trace,
    "det": sympy.Determinant,
    "sin": sympy.sin,
    "cos": sympy.cos,
    "log": sympy.log,
    "exp": sympy.exp,
}


def plain_name(latex: str) -> str:
    """``\\lambda_{1}`` is ``lambda_1``, and ``\\bar{x}`` is ``xbar``, as SymPy spells them."""
    latex = re.sub(r"\\(mathbf|boldsymbol|mathcal|mathrm|mathbb|text)\b", "", latex)
    latex = re.sub(r"\\(bar|hat|tilde|dot)\s*\{+([^{}]*)\}+", r"\2\1", latex)
    return re.sub(r"[\\{} ]", "", latex)


def related(sign: str, left: Any, right: Any) -> Any:
    kinds = {"=": sympy.Eq, "≠": sympy.Ne, "≤": sympy.Le, "<": sympy.Lt}
    if sign not in kinds:
        raise InputError("SymPy has no relation for a semi-definite matrix.")
    return kinds[sign](left, right, evaluate=False)


class Translator:
    def __init__(self, known: dict[str, Any] | None = None) -> None:
        self.known = dict(known or {})
        """SymPy's own symbols and sizes, by their LaTeX."""

    def index(self, index: t.Index | None) -> Any:
        if isinstance(index, int):
            return sympy.Integer(index)
        if isinstance(index, str) and sizes.is_compound(index):
            return sum(k * sympy.prod(map(self.index, names)) for names, k in sizes.parts(index).items())
        name = index.name.partition("~")[0] if isinstance(index, t.Variable) else str(index)
        return self.known.get(name, sympy.Symbol(plain_name(name), integer=True, positive=True))

    def _matrix(self, term: t.Term) -> Any:
        """Left unwrapped where it is a 1 by 1 product."""
        if isinstance(term, t.Multiply) and t.SCALAR not in (term.left.shape, term.right.shape):
            return self._matrix(term.left) * self._matrix(term.right)
        return self(term)

    def __call__(self, term: t.Term) -> Any:
        rows, columns = map(self.index, term.shape)
        match term:
            case t.Constant(value):
                return sympy.Rational(value.numerator, value.denominator)
            case t.Pi():
                return sympy.pi
            case t.Count(index):
                return self.index(index)
            case t.Indicator(sign, a, b):
                a, b = self.index(a), self.index(b)
                return sympy.KroneckerDelta(a, b) if sign == "=" else sympy.Piecewise((1, a <= b), (0, True))
            case t.Ref(symbol, indices):
                return self._reference(symbol, indices)
            case t.Identity():
                return sympy.Identity(rows)
            case t.Build(_, _, t.Constant(value)) if value in (0, 1):
                return (sympy.OneMatrix if value else sympy.ZeroMatrix)(rows, columns)
            case t.Explicit(cells):
                return sympy.ImmutableMatrix([list(map(self, row)) for row in cells])
            case t.Blocks(cells):
                return sympy.BlockMatrix(
                    [[sympy.Matrix([self(x)]) if x.shape == t.SCALAR else self(x) for x in row] for row in cells]
                )
            case t.Kronecker(left, right):
                return sympy.KroneckerProduct(self(left), self(right))
            case t.Entry(body, row, column):
                return self(body)[self.index(row) - 1, self.index(column) - 1]
            case t.Add(parts):
                return sum(map(self, parts[1:]), self(parts[0]))
            case t.Multiply(left, right):
                if t.SCALAR in (left.shape, right.shape):
                    return self(left) * self(right)
                return sympy.Trace(self._matrix(term)) if term.shape == t.SCALAR else self._matrix(term)
            case t.Transposed(body):
                return self(body) if body.shape == t.SCALAR else self(body).T
            case t.Raised(body, exponent):
                return self(body) ** self(exponent)
            case t.Function("norm", body):
                value = self(body)
                return abs(value) if body.shape == t.SCALAR else sympy.sqrt(sympy.Trace(value.T * value))
            case t.Function(name, body) if name in _FUNCTIONS:
                return self(body) if name in ("tr", "det") and body.shape == t.SCALAR else _FUNCTIONS[name](self(body))
            case t.Sum(variable, body):
                limits = self.index(variable), sympy.Integer(1), self.index(variable.range)
                if any(isinstance(x, t.Ref) and x.indices and x.shape != t.SCALAR for x in t.subterms(body)):
                    return (ScalarSum if term.shape == t.SCALAR else MatrixSum)(self(body), *limits)
                return sympy.Sum(self(body), limits)
        raise InputError(f"SymPy has no way to write the {type(term).__name__.lower()} in this formula.")

    def _reference(self, symbol: t.Symbol, indices: tuple[t.Index, ...]) -> Any:
        if symbol.name in self.known and not indices:
            return self.known[symbol.name]
        name, members = plain_name(symbol.name), list(map(self.index, indices))
        if symbol.shape == t.SCALAR:
            return sympy.Indexed(name, *members) if members else sympy.Symbol(name)
        name += "_" * bool(members) + "".join(map(str, members))
        return sympy.MatrixSymbol(name, *map(self.index, symbol.shape))


class _FamilySum:
    """A sum over an index that is part of matrices' names. SymPy's own Sum would take the summand for a constant."""

    args: tuple[Any, ...]

    def _sympystr(self, printer: Any) -> str:
        return f"Sum({printer.doprint(self.args[0])}, {self.args[1:]})"

    def _latex(self, printer: Any) -> str:
        body, index, low, high = map(printer._print, self.args)
        return rf"\left(\sum_{{{index}={low}}}^{{{high}}} {body}\right)"


class ScalarSum(_FamilySum, sympy.Expr):  # type: ignore[misc]
    is_commutative = True


class MatrixSum(_FamilySum, sympy.MatrixExpr):  # type: ignore[misc]
    @property
    def shape(self) -> Any:
        return self.args[0].shape
