"""A second look at a claim that is not verified in its context: apart from it, with earlier equations put in."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from ..latex import tree
from ..reading.interpretation import Reading
from ..reading.isolation import apart, as_read
from ..reading.lines import Claim
from ..reading.meaning.names import is_plain_argument
from ..reading.meaning.trouble import IllShaped, Trouble
from ..reading.optima import optima
from ..reading.rewriting import Rule
from .doubts import declared_here, takes_for_constant
from .inquiry import Attempt
from .judge import Judge
from .rulings import Ruling, ruled
from .verdicts import VERIFIED

Outcome = list[Attempt] | Trouble
_MOST_MENDED = 3
_LAYOUTS = ("layout", "jacobian", "tuple", "prime", "tensor")


def concluded(judge: Judge, outcome: Outcome, left_too: bool, is_sound: Callable[[Rule], bool]) -> Ruling:
    """A repair leans only on the equations that are sound, since otherwise the slip may be in one of those."""
    claim = judge.claim
    declared = declared_here(claim, outcome) if isinstance(outcome, IllShaped) else [False]
    if judge.strict or claim.presumed or claim.task.written or all(declared):
        return judge.failed(outcome, left_too)
    fits = False
    clear = isinstance(outcome, list) and outcome[0].question.is_modelled and any(x.decision.fails for x in outcome)
    for _, ruling, rest in _hearings(claim, judge.flipped, ["usually", "plainly"], clear):
        if ruling and ruling.verdict.verdict in VERIFIED and claim.manner != "shapes":
            return replace(ruling, grounds=None)
        fits |= not isinstance(rest, Trouble)
    # What the text only supposes or defines may give its letters new shapes.
    if isinstance(outcome, IllShaped) and fits and claim.manner in ("shapes", "passing") and not any(declared):
        return ruled("undecided", f"as far as the shapes can be guessed, {outcome.reason}")
    ruling = judge.failed(outcome, left_too)
    if ruling.repair or ruling.verdict.verdict in ("refuted", "assumed") or claim.task.excuse:
        return ruling
    excused = ruling.verdict.verdict in VERIFIED
    sound = replace(claim, citable=tuple(filter(is_sound, claim.citable)))
    hearings = _hearings(sound, judge.flipped, ["warily", "usually", "plainly"], clear) if _may_be_mended(claim) else ()
    # A lone equation is often a new hypothesis, and so is a step that one explains, unless it cites an earlier one.
    must_cite = excused or claim.task.position != "later"
    failures = ((x, rest) for x, found, rest in hearings if not found and (x.claim.put_in or not must_cite))
    for local, rest in islice(failures, _MOST_MENDED):
        found = local.failed(rest, left_too)
        if found.repair or (found.verdict.verdict in VERIFIED and not excused):
            return replace(found, grounds=None)
    return ruling


def _may_be_mended(claim: Claim) -> bool:
    task = claim.task
    lone = claim.manner == "asserted" and task.formula.display and not optima(task.statement.link)
    return task.position == "later" or lone


def _hearings(
    whole: Claim, flipped: frozenset[str], manners: list[str], clear: bool
) -> Iterator[tuple[Judge, Ruling | None, Outcome]]:
    """Where its shapes clash, each other layout follows."""
    brackets = filter(is_plain_argument, tree.walk(whole.task.statement.chains[0]))
    flipped |= {"prime" for x in brackets for item in x.parts if isinstance(item, tree.Prime)}
    for claim in apart(whole, manners):
        if (clear and not _differs(claim, whole)) or (
            isinstance(claim.outcome, Reading) and takes_for_constant(claim.outcome)
        ):
            continue
        local = Judge(claim, claim.facts, (), flipped)
        ruling, outcome = local.examined()
        yield local, ruling, outcome
        for choice in (x for x in _LAYOUTS if isinstance(outcome, IllShaped) and x in outcome.asked):
            other = Judge(claim, claim.facts, (), flipped ^ {choice})
            yield other, *other.examined()


def _differs(own: Claim, claim: Claim) -> bool:
    """Whether it asks anything that the claim in its context did not."""
    kinds, earlier = own.vocabulary.habits.kinds, claim.vocabulary.habits.kinds
    respelled = as_read(own, claim.task.statement) != claim.task.statement
    return respelled or bool(own.facts) or any(earlier.get(name, kind) != kind for name, kind in kinds.items())
