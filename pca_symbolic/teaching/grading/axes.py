"""Marking a principal axis, which is right with either sign, and anywhere in a repeated eigenvalue's eigenspace."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from ...numbers.reals import dot, magnitude, sign
from ..questions import Question
from .entries import Entry, Leeway, descending
from .key import Space
from .slips import credit_for_entries, points_near
from .subspaces import Vector, corners, meets_sphere
from .verdicts import SLIPS, UNFINISHED, Decision, Work, close, matches, right


def mark_axis(k: int, entries: Sequence[Entry], work: Work) -> Decision:
    if not any(sign(entry.value) for entry in entries):
        return Decision("wrong", ("zero-vector",))
    spaces = []
    for followed, space in accepted_spaces(k, work):
        if is_unit_in(space, entries):
            return _if_orthogonal(right(followed), space, k, entries, work)
        spaces.append((followed, space))
    mistaken = list(mistaken_spaces(k, work))
    explained = next((diagnosis for diagnosis, space in mistaken if is_unit_in(space, entries, Leeway.MACHINE)), ())
    for followed, space in spaces:
        excused = not explained or work.slipped(followed) or is_unit_in(space, entries, Leeway.MACHINE)
        if excused and is_unit_in(space, entries, Leeway.CLOSE):
            return _if_orthogonal(
                close(followed, entries, partial(is_unit_in, space, entries)), space, k, entries, work
            )
    if not explained and any(is_unit_in(space, entries, Leeway.NEARLY) for _, space in spaces):
        return UNFINISHED
    lines = [[side * x for x in space.axis] for _, space in spaces if len(space.basis) == 1 for side in (1, -1)]
    share = credit_for_entries("v", entries, lines, work.key)
    for leeway, slip in SLIPS if not explained else ():
        if any(is_unit_in(space, entries, leeway) for _, space in spaces):
            return Decision("wrong", (slip,), share=share)
    for followed, space in spaces:
        if lies_in(space, entries):
            return _if_orthogonal(Decision("partly", ("not-unit",), followed), space, k, entries, work)
    for diagnosis, space in mistaken:
        if is_unit_in(space, entries, Leeway.CLOSE):
            return Decision("wrong", diagnosis)
        if lies_in(space, entries):
            return Decision("wrong", (*diagnosis, "not-unit"))
    symptoms = _symptoms(spaces[0][1], entries)
    founded = bool(symptoms or share) or any(points_near(entries, space.basis) for _, space in spaces)
    return Decision("wrong", symptoms, share=share, founded=founded)


def accepted_spaces(k: int, work: Work) -> Iterator[tuple[str, Space]]:
    """The key's eigenspace, then those that follow from the student's own answers."""
    yield "", work.key.space(k)
    yield from ((followed, key.space(k)) for followed, key in work.keys[1:])
    own = work.values("eigenvalues")
    if own is None:
        return
    decision = work.decisions[Question("eigenvalues")]
    if "order" in decision.diagnosis:
        yield from (("eigenvalues", key.space(descending(own).index(k))) for _, key in work.keys)
    elif len(own) == 2:
        # By hand, the student puts their eigenvalue into one row of (S - λI)w = 0.
        for _, key in work.keys:
            a, b, _, d = key.matrix
            # A diagonal entry would give an axis along one variable.
            slipped = all(sign(own[k] - x) for x in (key.eigenvalues[k], a, d))
            if sign(b) and slipped and sign(own[k] * 2 - a - d) == 1 - 2 * k:
                yield from (("eigenvalues", Space((k,), (w,))) for w in ([b, own[k] - a], [own[k] - d, b]))


def mistaken_spaces(k: int, work: Work) -> Iterator[tuple[tuple[str, ...], Space]]:
    for _, key in work.keys:
        others = {key.space(j).components[0] for j in range(key.analysis.p)} - set(key.space(k).components)
        yield from ((("other-component",), key.space(j)) for j in sorted(others))
    yield from ((diagnosis, key.space(k)) for diagnosis, key in work.key.mistaken[1:])


def forms_of(space: Space) -> list[Vector]:
    """Each entry of a vector of the space, as a linear form of its coordinates."""
    return list(zip(*space.basis, strict=True))


def is_unit_in(space: Space, entries: Sequence[Entry], leeway: Leeway = Leeway.WRITTEN) -> bool:
    if len(space.basis) == 1:
        return matches(entries, space.axis, leeway) or matches(entries, [-x for x in space.axis], leeway)
    return meets_sphere(corners(forms_of(space), entries, leeway), space.squared_lengths)


def lies_in(space: Space, entries: Sequence[Entry]) -> bool:
    return bool(corners(forms_of(space), entries, Leeway.POINTED))


def orthogonal(first: Sequence[Entry], second: Sequence[Entry], leeway: Leeway) -> bool:
    """Exactly for exact numbers, and otherwise as far as the digits written can show."""
    a, b = ([entry.value for entry in vector] for vector in (first, second))
    da, db = ([entry.doubt(leeway) for entry in vector] for vector in (first, second))
    room = dot(map(magnitude, a), db) + dot(map(magnitude, b), da) + dot(da, db)
    return sign(magnitude(dot(a, b)) - room) <= 0


def _if_orthogonal(decision: Decision, space: Space, k: int, entries: Sequence[Entry], work: Work) -> Decision:
    for j in range(k) if len(space.basis) > 1 else ():
        earlier = work.answers.get(Question("v", j + 1))
        if earlier is None or "not-orthogonal" in work.decisions[Question("v", j + 1)].diagnosis:
            continue
        leeway = _leeway_within(space, earlier.entries)
        leeway = Leeway.CLOSE if leeway and decision.verdict == "close" else leeway
        if leeway and not orthogonal(earlier.entries, entries, leeway):
            return replace(decision, verdict="wrong", diagnosis=("not-orthogonal", *decision.diagnosis), followed="")
    return decision


def _leeway_within(space: Space, entries: Sequence[Entry]) -> Leeway | None:
    """How much leeway makes the entries a direction in the space. A badly rounded axis still takes its direction."""
    if is_unit_in(space, entries) or lies_in(space, entries):
        return Leeway.POINTED
    return next((x for x in (Leeway.CLOSE, *dict(SLIPS)) if is_unit_in(space, entries, x)), None)


def without_double_credit(work: Work) -> dict[Question, Decision]:
    """One direction cannot be both the key's axis of one component and the student's own axis of another."""
    axes = {question: answer for question, answer in work.answers.items() if question.kind == "v"}
    credited = {q: work.decisions[q] for q in axes if work.decisions[q].verdict != "wrong"}
    taken = [work.key.space(q.component - 1) for q, decision in credited.items() if not decision.followed]
    return work.decisions | {
        question: Decision("wrong", ("other-component",))
        for question, decision in credited.items()
        if decision.followed and any(len(x.basis) == 1 and lies_in(x, axes[question].entries) for x in taken)
    }


def _symptoms(space: Space, entries: Sequence[Entry]) -> tuple[str, ...]:
    if len(space.basis) > 1:
        return ()
    if all(entry.stands_for(x) or entry.stands_for(-x) for entry, x in zip(entries, space.axis, strict=True)):
        return ("sign",)
    return ("swapped",) if is_unit_in(space, entries[::-1]) else ()
