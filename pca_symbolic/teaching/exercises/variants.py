"""A different data set for each student: the smallest covariance matrices first, and then data that have them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from flint import fmpq_mat

from ...errors import InputError
from .columns import centred_columns
from .covariances import KINDS, Covariance, covariances
from .frames import Matrix, Vector, dot, signed_permutations
from .obstruction import obstructed

MOST_SAMPLES = 20
MOST_VARIANTS = 500
_LOWEST_MARK, _HIGHEST_MARK = 1, 99
_USUAL_MEANS = 45, 80
_SIZES = (0, 10, 13, 16, 20, 25, 30, 36, 43, 50, 60, 80, 100, 130, 170, 220, 300, 400, 550, 750, 1000)
"""Bounds on the largest eigenvalue, which are tried in turn."""
_COMFORTABLE = {2: 100, 3: 60, 4: 30}
"""Past this size it is kinder to let two students share their eigenvalues than to make the numbers larger."""
_LARGEST = {2: 1000, 3: 300, 4: 100}
_ATTEMPTS = 40


@dataclass(frozen=True)
class Design:
    p: int
    n: int
    ddof: int
    kind: str

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise InputError(f"--eigenvalues {self.kind}: use one of {', '.join(KINDS)}.")
        if self.p not in _LARGEST:
            raise InputError(
                f"--variables {self.p}: use 2, 3 or 4. One has no axes to find, and more is not hand work."
            )
        if self.kind == "repeated" and self.p == 2:
            raise InputError(
                "--eigenvalues repeated: with 2 variables, equal eigenvalues make the covariance a multiple of the "
                "identity, which leaves nothing to solve. Use --variables 3 or 4."
            )
        if self.n > MOST_SAMPLES:
            raise InputError(f"--samples {self.n}: the limit for work by hand is {MOST_SAMPLES}. Use fewer.")
        if self.n < 3:
            raise InputError(
                f"--samples {self.n}: so few samples show their axis without any working. "
                f"Use {max(3, self.rank + 1)} to {MOST_SAMPLES}."
            )
        if self.n <= self.rank:
            other = ", or --eigenvalues zero" * (self.n == self.p)
            raise InputError(
                f"--samples {self.n}: once centred, {self.n} samples span at most {self.n - 1} dimensions, so they "
                f"cannot give {self.rank} positive eigenvalues. Use --samples {self.rank + 1} or more{other}."
            )

    @property
    def rank(self) -> int:
        return self.p - (self.kind == "zero")

    @property
    def divisor(self) -> int:
        return self.n - self.ddof


@dataclass(frozen=True)
class Variant:
    samples: Matrix
    """One a row."""
    whole: tuple[int, ...]
    """The rational eigenvalues, descending."""
    shared: bool
    """Whether it repeats the eigenvalues of another variant."""


def variants(design: Design, count: int, seed: int) -> list[Variant]:
    """Data sets of marks, no two with the same covariance matrix."""
    random = Random(seed)
    chosen: dict[Matrix, Variant] = {}
    spectra = set()
    for covariance, columns in _supply(design, random):
        if (gram := _gram(columns)) not in chosen:
            chosen[gram] = Variant(_marks(columns, random), covariance.whole, covariance.spectrum in spectra)
            spectra.add(covariance.spectrum)
        if len(chosen) == count:
            # They were made in order of size, and the end of the class list should not get the hardest.
            return random.sample(list(chosen.values()), count)
    raise InputError(
        f"{count} variants were asked for, but I can make only {len(chosen)} with {design.p} variables, {design.n} "
        f"samples and {design.kind} eigenvalues while the numbers stay small. Ask for fewer, or raise --samples."
    )


def _supply(design: Design, random: Random) -> Iterator[tuple[Covariance, Matrix]]:
    """Centred columns: new eigenvalues while small ones last, then the same with other axes, then larger ones."""
    spectra = set()
    waiting: list[Covariance] = []
    families: list[Iterator[tuple[Covariance, Matrix]]] = []
    square = design.n * design.divisor**design.p if design.n == design.p + 1 else None
    for above, most in pairwise(size for size in _SIZES if size <= _LARGEST[design.p]):
        # A whole column that sums to zero has an even sum of squares.
        pool = covariances(design.p, design.kind, above, most, even=design.divisor % 2 == 1, square=square)
        random.shuffle(pool)
        for covariance in pool:
            if covariance.spectrum in spectra:
                waiting.append(covariance)
            elif columns := _realised(covariance, design, random):
                spectra.add(covariance.spectrum)
                families.append(_relabelled(covariance, columns, random))
                yield next(families[-1])
        if most < _COMFORTABLE[design.p]:
            continue
        for covariance in waiting:
            if columns := _realised(covariance, design, random):
                families.append(_relabelled(covariance, columns, random))
                yield next(families[-1])
        for turn in zip(*families, strict=True):
            yield from turn
        waiting, families = [], []


def _realised(covariance: Covariance, design: Design, random: Random) -> Matrix | None:
    matrix, dependent = covariance.matrix, covariance.dependent
    order = sorted((j for j in range(design.p) if j != dependent), key=lambda j: matrix[j][j])
    gram = tuple(tuple(design.divisor * matrix[i][j] for j in order) for i in order)
    if obstructed(gram, design.n):
        return None
    for _ in range(_ATTEMPTS):
        if (columns := centred_columns(gram, design.n, random)) is None:
            continue
        if dependent is not None:
            products = fmpq_mat([[design.divisor * matrix[dependent][j]] for j in order])
            weights = tuple(map(int, fmpq_mat(list(map(list, gram))).solve(products).entries()))
            columns = *columns, tuple(dot(weights, row) for row in zip(*columns, strict=True))
        if _natural(columns, design):
            return columns
    return None


def _natural(columns: Matrix, design: Design) -> bool:
    """Whether the columns fit the range of marks, with no twin samples, and no symmetry that betrays an axis."""
    rows = set(zip(*columns, strict=True))
    if any(max(column) - min(column) > _HIGHEST_MARK - _LOWEST_MARK for column in columns):
        return False
    # On one line there is no room for many different samples close to the mean.
    if len(rows) < (design.n if design.rank > 1 else min(design.n, 3 + design.n // 3)):
        return False
    opposed = sum(any(row) and _negated(row) in rows for row in rows)
    if opposed and (2 * opposed > len(rows) if design.rank > 1 else opposed >= len(rows) - 1):
        return False
    if design.rank == 1 or len({tuple(sorted(map(abs, column))) for column in columns}) == design.p:
        return True
    images = (_changed(columns, *change) for change in signed_permutations(design.p)[1:])
    return not any(
        rows in (set(zip(*image, strict=True)), set(zip(*map(_negated, image), strict=True))) for image in images
    )


def _relabelled(covariance: Covariance, columns: Matrix, random: Random) -> Iterator[tuple[Covariance, Matrix]]:
    """The columns in every order and with every sign. Marks tend to rise together, so such signs come first."""
    gram, p = _gram(columns), len(columns)
    changes = list(signed_permutations(p))
    random.shuffle(changes)
    signs = dict.fromkeys(sign for _, sign in changes)
    agreement = {sign: dot(sign, tuple(dot(row, sign) for row in gram)) for sign in signs}
    for order, sign in sorted(changes, key=lambda change: -agreement[change[1]]):
        yield covariance, _changed(columns, order, sign)


def _changed(columns: Matrix, order: Vector, signs: Vector) -> Matrix:
    return tuple(columns[j] if signs[j] > 0 else _negated(columns[j]) for j in order)


def _negated(vector: Vector) -> Vector:
    return tuple(-x for x in vector)


def _gram(columns: Matrix) -> Matrix:
    return tuple(tuple(dot(a, b) for b in columns) for a in columns)


def _marks(columns: Matrix, random: Random) -> Matrix:
    marks = []
    for column in columns:
        lowest, highest = _LOWEST_MARK - min(column), _HIGHEST_MARK - max(column)
        mean = random.randint(*(min(max(usual, lowest), highest) for usual in _USUAL_MEANS))
        marks.append([mean + x for x in column])
    return tuple(random.sample(list(zip(*marks, strict=True)), len(columns[0])))
