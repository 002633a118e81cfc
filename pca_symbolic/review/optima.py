"""Chains under min, max and argmax, and those with an unnamed constant. They are claims about the objectives."""

from collections.abc import Iterator
from dataclasses import replace

from ..latex import tree
from .links import Statement

_CONSTANT_WORDS = ("const", "constant", "cst", "cte", "Const", "定数", "常数")


def optima(node: tree.Node) -> list[tree.Optimum]:
    return [part for part in tree.walk(node) if isinstance(part, tree.Optimum)]


def _is_constant(node: tree.Node) -> bool:
    return isinstance(node, tree.Name) and node.letter.rstrip(".") in _CONSTANT_WORDS


def has_constant(node: tree.Node) -> bool:
    return any(map(_is_constant, tree.walk(node)))


def is_only_added(node: tree.Node) -> bool:
    """Whether each unnamed constant in it is a term of the whole, so that it may be left out."""
    match node:
        case tree.Addition(parts) | tree.Bracket(_, (_,) as parts):
            return all(map(is_only_added, parts))
        case tree.Signed(_, body) | tree.Optimum(_, _, body):
            return is_only_added(body)
    return _is_constant(node) or not has_constant(node)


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
