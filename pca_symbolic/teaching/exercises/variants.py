"""A different data set for each student: the smallest covariance matrices first, and then data that have them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import islice, pairwise
from random import Random

import numpy as np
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
_AXES = 8
"""A class has at least so many first axes, none commoner than its share."""


@dataclass(frozen=True)
class Design:
    p: int
    n: int
    ddof: int
    kind: str
    standardize: bool = False
    covariance: bool = False
    """Whether the matrix is given, and no samples."""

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
        if self.standardize and self.p == 2 and self.kind != "rational":
            raise InputError(
                f"--eigenvalues {self.kind}: two standardised variables have the eigenvalues 1 ± r. "
                "Use --variables 3 or 4."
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
    rows: Matrix
    """The samples, or the covariance matrix where that is given."""
    spectrum: tuple[float, ...]
    axis: tuple[float, ...]
    """The first, rounded. Like the spectrum, it only serves to compare variants."""


def variants(design: Design, count: int, seed: int) -> list[Variant]:
    """No two have the same matrix to decompose, and few the same first axis, if the design allows that."""
    # Two standardised variables always have their axes on the diagonals.
    for most in (count // 2 + 1 if design.standardize and design.p == 2 else max(1, count // _AXES), count):
        random = Random(seed)
        if len(chosen := list(islice(_supply(design, most, random), count))) == count:
            # They were made in order of size, and the end of the class list should not get the hardest.
            return random.sample(chosen, count)
    raise InputError(
        f"{count} variants were asked for, but I can make only {len(chosen)} with {design.p} variables, {design.n} "
        f"samples and {design.kind} eigenvalues while the numbers stay small. Ask for fewer, or raise --samples."
    )


def _supply(design: Design, most: int, random: Random) -> Iterator[Variant]:
    """New eigenvalues while small ones last, then the same with other axes, then larger ones.

    At `most` so many have one first axis. Reordering and negating the variables turns the axis, so each matrix takes
    the turn that has been used least.
    """
    axes, matrices, spectra = Counter[tuple[float, ...]](), set[object](), set[tuple[float, ...]]()
    realised = cache(lambda covariance: () if design.covariance else _realised(covariance, design, random))

    def another(covariance: Covariance, *, fresh: bool) -> Variant | None:
        matrix = np.array(covariance.matrix) / (covariance.matrix[0][0] if design.standardize else 1)
        values, vectors = np.linalg.eigh(matrix)
        spectrum = tuple(values.round(6).tolist())
        if fresh and spectrum in spectra:
            return None
        first, changes = vectors[:, -1].round(6).tolist(), signed_permutations(design.p)
        turns = [(_line([first[j] * signs[j] for j in order]), order, signs) for order, signs in changes]
        for axis, order, signs in sorted(random.sample(turns, len(turns)), key=lambda turn: axes[turn[0]]):
            if axes[axis] >= most or (columns := realised(covariance)) is None:
                return None
            turned = tuple(tuple(covariance.matrix[i][j] * signs[i] * signs[j] for j in order) for i in order)
            identity = tuple(Fraction(x, turned[0][0]) for row in turned for x in row) if design.standardize else turned
            if identity not in matrices:
                matrices.add(identity)
                spectra.add(spectrum)
                axes[axis] += 1
                return Variant(
                    _rows(turned, columns and _changed(columns, order, signs), design, random), spectrum, axis
                )
        return None

    waiting: list[Covariance] = []
    square = design.n * design.divisor**design.p if design.n == design.p + 1 else None
    # A whole column that sums to zero has an even sum of squares.
    even = design.divisor % 2 == 1 and not design.covariance
    for above, size in pairwise(size for size in _SIZES if size <= _LARGEST[design.p]):
        pool = covariances(design.p, design.kind, above, size, even=even, square=square)
        # With equal variances the correlations are rational, and the eigenvalues as simple as before.
        pool = [x for x in pool if not design.standardize or len({row[j] for j, row in enumerate(x.matrix)}) == 1]
        random.shuffle(pool)
        yield from filter(None, (another(covariance, fresh=True) for covariance in pool))
        waiting += pool
        while waiting and size >= _COMFORTABLE[design.p]:
            pool, waiting = waiting, []
            for covariance in pool:
                if variant := another(covariance, fresh=False):
                    waiting.append(covariance)
                    yield variant


def with_telling_first_sample(variant: Variant, design: Design) -> Variant:
    """The sample to reconstruct is far both from the mean and from the first axis, so that copying cannot pass."""
    centred = np.array(variant.rows) - np.mean(variant.rows, axis=0)
    centred /= centred.std(axis=0) if design.standardize else 1
    along = (centred @ variant.axis) ** 2
    first = int(np.minimum(along, (centred**2).sum(axis=1) - along).round(3).argmax())
    return replace(variant, rows=(variant.rows[first], *variant.rows[:first], *variant.rows[first + 1 :]))


def _line(axis: list[float]) -> tuple[float, ...]:
    return max(tuple(axis), tuple(-x for x in axis))


def _rows(matrix: Matrix, columns: Matrix, design: Design, random: Random) -> Matrix:
    """Data to be standardised get unequal scales, or standardising would change nothing."""
    scales = random.sample(range(1, design.p + 2), design.p) if design.standardize else [1] * design.p
    if design.covariance:
        return tuple(
            tuple(x * a * b for x, b in zip(row, scales, strict=True)) for row, a in zip(matrix, scales, strict=True)
        )
    room = ((_HIGHEST_MARK - _LOWEST_MARK) // (max(column) - min(column)) for column in columns)
    return _marks(
        tuple(tuple(x * by for x in column) for column, by in zip(columns, map(min, scales, room), strict=True)), random
    )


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
            places = [*order, *[dependent] * (dependent is not None)]
            return tuple(columns[places.index(j)] for j in range(design.p))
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


def _changed(columns: Matrix, order: Vector, signs: Vector) -> Matrix:
    return tuple(columns[j] if signs[j] > 0 else _negated(columns[j]) for j in order)


def _negated(vector: Vector) -> Vector:
    return tuple(-x for x in vector)


def _marks(columns: Matrix, random: Random) -> Matrix:
    marks = []
    for column in columns:
        lowest, highest = _LOWEST_MARK - min(column), _HIGHEST_MARK - max(column)
        mean = random.randint(*(min(max(usual, lowest), highest) for usual in _USUAL_MEANS))
        marks.append([mean + x for x in column])
    return tuple(random.sample(list(zip(*marks, strict=True)), len(columns[0])))
