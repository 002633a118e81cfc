"""Tokens to a number, or nested lists of numbers. What has two usual readings is refused."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..reals import magnitude, sign
from .formulas import Formula, numeral, percent
from .labels import arranged
from .limits import MAX_DEPTH
from .tokens import Token, UnreadError

Value = Formula | tuple["Value", ...]

_END = Token("stop", "", False)
_CLOSERS = {"(": ")", "[": "]", "{": "}", r"\{": r"\}", "⟨": "⟩", r"\langle": r"\rangle"}
_SIGNS = ("+", "-", "±", "∓")
_FACTORS = ("open", "begin", "frac", "binom", "root", "latex-root", "name")


@dataclass(frozen=True)
class Blanks:
    """Where a blank separates entries, in a row that has no commas. Elsewhere it means nothing."""

    outside: bool
    inside: bool
    """Within round or square brackets."""


def parse(tokens: Sequence[Token], blanks: Blanks, names: Sequence[str] = ()) -> Value:
    """`names` are the variables, which may label entries."""
    parser = _Parser(tokens, blanks, names)
    value = parser.rows(blanks.outside)
    if parser.next is not _END:
        raise UnreadError("bracket" if parser.next.kind in ("close", "end") else "unknown", parser.next.text)
    return (value.branch(True), value.branch(False)) if isinstance(value, Formula) and value.twofold else value


class _Parser:
    def __init__(self, tokens: Sequence[Token], blanks: Blanks, names: Sequence[str]) -> None:
        self._tokens, self._blanks, self._names = [*tokens, _END, _END], blanks, names
        self._at = self._depth = 0
        self._splitting = False

    @property
    def next(self) -> Token:
        return self._tokens[self._at]

    def _take(self, *kinds: str) -> Token | None:
        if (token := self.next).kind not in kinds:
            return None
        self._at += 1
        return token

    def rows(self, blanks_split: bool) -> Value:
        outer, rows = self._splitting, []
        while True:
            while self._take("row"):
                pass
            if self.next.kind in ("close", "end", "stop"):
                break
            self._splitting = blanks_split and not self._has_comma()
            rows.append(self._row())
            if self.next.kind != "row":
                break
        self._splitting = outer
        if not rows:
            raise UnreadError("unfinished")
        if all(len(row) == 1 for row in rows):
            return self._listed([row[0] for row in rows])
        return self._listed([((), self._listed(row)) for row in rows])

    def _has_comma(self) -> bool:
        depth = 0
        for token in self._tokens[self._at :]:
            depth += (token.kind in ("open", "begin")) - (token.kind in ("close", "end"))
            if depth < 0 or (not depth and token.kind in (",", "row")):
                return token.kind == ","
        return False

    def _row(self) -> list[tuple[tuple[str, ...], Value]]:
        items = []
        while True:
            labels = []
            while label := self._take("label"):
                labels.append(label.text)
            items.append((tuple(labels), self._chain()))
            if self._take(","):
                while self.next.text in ("and", "\n"):
                    self._at += 1
                if self.next.kind in ("close", "stop"):
                    return items
            elif self.next.kind in ("close", "end", "row", "stop"):
                return items
            elif not (self.next.spaced and (self._splitting or self.next.kind == "label")):
                raise UnreadError("side-by-side" if self.next.kind == "number" else "unknown", self.next.text)

    def _listed(self, items: list[tuple[tuple[str, ...], Value]]) -> Value:
        """One item stands for itself, so that brackets can also group."""
        if len(items) == 1 and len(items[0][0]) < 2:
            return items[0][1]
        return tuple(arranged([(labels, _branches(value)) for labels, value in items], self._names))

    def _chain(self) -> Value:
        """Forms of one value, as in ``5/6 = 0.833``."""
        self._take("=")
        value = self._sum()
        while self._take("="):
            other = self._sum()
            if isinstance(value, Formula) and isinstance(other, Formula) and value.twofold and not other.twofold:
                if not self._take(","):
                    raise UnreadError("two-values")
                value, other = _branches(value), (other, self._sum())
            value = _both(value, other)
        return value

    def _sum(self) -> Value:
        value = self._signed(self._product)
        while self.next.kind in _SIGNS:
            if self._splitting and self.next.spaced and not self._tokens[self._at + 1].spaced:
                break
            operator = self.next.kind
            self._at += 1
            left, right = _scalar(value), _scalar(self._product())
            value = Formula(operator, (left, right), left.latex + operator + right.latex)
        return value

    def _signed(self, operand: Callable[[], Value]) -> Value:
        prefix = self._take(*_SIGNS)
        value = operand()
        if prefix is None or prefix.kind == "+":
            return value
        if prefix.kind == "-":
            return _each(value, lambda x: Formula("neg", (x,), "-" + x.latex))
        if not isinstance(value, Formula):
            raise UnreadError("plus-minus")
        return _group(Formula(prefix.kind, (numeral("0"), value), f"0{prefix.kind}{value.latex}"))

    def _product(self) -> Value:
        value, divided = self._power(), False
        while True:
            if operator := self._take("*", "/"):
                divided = operator.kind == "/"
                value = _scaled(value, operator.kind, self._signed(self._power))
            elif self.next.kind in _FACTORS and not (self._splitting and self.next.spaced):
                factor = self._power()
                if isinstance(factor, Formula):
                    _refuse_ambiguous_product(value, factor, divided)
                value, divided = _scaled(value, "*", factor), False
            else:
                return value

    def _power(self) -> Value:
        value = self._atom()
        if self._take("^"):
            base, exponent = _scalar(value), _scalar(self._signed(self._atom))
            value = Formula("^", (base, exponent), f"{_group(base).latex}^{{{exponent.latex}}}")
        if not isinstance(value, Formula):
            # A list is a row or a column alike, and a covariance is symmetric.
            self._take("transpose")
        if self._take("%"):
            value = _each(value, percent)
        return value

    def _atom(self) -> Value:
        if number := self._take("number"):
            return numeral(number.text)
        if (token := self._take(*_FACTORS)) is None:
            raise UnreadError("unfinished") if self.next is _END else UnreadError("unknown", self.next.text)
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise UnreadError("too-deep")
        value = self._compound(token)
        self._depth -= 1
        return value

    def _compound(self, token: Token) -> Value:
        if token.kind == "name":
            return Formula("name", (), "?", name=token.text)
        if token.kind in ("root", "latex-root"):
            if token.kind == "latex-root" and self.next.kind == "number" and len(self.next.text) > 1:
                raise UnreadError("root-braces", token.text + self.next.text)
            radicand = _scalar(self._atom())
            return Formula("sqrt", (radicand,), rf"\sqrt{{{_inside(radicand)}}}")
        if token.kind == "binom":
            return self._argument(), self._argument()
        if token.kind == "frac":
            top, bottom = self._argument(), _scalar(self._argument())
            return _each(top, lambda x: Formula("/", (x, bottom), rf"\frac{{{_inside(x)}}}{{{_inside(bottom)}}}"))
        value = self.rows(self._blanks.inside and token.kind == "open" and token.text != "{")
        closer = self._take("close" if token.kind == "open" else "end")
        if closer is None or closer.text != _CLOSERS.get(token.text, closer.text):
            raise UnreadError("bracket", token.text)
        return _group(value) if isinstance(value, Formula) else value

    def _argument(self) -> Value:
        if (
            self.next.text != "{"
            and self.next.kind not in ("latex-root", "name")
            and not re.fullmatch("[0-9]", self.next.text)
        ):
            raise UnreadError("unfinished") if self.next is _END else UnreadError("unknown", self.next.text)
        return self._atom()


def _refuse_ambiguous_product(left: Value, factor: Formula, divided: bool) -> None:
    if divided:
        raise UnreadError("division")
    if isinstance(left, Formula) and re.search(r"(?<![{(0-9.])[0-9.]+$", left.latex):
        if re.fullmatch(r"\\frac\{[0-9]+\}\{[0-9]+\}|\([0-9]+/[0-9]+\)", factor.latex):
            raise UnreadError("mixed-number")
        if factor.operation == "group" and factor.parts[0].numeral:
            raise UnreadError("side-by-side", factor.parts[0].latex)
    if isinstance(left, Formula) and factor.operation == "group" and _is_second_form(left, factor):
        raise UnreadError("aside")


def _is_second_form(left: Formula, bracket: Formula) -> bool:
    """As in 2/5 (0.4), or an eigenvalue with its ratio after it."""
    if "%" in (left.operation, bracket.parts[0].operation):
        return True
    written = left.latex + bracket.latex
    if left.twofold or bracket.twofold or "." not in written or "?" in written:
        return False
    return sign(magnitude(left.value()) - 10 * magnitude(left.value() - bracket.value())) > 0


def _scalar(value: Value) -> Formula:
    if not isinstance(value, Formula):
        raise UnreadError("list-arithmetic")
    return value


def _each(value: Value, change: Callable[[Formula], Formula]) -> Value:
    """An entry of a list is bracketed first, as the list's own brackets did for it."""
    if isinstance(value, Formula):
        return change(value)
    return tuple(
        _each(part, lambda x: change(_group(x))) if isinstance(part, Formula) else _each(part, change) for part in value
    )


