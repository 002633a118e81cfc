"""Try a claim on exact instances of the facts. The same input always gives the same result.

A counterexample satisfies every fact exactly, and the claim is defined and certainly false on it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from flint import arb, ctx

from ..terms.terms import Relation, Term
from .evaluation import OUTCOME, Scope, World
from .judging import Failure, failure
from .limits import PRECISION, Budget, TooLarge, Undefined
from .numbers import ONE, ball
from .sampling import Instance, Sampler
from .shrinking import shrunk
from .spelling import spell, spell_cell
from .survey import Survey
from .trials import MOODS, Trials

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


def examine(facts: Sequence[Relation], claim: Relation, trials: int = 24, shrink: bool = True) -> Examination:
    try:
        with ctx.workprec(PRECISION):
            sampler = Sampler(facts, [claim], Budget(_BUDGET if trials > 2 else _BUDGET // (4 if shrink else 12)))
            held, found, reason = _tried(sampler, trials)
            if sampler.survey.opaque:
                unknown = f"{sampler.survey.opaque[0].name} depends on other symbols in an unknown way"
                return Examination(held, None, unknown if found else reason, bool(found))
            if held and not found and trials > 2 and claim.sign != "=":
                sampler, found = _aimed(facts, claim) or (sampler, None)
            if found:
                return Examination(held, _counterexample(sampler, shrunk(sampler, found) if shrink else found))
            return Examination(held, None, reason)
    except TooLarge as error:
        return Examination(0, None, str(error))
    except RecursionError:
        return Examination(0, None, "the formulas are nested too deeply to try")
    except ValueError:
        return Examination(0, None, "the shapes do not fit")


def numeric_value(term: Term) -> list[list[arb]] | None:
    """Tight enclosures of the entries of a term that has no undefined symbol and no letter."""
    try:
        with ctx.workprec(PRECISION):
            survey = Survey([Relation("=", term, term)])
            if survey.letters:
                return None
            value = Scope(World({}, (ONE,), Budget(_BUDGET), survey.uses, survey.random), {}).value(term, {})
            return [[ball(x) for x in row] for row in value.tolist()]
    except (TooLarge, Undefined, RecursionError, ValueError):
        return None


def _tried(sampler: Sampler, trials: int) -> tuple[int, Failure | None, str]:
    held, reason = 0, ""
    try:
        for instance, counts in _instances(sampler, trials):
            try:
                if found := failure(instance):
                    return held, found, ""
            except Undefined as error:
                reason = f"the claim has no value on the instances tried: {error}"
                continue
            if not held:
                # Most of the budget is for finding a first instance.
                sampler.budget.left = min(sampler.budget.left, _BUDGET_OF_A_TRIAL * max(trials, 20))
            held += counts
            if held >= trials or not (sampler.survey.letters or instance.ground.cells):
                break
    except (TooLarge, Undefined) as error:
        reason = reason or str(error)
    return held, None, "" if held else reason or "no instance of the hypotheses was found"


def _aimed(facts: Sequence[Relation], claim: Relation) -> tuple[Sampler, Failure] | None:
    """An inequality may fail only where no draw lands, so solve for that place as if it were one more fact."""
    if claim.sign == "⪯":
        return None
    strict = claim.sign != "≤"
    contrary = Relation("=" if strict else "<", claim.right, claim.left)
    with suppress(TooLarge):
        sampler = Sampler([*facts, contrary], [claim], Budget(_BUDGET_OF_A_TRIAL * (10 if strict else 1)))
        for instance in filter(None, islice(Trials(sampler), _SPARE_ATTEMPTS)):
            with suppress(Undefined):
                if found := failure(instance):
                    return sampler, found
    return None


def _instances(sampler: Sampler, trials: int) -> Iterator[tuple[Instance, bool]]:
    """Each with whether it counts as a trial. An inequality fails on a small set, so it gets cheap extra ones."""
    run, found = Trials(sampler), False
    for instance in islice(run, trials + trials // 2 + _SPARE_ATTEMPTS):
        if instance is not None:
            yield instance, True
            if found and trials > 2 and sampler.survey.relations[-1].sign != "=" and instance.ground.free:
                for mood in sampler.random.sample(MOODS, _VARIATIONS):
                    if varied := sampler.varied(instance, mood):
                        yield varied, False
            found = True
    if not found and run.obstacle:
        raise Undefined(f"no instance was found: {run.obstacle}")


def _counterexample(sampler: Sampler, found: Failure) -> Counterexample:
    ground, scope, claim = found.instance.ground, found.instance.scope, sampler.survey.relations[-1]
    sampler.budget.left = _BUDGET
    letters, order = ground.world.letters, sampler.survey.symbols
    cells = sorted(ground.cells, key=lambda cell: (order.index(cell[0]), cell[1:]))
    values: dict[str, str] = {}
    for cell in cells:
        name = spell_cell(cell)
        while name in values:
            name += " (redefined)"
        values[name] = spell(scope.values[cell])
    if sampler.survey.random:
        values |= {f"P(\\omega_{{{k}}})": str(weight) for k, weight in enumerate(ground.world.weights, 1)}
    indices = {name: letters[name] for name in sampler.sizes.fixed}
    indices |= {"\\omega" if variable == OUTCOME else variable.name: k for variable, k in found.binding.items()}
    return Counterexample(
        {name: letters[name] for name in sampler.survey.letters if name not in sampler.sizes.fixed},
        values,
        indices,
        spell(scope.value(claim.left, found.binding)),
        spell(scope.value(claim.right, found.binding)),
    )
