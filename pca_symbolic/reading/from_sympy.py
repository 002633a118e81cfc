"""SymPy expressions as formula trees."""

from typing import Any

import sympy
from sympy.core.relational import Relational

from ..errors import InputError
from ..latex import tree
from ..latex.parser import parse

_SIGNS = {"==": "=", "!=": "≠", "<=": "≤", "<": "<", ">=": "≥", ">": ">"}
_CALLS = {"Trace": "tr", "Determinant": "det", "sin": "sin", "cos": "cos", "tan": "tan", "log": "log", "exp": "exp"}
_LETTER_SCRIPTS = (tree.Name, tree.Number)


class Converter:
    """It keeps the symbols that it meets, whose shapes must be declared before the trees are read."""

    def __init__(self) -> None:
        self.symbols: dict[tree.Node, Any] = {}

    def relation(self, claim: Any) -> tree.Chain:
        if isinstance(claim, tuple) and len(claim) == 2:
            return tree.Chain(self.node(claim[0]), (tree.Link("=", self.node(claim[1])),))
        if not isinstance(claim, Relational):
            raise InputError(
                f"{claim!r} is not a relation. SymPy evaluates some as it builds them, and takes Eq(w.T*w, 1) for "
                "False: give the two sides as a pair, (w.T*w, 1), or pass evaluate=False."
            )
        return tree.Chain(self.node(claim.lhs), (tree.Link(_SIGNS[claim.rel_op], self.node(claim.rhs)),))

    def name(self, symbol: Any) -> tree.Node:
        """As LaTeX would spell it, so that LaTeX and SymPy can speak of the same symbol."""
        clauses = parse(sympy.latex(sympy.Symbol(symbol.name)))
        node = clauses[0].chain.first if len(clauses) == 1 and isinstance(clauses[0], tree.Clause) else None
        scripted = isinstance(node, tree.Subscript) and all(
            isinstance(x, _LETTER_SCRIPTS) for x in (node.base, *node.items)
        )
        if node is None or not (scripted or isinstance(node, tree.Name)):
            node = tree.Name(symbol.name)
        if self.symbols.setdefault(node, symbol) != symbol:
            raise InputError(f"two different symbols are both written {symbol.name}. Rename one of them.")
        return node

    def size(self, size: Any) -> tree.Node:
        return tree.Name(size.name) if isinstance(size, sympy.Symbol) else self.node(size)

    def grouped(self, value: Any) -> tree.Node:
        node = self.node(value)
        return (
            tree.Bracket("(", (node,))
            if isinstance(node, tree.Addition | tree.Product | tree.Signed | tree.Power)
            else node
        )

    def node(self, value: Any) -> tree.Node:
        if isinstance(value, int | float) and not isinstance(value, bool):
            value = sympy.Rational(repr(value))
        kind = type(value).__name__
        if isinstance(value, sympy.Symbol | sympy.MatrixSymbol):
            return self.name(value)
        if isinstance(value, sympy.Rational | sympy.Float):
            exact = sympy.Rational(str(value))
            size = tree.Quotient(tree.Number(str(abs(exact.p))), tree.Number(str(exact.q))) if exact.q > 1 else None
            node = size or tree.Number(str(abs(exact.p)))
            return tree.Signed("-", node) if exact < 0 else node
        if isinstance(value, sympy.MatrixBase):
            return tree.Matrix(tuple(tuple(map(self.node, row)) for row in value.tolist()))
        if kind in _CALLS and len(value.args) == 1:
            return tree.Call(_CALLS[kind], (self.node(value.args[0]),))
        match kind, getattr(value, "args", ()):
            case "Add" | "MatAdd", parts:
                return tree.Addition(tuple(map(self.grouped, parts)))
            case "Mul" | "MatMul", parts:
                return tree.Product(tuple(map(self.grouped, parts)))
            case "HadamardProduct", (left, right):
                return tree.Times("⊙", self.grouped(left), self.grouped(right))
            case "Pow" | "MatPow" | "Inverse", (base, exponent):
                return tree.Power(self.grouped(base), self.node(exponent))
            case "Transpose" | "Adjoint", (base,):
                return tree.Transpose(self.grouped(base))
            case "Identity", (size,):
                return tree.Subscript(tree.Name("I"), (self.size(size),))
            case "ZeroMatrix" | "OneMatrix", (rows, columns):
                return tree.Sized(
                    tree.Name("0" if kind == "ZeroMatrix" else "1", "bold"), self.size(rows), self.size(columns)
                )
            case "Abs", (body,):
                return tree.Bars(self.node(body))
            case "Pi", _:
                return tree.Name("π")
            case "MatrixElement", (matrix, *places) if all(x.is_Integer for x in places):
                items = tuple(
                    tree.Number(str(x + 1)) for x, size in zip(places, matrix.shape, strict=True) if size != 1
                )
                return tree.Subscript(tree.Bracket("(", (self.node(matrix),)), items) if items else self.grouped(matrix)
        raise InputError(f"{value} is a {kind}, which is not understood. Write that formula in LaTeX instead.")
