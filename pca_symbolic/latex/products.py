"""Factors side by side, and where they end."""

from __future__ import annotations

from . import brackets, numerals, operators, tree
from .cursor import Cursor
from .tokens import OPERAND_STARTS
from .tree import Node
from .vocabulary import WIDE


def product(cursor: Cursor) -> Node:
    start = cursor.token.start
    factors = [cursor.factor()]
    while continues_product(cursor):
        factors.append(next_factor(cursor, factors[-1]))
    return side_by_side(cursor, factors, start)


def side_by_side(cursor: Cursor, factors: list[Node], start: int) -> Node:
    return factors[0] if len(factors) == 1 else tree.Product(tuple(factors), span=cursor.since(start))


def continues_product(cursor: Cursor) -> bool:
    token = cursor.token
    if token.kind not in OPERAND_STARTS or token.space >= WIDE:
        return False
    if token.kind == "bar":
        return brackets.opens_bar(cursor)
    return token.kind != "open" or cursor.enclosure is not None or not brackets.holds_remark(cursor)


def next_factor(cursor: Cursor, previous: Node) -> Node:
    token = cursor.token
    if isinstance(previous, tree.Number) and token.kind == "number":
        cursor.fail("two numbers stand side by side")
    if token.kind == "big" and operators.stands_between_matrices(cursor, previous):
        return tree.Name("Σ", span=cursor.take().span)
    node = cursor.factor()
    if token.kind == "fraction" and numerals.is_mixed_number(previous, node):
        cursor.fail("this may be a mixed number or a product", token)
    return node
