"""The letters of earlier sections that a section uses for something else, without saying so. Only shapes show that."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from ..terms import terms as t
from .interpretation import Reading, interpret, symbols_in
from .lines import Claim, Line
from .links import Statement
from .meaning.trouble import IllShaped, Trouble
from .meaning.vocabulary import Vocabulary
from .repairs import repairs

_FAIR_SHARE = 0.2


def reused(lines: Sequence[Line], before: Vocabulary, inherited: set[t.Symbol]) -> set[t.Symbol]:
    """Those without which its clashing statements fit, and all that is defined from them.

    There are none if each clash may be a slip.
    """
    found = {claim: own for claim in _clashing(lines) if (own := _culprits(claim, inherited))}
    if all(map(_may_be_a_slip, found)):
        return set()
    culprits = {x for own in found.values() for x in own}
    return {x for x in inherited if culprits & before.depended_on(t.Ref(x))}


def is_better(again: Sequence[Line], lines: Sequence[Line], undefined: Collection[t.Symbol]) -> bool:
    """Whether a fair share of the clashes end, and more than there are claims that lose the definition of a name."""
    before, after = _readings(lines), _readings(again)
    lost = 0
    for place in before.keys() & after.keys():
        names = {x.name for x in t.symbols(before[place].relation) if x in undefined}
        own = after[place]
        lost += any(x.name in names and x not in own.vocabulary.definitions for x in t.symbols(own.relation))
    clashes = len(_clashing(lines))
    return clashes - len(_clashing(again)) > max(lost, clashes * _FAIR_SHARE)


def _readings(lines: Sequence[Line]) -> dict[object, Reading]:
    claims = (x for x in lines if isinstance(x, Claim))
    return {(x.task.formula, x.task.statement.link.span): x.outcome for x in claims if isinstance(x.outcome, Reading)}


def _clashing(lines: Sequence[Line]) -> list[Claim]:
    return [x for x in lines if isinstance(x, Claim) and isinstance(x.outcome, IllShaped) and not x.task.strict]


def in_the_way(vocabulary: Vocabulary, statement: Statement, old: Sequence[t.Symbol]) -> Sequence[t.Symbol]:
    """The first of these without which it fits, or else all of them if that will do, or else none."""
    groups = [*([x] for x in old), old] if old else []
    return next((symbols for symbols in groups if _fits(vocabulary.without(symbols), statement)), ())


def _culprits(claim: Claim, inherited: set[t.Symbol]) -> Sequence[t.Symbol]:
    """The oldest are suspected first."""
    vocabulary, statement = claim.vocabulary, claim.task.statement
    written = (*symbols_in(vocabulary, *statement.chains), *getattr(claim.outcome, "symbols", ()))
    old = [x for x in dict.fromkeys(written) if x in inherited]
    old.sort(key=lambda x: getattr(vocabulary.entry_of(x), "section", 0))
    return in_the_way(vocabulary, statement, old)


def _may_be_a_slip(claim: Claim) -> bool:
    edits = (x for x in repairs(claim.task.statement, (), (), True) if x.code.endswith(("transpose", "order")))
    return any(_fits(claim.vocabulary, x.statement) for x in edits)


def _fits(vocabulary: Vocabulary, statement: Statement) -> bool:
    with suppress(Trouble):
        return bool(interpret(vocabulary, statement))
    return False
