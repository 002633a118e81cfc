"""Read Markdown, and plain text, which is often Markdown under another name."""

import html
import re
from bisect import bisect_right

from .bare import bare_formula
from .blocks import Block, layout_of
from .definitions import DEFINER, configured_macros, definition_at
from .delimiters import DISPLAYS, PARAGRAPH_END, Delimiters
from .escapes import unescaped
from .excerpts import Excerpt, Lookahead
from .images import image_at
from .scopes import SCOPES
from .tex import Include
from .tex_comments import UNREAD
from .transcript import Transcript

_PREFIX = re.compile(r"(?:[ \t]*+(?:>|(?:[-*+•●・]|\d{1,3}[.)])(?=[ \t])))*+[ \t]*")
_BULLET = re.compile(r"[ \t]*(?:[•●]|・(?!・)|[①-⑳](?![①-⑳よにをとかのは式代和、，+-]))")
"""Those that are typed, and that Markdown does not know."""
_QUOTES = re.compile(r"(?:[ \t]*>)*+[ \t]*")
_HARD_BREAK = re.compile(r"(?<=[^,\s]  )\n(?=[A-Z][a-z])")
"""One that stands for a full stop."""
_HASHES = re.compile(r"#{1,6}[ \t]*")
_NO_WORDS = re.compile(r"(?:[-=*_|: \t]{3,}+|:::.*|\[[^\]^\n]+\]:[ \t]*\S+.*)$", re.M)
_LINE_DIRECTIVE = re.compile(r"%+[ \t]*pca:(.*)")
_MATH_COMMENT = re.compile(r"\\.|(?<!\d)%+(?:[ \t]*pca:(.*)|.*)")
_MARKUP = re.compile(
    r"(?P<line>\n)|(?P<comment><!--)|(?P<image>!\[|<(?i:img)\b)"
    r"|(?P<wrapped><script[^<>]*math/tex[^<>]*>|\{% *(?:math|katex)[^%\n]*%\}"
    r"|\[(?:latex|math)\](?!\()|\{math\}`|\[tex:)"
    rf"|<(?P<hidden>(?i:pre|code|script|style|svg))\b[^<>]*>|\{{% *(?P<liquid>highlight|comment|codeblock)\b"
    rf"|\\begin\{{(?P<unread>{UNREAD})\}}|(?P<definition>{DEFINER})"
    r"|\\(?P<edge>(?:begin|end)\{(?i:" + "|".join(sorted(SCOPES)) + r")\*?)\}"
    r"|(?:\\input\{|\{\{< *include +)(?P<file>[\w./-]+)(?:\}| *>\}\})"
    rf"|(?P<maths>\$\$?|\\{{1,2}}(?:[\[(]|begin\s*\{{{DISPLAYS}\}}))|(?P<code>`+)"
    r"|\\(?P<escaped>[!-/:-@\[-`{-~])|(?P<entity>&#?\w{1,8};)|(?P<link>\[(?!\^))"
    r"|<(?P<block>/?)(?i:li|tr|blockquote|details|aside)\b[^<>$]*>"
    r"|(?P<gap></?(?i:p|div|summary)\b[^<>$]*>)|(?P<break><(?i:br) */?>)|<(?P<title>/?[hH][1-6])\b[^<>]*>"
    r"|\]\((?:[^()\n]|\([^()\n]*+\))*+\)|\]\[[\w -]*\]|\[\^[\w-]+\]:?|</?[A-Za-z][\w-]*+(?:\s[^<>$]*+)?/?>"
    r"|<?https?://[!#%-;=?-~]+>?|\{%[^%\n]*%\}|\{[#:][^{}\n]*\}|\\(?:label|ref|eqref|cite)\{[^{}]*\}|\\[A-Za-z]+"
    r"|\*++(?![ ])|(?<![ ])\*+|~~(?:[^\s~][^~\n]{0,500}+~~)?|(?<![A-Za-z0-9])_+|_++(?![A-Za-z0-9])"
)
_QUOTED = re.compile(rf"(?<![`$])`(?:\$[^`]+\$|\\begin\{{{DISPLAYS}\}}[^`]+\}})`(?![`$])")
_FEWEST_QUOTED = 5
_WRAPPER_ENDS = {
    "<s": r"</script>",
    "{%": r"\{% *end(?:math(?:jax)?|katex) *%\}",
    "[l": r"\[/latex\]",
    "[m": r"\[/math\]",
    "{m": "`",
    "[t": r"(?<!\\)\]",
}


def read_markdown(transcript: Transcript, include: Include, *, indented_code: bool = True) -> None:
    _Reader(transcript, include, indented_code).read()
    transcript.finish()


