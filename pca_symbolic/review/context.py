"""The symbols and facts in force at a point of a derivation, and the questions that can be asked there."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TypeVar

from ..latex import tree
from ..latex.terms import relation_latex
from ..reading.meaning.conditions import is_index_condition
from ..reading.meaning.indices import Choices
from ..reading.meaning.names import letter_of, spelled
from ..reading.meaning.statements import StatementReader
from ..reading.meaning.trouble import NotUnderstood, Trouble
from ..reading.meaning.vocabulary import Settled, Vocabulary
from ..terms import terms as t
from .links import Statement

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


def presupposition(order: t.Relation) -> Fact:
    return Fact(order, relation_latex(order), side_conditions=(relation_latex(order),))


@dataclass(frozen=True)
class Question:
    """A claim with the facts that bear on it. Every size in it is settled."""

    claim: t.Relation
    facts: tuple[Fact, ...]
    definitions: dict[t.Symbol, str]
    """The labels of the definitions that it may use."""
    complete: bool = True
    """False if a fact could not be read, or there were too many to take them all."""
    unstated: tuple[Fact, ...] = ()
    """Hypotheses that this point of the text makes likely."""

    def plus(self, *facts: Fact) -> "Question":
        return replace(self, facts=(*self.facts, *facts))

    @property
    def hypotheses(self) -> list[t.Relation]:
        return [fact.relation for fact in self.facts if not fact.derived]


class Context:
    def __init__(self, lenient: bool = False) -> None:
        self.vocabulary = Vocabulary()
        self.lenient = lenient
        self.facts: list[Fact] = []
        self.labels: dict[t.Symbol, str] = {}
        self.unstated: list[Fact] = []
        self.mentioned: set[t.Symbol] = set()
        """The symbols that any fact or definition has spoken of."""
        self.directed = False
        """Whether directives gave any of the facts."""
        self.incomplete = False
        """Whether a fact was given that could not be read."""

    @contextmanager
    def only(self, facts: Sequence[Fact]) -> Iterator[None]:
        """With these facts and the definitions alone."""
        saved = self.facts, self.unstated
        self.facts, self.unstated = list(facts), []
        try:
            yield
        finally:
            self.facts, self.unstated = saved

    def symmetries(self) -> list[Fact]:
        return [f for f in self.facts if f.relation.right == t.Transposed(f.relation.left) and not f.derived]

    def constrains(self, symbol: t.Symbol) -> bool:
        """Whether it has a definition, or a fact speaks of it."""
        facts = (fact.relation for fact in self.facts)
        return self.vocabulary.definition(symbol) is not None or symbol in self.vocabulary.reached(*facts)

    def first_plan(self, statement: Statement, use: Callable[[StatementReader], object]) -> tuple[bool, ...]:
        return next((plan for plan, outcome in self.readings(statement, use) if not isinstance(outcome, Trouble)), ())

    def reader(self, statement: Statement, plan: tuple[bool, ...] = ()) -> StatementReader:
        reader = StatementReader(self.vocabulary, self.lenient, Choices(plan))
        reader.known = self.mentioned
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
        self.directed = True
        if statement.link.relation == "≈":
            raise NotUnderstood(statement.link, "nothing exact follows from ≈")
        if self.quantified(statement):
            raise NotUnderstood(
                statement.link, "a hypothesis can be for all indices, but not for all values of a symbol"
            )
        if statement.link.relation == "∈":
            self.reader(statement).declare(statement.left, statement.link.right)
            return "a declaration"
        if is_index_condition(tree.Chain(statement.left, (statement.link,))):
            self._fix_indices(statement)
        else:
            self.fix_compared(statement)

        def take(reader: StatementReader) -> tuple[t.Relation, bool]:
            definition = None if self.held_constant(statement) else reader.define(statement.left, statement.link)
            return definition or reader.relation(statement.left, statement.link, assumed=True), definition is not None

        relation, defined = take(reader := self.reader(statement, self.first_plan(statement, take)))
        self.record(reader, relation, label, defined)
        return "a definition" if defined else "a hypothesis"

    def quantified(self, statement: Statement) -> set[t.Symbol]:
        """The symbols, other than indices, that stand after ∀."""
        bare = (part for chain in statement.conditions if not chain.links for part in tree.walk(chain))
        reader = StatementReader(self.vocabulary, self.lenient)
        return {found[0].symbol for part in bare if (name := spelled(part)) and (found := reader.lookup(name))}

    def unsettled(self, statement: Statement) -> t.Relation:
        """What it states, in its likeliest reading. Sizes in it may still be unknown."""
        return self.reader(statement).relation(statement.left, statement.link)

    def settled(self, statement: Statement) -> t.Relation:
        return Settled(self.vocabulary)(self.unsettled(statement))

    def record(self, reader: StatementReader, relation: t.Relation, label: str, definition: bool = False) -> None:
        self.facts += [presupposition(order) for order in reader.presupposed]
        self.mentioned.update(self.vocabulary.reached(relation))
        if definition and isinstance(relation.left, t.Ref):
            self.labels[relation.left.symbol] = label
        else:
            needs = (f"{label} also holds outside {condition}, which could not be read" for condition in reader.ignored)
            self.facts.append(Fact(relation, label, needs=tuple(needs)))
        # Notes move on. Forgetting their oldest facts keeps the time for a step from growing with the document.
        self.facts = self.facts[-MOST_FACTS:] if self.lenient and not self.directed else self.facts

    def _fix_indices(self, statement: Statement) -> None:
        """After ``i ≠ j`` on its own, i and j are two particular indices."""
        for letter in map(letter_of, (statement.left, statement.link.right)):
            if letter and not any(key.letter == letter for key in self.vocabulary.entries):
                self.vocabulary.sizes.letters.add(letter)

    def fix_compared(self, statement: Statement) -> None:
        """``λ_i ≠ λ_j`` cannot hold for all i and j, so it is about two particular ones."""
        if statement.link.relation not in ("≠", "<", ">") or statement.conditions:
            return
        _, letters = next(
            self.readings(statement, lambda r: r.relation(statement.left, statement.link) and set(r.free))
        )
        if isinstance(letters, set) and len(letters) > 1:
            self.vocabulary.sizes.letters |= letters

    def held_constant(self, statement: Statement) -> bool:
        """Whether an earlier derivative took the left side for a constant. Defining it now would change that fact."""
        with self.vocabulary.tentatively():
            try:
                left = self.reader(statement).read(statement.left)
            except Trouble:
                return False
        parts = t.subterms(*(fact.relation for fact in self.facts))
        inside = [part for part in parts if isinstance(part, t.Derivative)]
        return isinstance(left, t.Ref) and not left.symbol.opaque and left.symbol in self.vocabulary.reached(*inside)

    def bearing_on(self, symbols: set[t.Symbol], more: Sequence[Fact] = ()) -> list[int]:
        """The identities of the facts that a chain of shared symbols joins to these, the nearest first."""
        about = [(fact, set(self.vocabulary.reached(fact.relation))) for fact in (*self.facts, *more)]
        chosen = []
        while near := [pair for pair in about if not pair[1] or pair[1] & symbols]:
            about = [pair for pair in about if pair[1] and not pair[1] & symbols]
            chosen += [id(fact) for fact, _ in reversed(near)]
            symbols = symbols.union(*(own for _, own in near))
        return chosen

    def question(self, claim: t.Relation, presupposed: Sequence[t.Relation] = ()) -> Question:
        orders = [presupposition(order) for order in presupposed]
        own = set(self.vocabulary.reached(claim))
        chosen = self.bearing_on(own, orders)
        kept, dropped = set(chosen[:MOST_FACTS]), set(chosen[MOST_FACTS:])
        settled = Settled(self.vocabulary)
        claim = settled(claim)
        facts: dict[t.Relation, Fact] = {}
        for fact in (*self.facts, *orders):
            if id(fact) in kept:
                relation = settled(fact.relation)
                # A fact that is stated outright replaces the same one assumed, and is not replaced by its own echo.
                if relation not in facts or (facts[relation].needs and not fact.needs and not fact.derived):
                    facts[relation] = replace(fact, relation=relation)
        unstated = [fact for fact in self.unstated if own & set(self.vocabulary.reached(fact.relation))]
        return Question(
            claim,
            tuple(facts.values()),
            {settled.symbols[symbol]: label for symbol, label in self.labels.items() if symbol in settled.symbols},
            not self.incomplete and all(fact.derived for fact in self.facts if id(fact) in dropped),
            tuple(replace(fact, relation=settled(fact.relation)) for fact in unstated),
        )
