"""What the prose says of random variables: their means and variances, and that they are independent."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from ..latex import tree
from .descriptions import subjects
from .links import Statement, filled_in
from .phrases import alternatives, says, starts_with
from .sentences import Sentence

Parsed = Sequence[Sequence[tree.Clause | tree.Unread]]
_MOMENTS = {"mean": "E[X] = V", "variance": r"\operatorname{Var}(X) = V"}
_MOST_INDEPENDENT = 4


def distributions(sentence: Sentence, formulas: Parsed) -> Iterator[tuple[int, Statement]]:
    """Each with the place of the last formula that it needs."""
    if says("hedge", sentence.text) or says("distributes", sentence.text):
        return
    values = {k: word for k in range(len(formulas)) if (word := _moment_before(sentence.pieces[k]))}
    names = {k: own for k, x in enumerate(formulas) if k not in values and (own := subjects(x))}
    for place, word in values.items() if says("of-chance", sentence.text) else ():
        owner, value = _owner(sentence, place, names, values), _value(formulas[place])
        if owner is not None and value:
            pairs = (x for name in names[owner] for x in filled_in(_MOMENTS[word], X=name, V=value))
            yield from ((max(owner, place), statement) for statement in pairs)
    runs: list[list[int]] = []
    for place in names:
        runs += [[]] * (place - 1 not in names or not starts_with("joins", sentence.pieces[place]))
        runs[-1].append(place)
    for run in runs:
        own = [name for place in run for name in names[place]]
        said = says("independent-before", sentence.pieces[run[0]])
        if (said or starts_with("independent-after", sentence.pieces[run[-1] + 1])) and len(own) <= _MOST_INDEPENDENT:
            yield from ((run[-1], Statement(a, tree.Link("⫫", b))) for a, b in combinations(own, 2))


def _moment_before(words: str) -> str | None:
    found = alternatives("moments").search(words[-60:])
    return found and found.lastgroup


def _owner(sentence: Sentence, place: int, names: dict[int, list[tree.Node]], values: dict[int, str]) -> int | None:
    """The symbol right before a list of moments, or in Japanese and Chinese the one right after it."""
    first = last = place
    while first - 1 in values:
        first -= 1
    while last + 1 in values:
        last += 1
    if last + 1 in names and starts_with("owner-after", sentence.pieces[last + 1]):
        return last + 1
    return first - 1 if first - 1 in names and starts_with("owner-before", sentence.pieces[first]) else None


def _value(clauses: Sequence[tree.Clause | tree.Unread]) -> tree.Node | None:
    """Such as the σ² of ``σ^2 > 0``. An equation says more than a phrase could."""
    match clauses:
        case [tree.Clause(chain=tree.Chain(first, links))] if all(x.relation in "∈>≻⪰" for x in links):
            return None if isinstance(first, tree.Listing) else first
    return None
