"""A document's passages, grouped into sentences."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from .notes.passages import Formula, Passage, Prose
from .phrases import pattern, starts_with

_BLANK_LINE = re.compile(r"\n\s*\n")
_FULL_STOP = re.compile(r"(?<![._])(?<!\\right)(?<![a-z]\.[a-z])[.。．](?:\s|\\[,; \\]|\}|\\end\{\w+\*?\})*$")
"""Not that of dots, of a delimiter that is left out, or of "s.t."."""
_SCRIPT = re.compile(r"_\{[^{}]*\}")
_AHEAD = 8


@dataclass
class Sentence:
    pieces: list[str] = field(default_factory=lambda: [""])
    """The prose before each of its formulas, and after the last."""
    places: list[int] = field(default_factory=list)
    """Those of its formulas and directives, among the passages."""
    opens_paragraph: bool = False
    mark: Prose | None = None
    """Instead of words, it may be a heading, or the start or the end of an environment."""
    edges: list[bool] = field(default_factory=list)
    """For each block that starts or ends before it, whether that starts. None ends inside a sentence."""

    @property
    def text(self) -> str:
        return "@".join(self.pieces)

    @property
    def is_empty(self) -> bool:
        return not (self.text.strip() or self.places or self.mark)

    def before(self, formula: int) -> str:
        return "@".join(self.pieces[max(0, formula - 12) : formula + 1])

    def after(self, formula: int) -> str:
        return "@".join(self.pieces[formula + 1 : formula + 13])


def sentences(passages: Sequence[Passage]) -> list[Sentence]:
    """Blank lines around a display end neither its sentence nor its paragraph."""
    found, displayed, edges = [Sentence()], False, list[bool]()

    def close(paragraph: bool = False) -> None:
        if not found[-1].is_empty:
            found.append(Sentence())
        found[-1].pieces = [""]
        found[-1].opens_paragraph |= paragraph
        found[-1].edges += edges
        edges.clear()

    for place, passage in enumerate(passages):
        if isinstance(passage, Prose) and (passage.heading or passage.opens or passage.closes):
            close()
            found[-1].mark, displayed = passage, False
            close(paragraph=True)
        elif isinstance(passage, Prose) and passage.edge:
            edges.append(passage.edge > 0)
            sibling = edges[-2:] == [False, True]
            if found[-1].is_empty or sibling:
                close(paragraph=sibling)
        elif isinstance(passage, Prose):
            ahead = (x for x in passages[place + 1 : place + _AHEAD] if isinstance(x, Formula) or _has_words(x))
            text = passage.text.replace("@", " ")
            text = text.rstrip() + " " if getattr(next(ahead, None), "display", False) else text
            if displayed and text.strip():
                if starts_with("carries-on", text):
                    text = " " + text.lstrip()
                else:
                    close()
                displayed = False
            for count, paragraph in enumerate(_BLANK_LINE.split(text)):
                if count:
                    close(paragraph=True)
                for number, words in enumerate(pattern("sentence-end").split(paragraph.replace("\n", " "))):
                    if number:
                        close()
                    found[-1].pieces[-1] += words
        else:
            if displayed and isinstance(passage, Formula):
                close()
            found[-1].places.append(place)
            if isinstance(passage, Formula):
                found[-1].pieces.append("")
                displayed = passage.display
                if _FULL_STOP.search(_SCRIPT.sub("_i", passage.latex[-80:])):
                    close()
    close()
    return found


def _has_words(passage: Passage) -> bool:
    return isinstance(passage, Prose) and bool(passage.text.strip())
