"""What a cell holds: a number, text, or nothing."""

import re

from ..numbers.typed.rationals import decimal_marks, is_arithmetic
from ..numbers.typed.tokens import plain

_MISSING = frozenset(
    {"", "-", "--", "—", "―", "ー", ".", "?", "na", "n/a", "n.a.", "nan", "nat", "<na>", "null", "none", "#n/a"}
    | {"欠損", "欠測", "缺失"}
)
_MONTH = re.compile(r"(?:0?[1-9]|1[0-2])/(?:19|20)[0-9]{2}|(?:19|20)[0-9]{2}/(?:19|20)?[0-9]{1,2}")
_ERROR = re.compile(r"#(?:N/A|NAME\?|[A-Z/0]+!)", re.IGNORECASE)
UNCALCULATED = "=…"
"""Stands for a workbook's formula that has no stored value."""
_DATE_OR_CODE = re.compile(r"[0-9]+(?:[-/][0-9]+)+|[0-9]{1,4}\. ?[0-9]{1,2}\. ?[0-9]{1,4}\.?")
_DAMAGED = re.compile(r"(?:[0-9\s.,;、。'\"()\[\]+\-/*=<>≤≥~±%‰$¥￥€£▲△¼-¾⅐-⅞⁰¹²³⁴-⁹⁻×]|(?<=[0-9])[eEdD](?=[+-]))+")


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
    if decimal_marks(text) or text.lower().lstrip("+-") in ("inf", "infinity", "∞", "π", "\\pi", UNCALCULATED):
        return True
    if not re.search(r"[0-9¼-¾⅐-⅞]|\\pi", text):
        return False
    damaged = _DAMAGED.fullmatch(text) and not _DATE_OR_CODE.fullmatch(text)
    return bool(damaged) or is_arithmetic(text) or text.startswith("\\frac")
