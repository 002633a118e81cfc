"""Upper bounds on how a term depends on each cell. They guide the sampler, and nothing rests on them."""

from collections import Counter
from collections.abc import Iterable, Mapping

from ..terms import terms
from ..terms.terms import Term
from .evaluation import OUTCOME, Binding, Cell, Scope, World, inside
from .limits import MOST_CELLS, Undefined

Monomials = frozenset[tuple[int, ...]]
"""Each is the sorted numbers of the cells that it multiplies. The empty set is the term zero."""

NOT_POLYNOMIAL = 7
_CONSTANT: Monomials = frozenset({()})
_MOST_MONOMIALS = 60


class Degrees:
    def __init__(self, world: World) -> None:
        self._world = world
        self.numbers: dict[Cell, int] = {}
        """Every undefined cell that has been met."""
        self._unfolded: dict[Cell, Monomials] = {}
        self._given: Mapping[Cell, Monomials] = {}

    def of(self, term: Term, binding: Binding) -> Monomials:
        world = self._world
        world.budget.spend(2)
        match term:
            case terms.Ref():
                return self._cell(world.cell(term, binding))
            case terms.Multiply(left, right):
                return self._product(self.of(left, binding), self.of(right, binding))
            case terms.Transposed(body) | terms.Entry(body) | terms.Function("tr", body):
                return self.of(body, binding)
            case terms.Constant(value):
                return _CONSTANT if value else frozenset()
            case terms.Indicator():
                return self._constant(term, binding)
            case terms.Add(parts):
                total = _union(self.of(part, binding) for part in parts)
                return self._constant(term, binding) if total == _CONSTANT else total
            case terms.Sum(variable, body):
                return _union(self.of(body, {**binding, variable: k}) for k in world.span(variable))
            case terms.Expectation(body):
                return _union(self.of(body, {**binding, OUTCOME: k + 1}) for k in range(len(world.weights)))
            case terms.Build(row, column, body):
                if isinstance(body, terms.Constant):
                    return self.of(body, binding)
                places = ({**binding, row: i, column: j} for i in world.span(row) for j in world.span(column))
                return _union(self.of(body, place) for place in places)
            case terms.Explicit(rows):
                return _union(self.of(entry, binding) for row in rows for entry in row)
            case terms.Raised(terms.Function("norm", body), terms.Constant(value)) if value in (2, 4):
                return self._power(self.of(body, binding), int(value))
            case terms.Raised(body, terms.Constant(value)) if value in (1, 2, 3, 4):
                return self._power(self.of(body, binding), int(value))
            case terms.Function("det", body) if world.number(body.shape[0], {}) < NOT_POLYNOMIAL:
                return self._power(self.of(body, binding), world.number(body.shape[0], {}))
            case terms.Derivative(body, variable):
                return self._derivative(self.of(body, binding), variable, binding)
            case terms.At(body, values):
                return self._at(
                    body, {world.cell(terms.Ref(s), binding): self.of(v, binding) for s, v in values}, binding
                )
        cells = {cell for child in terms.children(term) for monomial in self.of(child, binding) for cell in monomial}
        return frozenset({tuple(sorted([*cells] * NOT_POLYNOMIAL))})

    def _constant(self, term: Term, binding: Binding) -> Monomials:
        """Guards such as 1 - δ switch a fact off."""
        try:
            return _CONSTANT if any(Scope(self._world, {}).value(term, binding).entries()) else frozenset()
        except Undefined:
            return _CONSTANT

    def _cell(self, cell: Cell) -> Monomials:
        if cell in self._given:
            return self._given[cell]
        definition = cell[0].definition
        if definition is None:
            if len(self.numbers) > MOST_CELLS:
                raise Undefined("it has too many unknowns")
            return frozenset({(self.numbers.setdefault(cell, len(self.numbers)),)})
        if cell not in self._unfolded:
            self._unfolded[cell] = self.of(definition, inside(cell))
        return self._unfolded[cell]

    def _at(self, body: Term, values: Mapping[Cell, Monomials], binding: Binding) -> Monomials:
        outer = self._given, self._unfolded
        self._given, self._unfolded = {**self._given, **values}, {}
        try:
            return self.of(body, binding)
        finally:
            self._given, self._unfolded = outer

    def _derivative(self, body: Monomials, variable: terms.Ref, binding: Binding) -> Monomials:
        self.of(variable, binding)
        cell = self._world.cell(variable, binding)
        if cell in self._given or cell not in self.numbers or cell[2]:
            return body
        number = self.numbers[cell]
        return frozenset(
            m if m.count(number) >= NOT_POLYNOMIAL else m[: m.index(number)] + m[m.index(number) + 1 :]
            for m in body
            if number in m
        )

    def _product(self, left: Monomials, right: Monomials) -> Monomials:
        if _CONSTANT in (left, right):
            return right if left == _CONSTANT else left
        self._world.budget.spend(len(left) * len(right) // 4)
        return _union([frozenset(tuple(sorted(a + b)) for a in left for b in right)])

    def _power(self, base: Monomials, exponent: int) -> Monomials:
        return base if exponent == 1 else self._product(base, self._power(base, exponent - 1))


def _union(parts: Iterable[Monomials]) -> Monomials:
    """Too many monomials, or too long, are replaced by their least common multiple."""
    total: Monomials = frozenset().union(*parts)
    if len(total) <= _MOST_MONOMIALS and max(map(len, total), default=0) <= _MOST_MONOMIALS:
        return total
    common: Counter[int] = Counter()
    for monomial in total:
        common |= Counter(monomial)
    return frozenset({tuple(cell for cell in sorted(common) for _ in range(min(common[cell], NOT_POLYNOMIAL)))})
