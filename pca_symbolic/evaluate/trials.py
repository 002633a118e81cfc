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
_SHUFFLED_SIZES = (3, 7, 12, 19)
_LARGER_SIZES = (10,)


class Trials:
    """An endless run of attempts, each an instance or None."""

    def __init__(self, sampler: Sampler) -> None:
        self._sampler = sampler
        self._fruitful: list[dict[str, int]] = []
        self.obstacle = ""
        """Why the last attempt that met an undefined term failed."""

    def __iter__(self) -> Iterator[Instance | None]:
        yield from self._first()
        for turn in count(1):
            mood = MOODS[turn % len(MOODS)]
            instance = self._attempt(self._letters(turn), mood)
            if instance is None:
                yield None
                instance = self._attempt(self._sampler.random.choice(self._fruitful), mood, exploring=False)
            yield instance

    def _first(self) -> Iterator[Instance | None]:
        """Until there is an instance, stay generic for a while, and vary only the sizes."""
        sizes, random = self._sampler.sizes, self._sampler.random
        for attempt in count():
            spread = sizes.spread(random) if attempt == 1 else None
            letters = spread or sizes.choose(random, max(attempt - 1, 0), odd=attempt > 2 and attempt % 2 == 1)
            instance = self._attempt(letters, MOODS[attempt % len(MOODS) if attempt > 3 else 0])
            yield instance
            if instance is not None:
                return

    def _letters(self, turn: int) -> dict[str, int] | None:
        sizes, random, place = self._sampler.sizes, self._sampler.random, turn % len(MOODS)
        if place in _ODD_SIZES or place in _SHUFFLED_SIZES:
            return sizes.choose(random, turn, odd=place in _ODD_SIZES)
        if place in _LARGER_SIZES:
            return sizes.spread(random, smallest=5)
        return self._fruitful[0]

    def _attempt(self, letters: dict[str, int] | None, mood: Mood, exploring: bool = True) -> Instance | None:
        if letters is None:
            self.obstacle = "no sizes small enough to try fit the hypotheses"
            return None
        try:
            instance = self._sampler.instance(letters, mood, exploring)
        except Undefined as error:
            self.obstacle = str(error)
            return None
        if instance is not None and letters not in self._fruitful:
            self._fruitful.append(letters)
        return instance
