"""Settles the tokens whose meaning depends on their neighbours: bars, angle brackets, ``arg max`` and ``E``."""

from __future__ import annotations

from .tokens import CLOSERS, OPENERS, OPERAND_ENDS, Token


def settle(tokens: list[Token]) -> list[Token]:
    tokens = _pair_bars(_name_operators(tokens))
    for index, token in enumerate(tokens):
        if token.kind == "relation" and token.text == "<":
            _angle_brackets(tokens, index)
        elif token.text == "∼" and "begin" in [t.kind for t in tokens[index + 1 : index + 3]]:
            # A row reduction.
            token.kind, token.text = "joint", "↦"
    return tokens


def _name_operators(tokens: list[Token]) -> list[Token]:
    settled: list[Token] = []
    for index, token in enumerate(tokens):
        if token.kind == "optimum" and settled and (settled[-1].kind, settled[-1].text) == ("optimum", "arg"):
            settled[-1].text, settled[-1].end = "arg" + token.text, token.end
            continue
        if token.kind == "letter" and token.text in ("E", "V"):
            following = tokens[index + 1 : index + 3]
            bracket = bool(following) and following[0].kind == "open" and following[-1].kind != "begin"
            square = bracket and following[0].text == "[" and not following[0].space
            if token.text == "E" and (token.font == "blackboard" or square or (bracket and token.font == "upright")):
                token.kind = "function"
            elif token.font == "blackboard":
                token.kind, token.text = ("function", "Var") if bracket else ("bad", "a variance needs a bracket")
        settled.append(token)
    return settled


def _pair_bars(tokens: list[Token]) -> list[Token]:
    """Left and right are believed only if they all pair up. Two pairs with nothing between them are a norm."""
    sided = [index for index, token in enumerate(tokens) if token.kind == "bar" and token.side]
    waiting: list[int] = []
    pairs: dict[int, int] = {}
    for index in sided:
        if tokens[index].side == "l":
            waiting.append(index)
        elif waiting:
            pairs[waiting.pop()] = index
    if 2 * len(pairs) != len(sided):
        for index in sided:
            tokens[index].side = ""
        return tokens
    merged: set[int] = set()
    for left, right in pairs.items():
        single = all(tokens[at].text == "|" for at in (left, left + 1, right - 1, right))
        if pairs.get(left + 1) == right - 1 and single and not tokens[left + 1].space:
            tokens[left].text = tokens[right].text = "‖"
            merged |= {left + 1, right - 1}
    return [token for index, token in enumerate(tokens) if index not in merged] if merged else tokens


def _angle_brackets(tokens: list[Token], first: int) -> None:
    """``<x, y>`` is an inner product where two inequalities would lack a side."""
    depth = commas = 0
    for last in range(first + 1, len(tokens)):
        token = tokens[last]
        depth += (token.kind in OPENERS) - (token.kind in CLOSERS)
        commas += token.kind == "comma" and not depth
        if depth < 0 or token.kind in ("relation", "row", "joint"):
            break
    else:
        return
    if depth or commas != 1 or token.text not in (">", "≥"):
        return
    following = tokens[last + 1] if last + 1 < len(tokens) else None
    ends = not following or following.text == "+" or following.kind in _AFTER_A_BRACKET
    if token.text == "≥" and token.span[1] - token.span[0] != 2:
        return
    if not first or tokens[first - 1].kind not in OPERAND_ENDS or ends:
        tokens[first].kind, tokens[first].text = "open", "⟨"
        if token.text == "≥":
            # ``<x,y>=0``: the scanner took the bracket and the equals sign for one relation.
            start, end = token.span
            tokens.insert(last + 1, Token("relation", "=", start + 1, token.end, (start + 1, end)))
            token.end, token.span = start + 1, (start, start + 1)
        token.kind, token.text = "close", "⟩"


_AFTER_A_BRACKET = CLOSERS | {"relation", "row", "^", "times", "stop", "comma"}
