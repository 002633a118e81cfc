"""Guesses at notation, for a step that is read apart from the rest of its text. Each is named in what it needs."""

from collections import Counter
from collections.abc import Callable, Container, Iterator
from dataclasses import replace
from itertools import pairwise, product

from ..latex import tree
from . import averages
from .chains import Task
from .links import Statement
from .meaning.names import (
    INDEX_LETTERS,
    free_letters,
    is_plain_argument,
    letter_of,
    shifted,
    spelled,
    substituted,
    swapped,
    unbracketed,
)

_ZERO, _ONE = tree.Number("0"), tree.Number("1")
Slot = tuple[str, int]
"""A letter, and the place of one of its scripts, from the last."""


def respelled(
    statement: Statement, task: Task, only: Container[str] | None = None
) -> tuple[Statement, tuple[str, ...]]:
    """With the guesses that change it, of all or of these."""
    whole: tree.Node = tree.Chain(statement.left, (statement.link,))
    guesses = []
    for guess, change in _CHANGES.items():
        if (only is None or guess in only) and (changed := change(whole, task)) != whole:
            whole = changed
            guesses.append(guess)
    assert isinstance(whole, tree.Chain) and whole.first
    return replace(statement, left=whole.first, link=whole.links[0]) if guesses else statement, tuple(guesses)


def _stars(whole: tree.Node, task: Task) -> tree.Node:
    """A star is a transpose if it is on a whole expression, or on a capital that the chain also has without it."""
    parts = task.around(whole)
    starred = {x for x in parts if isinstance(x, tree.Name) and x.accents[-1:] == ("star",)}
    plain = {x: replace(x, accents=x.accents[:-1]) for x in starred}
    if not any(isinstance(x, tree.Accented) and x.accent == "star" for x in parts) and not any(
        x.letter.isupper() and x in parts for x in plain.values()
    ):
        return whole

    def turned(node: tree.Node) -> tree.Node:
        if isinstance(node, tree.Accented) and node.accent == "star":
            return tree.Transpose(turned(node.body), span=node.span)
        if (name := spelled(node)) and name.name in plain:
            real = swapped(node, name.name, plain[name.name])
            return real if name.name.letter == "λ" else tree.Transpose(real, span=node.span)
        return node if name else tree.with_children(node, turned)

    return turned(whole)


def _uppers(whole: tree.Node, task: Task) -> tree.Node:
    """The i of ``x^i`` counts the samples if x is a vector, or if the step has x in no other way."""
    parts = tree.walk(whole)
    counters = {x for part in parts if isinstance(part, tree.BigOperator) for x in part.indices} | {tree.Name("i")}
    powers = (x for x in parts if isinstance(x, tree.Power) and x.exponent in counters)
    raised = [(x, name.name) for x in powers if (name := spelled(x.base)) and not (name.upper or name.primes)]
    turned = [unbracketed(x.base) for x in parts if isinstance(x, tree.Transpose)]
    counts = Counter(name for _, name in raised)
    samples = {name for x, name in raised if name.font == "bold" or x in turned or parts.count(name) == counts[name]}
    samples = {x for x in samples if x.letter.islower() and x.letter not in "eλσ"}

    def lowered(node: tree.Node) -> tree.Node:
        base = node.parts[0]
        if isinstance(base, tree.Subscript):
            return replace(base, base=tree.Upper(base.base, node.parts[1]), span=node.span)
        return tree.Upper(*node.parts, span=node.span)

    return substituted(whole, {x: lowered(x) for x, name in raised if name in samples}) if samples else whole


def _slots(whole: tree.Node) -> Iterator[tuple[Slot, tree.Node]]:
    for part in tree.walk(whole):
        if isinstance(part, tree.Subscript) and (name := spelled(part)):
            yield from (((name.name.letter, place), x) for place, x in enumerate(reversed(part.items)))


