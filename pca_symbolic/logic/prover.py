"""Search for a certificate, and have the kernel replay it from as few facts as it needs."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from ..kernel.certificate import Certificate
from ..kernel.polynomials import MOST_PRODUCTS, TOO_LONG, OutOfReach
from ..kernel.problem import Problem
from ..kernel.rules import Rejected
from ..kernel.theorem import Theorem, replay
from ..terms import terms as t
from ..terms.sizes import is_compound
from . import lemmas
from .goals import GLANCE, establish
from .laws import cite_laws
from .squares import written_squares
from .tactics import in_span
from .workspace import Workspace

ROWS = 4000
"""The search's budget. It is counted in rows, so that a verdict is the same on every machine."""
MOST_TERMS = 300
_MOST_FOR_AN_IDENTITY = 4_000
GAVE_UP = "the search found no proof"


@dataclass(frozen=True)
class NoProof:
    reason: str
    cost: int = 0
    """How many products were brought to normal form."""


def prove(facts: Sequence[t.Relation], claim: t.Relation, rows: int = ROWS, most: int = 0) -> Theorem | NoProof:
    """With `most`, the search also ends once it has normalised so many products."""
    parts = list(t.subterms(claim, *facts))
    explicit = any(isinstance(part, t.Explicit) for part in parts)
    numeric = any(isinstance(size, int) and size > 1 for part in parts for size in part.shape)
    limits = [x.variable.range for x in parts if isinstance(x, t.Sum)] + [
        x.right for x in parts if isinstance(x, t.Indicator)
    ]
    numeric |= any(isinstance(limit, int) or is_compound(limit) for limit in limits)
    outcome: Theorem | NoProof = NoProof("")
    for expand in [explicit, not explicit][: 1 + numeric]:
        try:
            outcome = _attempt(facts, claim, expand, rows, most)
        except OutOfReach as error:
            outcome = NoProof(
                f"it is out of the kernel's reach: {error}", (most or MOST_PRODUCTS) * ("terms" in str(error))
            )
        except RecursionError:
            outcome = NoProof("its definitions are nested too deeply")
        if isinstance(outcome, Theorem):
            break
    return outcome


def _problem(
    facts: Sequence[t.Relation], claim: t.Relation, expand: bool, most: int
) -> tuple[Problem, list[t.Relation]]:
    """Without the facts that are out of the kernel's reach."""
    try:
        return Problem(facts, claim, expand, most), list(facts)
    except OutOfReach:
        usable = [fact for fact in facts if _is_in_reach(fact, expand, most // 6)]
        if len(usable) == len(facts):
            raise
        return Problem(usable, claim, expand, most), usable


@lru_cache(maxsize=1024)
def _is_in_reach(fact: t.Relation, expand: bool, most: int) -> bool:
    with suppress(OutOfReach):
        return bool(Problem([fact], t.Relation("=", t.ZERO, t.ZERO), expand, most))
    return False


@lru_cache(maxsize=256)
def _identity(claim: t.Relation, expand: bool, most: int) -> Theorem | OutOfReach | int:
    """If it is none, the effort that its normal form takes."""
    try:
        problem = Problem([], claim, expand, most)
        return replay([], claim, Certificate((), expand)) if all(map(problem.holds, problem.goals)) else problem.effort
    except OutOfReach as error:
        return error.with_traceback(None)


def _attempt(facts: Sequence[t.Relation], claim: t.Relation, expand: bool, rows: int, most: int) -> Theorem | NoProof:
    # Most steps are identities, and the facts need not even be lowered.
    # But they may cap a size, which the identity would presume to reach a numeral.
    identity = _identity(claim, expand, most and _MOST_FOR_AN_IDENTITY)
    if isinstance(identity, Theorem) and not (identity.least_sizes and facts):
        return identity
    if isinstance(identity, OutOfReach) and most:
        raise OutOfReach(*identity.args)
    if isinstance(identity, int) and 0 < most < identity:
        raise OutOfReach(TOO_LONG)
    problem, facts = _problem(facts, claim, expand, most)
    work = Workspace(problem, rows)
    goals = [goal for goal in problem.goals if not problem.holds(goal)]
    if any(len(goal.terms) > MOST_TERMS for goal in goals):
        raise OutOfReach(f"the two sides differ in more than {MOST_TERMS} terms")
    if goals:
        lemmas.prepare(work)
        goals = [x for x in goals if x.sign != "=" or in_span(work, [x.polynomial], GLANCE) is None]
    if goals:
        cite_laws(work, claim, facts)
        for part in () if claim.sign == "=" else (claim, *reversed(facts)):
            with suppress(OutOfReach):
                work.written += written_squares(problem, part)
    if not all(establish(work, goal) for goal in goals):
        return NoProof(GAVE_UP, problem.effort)
    return _replayed(work, facts, claim) or NoProof("the kernel did not accept the certificate")


def _replayed(work: Workspace, facts: Sequence[t.Relation], claim: t.Relation) -> Theorem | None:
    """From the facts that the steps cite, and as few others as will do."""
    problem = work.problem
    steps, consulted = work.needed(problem.goals)
    cited = {id(problem.sources.get(statement)) for statement in consulted}
    reached = set(t.symbols(claim, *(fact for fact in facts if id(fact) in cited)))
    built_in = [fact for fact in problem.built_in if reached.issuperset(t.symbols(fact))]

    def attempt(extra: Sequence[t.Relation]) -> Theorem | None:
        chosen = cited | set(map(id, extra))
        with suppress(Rejected, OutOfReach):
            return replay([fact for fact in facts if id(fact) in chosen], claim, Certificate(steps, problem.expand))
        return None

    everything = tuple(entry.step for entry in work.log)
    tried = set()
    for steps, extra in (steps, []), (steps, built_in), (steps, facts), (everything, facts):  # noqa: B020
        extra = [fact for fact in extra if id(fact) not in cited]
        if (len(steps), len(extra)) not in tried and (theorem := attempt(extra)):
            for fact in list(extra):
                fewer = [other for other in extra if other is not fact]
                if (fewer or steps is everything) and (smaller := attempt(fewer)):
                    theorem, extra = smaller, fewer
            return theorem
        tried.add((len(steps), len(extra)))
    return None
