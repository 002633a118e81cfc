"""A counterexample that a reader can check by hand: the smallest sizes, then the simplest entries."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product

from flint import fmpq

from .draws import Mood
from .judging import Failure, failure
from .limits import TooLarge, Undefined
from .matrices import matrix
from .numbers import ONE, ZERO, bits
from .sampling import Instance, Sampler

_MOODS = (
    Mood((1, 2), simple=True),
    Mood((0, 1), simple=True),
    Mood((-1, 0, 1, 2), simple=True),
    Mood((-2, -1, 1, 2, 3), simple=True),
)
_MOST_SIZES = 14
_BUDGET = 25_000


def shrunk(sampler: Sampler, found: Failure) -> Failure:
    sampler.budget.left = _BUDGET
    with suppress(TooLarge):
        for letters in _smaller_sizes(sampler, dict(found.instance.ground.world.letters)):
            if smaller := _redrawn(sampler, letters, found):
                found = smaller
                break
    sampler.budget.left = _BUDGET // 2
    with suppress(TooLarge):
        for simpler in _simplifications(sampler, found):
            found = simpler
    return found


def _smaller_sizes(sampler: Sampler, letters: dict[str, int]) -> Iterator[dict[str, int]]:
    choices = islice(product(*(range(1, min(size, 4) + 1) for size in letters.values())), 1024)
    ordered = (
        dict(zip(letters, sizes, strict=True)) for sizes in sorted(choices, key=lambda s: (max(s or [0]), sum(s)))
    )
    allowed = (s for s in ordered if s != letters and sampler.sizes.are_likely(s) and sampler.sizes.allow(s))
    yield from islice(allowed, _MOST_SIZES)
    yield letters


def _redrawn(sampler: Sampler, letters: dict[str, int], found: Failure) -> Failure | None:
    for mood in _MOODS:
        with suppress(Undefined):
            instance = sampler.instance(letters, mood, exploring=False)
            if instance is not None and (result := failure(instance)):
                same = letters == found.instance.ground.world.letters
                if not same or _length(instance) < _length(found.instance):
                    return result
    return None


def _length(instance: Instance) -> int:
    values = instance.scope.values.values()
    return sum(bits(x) if type(x) is fmpq else 12 for value in values for x in value.entries())


def _simplifications(sampler: Sampler, found: Failure) -> Iterator[Failure]:
    """Each a little simpler than the one before: an entry becomes 0, 1, or whole."""
    ground = found.instance.ground
    for cell, (rows, columns) in zip(ground.cells, ground.shapes, strict=True):
        for position in range(rows * columns):
            entries = found.instance.scope.values[cell].entries()
            old = entries[position]
            for new in (ZERO, ONE, -ONE, fmpq(2), *([fmpq(old.round())] if type(old) is fmpq else [])):
                if type(old) is fmpq and old == new:
                    break
                entries[position] = new
                instance = Instance(ground, found.instance.scope.changing({cell: matrix(rows, columns, entries)}))
                with suppress(Undefined):
                    if sampler.satisfies(instance) and (simpler := failure(instance)):
                        found = simpler
                        yield found
                        break
