"""The search for the one edit that makes a failing statement a theorem."""

from collections.abc import Iterable, Iterator

from ..latex import tree
from ..reading.interpretation import Reading, symbols_in
from ..reading.isolation import as_read
from ..reading.lines import SOLVING
from ..reading.links import Statement
from ..reading.meaning.names import is_zero, names_in, spelled
from ..reading.meaning.trouble import IllShaped, Trouble
from ..reading.repairs import Repair, repairs
from ..terms import terms as t
from .inquiry import MOST_FRUITLESS, Attempt, Inquiry, Level, is_emptied
from .stretches import restores

_READING = 12
"""What it costs to read one part of a formula."""
_MOST_SCALARS = 2


class Mender(Inquiry):
    def repair(
        self, statement: Statement, level: Level, left_too: bool, codes: str = ""
    ) -> tuple[Repair, Attempt] | None:
        """The smallest edit after which it is proved from these facts. Its code is to end in one of `codes`."""
        task = self.claim.task
        if task.written and self.claim.manner not in SOLVING:
            # The statement is only what the text implies, so an edit of it would mend nothing that is written.
            return None
        left_too &= not task.written
        found = self._first(statement, self._edits(statement, left_too, codes), level)
        if not (found and left_too and task.position == "later" and found[0].statement.left is statement.left):
            return found
        # Two rows that disagree can be mended in either. The slip is in the one that departs from the formulas above.
        models = [side for side in self.claim.above if side != task.statement.left]
        if restores(statement.link.right, found[0].statement.link.right, found[0].part, models):
            return found
        lefts = (x for x in self._edits(statement, True, codes) if x.statement.left is not statement.left)
        copies = (x for x in lefts if restores(statement.left, x.statement.left, x.part, models))
        return self._first(statement, copies, level) or found

    def _edits(self, statement: Statement, left_too: bool, codes: str) -> Iterator[Repair]:
        vocabulary = self.claim.vocabulary
        written = list(dict.fromkeys(x for side in (statement.left, statement.link) for x in tree.walk(side)))
        letters = vocabulary.sizes.letters | {
            x.upper.letter for x in written if isinstance(x, tree.BigOperator) and isinstance(x.upper, tree.Name)
        }
        divisors = {y for x in written if isinstance(x, tree.Quotient) for y in tree.walk(x.bottom)}
        counts = (x for x in map(tree.Name, "nNm") if x.letter in letters or x in divisors)
        sizes = sorted(counts, key=lambda x: x not in written)[:1]
        kinds = vocabulary.habits.kinds
        names = dict.fromkeys(x for side in (statement.left, statement.link.right) for x in names_in(side))
        scalars = [
            x
            for x in names
            if (name := spelled(x))
            and kinds.get(name.spelling()) == "scalar"
            and x not in (*sizes, statement.left)
            and len(name.name.letter) == 1
            and name.name.letter != "δ"
        ]
        axes = (size for x in symbols_in(vocabulary, *statement.chains) for size in vocabulary.sizes.shape(x.shape))
        own = [tree.Name(str(size)) for size in dict.fromkeys(axes) if size in letters and len(str(size)) == 1]
        clash = self.claim.outcome if isinstance(self.claim.outcome, IllShaped) else None
        sides = (statement.left, statement.link.right) if clash else ()
        unfit = [side for side in sides if not self.fits(side)]
        for repair in repairs(statement, sizes, scalars[:_MOST_SCALARS], left_too, own[:2]):
            kept = any(side is repair.statement.left or side is repair.statement.link.right for side in unfit)
            # A formula is read from the left, so it clashes before it reaches a later edit.
            kept |= clash is not None and 0 < clash.span[1] <= repair.part.span[0]
            if not kept and (not codes or repair.code.endswith(tuple(codes.split()))):
                yield repair

    def _first(self, statement: Statement, edits: Iterable[Repair], level: Level) -> tuple[Repair, Attempt] | None:
        read, fruitless, cost = _READING * sum(len(x.below) for x in as_read(self.claim, statement).chains), 0, 0
        to_zero = self.strict or any(is_zero(link.right) for link in self.claim.task.following)
        for repair in edits:
            if self._is_spent((cost := cost + read) // 2):
                break
            try:
                reading = self.read(repair.statement)
            except Trouble:
                continue
            if isinstance(self.claim.outcome, Reading) and _presumes_more(reading, self.claim.outcome):
                continue
            attempt = self.attempt(reading, level)
            if (theorem := attempt.decision.theorem) and (to_zero or not is_emptied(theorem.claim, theorem.facts)):
                return repair, attempt
            fruitless, cost = fruitless + (not attempt.decision.fails), cost + attempt.decision.cost
            if fruitless > MOST_FRUITLESS:
                break
        return None


def _presumes_more(mended: Reading, written: Reading) -> bool:
    """An edit that makes two sizes one may mend a step by accident: all that is square and orthonormal cancels."""
    symbols = [{x.name: x for x in t.symbols(reading.relation)} for reading in (mended, written)]
    sizes = (
        {size for name in symbols[0].keys() & symbols[1] for size in reading.vocabulary.sizes.shape(own[name].shape)}
        for reading, own in zip((mended, written), symbols, strict=True)
    )
    fewer = len(next(sizes) - {1}) < len(next(sizes) - {1})
    # Nor is anything mended by a new value of an unknown function, or by a d that is no differential any more.
    strange = any(x in mended.vocabulary.atoms and name not in symbols[1] for name, x in symbols[0].items())
    strange |= bool(written.vocabulary.differentials) and not mended.vocabulary.differentials
    return fewer or strange or len(mended.presumed) > len(written.presumed) or mended.is_flat > written.is_flat
