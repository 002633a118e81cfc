"""Instances of a set of facts: generic ones first, then the degenerate ones on which careless steps fail.

Facts that share no unknown are solved apart, and what is found for them is kept for later claims.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from math import prod
from random import Random

from flint import fmpq

from ..terms.terms import Relation, Symbol
from .draws import GENERIC, MOODS, Draws, Mood
from .evaluation import Cell, Scope, World
from .grounding import Ground, grounded
from .limits import Budget, Undefined
from .matrices import Matrix
from .planning import STANDARD
from .sizes import Sizes
from .solving import solution
from .survey import Binding, Contents, Survey, cases, contents, measure

_ATTEMPT, _EXPLORATION = 40_000, 2_500
"""The most operations for a recipe, and for a new one once another is known to work."""
_PATIENCE = 20
"""How many recipes must fail before a zero vector is accepted in a generic instance."""
_ODD_SIZES = (2, 4, 8, 9, 11, 13, 15, 16, 18, 20, 22, 23)
_SHUFFLED_SIZES = (3, 7, 12, 19)
_LARGER_SIZES = (10,)


@dataclass(frozen=True)
class Instance:
    scope: Scope
    grounds: Sequence[Ground]

    @property
    def values(self) -> dict[Cell, Matrix]:
        return self.scope.world.drawn | self.scope.values


@dataclass
class _Group:
    """Facts that are tied by their unknowns, and the numbers of the recipes that met them."""

    facts: tuple[Contents, ...]
    unknowns: dict[Symbol, None]
    tried: int = 0
    working: list[int] = field(default_factory=list)
    grounds: set[Ground] = field(default_factory=set)


def _groups(facts: Sequence[Contents]) -> list[_Group]:
    groups: list[_Group] = []
    for fact in facts:
        joined = _Group((fact,), dict.fromkeys(fact.unknowns))
        for group in [group for group in groups if not group.unknowns.keys().isdisjoint(fact.unknowns)][::-1]:
            groups.remove(group)
            joined = _Group(
                tuple(sorted(group.facts + joined.facts, key=facts.index)), group.unknowns | joined.unknowns
            )
        groups += [joined] * bool(fact.unknowns)
    return groups


class Sampler:
    def __init__(self, facts: Sequence[Relation], claim: Relation, budget: Budget) -> None:
        self.facts, self.claim, self.budget = list(dict.fromkeys(map(contents, facts))), contents(claim), budget
        self.survey = Survey([*self.facts, self.claim])
        self.sizes = Sizes(self.survey, self.facts, budget)
        self.obstacle = ""
        """Why the last attempt that met an undefined term failed."""
        self._groups, self._random, self._turn, self._allowed = _groups(self.facts), Random(0), 0, budget.left
        given = [symbol for group in self._groups for symbol in group.unknowns if symbol.random]
        fixed = bool(given) and any(("fixed",) in fact.notes for fact in self.facts)
        self._white = given if fixed or len(given) > 1 else []
        self._standard = sorted(range(len(STANDARD)), key=lambda k: fixed and not STANDARD[k].data.startswith("white"))

    def __iter__(self) -> Iterator[Instance | None]:
        """An endless run of attempts. Until there is an instance, stay generic for a while, and vary the sizes."""
        for turn in count():
            usual = self.sizes.spread() if turn == 1 else None
            usual = usual or self.sizes.choose(max(turn - 1, 0), odd=turn > 2 and turn % 2 == 1)
            yield (instance := self.instance(usual, MOODS[turn % len(MOODS)] if turn > 3 else GENERIC))
            if instance:
                break
        fruitful = [usual]
        for turn in count(1):
            place, letters = turn % len(MOODS), usual
            if place in _ODD_SIZES or place in _SHUFFLED_SIZES:
                letters = self.sizes.choose(turn, odd=place in _ODD_SIZES)
            elif place in _LARGER_SIZES:
                letters = self.sizes.spread(smallest=5)
            yield (instance := self.instance(letters, MOODS[place]))
            if not instance:
                yield self.instance(fruitful[turn % len(fruitful)], MOODS[place], exploring=False)
            elif letters not in fruitful:
                fruitful.append(letters)

    def instance(self, letters: dict[str, int] | None, mood: Mood, exploring: bool = True) -> Instance | None:
        self._turn += 1
        try:
            if letters is None:
                raise Undefined("no sizes small enough to try fit the hypotheses")
            weights, values, grounds = self._weights(letters, mood), dict[Cell, Matrix](), []
            for group in self._groups:
                grounds.append(self._ground(group, letters, weights))
                if (found := self._solved(group, grounds[-1], mood, exploring)) is None:
                    return None
                values |= found
        except Undefined as error:
            self.obstacle = str(error)
            return None
        return self.varied(Instance(Scope(World(self.survey, letters, self.budget, weights), values), grounds), mood)

    def varied(self, instance: Instance, mood: Mood) -> Instance:
        """With new values for the cells that no fact constrains, which may copy the others."""
        old, draws = instance.scope, Draws(self._random, mood, self.survey.notes["angle"])
        for value in self._random.sample(list(old.values.values()), len(old.values)) if mood.oddness else ():
            draws.remember(value)
        world = World(self.survey, old.world.letters, self.budget, old.world.weights, draws.cell)
        return Instance(Scope(world, old.values), instance.grounds)

    def cases(self, relation: Contents, world: World) -> list[Binding]:
        return cases(relation, self.survey.extents(relation, world.letters, len(world.weights)))

    def failure(self, instance: Instance) -> Binding | None:
        """Where the claim is certainly false, if anywhere. It must be defined at all of its indices."""
        bindings = self.cases(self.claim, instance.scope.world)
        verdicts = [instance.scope.holds(self.claim.part, binding) for binding in bindings]
        if False in verdicts:
            return bindings[verdicts.index(False)]
        if None in verdicts and self.claim.part.sign in "≠<≺":
            raise Undefined("its sides cannot be told apart")
        return None

    def _ground(self, group: _Group, letters: dict[str, int], weights: tuple[fmpq, ...]) -> Ground:
        self.budget.spend(10 * len(group.facts))
        ground = grounded(
            group.facts,
            tuple([self.survey.extents(fact, letters, len(weights)) for fact in group.facts]),
            tuple({name: letters[name] for fact in group.facts for name in fact.letters}.items()),
            weights,
            tuple([symbol for symbol in self.survey.notes["angle"] if symbol in group.unknowns]),
            self._allowed,
        )
        self.budget.spend(0 if ground in group.grounds else ground.cost)
        group.grounds.add(ground)
        return ground

    def _weights(self, letters: dict[str, int], mood: Mood) -> tuple[fmpq, ...]:
        """Of the outcomes. With more outcomes than dimensions a covariance can be invertible."""

        def entries(symbol: Symbol) -> int:
            return prod(measure(size, letters) for size in symbol.shape)

        if not self.survey.random:
            return (fmpq(1),)
        outcomes = max(3, 1 + max(map(entries, self.survey.random)))
        if mood.simple and self._turn % 3:
            outcomes = 2
        elif self._white:
            # Room for all of them to be uncorrelated, and a power of two, for Hadamard's rational contrasts.
            outcomes = max(4, 1 << sum(map(entries, self._white)).bit_length())
        first = 1 if self._white or mood.is_generic or mood.simple else (1, 2, 1, 20)[self._turn % 4]
        return tuple(fmpq(1 if k else first, first + outcomes - 1) for k in range(outcomes))

    def _recipes(self, group: _Group, exploring: bool) -> Iterator[int]:
        """New ones, for variety or until one works, and then some that have worked."""
        for _ in range(int(exploring) if group.working else len(STANDARD) + 1):
            group.tried += 1
            again = not group.working and group.tried > _PATIENCE and group.tried % 2
            standard = group.tried <= len(STANDARD) or again
            yield self._standard[(group.tried - 1) % len(STANDARD)] if standard else group.tried
        if group.working:
            yield from (group.working[self._turn % len(group.working)], group.working[0])

    def _solved(self, group: _Group, ground: Ground, mood: Mood, exploring: bool) -> dict[Cell, Matrix] | None:
        # Like groups get like values only where the mood asks for copies.
        names = [[symbol.name for symbol in other.unknowns] for other in self._groups[: self._groups.index(group) + 1]]
        salt = "" if mood.special == "copy" else f"{names[-1]}{names.count(names[-1])}"
        for attempt, recipe in enumerate(self._recipes(group, exploring)):
            most = _EXPLORATION if group.working and recipe not in group.working else min(_ATTEMPT, self._allowed // 2)
            nonzero = mood.is_generic and group.tried <= _PATIENCE
            values, cost = solution(ground, recipe, mood, f"{salt} {self._turn} {attempt}", nonzero, most)
            self.budget.spend(cost)
            if values is not None:
                if recipe not in group.working and (mood.is_generic or not group.working):
                    group.working.append(recipe)
                return values
        return None
