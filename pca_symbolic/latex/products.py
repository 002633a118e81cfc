"""Factors side by side, and where they end."""

from __future__ import annotations

from . import brackets, numerals, opaque, operators, tree
from .cursor import Cursor
from .tokens import OPERAND_STARTS
from .tree import Node
from .vocabulary import WIDE


def product(cursor: Cursor) -> Node:
    firsts, factors = [cursor.index], [cursor.factor()]
    while continues_product(cursor):
        add_factor(cursor, factors, firsts)
    return side_by_side(cursor, factors, firsts)


def side_by_side(cursor: Cursor, factors: list[Node], firsts: list[int]) -> Node:
    """`firsts` holds the index of each factor's first token."""
    if len(firsts) == 1:
        return factors[0]
    if doubtful := [cursor.tokens[at].text for at in firsts if cursor.tokens[at].governs]:
        return opaque.since(cursor, firsts[0], f"{doubtful[0]} is not known, and may act on its neighbours")
    span = cursor.since(cursor.tokens[firsts[0]].start)
    return factors[0] if len(factors) == 1 else tree.Product(tuple(factors), span=span)


def continues_product(cursor: Cursor) -> bool:
    token = cursor.token
    if token.kind not in OPERAND_STARTS or token.space >= WIDE:
        return False
    if token.kind == "bar":
        return brackets.opens_bar(cursor)
    return token.kind != "open" or cursor.enclosure is not None or not brackets.is_remark(cursor)


def add_factor(cursor: Cursor, factors: list[Node], firsts: list[int]) -> None:
    token, previous = cursor.token, factors[-1]
    in_a_subscript = cursor.enclosure and cursor.tokens[firsts[0] - 2].kind == "_"
    if isinstance(previous, tree.Number) and token.kind == "number" and not in_a_subscript:
        cursor.fail("two numbers stand side by side")
    firsts.append(cursor.index)
    between = token.kind == "big" and operators.stands_between_matrices(cursor, previous)
    node = tree.Name("Σ", span=cursor.take().span) if between else cursor.factor()
    if token.kind == "fraction" and numerals.is_mixed_number(previous, node):
        cursor.fail("this may be a mixed number or a product", token)
    core = _core(node)
    hidden = isinstance(core, tree.Opaque) or (isinstance(core, tree.Call) and core.name.startswith("^"))
    named = isinstance(_core(previous), tree.Name | tree.Opaque) and cursor.tokens[firsts[-2]].kind != "open"
    # No function is applied to itself, as it would be in X (XᵀX)⁺.
    named = named and not (isinstance(core, tree.Call) and previous in core.below)
    if token.kind == "open" and hidden and named:
        # The bracket may be an argument, which whoever reads the tree could no longer see.
        factors[-1] = opaque.since(cursor, firsts[-2], getattr(core, "reason", "this mark on a bracket is not known"))
    else:
        factors.append(node)


def _core(node: Node) -> Node:
    return _core(node.base) if hasattr(node, "base") else node
