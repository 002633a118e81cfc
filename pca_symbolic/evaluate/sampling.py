"""Instances of a set of facts. However one was built, it is returned only if every fact, as written, holds on it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import prod
from random import Random

from flint import fmpq

from ..terms.terms import Explicit, Identity, Relation, Symbol, subterms
from .draws import Draws, Mood
from .evaluation import Scope, World
from .grounding import Constraint, Ground
from .limits import Budget, Undefined
from .matrices import Matrix, scalar
from .planning import STANDARD, Recipe, Step, plan, random_recipe
from .sizes import Sizes
from .solving import Solver
from .survey import Survey

_EXPLORATION = 4_000
"""The most operations for a new recipe, once another is known to work."""
_PATIENCE = 20
"""How many recipes must fail before a zero vector is accepted in a generic instance."""


@dataclass(frozen=True)
class Instance:
    ground: Ground
    scope: Scope


class Sampler:
    def __init__(self, facts: Sequence[Relation], others: Sequence[Relation], budget: Budget) -> None:
        """The other relations need not hold, but their symbols and letters get values too."""
        self.survey = Survey([*facts, *others])
        self.facts, self.budget, self.random = len(facts), budget, Random(0)
        self.sizes = Sizes(self.survey, len(facts), budget)
        given = {s: None for contents in self.survey.contents[: len(facts)] for s in contents.symbols if s.random}
        fixed = bool(given) and any(isinstance(term, Identity | Explicit) for term in subterms(*facts))
        self._white = list(given) if fixed or len(given) > 1 else []
        self._standard = sorted(STANDARD, key=lambda recipe: fixed and not recipe.data.startswith("white"))
        self._grounds: dict[tuple[object, ...], Ground] = {}
        self._plans: dict[tuple[Ground, int, Recipe], list[Step]] = {}
        self._tried: dict[int, int] = {}
        self._working: dict[int, list[Recipe]] = {}

    def instance(self, letters: dict[str, int], mood: Mood, exploring: bool = True) -> Instance | None:
        ground, draws = self._ground(letters, mood), Draws(self.random, mood)
        scope = Scope(ground.world, {cell: self._draw(ground, k, draws) for k, cell in enumerate(ground.cells)})
        assigned: list[Constraint] = []
        for key, constraints in ground.components.items():
            solver = self._solved(ground, key, constraints, scope, draws, exploring)
            if solver is None:
                return None
            scope, assigned = solver.scope, assigned + solver.assigned
        instance = Instance(ground, Scope(ground.world, scope.values))
        return instance if self.satisfies(instance, assigned) else None

    def satisfies(self, instance: Instance, assigned: Sequence[Constraint] = ()) -> bool:
        """Balls cannot show an equation, except one such as y = log x whose left side was set to its right."""
        for number, fact in enumerate(self.survey.relations[: self.facts]):
            for binding in instance.ground.cases[number]:
                verdict = instance.scope.holds(fact, binding)
                if verdict is None and any(c.relation is fact and c.binding is binding for c in assigned):
                    continue
                if not verdict:
                    return False
        return True

    def varied(self, instance: Instance, mood: Mood) -> Instance | None:
        """With new values for the cells that no fact constrains, which may copy the others."""
        ground, draws = instance.ground, Draws(self.random, mood)
        for k in self.random.sample(range(len(ground.cells)), len(ground.cells)):
            if k not in ground.free:
                draws.remember(instance.scope.values[ground.cells[k]])
        values = {ground.cells[k]: self._draw(ground, k, draws) for k in ground.free}
        result = Instance(ground, instance.scope.changing(values))
        try:
            return result if self.satisfies(result) else None
        except Undefined:
            return None

    def _draw(self, ground: Ground, cell: int, draws: Draws) -> Matrix:
        self.budget.spend(2 + ground.entries(cell) // 4)
        if ground.cells[cell][0] in self.survey.angles:
            return scalar(draws.angle())
        return draws.usual(*ground.shapes[cell])

    def _ground(self, letters: dict[str, int], mood: Mood) -> Ground:
        shares = self._shares(letters, mood) if self.survey.random else [1]
        key = *sorted(letters.items()), *shares
        if key not in self._grounds:
            weights = tuple(fmpq(share, sum(shares)) for share in shares)
            world = World(letters, weights, self.budget, self.survey.uses, self.survey.random)
            self._grounds[key] = Ground(self.survey, self.facts, world)
        return self._grounds[key]

    def _shares(self, letters: dict[str, int], mood: Mood) -> list[int]:
        """The outcomes' weights, up to a factor. With more outcomes than dimensions a covariance can be invertible."""

        def entries(symbol: Symbol) -> int:
            return prod(size if isinstance(size, int) else letters[size] for size in symbol.shape)

        count = max(3, 1 + max(map(entries, self.survey.random)))
        if mood.simple and self.random.random() < 0.6:
            count = 2
        elif self._white:
            # Room for all of them to be uncorrelated, and a power of two, for Hadamard's rational contrasts.
            count = max(4, 1 << sum(map(entries, self._white)).bit_length())
        even = self._white or mood.is_generic or mood.simple or self.random.random() < 0.5
        return [1 if even else self.random.choice((2, 20))] + [1] * (count - 1)

    def _recipes(self, ground: Ground, key: int, exploring: bool) -> Iterator[Recipe]:
        """New ones, for variety or until one works, and then some that have worked."""
        working = self._working.setdefault(key, [])
        for _ in range(int(exploring) if working else len(STANDARD) + 1):
            tried = self._tried[key] = self._tried.get(key, 0) + 1
            again = not working and tried > _PATIENCE and tried % 2
            if tried <= len(STANDARD) or again:
                yield self._standard[(tried - 1) % len(STANDARD)]
            else:
                yield random_recipe(ground, self.random)
        if working:
            yield self.random.choice(working)
            yield working[0]

    def _solved(
        self, ground: Ground, key: int, constraints: list[Constraint], scope: Scope, draws: Draws, exploring: bool
    ) -> Solver | None:
        for recipe in self._recipes(ground, key, exploring):
            if (ground, key, recipe) not in self._plans:
                self._plans[ground, key, recipe] = plan(ground, constraints, recipe)
            nonzero = draws.mood.is_generic and self._tried[key] <= _PATIENCE
            solver = Solver(ground, scope, draws, recipe, nonzero)
            if self._working[key] and recipe not in self._working[key]:
                self.budget.reserve = max(0, self.budget.left - _EXPLORATION)
            try:
                solved = solver.run(constraints, self._plans[ground, key, recipe])
            except Undefined:
                continue
            finally:
                self.budget.reserve = 0
            if solved:
                if recipe not in self._working[key] and (draws.mood.is_generic or not self._working[key]):
                    self._working[key].append(recipe)
                return solver
        return None
