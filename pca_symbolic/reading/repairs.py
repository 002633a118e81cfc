"""Single edits that might mend a step: a transpose, a sign, a factor, a power, an index, an order or a direction."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from ..latex import tree
from .differences import cores
from .links import Statement
from .meaning.names import letter_of, names_in, spelled, swapped
from .optima import optima

MOST_EDITS = 200
_MOST_PARTS = 1_000
"""Each edit is read and tried in full, so a larger step gets none."""
_ZERO, _ONE, _TWO = map(tree.Number, "012")
_MINUS_ONE = tree.Signed("-", _ONE)

Edit = tuple[str, tree.Node, tree.Node]
"""A finding's code, a part, and what replaces it."""


@dataclass(frozen=True)
class Repair:
    code: str
    statement: Statement
    part: tree.Node


def _operands(node: tree.Node) -> Iterator[tree.Node]:
    """Its parts that are values: not scripts, limits or the variable of a derivative."""
    yield node
    match node:
        case tree.Transpose(base) | tree.Prime(base) | tree.Power(base):
            yield from islice(_operands(base), isinstance(node, tree.Transpose | tree.Prime), None)
            if isinstance(node, tree.Power) and not isinstance(node.exponent, tree.Number | tree.Name):
                yield from (
                    islice(_operands(node.exponent), node.exponent == _MINUS_ONE, None)
                    if node.exponent != _MINUS_ONE
                    else ()
                )
        case tree.Derivative(body) | tree.Optimum(_, _, body) | tree.BigOperator(body=body) | tree.Integral(body):
            yield from _operands(body)
        case tree.Name() | tree.Subscript() | tree.Upper() | tree.Sized() | tree.Opaque() if spelled(
            node
        ) or not isinstance(node, tree.Subscript):
            pass
        case tree.Subscript(base):
            yield from _operands(base)
        case _:
            yield from (part for child in node.parts for part in _operands(child))


def _is_atom(part: tree.Node) -> bool:
    return bool(spelled(part)) or isinstance(part, tree.Bracket | tree.Sized | tree.Matrix)


def _is_an_entry(part: tree.Node) -> bool:
    """A transpose on it would only swap its indices."""
    name = spelled(part)
    small = name is not None and name.name.letter.islower() and name.name.font != "bold"
    return small and isinstance(part, tree.Subscript) and [*map(letter_of, part.items)] in (["i", "j"], ["j", "i"])


def _turned(node: tree.Node) -> tree.Node:
    if isinstance(node, tree.Number | tree.Quotient):
        return node
    return node.base if isinstance(node, tree.Transpose) else tree.Transpose(node)


def _transposes(parts: Sequence[tree.Node]) -> Iterator[Edit]:
    for part in parts:
        if isinstance(part, tree.Transpose | tree.Prime):
            yield "extra-transpose", part, part.base
        elif _is_atom(part) and not _is_an_entry(part):
            yield "missing-transpose", part, tree.Transpose(part, span=part.span)


def _mistyped_transposes(parts: Sequence[tree.Node]) -> Iterator[Edit]:
    """Of a number or a symmetric matrix, this only drops the power. So it is tried after that."""
    for part in parts:
        if isinstance(part, tree.Power) and part.exponent in (_TWO, _MINUS_ONE) and _is_atom(part.base):
            yield "missing-transpose", part, tree.Transpose(part.base, span=part.span)


def _negated(term: tree.Node) -> tree.Node:
    whole = tree.Bracket("(", (term,)) if isinstance(term, tree.Addition) else term
    return term.body if isinstance(term, tree.Signed) else tree.Signed("-", whole)


def _terms(parts: Sequence[tree.Node]) -> list[tree.Node]:
    """The side itself, and whatever in it is a term of a sum, a cell or an argument."""
    inner = (x for part in parts if isinstance(part, tree.Addition | tree.Matrix | tree.Call) for x in part.parts)
    objectives = (part.body for part in parts if isinstance(part, tree.Optimum))
    signed = (part for part in parts if isinstance(part, tree.Signed))
    found = {id(x): x for x in (*inner, *signed, *objectives, parts[0]) if x not in (_ZERO, tree.Dots())}
    return [term for term in found.values() if not isinstance(term, tree.Optimum)]


