"""The part of reading a formula that finds what a name refers to."""

from ...latex import tree
from ...latex.printer import to_latex
from ...terms import terms as t
from .indices import IndexReader
from .names import INDEX_LETTERS, Key, Spelled, letter_of, unbracketed
from .sizes import FITTED, INFERRED
from .trouble import NotUnderstood
from .vocabulary import Entry, Kind

_VECTOR_LETTERS = frozenset("abeuvwxyzμ")
_MATRIX_LETTERS = frozenset("ΣΛΦΓΨΩΘ")


def usual_kind(name: Spelled) -> Kind:
    letter, bold = name.name.letter, name.name.font == "bold"
    if len(letter) > 1 or name.name.font == "calligraphic" or (len(name.scripts) > 1 and not bold):
        return "scalar"
    member = len(name.scripts) == 1 and (
        isinstance(name.scripts[0], tree.Number) or letter_of(name.scripts[0]) in ("i", "j")
    )
    if member and letter in "WXYZ":
        return "column"
    if letter in _MATRIX_LETTERS or (letter.isascii() and letter.isupper() and (bold or letter not in "LJN")):
        return "matrix"
    return "column" if bold or letter in _VECTOR_LETTERS else "scalar"


class SymbolReader(IndexReader):
    def lookup(self, name: Spelled) -> tuple[Entry, int, int] | None:
        """A known symbol; how many scripts are in its name; how many are its indices. The rest pick an entry."""
        count, found = len(name.scripts), list[tuple[bool, int, tuple[Entry, int, int]]]()
        bound = [letter_of(script) in self.bound for script in name.scripts]
        for named in range(count, -1, -1):
            for arity in range(count - named, -1, -1):
                key = name.key(named, arity)
                entry = self.vocabulary.find(key, name.name.font)
                rest = count - named - arity
                if entry and not any(bound[:named]) and rest in (0, 2 - entry.symbol.shape.count(1)):
                    same_font = name.name.font in self.vocabulary.entries[key]
                    if not same_font and name.name.letter in self.in_two_fonts:
                        continue
                    # A plain x_i beside a bold vector x is its entry; a bold x_i is a vector of its own.
                    if not (rest and name.name.font == "bold" and name.name.letter.islower() and self.lenient):
                        found.append((not same_font and not rest, len(found), (entry, named, arity)))
        return min(found)[2] if found else None

    def reference(self, name: Spelled, node: tree.Node) -> t.Term:
        letter = letter_of(node)
        if letter in self.bound or (letter in self.sizes.letters and not self._is_matrix(name)):
            return t.Count(self.lettered(letter))
        if found := self.lookup(name):
            return self.referred(name, *found, node)
        if (term := self._standard(name, node)) is not None:
            return term
        if letter in self.free:
            return t.Count(self.free[letter])
        return self.referred(name, *self.introduce(name), node)

    def _is_matrix(self, name: Spelled) -> bool:
        found = self.lookup(name)
        return found is not None and found[0].symbol.shape != t.SCALAR

    def referred(self, name: Spelled, entry: Entry, named: int, arity: int, node: tree.Node) -> t.Term:
        indices = [self.index(script) for script in name.scripts[named : named + arity]]
        indices += [self.lettered(variable.name) for variable in entry.symbol.indices[arity:]]
        reference = self.member(entry.symbol, indices, node)
        rest = name.scripts[named + arity :]
        return self.entry(reference, rest, node) if rest else reference

    def entry(self, term: t.Term, scripts: tuple[tree.Node, ...], node: tree.Node) -> t.Term:
        if len(scripts) != 2 - term.shape.count(1):
            raise NotUnderstood(node, "the subscript does not pick one entry")
        indices = iter(scripts)
        row, column = (1 if size == 1 else self.place(self.index(next(indices)), size, node) for size in term.shape)
        return t.Entry(term, row, column)

    def family_split(self, name: Spelled, sizes: set[t.Size] | None = None) -> tuple[int, int]:
        """How many of a new symbol's scripts belong to its name, and how many after those are indices."""

        def is_index(script: tree.Node) -> bool:
            letter = letter_of(script)
            usual = letter in INDEX_LETTERS and not (letter == "t" and name.name.letter.isupper())
            return letter in self.bound or (usual and letter not in (self.sizes.letters if sizes is None else sizes))

        named = len(name.scripts)
        while named and is_index(name.scripts[named - 1]):
            named -= 1
        if any(letter_of(script) in self.bound for script in name.scripts[:named]):
            named = 0
        return named, len(name.scripts) - named

    def introduce(self, name: Spelled, shape: t.Shape | None = None, opaque: bool = False) -> tuple[Entry, int, int]:
        named, arity = self.family_split(name, None if shape is None else set(shape))
        key = name.key(named, arity)
        declared = shape is not None
        shape = shape or self.vocabulary.shape_of_kind(self.vocabulary.kinds.get(key) or usual_kind(name))
        indices = tuple(t.Variable(letter_of(script) or f"i{k}", None) for k, script in enumerate(name.scripts[named:]))
        symbol = t.Symbol(name.latex(named), shape, indices, opaque=opaque or len(name.name.letter) > 1)
        entry = Entry(symbol, self.vocabulary.line, declared, letters=frozenset(x.name for x in indices))
        self.vocabulary.enter(key, name.name.font, entry)
        return entry, named, arity

    def named(self, node: tree.Node, kind: Kind = "scalar", opaque: bool = True) -> t.Ref:
        """An expression that we cannot look into, such as a function that the text never defines, as a symbol."""
        key, letters = self.text_key(node)
        entry = self.vocabulary.find(key)
        if entry is None:
            shape = self.vocabulary.shape_of_kind(self.vocabulary.kinds.get(key, kind))
            symbol = t.Symbol(
                to_latex(node), shape, tuple(t.Variable(f"i{k}", None) for k in range(key.arity)), opaque=opaque
            )
            self.vocabulary.enter(key, "", entry := Entry(symbol, self.vocabulary.line, False))
        hidden = [self.lettered(variable.name) for variable in entry.symbol.indices[key.arity :]]
        return self.member(entry.symbol, [*map(self.lettered, letters), *hidden], node)

    def text_key(self, node: tree.Node) -> tuple[Key, list[str]]:
        """A key for a whole expression, whatever its fonts and index letters, and those letters."""
        letters: list[str] = []

        def plain(part: tree.Node, script: bool = False) -> tree.Node:
            letter = letter_of(part)
            if script and letter and (letter in self.bound or letter in INDEX_LETTERS - self.sizes.letters):
                letters.append(letter)
                return tree.Name("i")
            match part:
                case tree.Name(letter, _, accents):
                    return tree.Name(letter, "", accents)
                case tree.Subscript(base, items):
                    return tree.Subscript(plain(base), tuple(plain(item, True) for item in items))
                case tree.Upper(base, index):
                    return tree.Upper(plain(base), plain(index, True))
            return tree.with_children(part, plain)

        return Key(to_latex(plain(node)), arity=len(letters)), letters

    def _standard(self, name: Spelled, node: tree.Node) -> t.Term | None:
        """What a name means by convention, when the text has not said."""
        letter, scripts = name.name.letter, name.scripts
        if name.primes or name.upper:
            return None
        if name.name.accents:
            return self._mean(name, node) if name.name.accents == ("bar",) and not scripts else None
        if letter == "π" and not scripts:
            return t.Pi()
        if letter == "δ" and len(scripts) == 2:
            return t.Indicator("=", *map(self.index, scripts))
        if letter == "I" and len(scripts) == 2:
            return t.Indicator("=", *map(self.index, scripts))
        if letter in ("I", "Id", "0", "1") and len(scripts) <= 1:
            size = self.size(scripts[0]) if scripts else self.sizes.unknown(FITTED)
            if letter == "0":
                return t.filled((size, 1)) if scripts else t.ZERO
            self.fitted.append((size, node))
            return t.filled((size, 1), t.ONE) if letter == "1" else t.Identity(size)
        if self.lenient and len(scripts) == 1 and letter == "λ" and letter_of(scripts[0]) in self.bound:
            # Summed beside Λ, the λ_i are its diagonal.
            whole = self.vocabulary.find(Key(letter.upper()))
            if whole and not whole.symbol.indices and 1 not in whole.symbol.shape:
                return self.entry(t.Ref(whole.symbol), scripts * 2, node)
        if len(scripts) == 2 and letter.islower():
            matrix = self.vocabulary.find(Key(letter.upper()))
            if matrix and 1 not in matrix.symbol.shape and not matrix.symbol.indices and name.name.font != "bold":
                return self.entry(t.Ref(matrix.symbol), scripts, node)
        if len(scripts) > 1 and all(isinstance(unbracketed(script), tree.Number) for script in scripts):
            joined = Spelled(name.name, (tree.Number("".join(map(to_latex, scripts))),))
            if to_latex(scripts[1]) == "0" and (found := self.lookup(joined)):
                return self.referred(joined, *found, node)
        return None

    def _mean(self, name: Spelled, node: tree.Node) -> t.Term | None:
        """A bar over a family's letter is its mean."""
        family = self.vocabulary.find(Key(name.name.letter, arity=1)) or self.vocabulary.find(
            Key(name.name.letter, (), "^", 1)
        )
        if family is None or len(family.symbol.indices) != 1:
            return None
        size = self.vocabulary.summed.setdefault((family.symbol, 0), self.sizes.unknown(INFERRED))
        if self.sizes.find(size) != size or size in self.sizes.letters or not self.lenient:
            index = self.helper(size)
            mean = t.Multiply(t.Raised(t.Count(size), t.MINUS_ONE), t.Sum(index, t.Ref(family.symbol, (index,))))
            symbol = t.Symbol(name.latex(0), family.symbol.shape, definition=mean)
            self.vocabulary.enter(name.key(0, 0), name.name.font, Entry(symbol, self.vocabulary.line, False))
            return t.Ref(symbol)
        return None
