"""Rows and alignment. Afterwards a "row" token outside a matrix always ends an expression.

An alignment mark between two formulas becomes a wide gap, and typed equation numbers are left out.
"""

from __future__ import annotations

from itertools import pairwise

from .labels import without_label
from .tokens import CLOSERS, OPENERS, OPERAND_ENDS, OPERAND_STARTS, Token, level, partners
from .vocabulary import ALIGNMENTS, CASES, SAME_SOLUTIONS, WIDE

_INFIX = frozenset({"sign", "times", "operator"})
Row = list[Token]


def lay_out(source: str, tokens: list[Token]) -> list[Token]:
    _part_results(source, tokens)
    laid: list[Token] = []
    previous: Row = []
    for separator, written in _rows(_unwrap(tokens)):
        row = _without_marks(written)
        if not row:
            continue
        if separator and laid:
            _join(laid, separator, row, written, previous)
        laid += row
        previous = written
    _link_problems(laid)
    return laid


def _part_results(source: str, tokens: list[Token]) -> None:
    """In ``a = 3 ~~ b = 4`` a small gap, or a new line of the source, parts a result from the next name."""
    for at in (k for k in range(2, len(tokens)) if tokens[k].kind == "letter" and tokens[k - 1].kind == "number"):
        name, rest = tokens[at], [x.text for x in tokens[at + 1 : at + 6] if x.kind not in ("{", "}")]
        gap = name.space >= WIDE // 2 or "\n" in source[tokens[at - 1].end : name.start]
        if gap and tokens[at - 2].kind == "relation" and rest[2 * (rest[:1] == ["_"]) :][:1] == ["="]:
            name.space += WIDE


def _link_problems(tokens: list[Token]) -> None:
    """An arrow from one optimum to another says that the two problems have the same solutions."""
    if not any(token.kind == "optimum" for token in tokens):
        return
    edges = [at for at in level(partners(tokens), 0, len(tokens)) if tokens[at].kind in ("relation", "joint") or not at]
    for before, at in pairwise(edges):
        first = before + (tokens[before].kind in ("relation", "joint"))
        if tokens[at].text in ("⇒", "⇔") and all(
            x.kind == "optimum" for k in (first, at + 1) for x in tokens[k : k + 1]
        ):
            tokens[at].kind, tokens[at].text = "relation", SAME_SOLUTIONS


def _has_relation(tokens: list[Token]) -> bool:
    depth = 0
    for token in tokens:
        depth += (token.kind in OPENERS) - (token.kind in CLOSERS)
        if token.kind == "relation" and depth <= 0:
            return True
    return False


def _unwrap(tokens: list[Token]) -> list[Token]:
    """Environments that only arrange formulas become row ends. The rows of a system never continue one another."""
    if not any(token.kind == "begin" for token in tokens):
        return tokens
    ends = partners(tokens)
    dropped: set[int] = set()
    for first, token in enumerate(tokens):
        last = ends.get(first)
        if token.kind != "begin" or last is None or tokens[last].text != token.text:
            continue
        before = first - 1
        closed = last + 1 < len(tokens) and tokens[last + 1].text == r"\}"
        if before >= 0 and tokens[before].text == r"\{" and not closed:
            token.start, token.text, tokens[last].text = tokens[before].start, "cases", "cases"
            dropped.add(before)
            before -= 1
        if token.text not in ALIGNMENTS and token.text not in (*CASES, "array", "matrix"):
            continue
        rows = [row for _, row in _rows(tokens[first + 1 : last]) if row]
        if token.text in CASES:
            firsts = [
                row[: next((i for i, t in enumerate(row) if i and t.kind == "cell"), len(row)) + 2] for row in rows
            ]
            if (before >= 0 and tokens[before].kind == "relation") or not all(
                _has_relation(row) or {"dots", "optimum"} & {t.kind for t in row[:2]} for row in firsts
            ):
                continue
            for separator, _ in _rows(tokens[first + 1 : last]):
                if separator:
                    separator.text = "system"
            for row in rows:
                _mark_case(row)
        elif token.text not in ALIGNMENTS and not any(map(_has_relation, rows)):
            continue
        for separator, _ in _rows(tokens[first + 1 : last]) if token.text.startswith("multline") else ():
            if separator:
                separator.text = "break"
        token.kind = tokens[last].kind = "row"
        if token.text in CASES:
            token.text = "system"
    return [token for index, token in enumerate(tokens) if index not in dropped]


