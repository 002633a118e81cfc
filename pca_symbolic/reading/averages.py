"""Guesses at what the means, moments and densities of a step are taken over. `respelling` applies them."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise, product

from ..latex import tree
from ..latex.printer import to_latex
from ..latex.scripts import DOT
from .chains import Task
from .meaning.applications import arguments_of
from .meaning.functions import moment_of
from .meaning.names import names_in, spelled, substituted
from .meaning.products import joined
from .rewriting import Rule

_ONE = tree.Number("1")
_DENSITIES = tree.Name("p"), tree.Name("P")
Variates = tuple[tree.Node, ...]


def one_distribution(whole: tree.Node, task: Task) -> tree.Node:
    def plain(node: tree.Node) -> tree.Node:
        node = tree.with_children(node, plain)
        if isinstance(node, tree.Call) and (name := moment_of(node)):
            first = node.arguments[0]
            arguments = first.before if isinstance(first, tree.Conditioned) else node.arguments
            return tree.Call(name, arguments, span=node.span)
        return node

    moments = (x for x in tree.walk(whole) if isinstance(x, tree.Call) and moment_of(x))
    under = {(x.name.partition("_")[2], getattr(x.arguments[0], "after", ())) for x in moments}
    return plain(whole) if len(under) > 1 and not _nests_conditions(whole) else whole


def _nests_conditions(whole: tree.Node) -> bool:
    """Whether a conditional moment is random inside a plain one. Only the mean of a mean is then the plain mean."""
    moments = [x for x in tree.walk(whole) if isinstance(x, tree.Call) and moment_of(x)]
    given = [x for x in moments if isinstance(x.arguments[0], tree.Conditioned)]
    return any(
        not (moment_of(outer) == moment_of(inner) == "E" and outer.arguments[0] is inner)
        for outer, inner in product(moments, given)
        if outer not in given and inner in outer.below
    )


def means(whole: tree.Node, task: Task) -> tree.Node:
    """Beside a sum of ``x_{ij}`` over i, a bar over ``x_j`` or ``x_{·j}`` averages over the same i."""
    if not any(isinstance(x, tree.Name) and x.accents == ("bar",) for x in tree.walk(whole)):
        return whole
    around = task.around(whole)
    totals = (x for x in around if isinstance(x, tree.BigOperator) and x.upper and len(x.indices) == 1)
    sums: dict[tree.Node, tree.BigOperator] = {x.indices[0]: x for x in totals}
    names = {x: name for x in around if (name := spelled(x)) and name.scripts}
    for (node, bar), (member, name) in product(names.items(), repeat=2):
        kept = [x for x in bar.scripts if x != tree.Name(DOT)]
        lacking = [x for x in name.scripts if x not in kept]
        if bar.name == replace(name.name, accents=("bar",)) != name.name and set(kept) < set(name.scripts):
            mean = member
            for total in (sums[x] for x in lacking if x in sums and sums[x].lower == _ONE):
                mean = tree.Quotient(replace(total, kind="sum", body=mean), total.upper or _ONE)
            whole = Rule(node, mean, "").applied(whole) if set(lacking) <= sums.keys() else whole
    return whole


def mean_products(whole: tree.Node, task: Task) -> tree.Node:
    """Beside sums of the x_i and the y_i, a bar over x y averages x_i y_i."""
    bars = [x for x in tree.walk(whole) if isinstance(x, tree.Accented) and x.accent == "bar"]
    around = task.around(whole) if bars else []
    total = next((x for x in around if isinstance(x, tree.BigOperator) and x.upper and x.lower == _ONE), None)
    if not (total and total.upper and total.indices):
        return whole
    members: dict[tree.Node, tree.Node] = {x.parts[0]: x for x in around if spelled(x) and x.parts[1:] == total.indices}
    bodies = {x: substituted(x.body, members) for x in bars if all(y in members for y in names_in(x.body))}
    sums = {x: replace(total, kind="sum", body=tree.Bracket("(", (body,))) for x, body in bodies.items()}
    return substituted(whole, {x: tree.Quotient(own, total.upper, span=x.span) for x, own in sums.items()})


def identical(whole: tree.Node, task: Task) -> tree.Node:
    """A moment of X_i inside a sum over i is that of X_i, X_1 or X outside every sum."""
    sums = [x for x in tree.walk(whole) if isinstance(x, tree.BigOperator)]
    inside, outside = dict[tree.Node, tree.Node](), dict[tree.Node, tree.Node]()
    for moment in filter(moment_of, tree.walk(whole)):
        members = {x: x.parts[0] for x in names_in(moment) if x.parts[1:]}
        scripts = {x.parts[1:] for x in members}
        around = [x.indices for x in sums if any(moment is part for part in x.below)]
        if len(scripts) < 2 and (not around or scripts & set(around)):
            (inside if around else outside)[moment] = substituted(moment, members)
    shared = set(inside.values()) & set(outside.values())
    return substituted(whole, {x: own for x, own in (inside | outside).items() if own in shared}) if shared else whole


def joint_densities(whole: tree.Node, task: Task) -> tree.Node:
    """p(a | b) is p(a, b) / p(b). What no density of the step is a density of is held fixed throughout."""
    pairs = (pair for x in tree.walk(whole) for pair in pairwise(tree.factors(x)))
    calls: dict[tuple[tree.Node, tree.Node], tuple[Variates, Variates]]
    calls = {(a, b): _variates(b) for a, b in pairs if a in _DENSITIES and isinstance(b, tree.Bracket)}
    random = {x for own, _ in calls.values() for x in own}
    if len(calls) < 3 or not any(random.intersection(given) for _, given in calls.values()):
        return whole

    def joint(names: Iterable[tree.Node]) -> tree.Node:
        own = tuple(sorted(random.intersection(names), key=to_latex))
        return tree.Call("p", own) if own else _ONE

    def ratios(node: tree.Node) -> tree.Node:
        factors = list[tree.Node]()
        for factor in node.factors if isinstance(node, tree.Product) else ():
            if factors and (call := calls.get((factors[-1], factor))):
                factors[-1] = tree.Quotient(joint((*call[0], *call[1])), joint(call[1]), span=factor.span)
            else:
                factors.append(ratios(factor))
        return joined(factors) if factors else tree.with_children(node, ratios)

    return ratios(whole)


def _variates(bracket: tree.Bracket) -> tuple[Variates, Variates]:
    """What a density is of, and what it is given."""
    first = bracket.items[0]
    own = first.before if isinstance(first, tree.Conditioned) else bracket.items
    return own, tuple(x for x in arguments_of(bracket) if x not in own)
