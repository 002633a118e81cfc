"""How to go about a statement. Each tactic returns whether it made the statement known."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, combinations_with_replacement, product
from math import isqrt

from ..kernel import certificate as c
from ..kernel.atoms import Statement
from ..kernel.labelling import Factor
from ..kernel.polynomials import (
    UNIT,
    VALUE,
    OutOfReach,
    Polynomial,
    constant,
    difference,
    range_of,
    scaled,
    total,
    variables,
)
from ..kernel.rules import Rejected, never_negative, validate, value_of
from . import lemmas
from .simplex import cone_weights
from .span import CHEAP, Span, Vector, fraction
from .squares import completions, roots
from .workspace import ONE, Workspace, denominators

_QUICK_ROWS = 250
_MOST_CANDIDATES = 300
_MOST_MONOMIALS = 600


def establish(work: Workspace, goal: Statement) -> bool:
    tactic = {"=": zero, "≥": nonnegative, "≠": nonzero}[goal.sign]
    return tactic(work, goal.polynomial)


def zero(work: Workspace, polynomial: Polynomial) -> bool:
    return (
        in_span(work, [polynomial], _QUICK_ROWS) is not None
        or (_about_atoms(work) and in_span(work, [polynomial], _QUICK_ROWS) is not None)
        or _equal_squares(work, polynomial)
        or _zero_norm(work, polynomial)
        or in_span(work, [polynomial], work.rows_left * 3 // 4) is not None
        or _squeeze(work, polynomial)
    )


def _scales(work: Workspace, positive: bool) -> list[tuple[Polynomial, ...]]:
    """Known non-zero scalars, which may be cancelled."""
    found = [s.polynomial for s in work.known("≠") if not variables(s.polynomial) and not denominators(s.polynomial)]
    found = [x for x in found if any(factors for factors, _ in x) and (not positive or work.knows("≥", x))]
    found = [x for x in found if not lemmas.has_root(work, x) or any(f[0][0] == "<" for m in x for f in m[0])][:6]
    return [(), *((x,) for x in found), *combinations_with_replacement(found[:3], 2)]


def in_span(
    work: Workspace, polynomials: Sequence[Polynomial], rows: int, near: Polynomial | None = None
) -> Polynomial | None:
    """Prove that one of these is zero, as a combination of the known equations. Says which.

    The search also starts from the monomials of `near`.
    """
    problem, span = work.problem, work.span()
    span.vector(near or {})
    targets = []
    for polynomial in polynomials:
        if work.knows("=", polynomial):
            return polynomial
        problem.products = 0
        clearing = denominators(polynomial)
        cleared = problem.combine(polynomial, {}, clearing, {})
        for scales in _scales(work, positive=False) if len(cleared) < 200 else [()]:
            vector = span.vector(problem.product(cleared, *scales), 8 * len(scales))
            targets.append((vector, c.Combination(Statement.of("=", polynomial), (), scales, clearing)))
    found = span.grow(work.allowance(rows), [vector for vector, _ in targets])
    work.rows_left -= span.rows
    if found is None:
        return None
    vector, step = targets[found]
    return step.statement.polynomial if work.add(replace(step, summands=tuple(span.summands(vector)))) else None


def _about_atoms(work: Workspace) -> bool:
    """Equalities between atoms, or between an atom and a number. Says whether any is new."""
    problem, before = work.problem, len(work.log)
    atoms = [(head, atom) for head, atom in problem.atoms.items() if set(atom.argument) != {UNIT}][:8]
    for (first, a), (second, b) in combinations(atoms, 2):
        alike = (a.kind, a.slots, a.axes) == (b.kind, b.slots, b.axes) and a.kind not in ("gram", "group")
        if alike and in_span(work, [difference(a.argument, b.argument)], 40) is not None:
            work.add(c.SameArgument(first, second))
    for head, atom in atoms:
        if atom.kind == "root":
            span = work.span()
            vector = span.vector(atom.argument)
            span.grow(work.allowance(40), most_cost=CHEAP)
            value = span.polynomial(span.reduce(vector)[0])
            if set(value) <= {UNIT} and (square := value.get(UNIT, 0 * ONE)) >= 0:
                root = ONE * isqrt(square.numerator) / isqrt(square.denominator)
                if root * root == square:
                    _equal_squares(work, difference(problem.factor(head, *atom.slots), constant(root)))
        elif atom.kind == "det" and not atom.slots:
            _null_vector(work, head)
    return len(work.log) > before


def _null_vector(work: Workspace, head: str) -> None:
    problem, atom = work.problem, work.problem.atoms[head]
    row, size = atom.axes[0], range_of(atom.axes[0])
    for symbol, name in list(problem.heads.items()):
        if not symbol.indices and not symbol.random and sorted(s == 1 for s in symbol.shape) == [False, True]:
            vector = problem.factor(name, row)
            images = [
                problem.matrix_product(m, vector, size) for m in (atom.argument, problem.flipped(atom.argument, size))
            ]
            if in_span(work, images, 30) is not None and nonzero(
                work, problem.summed(problem.product(vector, vector), row)
            ):
                work.add(c.Singular(head, vector))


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
    vanishes = in_span(work, [square], 100) is not None or (len(polynomial) <= 2 and _squeeze(work, square))
    return vanishes and work.add(c.ZeroNorm(polynomial, summed))


def _squeeze(work: Workspace, polynomial: Polynomial) -> bool:
    def signed(sign: int) -> bool:
        return any(in_cone(work, scaled(polynomial, sign), scales) for scales in _scales(work, positive=True)[:3])

    return not variables(polynomial) and signed(-1) and signed(1) and work.add(c.Squeeze(polynomial))


def nonnegative(work: Workspace, polynomial: Polynomial, depth: int = 3) -> bool:
    rooted = depth and len(polynomial) <= 24 and lemmas.has_root(work, polynomial)
    if in_cone(work, polynomial, stages=1 if rooted else 3):
        return True
    if rooted:
        for larger, smaller in _sides(work, polynomial):
            if in_cone(work, larger) and nonnegative(work, _gap_of_squares(work, larger, smaller), depth - 1):
                return work.add(c.CompareSquares(larger, smaller))
    return depth == 3 and (
        ((_about_atoms(work) or bool(rooted)) and in_cone(work, polynomial))
        or any(in_cone(work, polynomial, scales) for scales in _scales(work, positive=True)[1:4])
    )


def _positive_denominators(work: Workspace, polynomial: Polynomial) -> tuple[Factor, ...]:
    """An odd power whose sign is unknown is made even."""
    found = []
    for head, indices, power in denominators(polynomial):
        value = work.problem.factor(head, *indices)
        signed = power % 2 == 0 or (not denominators(value) and in_cone(work, value))
        found.append((head, indices, power + (not signed)))
    return tuple(found)


def in_cone(work: Workspace, polynomial: Polynomial, scales: tuple[Polynomial, ...] = (), stages: int = 3) -> bool:
    """Prove it non-negative, as a positive combination of guessed squares plus a combination of the equations."""
    if work.knows("≥", polynomial):
        return True
    if work.rows_left <= 0:
        return False
    problem, clearing = work.problem, _positive_denominators(work, polynomial)
    problem.products = 0
    goal = problem.product(problem.combine(polynomial, {}, clearing, {}), *scales)
    span = work.span()
    target = span.vector(goal)
    candidates: dict[Statement, tuple[c.Summand, Vector]] = {}
    shapes = [goal]
    sizes = dict.fromkeys(tuple(f for f in factors if f[0] == VALUE and f[1][0][0] == "_") for factors, _ in goal)
    for square, factors in product(work.written[:8], dict.fromkeys([(), *list(sizes)[:4]])):
        with suppress(Rejected, OutOfReach):
            problem.products = 0
            validate(problem, summand := replace(square, factors=factors))
            value = value_of(problem, summand)
            candidates[Statement.of("≥", value)] = summand, span.vector(value)
    for rows, cost in [(60, 0)] * bool(candidates) + [(60, CHEAP), (60, 30), (120, 70)][:stages]:
        span.grow(work.allowance(rows), [target], cost)
        shapes.append(span.polynomial(span.reduce(target)[0]))
        if cost > CHEAP:
            shapes += map(span.polynomial, span.rewritten(target)[:6])
            shapes += [{monomial: ONE} for monomial in list(span.monomials.values())[:cost]]
        shapes = _guess(work, span, shapes, candidates) if cost else shapes
        span.grow(work.allowance(300), most_cost=CHEAP)
        guesses = list(candidates.values())
        weights = cone_weights([span.reduce(vector)[0] for _, vector in guesses], span.reduce(target)[0])
        if weights is not None:
            break
    work.rows_left -= span.rows + len(candidates) + len(span.monomials) // 2
    if weights is None:
        return False
    squares = [replace(guesses[k][0], coefficient=fraction(weight)) for k, weight in weights.items()]
    used = total(*(span.polynomial(guesses[k][1]) for k in weights), weights=(s.coefficient for s in squares))
    summands = *squares, *span.summands(span.vector(difference(goal, used)))
    return work.add(c.Combination(Statement.of("≥", polynomial), summands, scales, clearing))


def _guess(
    work: Workspace, span: Span, shapes: list[Polynomial], candidates: dict[Statement, tuple[c.Summand, Vector]]
) -> list[Polynomial]:
    """Add the squares that these forms of the goal suggest. Returns what completing the first few leaves."""
    problem, leftovers = work.problem, []
    facts = [
        s
        for s in work.known("≥")
        if not all(x > 0 and all(never_negative(problem, f[0]) for f in m[0]) for m, x in s.terms)
    ]
    for shape in map(dict, dict.fromkeys(tuple(shape.items()) for shape in shapes)):
        for monomial, coefficient in shape.items():
            for root in roots(problem, monomial, facts):
                problem.products = 0
                for place, summand in enumerate(completions(problem, root, monomial, shape)):
                    if len(candidates) >= _MOST_CANDIDATES or len(span.monomials) > _MOST_MONOMIALS:
                        return []
                    try:
                        validate(problem, summand)
                        value = value_of(problem, summand)
                    except (Rejected, OutOfReach):
                        continue
                    if Statement.of("≥", value) not in candidates:
                        candidates[Statement.of("≥", value)] = summand, span.vector(value)
                        if not place and coefficient > 0 and len(summand.square or ()) > 1:
                            leftovers.append(total(shape, value, weights=(1, -coefficient)))
    return leftovers[:3]


def nonzero(work: Workspace, polynomial: Polynomial) -> bool:
    """Suppose that it is zero, and derive that something known to be non-zero is zero too."""
    problem = work.problem
    if work.knows("≠", polynomial):
        return True
    for premise in work.known("≠") if variables(polynomial) or work.knows("≠", scaled(polynomial, -1)) else ():
        for images in product(variables(polynomial), repeat=len(variables(premise.polynomial))):
            names = dict(zip(variables(premise.polynomial), images, strict=True))
            for factor in ONE, -ONE:
                if work.add(c.Instance(premise, names, factor)) and work.knows("≠", polynomial):
                    return True
    if variables(polynomial):
        return False
    known, start, superseded = dict(problem.known), len(work.log), set(work.superseded)
    problem.know("=", polynomial)
    lemmas.prepare(work)
    options = [s.polynomial for s in work.known("≠") if not variables(s.polynomial)]
    absurd = in_span(work, options, _QUICK_ROWS, near=polynomial)
    if absurd is None:
        absurd = next((x for x in options[:6] if _squeeze(work, x)), None)
    steps = () if absurd is None else work.needed([Statement.of("=", absurd)], start)[0]
    problem.known, work.superseded = known, superseded
    del work.log[start:]
    return absurd is not None and work.add(c.Contradiction(polynomial, steps, absurd))
