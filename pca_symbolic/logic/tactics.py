"""The three searches: in the span of the equations, in the cone of squares, and for a contradiction."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations_with_replacement, product

from ..kernel import certificate as c
from ..kernel.atoms import Statement
from ..kernel.labelling import Factor
from ..kernel.polynomials import (
    VALUE,
    OutOfReach,
    Polynomial,
    difference,
    scaled,
    total,
    variables,
)
from ..kernel.rules import Rejected, never_negative, validate, value_of
from . import lemmas
from .simplex import cone_weights
from .span import CHEAP, Span, Vector, fraction
from .squares import completions, roots
from .workspace import ONE, Workspace, denominators, heads_of

QUICK_ROWS = 250
_MOST_CANDIDATES = 300
_MOST_MONOMIALS = 600


def scales_known(work: Workspace, positive: bool) -> list[tuple[Polynomial, ...]]:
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
        for scales in scales_known(work, positive=False) if len(cleared) < 200 else [()]:
            vector = span.vector(problem.product(cleared, *scales), 8 * len(scales))
            targets.append((vector, c.Combination(Statement.of("=", polynomial), (), scales, clearing)))
    found = span.grow(work.allowance(rows), [vector for vector, _ in targets])
    work.rows_left -= span.rows
    if found is None:
        return None
    vector, step = targets[found]
    return step.statement.polynomial if work.add(replace(step, summands=tuple(span.summands(vector)))) else None


def squeeze(work: Workspace, polynomial: Polynomial) -> bool:
    def signed(sign: int) -> bool:
        return any(in_cone(work, scaled(polynomial, sign), scales) for scales in scales_known(work, positive=True)[:3])

    # Inequalities seldom force an equality unless one is given, or a sum of squares is given to be zero.
    tight = _inequalities(work, sizes=False) or any(len({x > 0 for _, x in s.terms}) == 1 for s in work.known("="))
    return bool(tight) and not variables(polynomial) and signed(-1) and signed(1) and work.add(c.Squeeze(polynomial))


def _positive_denominators(work: Workspace, polynomial: Polynomial) -> tuple[Factor, ...]:
    """An odd power whose sign is unknown is made even."""
    found = []
    for head, indices, power in denominators(polynomial):
        value = work.problem.factor(head, *indices)
        signed = power % 2 == 0 or (not denominators(value) and in_cone(work, value))
        found.append((head, indices, power + (not signed)))
    return tuple(found)


def in_cone(
    work: Workspace,
    polynomial: Polynomial,
    scales: tuple[Polynomial, ...] = (),
    stages: int = 3,
    hints: Sequence[c.Summand] = (),
) -> bool:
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
    for square, factors in [*product(work.written[:8], dict.fromkeys([(), *list(sizes)[:4]])), *product(hints, [()])]:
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


def _inequalities(work: Workspace, sizes: bool) -> list[Statement]:
    """Those that are not so by their form."""
    return [
        s
        for s in work.known("≥")
        if not all(x > 0 and all(never_negative(work.problem, f[0]) for f in m[0]) for m, x in s.terms)
        and (sizes or heads_of(s.polynomial) != {VALUE})
    ]


def _guess(
    work: Workspace, span: Span, shapes: list[Polynomial], candidates: dict[Statement, tuple[c.Summand, Vector]]
) -> list[Polynomial]:
    """Add the squares that these forms of the goal suggest. Returns what completing the first few leaves."""
    problem, leftovers = work.problem, []
    facts = _inequalities(work, sizes=True)
    for shape in map(dict, dict.fromkeys(tuple(shape.items()) for shape in shapes)):
        for monomial, coefficient in shape.items():
            for root in roots(work, monomial, facts):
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
    known, start, marks = len(problem.known), len(work.log), (set(work.superseded), set(work.prepared))
    problem.know("=", polynomial)
    lemmas.prepare(work)
    options = [s.polynomial for s in work.known("≠") if not variables(s.polynomial)]
    absurd = in_span(work, options, QUICK_ROWS, near=polynomial)
    if absurd is None:
        absurd = next((x for x in options[:6] if squeeze(work, x)), None)
    steps = () if absurd is None else work.needed([Statement.of("=", absurd)], start)[0]
    problem.forget(known)
    work.superseded, work.prepared = marks
    del work.log[start:]
    return absurd is not None and work.add(c.Contradiction(polynomial, steps, absurd))
