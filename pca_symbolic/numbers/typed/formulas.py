"""One number as it was written, and its exact value. Every step is bounded before it is taken."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from ..reals import Real, height, sqrt
from .limits import MAX_BITS, MAX_EXPONENT, MAX_NUMBER_LENGTH, MAX_OPERATIONS
from .tokens import UnreadError

_NUMERAL = re.compile(r"([0-9]*)\.?([0-9]*)(?:[eE]([+-]?[0-9]+))?")


@dataclass(frozen=True, eq=False)
class Numeral:
    value: Fraction
    unit: Fraction
    """What its last digit is worth."""
    digits: int
    """Significant ones."""

    @staticmethod
    def of(text: str) -> "Numeral":
        match = _NUMERAL.fullmatch(text)
        if not match or len(text) > MAX_NUMBER_LENGTH:
            raise UnreadError("too-large")
        value = decimal_value(match[1], match[2], match[3])
        if len(match[1]) > 1 and match[1].startswith("0"):
            raise UnreadError("decimal-comma", text)
        unit, digits = Fraction(10) ** (int(match[3] or 0) - len(match[2])), match[1] + match[2]
        return Numeral(value, unit, len(digits.lstrip("0")))


@dataclass(frozen=True, eq=False)
class Formula:
    operation: str
    """"numeral", "name", "group", "neg", "sqrt", "%", a binary operator, or "=" between two forms of one number."""
    parts: tuple["Formula", ...]
    latex: str
    """The tokens in their written order, with no brackets added."""
    numeral: Numeral | None = None
    name: str = ""
    """Of a parameter, whose place in `latex` a ? holds. A formula that has one has no value."""

    def __post_init__(self) -> None:
        if self.size > MAX_OPERATIONS:
            raise UnreadError("too-long")

    @cached_property
    def size(self) -> int:
        return bool(self.parts) + sum(part.size for part in self.parts)

    @cached_property
    def twofold(self) -> bool:
        """Whether a ± makes two numbers of it."""
        return self.operation in ("±", "∓") or any(part.twofold for part in self.parts)

    def branch(self, upper: bool) -> "Formula":
        """With the upper sign of each ± and ∓, or the lower."""
        if not self.twofold:
            return self
        plus, minus = "+-" if upper else "-+"
        operation = {"±": plus, "∓": minus}.get(self.operation, self.operation)
        latex = self.latex.replace("±", plus).replace("∓", minus)
        return Formula(operation, tuple(part.branch(upper) for part in self.parts), latex)

    def numerals(self) -> Iterator[Numeral]:
        """Those outside exponents."""
        if self.numeral:
            yield self.numeral
        for part in self.parts[:1] if self.operation == "^" else self.parts:
            yield from part.numerals()

    def value(self, changed: Mapping[Numeral, Fraction] | None = None) -> Real:
        if self.numeral:
            return changed.get(self.numeral, self.numeral.value) if changed else self.numeral.value
        try:
            value = _apply(self.operation, *(part.value(changed) for part in self.parts))
        except (ZeroDivisionError, ValueError):
            raise UnreadError("not-real") from None
        if sum(height(value)[:2]) > MAX_BITS:
            raise UnreadError("too-large")
        return value


def decimal_value(whole: str, part: str, exponent: str | None) -> Fraction:
    if abs(power := int(exponent or 0)) > MAX_EXPONENT:
        raise UnreadError("too-large")
    digits, shift = int(whole + part), power - len(part)
    return Fraction(digits * 10**shift) if shift >= 0 else Fraction(digits, 10**-shift)


def numeral(text: str) -> Formula:
    mantissa, _, exponent = text.lower().partition("e")
    value = Numeral.of(text)
    latex = "0" * mantissa.startswith(".") + mantissa.removesuffix(".")
    return Formula("numeral", (), rf"({latex}\times10^{{{int(exponent)}}})" if exponent else latex, value)


def percent(formula: Formula) -> Formula:
    return Formula("%", (formula,), rf"\frac{{{formula.latex}}}{{100}}")


def _apply(operation: str, a: Real, b: Real = Fraction()) -> Real:
    match operation:
        case "+":
            return a + b
        case "-":
            return a - b
        case "*":
            return a * b
        case "/":
            return a / b
        case "^":
            return _power(a, b)
        case "neg":
            return -a
        case "sqrt":
            return sqrt(a)
        case "%":
            return a / 100
    return a


def _power(base: Real, exponent: Real) -> Real:
    if not isinstance(exponent, Fraction) or exponent.denominator > 2:
        raise UnreadError("power")
    count = abs(exponent.numerator)
    if count > MAX_EXPONENT or count * sum(height(base)[:2]) > MAX_BITS:
        raise UnreadError("too-large")
    base = sqrt(base) if exponent.denominator == 2 else base
    result: Real = base / base if not count else Fraction(1)
    for bit in bin(count)[2:]:
        result = result * result * (base if bit == "1" else 1)
    return 1 / result if exponent < 0 else result
