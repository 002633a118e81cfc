"""Read a LaTeX source."""

import re
from collections.abc import Callable

from .definitions import Macro, definition_at
from .delimiters import DISPLAYS, Delimiters
from .excerpts import Excerpt, Lookahead
from .macros import MacroError
from .tex_comments import DIRECTIVE_MARK, typeset_part
from .transcript import Transcript

Include = Callable[[str, str, int], None]
"""Reads another file, given its role ("text", "macros" or "package"), its name, and the offset of the request."""

_SPECIAL = re.compile(r"[\\${}~&\0]")
_COMMAND = re.compile(
    r"\\(?:(?P<edge>begin|end)\s{0,20}\{(?P<environment>[\w* .-]{1,60})\}|(?P<name>[A-Za-z]+|.))", re.S
)
_FILE_NAME = re.compile(r"[ \t]+([\w./-]+)")
_OPENER = re.compile(rf"\s*(?:\\begin\s*\{{({DISPLAYS})\}}|\\\[)\s*")
_HOLDS_MATHS = re.compile(rf"\$|\\[\[(]|\\ensuremath|\\begin\s*\{{{DISPLAYS}\}}")
_HEADINGS = {"part", "chapter", "section", "subsection", "subsubsection", "paragraph", "title", "frametitle"}
_INCLUDES = {"input", "include", "subfile", "import", "subimport", "usepackage", "RequirePackage"}
_NOT_WORDS = {
    **dict.fromkeys(("label", "ref", "eqref", "cref", "Cref", "autoref", "pageref", "index", "includegraphics"), 1),
    **dict.fromkeys(("cite", "citep", "citet", "parencite", "textcite", "bibliography", "bibliographystyle"), 1),
    **dict.fromkeys(("color", "textcolor", "colorbox", "vspace", "hspace", "pagestyle", "thispagestyle"), 1),
    **dict.fromkeys(("documentclass", "lstinputlisting", "lstset", "tikz", "tikzset", "hypersetup", "texttt"), 1),
    **dict.fromkeys(("sout", "xout"), 1),
    **dict.fromkeys(("setlength", "setcounter", "addtocounter", "multicolumn"), 2),
    **dict.fromkeys(("newenvironment", "renewenvironment"), 3),
}
_AS_TEXT = {"\\": "\n", "newline": "\n", "par": "\n\n", "quad": " ", "qquad": " "}
_AS_TEXT |= {"dots": "…", "ldots": "…", "-": "", "/": "", "!": ""} | {mark: mark for mark in "%&$#_{}"}
_THEOREM_MAKERS = {"newtheorem": 1, "newmdtheoremenv": 1, "declaretheorem": 0, "spnewtheorem": 3, "newtcbtheorem": 3}
"""With the number of arguments after the name."""
_LISTS = {"itemize", "enumerate", "description", "tabular", "center"}
_BLOCKS = {"itemize", "enumerate", "description", "frame", "figure", "table", "abstract"}


def read_tex(transcript: Transcript, include: Include, *, macros_only: bool = False) -> None:
    excerpt, directives = typeset_part(Excerpt.whole(transcript.source.text))
    has_preamble = re.search(r"\\begin\s*\{document\}", excerpt.text) is not None
    _Reader(excerpt, directives, transcript, include, macros_only, has_preamble).read()
    transcript.finish()


