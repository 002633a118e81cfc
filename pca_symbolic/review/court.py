"""Judges the claims of a text in order. Each ruling decides what later claims may use."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from ..latex import tree
from ..reading.examples import is_numeric
from ..reading.facts import Fact, Origin
from ..reading.interpretation import Reading
from ..reading.lines import SOLVING, Claim
from ..reading.links import Statement
from ..reading.meaning.choices import WAYS
from ..reading.meaning.names import is_a_unit
from ..reading.meaning.statements import EQUALS
from ..reading.meaning.trouble import IllShaped, Trouble
from ..reading.repairs import Repair
from ..reading.rewriting import Rule
from ..reading.spectra import as_roots
from .afresh import Outcome, SecondLook
from .copies import as_a_copy
from .doubts import is_cut_short
from .implied import converse, not_stationary, oddity
from .judge import Judge
from .rulings import CARRIES_ON, Ruling, doubted, ruled, with_example
from .verdicts import FINDINGS, VERIFIED, Verdict

_CONVENTIONS = ("layout", "jacobian", "inverse", "slash")
"""The choices that an author makes once. The others may differ from line to line."""
Listener = Callable[[Claim, Ruling], None]
"""Takes each first ruling at once. The rest of its section may still change it."""


class Court:
    def __init__(self) -> None:
        self._rulings: dict[int, Ruling] = {}
        self._flipped = frozenset[str]()
        self._votes = Counter[str]()
        """For each choice, how many claims hold only under its other way."""

    def section(self, claims: Sequence[Claim], heard: Listener | None = None) -> list[Ruling]:
        """Each choice is taken the way under which more of the section holds. It starts as it was in the last one."""
        rulings = self._in_order(claims, heard)
        for choice in [choice for choice in _CONVENTIONS if self._votes[choice]]:
            against, self._flipped = self._votes[choice], self._flipped ^ {choice}
            other = self._in_order(claims)
            # Few authors mean a reciprocal by it, so one line does not show that.
            if self._votes[choice] + (choice == "inverse") < against:
                rulings = other
            else:
                self._flipped ^= {choice}
                self._rulings |= {claim.key: ruling for claim, ruling in zip(claims, rulings, strict=True)}
        return rulings

    def adjourn(self, in_force: Sequence[Fact]) -> None:
        """Keep only what later sections can use. The cache saves what is left, which must be plain data."""
        self._rulings = {x.key: self._rulings[x.key].settled() for x in in_force if x.key in self._rulings}
        self._votes = Counter()

    def _in_order(self, claims: Sequence[Claim], heard: Listener | None = None) -> list[Ruling]:
        self._votes, slip = Counter(), None
        for place, claim in enumerate(claims):
            earlier = next((x for x in reversed(claims[max(0, place - 4) : place]) if _continues(claim, x)), None)
            ruling = self._ruling(claim, earlier)
            if claim.otherwise and ruling.verdict.verdict not in VERIFIED:
                ruling = self._by_the_matrix(claim.otherwise, ruling)
            if ruling.verdict.verdict in FINDINGS:
                ruling = ruled("undecided", CARRIES_ON) if slip and self._gives_its_roots(claim, slip) else ruling
                slip = slip if claim.task.written else claim
            self._rulings[claim.key] = ruling
            if claim.vouches is not None and ruling.verdict.verdict in FINDINGS:
                self._rulings[claim.vouches] = ruling
            if heard:
                heard(claim, ruling)
        return [self._rulings[claim.key] for claim in claims]

    def _by_the_matrix(self, implied: Claim, written: Ruling) -> Ruling:
        """For a characteristic equation that does not follow from the lines before. A repair of it says more."""
        ruling = replace(self._ruling(implied, None), grounds=None)
        if ruling.verdict.verdict not in FINDINGS:
            return ruling
        return written if written.repair else replace(ruling, note=f"it is checked as {implied.task.statement.latex}")

    def _gives_its_roots(self, claim: Claim, slip: Claim) -> bool:
        """Those of a wrong polynomial are no second mistake."""
        roots = as_roots(claim.task.written, slip.task.statement) if claim.task.written else []
        return bool(roots) and all(map(self._judge(claim).verified, roots))

    def _judge(self, claim: Claim, *more: str) -> Judge:
        facts, slips, in_force = list[Fact](), list[Fact](), {fact.key: fact for fact in claim.in_force}
        for fact in claim.facts:
            ruling = self._rulings.get(fact.key)
            if ruling and ruling.verdict.verdict in FINDINGS:
                slips.append(replace(fact, origin=Origin.CLAIMED, needs=(f"{fact.label}, which is reported above",)))
            elif (
                ruling and ruling.verdict.verdict == "assumed" and fact.origin == Origin.CLAIMED and not fact.definition
            ):
                facts.append(replace(fact, origin=Origin.GUESSED, needs=(f"{fact.label}, taken for a hypothesis",)))
            else:
                facts += _standing(fact, ruling, in_force, claim.task.strict)
        return Judge(claim, facts, slips, self._ways(claim) ^ set(more))

    def _ways(self, claim: Claim) -> frozenset[str]:
        primes = {"prime": claim.vocabulary.habits.primes_name and not claim.task.strict}
        said = primes | claim.vocabulary.conventions
        return self._flipped.difference(said).union(choice for choice, other in said.items() if other)

    def _ruling(self, claim: Claim, earlier: Claim | None) -> Ruling:
        judge = self._judge(claim)
        if claim.oddity:
            return oddity(judge)
        ruling, outcome = judge.examined()
        asked = outcome.asked if isinstance(outcome, Trouble) else _asked(claim, ruling)
        ambiguous = False
        if ruling is None or ruling.verdict.verdict not in VERIFIED:
            for choice in (choice for choice in WAYS if choice in asked):
                other = self._judge(claim, choice)
                found, rest = other.examined(briefly=not isinstance(outcome, Trouble))
                if found and found.verdict.verdict in VERIFIED and (found.verdict or not claim.task.strict):
                    return self._under_another(claim, choice, found)
                ambiguous |= isinstance(rest, list) and any(x.decision.held and not x.decision.fails for x in rest)
                if isinstance(outcome, IllShaped) and not isinstance(rest, Trouble):
                    judge, ruling, outcome = other, found, rest
        before = earlier and self._rulings[earlier.key]
        if ruling is None and earlier and before and before.verdict.verdict not in VERIFIED:
            ruling = self._past_a_row(judge, earlier, before, outcome)
        elif ruling is None and before and is_a_unit(claim.task.statement.link.right):
            # WᵀW = … = I uses that W is orthonormal, which the rows between may not show.
            ruling = judge.verified(replace(claim.task.statement, left=claim.task.start), "its chain is right so far")
        vouched = bool(before and before.verdict.verdict in (*VERIFIED, *FINDINGS))
        left_too = not vouched or claim.task.strict or bool(before and before.guessed)
        look = SecondLook(judge, outcome, self._ways(claim), left_too, bool(before and before.grounds is not None))
        ruling = ruling or look.ruling(self._is_sound)
        if ruling.verdict.verdict in ("undecided", "suspect") and not ambiguous:
            ruling = as_a_copy(claim, ruling, partial(self._verified, claim))
        if ruling.verdict.verdict == "suspect" and ambiguous and not ruling.repair:
            ruling = ruled("undecided", "it fails as it stands, but not if its notation is read another way")
        elif ruling.verdict.verdict in FINDINGS and earlier and before and before.repair:
            ruling = self._after_a_repair(claim, earlier, before.repair) or ruling
        if claim.manner in SOLVING and not (ruling.repair or ruling.verdict.verdict in VERIFIED):
            ruling = not_stationary(judge) or _unsolved(claim)
        elif claim.manner in SOLVING:
            # What is proved is about the variable, and later lines use the name.
            ruling = replace(doubted(ruling) if claim.task.reasoned else ruling, grounds=None)
        elif _is_in_doubt(claim):
            ruling = doubted(ruling)
        if claim.task.reversible and ruling.grounds is not None:
            ruling = converse(judge, ruling)
        taken = tuple(ways[what in judge.flipped] for what, ways in WAYS.items() if what in asked)
        return replace(ruling, verdict=replace(ruling.verdict, readings=taken))

    def _after_a_repair(self, claim: Claim, earlier: Claim, repair: Repair) -> Ruling | None:
        """Apart from its context too, a row that follows from the mended one before it is no second mistake."""
        if repair.statement.left is not earlier.task.statement.left or claim.task.strict:
            return None
        found = self._verified(claim, replace(claim.task.statement, left=repair.statement.link.right))
        needs = ("the row before it is passed over", *found.verdict.needs) if found else ()
        return found and Ruling(replace(found.verdict, verdict="conditional", needs=needs))

    def _verified(self, claim: Claim, statement: Statement) -> Ruling | None:
        """Another statement in the claim's place, in its context or apart from it."""
        if found := self._judge(claim).verified(statement):
            return found
        other = replace(claim, task=replace(claim.task, statement=statement))
        return SecondLook(self._judge(other), [], self._ways(claim), False).verified()

    def _is_sound(self, rule: Rule) -> bool:
        """Whether a repair may lean on it. A first link often says what its left side is, and need not be verified."""
        verdicts = [self._rulings[key].verdict.verdict if key in self._rulings else "" for key in rule.keys]
        unsure = rule.guessed or (rule.in_a_case and bool(rule.keys))
        return not unsure and not set(verdicts) & set(FINDINGS) and set(verdicts[1:]) <= set(VERIFIED)

    def _under_another(self, claim: Claim, choice: str, found: Ruling) -> Ruling:
        usual, way = WAYS[choice][:: -1 if choice in self._ways(claim) else 1]
        if choice not in _CONVENTIONS:
            return replace(found, verdict=replace(found.verdict, readings=(way,)))
        self._votes[choice] += choice not in claim.vocabulary.conventions
        reason = f"it holds only if {way}, but in the rest of this section {usual}"
        return Ruling(Verdict("suspect", reason, found.verdict.read_as, code="mixed-convention", readings=(usual,)))

    def _past_a_row(self, judge: Judge, earlier: Claim, before: Ruling, outcome: Outcome) -> Ruling | None:
        """A row that is equal to the last but one is right again. Then the row between was the slip."""
        statement, previous = judge.claim.task.statement, earlier.task.statement
        if previous.link.relation in EQUALS and statement.link.relation in EQUALS:
            lefts = (
                [before.repair.statement.link.right]
                if before.repair and before.repair.statement.left is previous.left
                else []
            )
            for left in [*lefts, previous.left]:
                found = left != statement.link.right and judge.verified(
                    replace(statement, left=left), "the row before it is passed over"
                )
                if found:
                    if before.failed and not before.repair and not earlier.task.excuse:
                        self._rulings[earlier.key] = _convicted(earlier, before)
                    elif before.verdict.verdict == "suspect" and left is not previous.left:
                        self._rulings[earlier.key] = _confirmed(before, outcome)
                    return found
        unsound = before.verdict.verdict in FINDINGS
        if isinstance(outcome, IllShaped) and unsound and before.verdict.code.startswith(("shape", "missing", "extra")):
            return Ruling(Verdict("undecided", CARRIES_ON, code="shape-clash"), failed=True)
        return None


