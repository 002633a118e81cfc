"""Source text to TeX's own tokens: commands and single characters, without comments and blanks."""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple

from .vocabulary import ACCENT_COMMANDS, FONTS, FRACTIONS, SIZES, SYMBOLS, TEXTS


class Piece(NamedTuple):
    text: str
    start: int
    end: int


Range = tuple[int, int]
"""Indices of pieces: the first, and one past the last."""


class Style(NamedTuple):
    font: str = ""
    script: bool = False
    fraction: bool = False
    depth: int = 0


class Argument(NamedTuple):
    inside: Range
    after: int


_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵀ", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙₚ"
_PIECE = re.compile(
    r"(?P<blank>[^\S\u3000]+|[\u200b\ufeff\u2061\u2062]|(?:(?<![0-9])|(?<=[\^_][0-9]))%[^\n]*)"
    r"|(?P<row>(?:\\\\)+(?:\\(?=\s|$))?(?:\*?\[\s*-?[0-9.]+\s*(?:pt|em|ex|mm|cm|in)\s*\])?)"
    r"|(?P<space>\\\s|\\(?:m?kern|[hm]skip)\s*-?[0-9.]+\s*(?:mu|pt|em|ex|mm|cm))"
    r"|(?P<dots>\.{3,}|[･・·⋅]{3,}|。{3,}|…+|(?:\\cdot(?![a-z])\s*){3,})"
    rf"|(?P<raised>[{_RAISED}]+)|(?P<lowered>[{_LOWERED}]+)"
    r"|\\[a-zA-Z]+|\\.|<=>|==>|<=|>=|==|:=|=:|=>|->|>>|(?<=\s)!=|.",
    re.DOTALL,
)
_WORD = re.compile(r"[a-zA-Z]+")
_COMMANDS = {*SYMBOLS, *FONTS, *FRACTIONS, *ACCENT_COMMANDS, *SIZES, *TEXTS, r"\begin", r"\end", r"\sqrt"}
_STYLES = {"BOLD": r"\mathbf", "DOUBLE-STRUCK": r"\mathbb", "SCRIPT": r"\mathcal", "ITALIC": r"\mathit"}
_MARKS = {"\u0304": r"\bar", "\u0305": r"\bar", "\u0302": r"\hat", "\u0303": r"\tilde", "\u20d7": r"\vec"}


def scan(source: str) -> list[Piece]:
    pieces: list[Piece] = []
    for match in _PIECE.finditer(source):
        kind, text, (start, end) = match.lastgroup, match.group(), match.span()
        if kind is None:
            if text.isascii() or text in SYMBOLS:
                pieces.append(Piece(text, start, end))
            elif text in _MARKS and pieces and pieces[-1].text.isalpha():
                letter = pieces.pop()
                pieces += [letter._replace(text=_MARKS[text]), letter._replace(end=end)]
            else:
                pieces += [Piece(part, start, end) for part in _plain(text)]
        elif kind == "row":
            word = _WORD.match(source, end)
            # Markdown may have doubled the backslash of a command, which must not become a row of letters.
            if word and "\\" + word.group() in _COMMANDS:
                pieces.append(Piece(source[start : word.end()], start, word.end()))
            else:
                pieces.append(Piece(r"\\", start, end))
        elif kind in ("space", "dots"):
            pieces.append(Piece("…" if kind == "dots" else r"\!" if "-" in text else "\\ ", start, end))
        elif kind != "blank":
            pieces += [Piece("^" if kind == "raised" else "_", start, start), Piece("{", start, start)]
            pieces += [Piece(unicodedata.normalize("NFKC", c), i, i + 1) for i, c in enumerate(text, start)]
            pieces.append(Piece("}", end, end))
    return pieces


def _plain(character: str) -> list[str]:
    """A full-width or styled character, as the pieces that TeX would need for it."""
    if len(character) > 1:
        return [character]
    plain = unicodedata.normalize("NFKC", character)
    if "\uff01" <= character <= "\uff5e":
        return ["\\" + plain if plain in "{}" else plain]
    name = unicodedata.name(character, "")
    if len(plain) == 1 and name.startswith(("MATHEMATICAL", "DOUBLE-STRUCK", "SCRIPT")):
        for style, command in _STYLES.items():
            if style in name:
                return ["{", command, plain, "}"]
    return [character]


def closing_braces(pieces: list[Piece]) -> dict[int, int]:
    found: dict[int, int] = {}
    waiting: list[int] = []
    for index, piece in enumerate(pieces):
        if piece.text == "{":
            waiting.append(index)
        elif piece.text == "}" and waiting:
            found[waiting.pop()] = index
    return found
