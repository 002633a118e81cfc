"""What one link of a chain states: a declaration, a definition or a relation."""

from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import pairwise

from ...latex import tree
from ...latex.printer import to_latex
from ...terms import terms as t
from .conditions import ConditionReader, is_whole_range
from .expressions import free_letters
from .functions import MOMENTS, is_plain_argument
from .indices import product
from .names import Spelled, letter_of, spelled
from .sizes import FITTED, RANGE
from .trouble import NeedsScalars, NotUnderstood
from .vocabulary import Entry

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


class StatementReader(ConditionReader):
    known: Container[t.Symbol] = ()
    """The symbols that facts or definitions speak of."""

    def prepare(self, nodes: Sequence[tree.Node], conditions: Sequence[tree.Chain] = ()) -> None:
        """Learn the size letters of a formula, which may be used before the sum that shows them, and its ranges."""
        parts = [part for node in nodes for part in tree.walk(node)]
        indices = {letter_of(index) for part in parts if isinstance(part, tree.BigOperator) for index in part.indices}
        for part in parts:
            if isinstance(part, tree.BigOperator):
                limits = (x for limit in (part.lower, part.upper) if limit for x in tree.walk(limit))
                self.sizes.letters |= {x for x in map(letter_of, limits) if x and x not in indices}
            elif isinstance(part, tree.Sized):
                self.sizes.letters |= set(filter(None, map(letter_of, (part.rows, part.columns))))
            elif isinstance(part, tree.Product):
                self.applied |= {head for head, after in pairwise(part.factors) if is_plain_argument(after)}
        if self.lenient and any(isinstance(part, tree.Derivative) for part in parts):
            self.loose = list(filter(is_whole_range, conditions))
            conditions = [condition for condition in conditions if condition not in self.loose]
        self.restrict(conditions, parts)
        self.sizes.letters |= _last_eigenvalues(parts) - indices - set(self.free)
        names = {part for part in parts if isinstance(part, tree.Name)}
        scripts = {name for name in names if name.font == "calligraphic"}
        self.in_two_fonts = {name.letter for name in scripts if replace(name, font="") in names}

    def relation(self, left: tree.Node, link: tree.Link, assumed: bool = False) -> t.Relation:
        sides = [(left, self.read(left)), (link.right, self.read(link.right))]
        if link.relation == "⊥":
            sides = [(link, self.inner(link, *sides)), (link, t.ZERO)]
        sign = "=" if link.relation == "⊥" else _SIGNS.get(link.relation) or _REVERSED.get(link.relation)
        if sign is None:
            raise NotUnderstood(link, f"the relation {link.relation} is not understood")
        a, b = self.fit(link, *sides)
        if sign in "≤<" and a.shape != t.SCALAR:
            raise NeedsScalars(link, r"vectors and matrices have no one order; write \succeq for semi-definite")
        if sign in "⪯≺":
            self.square(link, (left, a), "only a square matrix can be definite")
        a, b = (b, a) if link.relation in _REVERSED else (a, b)
        for size, node in self.fitted:
            if str(self.sizes.find(size)).startswith((FITTED, RANGE)):
                raise NotUnderstood(node, f"the size of {to_latex(node)} is not known; write it as a subscript")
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
        """The name and arguments of ``f(x, y)``, unless f is known as a factor."""
        match node:
            case tree.Product((head, tree.Bracket("(", items))) if (name := spelled(head)) and all(map(spelled, items)):
                found = self.lookup(name)
                if not found or found[0].parameters is not None or self.lenient:
                    return name, items
        return None

    def declare(self, left: tree.Node, space: tree.Node) -> None:
        if isinstance(left, tree.Listing):
            for item in left.items:
                if not isinstance(item, tree.Dots):
                    self.declare(item, space)
            return
        if isinstance(space, tree.Name) and space.letter in "NZ" and (letter := letter_of(left)):
            self.sizes.letters.add(letter)
            return
        head = self.function_head(left)
        name = head[0] if head else spelled(left)
        if name is None or not isinstance(space, tree.Reals):
            raise NotUnderstood(space if name else left, r"a declaration is a name in \mathbb{R}, with any sizes")
        rows, columns, *_ = *map(self.size, space.sizes), 1, 1
        parameters = head and self._parameters(head[1])
        named, arity = self.family_split(name, {rows, columns})
        earlier = self.vocabulary.entries.get(name.key(named, arity), {}).get(name.name.font)
        family = self.lookup(name)
        if not earlier and family and family[2] == len(name.scripts) > 0 and family[0].symbol.shape == (rows, columns):
            return
        if earlier and not head and self.sizes.unify_shapes(earlier.symbol.shape, (rows, columns)):
            letters = earlier.letters | set(filter(None, map(letter_of, name.scripts[named:])))
            earlier = self.vocabulary.amend(earlier, declared=True, line=self.vocabulary.line, letters=letters)
            if arity == 1 and len(earlier.letters) > 1 and not self.lenient:
                # Members that are declared one by one are particular ones.
                self.sizes.letters |= earlier.letters
            return
        self.vocabulary.amend(self.introduce(name, (rows, columns), opaque=bool(head))[0], parameters=parameters)

    def _parameters(self, items: tuple[tree.Node, ...]) -> tuple[t.Ref, ...]:
        parameters = [self.read(item) for item in items]
        for item, parameter in zip(items, parameters, strict=True):
            if not isinstance(parameter, t.Ref):
                raise NotUnderstood(item, "a function's arguments must be symbols")
        return tuple(parameter for parameter in parameters if isinstance(parameter, t.Ref))

    def define(self, left: tree.Node, link: tree.Link, anew: bool = False) -> t.Relation | None:
        """Take ``left = right`` as a definition, if it can be one. With `anew`, it hides any earlier one."""
        if (
            isinstance(left, tree.Call)
            and left.name in MOMENTS
            and (link.relation == ":=" or self._of_a_sample(left, link))
        ):
            return self._define_moment(left, link, anew)
        head = self.function_head(left)
        name = head[0] if head else spelled(left.base if isinstance(left, tree.Sized) else left)
        if link.relation not in EQUALS or name is None or self.guards or self.ranged - free_letters(left):
            return None
        found = self.lookup(name)
        if found is None and (letter_of(left) in self.sizes.letters or name.name.letter in ("I", "0", "1", "δ", "π")):
            return None
        # A prime is a transpose. Notes also name a new matrix so, but not as a copy of the old.
        primed = isinstance(left, tree.Prime) and not found and self._is_matrix(replace(name, primes=0))
        if primed and (not self.lenient or left == tree.Prime(link.right)):
            return None
        parameters = head and self._parameters(head[1])
        letters = [letter_of(script) for script in name.scripts]
        value = self.read(link.right)
        if not found and self.lookup(name):
            return None
        named, arity = found[1:] if found else self.family_split(name)
        own = [self.lettered(letter) for letter in letters[named:] if letter]
        if named + arity < len(letters) or len(set(own)) < arity or not all(isinstance(x, t.Variable) for x in own):
            return None
        indices = tuple(dict.fromkeys([*(x for x in own if isinstance(x, t.Variable)), *self.free.values()]))
        if self.lenient and not head and not indices and (named_parts := self._name_parts(name, value, anew)):
            return named_parts
        old = found[0] if found and not anew else None
        if old and (self.vocabulary.definition(old.symbol) or old.symbol in self.vocabulary.reached(value)):
            return None
        if old and len(indices) == len(old.symbol.indices):
            symbol = old.symbol
            value = self.fit(link, (left, t.Ref(symbol, indices)), (link.right, value))[1]
            self.vocabulary.late_definitions[symbol] = indices, value
            self.vocabulary.amend(old, parameters=parameters or old.parameters)
        elif old and not head:
            return None
        else:
            if isinstance(left, tree.Sized):
                self.sizes.unify_shapes(value.shape, (self.size(left.rows), self.size(left.columns)))
            symbol = t.Symbol(name.latex(named), value.shape, indices, value)
            key = name.key(named, arity)
            self.vocabulary.entries.pop(key, None) if anew else None
            self.vocabulary.enter(key, name.name.font, Entry(symbol, self.vocabulary.line, False, parameters))
        return t.Relation("=", t.Ref(symbol, indices), value)

    def _define_moment(self, left: tree.Call, link: tree.Link, anew: bool) -> t.Relation | None:
        """``Var(z) := ...`` makes a symbol of the whole left side."""
        key, letters = self.text_key(left)
        old = None if anew else self.vocabulary.find(key)
        if link.relation not in EQUALS or (old and self.vocabulary.definition(old.symbol)):
            return None
        value, own = self.read(link.right), list(map(self.lettered, letters))
        indices = tuple(dict.fromkeys([*(x for x in own if isinstance(x, t.Variable)), *self.free.values()]))
        current = self.vocabulary.find(key)
        if len(indices) < len(own) or (current and not anew and current.symbol in self.vocabulary.reached(value)):
            return None
        if old and len(indices) == len(old.symbol.indices) and self.sizes.unify_shapes(old.symbol.shape, value.shape):
            self.vocabulary.late_definitions[old.symbol] = indices, value
            return t.Relation("=", t.Ref(old.symbol, indices), value)
        symbol = t.Symbol(to_latex(left), value.shape, indices, value)
        self.vocabulary.enter(key, "", Entry(symbol, self.vocabulary.line, False))
        return t.Relation("=", t.Ref(symbol, indices), value)

    def _name_parts(self, name: Spelled, value: t.Term, anew: bool) -> t.Relation | None:
        """``V = (v_1 ... v_q)`` with a new v names the columns of V. V stays free, to be orthonormal, say."""
        turned = isinstance(value, t.Transposed)
        matrix = value.body if isinstance(value, t.Transposed) else value
        if not isinstance(matrix, t.Build):
            return None
        part = matrix.body.body if isinstance(matrix.body, t.Entry) else matrix.body
        member = part.body if isinstance(part, t.Transposed) else part
        axes = [axis for axis in (matrix.row, matrix.column) if axis.range != 1]
        if not isinstance(member, t.Ref) or member.symbol in self.known or self.vocabulary.definition(member.symbol):
            return None
        indices = tuple(axis for axis in member.indices if isinstance(axis, t.Variable) and axis in axes)
        if (
            not indices
            or len(set(indices)) < len(member.indices)
            or len(indices) + (part is not matrix.body) < len(axes)
        ):
            return None
        found = self.lookup(name)
        if not found or found[1] < len(name.scripts) or not self.sizes.unify_shapes(found[0].symbol.shape, value.shape):
            if found and not anew and found[1] == len(name.scripts) and found[0].symbol in self.known:
                return None
            found = self.introduce(name, value.shape)
        whole = t.Ref(found[0].symbol)
        if whole.symbol.indices or member.symbol in self.vocabulary.reached(whole):
            return None
        i, j = (1 if axis.range == 1 else axis for axis in (matrix.row, matrix.column))
        piece: t.Term = t.Entry(t.Transposed(whole) if turned else whole, i, j)
        if part is not matrix.body:
            row, column = (self.helper(1) if axis in indices else axis for axis in (matrix.row, matrix.column))
            piece = t.Build(row, column, piece)
        piece = piece if part is member else t.Transposed(piece)
        self.vocabulary.late_definitions[member.symbol] = indices, piece
        return t.Relation("=", t.Ref(member.symbol, indices), piece)

    def _of_a_sample(self, left: tree.Call, link: tree.Link) -> bool:
        averaged = any(isinstance(part, tree.BigOperator | tree.Quotient) for part in tree.walk(link.right))
        expected = any(isinstance(part, tree.Call) and part.name == "E" for part in (left, *tree.walk(link.right)))
        return self.lenient and (
            averaged
            or self.vocabulary.find(self.text_key(left)[0]) is not None
            or not (expected or self.vocabulary.random)
        )
