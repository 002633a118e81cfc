"""Reads an expression as a term, checking shapes as it goes. What is not understood becomes an atom."""

from dataclasses import replace
from fractions import Fraction

from ...latex import tree
from ...latex.printer import to_latex
from ...terms import terms as t
from . import applications, calculus, functions, matrices, products, sums
from .choices import WAYS
from .names import Key, Spelled, Spelling, free_letters, letter_of, names_in, spelled, swapped, under_scripts
from .patterns import dotted_sum, grouped
from .products import transposed
from .symbols import Read, SymbolReader
from .trouble import NotUnderstood

_NO_OPERANDS = (tree.Dots, tree.Listing, tree.Conditioned, tree.Reals, tree.Signed, tree.Chain)


class ExpressionReader(SymbolReader):
    def read(self, node: tree.Node) -> t.Term:
        if node in self.stand_ins:
            return self.stand_ins[node]
        try:
            return self._value(node)
        except NotUnderstood as trouble:
            if isinstance(node, _NO_OPERANDS):
                raise
            return self.passed_over(node, trouble)

    def passed_over(self, node: tree.Node, trouble: NotUnderstood) -> t.Term:
        name = spelled(node)
        kind = self.kind_for(name.spelling() if name else Spelling(to_latex(node) + " "))
        if isinstance(node, tree.Matrix) and tree.Dots() in node.parts and len(node.rows) > 1 < len(node.rows[0]):
            kind = "matrix"
        self.unmodelled.append(trouble)
        self.presume(f"{to_latex(node)}, which is not looked into, is a {kind}", trouble)
        self.passed.append(value := self.atom(node, kind))
        return value

    def _value(self, node: tree.Node) -> t.Term:
        if (name := spelled(node)) and (not name.primes or self.lookup(name)):
            return self.reference(name, node)
        match node:
            case tree.Number(text):
                if node.cut:
                    self.presume("the digits that are left out make no difference")
                return t.Constant(Fraction(text), len(text.partition(".")[2]))
            case tree.Bracket(_, (item,)):
                return self.read(item)
            case tree.Signed("-", body):
                value = self.read(body)
                if isinstance(value, t.Constant):
                    return replace(value, value=-value.value)
                return t.Multiply(t.MINUS_ONE, value)
            case tree.Signed("±" | "∓" as sign, body) if self.signed:
                self.unmodelled.append(trouble := NotUnderstood(node, "± is understood only as one sign throughout"))
                self.presume("each ± is the same sign", trouble)
                value = self.atom(tree.Opaque(r"\pm 1")) * self.read(body)
                return value if sign == "±" else -value
            case tree.Addition(parts) if tree.Dots() in parts:
                terms = grouped(self, node)
                return self.read(replace(node, terms=tuple(terms))) if terms[1:] else dotted_sum(self, node, parts)
            case tree.Addition(parts):
                read = [(part, self.read(part)) for part in sums.gathered(self, list(parts))]
                first = next((pair for pair in read if pair[1] != t.ZERO), read[0])
                return t.Add(tuple(self.fit(pair[0], first, pair)[1] for pair in read))
            case tree.Product(factors):
                return products.chained(self, self._factors(list(factors)))
            case tree.Times():
                return products.times(self, node)
            case tree.Quotient():
                return self._quotient(node)
            case tree.Transpose(tree.Subscript(_, items) as base) if matrix := products.matrix_under(self, base):
                return self.entry(t.Transposed(matrix), items, node)
            case tree.Transpose(tree.Power(tree.Subscript(_, (row, column)) as base) as inverse) if (
                products.matrix_under(self, base)
            ):
                return self.read(replace(inverse, base=replace(base, items=(column, row))))
            case tree.Transpose(tree.Subscript(_, (row, column)) as base) if (
                self.read(base).shape == t.SCALAR and spelled(base) and not self.choices.other_way("entry")
            ):
                return self.read(replace(base, items=(column, row)))
            case tree.Transpose(tree.Bracket(_, (_, _, *_) as items)):
                return transposed(matrices.grid(self, node, (items,)))
            case tree.Transpose(tree.Name("0") | tree.Number("0")):
                return t.ZERO
            case tree.Transpose(base):
                value, known = self.read(base), (x in self.sizes.letters or self.vocabulary.find(Key(x)) for x in "Tt")
                if value.shape == t.SCALAR and not _multiplies_vectors(value) and (any(known) or not self.strict):
                    self.presume("the superscript on a number is a transpose", NotUnderstood(node, "it may be a power"))
                return transposed(value)
            case tree.Prime(base):
                value = self.read(base)
                if name and (
                    value.shape == t.SCALAR or isinstance(value, t.Identity) or self.choices.other_way("prime")
                ):
                    return self.reference(name, node)
                if value.shape == t.SCALAR and not _multiplies_vectors(value):
                    raise NotUnderstood(node, "this prime may be a derivative")
                return transposed(value)
            case tree.Power(tree.Call()) if (wider := functions.reaching(self, [node])) != [node]:
                return self.read(wider[0])
            case tree.Power(tree.Call("log", (argument,)) as call, exponent) if names_in(exponent) and not self.strict:
                self.presume("a power after a logarithm's bracket is inside the logarithm")
                return self.read(replace(call, arguments=(replace(node, base=tree.Bracket("(", (argument,))),)))
            case tree.Power():
                return products.power(self, node)
            case tree.Subscript(tree.Number("0"), (_, _) as items):
                return t.filled((self.size(items[0]), self.size(items[1])))
            case tree.Subscript(tree.Number("0" | "1" as digit), (size,)) if letter_of(size) in self.sizes.letters:
                return t.filled((self.size(size), 1), t.ONE if digit == "1" else t.ZERO)
            case tree.Subscript(tree.Call("sqrt", (tree.Name() as letter,)) as root):
                return self.read(replace(root, arguments=(replace(node, base=letter),)))
            case tree.Subscript(base, items):
                return self.entry(self.read(base), items, node)
            case tree.Sized():
                return self._sized(node)
            case tree.Inner() if self.vocabulary.other_norm:
                raise NotUnderstood(node, "the text has an inner product of its own")
            case tree.Inner(left, right):
                return products.inner(self, node, (left, self.read(left)), (right, self.read(right)))
            case tree.Norm() | tree.Bars() | tree.Call():
                return functions.read(self, node)
            case tree.BigOperator():
                return sums.big_operator(self, node)
            case tree.Integral():
                return sums.integral(self, node)
            case tree.Derivative():
                other = calculus.regrouped(self, node)
                return self.read(other) if other else calculus.read(self, node)
            case tree.Differential():
                return calculus.differential(self, node)
            case tree.Matrix() | tree.Bracket("(" | "[") | tree.Cases():
                return matrices.read(self, node)
        raise NotUnderstood(node, f"{to_latex(node)} has no meaning as a number, a vector or a matrix here")

    def _factors(self, nodes: list[tree.Node]) -> list[Read]:
        read: list[Read] = []
        nodes = functions.reaching(self, nodes)
        while nodes:
            node, *nodes = nodes
            if nodes and node == tree.Name("d") and not self._is_a_symbol(node):
                differential = tree.Differential(nodes[0], span=(node.span[0], nodes.pop(0).span[1]))
                read.append((differential, self.read(differential)))
                continue
            if nodes and node == tree.Name("Σ") and self._is_a_sum(nodes[0]):
                self.presume("Σ before a number with an index is a sum", NotUnderstood(node, "it may be a sum"))
                total = tree.BigOperator("sum", (), None, None, None, products.joined(nodes), span=node.span)
                return [*read, (total, self.read(total))]
            if nodes and (both := self._taken_together(node, nodes[0])):
                read.append((products.joined([node, nodes.pop(0)]), both))
                continue
            head, bracket = (under_scripts(x) for x in (node, nodes[0] if nodes else node))
            called = applications.applied(self, head, bracket) if nodes and isinstance(bracket, tree.Bracket) else None
            if called is not None and isinstance(node, tree.Power) and isinstance(node.exponent, tree.Signed):
                whole = products.joined([node, nodes.pop(0)])
                read.append((whole, self.passed_over(whole, NotUnderstood(node, "this may be an inverse function"))))
                continue
            if called is None:
                point = self._at_a_point(node, nodes[0]) if nodes else None
                read.append((products.joined([node, nodes.pop(0)]), point) if point else (node, self.read(node)))
                continue
            # What is written on the name, or after the bracket, applies to the function's value.
            stand_in = tree.Opaque(to_latex(products.joined([head, bracket])), span=bracket.span)
            self.stand_ins[stand_in] = called
            try:
                value = self.read(swapped(nodes[0], bracket, swapped(node, head, stand_in)))
            finally:
                self.stand_ins.pop(stand_in, None)
            read.append((products.joined([node, nodes.pop(0)]), value))
        return read

    def _is_a_symbol(self, d: tree.Node) -> bool:
        """Otherwise it makes a differential of the next factor."""
        entry = self.vocabulary.find(Key("d"))
        known = bool(entry) or "d" in self.sizes.letters
        products = [x.factors[:-1] for x in self.written if isinstance(x, tree.Product) and d in x.factors[:-1]]
        if not known or self.strict or not 1 < sum(x.count(d) for x in products) == self.written.count(d):
            return known or tree.Transpose(d) in self.written
        # It always stands before something. A number would not stand in the middle, as it does in xᵀ dx.
        inside = any(isinstance(a, tree.Transpose) for x in products for a in x[: x.index(d)])
        if (inside and (not entry or entry.symbol.shape == t.SCALAR)) or self.choices.other_way("d"):
            return False
        self.presume(WAYS["d"][0])
        return True

    def _is_a_sum(self, after: tree.Node) -> bool:
        """Whether a Σ that the text has not introduced stands before a number with a free index."""
        entry = self.vocabulary.find(Key("Σ"))
        known = entry and (entry.declared or entry.symbol in self.vocabulary.definitions)
        kinds = (self.kind_for(name.spelling()) for name in map(spelled, names_in(after)) if name)
        return not known and "i" in free_letters(after) - {*self.bound} and all(x == "scalar" for x in kinds)

    def _at_a_point(self, node: tree.Node, after: tree.Node) -> t.Term | None:
        """A bracket that no product needs may hold an argument, as in ``(f + g)(0)`` and ``df/dx (x)``."""
        if not (isinstance(after, tree.Bracket) and after.kind == "("):
            return None
        named = isinstance(node, tree.Derivative)
        if named and after.items == getattr(node, "variables", ()):
            return self.read(node)
        whole = products.joined([node, after])
        plain = all(spelled(x) or isinstance(getattr(x, "body", x), tree.Number) for x in after.items)
        found = [self.lookup(replace(name, primes=0)) for x in names_in(node) if (name := spelled(x))]
        if (found and all(x and x[0].parameters for x in found) and not spelled(node)) or (named and plain):
            return self.passed_over(whole, NotUnderstood(whole, "a value at a point is not understood here"))
        if plain and any(x and x[0].symbol in self.vocabulary.definitions for x in found):
            self.presume(f"{to_latex(whole)} is a product")
        return None

    def _taken_together(self, first: tree.Node, second: tree.Node) -> t.Term | None:
        """``(A B)(i, j)`` is an entry, and in ``log a exp b`` the logarithm is of both."""
        match first, second:
            case tree.Call("log", (argument,)), tree.Call("exp"):
                self.presume("the logarithm is also of the exponential after it", NotUnderstood(first, "bracket it"))
                return self.read(tree.Call("log", (tree.Product((argument, second)),), span=first.span))
            case tree.Bracket("(", (_,)) | tree.Name(), tree.Bracket("(", (_, _) as items) if all(
                map(letter_of, items)
            ):
                known = isinstance(first, tree.Bracket) or (
                    (own := self.lookup(Spelled(first))) and not own[0].parameters
                )
                symbols = any(self.lookup(Spelled(x)) for x in items if isinstance(x, tree.Name))
                if known and (not symbols or any(letter_of(x) in self.bound for x in items)):
                    return None if 1 in (matrix := self.read(first)).shape else self.entry(matrix, items, second)
        return None

    def _quotient(self, node: tree.Quotient) -> t.Term:
        if node.slash and isinstance(node.bottom, tree.Product):
            under, *later = self._factors(list(node.bottom.factors))
            scalar = all(term.shape == t.SCALAR and not isinstance(term, t.Sum) for _, term in later)
            if later and (not scalar or self.choices.other_way("slash") != isinstance(node.top, tree.Number)):
                return products.chained(self, [(node, products.divided(self, node.top, under)), *later])
        return products.divided(self, node.top, (node.bottom, self.read(node.bottom)))

    def _sized(self, node: tree.Sized) -> t.Term:
        """A size written under a symbol declares it. Under anything else it is often that of a whole product."""
        shape, name = (self.size(node.rows), self.size(node.columns)), spelled(node.base)
        digit = name.name.letter if name and not self.lookup(name) else getattr(node.base, "text", "")
        alone = any(isinstance(x, tree.Link) and x.right is node for x in self.written)
        if digit == "1" and shape[0] == shape[1] and (alone or not name) and not self.strict:
            identity = alone != self.choices.other_way("ones")
            self.presume(f"{to_latex(node)} is {'the identity' if identity else 'all ones'}")
            return t.Identity(shape[0]) if identity else t.filled(shape, t.ONE)
        if digit in ("0", "O", "1"):
            return t.filled(shape, t.ONE if digit == "1" else t.ZERO)
        if name and name.name.letter != "I" and not self.lookup(name) and not name.primes:
            self.introduce(name, shape)
        value = self.read(node.base)
        if not self.sizes.unify_shapes(value.shape, shape):
            turned = isinstance(node.base, tree.Transpose)
            own = spelled(node.base.parts[0]) if turned else name
            found = own and self.lookup(own)
            if own and found and found[0].section == self.vocabulary.section and self._marks_every_factor(node):
                self.introduce(own, shape[::-1] if turned else shape)
                return self.read(node.base)
            clash = self.mismatch(node, (node.base, value), why=f"it is marked as {shape[0]}×{shape[1]}")
            self.presume(f"the size under {to_latex(node.base)} is not its own", clash)
        return value

    def _marks_every_factor(self, node: tree.Node) -> bool:
        """Then each size is its own factor's, whatever that letter's was before."""
        products = (x.factors for x in self.written if isinstance(x, tree.Product) and node in x.factors)
        return not self.strict and any(all(isinstance(x, tree.Sized) for x in factors) for factors in products)


def _multiplies_vectors(term: t.Term) -> bool:
    factors = (child for part in t.subterms(term) if isinstance(part, t.Multiply) for child in t.children(part))
    return any(factor.shape != t.SCALAR for factor in factors)
