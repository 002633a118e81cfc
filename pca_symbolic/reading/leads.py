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
        self._asked = self._asking = False
        """Whether the present sentence's equation is not asserted; and whether it only leads to such an equation."""
        self._label = self._earlier_label = ""
        self._lists_results = self._is_a_result = False
        """Whether the last words outside a list announce no conditions; and whether the sentence is an item of it."""
        self._named: tree.Node | None = None
        """The left side of the last equation, if that had only a label before it."""

    def follow(self, sentence: Sentence, in_a_block: bool) -> None:
        text = sentence.text
        self._earlier_label, self._label = self._label, label_of(sentence)
        self._asked = says("questions", text) or (self._asking and not text.strip("@ "))
        self._asking = self._asked and not sentence.places
        if not in_a_block and not sentence.is_empty:
            self._lists_results = not says("lists-conditions", sentence.mark.text if sentence.mark else text)
        self._is_a_result = in_a_block and self._lists_results and not says("lists-conditions", self._label)
        if sentence.mark and sentence.mark.heading:
            self._titled, self._disputed = says("disputes", sentence.mark.text), False
        elif says("disputes", text):
            self._disputed = True
        elif sentence.opens_paragraph and not (in_a_block or self._label) and any(map(str.isalpha, text)):
            self._disputed = False

    def onto(self, task: Task, sentence: Sentence, formulas: Parsed) -> Task:
        first, left = task.position == "first", task.statement.left
        alone = first and not task.cue.stance and sentence.text.removeprefix(self._label).strip() == "@"
        # "Population: S = …" and "Sample: S = …" are two meanings of one name.
        if alone and self._label and left == self._named and spelled(left):
            task = replace(task, cue=Cue("define", self._label.strip(), True, False))
        if first:
            self._named = left if alone and self._label else None
        listed = alone and self._is_a_result and not (task.formula.display or spelled(left))
        named = says("properties", sentence.text) and not _describes(sentence, formulas)
        disputed = (self._asked and first) or self._titled or self._disputed or listed
        return replace(
            task,
            listed=listed,
            qualified=named or says("properties", self._earlier_label) or says("properties", task.formula.latex),
            reasoned=task.reasoned or says("worded-case", sentence.text),
            disputed=disputed or bool(_IN_ANY_UNIT.search(task.formula.latex)),
        )


def _describes(sentence: Sentence, formulas: Parsed) -> bool:
    """Whether it gives a symbol a property, before its last formula."""
    own = (x for place in range(len(formulas) - 1) for x in descriptions(sentence, formulas, place))
    return any(says("properties", x.words) for x in own)
