"""Single edits that might mend a step: a transpose, a sign, a factor, a square, an index or an order."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from ..latex import tree
from ..latex.printer import to_latex
from ..reading.meaning.expressions import swapped
from ..reading.meaning.names import letter_of, spelled
from .context import Context
from .links import Statement

MOST_EDITS = 220
_MOST_PARTS = 1_000
"""Each edit is read and tried in full, so a larger step gets none."""
_ONE, _TWO = tree.Number("1"), tree.Number("2")

Edit = tuple[tree.Node, tree.Node]
"""A part, and what replaces it."""


def _operands(node: tree.Node) -> Iterator[tree.Node]:
    """Its parts that are values: not scripts, limits or the variable of a derivative."""
    yield node
    match node:
        case tree.Transpose(base) | tree.Prime(base) | tree.Power(base):
            yield from islice(_operands(base), 1, None)
        case tree.Derivative(body) | tree.Optimum(_, _, body) | tree.BigOperator(body=body):
            yield from _operands(body)
        case tree.Name() | tree.Subscript() | tree.Upper() | tree.Sized():
            pass
        case _:
            children: list[tree.Node] = []
            tree.with_children(node, lambda child: children.append(child) or child)  # type: ignore[func-returns-value]
            for child in children:
                yield from _operands(child)


def transposes(side: tree.Node) -> Iterator[Edit]:
    parts = list(_operands(side))
    for part in parts:
        if isinstance(part, tree.Transpose | tree.Prime):
            yield part, part.base
        elif spelled(part) or isinstance(part, tree.Bracket | tree.Sized):
            yield part, tree.Transpose(part, span=part.span)
    for part in parts:
        if isinstance(part, tree.Product):
            factors = part.factors
            for k in range(len(factors) - 1):
                a, b = factors[k : k + 2]
                if isinstance(a, tree.Transpose) != isinstance(b, tree.Transpose):
                    yield part, replace(part, factors=(*factors[:k], _turned(a), _turned(b), *factors[k + 2 :]))
    if isinstance(side, tree.Product):
        yield side, tree.Product(tuple(map(_turned, reversed(side.factors))))


def orders(side: tree.Node) -> Iterator[Edit]:
    for part in _operands(side):
        for k in range(len(part.factors) - 1) if isinstance(part, tree.Product) else ():
            before, (a, b, *after) = part.factors[:k], part.factors[k:]  # type: ignore[attr-defined]
            yield part, tree.Product((*before, b, a, *after), span=part.span)


def _turned(node: tree.Node) -> tree.Node:
    if isinstance(node, tree.Number | tree.Quotient):
        return node
    return node.base if isinstance(node, tree.Transpose) else tree.Transpose(node)


def _scaled(term: tree.Node, by: tree.Node) -> tree.Node:
    if isinstance(term, tree.Signed):
        return replace(term, body=_scaled(term.body, by))
    if isinstance(term, tree.Number):
        return by if term == _ONE else tree.Times("·", by, term)
    factors = term.factors if isinstance(term, tree.Product) else (term,)
    return tree.Product((by, *((tree.Bracket("(", factors),) if isinstance(term, tree.Addition) else factors)))


def coefficients(side: tree.Node, sizes: list[str]) -> Iterator[Edit]:
    parts = list(_operands(side))
    terms = [term for part in parts if isinstance(part, tree.Addition) for term in part.terms]
    cells = [cell for part in parts if isinstance(part, tree.Matrix) for row in part.rows for cell in row]
    zero = tree.Number("0")
    for term in [x for x in (*terms, side, *cells) if x != zero]:
        whole = tree.Bracket("(", (term,)) if isinstance(term, tree.Addition) else term
        yield term, term.body if isinstance(term, tree.Signed) else tree.Signed("-", whole)
    for part in parts:
        if isinstance(part, tree.Product) and isinstance(part.factors[0], tree.Number | tree.Quotient):
            rest = part.factors[1:]
            yield part, rest[0] if len(rest) == 1 else tree.Product(rest)
            if part.factors[0] == _TWO:
                yield part.factors[0], tree.Number("4")
    scales: list[tree.Node] = [_TWO, *(tree.Name(size) for size in sizes)]
    for term in [x for x in (*terms, side) if x != zero]:
        for scale in scales:
            yield term, _scaled(term, tree.Quotient(_ONE, scale))
            yield term, _scaled(term, scale)
    for part in parts:
        if isinstance(part, tree.Quotient) and letter_of(part.bottom) in sizes:
            yield part.bottom, tree.Addition((part.bottom, tree.Signed("-", _ONE)))
        elif isinstance(part, tree.Quotient) and isinstance(part.bottom, tree.Addition):
            yield part.bottom, part.bottom.terms[0]


def powers(side: tree.Node) -> Iterator[Edit]:
    for part in _operands(side):
        if isinstance(part, tree.Power) and part.exponent in (_TWO, tree.Signed("-", _ONE)):
            yield part, part.base
        elif spelled(part) or isinstance(part, tree.Norm | tree.Bracket | tree.Bars):
            yield part, tree.Power(part, _TWO)
        elif isinstance(part, tree.Product):
            yield part, tree.Power(tree.Bracket("(", (part,)), _TWO)


def indices(side: tree.Node, statement: Statement) -> Iterator[Edit]:
    def scripts(node: tree.Node) -> list[tree.Node]:
        parts = list(tree.walk(node))
        items = [item for part in parts if isinstance(part, tree.Subscript) for item in part.items]
        return items + [part.index for part in parts if isinstance(part, tree.Upper)]

    others = list(dict.fromkeys(scripts(statement.left) + scripts(statement.link)))
    for script in scripts(side):
        yield from ((script, replace(other)) for other in others if other != script and type(other) is type(script))
    for part in tree.walk(side):
        if isinstance(part, tree.Subscript) and len(part.items) == 2 and part.items[0] != part.items[1]:
            yield part, replace(part, items=part.items[::-1])


def edited(context: Context, statement: Statement, kinds: str) -> Iterator[tuple[Statement, tree.Node]]:
    """The statement after each edit of these kinds, with the part that was edited. The right side comes first."""
    sides = statement.link.right, statement.left
    if sum(1 for side in sides for _ in tree.walk(side)) > _MOST_PARTS:
        return
    sizes = [size for size in "nNm" if size in context.vocabulary.sizes.letters][:2]
    sources: dict[str, Callable[[tree.Node], Iterator[Edit]]] = {
        "transposes": transposes,
        "coefficients": lambda side: coefficients(side, sizes),
        "powers": powers,
        "orders": orders,
        "indices": lambda side: indices(side, statement),
    }
    edits = ((side, edit) for side in sides for kind in kinds.split() for edit in sources[kind](side))
    for side, (old, new) in islice(edits, MOST_EDITS):
        left, right = (swapped(x, old, new) if x is side else x for x in sides[::-1])
        # An edit that makes the two sides one and the same proves nothing about what the author meant.
        if to_latex(left) != to_latex(right):
            yield Statement(left, replace(statement.link, right=right), statement.conditions), old
