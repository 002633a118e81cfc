"""The text of one cell to an exact rational number.

>>> parse_number("0.1"), parse_number("−１／３"), parse_number("1.234,5", decimal_mark=",")
(Fraction(1, 10), Fraction(-1, 3), Fraction(2469, 2))
"""

import re
import unicodedata
from fractions import Fraction

from .limits import MAX_EXPONENT, MAX_NUMBER_LENGTH


class NumberError(ValueError):
    """Why a text is not an exact number, as a predicate to follow that text: "divides by zero"."""


# Not NFKC, which would turn 2² into 22 and 1½ into 11/2.
_PLAIN = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys(map(ord, "−–‐‑‒﹣"), ord("-"))
    | dict.fromkeys(map(ord, "\u00a0\u2009\u202f\u3000"), ord(" "))
    | dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))
    | {ord("⁄"): ord("/"), ord("’"): ord("'")}
)
_MISSING = frozenset(
    {"", "-", "--", "—", "―", "ー", ".", "?", "na", "n/a", "n.a.", "nan", "nat", "<na>", "null", "none", "#n/a"}
    | {"欠損", "欠測", "缺失"}
)
_MONTH = re.compile(r"(?:0?[1-9]|1[0-2])/(?:19|20)[0-9]{2}|(?:19|20)[0-9]{2}/(?:19|20)?[0-9]{1,2}")
_ERROR = re.compile(r"#(?:N/A|NAME\?|[A-Z/0]+!)", re.IGNORECASE)
UNCALCULATED = "=…"
"""Stands for a workbook's formula that has no stored value."""


def _decimal(mark: str, group: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?P<sign>[+-]?) ?(?=[{mark}]?[0-9])"
        rf"(?P<whole>[0-9]*|[1-9][0-9]{{0,2}}(?P<group>[{group} '])[0-9]{{3}}(?:(?P=group)[0-9]{{3}})*)"
        rf"(?:[{mark}](?P<part>[0-9]+){'|[.]' if mark == '.' else ''})?"
        r"(?:[eE](?P<exponent>[+-]?[0-9]+)| ?[×x*] ?10\^(?P<power>[+-]?[0-9]+))?"
    )


_DECIMALS = {".": _decimal(".", ","), ",": _decimal(",", ".")}
_RATIO = re.compile(r"([+-]?[0-9]+(?:\.[0-9]+)?) ?/ ?([+-]?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?)")
_VULGAR = re.compile(r"[+-]?[¼-¾⅐-⅞]")
_LATEX = re.compile(r"(?:\\(?:[dt]?frac|sqrt|pi|times|cdot|left|right|[,;:! %])|[0-9.,{}()\[\]^*/+\-$~ ])+")
_IRRATIONAL = re.compile(r"(?:sqrt|pi|[π√0-9.()*/+\- ])+")
_DATE_OR_CODE = re.compile(r"[0-9]+(?:[-/][0-9]+)+|[0-9]{1,4}\. ?[0-9]{1,2}\. ?[0-9]{1,4}\.?")
_DAMAGED = re.compile(r"(?:[0-9\s.,;、。'\"()\[\]+\-/*=<>≤≥~±%‰$¥￥€£▲△¼-¾⅐-⅞⁰¹²³⁴-⁹⁻×]|(?<=[0-9])[eEdD](?=[+-]))+")


def plain(text: str) -> str:
    """Full-width forms, typeset minus signs and unusual spaces in ASCII."""
    return (text if text.isascii() else text.translate(_PLAIN)).strip()


def is_missing(text: str) -> bool:
    return plain(text).lower() in _MISSING or is_error(text)


def is_text(text: str) -> bool:
    return not is_missing(text) and not is_numeral(text)


def is_error(text: str) -> bool:
    """Whether a spreadsheet could not compute the cell."""
    return _ERROR.fullmatch(text) is not None


def is_month(text: str) -> bool:
    """Such as 1/2024 or 2024/01, or the school year 2023/24. Each is a fraction too."""
    return _MONTH.fullmatch(plain(text)) is not None


def is_percentage(text: str) -> bool:
    return plain(text).rstrip("$ ").endswith("%")


def is_numeral(text: str) -> bool:
    """Whether the text is meant as a number, readable or not.

    Generous on purpose: a column of damaged numbers must be refused, not set aside as labels.
    """
    text = plain(text)
    if _DECIMALS["."].fullmatch(text) or _DECIMALS[","].fullmatch(text) or _RATIO.fullmatch(text):
        return True
    if text.lower().lstrip("+-") in ("inf", "infinity", "∞", "π", "\\pi", UNCALCULATED):
        return True
    if _DATE_OR_CODE.fullmatch(text) or not re.search(r"[0-9¼-¾⅐-⅞]|\\pi", text):
        return False
    return any(form.fullmatch(text) for form in (_LATEX, _IRRATIONAL, _DAMAGED)) or text.startswith("\\frac")


def decimal_marks(text: str) -> str:
    """The decimal marks under which the text is a decimal: both for 12 and for 1,234, and none for 1/2."""
    text = plain(text).removesuffix("%").rstrip()
    return "".join(mark for mark, form in _DECIMALS.items() if form.fullmatch(text))


def parse_number(text: str, *, decimal_mark: str = ".") -> Fraction:
    """Read a decimal, a fraction, a percentage or a rational LaTeX expression, or raise NumberError.

    Of the point and the comma, the one that is not `decimal_mark` may separate thousands.
    """
    text = plain(text)
    if len(text) > MAX_NUMBER_LENGTH:
        raise NumberError(f"is longer than the limit of {MAX_NUMBER_LENGTH} characters for a number")
    if match := _DECIMALS[decimal_mark].fullmatch(text):
        return _decimal_value(match)
    if len(text) > 2 and text[0] == text[-1] == "$":
        return parse_number(text.strip("$"))
    if text.endswith("%") and text.count("%") == 1:
        return parse_number(text[:-1].removesuffix("\\"), decimal_mark=decimal_mark) / 100
    if _VULGAR.fullmatch(text):
        return parse_number(unicodedata.normalize("NFKC", text))
    if match := _RATIO.fullmatch(text):
        if not Fraction(match[2]):
            raise NumberError("divides by zero")
        return Fraction(match[1]) / Fraction(match[2])
    if _LATEX.fullmatch(text) and re.search(r"[\\{^]", text):
        from .latex_numbers import parse_latex_number

        return parse_latex_number(text)
    if _IRRATIONAL.fullmatch(text) and re.search("sqrt|pi|[π√]", text):
        raise NumberError("has a root or π in it, and entries must be rational")
    raise NumberError("is not a number that I can read" if is_numeral(text) else "is not a number")


def _decimal_value(match: re.Match[str]) -> Fraction:
    exponent = int(match["exponent"] or match["power"] or 0)
    if abs(exponent) > MAX_EXPONENT:
        raise NumberError(f"has an exponent past the limit of ±{MAX_EXPONENT}")
    whole = match["whole"].replace(match["group"], "") if match["group"] else match["whole"]
    part = match["part"] or ""
    digits, shift = int(match["sign"] + whole + part), exponent - len(part)
    return Fraction(digits * 10**shift) if shift >= 0 else Fraction(digits, 10**-shift)
