"""Whole covariance matrices with chosen eigenvalues.

On a frame of orthogonal whole axes u, the matrix is the sum of λ u uᵀ / |u|². Whether that is whole depends only on
the gaps between the eigenvalues, so the gaps are found first, and any whole multiple of I is added afterwards.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from math import isqrt, lcm, prod

import numpy as np

from .frames import Matrix, dot, frames

KINDS = ("rational", "surd", "repeated", "zero")
_COUPLINGS = (1, -1, 2, -2, 3, -3)


@dataclass(frozen=True)
class Covariance:
    matrix: Matrix
    dependent: int | None = None
    """With a zero eigenvalue, a variable that is a whole combination of the rest."""


def covariances(p: int, kind: str, above: int, most: int, *, even: bool, square: int | None) -> list[Covariance]:
    """The matrices whose largest eigenvalue is in (above, most], in which no variable stands apart from the others.

    With `even` the variances are even. With `square`, that number times the determinant is a square.
    """
    found: dict[Matrix, Covariance] = {}
    for frame in frames(p):
        for gaps, base in _gaps(frame, most, kind):
            if even and len({base[j][j] % 2 for j in range(p)}) > 1:
                continue
            floors = [0] if kind == "zero" else range(1, most - max(gaps) + 1)
            floors = [floor for floor in floors if not (even and (base[0][0] + floor) % 2)]
            if kind == "surd":
                made = _coupled(frame, gaps, base, floors, range(above + 1, most + 1), square)
            else:
                made = _rational(frame, gaps, base, [floor for floor in floors if floor + max(gaps) > above], square)
            found.update((covariance.matrix, covariance) for covariance in made)
    return list(found.values())


def _gaps(frame: Matrix, most: int, kind: str) -> Iterator[tuple[list[int], Matrix]]:
    """Each axis's eigenvalue less the smallest, with the whole matrix that has those eigenvalues."""
    p, common = len(frame), lcm(*(dot(u, u) for u in frame))
    projections = np.array([np.outer(u, u).ravel() * (common // dot(u, u)) for u in frame], dtype=np.int64)
    # The last eigenvalue is held at 0. Once the axes that remain cannot mend an entry, it must already be whole.
    gaps = np.zeros((1, 1), dtype=np.int64)
    for k in reversed(range(p - 1)):
        values = np.arange(-most, most + 1)
        gaps = np.column_stack([np.tile(values, len(gaps)), np.repeat(gaps, len(values), axis=0)])
        gaps = gaps[np.ptp(gaps, axis=1) <= most]
        mendable = np.gcd.reduce(np.vstack([projections[:k], np.full(p * p, common)]))
        for entry in range(p * p):
            gaps = gaps[gaps @ projections[k:, entry] % mendable[entry] == 0]
    gaps -= gaps.min(axis=1, keepdims=True)
    ordered = np.sort(gaps, axis=1)
    ties = ordered[:, :0:-1] == ordered[:, -2::-1]
    if kind != "surd":
        gaps = gaps[(ties == [kind == "repeated" and k == 1 for k in range(p - 1)]).all(axis=1)]
    for row, matrix in zip(gaps.tolist(), (gaps @ projections // common).reshape(-1, p, p).tolist(), strict=True):
        yield row, tuple(map(tuple, matrix))


def _rational(
    frame: Matrix, gaps: list[int], base: Matrix, floors: list[int], square: int | None
) -> Iterator[Covariance]:
    dependent = None
    if floors == [0]:
        null = frame[gaps.index(0)]
        if (dependent := next((j for j, x in enumerate(null) if abs(x) == 1), None)) is None:
            return
    elif square:
        floors = [floor for floor in floors if _is_square(square * prod(gap + floor for gap in gaps))]
    if floors and _connected(base):
        for floor in floors:
            yield Covariance(_shifted(base, floor), dependent)


def _coupled(
    frame: Matrix, gaps: list[int], base: Matrix, floors: list[int], largest: range, square: int | None
) -> Iterator[Covariance]:
    """Adding t (u wᵀ + w uᵀ) turns the axes u and w in their plane, and leaves the others as they were."""
    for a, b in combinations(range(len(frame)), 2):
        u, w = frame[a], frame[b]
        rest = sorted((gap for k, gap in enumerate(gaps) if k not in (a, b)), reverse=True)
        for t in _COUPLINGS if len(set(rest)) == len(rest) else ():
            coupling = t * t * dot(u, u) * dot(w, w)
            discriminant = (gaps[a] - gaps[b]) ** 2 + 4 * coupling
            if _is_square(discriminant):
                continue
            top = max([(gaps[a] + gaps[b] + isqrt(discriminant)) // 2 + 1, *rest])
            matrix = None
            for floor in floors:
                product = (gaps[a] + floor) * (gaps[b] + floor) - coupling
                if product <= 0 or top + floor not in largest:
                    continue
                whole = tuple(gap + floor for gap in rest)
                if square and not _is_square(square * product * prod(whole)):
                    continue
                matrix = matrix or tuple(
                    tuple(x + t * (u[i] * w[j] + w[i] * u[j]) for j, x in enumerate(row)) for i, row in enumerate(base)
                )
                if _connected(matrix):
                    yield Covariance(_shifted(matrix, floor))


def _shifted(matrix: Matrix, floor: int) -> Matrix:
    return tuple((*row[:i], row[i] + floor, *row[i + 1 :]) for i, row in enumerate(matrix))


def _is_square(number: int) -> bool:
    return isqrt(number) ** 2 == number


def _connected(matrix: Matrix) -> bool:
    reached = [0]
    for i in reached:
        reached += [j for j, x in enumerate(matrix[i]) if x and j not in reached]
    return len(reached) == len(matrix)
