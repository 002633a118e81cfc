"""Search for a certificate, and have the kernel replay it from as few facts as it needs."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..kernel.certificate import Certificate
from ..kernel.polynomials import OutOfReach
from ..kernel.problem import Problem
from ..kernel.rules import Rejected
from ..kernel.theorem import Theorem, replay
from ..terms import terms as t
from . import lemmas
from .squares import written_squares
from .tactics import establish
from .workspace import Workspace

ROWS = 4000
"""The search's budget. It is counted in rows, so that a verdict is the same on every machine."""
MOST_TERMS = 300
GAVE_UP = "the search found no proof"


@dataclass(frozen=True)
class NoProof:
    reason: str


def prove(facts: Sequence[t.Relation], claim: t.Relation, rows: int = ROWS) -> Theorem | NoProof:
    parts = list(t.subterms(claim, *facts))
    explicit = any(isinstance(part, t.Explicit) for part in parts)
    numeric = any(isinstance(size, int) and size > 1 for part in parts for size in part.shape)
    limits = [x.variable.range for x in parts if isinstance(x, t.Sum)] + [
        x.right for x in parts if isinstance(x, t.Indicator)
    ]
    numeric |= any(isinstance(limit, int) for limit in limits)
    outcome: Theorem | NoProof = NoProof("")
    for expand in [explicit, not explicit][: 1 + numeric]:
        try:
            outcome = _attempt(facts, claim, expand, rows)
        except OutOfReach as error:
            outcome = NoProof(f"it is out of the kernel's reach: {error}")
        except RecursionError:
            outcome = NoProof("its definitions are nested too deeply")
        if isinstance(outcome, Theorem):
            break
    return outcome


def _problem(facts: Sequence[t.Relation], claim: t.Relation, expand: bool) -> tuple[Problem, list[t.Relation]]:
    """Without the facts that are out of the kernel's reach."""
    try:
        return Problem(facts, claim, expand), list(facts)
    except OutOfReach:
        usable = []
        for fact in facts:
            try:
                Problem([fact], t.Relation("=", t.ZERO, t.ZERO), expand)
                usable.append(fact)
            except OutOfReach:
                continue
        return Problem(usable, claim, expand), usable


def _attempt(facts: Sequence[t.Relation], claim: t.Relation, expand: bool, rows: int) -> Theorem | NoProof:
    problem, facts = _problem(facts, claim, expand)
    work = Workspace(problem, rows)
    goals = [goal for goal in problem.goals if goal.terms or goal.sign == "≠"]
    if any(len(goal.terms) > MOST_TERMS for goal in goals):
        raise OutOfReach(f"the two sides differ in more than {MOST_TERMS} terms")
    if any(goal not in problem.known for goal in goals):
        lemmas.prepare(work)
        if claim.sign != "=":
            work.written = [square for part in (claim, *reversed(facts)) for square in written_squares(problem, part)]
    if not all(establish(work, goal) for goal in goals):
        return NoProof(GAVE_UP)
    steps, consulted = work.needed(goals)
    certificate = Certificate(steps, expand)
    sources = [problem.sources.get(statement) for statement in consulted]
    cited = [fact for fact in facts if any(fact is source for source in sources)]

    def replayed(subset: list[t.Relation]) -> Theorem | None:
        try:
            return replay([fact for fact in facts if any(fact is other for other in subset)], claim, certificate)
        except (Rejected, OutOfReach):
            return None

    if theorem := replayed(cited):
        return theorem
    # Symmetries and orders of sizes are built into the normal form, so no step cites them.
    silent = [f for f in facts if isinstance(f.left, t.Count) or t.Transposed in (type(f.left), type(f.right))]
    for extra in silent, facts:
        extra = [fact for fact in extra if not any(fact is other for other in cited)]
        if theorem := replayed(cited + extra):
            for fact in list(extra):
                fewer = [other for other in extra if other is not fact]
                if fewer and (smaller := replayed(cited + fewer)):
                    theorem, extra = smaller, fewer
            return theorem
    return NoProof("the kernel did not accept the certificate")
