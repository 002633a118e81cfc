"""Judges documents in order, from the cache where it can, while other processes work ahead.

One process gives every verdict, as it would alone. The others start from the far end, and only fill its memory with
answers to questions that it is likely to ask. So the output is the same, even if one of them guesses wrongly or dies.
"""

import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

from ..logic.memory import Codec, Memory, digest
from ..reading.lines import Claim
from ..reading.notes.passages import Directive, Formula, Note, Prose
from ..reading.reader import sections_of
from .cache import Cache
from .court import Court
from .steps import Step, steps_of

PATIENCE = 0.25
"""Seconds of searching before other processes are started."""
_WHOLE, _MOST_OLDER = "=", 5_000
_SHARES = 6
"""Of the work, for each process."""

Store = Cache | dict[str, dict[str, str]]


@dataclass(frozen=True, eq=False)
class Case:
    note: Note
    given: tuple[Formula, ...]

    @cached_property
    def formulas(self) -> list[Formula]:
        passages = (x.argument if isinstance(x, Directive) else x for x in self.note.passages)
        return [*self.given, *(x for x in passages if isinstance(x, Formula))]

    @cached_property
    def key(self) -> str:
        """Of all that its steps depend on."""
        sources = [(x.path, x.cell, x.text) for x in dict.fromkeys(x.source for x in self.formulas)]
        formulas = [(x.latex, x.display, x.problem, x.source.path, x.source.cell) for x in self.formulas]
        places = [(*x.starts.offsets, *x.ends.offsets) for x in self.formulas]
        words = [repr(x) if isinstance(x, Prose) else getattr(x, "word", None) for x in self.note.passages]
        return _WHOLE + digest([sources, formulas, places, words])

    def judged(self, memory: Memory, report: Callable[[Step], None]) -> None:
        codec = Codec(self.formulas)
        known = memory.recall(self.key, codec)
        if known is None:
            steps = []
            with memory.in_use():
                for step in steps_of(self.note, self.given):
                    steps.append(step)
                    report(step)
            memory.keep(self.key, codec, steps)
        for step in known or ():
            report(step)


class _Share(NamedTuple):
    case: int
    start: int
    stop: int
    """Among the case's formulas."""


class Docket:
    def __init__(self, cases: Sequence[Case], store: Store | None, jobs: int, pulse: Callable[[], None]) -> None:
        """`pulse` is called between any two searches that go through a memory."""
        self._cases, self._store, self._jobs, self._pulse = cases, store, jobs, pulse
        self._stored = [(store is not None and store.get(case.note.path)) or {} for case in cases]
        self._entries = {key: text for entries in self._stored for key, text in entries.items()}
        self._workers: dict[Any, Any] = {}
        """By the pipe from each."""
        self._shares: list[_Share] = []
        self._ends: Any = None
        """How many shares this process has reached, and how many the others have left to it."""
        self._place, self._searched, self._since = (0, 0), 0.0, 0.0

    def judge(self, report: Callable[[Case, Step], None]) -> None:
        try:
            for number in range(len(self._cases)):
                self._judge(number, report)
        finally:
            for pipe, worker in self._workers.items():
                worker.kill()
                worker.join()
                pipe.close()

    def _judge(self, number: int, report: Callable[[Case, Step], None]) -> None:
        case, stored = self._cases[number], self._stored[number]
        order, self._place = {formula: k for k, formula in enumerate(case.formulas)}, (number, 0)

        def reached(step: Step) -> None:
            self._place = max(self._place, (number, order.get(step._formula, 0) + 1))
            report(case, step)

        if self._store is None and self._jobs == 1:
            for step in steps_of(case.note, case.given):
                reached(step)
            return
        memory = Memory(self._entries, self._before, self._learnt)
        try:
            case.judged(memory, reached)
        finally:
            # Also when it is interrupted. Some older entries stay, for an edit that is undone.
            if self._store is not None and not memory.used.keys() <= stored.keys():
                older = [(key, text) for key, text in stored.items() if key not in memory.used and key[0] != _WHOLE]
                self._store[case.note.path] = memory.used | dict(older[:_MOST_OLDER])

    def _before(self) -> None:
        self._pulse()
        if self._ends is not None:
            self._ends[0] = sum(share[:2] <= self._place for share in self._shares)
        for pipe in self._workers:
            with suppress(EOFError, OSError):
                while pipe.poll():
                    key, _, text = pipe.recv_bytes().decode().partition(" ")
                    self._entries[key] = text
        self._since = time.perf_counter()

    def _learnt(self, key: str, text: str) -> None:
        self._searched += time.perf_counter() - self._since
        if self._jobs > 1 and self._searched >= PATIENCE and not self._shares:
            self._shares = list(self._shared())
            with suppress(OSError, ImportError):  # Where no process can be started, this one does it all.
                self._start()

    def _shared(self) -> Iterator[_Share]:
        """A small document is one share, and a large one several."""
        cases = {k: case for k, case in enumerate(self._cases) if k == self._place[0] or case.key not in self._entries}
        size = sum(len(x.latex) for case in cases.values() for x in case.formulas) / (self._jobs * _SHARES)
        for number, case in cases.items():
            start = weight = 0
            for stop, formula in enumerate(case.formulas, 1):
                weight += len(formula.latex)
                if weight > 2 * size or stop == len(case.formulas):
                    yield _Share(number, start, stop)
                    start, weight = stop, 0

    def _start(self) -> None:
        from multiprocessing import get_context

        context: Any = get_context("fork" if sys.platform == "linux" else "spawn")
        self._ends = context.RawArray("i", [sum(x[:2] <= self._place for x in self._shares), len(self._shares)])
        lock = self._lock = context.Lock()  # It must outlive the start of a spawned process.
        for _ in range(min(self._jobs - 1, self._ends[1] - self._ends[0])):
            receiver, sender = context.Pipe(duplex=False)
            arguments = self._cases, self._entries, self._shares, self._ends, lock, sender, [*self._workers, receiver]
            worker = context.Process(target=_work_ahead, args=arguments, daemon=True)
            worker.start()
            sender.close()
            self._workers[receiver] = worker


def _work_ahead(
    cases: Sequence[Case], entries: dict[str, str], shares: list[_Share], ends: Any, lock: Any, pipe: Any, others: Any
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for other in others:
        other.close()  # So that sending fails, and ends this process, once the first one has gone.
    memory = Memory(entries, learnt=lambda key, text: pipe.send_bytes(f"{key} {text}".encode()))
    sections = cache(lambda case: list(sections_of(case.note, case.given)))
    # Whatever goes wrong here goes wrong in the first process too, which reports it.
    with suppress(Exception), memory.in_use():
        while True:
            with lock:
                ends[1] = taken = ends[1] - 1
            if taken < ends[0]:
                return
            number, start, stop = shares[taken]
            case, court = cases[number], Court()
            if stop - start == len(case.formulas):
                case.judged(memory, lambda step: None)
                continue
            own = set(case.formulas[start:stop])
            for section in sections(case):
                court.section([line for line in section if isinstance(line, Claim) and line.task.formula in own])
