"""The characteristic polynomial of a block, its factors, and their roots where square roots can write them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce

from .limits import UnsolvedError
from .quantities import Quantity, content, dot
from .radicals import norm, square_root, substituted

Vector = tuple[Quantity, ...]
Matrix = tuple[Vector, ...]


def blocks(matrix: Matrix) -> list[list[int]]:
    """The groups of variables that are uncorrelated with all others."""
    found, left = [], list(range(len(matrix)))
    while left:
        block = [left.pop(0)]
        for i in block:
            block += [j for j in left if matrix[i][j]]
            left = [j for j in left if not matrix[i][j]]
        found.append(sorted(block))
    return found


def coefficients(polynomial: Quantity) -> list[Quantity]:
    return polynomial.coefficients(polynomial.ring.count)


def degree(polynomial: Quantity) -> int:
    return max((int(c.degrees()[-1]) for c in polynomial.terms.values()), default=-1)


def characteristic(matrix: Matrix) -> Quantity:
    """det(λI - S) of a symmetric matrix, by Faddeev and LeVerrier."""
    ring = matrix[0][0].ring
    polynomial, power = ring.one, matrix
    for k in range(1, len(matrix) + 1):
        c = -sum((row[i] for i, row in enumerate(power)), ring.zero) / k
        polynomial = polynomial * ring.unknown + c
        if k < len(matrix):
            power = tuple(tuple(dot(row, other) for other in matrix) for row in shifted(power, -c))
    return polynomial


def shifted(matrix: Matrix, value: Quantity) -> Matrix:
    """S - λI."""
    return tuple((*row[:i], row[i] - value, *row[i + 1 :]) for i, row in enumerate(matrix))


def spherical_part(matrix: Matrix) -> Quantity | None:
    """The c, if any, that leaves S - cI with rank one: so for equal correlations, and for σ²I + aaᵀ."""
    if len(matrix) == 2 and matrix[0][0] == matrix[1][1]:
        return matrix[0][0] - matrix[0][1]
    if len(matrix) < 3 or not all(matrix[0][1:]) or not matrix[1][2]:
        return None
    with suppress(ZeroDivisionError):
        c = matrix[0][0] - matrix[0][1] * matrix[0][2] / matrix[1][2]
        rest = shifted(matrix, c)
        entries = {(x, rest[0][i], rest[0][j]) for i, row in enumerate(rest) for j, x in enumerate(row[: i + 1])}
        if all(x * rest[0][0] == a * b for x, a, b in entries):
            return c
    return None


def divided(top: Quantity, monic: Quantity) -> tuple[Quantity, Quantity]:
    """The quotient and the remainder."""
    quotient = top.ring.zero
    while (excess := degree(top) - degree(monic)) >= 0:
        term = coefficients(top)[-1] * top.ring.unknown**excess
        quotient, top = quotient + term, top - term * monic
    return quotient, top


def _monic(polynomial: Quantity) -> Quantity:
    return polynomial / coefficients(polynomial)[-1]


def _common(a: Quantity, b: Quantity) -> Quantity:
    while b:
        b = _monic(b)
        a, b = b, divided(a, b)[1]
    return a


def factorised(polynomial: Quantity) -> dict[Quantity, int]:
    """Monic factors and their multiplicities. Roots that the coefficients hold may appear in them."""
    ring = polynomial.ring
    found: dict[Quantity, int] = {}
    common = content([polynomial])
    parts = [f for f, _ in ring.factored(common)[1]] + [polynomial.numerator / ring.of(common)]
    try:
        for factor in (f for part in parts if degree(part) > 0 for f in _split(_monic(part))):
            while not (division := divided(polynomial, factor))[1]:
                polynomial, found[factor] = division[0], found.get(factor, 0) + 1
    except ZeroDivisionError:
        raise UnsolvedError("undecided") from None
    return found | ({polynomial: 1} if degree(polynomial) > 0 else {})


def _split(polynomial: Quantity) -> Iterator[Quantity]:
    """By Trager's method: after a shift, each factor of the norm holds one factor of the polynomial."""
    ring, x = polynomial.ring, polynomial.ring.count
    if degree(polynomial) == 2 and (pair := closed_roots(polynomial)) and pair[0].roots <= polynomial.roots:
        yield from (ring.unknown - root for root in pair)
        return
    if degree(polynomial) <= 2 or not polynomial.roots:
        yield polynomial
        return
    shifts = (ring.product_of([root]) * k for k, root in enumerate(sorted(polynomial.roots, key=hash), 1))
    for shift in ring.zero, sum(shifts, ring.zero):
        moved = substituted(polynomial, x, ring.unknown + shift)
        factors = [(f, power) for f, power in ring.factored(norm(moved).polynomial)[1] if degree(f) > 0]
        if all(power == 1 for _, power in factors):
            break
    if [power for _, power in factors] in ([], [1]):
        yield polynomial
        return
    for f, _ in factors:
        factor = substituted(_common(f, moved), x, ring.unknown - shift)
        slope = reduce(lambda total, c: total * ring.unknown + c, _slopes(coefficients(factor)), ring.zero)
        if degree(factor) > 0:
            yield divided(factor, _common(factor, slope))[0]


def _slopes(terms: Sequence[Quantity]) -> list[Quantity]:
    return [c * k for k, c in enumerate(terms)][:0:-1]


def closed_roots(factor: Quantity) -> list[Quantity] | None:
    """Of a monic factor: up to degree two, and of a quadratic in the square of λ - c."""
    ring, terms = factor.ring, coefficients(factor)
    if len(terms) == 2:
        return [-terms[0]]
    centre = -terms[-2] / (len(terms) - 1)
    even = coefficients(substituted(factor, ring.count, ring.unknown + centre))
    if len(terms) not in (3, 5) or any(even[1::2]):
        return None
    squares = closed_roots(reduce(lambda total, c: total * ring.unknown + c, even[::-2])) or []
    return [centre + square_root(square, either_sign=True) * side for square in squares for side in (1, -1)]
