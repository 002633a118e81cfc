"""The symbols and facts in force as a text goes on, and what each kind of statement does to them."""

from contextlib import suppress
from dataclasses import replace

from ..latex import tree
from ..terms import terms as t
from .facts import Fact, Knowledge, Origin
from .interpretation import Reading, as_definition, interpret, reader_for, symbols_in
from .links import Statement, normal_moments
from .meaning.conditions import is_index_condition
from .meaning.functions import moment_of
from .meaning.names import letter_of, names_in
from .meaning.trouble import NotUnderstood, Trouble
from .meaning.vocabulary import Vocabulary


class State(Knowledge):
    def __init__(self) -> None:
        super().__init__()
        self.vocabulary = Vocabulary()
        """It is replaced and never changed, since claims keep it."""
        self.used: dict[t.Symbol, int] = {}
        """The section in which a statement last spoke of each symbol."""
        self._parameters: dict[str, set[t.Symbol]] = {}
        """What the parameters of each normal distribution depend on, by its label."""

    def amended(self) -> Vocabulary:
        self.vocabulary = self.vocabulary.copy()
        return self.vocabulary

    def give(self, statement: Statement, label: str) -> str:
        """Take it as a declaration, a definition or a hypothesis, by its form. Says which, or raises `Trouble`."""
        if statement.link.relation == "≈":
            raise NotUnderstood(statement.link, "nothing exact follows from ≈")
        if statement.link.relation == "∈":
            self.declare(statement, particular=True)
            return "a declaration"
        if normal := self.moments(statement):
            for moment in normal:
                self.record(replace(moment, vocabulary=self.vocabulary), label)
            self.doubt_mixtures(statement, label)
            return "a hypothesis"
        self.fix_indices(statement)
        subject = self.subject(statement)
        free = not (
            self.definition_of(subject) or self._held_constant(subject) or self.is_about_a_distribution(statement)
        )
        reading = as_definition(self.vocabulary, statement, strict=True) if free else None
        reading = reading or interpret(self.vocabulary, statement, strict=True, assumed=True)
        if reading.quantified:
            raise NotUnderstood(
                statement.link, "a hypothesis can be for all indices, but not for all values of a symbol"
            )
        self.record(reading, label)
        return "a definition" if reading.definition else "a hypothesis"

    def moments(self, statement: Statement, strict: bool = True) -> list[Reading]:
        """The mean and the covariance that ``x ∼ N(μ, Σ)`` gives. The vocabulary takes in its symbols."""
        readings = []
        for each in normal_moments(statement):
            readings.append(reading := interpret(self.vocabulary, each, strict=strict, assumed=True))
            if strict and t.free_variables(reading.relation):
                raise NotUnderstood(statement.link, "how the members of a family vary together is not known")
            self.vocabulary = reading.vocabulary.copy()
            self.vocabulary.distributed.update(symbols_in(self.vocabulary, statement.left))
        return readings

    def doubt_mixtures(self, normal: Statement, label: str) -> None:
        """With a random parameter, a normal distribution is a conditional one, whichever of the two is stated first."""
        vocabulary = self.vocabulary
        self._parameters[label] = vocabulary.depended_on(*map(t.Ref, symbols_in(vocabulary, normal.link.right)))
        mixed = {key for key, own in self._parameters.items() if own & (vocabulary.distributed | vocabulary.random)}
        self.lapse(lambda fact: fact.label in mixed, "if its parameters are held fixed")

    def declare(self, statement: Statement, particular: bool = False) -> list[t.Symbol]:
        reader = reader_for(self.vocabulary, statement)
        symbols = reader.declare(statement.left, statement.link.right, particular)
        self.vocabulary = reader.vocabulary
        self.vocabulary.complex -= set(symbols)
        self.vocabulary.doubted -= set(symbols)
        self.vocabulary.complex |= set(symbols if getattr(statement.link.right, "complex", False) else ())
        return symbols

    def subject(self, statement: Statement) -> t.Symbol | None:
        return reader_for(self.vocabulary, statement).subject(statement.left)

    def is_about_a_distribution(self, statement: Statement, concluded: bool = False) -> bool:
        """``Var(z) = ...`` may say what is meant by the variance of data. Otherwise it is about a random variable."""
        parts, vocabulary = list(tree.walk(statement.link.right)), self.vocabulary
        if not moment_of(statement.left) or self.definition_of(self.subject(statement)):
            return bool(moment_of(statement.left))
        random = vocabulary.depended_on(*map(t.Ref, symbols_in(vocabulary, statement.left))) & vocabulary.random
        divided = any(isinstance(x, tree.Quotient) and names_in(x.bottom) for x in parts)
        squared = any(isinstance(x, tree.Transpose | tree.Prime | tree.Norm) for x in parts)
        averaged = any(isinstance(x, tree.BigOperator) for x in parts) or (divided and squared)
        sampled = averaged and not any(map(moment_of, parts)) and not (random and concluded)
        return not sampled and statement.link.relation != ":="

    def _held_constant(self, symbol: t.Symbol | None) -> bool:
        return any(self._differentiates(fact, symbol) for fact in self.facts)

    def _differentiates(self, fact: Fact, symbol: t.Symbol | None) -> bool:
        """Whether it took the symbol for a constant under a derivative, which a definition would change."""
        inside = [
            x for x in t.subterms(fact.relation) if isinstance(x, t.Derivative) and x.variable.symbol is not symbol
        ]
        return bool(inside) and symbol not in self.vocabulary.atoms and symbol in self.vocabulary.reached(*inside)

    def fix_indices(self, statement: Statement) -> None:
        """``i ≠ j`` on its own, and ``λ_i ≠ λ_j``, which cannot hold for all i and j, are about particular ones."""
        letters = set[str]()
        if is_index_condition(tree.Chain(statement.left, (statement.link,))):
            sides = (side for side in (statement.left, statement.link.right) if not symbols_in(self.vocabulary, side))
            letters = set(filter(None, map(letter_of, sides)))
        elif statement.link.relation in "≠<>" and not statement.conditions:
            with suppress(Trouble):
                free = t.free_variables(interpret(self.vocabulary, statement).relation)
                letters = {variable.name for variable in free} if len(free) > 1 else set()
        if letters:
            self.amended().sizes.letters |= letters

    def record(self, reading: Reading, label: str, scope: str = "lasting", doubt: str = "") -> Fact:
        """Take a definition or a hypothesis in. With a doubt, it is only a guess."""
        fact = Fact(reading.relation, label, definition=reading.definition, scope=scope)
        if reading.presumed and not reading.definition:
            fact = replace(fact, origin=Origin.GUESSED, needs=reading.presumed)
        self.take_in(reading)
        if definition := reading.definition:
            symbol = definition.symbol
            if old := self.definition_of(symbol):
                self.end(lambda other: other is old)
                self.lapse(lambda other: symbol in other.symbols, f"from before {symbol.name} was redefined")
            if symbol in self.used:
                self.end(lambda other: self._differentiates(other, symbol))
            self.vocabulary.definitions[symbol] = definition
            self.vocabulary.guessed.pop(symbol, None)
            self.vocabulary.atoms.pop(symbol, None)
            fact = replace(fact, needs=reading.presumed)
        self.facts.append(fact.doubted(doubt) if doubt else fact)
        return self.facts[-1]

    def take_in(self, reading: Reading) -> None:
        self.vocabulary = reading.vocabulary.copy()
        known = {fact.relation for fact in self.facts if not fact.symbols}
        if (said := reading.relation).sign == "≠":
            # What was supposed for a case that is over stays a guess, but not against the opposite.
            self.end(lambda x: bool(x.origin) and x.relation.sign == "=" and _is_denied(x.relation, said))
        self.facts += (fact for fact in reading.implied if fact.relation not in known)
        self.used |= dict.fromkeys(t.symbols(reading.relation), self.vocabulary.section)

    def leave_examples(self) -> None:
        """Free the letters whose sizes are numbers only because of a matrix that was once written out."""
        vocabulary = self.vocabulary
        entries = (x for fonts in vocabulary.entries.values() for x in fonts.values() if not x.declared)
        sized = {x.symbol for x in entries if {*vocabulary.sizes.shape(x.symbol.shape)} & {*range(2, 13)}}
        self.end(lambda fact: not sized.isdisjoint(fact.symbols))
        self.vocabulary = vocabulary.without(sized)

    def release(self, symbols: set[t.Symbol]) -> None:
        """Their letters are new ones from here on."""
        old = self.vocabulary
        self.end(lambda fact: not symbols.isdisjoint(fact.symbols))
        self.vocabulary = old.without(symbols)
        letters = {key.letter for key in old.keys_of(symbols)}
        kinds, said = (
            {x: own[x] for x in own if x.letter not in letters} for own in (old.habits.kinds, old.habits.said)
        )
        self.vocabulary.habits = replace(old.habits, kinds=kinds, said=said)

    def forget(self, symbol: t.Symbol) -> None:
        """End all that is known of a symbol but its shape. What is defined through it stays so."""
        self.end(lambda fact: symbol in fact.subjects)
        self.amended().definitions.pop(symbol, None)
        self.used.pop(symbol, None)


def _is_denied(equation: t.Relation, denial: t.Relation) -> bool:
    """Each I and each 0 has a size of its own, until that is settled."""
    unsized = (type(x.right) if isinstance(x.right, t.Identity | t.Build) else x.right for x in (equation, denial))
    return equation.left == denial.left and len(set(unsized)) == 1
