"""The data sets, judged by plain SymPy."""

from collections import Counter
from itertools import product

import numpy as np
import pytest
import sympy

from pca_symbolic import InputError, exercise
from pca_symbolic.teaching.exercises.obstruction import obstructed


def covariance(samples, ddof=0):
    data = sympy.Matrix(samples)
    centred = data - sympy.ones(data.rows) * data / data.rows
    assert all(x.is_Integer for x in centred), "the means are whole"
    return sympy.ImmutableMatrix(centred.T * centred / (data.rows - ddof))


def factors(matrix):
    """The degree and the multiplicity of each irreducible factor of the characteristic polynomial."""
    return sorted((factor.degree(), power) for factor, power in matrix.charpoly().factor_list()[1])


@pytest.mark.parametrize(("p", "n", "ddof"), [(2, 3, 0), (2, 5, 0), (2, 20, 1), (3, 4, 0), (3, 7, 1), (4, 8, 0)])
def test_each_student_has_other_small_whole_eigenvalues(p, n, ddof):
    data = exercise(variables=p, samples=n, ddof=ddof, count=12, seed=p * n).data
    matrices = {covariance(samples, ddof) for samples in data.values()}
    assert len(matrices) == 12
    for samples in data.values():
        assert (len(samples), len(samples[0])) == (n, p)
        assert all(0 < mark < 100 for sample in samples for mark in sample)
        assert len(set(map(tuple, samples))) == n
    for matrix in matrices:
        assert not matrix.is_diagonal()
        assert factors(matrix) == [(1, 1)] * p
        assert matrix.is_positive_definite


@pytest.mark.parametrize(
    ("kind", "p", "expected", "singular"),
    [
        ("surd", 2, [(2, 1)], False),
        ("surd", 3, [(1, 1), (2, 1)], False),
        ("surd", 4, [(1, 1), (1, 1), (2, 1)], False),
        ("repeated", 3, [(1, 1), (1, 2)], False),
        ("repeated", 4, [(1, 1), (1, 1), (1, 2)], False),
        ("zero", 2, [(1, 1)] * 2, True),
        ("zero", 3, [(1, 1)] * 3, True),
    ],
)
def test_special_eigenvalues(kind, p, expected, singular):
    for samples in exercise(variables=p, eigenvalues=kind, count=6, seed=3).data.values():
        matrix = covariance(samples)
        assert factors(matrix) == expected
        assert (matrix.det() == 0) == singular


def test_no_data_set_is_its_own_mirror_image():
    for samples in exercise(variables=2, samples=6, count=40).data.values():
        mean = [sum(column) // 6 for column in zip(*samples, strict=True)]
        centred = {(x - mean[0], y - mean[1]) for x, y in samples}
        assert centred != {(-x, -y) for x, y in centred}
        assert centred != {(y, x) for x, y in centred}


@pytest.mark.parametrize(
    "options", [{}, {"samples": 6, "ddof": 1}, {"covariance": True}, {"eigenvalues": "surd"}, {"variables": 3}]
)
def test_few_students_share_a_first_axis_and_many_slope_downwards(options):
    data = exercise(count=120, seed=2, **options).data.values()
    matrices = [np.array(rows) if "covariance" in options else np.cov(np.array(rows).T) for rows in data]
    axes = [np.linalg.eigh(matrix)[1][:, -1] for matrix in matrices]
    assert max(Counter(tuple(np.outer(v, v).round(6).flat) for v in axes).values()) <= 18
    assert sum(v.min() < -1e-9 and v.max() > 1e-9 for v in axes) >= 30
    assert max(matrix.max() for matrix in matrices) < 200


def test_the_seed_decides_the_data():
    assert exercise(seed=5).data == exercise(seed=5).data != exercise(seed=6).data


def test_no_existing_data_set_is_called_impossible():
    columns = [(a, b, c, -a - b - c) for a, b, c in product(range(-2, 3), repeat=3)]
    grams = {
        tuple(tuple(sum(x * y for x, y in zip(a, b, strict=True)) for b in pair) for a in pair)
        for pair in product(columns, repeat=2)
    }
    definite = [gram for gram in grams if gram[0][0] * gram[1][1] > gram[0][1] ** 2]
    assert len(definite) > 100
    assert not any(obstructed(gram, 4) for gram in definite)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"variables": 5}, "use 2, 3 or 4"),
        ({"variables": 3, "samples": 3}, "span at most 2 dimensions"),
        ({"eigenvalues": "repeated"}, "multiple of the identity"),
        ({"samples": 21}, "limit for work by hand"),
        ({"count": 0}, "use 1 to 500"),
        ({"count": 10**9}, "use 1 to 500"),
        ({"questions": "v3"}, "only 2 axes"),
        ({"questions": "median"}, "no question called"),
        ({"seed": -1}, "not negative"),
        ({"students": ["s1", "S1"]}, "listed twice"),
        ({"students": ["s1", "s2"], "count": 3}, "Leave out --count"),
    ],
)
def test_an_impossible_request_says_why(options, reason):
    with pytest.raises(InputError, match=reason):
        exercise(**options)


def test_no_standardised_exercise_asks_for_an_axis_that_much_of_the_class_shares():
    three = exercise(count=120, standardize=True)
    axes = [np.linalg.eigh(np.corrcoef(np.array(rows).T))[1][:, -1] for rows in three.data.values()]
    assert (abs(np.array(axes) @ np.array(axes).T) > 1 - 1e-9).sum(axis=1).max() <= 18
    two = exercise(count=20, variables=2, standardize=True)
    assert not two.notices and "v1" not in two.render() and "loadings1" in two.render()
