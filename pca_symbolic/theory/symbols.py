"""SymPy as on a blackboard. These are SymPy's own objects, made so that a scalar is a scalar and nothing evaluates.

>>> p = size("p")
>>> S, w = symmetric("S", p), vector("w", p)
>>> equal(dot(w, S.T * w), 1)
Eq(Trace(w.T*S*w), 1)
"""

from typing import Any

import sympy

from ..errors import InputError


class Symmetric(sympy.MatrixSymbol):  # type: ignore[misc]
    is_symmetric = True

    def _eval_transpose(self) -> Any:
        return self


class Definite(Symmetric):
    is_definite = True


def size(name: str) -> Any:
    return sympy.Symbol(name, integer=True, positive=True)


def scalar(name: str, **assumptions: bool) -> Any:
    """``positive``, ``nonnegative``, ``negative`` or ``nonzero`` is a hypothesis wherever it is used."""
    return sympy.Symbol(name, **assumptions)


def vector(name: str, length: Any) -> Any:
    return sympy.MatrixSymbol(name, length, 1)


def matrix(name: str, rows: Any, columns: Any) -> Any:
    return sympy.MatrixSymbol(name, rows, columns)


def symmetric(name: str, rows: Any) -> Any:
    return Symmetric(name, rows, rows)


def definite(name: str, rows: Any) -> Any:
    """Symmetric and positive definite."""
    return Definite(name, rows, rows)


def dot(left: Any, right: Any) -> Any:
    """The inner product of two vectors, or of two matrices."""
    if getattr(left, "shape", 0) != getattr(right, "shape", 1):
        raise InputError(f"{left} and {right} have no inner product: they must be vectors or matrices of one shape.")
    factors = *_factors(left.T), *_factors(right)
    product = sympy.MatMul(*(x for x in factors if x.is_Matrix))
    return sympy.Mul(*(x for x in factors if not x.is_Matrix), sympy.Trace(product))


def _factors(product: Any) -> tuple[Any, ...]:
    return tuple(product.args) if isinstance(product, sympy.MatMul) else (product,)


def squared(value: Any) -> Any:
    """The sum of the squares of the entries."""
    return dot(value, value) if getattr(value, "is_Matrix", False) else value**2


def equal(left: Any, right: Any) -> Any:
    """0 stands for a vector or a matrix of zeros too."""
    if getattr(left, "is_Matrix", False) and right == 0:
        right = sympy.ZeroMatrix(*left.shape)
    return sympy.Eq(left, right, evaluate=False)
