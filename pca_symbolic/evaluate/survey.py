"""What a set of relations asks of any instance, whatever its sizes: letters, bounds on indices, free variables."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field

from ..terms import terms
from ..terms.terms import Index, Relation, Size, Symbol, Term, Variable
from .limits import LARGEST_SIZE, MOST_ENTRIES, MOST_TERMS, TooLarge


@dataclass
class Contents:
    """Of one relation or definition."""

    symbols: dict[Symbol, None] = field(default_factory=dict)
    """In order of appearance, through definitions."""
    free: dict[Variable, None] = field(default_factory=dict)
    letters: dict[str, None] = field(default_factory=dict)
    random: bool = False
    """It has a random symbol outside every expectation."""


class Survey:
    def __init__(self, relations: Sequence[Relation]) -> None:
        self.relations = relations
        self.letters: dict[str, None] = {}
        self.dimensions: set[str] = set()
        self.subscripts: set[str] = set()
        self.bounds: dict[tuple[Size, Size], None] = {}
        """The first of each pair is at most the second."""
        self.angles: set[Symbol] = set()
        self.definitions: dict[Symbol, Contents] = {}
        self._links: dict[Hashable, Hashable] = {}
        self._reaches: list[tuple[Hashable, Size]] = []
        self._caps: list[tuple[Hashable, Size]] = []
        self._singled: dict[tuple[Hashable, Size], None] = {}
        self._spanned: dict[tuple[Hashable, Size], None] = {}
        self._terms = 0
        self.contents = [self._read(relation, number) for number, relation in enumerate(relations)]
        self.symbols = list({symbol: None for contents in self.contents for symbol in contents.symbols})
        self.uses = {symbol: frozenset(contents.symbols) for symbol, contents in self.definitions.items()}
        self.random = frozenset(symbol for symbol in self.symbols if self._is_random(symbol))
        self.opaque = [symbol for symbol in self.symbols if symbol.opaque]

    def extent(self, number: int, variable: Variable, letters: Mapping[str, int]) -> int:
        """The last value of a free variable of the relation with this number."""

        def values(sizes: list[Size]) -> list[int]:
            return [size if isinstance(size, int) else letters[size] for size in sizes]

        if variable.range is not None:
            return values([variable.range])[0]
        node = number, variable
        caps = [size for other, size in self._caps if other == node]
        return min(values(caps)) if caps else max(values(self.reach(number, variable)))

    def reach(self, number: int, variable: Variable) -> list[Size]:
        """The indices at which the families of a variable with no range are used."""
        group = self._group((number, variable))
        sizes = [size for other, size in self._reaches if self._group(other) == group]
        # Where a family runs to q, a second member must not be made up when q is 1: no fact would speak of it.
        return sizes if any(size in self.dimensions for size in sizes) else [2, *sizes]

    def implied_bounds(self) -> list[tuple[Size, Size]]:
        """Whoever writes x_2, or x_k, beside a sum of x_i up to n means one of its terms."""
        return [
            (index, last)
            for slot, index in self._singled
            for other, last in self._spanned
            if slot == other and index not in self.dimensions and isinstance(last, str)
        ]

    def _group(self, node: Hashable) -> Hashable:
        while node in self._links:
            node = self._links[node]
        return node

    def _link(self, first: Hashable, second: Hashable) -> None:
        if self._group(first) != self._group(second):
            self._links[self._group(first)] = self._group(second)

    def _is_random(self, symbol: Symbol) -> bool:
        return symbol.random or (symbol in self.definitions and self.definitions[symbol].random)

    def _read(self, part: Term | Relation, owner: Hashable) -> Contents:
        contents = Contents()
        for term in [part.left, part.right] if isinstance(part, Relation) else [part]:
            self._visit(term, owner, contents)
        self.letters |= contents.letters
        return contents

    def _size(self, size: Size | None, contents: Contents) -> None:
        if isinstance(size, str):
            contents.letters[size] = None
            self.dimensions.add(size)
        elif size is not None and size > LARGEST_SIZE:
            raise TooLarge(f"a size of {size} is too large to try")

    def _index(self, index: Index, limit: Size | None, owner: Hashable, contents: Contents) -> None:
        if isinstance(index, Variable):
            contents.free[index] = None
            self._size(index.range, contents)
        elif isinstance(index, str):
            contents.letters[index] = None
        last = index.range if isinstance(index, Variable) else index
        if limit is not None and last is None:
            self._caps.append(((owner, index), limit))
            self._reaches.append(((owner, index), limit))
        elif limit is not None and last is not None and last != limit:
            self.bounds[last, limit] = None

    def _ref(self, term: terms.Ref, owner: Hashable, contents: Contents) -> None:
        symbol = term.symbol
        contents.symbols[symbol] = None
        for size in (*symbol.shape, *(variable.range for variable in symbol.indices)):
            self._size(size, contents)
        rows, columns = symbol.shape
        if isinstance(rows, int) and isinstance(columns, int) and rows * columns > MOST_ENTRIES:
            raise TooLarge(f"{symbol.name} has too many entries to try")
        if symbol.definition is not None:
            if symbol not in self.definitions:
                self.definitions[symbol] = self._read(symbol.definition, symbol)
            contents.symbols |= self.definitions[symbol].symbols
            contents.letters |= self.definitions[symbol].letters
        contents.random |= self._is_random(symbol)
        for index, variable in zip(term.indices, symbol.indices, strict=True):
            self._index(index, variable.range, owner, contents)
            last = index.range if isinstance(index, Variable) else index
            if last is None:
                self._link((owner, index), (symbol, variable))
            else:
                self._reaches.append(((symbol, variable), last))
                if variable.range is None:
                    (self._spanned if isinstance(index, Variable) else self._singled)[(symbol, variable), last] = None
            if isinstance(index, str):
                self.subscripts.add(index)

    def _visit(self, term: Term, owner: Hashable, contents: Contents) -> None:
        self._terms += 1
        if self._terms > MOST_TERMS:
            raise TooLarge("the formulas are too long to try")
        random = contents.random
        outer = dict(contents.free) if isinstance(term, terms.Sum | terms.Build) else None
        for child in _children(term):
            self._visit(child, owner, contents)
        match term:
            case terms.Ref():
                self._ref(term, owner, contents)
            case terms.Count(index):
                self._index(index, None, owner, contents)
            case terms.Indicator(_, left, right):
                for index, other in ((left, right), (right, left)):
                    self._index(index, None, owner, contents)
                    if isinstance(index, Variable) and index.range is None:
                        if not isinstance(other, Variable):
                            self._reaches.append(((owner, index), other))
                        elif other.range is None:
                            self._link((owner, index), (owner, other))
            case terms.Identity(size):
                self._size(size, contents)
            case terms.Entry(body, row, column):
                for index, limit in zip((row, column), body.shape, strict=True):
                    self._index(index, limit, owner, contents)
                    if isinstance(index, str):
                        self.subscripts.add(index)
            case terms.Expectation():
                contents.random = random
            case terms.Function("sin" | "cos", body):
                self.angles.update(symbol for symbol in terms.symbols(body) if symbol.shape == terms.SCALAR)
            case terms.Sum() | terms.Build():
                assert outer is not None
                for variable in (term.variable,) if isinstance(term, terms.Sum) else (term.row, term.column):
                    self._size(variable.range, contents)
                    if variable not in outer:
                        contents.free.pop(variable, None)


def _children(term: Term) -> Sequence[Term]:
    """As `terms.children`, which is slow for the commonest kinds."""
    if isinstance(term, terms.Ref | terms.Constant):
        return ()
    if isinstance(term, terms.Multiply):
        return term.left, term.right
    return terms.children(term)
