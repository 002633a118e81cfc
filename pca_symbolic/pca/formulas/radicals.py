"""Square roots of quantities, substitution, and values at a point. A root that is not real raises ValueError."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from math import prod

from flint import arb, ctx, fmpq, fmpz

from ...numbers import reals
from ...numbers.reals import Real
from ...numbers.surds import as_fmpq, as_fraction, split_square
from .limits import UnsolvedError
from .quantities import Polynomial, Quantity, Ring, content, evident_signs, remembered

Point = Mapping[int, Real]
"""By the variables' indices. One that is left out is 1."""
_ONE, _BITS = Fraction(1), 256


@remembered
def square_root(quantity: Quantity, *, either_sign: bool = False) -> Quantity:
    """With `either_sign`, the root of f² is f and not its magnitude."""
    ring = quantity.ring
    if not quantity:
        return quantity
    if not quantity.denominator.is_one():
        under = ring.of(quantity.denominator)
        root = square_root(quantity.numerator * under, either_sign=either_sign)
        return root / under if either_sign else root * square_root(under * under) / (under * under)
    if not quantity.variables and sign_at(quantity, {}) < 0:
        raise ValueError
    if quantity.roots and (either_sign or not quantity.variables) and (simpler := _denested(quantity)):
        return simpler if quantity.variables else simpler * sign_at(simpler, {})
    common = content([quantity])
    number, factors = ring.factored(common)
    inside, outside = quantity / ring.of(common) * (1 if number > 0 else -1), _rational_root(ring, abs(number))
    for factor, power in factors:
        plain = either_sign or -1 not in evident_signs(factor)
        outside *= factor ** (power // 4 * 2)
        if power % 4 > 1:
            outside *= factor if plain else ring.adjoined(factor * factor, factor)
        inside *= factor ** (power % 2)
    if not inside.variables and sign_at(inside, {}) < 0:
        return ring.adjoined(quantity)
    return outside if inside == ring.one else outside * ring.adjoined(inside)


def _rational_root(ring: Ring, number: fmpq) -> Quantity:
    """Roots of primes are independent, so sums of their products have one form."""
    outside, inside = split_square(int(number.p * number.q))
    primes = fmpz(inside).factor() if inside.bit_length() <= 80 else fmpz(inside).factor_smooth(16)
    roots = (ring.adjoined(ring.number(int(prime))) ** int(power) for prime, power in primes)
    return reduce(Quantity.__mul__, roots, ring.number(fmpq(outside, number.q)))


def _denested(quantity: Quantity) -> Quantity | None:
    """x + y r whose square is a + b r. Then x² - y² r² is a root of a² - b² r², and x² + y² r² is a."""
    ring, (a, b, root) = quantity.ring, quantity.split()

    def fits(found: Quantity, *, numbers: bool) -> bool:
        new = found.roots - (quantity.roots - {root})
        return all(numbers and not x.radicand.variables and not x.radicand.roots for x in new)

    with suppress(ValueError):
        norm = square_root(a * a - b * b * root.radicand, either_sign=True)
        for half in ((a + norm) / 2, (a - norm) / 2) if fits(norm, numbers=False) else ():
            with suppress(ValueError, ZeroDivisionError):
                if fits(x := square_root(half, either_sign=True), numbers=True):
                    found = x + b * ring.product_of([root]) / (x * 2)
                    if found.denominator.is_one() and found * found == quantity:
                        return found
    return None


@remembered
def substituted(quantity: Quantity, variable: int, value: Quantity) -> Quantity:
    def horner(polynomial: Quantity) -> Quantity:
        return reduce(lambda total, c: total * value + c, reversed(polynomial.coefficients(variable)))

    if variable not in quantity.variables:
        return quantity
    return quantity.mapped(horner, lambda root: square_root(substituted(root.radicand, variable, value)))


def value_at(quantity: Quantity, point: Point) -> Real:
    ring = quantity.ring
    ring.spend(20 + 10 * quantity.size)
    values = [point.get(k, _ONE) if k in quantity.variables else _ONE for k in range(ring.count + 1)]
    rational = [as_fmpq(x) for x in values if isinstance(x, Fraction)]

    def polynomial(f: Polynomial) -> Real:
        if len(rational) == len(values):
            return as_fraction(f(*rational))
        return reals.total(prod(map(_power, values, map(int, powers)), start=as_fraction(c)) for powers, c in f.terms())

    try:
        roots = {root: reals.sqrt(value_at(root.radicand, point)) for root in frozenset().union(*quantity.terms)}
        terms = (prod(map(roots.__getitem__, unit), start=polynomial(c)) for unit, c in quantity.terms.items())
        return reals.total(terms) / polynomial(quantity.denominator)
    except reals.UndecidedError:
        raise UnsolvedError("undecided") from None


def _power(value: Real, count: int) -> Real:
    return Fraction(1) if not count else _power(value * value, count // 2) * (value if count % 2 else 1)


def _ball(quantity: Quantity, values: list[fmpq | arb]) -> arb:
    def polynomial(f: Polynomial) -> arb:
        if all(type(x) is fmpq for x in values):
            return arb(f(*values))
        return sum(
            (prod((x**k for x, k in zip(values, powers, strict=True) if k), start=arb(c)) for powers, c in f.terms()),
            arb(),
        )

    terms = (
        prod((_ball(root.radicand, values).sqrt() for root in unit), start=polynomial(c))
        for unit, c in quantity.terms.items()
    )
    return sum(terms, arb()) / polynomial(quantity.denominator)


def clear_sign(quantity: Quantity, point: Point) -> int | None:
    """Its sign, if one ball shows it."""
    quantity.ring.spend(15 + 2 * quantity.size + 10 * len(quantity.roots))
    with ctx.workprec(_BITS):
        values = [point.get(k, _ONE) if k in quantity.variables else _ONE for k in range(quantity.ring.count + 1)]
        ball = _ball(quantity, [as_fmpq(x) if isinstance(x, Fraction) else x.ball(_BITS) for x in values])
    return None if not ball.is_finite() or ball.contains(0) else 1 if ball > 0 else -1


def sign_at(quantity: Quantity, point: Point) -> int:
    if side := clear_sign(quantity, point):
        return side
    try:
        value = value_at(quantity, point)
        if isinstance(value, reals.Expression):
            quantity.ring.spend(500 + (value.gap // 2 if value.gap < reals.MOST_BITS else 0))
        return reals.sign(value)
    except reals.UndecidedError:
        raise UnsolvedError("undecided") from None


def norm(quantity: Quantity) -> Quantity:
    """The product of the numerator's conjugates: a polynomial that is 0 wherever the quantity is."""
    while quantity.roots:
        a, b, root = quantity.split()
        quantity = a * a - b * b * root.radicand if a else b * root.radicand
    return quantity.numerator
