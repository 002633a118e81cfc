"""A second look at a claim that is not verified in its context: apart from it, with earlier equations put in."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice

from ..latex import tree
from ..reading.citations import letters, unreplaced
from ..reading.interpretation import Reading
from ..reading.isolation import Apart, as_read, refitted
from ..reading.lines import Claim
from ..reading.meaning.names import is_plain_argument
from ..reading.meaning.symbols import usual_kind
from ..reading.meaning.trouble import IllShaped, Trouble
from ..reading.meaning.vocabulary import kind_of
from ..reading.optima import ONLY_OBJECTIVES, optima
from ..reading.rewriting import Rule
from ..reading.textbook import unwritten
from ..terms import terms as t
from .doubts import declared_here, is_squared
from .inquiry import Attempt
from .judge import Judge
from .questions import Question
from .rulings import Ruling, doubted, ruled
from .verdicts import FINDINGS, VERIFIED

Outcome = list[Attempt] | Trouble
Hearing = tuple[Judge, Ruling | None, Outcome]
_MOST_MENDED = 1, 3
"""How many readings of a first link, and of a later one, are searched for a repair."""
_LAYOUTS, _MEANINGS = ("layout", "jacobian", "tuple", "prime", "tensor"), ("outside", "design", "dagger", "reach")
"""The choices that shapes settle, and those that only a proof does."""


@dataclass
class SecondLook:
    judge: Judge
    outcome: Outcome
    """In its context."""
    ways: frozenset[str]
    """The choices that its section takes the other way."""
    left_too: bool
    vouched: bool = False
    """Whether the row before is verified in its context."""

    @cached_property
    def _apart(self) -> Apart:
        return Apart(self.judge.claim)

    def ruling(self, is_sound: Callable[[Rule], bool]) -> Ruling:
        judge, claim, outcome = self.judge, self.judge.claim, self.outcome
        declared = declared_here(claim, outcome) if isinstance(outcome, IllShaped) else [False]
        # With its own numbers it is not defined, as the inverse of a singular matrix is not.
        undefined = isinstance(outcome, list) and outcome[0].decision.unwitnessed and outcome[0].question.is_arithmetic
        if judge.strict or claim.presumed or claim.task.written or all(declared) or undefined:
            return judge.failed(outcome, self.left_too)
        recent = isinstance(outcome, IllShaped) and claim.manner == "shapes" and all(declared_here(claim, outcome, 1))
        if recent and (clash := judge.failed(outcome, self.left_too)).verdict.verdict in FINDINGS:
            return doubted(clash)
        # The row before vouches for the shapes, and other kinds would hide a transpose that is missing.
        vouched = isinstance(outcome, IllShaped) and self.vouched and claim.manner == "asserted"
        vouched = vouched and not judge.fits(claim.task.statement.link.right)
        if (ruling := judge.failed(outcome, self.left_too) if vouched else None) and ruling.repair:
            return ruling
        before, fits, usual, clashing, explained = ruling, False, False, None, set[Rule]()
        for local, ruling, rest in self._hearings((*unwritten(claim), *claim.citable), "usually", "plainly", "freshly"):
            if _is_verified(ruling) and ruling and (claim.manner != "shapes" or local.claim.put_in):
                return (local.claim.put_in and self._mended_as_it_stands()) or replace(ruling, grounds=None)
            if isinstance(rest, list) and rest and rest[-1].decision.counterexample:
                explained.update(x for x in local.claim.put_in or () if not (x.guessed and x.carried))
            fits |= not isinstance(rest, Trouble)
            usual |= not (isinstance(rest, Trouble) or local.claim.put_in) and _has_usual_kinds(local.claim)
            clashing = clashing or (local if isinstance(rest, IllShaped) else None)
        # What the text only supposes or defines may give its letters new shapes.
        if isinstance(outcome, IllShaped) and fits and claim.manner in ("shapes", "passing") and not any(declared):
            return ruled("undecided", f"as far as the shapes can be guessed, {outcome.reason}")
        ruling = before or judge.failed(outcome, self.left_too)
        # If it fits as its letters are usually meant, a clash with a guess from elsewhere is no mistake.
        if isinstance(outcome, IllShaped) and usual and not any(declared) and ruling.verdict.verdict in FINDINGS:
            ruling = ruled("undecided", f"as far as the shapes can be guessed, {outcome.reason}")
        # A lone line need not be a miscopy of another. Both may come from what an unexplained name stands for.
        lone = claim.task.position == "first" and not claim.premises
        if lone and ruling.verdict.code == "wrong-index" and (guessed := self._abbreviated(ruling, explained)):
            return replace(guessed, grounds=None)
        settled = ruling.repair or ruling.verdict.verdict in ("refuted", "assumed")
        if settled or claim.task.excuse or claim.manner == "shapes":
            return ruling
        found = self._mended(list(filter(is_sound, unreplaced(claim.citable))), ruling)
        if not found and not _is_verified(ruling) and (textbook := tuple(unwritten(claim))):
            found = (own := self._mended(textbook, ruling)) and doubted(own)
        if not found and not _is_verified(ruling):
            found = self._abbreviated(ruling, explained)
        if clashing and not found and ruling.verdict.verdict == "undecided":
            found = self._refitted(clashing)
        return replace(found, grounds=None) if found else ruling

    def _mended_as_it_stands(self) -> Ruling | None:
        """A step that only rearranges its letters needs nothing put in, and an old value may hide its slip."""
        first = self.outcome[0] if isinstance(self.outcome, list) else None
        if not (first and first.decision.counterexample and self.judge.claim.task.position == "later"):
            return None
        statement = self.judge.claim.task.statement
        if not first.question.is_modelled or letters(statement.left) != letters(statement.link.right):
            return None
        ruling = self.judge.failed(self.outcome, self.left_too)
        return ruling if ruling.repair else None

    def verified(self) -> Ruling | None:
        found = (ruling for _, ruling, _ in self._hearings(self.judge.claim.citable, "usually") if _is_verified(ruling))
        return next(found, None)

    def _mended(self, citable: Sequence[Rule], before: Ruling) -> Ruling | None:
        """A lone equation is often a new hypothesis, and so is a step that one explains, unless it cites another."""
        claim = self.judge.claim
        task, later = claim.task, claim.task.position == "later"
        plain = claim.manner in ("asserted", "renaming") and task.formula.display
        if not later and (not plain or optima(task.statement.link)):
            return None
        hearings = self._hearings(citable, "warily", "usually", "plainly")
        for local, found, rest in islice((x for x in hearings if x[0].claim.put_in or later), _MOST_MENDED[later]):
            found = found or local.failed(rest, self.left_too)
            if found.excused and claim.manner == "renaming":
                continue
            if found.repair and (local.claim.put_in or found.repair.code == "wrong-sign" or not _is_verified(before)):
                cited = local.claim.presumed * bool(local.claim.put_in)
                return replace(found, verdict=replace(found.verdict, needs=cited))
            if _is_verified(found) and before.verdict.verdict in ("undecided", "unread"):
                return found
        return None

    def _abbreviated(self, before: Ruling, explained: set[Rule]) -> Ruling | None:
        """A name that the text does not explain could stand for anything, so a slip beside it is only suspected."""
        claim = self.judge.claim
        for local, ruling, rest in self._hearings(claim.citable, "usually", guessing=True):
            guesses = [x for x in local.claim.put_in or () if x.guessed]
            if any(x.old == y.old and letters(x.new) & letters(y.new) for x in guesses for y in explained):
                continue
            if ruling and _is_verified(ruling):
                return replace(ruling, guessed=True)
            in_a_chain = claim.task.position == "later" or (claim.task.following and claim.manner == "asserted")
            if in_a_chain and not before.verdict.code and not isinstance(rest, Trouble):
                found = local.failed(rest, left_too=False)
                if found.repair and found.repair.code.endswith(("sign", "power", "transpose")):
                    return replace(found, verdict=replace(found.verdict, verdict="suspect", needs=local.claim.presumed))
        return None

    def _refitted(self, clashing: Judge) -> Ruling | None:
        """This comes last, since other kinds can hide a missing transpose."""
        if (claim := refitted(clashing.claim)) is None:
            return None
        local = Judge(claim, (), (), clashing.flipped)
        found, rest = local.examined()
        found = found or (local.failed(rest, self.left_too) if claim.task.position == "later" else None)
        return found if found and (_is_verified(found) or found.verdict.code == "wrong-sign") else None

    def _hearings(self, citable: Sequence[Rule], *manners: str, guessing: bool = False) -> Iterator[Hearing]:
        whole = self.judge.claim
        outcome, brackets = self.outcome, filter(is_plain_argument, tree.walk(whole.task.statement.chains[0]))
        ways = self.ways | {"prime" for x in brackets for item in x.parts if isinstance(item, tree.Prime)}
        failed = [x.question for x in outcome if x.decision.fails] if isinstance(outcome, list) else []
        clear = bool(failed) and _is_clear(failed[0])
        for claim in self._apart.readings(citable, manners, guessing):
            reading = claim.outcome if isinstance(claim.outcome, Reading) else None
            if (clear and not _differs(claim, whole)) or (reading and (reading.is_flat or is_squared(whole, reading))):
                continue
            yield (hearing := _heard(claim, ways))
            if isinstance(hearing[2], IllShaped):
                yield from (_heard(claim, ways ^ {choice}) for choice in _LAYOUTS if choice in hearing[2].asked)
            elif reading:
                others = (_heard(claim, ways ^ {choice}) for choice in _MEANINGS if choice in reading.choices.asked)
                yield from (other for other in others if _is_verified(other[1]))


@lru_cache(maxsize=16)
def _heard(claim: Claim, ways: frozenset[str]) -> Hearing:
    judge = Judge(claim, claim.facts, (), ways)
    return judge, *judge.examined()


def _is_verified(ruling: Ruling | None) -> bool:
    return ruling is not None and ruling.verdict.verdict in VERIFIED


def _has_usual_kinds(claim: Claim) -> bool:
    vocabulary = claim.outcome.vocabulary if isinstance(claim.outcome, Reading) else claim.vocabulary
    return all(kind_of(symbol.shape) == usual_kind(spelling) for symbol, spelling in vocabulary.guessed.items())


def _is_clear(question: Question) -> bool:
    """Whether its failure owes nothing to what is not modelled, or to a definition from elsewhere."""
    modelled = not question.atoms and set(question.reading.unmodelled) <= {ONLY_OBJECTIVES}
    return modelled and not any(x.origin for x in question.definitions.values())


def _form(claim: Claim) -> object:
    """Whether x_i is an entry of x, say, or a symbol of its own."""
    parts = t.subterms(claim.outcome.relation) if isinstance(claim.outcome, Reading) else ()
    return [(type(x), len(getattr(x, "indices", ()))) for x in parts]


def _differs(own: Claim, claim: Claim) -> bool:
    """Whether it asks anything that the claim in its context did not."""
    kinds, earlier = own.vocabulary.habits.kinds, claim.vocabulary.habits.kinds
    respelled = as_read(own, claim.task.statement) != claim.task.statement or _form(own) != _form(claim)
    return respelled or bool(own.facts) or any(earlier.get(name, kind) != kind for name, kind in kinds.items())
