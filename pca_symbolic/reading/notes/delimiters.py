"""Where a formula that opens at a given place closes, if it is a formula at all."""

import re
from bisect import bisect_left
from functools import cached_property
from typing import NamedTuple

from .excerpts import Excerpt, Lookahead
from .words import has_sentence, has_signs, has_words

DISPLAYS = (
    r"(?:equation|align|alignat|xalignat|flalign|eqnarray|gather|multline|displaymath|math|dmath|IEEEeqnarray"
    r"|empheq)\*?"
)
PARAGRAPH_END = r"\n[ \t>]*\n"
_BEGIN = re.compile(rf"(\\{{1,2}})begin\s*\{{({DISPLAYS})\}}")
_BRACKET = re.compile(r"(\\{1,2})([\[(])")
_NO_LENGTH = r"(?!\s*-?[\d.]+\s*(?:pt|em|ex|mm|cm)\])"
_DOLLAR = re.compile(r"\\.|\$", re.S)
_TEXT_BOX = re.compile(r"\\(?:text[a-z]*|[mh]box|tag)\s*(?=\{)")
_R_COLUMNS = re.compile(r"[A-Za-z][\w.]*+[^\\]+(?<=[\w)\]])")


class Maths(NamedTuple):
    content: Excerpt
    end: int
    display: bool


class Delimiters:
    """`strict` is for LaTeX, where a delimiter is never anything else, though it may have lost its partner."""

    def __init__(self, excerpt: Excerpt, strict: bool) -> None:
        self._excerpt, self._text, self._strict = excerpt, excerpt.text, strict
        self._ahead = Lookahead(excerpt.text)

    def maths_at(self, at: int, limit: int) -> Maths | None:
        """The formula that opens here and closes by `limit`."""
        if self._text.startswith("$$", at):
            return self._double_dollar(at, limit)
        if self._text.startswith("$", at):
            return self._dollar(at, min(limit, self._ahead.next(PARAGRAPH_END, at)[0]))
        if begin := _BEGIN.match(self._text, at):
            name = rf"\s*\{{{re.escape(begin[2])}\}}"
            closer = self._closer(begin.end(), rf"\\begin{name}", rf"\\end{name}", limit)
            return closer and Maths(self._excerpt.cut(at, closer[1]), closer[1], begin[2] != "math")
        bracket = _BRACKET.match(self._text, at)
        return bracket and self._bracket(bracket, limit)

    def _closer(self, at: int, opener: str, closer: str, limit: int) -> tuple[int, int] | None:
        start, end = self._ahead.next(closer, at)
        return (start, end) if start < end <= limit and start <= self._ahead.next(opener, at)[0] else None

    def _bracket(self, opener: re.Match[str], limit: int) -> Maths | None:
        slashes, display = re.escape(opener[1]), opener[2] == "["
        again, closing = rf"(?<!\\){slashes}\{opener[2]}{_NO_LENGTH}", slashes + (r"\]" if display else r"\)")
        if not (closer := self._closer(opener.end(), again, closing, limit)):
            return None
        content = self._excerpt.cut(opener.end(), closer[0])
        # Markdown writes literal brackets in the same way: a citation, or an aside.
        is_citation = display and re.fullmatch(r"[\d,\s–-]*", content.text)
        if not self._strict and (is_citation or _is_prose(content.text)):
            return None
        return Maths(content, closer[1], display)

    def _double_dollar(self, at: int, limit: int) -> Maths | None:
        start, end = self._ahead.next(r"(?<![^\\]\\)\$\$", at + 2)
        if not start < end <= limit or _is_prose(self._text[at + 2 : start], self._strict):
            return None
        # Kramdown has no other way to write a formula inside a sentence.
        before, after = self._text[max(at - 3, 0) : at].rpartition("\n")[2], self._text[end : end + 3].split("\n")[0]
        inline = not self._strict and any(map(str.isalpha, before)) and any(map(str.isalpha, after))
        return Maths(self._excerpt.cut(at + 2, start), end, not inline)

    @cached_property
    def _dollars(self) -> list[int]:
        return [match.start() for match in _DOLLAR.finditer(self._text) if match[0] == "$"]

    def _dollar(self, at: int, limit: int) -> Maths | None:
        text, dollars = self._text, self._dollars
        if not self._strict and text.startswith("$`", at):
            start, end = self._ahead.next(r"`", at + 2)
            if end < limit and text.startswith("$", end):
                return Maths(self._excerpt.cut(at + 2, start), end + 1, False)
        first, last = bisect_left(dollars, at + 1), bisect_left(dollars, limit)
        index, searched = first, at
        while index < last and (box := _TEXT_BOX.search(text, searched, dollars[index])):
            searched = self._excerpt.partners.get(box.end(), box.end())
            index = bisect_left(dollars, searched)
        if index >= last:
            return None
        close = dollars[index]
        all_paired = (last - first) % 2 == 1
        if not (self._strict and all_paired) and not self._is_plausible(at, close, all_paired):
            return None
        wordpress = len("latex ") * text.startswith("latex ", at + 1)
        return Maths(self._excerpt.cut(at + 1 + wordpress, close), close + 1, False)

    def _is_plausible(self, at: int, close: int, all_paired: bool) -> bool:
        content, before, after = self._text[at + 1 : close], self._text[at - 1 : at], self._text[close + 1 : close + 2]
        is_price = content[0].isdigit() and (after.isdigit() or content.endswith(("US", "/", "-", "(")))
        if not content.strip().strip(",.;，") or (is_price and "\\" not in content):
            return False
        word_follows = after.isascii() and after.isalnum()
        is_member = before.isascii() and (before.isalnum() or before in (")", "]"))
        if is_member and word_follows and _R_COLUMNS.fullmatch(content) and not re.fullmatch(r"\w[_^]\w", content):
            return False
        if not self._strict and "`" in content:
            return False
        if has_words(content.removeprefix("latex ")):
            is_name = re.fullmatch(r"[A-Za-z]+(?: [A-Za-z]+)?", content) is not None and not word_follows
            return all_paired and (is_name or has_signs(content)) and not (content[-1].isspace() and word_follows)
        closer_may_open = (content[-1].isspace() or content[-1] in "(（，,;:：") and (
            word_follows or after in ("\\", "$")
        )
        return all_paired or not closer_may_open


def _is_prose(content: str, strict: bool = False) -> bool:
    """Whether this is rather the text between two formulas."""
    if not has_signs(content):
        return has_words(content)
    has_gap = re.search(PARAGRAPH_END, content.strip() if not strict else content) is not None
    outside_inline = re.sub(r"\$[^$]*\$", " ", content)
    return (has_gap and has_sentence(outside_inline)) or (not has_signs(outside_inline) and has_words(outside_inline))
