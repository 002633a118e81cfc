"""Sums, products and their operands, from the loosest binding to the tightest."""

from __future__ import annotations

from . import brackets, calculus, functions, matrices, numerals, operators, scripts, tree
from .cursor import Cursor, Grammar
from .products import product
from .tokens import OPERAND_STARTS, Token
from .tree import Node


def expression(cursor: Cursor) -> Node:
    start = cursor.token.start
    terms = [signed_term(cursor)]
    while cursor.token.kind == "sign":
        if cursor.enclosure and cursor.token.text != "+" and cursor.token.space > 4 and cursor.peek().space < 3:
            cursor.fail("this sign may subtract or start the next entry")
        terms.append(signed_term(cursor))
    return terms[0] if len(terms) == 1 else tree.Addition(tuple(terms), span=cursor.since(start))


def signed_term(cursor: Cursor, *, tight: bool = False) -> Node:
    """A term with its signs. After a product sign it is `tight`: only factors side by side."""
    if cursor.token.kind != "sign":
        return product(cursor) if tight else _term(cursor)
    sign = cursor.take()
    cursor.descend()
    body = signed_term(cursor, tight=tight)
    cursor.depth -= 1
    return body if sign.text == "+" else tree.Signed(sign.text, body, span=cursor.since(sign.start))


def _term(cursor: Cursor) -> Node:
    start, depth = cursor.token.start, cursor.depth
    node = product(cursor)
    while cursor.token.kind == "times":
        cursor.descend()
        sign = cursor.take().text
        right = signed_term(cursor, tight=True)
        if sign == "/":
            node = tree.Quotient(node, right, slash=True, span=cursor.since(start))
        else:
            node = tree.Times(sign, node, right, span=cursor.since(start))
    cursor.depth = depth
    return node


def factor(cursor: Cursor) -> Node:
    start = cursor.token.start
    cursor.descend()
    node = scripts.attach(cursor, _operand(cursor), start)
    if cursor.accept("factorial"):
        node = scripts.attach(cursor, tree.Call("factorial", (node,), span=cursor.since(start)), start)
    cursor.depth -= 1
    return node


def _operand(cursor: Cursor) -> Node:
    token = cursor.token
    match token.kind:
        case "letter":
            return _letter(cursor)
        case "number":
            return numerals.number(cursor)
        case "word":
            return tree.Name(cursor.take().text, span=token.span)
        case "text" if is_name(token):
            if cursor.peek().kind in OPERAND_STARTS and cursor.peek().kind != "open":
                cursor.fail("these words may be part of the formula")
            return tree.Name(cursor.take().text.strip(), span=token.span)
        case "dots":
            while cursor.accept("dots"):
                pass
            return tree.Dots(span=cursor.since(token.start))
        case "open":
            return brackets.bracket(cursor)
        case "bar":
            return brackets.bars(cursor)
        case "begin":
            return matrices.environment(cursor)
        case "fraction":
            return calculus.fraction(cursor)
        case "accent":
            cursor.take()
            body = cursor.group()
            if token.text == "sqrt":
                return tree.Call("sqrt", (body,), span=cursor.since(token.start))
            return scripts.accented(token.text, body, cursor.since(token.start))
        case "function":
            return functions.call(cursor)
        case "big":
            return operators.big_operator(cursor)
        case "optimum":
            return operators.optimum(cursor)
        case "partial" | "nabla":
            return calculus.derivative(cursor)
    cursor.unexpected()


def is_name(text: Token) -> bool:
    """Whether text could name a quantity, as "total variance" does."""
    return len(text.text.strip()) > 1 and text.text.replace(" ", "").isalpha()


def _letter(cursor: Cursor) -> Node:
    token = cursor.token
    if token.text == "R" and (token.font == "blackboard" or (cursor.index and _follows_membership(cursor))):
        return scripts.reals(cursor)
    if token.text == "C" and token.font == "blackboard" and cursor.peek().kind not in OPERAND_STARTS:
        return scripts.reals(cursor)
    if token.font == "fraktur":
        cursor.fail("a real part is not read")
    if token.text == "d" and calculus.starts_slashed_derivative(cursor):
        return calculus.derivative(cursor)
    if token.text == "d" and token.font == "upright" and cursor.peek().kind in (*OPERAND_STARTS, "^"):
        return calculus.differential(cursor)
    if token.text in ("Σ", "Π") and operators.has_running_index(cursor):
        return operators.big_operator(cursor)
    cursor.take()
    return tree.Name(token.text, "" if token.font == "upright" else token.font, span=token.span)


def _follows_membership(cursor: Cursor) -> bool:
    return cursor.tokens[cursor.index - 1].text == "∈"


GRAMMAR = Grammar(expression, signed_term, factor)
