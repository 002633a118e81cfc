"""One number of an answer, and the values that it can stand for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property, cmp_to_key

from ...numbers.reals import Real, compared, magnitude, sign, total
from ...numbers.typed.formulas import Formula, Numeral
from ...numbers.typed.tokens import UnreadError

LEAST_DIGITS = 2
_WIDEST = Fraction(1, 9)
"""How far rounding may spread a number, as a share of it. Two significant digits spread it by a tenth at most."""
_JUST_OVER = 1 + Fraction(1, 10**9)
"""Intervals are open, and the tolerance itself is tolerated."""
_FLOAT_DIGITS = range(14, 21)
_FLOAT_NOISE = Fraction(1, 10**13)
"""As a share of the answer's largest entry."""


class Leeway(Enum):
    WRITTEN = auto()
    """A decimal of two digits or more stands for whatever rounds to it."""
    POINTED = auto()
    """The same, but a whole number is exact: (11, 10) is no multiple of (1, 1)."""
    FEW_DIGITS = auto()
    """A decimal of one digit does too."""
    LAST_PLACE = auto()
    """The last digit may be off by one."""
    MACHINE = auto()
    """As written, but a machine's last digits may be noise."""
    NEARLY = auto()
    """Arithmetic on rounded numbers also stands for whatever they allow."""
    CLOSE = auto()
    """As for a machine, or within the teacher's tolerance."""


@dataclass(frozen=True, eq=False)
class Entry:
    value: Real
    slack: Real = Fraction()
    """How far rounding may have moved it, to first order."""
    ends: tuple[Real, Real] | None = None
    """Where one numeral may be rounded: the value at the tie that rounds up to it, and at the tie above it."""
    digits: int = 0
    whole: bool = False
    noise: Real = Fraction()
    """How far it may be off, if it looks like the output of floating-point arithmetic."""
    tolerance: Fraction = Fraction()
    """As a share of the number that it stands for."""
    floor: Real = Fraction()
    """What is tolerated however small that number is."""

    def bounds(self, leeway: Leeway) -> tuple[Real, Real] | None:
        """The ends of the open interval that it stands for, or None if it stands only for itself."""
        if leeway is Leeway.CLOSE:
            return self._tolerated
        if leeway in (Leeway.MACHINE, Leeway.NEARLY) and sign(self.noise):
            return self.value - self.noise, self.value + self.noise
        if self.ends is None:
            loose = leeway is Leeway.NEARLY and sign(self.slack)
            return (self.value - self.slack, self.value + self.slack) if loose else None
        if self.digits < LEAST_DIGITS:
            return self.ends if leeway in (Leeway.FEW_DIGITS, Leeway.LAST_PLACE) and not self.whole else None
        if leeway is Leeway.LAST_PLACE:
            reach = self.slack * (2 if self.whole else 3)
            return self.value - reach, self.value + reach
        return None if leeway is Leeway.POINTED and self.whole else self.ends

    @cached_property
    def _tolerated(self) -> tuple[Real, Real] | None:
        tolerance, value = self.tolerance * _JUST_OVER, self.value
        ends = [value / (1 + tolerance), value / (1 - tolerance), value - self.floor, value + self.floor]
        ends += self.bounds(Leeway.MACHINE) or ()
        high, *_, low = (ends[i] for i in descending(ends))
        return (low, high) if sign(high - low) else None

    def stands_for(self, number: Real, leeway: Leeway = Leeway.WRITTEN) -> bool:
        bounds = self.bounds(leeway)
        if bounds is None:
            return not compared(number, self.value)
        first, second = (compared(number, end) for end in bounds)
        return first * second < 0 or (not first and bounds is self.ends and bool(sign(self.value)))

    def doubt(self, leeway: Leeway) -> Real:
        """How far it may be from the number that it stands for."""
        if self.ends is None and leeway is not Leeway.CLOSE:
            return self.slack
        bounds = self.bounds(leeway)
        return magnitude(bounds[1] - bounds[0]) / 2 if bounds else Fraction()


def descending(values: Sequence[Real]) -> list[int]:
    """The positions of the values, from the largest."""
    key = cmp_to_key(compared)
    return sorted(range(len(values)), key=lambda i: key(values[i]), reverse=True)


