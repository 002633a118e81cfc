"""A LaTeX entry to a rational number, through latex2sympy2.

The library is given only arithmetic whose size is bounded beforehand, and none of the forms that it misreads.
"""

import math
import re
from fractions import Fraction
from itertools import accumulate

from .limits import MAX_EXPONENT, MAX_LATEX_DEPTH
from .numbers import NumberError, decimal_marks, parse_number

_SPACING = re.compile(r"\\[,;:! ]|~")
_EXPONENT = re.compile(r"\^ *(?:\{ *[+-]?([0-9]+) *\}|([0-9])(?![0-9.]))(?! *\^)")
_MIXED_NUMBER = re.compile(r"[0-9]\}? *\\[dt]?frac")
_BROKEN_DIGITS = re.compile(r"[0-9.] +[0-9.]|\.[0-9]*\.|[0-9.] *\{|[,$%\[\]]|(?<!\\frac)\{[0-9.]+\} *[0-9.]")


def parse_latex_number(text: str) -> Fraction:
    text = _SPACING.sub(" ", text).strip()
    text = re.sub(r"\\[dt]frac", r"\\frac", text)
    if "." in decimal_marks(text) and "," not in text:
        return parse_number(text)
    text = re.sub(r"\\frac *([0-9]) *([0-9])(?![0-9.])", r"\\frac{\1}{\2}", text)
    text = re.sub(r"\\sqrt *([0-9])(?![0-9.])", r"\\sqrt{\1}", text)
    _guard(text)

    from latex2sympy2 import LatexCalculator

    try:
        value = LatexCalculator().parse(text).doit()
    except Exception as error:  # The parser and SymPy share no base class for their failures.
        raise NumberError("is not LaTeX that I can read as a number") from error
    if value.is_Rational:
        return Fraction(int(value.p), int(value.q))
    if "\\sqrt" in text or "\\pi" in text:
        raise NumberError("is not a rational number, and entries must be rational")
    raise NumberError("divides by zero")


def _guard(text: str) -> None:
    exponents = [int(braced or bare) for braced, bare in _EXPONENT.findall(text)]
    if len(exponents) != text.count("^"):
        raise NumberError("has an exponent that is not a plain integer in braces, as in 2^{10}")
    if math.prod(max(exponent, 1) for exponent in exponents) > MAX_EXPONENT:
        raise NumberError(f"has exponents past the limit of ±{MAX_EXPONENT}")
    if "\\sqrt" in text and max(exponents, default=0) > 9:
        raise NumberError("has a root together with a high power, which I do not evaluate")
    if max(accumulate((char in "{(") - (char in "})") for char in text), default=0) > MAX_LATEX_DEPTH:
        raise NumberError(f"is nested deeper than the limit of {MAX_LATEX_DEPTH} brackets")
    if _MIXED_NUMBER.search(text):
        raise NumberError("could be a mixed number or a product")
    if _BROKEN_DIGITS.search(text):
        raise NumberError("is not LaTeX that I can read as a number")
