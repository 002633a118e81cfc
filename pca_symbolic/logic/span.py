"""The multiples of known equations that bear on a goal, kept in echelon form.

Each monomial that turns up is searched for terms of the equations. A match adds a row, whose monomials are searched in
turn. Rows that lower the degree come first.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from heapq import heapify, heappop, heappush
from itertools import count

from flint import fmpq

from ..kernel.atoms import Statement
from ..kernel.certificate import Summand
from ..kernel.labelling import Monomial
from ..kernel.polynomials import DELTA, OutOfReach, Polynomial, variables
from ..kernel.problem import Problem
from ..kernel.rules import RESTRICTED, Rejected, validate, value_of
from .matching import degree, matches, opened

Vector = dict[int, fmpq]
"""By monomial number. A smaller number is a larger monomial, so that a heap yields the leading one."""

CHEAP = 9
"""Rows up to this cost only lower the degree."""
_UNFOLDING = 4
_NUMBERS_PER_DEGREE = 1 << 24


def fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def _defines(equation: Statement, term: Monomial) -> bool:
    """Whether the term is one symbol, which the equation spells out in others, as in X = U D Vᵀ."""
    heads = [head for monomial, _ in equation.terms for head, _, _ in monomial[0]]
    return (
        len(term[0]) == 1
        and term[0][0][0].startswith(("<", *RESTRICTED))
        and not term[1]
        and heads.count(term[0][0][0]) == 1
    )


class Span:
    def __init__(self, problem: Problem, equations: Iterable[Statement]) -> None:
        self.problem = problem
        self.rows = 0
        self._spare = sorted(extent for extent in problem.extents if extent)
        self._patterns = []
        for equation in equations:
            top, free = max(degree(m) for m, _ in equation.terms), variables(equation.polynomial)
            for term, _ in equation.terms:
                heads = {head for head, _, _ in term[0] if head[0] == "<" or head in problem.atoms}
                rise, level = top - degree(term), sum(degree(m) == top for m, _ in equation.terms) > 1
                cost = (
                    10 + 6 * rise + 8 * (not heads) + 4 * any(f[0] == DELTA for f in term[0]) if rise else 1 + 5 * level
                )
                if rise and _defines(equation, term):
                    cost = _UNFOLDING
                self._patterns.append((equation, free, term, heads, cost))
        self._numbers: dict[Monomial, int] = {}
        self.monomials: dict[int, Monomial] = {}
        self._costs: dict[Monomial, int] = {}
        self._queue: list[tuple[int, int, Monomial, int]] = []
        self._order = count()
        self._tried: set[object] = set()
        self._pivots: dict[int, tuple[Vector, Summand, Vector]] = {}
        """For a leading monomial: its row, the summand that it came from, and the earlier rows taken off that."""

    def vector(self, polynomial: Polynomial, cost: int = 0) -> Vector:
        """The polynomial's coordinates. Its monomials join those to be searched."""
        for monomial in polynomial:
            if monomial not in self._numbers:
                number = -degree(monomial) * _NUMBERS_PER_DEGREE - len(self._numbers)
                self._numbers[monomial], self.monomials[number] = number, monomial
            if cost < self._costs.get(monomial, cost + 1):
                self._costs[monomial] = cost
                heads = {head for head, _, _ in monomial[0]}
                for k, (*_, needed, price) in enumerate(self._patterns):
                    if needed <= heads:
                        heappush(self._queue, (cost + price, next(self._order), monomial, k))
        return {self._numbers[m]: fmpq(c.numerator, c.denominator) for m, c in polynomial.items()}

    def polynomial(self, vector: Vector) -> Polynomial:
        return {self.monomials[number]: fraction(value) for number, value in vector.items()}

    def reduce(self, vector: Vector) -> tuple[Vector, Vector]:
        """What is left of it, and how much of each row was taken off."""
        rest, taken = dict(vector), {}
        pending = [number for number in rest if number in self._pivots]
        heapify(pending)
        while pending:
            lead = heappop(pending)
            if lead in rest:
                row = self._pivots[lead][0]
                share = taken[lead] = rest[lead] / row[lead]
                for number, value in row.items():
                    if number not in rest and number in self._pivots:
                        heappush(pending, number)
                    if left := rest.get(number, 0) - share * value:
                        rest[number] = left
                    else:
                        del rest[number]
        return rest, taken

    def grow(self, most_rows: int, targets: Sequence[Vector] = (), most_cost: int = 99) -> int | None:
        """Add rows until a target is in the span, and say which; or until the budget or the matches run out."""
        rests = [self.reduce(target)[0] for target in targets]
        limit = self.rows + most_rows
        while all(rests) and self._queue and self._queue[0][0] <= most_cost and self.rows < limit:
            cost, _, monomial, k = heappop(self._queue)
            if (monomial, k) in self._tried:
                continue
            self._tried.add((monomial, k))
            equation, free, term, _, _ = self._patterns[k]
            for names, rest in matches(term, free, opened(monomial), self._spare):
                lead = self._add(Summand(Fraction(1), rest.factors, ((equation, names),), rest.summed), cost)
                rests = [self.reduce(left)[0] if lead in left else left for left in rests]
        return next((k for k, rest in enumerate(rests) if not rest), None)

    def _add(self, summand: Summand, cost: int) -> int | None:
        self.rows += 1
        self.problem.products = 0
        try:
            # Matching keeps to the ranges, so only an atom, a division or a variable with no range can be at fault.
            if any(power < 0 for _, _, power in summand.factors) or any(v[-1] == ":" for v in summand.premises[0][1]):
                validate(self.problem, summand)
            elif any(head in self.problem.atoms and indices for head, indices, _ in summand.factors):
                validate(self.problem, Summand(summand.coefficient, summand.factors, (), summand.summed))
            value = value_of(self.problem, summand)
        except (Rejected, OutOfReach):
            return None
        row, taken = self.reduce(self.vector(value, cost))
        if not row:
            return None
        self._pivots[min(row)] = row, summand, taken
        return min(row)

    def rewritten(self, vector: Vector) -> list[Vector]:
        """The vector with one of its monomials replaced by what an equation makes of it, for each such equation."""
        results = []
        for row, _, _ in self._pivots.values():
            if (shared := next((number for number in row if number in vector), None)) is not None:
                share = vector[shared] / row[shared]
                sums = {number: vector.get(number, 0) - share * row.get(number, 0) for number in vector | row}
                results.append({number: value for number, value in sums.items() if value})
        return results

    def summands(self, vector: Vector) -> list[Summand]:
        """Multiples of the equations that add up to a vector in the span."""
        shares, found = self.reduce(vector)[1], []
        for lead, (_, summand, taken) in reversed(self._pivots.items()):
            if share := shares.get(lead):
                found.append(Summand(fraction(share), summand.factors, summand.premises, summand.summed))
                for other, amount in taken.items():
                    shares[other] = shares.get(other, 0) - share * amount
        return found
