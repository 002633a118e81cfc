"""Reads an expression as a term, checking shapes as it goes."""

from dataclasses import replace
from fractions import Fraction

from ...latex import tree
from ...latex.printer import to_latex
from ...terms import terms as t
from .indices import product
from .names import Key, letter_of, spelled
from .sizes import INFERRED, is_unknown
from .symbols import SymbolReader
from .trouble import NeedsScalars, NotUnderstood
from .vocabulary import Entry

Read = tuple[tree.Node, t.Term]
_POSTFIX = (tree.Transpose, tree.Prime, tree.Power, tree.Subscript)


def joined(nodes: list[tree.Node]) -> tree.Node:
    return nodes[0] if len(nodes) == 1 else tree.Product(tuple(nodes), span=(nodes[0].span[0], nodes[-1].span[1]))


class ExpressionReader(SymbolReader):
    def read(self, node: tree.Node) -> t.Term:
        from . import calculus, functions, matrices

        if (name := spelled(node)) and (not name.primes or self.lookup(name)):
            return self.reference(name, node)
        match node:
            case tree.Number(text):
                return t.Constant(Fraction(text), len(text.partition(".")[2]))
            case tree.Bracket(_, (tree.Matrix() as item,)) | tree.Bracket("(" | "[" | "{", (item,)):
                return self.read(item)
            case tree.Signed("-", body):
                value = self.read(body)
                return (
                    replace(value, value=-value.value)
                    if isinstance(value, t.Constant)
                    else t.Multiply(t.MINUS_ONE, value)
                )
            case tree.Addition(parts):
                return self._addition(node, parts)
            case tree.Product(factors):
                return self._chained(self._factors(list(factors)))
            case tree.Times(sign, left, right):
                return self._times(node, sign, (left, self.read(left)), (right, self.read(right)))
            case tree.Quotient():
                return self._quotient(node)
            case tree.Transpose(tree.Subscript(_, items) as base) if matrix := self._matrix_under(base):
                return self.entry(t.Transposed(matrix), items, node)
            case tree.Transpose(base):
                return transposed(self.read(base))
            case tree.Prime(base):
                value = self.read(base)
                if name and value.shape == t.SCALAR:
                    return self.reference(name, node)
                if value.shape == t.SCALAR and not _multiplies_vectors(value):
                    raise NotUnderstood(node, "this prime may be a derivative")
                return transposed(value)
            case tree.Power(base, exponent):
                return self._power(node, base, exponent)
            case tree.Subscript(base, items):
                return self.entry(self.read(base), items, node)
            case tree.Sized():
                return self._sized(node)
            case tree.Inner(left, right):
                return self.inner(node, (left, self.read(left)), (right, self.read(right)))
            case tree.Norm() | tree.Bars() | tree.Call():
                return functions.read(self, node)
            case tree.BigOperator("sum"):
                return self._sum(node)
            case tree.Derivative():
                return calculus.read(self, node)
            case tree.Matrix() | tree.Bracket("(" | "[") | tree.Cases():
                return matrices.read(self, node)
        raise NotUnderstood(node, f"{to_latex(node)} has no meaning as a number, a vector or a matrix here")

    def fit(self, node: tree.Node, first: Read, second: Read) -> tuple[t.Term, t.Term]:
        """Two terms of one shape. A 0 takes the other's; in notes, an I or a bold 1 beside a scalar is 1."""
        a, b = first[1], second[1]
        if t.ZERO in (a, b):
            return (t.filled(b.shape), b) if a == t.ZERO else (a, t.filled(a.shape))
        units = [
            pair for pair in self.fitted if pair[1] in (first[0], second[0]) and not isinstance(pair[1], tree.Subscript)
        ]
        if self.lenient and units and (a.shape == t.SCALAR) != (b.shape == t.SCALAR):
            self.fitted = [pair for pair in self.fitted if pair not in units]
            return (a, t.ONE) if a.shape == t.SCALAR else (t.ONE, b)
        if not self.sizes.unify_shapes(a.shape, b.shape):
            raise self.mismatch(node, first, second)
        return a, b

    def _addition(self, node: tree.Node, parts: tuple[tree.Node, ...]) -> t.Term:
        from .patterns import dotted_sum

        if any(isinstance(part, tree.Dots) for part in parts):
            return dotted_sum(self, node, parts)
        read = [(part, self.read(part)) for part in self._summands_gathered(list(parts))]
        first = next((pair for pair in read if pair[1] != t.ZERO), read[0])
        return t.Add(tuple(self.fit(pair[0], first, pair)[1] for pair in read))

    def _summands_gathered(self, parts: list[tree.Node]) -> list[tree.Node]:
        """A sum without brackets runs on over the later terms that use its index."""
        for place, part in enumerate(parts[:-1]):
            last = part.body if isinstance(part, tree.Signed) else part
            last = last.factors[-1] if isinstance(last, tree.Product) else last
            if isinstance(last, tree.BigOperator):
                letters = {letter_of(index) for index in last.indices} - set(self.bound)
                reach = max((k for k in range(place + 1, len(parts)) if letters & free_letters(parts[k])), default=0)
                if reach:
                    longer = replace(last, body=tree.Addition((last.body, *parts[place + 1 : reach + 1])))
                    return [*parts[:place], swapped(part, last, longer), *self._summands_gathered(parts[reach + 1 :])]
        return parts

    def _factors(self, nodes: list[tree.Node]) -> list[Read]:
        from .functions import application

        read: list[Read] = []
        while nodes:
            node, *nodes = nodes
            core, wrappers = nodes[0] if nodes else node, []
            while isinstance(core, _POSTFIX):
                wrappers.append(core)
                core = core.base
            called = application(self, node, core) if nodes and isinstance(core, tree.Bracket) else None
            if called is None:
                read.append((node, self.read(node)))
                continue
            # What is written after the bracket applies to the function's value.
            stand_in = tree.Name(f"f{len(self.vocabulary.entries)}", span=core.span)
            symbol = t.Symbol(stand_in.letter, called.shape)
            self.vocabulary.enter(Key(stand_in.letter), "", Entry(symbol, 0, False))
            try:
                value = self.read(swapped(nodes[0], core, stand_in))
            finally:
                del self.vocabulary.entries[Key(stand_in.letter)]
            read.append((joined([node, nodes.pop(0)]), _put(value, symbol, called)))
        return read

    def _chained(self, factors: list[Read]) -> t.Term:
        """From left to right. Where that fails, a run of factors whose product is a scalar may come first."""
        value, place = factors[0][1], 1
        while place < len(factors):
            node, factor = factors[place]
            if t.SCALAR not in (value.shape, factor.shape) and not self.sizes.unify(value.shape[1], factor.shape[0]):
                ends = (
                    k for k in range(place + 1, len(factors)) if factors[k][1].shape[1] == 1 != factors[k][1].shape[0]
                )
                end = next(ends, None) if factor.shape[0] == 1 else None
                earlier = next(pair for pair in reversed(factors[:place]) if pair[1].shape != t.SCALAR)
                if end is None:
                    raise self.mismatch(joined([earlier[0], node]), earlier, (node, factor))
                factor, place = self._chained(factors[place : end + 1]), end
            value, place = t.Multiply(value, factor), place + 1
        return value

    def inner(self, node: tree.Node, first: Read, second: Read) -> t.Term:
        a, b = self.fit(node, first, second)
        if a.shape[0] == 1:
            return t.Multiply(a, transposed(b))
        return t.Multiply(transposed(a), b) if a.shape[1] == 1 else t.Function("tr", t.Multiply(transposed(a), b))

    def _times(self, node: tree.Node, sign: str, first: Read, second: Read) -> t.Term:
        a, b = first[1], second[1]
        vectors = self.is_vector(a) and self.is_vector(b)
        if sign == "⊙":
            a, b = self.fit(node, first, second)
            row, column = map(self.helper, a.shape)
            return t.Build(row, column, t.Multiply(t.Entry(a, row, column), t.Entry(b, row, column)))
        if sign == "⊗" or (sign == "×" and vectors and a.shape[1] == b.shape[1]):
            raise NotUnderstood(node, "Kronecker and cross products are not understood")
        if sign == "·" and vectors and (a.shape[0] == 1) == (b.shape[0] == 1):
            return self.inner(node, first, second)
        if sign == "·" and self.lenient and self.is_vector(a) and a.shape[1] == 1 and 1 not in b.shape:
            return self._chained([(first[0], transposed(a)), second])
        return self._chained([first, second])

    def _quotient(self, node: tree.Quotient) -> t.Term:
        if node.slash and isinstance(node.bottom, tree.Product):
            under, *later = self._factors(list(node.bottom.factors))
            scalar = all(term.shape == t.SCALAR and not isinstance(term, t.Sum) for _, term in later)
            if later and (not scalar or self.choices.other_way("slash") != isinstance(node.top, tree.Number)):
                return self._chained([(node, self._divided(node.top, under)), *later])
        return self._divided(node.top, (node.bottom, self.read(node.bottom)))

    def _divided(self, top: tree.Node, under: Read) -> t.Term:
        if under[1].shape != t.SCALAR:
            if self.lenient:
                raise NeedsScalars(under[0], "division by a vector or a matrix is not understood")
            raise self.mismatch(under[0], under, why="a divisor must be a scalar (1×1)")
        value, bottom = self.read(top), under[1]
        if isinstance(value, t.Constant) and isinstance(bottom, t.Constant) and bottom.value and not bottom.places:
            if bottom.value == 100 and value.places:
                return t.Constant(value.value / 100, value.places + 2)
            if not value.places:
                return t.Constant(value.value / bottom.value)
        return (
            t.Raised(bottom, t.MINUS_ONE)
            if top == tree.Number("1")
            else t.Multiply(t.Raised(bottom, t.MINUS_ONE), value)
        )

    def _power(self, node: tree.Node, base: tree.Node, exponent: tree.Node) -> t.Term:
        power = self.read(exponent)
        if power.shape != t.SCALAR:
            raise NeedsScalars(exponent, "this exponent is not a number")
        if base == tree.Name("e") and not self.vocabulary.find(Key("e")):
            return t.Function("exp", power)
        matrix = self._matrix_under(base) if power == t.MINUS_ONE else None
        if matrix and self.sizes.unify(*matrix.shape) and not self.choices.other_way("inverse"):
            return self.entry(t.Raised(matrix, power), getattr(base, "items", ()), node)
        value = self.read(base)
        if self.lenient and power == t.TWO and self.is_vector(value) and not isinstance(base, tree.Prime):
            return t.Raised(t.Function("norm", value), power)
        return t.Raised(self.square(node, (base, value), "only a square matrix has powers"), power)

    def _matrix_under(self, node: tree.Node) -> t.Term | None:
        """The matrix A, if this is ``A_{ij}``. A superscript on that usually belongs to the matrix."""
        if isinstance(node, tree.Subscript) and len(node.items) == 2 and (name := spelled(node)):
            found = self.lookup(name)
            if found and name.name.letter.isupper() and len(name.scripts) - found[1] - found[2] == 2:
                return self.read(node.base)
        return None

    def square(self, node: tree.Node, read: Read, why: str) -> t.Term:
        if not self.sizes.unify(*read[1].shape):
            raise self.mismatch(node, read, why=why)
        return read[1]

    def _sized(self, node: tree.Sized) -> t.Term:
        """A size written under a symbol declares it. Under anything else it is often that of a whole product."""
        shape, name = (self.size(node.rows), self.size(node.columns)), spelled(node.base)
        if name and name.name.letter in ("0", "O", "1") and not self.lookup(name):
            return t.filled(shape, t.ONE if name.name.letter == "1" else t.ZERO)
        if name and name.name.letter != "I" and not self.lookup(name) and not name.primes:
            self.introduce(name, shape)
        value = self.read(node.base)
        if not self.sizes.unify_shapes(value.shape, shape) and not self.lenient:
            raise self.mismatch(node, (node.base, value), why=f"it is marked as {shape[0]}×{shape[1]}")
        return value

    def _sum(self, node: tree.BigOperator) -> t.Term:
        letters = [letter_of(index) or "" for index in node.indices] or self._likely_indices(node)
        if node.condition and (other := letter_of(node.condition.links[-1].right)):
            # Under a sum, i < j usually sums over both, and j ≠ k over j alone.
            both = node.condition.links[-1].relation != "≠"
            if other not in (*letters, *self.bound, *self.sizes.letters) and self.choices.other_way("pair") != both:
                letters.append(other)
        outer, variables, guards = dict(self.bound), [], []
        try:
            for letter in letters:
                variable, own = self.span_of(letter, node.lower, node.upper)
                variables.append(variable)
                guards += own
                self.bound[letter] = variable
            guards += [self.guard(node.condition)] if node.condition else []
            value = product([*guards, self.read(node.body)])
        finally:
            self.bound = outer
        for variable in reversed(variables):
            assert variable.range is not None
            if is_unknown(self.sizes.find(variable.range)):
                self.sizes.unify(
                    variable.range, self.vocabulary.summed.get(variable.name, self.sizes.unknown(INFERRED))
                )
            self.vocabulary.summed[variable.name] = variable.range
            value = t.Sum(variable, value)
        return value

    def _likely_indices(self, node: tree.BigOperator) -> list[str]:
        letters = sorted(free_letters(node.body) & set("ijk") - set(self.bound) - self.sizes.letters)
        if len(letters) != 1 and "i" not in letters:
            raise NotUnderstood(node, "it is not clear which index this sum runs over")
        return letters[:1]


def transposed(term: t.Term) -> t.Term:
    return term if term.shape == t.SCALAR else t.Transposed(term)


def _multiplies_vectors(term: t.Term) -> bool:
    factors = (child for part in t.subterms(term) if isinstance(part, t.Multiply) for child in t.children(part))
    return any(factor.shape != t.SCALAR for factor in factors)


def free_letters(node: tree.Node) -> set[str]:
    """The letters in its scripts that no sum inside it binds."""
    parts = list(tree.walk(node))
    scripts = [item for part in parts if isinstance(part, tree.Subscript) for item in part.items]
    scripts += [part.index for part in parts if isinstance(part, tree.Upper)]
    summed = {letter_of(index) for part in parts if isinstance(part, tree.BigOperator) for index in part.indices}
    return {letter for letter in map(letter_of, scripts) if letter and letter not in summed}


def swapped(node: tree.Node, old: tree.Node, new: tree.Node) -> tree.Node:
    return new if node is old else tree.with_children(node, lambda child: swapped(child, old, new))


def _put(term: t.Term, symbol: t.Symbol, value: t.Term) -> t.Term:
    if isinstance(term, t.Ref) and term.symbol is symbol:
        return value
    return t.with_children(term, lambda child: _put(child, symbol, value))