class _Reader:
    def __init__(
        self,
        excerpt: Excerpt,
        directives: dict[int, Excerpt],
        transcript: Transcript,
        include: Include,
        macros_only: bool = False,
        in_preamble: bool = False,
        expanded: bool = False,
    ) -> None:
        self._excerpt, self._text, self._directives = excerpt, excerpt.text, directives
        self._out, self._include = transcript, include
        self._macros_only, self._silent, self._expanded = macros_only, macros_only or in_preamble, expanded
        self._delimiters, self._ahead = Delimiters(excerpt, strict=True), Lookahead(excerpt.text)
        self._heading_end = self._footnote_end = -1
        self._environments: list[str] = []
        """Those that are open, and the items in them."""

    def read(self) -> None:
        at = 0
        while special := _SPECIAL.search(self._text, at):
            self._words(self._text[at : special.start()])
            at = special.end()
            if 0 <= self._heading_end < at:
                self._out.heading(False)
                self._heading_end = -1
            if 0 <= self._footnote_end < at:
                self._out.leave()
                self._words(" ")
                self._footnote_end = -1
            if special[0] == "\\":
                at = self._command(special.start())
            elif special[0] == "$":
                at = self._maths(special.start(), "$$" if self._text.startswith("$", at) else "$")
            elif special[0] == DIRECTIVE_MARK:
                self._directive(self._excerpt.starts[special.start()])
            elif special[0] in "~&":
                self._words(" ")
        self._words(self._text[at:])

    def _words(self, text: str) -> None:
        if not self._silent:
            self._out.words(text)

    def _directive(self, offset: int) -> None:
        if offset in self._directives:
            self._out.directive(self._directives.pop(offset), offset)

    def _formula(self, content: Excerpt, display: bool, problem: str = "") -> None:
        for mark in re.finditer(DIRECTIVE_MARK, content.text):
            self._directive(content.starts[mark.start()])
        self._out.formula(content.sub(DIRECTIVE_MARK, ""), display, problem)

    def _maths(self, at: int, opener: str) -> int:
        if self._silent:
            return at + len(opener)
        if maths := self._delimiters.maths_at(at, len(self._text)):
            self._formula(maths.content, maths.display)
            return maths.end
        self._out.notice(self._excerpt.starts[at], f"{opener} is never closed, so what follows it is not checked")
        return at + len(opener)

    def _command(self, at: int) -> int:
        if definition := definition_at(self._excerpt, at):
            if definition[0]:
                self._out.macros.define(definition[0])
            return definition[1]
        if not (command := _COMMAND.match(self._text, at)):
            return at + 1
        name, end, begins = command["name"] or command["environment"], command.end(), command["edge"] == "begin"
        if (begins and re.fullmatch(DISPLAYS, name)) or name in ("[", "("):
            return self._maths(at, command[0])
        if command["edge"]:
            return self._environment(name, begins, end)
        if name in _INCLUDES:
            return self._file(name, at, end)
        if name == "endinput":
            return len(self._text)
        end += self._text.startswith("*", end)
        if name in _THEOREM_MAKERS and (group := self._excerpt.group(self._excerpt.option(end)[1])):
            self._out.record.theorems.add(group[0].text.strip().lower())
            return self._excerpt.option(self._after_arguments(group[1], _THEOREM_MAKERS[name]))[1]
        if name in _NOT_WORDS:
            return self._after_arguments(end, _NOT_WORDS[name])
        return end if self._silent else self._in_text(name, at, end)

    def _after_arguments(self, at: int, count: int) -> int:
        for _ in range(count):
            at = self._excerpt.option(self._excerpt.option(at)[1])[1]
            close = self._excerpt.partners.get(self._excerpt.after_space(at))
            at = at if close is None else close + 1
        return at

    def _environment(self, name: str, begins: bool, end: int) -> int:
        if name == "document":
            self._silent = self._macros_only
            return end if begins else len(self._text)
        if not self._silent:
            self._nest(name, begins)
            if begins and name == "tabular":
                self._item()
        if name in _BLOCKS:
            self._words("\n\n")
        if begins and name in ("tabular", "minipage", "multicols"):
            return self._after_arguments(end, 1)
        return self._excerpt.option(end)[1] if begins and name.rstrip("*") in _BLOCKS else end

    def _nest(self, name: str, begins: bool) -> None:
        """Any environment but a list is a block, and so is each item."""
        if begins:
            self._environments.append(name)
            self._out.begin(name)
            if self._is_a_block(name):
                self._out.enter()
            return
        while name in self._environments:
            inner = self._environments.pop()
            if self._is_a_block(inner):
                self._out.leave()
            if inner == name:
                break
        self._out.end(name)

    def _is_a_block(self, name: str) -> bool:
        return not self._out.is_a_scope(name) and name not in _LISTS

    def _item(self) -> None:
        if self._environments[-1:] == ["item"]:
            self._nest("item", False)
        self._nest("item", True)
        self._words("\n\n")

    def _footnote(self, at: int) -> int:
        """One without a formula says nothing that is read, and its full stop would cut a sentence short."""
        start = self._excerpt.after_space(self._excerpt.option(at)[1])
        end = self._excerpt.partners.get(start)
        if end is not None and not re.search(r"[$\\\0]", self._text[start:end]):
            return end + 1
        if end is not None and self._footnote_end < 0:
            self._words(" ")
            self._out.enter()
            self._footnote_end = end
        return at

    def _file(self, command: str, at: int, end: int) -> int:
        folder = ""
        if command.endswith("import") and (group := self._excerpt.group(end)):
            folder, end = group[0].text.strip().rstrip("/") + "/", group[1]
        if group := self._excerpt.group(self._excerpt.option(end)[1]):
            names, end = group[0].text, group[1]
        elif bare := _FILE_NAME.match(self._text, end):
            names, end = bare[1], bare.end()
        else:
            return end
        is_package = command in ("usepackage", "RequirePackage")
        self._out.flush()
        for name in names.split(",") if is_package else [names]:
            role = "package" if is_package else "macros" if self._silent else "text"
            self._include(role, folder + name.strip().strip('"'), self._excerpt.starts[at])
        return end

    def _in_text(self, name: str, at: int, end: int) -> int:
        macro = None if self._expanded else self._out.macros.own.get("\\" + name)
        if name in _HEADINGS:
            start = self._excerpt.after_space(self._excerpt.option(end)[1])
            if start in self._excerpt.partners:
                self._out.heading(True)
                self._heading_end = self._excerpt.partners[start]
                return start
        elif name == "footnote":
            return self._footnote(end)
        elif name == "item" or (name == "\\" and "tabular" in self._environments[-2:]):
            self._item()
        elif macro and _HOLDS_MATHS.search(macro.body):
            return self._macro_with_maths(macro, at, end)
        elif macro and not macro.arity and (words := re.fullmatch(r"([\w .,-]{1,80})(?:\\xspace)?", macro.body)):
            self._words(words[1])
        elif name == "ensuremath" and (group := self._excerpt.group(end)):
            self._formula(group[0], False)
            return group[1]
        else:
            self._words(_AS_TEXT.get(name, name if name.isspace() else " " * (name in ",;:")))
        return self._excerpt.option(end)[1] if name == "\\" else end

    def _macro_with_maths(self, macro: Macro, at: int, end: int) -> int:
        r"""A macro in the text that stands for a formula, or for the start of one, as \be does for \begin{equation}."""
        if opener := _OPENER.fullmatch(macro.body):
            closer = rf"\end{{{opener[1]}}}" if opener[1] else r"\]"
            names = [other.name for other in self._out.macros.own.values() if other.body.strip() == closer]
            spellings = [re.escape(closer), *(re.escape(name) + "(?![A-Za-z])" for name in names)]
            start, stop = self._ahead.next("|".join(spellings), end)
            if start == stop:
                return end
            self._formula(self._excerpt.cut(end, start), True)
            return stop
        if macro.default is not None:
            end = self._excerpt.option(end)[1]
        for _ in range(macro.arity - (macro.default is not None)):
            argument = self._excerpt.argument(end)
            end = argument[1] if argument else end
        call = self._excerpt.cut(at, end)
        try:
            expansion = self._out.macros.expand(call)
        except MacroError as error:
            self._formula(call, False, str(error))
        else:
            _Reader(expansion, self._directives, self._out, self._include, expanded=True).read()
        return end
