"""Whole centred columns with given sums of products.

Given the earlier columns, the next lies on a sphere. Its head is a random point of that sphere, rounded, which is
why the data look like a sample. Its last few entries are then solved for: their sum, their sum of squares and their
products with the earlier columns are all known. Floating point only proposes; whole numbers decide.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import permutations
from math import fsum, isqrt, sqrt
from operator import mul
from random import Random

import numpy as np
from numpy.typing import NDArray

from .frames import Matrix, Vector, dot

_HEADS = 16
_RADIX = 1 << 19
"""Above twice any sum of products, so that three of them pack into one machine integer."""


def centred_columns(gram: Matrix, n: int, random: Random) -> Matrix | None:
    """One attempt at n samples with this positive definite Gram matrix, a column at a time."""
    columns: list[Vector] = []
    for k, row in enumerate(gram):
        if (column := _next_column(columns, row[:k], row[k], n, random)) is None:
            return None
        columns.append(column)
    return tuple(columns)


def _next_column(earlier: list[Vector], products: Vector, norm: int, n: int, random: Random) -> Vector | None:
    length = min(n, len(earlier) + 3)
    packed = tuple(sum(column[i] * _RADIX**k for k, column in enumerate(earlier)) for i in range(n))
    target = sum(x * _RADIX**k for k, x in enumerate(products))
    # Samples near the mean make the finest adjustments, so they are the ones to solve for.
    order = sorted(range(n), key=lambda i: (-sum(column[i] ** 2 for column in earlier), random.random()))
    free, solved = order[: n - length], order[n - length :]
    orders = _orders(length)
    weights = np.array([packed[i] for i in solved], dtype=np.int64)[orders].T
    points = _sphere(earlier, products, norm, n, random)
    for _ in range(_HEADS if free else 1):
        point = next(points) if free else []
        head = tuple(round(point[i]) for i in free)
        tails = _ascending(length, -sum(head), norm - dot(head, head))
        hits = np.flatnonzero(tails @ weights == target - dot(head, tuple(packed[i] for i in free)))
        if len(hits):
            tail, arrangement = divmod(int(hits[random.randrange(len(hits))]), len(orders))
            places = [*free, *(solved[j] for j in orders[arrangement])]
            return tuple(x for _, x in sorted(zip(places, [*head, *tails[tail].tolist()], strict=True)))
    return None


def _sphere(earlier: list[Vector], products: Vector, norm: int, n: int, random: Random) -> Iterator[list[float]]:
    """Random real centred columns with these products and this sum of squares."""
    basis, centre = [[1 / sqrt(n)] * n], [0.0] * n
    for column, product in zip(earlier, products, strict=True):
        unit = _unit_normal(list(map(float, column)), basis)
        step = (product - fsum(map(mul, centre, column))) / fsum(map(mul, unit, column))
        centre = [x + step * u for x, u in zip(centre, unit, strict=True)]
        basis.append(unit)
    radius = sqrt(norm - fsum(map(mul, centre, centre)))
    while True:
        unit = _unit_normal([random.random() + random.random() for _ in range(n)], basis)
        yield [x + radius * u for x, u in zip(centre, unit, strict=True)]


def _unit_normal(vector: list[float], basis: list[list[float]]) -> list[float]:
    for unit in basis:
        share = fsum(map(mul, vector, unit))
        vector = [x - share * u for x, u in zip(vector, unit, strict=True)]
    length = sqrt(fsum(map(mul, vector, vector)))
    return [x / length for x in vector]


@cache
def _orders(length: int) -> NDArray[np.int64]:
    return np.array(list(permutations(range(length))), dtype=np.int64)


def _ascending(length: int, total: int, norm: int) -> NDArray[np.int64]:
    """All ascending whole vectors with this sum and this sum of squares, one a row."""
    shift, rest = divmod(total, length)
    return _near_zero(length, rest, norm - 2 * shift * total + length * shift * shift) + shift


@lru_cache(maxsize=1 << 14)
def _near_zero(length: int, total: int, norm: int) -> NDArray[np.int64]:
    return np.array(list(_from(-norm, length, total, norm)), dtype=np.int64).reshape(-1, length)


def _from(least: int, length: int, total: int, norm: int) -> Iterator[Vector]:
    spread = length * norm - total * total
    if spread < 0:
        return
    if length == 2:
        gap = isqrt(spread)
        if gap * gap == spread and (low := (total - gap) // 2) >= least:
            yield low, low + gap
        return
    # The smallest entry is farthest from the mean when the others are equal, and nearest when all but one equal it.
    lowest, highest = ((total - isqrt(x)) // length for x in (spread * (length - 1), spread // (length - 1)))
    for first in range(max(least, lowest), highest + 1):
        for rest in _from(first, length - 1, total - first, norm - first * first):
            yield first, *rest
