"""A claim and some facts, as the logic takes them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from ..logic.decision import QUICK_ROWS, Decision, decide
from ..reading.facts import Fact, Origin
from ..reading.interpretation import Reading
from ..reading.meaning.vocabulary import Definition, Settled, closure
from ..terms import terms as t
from .relevance import worth_trying


@dataclass(frozen=True, eq=False)
class Question:
    """Every size in it is settled."""

    claim: t.Relation
    facts: tuple[Fact, ...]
    definitions: dict[t.Symbol, Fact]
    originals: dict[t.Symbol, t.Symbol]
    """For each of its symbols, that of the vocabulary."""
    reading: Reading

    def plus(self, *facts: Fact) -> "Question":
        return replace(self, facts=(*self.facts, *facts))

    @cached_property
    def _lemmas(self) -> list[Fact]:
        """Proved lines that an instance satisfies anyway, since all that they rest on is here."""
        keys = {fact.key for fact in (*self.facts, *self.definitions.values())}
        return [x for x in self.facts if x.rests_on is not None and x.rests_on <= keys and not x.side_conditions]

    @property
    def hypotheses(self) -> list[t.Relation]:
        return [fact.relation for fact in self.facts if fact not in self._lemmas]

    def decided(self, rows: int = QUICK_ROWS, thorough: bool = False) -> Decision:
        return _decided(self.claim, tuple(self.hypotheses), tuple(x.relation for x in self._lemmas), rows, thorough)

    @property
    def unexplained(self) -> list[t.Symbol]:
        """The symbols that are on one side only, and that no fact relates to another symbol."""
        sides = self.claim.left, self.claim.right
        match sides:
            case t.Add((a, b)), t.At(gap) if gap == sides[0]:
                sides = a, b
        left, right = map(t.symbols, sides)
        facts = [fact.relation for fact in self.facts if fact.origin < Origin.USUAL or _gives_a_value(fact)]
        sets = [{x for x in t.symbols(fact) if not x.definition} for fact in facts]
        related = {x for own in sets if len(own) > 1 for x in own}
        # A fact such as w^T w = 1 lets w vanish from one side, but that S is symmetric does not.
        pinned = (fact for fact in facts if fact.sign == "=")
        related |= {x for own in pinned for x in set(t.symbols(own.left)) ^ set(t.symbols(own.right))}
        varied = {part.variable.symbol for part in t.subterms(self.claim) if isinstance(part, t.Derivative)}
        alone = [x for x in (*left, *right) if (x in left) != (x in right) and not (varied and x in left)]
        return [x for x in alone if not x.definition and x not in related]

    @property
    def atoms(self) -> list[t.Symbol]:
        return [x for x in t.symbols(self.claim) if self.originals.get(x) in self.reading.vocabulary.atoms]

    @property
    def is_modelled(self) -> bool:
        """Whether an instance gives each part of the claim a value that it can really take."""
        return not self.reading.unmodelled and not self.atoms

    @property
    def is_about_sizes(self) -> bool:
        """Such as ``M = 3 D``, whose sides do not have the same letters."""
        left, right = (
            {x for x in t.subterms(side) if isinstance(x, t.Count) and isinstance(x.index, str)}
            for side in t.children(self.claim)
        )
        return left != right and all(
            isinstance(x, t.Count | t.Constant | t.Add | t.Multiply) for x in t.subterms(self.claim)
        )

    @property
    def is_arithmetic(self) -> bool:
        """It has no letter that a hypothesis could be about."""
        parts = list(t.subterms(self.claim))
        lettered = any(isinstance(x, t.Count | t.Indicator) and isinstance(getattr(x, "index", 1), str) for x in parts)
        return not lettered and not self.reading.unmodelled and all(x.definition for x in t.symbols(self.claim))


@lru_cache(maxsize=2048)
def _decided(
    claim: t.Relation, hypotheses: tuple[t.Relation, ...], lemmas: tuple[t.Relation, ...], rows: int, thorough: bool
) -> Decision:
    return decide(claim, hypotheses, lemmas, rows, thorough)


@lru_cache(maxsize=1024)
def _shared(relation: t.Relation, label: str) -> t.Relation:
    """One object for a fact in all its questions, so that what is worked out of it is kept.

    Equal relations may differ in their decimal places, and then their labels do.
    """
    return relation


def _gives_a_value(fact: Fact) -> bool:
    left, right = fact.relation.left, fact.relation.right
    if fact.origin == Origin.USUAL and isinstance(left, t.Expectation):
        return True
    return fact.origin == Origin.USUAL and isinstance(left, t.Ref) and left.symbol not in t.symbols(right)


def _weight(fact: Fact) -> tuple[int, int]:
    return fact.origin, len(fact.side_conditions)


def pose(reading: Reading, facts: Sequence[Fact], sparing: bool = False) -> Question:
    """The latest definition of each symbol is unfolded, and an earlier one is left out."""
    relation, facts = reading.relation, [*reading.implied, *facts]
    parts = list(t.subterms(relation))
    varied = frozenset(part.variable.symbol for part in parts if isinstance(part, t.Derivative))
    optimised = frozenset(x for part in parts if isinstance(part, t.Optimum) for x in part.variables)
    heads = {x.body.symbol for x in parts if isinstance(x, t.Derivative) and isinstance(x.body, t.Ref)}
    moving = t.moved(relation, *(x.relation for x in facts if x.scope == "problem"))
    chosen, definitions, others = dict[t.Symbol, Fact](), dict[t.Symbol, Definition](), list[Fact]()
    for fact in reversed(facts):
        definition = fact.definition
        if not fact.symbols.isdisjoint(reading.quantified):
            continue
        if (
            definition is None
            or fact.rests_on is not None
            or (definition.pointwise and not moving.isdisjoint(fact.symbols))
            or definition.symbol in closure(definition.symbols, definitions)
        ):
            others.append(fact)
        elif definition.symbol not in (*chosen, *optimised) and (
            not varied or fact.origin != Origin.CLAIMED or definition.symbol in heads
        ):
            chosen[definition.symbol], definitions[definition.symbol] = fact, definition
    moved = t.moved(relation, *(x.relation for x in others), *(x.value for x in definitions.values()))
    settled = Settled(reading.vocabulary, definitions, varied | optimised, moved)
    claim, own = settled(relation), dict[t.Relation, Fact]()
    near = set(closure(t.symbols(relation, *(x.relation for x in reading.implied if not x.definition)), definitions))
    reach = [(fact, set(closure(fact.symbols, definitions))) for fact in reversed(others)]
    while joined := [symbols for _, symbols in reach if not symbols <= near and not symbols.isdisjoint(near)]:
        near = near.union(*joined)
    for fact in (fact for fact, symbols in reach if symbols <= near):
        relation = _shared(settled(fact.relation), fact.label)
        if relation not in own or _weight(fact) < _weight(own[relation]):
            own[relation] = replace(fact, relation=relation)
    kept = worth_trying(claim, list(own.values())) if sparing else own.values()
    used = {settled.symbols[symbol]: fact for symbol, fact in chosen.items() if symbol in settled.symbols}
    return Question(claim, tuple(kept), used, {new: old for old, new in settled.symbols.items()}, reading)
