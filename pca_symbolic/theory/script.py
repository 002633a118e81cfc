"""What a derivation records, for its document and for its numerical example."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field

from ..latex import tree
from ..report.document import Figure, Heading, Paragraph, Text
from ..review.verdicts import Verdict
from ..terms import terms as t

Place = tuple[Hashable, int]
"""The key of a line, and one of its links."""


@dataclass(frozen=True)
class Declared:
    """A shape, or another fact that needs no display."""

    latex: str


@dataclass(frozen=True)
class Line:
    """A displayed chain. Its role is "definition", "hypothesis", "proved", or the name of an axiom."""

    key: Hashable
    """A line of a setting has the same one in every theorem."""
    role: str
    chain: tree.Chain
    conditions: tuple[tree.Chain, ...]
    reasons: tuple[Text, ...]
    """One for each link."""
    relations: tuple[t.Relation, ...]
    """What each link states."""
    verdicts: tuple[Verdict, ...] = ()
    cites: tuple[tuple[Place, ...], ...] = ()
    """For each link, the earlier ones that its proof uses."""
    result: tree.Chain | None = None
    """From its first side to its last, if its theorem states that."""


class Citation(str):
    """In prose, "theorem:KEY" or "section:NAME", or the name of a line, whose number the layout puts in."""

    place: Place | None = None


@dataclass(frozen=True)
class Fresh:
    """From here on, earlier symbols and facts are forgotten."""


@dataclass(frozen=True)
class Example:
    """From here on, a numerical example gives these symbols and sizes these quantities of the data."""

    roles: dict[str, str]
    note: Text = ()


@dataclass(frozen=True)
class Setting:
    """Symbols and facts that several theorems share. A chapter states them once."""

    key: Hashable
    title: Text
    items: list["Item"] = field(default_factory=list)


@dataclass(frozen=True)
class Theorem:
    key: str
    title: Text
    claim: Text
    """The words that lead into its results."""
    setting: Setting | None = None
    statement: list["Item"] = field(default_factory=list)
    proof: list["Item"] = field(default_factory=list)


Item = Heading | Paragraph | Figure | Declared | Line | Fresh | Example | Theorem


def flattened(items: Iterable[Item]) -> Iterator[Item]:
    """Each theorem is followed by all that is in it."""
    for item in items:
        yield item
        if isinstance(item, Theorem):
            yield from (*(item.setting.items if item.setting else ()), *item.statement, *item.proof)
