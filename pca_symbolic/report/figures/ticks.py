"""Round tick marks, in exact arithmetic so that neither 1e200 nor a huge offset disturbs them."""

import math
from decimal import Decimal
from fractions import Fraction

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def ticks(low: Fraction, high: Fraction, spacing: Fraction) -> tuple[list[tuple[Fraction, str]], str]:
    """Marks at least `spacing` apart with short labels, and the note that makes those labels true.

    >>> ticks(Fraction(10**9), Fraction(10**9 + 1), Fraction(1))
    ([(Fraction(1000000000, 1), '0'), (Fraction(1000000001, 1), '1')], '+ 1000000000')
    """
    power = math.floor(math.log10(spacing.numerator) - math.log10(spacing.denominator))
    multiple = next(m for m in (1, 2, 5, 10, 20) if m * Fraction(10) ** power >= spacing)
    if multiple >= 10:
        multiple, power = multiple // 10, power + 1
    unit = Fraction(10) ** power
    counts = [k * multiple for k in range(math.ceil(low / unit / multiple), math.floor(high / unit / multiple) + 1)]
    offset = counts[0] // 100 * 100 if counts and abs(counts[0]) >= 10**5 else 0
    factored = not -4 <= power <= 4
    notes = [f"×{_power(power)}"] if factored else []
    if offset:
        notes.append(f"{'+' if offset > 0 else '−'} {_compact(abs(offset), power)}")
    labels = [_plain(count - offset, 0 if factored else power) for count in counts]
    return [(count * unit, label) for count, label in zip(counts, labels, strict=True)], " ".join(notes)


def _power(exponent: int) -> str:
    return "10" + str(exponent).translate(_RAISED)


def _plain(count: int, power: int) -> str:
    return f"{Decimal(f'{count}e{power}'):f}".replace("-", "−")


def _compact(count: int, power: int) -> str:
    digits = str(count).rstrip("0")
    power += len(str(count)) - len(digits)
    if -len(digits) - 4 <= power <= 9:
        return _plain(int(digits), power)
    return f"{_plain(int(digits), 1 - len(digits))}×{_power(power + len(digits) - 1)}"
