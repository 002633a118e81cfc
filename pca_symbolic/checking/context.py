"""The symbols and facts in force at a point of a derivation, and the questions that can be asked there."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from ..latex.printer import to_latex
from ..latex.terms import relation_latex
from ..meaning.indices import Choices
from ..meaning.names import letter_of
from ..meaning.statements import StatementReader, is_index_condition
from ..meaning.trouble import NotUnderstood, Trouble
from ..meaning.vocabulary import Settled, Vocabulary
from ..syntax import terms as t
from ..syntax import tree

MOST_READINGS = 8
MOST_FACTS = 40

Result = TypeVar("Result")


@dataclass(frozen=True)
class Fact:
    relation: t.Relation
    label: str
    derived: bool = False
    """Whether it was proved from the others. It then helps a proof, and need not be imposed on an instance."""
    needs: tuple[str, ...] = ()
    """The unstated hypotheses that it rests on."""
    side_conditions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Question:
    """A claim with the facts that bear on it. Every size in it is settled."""

    claim: t.Relation
    facts: tuple[Fact, ...]
    definitions: dict[t.Symbol, str]
    """The labels of the definitions that it may use."""
    complete: bool = True
    """False if there were too many facts to take them all."""

    def plus(self, *facts: Fact) -> "Question":
        return replace(self, facts=(*self.facts, *facts))

    @property
    def hypotheses(self) -> list[t.Relation]:
        return [fact.relation for fact in self.facts if not fact.derived]


@dataclass(frozen=True)
class Statement:
    """One link of a chain, with the conditions on indices that stand beside it."""

    left: tree.Node
    link: tree.Link
    conditions: tuple[tree.Chain, ...] = ()

    @property
    def latex(self) -> str:
        return ", \\ ".join(map(to_latex, (tree.Chain(self.left, (self.link,)), *self.conditions)))


def statements(clauses: Sequence[tree.Clause]) -> list[Statement]:
    """The links of a formula that stands by itself."""
    conditions = [c.chain for c in clauses if c.joint == "∀" or is_index_condition(c.chain)]
    conditions = conditions if len(conditions) < len(clauses) else []
    found = []
    for clause in clauses:
        left = clause.chain.first
        if clause.chain not in conditions:
            if left is None or not clause.chain.links:
                raise NotUnderstood(clause, "this is not a relation between two sides")
            for link in clause.chain.links:
                found.append(Statement(left, link, tuple(conditions)))
                left = link.right
    return found


class Context:
    def __init__(self, lenient: bool = False) -> None:
        self.vocabulary = Vocabulary()
        self.lenient = lenient
        self.facts: list[Fact] = []
        self.labels: dict[t.Symbol, str] = {}

    def reader(self, statement: Statement, plan: tuple[bool, ...] = ()) -> StatementReader:
        reader = StatementReader(self.vocabulary, self.lenient, Choices(plan))
        reader.prepare((statement.left, statement.link), statement.conditions)
        return reader

    def readings(
        self, statement: Statement, use: Callable[[StatementReader], Result]
    ) -> Iterator[tuple[tuple[bool, ...], Result | Trouble]]:
        """What each way to read it gives, the likeliest first. None of them leaves a trace."""
        plans: list[tuple[bool, ...]] = [()]
        for plan in plans:
            choices, outcome = Choices(plan), None
            with self.vocabulary.tentatively():
                try:
                    reader = self.reader(statement, plan)
                    choices = reader.choices
                    outcome = use(reader)
                except Trouble as trouble:
                    outcome = trouble  # type: ignore[assignment]
            yield plan, outcome  # type: ignore[misc]
            further = ((*plan, *[False] * (k - len(plan)), True) for k in range(len(plan), len(choices.asked)))
            plans += list(further)[: MOST_READINGS - len(plans)]

    def give(self, statement: Statement, label: str) -> str:
        """Take it as a declaration, a definition or a hypothesis. Says which, or raises `Trouble`."""
        if statement.link.relation == "∈":
            self.reader(statement).declare(statement.left, statement.link.right)
            return "a declaration"
        if is_index_condition(tree.Chain(statement.left, (statement.link,))):
            self._fix_indices(statement)
        elif statement.link.relation in "≠<>" and not statement.conditions:
            self._fix_compared(statement)

        def take(reader: StatementReader) -> tuple[t.Relation, bool]:
            definition = None if self._held_constant(statement) else reader.define(statement.left, statement.link)
            return definition or reader.relation(statement.left, statement.link, assumed=True), definition is not None

        outcomes = list(self.readings(statement, take))
        plan = next((plan for plan, outcome in outcomes if not isinstance(outcome, Trouble)), ())
        relation, defined = take(reader := self.reader(statement, plan))
        self.record(reader, relation, label, defined)
        return "a definition" if defined else "a hypothesis"

    def record(self, reader: StatementReader, relation: t.Relation, label: str, definition: bool = False) -> None:
        self.facts += [Fact(order, relation_latex(order)) for order in reader.presupposed]
        if definition and isinstance(relation.left, t.Ref):
            self.labels[relation.left.symbol] = label
        else:
            self.facts.append(Fact(relation, label))

    def _fix_indices(self, statement: Statement) -> None:
        """After ``i ≠ j`` on its own, i and j are two particular indices."""
        for letter in map(letter_of, (statement.left, statement.link.right)):
            if letter and not any(key.letter == letter for key in self.vocabulary.entries):
                self.vocabulary.sizes.letters.add(letter)

    def _fix_compared(self, statement: Statement) -> None:
        """``λ_i ≠ λ_j`` cannot hold for all i and j, so it is about two particular ones."""
        _, letters = next(
            self.readings(statement, lambda r: r.relation(statement.left, statement.link) and set(r.free))
        )
        if isinstance(letters, set) and len(letters) > 1:
            self.vocabulary.sizes.letters |= letters

    def _held_constant(self, statement: Statement) -> bool:
        """Whether an earlier derivative took the left side for a constant. Defining it now would change that fact."""
        with self.vocabulary.tentatively():
            try:
                left = self.reader(statement).read(statement.left)
            except Trouble:
                return False
        parts = t.subterms(*(fact.relation for fact in self.facts))
        inside = [part for part in parts if isinstance(part, t.Derivative)]
        return isinstance(left, t.Ref) and not left.symbol.opaque and left.symbol in self.vocabulary.reached(*inside)

    def question(self, claim: t.Relation, presupposed: Sequence[t.Relation] = ()) -> Question:
        """The facts that bear on a claim are those joined to it by a chain of shared symbols."""
        orders = [Fact(order, relation_latex(order)) for order in presupposed]
        about = [(fact, set(self.vocabulary.reached(fact.relation))) for fact in (*self.facts, *orders)]
        reached, chosen = set(self.vocabulary.reached(claim)), list[Fact]()
        while near := [pair for pair in about if not pair[1] or pair[1] & reached]:
            about = [pair for pair in about if pair[1] and not pair[1] & reached]
            chosen += [fact for fact, _ in reversed(near)]
            reached = reached.union(*(own for _, own in near))
        kept = {id(fact) for fact in chosen[:MOST_FACTS]}
        settled = Settled(self.vocabulary)
        claim = settled(claim)
        facts = {settled(f.relation): f for f in reversed((*self.facts, *orders)) if id(f) in kept}
        return Question(
            claim,
            tuple(replace(fact, relation=relation) for relation, fact in reversed(facts.items())),
            {settled.symbols[symbol]: label for symbol, label in self.labels.items() if symbol in settled.symbols},
            all(fact.derived for fact in chosen[MOST_FACTS:]),
        )
