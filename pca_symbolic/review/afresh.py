"""A second look at a claim that is not verified in its context: apart from it, with earlier equations put in."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from ..reading.isolation import apart, as_read
from ..reading.lines import Claim
from ..reading.meaning.choices import WAYS
from ..reading.meaning.trouble import IllShaped, Trouble
from ..reading.optima import optima
from ..reading.rewriting import Rule
from .inquiry import Attempt
from .judge import Judge
from .rulings import Ruling
from .verdicts import VERIFIED

Outcome = list[Attempt] | Trouble
_MOST_MENDED = 2


def concluded(judge: Judge, outcome: Outcome, left_too: bool, is_sound: Callable[[Rule], bool]) -> Ruling:
    """A repair leans only on the equations that are sound, since otherwise the slip may be in one of those."""
    claim = judge.claim
    if judge.strict or claim.presumed or claim.task.written or claim.manner == "shapes" or judge.is_declared(outcome):
        return judge.failed(outcome, left_too)
    clear = isinstance(outcome, list) and outcome[0].question.is_modelled and any(x.decision.fails for x in outcome)
    failures = []
    for own in apart(claim, claim.citable):
        if clear and not _differs(own, claim):
            continue
        local, ruling, rest = _examined(own, judge.flipped)
        if ruling and ruling.verdict.verdict in VERIFIED:
            return replace(ruling, grounds=None)
        failures += [(local, rest)] * (ruling is None and all(map(is_sound, own.put_in or ())))
    ruling = judge.failed(outcome, left_too)
    if ruling.repair or ruling.verdict.verdict in (*VERIFIED, "refuted", "assumed") or claim.task.excuse:
        return ruling
    return _mended(failures[:_MOST_MENDED], left_too) or ruling


def _differs(own: Claim, claim: Claim) -> bool:
    """Whether it asks anything that the claim in its context did not."""
    kinds, earlier = own.vocabulary.habits.kinds, claim.vocabulary.habits.kinds
    respelled = as_read(own, claim.task.statement) != claim.task.statement
    return respelled or bool(own.facts) or any(earlier.get(name, kind) != kind for name, kind in kinds.items())


def _examined(claim: Claim, flipped: frozenset[str]) -> tuple[Judge, Ruling | None, Outcome]:
    judge = Judge(claim, claim.facts, (), flipped)
    ruling, outcome = judge.examined()
    for choice in (x for x in WAYS if isinstance(outcome, IllShaped) and x in outcome.asked):
        other = Judge(claim, claim.facts, (), flipped ^ {choice})
        found, rest = other.examined()
        if not isinstance(rest, Trouble):
            return other, found, rest
    return judge, ruling, outcome


def _mended(failures: Iterable[tuple[Judge, Outcome]], left_too: bool) -> Ruling | None:
    for judge, outcome in failures:
        task = judge.claim.task
        lone = judge.claim.put_in and judge.claim.manner == "asserted" and task.formula.display
        if task.position == "later" or (lone and not optima(task.statement.link)):
            ruling = judge.failed(outcome, left_too)
            if ruling.repair or ruling.verdict.verdict in VERIFIED:
                return replace(ruling, grounds=None)
    return None
