"""The symbols that a text has introduced, and what is settled about them."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, TypeVar

from ...latex import tree
from ...records import Record
from ...terms import terms as t
from ...terms.sizes import is_compound, substituted
from .names import Key, Spelling
from .sizes import INFERRED, RANGE, Sizes, is_unknown

Kind = str
KINDS = ("scalar", "column", "row", "matrix")


def kind_of(shape: t.Shape) -> Kind:
    return KINDS[(shape[0] != 1) + 2 * (shape[1] != 1)]


@dataclass(frozen=True)
class Entry:
    symbol: t.Symbol
    line: int
    section: int
    declared: bool = False
    """Whether the text gave its shape."""
    parameters: tuple[t.Ref, ...] | None = None
    """For a function."""
    written: tuple[tuple[tree.Node, ...], tree.Node] | None = None
    """A defined function's left side and parameters, and its body, as they are written."""
    parted: int = 0
    """How many of its arguments stand before a bar."""
    letters: frozenset[str] = frozenset()
    """The index letters that it was declared with."""


@dataclass(frozen=True, eq=False)
class Definition:
    symbol: t.Symbol
    indices: tuple[t.Variable, ...]
    value: t.Term
    pointwise: bool = False
    """Whether it gives a value to a letter that was free. A derivative or a function's argument does not see that."""
    symbols: tuple[t.Symbol, ...] = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "symbols", tuple(t.symbols(self.value)))

    @property
    def relation(self) -> t.Relation:
        return t.Relation("=", t.Ref(self.symbol, self.indices), self.value)


@dataclass(frozen=True)
class Habits:
    """What a section's formulas, taken together, suggest of the letters that it does not declare."""

    kinds: Mapping[Spelling, Kind] = field(default_factory=dict)
    functions: frozenset[Spelling] = frozenset()
    families: frozenset[Spelling] = frozenset()
    """Those that occur with an index letter, so that a numeral in its place picks a member."""
    forced: frozenset[Spelling] = frozenset()
    """Those that can have no other kind, beside the ones that the text gives."""
    said: Mapping[Spelling, Kind] = field(default_factory=dict)
    """The kinds that the text itself has given."""
    arrays: frozenset[Spelling] = frozenset()
    """Those that it shows to be no numbers, though they may also be the letters of sizes."""
    primes_name: bool = False
    """Whether it transposes with ᵀ, so that x′ is likely another x."""


class Vocabulary:
    """Its tables hold only values that never change, so a shallow copy of each is a snapshot."""

    def __init__(self) -> None:
        self.sizes = Sizes()
        self.line = self.section = 0
        self.habits = Habits()
        self.entries: dict[Key, dict[str, Entry]] = {}
        """By key, and then by font."""
        self.definitions: dict[t.Symbol, Definition] = {}
        """The latest of each symbol. Whether it is in force is for the facts to say."""
        self.guessed: dict[t.Symbol, Spelling] = {}
        """The symbols whose kind the text has not settled."""
        self.atoms: dict[t.Symbol, frozenset[t.Symbol]] = {}
        """For a value that is not looked into, such as f(x), the symbols that it depends on."""
        self.extents: dict[tuple[t.Symbol, int], t.Size] = {}
        """The stated range of a family's index."""
        self.summed: dict[tuple[t.Symbol, int] | str, t.Size] = {}
        """The range that a family's index, or an index letter, was last summed over."""
        self.random: set[t.Symbol] = set()
        self.supposed: set[t.Symbol] = set()
        """Those that are random only because of their letters."""
        self.constant: set[t.Symbol] = set()
        """Those that are said not to be random."""
        self.distributed: set[t.Symbol] = set()
        """Those said to be normal or independent, of which the facts hold only the first two moments."""
        self.sets: set[str] = set()
        """The letters of the classes that sums run over."""
        self.differentials: dict[t.Symbol, t.Symbol] = {}
        self.dependent: set[tuple[t.Symbol, t.Symbol]] = set()
        """Pairs of which the first varies with the second, in a way that the text does not give."""
        self.complex: set[t.Symbol] = set()
        self.doubted: set[t.Symbol] = set()
        """Those that were complex in an earlier section, or are called unitary, as real ones often are."""
        self.varying: t.Ref | None = None
        """The variable of the last derivative."""
        self.maybe_complex = False
        """Whether the section has spoken of complex numbers."""
        self.conventions: dict[str, bool] = {}
        """The choices that the text has made itself, and whether it takes the other way."""
        self.other_norm = False
        """Whether the text has given the unmarked norm a meaning of its own."""

    def copy(self) -> "Vocabulary":
        other = Vocabulary.__new__(Vocabulary)
        vars(other).update(
            {name: copy(x) if isinstance(x, dict | set | Sizes) else x for name, x in vars(self).items()}
        )
        return other

    def without(self, symbols: Collection[t.Symbol]) -> "Vocabulary":
        other = self.copy()
        kept = (
            (key, {font: x for font, x in fonts.items() if x.symbol not in symbols})
            for key, fonts in self.entries.items()
        )
        other.entries = {key: fonts for key, fonts in kept if fonts}
        return other

    def keys_of(self, symbols: Collection[t.Symbol]) -> list[Key]:
        return [key for key, fonts in self.entries.items() if any(x.symbol in symbols for x in fonts.values())]

    def find(self, key: Key, font: str = "") -> Entry | None:
        fonts = self.entries.get(key, {})
        return fonts.get(font) or next(reversed(fonts.values()), None)

    def enter(self, key: Key, font: str, symbol: t.Symbol, **more: Any) -> Entry:
        entry = Entry(symbol, self.line, self.section, **more)
        self.entries[key] = self.entries.get(key, {}) | {font: entry}
        return entry

    def amend(self, entry: Entry, **changes: Any) -> Entry:
        amended = replace(entry, **changes)
        for key, fonts in self.entries.items():
            for font in (font for font, own in fonts.items() if own is entry):
                self.entries[key] = fonts | {font: amended}
        return amended

    def entry_of(self, symbol: t.Symbol) -> Entry | None:
        return next((e for fonts in self.entries.values() for e in fonts.values() if e.symbol is symbol), None)

    def shape_of_kind(self, kind: Kind) -> t.Shape:
        rows = self.sizes.unknown(INFERRED) if kind in ("column", "matrix") else 1
        return rows, self.sizes.unknown(INFERRED) if kind in ("row", "matrix") else 1

    def reached(self, *parts: t.Term | t.Relation) -> list[t.Symbol]:
        """The symbols in these, through all definitions."""
        return closure(t.symbols(*parts), self.definitions)

    def depended_on(self, *parts: t.Term | t.Relation) -> set[t.Symbol]:
        """Those that are reached, and those that the atoms among them hide."""
        found = self.reached(*parts)
        return {*found, *closure((x for symbol in found for x in self.atoms.get(symbol, ())), self.definitions)}


