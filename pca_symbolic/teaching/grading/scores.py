"""Marking the scores on one axis. They must follow the sign, or the basis, that the student chose for that axis."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from ...numbers.reals import dot, magnitude, sign, sqrt
from ..questions import Question
from .answers import Answer
from .axes import accepted_spaces, forms_of, is_unit_in, lies_in, mistaken_spaces, orthogonal
from .entries import Entry, Leeway
from .key import Space, projections
from .slips import credit_for_entries
from .subspaces import Vector, corners, meets_sphere
from .verdicts import SLIPS, UNFINISHED, Decision, Work, close, matches, right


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
    return near or is_unit_in(space, own.entries, Leeway.CLOSE) or lies_in(space, own.entries)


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
    for followed, samples, other in _followed_spaces(k, work):
        if _fit(other, samples, entries, chosen if other is space else None):
            return right(followed)
    for followed, other, samples in [("", space, centred), *((x, o, s) for x, s, o in _followed_spaces(k, work))]:
        fits = partial(_fit, other, samples, entries, chosen if other is space else None)
        if fits(Leeway.CLOSE) and not _is_explained(k, entries, work):
            apart = followed or chosen or _uncorrelated(k, space, entries, work, Leeway.CLOSE)
            return close(followed, entries, fits) if apart else Decision("wrong", ("not-orthogonal",))
    candidates = list(_followed(k, work))
    if followed := next((by for by, values in candidates if matches(entries, values, Leeway.CLOSE)), ""):
        return right(followed)
    if _fit(space, centred, entries, chosen, Leeway.NEARLY):
        return UNFINISHED
    lines = [projections(centred, [side * x for x in space.axis]) for side in _sides(space, chosen)]
    share = credit_for_entries("scores", entries, [*lines, *(values for _, values in candidates)], key)
    for leeway, slip in SLIPS:
        if _fit(space, centred, entries, chosen, leeway):
            return Decision("wrong", (slip,), share=share)
    if chosen and _fit(space, centred, entries, None, Leeway.CLOSE):
        return Decision("wrong", ("other-sign" if len(space.basis) == 1 else "other-basis",))
    for by in key.rescalings:
        if _fit(space, [[x * by for x in row] for row in centred], entries, chosen, Leeway.CLOSE):
            return Decision("wrong", ("divisor",))
    if _is_multiple(space, centred, entries, chosen):
        return Decision("partly", ("not-unit",))
    raw = key.samples_about([Fraction()] * key.analysis.p)
    own = work.values("v", k + 1)
    if _fit(space, raw, entries) or (own and any(map(sign, own)) and matches(entries, projections(raw, own))):
        return Decision("wrong", ("not-centred",))
    named = (diagnosis for diagnosis, other in mistaken_spaces(k, work) if _fit(other, centred, entries))
    diagnosis = next(named, ())
    return Decision("wrong", diagnosis, share=Fraction() if diagnosis else share)


def _is_explained(k: int, entries: Sequence[Entry], work: Work) -> bool:
    """Whether these are, to their last digit, the scores on a mistaken axis and not those on the key's."""
    fits = partial(_fit, samples=work.key.centred, entries=entries, leeway=Leeway.MACHINE)
    return not fits(work.key.space(k)) and any(fits(other) for _, other in mistaken_spaces(k, Work(work.key)))


def _sides(space: Space, chosen: Answer | None) -> list[int]:
    return [sign(dot([x.value for x in chosen.entries], space.axis))] if chosen else [1, -1]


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
        return any(matches(entries, [x * side for x in values], leeway) for side in _sides(space, chosen))
    forms = _forms(space, samples)
    if not any(sign(x) for form in forms for x in form):
        return not any(sign(entry.value) for entry in entries)
    if chosen and not is_unit_in(space, chosen.entries, leeway):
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


def _uncorrelated(k: int, space: Space, entries: Sequence[Entry], work: Work, leeway: Leeway = Leeway.WRITTEN) -> bool:
    """With the scores that the student has already given, or implied, on the other axes of this eigenspace."""
    others = (_other_scores(j, space, work) for j in space.components if j != k)
    return all(orthogonal(other, entries, leeway) for other in others if other)


def _other_scores(j: int, space: Space, work: Work) -> Sequence[Entry]:
    own, scores = work.answers.get(Question("v", j + 1)), Question("scores", j + 1)
    if own and _is_choice(j, space, own, work):
        values, doubts = [x.value for x in own.entries], [x.doubt(Leeway.POINTED) for x in own.entries]
        return [Entry(dot(row, values), dot(map(magnitude, row), doubts)) for row in work.key.centred]
    accepted = scores in work.answers and work.decisions[scores].verdict in ("correct", "close")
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
        if own is None or is_unit_in(space, own.entries, Leeway.CLOSE):
            yield from ((source or by, samples, space) for by, samples in _centrings(work) if source or by)
