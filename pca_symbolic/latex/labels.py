"""Equation numbers that are typed by hand at the end of a row."""

import re

from .tokens import OPERAND_ENDS, Token
from .vocabulary import WIDE

_NUMBER = re.compile(r"\((?:\d[\d.-]*\d|\d[\d.]*[a-z]?|\*+)\)")
_LABEL = re.compile(r"\(Eqn?\.?[\d.]+\)|\((?:i{2,3}|iv|vi{1,3})\)|\[\d+\]")
"""These could be factors too, but not after a wide gap."""
_LETTERED = re.compile(r"\([A-Za-z]\)")
"""This is a label only after dots that lead to it from no other bracket."""
_LONGEST = 8


def without_label(row: list[Token]) -> list[Token]:
    end = len(row) - (bool(row) and row[-1].kind in ("stop", "comma"))
    if end > 2 and row[end - 1].kind == "text" and _NUMBER.fullmatch(row[end - 1].text.strip()):
        return _without_leader(row[: end - 1]) or row
    first = next((at for at in range(end - 3, max(end - _LONGEST, 0), -1) if row[at].text in ("(", "[")), None)
    if first is None:
        return row
    label, before, gap = "".join(token.text for token in row[first:end]), row[first - 1], row[first].space
    number, other = _NUMBER.fullmatch(label), _LABEL.fullmatch(label)
    led = _without_leader(row[:first])
    if led and (number or other or (_LETTERED.fullmatch(label) and led[-1].kind != "close")):
        return led
    if number and before.text == "-" and before.space >= WIDE and row[first - 2].kind in OPERAND_ENDS:
        before.kind, before.text = "bad", "this may be an equation number or a factor"
    if not (number or other) or before.kind in ("sign", "times", "operator", "relation", "function", "open"):
        return row
    if gap >= WIDE or (before.kind in ("stop", "comma") and gap):
        return row[:first]
    if gap > 3 and number:
        row[first].kind, row[first].text = "bad", "this may be an equation number or a factor"
    return row


def _without_leader(row: list[Token]) -> list[Token] | None:
    """Without the dots or dashes that lead from a formula to its number, if it ends in such."""
    first = len(row)
    while first and (row[first - 1].kind == "dots" or row[first - 1].text == "-"):
        first -= 1
    if not 1 < first < len(row) or row[first - 1].kind not in OPERAND_ENDS:
        return None
    if row[first].kind != "dots":
        return row[:first] if len(row) - first > 2 else None
    # In n (n - 1) ⋯ (1) and in 3 · 2 ⋯ (1), the dots are part of a product.
    falling = (row[first - 2].kind, row[first - 1].kind) in (("number", "close"), ("times", "number"))
    return row[:first] if row[first].space > 4 or (not falling and row[-1].kind == "dots") else None
