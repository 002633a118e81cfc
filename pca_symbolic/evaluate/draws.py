"""Random rational matrices, generic or with a structure that hypotheses often ask for."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from random import Random

from flint import fmpq, fmpq_mat

from ..terms.terms import Symbol
from .evaluation import Cell, World
from .matrices import Matrix, diagonal, identity, scalar, scaled, single_entry
from .numbers import PI, Angle, Number


@dataclass(frozen=True)
class Mood:
    """How values are drawn in one trial."""

    entries: tuple[int, ...] = (-5, -4, -3, -2, -1, 1, 2, 3, 4, 5, 6, 7)
    oddness: float = 0
    """The chance that a cell takes a special value."""
    special: str = ""
    """The kind of special value, if it is the same for all."""
    simple: bool = False
    """Values are meant to be read."""

    @property
    def is_generic(self) -> bool:
        return not self.oddness and 0 not in self.entries


GENERIC = Mood()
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
SPECIALS = (
    "zero",
    "identity",
    "copy",
    "copy",
    "multiple",
    "small",
    "large",
    "low rank",
    "definite",
    "skew",
    "ones",
    "axis",
    "near",
    "orthonormal",
    "diagonal",
)
CURVED_SQUARES = (
    "orthonormal",
    "idempotent",
    "projector",
    "involution",
    "reflection",
    "low rank",
    "nilpotent",
    "generic",
    "definite",
    "diagonal",
    "identity",
)


class Draws:
    def __init__(self, random: Random, mood: Mood, angles: Collection[Symbol]) -> None:
        self.random, self.mood, self._angles = random, mood, angles
        self._earlier: dict[tuple[int, int], Matrix] = {}

    def cell(self, world: World, cell: Cell) -> Matrix:
        rows, columns = world.shape(cell[0])
        world.budget.spend(2 + rows * columns // 4)
        return scalar(self.angle()) if cell[0] in self._angles else self.usual(rows, columns)

    def usual(self, rows: int, columns: int) -> Matrix:
        mood, style = self.mood, "generic"
        if mood.oddness and self.random.random() < mood.oddness:
            style = mood.special or self.random.choice(SPECIALS)
        return self.remember(self.styled(style, rows, columns))

    def remember(self, value: Matrix) -> Matrix:
        """Later special values may copy it."""
        self._earlier[value.nrows(), value.ncols()] = value
        return value

    def generic(self, rows: int, columns: int) -> Matrix:
        if rows == 1 == columns and self.mood.is_generic and not self.mood.simple:
            # Whole numbers from a short list would often tie, or be 1.
            return scalar(self.random.choice(self.mood.entries) + fmpq(self.random.randint(1, 6), 7))
        return fmpq_mat(rows, columns, self.random.choices(self.mood.entries, k=rows * columns))

    def angle(self) -> Number:
        if self.mood.simple or self.random.random() < self.mood.oddness:
            return PI * fmpq(self.random.choice((0, 2, 3, 3, 4, 6, 6, 8, 12, -3, -6, 18)), 12)
        # Four times, so that half of the angle is exact too.
        tangent = fmpq(self.random.randint(1, 10), 11)
        return Angle({tangent: fmpq(self.random.choice((4, 4, -4, 8)))})

    def orthogonal(self, size: int) -> Matrix:
        """A signed permutation, turned by reflections."""
        result = fmpq_mat(size, size)
        for row, column in enumerate(self.random.sample(range(size), size)):
            result[row, column] = self.random.choice((1, 1, 1, -1) if self.mood.simple else (1, -1))
        turns = self.random.choice((0, 0, 1)) if self.mood.simple else min(size - 1, 3)
        for _ in range(0 if self.random.random() < self.mood.oddness / 3 else turns):
            entries = (1, 2) if self.mood.simple else (-3, -2, -1, 1, 2, 3, 4)
            result = result * reflection(fmpq_mat(size, 1, self.random.choices(entries, k=size)))
        return result

    def spectrum(self, size: int) -> list[int]:
        """Descending, and negative only if all entries are. Only an odd mood has ties and zeros."""
        if self.mood.special == "identity":
            return [2] * size
        if max(self.mood.entries) < 0:
            return sorted(self.random.sample(range(-size - 4, 0), size), reverse=True)
        if self.mood.is_generic:
            return sorted(self.random.sample(range(1 if self.mood.simple else 2, size + 5), size), reverse=True)
        return sorted(self.random.choices((0, 1, 1, 2, 2, 3), k=size), reverse=True)

    def definite(self, size: int, strictly: bool) -> Matrix:
        factor = self.generic(size, size if strictly or self.mood.is_generic else self.random.randint(1, size))
        return factor * factor.transpose() + identity(size) * int(strictly)

    def styled(self, style: str, rows: int, columns: int) -> Matrix:
        random, least = self.random, min(rows, columns)
        earlier = self._earlier.get((rows, columns))
        match style:
            case "zero":
                return fmpq_mat(rows, columns)
            case "identity":
                return identity(rows, columns)
            case "ones":
                return fmpq_mat(rows, columns, [1] * (rows * columns))
            case "axis":
                return single_entry(rows, columns, random.randrange(rows * columns))
            case "diagonal":
                return diagonal(rows, columns, random.choices(self.mood.entries, k=least))
            case "copy" if earlier is not None:
                return earlier
            case "multiple" if earlier is not None:
                return scaled(earlier, fmpq(random.choice((-4, -2, -2, -1, 1, 3, 4)), 2))
            case "near" if earlier is not None:
                return earlier + self.generic(rows, columns) / 50
            case "small":
                return self.generic(rows, columns) / random.choice((8, 8, 20, 1000))
            case "large":
                return self.generic(rows, columns) * random.choice((10, 1000))
            case "low rank" if least > 1:
                rank = random.randint(1, least - 1)
                return self.generic(rows, rank) * self.generic(rank, columns)
            case "orthonormal":
                size = max(rows, columns)
                return identity(rows, size) * self.orthogonal(size) * identity(size, columns)
        return self._square(style, rows) if rows == columns else self.generic(rows, columns)

    def _square(self, style: str, size: int) -> Matrix:
        if style == "definite":
            return self.definite(size, strictly=self.mood.is_generic)
        if style == "skew":
            square = self.generic(size, size)
            return square - square.transpose()
        if style not in ("idempotent", "projector", "involution", "reflection", "nilpotent"):
            return self.generic(size, size)
        basis = self.orthogonal(size) if style in ("projector", "reflection") else self.generic(size, size)
        if not basis.det():
            basis = identity(size)
        rank = self.random.randint(1, max(1, size - 1)) if self.mood.is_generic else self.random.randint(0, size)
        other = -1 if style in ("involution", "reflection") else 0
        core = diagonal(size, size, [1] * rank + [other] * size)
        return basis * (single_entry(size, size, size - 1) if style == "nilpotent" else core) * basis.inv()


def reflection(normal: Matrix) -> Matrix:
    length = (normal.transpose() * normal)[0, 0]
    return identity(normal.nrows()) - normal * normal.transpose() * (2 / length if length else 0)
