"""Collect a document's passages in reading order, and finish each formula."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field

from ...errors import InputError
from . import limits
from .definitions import definitions_in
from .delimiters import DISPLAYS
from .excerpts import Excerpt
from .joining import joined
from .macros import MacroError, Macros
from .passages import Directive, Formula, Passage, Places, Prose, Source
from .scopes import SCOPES

_OUTER = re.compile(rf"(?:\\displaystyle\s*)?\\begin\s*\{{({DISPLAYS})\}}")
_AFTER_OUTER = re.compile(r"(?:[\s.,;]|\\\\|\\(?:tag\*?|label)\{[^{}]*\})*+")
_INVISIBLE = re.compile(r"\\\\|[\u200b\ufeff]|\\(?:ensuremath|xspace|protect|relax)(?![A-Za-z])")
_PARAGRAPH = "\u2029"
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_LINE_ENDS = re.compile(r" ?[\n\u2029][ \n\u2029]*")
_WORD = re.compile(r"\s*([^\s:$\\]*)\s*:?")


@dataclass
class Record:
    """What all the sources of one document share."""

    macros: Macros = field(default_factory=Macros)
    passages: list[Passage] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    theorems: set[str] = field(default_factory=set)
    """The environments that the author declares to be like theorems."""


class Transcript:
    """Writes the passages of one source into the record."""

    def __init__(self, source: Source, record: Record) -> None:
        self.source, self.record, self.macros = source, record, record.macros
        self._line_starts = [0, *(match.end() for match in re.finditer(r"\r\n?|\n", source.text))]
        self._words: list[str] = []
        self._scopes: list[str] = []
        self._blocks = 0
        self.in_heading = False

    def line(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def notice(self, offset: int, message: str) -> None:
        cell = "" if self.source.cell is None else f" cell {self.source.cell}, line "
        self.record.notices.append(f"{self.source.path}:{cell}{self.line(offset)}: {message}")

    def words(self, text: str) -> None:
        """Only a blank line within one call ends a paragraph: a line that holds only markup does not."""
        self._words.append(_BLANK_LINE.sub(_PARAGRAPH, text))

    def is_a_scope(self, name: str) -> bool:
        return name.lower().rstrip("*") in SCOPES | self.record.theorems

    def begin(self, name: str) -> None:
        """Opens a scope, if an environment of this name has one."""
        if self.is_a_scope(name := name.lower().rstrip("*")):
            self.flush()
            self._scopes.append(name)
            self.record.passages.append(Prose("", opens=name))

    def end(self, name: str) -> None:
        """Closes the innermost scope of this name, and any that were left open inside it."""
        name = name.lower().rstrip("*")
        while name in self._scopes:
            self.flush()
            self.record.passages.append(Prose("", closes=True))
            if self._scopes.pop() == name:
                return

    def enter(self) -> None:
        """Starts a block that has no name."""
        self.flush()
        self._blocks += 1
        self.record.passages.append(Prose("", edge=1))

    def leave(self) -> None:
        if self._blocks:
            self.flush()
            self._blocks -= 1
            self.record.passages.append(Prose("", edge=-1))

    def finish(self) -> None:
        self.flush()
        while self._blocks:
            self.leave()
        while self._scopes:
            self.end(self._scopes[-1])

    def heading(self, begins: bool) -> None:
        self.flush()
        self.in_heading = begins

    def flush(self) -> None:
        text = re.sub(r"[ \t\xa0]+", " ", "".join(self._words))
        text = _LINE_ENDS.sub(lambda ends: "\n\n" if _PARAGRAPH in ends[0] else "\n", text)
        self._words.clear()
        if text:
            self.record.passages.append(Prose(text, self.in_heading))

    def formula(self, content: Excerpt, display: bool, problem: str = "") -> None:
        formula = self._finished(content, display, problem)
        if not formula.latex:
            return
        passages, adjacent = self.record.passages, not "".join(self._words).strip()
        if passages and adjacent and (whole := joined(passages[-1], formula)):
            passages[-1] = whole
            self._words.clear()
        else:
            self.flush()
            passages.append(formula)

    def directive(self, content: Excerpt, offset: int) -> None:
        """`content` is what follows "pca:"."""
        word = _WORD.match(content.text)
        assert word
        argument = content.cut(word.end())
        if argument.text.lstrip().startswith(("$", r"\(", r"\[")):
            argument = argument.sub(r"(?<!\\)(?:\$|\\[()\[\]])", "")
        self.flush()
        self.record.passages.append(Directive(word[1], self._finished(argument, True), self.line(offset)))

    def _finished(self, content: Excerpt, display: bool, problem: str = "") -> Formula:
        kept, done = [], 0
        for macro, start, end in definitions_in(content):
            if macro:
                self.macros.define(macro)
            kept.append(content.cut(done, start))
            done = end
        content = Excerpt.joined([*kept, content.cut(done)]) if kept else content
        try:
            content = content if problem else self.macros.expand(content)
        except MacroError as error:
            problem = str(error)
        if self.macros.added > limits.MACRO_TOTAL:
            raise InputError(
                f"{self.source.path}: its macros expand to over {limits.MACRO_TOTAL:,} tokens in all. "
                "Look for a recursive macro, or split it into several files."
            )
        content = content.sub(_INVISIBLE, lambda match: match[0] if match[0] == "\\\\" else "").stripped()
        # Twice, since authors also wrap align in equation.
        inner = _unwrapped(_unwrapped(content))
        starts, ends = Places(inner.starts, self._line_starts), Places(inner.ends, self._line_starts, ends=True)
        return Formula(inner.text, self.source, starts, ends, display, problem)


def _unwrapped(content: Excerpt) -> Excerpt:
    """Without the display environment around it. Several in a row become rows of one formula."""
    parts: list[Excerpt] = []
    at = 0
    while begin := _OUTER.match(content.text, at):
        end = re.compile(rf"\\end\s*\{{{re.escape(begin[1])}\}}").search(content.text, begin.end())
        # The rows of a multline are read otherwise than others.
        if not end or (begin[1].startswith("multline") and r"\\" in content.text[at : end.start()]):
            return content
        start = begin.end()
        if begin[1].startswith(("alignat", "xalignat", "IEEE", "empheq")):
            columns = content.group(content.option(start)[1])
            start = columns[1] if columns else start
        if parts:
            parts.append(content.instead(*begin.span(), r" \\ "))
        parts.append(content.cut(start, end.start()))
        after = _AFTER_OUTER.match(content.text, end.end())
        at = after.end() if after else end.end()
    return Excerpt.joined(parts).stripped() if parts and at == len(content.text) else content
