"""Block matrices, Kronecker products and stacked columns, lowered to the entries of their parts.

An axis is cut into runs (blocks), or counted like digits (Kronecker). A frame is the factor that is 1 where a place on
the whole axis is this entry of this part, and 0 elsewhere. Each place is exactly one entry of one part, and nothing
else about the order of the places is used.
"""

from collections.abc import Callable, Sequence
from math import prod

from ..terms import sizes
from ..terms import terms as t
from . import axioms
from .atoms import axes_of
from .lowering import Lowering, Scope, fixed, require
from .polynomials import DELTA, Polynomial, difference, total

Part = tuple[t.Size, ...]
"""The ranges of the indices that pick one of its entries."""
Body = Callable[[int, tuple[str, ...]], Polynomial]
"""The value at an entry of a part."""


def _kronecker_factors(term: t.Term) -> list[t.Term]:
    return _kronecker_factors(term.left) + _kronecker_factors(term.right) if isinstance(term, t.Kronecker) else [term]


class Arrangements(Lowering):
    def _entry(self, term: t.Term, i: str, j: str, scope: Scope) -> Polynomial:
        match term:
            case t.Blocks(rows):
                heights, widths = [row[0].shape[0] for row in rows], [cell.shape[1] for cell in rows[0]]
                require([[cell.shape for cell in row] for row in rows] == [[(h, w) for w in widths] for h in heights])
                return self._along(
                    [(height,) for height in heights],
                    i,
                    lambda a, x: self._along(
                        [(width,) for width in widths], j, lambda b, y: self.entry(rows[a][b], x[0], y[0], scope)
                    ),
                )
            case t.Kronecker():
                factors = _kronecker_factors(term)
                down, across = zip(*(factor.shape for factor in factors), strict=True)

                def entries(x: Sequence[str], y: Sequence[str]) -> Polynomial:
                    return self.product(*(self.entry(f, a, b, scope) for f, a, b in zip(factors, x, y, strict=True)))

                return self._digits(down, i, lambda x: self._digits(across, j, lambda y: entries(x, y)))
            case t.Stacked(body):
                return self._digits(body.shape[::-1], i, lambda x: self.entry(body, x[1], x[0], scope))
        return super()._entry(term, i, j, scope)

    def _digits(self, ranges: Part, place: str, body: Callable[[Sequence[str]], Polynomial]) -> Polynomial:
        """A range of 1 takes no digit."""

        def spread(_: int, entry: tuple[str, ...]) -> Polynomial:
            digits = iter(entry)
            return body(["1" if size == 1 else next(digits) for size in ranges])

        return self._along([tuple(size for size in ranges if size != 1) or (1,)], place, spread)

    def _along(self, parts: list[Part], place: str, body: Body) -> Polynomial:
        """The value at a place on an axis that is made of these parts."""
        if len(parts) == 1 == len(parts[0]):
            return body(0, (place,))
        self.axioms.add(axioms.ARRANGEMENTS)
        whole = fixed(sizes.plus(*(sizes.times(*part) for part in parts)))
        heads = [f"frame {k} of {parts}".replace("[", "(") for k in range(len(parts))]

        def frame(k: int, place: str, entry: tuple[str, ...]) -> Polynomial:
            if not self.written_out(whole):
                return self.factor(heads[k], place, *entry)
            ranges = [[int(size) for size in part] for part in parts]
            before = sum((int(x) - 1) * prod(ranges[k][digit + 1 :]) for digit, x in enumerate(entry))
            return self.factor(DELTA, place, str(sum(map(prod, ranges[:k])) + before + 1))

        def gathered(place: str, body: Body, k: int, entry: tuple[str, ...] = ()) -> Polynomial:
            if len(entry) < len(parts[k]):
                return self.over(parts[k][len(entry)], lambda x: gathered(place, body, k, (*entry, x)))
            return (there := frame(k, place, entry)) and self.product(there, body(k, entry))

        if heads[0] not in self.frames and not self.written_out(whole):
            self.frames |= {head: (heads[0], whole, tuple(map(fixed, x))) for head, x in zip(heads, parts, strict=True)}
            row, column = axes_of(whole)
            everywhere = (gathered(row, lambda k, entry: frame(k, column, entry), k) for k in range(len(parts)))
            self.know("=", difference(total(*everywhere), self.factor(DELTA, row, column)))
        return total(*(gathered(place, body, k) for k in range(len(parts))))
