"""SymPy expressions as formula trees."""

from collections.abc import Sequence
from typing import Any

import sympy
from sympy.core.relational import Relational

from ..errors import InputError
from ..latex import tree
from ..latex.parser import parse

_SIGNS = {"==": "=", "!=": "≠", "<=": "≤", "<": "<", ">=": "≥", ">": ">"}
_CALLS = {"Determinant": "det", "sin": "sin", "cos": "cos", "tan": "tan", "log": "log", "exp": "exp"}
_ASSUMPTIONS = {"positive": ">", "nonnegative": "≥", "negative": "<", "nonzero": "≠"}
_LETTER_SCRIPTS = (tree.Name, tree.Number)


def _order(term: Any) -> tuple[bool, bool, int]:
    """Positive terms come first, and among them the products of most matrices. Numbers come last."""
    factors = [x for part in term.args for x in sympy.Mul.make_args(part)] if term.is_Mul else [term]
    negative = sum(bool(x.is_number and x.is_negative) for x in factors) % 2 == 1
    return (
        negative,
        bool(term.is_number),
        -sum(x.is_Matrix and not isinstance(x, sympy.Identity) for x in factors) if negative is False else 0,
    )


class Converter:
    """It keeps the symbols that it meets, whose shapes must be declared before the trees are read."""

    def __init__(self) -> None:
        self.symbols: dict[tree.Node, Any] = {}

    def relation(self, claim: Any) -> tree.Chain:
        if isinstance(claim, tuple) and len(claim) > 1:
            return tree.Chain(self.node(claim[0]), tuple(tree.Link("=", self.node(side)) for side in claim[1:]))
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

    def facts(self, node: tree.Node) -> list[tree.Chain]:
        """What a symbol assumes of itself."""
        symbol, zero = self.symbols[node], tree.Number("0")
        links = [tree.Link(sign, zero) for name, sign in _ASSUMPTIONS.items() if getattr(symbol, f"is_{name}", None)][
            :1
        ]
        if isinstance(symbol, sympy.MatrixSymbol):
            links = [tree.Link("=", tree.Transpose(node))] * bool(getattr(symbol, "is_symmetric", False))
            links += [tree.Link("≻", zero)] * hasattr(symbol, "is_definite")
        return [tree.Chain(node, (link,)) for link in links]

    def declaration(self, node: tree.Node) -> tree.Chain:
        shape = getattr(self.symbols[node], "shape", (1, 1))
        sizes = () if shape == (1, 1) else shape[:1] if shape[1] == 1 else shape
        return tree.Chain(node, (tree.Link("∈", tree.Reals(tuple(map(self.size, sizes)))),))

    def grouped(self, value: Any, loose: Any = tree.Addition | tree.Product | tree.Signed | tree.Power) -> tree.Node:
        node = self.node(value)
        return tree.Bracket("(", (node,)) if isinstance(node, loose) else node

    def sum(self, terms: Sequence[Any]) -> tree.Node:
        nodes = [self.node(term) for term in terms]
        flat = tuple(x for node in nodes for x in (node.terms if isinstance(node, tree.Addition) else [node]))
        return flat[0] if len(flat) == 1 else tree.Addition(flat)

    def _product(self, value: Any) -> tree.Node:
        """The sign, then the scalars as one fraction, then the matrices."""
        factors = [x for part in value.args for x in ([part] if part.is_Matrix else sympy.Mul.make_args(part))]
        number = sympy.Mul(*(sympy.Rational(str(x)) for x in factors if x.is_Rational or x.is_Float))
        scalars = [x for x in factors if not (x.is_Matrix or x.is_Rational or x.is_Float)]
        scalars.sort(key=lambda x: (not x.as_base_exp()[0].is_Atom, isinstance(x, sympy.Add)))
        below = [x for x in scalars if x.is_Pow and x.exp.is_negative]
        top = [abs(number.p)] * (abs(number.p) != 1) + [x for x in scalars if x not in below]
        bottom = [number.q] * (number.q != 1) + [x.base**-x.exp for x in below]
        matrices = [x for x in factors if x.is_Matrix]

        def side_by_side(parts: Sequence[Any], *first: tree.Node) -> tree.Node:
            if len(parts) < 2 and not first:
                return self.node(parts[0] if parts else 1)
            nodes = [*first, *(self.grouped(x, tree.Addition | tree.Signed | tree.Product) for x in parts)]
            if isinstance(parts[-1] if parts else None, sympy.Trace) and not any(
                isinstance(x, tree.Bracket) for x in nodes[:-1]
            ):
                last = self.node(parts[-1])
                nodes[-1:] = last.factors if isinstance(last, tree.Product) else nodes[-1:]
            return tree.Product(tuple(nodes)) if len(nodes) > 1 else nodes[0]

        if bottom:
            late = [x for x in top if isinstance(x, sympy.Add | sympy.log)] if not below else []
            fraction = tree.Quotient(side_by_side([x for x in top if x not in late]), side_by_side(bottom))
            node = side_by_side([*late, *matrices], fraction)
        else:
            node = side_by_side([*top, *matrices])
        return (
            tree.Signed("-", tree.Bracket("(", (node,)) if isinstance(node, tree.Addition) else node)
            if number < 0
            else node
        )

    def _trace(self, body: Any) -> tree.Node:
        """That of a 1 by 1 product is the product. A sum of squares is a squared norm, unless it is of one vector."""
        match body.args if isinstance(body, sympy.MatMul) else None:
            case (left, right) if isinstance(right, sympy.MatAdd) and left == right.T:
                return tree.Power(tree.Norm(self.node(right), "F" * (right.cols != 1)), tree.Number("2"))
        return self.node(body) if body.shape == (1, 1) else tree.Call("tr", (self.node(body),))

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
        if kind == "Trace":
            return self._trace(value.arg)
        if kind in _CALLS and len(value.args) == 1:
            return tree.Call(_CALLS[kind], (self.node(value.args[0]),))
        match kind, getattr(value, "args", ()):
            case "Add" | "MatAdd", parts:
                return self.sum(sorted(parts, key=_order))
            case "Mul" | "MatMul", _:
                return self._product(value)
            case "ScalarSum" | "MatrixSum", (body, index, low, high):
                return tree.BigOperator(
                    "sum",
                    (tree.Name(index.name),),
                    self.node(low),
                    self.size(high),
                    None,
                    self.grouped(body, tree.Addition),
                )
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
