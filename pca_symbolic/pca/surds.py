"""Closed forms in fractions and square roots, written as a person would write them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import gcd, isqrt, lcm
from typing import Any

from flint import fmpz


@lru_cache(maxsize=4096)
def split_square(number: int) -> tuple[int, int]:
    """``(a, b)`` with ``number == a * a * b``. Past 80 bits, b may keep the square of a large prime."""
    outside = inside = 1
    factors = fmpz(number).factor() if number.bit_length() <= 80 else fmpz(number).factor_smooth(16)
    for prime, power in factors:
        outside *= int(prime) ** (power // 2)
        inside *= int(prime) ** (power % 2)
    root = isqrt(inside)
    return (outside * root, 1) if root * root == inside else (outside, inside)


@dataclass(frozen=True)
class Surd:
    """A sum of rational multiples of square roots, as (radicand, coefficient) with radicands ascending."""

    terms: tuple[tuple[int, Fraction], ...]

    @staticmethod
    def of(value: Fraction | int) -> Surd:
        return Surd(((1, Fraction(value)),) if value else ())

    @staticmethod
    def root(value: Fraction | int) -> Surd:
        if not value:
            return Surd(())
        (a, b), (c, d) = split_square(value.numerator), split_square(value.denominator)
        return Surd(((b * d, Fraction(a, c * d)),))

    @staticmethod
    def _collect(terms: Iterable[tuple[int, Fraction]]) -> Surd:
        total: dict[int, Fraction] = {}
        for radicand, coefficient in terms:
            # Long radicands are not fully factored, so two of them may differ by a square. Merging those keeps the
            # roots linearly independent, and so a surd is rational only if it is written as a rational.
            for known in (1, *total) if radicand.bit_length() > 32 or any(k >> 32 for k in total) else ():
                if isqrt(known * radicand) ** 2 == known * radicand:
                    radicand, coefficient = known, coefficient * Fraction(isqrt(known * radicand), known)
                    break
            total[radicand] = total.get(radicand, 0) + coefficient
        return Surd(tuple(sorted(term for term in total.items() if term[1])))

    def __add__(self, other: Surd) -> Surd:
        return Surd._collect(self.terms + other.terms)

    def __sub__(self, other: Surd) -> Surd:
        return self + other.times(-1)

    def __mul__(self, other: Surd) -> Surd:
        return Surd._collect(
            (a * b // gcd(a, b) ** 2, x * y * gcd(a, b)) for a, x in self.terms for b, y in other.terms
        )

    def times(self, factor: Fraction | int) -> Surd:
        return Surd._collect((radicand, coefficient * factor) for radicand, coefficient in self.terms)

    @property
    def rational(self) -> Fraction | None:
        return sum((c for _, c in self.terms), Fraction()) if all(r == 1 for r, _ in self.terms) else None

    @property
    def denominator(self) -> int:
        return lcm(*(coefficient.denominator for _, coefficient in self.terms))

    @property
    def content(self) -> int:
        return gcd(*(coefficient.numerator for _, coefficient in self.terms))


@dataclass(frozen=True)
class _Spelling:
    fraction: Callable[[str, str], str]
    root: Callable[[str], str]
    times: str
    group: Callable[[str], str]


_LATEX = _Spelling(lambda a, b: rf"\frac{{{a}}}{{{b}}}", lambda a: rf"\sqrt{{{a}}}", "", lambda a: a)
_SYMPY = _Spelling(lambda a, b: f"{a}/{b}", lambda a: f"sqrt({a})", "*", lambda a: f"({a})")


def _term(radicand: int, size: int, spelling: _Spelling) -> str:
    # fmpz prints integers of any length; Python's own str refuses long ones.
    if radicand == 1:
        return str(fmpz(size))
    root = spelling.root(str(fmpz(radicand)))
    return root if size == 1 else f"{fmpz(size)}{spelling.times}{root}"


def _whole(surd: Surd, spelling: _Spelling) -> str:
    """A surd whose coefficients are whole numbers."""
    signed = (f" {'-' if c < 0 else '+'} {_term(r, abs(c.numerator), spelling)}" for r, c in surd.terms)
    text = "".join(signed) or " + 0"
    return text[3:] if text[1] == "+" else "-" + text[3:]


def _over(top: Surd, bottom: str, spelling: _Spelling) -> str:
    negative = all(coefficient < 0 for _, coefficient in top.terms)
    text = _whole(top.times(-1) if negative else top, spelling)
    return "-" * negative + spelling.fraction(spelling.group(text) if len(top.terms) > 1 else text, bottom)


def _written(surd: Surd, spelling: _Spelling) -> str:
    denominator = surd.denominator
    top = surd.times(denominator)
    if denominator == 1:
        return _whole(top, spelling)
    radicand, coefficient = top.terms[0]
    if spelling is _LATEX and len(top.terms) == 1 and radicand > 1 and denominator % radicand == 0:
        return _over(Surd.of(coefficient), _term(radicand, denominator // radicand, spelling), spelling)
    return _over(top, str(fmpz(denominator)), spelling)


@dataclass(frozen=True)
class ClosedForm:
    """``top / sqrt(under)``. Where there is an `under`, both have whole coefficients and it does not denest."""

    top: Surd
    under: Surd | None = None

    @staticmethod
    def over_root(top: Surd, under: Surd) -> ClosedForm:
        """``top / sqrt(under)`` in lowest terms, for a positive `under` of the form a + b sqrt(d)."""
        if not top.terms:
            return ClosedForm(top)
        if (rational := under.rational) is not None:
            return ClosedForm(top * Surd.root(1 / rational))
        radicand, b = under.terms[-1]
        a = under.terms[0][1] if len(under.terms) == 2 else Fraction()
        norm = a * a - b * b * radicand
        if norm > 0 and (r := Surd.root(norm).rational) is not None:
            conjugate_root = Surd.root((a + r) / 2) + Surd.root((a - r) / 2).times(-1 if b > 0 else 1)
            return ClosedForm((top * conjugate_root).times(1 / r))
        scale = top.denominator * under.denominator
        top, under = top.times(scale), under.times(scale * scale)
        common = gcd(top.content, split_square(gcd(under.content, top.content**2))[0])
        return ClosedForm(top.times(Fraction(1, common)), under.times(Fraction(1, common * common)))

    @property
    def surd(self) -> Surd | None:
        return self.top if self.under is None else None

    @property
    def height_bits(self) -> int:
        """The length of the longest coefficient or radicand."""
        terms = self.top.terms + (self.under.terms if self.under else ())
        return max((x.bit_length() for r, c in terms for x in (r, c.numerator, c.denominator)), default=0)

    def _spelled(self, spelling: _Spelling) -> str:
        if self.under is None:
            return _written(self.top, spelling)
        ratio = self.top.terms[0][1] / self.under.terms[0][1]
        if ratio > 0 and self.under.times(ratio) == self.top:
            return spelling.root(_written(self.under.times(ratio * ratio), spelling))
        return _over(self.top, spelling.root(_whole(self.under, spelling)), spelling)

    def latex(self) -> str:
        return self._spelled(_LATEX)

    def source(self) -> str:
        """The value in SymPy's syntax."""
        return self._spelled(_SYMPY)

    def sympy(self) -> Any:
        import sympy

        def value(surd: Surd) -> Any:
            return sympy.Add(*(sympy.Rational(c.numerator, c.denominator) * sympy.sqrt(r) for r, c in surd.terms))

        return value(self.top) if self.under is None else value(self.top) / sympy.sqrt(value(self.under))
