"""How badly a choice of kinds fits a skeleton, and the search for the kinds that fit best."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, product

from .meaning.names import Spelling
from .meaning.vocabulary import KINDS, Kind
from .skeletons import ANY, COLUMN, MATRIX, ROW, SCALAR, Skeleton

_TURNED = {COLUMN: ROW, ROW: COLUMN}
CLASH, _MOST_ROUNDS, _MOST_PAIRED = 3.0, 6, 6
_BY_ITS_LETTER = 1.0
"""The cost of going against a kind that only custom suggests."""


class _Evaluation:
    def __init__(self, kinds: Mapping[Spelling, int]) -> None:
        self._kinds, self.cost = kinds, 0.0

    def kind(self, skeleton: Skeleton) -> int:
        operation, first, *_ = *skeleton, ANY
        if operation in ("name", "is"):
            return self._kinds[first] if operation == "name" else int(first)
        kinds = list(map(self.kind, skeleton[1 + (operation in ("gives", "stack")) :])) or [ANY]
        kind = kinds[0]
        match operation:
            case "gives":
                return int(first)
            case "stack":
                return int(first) | max(*kinds, 0)
            case "turn":
                # Few transpose a sum of plain numbers.
                terms = first[1:] if first[0] == "+" else ()
                self.cost += 1.5 * (kind == SCALAR and len(terms) > 1 and all(x[0] == "name" for x in terms))
                return _TURNED.get(kind, kind)
            case "spread":
                self.cost += 2 * (kind == MATRIX)
                return ANY if kind == COLUMN else kind
            case "+" | "=":
                known = set(kinds) - {ANY}
                return self._clash() if len(known) > 1 else next(iter(known), ANY)
            case "scalar":
                self.cost += CLASH * (kind > SCALAR)
                return SCALAR
            case "entry":
                self.cost += 1.5 * (kind in (SCALAR, MATRIX))
                return SCALAR
            case "square" | "power":
                self.cost += (1 if operation == "square" else CLASH) * (kind in _TURNED)
                return SCALAR if kind in _TURNED else kind
            case "∇²":
                self.cost += kinds[1] == SCALAR
                return kind if kinds[1] == SCALAR else MATRIX
            case "∂" | "∇":
                self.cost += operation == "∇" and kinds[1] == SCALAR
                self.cost += 0.5 * (kind > SCALAR and (kind, kinds[1]) != (MATRIX, SCALAR))
                return kind if kinds[1] == SCALAR else ANY if kinds[1] != MATRIX else MATRIX
        return SCALAR if operation == "·" and kind == kinds[1] and kind in _TURNED else self._product(kinds)

    def _clash(self) -> int:
        self.cost += CLASH
        return ANY

    def _product(self, kinds: list[int]) -> int:
        value, waiting = SCALAR, list[int]()
        for kind in kinds:
            if ANY in (value, kind):
                value = kind if value == SCALAR else ANY
            elif SCALAR in (value, kind):
                value |= kind
            elif value >> 1 == kind & 1:
                value = value & 1 | kind & 2
            elif kind == ROW:
                # A row may begin a run of factors whose product is a scalar.
                waiting, value = [*waiting, value], kind
            else:
                return self._clash()
            value = waiting.pop() if waiting and value == SCALAR else value
        return self._clash() if waiting and value != ANY else value


def misfit(formula: Skeleton, kinds: Mapping[Spelling, int]) -> float:
    evaluation = _Evaluation(kinds)
    evaluation.kind(formula)
    return evaluation.cost


def _names(skeleton: Skeleton) -> Iterable[Spelling]:
    if skeleton[0] == "name":
        yield skeleton[1]
    else:
        yield from (name for part in skeleton[1:] if isinstance(part, tuple) for name in _names(part))


def best_kinds(formulas: Sequence[Skeleton], costs: Mapping[Spelling, list[float]]) -> dict[Spelling, int]:
    """Descends from the usual kinds: by one name or two, by all the names of a letter, or by those of a formula."""
    kinds = {name: own.index(min(own)) for name, own in costs.items()}
    formulas, uses = list(dict.fromkeys(formulas)), defaultdict(set)
    written, known = [list(dict.fromkeys(_names(formula))) for formula in formulas], dict[tuple[int, ...], float]()
    for place, names in enumerate(written):
        for name in names:
            uses[name].add(place)

    def cost(place: int) -> float:
        if (key := (place, *map(kinds.__getitem__, written[place]))) not in known:
            known[key] = min(misfit(formulas[place], kinds), 1.5 * CLASH)
        return known[key]

    current = [cost(place) for place in range(len(formulas))]
    for _ in range(_MOST_ROUNDS):
        clashing = [names for names, own in zip(written, current, strict=True) if own]
        groups: list[tuple[Spelling, ...]] = [(name,) for names in clashing for name in names]
        groups += [tuple(x for x in uses if x[:2] == name[:2] and kinds[x] == kinds[name]) for (name,) in groups]
        groups += [tuple(x for x in names if kinds[x] == kind) for names in clashing for kind in (COLUMN, MATRIX)]
        plain = (k for k, own in enumerate(current) if own > CLASH and not _has_a_transpose(formulas[k]))
        arrays = (tuple(x for x in written[place] if kinds[x] != SCALAR) for place in plain)
        groups += [own for own in arrays if all(costs[x][SCALAR] <= _BY_ITS_LETTER for x in own)]
        pairs = (pair for names in clashing if len(names) <= _MOST_PAIRED for pair in combinations(names, 2))
        groups += [pair for pair in pairs if kinds[pair[0]] == kinds[pair[1]]]
        gains = []
        for group in filter(None, dict.fromkeys(groups)):
            old, places = {name: kinds[name] for name in group}, set().union(*(uses[name] for name in group))
            for kind in {*range(4)} - {old[group[0]]}:
                extra = sum(costs[name][kind] - costs[name][old[name]] for name in group)
                if extra < (before := sum(current[place] for place in places)):
                    kinds |= dict.fromkeys(group, kind)
                    gains.append((before - extra - sum(map(cost, places)), group, kind, places))
                    kinds |= old
        changed: set[int] = set()
        for gain, group, kind, places in sorted(gains, key=lambda each: -each[0]):
            if gain > 0 and changed.isdisjoint(places):
                kinds |= dict.fromkeys(group, kind)
                changed |= places
        if not changed:
            break
        current = [cost(place) if place in changed else own for place, own in enumerate(current)]
    return kinds


def needed_arrays(formulas: Sequence[Skeleton], kinds: Mapping[Spelling, Kind]) -> frozenset[Spelling]:
    """The names that could be no numbers in some formula with a transpose."""
    found = set[Spelling]()
    for formula in filter(_has_a_transpose, formulas):
        bits = {name: KINDS.index(kinds[name]) for name in _names(formula)}
        plain = (name for name, kind in bits.items() if kind and not name.scripts and not name.font)
        cost = misfit(formula, bits)
        found.update(name for name in plain if misfit(formula, bits | {name: SCALAR}) > cost)
    return frozenset(found)


def _has_a_transpose(skeleton: Skeleton) -> bool:
    return skeleton[0] == "turn" or any(type(part) is tuple and _has_a_transpose(part) for part in skeleton[1:])


def forced_kinds(
    formulas: Sequence[Skeleton], kinds: Mapping[Spelling, Kind], given: set[Spelling]
) -> frozenset[Spelling]:
    """The names that some formula leaves just one kind, once those that are given or forced have theirs."""
    settled = given | {name for name, kind in kinds.items() if name.letter == "λ" and kind == "scalar"}
    bits = {name: KINDS.index(kind) for name, kind in kinds.items()}
    for formula in formulas:
        names = set(_names(formula))
        if 0 < len(unsettled := list(names - settled)) <= 2 and names & settled:
            fitting = []
            for values in product(range(4), repeat=len(unsettled)):
                tried = {name: bits[name] for name in names} | dict(zip(unsettled, values, strict=True))
                fitting += [values] * (misfit(formula, tried) < CLASH)
            settled |= {x for k, x in enumerate(unsettled) if {values[k] for values in fitting} == {bits[x]}}
    return frozenset(settled)
