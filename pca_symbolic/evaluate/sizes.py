"""Values for the letters: within the bounds on indices, true to the facts about sizes, and likely to have instances."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from ..terms import terms
from ..terms.sizes import is_compound, parts
from ..terms.sizes import letters as letters_of
from ..terms.terms import Relation, Size, Term
from .evaluation import Scope, World
from .limits import LARGEST_SIZE, Budget, Undefined
from .survey import OUTCOME, Contents, Survey, cases, inner_sizes, measure

_USUAL_ORDER = {"k": 0, "q": 0, "r": 0, "K": 0, "m": 2, "M": 2, "n": 3, "N": 3}
_REPAIRS = 24


class Sizes:
    def __init__(self, survey: Survey, facts: Sequence[Contents], budget: Budget) -> None:
        self._survey, self._budget, self._random, notes = survey, budget, Random(0), survey.notes
        self.fixed = [name for name in survey.letters if name in notes["subscript"] and name not in survey.dimensions]
        """The letters that are only indices."""
        self._sizes = sorted((x for x in survey.letters if x not in self.fixed), key=lambda x: _USUAL_ORDER.get(x, 1))
        self._facts = [fact for fact in facts if not fact.unknowns]
        placed = {name for fact in self._facts if survey.dimensions & {*fact.letters} for name in fact.letters}
        # Whoever writes x_2, or x_k, beside a sum of x_i up to n means one of its terms.
        self._bounds = notes["bound"] + [
            (index, last)
            for slot, index in notes["singled"]
            for other, last in notes["spanned"]
            if slot == other and index not in survey.dimensions | placed and isinstance(last, str)
            if not is_compound(index) or last not in letters_of(index)
        ]
        self._splits = [split for fact in facts for split in _splits(fact.part)]
        self._likely = notes["likely"] + [pair for fact in facts for pair in self._full_ranks(fact)]

    def choose(self, turn: int, odd: bool) -> dict[str, int] | None:
        """Distinct sizes from 3 up, in the usual order at turn 0; or odd ones, with 1 and ties among them."""
        names, random = list(self._sizes), self._random
        if turn:
            random.shuffle(names)
        letters = {name: 3 + k % 5 for k, name in enumerate(names)}
        if odd:
            same = random.choice((2, 2, 3))
            letters = {name: random.choice((1, 2, 2, 3, 4, 5, 6, same, same, same)) for name in names}
        letters |= {name: random.randint(1, 3) if turn else 1 + k % 3 for k, name in enumerate(self.fixed)}
        if not turn or random.random() < 0.7:
            for whole, widths in self._splits:
                letters |= {part: random.randint(1, 2) if odd else 2 + k for k, part in enumerate(widths)}
                letters[whole] = sum(letters[part] for part in widths)
        wishes = [] if turn > 2 and random.random() < 0.2 else self._likely
        found = self._repaired(dict(letters), wishes)
        return self._repaired(letters, []) if found is None and wishes else found

    def spread(self, smallest: int = 2) -> dict[str, int] | None:
        """With room between the first size and the rest, as two orthogonal subspaces need."""
        names, rest = self._sizes, 6 if smallest > 4 else 5
        letters = {
            name: min(rest + k - 1, 7) if k else smallest if len(names) > 1 else 6 for k, name in enumerate(names)
        }
        return self._repaired(letters | {name: 1 + k for k, name in enumerate(self.fixed)}, self._likely)

    def allow(self, letters: dict[str, int]) -> bool:
        return not _broken(self._bounds + self._likely, letters) and all(self._is_true(x, letters) for x in self._facts)

    def _repaired(self, letters: dict[str, int], wishes: list[tuple[Size, Size]]) -> dict[str, int] | None:
        random = self._random
        for repair in range(_REPAIRS):
            if broken := _broken([*self._bounds, *wishes], letters):
                low, high = broken[repair % len(broken)]
                if is_compound(low) or is_compound(high):
                    # Move one letter the way that closes the gap.
                    ways = [
                        (x, k * way)
                        for size, way in ((low, -1), (high, 1))
                        for xs, k in parts(size).items()
                        for x in xs
                    ]
                    name, way = random.choice(ways)
                    letters[name] = max(1, letters[name] + (1 if way > 0 else -1))
                elif isinstance(low, str) and isinstance(high, str):
                    swap = repair < 8 and low not in self.fixed
                    letters[low], letters[high] = letters[high], letters[low] if swap else letters[high]
                elif isinstance(low, str) and isinstance(high, int):
                    letters[low] = random.randint(max(1, high - 1), high)
                elif isinstance(low, int) and isinstance(high, str) and low <= LARGEST_SIZE:
                    letters[high] = low + (repair < 8)
            elif fact := next((fact for fact in self._facts if not self._is_true(fact, letters)), None):
                if not (names := fact.letters):
                    break
                if repair < 4 and len(names) == 2 and letters[names[0]] != letters[names[1]]:
                    letters[names[0]], letters[names[1]] = letters[names[1]], letters[names[0]]
                    continue
                name = random.choice(names)
                numerals = [abs(int(x.value)) for x in terms.subterms(fact.part) if isinstance(x, terms.Constant)]
                values = [*random.sample(range(2, 8), 6), 1, 8, *(x + step for x in numerals for step in (-1, 0, 1))]
                fitting = (v for v in values if v > 0 and self._is_true(fact, letters | {name: v}))
                letters[name] = next(fitting, values[0])
            else:
                return letters
        return None

    def _is_true(self, fact: Contents, letters: dict[str, int]) -> bool:
        if any(letters[name] > LARGEST_SIZE for name in self._survey.dimensions):
            return False
        scope = Scope(World(self._survey, letters, self._budget))
        try:
            return all(scope.holds(fact.part, case) for case in cases(fact, self._survey.extents(fact, letters)))
        except Undefined:
            return False

    def _full_ranks(self, contents: Contents) -> Iterator[tuple[Size, Size]]:
        """Pairs of sizes whose order a fact suggests. These are guesses, and harmless."""
        fact = contents.part
        for side, other in ((fact.left, fact.right), (fact.right, fact.left)):
            if fact.sign == "≺" or (fact.sign == "=" and _is_scaled_identity(other)):
                yield from inner_sizes(side)
            if isinstance(side, terms.Function) and side.name == "det" and fact.sign != "=":
                yield from inner_sizes(side.body)
            if isinstance(side, terms.Function) and side.name == "rank" and isinstance(other, terms.Count):
                yield from ((other.index, size) for size in side.body.shape if isinstance(other.index, str))
        free = [variable for variable in contents.free if variable is not OUTCOME]
        if len(free) == 2 and ("guard",) in contents.notes:
            # An orthogonal family has no more members than entries.
            lasts = [size for x in free for size in ([x.range] if x.range else self._survey.reach(contents, x))]
            vectors = [x.shape for x in contents.unknowns if x.indices and x.shape.count(1) == 1]
            yield from ((last, shape[shape[0] == 1]) for shape in vectors for last in lasts)


def _broken(pairs: list[tuple[Size, Size]], letters: Mapping[str, int]) -> list[tuple[Size, Size]]:
    return [(low, high) for low, high in pairs if measure(low, letters) > measure(high, letters)]


def _splits(fact: Relation) -> Iterator[tuple[str, list[str]]]:
    """U Uᵀ + V Vᵀ = I splits a space, whose dimension is likely the sum of the widths."""
    for side, other in ((fact.left, fact.right), (fact.right, fact.left)):
        if isinstance(side, terms.Add) and isinstance(other, terms.Identity) and isinstance(other.size, str):
            widths = [part.left.shape[1] for part in side.terms if isinstance(part, terms.Multiply)]
            letters = [width for width in widths if isinstance(width, str) and width != other.size]
            if len(letters) == len(side.terms) and not any(map(is_compound, (other.size, *letters))):
                yield other.size, letters


def _is_scaled_identity(term: Term) -> bool:
    return isinstance(term.right if isinstance(term, terms.Multiply) else term, terms.Identity)
