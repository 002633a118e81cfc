"""Real roots of polynomials, and what rests on eigenvalues: extremes, semi-definite roots, definiteness."""

from collections.abc import Callable, Sequence

from flint import fmpq, fmpq_mat, fmpq_poly

from .limits import Undefined
from .matrices import Matrix, identity, is_zero, scalar, scaled, trace
from .numbers import ONE, ZERO, Number, ball, certain_sign, reciprocal, sign, square_root


def exact_roots(coefficients: Sequence[Number]) -> list[Number]:
    """The distinct real roots that square roots can express, largest first. The constant coefficient comes first."""
    if all(type(x) is fmpq for x in coefficients):
        factors = [factor.coeffs() for factor, _ in fmpq_poly(list(coefficients)).factor()[1]]
    else:
        factors = [list(coefficients)]
        while factors[0] and sign(factors[0][-1]) == 0:
            factors[0].pop()
    return _descending([root for factor in factors for root in _low_degree_roots(factor)])


def _low_degree_roots(coefficients: Sequence[Number]) -> list[Number]:
    if len(coefficients) == 2:
        return [-coefficients[0] * reciprocal(coefficients[1])]
    if len(coefficients) != 3:
        return []
    c, b, a = coefficients
    discriminant = b * b - a * c * 4
    side = certain_sign(discriminant)
    if side < 0:
        return []
    root = square_root(discriminant)
    return [(x - b) * reciprocal(a * 2) for x in ([root, -root] if side else [ZERO])]


def _descending(numbers: list[Number]) -> list[Number]:
    return sorted(numbers, key=lambda x: ball(x).mid(), reverse=True)


def eigenvalues(m: Matrix) -> list[Number]:
    """The distinct ones of a symmetric matrix, largest first."""
    if not is_zero(m - m.transpose()):
        raise Undefined("it needs a symmetric matrix")
    if type(m) is fmpq_mat:
        found = []
        for factor, _ in m.charpoly().factor()[1]:
            found += _low_degree_roots(factor.coeffs()) or [root.real for root, _ in factor.complex_roots()]
    elif m.nrows() <= 2:
        found = [m[0, 0]] if m.nrows() == 1 else _low_degree_roots([m.det(), -trace(m), ONE])
    else:
        raise Undefined("it needs the eigenvalues of an irrational matrix")
    found = _descending(found)
    if any(sign(found[k] - found[k + 1]) != 1 for k in range(len(found) - 1)):
        raise Undefined("its eigenvalues cannot be told apart")
    return found


def spectral_function(m: Matrix, function: Callable[[Number], Number]) -> Matrix:
    """By Sylvester's formula."""
    if m.nrows() == 1:
        return scalar(function(m[0, 0]))
    spectrum, unit = eigenvalues(m), identity(m.nrows())
    total = unit * 0
    for k, value in enumerate(spectrum):
        projector = unit
        for other in spectrum[:k] + spectrum[k + 1 :]:
            projector = projector * scaled(m - scaled(unit, other), reciprocal(value - other))
        total = total + scaled(projector, function(value))
    return total


def is_definite(m: Matrix, strictly: bool) -> bool | None:
    """Is it symmetric and positive definite, or semi-definite? By symmetric elimination."""
    symmetric = is_zero(m - m.transpose())
    if symmetric is False:
        return False
    rows = m.tolist()
    while rows:
        (pivot, *edge), *rest = rows
        side = sign(pivot)
        if side is None:
            return None
        if side < 0 or (side == 0 and (strictly or any(map(sign, edge)))):
            return False
        if side == 0 and None in map(sign, edge):
            return None
        factor = reciprocal(pivot) if side else ZERO
        rows = [[x - row[0] * factor * y for x, y in zip(row[1:], edge, strict=True)] for row in rest]
    return symmetric