def _mark_case(row: Row) -> None:
    """In a row such as ``a = 0 & b > 0``, the alignment mark stands for "if"."""
    for at, token in enumerate(row[:-1]):
        complete = _has_relation(row[:at]) and row[at - 1].kind != "relation"
        if token.kind == "cell" and complete and row[at + 1].kind in ("letter", "number") and _has_relation(row[at:]):
            token.kind, token.text = "joint", "if"
            return


def _rows(tokens: list[Token]) -> list[tuple[Token | None, Row]]:
    rows: list[tuple[Token | None, Row]] = [(None, [])]
    depth = 0
    for token in tokens:
        if token.kind == "row" and not depth:
            rows.append((token, []))
            continue
        if token.kind in ("begin", "{"):
            depth += 1
        elif token.kind in ("end", "}") and depth:
            depth -= 1
        rows[-1][1].append(token)
    return rows


def _without_marks(written: Row) -> Row:
    row: Row = []
    depth = brackets = marks = 0
    # Some authors end each row with the next one's sign, and then give a reason.
    if [x.kind for x in written[-3:-1]] == ["relation", "cell"] and written[-1].kind in ("text", "word"):
        written = written[:-3] + written[-2:] if _has_relation(written[:-3]) else written
    cells = sum(token.kind == "cell" for token in written)
    last_relation = max((index for index, token in enumerate(written) if token.kind == "relation"), default=-1)
    for index, token in enumerate(written):
        if token.kind == "cell" and not depth:
            marks += 1
            continue
        token.aligned = token.kind == "relation" and "cell" in [t.kind for t in written[max(index - 1, 0) : index + 2]]
        # The one mark of a row may stand in the middle of its first side.
        inside = marks == cells == 1 and index < last_relation and _is_part_of_a_side(row)
        if marks and row and not inside and (brackets > 0 or token.kind not in _INFIX or index < last_relation):
            token.space += WIDE * marks
        marks = 0
        between = not depth and brackets <= 0 and index < last_relation
        if token.text == "-" and token.space >= WIDE and between and row and row[-1].kind in OPERAND_ENDS:
            _doubt(token)
        depth += (token.kind in ("begin", "{")) - (token.kind in ("end", "}"))
        brackets += (token.kind == "open") - (token.kind == "close")
        row.append(token)
    return without_label(row)


def _is_part_of_a_side(start: Row) -> bool:
    """Such as ``S U L``, and unlike a label or a formula."""
    return len(start) > 1 and all(token.kind == "letter" and token.text.isupper() for token in start)


def _doubt(sign: Token) -> None:
    sign.kind, sign.text = "bad", "this minus may continue the formula before it or start a new one"


def _aligned_at_relation(row: Row) -> bool:
    return any(token.aligned for token in row)


def _join(laid: list[Token], separator: Token, row: Row, written: Row, previous: Row) -> None:
    """Puts the separator between two rows, unless the second continues an expression of the first."""
    last, first = laid[-1], row[0]
    if last.kind in _INFIX or last.kind in ("relation", "open"):
        if (last.kind, last.text) == (first.kind, first.text):
            # Some authors repeat the sign at a break, and a repeated minus would then cancel.
            if first.text == "-":
                _doubt(first)
            elif first.kind != "open":
                laid.pop()
        continues = True
    elif first.kind in _INFIX or first.kind == "close":
        continues = separator.text != "system" and last.kind not in ("joint", "comma", "stop", "colon")
        if continues and first.kind == "sign" and first.text != "+" and _has_relation(row):
            indented = first.space >= WIDE or (written[0].kind == "cell" and _aligned_at_relation(previous))
            if _aligned_at_relation(written) and written[0].kind != "cell":
                continues = not _has_relation(previous)
            elif not indented and [token.text for token in laid[-2:]] == ["=", "0"]:
                continues = False
            elif not indented and _has_relation(previous):
                _doubt(first)
    else:
        # A row that is indented further than the first, with neither a relation nor words, holds further factors.
        plain = not any(token.kind in ("relation", "text", "joint", "dots") for token in row)
        indented = written[0].kind == "cell" and first.space >= WIDE and not laid[0].space
        indented |= separator.text == "break"
        continues = plain and indented and last.kind in OPERAND_ENDS and first.kind in OPERAND_STARTS
    if continues:
        first.space = 0
    else:
        laid.append(separator)
