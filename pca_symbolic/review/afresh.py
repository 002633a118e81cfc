"""A second look at a claim that is not verified in its context: apart from it, with earlier equations put in."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from ..latex import tree
from ..reading.interpretation import Reading
from ..reading.isolation import apart, as_read, refitted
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
Hearing = tuple[Judge, Ruling | None, Outcome]
_MOST_MENDED = 3
_LAYOUTS, _MEANINGS = ("layout", "jacobian", "tuple", "prime", "tensor"), ("design", "dagger")
"""The choices that shapes settle, and those that only a proof does."""


@dataclass
class SecondLook:
    judge: Judge
    outcome: Outcome
    """In its context."""
    ways: frozenset[str]
    """The choices that its section takes the other way."""
    left_too: bool

    def ruling(self, is_sound: Callable[[Rule], bool]) -> Ruling:
        judge, claim, outcome = self.judge, self.judge.claim, self.outcome
        declared = declared_here(claim, outcome) if isinstance(outcome, IllShaped) else [False]
        if judge.strict or claim.presumed or claim.task.written or all(declared):
            return judge.failed(outcome, self.left_too)
        fits, clashing = False, None
        for local, ruling, rest in self._hearings(claim, "usually", "plainly"):
            if _is_verified(ruling) and ruling and claim.manner != "shapes":
                return replace(ruling, grounds=None)
            fits |= not isinstance(rest, Trouble)
            clashing = clashing or (local if isinstance(rest, IllShaped) else None)
        # What the text only supposes or defines may give its letters new shapes.
        if isinstance(outcome, IllShaped) and fits and claim.manner in ("shapes", "passing") and not any(declared):
            return ruled("undecided", f"as far as the shapes can be guessed, {outcome.reason}")
        ruling = judge.failed(outcome, self.left_too)
        settled = ruling.repair or ruling.verdict.verdict in ("refuted", "assumed")
        if settled or claim.task.excuse or claim.manner == "shapes":
            return ruling
        found = self._mended(replace(claim, citable=tuple(filter(is_sound, claim.citable))), ruling)
        if clashing and not found and ruling.verdict.verdict == "undecided":
            found = self._refitted(clashing)
        return replace(found, grounds=None) if found else ruling

    def _mended(self, claim: Claim, before: Ruling) -> Ruling | None:
        """A lone equation is often a new hypothesis, and so is a step that one explains, unless it cites another."""
        task, later = claim.task, claim.task.position == "later"
        if not later and (claim.manner != "asserted" or not task.formula.display or optima(task.statement.link)):
            return None
        hearings = self._hearings(claim, "warily", "usually", "plainly")
        failures = (x for x in hearings if x[1] is None and (x[0].claim.put_in or later))
        for local, _, rest in islice(failures, _MOST_MENDED):
            found = local.failed(rest, self.left_too)
            if found.repair and (local.claim.put_in or found.repair.code == "wrong-sign" or not _is_verified(before)):
                cited = local.claim.presumed * bool(local.claim.put_in)
                return replace(found, verdict=replace(found.verdict, needs=cited))
            if _is_verified(found) and before.verdict.verdict in ("undecided", "unread"):
                return found
        return None

    def _refitted(self, clashing: Judge) -> Ruling | None:
        """This comes last, since other kinds can hide a missing transpose."""
        if (claim := refitted(clashing.claim)) is None:
            return None
        local = Judge(claim, (), (), clashing.flipped)
        found, rest = local.examined()
        found = found or (local.failed(rest, self.left_too) if claim.task.position == "later" else None)
        return found if found and (_is_verified(found) or found.verdict.code == "wrong-sign") else None

    def _hearings(self, whole: Claim, *manners: str) -> Iterator[Hearing]:
        outcome, brackets = self.outcome, filter(is_plain_argument, tree.walk(whole.task.statement.chains[0]))
        ways = self.ways | {"prime" for x in brackets for item in x.parts if isinstance(item, tree.Prime)}
        clear = isinstance(outcome, list) and outcome[0].question.is_modelled and any(x.decision.fails for x in outcome)
        for claim in apart(whole, manners):
            reading = claim.outcome if isinstance(claim.outcome, Reading) else None
            if (clear and not _differs(claim, whole)) or (reading and takes_for_constant(reading)):
                continue
            yield (hearing := _heard(claim, ways))
            if isinstance(hearing[2], IllShaped):
                yield from (_heard(claim, ways ^ {choice}) for choice in _LAYOUTS if choice in hearing[2].asked)
            elif reading:
                others = (_heard(claim, ways ^ {choice}) for choice in _MEANINGS if choice in reading.choices.asked)
                yield from (other for other in others if _is_verified(other[1]))


def _heard(claim: Claim, ways: frozenset[str]) -> Hearing:
    judge = Judge(claim, claim.facts, (), ways)
    return judge, *judge.examined()


def _is_verified(ruling: Ruling | None) -> bool:
    return ruling is not None and ruling.verdict.verdict in VERIFIED


def _differs(own: Claim, claim: Claim) -> bool:
    """Whether it asks anything that the claim in its context did not."""
    kinds, earlier = own.vocabulary.habits.kinds, claim.vocabulary.habits.kinds
    respelled = as_read(own, claim.task.statement) != claim.task.statement
    return respelled or bool(own.facts) or any(earlier.get(name, kind) != kind for name, kind in kinds.items())
