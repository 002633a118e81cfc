"""Numbers as people write them: with separators, a power of ten, a period, dots or a per cent sign."""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import Decimal

from . import limits, tree
from .cursor import Cursor
from .tokens import OPERAND_STARTS, Token
from .tree import Node

_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_SPACED = re.compile(r"(?:[1-9]\d{0,2}(?: \d{3})+|\d+)(?:\.(?:\d{3} )*\d+)?")
_DECIMAL = re.compile(r"\d+,\d+")
_SCIENTIFIC = re.compile(r"(?:1|\d+\.\d+)[eE][-+]?\d{1,2}")
_GAP = re.compile(r"(?:\\!\s*)?")


def join_digits(source: str, tokens: list[Token]) -> list[Token]:
    """A comma between digits is read one way in a whole formula, and only if some number shows which."""
    runs = list(_runs(source, tokens))
    shown = {reading for *_, reading in runs} - {"list", "either", "none"}
    for first, last, text, reading in reversed(runs):
        if reading == "list" and not (shown == {"decimal"} and _DECIMAL.fullmatch(text)):
            continue
        if reading == "either" and len(shown) == 1:
            (reading,) = shown
        if reading == "thousands" and _THOUSANDS.fullmatch(text):
            _merge(tokens, first, last, text.replace(",", ""))
        elif reading == "decimal" and _DECIMAL.fullmatch(text):
            _merge(tokens, first, last, text.replace(",", "."))
        elif "," in text:
            _merge(tokens, first, last, "this comma may be a decimal point, or part thousands or items", "bad")
    for first in reversed([index for index, token in enumerate(tokens) if token.kind == "number"]):
        _join_spaced_or_scientific(tokens, first)
    return tokens


def _runs(source: str, tokens: list[Token]) -> Iterator[tuple[int, int, str, str]]:
    """Each run of numbers that only commas part, with what it can be: "either" leaves that to the others."""
    enclosures: list[str] = []
    last = -1
    for first, token in enumerate(tokens):
        if token.kind in ("open", "{"):
            enclosures.append(tokens[first - 1].kind if token.kind == "{" else "open")
        elif token.kind in ("close", "}") and enclosures:
            enclosures.pop()
        if token.kind != "number" or first <= last:
            continue
        last = first
        while [t.kind for t in tokens[last + 1 : last + 3]] == ["comma", "number"] and _GAP.fullmatch(
            source, tokens[last + 1].end, tokens[last + 2].start
        ):
            last += 2
        text = ",".join(t.text for t in tokens[first : last + 1 : 2])
        if first == last:
            if "." in text:
                yield first, last, text, "thousands"
            continue
        braced = tokens[first + 1].text == "{,}"
        enclosed = bool(enclosures) and enclosures[-1] in ("open", "_", "^")
        beside = [t.kind for t in (*tokens[max(first - 1, 0) : first], *tokens[last + 1 : last + 2])]
        # No item of a list starts with an idle zero, and a fraction holds no list.
        single = braced or bool(re.search(r",0\d", text)) or (bool(enclosures) and not enclosed)
        if _THOUSANDS.fullmatch(text):
            sure = text.count(",") > 1 or "." in text or text.endswith(",000")
            reading = "thousands" if single and sure else "none" if enclosed and not single else "either"
        elif _DECIMAL.fullmatch(text) and (single or not (enclosed or "comma" in beside)):
            reading = "decimal" if single or "times" in beside or "percent" in beside else "either"
        else:
            reading = "none" if braced else "list"
        yield first, last, text, reading


def _join_spaced_or_scientific(tokens: list[Token], first: int) -> None:
    ahead = tokens[first : first + 4]
    if ahead[1:] and ahead[1].kind == "number" and ahead[1].space == 3:
        if first and tokens[first - 1].kind == "number":
            return
        last = first + 1
        while last + 1 < len(tokens) and tokens[last + 1].kind == "number" and tokens[last + 1].space == 3:
            last += 1
        if _SPACED.fullmatch(text := " ".join(token.text for token in tokens[first : last + 1])):
            _merge(tokens, first, last, text.replace(" ", ""))
    elif ahead[2:] and ahead[1].text in ("e", "E"):
        ahead = ahead[: 3 + (ahead[2].kind == "sign")]
        if ahead[-1].kind == "number" and all(ahead[at].end == ahead[at + 1].start for at in range(len(ahead) - 1)):
            # Nobody writes 1e for Euler's number, but 2e-1 may be 2e minus 1.
            if _SCIENTIFIC.fullmatch(text := "".join(token.text for token in ahead)):
                _merge(tokens, first, first + len(ahead) - 1, f"{Decimal(text):f}")
            else:
                _merge(tokens, first, first + len(ahead) - 1, "this e may be a power of ten", "bad")


def _merge(tokens: list[Token], first: int, last: int, text: str, kind: str = "number") -> None:
    if kind == "number" and len(text.replace(".", "")) > limits.MAX_DIGITS:
        kind, text = "bad", limits.TOO_MANY_DIGITS
    start, end = tokens[first].start, tokens[last].end
    tokens[first : last + 1] = [Token(kind, text, start, end, (start, end), space=tokens[first].space)]


def number(cursor: Cursor) -> Node:
    token = cursor.take()
    node: Node = tree.Number(token.text, span=token.span)
    if "." not in token.text and cursor.token.text == "." and cursor.peek().text in ("bar", "dot"):
        cursor.take()
    if "." in token.text or cursor.tokens[cursor.index - 1].kind == "stop":
        if period := _period(cursor):
            whole, _, places = token.text.partition(".")
            top = int(whole + places + period) - int(whole + places)
            parts = [tree.Number(str(n), span=token.span) for n in (top, int("9" * len(period) + "0" * len(places)))]
            node = tree.Quotient(parts[0], parts[1], span=cursor.since(token.start))
        elif "." not in token.text:
            cursor.fail("this point may be a product or the end of a sentence")
        elif cursor.token.kind == "dots" and cursor.peek().kind not in OPERAND_STARTS:
            cursor.take()
            node = tree.Number(token.text, cut=True, span=cursor.since(token.start))
    if cursor.token.kind != "percent":
        return node
    hundred = tree.Number("100", span=cursor.take().span)
    return tree.Quotient(node, hundred, span=cursor.since(token.start))


def _period(cursor: Cursor) -> str:
    """The digits under a bar, or from one dotted digit to the last."""
    period, accent = "", cursor.token.text
    while accent in ("bar", "dot"):
        skip = int(bool(period) and cursor.token.kind == "number")
        mark, _, digits, closing = (cursor.peek(skip + ahead) for ahead in range(4))
        if (mark.kind, mark.text, closing.kind) != ("accent", accent, "}") or digits.kind != "number":
            break
        period += cursor.token.text * skip + digits.text
        if not period.isdigit() or len(period) > limits.MAX_DIGITS:
            cursor.fail("this period is not read", mark)
        cursor.move(cursor.index + skip + 4)
    return period


def is_mixed_number(whole: Node, part: Node) -> bool:
    if not isinstance(part, tree.Quotient):
        return False
    return all(isinstance(node, tree.Number) and node.text.isdigit() for node in (whole, part.top, part.bottom))