class _Reader:
    def __init__(self, transcript: Transcript, include: Include, indented_code: bool) -> None:
        self._out, self._include = transcript, include
        self._excerpt = Excerpt.whole(transcript.source.text)
        self._text = text = self._excerpt.text
        self._layout = layout_of(text, indented_code)
        self._lines = [0, *(match.end() for match in re.finditer("\n", text)), len(text) + 1]
        fences = (line for line, block in self._layout.blocks.items() if block.kind in ("code", "math"))
        self._fences = [*sorted(self._lines[line] for line in fences), len(text)]
        self._delimiters, self._ahead = Delimiters(self._excerpt, strict=False), Lookahead(text)
        self._quotes = self._bounded = 0
        self._ends: list[int] = []
        """The lines before which the open items and quotations end."""
        bare, quoted = _QUOTED.subn("", text)
        self._quoting = quoted >= max(_FEWEST_QUOTED, bare.count("$") // 2)
        """Whether it keeps Markdown out of most of its formulas with backticks, as blogdown and some slides need."""

    def read(self) -> None:
        at = self._line(0)
        while markup := _MARKUP.search(self._text, at):
            self._out.words(self._text[at : markup.start()])
            at = self._markup(markup)
        self._out.words(self._text[at:])

    def _line(self, at: int) -> int:
        """Reads the blocks and marks at the start of a line, and returns where its running text starts."""
        text = self._text
        number = bisect_right(self._lines, at) - 1
        self._bound_scopes(number)
        while (block := self._layout.blocks.get(number)) and block.kind != "heading":
            self._block(block, number)
            number = block.end
            self._bound_scopes(number)
        if number >= len(self._lines) - 1:
            return len(text)
        at, end = self._lines[number], self._lines[number + 1] - 1
        bullet = _BULLET.match(text, at)
        self._nest(number, [number + 1] * bool(bullet))
        is_item = number in self._layout.items or bullet
        prefix = (_PREFIX if is_item else _QUOTES).match(text, at, end)
        assert prefix
        at, self._quotes = prefix.end(), prefix[0].count(">")
        if is_item or (at == end < len(text) and number):
            self._out.words("\n\n")
        if directive := _LINE_DIRECTIVE.match(text, at):
            self._out.directive(self._excerpt.cut(*directive.span(1)), self._excerpt.starts[at])
            return end
        if _NO_WORDS.match(text, at):
            return end
        # Qiita takes a heading without a space after its marks.
        hashes = _HASHES.match(text, at)
        if hashes or block:
            self._out.heading(True)
            return hashes.end() if hashes else at
        if not re.match(rf"\\+begin\s*\{{{DISPLAYS}\}}", text[at:end]) and (
            span := bare_formula(text, at, end, self._ahead)
        ):
            self._out.words(text[at : span[0]])
            self._formula(self._excerpt.cut(*span), True)
            return span[1]
        return at

    def _nest(self, number: int, more: list[int]) -> None:
        """A line inside a formula starts no item, whatever it looks like."""
        while self._ends and self._ends[-1] <= number:
            self._ends.pop()
            self._out.leave()
        for end in (*self._layout.nested.get(number, ()), *more):
            self._ends.append(end)
            self._out.enter()

    def _bound_scopes(self, number: int) -> None:
        """Those up to this line, since a formula may have run past some."""
        for line in range(self._bounded, number + 1):
            for name in self._layout.ends.get(line, ()):
                self._out.end(name)
            if line in self._layout.begins:
                self._out.begin(self._layout.begins[line])
        self._bounded = number + 1

    def _block(self, block: Block, first: int) -> None:
        start, end = self._lines[first], self._lines[block.end] - 1
        if block.kind == "settings":
            self._configure(self._text[start:end])
            for name in re.findall(r"(?<![\w./-])[\w./-]+\.(?:tex|sty)\b", self._text[start:end]):
                self._include("package", name, self._excerpt.starts[start])
        elif block.kind == "math":
            self._quotes = self._text[start : self._lines[first + 1]].count(">")
            content = self._excerpt.cut(self._lines[first + 1], end)
            content = content.sub(r"(?m)^[ \t>]*(?:`{3,}|~{3,})\s*\Z|^[ \t]*:\w+:.*|\$\$", "")
            self._formula(content.sub(r"\A[ \t]*>[ \t>]*", "") if self._quotes else content, True)
        else:
            if block.kind == "unclosed":
                self._out.notice(
                    self._excerpt.starts[start], "this code fence is never closed, so it hides what follows"
                )
            self._out.words("\n\n")

    def _configure(self, text: str) -> None:
        for macro in configured_macros(text):
            self._out.macros.define(macro)

    def _formula(self, content: Excerpt, display: bool, doubled: bool = False) -> None:
        content = unescaped(content, quotes=self._quotes, doubled=doubled)
        for comment in _MATH_COMMENT.finditer(content.text):
            if comment[1] is not None:
                self._out.directive(content.cut(*comment.span(1)), content.starts[comment.start()])
        self._out.formula(content.sub(_MATH_COMMENT, lambda match: "" if match[0][0] == "%" else match[0]), display)

    def _markup(self, markup: re.Match[str]) -> int:
        """Reads one piece of markup, and returns where the running text goes on."""
        at, end = markup.span()
        match markup.lastgroup:
            case "line":
                if self._out.in_heading:
                    self._out.heading(False)
                self._out.words("\n\n" if _HARD_BREAK.match(self._text, at) else "\n")
                return self._line(end)
            case "maths":
                return self._maths(markup)
            case "comment":
                return self._comment(at, end)
            case "image":
                return self._image(at, end)
            case "wrapped":
                start, stop = self._ahead.next(_WRAPPER_ENDS[markup[0][:2]], end)
                if start < stop:
                    content = self._excerpt.cut(end, start).sub(r"% *<!\[CDATA\[|% *\]\]>|\$", "")
                    self._formula(content, "display" in markup[0] or "\n" in content.text)
                    return stop
            case "hidden" | "liquid" | "unread":
                return self._hidden(markup)
            case "definition":
                if definition := definition_at(self._excerpt, at):
                    if definition[0]:
                        self._out.macros.define(definition[0])
                    return definition[1]
            case "edge":
                edge, _, name = markup["edge"].partition("{")
                (self._out.begin if edge == "begin" else self._out.end)(name)
            case "file":
                self._out.flush()
                self._include("text", markup["file"], self._excerpt.starts[at])
            case "code" if self._quoting and (quoted := _QUOTED.match(self._text, at)):
                if maths := self._delimiters.maths_at(end, quoted.end() - 1):
                    self._formula(maths.content, maths.display)
                return quoted.end()
            case "code":
                start, stop = self._ahead.next(rf"(?<!`)`{{{len(markup[0])}}}(?!`)", end)
                if start < stop <= self._ahead.next(PARAGRAPH_END, end)[0]:
                    return stop
            case "link":
                if not self._text.startswith(("(", "["), self._ahead.next(r"\]", end)[1]):
                    self._out.words("[")
            case "title":
                self._out.heading(not markup["title"].startswith("/"))
            case "escaped":
                self._out.words(markup["escaped"])
            case "entity":
                self._out.words(html.unescape(markup[0]))
            case "block":
                (self._out.leave if markup["block"] else self._out.enter)()
                self._out.words("\n\n")
            case "gap" | "break":
                self._out.words("\n\n" if markup["gap"] else "\n")
        return end

    def _maths(self, opener: re.Match[str]) -> int:
        at = opener.start()
        if maths := self._delimiters.maths_at(at, self._fences[bisect_right(self._fences, at)]):
            self._formula(maths.content, maths.display, doubled=opener[0].startswith("\\\\"))
            return maths.end
        if opener[0] == "$$" or "begin" in opener[0]:
            self._out.notice(
                self._excerpt.starts[at], f"{opener[0]} is never closed, so what follows it is not checked"
            )
        else:
            self._out.words(opener[0][-1])
        return opener.end()

    def _comment(self, at: int, end: int) -> int:
        start, stop = self._ahead.next("-->", end)
        if start == stop:
            return end
        if directive := re.match(r"-*\s*pca:", self._text[end:start]):
            self._out.directive(unescaped(self._excerpt.cut(end + directive.end(), start)), self._excerpt.starts[at])
        return stop

    def _image(self, at: int, end: int) -> int:
        if not (image := image_at(self._excerpt, at)):
            return end
        latex, end = image
        if latex:
            alone = self._text[at - 1 : at] in ("", "\n", ">") and self._text[end : end + 1] in ("", "\n", "<")
            self._out.formula(unescaped(latex), alone)
        return end

    def _hidden(self, markup: re.Match[str]) -> int:
        if markup["hidden"]:
            closer = rf"(?i)</{markup['hidden'].lower()}>"
        elif markup["liquid"]:
            closer = rf"\{{% *end{markup['liquid']} *%\}}"
        else:
            closer = re.escape(rf"\end{{{markup['unread']}}}")
        start, stop = self._ahead.next(closer, markup.end())
        if start == stop:
            return markup.end()
        if markup["hidden"] == "script":
            self._configure(self._text[markup.end() : start])
        return stop
