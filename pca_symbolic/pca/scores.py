"""The correctly rounded scores of many samples, in fixed point.

Each weight is an integer within 2 of the true one, which bounds the error of a score. Where that bound leaves a digit
in doubt, or the score may be exactly its decimal, the exact number decides.
"""

from collections.abc import Iterator
from fractions import Fraction
from operator import mul

from flint import arb, ctx

from ..numbers.algebraic import Number, precisions
from ..numbers.decimals import Rounded, round_ratio
from .analysis import Analysis


def rounded_scores(analysis: Analysis, kept: int, digits: int) -> Iterator[list[Rounded]]:
    """One sample's scores at a time."""
    samples, n = analysis.samples, analysis.n
    assert samples is not None
    scales, components = samples.denominators, analysis.components[:kept]
    sums = [int(mean * n * scale) for mean, scale in zip(analysis.mean, scales, strict=True)]
    spread = max(weight.p.bit_length() for weight in analysis.spectrum.weights)
    bits = 64 + 4 * digits + max(scales).bit_length() + spread
    steps = [[Fraction(i == j, scale) for i in range(analysis.p)] for j, scale in enumerate(scales)]
    weights = [[_fixed(component.score(step), bits) for step in steps] for component in components]
    unit = n << bits
    for i, row in enumerate(samples.numerators):
        centred = [n * x - total for x, total in zip(row.tolist(), sums, strict=True)]
        error = 2 * sum(map(abs, centred))
        yield [
            _certain(sum(map(mul, centred, axis)), error, unit, digits)
            or component.score(analysis.deviation(i)).rounded(digits)
            for component, axis in zip(components, weights, strict=True)
        ]


def _fixed(number: Number, bits: int) -> int:
    for precision in precisions(bits // 3):
        with ctx.workprec(precision):
            ball = number.ball(precision) * arb(2) ** bits
        if ball.rad() < 1:
            break
    mantissa, exponent = map(int, ball.mid().man_exp())
    return mantissa << exponent if exponent >= 0 else mantissa >> -exponent


def _certain(total: int, error: int, unit: int, digits: int) -> Rounded | None:
    """What everything within ``error / unit`` of ``total / unit`` rounds to, if none of it is that very decimal."""
    rounded = round_ratio(total, unit, digits)
    if rounded.exponent < 0:
        total, error = total * 10**-rounded.exponent, error * 10**-rounded.exponent
    else:
        unit *= 10**rounded.exponent
    size = abs(rounded.mantissa)
    gap = abs(total) - size * unit
    # Just below a power of ten, the decimals are ten times closer together.
    halves = 20 if gap < 0 and size == 10 ** (digits - 1) else 2
    return rounded if error < abs(gap) and halves * (abs(gap) + error) < unit else None
