"""Facts at given sizes: one constraint for each value of their free variables, on numbered cells."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from random import Random

from flint import fmpq

from ..terms import terms
from ..terms.terms import Relation, Symbol, Term
from .draws import Draws, Mood
from .evaluation import Cell, Scope, World
from .limits import MOST_CELLS, Budget, Undefined
from .survey import Binding, Contents, Survey, cases
from .tracing import Dependent, Monomials, dependent, monomials

_BUDGET = 100_000
_WIDE = Mood(tuple(range(2, 99)))


@dataclass(frozen=True, eq=False)
class Constraint:
    fact: int
    relation: Relation
    binding: Binding
    monomials: Monomials
    subject: tuple[int, Term] | None = None
    """A cell that stands alone on one side of an equation, and the other side, which is free of it."""

    @cached_property
    def degrees(self) -> dict[int, int]:
        cells = sorted({cell for monomial in self.monomials for cell in monomial})
        return {cell: max(monomial.count(cell) for monomial in self.monomials) for cell in cells}

    def is_affine(self, block: Collection[int]) -> bool:
        return all(sum(cell in block for cell in monomial) <= 1 for monomial in self.monomials)


@lru_cache(maxsize=1024)
def grounded(*arguments: object) -> Ground:
    return Ground(*arguments)  # type: ignore[arg-type]


class Ground:
    def __init__(
        self,
        facts: tuple[Contents, ...],
        extents: tuple[tuple[int, ...], ...],
        letters: tuple[tuple[str, int], ...],
        weights: tuple[fmpq, ...],
        angles: tuple[Symbol, ...],
        most: int = _BUDGET,
    ) -> None:
        self.facts, self.angles, self.survey = facts, angles, Survey(facts)
        self._letters, self._weights, self._numbers = dict(letters), weights, dict[Cell, int]()
        self._cases = list(map(cases, facts, extents))
        budget = Budget(most := min(most, _BUDGET))
        degrees = Scope(World(self.survey, self._letters, budget, weights, self._numbered))
        generic = self.scope(budget, Draws(Random(0), _WIDE, angles))
        self.constraints = [
            constraint
            for number, fact in enumerate(facts)
            for binding in self._cases[number]
            for constraint in self._constraints(degrees, number, _without_roots(fact.part), binding)
            if constraint.degrees and not _is_identity(generic, constraint)
        ]
        self.cells = list(self._numbers)
        self.shapes = [degrees.world.shape(cell[0]) for cell in self.cells]
        self.cost = most - budget.left

    def scope(self, budget: Budget, draws: Draws) -> Scope:
        return Scope(World(self.survey, self._letters, budget, self._weights, draws.cell))

    def entries(self, cell: int) -> int:
        return self.shapes[cell][0] * self.shapes[cell][1]

    def satisfied(self, scope: Scope, assigned: Collection[Constraint] = ()) -> bool:
        """Balls cannot show an equation, except one such as y = log x whose left side was set to its right."""
        for fact, bindings in zip(self.facts, self._cases, strict=True):
            for binding in bindings:
                verdict = scope.holds(fact.part, binding)
                excused = verdict is None and any(c.relation is fact.part and c.binding is binding for c in assigned)
                if not (verdict or excused):
                    return False
        return True

    def _numbered(self, world: World, cell: Cell) -> Dependent:
        if len(self._numbers) > MOST_CELLS:
            raise Undefined("it has too many unknowns")
        return dependent(*world.shape(cell[0]), frozenset({(self._numbers.setdefault(cell, len(self._numbers)),)}))

    def _constraints(self, scope: Scope, number: int, relation: Relation, binding: Binding) -> Iterator[Constraint]:
        left, right = monomials(scope.value(relation.left, binding)), monomials(scope.value(relation.right, binding))
        if relation.sign in ("⪯", "≺") and relation.left.shape != terms.SCALAR:
            gap = relation.right - relation.left
            yield Constraint(number, Relation("=", gap.T, gap), binding, left | right)
        subject = None
        for side, other, rest in ((relation.right, relation.left, left), (relation.left, relation.right, right)):
            if relation.sign == "=" and isinstance(side, terms.Ref) and side.symbol.definition is None:
                cell = self._numbers[scope.world.cell(side, binding)]
                subject = subject if any(cell in monomial for monomial in rest) else (cell, other)
        yield Constraint(number, relation, binding, left | right, subject)


def _is_identity(generic: Scope, constraint: Constraint) -> bool:
    """Such as the symmetry of a covariance, or a line that was proved: solving for it would only tie up the data."""
    try:
        return constraint.relation.sign == "=" and bool(generic.holds(constraint.relation, constraint.binding))
    except Undefined:
        return False


def _without_roots(relation: Relation) -> Relation:
    """‖w‖ = 1 as ‖w‖² = 1, which is polynomial. The fact itself is what is checked in the end."""
    sides = relation.left, relation.right
    norms = [isinstance(side, terms.Function) and side.name == "norm" for side in sides]
    constants = [isinstance(side, terms.Constant) and side.value >= 0 for side in sides]
    if all(norms) or (any(norms) and any(constants)):
        return Relation(relation.sign, *(side**2 for side in sides))
    return relation
