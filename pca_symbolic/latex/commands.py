"""The lexer's reading of commands that take arguments.

Each function takes the index of the command's piece and the end of its group, and returns the next index.
"""

from __future__ import annotations

import re

from . import vocabulary as known
from . import words
from .scanner import Argument, Style
from .tape import Tape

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


def command(tape: Tape, index: int, end: int, style: Style) -> int:
    text = tape.pieces[index].text
    if text in known.FONTS:
        font = known.FONTS[text]
        argument = tape.argument(index + 1, end)
        if font == "upright" and _UPRIGHT_PHRASE.fullmatch(content := tape.written(argument.inside)):
            return tape.emit(*words.phrase(content), index, argument.after)
        # Upright or italic inside bold is still bold, and \boldsymbol{\mathcal L} is still calligraphic.
        font = style.font if style.font == "bold" and font in ("", "upright") else font
        return tape.unwrapped(index, argument, style._replace(font=font))
    if text in known.FRACTIONS:
        top = tape.argument(index + 1, end)
        bottom = tape.argument(top.after, end)
        tape.emit("fraction", "binom" * text.endswith("binom"), index, index + 1)
        tape.braced(top, style._replace(fraction=True))
        return tape.braced(bottom, style._replace(fraction=True))
    if text in known.ACCENT_COMMANDS or text == r"\sqrt":
        if tape.text_at(index + 1, end) == "[":
            return tape.emit("bad", "only square roots are read", index, index + 1)
        argument = tape.argument(index + 1, end)
        tape.emit("accent", known.ACCENT_COMMANDS.get(text, "sqrt"), index, index + 1)
        return tape.braced(argument, style)
    if text in known.SIZES:
        return _sized(tape, index, end, style)
    if text in known.TEXTS:
        return _prose(tape, index, end, style)
    if text in (r"\begin", r"\end"):
        return _environment(tape, index, end)
    if text in (r"\overset", r"\stackrel", r"\underset"):
        return _stacked(tape, index, end, style)
    if text in (r"\operatorname", r"\operatornamewithlimits"):
        return _operator_name(tape, index, end)
    if found := words.operator(text[1:]):
        return tape.emit(*found, index, index + 1)
    if text in (r"\Re", r"\R", r"\Reals", r"\reals"):
        return tape.emit("letter", "R", index, index + 1, "fraktur" if text == r"\Re" else "blackboard")
    if text in (r"\C", r"\Complex"):
        return tape.emit("letter", "C", index, index + 1, "blackboard")
    if text == r"\not" and tape.text_at(index + 1, end) == "=":
        return tape.emit("relation", "≠", index, index + 2)
    if text == r"\not":
        return tape.emit("bad", "this negated relation is not read", index, min(index + 2, end))
    return _decoration(tape, index, end, style)


def _decoration(tape: Tape, index: int, end: int, style: Style) -> int:
    text = tape.pieces[index].text
    following = index + 1 + (tape.text_at(index + 1, end) == "*")
    if text in _WITH_OPTIONS and tape.text_at(following, end) == "[":
        following = (tape.find(("]",), (following, min(end, following + 80))) or following - 1) + 1
    if text in known.CLUTTER_WITH_ARGUMENT:
        return tape.argument(following, end).after
    if text == r"\hspace":
        argument = tape.argument(following, end)
        length = _LENGTH.fullmatch(tape.written(argument.inside)[:20])
        tape.space += round(float(length[1]) * _MU[length[2]]) if length else 0
        return argument.after
    if text in (r"\eqref", r"\ref", r"\intertext", r"\shortintertext"):
        argument = tape.argument(following, end)
        return tape.emit("text", f" ({tape.written(argument.inside)}) ", index, argument.after)
    if text in (r"\textcolor", r"\colorbox"):
        return tape.unwrapped(index, tape.argument(tape.argument(following, end).after, end), style)
    if text in known.WRAPPERS:
        return tape.unwrapped(index, tape.argument(following, end), style)
    if text in (r"\underbrace", r"\overbrace"):
        return _annotated(tape, index, end, style)
    if text in (r"\xrightarrow", r"\xRightarrow"):
        return tape.emit("joint", "⇒", index, tape.argument(following, end).after)
    if text == r"\xlongequal":
        return tape.emit("relation", "=", index, tape.argument(following, end).after)
    if text.startswith(r"\\"):
        return tape.emit("bad", f"{text} may be a command or a new row", index, index + 1)
    return tape.emit("bad", f"the command {text} is not read", index, index + 1)


def _annotated(tape: Tape, index: int, end: int, style: Style) -> int:
    argument = tape.argument(index + 1, end)
    after = argument.after
    if tape.text_at(after, end) == ("_" if tape.pieces[index].text == r"\underbrace" else "^"):
        after = tape.argument(after + 1, end).after
    return tape.unwrapped(index, Argument(argument.inside, after), style)


