"""Chains under min, max and argmax, and those with an unnamed constant. They are claims about the objectives."""

from collections.abc import Iterator
from dataclasses import replace

from ..meaning.names import spelled
from ..meaning.statements import StatementReader
from ..syntax import terms as t
from ..syntax import tree
from .context import Statement

_CONSTANT_WORDS = ("const", "constant", "cst", "cte", "Const", "定数", "常数")


def optima(node: tree.Node) -> list[tree.Optimum]:
    return [part for part in tree.walk(node) if isinstance(part, tree.Optimum)]


def _is_constant(node: tree.Node) -> bool:
    return isinstance(node, tree.Name) and node.letter.rstrip(".") in _CONSTANT_WORDS


def has_constant(node: tree.Node) -> bool:
    return any(map(_is_constant, tree.walk(node)))


def _stripped(node: tree.Node) -> tree.Node:
    if isinstance(node, tree.Optimum):
        return tree.Bracket("(", (_stripped(node.body),), span=node.span)
    return tree.Number("0", span=node.span) if _is_constant(node) else tree.with_children(node, _stripped)


def objectives(statement: Statement) -> Statement:
    """With each optimum replaced by its objective. The side opposite an argmax is no objective, and is left out."""
    left, right = statement.left, statement.link.right
    if not any(optima(side) or has_constant(side) for side in (left, right)):
        return statement
    if is_optimiser(right) and not optima(left):
        left = right
    return Statement(_stripped(left), replace(statement.link, right=_stripped(right)), statement.conditions)


def is_optimiser(node: tree.Node) -> bool:
    return isinstance(node, tree.Optimum) and node.kind.startswith("arg")


def directions(node: tree.Node, sign: int = 1) -> Iterator[int]:
    """For each optimum in a sum: 1 if it pushes the whole up, -1 if down, and 0 if that cannot be seen."""
    match node:
        case tree.Optimum(kind):
            yield sign * (1 if kind.endswith("max") else -1)
        case tree.Signed("-", body):
            yield from directions(body, -sign)
        case tree.Addition(parts) | tree.Bracket(_, (_,) as parts):
            for part in parts:
                yield from directions(part, sign)
        case tree.Product((*scales, last)) if not any(map(optima, scales)) and all(map(_is_positive, scales)):
            yield from directions(last, sign)
        case _:
            yield from (0 for _ in optima(node))


def _is_positive(node: tree.Node) -> bool:
    if isinstance(node, tree.Quotient):
        return _is_positive(node.top) and _is_positive(node.bottom)
    return isinstance(node, tree.Number) or (isinstance(node, tree.Name) and node.letter in "nmN")


def up_to_a_constant(reader: StatementReader, statement: Statement) -> list[t.Relation]:
    """Claims, any of which shows that the two objectives have the same optimisers.

    The gap between them is constant if it keeps the value that it has where the variable is zero.
    """
    plain, sides = objectives(statement), (statement.left, statement.link.right)
    claim = reader.relation(plain.left, plain.link)
    written = [x for side in sides for optimum in optima(side) for x in optimum.under if spelled(x)]
    variables = [x for x in map(reader.read, written) if isinstance(x, t.Ref) and not x.indices]
    symbols = [x.symbol for x in variables] or [
        symbol
        for symbol in reader.vocabulary.reached(claim)
        if symbol.shape != t.SCALAR and not symbol.indices and not symbol.definition
    ]
    scales = [t.ONE]
    if all(map(is_optimiser, sides)):
        sign = t.ONE if len({x for side in sides for x in directions(side)}) == 1 else t.MINUS_ONE
        counts = list(dict.fromkeys(part for part in t.subterms(claim) if isinstance(part, t.Count)))[:1]
        sizes = [t.ONE, t.TWO, t.HALF, *counts, *(t.Raised(count, t.MINUS_ONE) for count in counts)]
        scales = [t.Multiply(sign, size) for size in sizes]  # type: ignore[misc]
    gaps = [t.minus(claim.left, t.Multiply(scale, claim.right)) for scale in scales]
    # Of the unnamed variables, only the last can be meant: with the data at zero, the "constant" would be anything.
    symbols = sorted(symbols, key=lambda symbol: symbol.shape.count(1))[-1:]
    return [t.Relation("=", gap, t.At(gap, ((s, t.filled(s.shape)),))) for gap in gaps for s in symbols]