def _powers(parts: Sequence[tree.Node]) -> Iterator[Edit]:
    bases = {id(part.base) for part in parts if isinstance(part, tree.Power)}
    for part in parts:
        if isinstance(part, tree.Power) and isinstance(part.exponent, tree.Number | tree.Signed):
            yield "wrong-power", part, part.base
            yield "wrong-power", part.exponent, _negated(part.exponent)
            if part.exponent == _MINUS_ONE:
                yield "wrong-power", part.exponent, tree.Signed("-", _TWO)
        elif id(part) not in bases and (
            _is_atom(part) or isinstance(part, tree.Norm | tree.Bars | tree.Call | tree.Number)
        ):
            yield from (("wrong-power", part, tree.Power(part, power)) for power in (_TWO, _MINUS_ONE) if part != _ONE)
        elif isinstance(part, tree.Quotient) and isinstance(part.bottom, tree.Product | tree.Addition):
            yield "wrong-power", part.bottom, tree.Power(tree.Bracket("(", (part.bottom,)), _TWO)


def _scaled(term: tree.Node, by: tree.Node) -> tree.Node:
    if isinstance(term, tree.Signed):
        return replace(term, body=_scaled(term.body, by))
    if isinstance(term, tree.Number):
        return by if term == _ONE else tree.Times("·", by, term)
    factors = tree.factors(term)
    return tree.Product((by, *((tree.Bracket("(", factors),) if isinstance(term, tree.Addition) else factors)))


def _factors(parts: Sequence[tree.Node], sizes: Sequence[tree.Node], scalars: Sequence[tree.Node]) -> Iterator[Edit]:
    for part in parts:
        for k, factor in enumerate(part.factors if isinstance(part, tree.Product) else ()):
            if isinstance(factor, tree.Number | tree.Quotient) or factor in (*sizes, *scalars):
                rest = part.factors[:k] + part.factors[k + 1 :]  # type: ignore[attr-defined]
                yield "wrong-factor", part, rest[0] if len(rest) == 1 else tree.Product(rest)
            if factor == _TWO:
                yield "wrong-factor", factor, tree.Number("4")
        if isinstance(part, tree.Quotient) and part.bottom in sizes:
            yield "wrong-factor", part.bottom, tree.Addition((part.bottom, _MINUS_ONE))
        elif isinstance(part, tree.Quotient) and isinstance(part.bottom, tree.Addition):
            yield "wrong-factor", part.bottom, part.bottom.terms[0]
    quotients = [x for part in parts if isinstance(part, tree.Quotient) for x in (part.top, part.bottom)]
    inner = [
        part.items[0] for part in parts if isinstance(part, tree.Bracket) and isinstance(part.items[0], tree.Product)
    ]
    yield from (("wrong-factor", term, _scaled(term, _TWO)) for term in (*_terms(parts), *quotients, *inner))
    scales = [tree.Quotient(_ONE, _TWO), *sizes, *(tree.Quotient(_ONE, size) for size in sizes), *scalars]
    yield from (("wrong-factor", term, _scaled(term, scale)) for scale in scales for term in _terms(parts))


