"""Whether conditions on the signs of quantities can hold together. The answer is a point, a proof of none, or an error.

A quantity keeps its sign between the zeros of its critical polynomials. So one point from each open cell of a
cylindrical decomposition settles the interior. Any other solution lies on a critical polynomial's zeros, where one
variable is solved for and the search starts again. Where none can be solved for, two variables are still
settled, by a point from every cell.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from math import comb
from random import Random

from ...numbers.algebraic import Algebraic
from ...numbers.reals import Real, real
from ...numbers.surds import as_fmpq
from .limits import MAX_TERMS, UnsolvedError
from .line import between, real_roots, stations, univariate
from .quantities import Polynomial, Quantity, Ring, evident_signs, remembered
from .radicals import Point, clear_sign, sign_at, square_root, substituted, value_at

ANY = frozenset({-1, 0, 1})
ZERO, POSITIVE, NEGATIVE = frozenset({0}), frozenset({1}), frozenset({-1})
NONZERO, NONNEGATIVE = ANY - ZERO, ANY - NEGATIVE
_GUESSES, _RECALLED = 4, 12


@dataclass(frozen=True)
class Condition:
    quantity: Quantity
    signs: frozenset[int]

    @property
    def denied(self) -> "Condition":
        return Condition(self.quantity, ANY - self.signs)

    def holds(self, point: Point) -> bool:
        try:
            return sign_at(self.quantity, point) in self.signs
        except ValueError:
            return False


def _first(points: Iterable[Point], conditions: Sequence[Condition]) -> Point | None:
    """At which the conditions hold. A zero is costly to prove, so it is asked for only where no other sign is wrong."""
    undecided = None
    for point in points:
        doubtful = []
        for condition in conditions:
            if (side := clear_sign(condition.quantity, point)) is None:
                doubtful.append(condition)
            elif side not in condition.signs:
                break
        else:
            try:
                if all(condition.holds(point) for condition in doubtful):
                    return point
            except UnsolvedError as error:
                if error.reason != "undecided":
                    raise
                undecided = error
    if undecided:
        raise undecided
    return None


def scaled(signs: Iterable[int], sign: int) -> frozenset[int]:
    return frozenset(each * sign for each in signs)


@remembered
def _monic(q: Quantity) -> tuple[Quantity, int]:
    q = q if q.denominator.is_one() else q.numerator * q.ring.of(q.denominator)
    return q * (1 / q.leading), 1 if q.leading > 0 else -1


def tidied(conditions: Iterable[Condition]) -> tuple[Condition, ...] | None:
    """With no denominator, none that plainly holds, and one for each quantity. None if one plainly fails."""
    found: dict[Quantity, frozenset[int]] = {}
    for condition in conditions:
        q, signs = condition.quantity, condition.signs
        if not q.variables:
            if not condition.holds({}):
                return None
            continue
        q, side = _monic(q)
        found[q] = found.get(q, evident_signs(q)) & scaled(signs, side)
    if not all(found.values()):
        return None
    return tuple(Condition(q, signs) for q, signs in found.items() if signs != evident_signs(q))


def defined(quantities: Iterable[Quantity]) -> list[Condition]:
    """That they are real and finite."""
    found = []
    for q in quantities:
        found += [Condition(root.radicand, NONNEGATIVE) for root in sorted(q.roots, key=hash)]
        found += [Condition(f, NONZERO) for f, _ in q.ring.factored(q.denominator)[1]]
    return found


@remembered
def critical(quantity: Quantity) -> tuple[list[Quantity], bool]:
    """Irreducible polynomials off whose zeros its sign is locally constant, and whether that sign can be 0."""
    ring = quantity.ring
    if not quantity.variables:
        return [], not sign_at(quantity, {})
    if not quantity.roots:
        return [f for f, _ in ring.factored(quantity.polynomial)[1]], False
    a, b, root = quantity.numerator.split()
    if not a:
        (first, flat), (second, also) = critical(b), critical(root.radicand)
        return list(dict.fromkeys(first + second)), flat or also
    found, flat = critical(a * a - b * b * root.radicand)
    # Where a conjugate is 0 throughout, the quantity is 0 or 2a.
    return list(dict.fromkeys(found + critical(a)[0] + critical(b)[0])) if flat else found, flat


def groups(conditions: Iterable[Condition]) -> list[tuple[Condition, ...]]:
    """Those of different groups share no variable."""
    found: list[tuple[frozenset[int], tuple[Condition, ...]]] = []
    for condition in conditions:
        own = condition.quantity.variables
        linked = [group for group in found if group[0] & own]
        found = [group for group in found if not group[0] & own]
        found.append((own.union(*(v for v, _ in linked)), (*(c for _, group in linked for c in group), condition)))
    return [group for _, group in sorted(found, key=lambda group: min(group[0]))]


@dataclass(frozen=True)
class Region:
    """Some variables are given by the others, and the conditions are on those others."""

    conditions: tuple[Condition, ...] = ()
    values: tuple[tuple[int, Quantity], ...] = ()

    def where(self, *conditions: Condition) -> "Region":
        return Region((*self.conditions, *conditions), self.values)

    def fixing(self, variable: int, value: Quantity) -> "Region":
        """A value that makes a root or a quotient undefined contradicts the conditions, and raises its error."""

        def put(q: Quantity) -> Quantity:
            return substituted(q, variable, value)

        conditions = tuple(Condition(put(c.quantity), c.signs) for c in self.conditions)
        return Region(conditions, (*((k, put(q)) for k, q in self.values), (variable, value)))

    def applied(self, quantity: Quantity) -> Quantity:
        for variable, value in self.values:
            quantity = substituted(quantity, variable, value)
        return quantity


class Signs:
    def __init__(self, ring: Ring) -> None:
        self._ring = ring
        self._known: dict[tuple[frozenset[Condition], int], Point | None] = {}
        self._empty: list[frozenset[Condition]] = []
        self._points: list[Point] = []

    def point(self, region: Region, seed: int = 0) -> Point | None:
        """Inside the region if it has an inside. Other seeds, up to 3, give other points."""
        self._ring.spend(30 + 15 * len(region.conditions))
        if (conditions := tidied(region.conditions)) is None:
            return None
        free: dict[int, Real] = {k: Fraction(k + seed + 2, 3) for k in range(self._ring.count)}
        for group in groups(conditions):
            if (key := (frozenset(group), seed)) not in self._known:
                self._known[key] = None if any(x <= key[0] for x in self._empty) else self._search(group, seed)
                self._empty += [key[0]] * (self._known[key] is None)
            if (part := self._known[key]) is None:
                return None
            free |= {k: part[k] for condition in group for k in condition.quantity.variables}
        return free | {k: value_at(value, free) for k, value in region.values}

    def possible(self, region: Region, quantity: Quantity, signs: frozenset[int]) -> bool:
        return self.point(Region((*region.conditions, Condition(quantity, signs)))) is not None

    def _search(self, conditions: tuple[Condition, ...], seed: int) -> Point | None:
        variables = sorted(frozenset().union(*(c.quantity.variables for c in conditions)))
        conditions = tuple(sorted(conditions, key=lambda c: (len(c.quantity.roots), c.quantity.size)))
        strict = [Condition(c.quantity, c.signs - ZERO) for c in conditions]
        random = Random(seed)
        if all(c.signs for c in strict):
            # A point of one region often lies in its parts too.
            earlier = [x for x in self._points[-_RECALLED:] if not seed and x.keys() >= set(variables)][::-1]
            guesses = [
                {k: Fraction(random.randint(-2, 9), random.randint(1, 7)) for k in variables} for _ in range(_GUESSES)
            ]
            for guess in (*guesses, *earlier):
                if all(clear_sign(c.quantity, guess) in c.signs for c in strict):
                    return guess
        zeros = {c: critical(c.quantity) for c in conditions}
        polynomials = list(dict.fromkeys(f for found, _ in zeros.values() for f in found))
        if len(variables) == 1:
            places = stations(self._roots((f.polynomial for f in polynomials), *variables), seed)
            return _first(({variables[0]: x} for x in places[::2] + places[1::2]), conditions)
        equations = [zeros[c][0] for c in conditions if c.signs == ZERO and not zeros[c][1]]
        if not equations and (inside := next(self._cells(polynomials, variables, conditions, seed), None)):
            self._points.append(inside)
            return inside
        borders = equations[0] if equations else [f for c in conditions if 0 in c.signs for f in zeros[c][0]]
        unsettled = False
        for f in dict.fromkeys(borders):
            for piece in self.pieces(Region(conditions), [f]):
                try:
                    if piece.values and (found := self.point(piece, seed)) is not None:
                        return found
                    unsettled |= not piece.values
                except UnsolvedError as error:
                    if error.reason != "undecided":
                        raise
                    unsettled = True
        if unsettled and len(variables) == 2:
            return _first(self._plane(polynomials, *variables), conditions)
        if unsettled:
            raise UnsolvedError("undecided")
        return None

    def pieces(self, region: Region, equations: Sequence[Quantity]) -> Iterator[Region]:
        """Disjoint regions, perhaps empty, that make up the part where the equations hold."""
        if not equations:
            yield region
            return
        equation, *rest = equations
        polynomials, flat = critical(equation)
        if equation.roots or flat:
            region = region.where(Condition(equation, ZERO))
        if flat:
            yield from self.pieces(region, rest)
            return
        for f in polynomials:
            yield from self._solved(region, f, rest)
            region = region.where(Condition(f, NONZERO))

    def _solved(self, region: Region, f: Quantity, rest: list[Quantity]) -> Iterator[Region]:
        def fixed(value: Quantity, *conditions: Condition) -> Iterator[Region]:
            try:
                piece, others = region.where(*conditions).fixing(x, value), [substituted(q, x, value) for q in rest]
            except (ValueError, ZeroDivisionError):
                return
            yield from self.pieces(piece, others)

        options = ((x, f.coefficients(x)) for x in sorted(f.variables, reverse=True))
        x, (*lower, lead) = min(options, key=lambda option: (len(option[1]), bool(option[1][-1].variables)))
        if len(lower) > 1 and self._keeps_its_sign(f):
            # Its zeros are then its extremes.
            yield from self.pieces(region, [self._ring.of(f.polynomial.derivative(x)), f, *rest])
            return
        if len(lower) > 2:
            yield region.where(*(Condition(q, ZERO) for q in (f, *rest)))
            return
        proper = Condition(lead, NONZERO)
        if len(lower) == 1:
            yield from fixed(-lower[0] / lead, proper)
        else:
            discriminant = lower[1] * lower[1] - lead * lower[0] * 4
            with suppress(ValueError):
                root = square_root(discriminant, either_sign=True)
                for each in root, -root:
                    yield from fixed((each - lower[1]) / (lead * 2), proper, Condition(discriminant, POSITIVE))
            yield from self.pieces(region.where(proper), [discriminant, f, *rest])
        yield from self.pieces(region, [lead, f, *rest])

    def _roots(self, polynomials: Iterable[Polynomial], x: int) -> list[Algebraic]:
        found = [univariate(f, x) for f in polynomials]
        self._ring.spend(sum(30 + 20 * f.degree() ** 2 for f in found))
        return real_roots(found)

    def _keeps_its_sign(self, f: Quantity) -> bool:
        return not all(self.possible(Region(), f, side) for side in (POSITIVE, NEGATIVE))

    def _cells(
        self, polynomials: list[Quantity], variables: list[int], conditions: Sequence[Condition], seed: int
    ) -> Iterator[Point]:
        """A rational point of each open cell in which the conditions hold."""
        # A sum of even powers changes sign nowhere, and is not 0 where no variable is.
        pending = [f for f in polynomials if evident_signs(f) == ANY]
        levels: list[tuple[int, list[Quantity]]] = []
        for _ in list(variables):
            x = min(variables, key=lambda k: sum(int(f.polynomial.degrees()[k]) ** 2 for f in pending))
            variables = [k for k in variables if k != x]
            levels.insert(0, (x, own := [f for f in pending if x in f.variables]))
            shadows = self._projected(own, x) if variables else ()
            pending = list(dict.fromkeys([*(f for f in pending if x not in f.variables), *shadows]))

        def lifted(point: dict[int, Fraction]) -> Iterator[Point]:
            if len(point) == len(levels):
                yield point
                return
            x, own = levels[len(point)]
            known = {k: as_fmpq(value) for k, value in point.items()}
            due = [c for c in conditions if c.quantity.variables - point.keys() == {x}]
            for value in between(self._roots((f.polynomial.subs(known) for f in own), x), seed):
                if all(c.holds(point | {x: value}) for c in due):
                    yield from lifted(point | {x: value})

        return lifted({})

    def _plane(self, polynomials: list[Quantity], x: int, y: int) -> Iterator[Point]:
        """A point of every cell of the plane, curves and corners included."""
        ring, own = self._ring, [f for f in polynomials if y in f.variables]
        shadows = {*polynomials, *self._projected(own, y)} - set(own)
        roots = self._roots((f.polynomial for f in shadows), x)
        places: list[tuple[Real, Quantity]] = [(at, ring.variable(x) - ring.number(at)) for at in between(roots, 0)]
        for root in roots:
            terms = enumerate(root.root.factor.polynomial.coeffs())
            places.append((real(root), sum((ring.variable(x) ** k * int(c) for k, c in terms), ring.zero)))
        for value, minimal in places:
            # The resultant has the roots above this place, and those above its conjugates, which do no harm.
            above = self._roots((minimal.polynomial.resultant(f.polynomial, x) for f in own), y)
            yield from ({x: value, y: each} for each in stations(above))

    def _projected(self, polynomials: list[Quantity], x: int) -> Iterator[Quantity]:
        """Off the zeros of these, the polynomials' roots in x neither meet, appear nor escape."""
        ring = self._ring
        pairs = [(f, ring.of(f.polynomial.derivative(x))) for f in polynomials]
        for f, g in (*pairs, *combinations(polynomials, 2)):
            a, b = f.polynomial, g.polynomial
            m, n, others = int(a.degrees()[x]), int(b.degrees()[x]), len(f.variables | g.variables) - 1
            dense = comb(int(a.total_degree() * b.total_degree()) + others, others)
            if min(dense, len(a) ** n * len(b) ** m) > MAX_TERMS or m * n > 100:
                raise UnsolvedError("too-long")
            ring.spend(50 + 5 * m * n * len(a) * len(b))
            # The resultant with the derivative is the leading coefficient times the discriminant.
            yield from (h for h, _ in ring.factored(a.resultant(b, x))[1] if evident_signs(h) == ANY)
