"""The stretches of a formula, and whether an edit makes one agree with other formulas. Only spelling counts here."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from ..latex import tree

SHORTEST = 3
"""How many letters and numbers two stretches must have, for one to be a copy of the other."""
_WIDEST = 8
"""The most factors or terms of a stretch."""


def leaves(node: tree.Node) -> list[tree.Node]:
    return [x for x in tree.walk(node) if isinstance(x, tree.Name | tree.Number)]


@lru_cache(maxsize=1024)
def stretches(side: tree.Node) -> frozenset[tree.Node]:
    """Its parts, and the runs of neighbouring factors or terms in them."""
    parts = tree.walk(side)
    return frozenset(parts).union(_run(part, run) for part in parts for run in _runs(part))


def changed(old: tree.Node, new: tree.Node, part: tree.Node) -> Iterator[tuple[tree.Node, tree.Node]]:
    """The stretches around the part, before and after its edit."""
    if old is not part:
        place = next(k for k, (a, b) in enumerate(zip(old.parts, new.parts, strict=True)) if a is not b)
        yield old, new
        yield from ((_run(old, run), _run(new, run)) for run in _runs(old) if run.start <= place < run.stop)
        yield from changed(old.parts[place], new.parts[place], part)


def restores(old: tree.Node, new: tree.Node, part: tree.Node, models: Sequence[tree.Node]) -> bool:
    """Whether the models have a longer stretch around the part after its edit than before."""
    pairs, known = list(changed(old, new, part)), list(map(stretches, dict.fromkeys(models)))
    before, after = (
        max((len(leaves(pair[k])) for pair in pairs if any(pair[k] in own for own in known)), default=0) for k in (0, 1)
    )
    return after > before and after >= SHORTEST


def _runs(node: tree.Node) -> Iterator[slice]:
    count = len(node.parts) * isinstance(node, tree.Product | tree.Addition)
    return (slice(a, b) for a in range(count) for b in range(a + 2, min(count, a + _WIDEST) + 1))


def _run(node: tree.Node, run: slice) -> tree.Node:
    return tree.Product(node.parts[run]) if isinstance(node, tree.Product) else tree.Addition(node.parts[run])