def closure(symbols: Iterable[t.Symbol], definitions: Mapping[t.Symbol, Definition]) -> list[t.Symbol]:
    found = dict.fromkeys(symbols)
    for symbol in (pending := list(found)):
        if symbol in definitions:
            new = [other for other in definitions[symbol].symbols if other not in found]
            found |= dict.fromkeys(new)
            pending += new
    return pending


Value = TypeVar("Value")
_SPARE_LETTERS = "pnqrdmsabcefgh"


@lru_cache(maxsize=1 << 14)
def _shared(traits: tuple[Any, ...], namesake: int) -> t.Symbol:
    """One object for like symbols of different questions, so that what was found for one serves the next."""
    return t.Symbol(*traits[1:])


class Settled:
    """Rebuilds terms as the logic takes them: with known sizes, these definitions, and the random symbols marked.

    An atom is an ordinary unknown, unless it depends on a symbol that is `varied`: by a derivative, say. Nor is a
    function whose definition is left out, if its argument is `moved`: it would pass for a constant.
    """

    def __init__(
        self,
        vocabulary: Vocabulary,
        definitions: Mapping[t.Symbol, Definition] | None = None,
        varied: frozenset[t.Symbol] = frozenset(),
        moved: frozenset[t.Symbol] = frozenset(),
    ) -> None:
        self._moved = moved
        self._vocabulary, self._definitions, self._varied = vocabulary, definitions or {}, varied
        self.symbols: dict[t.Symbol, t.Symbol] = {}
        self._namesakes = Counter[tuple[Any, ...]]()
        self._letters: dict[t.Size, str] = {}

    def __call__(self, value: Value) -> Value:
        result: Value = self._rebuilt(value)
        return result

    def _rebuilt(self, value: Any) -> Any:
        kind: Any = type(value)
        if kind is str:
            return (
                self._size(value)
                if is_unknown(value) or is_compound(value) or value in self._vocabulary.sizes.equated
                else value
            )
        if kind is tuple:
            return tuple(map(self._rebuilt, value))
        if kind is t.Symbol:
            if value not in self.symbols:
                traits = self._traits(value)
                self._namesakes[traits] += 1
                self.symbols[value] = _shared(traits, self._namesakes[traits])
            return self.symbols[value]
        if kind is t.Variable:
            return t.Variable(value.name, self._rebuilt(value.range))
        return value.mapped(self._rebuilt) if isinstance(value, Record) and kind is not t.Constant else value

    def _traits(self, symbol: t.Symbol) -> tuple[Any, ...]:
        if definition := self._definitions.get(symbol):
            places = tuple(x.places for x in t.subterms(definition.value) if isinstance(x, t.Constant))
            return places, symbol.name, *self._rebuilt((symbol.shape, definition.indices, definition.value))
        vocabulary = self._vocabulary
        hidden = vocabulary.depended_on(t.Ref(symbol)) - {symbol}
        random = not vocabulary.random.isdisjoint((symbol, *hidden))
        shape, indices = self._rebuilt((symbol.shape, symbol.indices))
        hidden = set() if getattr(vocabulary.definitions.get(symbol), "pointwise", False) else hidden
        opaque = symbol not in self._varied and not self._varied.isdisjoint(hidden)
        if not opaque and symbol not in self._moved and symbol not in vocabulary.atoms and self._moved:
            entry = vocabulary.entry_of(symbol)
            arguments = t.symbols(*entry.parameters) if entry and entry.parameters else ()
            opaque = not self._moved.isdisjoint((*hidden, *arguments))
        return (), symbol.name, shape, indices, None, random, opaque

    def _size(self, unknown: str) -> t.Size | None:
        size = self._vocabulary.sizes.find(unknown)
        if is_compound(size):
            return substituted(size, lambda part: self._letter(part) if is_unknown(part) else part)
        if not is_unknown(size):
            return size
        return None if str(size).startswith(RANGE) else self._letter(size)

    def _letter(self, size: t.Size) -> str:
        if size not in self._letters:
            taken = {key.letter for key in self._vocabulary.entries} | self._vocabulary.sizes.letters
            spare = (x for x in _SPARE_LETTERS if x not in taken and x not in self._letters.values())
            self._letters[size] = next(spare, f"n_{{{len(self._letters)}}}")
        return self._letters[size]
