"""The part of reading a formula that concerns indices and sizes, and the choices between readings."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...latex import tree
from ...latex.printer import to_latex
from ...terms import sizes
from ...terms import terms as t
from .choices import Choices
from .names import SIZE_LETTERS, letter_of, letters_in, size_name, unbracketed
from .sizes import INFERRED, RANGE, is_unknown
from .trouble import IllShaped, NotUnderstood, Trouble
from .vocabulary import Definition, Settled, Vocabulary

MOST_SIZE = 10**6
_MOST_SIZE_PARTS = 12


class IndexReader:
    def __init__(self, vocabulary: Vocabulary, choices: Choices | None = None) -> None:
        self.vocabulary, self.sizes = vocabulary, vocabulary.sizes
        self.choices = choices or Choices()
        self.bound: dict[str, t.Index] = {}
        self.free: dict[str, t.Variable] = {}
        self.presupposed: list[t.Relation] = []
        """Orders of sizes without which an index would pass its range."""
        self.required: list[tuple[str, t.Relation]] = []
        """Those of them that a family needs, because it is defined only so far. They must be known, not supposed."""
        self.fitted: list[tuple[t.Size, tree.Node]] = []
        self.presumed: dict[str, Trouble | None] = {}
        """What the reading takes for granted; each with its trouble, if a strict reading would stop there."""
        self.unmodelled: list[Trouble] = []
        """What was passed over. An instance gives it values that it may never take."""
        self.passed: list[t.Term] = []
        """The atoms among that, whose guessed shapes may be behind any clash."""
        self.conventional: dict[Definition, str] = {}
        """Definitions that the notation implies, each in words, such as "the mean"."""
        self.strict = False
        self.flat = False
        """Whether it takes something that is differentiated for a constant."""
        self.sliced = False
        """Whether it has a row of a matrix, which the author may write as a column."""
        self.signed = False
        """Whether both of its sides have a ±."""
        self.written: list[tree.Node] = []
        """Every part of the formula."""
        self.stand_ins: dict[tree.Node, t.Term] = {}
        self.running: dict[tree.Node, t.Term] = {}
        """The variables of the integrals, and the elements of the sums, around the part that is being read."""
        self.slopes: dict[tuple[t.Symbol, t.Symbol], t.Symbol] = {}
        """The derivative of one symbol by another, where the formula has it by itself."""
        self.distribution: object = None
        self.inlining: list[t.Symbol] = []
        """The functions whose bodies are being read."""
        self.applied: set[tree.Node] = set()
        """The names that stand before a bracket which a product would not need, as in ``φ(x)``."""
        self.compared: set[str] = set()
        """The letters that conditions compare. Beside ``i > q``, a range up to q is not the one that is meant."""
        self.in_two_fonts: set[str] = set()
        """The letters that this formula has both plain and calligraphic, which makes them two symbols."""
        self._helpers = 0

    def presume(self, what: str, trouble: Trouble | None = None) -> None:
        # Its traceback would hold this reader in a cycle.
        self.presumed.setdefault(what, trouble and trouble.with_traceback(None))

    def presume_constant(self, what: str, variable: t.Symbol, trouble: Trouble | None = None) -> None:
        self.presume(f"{what} does not depend on {variable.name}", trouble)
        self.flat = True

    def shape(self, term: t.Term) -> t.Shape:
        return self.sizes.shape(term.shape)

    def is_vector(self, term: t.Term) -> bool:
        return term.shape.count(1) == 1

    def mismatch(self, node: tree.Node, *parts: tuple[tree.Node, t.Term], why: str = "") -> Trouble:
        settled, described = Settled(self.vocabulary), []
        for written, term in parts:
            rows, columns = settled(term.shape)
            entry = self.vocabulary.entry_of(term.symbol) if isinstance(term, t.Ref) else None
            where = f" (line {entry.line})" if entry and entry.declared and entry.line else ""
            size = "a scalar (1×1)" if term.shape == t.SCALAR else f"{rows}×{columns}"
            described.append(f"{to_latex(written)} is {size}{where}")
        axes = {size for _, term in parts for size in self.shape(term) if size != 1}
        summed = {letter for size in axes if sizes.is_compound(size) for letter in sizes.letters(size)}
        apart = summed and any(not sizes.is_compound(size) and size not in summed for size in axes)
        if self.sliced or apart:
            return NotUnderstood(node, f"{' and '.join(described)}, and these sizes are not known to agree")
        clash = IllShaped(node, ", but ".join([*described, *filter(None, [why])]))
        clash.symbols = tuple(t.symbols(*(term for _, term in parts), *self.passed))
        clash.kinds_differ = any(term.shape == t.SCALAR for _, term in parts)
        shapes = [self.shape(term) for _, term in parts if term.shape != t.SCALAR]
        added = clash.kinds_differ and not isinstance(node, tree.Link) and "λ" not in letters_in(node)
        clash.fits_by_entries = all(1 in shape for shape in shapes) and (added or not parts[1:])
        figures = {all(isinstance(size, int) for size in shape) for shape in shapes}
        square = any(rows == columns and isinstance(rows, int) for rows, columns in shapes[1:])
        clash.of_an_instance = len(figures) > 1 and (square or all(rows != 1 for rows, _ in shapes))
        return clash

    def helper(self, size: t.Size) -> t.Variable:
        """An index of our own, which none of the author's can capture."""
        self._helpers += 1
        return t.Variable(f"{'abcd'[self._helpers % 4]}~{self._helpers}", size)

    def size(self, node: tree.Node) -> t.Size:
        size = self._size(node)
        if not sizes.is_compound(size) and isinstance(size, str):
            return size
        if max(sizes.parts(size).values()) < 1 or any(abs(k) > MOST_SIZE for k in sizes.parts(size).values()):
            raise NotUnderstood(node, f"a size must be a positive whole number, not {to_latex(node)}")
        return size

    def _size(self, node: tree.Node) -> t.Size:
        node = unbracketed(node)
        match node if len(list(tree.walk(node))) <= _MOST_SIZE_PARTS else None:
            case tree.Addition(terms):
                return sizes.plus(*map(self._size, terms))
            case tree.Signed("-", body):
                return sizes.times(-1, self._size(body))
            case tree.Product(factors):
                return sizes.times(*map(self._size, factors))
            case tree.Power(base, tree.Number("2")) if letter_of(base):
                return sizes.times(self._size(base), self._size(base))
        if isinstance(node, tree.Number) and node.text.isdigit() and 1 <= int(node.text) <= MOST_SIZE:
            return int(node.text)
        if (letter := size_name(node)) is None or letter in self.bound or letter in self.free:
            raise NotUnderstood(node, f"a size must be made of letters and whole numbers, not {to_latex(node)}")
        self.sizes.letters.add(letter)
        return letter

    def is_offset(self, node: tree.Node) -> bool:
        """Whether it is like n + 1, for a letter that is known to be one fixed number."""
        match unbracketed(node):
            case tree.Addition((base, tree.Number())):
                return letter_of(base) in (self.sizes.letters | SIZE_LETTERS) - {*self.bound, *self.free}
        return False

    def index(self, node: tree.Node) -> t.Index:
        letter = letter_of(node)
        return self.size(node) if letter is None else self.lettered(letter)

    def lettered(self, letter: str) -> t.Index:
        if letter in self.bound:
            return self.bound[letter]
        if letter in SIZE_LETTERS and letter not in self.free:
            self.sizes.letters.add(letter)
        if letter in self.sizes.letters and letter not in self.free:
            return letter
        return self.free.setdefault(letter, t.Variable(letter, self.sizes.unknown(RANGE)))

    def place(self, index: t.Index, size: t.Size, node: tree.Node) -> t.Index:
        """The index, as one that runs along an axis of this size."""
        reach = index.range if isinstance(index, t.Variable) else index
        assert reach is not None
        reach, size = self.sizes.find(reach), self.sizes.find(size)
        if isinstance(reach, int) and isinstance(size, int) and reach > size:
            raise IllShaped(node, f"the index reaches {reach}, but the size is {size}")
        if isinstance(index, t.Variable) and self.sizes.unify(reach, size):
            return index
        if isinstance(reach, str) and reach != size:
            self.presuppose(reach, size)
        return index

    def presuppose(self, smaller: t.Size, larger: t.Size) -> None:
        order, room = t.Relation("≤", t.Count(smaller), t.Count(larger)), 0
        if sizes.is_compound(smaller) or sizes.is_compound(larger):
            if (sizes.least(sizes.minus(smaller, larger)) or 0) > 0:
                raise NotUnderstood(tree.Node(), f"an index reaches {smaller}, which is past {larger}")
            room = sizes.least(sizes.minus(larger, smaller)) or 0
        if order not in self.presupposed and room <= 0:
            self.presupposed.append(order)

    def member(self, symbol: t.Symbol, indices: list[t.Index], node: tree.Node) -> t.Ref:
        for slot, index in enumerate(indices):
            slots = self.vocabulary.definitions.get(symbol, symbol).indices
            own = self.sizes.find(slots[slot].range or RANGE)
            extent = self.vocabulary.extents.get((symbol, slot))
            extent = None if extent in self.compared else extent
            if not is_unknown(own):
                known = len(self.presupposed)
                self.place(index, own, node)
                self.required += [(symbol.name, order) for order in self.presupposed[known:]]
            elif extent and isinstance(index, t.Variable) and index.range and is_unknown(self.sizes.find(index.range)):
                # Only an index with no range of its own takes the family's. A hypothesis's range bounds nothing else.
                self.sizes.unify(index.range, extent)
            elif isinstance(index, t.Variable) and index.range and index in self.bound.values():
                earlier = self.vocabulary.summed.get((symbol, slot))
                if earlier and is_unknown(self.sizes.find(index.range)):
                    self.sizes.unify(index.range, earlier)
                self.vocabulary.summed[symbol, slot] = index.range
        return t.Ref(symbol, tuple(indices))

    @contextmanager
    def binding(self, letter: str, index: t.Index) -> Iterator[None]:
        outer = dict(self.bound)
        self.bound[letter] = index
        try:
            yield
        finally:
            self.bound = outer

    def guard(self, condition: tree.Chain) -> t.Term:
        """1 where a chain of comparisons between indices holds, and 0 elsewhere."""
        if condition.first is None or not condition.links:
            raise NotUnderstood(condition, "this is not a condition on indices")
        factors, left = [], condition.first
        for link in condition.links:
            factors.append(self._comparison(left, link))
            left = link.right
        return product(factors)

    def _comparison(self, left: tree.Node, link: tree.Link) -> t.Term:
        a, b = self.index(left), self.index(link.right)
        tests = {
            "=": ("=", a, b),
            "≠": ("=", a, b),
            "≤": ("≤", a, b),
            ">": ("≤", a, b),
            "≥": ("≤", b, a),
            "<": ("≤", b, a),
        }
        if link.relation not in tests:
            raise NotUnderstood(link, "this is not a condition on indices")
        test = t.Indicator(*tests[link.relation])
        return t.minus(t.ONE, test) if link.relation in "≠<>" else test

    def limit(self, node: tree.Node) -> tuple[t.Index, int]:
        """A limit of a sum as an index and an offset, which is -1, 0 or 1."""
        match unbracketed(node):
            case tree.Addition((base, tree.Number("1"))):
                return self._limit_base(base), 1
            case tree.Addition((base, tree.Signed("-", tree.Number("1")))):
                return self._limit_base(base), -1
        return self._limit_base(node), 0

    def _limit_base(self, node: tree.Node) -> t.Index:
        letter = letter_of(node)
        indices = self.free | self.bound
        return indices[letter] if letter in indices else self.size(node)

    def span_of(self, letter: str, lower: tree.Node | None, upper: tree.Node | None) -> tuple[t.Variable, list[t.Term]]:
        """A variable that covers these limits, and the guards that cut it down to them."""
        top, beyond = (self.sizes.unknown(INFERRED), 0) if upper is None else self.limit(upper)
        if beyond > 0 and not isinstance(top, t.Variable):
            top, beyond = sizes.plus(top, 1), 0
        reach = top.range if isinstance(top, t.Variable) else top
        variable, guards = t.Variable(letter, reach), list[t.Term]()
        if isinstance(top, t.Variable):
            guards.append(t.Indicator("≤", variable, top))
        if beyond:
            guards.append(t.minus(t.ONE, t.Indicator("=", variable, top)))
        start, after = (1, 0) if lower is None else self.limit(lower)
        if beyond > 0 or after < 0:
            raise NotUnderstood(upper if upper and beyond > 0 else lower or tree.Node(), "this limit is not understood")
        if isinstance(start, int):
            start, after = start + after - 1, 1
        if start != 0:
            before = t.Indicator("≤", variable, start) if after else t.minus(t.ONE, t.Indicator("≤", start, variable))
            guards.append(t.minus(t.ONE, before))
            if isinstance(start, str) and reach is not None:
                self.presuppose(start, reach)
        return variable, guards


def product(factors: list[t.Term]) -> t.Term:
    result = factors[0]
    for factor in factors[1:]:
        result = t.Multiply(result, factor)
    return result
