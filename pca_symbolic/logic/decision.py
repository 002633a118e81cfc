"""Decides a claim from facts: a theorem, a counterexample, or neither."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from ..evaluate.examination import Counterexample, Examination, examine
from ..kernel.optima import between_objectives
from ..kernel.polynomials import OutOfReach
from ..kernel.theorem import Theorem, optimised
from ..terms import terms as t
from .memory import remembered
from .prover import ROWS, prove

QUICK_ROWS = 700


class Inconsistency(RuntimeError):
    """A step was both proved and refuted. That is a bug in this program, and no verdict can be trusted."""


@dataclass(frozen=True)
class Decision:
    theorem: Theorem | None = None
    """Some instance satisfies its facts, and makes its claim defined."""
    counterexample: Counterexample | None = None
    fails: bool = False
    """It has a counterexample, or would have if what is not modelled could take any value."""
    held: int = 0
    reason: str = ""
    partial: bool = False
    """Whether the theorem's instance satisfies only the facts that it uses."""


@remembered
def decide(
    claim: t.Relation,
    hypotheses: Sequence[t.Relation] = (),
    lemmas: Sequence[t.Relation] = (),
    rows: int = QUICK_ROWS,
    thorough: bool = False,
) -> Decision:
    """The lemmas follow from the hypotheses, so they help a proof and need not be imposed on an instance."""
    if not any(isinstance(part, t.Optimum) for part in t.subterms(claim)):
        return _decided(claim, hypotheses, lemmas, rows, thorough)
    decisions = []
    for scale, offset, lemma in _objectives(claim):
        decisions.append(decision := _decided(lemma, hypotheses, lemmas, rows, False))
        if decision.theorem:
            return replace(decision, theorem=optimised(claim, scale, offset, decision.theorem))
    return Decision(fails=all(x.fails for x in decisions), reason="the objectives do not agree in a way that is known")


def counterexample(claim: t.Relation, hypotheses: Sequence[t.Relation] = ()) -> Counterexample | None:
    """A small one, to show. It is found afresh, and so checked a second time."""
    if any(isinstance(part, t.Optimum) for part in t.subterms(claim)):
        return None
    return examine(hypotheses, claim, trials=2).counterexample or examine(hypotheses, claim, trials=48).counterexample


def _decided(
    claim: t.Relation, hypotheses: Sequence[t.Relation], lemmas: Sequence[t.Relation], rows: int, thorough: bool
) -> Decision:
    seen, reason = examine(hypotheses, claim, trials=2, shrink=False), ""
    for budget, trials in (
        ((rows, 48), (ROWS, 0)) if thorough else ((rows if seen.held else rows // 4, 8 * bool(rows)),)
    ):
        if seen.counterexample or seen.doubted:
            break
        outcome = prove([*hypotheses, *lemmas], claim, budget)
        if isinstance(outcome, Theorem):
            return _witnessed(outcome, hypotheses, seen)
        reason = outcome.reason
        if trials and (thorough or (seen.held and claim.sign != "=")):
            seen = examine(hypotheses, claim, trials, shrink=False)
    fails = bool(seen.counterexample or seen.doubted)
    return Decision(None, seen.counterexample, fails, seen.held, "; ".join(filter(None, [reason, seen.reason])))


def _witnessed(theorem: Theorem, hypotheses: Sequence[t.Relation], seen: Examination) -> Decision:
    """A theorem counts only if its facts can all hold: contradictory ones prove anything."""
    # The facts that a lemma came from are more, but may be easier to satisfy.
    sets = [theorem.facts, *[hypotheses] * any(fact not in hypotheses for fact in theorem.facts)]
    partial = not seen.held and any(fact not in theorem.facts for fact in hypotheses)
    for trials, facts in () if seen.held else product((2, 24), sets):
        seen = examine(facts, theorem.claim, trials, shrink=False)
        if seen.counterexample:
            raise Inconsistency(f"{theorem.claim} is proved, yet fails at {seen.counterexample}")
        if seen.held:
            break
    if seen.held:
        return Decision(theorem, held=seen.held, partial=partial)
    return Decision(
        reason="it follows from the facts, but no instance satisfies them and makes the step defined, so they may "
        f"contradict each other ({seen.reason})"
    )


def _objectives(claim: t.Relation) -> Iterator[tuple[t.Term, t.Term, t.Relation]]:
    """Scales and offsets that could join two objectives. A constant gap is what it is where the variables are zero."""
    left, right, pairs = claim.left, claim.right, list[tuple[t.Term, t.Term]]([(t.ONE, t.ZERO)])
    if isinstance(left, t.Optimum) and isinstance(right, t.Optimum) and left.kind.startswith("arg"):
        sign = t.ONE if left.kind == right.kind else t.MINUS_ONE
        counts = list(dict.fromkeys(part for part in t.subterms(claim) if isinstance(part, t.Count)))[:1]
        sizes = [t.ONE, t.TWO, t.HALF, *counts, *(t.Raised(count, t.MINUS_ONE) for count in counts)]
        origin = tuple((symbol, t.filled(symbol.shape)) for symbol in left.variables)
        scales = [t.Multiply(sign, size) for size in sizes]
        pairs = [(sign, t.ZERO)]
        if not any(symbol.indices for symbol in left.variables):
            pairs += [(x, t.At(t.minus(left.body, t.Multiply(x, right.body)), origin)) for x in scales]
    for scale, offset in pairs:
        try:
            yield scale, offset, between_objectives(claim, scale, offset)
        except OutOfReach:
            continue
