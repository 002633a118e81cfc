"""The symbols that a text has introduced, and what is settled about them."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, fields, replace
from typing import Any, TypeVar

from ...terms import terms as t
from .names import Key
from .sizes import INFERRED, RANGE, Sizes, is_unknown

Kind = str
KINDS = ("scalar", "column", "row", "matrix")


def kind_of(shape: t.Shape) -> Kind:
    return KINDS[(shape[0] != 1) + 2 * (shape[1] != 1)]


@dataclass(frozen=True)
class Entry:
    symbol: t.Symbol
    line: int
    declared: bool
    """Whether the text gave its shape."""
    parameters: tuple[t.Ref, ...] | None = None
    """For a function."""
    letters: frozenset[str] = frozenset()
    """The index letters that it was declared with."""


class Vocabulary:
    def __init__(self) -> None:
        self.sizes = Sizes()
        self.line = 0
        self.entries: dict[Key, dict[str, Entry]] = {}
        """By key, and then by font. The inner tables are replaced and never changed, so a shallow copy saves them."""
        self.kinds: dict[Key, Kind] = {}
        """What undeclared symbols are taken to be, where that is not their letter's usual kind."""
        self.extents: dict[tuple[t.Symbol, int], t.Size] = {}
        """The stated range of a family's index."""
        self.summed: dict[tuple[t.Symbol, int] | str, t.Size] = {}
        """The range that a family's index, or an index letter, was last summed over."""
        self.random: set[t.Symbol] = set()
        self.row_gradients = False
        self.looked_up: set[Key] = set()
        self.late_definitions: dict[t.Symbol, tuple[tuple[t.Variable, ...], t.Term]] = {}
        """For symbols that were in use before the text defined them."""

    @contextmanager
    def tentatively(self) -> Iterator[None]:
        """Forget afterwards whatever is learnt meanwhile."""
        names = "extents", "summed", "random", "late_definitions", "entries"
        saved = {name: copy(getattr(self, name)) for name in names}
        mark, letters = self.sizes.mark(), set(self.sizes.letters)
        try:
            yield
        finally:
            vars(self).update(saved)
            self.sizes.undo(mark)
            self.sizes.letters = letters

    def find(self, key: Key, font: str = "") -> Entry | None:
        fonts = self.entries.get(key, {})
        if fonts:
            self.looked_up.add(key)
        return fonts.get(font) or next(reversed(fonts.values()), None)

    def enter(self, key: Key, font: str, entry: Entry) -> None:
        self.entries[key] = self.entries.get(key, {}) | {font: entry}

    def amend(self, entry: Entry, **changes: Any) -> Entry:
        amended = replace(entry, **changes)
        places = [(key, font) for key, fonts in self.entries.items() for font, own in fonts.items() if own is entry]
        for key, font in places:
            self.enter(key, font, amended)
        return amended

    def entry_of(self, symbol: t.Symbol) -> Entry | None:
        return next((e for fonts in self.entries.values() for e in fonts.values() if e.symbol is symbol), None)

    def shape_of_kind(self, kind: Kind) -> t.Shape:
        rows = self.sizes.unknown(INFERRED) if kind in ("column", "matrix") else 1
        return rows, self.sizes.unknown(INFERRED) if kind in ("row", "matrix") else 1

    def definition(self, symbol: t.Symbol) -> t.Term | None:
        return self.late_definitions[symbol][1] if symbol in self.late_definitions else symbol.definition

    def reached(self, *parts: t.Term | t.Relation) -> list[t.Symbol]:
        """The symbols in these, through all definitions."""
        found = dict.fromkeys(t.symbols(*parts))
        for symbol in (pending := list(found)):
            if symbol in self.late_definitions:
                new = [other for other in t.symbols(self.late_definitions[symbol][1]) if other not in found]
                found |= dict.fromkeys(new)
                pending += new
        return list(found)


Value = TypeVar("Value")
_SPARE_LETTERS = "pnqrdmsabcefgh"


class Settled:
    """Rebuilds terms with all that is known now: sizes, late definitions, and which symbols are random."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self.symbols: dict[t.Symbol, t.Symbol] = {}
        self._letters: dict[t.Size, str] = {}

    def __call__(self, value: Value) -> Value:
        result: Value = self._rebuilt(value)
        return result

    def _rebuilt(self, value: Any) -> Any:
        if isinstance(value, str):
            return self._size(value) if is_unknown(value) else value
        if isinstance(value, tuple):
            return tuple(map(self._rebuilt, value))
        if isinstance(value, t.Symbol):
            if value not in self.symbols:
                indices, definition = self._vocabulary.late_definitions.get(value, (value.indices, value.definition))
                shape, indices, definition = self._rebuilt((value.shape, indices, definition))
                random = value in self._vocabulary.random and definition is None
                opaque = value.opaque and definition is None
                self.symbols[value] = t.Symbol(value.name, shape, indices, definition, random, opaque)
            return self.symbols[value]
        if isinstance(value, t.Term | t.Relation | t.Variable):
            return replace(value, **{part.name: self._rebuilt(getattr(value, part.name)) for part in fields(value)})
        return value

    def _size(self, unknown: str) -> t.Size | None:
        size = self._vocabulary.sizes.find(unknown)
        if not is_unknown(size):
            return size
        if str(size).startswith(RANGE):
            return None
        if size not in self._letters:
            taken = {key.letter for key in self._vocabulary.entries} | self._vocabulary.sizes.letters
            spare = (x for x in _SPARE_LETTERS if x not in taken and x not in self._letters.values())
            self._letters[size] = next(spare, f"n_{{{len(self._letters)}}}")
        return self._letters[size]
