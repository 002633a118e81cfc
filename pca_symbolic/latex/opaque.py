"""Atoms: what has a clear extent and no known meaning is read as an `Opaque`, which equals only itself.

An atom takes in all that it may govern, since as a factor it would be taken to be linear.
"""

import re
from collections.abc import Iterator

from . import limits, tree
from .cursor import Cursor
from .tokens import OPENERS, OPERAND_STARTS, Token, UnreadableError
from .vocabulary import ACCENTS, ALTERING, FONT_SPELLING, SPELLING, SYMBOLS

_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+\Z")
_HARMLESS = {*ALTERING, r"\dagger", r"\ddagger", r"\emptyset", r"\varnothing", r"\overset", r"\underset", r"\stackrel"}
_ESCAPES = {"\\": r"\textbackslash ", "^": r"\textasciicircum ", "~": r"\textasciitilde "}


def since(cursor: Cursor, first: int, reason: str) -> tree.Opaque:
    """The atom from this token up to the cursor."""
    tokens = cursor.tokens[first : cursor.index]
    return tree.Opaque(spelled(cursor.source, tokens), names(tokens), reason, span=cursor.since(tokens[0].start))


def instead(cursor: Cursor, error: UnreadableError, first: int, after: int, *, governs: bool = False) -> tree.Opaque:
    """The atom for these tokens, with the next term if it `governs` that. Broken TeX, or formulas, are no atom."""
    tokens = cursor.tokens[first:after]
    kinds = {token.kind for token in tokens}
    broken = (
        not tokens
        or "bad" in kinds
        or any(t.kind in OPENERS and at not in cursor.partners for at, t in enumerate(tokens, first))
    )
    if broken or error.reason == limits.TOO_DEEP or error.span[0] >= tokens[-1].end:
        raise error
    if tokens[0].kind in OPENERS and {"relation", "row"} <= kinds:
        raise error
    cursor.move(after)
    if governs and (cursor.token.kind in OPERAND_STARTS or tokens[0].kind != "fraction"):
        cursor.signed_term()
    return since(cursor, first, error.reason)


def names(tokens: list[Token]) -> tuple[tree.Node, ...]:
    return tuple(dict.fromkeys(_names(tokens)))


def _names(tokens: list[Token]) -> Iterator[tree.Node]:
    for at, token in enumerate(tokens):
        if token.kind == "unknown" and len(tokens) > 1:
            yield tree.Opaque(_token("", token), span=token.span)
        if token.kind in ("letter", "word"):
            accented = at > 1 and tokens[at - 2].kind == "accent" and tokens[at - 2].text in ACCENTS
            name, after = _leaf(token, (tokens[at - 2].text,) if accented else ()), tokens[at + 1 : at + 9]
            after = after[1:] if accented and after and after[0].kind == "}" else after
            if index := re.match(r"_ \{ ((?:(?:letter|number|comma) )+)\}", " ".join(t.kind for t in after)):
                items = (_leaf(t) for t in after[2 : 2 + index[1].count(" ")] if t.kind != "comma")
                name = tree.Subscript(name, tuple(items), span=token.span)
            yield name


def _leaf(token: Token, accents: tuple[str, ...] = ()) -> tree.Node:
    if token.kind == "number":
        return tree.Number(token.text, span=token.span)
    return tree.Name(token.text, token.font.replace("upright", ""), accents, span=token.span)


def spelled(source: str, tokens: list[Token]) -> str:
    """In one spelling, with no command of the author's that TeX could run. A gap stays where it may part entries."""
    parts: list[str] = []
    for token in tokens:
        text, last = _token(source, token), parts[-1] if parts else ""
        glued = (text[:1].isalpha() and _ENDS_IN_COMMAND.search(last)) or (text[:1].isdigit() and last[-1:].isdigit())
        parts.append(("\\ " if parts and token.space > 4 else " " if glued else "") + text)
    return "".join(parts)


def _token(source: str, token: Token) -> str:
    match token.kind:
        case "letter" | "measure":
            return letter(token.text, token.font)
        case "word" | "text":
            return escaped(token.text)
        case "unknown" if token.text.startswith("\\") and token.text not in _HARMLESS:
            name = token.text[1:]
            return rf"\operatorname{{{name}}}" if name.isalpha() else escaped(name)
        case "function" | "optimum":
            return rf"\operatorname{{{token.text}}}"
        case "fraction" | "accent":
            return "\\" + (token.text or "frac")
        case "begin" | "end":
            return rf"\{token.kind}{{{token.text.replace('array', 'matrix')}}}"
        case "bad" | "joint":
            written = " ".join(source[slice(*token.span)].split())
            return written if written in SYMBOLS else escaped(written)
    return SPELLING.get(token.text, token.text)


def escaped(text: str) -> str:
    return r"\text{" + re.sub(r"[\\%&#_$^~{}]", lambda found: _ESCAPES.get(found[0], "\\" + found[0]), text) + "}"


def letter(character: str, font: str) -> str:
    text = SPELLING.get(character, character) if len(character) == 1 else character
    command = r"\boldsymbol" if font == "bold" and not character.isascii() else FONT_SPELLING.get(font)
    return f"{command}{{{text}}}" if command else text
