"""Marking the answers that have one right value: the mean, the covariance, the eigenvalues and the ratios.

A mistake is named by recomputing what it would give.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from ...numbers.reals import magnitude, sign, sqrt, total
from .answers import Answer
from .entries import Entry, Leeway
from .key import Key, running_totals, shares
from .subspaces import Vector
from .verdicts import SLIPS, Decision, Work, descending, matches, nearly, right

Diagnosis = tuple[str, ...]


def mark_list(kind: str, answer: Answer, work: Work) -> Decision:
    entries = answer.entries
    # A mean that is labelled with the wrong variable is false, not out of order.
    ordered = kind in ("eigenvalues", "ratios") or (kind == "mean" and not answer.labelled)
    in_order = [entries[i] for i in descending([entry.value for entry in entries])] if ordered else []

    def shuffled(values: Vector) -> bool:
        return ordered and matches(in_order, [values[i] for i in descending(values)])

    accepted = []
    for followed, values in _accepted(kind, work):
        if matches(entries, values):
            return replace(right(followed), impossible=bool(followed) and _is_impossible(kind, values, work.key))
        accepted.append((followed, values))
    for followed, values in accepted:
        if shuffled(values):
            return Decision("partly", ("order",), followed)
        if kind in ("ratios", "cumulative") and _percent_sign_left_out(entries, values):
            return Decision("unread", reason="percent")
        if matches(entries, values, Leeway.NEARLY):
            return nearly(entries)
    key = accepted[0][1]
    slip = next(((name,) for leeway, name in SLIPS for _, x in accepted if matches(entries, x, leeway)), ())
    for diagnosis, values in _mistakes(kind, work):
        if matches(entries, values):
            return Decision("wrong", diagnosis + slip)
        if shuffled(values):
            return Decision("wrong", (*diagnosis, "order"))
    wrong = tuple(i for i, entry in enumerate(entries) if not entry.stands_for(key[i]))
    return Decision("wrong", slip or _symptoms(kind, entries, work.key, wrong), wrong_entries=wrong)


def _values(kind: str, key: Key) -> Vector:
    if kind == "mean":
        return key.analysis.mean
    if kind == "covariance":
        return key.matrix
    if kind == "eigenvalues":
        return key.eigenvalues
    return key.ratios if kind == "ratios" else running_totals(key.ratios)


def _accepted(kind: str, work: Work) -> Iterator[tuple[str, Vector]]:
    """The key, then whatever follows from the student's own answers, with the kind of answer that it follows."""
    yield "", _values(kind, work.key)
    if kind == "covariance" and (mean := work.values("mean")) and not work.key.analysis.standardized:
        yield from (("mean", matrix) for matrix in work.key.matrices_about(mean))
    if kind in ("mean", "covariance"):
        return
    yield from ((followed, _values(kind, key)) for followed, key in work.keys[1:])
    if kind != "eigenvalues" and (own := work.values("eigenvalues")):
        for whole in filter(sign, (total(own), work.keys[-1][1].analysis.total_variance)):
            ratios = [value / whole for value in own]
            yield "eigenvalues", ratios if kind == "ratios" else running_totals(ratios)
    if kind == "cumulative" and (own := work.values("ratios")):
        yield "ratios", running_totals(own)


def _is_impossible(kind: str, values: Vector, key: Key) -> bool:
    variances = values[:: key.analysis.p + 1] if kind == "covariance" else values
    whole = total(values) if kind == "ratios" else values[-1] if kind == "cumulative" else Fraction(1)
    # The student's own rounding may move the whole a little.
    return any(sign(x) < 0 for x in variances) or sign(magnitude(whole - 1) - Fraction(1, 20)) > 0


def _mistakes(kind: str, work: Work) -> Iterator[tuple[Diagnosis, Vector]]:
    key, analysis = work.key, work.key.analysis
    if kind == "mean":
        yield ("not-divided",), [x * analysis.n for x in analysis.mean]
        yield ("divisor",), [x * Fraction(analysis.n, analysis.n - 1) for x in analysis.mean]
        return
    for diagnosis, other in key.mistaken:
        for scaling, factor in key.scalings if kind in ("covariance", "eigenvalues") else key.scalings[:1]:
            if diagnosis or scaling:
                yield diagnosis + scaling, [x * factor for x in _values(kind, other)]
    diagonal = key.matrix[:: analysis.p + 1]
    if kind == "eigenvalues":
        yield ("square-root",), [sqrt(x) for x in key.eigenvalues]
        yield ("diagonal",), [diagonal[i] for i in descending(diagonal)]
        yield ("diagonal",), diagonal
    elif kind == "ratios":
        yield ("square-root",), shares([sqrt(x) for x in key.eigenvalues])
        yield ("cumulative",), running_totals(key.ratios)
        yield ("diagonal",), shares(diagonal)
    elif kind == "cumulative":
        yield ("not-cumulative",), key.ratios


def _symptoms(kind: str, entries: Sequence[Entry], key: Key, wrong: Sequence[int]) -> Diagnosis:
    values, p = _values(kind, key), key.analysis.p
    symptoms = ["sign"] if all(entries[i].stands_for(-values[i]) for i in wrong) else []
    if kind == "covariance" and any(sign(entries[i].value - entries[i % p * p + i // p].value) for i in wrong):
        symptoms.append("not-symmetric")
    return tuple(symptoms)


def _percent_sign_left_out(entries: Sequence[Entry], values: Vector) -> bool:
    return all(x.stands_for(value) or x.stands_for(value * 100) for x, value in zip(entries, values, strict=True))
