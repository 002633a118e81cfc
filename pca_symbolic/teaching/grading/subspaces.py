"""Whether written numbers, some of them rounded, can be those of one vector of an eigenspace.

Each entry bounds one linear form of the vector's coordinates, so together they cut out a convex polytope. It is
clipped exactly, one bound at a time. It holds a unit vector if one corner is no longer than 1 and one no shorter.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product

from ...numbers.reals import Real, UndecidedError, dot, sign
from .entries import Entry, Leeway
from .limits import MAX_FREE_DIMENSION

Vector = Sequence[Real]
Corner = tuple[Vector, frozenset[tuple[int, int]]]
"""A point, and the bounds that it lies on."""

_MOST_CORNERS = 600
_HAIR = Fraction(1, 10**12)
"""An entry stands for an open interval, so its ends are drawn in by this share of it."""


def corners(forms: Sequence[Vector], entries: Sequence[Entry], leeway: Leeway) -> list[Vector]:
    """Points that span all coordinates c with ``forms[i] · c`` within entry i; none if the forms leave c free."""
    if len(forms[0]) > MAX_FREE_DIMENSION:
        raise UndecidedError
    bounds = [_closed(entry, leeway) for entry in entries]
    order = sorted(range(len(forms)), key=lambda i: bounds[i][0] is not bounds[i][1])
    duals = _duals(forms, order)
    if len(duals) < len(forms[0]):
        return []
    sides = [[(0, 1)] if bounds[i][0] is bounds[i][1] else [(0,), (1,)] for i in duals]
    polytope: list[Corner] = []
    for chosen in product(*sides):
        values = [bounds[i][ends[0]] for i, ends in zip(duals, chosen, strict=True)]
        point = [dot(values, column) for column in zip(*duals.values(), strict=True)]
        polytope.append((point, frozenset((i, end) for i, ends in zip(duals, chosen, strict=True) for end in ends)))
    for i in order:
        for end in (0, 1) if i not in duals else ():
            heights = [(dot(forms[i], point) - bounds[i][end]) * (-1 if end else 1) for point, _ in polytope]
            polytope = _clipped(polytope, heights, (i, end))
    return [point for point, _ in polytope]


def meets_sphere(points: Sequence[Vector], squared_lengths: Vector) -> bool:
    """For coordinates in an orthogonal basis whose vectors have these squared lengths."""
    signs = {sign(dot([x * x for x in point], squared_lengths) - 1) for point in points}
    return 0 in signs or len(signs) > 1


def _closed(entry: Entry, leeway: Leeway) -> tuple[Real, Real]:
    if (bounds := entry.bounds(leeway)) is None:
        return entry.value, entry.value
    low, high = bounds if sign(bounds[1] - bounds[0]) > 0 else bounds[::-1]
    hair = (high - low) * _HAIR
    return low + hair, high - hair


def _duals(forms: Sequence[Vector], order: Sequence[int]) -> dict[int, Vector]:
    """For the first independent forms, the vectors on which one of them is 1 and the others are 0."""
    size = len(forms[0])
    free: list[Vector] = [[Fraction(i == j) for j in range(size)] for i in range(size)]
    duals: dict[int, Vector] = {}
    for i in order:
        pivot = next((vector for vector in free if sign(dot(forms[i], vector))), None)
        if pivot is not None:
            scale = dot(forms[i], pivot)
            dual = [x / scale for x in pivot]
            free = [_less(vector, dot(forms[i], vector), dual) for vector in free if vector is not pivot]
            duals = {k: _less(vector, dot(forms[i], vector), dual) for k, vector in duals.items()} | {i: dual}
    return duals


def _less(vector: Vector, times: Real, other: Vector) -> Vector:
    return [a - times * b for a, b in zip(vector, other, strict=True)]


def _clipped(polytope: list[Corner], heights: list[Real], bound: tuple[int, int]) -> list[Corner]:
    """The part where the height is not negative. An edge joins two corners if no third shares their bounds."""
    marked = [(point, on, height, sign(height)) for (point, on), height in zip(polytope, heights, strict=True)]
    kept = [(point, on if side else on | {bound}) for point, on, _, side in marked if side >= 0]
    above, below = ([corner for corner in marked if corner[3] == side] for side in (1, -1))
    for (a, on_a, height_a, _), (b, on_b, height_b, _) in product(above, below):
        shared = on_a & on_b
        if len(shared) >= len(a) - 1 and sum(shared <= on for _, on in polytope) == 2:
            kept.append((_less(a, height_a / (height_a - height_b), _less(a, Fraction(1), b)), shared | {bound}))
            if len(kept) > _MOST_CORNERS:
                raise UndecidedError
    return kept
