"""The letters of earlier sections that a section uses for something else, without saying so. Only shapes show that."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from ..terms import terms as t
from .interpretation import Reading, interpret, symbols_in
from .lines import Claim, Line
from .links import Statement
from .meaning.trouble import IllShaped, Trouble
from .meaning.vocabulary import Vocabulary
from .repairs import repairs


def reused(lines: Sequence[Line], before: Vocabulary, inherited: set[t.Symbol]) -> set[t.Symbol]:
    """Those without which its clashing statements fit, and all that is defined from them.

    There are none if each clash may be a slip.
    """
    found = {claim: own for claim in _clashing(lines) if (own := next(_culprits(claim, inherited), None))}
    if all(map(_may_be_a_slip, found)):
        return set()
    culprits = {x for own in found.values() for x in own}
    return {x for x in inherited if culprits & before.depended_on(t.Ref(x))}


def is_better(again: Sequence[Line], lines: Sequence[Line], undefined: Collection[t.Symbol]) -> bool:
    """Whether more clashes end than claims lose the definition of a name, as they do where the text only goes on."""
    names = {x.name for x in undefined}
    readings = (x.outcome for x in again if isinstance(x, Claim) and isinstance(x.outcome, Reading))
    bare = ({y.name for y in t.symbols(x.relation) if y not in x.vocabulary.definitions} for x in readings)
    return len(_clashing(again)) + sum(not names.isdisjoint(own) for own in bare) < len(_clashing(lines))


def _clashing(lines: Sequence[Line]) -> list[Claim]:
    return [x for x in lines if isinstance(x, Claim) and isinstance(x.outcome, IllShaped) and not x.task.strict]


def _culprits(claim: Claim, inherited: set[t.Symbol]) -> Iterator[list[t.Symbol]]:
    """The fewest come first, and of those the oldest."""
    vocabulary, statement = claim.vocabulary, claim.task.statement
    old = [x for x in symbols_in(vocabulary, *statement.chains) if x in inherited]
    old.sort(key=lambda x: getattr(vocabulary.entry_of(x), "section", 0))
    for symbols in [*([x] for x in old), old] if old else []:
        if _fits(vocabulary.without(symbols), statement):
            yield symbols


def _may_be_a_slip(claim: Claim) -> bool:
    edits = (x for x in repairs(claim.task.statement, (), (), True) if x.code.endswith(("transpose", "order")))
    return any(_fits(claim.vocabulary, x.statement) for x in edits)


def _fits(vocabulary: Vocabulary, statement: Statement) -> bool:
    with suppress(Trouble):
        return bool(interpret(vocabulary, statement))
    return False
