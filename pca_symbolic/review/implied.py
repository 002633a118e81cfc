"""What a line claims beyond its own two sides: that its notation is consistent, and the way back over "⇔"."""

from contextlib import suppress
from dataclasses import replace

from ..latex import tree
from ..reading.facts import Fact
from ..reading.interpretation import interpret, symbols_in
from ..reading.links import Statement
from ..reading.meaning.trouble import Trouble
from .inquiry import Inquiry, Level
from .judge import Judge
from .proofs import grounds
from .questions import pose
from .repairs import Repair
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
        if back.decision.counterexample and back.question.is_modelled:
            verdict = Verdict("suspect", f"{premise.label} does not follow from it", code="converse-fails")
            return replace(ruling, verdict=with_example(verdict, back.question))
        if not theorem or any(x.origin for x in grounds(back.question, theorem)):
            needs = (*ruling.verdict.needs, f"the way back to {premise.label}")
            return replace(ruling, verdict=replace(ruling.verdict, verdict="conditional", needs=needs))
    return ruling
