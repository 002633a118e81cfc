"""Judges documents in order, from the cache where it can, while other processes work ahead."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from ..logic.memory import Memory
from ..reading.notes.passages import Formula, Note
from .cache import Cache
from .helpers import Helpers
from .parts import Hearing, Part, parts_of
from .resuming import resume
from .steps import Draft, Step, step_of

PATIENCE = 0.25
"""Seconds of new work before other processes are started."""
_SPARE = 1_000_000
"""Characters of entries that are kept, though this run has not used them."""

Store = Cache | dict[str, dict[str, str]]


@dataclass(frozen=True, eq=False)
class Case:
    note: Note
    given: tuple[Formula, ...]

    @cached_property
    def parts(self) -> list[Part]:
        return parts_of(self.note, self.given)

    @cached_property
    def formulas(self) -> list[Formula]:
        return [formula for part in self.parts for formula in part.formulas]


Listener = Callable[[Case, Step], None]


class Docket:
    def __init__(self, cases: Sequence[Case], store: Store | None, jobs: int, pulse: Callable[[], None]) -> None:
        """`pulse` is called between any two searches that go through a memory."""
        self._cases, self._store, self._jobs, self._pulse = cases, store, jobs, pulse
        self._stored = [(store is not None and store.get(case.note.path)) or {} for case in cases]
        self._entries = {key: text for entries in self._stored for key, text in entries.items()}
        self._helpers = Helpers([case.parts for case in cases], self._entries)
        self._since = 0.0

    def judge(self, report: Listener, early: Listener | None = None) -> None:
        try:
            for number in range(len(self._cases)):
                self._judge(number, report, early)
        finally:
            self._helpers.stop()

    def _judge(self, number: int, report: Listener, early: Listener | None) -> None:
        case, stored = self._cases[number], self._stored[number]

        def to(listener: Listener | None) -> Callable[[Part, Draft], None]:
            def heard(part: Part, draft: Draft) -> None:
                if listener:
                    listener(case, step_of(draft, part.formulas[draft.formula]))
                # What needs no search is heard ahead of the rest of its section.
                if listener is report or draft.verdict.verdict not in ("assumed", "unread"):
                    self._helpers.reach(number, part, draft.formula)

            return heard

        if self._store is None and self._jobs == 1:
            hearing = Hearing()
            for part in case.parts:
                hearing.take(part, to(report), to(early))
            return
        self._helpers.reach(number, case.parts[0], 0)
        memory, room = Memory(self._entries, self._before, self._learnt), float("inf")
        try:
            with memory.in_use():
                resume(case.parts, memory, to(report), to(early))
            room = _SPARE + sum(map(len, memory.used.values())) / 4
        finally:
            # If it is interrupted, nothing is dropped. Otherwise some older entries stay, for an edit that is undone.
            if self._store is not None and not memory.used.items() <= stored.items():
                older = [(key, text) for key, text in stored.items() if key not in memory.used]
                sizes = accumulate(len(key) + len(text) for key, text in older)
                kept = (entry for entry, size in zip(older, sizes, strict=True) if size < room)
                self._store[case.note.path] = memory.used | dict(kept)

    def _before(self) -> None:
        self._pulse()
        self._helpers.collect()

    def _learnt(self, key: str, text: str) -> None:
        self._since = self._since or time.perf_counter()
        if self._jobs > 1 and time.perf_counter() - self._since >= PATIENCE:
            self._helpers.start(self._jobs - 1)