def _orders(parts: Sequence[tree.Node]) -> Iterator[Edit]:
    for part in parts:
        factors = part.factors if isinstance(part, tree.Product) else ()
        for k, (a, b) in enumerate(pairwise(factors)):
            if not any(isinstance(x, tree.Number | tree.Quotient | tree.BigOperator) for x in (a, b)):
                yield "wrong-order", part, tree.Product((*factors[:k], b, a, *factors[k + 2 :]))
            if isinstance(a, tree.Transpose) != isinstance(b, tree.Transpose):
                yield "extra-transpose", part, tree.Product((*factors[:k], _turned(a), _turned(b), *factors[k + 2 :]))
                yield "wrong-order", part, tree.Product((*factors[:k], _turned(b), _turned(a), *factors[k + 2 :]))
        for plain in (x for x in factors if _is_atom(x) and tree.Transpose(x) in factors):
            both = (_turned(x) if plain in (x, _turned(x)) else x for x in factors)
            yield "extra-transpose", part, tree.Product(tuple(both))
        if len(factors) > 1 and part is parts[0]:
            yield "extra-transpose", part, tree.Product(tuple(map(_turned, reversed(factors))))
        if isinstance(part, tree.Quotient) and not isinstance(part.top, tree.Number):
            yield "wrong-order", part, replace(part, top=part.bottom, bottom=part.top)


def _scripts(node: tree.Node) -> list[tree.Node]:
    parts = list(tree.walk(node))
    items = [item for part in parts if isinstance(part, tree.Subscript) for item in part.items]
    return items + [part.index for part in parts if isinstance(part, tree.Upper)]


def _indices(side: tree.Node, statement: Statement) -> Iterator[Edit]:
    others = list(dict.fromkeys(_scripts(statement.left) + _scripts(statement.link)))
    for script in _scripts(side):
        kin = (x for x in others if x != script and (letter_of(x) or isinstance(x, tree.Number)))
        yield from (("wrong-index", script, replace(other)) for other in kin)
    for part in tree.walk(side):
        if isinstance(part, tree.Subscript) and len(part.items) == 2 and part.items[0] != part.items[1]:
            yield "wrong-index", part, replace(part, items=part.items[::-1])


def _letters(side: tree.Node, statement: Statement) -> Iterator[Edit]:
    """The one name that only this side has, for a namesake on the other: x for x_i, or w_k for x_k."""
    own, other = names_in(side), names_in(statement.link.right if side is statement.left else statement.left)
    strays = [x for x in own if x not in other and (isinstance(x, tree.Subscript) or x not in _scripts(side))]
    varied = any(isinstance(x, tree.Derivative) for x in tree.walk(statement.chains[0]))
    for name in strays if len(strays) == 1 and not varied else ():
        for twin in (x for x in dict.fromkeys(other) if isinstance(x, tree.Subscript)):
            if twin.base == name or (isinstance(name, tree.Subscript) and name.items == twin.items):
                yield "wrong-index", name, replace(twin)


def _limits(side: tree.Node, letters: Sequence[tree.Node]) -> Iterator[Edit]:
    for part in tree.walk(side):
        if isinstance(part, tree.BigOperator) and part.lower and part.upper:
            yield from (("wrong-index", part.upper, replace(x)) for x in letters if x != part.upper)
            if isinstance(part.lower, tree.Name | tree.Addition):
                start = (
                    part.lower.terms[0] if isinstance(part.lower, tree.Addition) else tree.Addition((part.lower, _ONE))
                )
                yield "wrong-index", part.lower, start


def _determinants(parts: Sequence[tree.Node], letters: Sequence[tree.Node]) -> Iterator[Edit]:
    """A number leaves a determinant to the power of the size, and its logarithm times the size."""
    for part in parts:
        for factor in part.factors if isinstance(part, tree.Product) else ():
            if _is_atom(factor) or isinstance(factor, tree.Number):
                yield from (("wrong-power", factor, tree.Power(factor, size)) for size in letters)
        if isinstance(part, tree.Call) and part.name == "log":
            yield from (("wrong-factor", part, _scaled(part, size)) for size in letters)


def _operators(parts: Sequence[tree.Node]) -> Iterator[Edit]:
    """A sum for a product of two functions' values, or the other way."""
    for part in parts:
        pair = part.parts if isinstance(part, tree.Addition | tree.Product) else ()
        if len(pair) == 2 and all(isinstance(x, tree.Call | tree.Bars | tree.Norm) for x in pair):
            yield "wrong-factor", part, (tree.Addition if isinstance(part, tree.Product) else tree.Product)(tuple(pair))


