"""Brackets, inner products, bars and norms."""

from __future__ import annotations

from dataclasses import replace

from . import tree
from .cursor import Cursor
from .tokens import Token
from .tree import Node

CLOSING = {"(": ")", "[": "]", r"\{": r"\}", "⟨": "⟩"}


def items(cursor: Cursor) -> tuple[Node, ...]:
    """What the bracket that opens here holds."""
    opening, last = cursor.token, cursor.partners.get(cursor.index)
    if last is None:
        cursor.fail("this bracket is never closed")
    if cursor.tokens[last].text != CLOSING[opening.text]:
        cursor.fail(f"this bracket is closed by {cursor.written(cursor.tokens[last])}")
    outer, cursor.enclosure = cursor.enclosure, cursor.take()
    found = [cursor.expression()]
    while cursor.accept("comma"):
        found.append(cursor.expression())
    cursor.expect("close")
    cursor.enclosure = outer
    return tuple(found)


def bracket(cursor: Cursor) -> Node:
    opening, first = cursor.token, cursor.index
    found = items(cursor)
    span = cursor.since(opening.start)
    if opening.text == "⟨":
        if len(found) != 2:
            cursor.fail("an inner product needs two items", opening)
        return tree.Inner(found[0], found[1], span=span)
    if len(found) == 1 and isinstance(found[0], tree.Matrix):
        return replace(found[0], span=span)
    if len(found) == 1 and isinstance(found[0], tree.Product):
        spaced = sum(token.space > 4 for token in cursor.tokens[first + 2 : cursor.index - 1])
        if spaced >= len(found[0].factors) - 1:
            cursor.fail("this may be a product or a row of entries", opening)
    return tree.Bracket(opening.text[-1], found, span=span)


def holds_remark(cursor: Cursor) -> bool:
    """Whether the bracket that opens here holds a relation or prose, and so is no factor."""
    index, last = cursor.index + 1, cursor.partners.get(cursor.index, 0)
    while index < last:
        if cursor.tokens[index].kind in ("relation", "joint", "text"):
            return True
        index = cursor.partners.get(index, index) + 1
    spaced = cursor.token.space > 3 and last == cursor.index + 2
    return spaced and cursor.peek().kind == "word"


def _doubled(cursor: Cursor) -> bool:
    first, second = cursor.token, cursor.peek()
    return first.text == second.text == "|" and not first.side and not second.side and first.end == second.start


def _closing_length(cursor: Cursor, opening: Token) -> int:
    """How many tokens here close the bar: none, one, or two for a norm."""
    token = cursor.token
    if token.kind != "bar" or token.side != ("r" if opening.side else ""):
        return 0
    if token.text == opening.text:
        return 1
    return 2 if opening.text == "‖" and _doubled(cursor) else 0


def opens_bar(cursor: Cursor) -> bool:
    """After an operand, a bar closes the innermost one if it can."""
    opening = cursor.enclosure
    return cursor.token.side != "r" and not (opening and opening.kind == "bar" and _closing_length(cursor, opening))


def bars(cursor: Cursor) -> Node:
    if cursor.token.side == "r":
        cursor.unexpected()
    if _doubled(cursor):
        first, second = cursor.take(), cursor.take()
        opening = Token("bar", "‖", first.start, second.end, (first.span[0], second.span[1]))
    else:
        opening = cursor.take()
    outer, cursor.enclosure = cursor.enclosure, opening
    body = cursor.expression()
    length = _closing_length(cursor, opening)
    if not length:
        if cursor.token.kind in ("bad", "operator"):
            cursor.unexpected()
        cursor.fail("this bar is never closed", opening)
    cursor.move(cursor.index + length)
    cursor.enclosure = outer
    span = cursor.since(opening.start)
    return tree.Norm(body, span=span) if opening.text == "‖" else tree.Bars(body, span=span)
