"""Which facts a question gets. Each one more makes an instance harder to find, and a search that fails longer."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from ..reading.facts import Fact, Origin
from ..records import kept
from ..terms import sizes
from ..terms import terms as t

_MOST_LINES, _LONGEST_LINE = 4, 160


def worth_trying(claim: t.Relation, facts: Sequence[Fact]) -> list[Fact]:
    """Of these, the latest first: all that are stated, and the guesses and earlier lines that are likely to matter."""
    symbols = set(t.symbols(claim))
    # A line that works out a derivative says nothing until something else has a derivative too.
    if not any(map(_has_a_derivative, (claim, *(x.relation for x in facts if not is_a_line(x))))):
        facts = [x for x in facts if not (isinstance(x.relation.left, t.Derivative) and _is_worked_out(x, facts))]
    lines = [x for x in facts if is_a_line(x) and t.symbols(x.relation)]
    small = [x for x in lines if len(list(islice(t.subterms(x.relation), _LONGEST_LINE + 1))) <= _LONGEST_LINE]
    nearest = sorted(small, key=lambda x: len(set(t.symbols(x.relation)) - symbols))[:_MOST_LINES]
    chosen = [x for x in facts if x in nearest or x not in lines]
    while idle := _idle(claim, chosen, lines[:1]):
        chosen = [x for x in chosen if x not in idle]
    of_sizes = [x for x in chosen if not (_is_sure(x) or t.symbols(x.relation))]
    letters = _letters([claim, *(x.relation for x in chosen if t.symbols(x.relation))]) if of_sizes else set()
    return [x for x in chosen if x not in of_sizes or letters & _letters([x.relation])]


def is_a_line(fact: Fact) -> bool:
    return fact.origin == Origin.CLAIMED or fact.rests_on is not None


@kept
def _has_a_derivative(relation: t.Relation) -> bool:
    return any(isinstance(x, t.Derivative) for x in t.subterms(relation))


def _is_worked_out(line: Fact, facts: Sequence[Fact]) -> bool:
    """Whether it is proved, and no unproved line says more of that derivative."""
    return all(x.rests_on is not None for x in facts if x.relation.left == line.relation.left)


def _is_sure(fact: Fact) -> bool:
    return fact.origin == Origin.STATED and fact.rests_on is None


def _idle(claim: t.Relation, facts: Sequence[Fact], spared: Sequence[Fact]) -> list[Fact]:
    """The equations with a symbol that nothing else has. Some value of it satisfies them, as a rule.

    One number is not enough for that: S u = λ u says much of S and u, whatever λ is.
    """
    uses = Counter(x for relation in (claim, *(fact.relation for fact in facts)) for x in t.symbols(relation))

    def is_idle(relation: t.Relation) -> bool:
        own = [x for x in t.symbols(relation) if uses[x] == 1 and not x.definition]
        numbers = [x for x in own if x.shape == t.SCALAR]
        return relation.sign == "=" and len(own) > (numbers == own and relation.left.shape != t.SCALAR)

    doubtful = (x for x in facts if not _is_sure(x) and x.scope != "problem" and x not in spared)
    return [x for x in doubtful if is_idle(x.relation)]


def _letters(relations: Iterable[t.Relation]) -> set[str]:
    """Those of their sizes and their fixed indices."""
    return set().union(*map(_letters_of, relations))


@kept
def _letters_of(relation: t.Relation) -> set[str]:
    found = list[object]()
    for part in t.subterms(relation):
        indices = [getattr(part, name, None) for name in ("index", "variable", "row", "column", "left", "right")]
        found += (getattr(x, "range", x) for x in (*part.shape, *indices, *getattr(part, "indices", ())))
    return {letter for size in found if isinstance(size, str) for letter in sizes.letters(size)}
