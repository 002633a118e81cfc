"""A document as Unicode text for a terminal. The width is fixed, so the output is the same everywhere."""

from collections.abc import Iterable

from . import document as doc
from .characters import NEVER_FIRST, NEVER_LAST, is_cjk, printable, width
from .document import Display, Document, Table, Text
from .formulas import runs, sides
from .terminal.boxes import Box, beside, grid, line, padded
from .terminal.formula import formula
from .terminal.plots import sketch

WIDTH = 80
_WIDEST = 100
"""Formulas and tables are easier to read whole, so they break later than prose."""
_INDENT = "    "


def text(document: Document, *, fragment: bool = False) -> str:
    """A fragment is the same as the whole."""
    parts = [_underlined((document.title,), "═"), *map(_block, doc.numbered(document.blocks))]
    return "\n\n".join("\n".join(row.rstrip() for row in part) for part in parts if part) + "\n"


def plain(words: Text) -> str:
    """The text on one line, for the description of a picture."""
    return " ".join(_cell(words).lines)


def _block(block: doc.Block) -> list[str]:
    match block:
        case doc.Heading(words, level, number):
            return _underlined((f"{number}. ", *words), "─") if level == 1 else _underlined(words, "┄")
        case doc.NewPage(title):
            return ["", *_underlined((title,), "═")]
        case doc.Paragraph(words):
            return _wrapped(words)
        case doc.Bullets(items):
            wrapped = (_wrapped(item, WIDTH - 4) for item in items)
            return [(_INDENT if k else "  • ") + row for item in wrapped for k, row in enumerate(item)]
        case Display(rows):
            return _display(rows)
        case doc.Steps(steps):
            return _display(tuple(row.latex for row in steps), steps)
        case doc.Frame():
            return ["╌" * WIDTH]
        case doc.EndOfProof():
            return ["□".rjust(WIDTH)]
        case doc.Contents(sections):
            return [f"{number:>4}. {plain(section)}" for number, section in enumerate(sections, 1)]
        case Table():
            return ["  " + row for part in block.parts(lambda x: _cell(x).width, _WIDEST) for row in _table(part)][1:]
        case doc.Figure(plot, caption):
            return [*("  " + row for row in sketch(plot)), "", *_wrapped(caption)]
    return []


def _underlined(words: Text, rule: str) -> list[str]:
    rows = _wrapped(words)
    return [*rows, rule * max(width(row.rstrip()) for row in rows)] if rows else []


def _words(words: Text) -> list[Box]:
    """The pieces between which a line may break, each with its trailing space."""
    result: list[list[Box]] = [[]]
    last = ""

    def add(box: Box, first: str) -> None:
        ideographic = last and (is_cjk(last) or is_cjk(first)) and first not in NEVER_FIRST and last not in NEVER_LAST
        if first != " " and (last == " " or ideographic):
            result.append([])
        result[-1].append(box)

    for part in words:
        if isinstance(part, str):
            for character in printable(part):
                add(line(character), character)
                last = character
            continue
        pieces = formula(part.latex)
        whole = beside(pieces)
        for piece in [whole] if whole.width <= WIDTH // 2 else pieces:
            add(piece, "x")
            last = " "
        last = "x"
    return [beside(word) for word in result if word]


def _filled(pieces: Iterable[Box], room: int) -> list[Box]:
    rows: list[list[Box]] = []
    used = 0
    for piece in pieces:
        if not rows or used + max(width(row.rstrip()) for row in piece.lines) > room:
            rows.append([])
            used = 0
        rows[-1].append(piece)
        used += piece.width
    return [beside(row) for row in rows]


def _wrapped(words: Text, room: int = WIDTH) -> list[str]:
    return [row for box in _filled(_words(words), room) for row in box.lines]


def _display(display: tuple[str, ...], steps: Iterable[doc.Row] = ()) -> list[str]:
    boxes: list[Box] = []
    remaining = iter(steps)
    for rows in runs(display):
        halves = [sides(row) or ("", row) for row in rows]
        lefts = [beside(formula(left)) for left, _ in halves]
        margin = max(box.width for box in lefts)
        for left, (_, right) in zip(lefts, halves, strict=True):
            for k, part in enumerate(_filled(formula(right), max(_WIDEST - len(_INDENT) - margin - 3, 40))):
                start = padded(line("") if k else left, margin, right=True)
                boxes.append(beside((start, line(" " * ((margin > 0) + 2 * (k > 0))), part)))
            if (step := next(remaining, None)) and step.margin:
                number = f" ({step.number})" * bool(step.number)
                words = _cell(("[", *step.reason, "]", number) if step.reason else (number,))
                gap = max(3, WIDTH - len(_INDENT) - boxes[-1].width - words.width)
                boxes[-1] = beside((boxes[-1], line(" " * gap), words))
    result: list[str] = []
    for k, box in enumerate(boxes):
        if k and (box.tall or boxes[k - 1].tall):
            result.append("")
        result += (_INDENT + row for row in box.lines)
    return result


def _cell(words: Text) -> Box:
    return beside(line(printable(p)) if isinstance(p, str) else beside(formula(p.latex)) for p in words)


def _table(table: Table) -> list[str]:
    header, *rows = grid([list(map(_cell, row)) for row in table.grid], names=True)
    return ["", *([*header.lines, "─" * header.width] if table.header else []), *(x for row in rows for x in row.lines)]
