"""Named functions, and how far an argument without brackets reaches."""

from __future__ import annotations

from . import brackets, products, tree
from .cursor import Cursor
from .tree import Node

_TRIGONOMETRIC = ("sin", "cos", "tan")
_ANGLES = frozenset("θφαβγψ")
_UNCLEAR = "it is not clear where the function's argument ends"


def call(cursor: Cursor) -> Node:
    name = cursor.take()
    exponent = None
    if cursor.token.kind == "^":
        mark = cursor.take()
        exponent = cursor.group()
        if not isinstance(exponent, tree.Number):
            cursor.fail("only a number is read as the power of a function", mark)
    if cursor.token.kind == "_":
        cursor.fail("a subscript on a function is not read")
    if cursor.token.kind == "open" and cursor.token.text != "⟨":
        arguments = brackets.items(cursor)
    else:
        arguments = (_bare_argument(cursor, name.text),)
    node = tree.Call(name.text, arguments, span=cursor.since(name.start))
    return tree.Power(node, exponent, span=node.span) if exponent else node


def _bare_argument(cursor: Cursor, name: str) -> Node:
    start = cursor.token.start
    trigonometric = name in _TRIGONOMETRIC
    factors = [cursor.factor()]
    while products.continues_product(cursor) and cursor.token.kind not in ("function", "dots"):
        token, last = cursor.token, getattr(factors[-1], "base", factors[-1])
        if trigonometric and isinstance(last, tree.Name) and last.letter in _ANGLES and token.text not in _ANGLES:
            break
        closed = isinstance(last, tree.Call | tree.Bars | tree.Norm | tree.Matrix) and name != "tr"
        if token.space or closed or token.kind not in ("letter", "accent", "open"):
            cursor.fail(_UNCLEAR)
        if trigonometric and not (isinstance(last, tree.Number) or token.text in _ANGLES or last == tree.Name("π")):
            cursor.fail(_UNCLEAR)
        factors.append(products.next_factor(cursor, factors[-1]))
    if cursor.token.text == "/" and cursor.peek().kind != "function" and name not in ("tr", "E"):
        cursor.fail(_UNCLEAR)
    return products.side_by_side(cursor, factors, start)
