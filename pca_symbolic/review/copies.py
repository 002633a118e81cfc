"""A row that spells a part almost as the formulas around it do. This needs no knowledge of what the part means."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ..latex import tree
from ..latex.printer import to_latex
from ..reading.lines import Claim
from ..reading.links import Statement
from ..reading.meaning.statements import EQUALS
from ..reading.repairs import Repair, repairs
from .rulings import Ruling
from .stretches import SHORTEST, changed, leaves, stretches

_TELLING, _LONG = 5, 9
"""How many letters and numbers make two stretches copies: beyond chance, and even if they are far apart."""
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
    telling: bool
    """Whether the spelling alone shows a slip."""


def as_a_copy(claim: Claim, ruling: Ruling, verified: Callable[[Statement], Ruling | None]) -> Ruling:
    """For a row that is not verified. If it fails, and holds as its model spells it, that vouches for the reading."""
    task, verdict = claim.task, ruling.verdict
    plain = claim.manner == "asserted" and task.formula.display and not (task.strict or task.excuse or task.written)
    in_a_chain = task.statement.link.relation in EQUALS and (task.position == "later" or task.following)
    copy = _miscopy(claim) if plain and in_a_chain else None
    if copy is None or (ruling.repair and ruling.repair.statement != copy.repair.statement):
        return ruling
    holds = ruling.repair or verified(copy.repair.statement)
    if not holds and (verdict.verdict == "suspect" or not copy.telling):
        return ruling
    sure = holds and verdict.counterexample and not ruling.excused
    verdict = replace(
        verdict,
        verdict="refuted" if sure else "suspect",
        reason=f"it has {to_latex(copy.written)}, where the formulas around it have {to_latex(copy.model)}",
        suggestion=copy.repair.statement.latex if holds else "",
        code=copy.repair.code if holds else "miscopied",
    )
    return replace(ruling, verdict=verdict, marked=copy.repair.part.span, repair=copy.repair)


def _miscopy(claim: Claim) -> Miscopy | None:
    """The single edit of its right side that makes the longest stretch a copy."""
    task, found = claim.task, list[Miscopy]()
    row, neighbours = task.statement.link.right, [task.statement.left, *(x.right for x in task.following[:1])]
    others = [stretches(side) for side in dict.fromkeys((*claim.above, *claim.below)) if side != row]

    def uses(stretch: tree.Node) -> int:
        return sum(stretch in own for own in others)

    for repair in repairs(task.statement, (), (), left_too=False):
        if not repair.code.endswith(_EDITS) or isinstance(repair.part, tree.Prime):
            continue
        pairs = list(changed(row, repair.statement.link.right, repair.part))
        copies = [(old, new) for old, new in pairs if uses(new) and new not in stretches(row)]
        as_written = max((len(leaves(old)) for old, _ in pairs if uses(old)), default=0) if copies else 0
        for old, new in copies:
            length, beside = len(leaves(old)), any(new in stretches(side) for side in neighbours)
            # Of two formulas that are far apart, either may be the right one, or both.
            agreed = length >= _LONG or (length >= _TELLING and (beside or uses(new) > 1))
            telling = agreed and as_written < SHORTEST and _is_inside(repair.part, old)
            found += [Miscopy(repair, old, new, telling)] * (length >= max(SHORTEST, as_written + 2))
    return max(found, key=lambda x: (x.telling, len(leaves(x.written))), default=None)


def _is_inside(part: tree.Node, stretch: tree.Node) -> bool:
    """Algebra changes the ends of a stretch, and the cells of a matrix."""
    own, around = leaves(stretch), [x for x in tree.walk(stretch) if any(part is y for y in x.below)]
    at_an_end = any(x is own[0] or x is own[-1] for x in tree.walk(part))
    enclosed = any(isinstance(x, _ENCLOSING) and x is not stretch for x in around)
    return (enclosed or not at_an_end) and not any(isinstance(x, tree.Matrix) for x in around)