def _from_one(whole: tree.Node, task: Task) -> tree.Node:
    """Relabels the entries that are counted from 0, with every sum and every other family that runs along them."""
    parts, slots = tree.walk(whole), list(_slots(whole))
    indices = {x for part in parts if isinstance(part, tree.BigOperator) for x in part.indices}
    moving = {x for part in parts if isinstance(part, tree.BigOperator) and part.lower == _ZERO for x in part.indices}
    counted = {slot for slot, script in slots if script == _ZERO and tree.Dots() in parts}
    for _ in indices:
        counted |= {slot for slot, script in slots if script in moving}
        moving |= {x for x in indices for slot, script in slots if slot in counted and script == x}
    scripts = {id(x) for _, script in slots for x in tree.walk(script)}
    scripts |= {id(x) for part in parts if isinstance(part, tree.BigOperator) for x in part.indices}
    if not counted or any(x in moving and id(x) not in scripts for x in parts):
        return whole

    def moved(node: tree.Node) -> tree.Node:
        if isinstance(node, tree.Subscript) and (name := spelled(node)):
            own = enumerate(reversed(node.items))
            items = [shifted(x) if (name.name.letter, k) in counted and _is_fixed(x, indices) else x for k, x in own]
            return replace(node, items=tuple(items[::-1]))
        node = tree.with_children(node, moved)
        if isinstance(node, tree.BigOperator) and moving.intersection(node.indices):
            return replace(node, lower=node.lower and shifted(node.lower), upper=node.upper and shifted(node.upper))
        return node

    return moved(whole)


def _is_fixed(script: tree.Node, indices: set[tree.Name]) -> bool:
    return not any(x in indices or letter_of(x) in ("i", "j") for x in tree.walk(script))


def _gradients(whole: tree.Node, task: Task) -> tree.Node:
    """A bare ∇ has the variable of the derivative that starts its chain."""
    start = task.start
    if not isinstance(start, tree.Derivative):
        return whole
    last = tree.factors(start.body)[-1]
    variables = start.variables or (last.items if isinstance(last, tree.Bracket) and is_plain_argument(last) else ())

    def filled(node: tree.Node) -> tree.Node:
        node = tree.with_children(node, filled)
        bare = isinstance(node, tree.Derivative) and node.notation == "∇" and not node.variables
        return replace(node, variables=variables) if bare else node  # type: ignore[call-arg]

    return filled(whole) if len(variables) == 1 else whole


def _logarithms(whole: tree.Node, task: Task) -> tree.Node:
    """An objective is compared with a logarithm by its own logarithm."""
    problems = [x for x in tree.walk(whole) if isinstance(x, tree.Optimum) and x.kind.startswith("arg")]
    plain = [x for x in problems if not any(getattr(part, "name", "") == "log" for part in tree.walk(x.body))]
    body = plain[0].body if (len(problems), len(plain)) == (2, 1) else None
    if body is None or isinstance(body, tree.Addition) or getattr(body, "kind", "") == "sum":
        return whole
    return swapped(whole, body, tree.Call("log", (body,), span=body.span))


def _squares(whole: tree.Node, task: Task) -> tree.Node:
    """A length or a root is compared with any other objective by its square."""
    bodies = [x.body for x in tree.walk(whole) if isinstance(x, tree.Optimum) and x.kind.startswith("arg")]
    roots = [x for x in bodies if isinstance(x, tree.Norm) or getattr(x, "name", "") == "sqrt"]
    if (len(bodies), len(roots)) != (2, 1):
        return whole
    return swapped(whole, roots[0], tree.Power(roots[0], tree.Number("2"), span=roots[0].span))


def _constants(whole: tree.Node, task: Task) -> tree.Node:
    """A C that ends one side, and is nowhere else in the step."""
    for side in (x.right if isinstance(x, tree.Link) else x for x in whole.parts):
        total = side.body if isinstance(side, tree.Optimum) else side
        last = total.terms[-1] if isinstance(total, tree.Addition) else None
        name = last and spelled(last)
        if last and name and name.name in map(tree.Name, "cC") and tree.walk(whole).count(last) == 1:
            whole = swapped(whole, last, tree.Name("const", span=last.span))
    return whole


def _sigmas(whole: tree.Node, task: Task) -> tree.Node:
    """Beside a transpose or an eigenvalue, a sum sign with nothing to run over is the letter Σ."""
    parts = task.around(whole) if any(type(x) is tree.BigOperator and not x.indices for x in whole.below) else []
    if not any(isinstance(x, tree.Transpose) or letter_of(x) == "λ" for x in parts):
        return whole

    def lettered(node: tree.Node) -> tree.Node:
        node = tree.with_children(node, lettered)
        bare = isinstance(node, tree.BigOperator) and node.kind == "sum" and len(node.parts) == 1
        if not bare or not INDEX_LETTERS.isdisjoint(free_letters(node)):
            return node
        return tree.Product((tree.Name("Σ", span=node.span), *tree.factors(node.parts[0])), span=node.span)

    return lettered(whole)


