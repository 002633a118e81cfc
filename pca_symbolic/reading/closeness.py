"""The choice of the earlier equations that bring the two sides of a step closest."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ..latex import tree
from .citations import letters
from .links import Statement
from .meaning.functions import moment_of
from .meaning.names import Spelling, names_in, spelled
from .namesakes import variants
from .rewriting import Rule
from .shadows import agree

_GROWN = 400
"""The most parts of a side with equations put in."""
_WIDTHS = 3, 2, 2, 1, 1, 1, 1, 1
"""How many lists of each length are carried on."""


class _Way(NamedTuple):
    sides: tuple[tree.Node, tree.Node]
    distance: float
    used: tuple[Rule, ...] = ()

    @property
    def rank(self) -> tuple[float, int]:
        cost = (len(self.used) + sum(x.carried for x in self.used) / 2) / 8
        return self.distance + cost, _uneven(*self.sides).total()


def rewritten(statement: Statement, rules: Sequence[Rule]) -> Statement:
    left, right = statement.left, statement.link.right
    for rule in rules:
        left, right = rule.applied(left), rule.applied(right)
    return replace(statement, left=left, link=replace(statement.link, right=right))


@lru_cache(maxsize=4)
def closest(statement: Statement, rules: tuple[Rule, ...]) -> list[tuple[Rule, ...]]:
    """Lists of equations to put in, one after the other. The best comes first, and the empty one is among them."""
    sides = statement.left, statement.link.right
    start, differ = _Way(sides, _distance(*sides)), letters(sides[0]) != letters(sides[1]) or _is_of_a_name(*sides)
    # A step that only rearranges its letters owes nothing to an old value, which may hide its slip.
    uneven = letters(*_uneven(*sides))
    usable = [x for x in reversed(rules) if differ or not x.carried or (letters(x.new) and letters(x.old) <= uneven)]
    usable = [x for x in (*usable, *variants(statement, usable)) if not x.is_circular and letters(x.old)]
    found, front, agreeing, telling = {sides: start}, [start], list[_Way](), not agree(*sides)
    for width in _WIDTHS:
        new = [found.setdefault(x.sides, x) for way in front for x in _further(way, usable) if x.sides not in found]
        if telling and (agreeing := [way for way in new if agree(*way.sides)]):
            break
        front = sorted(new, key=lambda way: way.distance)[:width]
    ranked = sorted(found.values(), key=lambda way: way.rank)
    most = min(start.distance, ranked[0].distance + 1)
    closer = [x for x in ranked if x.distance < most or (x.distance <= start.distance and not differ) or x is start]
    ways = [*sorted(agreeing, key=lambda way: way.rank), start] if agreeing else closer
    return [way.used for way in ways]


def _further(way: _Way, rules: Sequence[Rule]) -> Iterator[_Way]:
    """With one more equation, which has a letter that only one side has, if there is any."""
    left, right = way.sides
    apart = frozenset() if _is_of_a_name(left, right) else letters(left) ^ letters(right)
    for rule in rules if way.distance or not way.used else ():
        if rule in way.used or (apart and apart.isdisjoint(letters(rule.old, rule.new))):
            continue
        sides = rule.applied(left), rule.applied(right)
        if sides != way.sides and max(len(side.below) for side in sides) <= _GROWN:
            distance = _distance(*sides)
            # A value can make a slip vanish, so it is put in only where the step itself does that.
            if letters(rule.new) or distance < way.distance:
                yield _Way(sides, distance, (*way.used, rule))


def _uneven(left: tree.Node, right: tree.Node) -> Counter[tree.Node]:
    """How many times more one side has each name than the other."""
    own, other = Counter(names_in(left)), Counter(names_in(right))
    return (own - other) + (other - own)


def _is_of_a_name(*sides: tree.Node) -> bool:
    """A derivative of something that is only named cannot be worked out, even if both sides have it."""
    bodies = (x.body for side in sides for x in tree.walk(side) if isinstance(x, tree.Derivative))
    return any(spelled(x) or any(isinstance(y, tree.Product) for y in letters(x)) for x in bodies)


def _distance(left: tree.Node, right: tree.Node) -> float:
    moments = ({x for x in tree.walk(side) if moment_of(x)} for side in (left, right))
    # The v_j are likely the columns of V.
    wholes = (
        {x._replace(letter=x.letter.upper()) if isinstance(x, Spelling) else x for x in letters(side)}
        for side in (left, right)
    )
    apart = (len(letters(left) ^ letters(right)) + 3 * len(set.symmetric_difference(*wholes))) / 4
    return apart + _is_of_a_name(left, right) + len(set.symmetric_difference(*moments)) / 4
