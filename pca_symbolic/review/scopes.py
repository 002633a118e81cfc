"""How long a supposition lasts: "if", a case of a split, an alternative, or something that the text only mentions.

It stays among the facts when its scope ends, since notes often go on using it. A proof that does is `conditional`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

from ..latex import tree
from ..reading.meaning.names import spelled, unbracketed
from .claims import Decision
from .context import Fact
from .hints import says, starts_with
from .links import Statement

Scope = Literal["lasting", "supposed", "mentioned"]
"""To the end of the document, to the end of its case, or nowhere."""


def scope_in(before: str, after: str) -> Scope:
    """That of a formula between these stretches of prose."""
    if says("mentions-before", before) or starts_with("mentions-after", after):
        return "mentioned"
    return "supposed" if says("supposes-before", before) or starts_with("supposes-after", after) else "lasting"


def is_update(statement: Statement) -> bool:
    """``x = x - μ`` gives x a new value. As an equation it would say that μ is 0."""
    left, right = statement.left, unbracketed(statement.link.right)
    right = unbracketed(right.top) if isinstance(right, tree.Quotient) else right
    if not spelled(left) or statement.link.relation not in ("=", ":="):
        return False
    if statement.link.relation == ":=":
        return left in tree.walk(right)
    if isinstance(right, tree.Product) and isinstance(right.factors[0], tree.Number | tree.Quotient):
        right = right.factors[1] if len(right.factors) == 2 else right
    return left == right or (isinstance(right, tree.Addition) and left in right.terms)


class Suppositions:
    def __init__(self) -> None:
        self._rests_on: dict[str, tuple[str, ...]] = {}
        """For the label of a fact, the labels of the suppositions behind it."""
        self._scopes: dict[str, Scope] = {}

    def add(self, labels: Iterable[str], scope: Scope) -> None:
        """A supposition that is made again takes the new scope, but a mere mention of it changes nothing."""
        for label in labels:
            if scope != "mentioned" or label not in self._scopes:
                self._rests_on[label], self._scopes[label] = (label,), scope

    def end(self) -> None:
        self._scopes |= {label: "mentioned" for label, scope in self._scopes.items() if scope == "supposed"}

    def weighed(self, decision: Decision, statement: Statement, label: str, scope: Scope, supposed: bool) -> Decision:
        """The decision on a step, with the suppositions that it uses outside their scope named as needs."""
        verdict = decision.verdict
        if verdict.verdict == "assumed":
            # "If z = w^T x" only gives a name.
            names = "definition" in verdict.reason and not isinstance(statement.link.right, tree.Number)
            scope = "lasting" if names and scope == "supposed" else scope
            self.add([label], "mentioned" if is_update(statement) else scope)
        if verdict.verdict not in ("proved", "conditional"):
            return decision
        behind = tuple(dict.fromkeys(each for used in verdict.uses for each in self._rests_on.get(used, ())))
        self._rests_on[label] = behind
        same = [
            each for each in behind if each.startswith(f"{statement.latex} (line") and self._scopes[each] != "lasting"
        ]
        self.add(same if supposed or scope == "supposed" else (), scope)
        ended = [each for each in behind if self._scopes[each] == "mentioned"]
        if not ended:
            return decision
        needs = (*verdict.needs, *(f"{each}, which the text does not assert here" for each in ended))
        uses = tuple(used for used in verdict.uses if used not in ended)
        return replace(decision, verdict=replace(verdict, verdict="conditional", needs=needs, uses=uses))

    def described(self, earlier: Sequence[Fact], facts: Sequence[Fact], scope: Scope) -> None:
        """Take in the facts that the prose has just added. A proof cites the first of two equal ones."""
        new = [fact for fact in facts if not any(fact is other for other in earlier)]
        relations = [fact.relation for fact in new]
        same = [fact for fact in earlier if fact.relation in relations and self._scopes.get(fact.label) == "mentioned"]
        self.add((fact.label for fact in (*same, *new)), scope)
