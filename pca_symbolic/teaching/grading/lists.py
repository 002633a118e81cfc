"""Marking the answers that have one right value: all but the axes and their scores.

A mistake is named by recomputing what it would give.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import isqrt

from ...numbers.reals import magnitude, sign, sqrt, total
from ..questions import Question
from . import derived
from .answers import Answer
from .entries import Entry, Leeway, descending
from .key import Key, running_totals, shares
from .slips import credit_for_entries, is_slip
from .subspaces import Vector
from .verdicts import SLIPS, UNFINISHED, Decision, Work, close, matches, right

Diagnosis = tuple[str, ...]


def mark_list(question: Question, answer: Answer, work: Work) -> Decision:
    kind, entries = question.kind, answer.entries
    # A mean that is labelled with the wrong variable is false, not out of order.
    ordered = kind in ("eigenvalues", "ratios") or (kind == "mean" and not answer.labelled)
    in_order = [entries[i] for i in descending([entry.value for entry in entries])] if ordered else []

    def fits(values: Vector, leeway: Leeway) -> bool:
        return matches(entries, values, leeway) or (
            answer.either_sign and matches(entries, [-x for x in values], leeway)
        )

    def shuffled(values: Vector, leeway: Leeway) -> bool:
        return ordered and matches(in_order, [values[i] for i in descending(values)], leeway)

    def named(leeway: Leeway) -> Diagnosis:
        for diagnosis, values in mistakes:
            if fits(values, leeway) or shuffled(values, leeway):
                return diagnosis + ("order",) * (not fits(values, leeway))
        return ()

    def out_of_order(followed: str) -> Decision:
        unknown = kind == "mean" and answer.worded
        return Decision("unread", reason="two-readings") if unknown else Decision("partly", ("order",), followed)

    accepted = []
    for followed, values in _accepted(question, work):
        if fits(values, Leeway.WRITTEN):
            return replace(right(followed), impossible=bool(followed) and _is_impossible(kind, values, work.key))
        accepted.append((followed, values))
    key = accepted[0][1]
    # A mistake that gives the key itself explains nothing.
    mistakes = [
        pair for pair in _mistakes(question, work) if any(sign(a - b) for a, b in zip(pair[1], key, strict=True))
    ]
    explained = named(Leeway.MACHINE)
    for followed, values in accepted:
        if not fits(values, Leeway.MACHINE) and shuffled(values, Leeway.MACHINE):
            return out_of_order(followed)
    for followed, values in accepted:
        if not explained or work.slipped(followed) or fits(values, Leeway.MACHINE):
            if fits(values, Leeway.CLOSE):
                return close(followed, entries, partial(fits, values))
            if shuffled(values, Leeway.CLOSE):
                return out_of_order(followed)
    if not explained and any(fits(values, Leeway.NEARLY) for _, values in accepted):
        return UNFINISHED
    slip = next(((name,) for leeway, name in SLIPS for _, x in accepted if fits(x, leeway)), ())
    if diagnosis := explained or (() if slip else named(Leeway.CLOSE)):
        return Decision("wrong", diagnosis)
    wrong = tuple(i for i, entry in enumerate(entries) if not entry.stands_for(key[i], Leeway.CLOSE))
    candidates, diagnosis = [x for _, x in accepted], slip or _symptoms(kind, entries, key, wrong)
    founded = bool(slip) or "sign" in diagnosis or is_slip(kind, entries, candidates, [x for _, x in mistakes], work)
    share = credit_for_entries(kind, entries, candidates, work.key)
    return Decision("wrong", diagnosis, wrong_entries=wrong if len(entries) > 1 else (), share=share, founded=founded)


def _values(kind: str, key: Key) -> Vector:
    if kind == "mean":
        return key.analysis.mean
    if kind == "covariance":
        return key.matrix
    if kind == "eigenvalues":
        return key.eigenvalues
    return key.ratios if kind == "ratios" else running_totals(key.ratios)


def _accepted(question: Question, work: Work) -> Iterator[tuple[str, Vector]]:
    """The key, then whatever follows from the student's own answers, with the kind of answer that it follows."""
    if (kind := question.kind) in derived.KINDS:
        yield from derived.accepted(question, work)
        return
    if kind == "keep":
        for followed, totals in _accepted(Question("cumulative"), work):
            yield followed, [Fraction(1 + sum(sign(x - work.key.variance) < 0 for x in totals[:-1]))]
        return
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
    if kind in derived.KINDS:
        return False
    variances = values[:: key.analysis.p + 1] if kind == "covariance" else values
    whole = total(values) if kind == "ratios" else values[-1] if kind == "cumulative" else Fraction(1)
    # The student's own rounding may move the whole a little.
    return any(sign(x) < 0 for x in variances) or sign(magnitude(whole - 1) - Fraction(1, 20)) > 0


def _mistakes(question: Question, work: Work) -> Iterator[tuple[Diagnosis, Vector]]:
    kind, key, analysis = question.kind, work.key, work.key.analysis
    if kind in (*derived.KINDS, "keep"):
        yield from derived.mistakes(question, work) if kind != "keep" else ()
        return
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


def _symptoms(kind: str, entries: Sequence[Entry], values: Vector, wrong: Sequence[int]) -> Diagnosis:
    p = isqrt(len(values))
    symptoms = ["sign"] if all(entries[i].stands_for(-values[i], Leeway.CLOSE) for i in wrong) else []
    if kind == "covariance" and any(sign(entries[i].value - entries[i % p * p + i // p].value) for i in wrong):
        symptoms.append("not-symmetric")
    return tuple(symptoms)
