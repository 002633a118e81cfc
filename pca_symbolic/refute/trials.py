"""The order of trials: generic instances first, then the degenerate ones on which careless steps fail."""

from collections.abc import Iterator
from itertools import count

from .draws import GENERIC, Mood
from .limits import Undefined
from .sampling import Instance, Sampler

_SMALL = (-1, 0, 0, 1, 1, 2)
_POSITIVE = (1, 2, 3, 4, 5)
MOODS = (
    GENERIC,
    GENERIC,
    Mood(_SMALL),
    GENERIC,
    Mood(oddness=0.5),
    Mood(oddness=1, special="copy"),
    Mood(_POSITIVE, oddness=1, special="definite"),
    Mood(oddness=1, special="small"),
    GENERIC,
    Mood(oddness=0.4, special="zero"),
    Mood(oddness=1, special="identity"),
    Mood(_SMALL, oddness=0.3),
    Mood(oddness=1, special="multiple"),
    Mood((-1, -2, -3, -4)),
    Mood(oddness=0.5, special="large"),
    Mood(oddness=0.7, special="low rank"),
    Mood(_POSITIVE),
    Mood(oddness=0.5, special="small"),
    Mood(oddness=0.9),
    Mood(oddness=0.7, special="skew"),
    Mood((0, 1)),
    Mood(oddness=0.8, special="near"),
    Mood(oddness=0.3, special="zero"),
    Mood(oddness=0.6),
)
_ODD_SIZES = (2, 4, 8, 9, 11, 13, 15, 16, 18, 20, 22, 23)
_LARGER_SIZES = (10, 21)


class Trials:
    """An endless run of attempts, each an instance or None."""

    def __init__(self, sampler: Sampler) -> None:
        self._sampler = sampler
        self.obstacle = ""
        """Why the last attempt that met an undefined term failed."""

    def __iter__(self) -> Iterator[Instance | None]:
        sampler, found, failures = self._sampler, 0, 0
        for attempt in count():
            # Until there is an instance, stay generic for a while, and vary only the sizes.
            turn = (found + failures // 2 if found else 0 if attempt < 4 else attempt) % len(MOODS)
            odd = turn in _ODD_SIZES or (not found and attempt == 3)
            order = attempt if failures and not found else 0 if turn < 2 or turn % 2 == 0 and not odd else turn
            letters = sampler.sizes.choose(sampler.random, order if attempt > 1 else 0, odd)
            instance = None
            if letters is not None:
                larger = {name: size + 2 * (size < 5) for name, size in letters.items()}
                if turn in _LARGER_SIZES and sampler.sizes.allow(larger) and sampler.sizes.are_likely(larger):
                    letters = larger
                try:
                    instance = sampler.instance(letters, MOODS[turn])
                except Undefined as error:
                    self.obstacle = str(error)
            found, failures = found + (instance is not None), failures + (instance is None)
            yield instance
