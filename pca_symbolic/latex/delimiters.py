"""Settles the tokens whose meaning depends on their neighbours: bars, labels, unknown commands, ``arg max``, ``E``."""

from .tokens import CLOSERS, OPENERS, OPERAND_ENDS, OPERAND_STARTS, Token, after_scripts, partners
from .vocabulary import FUNCTIONS

_JOINING = ("sign", "times", "relation", "operator", "open", "close", "{", "^", "_")


def settle(tokens: list[Token]) -> list[Token]:
    kinds = {token.kind for token in tokens}
    tokens = _without_labels(tokens) if "label" in kinds else tokens
    if kinds & {"unknown", "label"}:
        _sort_unknowns(tokens)
    tokens = _pair_bars(_name_operators(tokens))
    if "fraction" in kinds:
        _deltas_as_partials(tokens)
    for index, token in enumerate(tokens):
        if token.kind == "relation" and token.text == "<":
            _angle_brackets(tokens, index)
        elif token.text == "∼" and "begin" in [t.kind for t in tokens[index + 1 : index + 3]]:
            # A row reduction.
            token.kind, token.text = "joint", "↦"
    return tokens


def _without_labels(tokens: list[Token]) -> list[Token]:
    """A circled number is a label, with any dots that lead to it, unless the formula computes with it."""
    kept: list[Token] = []
    for index, token in enumerate(tokens):
        if token.kind == "label":
            before = next((t.kind for t in reversed(kept) if t.kind not in ("cell", "dots")), "row")
            after = next((t.kind for t in tokens[index + 1 : index + 4] if t.kind != "cell"), "row")
            if before in OPERAND_ENDS - {"unknown"} or not {before, after} & {*_JOINING, "unknown"}:
                while kept and kept[-1].kind == "dots" and before != "row":
                    kept.pop()
                continue
            token.kind = "unknown"
        kept.append(token)
    return kept


def _sort_unknowns(tokens: list[Token]) -> None:
    """An unknown command is a symbol if the formula shows that it needs no operand before it, and none after it."""
    ends, places = partners(tokens), [at for at, token in enumerate(tokens) if token.kind == "unknown"]
    padded, leading, closing = [*tokens, *[Token("eof", "", 0, 0, (0, 0))] * 3], set(), set()
    keys = {at: (tokens[at].text, _arguments(padded, ends, at + 1)) for at in places}
    for at, key in keys.items():
        after = after_scripts(tokens, ends, at + 1)
        transposed = padded[after - 2].text in ("T", "⊤") and padded[after - 4].kind == "^"
        if key[1] or padded[at - 1].kind not in OPERAND_ENDS:
            leading.add(key)
        if transposed or padded[after].kind not in OPERAND_STARTS:
            closing.add(key)
    for at, key in keys.items():
        tokens[at].governs = key not in leading or key not in closing
        if key in leading - closing and padded[at + 1].text in ("(", "[") and key[0][1:].isalpha() and not key[1]:
            tokens[at].kind, tokens[at].text, tokens[at].governs = "function", key[0].lstrip("\\"), False


def _arguments(tokens: list[Token], ends: dict[int, int], index: int) -> int:
    return 1 + _arguments(tokens, ends, ends[index] + 1) if tokens[index].kind == "{" and index in ends else 0


def _deltas_as_partials(tokens: list[Token]) -> None:
    """δ stands for ∂ in δ/δw, and in δL/δw if the formula has no other δ."""
    deltas = {at for at, token in enumerate(tokens) if (token.kind, token.text) == ("letter", "δ")}
    if not deltas:
        return
    ends = partners(tokens)
    tops = (at for at in deltas if at > 1 and tokens[at - 2].kind == "fraction" and at - 1 in ends)
    pairs = [(top, bottom) for top in tops if (bottom := ends[top - 1] + 2) in deltas and tokens[bottom + 1 :]]
    pairs = [(top, bottom) for top, bottom in pairs if tokens[bottom + 1].kind in ("letter", "accent")]
    if len(deltas) == 2 * len(pairs) and all(
        tokens[top + 1].kind in ("}", "open") or tokens[top + 1].text.isupper() for top, _ in pairs
    ):
        for at in deltas:
            tokens[at].kind, tokens[at].text = "partial", "∂"


def _name_operators(tokens: list[Token]) -> list[Token]:
    settled: list[Token] = []
    ends = partners(tokens) if any(t.kind == "function" or t.text in ("E", "V") for t in tokens) else {}
    for index, token in enumerate(tokens):
        last = (settled[-1].kind, settled[-1].text) if settled else None
        if token.kind == "optimum" and last == ("optimum", "arg"):
            settled[-1].text, settled[-1].end = "arg" + token.text, token.end
            continue
        if token.text == "=" and last == ("colon", ":"):
            settled[-1].kind, settled[-1].text, settled[-1].end = "relation", ":=", token.end
            continue
        if token.kind == "function" or (token.kind == "letter" and token.text in ("E", "V")):
            after = after_scripts(tokens, ends, index + 1)
            _function_or_name(token, tokens[after : after + 2])
        settled.append(token)
    return settled


def _function_or_name(token: Token, following: list[Token]) -> None:
    kind = following[0].kind if following else "eof"
    bracket = kind == "open" and following[-1].kind != "begin"
    square = bracket and following[0].text == "[" and not following[0].space
    operator = token.font == "upright" and (bracket or kind in ("bar", "accent", "letter"))
    if token.kind == "function":
        alone = token.text in ("Var", "Cov", "mean") or token.text not in FUNCTIONS.values()
        if kind == "relation" or (kind not in OPERAND_STARTS and alone):
            token.kind = "word"
    elif token.font == "blackboard" or (token.text == "E" and (square or operator)):
        token.kind, token.text = "function", token.text.replace("V", "Var")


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