def tolerant(entries: Sequence[Entry], tolerance: Fraction, noise: Fraction, *, as_vector: bool) -> tuple[Entry, ...]:
    """Rounding on the way moves all entries of a vector alike, so a small one is judged as a fifth of the mean."""
    floor = noise + (total(magnitude(x.value) for x in entries) * tolerance / (5 * len(entries)) if as_vector else 0)
    return tuple(replace(entry, tolerance=tolerance, floor=floor) for entry in entries)


def entries_of(formulas: Sequence[Formula], *, cut_short: bool = False, whole: bool = False) -> tuple[Entry, ...]:
    """With `cut_short`, as in 0.166…, a decimal may be truncated as well as rounded.

    With `whole`, the list may be rounded to whole numbers. Of a short list, those are too easily guessed.
    """
    entries = list(map(entry_of, formulas))
    if cut_short:
        entries = [
            replace(x, ends=(x.ends[0], x.ends[1] * 2 - x.value)) if x.ends and not x.whole else x for x in entries
        ]
    # A list that is rounded to one place has few digits in its small entries.
    places = [x.slack for x in entries if x.ends and x.digits >= LEAST_DIGITS and sign(1 - 2 * x.slack) + whole > 0]
    entries = [
        replace(x, digits=max(x.digits, LEAST_DIGITS)) if x.ends and any(not sign(x.slack - y) for y in places) else x
        for x in entries
    ]
    noise = max((abs(x.value) for x in entries if isinstance(x.value, Fraction)), default=0) * _FLOAT_NOISE

    def noisy(x: Entry) -> bool:
        return bool(x.digits) and (x.digits in _FLOAT_DIGITS or sign(noise - magnitude(x.value)) > 0)

    return tuple(replace(x, noise=noise) if noisy(x) else x for x in entries)


def entry_of(formula: Formula) -> Entry:
    if formula.operation == "=":
        first, second = map(entry_of, formula.parts)
        sharp, blunt = (second, first) if sign(_blur(first) - _blur(second)) > 0 else (first, second)
        if not any(blunt.stands_for(sharp.value, leeway) for leeway in (Leeway.FEW_DIGITS, Leeway.NEARLY)):
            raise UnreadError("two-values")
        return sharp
    value, alone = formula.value(), _alone(formula)
    # Within a formula, 2 and 2.0 and 0.5 are exact; 1.414 may be rounded.
    loose = [alone] if alone else [x for x in formula.numerals() if x.digits >= LEAST_DIGITS and x.value % 1]
    ends = [(formula.value({x: x.value - x.unit / 2}), formula.value({x: x.value + x.unit / 2})) for x in loose]
    slack = total(magnitude(outer - inner) for inner, outer in ends) / 2
    if alone:
        return Entry(value, slack, ends[0], alone.digits, alone.unit == 1)
    monotone = len(loose) == 1 and sign(value - ends[0][0]) * sign(ends[0][1] - value) > 0
    # Two digits leave so much room that 100/1.5 could be 65 or 68, unless they are the whole value, as in 0.71(1, -1).
    precise = monotone and (loose[0].digits > LEAST_DIGITS or not sign(magnitude(value) - loose[0].value))
    if precise and sign(magnitude(value) * _WIDEST - 2 * slack) > 0:
        return Entry(value, slack, ends[0], loose[0].digits)
    return Entry(value, slack)


def _blur(entry: Entry) -> Real:
    return entry.doubt(Leeway.WRITTEN) if entry.whole else entry.slack


def _alone(formula: Formula) -> Numeral | None:
    """The numeral, if the formula only gives it a sign, a percent sign or a power of ten."""
    if formula.operation in ("group", "neg", "%"):
        return _alone(formula.parts[0])
    if formula.operation == "*":
        rest = [part for part in formula.parts if not _is_power_of_ten(part)]
        return _alone(rest[0]) if len(rest) == 1 else None
    return formula.numeral


def _is_power_of_ten(formula: Formula) -> bool:
    return formula.operation == "^" and formula.parts[0].latex == "10"
