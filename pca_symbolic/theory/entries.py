"""A matrix expression of SymPy, with lists of rows put in for its matrices. Their entries may be of any ring.

A worked solution uses this, and must start quickly, so nothing here loads the parser or the kernel.
"""

from collections.abc import Mapping
from functools import reduce
from operator import mul
from typing import Any

import sympy
from sympy.printing.latex import LatexPrinter


def in_entries(expression: Any, values: Mapping[Any, Any]) -> Any:
    """`values` may hold any part of it, such as a transpose. Products go from the right, where the vector is."""
    if expression in values:
        return values[expression]
    if expression.is_Rational:
        return sympy.QQ(expression.p, expression.q)
    parts = [in_entries(part, values) for part in expression.args]
    if isinstance(expression, sympy.MatAdd):
        return [[sum(cells) for cells in zip(*rows, strict=True)] for rows in zip(*parts, strict=True)]
    if isinstance(expression, sympy.Add):
        return sum(parts)
    if isinstance(expression, sympy.Mul):
        return reduce(_times, reversed(parts))
    if isinstance(expression, sympy.Trace):
        return sum(row[k] for k, row in enumerate(parts[0]))
    raise TypeError(f"no value is given for {expression}")


def slope(expression: Any, vector: Any) -> Any:
    """The gradient of a combination of quadratic forms, by the product rule. It is quick, and is not proved."""
    if isinstance(expression, sympy.Trace):
        _, *middle, _ = expression.arg.args
        form = sympy.MatMul(sympy.Identity(vector.rows), *middle).doit()
        return (form * vector + form.T * vector).doit()
    constant, varying = expression.as_independent(vector, as_Add=expression.is_Add)
    if expression.is_Add:
        return sympy.MatAdd(*(slope(term, vector) for term in sympy.Add.make_args(varying))).doit()
    return constant * slope(varying, vector)


def typeset(expression: Any, letters: Mapping[Any, str]) -> str:
    """Its LaTeX, where each trace is an inner product."""
    latex: str = _Printer({"symbol_names": letters}).doprint(expression)
    return latex.replace("^{T}", r"^\top").replace(r"\left(", "(").replace(r"\right)", ")").replace("- \\", "-\\")


class _Printer(LatexPrinter):  # type: ignore[misc]
    def _print_Trace(self, product: Any) -> Any:
        return self._print(product.arg)


def _times(right: Any, left: Any) -> Any:
    if not isinstance(right, list):
        return right * left
    if not isinstance(left, list):
        return [[cell * left for cell in row] for row in right]
    return [[sum(map(mul, column, row)) for column in zip(*right, strict=True)] for row in left]
