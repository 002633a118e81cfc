"""Names the bound indices of a monomial by its structure alone.

Any renaming keeps the value, so soundness does not rest on this file: a poor labelling only loses proofs. That is why
ties are broken once, with no search, and the time is never factorial.
"""

from fractions import Fraction
from functools import lru_cache

Factor = tuple[str, tuple[str, ...], int | Fraction]
"""A head, its indices and its power. Only an exponential has a power that is not whole."""
Monomial = tuple[tuple[Factor, ...], tuple[str, ...]]
"""Factors, and the ranges of the bound indices #0, #1, ... over which their product is summed."""

SYMMETRIC = "§"
"""Ends a head whose last two indices commute."""


def arranged(head: str, indices: tuple[str, ...]) -> tuple[str, ...]:
    if head[-1] == SYMMETRIC and indices[-1] < indices[-2]:
        return (*indices[:-2], indices[-1], indices[-2])
    return indices


def renamed(factors: tuple[Factor, ...] | list[Factor], names: dict[str, str]) -> list[Factor]:
    return [(head, arranged(head, tuple(map(names.get, ix, ix))), power) for head, ix, power in factors]


def connected_parts(factors: list[Factor], bound: dict[str, str]) -> list[tuple[set[str], list[Factor]]]:
    """The groups of factors that bound indices join, each with those indices."""
    groups: list[tuple[set[str], list[Factor]]] = []
    for factor in factors:
        own, members = {index for index in factor[1] if index in bound}, [factor]
        for group in [group for group in groups if group[0] & own]:
            groups.remove(group)
            own, members = own | group[0], members + group[1]
        groups.append((own, members))
    return groups


def labelled(factors: list[Factor], bound: dict[str, str]) -> Monomial:
    groups = connected_parts(factors, bound)
    result: list[Factor] = []
    ranges: list[str] = []
    for part, sizes in sorted(
        _connected(tuple(sorted(f)), tuple((i, bound[i]) for i in sorted(own))) for own, f in groups
    ):
        result += renamed(part, {f"#{k}": f"#{k + len(ranges)}" for k in range(len(sizes))}) if ranges else part
        ranges += sizes
    return tuple(result), tuple(ranges)


@lru_cache(maxsize=1 << 16)
def _connected(factors: tuple[Factor, ...], bound: tuple[tuple[str, str], ...]) -> Monomial:
    """Refine colours until they are stable, single out one index of a tied colour, and repeat."""
    colours = {index: f"#{size}" for index, size in bound}
    count = 0
    while count < len(bound):
        seen: dict[str, list[object]] = {index: [] for index in colours}
        for (head, indices, _), coloured in zip(factors, renamed(factors, colours), strict=True):
            last = len(indices) - 1 - (head[-1] == SYMMETRIC)
            for place, index in enumerate(indices):
                if index in seen:
                    seen[index].append((coloured, min(place, last)))
        signatures = {index: (colours[index], *sorted(around)) for index, around in seen.items()}  # type: ignore[type-var]
        ranks = {signature: f"#{k}" for k, signature in enumerate(sorted(set(signatures.values())))}
        colours = {index: ranks[signature] for index, signature in signatures.items()}
        if len(ranks) == count:
            values = list(colours.values())
            colours[min((c, index) for index, c in colours.items() if values.count(c) > 1)[1]] += "*"
        count = len(ranks)
    sizes = {colours[index]: size for index, size in bound}
    return tuple(sorted(renamed(factors, colours))), tuple(sizes[f"#{k}"] for k in range(len(bound)))
