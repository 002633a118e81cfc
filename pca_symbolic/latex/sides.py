"""One side of a relation. A comma after it may list more items or start the next formula."""

from __future__ import annotations

from itertools import islice

from . import brackets, tree, words
from .cursor import Cursor
from .tokens import OPERAND_STARTS, UnreadableError
from .tree import Node
from .vocabulary import WIDE

_LISTED = (tree.Name, tree.Subscript, tree.Upper, tree.Dots, tree.Number)


def first_side(cursor: Cursor, *, quantified: bool) -> Node:
    token = cursor.token
    if cursor.tokens[end := _side_end(cursor)].text == "∼" and not quantified:
        return _finish(cursor, list(brackets.conditioned(cursor, end)), token.start)
    items = [cursor.expression()]
    if quantified and isinstance(items[0], tree.Product):
        cursor.fail("it is not clear where the quantified variable ends", token)
    while isinstance(items[-1], _LISTED):
        before = cursor.index
        item = _next_item(cursor)
        # In ``∀ i, x_i = 0`` the comma ends the quantifier.
        ends = quantified and (not isinstance(item, tree.Name) or cursor.token.text == "=")
        if not isinstance(item, _LISTED) or ends:
            cursor.move(before)
            break
        items.append(item)
    return _finish(cursor, items, token.start)


def right_side(cursor: Cursor) -> Node:
    start = cursor.token.start
    items, ends = [cursor.expression()], [cursor.index]
    while (item := _next_item(cursor)) is not None:
        items.append(item)
        ends.append(cursor.index)
    if len(items) > 1 and cursor.token.kind == "relation":
        # The last items belong to the next formula: all but the numbers, and the dots with what follows them.
        kept = 1
        while kept < len(items) - 1 and (
            isinstance(items[kept], tree.Number | tree.Dots) or isinstance(items[kept - 1], tree.Dots)
        ):
            kept += 1
        del items[kept:]
        cursor.move(ends[kept - 1])
    match items:
        case [tree.Product((tree.Number(), tree.Dots(), _) as factors)]:
            items = list(factors)
    return _finish(cursor, items, start)


def _next_item(cursor: Cursor) -> Node | None:
    following = cursor.peek()
    if cursor.token.kind != "comma" or following.space >= WIDE:
        return None
    if following.kind not in OPERAND_STARTS and following.kind != "sign":
        return None
    before = cursor.index
    cursor.take()
    try:
        if cursor.token.kind != "open" or not brackets.is_remark(cursor):
            return cursor.expression()
    except UnreadableError:
        # It is reported when it is read again as a formula of its own.
        cursor.depth, cursor.enclosure = 0, None
    cursor.move(before)
    return None


def _finish(cursor: Cursor, items: list[Node], start: int) -> Node:
    _check_end(cursor)
    return items[0] if len(items) == 1 else tree.Listing(tuple(items), span=cursor.since(start))


def _check_end(cursor: Cursor) -> None:
    """A side counts only if what follows cannot be more of it."""
    token, following = cursor.token, cursor.peek()
    apart = token.space >= WIDE
    if token.kind in ("eof", "row", "relation", "joint", "comma") or (token.kind, token.text) == ("stop", ";"):
        return
    if token.kind == "stop":
        if following.kind in ("eof", "row", "text", "joint", "close") or following.space > 4:
            return
        if cursor.written(token) != ".":
            return
        cursor.fail("this point may be a product or the end of a sentence")
    if token.kind == "colon" and following.kind != "relation":
        if any(earlier.text == "∀" for earlier in cursor.tokens[max(cursor.index - 12, 0) : cursor.index]):
            return
        # A label, or the name of a map. A ratio has neither a gap nor an arrow.
        if (
            following.kind in ("eof", "row", "text")
            or following.space > 4
            or cursor.tokens[_side_end(cursor)].kind == "joint"
        ):
            return
    elif token.kind == "text":
        remark = words.starts_remark(token.text)
        runs_on = following.kind in OPERAND_STARTS and following.space < WIDE
        trails = (token.space or token.text.startswith(" ")) and not runs_on and following.kind != "relation"
        if following.kind not in ("sign", "times", "^", "_") and (apart or remark or trails):
            return
        cursor.fail("these words may be part of the formula")
    elif token.kind == "open" and brackets.is_remark(cursor):
        return
    elif apart and token.kind in OPERAND_STARTS:
        if token.kind == "word" or cursor.tokens[_side_end(cursor)].kind in ("relation", "text"):
            return
        cursor.fail("this may be a further factor or a new formula")
    elif token.kind == "close" and cursor.index == cursor.limit:
        return
    cursor.unexpected()


def _side_end(cursor: Cursor) -> int:
    """The search is cut short, so that many clauses without a relation take linear time."""
    level, ends = islice(cursor.level(cursor.index, len(cursor.tokens)), 200), ("row", "joint", "relation", "text")
    return next((at for at in level if cursor.tokens[at].kind in ends), -1)
