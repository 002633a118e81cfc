"""Numbers in LaTeX: exactly where that is short, and otherwise as certified decimals that say so."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..numbers.algebraic import Number, Radical
from ..numbers.decimals import Rounded
from .document import Math

ENTRY_DIGITS = 10
"""The most digits in an exact entry of a matrix, a table or a long sum."""
ALONE_DIGITS = 36
"""The most digits in an exact number that stands alone."""
_ROW_WIDTH = 62


@dataclass(frozen=True)
class Shown:
    latex: str
    exact: bool = True

    @property
    def relation(self) -> str:
        return relation_for(self)

    @property
    def stated(self) -> str:
        """The value after its = or ≈."""
        return f"{self.relation} {self.latex}"

    @property
    def marked(self) -> str:
        """The value on its own, with ≈ before it if it is rounded."""
        return self.latex if self.exact else self.stated

    @property
    def factor(self) -> str:
        """Bracketed if it could not otherwise stand in a product."""
        return rf"\left({self.latex}\right)" if self.latex.startswith("-") or is_sum(self.latex) else self.latex

    @property
    def squared(self) -> str:
        plain = self.latex.replace(".", "").isdigit()
        return f"{self.latex}^2" if plain else rf"\left({self.latex}\right)^2"


def relation_for(*parts: Shown) -> str:
    """= if all the parts of a formula are exact, and otherwise ≈."""
    return "=" if all(part.exact for part in parts) else r"\approx"


def continued(left: str, *parts: Shown) -> str:
    """How the next row of a chain starts. After rounded parts an = would be false, so the left side is restated."""
    return "&" if all(part.exact for part in parts) else left


def is_sum(latex: str) -> bool:
    depth = 0
    for position, character in enumerate(latex):
        depth += (character in "{(") - (character in "})")
        if position and not depth and (character in "+-" or latex.startswith(r"\times", position)):
            return True
    return False


@dataclass(frozen=True)
class Numerals:
    digits: int
    nested: bool = True
    """Whether a root may stand under a root."""
    decimals: bool = False
    """Whether a fraction whose decimal ends is written as that, because the data were."""

    def decimal(self, number: Number) -> Shown:
        rounded = number.rounded(self.digits)
        return Shown(rounded.latex(), rounded.value == number.rational)

    def percent(self, number: Number) -> Shown:
        rounded = number.rounded(self.digits)
        mantissa, exponent = rounded.mantissa, rounded.exponent + 2 * bool(rounded.mantissa)
        scaled = Rounded(mantissa * 10 ** max(exponent, 0), min(exponent, 0))
        return Shown(scaled.latex() + r"\%", rounded.value == number.rational)

    def closed(self, number: Number, most: int = ENTRY_DIGITS) -> Shown | None:
        if self.decimals and (value := number.rational) is not None and number.rounded(most or 1).value == value:
            return self.datum(value)
        if not self.nested and number.form is not None and number.form.nested:
            return None
        if number.form is not None and sum(map(str.isdigit, latex := number.form.latex())) <= most:
            return Shown(latex)
        return None

    def brief(self, number: Number, most: int = ENTRY_DIGITS) -> Shown:
        return self.closed(number, most) or self.decimal(number)

    def datum(self, value: Fraction, most: int = 4) -> Shown:
        """A measurement: its whole decimal if that ends, or else a fraction of at most so many digits, or rounded."""
        number = Radical(value)
        rounded = number.rounded(24)
        if rounded.value != value:
            return self.brief(number, most)
        mantissa, exponent = rounded
        while exponent > 0 and mantissa % 10 == 0:
            mantissa, exponent = mantissa // 10, exponent + 1
        return Shown(Rounded(mantissa, exponent).latex())

    def fully(self, number: Number) -> str:
        """``= exact ≈ decimal``, or whichever of the two says something."""
        return both(self.closed(number, ALONE_DIGITS), self.decimal(number))

    def alike(self, numbers: Sequence[Number], most: int = ENTRY_DIGITS) -> list[Shown]:
        """All exact or all decimal, so that they can be compared at a glance."""
        closed = []
        for number in numbers:
            if (shown := self.closed(number, most)) is None:
                return [self.decimal(number) for number in numbers]
            closed.append(shown)
        return closed

    def matrix(self, rows: Sequence[Sequence[Number | None]], most: int = ENTRY_DIGITS) -> Shown:
        """None stands for entries left out. With `most` 0, the entries are decimals."""
        entries = self.alike([entry for row in rows for entry in row if entry is not None], most)
        cells = (entry.latex for entry in entries)
        lines = [[_dots(rows, row, j) if x is None else next(cells) for j, x in enumerate(row)] for row in rows]
        return Shown(pmatrix(lines), all(entry.exact for entry in entries))

    def column(self, entries: Sequence[Number | None], most: int = ENTRY_DIGITS) -> Shown:
        return self.matrix([[entry] for entry in entries], most)


def _dots(rows: Sequence[Sequence[Number | None]], row: Sequence[Number | None], column: int) -> str:
    if any(entry is not None for entry in row):
        return r"\cdots"
    return r"\vdots" if any(other[column] is not None for other in rows) else r"\ddots"


def both(first: Shown | None, second: Shown) -> str:
    if first is None or first.latex == second.latex:
        return second.stated
    return f"{first.stated} {second.stated}" if first.exact else second.stated


def pmatrix(rows: Iterable[Iterable[str]], kind: str = "pmatrix") -> str:
    body = r" \\ ".join(" & ".join(row) for row in rows)
    return rf"\begin{{{kind}}} {body} \end{{{kind}}}"


def term(coefficient: Shown, monomial: str) -> str:
    """One term of a sum, with its sign if that is a minus."""
    if not monomial:
        return coefficient.latex
    if coefficient.latex in ("1", "-1"):
        return coefficient.latex[:-1] + monomial
    if is_sum(coefficient.latex) and r"\times" not in coefficient.latex:
        return f"{coefficient.factor} {monomial}"
    return rf"{coefficient.latex}\,{monomial}"


def _signed(terms: Sequence[str]) -> list[str]:
    return [x if not k else f"- {x[1:]}" if x.startswith("-") else f"+ {x}" for k, x in enumerate(terms or ["0"])]


def added(terms: Sequence[str]) -> str:
    return " ".join(_signed(terms))


def width(latex: str) -> int:
    """A rough count of the characters that a formula takes across the page."""
    for command in (r"\left", r"\right", r"\,", r"\mathbf", r"\bar", "{", "}", "^", "_", " "):
        latex = latex.replace(command, "")
    for command in (r"\lambda", r"\frac", r"\sqrt", r"\cdots", r"\cdot", r"\times", r"\approx", r"\partial", r"\mu"):
        latex = latex.replace(command, "x")
    return len(latex) + latex.count("+") + latex.count("-")


def sum_rows(start: str, terms: Sequence[str], end: str = "") -> list[str]:
    """Aligned rows of a long sum. `start` holds the ``&``, and `end` follows the last term."""
    rows = [start]
    for position, piece in enumerate(_signed(terms)):
        if position and width(rows[-1].partition("&")[2] + piece) > _ROW_WIDTH:
            rows.append(r"&\quad {}")
        rows[-1] += f" {piece}"
    rows[-1] += end
    return rows


def scientific(value: float) -> Math:
    mantissa, exponent = f"{value:.1e}".split("e")
    return Math(rf"{mantissa} \times 10^{{{int(exponent)}}}" if value else "0")
