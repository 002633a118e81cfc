"""A document is judged part by part. What is said of a part depends only on its text, and on the state before it."""

from bisect import bisect_right
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Any

from ..logic.memory import digest
from ..reading.facts import KEYS
from ..reading.lines import Claim, Line, Remark
from ..reading.notes.passages import Directive, Formula, Note, Passage, Prose
from ..reading.reader import Bookmark
from .court import Court
from .rulings import Ruling
from .steps import Draft, draft_of

_MOST_PARTS = 128
"""The state grows with the text, and is saved after each."""
_KEY_BITS = 32


@dataclass(frozen=True, eq=False)
class Part:
    number: int
    passages: tuple[Passage, ...]

    @cached_property
    def formulas(self) -> list[Formula]:
        passages = (x.argument if isinstance(x, Directive) else x for x in self.passages)
        return [x for x in passages if isinstance(x, Formula)]

    @cached_property
    def key(self) -> str:
        return digest(repr((self.number, list(map(_content, self.passages)))))


def _content(passage: Any) -> Any:
    """All that reading and judging may look at: of a formula's place, only the lines on which its characters start."""
    if isinstance(passage, Formula):
        lines = [bisect_right(passage.starts.lines, x) for x in passage.starts.offsets]
        return vars(passage) | {"source": (passage.source.path, passage.source.cell), "starts": lines, "ends": None}
    return vars(passage) | {"argument": _content(passage.argument)} if isinstance(passage, Directive) else passage


def parts_of(note: Note, given: Sequence[Formula]) -> list[Part]:
    """Each starts at a heading."""
    found = [list[Passage](Directive("given", formula, 0) for formula in given)]
    for passage in note.passages:
        if isinstance(passage, Prose) and passage.heading and not all(isinstance(x, Prose) for x in found[-1]):
            found.append([])
        found[-1].append(passage)
    size = 1 << ((len(found) - 1) // _MOST_PARTS).bit_length()
    return [Part(k, tuple(x for own in found[k : k + size] for x in own)) for k in range(0, len(found), size)]


Listener = Callable[[Part, Draft], None]


class Hearing:
    """The state between two parts."""

    def __init__(self) -> None:
        self._bookmark, self._court = Bookmark(), Court()

    def take(
        self, part: Part, report: Listener, early: Listener, only: Container[Formula] | None = None
    ) -> list[Draft]:
        """`early` takes each step at once, and `report` once its section is judged, in the order of the text.

        The formulas that are not in `only` are read, but not judged.
        """
        order, drafts = {formula: k for k, formula in enumerate(part.formulas)}, list[Draft]()

        def heard(line: Line, ruling: Ruling | None = None) -> None:
            early(part, draft_of(line, ruling, order))

        token = KEYS.set(count(part.number << _KEY_BITS))
        try:
            for section in self._bookmark.sections(part.passages):
                remarks = [x for x in section if isinstance(x, Remark)]
                claims = [x for x in section if isinstance(x, Claim) and (only is None or x.task.formula in only)]
                for remark in remarks:
                    heard(remark)
                rulings = dict[Line, Ruling](zip(claims, self._court.section(claims, heard), strict=True))
                self._court.adjourn(self._bookmark.reader.state.facts)
                own = (draft_of(x, rulings.get(x), order) for x in section if isinstance(x, Remark) or x in rulings)
                for draft in sorted(own, key=lambda draft: (draft.formula, draft.span[1])):
                    drafts.append(draft)
                    report(part, draft)
        finally:
            KEYS.reset(token)
        return drafts
