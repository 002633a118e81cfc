"""Whether two sides that are numbers agree to the digits written."""

from dataclasses import replace
from fractions import Fraction

from flint import arb, ctx, fmpq

from ..evaluate.examination import numeric_value
from ..terms import terms as t

_MOST_DECIMALS = 64


def decimals(claim: t.Relation, places: int = 1) -> list[t.Constant]:
    found = [part for part in t.subterms(claim) if isinstance(part, t.Constant) and part.places >= places]
    return list({id(part): part for part in found}.values())


def _literal(term: t.Term) -> list[t.Term]:
    """Its entries, if it is a number or a matrix that is simply written down."""
    if isinstance(term, t.Transposed):
        return _literal(term.body)
    return [entry for row in term.rows for entry in row] if isinstance(term, t.Explicit) else [term]


def _nudged(term: t.Term, constant: t.Constant, by: Fraction, rebuilt: dict[t.Symbol, t.Symbol]) -> t.Term:
    if term is constant:
        return t.Constant(constant.value + by)
    if isinstance(term, t.Ref) and term.symbol.definition:
        if term.symbol not in rebuilt:
            rebuilt[term.symbol] = replace(
                term.symbol, definition=_nudged(term.symbol.definition, constant, by, rebuilt)
            )
        return t.Ref(rebuilt[term.symbol], term.indices)
    return t.with_children(term, lambda child: _nudged(child, constant, by, rebuilt))


def last_places_apart(claim: t.Relation, approximate: bool) -> float | None:
    """The largest gap between the sides, in units of what rounding could explain. None if they are not numbers.

    A result may be rounded to any place. A number that is computed with counts as rounded only from two places on,
    since 0.5 and 1.2 are usually exact.
    """
    gap = t.minus(claim.left, claim.right)
    values = numeric_value(gap)
    if values is None:
        return None
    results = [
        [
            x
            for x in _literal(side)
            if isinstance(x, t.Constant) and (x.places or (approximate and x.value.denominator == 1))
        ]
        for side in (claim.left, claim.right)
    ]
    inputs = [x for x in decimals(claim, 2) if not any(x is other for side in results for other in side)]

    def room(constants: list[t.Constant]) -> list[arb]:
        allowed = [arb(0) for row in values for _ in row]
        for constant in constants[:_MOST_DECIMALS]:
            moved = numeric_value(_nudged(gap, constant, Fraction(1, 2 * 10**constant.places), {})) or values
            shifts = (abs(a - b) for old, new in zip(values, moved, strict=True) for a, b in zip(old, new, strict=True))
            allowed = [total + shift for total, shift in zip(allowed, shifts, strict=True)]
        return allowed

    with ctx.workprec(200):
        sizes, tiny = [abs(value) for row in values for value in row], arb(fmpq(1, 10**30))
        # Of two numbers that are both written down, the coarser is a rounding of the finer.
        rooms = zip(sizes, room(results[0]), room(results[1]), room(inputs), strict=True)
        return max(float(size / (left.max(right) + computed + tiny)) for size, left, right, computed in rooms)
