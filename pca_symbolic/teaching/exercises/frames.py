"""Orthogonal frames of short whole vectors, which become the principal axes."""

from collections.abc import Iterator
from functools import cache
from itertools import permutations, product
from math import gcd

Vector = tuple[int, ...]
Matrix = tuple[Vector, ...]

_LONGEST_SQUARED = {2: 25, 3: 30, 4: 12}
_LARGEST_ENTRY = {2: 4, 3: 5, 4: 3}


def dot(a: Vector, b: Vector) -> int:
    return sum(x * y for x, y in zip(a, b, strict=True))


@cache
def signed_permutations(p: int) -> tuple[tuple[Vector, Vector], ...]:
    """Each order of the variables with each choice of signs, less those that only negate everything."""
    signs = [(1, *rest) for rest in product((1, -1), repeat=p - 1)]
    return tuple(product(permutations(range(p)), signs))


@cache
def frames(p: int) -> tuple[Matrix, ...]:
    """One frame of each kind, where reordering or negating the variables or the axes keeps the kind.

    >>> frames(2)[:3]
    (((0, 1), (1, 0)), ((1, 1), (1, -1)), ((1, 2), (2, -1)))
    """
    entries = range(-_LARGEST_ENTRY[p], _LARGEST_ENTRY[p] + 1)
    short = [u for u in product(entries, repeat=p) if gcd(*u) == 1 and dot(u, u) <= _LONGEST_SQUARED[p]]
    lines = sorted({_line(u) for u in short}, key=lambda u: (dot(u, u), u))
    found: list[Matrix] = []
    seen: set[frozenset[Vector]] = set()
    for first in (u for u in lines if list(u) == sorted(map(abs, u))):
        others = [u for u in lines if not dot(u, first) and dot(u, u) >= dot(first, first)]
        for frame in _completions((first,), others):
            if frozenset(frame) not in seen:
                found.append(frame)
                seen.update(
                    frozenset(_line(tuple(sign * u[j] for j, sign in zip(*change, strict=True))) for u in frame)
                    for change in signed_permutations(p)
                )
    return tuple(found)


def _line(u: Vector) -> Vector:
    return max(u, tuple(-x for x in u))


def _completions(frame: Matrix, candidates: list[Vector]) -> Iterator[Matrix]:
    if len(frame) == len(frame[0]):
        yield frame
    for k, u in enumerate(candidates, 1):
        yield from _completions((*frame, u), [w for w in candidates[k:] if not dot(u, w)])
