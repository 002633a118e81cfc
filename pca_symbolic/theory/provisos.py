"""The side conditions of a step that its hypotheses already see to. The checker only glances at them."""

import re
from collections.abc import Sequence, Set

from ..latex import tree
from ..reading.links import Statement, clauses_of, statements
from ..reading.meaning.trouble import Trouble
from ..review.formulas import Formulas

_ENOUGH = {r"(.+) is invertible": r"\\det(\1) > 0", r"\\sqrt\{((?:[^{}]|\{[^{}]*\})*)\} \\ne 0": r"\1 > 0"}
_AT = re.compile(r"\\left\. (.+) \\right\|_\{([A-Za-z]) = (.+)\}( \S+ 0)")


def follows(condition: str, step: Statement, given: Sequence[Statement], letters: Set[str]) -> bool:
    """Whether it, or something stronger, is proved outright from what is given. The `letters` are those in use."""
    if found := _AT.fullmatch(condition):
        body, letter, value, relation = found.groups()
        condition = re.sub(rf"(?<![\\A-Za-z_]){letter}(?![A-Za-z_])", lambda _: f"({value})", body) + relation
    for pattern, stronger in _ENOUGH.items():
        condition = found.expand(stronger) if (found := re.fullmatch(pattern, condition)) else condition
    try:
        claims = statements(clauses_of(condition))
    except Trouble:
        return False
    # The letter of an index that stands for all values must not be taken for one that the derivation has fixed.
    own = set(tree.walk(step.chains[0]))
    others = (x for claim in claims for x in tree.walk(claim.left) if isinstance(x, tree.Subscript) and x not in own)
    if any(isinstance(index, tree.Name) and index.letter in letters for x in others for index in x.items):
        return False
    # The steps are left out, since they may rest on this very condition.
    formulas = Formulas()
    for fact in given:
        formulas.state.give(fact, fact.latex)
    verdicts = [formulas.decide(claim, record=False).verdict for claim in claims]
    return bool(verdicts) and all(verdict and not verdict.side_conditions for verdict in verdicts)
