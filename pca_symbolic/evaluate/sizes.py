"""Values for the letters: within the bounds on indices, true to the facts about sizes, and likely to have instances."""

from collections.abc import Iterator, Mapping
from itertools import product
from random import Random

from ..terms import terms
from ..terms.terms import Relation, Size, Term, Variable
from .evaluation import Scope, World
from .limits import LARGEST_SIZE, Budget, Undefined
from .numbers import ONE
from .survey import Survey

_USUAL_ORDER = {"k": 0, "q": 0, "r": 0, "K": 0, "m": 2, "M": 2, "n": 3, "N": 3}
_REPAIRS = 24


def bindings(survey: Survey, number: int, letters: Mapping[str, int]) -> Iterator[dict[Variable, int]]:
    free = list(survey.contents[number].free)
    for values in product(*(range(1, survey.extent(number, variable, letters) + 1) for variable in free)):
        yield dict(zip(free, values, strict=True))


class Sizes:
    def __init__(self, survey: Survey, facts: int, budget: Budget) -> None:
        self._survey, self._budget = survey, budget
        self.fixed = [name for name in survey.letters if name in survey.subscripts and name not in survey.dimensions]
        """The letters that are only indices."""
        self._sizes = [name for name in survey.letters if name not in self.fixed]
        self._facts = [
            number
            for number, contents in enumerate(survey.contents[:facts])
            if contents.letters and all(symbol.definition is not None for symbol in contents.symbols)
        ]
        self._numerals = [
            abs(int(term.value)) + step
            for term in terms.subterms(*(survey.relations[number] for number in self._facts))
            if isinstance(term, terms.Constant)
            for step in (-1, 0, 1)
        ]
        compared = [survey.contents[number].letters for number in self._facts]
        placed = {name for names in compared if not survey.dimensions.isdisjoint(names) for name in names}
        self._bounds = [*survey.bounds, *(pair for pair in survey.implied_bounds() if pair[0] not in placed)]
        self._splits = [split for fact in survey.relations[:facts] for split in _splits(fact)]
        self._likely = list(dict.fromkeys(self._full_ranks(facts)))

    def choose(self, random: Random, turn: int, odd: bool) -> dict[str, int] | None:
        """Distinct sizes from 3 up, in the usual order at turn 0; or odd ones, with 1 and ties among them."""
        names = sorted(self._sizes, key=lambda name: _USUAL_ORDER.get(name, 1))
        if turn:
            random.shuffle(names)
        letters = {name: 3 + k % 5 for k, name in enumerate(names)}
        if odd:
            same = random.choice((2, 2, 3))
            letters = {name: random.choice((1, 2, 2, 3, 4, 5, 6, same, same, same)) for name in names}
        letters |= {name: random.randint(1, 3) if turn else 1 + k % 3 for k, name in enumerate(self.fixed)}
        if not turn or random.random() < 0.7:
            for whole, parts in self._splits:
                letters |= {part: random.randint(1, 2) if odd else 2 + k for k, part in enumerate(parts)}
                letters[whole] = sum(letters[part] for part in parts)
        wishes = [] if turn > 2 and random.random() < 0.2 else self._likely
        found = self._repaired(dict(letters), wishes, random)
        return self._repaired(letters, [], random) if found is None and wishes else found

    def spread(self, random: Random, smallest: int = 2) -> dict[str, int] | None:
        """With room between the first size and the rest, as two orthogonal subspaces need."""
        names = sorted(self._sizes, key=lambda name: _USUAL_ORDER.get(name, 1))
        rest = 6 if smallest > 4 else 5
        letters = {
            name: min(rest + k - 1, 7) if k else smallest if len(names) > 1 else 6 for k, name in enumerate(names)
        }
        return self._repaired(letters | {name: 1 + k for k, name in enumerate(self.fixed)}, self._likely, random)

    def allow(self, letters: dict[str, int]) -> bool:
        return not _broken(self._bounds, letters) and self._false_fact(letters) is None

    def are_likely(self, letters: dict[str, int]) -> bool:
        return not _broken(self._likely, letters)

    def _repaired(
        self, letters: dict[str, int], wishes: list[tuple[Size, Size]], random: Random
    ) -> dict[str, int] | None:
        if not letters:
            return letters if self.allow(letters) else None
        for repair in range(_REPAIRS):
            if broken := _broken([*self._bounds, *wishes], letters):
                low, high = broken[repair % len(broken)]
                if isinstance(low, str) and isinstance(high, str):
                    swap = repair < 8 and low not in self.fixed
                    letters[low], letters[high] = letters[high], letters[low] if swap else letters[high]
                elif isinstance(low, str) and isinstance(high, int):
                    letters[low] = random.randint(max(1, high - 1), high)
                elif isinstance(low, int) and isinstance(high, str) and low <= LARGEST_SIZE:
                    letters[high] = low + (repair < 8)
            elif (number := self._false_fact(letters)) is not None:
                names = list(self._survey.contents[number].letters)
                if repair < 4 and len(names) == 2 and letters[names[0]] != letters[names[1]]:
                    letters[names[0]], letters[names[1]] = letters[names[1]], letters[names[0]]
                    continue
                name = random.choice(names)
                values = [*random.sample(range(2, 8), 6), 1, 8, *self._numerals]
                fitting = (v for v in values if v > 0 and self._is_true(number, letters | {name: v}))
                letters[name] = next(fitting, values[0])
            else:
                return letters
        return None

    def _false_fact(self, letters: dict[str, int]) -> int | None:
        return next((number for number in self._facts if not self._is_true(number, letters)), None)

    def _is_true(self, number: int, letters: dict[str, int]) -> bool:
        survey = self._survey
        if any(letters[name] > LARGEST_SIZE for name in letters if name in survey.dimensions):
            return False
        scope = Scope(World(letters, (ONE,), self._budget, survey.uses, survey.random), {})
        try:
            return all(scope.holds(survey.relations[number], binding) for binding in bindings(survey, number, letters))
        except Undefined:
            return False

    def _full_ranks(self, facts: int) -> Iterator[tuple[Size, Size]]:
        """A product that must be invertible is no larger than its inner size. These are guesses, and harmless."""
        relations = self._survey.relations
        for term in terms.subterms(*relations):
            if isinstance(term, terms.Raised) and term.body.shape != terms.SCALAR and term.exponent != terms.TWO:
                yield from _inner_sizes(term.body)
        for number, fact in enumerate(relations[:facts]):
            for side, other in ((fact.left, fact.right), (fact.right, fact.left)):
                if fact.sign == "≺" or (fact.sign == "=" and _is_scaled_identity(other)):
                    yield from _inner_sizes(side)
                if isinstance(side, terms.Function) and side.name == "det" and fact.sign != "=":
                    yield from _inner_sizes(side.body)
                if isinstance(side, terms.Function) and side.name == "rank" and isinstance(other, terms.Count):
                    yield from ((other.index, size) for size in side.body.shape if isinstance(other.index, str))
            yield from self._orthogonal_family(number, fact)

    def _orthogonal_family(self, number: int, fact: Relation) -> Iterator[tuple[Size, Size]]:
        contents = self._survey.contents[number]
        if len(contents.free) != 2 or not any(isinstance(term, terms.Indicator) for term in terms.subterms(fact)):
            return
        for symbol in contents.symbols:
            if symbol.indices and symbol.definition is None and symbol.shape.count(1) == 1:
                for variable in contents.free:
                    for last in [variable.range] if variable.range else self._survey.reach(number, variable):
                        yield last, symbol.shape[symbol.shape[0] == 1]


