"""What a document gives the reader to take in, besides the links of its chains."""

from dataclasses import dataclass

from ..latex import tree
from .chains import Task, Unreadable
from .cues import Cue
from .descriptions import Description
from .links import Statement
from .notes.passages import Directive

VAGUE = "vague"
"""The hint that words which were not understood say something of a letter. With no letter, they may be about any."""


@dataclass(frozen=True)
class Break:
    kind: str
    """The end of a "formula", a "case", a "paragraph" or a "problem"; a new "sentence", or a "sequel" that concludes
    from the last; a "heading"; a block that "opens" or "closes", or that the text "leaves" and may go on from; or
    words after which a hypothesis is "withdrawn", that "turn" from it or to the "general" case, or that speak of a
    "layout", another "norm", "complex" numbers, "equal sizes", a "reordered" spectrum or "processed" data."""
    words: str = ""


@dataclass(frozen=True)
class Described:
    description: Description
    line: int
    cue: Cue
    withheld: bool = False
    """Whether its sentence stops short of asserting it."""
    narrowed: bool = False
    """Whether it may hold for only some values of an index."""


@dataclass(frozen=True)
class Distributed:
    statement: Statement
    line: int
    cue: Cue


@dataclass(frozen=True)
class Hinted:
    pairs: frozenset[tuple[str, str]]
    """Each letter of a sentence, with each kind of hypothesis that the sentence has a word for."""


@dataclass(frozen=True)
class Denied:
    symbols: tuple[tree.Node, ...]
    """Its sentence denies a property of one of these."""


@dataclass(frozen=True)
class Freed:
    symbols: tuple[tree.Node, ...]
    """Its sentence is about all their values."""


@dataclass(frozen=True)
class Changed:
    symbols: tuple[tree.Node, ...]
    """Words that are not read may have given these new values."""
    surely: bool = False


@dataclass(frozen=True)
class Valued:
    """A name and an expression that words seem to join, as in "P is the projector u uᵀ"."""

    statement: Statement
    line: int


@dataclass(frozen=True)
class Tied:
    symbols: tuple[tree.Node, ...]
    """Its sentence says that some of these are functions of others."""


@dataclass(frozen=True)
class Posed:
    """An objective that is written without a name."""

    body: tree.Node
    variables: tuple[tree.Node, ...]


@dataclass(frozen=True)
class Sloped:
    """A gradient that is written without a left side."""

    body: tree.Node


@dataclass(frozen=True)
class Zeroed:
    """Words that set the last derivatives to zero."""

    symbols: tuple[tree.Node, ...]
    """Those that their sentence names."""
    of_a_derivative: bool
    """Whether it speaks of one, and shows none."""
    unsure: bool = False
    """Whether the words only announce a solution."""
    unsaid: bool = False
    """Whether there are no such words, and only the form of the next equation suggests it."""


Sign = Break | Hinted | Denied | Freed | Changed | Valued | Tied | Posed | Sloped | Zeroed
Entry = Task | Unreadable | Directive | Described | Distributed | Sign