def _sized(tape: Tape, index: int, end: int, style: Style) -> int:
    side, delimiter = known.SIZES[tape.pieces[index].text], tape.text_at(index + 1, end)
    if delimiter == ".":
        return index + 2
    if delimiter == "{" and not side:
        return index + 1
    kind, meaning = known.SYMBOLS.get({"<": "⟨", ">": "⟩"}.get(delimiter, delimiter), ("", ""))
    if kind not in ("open", "close", "bar") and meaning != "/":
        return tape.emit("bad", "this delimiter is not read", index, min(index + 2, end))
    tape.emit(kind, meaning, index, index + 2, style.font)
    tape.tokens[-1].side = side
    return index + 2


def _operator_name(tape: Tape, index: int, end: int) -> int:
    argument = tape.argument(index + 1 + (tape.text_at(index + 1, end) == "*"), end)
    parts = (piece.text for piece in tape.pieces[slice(*argument.inside)])
    name = "".join(part.lstrip("\\") for part in parts if part not in _NOT_IN_NAMES)
    found = ("function", "E") if name == "E" else words.operator(name)
    if name in ("T", "d"):
        return tape.emit("letter", name, index, argument.after, "upright")
    return tape.emit(*(found or ("bad", f"the function {name} is not read")), index, argument.after)


def _prose(tape: Tape, index: int, end: int, style: Style) -> int:
    argument = tape.argument(index + 1, end)
    content = tape.written(argument.inside)
    bold = tape.pieces[index].text == r"\textbf"
    if not words.single_spaced(content).strip():
        tape.space += 6 * len(content)
        return argument.after
    if tape.open_remark and content.strip() in (")", ")."):
        # It closes the bracket that earlier text opened, as in ``\text{(since } a = b \text{)}``.
        tape.open_remark = False
        return argument.after
    tape.open_remark |= len(content.strip()) > 1 and content.count("(") > content.count(")")
    if _MATHEMATICS.fullmatch(content) or (bold and _BOLD_LETTERS.fullmatch(content)):
        return tape.unwrapped(index, argument, style._replace(font="bold" if bold else style.font or "upright"))
    dollars = [at for at in range(*argument.inside) if tape.pieces[at].text == "$"]
    lead = content.partition("$")[0]
    if not dollars or len(dollars) % 2 or (lead.strip() and words.phrase(lead)[0] != "joint"):
        return tape.emit(*words.phrase(content), index, argument.after)
    count, edges = len(tape.tokens), [argument.inside[0] - 1, *dollars, argument.inside[1]]
    for number in range(len(edges) - 1):
        inside = (edges[number] + 1, edges[number + 1])
        if number % 2:
            tape.stretch(inside, style)
        elif inside[0] < inside[1]:
            between = tape.written(inside)
            tape.emit(*(("comma", ",") if between == "," else words.phrase(f" {between} ")), *inside)
    tape.widen(count, index, argument.after)
    return argument.after


def _environment(tape: Tape, index: int, end: int) -> int:
    argument = tape.argument(index + 1, end)
    name, after = tape.written(argument.inside).strip().rstrip("*"), argument.after
    kind = tape.pieces[index].text[1:]
    if name not in known.MATRICES and name not in known.CASES and name not in known.ALIGNMENTS:
        return tape.emit("bad", f"the environment {name} is not read", index, after)
    if kind == "begin":
        option = "".join(piece.text for piece in tape.pieces[after : min(after + 3, end)])
        starred = tape.written(argument.inside).endswith("matrix*") and option in ("[r]", "[l]", "[c]")
        if starred or (name in ("array", "aligned", "gathered") and option in ("[t]", "[b]", "[c]")):
            after += 3
        if name in ("array", "subarray", "alignat", "alignedat"):
            after = tape.argument(after, end).after
    return tape.emit(kind, name, index, after)


def _stacked(tape: Tape, index: int, end: int, style: Style) -> int:
    """A note on a relation, the limit of an operator, or a size under a matrix."""
    note = tape.argument(index + 1, end)
    base = tape.argument(note.after, end)
    count, under = len(tape.tokens), tape.pieces[index].text == r"\underset"
    tape.unwrapped(index, base, style)
    kinds, remark = [token.kind for token in tape.tokens[count:]], tape.written(note.inside).strip()
    if kinds in (["relation"], ["joint"]):
        if _NOT_ASSERTED.fullmatch(remark):
            tape.tokens[-1].kind, tape.tokens[-1].text = "bad", "the mark on this relation changes what it says"
        elif tape.tokens[-1].text == "=" and (remark == "!" or "set" in remark.lower().replace("subset", "")):
            tape.tokens[-1].text = "!="
        elif tape.tokens[-1].text == "=" and _DEFINITION.search(remark):
            tape.tokens[-1].text = ":="
    elif kinds and (kinds[0] in ("optimum", "big") or (under and kinds == ["letter"] and r"\times" in remark)):
        mark = "_" if under else "^"
        tape.emit(mark, mark, index, index + 1)
        tape.braced(note, Style("", True, False, style.depth))
        tape.tokens[-1].end = tape.pieces[base.after - 1].end
    else:
        del tape.tokens[count:]
        tape.emit("bad", "a mark stacked on this symbol is not read", index, base.after)
    return base.after
