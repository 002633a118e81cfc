"""Exact numbers in SymPy. One with no short form is an atom, whose digits come from ball arithmetic.

Written out, an entry of an axis is a quotient of long polynomials in a `CRootOf`. SymPy evaluates that with bounded
precision, so cancellation can leave no right digit, and its root isolation can take minutes.
"""

from typing import Any

import sympy
from flint import fmpq, fmpq_poly, fmpz_poly

from ..numbers.algebraic import Algebraic, EndSum, Number, Radical
from ..numbers.roots import MixedFactor, Root
from ..numbers.surds import Exact, as_fraction, expanded
from .products import KeptSum

_MOST_BITS = 120
"""Past this length of a coefficient, SymPy may lose a closed form's digits to cancellation."""


def as_sympy(number: Number) -> Any:
    if (expression := getattr(number, "expression", None)) is not None:
        return expression
    form = number.form
    if form is None or form.height_bits > _MOST_BITS:
        match number:
            case Radical(coefficient, radicand):
                return sympy.Rational(coefficient) * sympy.sqrt(sympy.Rational(radicand))
            case EndSum():
                return _surd(number.scale) * sympy.Add(_surd(number.whole), *map(as_sympy, number.rest))
            case KeptSum():
                if number.compare(0) == 0:
                    return sympy.Integer(0)
                return sympy.Add(sympy.Rational(number.start), *map(as_sympy, number.terms()))
            case Algebraic() if number.surd is None or len(expanded(number.surd)) > 1:
                return AlgebraicValue(number)
    assert form is not None
    return _surd(form.top) / sympy.sqrt(_surd(form.under or 1))


def _surd(value: Exact) -> Any:
    return sympy.Add(*(sympy.Rational(as_fraction(c)) * sympy.sqrt(whole) for c, whole, _ in expanded(value)))


class AlgebraicValue(sympy.AtomicExpr):  # type: ignore[misc]
    """``float`` and ``evalf`` are accurate at any precision, and ``doit`` writes the value out with `CRootOf`."""

    __slots__ = ("_hash", "_number")
    is_number = is_commutative = is_real = is_algebraic = True
    _number: Algebraic
    _hash: int

    def __new__(cls, number: Algebraic) -> Any:
        value = super().__new__(cls)
        value._number, value._hash = number, hash(number.rounded(6))
        return value

    def _hashable_content(self) -> tuple[Any, ...]:
        root, weight = self._number.root, self._number.weight
        parts = ((tuple(map(int, x.numer().coeffs())), int(x.denom())) for x in self._number.polynomials())
        return tuple(map(int, root.factor.polynomial.coeffs())), root.rank, int(weight.p), int(weight.q), *parts

    def __hash__(self) -> int:
        # The polynomials are costly, and most values are never compared.
        return self._hash

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return _rebuilt, self._hashable_content()

    def _eval_evalf(self, prec: int) -> Any:
        mantissa, exponent = self._number.rounded(prec // 3 + 10)
        return sympy.Float(mantissa * sympy.Integer(10) ** exponent, precision=prec)

    def _eval_is_extended_positive(self) -> bool:
        return self._number.compare() > 0

    def _eval_is_extended_negative(self) -> bool:
        return self._number.compare() < 0

    def doit(self, **hints: Any) -> Any:
        root = self._number.root
        own = sympy.Poly([int(c) for c in reversed(root.factor.polynomial.coeffs())], sympy.Symbol("lambda"))
        x = sympy.CRootOf(own, root.factor.real_roots - 1 - root.rank)

        def at_root(polynomial: fmpq_poly) -> Any:
            coefficients = (polynomial % root.factor.modulus).coeffs()
            return sympy.Add(*(_surd(c) * x**k for k, c in enumerate(coefficients)))

        g, h = self._number.polynomials()
        return at_root(g) / sympy.sqrt(at_root(h / self._number.weight))

    def _sympystr(self, printer: Any) -> str:
        return f"AlgebraicValue(~{self._number.rounded(15)})"

    _sympyrepr = _sympystr

    def _latex(self, printer: Any) -> str:
        return rf"\left(\approx {self._number.rounded(15).latex()}\right)"


def _rebuilt(polynomial: tuple[int, ...], rank: int, p: int, q: int, *parts: tuple[tuple[int, ...], int]) -> Any:
    g, h = (fmpq_poly(list(numerators), denominator) for numerators, denominator in parts)
    return AlgebraicValue(Algebraic(Root(MixedFactor(fmpz_poly(list(polynomial)), 1), rank), g, h, fmpq(p, q)))
