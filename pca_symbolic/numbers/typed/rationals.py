"""One rational number, as a cell or an option holds it.

A decimal may group its thousands and use a comma, since it stands alone. All else is left to the grammar.

>>> parse_number("0.1"), parse_number("−１／３"), parse_number("1.234,5", decimal_mark=",")
(Fraction(1, 10), Fraction(-1, 3), Fraction(2469, 2))
"""

import re
from fractions import Fraction

from flint import ctx

from ..reals import Real, UndecidedError, sign
from .formulas import Formula, decimal_value
from .grammar import Blanks, parse
from .limits import MAX_DEPTH, MAX_EXPONENT, MAX_NUMBER_LENGTH
from .second_reading import confirm
from .tokens import UnreadError, plain, tokens_of


class NumberError(ValueError):
    """Why a text is not an exact number, as a predicate to follow that text: "is not a number"."""


def _decimal(mark: str, group: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?P<sign>[+-]?) ?(?=[{mark}]?[0-9])"
        rf"(?P<whole>[0-9]*|[1-9][0-9]{{0,2}}(?P<group>[{group} '])[0-9]{{3}}(?:(?P=group)[0-9]{{3}})*)"
        rf"(?:[{mark}](?P<part>[0-9]+){'|[.]' if mark == '.' else ''})?"
        r"(?:(?:[eE]| ?[×x*] ?10\^)(?P<exponent>[+-]?[0-9]+))?"
    )


_DECIMALS = {".": _decimal(".", ","), ",": _decimal(",", ".")}
_ARITHMETIC = re.compile(
    r"[+-]?[0-9]+(?:\.[0-9]+)? ?/ ?[+-]?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?|[+-]?[¼-¾⅐-⅞]"
    r"|(?=.*[\\{^√πrp])(?:\\(?:[dt]?frac|times|cdot|left|right|[,;:! %])|\\?(?:sqrt|pi)|[π√0-9.,{}()\[\]^*/+\-$~ ])+"
)
"""Standing alone, 5-3 and 1/2/24 may be dates, (5) may be negative, and 2² may have a footnote."""
_CAUSES = {
    "not-real": "divides by zero, or takes the root of a negative number",
    "mixed-number": "could be a mixed number or a product",
    "power": "has an exponent that is neither a whole number nor a half",
    "too-large": f"has an exponent past the limit of ±{MAX_EXPONENT}, or a value that is too large",
    "too-deep": f"is nested deeper than the limit of {MAX_DEPTH} brackets",
}


def decimal_marks(text: str) -> str:
    """The decimal marks under which the text is a decimal: both for 12 and for 1,234, and none for 1/2."""
    text = plain(text).removesuffix("%").rstrip()
    return "".join(mark for mark, form in _DECIMALS.items() if form.fullmatch(text))


def is_arithmetic(text: str) -> bool:
    """Whether the text is a fraction, or has a root, a power or LaTeX that shows it to be a formula."""
    return _ARITHMETIC.fullmatch(text) is not None


def parse_number(text: str, *, decimal_mark: str = ".") -> Fraction:
    """Of the point and the comma, the one that is not `decimal_mark` may separate thousands. Raises NumberError."""
    text = plain(text)
    if len(text) > MAX_NUMBER_LENGTH:
        raise NumberError(f"is longer than the limit of {MAX_NUMBER_LENGTH} characters for a number")
    try:
        if match := _DECIMALS[decimal_mark].fullmatch(text):
            whole = match["whole"].replace(match["group"], "") if match["group"] else match["whole"]
            return decimal_value(match["sign"] + whole, match["part"] or "", match["exponent"])
        if len(text) > 2 and text[0] == text[-1] == "$":
            return parse_number(text.strip("$"))
        if text.endswith("%") and text.count("%") == 1:
            return parse_number(text[:-1].removesuffix("\\"), decimal_mark=decimal_mark) / 100
        if not is_arithmetic(text):
            raise UnreadError("unknown")
        unspaced = re.sub(r"\\[,;:! ]|~", " ", text)
        if "," not in unspaced and decimal_marks(unspaced):
            return parse_number(unspaced)
        if "pi" in text or "π" in text or (value := _rational(_value(unspaced))) is None:
            raise NumberError("is not a rational number, and entries must be rational")
    except (UnreadError, UndecidedError) as error:
        unread = "is not a number" + " that I can read" * any(map(str.isnumeric, text))
        raise NumberError(_CAUSES.get(getattr(error, "reason", ""), unread)) from None
    return value


def _value(text: str) -> Real:
    formula = parse(tokens_of(text), Blanks(False, False))
    if not isinstance(formula, Formula) or "," in text:
        raise UnreadError("unknown")
    value = formula.value()
    if "\\" in text:
        confirm(formula)
    return value


def _rational(value: Real) -> Fraction | None:
    """Roots may cancel. The fraction is guessed, and then checked exactly."""
    if isinstance(value, Fraction):
        return value
    with ctx.workprec(1024):
        ball = value.ball(1024)
    mantissa, exponent = map(int, ball.mid().man_exp()) if ball.is_finite() else (0, 0)
    guess = (mantissa * Fraction(2) ** exponent).limit_denominator(10**100)
    return None if sign(value - guess) else guess