def _convicted(claim: Claim, ruling: Ruling) -> Ruling:
    """The rows before and after a failing one agree."""
    clash = isinstance(claim.outcome, IllShaped)
    reason = claim.outcome.reason if isinstance(claim.outcome, IllShaped) else "the two sides differ"
    verdict = replace(
        ruling.verdict,
        verdict="ill-shaped" if clash else "refuted",
        reason=f"{reason}, and the rows before and after it agree with each other",
        code="shape-clash" if clash else "counterexample",
    )
    verdict = with_example(verdict, ruling.question) if ruling.question else verdict
    start = claim.task.statement.link.span[0]
    in_the_row = clash and ruling.verdict.code and ruling.marked and ruling.marked[0] >= start
    sure = in_the_row or (verdict.counterexample and claim.task.position == "later")
    return replace(ruling, verdict=verdict) if sure else ruling


def _confirmed(ruling: Ruling, after: Outcome) -> Ruling:
    """The next row follows from a suspect one once that is mended. `after` is how it fares as they are written."""
    last, verdict = after[-1] if isinstance(after, list) and after else None, ruling.verdict
    if not (last and last.decision.counterexample and ruling.repair) or ruling.excused:
        return ruling
    reason = f"{verdict.reason}, and the next row follows once it is mended"
    verdict = replace(verdict, verdict="refuted", reason=reason, code=ruling.repair.code)
    return replace(ruling, verdict=verdict if verdict.counterexample else with_example(verdict, last.question))


