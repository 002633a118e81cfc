"""A counterexample that a reader can check by hand: the smallest sizes, then the simplest entries."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice, product

from flint import fmpq

from .draws import Mood
from .limits import TooLarge, Undefined
from .matrices import matrix
from .numbers import ONE, ZERO, bits
from .sampling import Instance, Sampler

_MOODS = [Mood(entries, simple=True) for entries in ((1, 2), (0, 1), (-1, 0, 1, 2), (-2, -1, 1, 2, 3))]
_MOST_SIZES = 14
_BUDGET = 25_000


def shrunk(sampler: Sampler, found: Instance) -> Instance:
    sampler.budget.left = _BUDGET
    with suppress(TooLarge):
        found = next(_redrawn(sampler, found), found)
    sampler.budget.left = _BUDGET // 2
    with suppress(TooLarge):
        for simpler in _simplifications(sampler, found):
            found = simpler
    return found


def _redrawn(sampler: Sampler, found: Instance) -> Iterator[Instance]:
    letters = dict(found.scope.world.letters)
    choices = islice(product(*(range(1, min(size, 4) + 1) for size in letters.values())), 1024)
    ordered = (dict(zip(letters, s, strict=True)) for s in sorted(choices, key=lambda s: (max(s or [0]), sum(s))))
    smaller = (sizes for sizes in ordered if sizes != letters and sampler.sizes.allow(sizes))
    for sizes, mood in ((sizes, mood) for sizes in chain(islice(smaller, _MOST_SIZES), [letters]) for mood in _MOODS):
        with suppress(Undefined):
            instance = sampler.instance(sizes, mood, exploring=False)
            fails = instance and sampler.failure(instance) is not None
            if instance and fails and (sizes != letters or _length(instance) < _length(found)):
                yield instance


def _length(instance: Instance) -> int:
    return sum(bits(x) if type(x) is fmpq else 12 for value in instance.values.values() for x in value.entries())


def _simplifications(sampler: Sampler, found: Instance) -> Iterator[Instance]:
    """Each a little simpler than the one before: an entry becomes 0, 1, or whole."""
    for cell, value in found.values.items():
        grounds = [ground for ground in found.grounds if cell in ground.cells]
        for position, old in enumerate(value.entries()):
            entries = found.scope.lookup(cell).entries()
            for new in (ZERO, ONE, -ONE, fmpq(2), *([fmpq(old.round())] if type(old) is fmpq else [])):
                if type(old) is fmpq and old == new:
                    break
                entries[position] = new
                scope = found.scope.changing({cell: matrix(value.nrows(), value.ncols(), entries)})
                with suppress(Undefined):
                    simpler = Instance(scope, found.grounds)
                    if all(ground.satisfied(scope) for ground in grounds) and sampler.failure(simpler) is not None:
                        yield (found := simpler)
                        break
