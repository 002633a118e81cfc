"""The earlier equations that a step may put in."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from ..latex import tree
from ..latex.printer import to_latex
from ..records import kept
from .chains import Task
from .examples import is_numeric
from .links import Statement, labelled, noise_of
from .meaning.functions import moment_of
from .meaning.names import INDEX_LETTERS, Spelling, is_plain_argument, is_zero, letter_of, spelled
from .meaning.statements import EQUALS
from .optima import optima
from .rewriting import Rule, is_unknown_call

_RECENT, _OLDER, _OF_A_NAME = 60, 90, 3
"""How many equations are remembered: the last ones, and older ones about names, in all and for each."""
_CHAIN = 12
"""How many of the last equations may be of one chain."""
_LONGEST = 150
"""The most parts of an equation."""
_FIXED = frozenset(["I", "0", "1", "π", "e", "d"])


def noted(rules: tuple[Rule, ...], task: Task, label: str, key: int | None) -> tuple[Rule, ...]:
    """With the equation between the start of this link's chain and its right side. A claim has a key."""
    start, left, link = task.start, task.statement.left, task.statement.link
    if link.relation == "≠":
        return tuple(x for x in rules if (x.old, x.new) != (left, link.right))
    earlier = next((x for x in reversed(rules[-_CHAIN:]) if x.old is start and x.new is left), None)
    if link.relation not in EQUALS or not (earlier or left is start):
        return rules
    own = () if key is None else (key,)
    keys = (*(earlier.keys if earlier else ()), *own)
    case, named = task.cue.stance == "case", link.relation == ":=" or (task.cue.stance == "define" and left is start)
    rule = Rule(start, link.right, label, keys, pointwise=case, in_a_case=task.in_a_case, named=named)
    problems = (x.new for x in rules[-_CHAIN:] if x.old is start and isinstance(x.new, tree.Optimum))
    if objective := _objective(Statement(next(problems, start), link)):
        return _kept((*rules, Rule(*objective, label), rule))
    narrowed = task.statement.conditions or task.cue.stance == "mention"
    if task.excuse or task.local or (narrowed and not spelled(start)):
        return rules
    # A display may give a name another form, but words or numbers give it another meaning.
    anew = is_numeric(link.right) or (task.cue.introduces and letters(link.right))
    if not keys and not earlier and _is_a_name(start) and anew:
        rules = tuple(x for x in rules if x.old != start)
    if _is_a_name(link.right) and not _is_a_name(start):
        rules += (replace(rule, old=link.right, new=start, named=False),)
    if noise := noise_of(task.statement):
        signal = tree.Bracket("(", (tree.Addition(tuple(x for x in link.right.parts if x is not noise)),))
        rules += (replace(rule, old=noise, new=tree.Addition((left, tree.Signed("-", signal))), named=False),)
    if _is_a_name(left) and left != start:
        rules += (replace(rule, old=left, keys=own),)
    return _kept((*rules, rule))


def _kept(rules: tuple[Rule, ...]) -> tuple[Rule, ...]:
    """What is claimed of a name does not crowd out what defines it."""
    older, counts = list[Rule](), Counter((x.old, not x.keys) for x in rules[-_RECENT:])
    for rule in reversed(rules[:-_RECENT]):
        counts[rule.old, not rule.keys] += 1
        older += [rule] * (counts[rule.old, not rule.keys] <= _OF_A_NAME and _lasts(rule))
    return (*older[:_OLDER][::-1], *rules[-_RECENT:])


def citable(rules: Sequence[Rule]) -> tuple[Rule, ...]:
    """The others are noted only so that their chains are not lost."""
    return tuple(x for x in rules if _is_citable(x.old, x.new))


@lru_cache(maxsize=1024)
def _is_citable(old: tree.Node, new: tree.Node) -> bool:
    return len(old.below) + len(new.below) < _LONGEST and not (optima(old) or optima(new))


