"""Tokens as LaTeX, in one spelling: the name of something whose meaning is not known."""

from __future__ import annotations

import re

from .tokens import Token
from .vocabulary import FONT_SPELLING, SPELLING

_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+\Z")


def spelled(source: str, tokens: list[Token]) -> str:
    parts: list[str] = []
    for token in tokens:
        text = _token(source, token)
        parts.append(" " + text if parts and text[:1].isalpha() and _ENDS_IN_COMMAND.search(parts[-1]) else text)
    return "".join(parts)


def _token(source: str, token: Token) -> str:
    match token.kind:
        case "letter":
            return letter(token.text, token.font)
        case "word" | "text":
            return rf"\text{{{token.text}}}"
        case "function" | "optimum":
            return rf"\operatorname{{{token.text}}}"
        case "fraction" | "accent":
            return "\\" + (token.text or "frac")
        case "begin" | "end":
            return rf"\{token.kind}{{{token.text.replace('array', 'matrix')}}}"
        case "bad" | "joint":
            return " ".join(source[slice(*token.span)].split())
    return SPELLING.get(token.text, token.text)


def letter(character: str, font: str) -> str:
    text = SPELLING.get(character, character) if len(character) == 1 else character
    command = r"\boldsymbol" if font == "bold" and not character.isascii() else FONT_SPELLING.get(font)
    return f"{command}{{{text}}}" if command else text
