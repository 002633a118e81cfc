"""Try a claim on exact instances of the facts. The same input always gives the same result.

A counterexample satisfies every fact exactly, and the claim is defined and certainly false on it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from flint import arb, ctx

from ..terms.terms import Relation, Term
from .draws import MOODS
from .evaluation import Scope, World
from .limits import PRECISION, Budget, TooLarge, Undefined
from .matrices import Matrix
from .numbers import Number, ball
from .sampling import Instance, Sampler
from .shrinking import shrunk
from .survey import OUTCOME, Contents, Survey

_BUDGET = 400_000
_BUDGET_OF_A_TRIAL = 4_000
_SPARE_ATTEMPTS = 16
_VARIATIONS = 3


@dataclass(frozen=True)
class Counterexample:
    sizes: dict[str, int]
    values: dict[str, str]
    """By name. A random symbol has a value at each outcome ω, whose probabilities are here too."""
    indices: dict[str, int]
    left: str
    right: str


@dataclass(frozen=True)
class Examination:
    held: int
    """How many instances satisfy every fact, with the claim defined and true."""
    counterexample: Counterexample | None = None
    reason: str = ""
    """Why there was no instance or no verdict."""
    doubted: bool = False
    """It failed on an instance that is no counterexample, because an opaque symbol was given a value freely."""
    cost: int = 0
    """In operations."""


def examine(
    facts: Sequence[Relation], claim: Relation, trials: int = 24, shrink: bool = True, most: int = 0
) -> Examination:
    """`most` is the budget, if it is not to be the usual one."""
    budget = Budget(most or (_BUDGET if trials > 2 else _BUDGET // (4 if shrink else 12)))
    allowed, found = budget.left, _examined(facts, claim, trials, shrink, budget)
    return replace(found, cost=max(budget.spent, allowed * ("budget" in found.reason)))


def _examined(facts: Sequence[Relation], claim: Relation, trials: int, shrink: bool, budget: Budget) -> Examination:
    try:
        with ctx.workprec(PRECISION):
            sampler = Sampler(facts, claim, budget)
            held, found, reason = _tried(sampler, trials)
            if opaque := [symbol.name for symbol in sampler.survey.symbols if symbol.opaque]:
                unknown = f"{opaque[0]} depends on other symbols in an unknown way"
                return Examination(held, None, unknown if found else reason, bool(found))
            if held and not found and trials > 2 and claim.sign not in "=⪯":
                sampler, found = _aimed(facts, claim)
            if found:
                return Examination(held, _counterexample(sampler, shrunk(sampler, found) if shrink else found))
            return Examination(held, None, reason)
    except (TooLarge, Undefined) as error:
        return Examination(0, None, str(error))
    except RecursionError:
        return Examination(0, None, "the formulas are nested too deeply to try")
    except ValueError:
        return Examination(0, None, "the shapes do not fit")


def numeric_value(term: Term) -> list[list[arb]] | None:
    """Tight enclosures of the entries of a term that has no undefined symbol and no letter."""
    try:
        with ctx.workprec(PRECISION):
            value = Scope(World(Survey([Contents(term)]), {}, Budget(_BUDGET))).value(term, {})
            return [[ball(x) for x in row] for row in value.tolist()]
    except (TooLarge, Undefined, RecursionError, ValueError):
        return None


def _tried(sampler: Sampler, trials: int) -> tuple[int, Instance | None, str]:
    held, reason = 0, ""
    try:
        for instance, counts in _instances(sampler, trials):
            try:
                if sampler.failure(instance) is not None:
                    return held, instance, ""
            except Undefined as error:
                reason = f"the claim has no value on the instances tried: {error}"
                continue
            if not held:
                # Most of the budget is for finding a first instance.
                sampler.budget.left = min(sampler.budget.left, _BUDGET_OF_A_TRIAL * max(trials, 20))
            held += counts
            if held >= trials or not (sampler.survey.letters or instance.values):
                break
    except TooLarge as error:
        reason = reason or str(error)
    obstacle = f"no instance was found: {sampler.obstacle}" if sampler.obstacle else ""
    return held, None, "" if held else reason or obstacle or "no instance of the hypotheses was found"


def _instances(sampler: Sampler, trials: int) -> Iterator[tuple[Instance, bool]]:
    """Each with whether it counts as a trial. An inequality fails on a small set, so it gets cheap extra ones."""
    for turn, instance in enumerate(filter(None, islice(sampler, trials + trials // 2 + _SPARE_ATTEMPTS))):
        yield instance, True
        if turn and trials > 2 and sampler.claim.part.sign != "=" and instance.scope.world.drawn:
            for k in range(_VARIATIONS):
                yield sampler.varied(instance, MOODS[(5 * turn + 7 * k) % len(MOODS)]), False


def _aimed(facts: Sequence[Relation], claim: Relation) -> tuple[Sampler, Instance | None]:
    """An inequality may fail only where no draw lands, so solve for that place as if it were one more fact."""
    strict = claim.sign != "≤"
    contrary = Relation("=" if strict else "<", claim.right, claim.left)
    sampler = Sampler([*facts, contrary], claim, Budget(_BUDGET_OF_A_TRIAL * (10 if strict else 1)))
    return sampler, _tried(sampler, 1)[1]


def _counterexample(sampler: Sampler, found: Instance) -> Counterexample:
    """From the values alone: nothing that was computed on the way to them is trusted."""
    survey, letters, weights = sampler.survey, found.scope.world.letters, found.scope.world.weights
    scope = Scope(World(survey, letters, Budget(10 * _BUDGET), weights), found.values)
    binding = sampler.failure(Instance(scope, ()))
    verdicts = [scope.holds(fact.part, case) for fact in sampler.facts for case in sampler.cases(fact, scope.world)]
    if binding is None or False in verdicts:
        raise Undefined("a counterexample failed its second check")
    order, values = list(survey.symbols), {}
    for cell in sorted(scope.values, key=lambda cell: (order.index(cell[0]), cell[1:])):
        symbol, member, outcome = cell
        name = symbol.name + f"_{{{','.join(map(str, member))}}}" * bool(member)
        name += f"(\\omega_{{{outcome}}})" * bool(outcome)
        while name in values:
            name += " (redefined)"
        values[name] = _spelled(scope.values[cell])
    if survey.random:
        values |= {f"P(\\omega_{{{k}}})": str(weight) for k, weight in enumerate(weights, 1)}
    indices = {name: letters[name] for name in sampler.sizes.fixed}
    indices |= {"\\omega" if variable == OUTCOME else variable.name: k for variable, k in binding.items()}
    sizes = {name: letters[name] for name in survey.letters if name not in sampler.sizes.fixed}
    left, right = (_spelled(scope.value(side, binding)) for side in (sampler.claim.part.left, sampler.claim.part.right))
    return Counterexample(sizes, values, indices, left, right)


def _spelled(value: Matrix) -> str:
    def number(x: Number) -> str:
        return str(x) if type(x) is not arb else "≈ 0" if x.contains(0) else f"≈ {x.str(15, radius=False)}"

    rows = [", ".join(map(number, row)) for row in value.tolist()]
    return rows[0] if value.nrows() == 1 == value.ncols() else f"[[{'], ['.join(rows)}]]"
