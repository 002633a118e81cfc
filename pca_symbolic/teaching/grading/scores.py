"""Marking the scores on one axis. They must follow the sign, or the basis, that the student chose for that axis."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from ...numbers.reals import dot, magnitude, sign, sqrt
from ..questions import Question
from .answers import Answer
from .axes import accepted_spaces, forms_of, is_unit_in, lies_in, mistaken_spaces, orthogonal
from .entries import Entry, Leeway
from .key import Space, projections
from .subspaces import Vector, corners, meets_sphere
from .verdicts import SLIPS, Decision, Work, matches, nearly, right


def mark_scores(k: int, answer: Answer, work: Work) -> Decision:
    space, own = work.key.space(k), work.answers.get(Question("v", k + 1))
    chosen = own if own and not own.either_sign and not answer.either_sign and _is_choice(k, space, own, work) else None
    decision = _decide(k, answer, chosen, work)
    if chosen and len(space.basis) == 1:
        key_axis = [Fraction(x.compare()) for x in work.key.analysis.components[k].axis]
        return replace(decision, flipped=sign(dot([x.value for x in chosen.entries], key_axis)) < 0)
    return decision


def _is_choice(k: int, space: Space, own: Answer, work: Work) -> bool:
    """Whether the student's axis points along a right one."""
    if {"not-orthogonal", "zero-vector"} & set(work.decisions[Question("v", k + 1)].diagnosis):
        return False
    near = len(space.basis) == 1 and is_unit_in(space, own.entries, Leeway.LAST_PLACE)
    return near or is_unit_in(space, own.entries) or lies_in(space, own.entries)


def _decide(k: int, answer: Answer, chosen: Answer | None, work: Work) -> Decision:
    key, entries = work.key, answer.entries
    space, centred = key.space(k), key.centred
    in_key = _fit(space, centred, entries, chosen)
    if in_key and (chosen or _uncorrelated(k, space, entries, work)):
        return right("")
    for followed, values in _followed(k, work):
        if matches(entries, values) or (answer.either_sign and matches(entries, [-x for x in values])):
            return right(followed)
    if in_key:
        return Decision("wrong", ("not-orthogonal",))
    if chosen and _fit(space, centred, entries):
        return Decision("wrong", ("other-sign" if len(space.basis) == 1 else "other-basis",))
    for followed, samples, other in _followed_spaces(k, work):
        if _fit(other, samples, entries, chosen if other is space else None):
            return right(followed)
    if _fit(space, centred, entries, chosen, Leeway.NEARLY):
        return nearly(entries)
    for leeway, slip in SLIPS:
        if _fit(space, centred, entries, chosen, leeway):
            return Decision("wrong", (slip,))
    if _is_multiple(space, centred, entries, chosen):
        return Decision("partly", ("not-unit",))
    raw = key.samples_about([Fraction()] * key.analysis.p)
    own = work.values("v", k + 1)
    if _fit(space, raw, entries) or (own and any(map(sign, own)) and matches(entries, projections(raw, own))):
        return Decision("wrong", ("not-centred",))
    named = (diagnosis for diagnosis, other in mistaken_spaces(k, work) if _fit(other, centred, entries))
    return Decision("wrong", next(named, ()))


def _forms(space: Space, samples: Sequence[Vector]) -> list[Vector]:
    return [projections(space.basis, sample) for sample in samples]


def _unit(answer: Answer) -> Vector:
    values = [entry.value for entry in answer.entries]
    length = sqrt(dot(values, values))
    return [x / length for x in values]


def _fit(
    space: Space,
    samples: Sequence[Vector],
    entries: Sequence[Entry],
    chosen: Answer | None = None,
    leeway: Leeway = Leeway.WRITTEN,
) -> bool:
    """Whether these are the scores on a unit axis of the space: on the chosen one, if the student chose."""
    if len(space.basis) == 1:
        values = projections(samples, space.axis)
        signs = [sign(dot([x.value for x in chosen.entries], space.axis))] if chosen else [1, -1]
        return any(matches(entries, [x * side for x in values], leeway) for side in signs)
    forms = _forms(space, samples)
    if not any(sign(x) for form in forms for x in form):
        return not any(sign(entry.value) for entry in entries)
    if chosen and not is_unit_in(space, chosen.entries):
        exact = not any(sign(entry.doubt(Leeway.POINTED)) for entry in chosen.entries)
        return exact and matches(entries, projections(samples, _unit(chosen)), leeway)
    if chosen:
        forms, entries = [*forms_of(space), *forms], [*chosen.entries, *entries]
    return meets_sphere(corners(forms, entries, leeway), space.squared_lengths)


def _is_multiple(space: Space, samples: Sequence[Vector], entries: Sequence[Entry], chosen: Answer | None) -> bool:
    values = [entry.value for entry in entries]
    if not any(map(sign, values)):
        return False
    if chosen and len(space.basis) > 1:
        space = Space(space.components, (_unit(chosen),))
    same_way = not chosen or sign(dot(values, projections(samples, _unit(chosen)))) > 0
    return same_way and bool(corners(_forms(space, samples), entries, Leeway.POINTED))


def _uncorrelated(k: int, space: Space, entries: Sequence[Entry], work: Work) -> bool:
    """With the scores that the student has already given, or implied, on the other axes of this eigenspace."""
    others = (_other_scores(j, space, work) for j in space.components if j != k)
    return all(orthogonal(other, entries, Leeway.WRITTEN) for other in others if other)


def _other_scores(j: int, space: Space, work: Work) -> Sequence[Entry]:
    own, scores = work.answers.get(Question("v", j + 1)), Question("scores", j + 1)
    if own and _is_choice(j, space, own, work):
        values, doubts = [x.value for x in own.entries], [x.doubt(Leeway.POINTED) for x in own.entries]
        return [Entry(dot(row, values), dot(map(magnitude, row), doubts)) for row in work.key.centred]
    accepted = scores in work.answers and work.decisions[scores].verdict == "correct"
    return work.answers[scores].entries if accepted else ()


def _centrings(work: Work) -> Iterator[tuple[str, list[Vector]]]:
    yield "", work.key.centred
    mean = work.values("mean")
    if mean and any(sign(a - b) for a, b in zip(mean, work.key.analysis.mean, strict=True)):
        yield "mean", work.key.samples_about(mean)


def _followed(k: int, work: Work) -> Iterator[tuple[str, Vector]]:
    """The scores on the student's own axis: as it was written, and at unit length."""
    own = work.answers.get(Question("v", k + 1))
    if own and any(sign(entry.value) for entry in own.entries):
        for followed, samples in _centrings(work):
            for axis in [entry.value for entry in own.entries], _unit(own):
                values = projections(samples, axis)
                yield followed or "v", values
                if own.either_sign:
                    yield followed or "v", [-x for x in values]


def _followed_spaces(k: int, work: Work) -> Iterator[tuple[str, list[Vector], Space]]:
    """Where the student's axis is rounded or not written down, the exact axis that their other answers lead to."""
    own = work.answers.get(Question("v", k + 1))
    for source, space in accepted_spaces(k, work):
        if own is None or is_unit_in(space, own.entries):
            yield from ((source or by, samples, space) for by, samples in _centrings(work) if source or by)
