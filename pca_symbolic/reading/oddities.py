"""Notation that contradicts itself, whatever the symbols mean."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..latex import tree
from ..latex.printer import to_latex
from .chains import Task
from .links import Statement
from .meaning.functions import moment_of
from .meaning.names import letter_of, names_in, spelled, substituted, swapped
from .meaning.patterns import BrokenPattern, broken_pattern
from .meaning.statements import EQUALS

_INDICES = frozenset(map(tree.Name, "ijklℓn"))


@dataclass(frozen=True)
class Oddity:
    code: str
    reason: str
    written: tree.Node
    expected: tree.Node
    """The notation is right only if this is equal to what is written."""
    sure: bool = True
    """Whether no author would write it on purpose."""

    def mended(self, statement: Statement) -> Statement:
        left, right = (swapped(side, self.written, self.expected) for side in (statement.left, statement.link.right))
        return replace(statement, left=left, link=replace(statement.link, right=right))


def oddities(task: Task) -> Iterator[Oddity]:
    statement, first = task.statement, task.position != "later"
    sides = (statement.left, statement.link.right)[not first :]
    for part in (x for side in sides for x in tree.walk(side)):
        if isinstance(part, tree.Matrix) and (broken := broken_pattern(part.rows)):
            yield Oddity("broken-pattern", broken.reason, broken.cell, broken.expected)
        elif isinstance(part, tree.Matrix | tree.Bracket):
            yield from _broken_list(part)
    if statement.link.relation in EQUALS:
        for side in sides:
            other = statement.left if side is statement.link.right else statement.link.right
            rest = [task.start] * (side is not task.start)
            if side is statement.link.right and _only_names_it(task):
                other, rest = tree.Dots(), []
            yield from _loose_indices(side, other, [*rest, *statement.conditions, *task.singled])
    if first:
        yield from _bare_mean(statement)
        yield from _captured_index(statement)


def _only_names_it(task: Task) -> bool:
    """Whether the left side gives no reason to add up copies of one term, as n μ_j and E[x̄_j] do."""
    left, totals = tree.walk(task.statement.left), [total for total, _ in _sums(task.statement.link)]
    counted = any(x.body in left or x.upper in left for x in totals)
    worked = any(isinstance(x, tree.BigOperator | tree.Derivative) or moment_of(x) for x in left)
    return task.position != "later" and not (task.following or counted or worked)


def carried_on(task: Task) -> Statement | None:
    """A later link without the idle index that its left side has from an earlier row."""
    statement, given = task.statement, [task.start, *task.statement.conditions]
    for side in statement.left, statement.link.right:
        oddity = next((x for x in _loose_indices(side, task.start, given) if x.code == "idle-index"), None)
        if oddity is None and side is task.statement.left:
            return None
        statement = oddity.mended(statement) if oddity else statement
    return statement


def _bare_mean(statement: Statement) -> Iterator[Oddity]:
    name, total = spelled(statement.left), statement.link.right
    if name and name.name.accents == ("bar",) and isinstance(total, tree.BigOperator) and total.upper:
        member, mean = spelled(total.body), tree.Product((tree.Quotient(tree.Number("1"), total.upper), total))
        if total.kind == "sum" and member and (member.name.letter, member.name.accents) == (name.name.letter, ()):
            yield Oddity(
                "bare-mean", f"a bar marks a mean, but this is the sum; the mean is {to_latex(mean)}", total, mean
            )


def _broken_list(whole: tree.Node) -> Iterator[Oddity]:
    """``x_1, x_1, …, x_n`` and ``w_1, w_2, …, x_n``."""
    one, two = (tree.Number("1"),), (tree.Number("2"),)
    match [x for x in whole.parts if x != tree.Dots()]:
        case [tree.Subscript(a, first), tree.Subscript(b, second) as middle, tree.Subscript(c, (end,)) as last] if (
            tree.Dots() in whole.parts[whole.parts.index(middle) :] and first == one and a == b and letter_of(end)
        ):
            if second == one and c == a:
                yield _broken(middle, replace(middle, items=two))
            elif second == two and getattr(a, "letter", "") != getattr(c, "letter", ""):
                yield _broken(last, replace(last, base=a))


def _broken(written: tree.Node, expected: tree.Node) -> Oddity:
    broken = BrokenPattern(written, "an entry", expected)
    return Oddity("broken-pattern", broken.reason, written, expected)


def _loose_indices(side: tree.Node, other: tree.Node, rest: Sequence[tree.Node]) -> Iterator[Oddity]:
    """An index inside a sum that no sum of its side runs over, and that the rest of the equation does not have."""
    if not (sums := list(_sums(side))):
        return
    known = _bound(side).union(*map(_free, (other, *rest)))
    known |= {x for total, _ in sums for limit in total.parts if limit is not total.body for x in _free(limit)}
    for total, around in sums:
        index, members = total.indices[0], [x for x in names_in(total.body) if _scripts(x) & _INDICES - known]
        loose = {x for member in members for x in _scripts(member) & _INDICES - known}
        if len(loose) != 1 or len(total.indices) > 1 or total.condition:
            continue
        (stray,) = loose
        # The script of a mean or of an identity matrix picks no member, and a summand without brackets may run on.
        named = any(x.name.accents == ("bar",) or x.name.letter in "I10" for x in filter(None, map(spelled, members)))
        # Without limits, what stands under the sign may name a set.
        idle = index not in tree.walk(total.body) and (index not in _free(side) if total.lower else index in _INDICES)
        if (idle or index in around) and not named:
            meant = replace(total, indices=(stray,))
            reason = f"the sum runs over {to_latex(index)}, which its terms do not have"
            reason = f"the sum runs over {to_latex(index)}, like the sum around it" if index in around else reason
            reason = f"{reason}; {to_latex(meant)} may be meant"
            # Without limits, Σ_n may stand for a sum of n terms.
            yield Oddity("idle-index", reason, total, meant, sure=bool(total.lower) or index != tree.Name("n"))
        elif stray in _bound(other) and total.upper and index not in _scripts(members[0]):
            member = substituted(members[0], {stray: index})
            reason = f"no sum runs over {to_latex(stray)} on this side; {to_latex(member)} may be meant"
            yield Oddity("wrong-index", reason, members[0], member)


def _captured_index(statement: Statement) -> Iterator[Oddity]:
    """``x_i = Σ_i (x_iᵀ u_i) u_i``: the letter that picks one x on the left runs over them all on the right."""
    name, right = spelled(statement.left), statement.link.right
    if not name or "bar" in name.name.accents or statement.link.relation not in EQUALS:
        return
    for total, _ in _sums(right):
        index = total.indices[0]
        members = [own for x in names_in(total.body) if (own := spelled(x)) and index in own.scripts]
        letters = {x.name.letter for x in members}
        if index in set(name.scripts) - _free(right) and {name.name.letter} < letters:
            reason = f"{to_latex(index)} is fixed on the left side, but this sum runs over it"
            yield Oddity("wrong-index", reason, total, total, sure=False)


def _sums(
    node: tree.Node, around: frozenset[tree.Node] = frozenset()
) -> Iterator[tuple[tree.BigOperator, frozenset[tree.Node]]]:
    """Each that names its index, with the indices of the sums around it."""
    if isinstance(node, tree.BigOperator) and node.indices:
        yield node, around
        around = around.union(node.indices)
    for part in node.parts:
        yield from _sums(part, around)


def _bound(node: tree.Node) -> set[tree.Node]:
    return {index for total, _ in _sums(node) for index in total.indices}


def _free(node: tree.Node) -> set[tree.Node]:
    """Its letters that stand outside every sum over them."""
    inside = set().union(*map(_free, node.parts)) - set(getattr(node, "indices", ()))
    return {node} if isinstance(node, tree.Name) else inside


def _scripts(name: tree.Node) -> set[tree.Name]:
    return {x for x in own.scripts if isinstance(x, tree.Name)} if (own := spelled(name)) else set()


def divisor(node: tree.Node) -> str | None:
    """ "n" or "n - 1", in the author's letter, for a formula that starts by averaging products."""
    first, *rest = tree.factors(node)
    if not isinstance(first, tree.Quotient):
        return None
    parts = [x for part in (rest if first.top == tree.Number("1") else [first.top]) for x in tree.walk(part)]
    # X^T 1 is a plain sum.
    quadratic = any(isinstance(x, tree.Transpose | tree.Power | tree.Product) for x in parts)
    quadratic &= not any(isinstance(x, tree.Name) and x.letter == "1" for x in parts)
    match first.bottom:
        case tree.Name("n" | "m" | "N" | "M") | tree.Addition(
            (tree.Name("n" | "m" | "N" | "M"), tree.Signed("-", tree.Number("1")))
        ):
            return to_latex(first.bottom) if quadratic else None
    return None
