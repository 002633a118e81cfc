"""What a heading, a label or a lead-in says of the formulas after it, and what their own words leave open."""

import re
from dataclasses import replace

from ..latex import tree
from .chains import Task
from .cues import Cue
from .descriptions import descriptions
from .framing import Parsed
from .meaning.names import spelled
from .nesting import label_of
from .phrases import says
from .sentences import Sentence

_IN_ANY_UNIT = re.compile(
    r"\\log\s*(?:\\left)?[({]?\s*(?:[\d.]+\s*(?:[)}=+-]|\\approx|$)|\\[dt]?frac\{?\d+\}?\{?\d)"
    r"|\\(?:sin|cos|tan)\s*\(?\d\d"
)
"""The logarithm of a number is often to the base 2 or 10, and an angle in degrees, with no word of that."""


class Lead:
    def __init__(self) -> None:
        self._titled = self._disputed = False
        """Whether the heading, or else the words before a list, put its formulas in question."""
        self._label = self._last = ""
        """The labels of the sentence before and of the present one."""
        self._asked = self._asking = False
        """Whether the present sentence's equation is not asserted; and whether it only leads to such an equation."""
        self._named: tree.Node | None = None
        """The left side of the last equation, if that had only a label before it."""

    def follow(self, sentence: Sentence, in_a_block: bool) -> None:
        label = label_of(sentence)
        self._label, self._last = self._last, label
        self._asked = says("questions", sentence.text) or (self._asking and not sentence.text.strip("@ "))
        self._asking = self._asked and not sentence.places
        if sentence.mark and sentence.mark.heading:
            self._titled, self._disputed = says("disputes", sentence.mark.text), False
        elif says("disputes", sentence.text):
            self._disputed = True
        elif sentence.opens_paragraph and not (in_a_block or label) and any(map(str.isalpha, sentence.text)):
            self._disputed = False

    def onto(self, task: Task, sentence: Sentence, formulas: Parsed) -> Task:
        if task.position == "first":
            left = task.statement.left if self._last and sentence.pieces[0].strip() == self._last.strip() else None
            # "Population: S = …" and "Sample: S = …" are two meanings of one name.
            if left and left == self._named and spelled(left) and not task.cue.stance:
                task = replace(task, cue=Cue("define", self._last.strip(), True, False))
            self._named = left
        named = says("properties", sentence.text) and not _describes(sentence, formulas)
        qualified = named or says("properties", self._label) or says("properties", task.formula.latex)
        reasoned = task.reasoned or says("worded-case", sentence.text)
        asked = self._asked and task.position == "first"
        disputed = asked or self._titled or self._disputed or bool(_IN_ANY_UNIT.search(task.formula.latex))
        return replace(task, qualified=qualified, reasoned=reasoned, disputed=disputed)


def _describes(sentence: Sentence, formulas: Parsed) -> bool:
    """Whether it gives a symbol a property, before its last formula."""
    own = (x for place in range(len(formulas) - 1) for x in descriptions(sentence, formulas, place))
    return any(says("properties", x.words) for x in own)
