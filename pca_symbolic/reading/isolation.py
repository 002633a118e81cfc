"""A claim read on its own, in case the text has reused its letters without saying so."""

from dataclasses import replace
from itertools import pairwise

from ..latex import tree
from .interpretation import interpret, symbols_in
from .kinds import habits_of
from .lines import Claim
from .links import Statement
from .meaning.trouble import Trouble
from .meaning.vocabulary import Habits


def on_its_own(claim: Claim) -> Claim | None:
    """With the kinds that suit its own chain, and no facts. What its section has declared stays so."""
    task, old = claim.task, claim.vocabulary
    sides = [task.start, task.statement.left, task.statement.link.right, *(link.right for link in task.following)]
    entries = map(old.entry_of, symbols_in(old, *sides[1:3]))
    vocabulary = old.without([x.symbol for x in entries if x and not (x.declared and x.section == old.section)])
    chain = [Statement(left, tree.Link("=", right)) for left, right in pairwise(sides)]
    likely = Habits(old.habits.kinds, old.habits.functions, old.habits.families)
    vocabulary.habits = replace(habits_of(chain, {}, old.habits.functions, likely), forced=frozenset())
    try:
        outcome = interpret(vocabulary, task.statement)
    except Trouble:
        return None
    presumed = ("its letters have other shapes here than before",)
    return replace(
        claim,
        vocabulary=vocabulary,
        outcome=outcome,
        premises=frozenset(),
        stationary=(),
        at_zero=(),
        presumed=presumed,
    )
