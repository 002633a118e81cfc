"""The exact result against mpmath, on random and on degenerate data."""

from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import mpmath
import numpy
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from pca_symbolic.pca.analysis import analyse
from pca_symbolic.pca.cross_check import cross_check
from pca_symbolic.pca.moments import mean_and_scatter
from pca_symbolic.tables.dataset import Dataset
from pca_symbolic.tables.reading import read_dataset

mp = mpmath.mp.clone()
mp.dps = 150


def tables(values, most=6):
    return st.integers(1, most).flatmap(
        lambda p: st.lists(st.lists(values, min_size=p, max_size=p), min_size=2, max_size=9)
    )


def reference(rows, standardize):
    data = mp.matrix([[mp.mpf(x.numerator) / x.denominator for x in row] for row in rows])
    centred = data - mp.ones(data.rows) * data / data.rows
    if standardize:
        centred *= mp.diag([mp.sqrt(data.rows) / mp.norm(centred[:, j]) for j in range(data.cols)])
    return centred, centred.T * centred / data.rows


def value(number, digits=60):
    return mp.mpf(str(number.rounded(digits)))


def agrees_with_mpmath(rows, standardize=False):
    analysis = analyse(read_dataset(rows), standardize=standardize)
    centred, matrix = reference(rows, standardize)
    wanted = list(mp.eigsy(matrix, eigvals_only=True))[::-1]
    axes = mp.matrix([[value(x) for x in c.axis] for c in analysis.components])
    tolerance = mp.mpf(10) ** -55
    assert mp.mnorm(axes * axes.T - mp.eye(analysis.p)) < tolerance
    assert mp.mnorm(axes * matrix - mp.diag(wanted) * axes) < tolerance * wanted[0]
    for k, component in enumerate(analysis.components):
        true = Decimal(mp.nstr(mp.chop(wanted[k], 1e-110), 100))
        for digits in 2, 30:
            assert Decimal(str(component.eigenvalue.rounded(digits))) == Context(digits, ROUND_HALF_UP).plus(true)
        assert max(axes[k, :], key=abs) > 0
        assert abs(value(analysis.cumulative_ratios[k]) - sum(wanted[: k + 1]) / sum(wanted)) < tolerance
    scores = mp.matrix([[value(x) for x in analysis.scores(i, analysis.p)] for i in range(analysis.n)])
    assert mp.mnorm(scores - centred * axes.T) < tolerance * mp.mnorm(centred)
    residual = centred - scores[:, 0] * axes[0, :]
    assert abs(mp.mnorm(residual, "f") ** 2 / analysis.n - value(analysis.dropped_variance(1))) < tolerance * wanted[0]
    assert cross_check(analysis).mpmath.agrees


@settings(max_examples=120)
@given(tables(st.integers(-1, 1)) | tables(st.fractions(-99, 99, max_denominator=10)), st.booleans())
def test_random_tables(rows, standardize):
    assume((all if standardize else any)(len(set(column)) > 1 for column in zip(*rows, strict=True)))
    agrees_with_mpmath(rows, standardize)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("p", [2, 3, 5])
def test_repeated_irrational_eigenvalues(p, standardize):
    half = numpy.random.default_rng(p).integers(-5, 6, size=(p + 2, p))
    agrees_with_mpmath(numpy.kron(numpy.eye(2, dtype=int), numpy.vstack([half, -half])).tolist(), standardize)


@pytest.mark.parametrize(("n", "p"), [(40, 14), (11, 16), (3, 12)])
def test_many_variables(n, p):
    agrees_with_mpmath(numpy.random.default_rng(n).integers(0, 100, size=(n, p)).tolist(), standardize=n == 11)


def test_eigenvalues_closer_than_floats_can_tell():
    noise = numpy.random.default_rng(0).integers(-9, 10, size=(20, 10)).astype(object)
    rows = (
        numpy.vstack([numpy.eye(10, dtype=int), -numpy.eye(10, dtype=int)]).astype(object) * 10**25 + noise
    ).tolist()
    agrees_with_mpmath(rows)
    assert cross_check(analyse(read_dataset(rows))).floating_point_is_off


def test_a_huge_offset_changes_nothing_but_the_floats():
    rows = [[1, 2], [2, 1], [3, 5], [4, 3]]
    near, far = (analyse(read_dataset([[x + offset for x in row] for row in rows])) for offset in (0, 10**17))
    assert near.covariance == far.covariance
    assert not cross_check(near).floating_point_is_off
    assert cross_check(far).floating_point_is_off


def test_an_exact_zero_inside_an_irrational_axis():
    # Variables 1 and 2 are exchangeable, so the cubic's axes tie in their first two entries.
    matrix = [[9, 1, 2, 1], [1, 9, 2, 1], [2, 2, 4, 1], [1, 1, 1, 3]]
    first = analyse(read_dataset(matrix, covariance=True), covariance=True).components[0]
    assert first.root.factor.degree == 3
    assert first.axis[0].rounded(40) == first.axis[1].rounded(40)
    assert first.score([Fraction(1), Fraction(-1), Fraction(0), Fraction(0)]).compare() == 0


@given(tables(st.integers(-(2**63), 2**63 - 1), most=3))
def test_moments_do_not_overflow(rows):
    p, n = len(rows[0]), len(rows)
    mean, scatter = mean_and_scatter(Dataset("", ("x",) * p, numpy.array(rows, dtype=numpy.int64), (1,) * p))
    assert list(mean) == [Fraction(sum(column), n) for column in zip(*rows, strict=True)]
    assert scatter[0][-1] == sum((row[0] - mean[0]) * (row[-1] - mean[-1]) for row in rows)
