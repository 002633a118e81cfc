"""The decomposition, case by case.

It is worked as for numbers. Wherever a step depends on a sign that varies within the region, the region is split and
each part is worked afresh. So the cases are disjoint, and they cover the region.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, cmp_to_key

from ...numbers import reals
from .factors import Matrix, Vector, blocks
from .limits import MAX_CASES, UnsolvedError
from .quantities import Quantity, Ring, SquareRoot, content, dot
from .radicals import Point, sign_at, square_root, value_at
from .signs import NEGATIVE, NONZERO, POSITIVE, ZERO, Condition, Region, Signs, critical, tidied
from .spectra import Block, Eigenvalue


@dataclass(frozen=True)
class Axis:
    value: Eigenvalue
    vector: Vector
    """It is 0 nowhere in its case."""
    rank: int
    """Equal eigenvalues have the same, and the largest has 0."""

    @cached_property
    def square(self) -> Quantity:
        return self.value.reduced(dot(self.vector, self.vector))


@dataclass(frozen=True)
class Case:
    region: Region
    matrix: Matrix
    axes: tuple[Axis, ...]
    """By descending eigenvalue."""

    @cached_property
    def total(self) -> Quantity:
        return sum((row[i] for i, row in enumerate(self.matrix)), self.matrix[0][0].ring.zero)


def signed(vector: Vector, point: Point) -> Vector:
    """So that the first entry of largest magnitude is positive."""
    first, *rest = dict.fromkeys(vector)
    for x in rest:
        first = x if sign_at(x * x - first * first, point) > 0 else first
    return vector if sign_at(first, point) > 0 else tuple(map(cache(Quantity.__neg__), vector))


class _Split(Exception):
    def __init__(self, *parts: Region) -> None:
        self.parts = parts


class Solver:
    def __init__(self, ring: Ring) -> None:
        self.signs, self._ring, self._block = Signs(ring), ring, cache(Block)

    def blocks(self, matrix: Matrix) -> list[tuple[list[int], Block]]:
        return [(at, self._block(tuple(tuple(matrix[i][j] for j in at) for i in at))) for at in blocks(matrix)]

    def cases(self, matrix: Matrix, conditions: list[Condition]) -> list[Case]:
        equations = [c.quantity for c in conditions if c.signs == ZERO]
        pending, found = list(self.signs.pieces(Region(tuple(conditions)), equations)), []
        while pending:
            region = pending.pop(0)
            if (tidy := tidied(region.conditions)) is None or self.signs.point(region) is None:
                continue
            try:
                found.append(self._case(matrix, Region(tidy, region.values)))
            except _Split as split:
                pending[:0] = split.parts
            if len(found) > MAX_CASES:
                raise UnsolvedError("too-many")
        return sorted(found, key=lambda case: len(case.region.values))

    def resolved(self, region: Region, quantity: Quantity, *, splitting: bool = False) -> Quantity:
        """With the magnitudes written out whose signs are known."""

        def root(each: SquareRoot) -> Quantity:
            if (f := each.magnitude_of) is None:
                return square_root(self.resolved(region, each.radicand, splitting=splitting))
            if splitting:
                return f * self._sign(region, f)
            if not self.signs.possible(region, f, NEGATIVE):
                return f
            return self._ring.product_of([each]) if self.signs.possible(region, f, POSITIVE) else -f

        return quantity.mapped(lambda x: x, root) if any(x.magnitude_of for x in quantity.roots) else quantity

    def _case(self, matrix: Matrix, region: Region) -> Case:
        entry = cache(lambda x: self.resolved(region, region.applied(x), splitting=True))
        matrix = tuple(tuple(map(entry, row)) for row in matrix)
        if distinct := {x for row in matrix for x in row if x}:
            for f, _ in self._ring.factored(content(distinct))[1]:
                self._set_apart(region, f)
        values = [(value, at, block) for at, block in self.blocks(matrix) for value in block.eigenvalues]

        @cache
        def order(a: Eigenvalue, b: Eigenvalue) -> int:
            if not (a.root or b.root):
                return self._sign(region, b.formula - a.formula)
            if a.formula.variables | b.formula.variables != {self._ring.count}:
                raise UnsolvedError("no-closed-form")
            return 0 if a == b else reals.sign(value_at(b.formula, b.point) - value_at(a.formula, a.point))

        place = cmp_to_key(order)
        values.sort(key=lambda each: place(each[0]))
        axes, rank = [], 0
        for k, (value, at, block) in enumerate(values):
            rank += bool(k and order(values[k - 1][0], value))
            for multiples in block.basis(value):
                vector = multiples[0] if value.root else self._nonzero(region, multiples)
                if value.root or not any(x.variables for x in vector):
                    vector = signed(vector, value.point)
                entries = dict(zip(at, vector, strict=True))
                axes.append(Axis(value, tuple(entries.get(j, self._ring.zero) for j in range(len(matrix))), rank))
        case = Case(region, matrix, tuple(axes))
        if not rank:
            # The ratios are undefined where the matrix is 0.
            self._sign(region, case.total)
        return case

    def _sign(self, region: Region, quantity: Quantity) -> int:
        if len(quantity.terms) == 1 and quantity.roots and quantity.variables:
            # A root is positive where its radicand is.
            quantity = quantity.mapped(lambda x: x, lambda root: root.radicand)
        found = [sign for sign in (1, -1, 0) if self.signs.possible(region, quantity, frozenset({sign}))]
        if len(found) == 1:
            return found[0]
        level = list(self.signs.pieces(region, [quantity])) if 0 in found else []
        if any(
            x.variables and (x.roots or not x.denominator.is_one())
            for part in level
            for _, x in part.values[len(region.values) :]
        ):
            # The equation is then easier to read than its solution.
            level = [region.where(Condition(quantity, ZERO))]
        above, below = (region.where(Condition(quantity, side)) for side in (POSITIVE, NEGATIVE))
        raise _Split(below, *level, above)

    def _nonzero(self, region: Region, multiples: list[Vector]) -> Vector:
        for vector in multiples:
            if not self._vanishes(region, vector):
                return vector
        for f in self._causes(multiples[0]):
            if self._vanishes(region.where(Condition(f, ZERO)), multiples[0]):
                self._set_apart(region, f)
        raise UnsolvedError("undecided")

    def _set_apart(self, region: Region, f: Quantity) -> None:
        """Splits off the zeros of a polynomial, if it has any and they can be solved for."""
        if self.signs.possible(region, f, ZERO):
            level = list(self.signs.pieces(region, [f]))
            if all(len(part.values) > len(region.values) for part in level):
                raise _Split(region.where(Condition(f, NONZERO)), *level)

    def _vanishes(self, region: Region, vector: Vector) -> bool:
        entries = sorted(dict.fromkeys(vector), key=lambda x: (len(x.roots), x.size))
        return self.signs.point(Region(region.conditions).where(*(Condition(x, ZERO) for x in entries))) is not None

    def _causes(self, vector: Vector) -> Iterator[Quantity]:
        """Polynomials of which one is 0 wherever the vector is."""
        entries = list(filter(None, vector))
        plain = [x for x in entries if not any(root.radicand.variables for root in x.roots)]
        return iter(
            critical(dot(entries, entries) if plain == entries else min(plain or entries, key=lambda x: x.size))[0]
        )
