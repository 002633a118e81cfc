"""A document as the checker sees it: formulas, the prose between them, and directives, in reading order."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...latex.tree import Span


@dataclass(frozen=True, eq=False)
class Source:
    """A file, or one cell of a notebook."""

    path: str
    text: str
    cell: int | None = None
    """0-based among all the notebook's cells."""


class Place(NamedTuple):
    line: int
    """1-based, within the source."""
    offset: int
    """Into the source's text."""
    column: int = 0
    """1-based, in characters. That of an end is one past its last character."""


@dataclass(frozen=True)
class Places:
    """A place for each character of a formula, worked out only when it is asked for."""

    offsets: Sequence[int]
    lines: Sequence[int] = ()
    """The offsets at which the source's lines start. Without any, all is on line 0."""
    ends: bool = False
    """An end lies on the line of the character before it."""

    def __len__(self) -> int:
        return len(self.offsets)

    def __getitem__(self, index: int) -> Place:
        return self.at(self.offsets[index])

    def at(self, offset: int) -> Place:
        line = bisect_right(self.lines, offset - self.ends)
        return Place(line, offset, offset + 1 - (line and self.lines[line - 1]))


@dataclass(frozen=True, eq=False)
class Formula:
    latex: str
    """Without its delimiters, and with the author's macros expanded."""
    source: Source
    starts: Places
    ends: Places
    """Where each character of `latex` starts and ends in the source. What a macro adds has the macro's place."""
    display: bool = False
    problem: str = ""
    """Why it cannot be read, if that is known already: a recursive macro, say."""

    @staticmethod
    def of(latex: str, path: str = "") -> "Formula":
        """A formula that is in no document. It is on line 0."""
        return Formula(latex, Source(path, latex), Places(range(len(latex))), Places(range(1, len(latex) + 1)), True)

    def extent(self, span: Span) -> tuple[Place, Place]:
        if not self.starts:
            return Place(0, 0), Place(0, 0)
        first = min(span[0], len(self.starts) - 1)
        last = min(max(span[1], first + 1), len(self.starts))
        return self.starts.at(min(self.starts.offsets[first:last])), self.ends.at(max(self.ends.offsets[first:last]))


@dataclass(frozen=True)
class Prose:
    text: str
    """Plain words, without markup. A blank line ends a paragraph, and each item of a list is one."""
    heading: bool = False
    opens: str = ""
    """The lower-case name of a theorem, an example or the like that starts here. The text is then empty."""
    closes: bool = False
    """Whether the innermost of them ends here. Each one that opens also closes."""
    edge: int = 0
    """1 where an item, a row of a table, a quotation, a footnote or a box starts, and -1 where the innermost ends."""


@dataclass(frozen=True)
class Directive:
    word: str
    """As written after "pca:"; it may be one that does not exist."""
    argument: Formula
    """The rest of the directive, which may be empty."""
    line: int


Passage = Formula | Prose | Directive


@dataclass(frozen=True)
class Note:
    path: str
    passages: tuple[Passage, ...]
    notices: tuple[str, ...] = ()
