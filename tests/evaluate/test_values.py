import math
from random import Random

import numpy as np
import pytest
import sympy
from evaluate.blackboard import (
    at,
    cos,
    defined,
    det,
    exp,
    explicit,
    gradient,
    largest,
    log,
    norm,
    pi,
    sin,
    sqrt,
    symbols,
    tr,
)
from flint import fmpq

from pca_symbolic.evaluate.examination import examine, numeric_value
from pca_symbolic.evaluate.numbers import ball, reciprocal, sign, square_root

(v,) = symbols("v", 2)
(M,) = symbols("M", 2, 2)
(t,) = symbols("t")


def floats(expression):
    return np.array([[float(x) for x in row] for row in numeric_value(expression.term)])


@pytest.mark.parametrize("seed", range(10))
def test_matrix_functions_agree_with_numpy(seed):
    size = 2 + seed % 3
    entries = np.random.default_rng(seed).integers(-4, 5, (size, size))
    gram = entries @ entries.T + np.eye(size, dtype=int)
    plain, definite = explicit(*entries.tolist()), explicit(*gram.tolist())
    values, vectors = np.linalg.eigh(gram)
    assert np.allclose(floats(sqrt(definite)), vectors * values**0.5 @ vectors.T)
    assert np.allclose(floats(largest(definite)), values[-1])
    assert np.allclose(floats(norm(plain**3)), np.linalg.norm(entries @ entries @ entries))
    mixed, expected = sqrt(2) * plain + sqrt(3) * definite, 2**0.5 * entries + 3**0.5 * gram
    assert np.allclose(floats(mixed**-1), np.linalg.inv(expected))
    assert np.allclose(floats(det(mixed)), np.linalg.det(expected))


@pytest.mark.parametrize("seed", range(20))
def test_towers_of_roots_agree_with_floats(seed):
    random = Random(seed)
    pool = [(square_root(fmpq(k)), math.sqrt(k)) for k in (1, 2, 3, 6, 9)]
    for _ in range(12):
        (x, near_x), (y, near_y) = random.choices(pool, k=2)
        options = [(x + y, near_x + near_y), (x - y, near_x - near_y), (x * y, near_x * near_y)]
        if near_x > 1e-6:
            options += [(square_root(x), math.sqrt(near_x)), (reciprocal(x), 1 / near_x)]
        pool.append(random.choice(options))
        assert float(ball(pool[-1][0])) == pytest.approx(pool[-1][1], abs=1e-6)


def test_a_zero_in_disguise_is_exactly_zero():
    two = square_root(fmpq(2))
    root = square_root(two * 2 + 3)
    assert sign(root - two - 1) == 0
    assert sign(reciprocal(root + two + 1) * (two + 1) * 2 - 1) == 0


@pytest.mark.parametrize("k", range(-13, 26, 3))
def test_multiples_of_a_twelfth_of_pi_are_exact(k):
    angle = k * pi / 12
    assert np.allclose(floats(explicit([cos(angle), sin(angle)])), [np.cos(k * np.pi / 12), np.sin(k * np.pi / 12)])
    assert examine([cos(angle) ** 2 + sin(angle) ** 2 == 1], t == t).held


def test_derivatives_agree_with_sympy():
    x, y = sympy.symbols("x y")
    first, second = v[1, 1], v[2, 1]
    ours = exp(first * second) * sin(first) / norm(v) + log(second) * cos(second) + first**second
    theirs = sympy.exp(x * y) * sympy.sin(x) / sympy.sqrt(x**2 + y**2) + sympy.log(y) * sympy.cos(y) + x**y
    hessian = np.array(sympy.hessian(theirs, (x, y)).subs({x: 2, y: 3}), dtype=float)
    assert np.allclose(floats(at(gradient(gradient(ours, v), v), v, explicit([2], [3]))), hessian)


def test_a_jacobian_has_a_row_for_each_entry_of_the_body():
    wide = explicit([1, 2], [3, 4], [5, 6])
    assert (floats(at(gradient(wide * v, v), v, explicit([1], [1]))) == floats(wide)).all()


def test_a_derivative_by_a_matrix_agrees_with_sympy():
    entries = sympy.Matrix(2, 2, sympy.symbols("a:d"))
    theirs = sympy.log(entries.det()) + (entries.inv() * entries.T).trace()
    expected = entries.applyfunc(theirs.diff).subs(dict(zip(entries, (3, 1, 2, 5), strict=True)))
    ours = at(gradient(log(det(M)) + tr(M**-1 * M.T), M), M, explicit([3, 1], [2, 5]))
    assert np.allclose(floats(ours), np.array(expected, dtype=float))


def test_a_derivative_sees_through_a_definition_unless_it_is_by_that_symbol():
    square = defined("s", t * t)
    assert floats(at(gradient(square * t, t), t, 3)) == 27
    assert floats(at(gradient(square * t, square), t, 3)) == 3


@pytest.mark.parametrize("undefined", [t, sqrt(-1), log(0), explicit([1, 1], [1, 1]) ** -1, explicit([1])[2, 1]])
def test_there_is_no_value_where_a_term_is_undefined(undefined):
    assert numeric_value(undefined.term) is None
