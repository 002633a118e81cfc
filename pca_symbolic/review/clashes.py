"""The verdict on a claim whose shapes clash: a mistake, or only a wrong guess at what its letters are."""

from contextlib import suppress
from dataclasses import replace

from ..latex import tree
from ..reading.examples import has_figures
from ..reading.facts import Origin
from ..reading.kinds import can_fit
from ..reading.lines import SOLVING, Claim
from ..reading.meaning.names import free_letters, is_plain_argument, spelled
from ..reading.meaning.sizes import is_unknown
from ..reading.meaning.trouble import IllShaped, Trouble
from ..reading.repairs import repairs
from ..terms import terms as t
from .customs import is_hinted
from .mending import Mender
from .rulings import Ruling, ruled
from .verdicts import Verdict

_RESHAPING = "transpose order power"
"""The edits that can mend a clash of shapes. So can an index, unless it only chooses another equation to put in."""


def ill_shaped(inquiry: Mender, clash: IllShaped, left_too: bool) -> Ruling:
    """`left_too` says whether the left side may be at fault."""
    claim, statement, vocabulary = inquiry.claim, inquiry.claim.task.statement, inquiry.claim.vocabulary
    verdict, sides = Verdict("ill-shaped", clash.reason, code="shape-clash"), (statement.left, statement.link.right)
    symbols = [x for x in vocabulary.reached(*map(t.Ref, clash.symbols)) if x not in vocabulary.definitions]
    entries = [vocabulary.entry_of(symbol) for symbol in symbols]
    declared = all(entry and entry.declared for entry in entries)
    described = clash.kinds_differ and all(x not in vocabulary.guessed and x not in vocabulary.atoms for x in symbols)
    here = all(entry and entry.section == vocabulary.section for entry in entries)
    # A letter that had numbers in an earlier section may well be another here.
    figured = (x for x in clash.symbols if any(isinstance(k, int) and k > 1 for k in vocabulary.sizes.shape(x.shape)))
    if not inquiry.strict and any(x and x.section < vocabulary.section for x in map(vocabulary.entry_of, figured)):
        return ruled("undecided", f"as far as the shapes can be guessed, {clash.reason}")
    parts = [x for side in (statement.left, statement.link) for x in tree.walk(side)]
    named = not any(is_unknown(size) for x in symbols for size in vocabulary.sizes.shape(x.shape))
    loose = any(
        isinstance(x, tree.Dots) or (isinstance(x, tree.Bracket) and free_letters(x) and x in sides) for x in parts
    )
    plain = (
        all(entries)
        and bool(symbols or inquiry.claim.manner != "shapes")
        and not loose
        and vocabulary.atoms.keys().isdisjoint(symbols)
    )
    if clash.fits_by_entries and not inquiry.strict and (claim.manner == "shapes" or has_figures(statement)):
        verdict = replace(verdict, verdict="suspect", reason=f"{clash.reason}, unless it is meant entry by entry")
    if not inquiry.strict and _may_be_the_identity(claim, clash):
        verdict = replace(verdict, verdict="suspect", reason=f"{clash.reason}, unless 1 stands for the identity")
    if claim.task.excuse:
        return ruled("undecided", f"its shapes clash, but {claim.task.excuse}")
    level = inquiry.up_to(Origin.STATED) if inquiry.strict else inquiry.up_to(Origin.GUESSED, usual=True)
    guessed = claim.manner in SOLVING and any(map(is_plain_argument, parts))
    edits = _RESHAPING + " index" * (not claim.put_in)
    if claim.manner != "shapes" and not guessed and (found := inquiry.repair(statement, level, left_too, edits)):
        repair = found[0]
        return Ruling(replace(verdict, suggestion=repair.statement.latex, code=repair.code), clash.span, repair=repair)
    if claim.put_in is not None or (clash.of_an_instance and not inquiry.strict):
        return ruled("undecided", clash.reason)
    unsquare = "only a square" in clash.reason and not inquiry.strict
    if unsquare and any(is_hinted(x, "square", claim.hints) for x in symbols):
        return Ruling(replace(verdict, verdict="suspect"), clash.span, failed=True)
    if all(map(spelled, sides)) and not (inquiry.strict or clash.kinds_differ or claim.task.formula.display):
        return Ruling(replace(verdict, verdict="suspect"), clash.span, failed=True)
    if inquiry.strict or ((declared or described) and here and plain):
        return Ruling(verdict, clash.span)
    if plain and not can_fit(statement, vocabulary.habits):
        return Ruling(replace(verdict, reason=f"{verdict.reason}, and no other shapes would fit"), clash.span)
    for repair in (
        x for x in repairs(statement, (), (), left_too) if plain and x.code.endswith(("transpose", "order"))
    ):
        with suppress(Trouble):
            inquiry.read(repair.statement)
            return Ruling(
                replace(verdict, verdict="ill-shaped" if ((declared or named) and here) or not left_too else "suspect"),
                clash.span,
                failed=True,
            )
    turned = any(isinstance(x, tree.Transpose) and spelled(x.base) for x in tree.walk(statement.left))
    if (claim.task.position == "later" or turned) and not loose and _lacks_a_transpose(inquiry, clash):
        return Ruling(replace(verdict, verdict="suspect" if left_too else "ill-shaped"), clash.span, failed=True)
    # With its code, it is still convicted if the rows around it agree.
    verdict = Verdict("undecided", f"as far as the shapes can be guessed, {clash.reason}", code=verdict.code * plain)
    return Ruling(verdict, clash.span, failed=True)


def _may_be_the_identity(claim: Claim, clash: IllShaped) -> bool:
    """Physicists write UᵀU = 1. With a vector, as in w wᵀ = 1, it is a slip."""
    link, shapes = claim.task.statement.link, (claim.vocabulary.sizes.shape(x.shape) for x in clash.symbols)
    return link.right == tree.Number("1") and clash.span == link.span and all(1 not in shape for shape in shapes)


def _lacks_a_transpose(inquiry: Mender, clash: IllShaped) -> bool:
    """Whether the right side multiplies a column by what is no row, and would fit by itself with one transpose."""
    statement = inquiry.claim.task.statement
    if not clash.after_a_column or clash.span[0] < statement.link.span[0]:
        return False
    turned = (x.statement.link.right for x in repairs(statement, (), (), False) if x.code == "missing-transpose")
    return any(map(inquiry.fits, turned))
