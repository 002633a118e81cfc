"""NumPy and mpmath against the exact result.

Differences of eigenvalues are relative to the largest one. An axis is compared with the span of the exact axes
that share its eigenvalue, so that neither its sign nor a choice of basis counts as a difference.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import isfinite
from typing import Any

import mpmath
import numpy
from flint import arb, ctx
from numpy.typing import NDArray

from ..numbers.algebraic import Number, precisions
from .analysis import Analysis

FULL_MPMATH_SIZE = 12
"""Past this many variables, `mpmath.eigsy` would take far longer than the exact result."""
MPMATH_DIGITS = 40
_FLOAT_TOLERANCE = 1e-9
_MPMATH_TOLERANCE = 1e-30
_CHUNK_ROWS = 1 << 12

Floats = NDArray[numpy.float64]


@dataclass(frozen=True)
class Comparison:
    method: str
    eigenvalues: float | None
    axes: float | None
    """Both None where the method overflowed or underflowed."""
    agrees: bool


@dataclass(frozen=True)
class CrossCheck:
    eigh: Comparison
    svd: Comparison
    mpmath: Comparison
    mpmath_digits: int

    @property
    def comparisons(self) -> tuple[Comparison, ...]:
        return self.eigh, self.svd, self.mpmath

    @property
    def largest_difference(self) -> float:
        return max(x for c in self.comparisons for x in (c.eigenvalues, c.axes) if x is not None)

    @property
    def floating_point_is_off(self) -> bool:
        return self.mpmath.agrees and not (self.eigh.agrees and self.svd.agrees)


def cross_check(analysis: Analysis) -> CrossCheck:
    values = numpy.array([float(_tight(c.eigenvalue, 17)) for c in analysis.components])
    axes = numpy.array([[float(_tight(x, 17)) for x in c.axis] for c in analysis.components])
    roots = [component.root for component in analysis.components]
    same = numpy.array([[a == b for b in roots] for a in roots])

    def compare(method: str, found: tuple[Floats, Floats] | None) -> Comparison:
        if found is None:
            return Comparison(method, None, None, False)
        gaps = float(abs(found[0] - values).max() / values[0]), float(abs((found[1] @ axes.T * ~same) @ axes).max())
        if not all(map(isfinite, gaps)):
            return Comparison(method, None, None, False)
        return Comparison(method, *gaps, max(gaps) <= _FLOAT_TOLERANCE)

    with numpy.errstate(all="ignore"):
        eigh, svd = _numpy_routes(analysis)
        comparisons = compare("numpy.linalg.eigh", eigh), compare("numpy.linalg.svd", svd)
    # Nearly equal eigenvalues cost mpmath digits too, so it gets more until it can tell their axes apart.
    digits = MPMATH_DIGITS
    while not (precise := _mpmath_route(analysis, digits)).agrees and digits < 2000:
        digits *= 2
    return CrossCheck(*comparisons, precise, digits)


def _tight(number: Number, digits: int) -> arb:
    for bits in precisions(digits):
        ball = number.ball(bits)
        if ball.rel_accuracy_bits() > digits * 10 // 3:
            return ball
        if ball.contains(0) and number.equals(Fraction()):
            break
    return arb(0)


def _numpy_routes(analysis: Analysis) -> tuple[tuple[Floats, Floats] | None, tuple[Floats, Floats] | None]:
    """Eigenvalues, and axes in rows, as floating point finds them from the input itself."""
    p = analysis.p
    try:
        if analysis.samples is None:
            matrix = factor = numpy.array(analysis.covariance, dtype=float)
        else:
            mean = sum(chunk.sum(axis=0) for chunk in _float_chunks(analysis)) / analysis.n
            matrix, factor = numpy.zeros((p, p)), numpy.zeros((p, p))
            for chunk in _float_chunks(analysis):
                centred = (chunk - mean) / analysis.divisor**0.5
                matrix += centred.T @ centred
                # The triangular factor has the singular values and right vectors of all the rows so far.
                factor = numpy.asarray(numpy.linalg.qr(numpy.vstack([centred, factor]), mode="r"))
        if analysis.standardized:
            spread = numpy.sqrt(matrix.diagonal())
            matrix = matrix / spread / spread[:, None]
            factor = factor / spread if analysis.samples else matrix
        if not (numpy.isfinite(matrix).all() and numpy.isfinite(factor).all()):
            return None, None
        values, vectors = numpy.linalg.eigh(matrix)
        _, singular, right = numpy.linalg.svd(factor)
    except (OverflowError, numpy.linalg.LinAlgError):
        return None, None
    return (values[::-1], vectors.T[::-1]), (singular**2 if analysis.samples else singular, right)


def _float_chunks(analysis: Analysis) -> Iterator[Floats]:
    samples = analysis.samples
    assert samples is not None
    exact = samples.numerators.dtype == object or max(samples.denominators) > 1 << 53
    scales = numpy.array(samples.denominators, dtype=object if exact else float)
    for start in range(0, samples.n, _CHUNK_ROWS):
        yield (samples.numerators[start : start + _CHUNK_ROWS] / scales).astype(float, copy=False)


def _mpmath_route(analysis: Analysis, digits: int) -> Comparison:
    mp = mpmath.mp.clone()
    mp.dps = digits

    def exact(number: Number) -> Any:
        with ctx.workprec(mp.prec):
            return mp.mpf(tuple(map(int, _tight(number, digits).mid().man_exp())))

    matrix = [[mp.mpf(x.numerator) / x.denominator for x in row] for row in analysis.covariance]
    if analysis.standardized:
        spread = [mp.sqrt(row[i]) for i, row in enumerate(matrix)]
        matrix = [
            [x / (a * b) for x, b in zip(row, spread, strict=True)] for row, a in zip(matrix, spread, strict=True)
        ]
    components = analysis.components
    largest = exact(components[0].eigenvalue)
    value_gaps: list[Any] = []
    axis_gaps: list[Any] = []
    if analysis.p <= FULL_MPMATH_SIZE:
        method = "mpmath.eigsy"
        values, vectors = mp.eigsy(mp.matrix(matrix))
        axes = [[exact(x) for x in component.axis] for component in components]
        for k, component in enumerate(reversed(components)):
            value_gaps.append(abs(values[k] - exact(component.eigenvalue)) / largest)
            rest = found = [vectors[j, k] for j in range(analysis.p)]
            for other, axis in zip(components, axes, strict=True):
                if other.root == component.root:
                    share = mp.fdot(found, axis)
                    rest = [a - share * b for a, b in zip(rest, axis, strict=True)]
            axis_gaps += map(abs, rest)
    else:
        method = "mpmath residuals"
        for component in (*components[:2], components[-1]):
            value, axis = exact(component.eigenvalue), [exact(x) for x in component.axis]
            image = [mp.fdot(row, axis) for row in matrix]
            value_gaps.append(abs(mp.fdot(axis, image) - value) / largest)
            axis_gaps += (abs(a - value * b) / largest for a, b in zip(image, axis, strict=True))
    gaps = float(max(value_gaps)), float(max(axis_gaps))
    return Comparison(method, *gaps, max(gaps) <= _MPMATH_TOLERANCE)
