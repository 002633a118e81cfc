"""What the prose says of random variables: their means and variances, and that they are independent."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from ..latex import tree
from .descriptions import subjects
from .framing import Parsed
from .links import Statement, filled_in, normal_moments
from .phrases import alternatives, says, starts_with
from .sentences import Sentence

_MOMENTS = {"mean": "E[X] = V", "variance": r"\operatorname{Var}(X) = V"}
_MOMENTS["deviation"] = _MOMENTS["variance"] + "^2"
_APART = r"\operatorname{Cov}(X_i, X_j) = 0, \quad i \ne j"
_EACH, _MOST_INDEPENDENT = tree.Name("i"), 4


def distributions(sentence: Sentence, formulas: Parsed) -> Iterator[tuple[int, Statement]]:
    """Each with the place of the last formula that it needs."""
    if says("hedge", sentence.text) or says("distributes", sentence.text):
        return
    values = {k: word for k in range(len(formulas)) if (word := _moment_before(sentence.pieces[k]))}
    names = {k: own for k, x in enumerate(formulas) if k not in values and (own := _variables(x))}
    for place, word in values.items() if says("of-chance", sentence.text) else ():
        owner, value = _owner(sentence, place, names, values), _value(formulas[place])
        if owner is not None and value:
            moments = (x for name in names[owner] for x in filled_in(_MOMENTS[word], X=name, V=value))
            yield from ((max(owner, place), statement) for statement in moments)
    for place, law in ((k, x) for k in range(len(formulas)) if k - 1 in names and (x := _value(formulas[k]))):
        if says("follows-before", sentence.pieces[place]) or starts_with("follows-after", sentence.pieces[place + 1]):
            drawn = (Statement(name, tree.Link("∼", law)) for name in names[place - 1])
            yield from ((place, moment) for statement in drawn for moment in normal_moments(statement))
    runs: list[list[int]] = []
    for place in names:
        runs += [[]] * (place - 1 not in names or not starts_with("joins", sentence.pieces[place]))
        runs[-1].append(place)
    for run in runs:
        own = [name for place in run for name in names[place]]
        said = says("independent-before", sentence.pieces[run[0]])
        if (said or starts_with("independent-after", sentence.pieces[run[-1] + 1])) and len(own) <= _MOST_INDEPENDENT:
            pairs = [Statement(a, tree.Link("⫫", b)) for a, b in combinations(own, 2)]
            family = own[0] if isinstance(own[0], tree.Subscript) and own[0].items == (_EACH,) else None
            pairs = filled_in(_APART, X=family.base) if family and not pairs else pairs
            yield from ((run[-1], statement) for statement in pairs)


def _variables(clauses: Sequence[tree.Clause | tree.Unread]) -> list[tree.Node]:
    """A list with dots is one family."""
    own = subjects(clauses)
    dotted = any(
        tree.Dots() in tree.walk(x.chain.first) for x in clauses if isinstance(x, tree.Clause) and x.chain.first
    )
    if own and dotted and isinstance(first := own[0], tree.Subscript):
        return [tree.Subscript(first.base, (_EACH,))] * all(getattr(x, "base", None) == first.base for x in own)
    return own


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
    # A size or a space may stand between: "x is a random vector in R^d with mean μ".
    between = first > 1 and starts_with("owner-in", sentence.pieces[first - 1])
    owner = first - 1 - between
    return owner if owner in names and starts_with("owner-before", sentence.pieces[first]) else None


def _value(clauses: Sequence[tree.Clause | tree.Unread]) -> tree.Node | None:
    """Such as the σ² of ``σ^2 > 0``, and the Σ of ``Σ = U Λ Uᵀ``."""
    match clauses:
        case [tree.Clause(chain=tree.Chain(tree.Name() as name, (tree.Link("="),)))]:
            return name
        case [tree.Clause(chain=tree.Chain(first, links))] if all(x.relation in "∈>≻⪰" for x in links):
            return None if isinstance(first, tree.Listing) else first
    return None
