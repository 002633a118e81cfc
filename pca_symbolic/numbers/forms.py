"""Closed forms in fractions and square roots, written as a person would write them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from math import gcd, lcm

from flint import fmpq, fmpz

from .surds import ZERO, Exact, expanded, root, split_square


def content(*numbers: Exact) -> fmpq:
    """The largest rational that divides every coefficient a whole number of times."""
    parts = [c for number in numbers for c, _, _ in expanded(number)]
    return fmpq(gcd(*(int(c.p) for c in parts)), lcm(*(int(c.q) for c in parts)))


@dataclass(frozen=True)
class _Spelling:
    fraction: Callable[[str, str], str]
    root: Callable[[str], str]
    times: str
    group: Callable[[str], str]

    def whole(self, number: Exact) -> str:
        """A number whose coefficients are whole. FLINT prints integers of any length; Python refuses long ones."""
        text = ""
        for c, radicand, _ in expanded(number):
            factors = [str(abs(c))] * (abs(c) != 1) + [self.root(str(fmpz(radicand)))] * (radicand > 1)
            text += (" - " if c < 0 else " + ") + (self.times.join(factors) or "1")
        return "-" * text.startswith(" -") + text[3:] or "0"

    def over(self, top: Exact, bottom: str) -> str:
        signs = [c < 0 for c, _, _ in expanded(top)]
        text = self.whole(-top if all(signs) else top)
        return "-" * all(signs) + self.fraction(self.group(text) if len(signs) > 1 else text, bottom)

    def written(self, number: Exact) -> str:
        denominator = fmpq(content(number).q)
        if denominator == 1:
            return self.whole(number)
        (c, radicand, _), *others = expanded(number * denominator)
        if self is _LATEX and not others and denominator.p % radicand == 0:
            return self.over(c, self.whole(root(radicand) * (denominator / radicand)))
        return self.over(number * denominator, str(denominator))


_LATEX = _Spelling(lambda a, b: rf"\frac{{{a}}}{{{b}}}", lambda a: rf"\sqrt{{{a}}}", "", lambda a: a)
_SYMPY = _Spelling(lambda a, b: f"{a}/{b}", lambda a: f"sqrt({a})", "*", lambda a: f"({a})")


@dataclass(frozen=True)
class ClosedForm:
    """``top / sqrt(under)``, neither with a nested root. An `under` does not denest, and makes coefficients whole."""

    top: Exact
    under: Exact | None = None

    @staticmethod
    def over_root(top: Exact, under: Exact) -> ClosedForm:
        """``top / sqrt(under)`` in lowest terms, for a positive `under` of the form a + b sqrt(d)."""
        if not top:
            return ClosedForm(top)
        if type(under) is fmpq:
            return ClosedForm(top * root(1 / under))
        *rational, (b, radicand, _) = expanded(under)
        a = rational[0][0] if rational else ZERO
        norm = a * a - b * b * radicand
        if norm > 0 and type(r := root(norm)) is fmpq:
            return ClosedForm(top * (root((a + r) / 2) + root((a - r) / 2) * (-1 if b > 0 else 1)) * (1 / r))
        scale = fmpq(content(top).q * content(under).q)
        above, below = int(content(top) * scale), int(content(under) * scale**2)
        scale /= gcd(above, split_square(gcd(below, above**2))[0])
        return ClosedForm(top * scale, under * scale**2)

    @property
    def nested(self) -> bool:
        return self.under is not None

    @property
    def height_bits(self) -> int:
        """The length of the longest coefficient or radicand."""
        parts = expanded(self.top) + expanded(self.under or ZERO)
        return max((max(c.height_bits(), radicand.bit_length()) for c, radicand, _ in parts), default=0)

    def _spelled(self, spelling: _Spelling) -> str:
        if self.under is None:
            return spelling.written(self.top)
        ratio = expanded(self.top)[0][0] / expanded(self.under)[0][0]
        if ratio > 0 and self.under * ratio == self.top:
            return spelling.root(spelling.written(self.under * ratio**2))
        return spelling.over(self.top, spelling.root(spelling.whole(self.under)))

    def latex(self) -> str:
        return self._spelled(_LATEX)

    def source(self) -> str:
        """The value in SymPy's syntax."""
        return str(self.top) if self.under is None and type(self.top) is fmpq else self._spelled(_SYMPY)