def _unsolved(claim: Claim) -> Ruling:
    """An optimum may be one of several stationary points, or may lie on a boundary."""
    if claim.manner == "naming":
        return ruled("assumed", "taken as naming an optimum, which is not checked")
    return ruled("undecided", "it was not shown to be the only stationary point")


def _is_in_doubt(claim: Claim) -> bool:
    """Whether the text may mean something else by it, however it fails."""
    task, statement = claim.task, claim.task.statement
    lone = task.position != "later" and not task.written
    # Its numbers may be for other data than before, and a second s² = … for another convention.
    valued = task.figured and is_numeric(statement.link) and not is_numeric(statement.left)
    squared = isinstance(statement.left, tree.Power) and any(x.old == statement.left for x in claim.citable)
    worded = task.disputed or task.glossed or is_cut_short(statement)
    restated = lone and (valued or (squared and not task.cue.stance))
    return claim.manner == "guessed" or (not task.strict and (worded or restated))


def _continues(claim: Claim, earlier: Claim) -> bool:
    return claim.task.statement.left is earlier.task.statement.link.right


def _asked(claim: Claim, ruling: Ruling | None) -> frozenset[str]:
    reading = ruling.question.reading if ruling and ruling.question else claim.outcome
    return frozenset(reading.choices.asked) if isinstance(reading, Reading) else reading.asked


