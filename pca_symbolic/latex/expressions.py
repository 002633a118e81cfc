"""Sums, products and their operands, from the loosest binding to the tightest."""

from __future__ import annotations

from . import brackets, calculus, functions, matrices, operators, scripts, tree
from .cursor import Cursor
from .tokens import Token
from .tree import Node
from .vocabulary import WIDE

OPERAND_STARTS = frozenset(
    {"letter", "number", "word", "open", "bar", "dots", "begin", "fraction", "accent", "function"}
    | {"big", "optimum", "partial", "nabla"}
)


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


def product(cursor: Cursor) -> Node:
    start = cursor.token.start
    factors = [factor(cursor)]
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
    node = factor(cursor)
    if token.kind == "fraction" and is_mixed_number(previous, node):
        cursor.fail("this may be a mixed number or a product", token)
    return node


def is_mixed_number(whole: Node, part: Node) -> bool:
    if not isinstance(part, tree.Quotient):
        return False
    return all(isinstance(node, tree.Number) and node.text.isdigit() for node in (whole, part.top, part.bottom))


def factor(cursor: Cursor) -> Node:
    start = cursor.token.start
    cursor.descend()
    node = scripts.attach(cursor, _operand(cursor), start)
    cursor.depth -= 1
    return node


def group(cursor: Cursor) -> Node:
    """The expression that is a script or an argument."""
    outer, cursor.enclosure = cursor.enclosure, cursor.token
    cursor.expect("{")
    node = expression(cursor)
    cursor.expect("}")
    cursor.enclosure = outer
    return node


def _operand(cursor: Cursor) -> Node:
    token = cursor.token
    match token.kind:
        case "letter":
            return _letter(cursor)
        case "number":
            number = tree.Number(cursor.take().text, span=token.span)
            if cursor.token.kind != "percent":
                return number
            hundred = tree.Number("100", span=cursor.take().span)
            return tree.Quotient(number, hundred, span=cursor.since(token.start))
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
            body = group(cursor)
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
    if token.font == "fraktur":
        cursor.fail("a real part is not read")
    if token.text == "d" and calculus.starts_slashed_derivative(cursor):
        return calculus.derivative(cursor)
    if token.text in ("Σ", "Π") and operators.has_running_index(cursor):
        return operators.big_operator(cursor)
    cursor.take()
    return tree.Name(token.text, "" if token.font == "upright" else token.font, span=token.span)


def _follows_membership(cursor: Cursor) -> bool:
    return cursor.tokens[cursor.index - 1].text == "∈"


def chain(cursor: Cursor) -> tree.Chain:
    """Relations in a script or a condition, where no recovery is possible."""
    start = cursor.token.start
    first = expression(cursor)
    links = []
    while cursor.token.kind == "relation":
        relation = cursor.take()
        links.append(tree.Link(relation.text, expression(cursor), span=cursor.since(relation.start)))
    return tree.Chain(first, tuple(links), span=cursor.since(start))
