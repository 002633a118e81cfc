"""How to go about a statement. Each tactic returns whether it made the statement known."""

from collections import Counter

from ..kernel import certificate as c
from ..kernel.atoms import Statement
from ..kernel.polynomials import DELTA, Polynomial, constant, difference, range_of, scaled, variables
from . import lemmas
from .atoms import about_atoms, orthonormal_bases
from .matching import opened
from .schwarz import schwarz_squares
from .tactics import QUICK_ROWS, in_cone, in_span, nonzero, scales_known, squeeze
from .workspace import ONE, Workspace, heads_of

GLANCE = 40
"""Rows enough for a step that only substitutes or cancels."""


def establish(work: Workspace, goal: Statement) -> bool:
    if work.problem.holds(goal):
        return True
    if goal.sign == "≠":
        return nonzero(work, goal.polynomial) or (about_atoms(work, goal.polynomial) and nonzero(work, goal.polynomial))
    return (zero if goal.sign == "=" else nonnegative)(work, goal.polynomial)


def zero(work: Workspace, polynomial: Polynomial) -> bool:
    def found(rows: int) -> bool:
        return in_span(work, [polynomial], rows) is not None

    with work.within(work.rows_left // 2):
        if _inverses_turned(work, polynomial) and found(GLANCE):
            return True
        new = about_atoms(work, polynomial)
    return (
        (new and found(GLANCE))
        or _exponentiated(work, polynomial)
        or _multiplied_out(work, polynomial)
        or found(QUICK_ROWS)
        or _equal_squares(work, polynomial)
        or _zero_norm(work, polynomial)
        or (work.rows_left > 2 * QUICK_ROWS and found(work.rows_left * 3 // 4))
        or squeeze(work, polynomial)
    )


def _inverses_turned(work: Workspace, polynomial: Polynomial) -> bool:
    """The inverse of an orthogonal matrix is its transpose. Says whether the polynomial has one."""
    problem, found = work.problem, False
    inverses = [head for head in sorted(heads_of(polynomial)) if problem.kind(head) == "inverse"]
    for basis, rows, columns in orthonormal_bases(work) if inverses else ():
        for head in inverses if rows == columns else ():
            atom = problem.atoms[head]
            if atom.slots == atom.axes and atom.argument in (basis, problem.flipped(basis, rows)):
                gap = difference(problem.factor(head, *atom.axes), problem.flipped(atom.argument, rows))
                found |= work.knows("=", gap) or _multiplied_out(work, gap)
    return found


def _exponentiated(work: Workspace, polynomial: Polynomial) -> bool:
    """A sum of logarithms is zero if the product of their arguments is 1."""
    problem = work.problem
    if len(polynomial) > 8 or not all("log" in map(problem.kind, heads_of({m: ONE})) for m in polynomial):
        return False
    if not work.add(c.Exponentiate(polynomial, only_mentioned=True)):
        return False
    gap = difference(problem.exp(polynomial), constant(1))
    about_atoms(work, gap)
    return in_span(work, [gap], QUICK_ROWS) is not None and work.add(c.Exponentiate(polynomial))


def _multiplied_out(work: Workspace, polynomial: Polynomial) -> bool:
    """As by hand: to show that M⁻¹A = B, show that A = MB."""
    problem = work.problem
    inverses = [head for head in heads_of(polynomial) if problem.kind(head) == "inverse"]
    # The inverse that is rarest, and has the longest argument, is the one that the rest is meant to equal.
    uses = Counter(factor[0] for monomial in polynomial for factor in monomial[0])
    for head in sorted(inverses, key=lambda head: (uses[head], -len(problem.atoms[head].argument), head)):
        if (atom := problem.atoms[head]).slots != atom.axes:
            continue
        size = range_of(atom.axes[0])
        places = {
            (side, ix.index(axis))
            for m in polynomial
            for h, ix, _ in m[0]
            if h == head
            for side, axis in enumerate(atom.axes)
            if axis in ix
        }
        for side, place in sorted(places):
            problem.products = 0
            matrix = atom.argument if side == place else problem.flipped(atom.argument, size)
            cleared = problem.matrix_product(polynomial if side else matrix, matrix if side else polynomial, size)
            if in_span(work, [cleared], QUICK_ROWS // 2) is None:
                continue
            # The goal is M⁻¹ times that, less (M⁻¹M - I) times the goal.
            axis, inner, itself = atom.axes[side], f"m:{size}", problem.factor(head, *atom.axes)
            names = {variable: inner if variable == axis else variable for variable in variables(cleared)}
            ends, pair = ((inner, axis), (atom.argument, itself)) if place else ((axis, inner), (itself, atom.argument))
            unit = Statement.of("=", difference(problem.matrix_product(*pair, size), problem.factor(DELTA, *atom.axes)))
            summands = [c.Summand(ONE, ((head, ends, 1),), ((Statement.of("=", cleared), names),), (inner,))]
            for monomial, coefficient in problem.at(polynomial, {axis: inner}).items():
                part, premise = opened(monomial), (unit, dict(zip(atom.axes, ends, strict=True)))
                summands.append(c.Summand(-coefficient, part.factors, (premise,), (*part.summed, inner)))
            return work.add(c.Combination(Statement.of("=", polynomial), tuple(summands)))
    return False


def _sides(work: Workspace, polynomial: Polynomial) -> list[tuple[Polynomial, Polynomial]]:
    """Ways to write it as B - A, with B likely to be non-negative."""
    positive = {monomial: x for monomial, x in polynomial.items() if x > 0}
    rooted = {monomial: x for monomial, x in positive.items() if lemmas.has_root(work, {monomial: x})}
    parts = [rooted, positive] if rooted and rooted != positive else [positive]
    return [(part, difference(part, polynomial)) for part in parts if part and part != polynomial]


def _gap_of_squares(work: Workspace, larger: Polynomial, smaller: Polynomial) -> Polynomial:
    return difference(work.problem.product(larger, larger), work.problem.product(smaller, smaller))


def _equal_squares(work: Workspace, polynomial: Polynomial) -> bool:
    if len(polynomial) > 8 or not (lemmas.has_root(work, polynomial) or work.known("≥")):
        return False
    for larger, smaller in _sides(work, polynomial):
        gap = _gap_of_squares(work, larger, smaller)
        if in_span(work, [gap], 100) is not None and all(
            in_cone(work, part) for part in (larger, smaller, gap, scaled(gap, -1))
        ):
            work.add(c.CompareSquares(larger, smaller))
            work.add(c.CompareSquares(smaller, larger))
            return work.add(c.Squeeze(polynomial))
    return False


def _zero_norm(work: Workspace, polynomial: Polynomial) -> bool:
    if len(polynomial) > 6:
        return False
    summed = tuple(variable for variable in variables(polynomial) if range_of(variable))
    square = work.problem.summed(work.problem.product(polynomial, polynomial), *summed)
    vanishes = in_span(work, [square], 100) is not None or (len(polynomial) <= 2 and squeeze(work, square))
    return vanishes and work.add(c.ZeroNorm(polynomial, summed))


def nonnegative(work: Workspace, polynomial: Polynomial, depth: int = 3) -> bool:
    rooted = depth and len(polynomial) <= 24 and lemmas.has_root(work, polynomial)
    hints = schwarz_squares(work, polynomial)
    if (hints and in_cone(work, polynomial, stages=1, hints=hints)) or in_cone(
        work, polynomial, stages=1 if rooted else 3
    ):
        return True
    if rooted:
        for larger, smaller in _sides(work, polynomial):
            if in_cone(work, larger) and nonnegative(work, _gap_of_squares(work, larger, smaller), depth - 1):
                return work.add(c.CompareSquares(larger, smaller))
    return depth == 3 and (
        ((about_atoms(work, polynomial) or bool(rooted)) and in_cone(work, polynomial))
        or any(in_cone(work, polynomial, scales) for scales in scales_known(work, positive=True)[1:4])
    )
