"""Takes in what the prose says of a symbol. Only a plain assertion is stated; anything less is a guess."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from ..latex import tree
from ..latex.printer import to_latex
from ..terms import terms as t
from .chains import Task
from .entries import VAGUE, Described, Distributed, Entry
from .facts import Fact
from .interpretation import for_every_index, interpret, reader_for, symbols_in
from .links import Statement, labelled
from .meaning.functions import moment_of
from .meaning.names import Spelling, letter_of, spelled
from .meaning.statements import StatementReader
from .meaning.trouble import Trouble
from .meaning.vocabulary import KINDS, Kind, kind_of
from .phrases import says
from .scopes import Scopes, is_data
from .state import State

_DECLARED, _DESCRIBED = 50.0, 4.0
_PROPERTIES = {"symmetric", "diagonal", "orthonormal", "orthogonal", "unit", "definite", "semidefinite", "centred"}
_EXCLUDES = {"skew": "symmetric", "projector": "orthonormal", "idempotent": "orthonormal", "any": "any"}
"""For a word, the hypothesis that it rules out. No hypothesis is guessed of a symbol that may be anything."""


def kinds_said(entries: Sequence[Entry]) -> Iterator[tuple[Spelling, tuple[Kind, float]]]:
    """What declarations and descriptions say of kinds, each with its weight."""
    for entry in entries:
        if isinstance(entry, Described) and (kind := entry.description.kind) and not entry.description.denied:
            name = spelled(entry.description.node)
            # "The eigenvectors V" are a matrix.
            if name and not (kind != "matrix" and name.name.letter.isupper() and entry.description.words.endswith("s")):
                yield name.spelling(), (kind, _DESCRIBED)
    for moment in (entry.statement for entry in entries if isinstance(entry, Distributed)):
        small = all(x.letter.islower() for x in tree.walk(moment.link) if isinstance(x, tree.Name))
        if moment_of(moment.left) == "Var" and small and (name := spelled(moment.left.parts[0])):
            yield name.spelling(), ("scalar", _DESCRIBED)
    for statement in (entry.statement for entry in entries if isinstance(entry, Task)):
        if isinstance(space := statement.link.right, tree.Reals):
            many = [size != tree.Number("1") for size in space.sizes] + [False, False]
            for item in statement.left.items if isinstance(statement.left, tree.Listing) else [statement.left]:
                # The blocks of one matrix, such as Σ₁₂ and Σ₂₂, are spelled alike and differ in shape.
                if (name := spelled(item)) and sum(isinstance(x, tree.Number) for x in name.scripts) < 2:
                    yield name.spelling(), (KINDS[many[0] + 2 * many[1]], _DECLARED)


def functions_said(entries: Sequence[Entry]) -> Iterator[Spelling]:
    for entry in entries:
        if isinstance(entry, Described) and "function" in entry.description.tags:
            yield from (name.spelling(True) for name in [spelled(entry.description.node)] if name)


def families_said(entries: Sequence[Entry]) -> Iterator[Spelling]:
    """The orthonormal u₁ and u₂ are members of one family, whether or not a u_i is written."""
    for entry in entries:
        if isinstance(entry, Described) and "orthonormal" in entry.description.tags:
            name = spelled(entry.description.node)
            yield from [name.spelling()] if name and name.scripts and entry.description.kind == "column" else []


class Prose:
    def __init__(self, state: State, scopes: Scopes) -> None:
        self._state, self._scopes = state, scopes
        self.obscure: set[str] = set()
        self.denied: set[tuple[str, str]] = set()
        self.hints: frozenset[tuple[str, str]] = frozenset()
        self.fresh: set[t.Symbol] = set()
        """The symbols that the present sentence has introduced."""

    def introduce(self, symbols: Sequence[t.Symbol], outright: bool = False) -> None:
        """A new "let" for a letter ends what was known of it. Within a section it may be a reminder, so that lapses."""
        state = self._state
        for symbol in (symbol for symbol in symbols if symbol not in self.fresh):
            if outright or state.used.get(symbol) != state.vocabulary.section:
                state.forget(symbol)
            else:
                state.lapse(
                    lambda fact, symbol=symbol: symbol in fact.subjects,  # type: ignore[misc]
                    f"from before {symbol.name} was introduced again",
                )
            self.release([symbol])
        self.fresh.update(symbols)

    def release(self, symbols: Iterable[t.Symbol]) -> None:
        names = {symbol.name for symbol in symbols}
        self.obscure -= names
        self.denied = {pair for pair in self.denied if pair[0] not in names}

    def take(self, entry: Described) -> None:
        state, said, cue = self._state, entry.description, entry.cue
        name, known = spelled(said.node), symbols_in(self._state.vocabulary, said.node)[:1]
        # "For a symmetric A" introduces a new letter, but picks out a case of an old one.
        if known and known[0] not in self.fresh and said.words.lower().startswith("for "):
            entry = replace(entry, cue=replace(cue, stance="case"))
        if "function" in said.tags and (said.predicate or "any" in said.tags) and cue.stance == "define":
            self.introduce([x for x in known if state.definition_of(x)])
        usual = name and name.name.letter == "I" and not name.primes and "identity" in said.tags
        if name is None or usual or "function" in said.tags or letter_of(said.node) in state.vocabulary.sizes.letters:
            return
        if said.is_vague and not said.denied:
            self.hints |= {(to_latex(tree.Name(name.name.letter)), VAGUE)}
        if "any" in said.tags and not said.denied:
            self.introduce(known, outright=not any(map(state.definition_of, known)))
        elif cue.stance == "define" and said.predicate:
            self.introduce(known)
        elif cue.stance == "where" and said.predicate and not said.understood:
            self.doubt_definitions([x for x in known if state.used.get(x) != state.vocabulary.section])
        if said.is_vague and known and known[0] not in self.fresh:
            # Words that are not read may take back a property, as "of length 2" does.
            state.lapse(lambda x: x.symbols == {*known} and not is_data(x), "which a later hypothesis may replace")
        with suppress(Trouble):
            anew = said.predicate and (cue.introduces or not said.understood)
            if name.primes and anew and not says("transposes", said.words):
                self._name_with_a_prime(said.node)
            if said.size and cue.plain:
                state.declare(Statement(said.node, tree.Link("∈", tree.Reals(said.size))))
            elif not known and not (said.kind or set(said.tags) - {"plain", "size"}):
                return
            reader = reader_for(state.vocabulary, Statement(said.node, tree.Link("=", said.node)))
            value = reader.read(said.node)
            if isinstance(value, t.Ref):
                state.vocabulary = reader.vocabulary
                self.fresh.add(value.symbol)
                self._properties(entry, reader, value.symbol)

    def _name_with_a_prime(self, node: tree.Node) -> None:
        """In "let A' be ...", the prime is part of a new name, for something of the same shape."""
        reader = reader_for(self._state.vocabulary, Statement(node, tree.Link("=", node)))
        if (name := spelled(node)) and not reader.lookup(name):
            base = reader.lookup(plain := replace(name, primes=0)) or reader.introduce(plain)
            reader.introduce(name, base[0].symbol.shape)
            self._state.vocabulary = reader.vocabulary

    def deny(self, symbols: Sequence[t.Symbol]) -> None:
        def is_a_property(fact: Fact) -> bool:
            return len(fact.symbols) == 1 and fact.symbols <= {*symbols} and not fact.definition

        self._state.lapse(is_a_property, "which the text then denies")

    def doubt_definitions(self, symbols: Sequence[t.Symbol]) -> None:
        """The text may have given these a new meaning, in a way that is not read."""
        own = [x for x in symbols if x not in self.fresh]
        self._state.lapse(lambda x: bool(x.definition and x.definition.symbol in own), "which a later line may replace")

    def tie(self, nodes: Sequence[tree.Node]) -> None:
        """Any of them may vary with any other."""
        symbols = symbols_in(self._state.vocabulary, *nodes)
        self._state.amended().dependent.update((x, by) for x in symbols for by in symbols)

    def suppose(self, entry: Distributed) -> None:
        state, scope = self._state, self._scopes.of("case" * (entry.cue.stance in ("case", "mention")), False, False)
        with suppress(Trouble):
            reading = interpret(state.vocabulary, entry.statement, assumed=True)
            if not reading.unmodelled:
                state.record(reading, labelled(entry.statement, entry.line), scope, "if the words mean that here")

    def _properties(self, entry: Described, reader: StatementReader, symbol: t.Symbol) -> None:
        state, said, cue = self._state, entry.description, entry.cue
        vocabulary, kind = reader.vocabulary, kind_of(symbol.shape)
        if said.is_vague and not (said.denied and set(said.tags) & _PROPERTIES):
            self.obscure.add(symbol.name)
        if said.denied:
            self.denied |= {(symbol.name, tag.replace("orthogonal", "orthonormal")) for tag in said.tags}
            self.deny([symbol])
            if cue.stance not in ("case", "mention") and said.predicate and not entry.withheld:
                with suppress(Trouble):
                    denied = [interpret(state.vocabulary, x, assumed=True).relation for x in said.statements(kind)]
                    state.end(lambda fact: fact.relation in denied[-1:])
            return
        self.denied |= {(symbol.name, _EXCLUDES[tag]) for tag in said.tags if tag in _EXCLUDES}
        if said.kind == kind and cue.plain:
            vocabulary.guessed.pop(symbol, None)
        for tag, marked in (
            ("complex", vocabulary.complex),
            ("unitary", vocabulary.complex if vocabulary.maybe_complex else vocabulary.doubted),
            ("random", vocabulary.random),
            ("constant", vocabulary.constant),
        ):
            marked.update([symbol] * (tag in said.tags and (tag != "constant" or (said.understood and cue.plain))))
        if "square" in said.tags:
            vocabulary.sizes.unify(*symbol.shape)
        label = f'{to_latex(said.node)}: "{said.words}" (line {entry.line})'
        asserted = cue.plain and cue.stance != "mention" and not entry.withheld
        asserted &= said.framed and said.kind in (None, kind) and not entry.narrowed
        doubt = "" if said.understood and asserted else "if the words mean that here"
        # What a defined symbol is said to be is a consequence, and true only if the definition makes it so.
        doubt = doubt or "which is said, but not shown" * (symbol in vocabulary.definitions)
        scope = self._scopes.of("case" if cue.stance in ("case", "mention") else "", False, False)
        self._scopes.supersede([symbol] * (cue.stance == "suppose"))
        for statement in said.statements(kind):
            with suppress(Trouble):
                was_used = symbol in state.used
                reading = interpret(state.vocabulary, statement, assumed=True)
                state.record(reading, label, scope, doubt or for_every_index(reading, statement))
                if not was_used and not set(said.tags) & {"unit", "orthonormal", "orthogonal"}:
                    del state.used[symbol]
