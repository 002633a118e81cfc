"""A theorem, and the only way to make one."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..terms.terms import Relation, Term
from .certificate import Certificate, Contradiction, Step
from .lowering import Condition
from .optima import between_objectives
from .problem import Problem
from .rules import Rejected, apply


@dataclass(frozen=True, init=False)
class Theorem:
    """In every dimension, the claim holds wherever the facts do and the side conditions are met."""

    facts: tuple[Relation, ...]
    claim: Relation
    conditions: tuple[Condition, ...]
    least_sizes: tuple[tuple[str, int], ...]
    """Sizes that must reach a numeral, because it is used as an index."""
    axioms: tuple[str, ...]
    """The named rules that it rests on, beyond the algebra of sums and products."""

    def __init__(self) -> None:
        raise TypeError("only replay() makes a theorem")


def replay(facts: Sequence[Relation], claim: Relation, certificate: Certificate) -> Theorem:
    """Check the certificate from scratch. Raises `Rejected`, or `OutOfReach`."""
    problem = Problem(facts, claim, certificate.expand)
    for step in certificate.steps:
        apply(problem, step)
    if not all(goal in problem.known or (not goal.terms and goal.sign != "≠") for goal in problem.goals):
        raise Rejected("the claim is not reached")
    kinds = {atom.kind for atom in problem.atoms.values()} | _rules(certificate.steps)
    theorem = object.__new__(Theorem)
    vars(theorem).update(
        facts=tuple(facts),
        claim=claim,
        conditions=problem.side_conditions,
        least_sizes=tuple(sorted((size.removeprefix("_"), int(numeral)) for numeral, size in problem.presumed)),
        axioms=tuple(dict.fromkeys(name for kind, name in _AXIOMS.items() if kind in kinds)),
    )
    return theorem


def optimised(claim: Relation, scale: Term, offset: Term, lemma: Theorem) -> Theorem:
    """A relation between two optima, from the one between their objectives. Raises `Rejected`, or `OutOfReach`."""
    if not isinstance(lemma, Theorem) or lemma.claim != between_objectives(claim, scale, offset):
        raise Rejected("the lemma is not about these objectives")
    theorem = object.__new__(Theorem)
    vars(theorem).update(vars(lemma), claim=claim, axioms=(*lemma.axioms, "optima follow their objectives"))
    return theorem


def _rules(steps: Sequence[Step]) -> set[str]:
    inner = (_rules(step.steps) for step in steps if isinstance(step, Contradiction))
    return {type(step).__name__ for step in steps}.union(*inner)


_AXIOMS = {
    "det": "determinants multiply",
    "gram": "spectral theorem",
    "matrix-root": "spectral theorem",
    "sin": "angle addition",
    "ZeroNorm": "a vector of length zero is zero",
    "SquareInverse": "a square left inverse is a right inverse",
    "Singular": "a matrix with a null vector is singular",
}