def _limits(whole: tree.Node, task: Task) -> tree.Node:
    """A sum without limits has those of another in its chain over the same index."""
    around = (x for node in (task.start, *task.following, whole) for x in tree.walk(node))
    sums = (x for x in around if isinstance(x, tree.BigOperator) and x.indices and not x.condition)
    full = {x.indices: x for x in sorted(sums, key=lambda x: bool(x.upper))}

    def filled(node: tree.Node) -> tree.Node:
        node = tree.with_children(node, filled)
        if isinstance(node, tree.BigOperator) and not (node.lower or node.upper or node.condition):
            letters = [(tree.Name(x),) for x in free_letters(node.body) if (tree.Name(x),) in full]
            like = full.get(node.indices or (letters[0] if len(letters) == 1 else ()))
            return replace(node, indices=like.indices, lower=like.lower, upper=like.upper) if like else node
        return node

    return filled(whole) if full else whole


def _elements(whole: tree.Node, task: Task) -> tree.Node:
    """Once wᵀx is put in for y, the sum over y ∈ C is the one over x ∈ C."""
    around = task.around(whole)
    sums = [x for x in around if isinstance(x, tree.BigOperator) and x.condition and len(x.indices) == 1]
    sums = [x for x in sums if x.condition and [link.relation for link in x.condition.links] == ["∈"]]
    changes = dict[tree.Node, tree.Node]()
    for idle, other in product(sums, repeat=2):
        if idle.indices[0] not in tree.walk(idle.body) and other.indices[0] in tree.walk(idle.body):
            changes.setdefault(idle, replace(other, body=idle.body, span=idle.span))
    return substituted(whole, changes) if changes else whole


def _written_out(whole: tree.Node, task: Task) -> tree.Node:
    """Beside x₁ + x₂ + x₃, a sum of the x_i up to n has three terms."""
    parts = tree.walk(whole)
    members = [(x.name, unbracketed(script)) for x in map(spelled, parts) if x for script in x.scripts]
    for total in (x for x in parts if isinstance(x, tree.BigOperator) and x.lower == _ONE):
        summed = {name for name, script in members if script in total.indices}
        numerals = {x for name, x in members if name in summed and isinstance(x, tree.Number)}
        counted = len(numerals) > 1 and numerals == {tree.Number(str(k + 1)) for k in range(len(numerals))}
        if counted and isinstance(total.upper, tree.Name) and tree.Dots() not in parts:
            return substituted(whole, {total.upper: tree.Number(str(len(numerals)))})
    return whole


def _zeros(whole: tree.Node, task: Task) -> tree.Node:
    """Before a bracket it may be an order of magnitude, and with a transpose an orthogonal matrix."""
    parts = tree.walk(whole)
    own = [x for x in parts if isinstance(x, tree.Name) and x.letter == "O" and not x.accents]
    scripted = any(getattr(x, "base", None) in own for x in parts)
    applied = any(a in own and isinstance(b, tree.Bracket) for x in parts for a, b in pairwise(tree.factors(x)))
    return substituted(whole, dict.fromkeys(own, _ZERO)) if own and not (scripted or applied) else whole


_CHANGES: dict[str, Callable[[tree.Node, Task], tree.Node]] = {
    "the numbers are real, so that a star is a transpose": _stars,
    "a letter in a superscript is an index": _uppers,
    "a sum sign with no index is the matrix Σ": _sigmas,
    "a sum without limits has those of the others": _limits,
    "two sums over a set have the same terms, under other letters": _elements,
    "entries are counted from 0": _from_one,
    "each gradient in the chain is by the same variable": _gradients,
    "a positive objective has the optimum of its logarithm": _logarithms,
    "a length has the optimum of its square": _squares,
    "the last term is a constant": _constants,
    "these moments are all under one distribution": averages.one_distribution,
    "a sum has as many terms as are written out": _written_out,
    "O is the zero matrix": _zeros,
    "the densities are those of one joint distribution": averages.joint_densities,
    "a bar is the mean over the index that it lacks": averages.means,
    "a bar over a product is its mean": averages.mean_products,
    "the variables are identically distributed": averages.identical,
}
