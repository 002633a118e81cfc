"""The facts at given sizes: one constraint for each value of their free variables, on numbered cells."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from ..terms import terms
from ..terms.terms import Relation, Symbol, Term
from .degrees import Degrees, Monomials
from .evaluation import OUTCOME, Binding, World
from .limits import MOST_CASES, Undefined
from .sizes import bindings
from .survey import Survey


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
        result: dict[int, int] = {}
        for monomial in self.monomials:
            for cell in set(monomial):
                result[cell] = max(result.get(cell, 0), monomial.count(cell))
        return dict(sorted(result.items()))

    def is_affine(self, block: Collection[int]) -> bool:
        return all(sum(cell in block for cell in monomial) <= 1 for monomial in self.monomials)


class Ground:
    def __init__(self, survey: Survey, facts: int, world: World) -> None:
        self.survey, self.world = survey, world
        self.cases = [self._cases(number) for number in range(len(survey.relations))]
        """For each relation, the bindings under which it must hold."""
        self._degrees = Degrees(world)
        self.constraints: list[Constraint] = []
        for number, relation in enumerate(survey.relations):
            solvable = _without_roots(relation)
            for binding in self.cases[number]:
                found = list(self._constraints(number, solvable, binding))
                self.constraints += [c for c in found if c.degrees and number < facts]
        self.cells = list(self._degrees.numbers)
        self.shapes = [world.shape(cell[0]) for cell in self.cells]
        bound = {cell for constraint in self.constraints for cell in constraint.degrees}
        self.free = [cell for cell in range(len(self.cells)) if cell not in bound]

    def entries(self, cell: int) -> int:
        return self.shapes[cell][0] * self.shapes[cell][1]

    @cached_property
    def components(self) -> dict[int, list[Constraint]]:
        """The constraints in groups that share no symbol, each under the number of its first fact."""
        groups: list[tuple[set[Symbol], list[Constraint]]] = []
        for constraint in self.constraints:
            symbols = {self.cells[cell][0] for cell in constraint.degrees}
            touching = [group for group in groups if group[0] & symbols]
            groups = [group for group in groups if not group[0] & symbols]
            members = [member for group in touching for member in group[1]]
            groups.append((symbols.union(*(group[0] for group in touching)), [*members, constraint]))
        result: dict[int, list[Constraint]] = {}
        for _, members in groups:
            result.setdefault(min(member.fact for member in members), []).extend(members)
        return result

    def _cases(self, number: int) -> list[Binding]:
        cases: list[Binding] = list(islice(bindings(self.survey, number, self.world.letters), MOST_CASES + 1))
        self.world.budget.spend(len(cases))
        if len(cases) > MOST_CASES:
            raise Undefined("it has too many indices")
        if not self.survey.contents[number].random:
            return cases
        return [{**case, OUTCOME: k + 1} for case in cases for k in range(len(self.world.weights))]

    def _constraints(self, number: int, relation: Relation, binding: Binding) -> Iterator[Constraint]:
        left, right = self._degrees.of(relation.left, binding), self._degrees.of(relation.right, binding)
        constraint = Constraint(number, relation, binding, left | right)
        if relation.sign in ("⪯", "≺") and relation.left.shape != terms.SCALAR:
            gap = terms.minus(relation.right, relation.left)
            if not _is_plainly_symmetric(gap):
                yield replace(constraint, relation=Relation("=", terms.Transposed(gap), gap))
        for side, other, rest in ((relation.left, relation.right, right), (relation.right, relation.left, left)):
            if relation.sign == "=" and isinstance(side, terms.Ref) and side.symbol.definition is None:
                cell = self._degrees.numbers[self.world.cell(side, binding)]
                if constraint.subject is None and not any(cell in monomial for monomial in rest):
                    constraint = replace(constraint, subject=(cell, other))
        if not (relation.sign == "=" and _is_plainly_symmetric(relation.left) and _are_transposes(relation)):
            yield constraint


def _are_transposes(relation: Relation) -> bool:
    return relation.left == terms.Transposed(relation.right) or relation.right == terms.Transposed(relation.left)


def _is_plainly_symmetric(term: Term, unfoldings: int = 2) -> bool:
    """Such as a covariance by its definition: asking for its symmetry would only tie up the data."""
    match term:
        case terms.Identity() | terms.Build(_, _, terms.Constant()):
            return True
        case terms.Ref(symbol) if symbol.definition is not None and unfoldings:
            return _is_plainly_symmetric(symbol.definition, unfoldings - 1)
        case terms.Add(parts):
            return all(_is_plainly_symmetric(part, unfoldings) for part in parts)
        case terms.Sum(_, body) | terms.Expectation(body) | terms.Transposed(body):
            return _is_plainly_symmetric(body, unfoldings)
        case terms.Multiply(left, right) if terms.SCALAR in (left.shape, right.shape):
            return _is_plainly_symmetric(right if left.shape == terms.SCALAR else left, unfoldings)
        case terms.Multiply(terms.Multiply(factor, left), right) if factor.shape == terms.SCALAR:
            return _are_transposes(Relation("=", left, right))
        case terms.Multiply(left, right):
            return _are_transposes(Relation("=", left, right))
    return False


def _without_roots(relation: Relation) -> Relation:
    """‖w‖ = 1 as ‖w‖² = 1, which is polynomial. The fact itself is what is checked in the end."""
    sides = relation.left, relation.right
    norms = [isinstance(side, terms.Function) and side.name == "norm" for side in sides]
    constants = [isinstance(side, terms.Constant) and side.value >= 0 for side in sides]
    if all(norms) or (any(norms) and any(constants)):
        return Relation(relation.sign, *(terms.Raised(side, terms.TWO) for side in sides))
    return relation
