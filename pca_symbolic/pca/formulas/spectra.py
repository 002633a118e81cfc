"""The eigenvalues and eigenvectors of one block, as formulas. Each vector is verified by substitution."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import accumulate
from math import inf
from operator import mul

from flint import arb, ctx

from ...numbers import reals
from ...numbers.algebraic import Algebraic, precisions
from .factors import (
    Matrix,
    Vector,
    characteristic,
    closed_roots,
    coefficients,
    degree,
    divided,
    factorised,
    shifted,
    spherical_part,
)
from .limits import UnsolvedError
from .line import real_roots, univariate
from .quantities import Quantity, content, dot
from .radicals import Point, norm, sign_at, value_at
from .signs import NONNEGATIVE, Condition


@dataclass(frozen=True)
class Eigenvalue:
    formula: Quantity
    """The ring's unknown, if square roots cannot write it."""
    factor: Quantity
    multiplicity: int
    root: Algebraic | None = None
    """What the unknown then stands for."""

    @cached_property
    def point(self) -> Point:
        return {self.formula.ring.count: reals.real(self.root)} if self.root else {}

    def reduced(self, quantity: Quantity) -> Quantity:
        return divided(quantity, self.factor)[1] if self.root else quantity


class Block:
    def __init__(self, matrix: Matrix) -> None:
        self.matrix, self._ring = matrix, matrix[0][0].ring
        self._spherical = spherical_part(matrix)
        self._bases: dict[Eigenvalue, list[list[Vector]]] = {}

    @cached_property
    def factors(self) -> dict[Quantity, int]:
        if (c := self._spherical) is None:
            return factorised(characteristic(self.matrix))
        largest = sum((row[i] - c for i, row in enumerate(self.matrix)), c)
        return {self._ring.unknown - largest: 1, self._ring.unknown - c: len(self.matrix) - 1}

    @property
    def semidefinite(self) -> list[Condition]:
        """Real roots are none of them negative exactly when the coefficients alternate in sign."""
        if len(self.matrix) == 2 and len(self.factors) == 1:
            (a, b), (_, c) = self.matrix
            return [Condition(x, NONNEGATIVE) for x in (a, c, a * c - b * b)]
        terms = (enumerate(reversed(coefficients(factor))) for factor in self.factors)
        return [Condition(c * (-1) ** k, NONNEGATIVE) for each in terms for k, c in each]

    @cached_property
    def eigenvalues(self) -> list[Eigenvalue]:
        found = []
        for factor, times in self.factors.items():
            if roots := closed_roots(factor):
                found += [Eigenvalue(root, factor, times) for root in roots]
            elif any(x.variables for row in self.matrix for x in row):
                raise UnsolvedError("no-closed-form")
            else:
                found += [Eigenvalue(self._ring.unknown, factor, times, root) for root in own_roots(factor)]
        return found

    def basis(self, value: Eigenvalue) -> list[list[Vector]]:
        """Orthogonal solutions, each as some multiples of itself. A multiple may be 0 at some parameters."""
        if value not in self._bases:
            found = list(self._columns(value) if self._spherical is None else self._helmert(value))
            if len(found) != value.multiplicity:
                raise UnsolvedError("undecided")
            self._bases[value] = [[vector] if value.root else _multiples(vector) for vector in found]
            with self._ring.allowed(inf):
                if not all(self._solves(value, vector) for each in self._bases[value] for vector in each):
                    raise UnsolvedError("undecided")
        return self._bases[value]

    def _solves(self, value: Eigenvalue, vector: Vector) -> bool:
        """Whether S w = λ w."""
        if self._polynomials and not any(x.roots for x in vector):
            end = 1 + max(j for j, x in enumerate(vector) if x)
            entries = [x.polynomial for x in vector[:end]]
            images = [self._ring.of(sum(map(mul, row, entries))) for row in self._polynomials]
        else:
            images = [dot(row, vector) for row in self.matrix]
        return not any(value.reduced(image - value.formula * x) for image, x in zip(images, vector, strict=True))

    @cached_property
    def _polynomials(self) -> list[list[Quantity]]:
        plain = all(not x.roots and x.denominator.is_one() for row in self.matrix for x in row)
        return [[x.polynomial for x in row] for row in self.matrix] if plain else []

    def _helmert(self, value: Eigenvalue) -> Iterator[Vector]:
        """Where S - cI is a multiple of uuᵀ: u itself, or what Gram-Schmidt makes of the plane orthogonal to it."""
        assert self._spherical is not None
        u = _multiples(shifted(self.matrix[:1], self._spherical)[0])[0]
        if value.formula != self._spherical:
            yield u
            return
        for k, squares in enumerate(accumulate(x * x for x in u[:-1]), 1):
            products = {x: x * u[k] for x in set(u[:k])}
            yield *map(products.__getitem__, u[:k]), -squares, *[self._ring.zero] * (len(u) - k - 1)

    def _columns(self, value: Eigenvalue) -> list[Vector]:
        """With m the minimal polynomial, the columns of (m(S) - m(λ)) / (S - λ) span the eigenspace."""
        ring, size = self._ring, len(self.matrix)
        terms = coefficients(reduce(mul, self.factors))[:0:-1]
        steps = list(accumulate(terms, lambda total, c: value.reduced(total * value.formula + c)))
        found: list[Vector] = []
        for j in reversed(range(size)):
            vector = (ring.zero,) * size
            for step in steps:
                vector = tuple(dot(row, vector) + (step if i == j else 0) for i, row in enumerate(self.matrix))
            for earlier in found:
                length, share = dot(earlier, earlier), dot(earlier, vector)
                vector = tuple(value.reduced(x * length - y * share) for x, y in zip(vector, earlier, strict=True))
            if any(x and (not value.root or sign_at(x, value.point)) for x in vector):
                found.append(_primitive(vector) if value.root else _multiples(vector)[0])
            if len(found) == value.multiplicity:
                break
        return found[::-1]


def _primitive(vector: Sequence[Quantity]) -> Vector:
    ring = vector[0].ring
    while under := next((ring.of(x.denominator) for x in vector if not x.denominator.is_one()), None):
        vector = [x * under for x in vector]
    distinct = set(vector)
    common = ring.of(content(distinct)) * (1 if next(filter(None, vector)).leading > 0 else -1)
    quotients = {x: x / common for x in distinct}
    return tuple(map(quotients.__getitem__, vector))


def _multiples(vector: Vector) -> list[Vector]:
    """The shortest first. Each has one entry cleared of roots."""
    found = []
    for x in [x for x in reversed(vector) if x][:4] if any(x.roots for x in vector) else ():
        with suppress(ZeroDivisionError):
            inverse = x.ring.one / x
            found.append(_primitive([entry * inverse for entry in vector]))
    return sorted(dict.fromkeys([*found, _primitive(vector)]), key=lambda each: sum(len(x.key) for x in each))


def own_roots(factor: Quantity) -> list[Algebraic]:
    """Those roots of its norm that are its own. They are all real, so the others are ruled out until these remain."""
    x = factor.ring.count
    roots = real_roots([univariate(norm(factor).polynomial, x)])
    for bits in precisions():
        values = [value_at(factor, {x: reals.real(root)}) for root in roots]
        with ctx.workprec(bits):
            balls = [v.ball(bits) if isinstance(v, reals.Expression) else arb(bool(v)) for v in values]
        roots = [root for root, ball in zip(roots, balls, strict=True) if ball.contains(0)]
        if len(roots) == degree(factor):
            return roots
        if len(roots) < degree(factor) or bits > reals.MOST_BITS:
            break
    raise UnsolvedError("undecided")
