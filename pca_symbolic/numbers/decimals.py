"""Exact rounding to significant digits. A tie rounds away from zero, as at school."""

from fractions import Fraction
from math import log10
from typing import NamedTuple

from flint import arb


class Rounded(NamedTuple):
    """``mantissa * 10**exponent``; the mantissa has exactly the digits asked for, or is 0."""

    mantissa: int
    exponent: int

    @property
    def value(self) -> Fraction:
        return self.mantissa * Fraction(10) ** self.exponent

    def trimmed(self) -> "Rounded":
        """Without the zeros that end its fractional part, for a value that is known to be exact."""
        mantissa, exponent = self
        while exponent < 0 and mantissa % 10 == 0:
            mantissa, exponent = mantissa // 10, exponent + 1
        return Rounded(mantissa, exponent)

    def __str__(self) -> str:
        sign, digits = "-" * (self.mantissa < 0), str(abs(self.mantissa))
        point = len(digits) + self.exponent
        if self.exponent > 0 or point < -4:
            return f"{sign}{digits[0]}{'.' * (len(digits) > 1)}{digits[1:]}e{point - 1:+d}"
        if point <= 0:
            return f"{sign}0.{'0' * -point}{digits}"
        return f"{sign}{digits[:point]}{'.' * (self.exponent < 0)}{digits[point:]}"

    def latex(self) -> str:
        digits, _, power = str(self).partition("e")
        return rf"{digits} \times 10^{{{int(power)}}}" if power else digits


def round_ratio(numerator: int, denominator: int, digits: int) -> Rounded:
    """``numerator / denominator`` to so many significant digits. The denominator is positive."""
    if not numerator:
        return Rounded(0, 0)
    size, limit = abs(numerator), 10**digits
    # The estimate errs low, so the first exponent at which the rounded mantissa fits is the right one.
    exponent = int((log10(size) - log10(denominator) - 1e-6) // 1) + 1 - digits
    while True:
        top, bottom = (size, denominator * 10**exponent) if exponent > 0 else (size * 10**-exponent, denominator)
        mantissa = (2 * top + bottom) // (2 * bottom)
        if mantissa < limit:
            return Rounded(mantissa if numerator > 0 else -mantissa, exponent)
        exponent += 1


def round_ends(ball: arb, digits: int) -> tuple[Rounded, Rounded]:
    (middle, e), (radius, f) = (map(int, part.man_exp()) for part in (ball.mid(), ball.rad()))
    shift = min(e, f, 0)
    middle, radius, unit = middle << (e - shift), radius << (f - shift), 1 << -shift
    return round_ratio(middle - radius, unit, digits), round_ratio(middle + radius, unit, digits)