def _edits(
    side: tree.Node,
    statement: Statement,
    sizes: Sequence[tree.Node],
    scalars: Sequence[tree.Node],
    letters: Sequence[tree.Node],
) -> Iterator[Edit]:
    """The smallest first."""
    parts = list(_operands(side))
    for part in parts:
        if isinstance(part, tree.Optimum):
            other = part.kind[:-2] + ("in" if part.kind.endswith("max") else "ax")
            yield "wrong-direction", part, replace(part, kind=other)
    yield from (("wrong-sign", term, _negated(term)) for term in _terms(parts))
    yield from _transposes(parts)
    # A square makes nearly anything positive.
    yield from (
        _powers(parts) if _ZERO not in (statement.left, statement.link.right) or statement.link.relation == "=" else ()
    )
    yield from _mistyped_transposes(parts)
    yield from _factors(parts, sizes, scalars)
    yield from _orders(parts)
    yield from _indices(side, statement)
    yield from _letters(side, statement)
    yield from _limits(side, letters)
    yield from _operators(parts)
    if any(isinstance(x, tree.Bars) or getattr(x, "name", "") == "det" for x in tree.walk(statement.left)):
        yield from _determinants(parts, letters)


def _keeps_order(statement: Statement, side: tree.Node) -> bool:
    return statement.link.relation not in "<≤>≥" or isinstance(side, tree.Signed)


def _cancelling(*sides: tree.Node) -> int:
    """How many of their sums are like x − x."""
    sums = (x.terms for side in sides for x in tree.walk(side) if isinstance(x, tree.Addition))
    return sum(len(terms) == 2 and terms[0] == _negated(terms[1]) for terms in sums)


def repairs(
    statement: Statement,
    sizes: Sequence[tree.Node],
    scalars: Sequence[tree.Node],
    left_too: bool,
    letters: Sequence[tree.Node] = (),
) -> Iterator[Repair]:
    """The right side comes first. What the two sides share is left alone. `letters` are the sizes of its matrices."""
    sides = statement.link.right, statement.left
    if sum(1 for side in sides for _ in tree.walk(side)) > _MOST_PARTS:
        return
    # Where parts were only dropped, what is left of the core is shared too, and the slip may be on either side of it.
    pairs = [(a, b) for a, b in cores(*sides[::-1]) if b not in a.parts[-1:] or not isinstance(a, tree.Product)]
    objectives = [x.body for side in sides for x in optima(side) if x.kind.startswith("arg")]
    changed, cancelling = [sides[::-1], *pairs][-1][::-1], _cancelling(*sides)
    for side, core in list(zip(sides, changed, strict=True))[: 1 + left_too]:
        inside = {id(part) for part in tree.walk(core)}
        edits = _edits(side, statement, sizes, scalars, letters)
        near = (x for x in edits if any(id(part) in inside for part in tree.walk(x[1])))
        if isinstance(side, tree.Addition) and any(x in sides[side is sides[0]].parts for x in side.terms):
            near = (x for x in near if x[1] is not side)
        # A proportion holds of a zero vector, and an objective may be scaled at will.
        near = (x for x in near if x[0] != "wrong-index" or statement.link.relation != "∝")
        near = (x for x in near if x[0] != "wrong-factor" or not any(x[1] is body for body in objectives))
        # Nearly anything is more than a negative side.
        near = (x for x in near if x[0] != "wrong-sign" or x[1] is not side or _keeps_order(statement, side))
        if spelled(side) and side is statement.left:
            near = (x for x in near if x[0].endswith(("transpose", "index")))
        for code, old, new in islice(near, MOST_EDITS):
            right, left = (swapped(x, old, new) if x is side else x for x in sides)
            # An edit that makes the two sides, or two terms, the same proves nothing about what the author meant.
            if left != right and (code == "wrong-sign" or _cancelling(left, right) <= cancelling):
                yield Repair(code, replace(statement, left=left, link=replace(statement.link, right=right)), old)