def _group(formula: Formula) -> Formula:
    if formula.operation == "group":
        return formula
    if formula.operation == "=":
        raise UnreadError("two-values")
    return Formula("group", (formula,), f"({formula.latex})")


def _inside(formula: Formula) -> str:
    return formula.parts[0].latex if formula.operation == "group" else formula.latex


def _scaled(left: Value, operator: str, right: Value) -> Value:
    def joined(a: Formula, b: Formula) -> Formula:
        if a.twofold != b.twofold and not (isinstance(left, Formula) and isinstance(right, Formula)):
            raise UnreadError("plus-minus")
        return Formula(operator, (a, b), a.latex + ("/" if operator == "/" else r"\cdot ") + b.latex)

    if isinstance(right, Formula):
        return _each(left, lambda x: joined(x, right))
    if operator == "/":
        raise UnreadError("list-arithmetic")
    return _each(right, lambda x: joined(_scalar(left), x))


def _branches(value: Value) -> tuple[Value, ...]:
    return (value.branch(True), value.branch(False)) if isinstance(value, Formula) and value.twofold else (value,)


def _both(first: Value, second: Value) -> Value:
    if isinstance(first, Formula) and isinstance(second, Formula):
        return Formula("=", (first, second), first.latex)
    if isinstance(first, Formula) or isinstance(second, Formula) or len(first) != len(second):
        raise UnreadError("two-values")
    return tuple(map(_both, first, second))
