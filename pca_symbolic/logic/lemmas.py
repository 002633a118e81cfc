"""Consequences of the facts that the span would not find by itself."""

from ..kernel.atoms import Statement, axes_of
from ..kernel.certificate import SquareInverse, Summand
from ..kernel.labelling import connected_parts, renamed
from ..kernel.polynomials import DELTA, Polynomial, range_of, variables
from .matching import degree, opened
from .workspace import ONE, Workspace, denominators, heads_of


def prepare(work: Workspace) -> None:
    for lemma in _cleared, _squared, _other_inverse:
        for equation in work.known("="):
            if (lemma, equation) not in work.prepared:
                work.prepared.add((lemma, equation))
                lemma(work, equation)


def _same(equation: Statement) -> dict[str, str]:
    return {variable: variable for variable in variables(equation.polynomial)}


def _cleared(work: Workspace, equation: Statement) -> None:
    factors = denominators(equation.polynomial)
    cleared = factors and work.add_sum([Summand(ONE, factors, ((equation, _same(equation)),))])
    if cleared and not _same(equation):
        work.superseded.add(equation)


def has_root(work: Workspace, polynomial: Polynomial) -> bool:
    return any(work.problem.kind(head) == "root" for head in heads_of(polynomial))


def _squared(work: Workspace, equation: Statement) -> None:
    """From ‖w‖ = 1, wᵀw = 1: multiply by the conjugate."""
    polynomial = equation.polynomial
    if len(polynomial) <= 3:
        rooted = [m for m in polynomial if has_root(work, {m: ONE}) and not m[1]]
        if rooted:
            conjugate = polynomial | ({rooted[0]: -polynomial[rooted[0]]} if len(polynomial) > 1 else {})
            work.add_multiple(equation, conjugate, _same(equation))


def _other_inverse(work: Workspace, equation: Statement) -> None:
    """From AB = I for square A and B, BA = I."""
    problem, free = work.problem, variables(equation.polynomial)
    if len(equation.terms) != 2 or len(free) != 2:
        return
    (small, minus), (large, plus) = sorted(equation.terms, key=lambda term: degree(term[0]))
    if degree(small) or all(head != DELTA for head, _, _ in small[0]):
        return
    product = opened(large)
    for cut in product.summed:
        size = range_of(cut)
        row, column = axes_of(size)
        own = {variable: extent for variable, extent in product.bound.items() if variable != cut}
        parts = [piece for _, piece in connected_parts(list(product.factors), own)]
        left = [factor for piece in parts if not any(free[1] in ix for _, ix, _ in piece) for factor in piece]
        right = [factor for factor in product.factors if factor not in left]
        if any(range_of(v) not in (size, "") for v in free) or any(free[0] in ix for _, ix, _ in right):
            continue
        sizes = [(head, indices, -power) for head, indices, power in small[0] if head != DELTA]
        names = dict(zip(free, (row, column), strict=True))
        if work.add_sum([Summand(-1 / minus, tuple(sizes), ((equation, names),))]):
            a, b = (
                problem.term(renamed(side, ends), {v: own[v] for v in own if any(v in ix for _, ix, _ in side)})
                for side, ends in ((left + sizes, {free[0]: row, cut: column}), (right, {cut: row, free[1]: column}))
            )
            work.add(SquareInverse({m: c * -plus / minus for m, c in a.items()}, b, size))
