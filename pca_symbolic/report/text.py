"""A document as Unicode text for a terminal. The width is fixed, so the output is the same everywhere."""

from collections.abc import Iterable

from .characters import NEVER_FIRST, NEVER_LAST, is_cjk, printable, width
from .document import (
    Block,
    Bullets,
    Comment,
    Display,
    Document,
    Heading,
    NewPage,
    Paragraph,
    Steps,
    Table,
    Text,
    numbered,
)
from .formulas import runs, sides
from .terminal.boxes import Box, beside, grid, line, padded
from .terminal.formula import formula
from .terminal.plots import sketch

WIDTH = 80
_WIDEST = 100
"""Formulas and tables are easier to read whole, so they break later than prose."""
_INDENT = "    "


def text(document: Document) -> str:
    parts = [_underlined((document.title,), "═"), *(_block(*pair) for pair in numbered(document.blocks))]
    return "\n\n".join("\n".join(row.rstrip() for row in part) for part in parts if part) + "\n"


def plain(words: Text) -> str:
    """The text on one line, for the description of a picture."""
    return " ".join(_cell(words).lines)


def _block(block: Block, number: int) -> list[str]:
    if isinstance(block, Heading):
        if block.level == 1:
            return _underlined((f"{number}. ", *block.text), "─")
        return _underlined(block.text, "┄")
    if isinstance(block, NewPage):
        return ["", *_underlined((block.title,), "═")]
    if isinstance(block, Paragraph):
        return _wrapped(_words(block.text), WIDTH)
    if isinstance(block, Bullets):
        items = (_wrapped(_words(item), WIDTH - 4) for item in block.items)
        return [(_INDENT if k else "  • ") + row for item in items for k, row in enumerate(item)]
    if isinstance(block, Display):
        return [_INDENT + row for row in _display(block)]
    if isinstance(block, Steps):
        display = Display(tuple(row.latex for row in block.rows))
        return [_INDENT + row for row in _display(display, [row.reason for row in block.rows])]
    if isinstance(block, Comment):
        return []
    if isinstance(block, Table):
        return ["  " + row for row in _table(block)]
    return [*("  " + row for row in sketch(block.plot)), "", *_wrapped(_words(block.caption), WIDTH)]


def _underlined(words: Text, rule: str) -> list[str]:
    rows = _wrapped(_words(words), WIDTH)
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


def _wrapped(pieces: Iterable[Box], room: int) -> list[str]:
    return [row for box in _filled(pieces, room) for row in box.lines]


def _display(display: Display, reasons: Iterable[Text] = ()) -> list[str]:
    boxes: list[Box] = []
    remaining = iter(reasons)
    for rows in runs(display.rows):
        halves = [sides(row) or ("", row) for row in rows]
        lefts = [beside(formula(left)) for left, _ in halves]
        margin = max(box.width for box in lefts)
        for left, (_, right) in zip(lefts, halves, strict=True):
            for k, part in enumerate(_filled(formula(right), max(_WIDEST - len(_INDENT) - margin - 3, 40))):
                start = padded(line("") if k else left, margin, right=True)
                boxes.append(beside((start, line(" " * ((margin > 0) + 2 * (k > 0))), part)))
            if reason := next(remaining, ()):
                words = _cell(reason)
                gap = max(3, WIDTH - len(_INDENT) - boxes[-1].width - words.width - 2)
                boxes[-1] = beside((boxes[-1], line(" " * gap + "["), words, line("]")))
    result: list[str] = []
    for k, box in enumerate(boxes):
        if k and (box.tall or boxes[k - 1].tall):
            result.append("")
        result += box.lines
    return result


def _cell(words: Text) -> Box:
    return beside(line(printable(p)) if isinstance(p, str) else beside(formula(p.latex)) for p in words)


def _table(table: Table) -> list[str]:
    """A table wider than a terminal is set in parts, each with the first column."""
    columns = max(map(len, (table.header, *table.rows)))
    cells = [[*map(_cell, row), *[line("")] * (columns - len(row))] for row in (table.header, *table.rows)]
    sizes = [2 + max(row[k].width for row in cells) for k in range(columns)]
    groups = [[0]] if columns else []
    for k in range(1, columns):
        if len(groups[-1]) > 1 and sum(sizes[j] for j in groups[-1]) + sizes[k] > _WIDEST:
            groups.append([0])
        groups[-1].append(k)
    result: list[str] = []
    for group in groups:
        header, *rows = grid([[row[k] for k in group] for row in cells], names=True)
        result += ["", *([*header.lines, "─" * header.width] if table.header else [])]
        result += [text for row in rows for text in row.lines]
    return result[1:]
