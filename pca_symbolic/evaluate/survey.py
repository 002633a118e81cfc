"""What relations ask of any instance, whatever its sizes: letters, bounds on indices, free variables."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice, product
from typing import Any, NamedTuple

from ..terms import terms
from ..terms.sizes import is_compound, letters
from ..terms.sizes import measure as measure
from ..terms.terms import SCALAR, Index, Relation, Size, Symbol, Term, Variable
from .limits import LARGEST_SIZE, MOST_CASES, MOST_ENTRIES, MOST_TERMS, TooLarge, Undefined

Binding = Mapping[Variable, int]
OUTCOME = Variable("", None)
"""Bound like an index, to the outcome at which random symbols are read."""
_COSTLY = terms.Sum, terms.Build, terms.Expectation, terms.Derivative, terms.Raised


class Use(NamedTuple):
    symbols: dict[Symbol, None]
    """In order of appearance, through definitions."""
    free: dict[Variable, None]


class Contents:
    """Of one relation or definition. Its notes are tuples, each led by its kind:

    letter, dimension, subscript (name)          a letter, and the roles that it has
    random, angle (symbol)                       it depends on the outcome; it stands in a sine or a cosine
    fixed, guard                                 there is an identity or an explicit matrix; there is an indicator
    bound, likely (low, high)                    low ≤ high must hold; or without it an inverse is unlikely to exist
    reach, cap (node, size)                      a variable or a family's slot is used up to the size; or no further
    link (node, node)                            two that have no range, and run together
    singled, spanned (slot, size)                one member is named, as x_2; or all up to the size are
    """

    def __init__(self, part: Any) -> None:
        self.part, self._terms = part, 0
        self.notes: dict[tuple[Any, ...], None] = {}
        self.uses: dict[Hashable, Use] = {}
        """For each defined symbol, and by the id of each term that is worth remembering."""
        self.symbols, self.free = use = Use({}, {})
        for term in (part.left, part.right) if isinstance(part, Relation) else (part,):
            self._visit(term, use)
        self.letters = [note[1] for note in self.notes if note[0] == "letter"]
        self.unknowns = [symbol for symbol in self.symbols if symbol.definition is None]

    def _note(self, *note: Hashable) -> None:
        self.notes[note] = None

    def _letters(self, size: str, role: str) -> None:
        if is_compound(size):
            self._note("bound", 1, size)
        for letter in letters(size):
            self.notes["letter", letter] = self.notes[role, letter] = None

    def _size(self, size: Size | None) -> None:
        if type(size) is str:
            self._letters(size, "dimension")
        elif type(size) is int and size > LARGEST_SIZE:
            raise TooLarge(f"a size of {size} is too large to try")

    def _index(self, index: Index, limit: Size | None, use: Use, role: str = "subscript") -> None:
        last = index.range if isinstance(index, Variable) else index
        if isinstance(index, Variable):
            use.free[index] = None
            self._size(last)
        elif isinstance(index, str):
            self._letters(index, role)
        if limit is not None and last is None:
            self.notes["cap", (self, index), limit] = self.notes["reach", (self, index), limit] = None
        elif limit is not None and last != limit:
            self._note("bound", last, limit)

    def _ref(self, term: terms.Ref, use: Use) -> None:
        symbol = term.symbol
        use.symbols[symbol] = None
        for size in (*symbol.shape, *[variable.range for variable in symbol.indices]):
            self._size(size)
        rows, columns = symbol.shape
        if isinstance(rows, int) and isinstance(columns, int) and rows * columns > MOST_ENTRIES:
            raise TooLarge(f"{symbol.name} has too many entries to try")
        if symbol.definition is not None:
            inside = _definition(symbol)
            use.symbols.update(inside.symbols)
            if symbol not in self.uses:
                self.uses |= inside.uses | {symbol: Use(inside.symbols, inside.free)}
                self.notes |= inside.notes
        if symbol.random or (symbol in self.uses and OUTCOME in self.uses[symbol].free):
            use.free[OUTCOME] = self.notes["random", symbol] = None
        for index, variable in zip(term.indices, symbol.indices, strict=True):
            self._index(index, variable.range, use)
            last = index.range if isinstance(index, Variable) else index
            if last is None:
                self._note("link", (self, index), (symbol, variable))
            else:
                self._note("reach", (symbol, variable), last)
                if variable.range is None:
                    self._note("spanned" if isinstance(index, Variable) else "singled", (symbol, variable), last)

    def _visit(self, term: Term, outer: Use) -> None:
        self._terms += 1
        if self._terms > MOST_TERMS:
            raise TooLarge("the formulas are too long to try")
        if type(term) is terms.Multiply:
            self._visit(term.left, outer)
            return self._visit(term.right, outer)
        if type(term) is terms.Ref:
            return self._ref(term, outer)
        if type(term) is terms.Constant:
            return None
        if type(term) is terms.Transposed:
            return self._visit(term.body, outer)
        use = Use({}, {}) if type(term) in _COSTLY else outer
        for child in terms.children(term):
            self._visit(child, use)
        self._own(term, use)
        if use is not outer:
            self.uses[id(term)] = use
            outer.symbols.update(use.symbols)
            outer.free.update(use.free)

    def _own(self, term: Term, use: Use) -> None:
        match term:
            case terms.Add():
                pass
            case terms.Count(index):
                self._index(index, None, use, "letter")
            case terms.Indicator(_, left, right):
                self._note("guard")
                for index, other in ((left, right), (right, left)):
                    self._index(index, None, use, "letter")
                    if isinstance(index, Variable) and index.range is None:
                        if not isinstance(other, Variable):
                            self._note("reach", (self, index), other)
                        elif other.range is None:
                            self._note("link", (self, index), (self, other))
            case terms.Identity() | terms.Explicit():
                self._size(term.shape[0])
                self._note("fixed")
            case terms.Entry(body, row, column):
                for index, limit in zip((row, column), body.shape, strict=True):
                    self._index(index, limit, use)
            case terms.Expectation():
                use.free.pop(OUTCOME, None)
            case terms.Function("sin" | "cos", body):
                self.notes |= {("angle", symbol): None for symbol in terms.symbols(body) if symbol.shape == SCALAR}
            case terms.Raised(body, exponent) if body.shape != SCALAR and exponent != terms.TWO:
                self.notes |= {("likely", *pair): None for pair in inner_sizes(body)}
            case terms.Sum() | terms.Build():
                for variable in (term.variable,) if isinstance(term, terms.Sum) else (term.row, term.column):
                    self._size(variable.range)
                    use.free.pop(variable, None)


def inner_sizes(term: Term) -> Iterator[tuple[Size, Size]]:
    """A product that must be invertible is no larger than its inner sizes."""
    size, pending, seen = term.shape[0], [term], set()
    while pending:
        match pending.pop():
            case terms.Ref(symbol) if symbol.definition is not None and symbol not in seen:
                seen.add(symbol)
                pending.append(symbol.definition)
            case terms.Multiply(left, right):
                pending += [part for part in (left, right) if part.shape != SCALAR]
                if SCALAR not in (left.shape, right.shape) and left.shape[1] != 1:
                    yield size, left.shape[1]
            case terms.Sum(Variable(_, last)) if last is not None:
                yield size, last


@lru_cache(maxsize=4096)
def _definition(symbol: Symbol) -> Contents:
    return Contents(symbol.definition)


_BY_ID: dict[int, tuple[Relation, Contents]] = {}
_BY_VALUE: dict[Relation, Contents] = {}


def contents(relation: Relation) -> Contents:
    """One object for equal relations, so that what was found for a fact in one step serves the next."""
    if (known := _BY_ID.get(id(relation))) is None:
        if len(_BY_ID) > 20_000:
            _BY_ID.clear()
            _BY_VALUE.clear()
        # It is read before it is hashed, which would not end for a term that is too long.
        known = _BY_ID[id(relation)] = relation, _BY_VALUE.setdefault(relation, Contents(relation))
    return known[1]


class Survey:
    """Of several relations together."""

    def __init__(self, relations: Sequence[Contents]) -> None:
        self.uses: dict[Hashable, Use] = {}
        self.symbols: dict[Symbol, None] = {}
        notes: dict[tuple[Any, ...], None] = {}
        for relation in relations:
            self.uses |= relation.uses
            self.symbols |= relation.symbols
            notes |= relation.notes
        self.notes: dict[str, list[Any]] = defaultdict(list)
        for note in notes:
            self.notes[note[0]].append(note[1] if len(note) == 2 else note[1:])
        self.letters: list[str] = self.notes["letter"]
        self.dimensions, self.random = set(self.notes["dimension"]), set(self.notes["random"])
        self._links: dict[Hashable, Hashable] = {}
        for first, second in self.notes["link"]:
            if self._group(first) != self._group(second):
                self._links[self._group(first)] = self._group(second)

    def extents(self, relation: Contents, letters: Mapping[str, int], outcomes: int = 1) -> tuple[int, ...]:
        """The last value of each free variable."""

        def extent(variable: Variable) -> int:
            if variable is OUTCOME:
                return outcomes
            if variable.range is not None:
                return measure(variable.range, letters)
            caps = [measure(size, letters) for node, size in self.notes["cap"] if node == (relation, variable)]
            return min(caps) if caps else max(measure(size, letters) for size in self.reach(relation, variable))

        return tuple(map(extent, relation.free))

    def reach(self, relation: Contents, variable: Variable) -> list[Size]:
        """The indices at which the families of a variable with no range are used."""
        group = self._group((relation, variable))
        sizes = [size for node, size in self.notes["reach"] if self._group(node) == group]
        # Where a family runs to q, a second member must not be made up when q is 1: no fact would speak of it.
        return sizes if any(size in self.dimensions or is_compound(size) for size in sizes) else [2, *sizes]

    def _group(self, node: Hashable) -> Hashable:
        while node in self._links:
            node = self._links[node]
        return node


def cases(relation: Contents, extents: Sequence[int]) -> list[Binding]:
    """The bindings under which the relation must hold."""
    found = list(islice(product(*[range(1, last + 1) for last in extents]), MOST_CASES + 1))
    if len(found) > MOST_CASES:
        raise Undefined("it has too many indices")
    return [dict(zip(relation.free, values, strict=True)) for values in found]
