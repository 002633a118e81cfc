"""What a line claims beyond its own two sides: consistent notation, a stationary point, and the way back over "⇔"."""

from contextlib import suppress
from dataclasses import replace

from ..latex import tree
from ..reading.facts import Fact, Origin
from ..reading.interpretation import Reading, interpret, symbols_in
from ..reading.links import Statement
from ..reading.meaning.trouble import Trouble
from ..reading.repairs import Repair
from ..terms import terms as t
from .inquiry import Inquiry, Level
from .judge import Judge
from .proofs import grounds
from .questions import pose
from .rulings import Ruling, ruled, with_example
from .verdicts import Verdict


def oddity(judge: Judge) -> Ruling:
    odd, vocabulary = judge.claim.oddity, judge.claim.vocabulary
    assert odd is not None
    verdict = Verdict("suspect", odd.reason, code=odd.code)
    if odd.written is odd.expected:
        return Ruling(verdict, odd.written.span)
    with suppress(Trouble):
        statement = Statement(odd.written, tree.Link("=", odd.expected))
        question = pose(interpret(vocabulary.without(symbols_in(vocabulary, *statement.chains)), statement), ())
        if question.decided().theorem:
            return ruled("undecided", f"{odd.reason}, though the two are equal")
        verdict = with_example(verdict, question)
    verdict = replace(verdict, verdict="refuted") if verdict.counterexample and odd.sure else verdict
    mended = odd.mended(judge.claim.task.statement)
    verdict = replace(verdict, suggestion=mended.latex) if judge.verified(mended) else verdict
    return Ruling(verdict, odd.written.span, repair=Repair(odd.code, mended, odd.written))


def not_stationary(judge: Inquiry) -> Ruling | None:
    """A closed form at which the gradient is not zero is wrong, however many stationary points there are."""
    reading = judge.claim.outcome
    if not isinstance(reading, Reading):
        return None
    question = judge.ask(reading, judge.up_to(Origin.CLAIMED, usual=True))
    variable, value = question.claim.left, question.claim.right
    if not isinstance(variable, t.Ref) or variable.indices or variable.symbol.definition or not question.is_modelled:
        return None
    bound = [x for x in question.facts if variable.symbol in t.symbols(x.relation) and x.rests_on is None]
    slopes = [x.relation for x in bound if isinstance(x.relation.left, t.Derivative) and x.origin != Origin.CLAIMED]
    others = tuple(x for x in question.facts if variable.symbol not in t.symbols(x.relation))
    if len(slopes) != 1 or any(x.origin < Origin.CLAIMED and x.relation not in slopes for x in bound):
        return None
    # A new letter, or a multiplier that has been solved for, may be what makes it stationary.
    own, given = ({x for x in t.symbols(part) if not x.definition} for part in (value, slopes[0]))
    if own - given or any(x.shape == t.SCALAR for x in given - own - {variable.symbol}):
        return None
    there = t.Relation("=", t.At(slopes[0].left, ((variable.symbol, value),)), slopes[0].right)
    question = replace(question, claim=there, facts=others)
    if not question.decided().counterexample:
        return None
    verdict = Verdict("suspect", "the gradient is not zero at this value", code="counterexample")
    return Ruling(with_example(verdict, question))


def converse(judge: Inquiry, ruling: Ruling) -> Ruling:
    """After "⇔", what came before must follow from this line too."""
    assert ruling.question is not None
    reading, keys = ruling.question.reading, judge.claim.premises
    others = [x for x in judge.facts if x.key not in keys and not keys & (x.rests_on or set()) and x.scope != "formula"]
    own = Fact(reading.relation, "")
    for premise in (x for x in judge.facts if x.key in keys):
        level = Level((*(x for x in others if not x.origin or x.definition), own), not judge.strict)
        back = judge.attempt(replace(reading, relation=premise.relation), level)
        theorem = back.decision.theorem
        # The rest of its chain may be what leads back.
        if back.decision.counterexample and back.question.is_modelled and not judge.claim.task.following:
            verdict = Verdict("suspect", f"{premise.label} does not follow from it", code="converse-fails")
            return replace(ruling, verdict=with_example(verdict, back.question))
        if not theorem or any(x.origin for x in grounds(back.question, theorem)):
            needs = (*ruling.verdict.needs, f"the way back to {premise.label}")
            return replace(ruling, verdict=replace(ruling.verdict, verdict="conditional", needs=needs))
    return ruling
