"""Products of a component's numbers, and their sums over the kept components.

Digits come from the factors' balls. Polynomials, which are costly, are made only to settle a zero or a tie.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from operator import mul

from flint import arb, ctx, fmpq_poly

from ..errors import InputError
from ..numbers import reals
from ..numbers.algebraic import Algebraic, Number
from ..numbers.forms import ClosedForm
from ..numbers.surds import ZERO, as_fmpq


class Shared(Algebraic):
    """A factor of many products, which keeps its enclosure."""

    _enclosure = 0, arb()

    def ball(self, bits: int) -> arb:
        if bits > self._enclosure[0]:
            self._enclosure = bits, super().ball(bits)
        return self._enclosure[1]


class Product(Algebraic):
    """Of two numbers that belong to one root."""

    def __init__(self, left: Algebraic, right: Algebraic) -> None:
        self.root, self.weight, self._parts = left.root, left.weight * right.weight, (left, right)

    def polynomials(self) -> tuple[fmpq_poly, fmpq_poly]:
        (g, h), (u, v) = (part.polynomials() for part in self._parts)
        return g * u, h * v

    def equals(self, value: Fraction) -> bool:
        return super().equals(value) if value else any(part.equals(value) for part in self._parts)

    def _form_beyond_degree_two(self) -> ClosedForm | None:
        return ClosedForm(ZERO) if self._parts[0].rational == 0 or self._parts[1].rational == 0 else None

    def ball(self, bits: int) -> arb:
        left, right = (part.ball(bits) for part in self._parts)
        with ctx.workprec(bits):
            return left * right


class Factors:
    """A number for each component, with enclosures that many sums share."""

    def __init__(self, numbers: Sequence[Algebraic]) -> None:
        self.numbers = numbers
        self._balls: dict[int, list[arb]] = {}

    def balls(self, bits: int) -> list[arb]:
        if bits not in self._balls:
            self._balls[bits] = [number.ball(bits) for number in self.numbers]
        return self._balls[bits]


class KeptSum(Number):
    """`start` plus the first `kept` products. With all of them, it would come to `whole`."""

    def __init__(self, start: Fraction, whole: Fraction, left: Factors, right: Factors, kept: int) -> None:
        self.start, self._whole, self._left, self._right, self._kept = start, whole, left, right, kept

    def terms(self, *, dropped: bool = False) -> Iterator[Product]:
        part = slice(self._kept, None) if dropped else slice(self._kept)
        return map(Product, self._left.numbers[part], self._right.numbers[part])

    def ball(self, bits: int) -> arb:
        left, right = self._left.balls(bits)[: self._kept], self._right.balls(bits)
        with ctx.workprec(bits):
            return sum(map(mul, left, right), arb(as_fmpq(self.start)))

    @cached_property
    def form(self) -> ClosedForm | None:
        for total, sign in (as_fmpq(self._whole), -1), (as_fmpq(self.start), 1):
            for term in self.terms(dropped=sign < 0):
                if term.surd is None:
                    break
                total = total + term.surd * sign
            else:
                return ClosedForm(total)
        return None

    def equals(self, value: Fraction) -> bool:
        if self.form is not None:
            return self.rational == value
        try:
            terms = (reals.real(term) for term in self.terms() if term.rational != 0)
            return not reals.sign(reals.total(terms) + (self.start - value))
        except reals.UndecidedError:
            raise InputError(
                f"a sum over the kept components is too close to {value} to be rounded with certainty. "
                "Change --digits or --components."
            ) from None
