"""Puts one side of an earlier equation in the place of the other, by their spelling alone.

That needs no meaning for the side that is replaced, so it serves for a density, an integral or an unknown operator.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ..latex import tree
from ..latex.vocabulary import FUNCTIONS
from ..records import kept
from .meaning.applications import arguments_of
from .meaning.functions import moment_of
from .meaning.names import INDEX_LETTERS, blank, is_plain_argument, letter_of, names_in, spelled, unbracketed

Bindings = dict[tree.Node, tree.Node]
_DENSITIES = frozenset("pPqQπ")
"""With another letter for an argument, each of these is another function."""
_SPARE = "klmrsuv"


class _Unfit(Exception):
    """The equation does not say what the value is at these arguments."""


@dataclass(frozen=True)
class Rule:
    old: tree.Node
    new: tree.Node
    label: str
    keys: tuple[int, ...] = ()
    """Those of the claims that it rests on. A definition or a hypothesis has none."""
    guessed: bool = False
    """Whether it is not written as an equation, and only the step itself or some words suggest it."""
    pointwise: bool = False
    """Whether it holds in one case, so that it cannot be differentiated."""
    in_a_case: bool = False
    """Whether it is supposed, or concluded, after an "if"."""
    carried: bool = False
    """Whether it is from an earlier section."""
    named: bool = False
    """Whether the text defines its old side, which may be more than a name."""

    @cached_property
    def factors(self) -> tuple[tree.Node, ...]:
        return tree.factors(self.old)

    @cached_property
    def head(self) -> tree.Node | None:
        """The f of ``f(x)``."""
        *name, last = self.factors
        called = name and all(map(spelled, name)) and isinstance(last, tree.Bracket) and last.kind != "{"
        return (name[0] if len(name) == 1 else tree.Product(tuple(name))) if called else None

    @cached_property
    def is_circular(self) -> bool:
        """Whether its new side has the old one, in any font."""
        names = (x for x in names_in(self.new) if isinstance(x, tree.Name))
        again = isinstance(self.old, tree.Name) and _spelling(self.old) in map(_spelling, names)
        return again or self.old in tree.walk(self.new)

    @cached_property
    def _variables(self) -> tuple[frozenset[tree.Node], ...]:
        """What may be matched by something else: its free indices, or else its arguments too."""
        scripts = (x for part in tree.walk(self.old) if (name := spelled(part)) for x in name.scripts)
        indices = frozenset(x for x in scripts if letter_of(x) in INDEX_LETTERS) - _bound(self.old)
        last = self.factors[-1]
        items = arguments_of(last) if self.head and isinstance(last, tree.Bracket) else ()
        items = self.old.arguments if is_unknown_call(self.old) and isinstance(self.old, tree.Call) else items
        return (indices, indices | set(filter(spelled, items)))[: 1 + bool(items)]

    @cached_property
    def _marks(self) -> frozenset[tuple[object, ...]]:
        """The names without which it cannot occur."""
        return _spellings(self.old).difference(*map(_spellings, self._variables[-1]))

    def _value(self, found: Sequence[tree.Node]) -> tree.Node | None:
        for variables in self._variables:
            bindings: Bindings = {}
            if all(_match(a, b, variables, bindings) for a, b in zip(self.factors, found, strict=True)):
                return self._with(bindings, (found[0].span[0], found[-1].span[1]))
        return None

    def _with(self, bindings: Bindings, span: tree.Span) -> tree.Node:
        changed, parts = {a: b for a, b in bindings.items() if a != b}, set(tree.walk(self.new))
        arguments = [x for x in changed if x not in self._variables[0]]
        density = self.head and getattr(spelled(self.head), "name", tree.Name("")).letter in _DENSITIES
        if any(x not in parts or (density and _letters(x) != _letters(changed[x])) for x in arguments):
            raise _Unfit
        if not _varied(self.new).isdisjoint(arguments):
            raise _Unfit
        incoming = {part for value in changed.values() for part in tree.walk(value)}
        spare = (x for x in map(tree.Name, _SPARE) if x not in parts | incoming)
        changed |= dict(zip(sorted(_bound(self.new) & incoming, key=repr), spare, strict=False))

        def put(node: tree.Node) -> tree.Node:
            if node in changed:
                return changed[node] if node in self._variables[0] else _as_a_factor(changed[node])
            return replace(tree.with_children(node, put), span=span)

        return put(self.new)

    def applied(self, node: tree.Node) -> tree.Node:
        """To every occurrence. It is the same node if there is none, or if one cannot be replaced."""
        if not self._marks <= _spellings(node) or self.old in _varied(node):
            return node
        if self.pointwise and not _varied(node).isdisjoint(tree.walk(self.new)):
            return node
        try:
            return self._whole(node)
        except _Unfit:
            return node

    def _whole(self, node: tree.Node) -> tree.Node:
        """A function goes without its arguments only as a whole side, or under a derivative."""
        return _as_a_factor(self._with({}, node.span)) if node == self.head else self._everywhere(node)

    def _everywhere(self, node: tree.Node) -> tree.Node:
        if not self._marks <= _spellings(node):
            return node
        if isinstance(node, tree.Product):
            factors = tuple(self._along(list(node.factors)))
            return node if factors == node.factors else _product(factors, node.span)
        if len(self.factors) == 1 and (value := self._value([node])):
            return _as_a_factor(value)
        if name := spelled(node):
            entry = isinstance(node, tree.Subscript) and all(letter_of(x) in INDEX_LETTERS for x in node.items)
            matrix = name.name.letter.isupper() and len(name.scripts) == 2
            return self._first_part(node) if isinstance(node, tree.Prime) or (entry and matrix) else node
        if isinstance(node, tree.Subscript | tree.Upper | tree.Sized):
            return self._first_part(node)
        if isinstance(node, tree.BigOperator | tree.Derivative | tree.Optimum | tree.Integral):
            body = self._whole(node.body) if isinstance(node, tree.Derivative) else self._everywhere(node.body)
            return node if body is node.body else replace(node, body=body)
        if isinstance(node, tree.Bracket | tree.Call):
            # The values of an unknown function are equal only if their arguments are spelled alike.
            return tree.with_children(node, lambda x: x if (new := self._everywhere(x)) is x else unbracketed(new))
        return node if isinstance(node, tree.Opaque) else tree.with_children(node, self._everywhere)

    def _first_part(self, node: tree.Node) -> tree.Node:
        first = node.parts[0]
        return tree.with_children(node, lambda part: self._everywhere(part) if part is first else part)

    def _along(self, factors: list[tree.Node]) -> Iterator[tree.Node]:
        size = len(self.factors)
        while factors:
            run, last = factors[:size], factors[:size][-1]
            # What is written after a function's bracket applies to its value.
            under = last.base if self.head and isinstance(last, tree.Transpose | tree.Power | tree.Prime) else last
            if len(run) == size > 1 and (value := self._value([*run[:-1], under])):
                whole = _as_a_factor(value)
                yield whole if under is last else replace(last, base=whole)  # type: ignore[call-arg]
                del factors[:size]
                continue
            first = factors.pop(0)
            if factors and spelled(first) and _is_a_call(factors[0]):
                if first == self.old and is_plain_argument(factors[0]):
                    del factors[0]
                else:
                    yield first
                    continue
            yield self._everywhere(first)


def is_unknown_call(node: tree.Node) -> bool:
    return isinstance(node, tree.Call) and node.name not in FUNCTIONS.values() and not moment_of(node)


def _is_a_call(node: tree.Node) -> bool:
    bracket = getattr(node, "base", node)
    several = isinstance(bracket, tree.Bracket) and bracket.kind == "(" and len(arguments_of(bracket)) > 1
    return several or is_plain_argument(bracket)


def _product(factors: tuple[tree.Node, ...], span: tree.Span) -> tree.Node:
    return factors[0] if len(factors) == 1 else tree.Product(factors, span=span)


def _as_a_factor(node: tree.Node) -> tree.Node:
    """In braces, which no name takes for the bracket of its arguments."""
    plain = spelled(node) or isinstance(node, tree.Number | tree.Matrix)
    return node if plain else tree.Bracket("{", (node,), span=node.span)


@kept
def _spellings(node: tree.Node) -> frozenset[tuple[object, ...]]:
    own = [_spelling(node)] if isinstance(node, tree.Name) else []
    return frozenset(own).union(*map(_spellings, node.parts))


def _spelling(name: tree.Name) -> tuple[object, ...]:
    """One object is often bold in one line and plain in the next."""
    return name.letter, name.accents, name.font.replace("bold", "")


def _letters(node: tree.Node) -> str:
    return name.name.letter if (name := spelled(node)) else ""


def _bound(node: tree.Node) -> frozenset[tree.Node]:
    return frozenset(x for part in tree.walk(node) if isinstance(part, tree.BigOperator) for x in part.indices)


@kept
def _varied(node: tree.Node) -> frozenset[tree.Node]:
    """The variables of its derivatives, integrals and optima."""
    found = set[tree.Node]()
    for part in tree.walk(node):
        match part:
            case tree.Derivative(_, variables) | tree.Optimum(_, variables):
                found.update(x for variable in variables for x in tree.walk(variable) if spelled(x))
            case tree.Integral(_, variable):
                found.add(variable)
    return frozenset(found)


def _match(pattern: tree.Node, node: tree.Node, variables: frozenset[tree.Node], bindings: Bindings) -> bool:
    if pattern in variables:
        return bindings.setdefault(pattern, unbracketed(node)) == unbracketed(node)
    if type(pattern) is not type(node) or len(pattern.parts) != len(node.parts):
        return False
    if isinstance(pattern, tree.Name) and isinstance(node, tree.Name):
        return _spelling(pattern) == _spelling(node)
    inside = all(_match(a, b, variables, bindings) for a, b in zip(pattern.parts, node.parts, strict=True))
    return inside and blank(pattern) == blank(node)
