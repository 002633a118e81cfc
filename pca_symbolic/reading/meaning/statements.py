"""What one link of a chain states: a declaration, a definition or a relation."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, permutations

from ...latex import tree
from ...latex.printer import to_latex
from ...terms import terms as t
from .applications import arguments_of, is_a_variance, parted
from .conditions import ConditionReader, is_whole_range
from .functions import moment_of, uncorrelated
from .indices import product
from .names import (
    Key,
    Spelled,
    free_letters,
    is_plain_argument,
    letter_of,
    names_in,
    size_name,
    spelled,
    unbracketed,
    under_scripts,
)
from .products import inner
from .sizes import FITTED, RANGE
from .trouble import NotUnderstood
from .vocabulary import Definition

EQUALS = ("=", ":=", "≡", "!=")
_SIGNS = dict.fromkeys((*EQUALS, "≈"), "=") | {sign: sign for sign in "≠≤<⪯≺"}
_REVERSED = {"≥": "≤", ">": "<", "⪰": "⪯", "≻": "≺"}


def _last_eigenvalues(parts: Sequence[tree.Node]) -> set[str]:
    """The n of ``λ_n = 0``, which is about the last eigenvalue. In ``S u_n = λ_n u_n`` it may be any index."""
    scripted = [part for part in parts if isinstance(part, tree.Subscript)]
    spectral = [part for part in scripted if getattr(part.base, "letter", "") in ("λ", "σ")]
    own, others = (
        {letter_of(item) for part in group for item in part.items}
        for group in (spectral, [part for part in scripted if part not in spectral])
    )
    return {letter for letter in "nm" if letter in own - others}


def _down_to_names(node: tree.Node) -> list[tree.Node]:
    """The N and the k of N_k are no sizes."""
    return [node] if spelled(node) else [name for part in node.parts for name in _down_to_names(part)]


def _is_open(size: t.Size) -> bool:
    return str(size).startswith((FITTED, RANGE))


def _is_ones(node: tree.Node) -> bool:
    return isinstance(node, tree.Name) and node.letter == "1"


def _unsized(node: tree.Node) -> NotUnderstood:
    return NotUnderstood(node, f"the size of {to_latex(node)} is not known; write it as a subscript")


class StatementReader(ConditionReader):
    def prepare(self, nodes: Sequence[tree.Node], conditions: Sequence[tree.Chain], strict: bool) -> None:
        """Learn the size letters of a formula, which may be used before the sum that shows them, and its ranges."""
        self.strict, parts = strict, [part for node in nodes for part in tree.walk(node)]
        indices = {letter_of(index) for part in parts if isinstance(part, tree.BigOperator) for index in part.indices}
        self.written = parts
        self.signed = all(any(getattr(x, "sign", "-") in ("±", "∓") for x in tree.walk(node)) for node in nodes)
        for part in parts:
            if isinstance(part, tree.BigOperator):
                limits = (x for limit in (part.lower, part.upper) if limit for x in _down_to_names(limit))
                self.sizes.letters |= {x for x in map(size_name, limits) if x and x not in indices}
                links = (link for link in getattr(part.condition, "links", ()) if link.relation == "∈")
                self.vocabulary.sets |= {name.name.letter for link in links if (name := spelled(link.right))}
            elif isinstance(part, tree.Power) and (name := spelled(part.base)) and self.is_matrix(name):
                # The power of a matrix is a whole number.
                letters = {letter_of(x) for x in tree.walk(part.exponent)} - indices
                real = {x for x in "kmn" if (entry := self.vocabulary.find(Key(x))) and entry.declared}
                self.sizes.letters |= {x for x in "kmn" if x in letters} - real
            elif isinstance(part, tree.Sized):
                self.sizes.letters |= set(filter(None, map(letter_of, (part.rows, part.columns))))
            elif isinstance(part, tree.Product):
                self.applied |= {under_scripts(x) for x, after in pairwise(part.factors) if is_plain_argument(after)}
        if not strict and any(isinstance(part, tree.Derivative) for part in parts):
            self.loose = [x for x in conditions if is_whole_range(x) or [y.relation for y in x.links] == ["≤"]]
            conditions = [condition for condition in conditions if condition not in self.loose]
        self.restrict(conditions, parts)
        self.sizes.letters |= _last_eigenvalues(parts) - indices - set(self.free)
        names = {part for part in parts if isinstance(part, tree.Name)}
        if any(isinstance(part, tree.Name) and part.guessed for part in parts):
            unknown = NotUnderstood(nodes[0], "it has a command that is not known")
            self.presume("a command that is named like a letter is that letter", unknown)
        ranks = (x for x in parts if isinstance(x, tree.Subscript) and isinstance(x.items[0], tree.Bracket))
        if any(replace(x, items=tuple(map(unbracketed, x.items))) in parts for x in ranks):
            self.presume("brackets in a subscript change nothing", NotUnderstood(nodes[0], "its subscripts may differ"))
        scripts = {name for name in names if name.font == "calligraphic"}
        self.in_two_fonts = {name.letter for name in scripts if replace(name, font="") in names}

    def relation(self, left: tree.Node, link: tree.Link, assumed: bool = False) -> t.Relation:
        if zero := link.right == tree.Name("O") and not self.vocabulary.find(Key("O")):
            self.presume("O is the zero matrix")
        sides = [(left, self.read(left)), (link.right, t.ZERO if zero else self.read(link.right))]
        random = (not self.vocabulary.random.isdisjoint(self.vocabulary.reached(side)) for _, side in sides)
        if link.relation == "⫫" or (link.relation == "⊥" and assumed and all(random)):
            if not assumed:
                raise NotUnderstood(link, "independence can be given, but not proved")
            return uncorrelated(self, link, sides[0][1], sides[1][1])
        if link.relation == "⊥":
            sides = [(link, inner(self, link, *sides)), (link, t.ZERO)]
        sign = "=" if link.relation == "⊥" else _SIGNS.get(link.relation) or _REVERSED.get(link.relation)
        if sign is None:
            raise NotUnderstood(link, f"the relation {link.relation} is not understood")
        a, b = self.fit(link, *sides)
        if sign in "≤<" and a.shape != t.SCALAR:
            trouble = NotUnderstood(link, r"vectors and matrices have no one order; write \succeq for semi-definite")
            if link.right != tree.Number("0") or not self.sizes.unify(*a.shape):
                raise trouble
            self.presume("a matrix that is compared with 0 is definite", trouble)
            sign = "⪯" if sign == "≤" else "≺"
        if sign in "⪯≺":
            self.square(link, (left, a), "only a square matrix can be definite")
        if sign != "=" and any(isinstance(x, tree.Number) and x.cut for x in self.written):
            raise NotUnderstood(link, "a number that ends in dots is understood only in an equation")
        a, b = (b, a) if link.relation in _REVERSED else (a, b)
        for (size, node), (other, twin) in permutations(self.fitted, 2):
            # The ones in 1ᵀ1 are as many as the others.
            own, theirs = self.sizes.find(size), self.sizes.find(other)
            if node == twin and _is_open(own) and own != theirs and (_is_ones(node) or not _is_open(theirs)):
                self.sizes.unify(size, other)
                self.presume("the sizes that the text does not give are all equal", _unsized(node))
        for size, node in self.fitted:
            if _is_open(self.sizes.find(size)):
                self.presume(f"{to_latex(node)} has a size of its own", _unsized(node))
                # Its trace is whatever size the author has in mind.
                self.unmodelled += [_unsized(node)] * (tree.Call("tr", (node,)) in self.written)
        return self._guarded(t.Relation(sign, a, b), link, assumed)

    def _guarded(self, relation: t.Relation, link: tree.Link, assumed: bool) -> t.Relation:
        guards = self.guards
        self.ignored += self._widened() if assumed else []
        members = [part for part in t.subterms(relation) if isinstance(part, t.Ref)]
        for member in members if assumed else ():
            for slot, index in enumerate(member.indices):
                if isinstance(index, t.Variable) and index.name in self.ranged and index.range:
                    self.vocabulary.extents.setdefault((member.symbol, slot), index.range)
        free = list(self.free.values())
        if not guards and len(free) == 2 and relation.sign == "=" and relation.right == t.ZERO and assumed:
            # Members of one family can be orthogonal only to the others.
            families = [{member.symbol for member in members if member.indices == (index,)} for index in free]
            guards = [t.minus(t.ONE, t.Indicator("=", *free))] if families[0] & families[1] else []
        if not guards:
            return relation
        if relation.sign not in "=≤":
            raise NotUnderstood(link, "a strict relation under a condition on its indices is not understood")
        return t.Relation(relation.sign, *(product([*guards, side]) for side in (relation.left, relation.right)))

    def function_head(self, node: tree.Node) -> tuple[Spelled, tuple[tree.Node, ...]] | None:
        """The name and arguments of ``f(x, y)``."""
        match node:
            case tree.Product((head, tree.Bracket("(") as bracket)) if name := spelled(head):
                items = arguments_of(bracket)
                return (name, items) if all(map(spelled, items)) else None
        return None

    def subject(self, left: tree.Node) -> t.Symbol | None:
        """The known symbol, function or moment that a left side names."""
        head = self.function_head(left)
        name = head[0] if head else spelled(left.base if isinstance(left, tree.Sized) else left)
        if name is None:
            entry = self.vocabulary.find(self.text_key(left)[0]) if moment_of(left) else None
            return entry.symbol if entry else None
        found = self.lookup(name, applied=bool(head))
        return found[0].symbol if found else None

    def declare(self, left: tree.Node, space: tree.Node, particular: bool = False) -> list[t.Symbol]:
        if isinstance(left, tree.Listing):
            items = (item for item in left.items if not isinstance(item, tree.Dots))
            return [symbol for item in items for symbol in self.declare(item, space, particular)]
        if isinstance(space, tree.Name) and space.letter == "N" and (letter := letter_of(left)):
            self.sizes.letters.add(letter)
            return []
        head = self.function_head(left)
        name = head[0] if head else spelled(left)
        space = tree.Reals(()) if isinstance(space, tree.Name) and space.letter == "Z" else space
        if isinstance(space, tree.Reals) and (letter := letter_of(left)):
            self.sizes.letters.discard(letter)
        if name is None or not isinstance(space, tree.Reals):
            raise NotUnderstood(space if name else left, r"a declaration is a name in \mathbb{R}, with any sizes")
        rows, columns, *_ = *map(self.size, space.sizes), 1, 1
        parameters = head and self._parameters(head[1])
        named, arity = self.family_split(name, {rows, columns})
        earlier = self.vocabulary.entries.get(name.key(named, arity), {}).get(name.name.font)
        family = self.lookup(name)
        if not earlier and family and family[2] == len(name.scripts) > 0 and family[0].symbol.shape == (rows, columns):
            return [family[0].symbol]
        if earlier and not head and self.sizes.unify_shapes(earlier.symbol.shape, (rows, columns)):
            letters = earlier.letters | set(filter(None, map(letter_of, name.scripts[named:])))
            place = {"line": self.vocabulary.line, "section": self.vocabulary.section}
            earlier = self.vocabulary.amend(earlier, declared=True, letters=letters, **place)
            self.vocabulary.guessed.pop(earlier.symbol, None)
            if arity == 1 and len(earlier.letters) > 1 and particular:
                # Members that are declared one by one are particular ones.
                self.sizes.letters |= earlier.letters
            return [earlier.symbol]
        entry = self.vocabulary.amend(self.introduce(name, (rows, columns))[0], parameters=parameters)
        if parameters:
            self.vocabulary.atoms[entry.symbol] = frozenset(t.symbols(*parameters))
        return [entry.symbol]

    def _parameters(self, items: tuple[tree.Node, ...]) -> tuple[t.Ref, ...]:
        parameters = [self.reference(name, x) if (name := spelled(x)) else self.read(x) for x in items]
        for item, parameter in zip(items, parameters, strict=True):
            if not isinstance(parameter, t.Ref):
                raise NotUnderstood(item, "a function's arguments must be symbols")
        return tuple(parameter for parameter in parameters if isinstance(parameter, t.Ref))

    def define(self, left: tree.Node, link: tree.Link, anew: bool = False) -> Definition | None:
        """What ``left = right`` would define, if it can be a definition. With `anew`, the name gets a new symbol."""
        if link.relation not in EQUALS or self.guards or self.ranged - free_letters(left):
            return None
        if self.ranged and not self.strict and not names_in(link.right):
            return None
        if moment_of(left):
            return self._define_moment(left, link)
        head = self.function_head(left)
        name = head[0] if head else spelled(left.base if isinstance(left, tree.Sized) else left)
        if name is None:
            return None
        found = self.lookup(name, applied=bool(head))
        fixed = name.name.letter in ("I", "0", "1", "δ", "π") or size_name(left) in self.sizes.letters
        fixed &= name.name.letter != "π" or not any(
            len(x.parts) > 1 and isinstance(x, tree.Matrix | tree.Bracket) for x in tree.walk(link)
        )
        if found is None and (self._is_a_moment(left, link.right) if head else fixed):
            return None
        if isinstance(left, tree.Prime) and not found and self.is_matrix(replace(name, primes=0)):
            # A prime is a transpose. Notes also name a new matrix so, but not as a copy of the old.
            if left == tree.Prime(link.right):
                return None
            self.presume("", NotUnderstood(left, "a prime on a matrix is its transpose"))
        parameters = head and self._parameters(head[1])
        letters = [letter_of(script) for script in name.scripts]
        value = self.read(link.right)
        if not found and self.lookup(name) and not head:
            return None
        named, arity = found[1:] if found else self.family_split(name, set(self.sizes.letters))
        own = [self.lettered(letter) for letter in letters[named:] if letter]
        if named + arity < len(letters) or len(set(own)) < arity or not all(isinstance(x, t.Variable) for x in own):
            return None
        indices = tuple(dict.fromkeys([*(x for x in own if isinstance(x, t.Variable)), *self.free.values()]))
        if not (head or indices or self.strict) and (parts := self._name_parts(name, value, anew)):
            return parts
        written = ((left.factors[0], *head[1]), link.right) if head and isinstance(left, tree.Product) else None
        bar = parted(left.parts[-1]) if head else found[0].parted if found else 0
        if found and not anew and len(indices) == len(found[0].symbol.indices):
            old = found[0]
            if old.symbol in self.vocabulary.depended_on(value):
                return None
            value = self.fit(link, (left, t.Ref(old.symbol, indices)), (link.right, value))[1]
            self.vocabulary.amend(
                old, parameters=parameters or old.parameters, written=written or old.written, parted=bar
            )
            return Definition(old.symbol, indices, value)
        if found and not anew and not head:
            return None
        if isinstance(left, tree.Sized):
            self.sizes.unify_shapes(value.shape, (self.size(left.rows), self.size(left.columns)))
        symbol, key = t.Symbol(name.latex(named), value.shape, indices), name.key(named, arity)
        twins = (x for x in tree.walk(link.right) if isinstance(x, tree.Name) and x.font != name.name.font)
        if found and not any(replace(x, font=name.name.font) == name.name for x in twins):
            self.vocabulary.entries.pop(key, None)
        self.vocabulary.enter(key, name.name.font, symbol, parameters=parameters, written=written, parted=bar)
        return Definition(symbol, indices, value)

    def _is_a_moment(self, left: tree.Node, value: tree.Node) -> bool:
        """``E(w) = ...`` defines an error function only if the right side is a plain formula in w."""
        head, bracket = left.parts
        name, parts = spelled(head), tree.walk(value)
        assert name
        plain = not any(isinstance(x, tree.Integral) or x == name.name for x in parts)
        formula = plain and any(x in parts for x in arguments_of(bracket))
        return not formula and (name.name.letter == "E" or is_a_variance(self, name, bracket))

    def _define_moment(self, left: tree.Node, link: tree.Link) -> Definition | None:
        """``Var(z) := ...`` makes a symbol of the whole left side."""
        key, letters = self.text_key(left)
        value, own = self.read(link.right), list(map(self.lettered, letters))
        indices = tuple(dict.fromkeys([*(x for x in own if isinstance(x, t.Variable)), *self.free.values()]))
        old = self.vocabulary.find(key)
        if len(indices) < len(own) or (old and old.symbol in self.vocabulary.reached(value)):
            return None
        if old and len(indices) == len(old.symbol.indices) and self.sizes.unify_shapes(old.symbol.shape, value.shape):
            return Definition(old.symbol, indices, value)
        symbol = t.Symbol(to_latex(left), value.shape, indices)
        self.vocabulary.enter(key, "", symbol)
        return Definition(symbol, indices, value)

    def _name_parts(self, name: Spelled, value: t.Term, anew: bool) -> Definition | None:
        """``V = (v_1 ... v_q)`` names the columns of V. V stays free, to be orthonormal, say."""
        turned = isinstance(value, t.Transposed)
        matrix = value.body if isinstance(value, t.Transposed) else value
        if not isinstance(matrix, t.Build):
            return None
        part = matrix.body.body if isinstance(matrix.body, t.Entry) else matrix.body
        member = part.body if isinstance(part, t.Transposed) else part
        axes = [axis for axis in (matrix.row, matrix.column) if axis.range != 1]
        if (
            not isinstance(member, t.Ref)
            or member.symbol in self.vocabulary.definitions
            or member.symbol in self.vocabulary.atoms
        ):
            return None
        indices = tuple(axis for axis in member.indices if isinstance(axis, t.Variable) and axis in axes)
        if (
            not indices
            or len(set(indices)) < len(member.indices)
            or len(indices) + (part is not matrix.body) < len(axes)
        ):
            return None
        reach = self.vocabulary.extents.get((member.symbol, 0)) or self.vocabulary.summed.get((member.symbol, 0))
        if reach and indices[0].range and not self.sizes.unify(reach, indices[0].range):
            return None
        found = self.lookup(name)
        if not found or found[1] < len(name.scripts) or not self.sizes.unify_shapes(found[0].symbol.shape, value.shape):
            if found and not anew and found[1] == len(name.scripts) and found[0].symbol in self.vocabulary.definitions:
                return None
            found = self.introduce(name, value.shape)
            self.vocabulary.amend(found[0], declared=False)
        whole = t.Ref(found[0].symbol)
        if whole.symbol.indices or member.symbol in self.vocabulary.reached(whole):
            return None
        i, j = (1 if axis.range == 1 else axis for axis in (matrix.row, matrix.column))
        piece: t.Term = t.Entry(t.Transposed(whole) if turned else whole, i, j)
        if part is not matrix.body:
            row, column = (self.helper(1) if axis in indices else axis for axis in (matrix.row, matrix.column))
            piece = t.Build(row, column, piece)
        piece = piece if part is member else t.Transposed(piece)
        return Definition(member.symbol, indices, piece)