def _standing(fact: Fact, ruling: Ruling | None, in_force: dict[int, Fact], strict: bool) -> Iterator[Fact]:
    """A proved line is as sure as all that it rests on is here. A line that is an identity says nothing more."""
    if ruling is None or ruling.grounds is None:
        if not (ruling and ruling.verdict.verdict == "rounded"):
            yield fact
        return
    used = [x for x in ruling.grounds if x.key in in_force or x.origin < Origin.USUAL or x.rests_on is not None]
    roots = frozenset(key for x in used for key in (x.rests_on if x.rests_on is not None else [x.key]))
    roots -= ruling.settled().implied - in_force.keys()
    if not roots - {-1} <= in_force.keys() or (not fact.origin and ruling.verdict.needs):
        yield fact
    elif ruling.grounds or strict or ruling.verdict.side_conditions:
        needs = tuple(
            dict.fromkeys([*ruling.verdict.needs, *(x for key in sorted(roots - {-1}) for x in in_force[key].needs)])
        )
        origin = max(
            [
                Origin.GUESSED if needs else Origin.STATED,
                *(min(in_force[key].origin, Origin.CLAIMED) for key in roots - {-1}),
            ]
        )
        # What rests on an unsaid hypothesis says more than the facts do, so instances must satisfy it too.
        unsaid = frozenset([-1] * (len(used) < len(ruling.grounds)))
        yield replace(
            fact, origin=origin, needs=needs, rests_on=roots | unsaid, side_conditions=ruling.verdict.side_conditions
        )
