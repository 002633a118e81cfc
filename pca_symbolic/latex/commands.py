"""The lexer's reading of commands that take arguments.

Each function takes the index of the command's piece and the end of its group, and returns the next index.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from . import vocabulary as known
from . import words
from .scanner import Argument, Style

if TYPE_CHECKING:
    from .lexer import Lexer

_NOT_IN_NAMES = {*known.SPACES, *known.FONTS, *known.FONT_SWITCHES, *known.TEXTS, "{", "}"}
_WITH_OPTIONS = {r"\color", r"\textcolor", r"\bbox", r"\smash", r"\xrightarrow", r"\xRightarrow", r"\xlongequal"}
_UPRIGHT_PHRASE = re.compile(r"[A-Za-z]{2,}(?:(?:~|\\[ ,;])[A-Za-z]+)+")
_MATHEMATICS = re.compile(r"\s*(?:[A-Za-zα-ωΑ-Ω]|[-+=,.;:()\[\]]|-?[0-9.]+|-T)\s*")
_BOLD_LETTERS = re.compile(r"(?!for|and)[A-Za-z]{2,3}|[A-Z]+")
_DEFINITION = re.compile(r"def|triangle|Delta")
_NOT_ASSERTED = re.compile(r"(?:\\(?:text|math)\w*|[\s{}])*(?:\?+|[dD]|law|\\cdot|\\sim|approx\.?)[\s{}]*")
"""Marks that make a relation a question, an equality in distribution or an approximation."""
_LENGTH = re.compile(r"\s*([0-9]*\.?[0-9]+)\s*(em|cm|in|mm|pt|ex|mu)\s*")
_MU = {"em": 18, "cm": 51, "in": 130, "mm": 5, "pt": 1.8, "ex": 8, "mu": 1}


def command(lexer: Lexer, index: int, end: int, style: Style) -> int:
    text = lexer.pieces[index].text
    if text in known.FONTS:
        font = known.FONTS[text]
        argument = lexer.argument(index + 1, end)
        if font == "upright" and _UPRIGHT_PHRASE.fullmatch(content := lexer.written(argument.inside)):
            return lexer.emit(*words.phrase(content), index, argument.after)
        # Upright or italic inside bold is still bold, and \boldsymbol{\mathcal L} is still calligraphic.
        font = style.font if style.font == "bold" and font in ("", "upright") else font
        return lexer.unwrapped(index, argument, style._replace(font=font))
    if text in known.FRACTIONS:
        top = lexer.argument(index + 1, end)
        bottom = lexer.argument(top.after, end)
        lexer.emit("fraction", "", index, index + 1)
        lexer.braced(top, style._replace(fraction=True))
        return lexer.braced(bottom, style._replace(fraction=True))
    if text in known.ACCENT_COMMANDS or text == r"\sqrt":
        if lexer.text_at(index + 1, end) == "[":
            return lexer.emit("bad", "only square roots are read", index, index + 1)
        argument = lexer.argument(index + 1, end)
        lexer.emit("accent", known.ACCENT_COMMANDS.get(text, "sqrt"), index, index + 1)
        return lexer.braced(argument, style)
    if text in known.SIZES:
        return _sized(lexer, index, end, style)
    if text in known.TEXTS:
        return _prose(lexer, index, end, style)
    if text in (r"\begin", r"\end"):
        return _environment(lexer, index, end)
    if text in (r"\overset", r"\stackrel", r"\underset"):
        return _stacked(lexer, index, end, style)
    if text in (r"\operatorname", r"\operatornamewithlimits"):
        return _operator_name(lexer, index, end)
    if found := words.operator(text[1:]):
        return lexer.emit(*found, index, index + 1)
    if text in (r"\Re", r"\R", r"\Reals", r"\reals"):
        return lexer.emit("letter", "R", index, index + 1, "fraktur" if text == r"\Re" else "blackboard")
    if text == r"\not" and lexer.text_at(index + 1, end) == "=":
        return lexer.emit("relation", "≠", index, index + 2)
    if text == r"\not":
        return lexer.emit("bad", "this negated relation is not read", index, min(index + 2, end))
    return _decoration(lexer, index, end, style)


def _decoration(lexer: Lexer, index: int, end: int, style: Style) -> int:
    text = lexer.pieces[index].text
    following = index + 1 + (lexer.text_at(index + 1, end) == "*")
    if text in _WITH_OPTIONS and lexer.text_at(following, end) == "[":
        following = (lexer.find("]", (following, min(end, following + 80))) or following - 1) + 1
    if text in known.CLUTTER_WITH_ARGUMENT:
        return lexer.argument(following, end).after
    if text == r"\hspace":
        argument = lexer.argument(following, end)
        length = _LENGTH.fullmatch(lexer.written(argument.inside)[:20])
        lexer.space += round(float(length[1]) * _MU[length[2]]) if length else 0
        return argument.after
    if text in (r"\eqref", r"\ref", r"\intertext", r"\shortintertext"):
        argument = lexer.argument(following, end)
        return lexer.emit("text", f" ({lexer.written(argument.inside)}) ", index, argument.after)
    if text in (r"\textcolor", r"\colorbox"):
        return lexer.unwrapped(index, lexer.argument(lexer.argument(following, end).after, end), style)
    if text in known.WRAPPERS:
        return lexer.unwrapped(index, lexer.argument(following, end), style)
    if text in (r"\underbrace", r"\overbrace"):
        return _annotated(lexer, index, end, style)
    if text in (r"\xrightarrow", r"\xRightarrow"):
        return lexer.emit("joint", "⇒", index, lexer.argument(following, end).after)
    if text == r"\xlongequal":
        return lexer.emit("relation", "=", index, lexer.argument(following, end).after)
    if text.startswith(r"\\"):
        return lexer.emit("bad", f"{text} may be a command or a new row", index, index + 1)
    return lexer.emit("bad", f"the command {text} is not read", index, index + 1)


def _annotated(lexer: Lexer, index: int, end: int, style: Style) -> int:
    argument = lexer.argument(index + 1, end)
    after = argument.after
    if lexer.text_at(after, end) == ("_" if lexer.pieces[index].text == r"\underbrace" else "^"):
        after = lexer.argument(after + 1, end).after
    return lexer.unwrapped(index, Argument(argument.inside, after), style)


def _sized(lexer: Lexer, index: int, end: int, style: Style) -> int:
    side, delimiter = known.SIZES[lexer.pieces[index].text], lexer.text_at(index + 1, end)
    if delimiter == ".":
        return index + 2
    if delimiter == "{" and not side:
        return index + 1
    kind, meaning = known.SYMBOLS.get({"<": "⟨", ">": "⟩"}.get(delimiter, delimiter), ("", ""))
    if kind not in ("open", "close", "bar") and meaning != "/":
        return lexer.emit("bad", "this delimiter is not read", index, min(index + 2, end))
    lexer.emit(kind, meaning, index, index + 2, style.font)
    lexer.tokens[-1].side = side
    return index + 2


def _operator_name(lexer: Lexer, index: int, end: int) -> int:
    argument = lexer.argument(index + 1 + (lexer.text_at(index + 1, end) == "*"), end)
    parts = (piece.text for piece in lexer.pieces[slice(*argument.inside)])
    name = "".join(part.lstrip("\\") for part in parts if part not in _NOT_IN_NAMES)
    found = ("function", "E") if name == "E" else words.operator(name)
    if name in ("T", "d"):
        found = ("letter", name)
    return lexer.emit(*(found or ("bad", f"the function {name} is not read")), index, argument.after)


def _prose(lexer: Lexer, index: int, end: int, style: Style) -> int:
    argument = lexer.argument(index + 1, end)
    content = lexer.written(argument.inside)
    bold = lexer.pieces[index].text == r"\textbf"
    if not words.single_spaced(content).strip():
        lexer.space += 6 * len(content)
        return argument.after
    if lexer.open_remark and content.strip() in (")", ")."):
        # It closes the bracket that earlier text opened, as in ``\text{(since } a = b \text{)}``.
        lexer.open_remark = False
        return argument.after
    lexer.open_remark |= len(content.strip()) > 1 and content.count("(") > content.count(")")
    if _MATHEMATICS.fullmatch(content) or (bold and _BOLD_LETTERS.fullmatch(content)):
        return lexer.unwrapped(index, argument, style._replace(font="bold" if bold else style.font or "upright"))
    dollars = [at for at in range(*argument.inside) if lexer.pieces[at].text == "$"]
    lead = content.partition("$")[0]
    if not dollars or len(dollars) % 2 or (lead.strip() and words.phrase(lead)[0] != "joint"):
        return lexer.emit(*words.phrase(content), index, argument.after)
    count, edges = len(lexer.tokens), [argument.inside[0] - 1, *dollars, argument.inside[1]]
    for number in range(len(edges) - 1):
        inside = (edges[number] + 1, edges[number + 1])
        if number % 2:
            lexer.stretch(inside, style)
        elif inside[0] < inside[1]:
            between = lexer.written(inside)
            lexer.emit(*(("comma", ",") if between == "," else words.phrase(f" {between} ")), *inside)
    lexer.widen(count, index, argument.after)
    return argument.after


def _environment(lexer: Lexer, index: int, end: int) -> int:
    argument = lexer.argument(index + 1, end)
    name, after = lexer.written(argument.inside).strip().rstrip("*"), argument.after
    kind = lexer.pieces[index].text[1:]
    if name not in known.MATRICES and name not in known.CASES and name not in known.ALIGNMENTS:
        return lexer.emit("bad", f"the environment {name} is not read", index, after)
    if kind == "begin":
        option = "".join(piece.text for piece in lexer.pieces[after : min(after + 3, end)])
        starred = lexer.written(argument.inside).endswith("matrix*") and option in ("[r]", "[l]", "[c]")
        if starred or (name in ("array", "aligned", "gathered") and option in ("[t]", "[b]", "[c]")):
            after += 3
        if name in ("array", "subarray", "alignat", "alignedat"):
            after = lexer.argument(after, end).after
    return lexer.emit(kind, name, index, after)


def _stacked(lexer: Lexer, index: int, end: int, style: Style) -> int:
    """A note on a relation, the limit of an operator, or a size under a matrix."""
    note = lexer.argument(index + 1, end)
    base = lexer.argument(note.after, end)
    count, under = len(lexer.tokens), lexer.pieces[index].text == r"\underset"
    lexer.unwrapped(index, base, style)
    kinds, remark = [token.kind for token in lexer.tokens[count:]], lexer.written(note.inside).strip()
    if kinds in (["relation"], ["joint"]):
        if _NOT_ASSERTED.fullmatch(remark):
            lexer.tokens[-1].kind, lexer.tokens[-1].text = "bad", "the mark on this relation changes what it says"
        elif lexer.tokens[-1].text == "=" and (remark == "!" or "set" in remark.lower().replace("subset", "")):
            lexer.tokens[-1].text = "!="
        elif lexer.tokens[-1].text == "=" and _DEFINITION.search(remark):
            lexer.tokens[-1].text = ":="
    elif kinds and (kinds[0] in ("optimum", "big") or (under and kinds == ["letter"] and r"\times" in remark)):
        mark = "_" if under else "^"
        lexer.emit(mark, mark, index, index + 1)
        lexer.braced(note, Style("", True, False, style.depth))
        lexer.tokens[-1].end = lexer.pieces[base.after - 1].end
    else:
        del lexer.tokens[count:]
        lexer.emit("bad", "a mark stacked on this symbol is not read", index, base.after)
    return base.after
