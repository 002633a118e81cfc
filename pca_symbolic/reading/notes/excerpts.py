"""Text that remembers, through every cut and replacement, where each of its characters came from."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

_BRACE = re.compile(r"\\.|[{}]", re.S)
_SPACE = re.compile(r"\s*")
_OPTION = re.compile(r"\s*\[((?:[^\[\]{}]|\{[^{}]{0,200}\}){0,200})\]")
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|[^{}]", re.S)


@dataclass(frozen=True)
class Excerpt:
    text: str
    starts: Sequence[int]
    ends: Sequence[int]
    """For each character, the offsets in the source between which it stands."""

    @staticmethod
    def whole(text: str) -> "Excerpt":
        """A source's text, with every line ended by a bare line feed."""
        excerpt = Excerpt(text.replace("\0", " "), range(len(text)), range(1, len(text) + 1))
        return excerpt.sub(r"\A\ufeff", "").sub(r"\r\n?", "\n")

    @staticmethod
    def joined(parts: Iterable["Excerpt"]) -> "Excerpt":
        texts = []
        starts: list[int] = []
        ends: list[int] = []
        for part in parts:
            texts.append(part.text)
            starts += part.starts
            ends += part.ends
        return Excerpt("".join(texts), starts, ends)

    def cut(self, start: int, end: int | None = None) -> "Excerpt":
        return Excerpt(self.text[start:end], self.starts[start:end], self.ends[start:end])

    def stripped(self) -> "Excerpt":
        return self.cut(len(self.text) - len(self.text.lstrip()), len(self.text.rstrip()))

    def instead(self, start: int, end: int, text: str) -> "Excerpt":
        """Other text, in the place of a stretch that is not empty."""
        return Excerpt(text, [self.starts[start]] * len(text), [self.ends[end - 1]] * len(text))

    def sub(self, pattern: str | re.Pattern[str], replacement: str | Callable[[re.Match[str]], str]) -> "Excerpt":
        """Like `re.sub`, but a replacement that is a string is taken literally."""
        parts, done = [], 0
        for match in re.finditer(pattern, self.text):
            text = replacement if isinstance(replacement, str) else replacement(match)
            if text != match[0]:
                parts += [self.cut(done, match.start()), self.instead(*match.span(), text)]
                done = match.end()
        return Excerpt.joined([*parts, self.cut(done)]) if parts else self

    @cached_property
    def partners(self) -> dict[int, int]:
        """Where each opening brace closes. One pass, so that unclosed braces cost no more than others."""
        partners, opened = {}, []
        for match in _BRACE.finditer(self.text):
            if match[0] == "{":
                opened.append(match.start())
            elif match[0] == "}" and opened:
                partners[opened.pop()] = match.start()
        return partners

    def after_space(self, at: int) -> int:
        space = _SPACE.match(self.text, at)
        return space.end() if space else at

    def group(self, at: int) -> tuple["Excerpt", int] | None:
        """What stands in the braces that come next, and the position after them."""
        at = self.after_space(at)
        end = self.partners.get(at)
        return None if end is None else (self.cut(at + 1, end), end + 1)

    def argument(self, at: int) -> tuple["Excerpt", int] | None:
        """The next group or single token."""
        token = _TOKEN.match(self.text, self.after_space(at))
        return (self.cut(*token.span()), token.end()) if token else self.group(at)

    def option(self, at: int) -> tuple[str | None, int]:
        """What stands in the square brackets that come next, if any do."""
        match = _OPTION.match(self.text, at)
        return (match[1], match.end()) if match else (None, at)


class Lookahead:
    """Searches that remember their answer, so that many openers without a closer take linear time."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._known: dict[str, tuple[int, int, int]] = {}

    def next(self, pattern: str, at: int) -> tuple[int, int]:
        """The span of the next match; an empty span at the end of the text if there is none."""
        known = self._known.get(pattern)
        if known is None or not known[0] <= at <= known[1]:
            match = re.compile(pattern).search(self._text, at)
            start, end = match.span() if match else (len(self._text), len(self._text))
            known = self._known[pattern] = (at, start, end)
        return known[1], known[2]
