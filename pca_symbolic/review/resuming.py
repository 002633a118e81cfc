"""Judges only the parts that an edit can have changed.

A part's steps, and the state after it, are kept under a digest of its text and of the state before it. So the work
starts at the edited part, and ends where the state is again what it was.
"""

import json
from collections.abc import Container, Sequence
from contextlib import suppress

from ..logic.memory import UNUSABLE, UNWRITABLE, Memory, digest, text_of
from ..reading.notes.passages import Formula
from .archive import Archive
from .parts import Hearing, Listener, Part
from .steps import Draft


def unheard(part: Part, draft: Draft) -> None:
    pass


def resume(
    parts: Sequence[Part],
    memory: Memory,
    report: Listener = unheard,
    early: Listener = unheard,
    only: Container[Formula] | None = None,
) -> None:
    """As if one new hearing took them all. But for a part that is recalled, `early` is not called."""
    archive, state = Archive(memory), "start"
    hearing: Hearing | None = Hearing()
    for place, part in enumerate(parts):
        key = digest(f"{state} {part.key} {[only is None or x in only for x in part.formulas]}")
        if state and (known := _recalled(memory, key)):
            (state, drafts), hearing = known, None
            for draft in drafts:
                report(part, draft)
            continue
        if hearing is None:
            archive = Archive(memory)
            with suppress(*UNUSABLE):
                hearing = archive.load(state)
        if not isinstance(hearing, Hearing):
            hearing, state = Hearing(), ""
            for earlier in parts[:place]:
                hearing.take(earlier, unheard, unheard, only)
        with memory.watched() as used:
            drafts = hearing.take(part, report, early, only)
            # Once a state has no digest, none of the later parts is recalled or kept.
            before, state = state, ""
            with suppress(*UNWRITABLE):
                if before:
                    state, steps = archive.save(hearing, part.number), Archive(memory).save(drafts, 0)
                    memory.put(part.key, "")
                    memory.put(key, text_of([state, steps, list(used)]))


def _recalled(memory: Memory, key: str) -> tuple[str, list[Draft]] | None:
    memory.before()
    with suppress(*UNUSABLE):
        state, steps, used = json.loads(memory.entries[key])
        drafts = Archive(memory).load(steps)
        memory.used |= {x: memory.entries[x] for x in (key, *used) if x in memory.entries}
        return state, drafts
    return None
