"""Guesses the squares behind Cauchy and Schwarz's inequality, in the metric of any semi-definite matrix.

With GᵀG for each such matrix, xᵀAx, tr A and yᵀA⁻¹y are squared lengths. Two lengths u and v give (u ± v)², and
Lagrange's (u_a v_b - u_b v_a)² for each way to pair some of their indices.
"""

from collections.abc import Iterator
from itertools import combinations, islice, permutations

from ..kernel.certificate import Summand
from ..kernel.labelling import Factor, Monomial, connected_parts
from ..kernel.polynomials import DELTA, VALUE, Polynomial, range_of, total
from .matching import Opened, opened
from .squares import halves
from .workspace import ONE, Workspace

Length = tuple[Polynomial, tuple[str, ...]]
"""What is squared, and the variables that the square is summed over."""
_MOST_TERMS = 8
_MOST_SQUARES = 30


def schwarz_squares(work: Workspace, goal: Polynomial) -> list[Summand]:
    factors = _gram_factors(work)
    if not factors or len(goal) > _MOST_TERMS:
        return []
    return list(islice(_squares(work, [_unfolded(m, factors) for m, x in goal.items() if x > 0]), _MOST_SQUARES))


def _gram_factors(work: Workspace) -> dict[str, tuple[str, str]]:
    """For the head of a semi-definite matrix, or of its inverse: the head of its G, and its size."""
    atoms, found = work.problem.atoms, {}
    for head, atom in atoms.items():
        if atom.kind == "gram" and atom.slots == atom.axes:
            size, ((factors, sums), *others) = range_of(atom.axes[0]), atom.argument
            if not others and not sums and len(factors) == 1 and set(factors[0][1]) == set(atom.axes):
                found[factors[0][0]] = head, size
            inverses = (name for name, x in atoms.items() if x.kind == "inverse" and x.argument == atom.argument)
            found |= {f"{name}⁻": (head, size) for name in inverses}
    return found


def _unfolded(monomial: Monomial, grams: dict[str, tuple[str, str]]) -> Opened:
    """With GᵀG for A, and (GA⁻¹)ᵀ(GA⁻¹) for A⁻¹."""
    product, factors = opened(monomial), list[Factor]()
    summed = list(product.summed)
    for head, indices, power in product.factors:
        gram, size = grams.get(head) or grams.get(f"{head}⁻") or ("", "")
        if not gram or power < 0:
            factors.append((head, indices, power))
        for _ in range(int(power) if gram else 0):
            summed.append(middle := f"g{len(summed)}:{size}")
            for end in indices:
                if head not in grams:
                    summed.append(inner := f"g{len(summed)}:{size}")
                    factors.append((head, (inner, end), 1))
                factors.append((gram, (middle, end if head in grams else inner), 1))
    return Opened(tuple(factors), tuple(summed))


def _lengths(work: Workspace, product: Opened) -> Iterator[Length]:
    """The product's separate factors that are squared lengths. A size is that of the identity."""
    for own, part in connected_parts(list(product.factors), product.bound):
        if part[0][0] == VALUE and part[0][1][0][0] == "_" and len(part) == 1:
            axes = f"da:{part[0][1][0]}", f"db:{part[0][1][0]}"
            yield work.problem.factor(DELTA, *axes), axes
        elif own:
            for positive, half, shared in islice(halves(work, Opened(tuple(part), tuple(sorted(own))), set()), 1):
                if not positive:
                    yield work.problem.term(list(half.factors), half.bound), shared


def _squares(work: Workspace, products: list[Opened]) -> Iterator[Summand]:
    lengths = [list(_lengths(work, product)) for product in products]
    for own in lengths:
        yield from (Summand(ONE, summed=summed, square=u) for u, summed in own if len(own) == 1)
        for first, second in combinations(own[:3], 2):
            yield from _paired(work, first, second, in_one_product=True)
    for first, second in combinations([own[0] for own in lengths if len(own) == 1], 2):
        yield from _paired(work, first, second, in_one_product=False)


def _paired(work: Workspace, first: Length, second: Length, in_one_product: bool) -> Iterator[Summand]:
    problem, (u, left), right = work.problem, first, tuple(f"v{index}" for index in second[1])
    v = problem.at(second[0], dict(zip(second[1], right, strict=True)))
    for count in range(min(len(left), len(right), 2), 0, -1):
        for pairs in (
            dict(zip(a, b, strict=True)) for a in combinations(left, count) for b in permutations(right, count)
        ):
            if any(range_of(a) != range_of(b) for a, b in pairs.items()):
                continue
            moved = problem.at(v, {b: a for a, b in pairs.items()})
            if in_one_product:
                square = total(problem.product(u, v), problem.product(problem.at(u, pairs), moved), weights=(1, -1))
                yield Summand(ONE, summed=left + right, square=square)
            elif count == len(left) == len(right):
                yield from (Summand(ONE, summed=left, square=total(u, moved, weights=(1, sign))) for sign in (-1, 1))
