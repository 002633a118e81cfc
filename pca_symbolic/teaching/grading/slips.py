"""How a wrong answer stands to the right one: what share of it is right, and whether later work may build on it.

Follow-through is for real work after a real slip. So the slip must be recognisable as an attempt on these data.
"""

from collections.abc import Sequence
from fractions import Fraction

from ...numbers.reals import dot, magnitude, sign, total
from ..questions import Question
from .entries import Entry, Leeway
from .key import Key
from .subspaces import Vector
from .verdicts import Work

_NEAR = Fraction(1, 5)
"""The length of the error, as a share of the length of the right answer."""
_SQUARED_COSINE = Fraction(4, 5)
"""Of the widest angle between an axis and a slip for it, about 27 degrees."""


def counted(kind: str, key: Key) -> list[tuple[int, ...]]:
    """The entries that take work to find, each with its mirror image."""
    p = key.analysis.p
    if kind == "covariance":
        return [(i * p + j, j * p + i) for i in range(p) for j in range(i + key.analysis.standardized, p)]
    return [(i,) for i in range(key.shape(Question(kind))[0] - (kind == "cumulative"))]


def share_right(kind: str, entries: Sequence[Entry], values: Vector, key: Key) -> Fraction:
    places = counted(kind, key)
    right = sum(all(entries[i].stands_for(values[i], Leeway.CLOSE) for i in place) for place in places)
    return Fraction(right, len(places) or 1)


def credit_for_entries(kind: str, entries: Sequence[Entry], candidates: Sequence[Vector], key: Key) -> Fraction:
    """The share that is right, if one entry is wrong or at most a third of them. Two entries make one direction."""
    count = len(counted(kind, key))
    if kind == "v" and count < 3:
        return Fraction()
    share = max((share_right(kind, entries, values, key) for values in candidates), default=Fraction())
    return share if share < 1 and (1 - share) * count <= Fraction(max(3, count), 3) else Fraction()


def is_slip(
    kind: str, entries: Sequence[Entry], accepted: Sequence[Vector], mistaken: Sequence[Vector], work: Work
) -> bool:
    key, own = work.key, [entry.value for entry in entries]
    # One miscopied sample spoils a whole row of the covariance. A real mean shows that the data were used.
    least = Fraction(1, 3) if kind == "covariance" and not work.unfounded else Fraction(1, 2)
    for values in accepted:
        errors = [x - y for x, y in zip(own, values, strict=True)]
        near = sign(dot(errors, errors) - _NEAR**2 * dot(values, values)) <= 0
        if near or share_right(kind, entries, values, key) >= least:
            return True
        if kind == "eigenvalues" and sign(magnitude(total(own) - total(values)) * 100 - total(values)) <= 0:
            return True
        # Any wrong divisor.
        if kind == "covariance" and sign(own[0]) > 0 < sign(values[0]):
            scaled = [x * own[0] / values[0] for x in values]
            if len(counted(kind, key)) > 2 and share_right(kind, entries, scaled, key) == 1:
                return True
    # A named mistake with a slip on top.
    return not work.unfounded and any(3 * share_right(kind, entries, x, key) >= 2 for x in mistaken)


def points_near(entries: Sequence[Entry], basis: Sequence[Vector]) -> bool:
    """Whether an axis is at a small angle to the space with this orthogonal basis."""
    own = [entry.value for entry in entries]
    inside = total(dot(own, u) * dot(own, u) / dot(u, u) for u in basis)
    return sign(inside - _SQUARED_COSINE * dot(own, own)) > 0


def is_trivial(kind: str, entries: Sequence[Entry], key: Key) -> bool:
    """Whether it leaves nothing to solve where the data do: a variable that stands apart, or an axis along one."""
    own, p = [entry.value for entry in entries], key.analysis.p

    def apart(matrix: Vector) -> int:
        return sum(not any(sign(matrix[i * p + j]) for j in range(p) if j != i) for i in range(p))

    if kind == "covariance":
        return apart(own) == p > apart(key.matrix)
    return kind == "v" and sum(bool(sign(x)) for x in own) < 2 and not apart(key.matrix)
