"""The rules for deltas and ranges keep a sum's value, at small sizes and at coinciding ones."""

from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import pytest

from pca_symbolic.kernel.polynomials import AT_MOST, DELTA, VALUE, Algebra, bound_of

FREE = ["1", "2", "3", "_p", "_q", "i:_p", "j:_q", "k:3"]
RANGES = ["_p", "_q", "2", "3"]


def factor_value(head, indices):
    if head in (DELTA, AT_MOST):
        return Fraction(indices[0] == indices[1] if head == DELTA else indices[0] <= indices[1])
    return Fraction(indices[0] if head == VALUE else 7 * indices[0] ** 2 + indices[1] ** 3)


def value(factors, bound, numbers):
    points = product(*(range(1, numbers[size] + 1) for size in bound.values()))
    return sum(
        prod(factor_value(head, [at[index] for index in indices]) ** power for head, indices, power in factors)
        for at in (numbers | dict(zip(bound, point, strict=True)) for point in points)
    )


@pytest.mark.parametrize("seed", range(4))
def test_the_normal_form_of_a_guarded_sum_has_its_value(seed):
    random = Random(seed)
    for _ in range(150):
        orders = random.sample([("_q", "_p"), ("_q", "3"), ("2", "_q"), ("3", "_p")], random.randint(0, 2))
        algebra = Algebra(orders, expand=random.random() < 0.5)
        bound = {f"s{k}:{size}": size for k, size in enumerate(random.choices(RANGES, k=random.randint(0, 3)))}
        factors = [
            (head, tuple(random.choices([*FREE, *[*bound] * 4], k=1 if head == VALUE else 2)), 1)
            for head in random.choices([DELTA, AT_MOST, AT_MOST, VALUE, "A"], k=random.randint(1, 4))
        ]
        normal = algebra.term(factors, bound)
        for p, q in product(range(1, 5), repeat=2):
            numbers = {"1": 1, "2": 2, "3": 3, "_p": p, "_q": q}
            numbers |= {"i:_p": random.randint(1, p), "j:_q": random.randint(1, q), "k:3": random.randint(1, 3)}
            if all(numbers[a] <= numbers[b] for a, b in [*orders, *algebra.presumed]):
                found = sum(c * value(monomial[0], bound_of(monomial), numbers) for monomial, c in normal.items())
                assert found == value(factors, bound, numbers), (factors, bound, orders)