def _broken(pairs: list[tuple[Size, Size]], letters: Mapping[str, int]) -> list[tuple[Size, Size]]:
    def value(size: Size) -> int:
        return size if isinstance(size, int) else letters[size]

    return [(low, high) for low, high in pairs if value(low) > value(high)]


def _splits(fact: Relation) -> Iterator[tuple[str, list[str]]]:
    """U Uᵀ + V Vᵀ = I splits a space, whose dimension is likely the sum of the widths."""
    for side, other in ((fact.left, fact.right), (fact.right, fact.left)):
        if isinstance(side, terms.Add) and isinstance(other, terms.Identity) and isinstance(other.size, str):
            widths = [part.left.shape[1] for part in side.terms if isinstance(part, terms.Multiply)]
            letters = [width for width in widths if isinstance(width, str) and width != other.size]
            if len(letters) == len(side.terms):
                yield other.size, letters


def _is_scaled_identity(term: Term) -> bool:
    return isinstance(term.right if isinstance(term, terms.Multiply) else term, terms.Identity)


def _inner_sizes(term: Term) -> Iterator[tuple[Size, Size]]:
    size, pending, seen = term.shape[0], [term], set()
    while pending:
        match pending.pop():
            case terms.Ref(symbol) if symbol.definition is not None and symbol not in seen:
                seen.add(symbol)
                pending.append(symbol.definition)
            case terms.Multiply(left, right):
                pending += [part for part in (left, right) if part.shape != terms.SCALAR]
                if terms.SCALAR not in (left.shape, right.shape) and left.shape[1] != 1:
                    yield size, left.shape[1]
            case terms.Sum(Variable(_, last)) if last is not None:
                yield size, last
