"""A document as the checker sees it: formulas, the prose between them, and directives, in reading order."""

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


@dataclass(frozen=True, eq=False)
class Formula:
    latex: str
    """Without its delimiters, and with the author's macros expanded."""
    source: Source
    starts: tuple[Place, ...]
    ends: tuple[Place, ...]
    """Where each character of `latex` starts and ends in the source. What a macro adds has the macro's place."""
    display: bool = False
    problem: str = ""
    """Why it cannot be read, if that is known already: a recursive macro, say."""

    @staticmethod
    def of(latex: str, path: str = "") -> "Formula":
        """A formula that is in no document. It is on line 0."""
        places = tuple(Place(0, offset) for offset in range(len(latex) + 1))
        return Formula(latex, Source(path, latex), places[:-1], places[1:], True)

    def extent(self, span: Span) -> tuple[Place, Place]:
        if not self.starts:
            return Place(0, 0), Place(0, 0)
        first = min(span[0], len(self.starts) - 1)
        last = min(max(span[1], first + 1), len(self.starts))
        return min(self.starts[first:last]), max(self.ends[first:last])


@dataclass(frozen=True)
class Prose:
    text: str
    """Plain words, without markup. A blank line ends a paragraph, and each item of a list is one."""
    heading: bool = False
    opens: str = ""
    """The lower-case name of a theorem, an example or the like that starts here. The text is then empty."""
    closes: bool = False
    """Whether the innermost of them ends here. Each one that opens also closes."""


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
