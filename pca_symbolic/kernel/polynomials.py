"""The normal form: rational combinations of monomials in indexed entries. Equal normal forms have equal values.

An index is a string, and its kind is in its spelling: ``2`` is a numeral, ``_p`` a fixed positive whole number,
``i:p`` a variable from 1 to p (``i:`` has no range), and ``#0`` is bound by its monomial. A power is negative only
for a factor that is known not to be zero.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from ..terms import sizes
from .labelling import SYMMETRIC, Factor, Monomial, labelled, renamed

Polynomial = dict[Monomial, Fraction]

DELTA, AT_MOST, VALUE, WEIGHT = "=" + SYMMETRIC, "≤", "value", "weight"
OUTCOMES = "outcomes"
UNIT: Monomial = ((), ())
MOST_PRODUCTS = 20_000
MOST_FACTORS = 48
MOST_DEGREE = 256
MOST_EXPANDED = 12
MOST_BITS = 20_000
TOO_LONG = "it expands to too many terms, or too high a degree"


class OutOfReach(Exception):
    """The kernel does not handle this. The message says why."""


def constant(value: Fraction | int) -> Polynomial:
    return {UNIT: Fraction(value)} if value else {}


def total(*parts: Polynomial, weights: Iterable[Fraction | int] = ()) -> Polynomial:
    result: Polynomial = {}
    scales = iter(weights)
    for part in parts:
        scale = next(scales, None)
        for monomial, coefficient in part.items():
            coefficient = coefficient if scale is None or scale == 1 else coefficient * scale
            result[monomial] = result[monomial] + coefficient if monomial in result else coefficient
    return {monomial: coefficient for monomial, coefficient in result.items() if coefficient}


def difference(left: Polynomial, right: Polynomial) -> Polynomial:
    return total(left, right, weights=(1, -1))


def scaled(polynomial: Polynomial, factor: Fraction | int) -> Polynomial:
    return total(polynomial, weights=[factor])


def bound_of(monomial: Monomial) -> dict[str, str]:
    return {f"#{k}": size for k, size in enumerate(monomial[1])}


def variables(polynomial: Polynomial) -> list[str]:
    return sorted(
        {index for factors, _ in polynomial for _, indices, _ in factors for index in indices if ":" in index}
    )


def range_of(variable: str) -> str:
    return variable.partition(":")[2]


def _least_gap(low: str, high: str) -> int | None:
    """How far one fixed number is at least above another, if either is a sum or product of sizes."""
    if "_(" not in (low[:2], high[:2]) or not all(x.isdigit() or x[:1] == "_" for x in (low, high)):
        return None
    return sizes.least(sizes.minus(*(int(x) if x.isdigit() else x[1:] for x in (high, low))))


class Algebra:
    def __init__(self, orders: Iterable[tuple[str, str]], expand: bool = False) -> None:
        self.expand = expand
        self.orders = list(orders)
        """Pairs a ≤ b of fixed numbers."""
        self.presumed: set[tuple[str, str]] = set()
        """Pairs of a numeral that is used as an index, and a size that must therefore reach it."""
        self.powers: dict[str, tuple[int, tuple[str, ...], Polynomial]] = {}
        """For a head: a power of it, its index variables, and the polynomial that this power equals."""
        self.frames: dict[str, tuple[object, str, tuple[str, ...]]] = {}
        """For a head that places the entries of a part in a whole: the partition, the whole's size, and the part's."""
        self.products = 0
        self.most = 0
        """How many different products it may normalise in all, if that is limited."""
        self._terms: dict[object, Polynomial] = {}

    def within(self, index: str, size: str, bound: dict[str, str]) -> bool:
        """Whether the index is at most the size, whatever value it takes."""
        reached = self.above(index, bound.get(index) or range_of(index))
        if (
            index == "1"
            or size in reached
            or any((gap := _least_gap(x, size)) is not None and gap >= 0 for x in reached)
        ):
            return True
        numerals = [x for x in reached if x.isdigit()]
        if size.isdigit() or ":" in size or size in bound or not numerals:
            return size.isdigit() and any(int(x) <= int(size) for x in numerals)
        # A size that a numeral caps may well be small: a sum from q + 1 to 3 must not presume that q is 3.
        if any(x.isdigit() for x in self.above(size)):
            return False
        self.presumed.add((numerals[0], size))
        return True

    def above(self, *indices: str) -> list[str]:
        """These, and all that the orders put above them."""
        reached = list(indices)
        for x in reached:
            lower = (b for a, b in self.orders if a == x or (a.isdigit() and x.isdigit() and int(x) < int(a)))
            reached += [b for b in lower if b not in reached]
        return reached

    @property
    def effort(self) -> int:
        return len(self._terms)

    def written_out(self, size: str) -> list[str]:
        """The numerals up to a size, if it is one that is taken entry by entry."""
        small = size == "1" or (self.expand and size.isdigit() and int(size) <= MOST_EXPANDED)
        return [str(k + 1) for k in range(int(size))] if small else []

    def factor(self, head: str, *indices: str) -> Polynomial:
        return self.term([(head, indices, 1)], {})

    def at(self, polynomial: Polynomial, names: dict[str, str]) -> Polynomial:
        return self.combine(polynomial, names, (), {})

    def combine(
        self, polynomial: Polynomial, names: dict[str, str], factors: Sequence[Factor], bound: dict[str, str]
    ) -> Polynomial:
        """The polynomial with its variables renamed, times the factors, summed over the indices in `bound`."""
        parts = []
        for own, ranges in polynomial:
            apart = {f"#{k}": f"#{k}'" for k in range(len(ranges))}
            sums = bound | dict(zip(apart.values(), ranges, strict=True))
            parts.append(self.term([*factors, *renamed(own, names | apart)], sums))
        return total(*parts, weights=polynomial.values())

    def product(self, first: Polynomial, *others: Polynomial) -> Polynomial:
        for other in others:
            if len(first) * len(other) > MOST_PRODUCTS or any(
                abs(c.numerator * c.denominator) >> MOST_BITS for c in first.values()
            ):
                raise OutOfReach("it expands to too many terms, or too many digits")
            first = total(*(self.combine(other, {}, m[0], bound_of(m)) for m in first), weights=first.values())
        return first

    def summed(self, polynomial: Polynomial, *over: str) -> Polynomial:
        return self.combine(polynomial, {}, (), {variable: range_of(variable) for variable in over})

    def term(self, factors: list[Factor], bound: dict[str, str]) -> Polynomial:
        """The normal form of a product, summed over the indices in `bound`, which maps them to their ranges."""
        self.products += 1
        if self.products > MOST_PRODUCTS or 0 < self.most < self.effort or len(factors) > MOST_FACTORS:
            raise OutOfReach(TOO_LONG)
        key = (*factors, *bound.items())
        if key not in self._terms:
            self._terms[key] = self._normal(list(factors), dict(bound))
        return self._terms[key]

    def _normal(self, factors: list[Factor], bound: dict[str, str]) -> Polynomial:
        for place, (head, indices, _) in enumerate(factors):
            if head in (DELTA, AT_MOST):
                rule = self._delta if head == DELTA else self._at_most
                if (result := rule(*indices, factors[:place] + factors[place + 1 :], bound)) is not None:  # type: ignore[call-arg,arg-type]
                    return result
        powers: dict[tuple[str, tuple[str, ...]], int | Fraction] = {}
        coefficient = Fraction(1)
        used = {index for _, indices, _ in factors for index in indices}
        for head, indices, power in renamed(factors, {}) + [(VALUE, (bound.pop(i),), 1) for i in set(bound) - used]:
            if not -MOST_DEGREE <= power <= MOST_DEGREE:
                raise OutOfReach(f"its degree is above {MOST_DEGREE}")
            if head == VALUE and indices[0].isdigit():
                coefficient *= Fraction(indices[0]) ** int(power)
            else:
                powers[head, indices] = 1 if head in (DELTA, AT_MOST) else powers.get((head, indices), 0) + power
        factors = [(*base, k if k.denominator > 1 else int(k)) for base, k in sorted(powers.items()) if k]
        if len(factors) < len(powers):
            return scaled(self.term(factors, bound), coefficient)
        for place, (head, indices, power) in enumerate(factors):
            compound = head == VALUE and indices[0][:2] == "_(" and power > 0
            if compound or head in (WEIGHT, AT_MOST) or head in self.powers or head in self.frames:
                result = self._reduced(head, indices, int(power), factors[:place] + factors[place + 1 :], bound)
                if result is not None:
                    return scaled(result, coefficient)
        return {labelled(factors, bound): coefficient}

    def _reduced(
        self, head: str, indices: tuple[str, ...], power: int, rest: list[Factor], bound: dict[str, str]
    ) -> Polynomial | None:
        if head == WEIGHT:
            alone = power == 1 and bound.get(indices[0]) == OUTCOMES and all(indices[0] not in f[1] for f in rest)
            return self.term(rest, {i: size for i, size in bound.items() if i != indices[0]}) if alone else None
        if head == VALUE:
            parts, rest = sizes.parts(indices[0][1:]), [*rest, (head, indices, power - 1)]
            products = (self.term([*rest, *((VALUE, (f"_{x}",), 1) for x in names)], bound) for names in parts)
            return total(*products, weights=parts.values())
        if head == AT_MOST:
            return self._ordered(indices, rest, bound)
        if head in self.frames:
            return self._placed((head, indices, power), rest, bound) if indices else None
        degree, slots, value = self.powers[head]
        if power < 0 and list(value) == [UNIT]:
            return scaled(self.term([*rest, (head, indices, power + degree)], bound), 1 / value[UNIT])
        if power < degree:
            return None
        names = {index: f"#{k}" for k, index in enumerate(bound)}
        *rest, lower = renamed([*rest, (head, indices, power - degree)], names)
        return self.combine(
            value, dict(zip(slots, lower[1], strict=True)), [*rest, lower], {names[i]: bound[i] for i in bound}
        )

    def _ordered(self, pair: tuple[str, ...], rest: list[Factor], bound: dict[str, str]) -> Polynomial | None:
        """[a ≤ b] + [b ≤ a] = 1 + δ, so of the two sums over a triangle only one is kept."""
        if not set(pair) <= set(bound) or any(head == AT_MOST for head, _, _ in rest):
            return None
        own, other = (labelled([*rest, (AT_MOST, way, 1)], bound) for way in (pair, pair[::-1]))
        if own < other:
            return None
        both = total(self.term(rest, bound), self.term([(DELTA, pair, 1), *rest], bound))
        return scaled(both, Fraction(1, 2)) if own == other else difference(both, {other: Fraction(1)})

    def _placed(self, frame: Factor, rest: list[Factor], bound: dict[str, str]) -> Polynomial | None:
        """A place in the whole is one entry of one part, and each entry has one place."""
        head, (place, *entry), power = frame
        partition, whole, ranges = self.frames[head]
        if len(entry) != len(ranges):
            return None
        if power > 1:
            return self.term([(*frame[:2], 1), *rest], bound)
        for k, (other, indices, _) in enumerate(rest):
            if (
                self.frames.get(other, (None,))[0] == partition
                and len(indices) == len(frame[1])
                and indices[0] == place
            ):
                same: list[Factor] = [(DELTA, pair, 1) for pair in zip(entry, indices[1:], strict=True)]
                return self.term([frame, *same, *rest[:k], *rest[k + 1 :]], bound) if other == head else {}
        if bound.get(place) != whole or place in entry or any(place in factor[1] for factor in rest):
            return None
        guards: list[Factor] = [(AT_MOST, pair, 1) for pair in zip(entry, ranges, strict=True)]
        return self.term([*guards, *rest], {i: size for i, size in bound.items() if i != place})

    def _delta(self, a: str, b: str, rest: list[Factor], bound: dict[str, str]) -> Polynomial | None:
        a, b = sorted((a, b), key=lambda index: (index in bound, ":" in index, not index.isdigit(), index))
        if a == b or b.isdigit() or max(_least_gap(a, b) or 0, _least_gap(b, a) or 0):
            return self.term(rest, bound) if a == b else {}
        if b not in bound:
            return (
                self.term([(DELTA, (a, b), 1), *renamed(rest, {b: a})], bound) if any(b in f[1] for f in rest) else None
            )
        size = bound.pop(b)
        return self.term([(AT_MOST, (a, size), 1), *renamed(rest, {b: a})], bound)

    def _at_most(self, a: str, b: str, rest: list[Factor], bound: dict[str, str]) -> Polynomial | None:
        fixed_a, fixed_b = (":" not in index and index not in bound for index in (a, b))
        if self.within(a, b, bound):
            return self.term(rest, bound)
        if (a.isdigit() and b.isdigit()) or (_least_gap(b, a) or 0) > 0:
            return {}
        if numerals := self.written_out(b):
            return total(*(self.term([(DELTA, (a, k), 1), *rest], bound) for k in numerals))
        if a in bound and fixed_b and self.within(b, bound[a], bound):
            return self.term(rest, bound | {a: b})
        if fixed_a and not fixed_b:
            cases: tuple[list[Factor], ...] = [], [(AT_MOST, (b, a), 1)], [(DELTA, (a, b), 1)]
            return total(*(self.term([*case, *rest], bound) for case in cases), weights=(1, -1, 1))
        return None
