"""TeX's tokens to the tokens of the grammar: what a reader sees on the page.

Fonts are spread over their letters, clutter is left out, and braces stay only around scripts and arguments, which
always have them. Whatever is not recognised becomes a "bad" token, so that nothing is dropped.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from pca_symbolic.latex import limits, words
from pca_symbolic.latex import vocabulary as known
from pca_symbolic.latex.scanner import closing_braces, scan
from pca_symbolic.latex.tokens import OPERAND_ENDS, UNCLOSED_BRACE, Token, UnreadableError

Range = tuple[int, int]
_NUMBER = re.compile(r"[0-9]*\.[0-9]+|[0-9]+")
_LETTERS = re.compile(r"[a-zA-Z]+")
_SUBJECT_TO = re.compile(r"s\.(?:\s|\\[ ,])*t\b\.?|subject(?:\s|\\[ ,;]|~)+to\b")
_DEFINITION = re.compile(r"def|triangle|Delta")
_LENGTH = re.compile(r"\s*([0-9]*\.?[0-9]+)\s*(em|cm|in|mm|pt|ex|mu)\s*")
_MU = {"em": 18, "cm": 51, "in": 130, "mm": 5, "pt": 1.8, "ex": 8, "mu": 1}


class Style(NamedTuple):
    font: str = ""
    script: bool = False
    fraction: bool = False
    depth: int = 0


class Argument(NamedTuple):
    inside: Range
    after: int


def tokenize(source: str) -> list[Token]:
    lexer = _Lexer(source)
    lexer.stretch((0, len(lexer.pieces)), Style())
    return lexer.tokens


class _Lexer:
    """Each method that reads takes the index of a piece and the end of its group, and returns the next index."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.pieces = scan(source)
        self.braces = closing_braces(self.pieces)
        self.tokens: list[Token] = []
        self.space = 0

    def emit(self, kind: str, text: str, first: int, after: int, font: str = "") -> int:
        span = (self.pieces[first].start, self.pieces[after - 1].end)
        self.tokens.append(Token(kind, text, span[0], span[1], span, font, self.space))
        self.space = 0
        return after

    def text_at(self, index: int, end: int) -> str:
        return self.pieces[index].text if index < end else ""

    def written(self, inside: Range) -> str:
        first, after = inside
        if first and after < len(self.pieces) and self.braces.get(first - 1) == after:
            return self.source[self.pieces[first - 1].end : self.pieces[after].start]
        return self.source[self.pieces[first].start : self.pieces[after - 1].end] if first < after else ""

    def past(self, index: int, end: int, offset: int) -> int:
        while index < end and self.pieces[index].start < offset:
            index += 1
        return index

    def argument(self, index: int, end: int, depth: int = 0) -> Argument:
        text = self.text_at(index, end)
        if index in self.braces:
            return Argument((index + 1, self.braces[index]), self.braces[index] + 1)
        if text == "{":
            raise UnreadableError(UNCLOSED_BRACE, self.pieces[index][1:])
        if text in ("", "}", "^", "_", "&", r"\\") or depth > limits.MAX_DEPTH:
            raise UnreadableError("an argument is missing here", self.pieces[index - 1][1:])
        after = index + 1
        if text in known.FRACTIONS:
            after = self.argument(after, end, depth + 1).after
        if text in _TAKE_ARGUMENTS:
            after = self.argument(after, end, depth + 1).after
        return Argument((index, after), after)

    def stretch(self, inside: Range, style: Style) -> None:
        index, end = inside
        if style.depth > limits.MAX_DEPTH:
            if index < end:
                self.emit("bad", limits.TOO_DEEP, index, end)
            return
        style = Style(style.font, style.script, style.fraction, style.depth + 1)
        over = self.find(r"\over", inside) if r"\over" in self.source else None
        if over is not None and index < over < end - 1:
            self.emit("fraction", "", index, index + 1)
            self.braced(Argument((index, over), over), style._replace(fraction=True))
            self.braced(Argument((over + 1, end), end), style._replace(fraction=True))
            return
        while index < end:
            text = self.pieces[index].text
            if text in known.FONT_SWITCHES:
                style = style._replace(font=known.FONT_SWITCHES[text])
                index += 1
                continue
            try:
                index = self.piece(index, end, style)
            except UnreadableError as error:
                index = self.emit("bad", error.reason, index, index + 1)
                self.tokens[-1].span = error.span

    def find(self, text: str, inside: Range) -> int | None:
        index, end = inside
        while index < end:
            if self.pieces[index].text == text:
                return index
            index = self.braces.get(index, index) + 1
        return None

    def braced(self, argument: Argument, style: Style) -> int:
        first = min(argument.inside[0], argument.after - 1)
        self.emit("{", "{", first, first + 1)
        self.stretch(argument.inside, style)
        return self.emit("}", "}", argument.after - 1, argument.after)

    def unwrapped(self, first: int, argument: Argument, style: Style) -> int:
        """The content of a wrapper that leaves no token of its own."""
        count = len(self.tokens)
        self.stretch(argument.inside, style)
        self.widen(count, first, argument.after)
        return argument.after

    def widen(self, count: int, first: int, after: int) -> None:
        if len(self.tokens) > count:
            last = self.tokens[-1]
            self.tokens[count].start, last.end = self.pieces[first].start, self.pieces[after - 1].end
            if len(self.tokens) == count + 1 and last.kind != "bad":
                last.span = (last.start, last.end)

    def piece(self, index: int, end: int, style: Style) -> int:
        text = self.pieces[index].text
        if len(text) == 1 and text.isascii():
            if text.isalpha():
                return self.letters(index, end, style)
            if text.isdigit() or text == ".":
                return self.number(index, end, style)
            if text in "^_":
                return self.script(index, end, style)
            if text == "{":
                return self.group(index, end, style)
        if text in known.SYMBOLS:
            kind, meaning = known.SYMBOLS[text]
            self.emit(kind, "where" if meaning == "∵" else meaning, index, index + 1, style.font)
            if kind == "bar" and text[1:2] in ("l", "r"):
                self.tokens[-1].side = text[1]
            return index + 1
        if text in known.SPACES:
            self.space += known.SPACES[text]
            return index + 1
        if text in known.CLUTTER or (len(text) == 1 and "①" <= text <= "⑳"):
            return index + 1
        if text.startswith("\\") and text not in known.UNREAD_OPERATORS:
            return self.command(index, end, style)
        return self.other(index, end)

    def other(self, index: int, end: int) -> int:
        text, start, _ = self.pieces[index]
        if text in known.UNREAD_OPERATORS:
            return self.emit("operator", text, index, index + 1)
        if text == "!=":
            return self.emit("relation", "≠", index, index + 1)
        if prose := words.CJK.match(self.source, start):
            return self.emit(*words.phrase(f" {prose.group()} "), index, self.past(index + 1, end, prose.end()))
        reasons = {"}": "this brace closes nothing", "%": "a bare % after a number may be a comment or a percentage"}
        return self.emit("bad", reasons.get(text, f"the symbol {text} is not read"), index, index + 1)

    def group(self, index: int, end: int, style: Style) -> int:
        argument = self.argument(index, end)
        content = self.written(argument.inside).strip()
        if content == ",":
            return self.emit("bad", "this comma may be a decimal point or part thousands", index, argument.after)
        if argument.after == index + 2 and self.text_at(argument.after, end) in ("^", "_"):
            return self.emit("bad", "this script may belong to either neighbour", index, argument.after)
        return self.unwrapped(index, argument, style)

    def script(self, index: int, end: int, style: Style) -> int:
        argument = self.argument(index + 1, end)
        mark = self.pieces[index].text
        self.emit(mark, mark, index, index + 1)
        self.tokens[-1].regrouped = index > 0 and self.pieces[index - 1].text == "}" and self.closes_wrapper()
        return self.braced(argument, Style("", True, False, style.depth))

    def closes_wrapper(self) -> bool:
        return len(self.tokens) > 1 and self.tokens[-2].end > self.tokens[-2].span[1]

    def letters(self, index: int, end: int, style: Style) -> int:
        text, start, _ = self.pieces[index]
        if text == "s" and (match := _SUBJECT_TO.match(self.source, start, self.pieces[end - 1].end)):
            return self.emit("joint", "s.t.", index, self.past(index, end, match.end()))
        match = _LETTERS.match(self.source, start, self.pieces[end - 1].end)
        if not match or len(match.group()) == 1:
            return self.emit("letter", text, index, index + 1, style.font)
        after = self.past(index, end, match.end())
        following = after
        while following < len(self.pieces) and self.pieces[following].text in _BEFORE_BRACKET:
            following += 1
        bracket, letters = self.text_at(following, len(self.pieces)), match.group()
        for offset in range(after - index):
            if offset == 0 or 1 < len(letters) - offset < 10:
                upright = style.font == "upright"
                found = words.run(letters[offset:], bracket, whole=not offset, upright=upright, script=style.script)
                if found:
                    return self.emit(*found, index + offset, after)
            self.emit("letter", self.pieces[index + offset].text, index + offset, index + offset + 1, style.font)
        return after

    def number(self, index: int, end: int, style: Style) -> int:
        text, start, stop = self.pieces[index]
        match = _NUMBER.match(self.source, start, self.pieces[end - 1].end)
        if text == "." and self.tokens and self.tokens[-1].kind in OPERAND_ENDS and self.tokens[-1].end == start:
            if self.text_at(index + 1, end) != "T" or self.pieces[index + 1].start != stop:
                return self.emit("stop", ".", index, index + 1)
            self.emit("^", "^", index, index + 1)
            self.tokens[-1].regrouped = True
            return self.braced(Argument((index + 1, index + 2), index + 2), Style(depth=style.depth))
        if match:
            text, after = match.group(), self.past(index + 1, end, match.end())
        elif text == ".":
            return self.emit("stop", ".", index, index + 1)
        else:
            # A raised or full-width digit.
            after = index + 1
            while after < end and self.pieces[after].text in _DIGITS and self.pieces[after].start == stop:
                text, stop, after = text + self.pieces[after].text, self.pieces[after].end, after + 1
        if len(text.replace(".", "")) > limits.MAX_DIGITS:
            return self.emit("bad", limits.TOO_MANY_DIGITS, index, after)
        if style.font in ("bold", "blackboard") and not style.fraction and self.text_at(after, end) != "/":
            if text in ("0", "1"):
                return self.emit("letter", text, index, after, style.font)
            if text == "11" and self.text_at(after + (after == end), len(self.pieces)) in ("^", "'"):
                self.emit("letter", "1", index, index + 1, style.font)
                return self.emit("letter", "1", index + 1, after, style.font)
        return self.emit("number", text, index, after)

    def command(self, index: int, end: int, style: Style) -> int:
        text = self.pieces[index].text
        if text in known.FONTS:
            font = known.FONTS[text]
            argument = self.argument(index + 1, end)
            if font == "upright" and _UPRIGHT_PHRASE.fullmatch(content := self.written(argument.inside)):
                return self.emit(*words.phrase(content), index, argument.after)
            # Upright or italic inside bold is still bold, and \boldsymbol{\mathcal L} is still calligraphic.
            font = style.font if style.font == "bold" and font in ("", "upright") else font
            return self.unwrapped(index, argument, style._replace(font=font))
        if text in known.FRACTIONS:
            top = self.argument(index + 1, end)
            bottom = self.argument(top.after, end)
            self.emit("fraction", "", index, index + 1)
            self.braced(top, style._replace(fraction=True))
            return self.braced(bottom, style._replace(fraction=True))
        if text in known.ACCENT_COMMANDS or text == r"\sqrt":
            if self.text_at(index + 1, end) == "[":
                return self.emit("bad", "only square roots are read", index, index + 1)
            argument = self.argument(index + 1, end)
            self.emit("accent", known.ACCENT_COMMANDS.get(text, "sqrt"), index, index + 1)
            return self.braced(argument, style)
        if text in known.SIZES:
            return self.sized(index, end, style)
        if text in known.TEXTS:
            return self.prose(index, end, style)
        if text in (r"\begin", r"\end"):
            return self.environment(index, end)
        if text in (r"\overset", r"\stackrel", r"\underset"):
            return self.stacked(index, end, style)
        if text in (r"\operatorname", r"\operatornamewithlimits"):
            return self.operator_name(index, end)
        if found := words.operator(text[1:]):
            return self.emit(*found, index, index + 1)
        if text in (r"\Re", r"\R", r"\Reals", r"\reals"):
            return self.emit("letter", "R", index, index + 1, "fraktur" if text == r"\Re" else "blackboard")
        if text == r"\not" and self.text_at(index + 1, end) == "=":
            return self.emit("relation", "≠", index, index + 2)
        if text == r"\not":
            return self.emit("bad", "this negated relation is not read", index, min(index + 2, end))
        return self.decoration(index, end, style)

    def decoration(self, index: int, end: int, style: Style) -> int:
        text = self.pieces[index].text
        following = index + 1 + (self.text_at(index + 1, end) == "*")
        if text in _WITH_OPTIONS and self.text_at(following, end) == "[":
            following = (self.find("]", (following, min(end, following + 80))) or following - 1) + 1
        if text in known.CLUTTER_WITH_ARGUMENT:
            return self.argument(following, end).after
        if text == r"\hspace":
            argument = self.argument(following, end)
            length = _LENGTH.fullmatch(self.written(argument.inside)[:20])
            self.space += round(float(length[1]) * _MU[length[2]]) if length else 0
            return argument.after
        if text in (r"\eqref", r"\ref", r"\intertext", r"\shortintertext"):
            argument = self.argument(following, end)
            return self.emit("text", f" ({self.written(argument.inside)}) ", index, argument.after)
        if text in (r"\textcolor", r"\colorbox"):
            return self.unwrapped(index, self.argument(self.argument(following, end).after, end), style)
        if text in known.WRAPPERS:
            return self.unwrapped(index, self.argument(following, end), style)
        if text in (r"\underbrace", r"\overbrace"):
            return self.annotated(index, end, style)
        if text in (r"\xrightarrow", r"\xRightarrow"):
            return self.emit("joint", "⇒", index, self.argument(following, end).after)
        if text == r"\xlongequal":
            return self.emit("relation", "=", index, self.argument(following, end).after)
        if text.startswith(r"\\"):
            return self.emit("bad", f"{text} may be a command or a new row", index, index + 1)
        return self.emit("bad", f"the command {text} is not read", index, index + 1)

    def annotated(self, index: int, end: int, style: Style) -> int:
        argument = self.argument(index + 1, end)
        after = argument.after
        if self.text_at(after, end) == ("_" if self.pieces[index].text == r"\underbrace" else "^"):
            after = self.argument(after + 1, end).after
        return self.unwrapped(index, Argument(argument.inside, after), style)

    def sized(self, index: int, end: int, style: Style) -> int:
        side, delimiter = known.SIZES[self.pieces[index].text], self.text_at(index + 1, end)
        if delimiter == ".":
            return index + 2
        if delimiter == "{" and not side:
            return index + 1
        kind, meaning = known.SYMBOLS.get({"<": "⟨", ">": "⟩"}.get(delimiter, delimiter), ("", ""))
        if kind not in ("open", "close", "bar") and meaning != "/":
            return self.emit("bad", "this delimiter is not read", index, min(index + 2, end))
        self.emit(kind, meaning, index, index + 2, style.font)
        self.tokens[-1].side = side
        return index + 2

    def operator_name(self, index: int, end: int) -> int:
        argument = self.argument(index + 1 + (self.text_at(index + 1, end) == "*"), end)
        parts = (piece.text for piece in self.pieces[slice(*argument.inside)])
        name = "".join(part.lstrip("\\") for part in parts if part not in _NOT_IN_NAMES)
        found = ("function", "E") if name == "E" else words.operator(name)
        if name in ("T", "d"):
            found = ("letter", name)
        return self.emit(*(found or ("bad", f"the function {name} is not read")), index, argument.after)

    def prose(self, index: int, end: int, style: Style) -> int:
        argument = self.argument(index + 1, end)
        content = self.written(argument.inside)
        bold = self.pieces[index].text == r"\textbf"
        if not words.single_spaced(content).strip():
            self.space += 6 * len(content)
            return argument.after
        if _MATHEMATICS.fullmatch(content) or (bold and _BOLD_LETTERS.fullmatch(content)):
            return self.unwrapped(index, argument, style._replace(font="bold" if bold else style.font or "upright"))
        dollars = [at for at in range(*argument.inside) if self.pieces[at].text == "$"]
        lead = content.partition("$")[0]
        if not dollars or len(dollars) % 2 or (lead.strip() and words.phrase(lead)[0] != "joint"):
            return self.emit(*words.phrase(content), index, argument.after)
        count, edges = len(self.tokens), [argument.inside[0] - 1, *dollars, argument.inside[1]]
        for number in range(len(edges) - 1):
            inside = (edges[number] + 1, edges[number + 1])
            if number % 2:
                self.stretch(inside, style)
            elif inside[0] < inside[1]:
                between = self.written(inside)
                self.emit(*(("comma", ",") if between == "," else words.phrase(f" {between} ")), *inside)
        self.widen(count, index, argument.after)
        return argument.after

    def environment(self, index: int, end: int) -> int:
        argument = self.argument(index + 1, end)
        name, after = self.written(argument.inside).strip().rstrip("*"), argument.after
        kind = self.pieces[index].text[1:]
        if name not in known.MATRICES and name not in known.CASES and name not in known.ALIGNMENTS:
            return self.emit("bad", f"the environment {name} is not read", index, after)
        if kind == "begin":
            option = "".join(piece.text for piece in self.pieces[after : min(after + 3, end)])
            starred = self.written(argument.inside).endswith("matrix*") and option in ("[r]", "[l]", "[c]")
            if starred or (name in ("array", "aligned", "gathered") and option in ("[t]", "[b]", "[c]")):
                after += 3
            if name in ("array", "subarray", "alignat", "alignedat"):
                after = self.argument(after, end).after
        return self.emit(kind, name, index, after)

    def stacked(self, index: int, end: int, style: Style) -> int:
        """A note on a relation, the limit of an operator, or a size under a matrix."""
        note = self.argument(index + 1, end)
        base = self.argument(note.after, end)
        count, under = len(self.tokens), self.pieces[index].text == r"\underset"
        self.unwrapped(index, base, style)
        kinds, remark = [token.kind for token in self.tokens[count:]], self.written(note.inside).strip()
        if kinds in (["relation"], ["joint"]):
            if self.tokens[-1].text == "=" and (remark == "!" or "set" in remark.lower().replace("subset", "")):
                self.tokens[-1].text = "!="
            elif self.tokens[-1].text == "=" and _DEFINITION.search(remark):
                self.tokens[-1].text = ":="
        elif kinds and (kinds[0] in ("optimum", "big") or (under and kinds == ["letter"] and r"\times" in remark)):
            mark = "_" if under else "^"
            self.emit(mark, mark, index, index + 1)
            self.braced(note, Style("", True, False, style.depth))
            self.tokens[-1].end = self.pieces[base.after - 1].end
        else:
            del self.tokens[count:]
            self.emit("bad", "a mark stacked on this symbol is not read", index, base.after)
        return base.after


_DIGITS = frozenset("0123456789")
_TAKE_ARGUMENTS = {*known.FONTS, *known.TEXTS, *known.ACCENT_COMMANDS, *known.FRACTIONS, r"\sqrt", r"\operatorname"}
_BEFORE_BRACKET = {*known.SIZES, "{", "}", r"\!", r"\,"}
_NOT_IN_NAMES = {*known.SPACES, *known.FONTS, *known.FONT_SWITCHES, *known.TEXTS, "{", "}"}
_WITH_OPTIONS = {r"\color", r"\textcolor", r"\bbox", r"\smash", r"\xrightarrow", r"\xRightarrow", r"\xlongequal"}
_UPRIGHT_PHRASE = re.compile(r"[A-Za-z]{2,}(?:(?:~|\\[ ,;])[A-Za-z]+)+")
_MATHEMATICS = re.compile(r"\s*(?:[A-Za-zα-ωΑ-Ω]|[-+=,.;:()\[\]]|-?[0-9.]+|-T)\s*")
_BOLD_LETTERS = re.compile(r"(?!for|and)[A-Za-z]{2,3}|[A-Z]+")
