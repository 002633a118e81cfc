"""Fractions and derivatives."""

from __future__ import annotations

from . import products, tree
from .cursor import Cursor
from .tokens import Token
from .tree import Node

_VARIABLE_STARTS = ("letter", "accent")


def _is_differential(token: Token) -> bool:
    return token.kind == "partial" or (token.kind == "letter" and token.text == "d" and token.font in ("", "upright"))


def fraction(cursor: Cursor) -> Node:
    start = cursor.token.start
    if cursor.take().text == "binom":
        return tree.Call("binom", (cursor.group(), cursor.group()), span=cursor.since(start))
    below = cursor.partners.get(cursor.index, cursor.index) + 2 - cursor.index
    sign, after = cursor.peek(), cursor.peek(below + 1)
    if _is_differential(sign) and cursor.peek(below).text == sign.text and _is_differential(cursor.peek(below)):
        if sign.kind == "partial" or (after.kind in _VARIABLE_STARTS and cursor.peek(2).kind != "_"):
            return _stacked_derivative(cursor, start)
        if after.kind == "open":
            cursor.fail("this may be a derivative or a quotient", sign)
    top, bottom = cursor.group(), cursor.group()
    return tree.Quotient(top, bottom, span=cursor.since(start))


def _stacked_derivative(cursor: Cursor, start: int) -> Node:
    outer, cursor.enclosure = cursor.enclosure, cursor.take()
    sign = cursor.take()
    order = _order(cursor)
    body = None if cursor.token.kind == "}" else cursor.expression()
    if isinstance(body, tree.Addition):
        # The fraction's bar groups the numerator as a bracket would.
        body = tree.Bracket("(", (body,), span=body.span)
    cursor.expect("}")
    cursor.expect("{")
    variables = _variables(cursor, sign, order)
    cursor.expect("}")
    cursor.enclosure = outer
    return tree.Derivative(body or cursor.signed_term(), variables, sign.text, span=cursor.since(start))


def _order(cursor: Cursor) -> int:
    if cursor.token.kind != "^":
        return 1
    mark = cursor.take()
    if cursor.group() != tree.Number("2"):
        cursor.fail("only first and second derivatives are read", mark)
    return 2


def _variables(cursor: Cursor, sign: Token, order: int) -> tuple[Node, ...]:
    found: list[Node] = []
    while len(found) < order and cursor.accept(sign.kind, sign.text):
        repeats = _order(cursor)
        found += [cursor.factor()] * repeats
    if order == 2 and len(found) == 1 and isinstance(found[0], tree.Power) and found[0].exponent == tree.Number("2"):
        found = [found[0].base] * 2
    if len(found) != order:
        cursor.fail("the derivative's order is not the same above and below", sign)
    return tuple(found)


def starts_slashed_derivative(cursor: Cursor) -> bool:
    """Whether ``d/dw``, ``dL/dw`` or ``d(...)/dw`` starts here."""
    if not _is_differential(cursor.token) or cursor.peek().kind == "_":
        return False
    tokens, index = cursor.tokens, cursor.index + 1
    for _ in range(8):
        if tokens[index].kind not in ("letter", "accent", "open", "{", "^", "_"):
            break
        index = cursor.partners.get(index, index) + 1
    ahead = index - cursor.index
    slash, sign, variable = cursor.peek(ahead), cursor.peek(ahead + 1), cursor.peek(ahead + 2)
    return slash.text == "/" and _is_differential(sign) and variable.kind in _VARIABLE_STARTS


def derivative(cursor: Cursor) -> Node:
    """One that is written on the line: with a subscript, with a slash, or a bare ∇."""
    sign = cursor.take()
    order = _order(cursor)
    variables: tuple[Node, ...] = ()
    if cursor.accept("_"):
        variable = cursor.group()
        if isinstance(variable, tree.Product):
            cursor.fail("a derivative by several variables at once is not read", sign)
        order = _order(cursor) if order == 1 else order
        variables = (variable,) * order
    body = None
    if sign.kind != "nabla" and not variables:
        body = None if cursor.token.text == "/" else products.product(cursor)
        if not cursor.accept("times", "/"):
            cursor.fail("this derivative has no variable", sign)
        variables = _variables(cursor, sign, order)
    notation = "∇²" if sign.kind == "nabla" and order == 2 else sign.text
    return tree.Derivative(body or cursor.signed_term(), variables, notation, span=cursor.since(sign.start))


def differential(cursor: Cursor) -> Node:
    sign = cursor.take()
    if cursor.token.kind == "^":
        cursor.fail("a higher differential is not read", sign)
    start, body = cursor.token.start, cursor.factor()
    if isinstance(body, tree.Name) and body.letter in "fghFJLℓφψ" and cursor.token.text == "(":
        body = tree.Product((body, cursor.factor()), span=cursor.since(start))
    return tree.Differential(body, span=cursor.since(sign.start))
