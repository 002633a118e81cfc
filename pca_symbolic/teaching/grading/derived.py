"""What is computed from the axes: loadings, a sample's reconstruction, and a new sample's scores.

Each comes with the kind of the student's own answer that it follows, as in `lists`.
"""

from collections.abc import Iterator
from fractions import Fraction

from ...numbers.reals import dot, sign, sqrt, total
from ..questions import Question
from .key import Key, projections
from .subspaces import Vector
from .verdicts import Work

KINDS = ("loadings", "reconstruction", "projected")


def accepted(question: Question, work: Work) -> Iterator[tuple[str, Vector]]:
    key, k = work.key, question.component - 1
    mean = work.values("mean")
    centres = [("", key.analysis.mean), *([("mean", mean)] if mean else [])]
    if question.kind == "reconstruction":
        for by, centre in centres:
            for followed, axes in _frames(k + 1, work):
                yield followed or by, _rebuilt(key, centre, axes)
        return
    own = work.values("eigenvalues")
    for followed, source, axis in _axes(k, work):
        if question.kind == "projected":
            yield from ((followed or by, projections(key.about(centre, key.new), axis)) for by, centre in centres)
            continue
        variances = source.matrix[:: key.analysis.p + 1]
        for by, value in [("", source.eigenvalues[k]), *([("eigenvalues", own[k])] if own else [])]:
            if sign(value) >= 0 and all(sign(x) > 0 for x in variances):
                yield followed or by, [x * sqrt(value / s) for x, s in zip(axis, variances, strict=True)]


def mistakes(question: Question, work: Work) -> Iterator[tuple[tuple[str, ...], Vector]]:
    key, k = work.key, question.component - 1
    origin = [Fraction()] * key.analysis.p
    if question.kind == "reconstruction":
        axes = next(_frames(k + 1, work))[1]
        yield (
            ("mean-not-added",),
            [x - m for x, m in zip(_rebuilt(key, key.analysis.mean, axes), key.analysis.mean, strict=True)],
        )
        yield ("not-centred",), _rebuilt(key, origin, axes)
        for count in (x for x in range(1, key.analysis.p) if x != k + 1):
            yield ("other-count",), _rebuilt(key, key.analysis.mean, next(_frames(count, work))[1])
        assert key.analysis.samples is not None
        yield from ((("copied",), values) for values in (key.analysis.samples.row(0), key.analysis.mean))
        return
    yield ("other-sign",), [-x for x in next(accepted(question, work))[1]]
    for _, _, axis in _axes(k, Work(key)):
        if question.kind == "projected":
            yield ("not-centred",), projections(key.about(origin, key.new), axis)
            scores = projections(key.about(key.analysis.mean, key.new), axis)
            yield from ((("divisor",), [x * by for x in scores]) for by in key.rescalings)
        else:
            yield from ((("not-correlations",), [x * by for x in axis]) for by in (1, sqrt(key.eigenvalues[k])))


def side_of(k: int, work: Work) -> int:
    """The sign that the student chose for the key's axis, or 0 if they chose none."""
    own = work.answers.get(Question("v", k + 1))
    return sign(dot([x.value for x in own.entries], work.key.space(k).axis)) if own and not own.either_sign else 0


def _axes(k: int, work: Work) -> Iterator[tuple[str, Key, Vector]]:
    own, side = work.values("v", k + 1), side_of(k, work)
    for followed, key in work.keys:
        for x in (side,) if side and not followed else (1, -1):
            yield followed, key, [x * entry for entry in key.space(k).axis]
        if own:
            yield followed or "v", key, own


def _frames(count: int, work: Work) -> Iterator[tuple[str, list[Vector]]]:
    for followed, key in work.keys:
        yield followed, [key.space(k).axis for k in range(count)]
    own = [work.values("v", k + 1) for k in range(count)]
    if any(own):
        yield "v", [axis or work.key.space(k).axis for k, axis in enumerate(own)]


def _rebuilt(key: Key, centre: Vector, axes: list[Vector]) -> Vector:
    """The first sample, from its scores on these axes."""
    assert key.analysis.samples is not None
    scores = projections(axes, key.about(centre, [key.analysis.samples.row(0)])[0])
    parts = (total(z * axis[j] for z, axis in zip(scores, axes, strict=True)) for j in range(key.analysis.p))
    return [m + s * x for m, s, x in zip(centre, key.spreads, parts, strict=True)]