def _objective(statement: Statement) -> tuple[tree.Node, tree.Node] | None:
    """``max J(w) = ...`` and ``argmax J(w) = argmax ...`` also say what J is."""
    left, right = statement.left, statement.link.right
    if not isinstance(left, tree.Optimum) or statement.link.relation not in EQUALS or not _is_a_name(left.body):
        return None
    value = right.body if isinstance(right, tree.Optimum) and right.kind == left.kind else right
    varied = letters(*left.under, *tree.factors(left.body)[1:])
    return (left.body, value) if not optima(value) and varied & letters(value) else None


def lasting(rules: tuple[Rule, ...]) -> tuple[Rule, ...]:
    """Those that a later section may still cite."""
    return tuple(x if x.carried else replace(x, carried=True) for x in rules if _lasts(x))


def _lasts(rule: Rule) -> bool:
    """A letter is 0 or 1 for the moment only, and that would make all too many steps hold."""
    if is_zero(rule.new) or rule.new == tree.Number("1"):
        return False
    return rule.named or _is_a_name(rule.old) or bool(_is_made_of_a_name(rule.old) and letters(rule.new))


def _is_made_of_a_name(node: tree.Node) -> bool:
    """Such as ``Σ^{-1}``, ``|Σ|`` and ``log L``."""
    inverse = isinstance(node, tree.Power) and isinstance(node.exponent, tree.Signed)
    logarithm = isinstance(node, tree.Call) and node.name == "log"
    return (inverse or logarithm or isinstance(node, tree.Bars)) and _is_a_name(node.parts[0])


def without(rules: tuple[Rule, ...], name: tree.Node, freed: bool) -> tuple[Rule, ...]:
    """Once it is introduced again. If it may now be anything, only a definition in terms of it stands."""
    return tuple(
        x for x in rules if x.old != name and not (freed and name in tree.walk(x.old) and not _is_a_name(x.old))
    )


def unreplaced(rules: Sequence[Rule]) -> list[Rule]:
    """Without a number that a name has had, if another chain has spoken of that name since."""
    latest = {x.old: x.old for x in rules}
    return [x for x in rules if letters(x.new) or latest[x.old] is x.old]


def foreseen(task: Task) -> Rule | None:
    """What a line says of a name, which may be one that a chain just before it has brought in."""
    left, link = task.statement.left, task.statement.link
    plain = task.position == "first" and task.cue.stance not in ("conclude", "case", "mention") and not task.excuse
    if not (plain and link.relation in EQUALS and _is_a_name(left) and not optima(link)):
        return None
    return Rule(left, link.right, labelled(task.statement, task.formula.extent(link.span)[0].line))


@kept
def _is_a_name(node: tree.Node) -> bool:
    name = spelled(node)
    called = moment_of(node) or is_unknown_call(node) or Rule(node, node, "").head
    return name.name.letter not in _FIXED if name else bool(called)


def letters(*nodes: tree.Node) -> frozenset[object]:
    """What they speak of: their symbols, whatever the indices, and their parts whose meaning may not be known."""
    return _letters(nodes[0]) if len(nodes) == 1 else frozenset().union(*map(_letters, nodes))


@kept
def _letters(node: tree.Node) -> frozenset[object]:
    if name := spelled(node):
        labels = tuple(x for x in name.scripts if not isinstance(x, tree.Number) and letter_of(x) not in INDEX_LETTERS)
        return frozenset(
            [Spelling(name.name.letter, "", name.name.accents, tuple(map(to_latex, labels)))]
            * (name.name.letter not in _FIXED)
        )
    if isinstance(node, tree.BigOperator):
        return _letters(node.body)
    whole = [node] * (isinstance(node, tree.Opaque | tree.Integral) or is_unknown_call(node))
    pairs = pairwise(tree.factors(node))
    calls = (tree.Product(pair) for pair in pairs if spelled(pair[0]) and _has_arguments(pair[1]))
    return letters(*node.parts).union(whole, calls)


def _has_arguments(node: tree.Node) -> bool:
    given = isinstance(node, tree.Bracket) and isinstance(node.items[0], tree.Conditioned)
    return given or is_plain_argument(node)
