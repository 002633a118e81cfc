"""What a derivation records, for its document and for its numerical example."""

from dataclasses import dataclass

from ..latex import tree
from ..report.document import Heading, Paragraph, Text
from ..review.verdicts import Verdict
from ..terms import terms as t


@dataclass(frozen=True)
class Declared:
    """Facts that the text takes for granted from here on. They are stated at the end, and not displayed."""

    latex: str


@dataclass(frozen=True)
class Line:
    """A displayed chain. Its role is "definition", "hypothesis", "proved", or the name of an axiom."""

    role: str
    chain: tree.Chain
    conditions: tuple[tree.Chain, ...]
    reasons: tuple[Text, ...]
    """One for each link."""
    relations: tuple[t.Relation, ...]
    """What each link states."""
    verdicts: tuple[Verdict, ...] = ()


@dataclass(frozen=True)
class Fresh:
    """From here on, earlier symbols and facts are forgotten."""


@dataclass(frozen=True)
class Example:
    """From here on, a numerical example gives these symbols and sizes these quantities of the data."""

    roles: dict[str, str]


Item = Heading | Paragraph | Declared | Line | Fresh | Example
