"""A row that spells a part almost as the formulas around it do. This needs no knowledge of what the part means."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from ..latex import tree
from ..reading.lines import Claim
from .repairs import Repair, repairs

_WIDEST = 8
"""The most factors or terms of a stretch."""
_SHORTEST, _TELLING = 3, 5
"""How many letters and numbers two stretches must share to be copies, and to be so beyond chance."""
_EDITS = "sign", "transpose", "power", "factor"
"""Another index or another order is as likely to be meant."""
_ENCLOSING = tree.Bracket | tree.Call | tree.Quotient | tree.Norm | tree.Bars


@dataclass(frozen=True)
class Miscopy:
    repair: Repair
    written: tree.Node
    """A stretch that no formula nearby has."""
    model: tree.Node
    """The same after the repair, as a formula nearby has it."""

    @property
    def is_telling(self) -> bool:
        """Whether the edit lies inside a long stretch. Algebra changes the ends of one, and a matrix's cells."""
        leaves, part = _leaves(self.written), self.repair.part
        around = [x for x in tree.walk(self.written) if any(part is y for y in x.below)]
        at_an_end = any(x is leaves[0] or x is leaves[-1] for x in tree.walk(part))
        inside = not at_an_end or any(isinstance(x, _ENCLOSING) and x is not self.written for x in around)
        return inside and len(leaves) >= _TELLING and not any(isinstance(x, tree.Matrix) for x in around)


def miscopy(claim: Claim) -> Miscopy | None:
    """The single edit of its right side that makes the longest stretch a copy."""
    row, found = claim.task.statement.link.right, list[Miscopy]()
    usual = frozenset[tree.Node]().union(*(_stretches(side) for side in claim.nearby if side is not row))
    for repair in repairs(claim.task.statement, (), (), left_too=False):
        if repair.code.endswith(_EDITS) and not isinstance(repair.part, tree.Prime):
            pairs = list(_changed(row, repair.statement.link.right, repair.part))
            copies = [Miscopy(repair, old, new) for old, new in pairs if new in usual and new not in _stretches(row)]
            length = max((len(_leaves(x.written)) for x in copies), default=0)
            if length >= _SHORTEST and not any(old in usual and len(_leaves(old)) >= length - 1 for old, _ in pairs):
                found += copies
    return max(found, key=lambda x: (x.is_telling, len(_leaves(x.written))), default=None)


def _leaves(node: tree.Node) -> list[tree.Node]:
    return [x for x in tree.walk(node) if isinstance(x, tree.Name | tree.Number)]


def _runs(node: tree.Node) -> Iterator[slice]:
    count = len(node.parts) * isinstance(node, tree.Product | tree.Addition)
    return (slice(a, b) for a in range(count) for b in range(a + 2, min(count, a + _WIDEST) + 1))


def _run(node: tree.Node, run: slice) -> tree.Node:
    return tree.Product(node.parts[run]) if isinstance(node, tree.Product) else tree.Addition(node.parts[run])


@lru_cache(maxsize=512)
def _stretches(side: tree.Node) -> frozenset[tree.Node]:
    """Its parts, and the runs of neighbouring factors or terms in them."""
    parts = tree.walk(side)
    return frozenset(parts).union(_run(part, run) for part in parts for run in _runs(part))


def _changed(old: tree.Node, new: tree.Node, part: tree.Node) -> Iterator[tuple[tree.Node, tree.Node]]:
    """The stretches around the part, before and after its edit."""
    if old is not part:
        place = next(k for k, (a, b) in enumerate(zip(old.parts, new.parts, strict=True)) if a is not b)
        yield old, new
        yield from ((_run(old, run), _run(new, run)) for run in _runs(old) if run.start <= place < run.stop)
        yield from _changed(old.parts[place], new.parts[place], part)
