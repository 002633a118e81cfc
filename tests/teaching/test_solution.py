import json
import re

import numpy
import pytest
import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sympy import Matrix, Rational, sqrt
from typesetting import needs_tex, overfull_widths

from pca_symbolic import InputError, solve

POINTS = [[-1, -2], [-1, 0], [0, 0], [2, 1], [0, 1]]
CUBIC = [[1, 0, 3], [4, 2, 2], [0, 5, 1], [7, 7, 9], [2, 1, 1]]
EQUAL_PAIR = [[4, 1, 1], [1, 4, 1], [1, 1, 4]]


def squeezed(solution):
    return re.sub(r"\s+|\\,", "", solution.render("latex"))


def test_five_points():
    solution = solve(POINTS)
    assert solution.matrix == Matrix([[6, 4], [4, 6]]) / 5
    assert solution.eigenvalues == [2, Rational(2, 5)]
    assert solution.components == Matrix([[1, 1], [1, -1]]) / sqrt(2)
    assert solution.scores[:, 0] == Matrix([-3, -1, 0, 3, 1]) / sqrt(2)
    assert solution.cumulative_ratio == [Rational(5, 6), 1]
    assert solve(POINTS, components=1).reconstruction_error == Rational(2, 5)


def test_a_tenth_is_a_tenth():
    assert solve([[0.1], [0.3]], ddof=1).eigenvalues == [Rational(1, 50)]


def test_roots_of_a_cubic_are_real_sympy_values():
    solution = solve(CUBIC)
    wanted = numpy.linalg.eigvalsh(numpy.cov(CUBIC, rowvar=False, ddof=0))[::-1]
    assert [float(x) for x in solution.eigenvalues] == pytest.approx(wanted)
    assert not any(x.has(sympy.I, sympy.Float) for x in [*solution.eigenvalues, *solution.components])
    axis = solution.components[0, :].T.n(30)
    assert (solution.matrix * axis - solution.eigenvalues[0].n(30) * axis).norm() < 1e-25


@pytest.mark.parametrize(("variance", "kept"), [("5/6", 1), (0.8334, 2), ("80%", 1), (1, 2)])
def test_variance_is_reached_exactly(variance, kept):
    assert solve(POINTS, variance=variance).kept == kept


def test_json():
    record = json.loads(solve([[3, 1], [1, 1]], covariance=True).render("json"))
    assert record["eigenvalues"][0] == {
        "exact": "2 + sqrt(2)",
        "decimal": "3.41421",
        "minimal_polynomial": "x**2 - 4*x + 2",
    }
    assert record["mean"] is None and record["scores"] is None
    assert json.loads(solve(CUBIC).render("json"))["eigenvalues"][0]["exact"] is None


def test_the_steps_are_those_of_this_matrix():
    text = squeezed(solve(POINTS))
    assert r"\frac{6}{5}w_{1}^2+\frac{8}{5}w_{1}w_{2}+\frac{6}{5}w_{2}^2" in text
    assert r"\frac{12}{5}w_{1}+\frac{8}{5}w_{2}-2\lambdaw_{1}" in text
    assert r"\lambda^{2}-\frac{12}{5}\lambda+\frac{4}{5}" in text
    assert "x_{2}&=-x_{1}" in text


def test_a_correlation_lagrangian_has_the_correlations():
    text = squeezed(solve([[2, 1], [1, 1]], covariance=True, standardize=True))
    assert r"w_{1}^2+\sqrt{2}w_{1}w_{2}+w_{2}^2" in text
    assert r"2w_{1}+\sqrt{2}w_{2}-2\lambdaw_{1}" in text


def test_a_repeated_eigenvalue_gets_gram_schmidt_and_a_warning():
    text = " ".join(solve(EQUAL_PAIR, covariance=True).render().split())
    assert "Gram-Schmidt" in text and "This basis is a choice" in text


def test_svd_signs_match():
    text = squeezed(solve(POINTS, method="svd"))
    assert r"\sigma_{1}&=\sqrt{10}" in text
    assert r"U=\begin{pmatrix}-\frac{3}{2\sqrt{5}}&\frac{1}{2}" in text


@pytest.mark.parametrize(
    ("data", "options", "words"),
    [
        ([[2, 1], [0, 2]], {"covariance": True}, "not symmetric"),
        ([[1, 2], [2, 1]], {"covariance": True}, "negative eigenvalue"),
        ([[-1, 0], [0, 1]], {"covariance": True, "standardize": True}, "negative eigenvalue"),
        ([[1, 7], [2, 7]], {"standardize": True}, "x2 is constant"),
        ([[1, 7], [1, 7]], {}, "no variance"),
        (POINTS, {"components": 3}, "use 1 to 2"),
        (POINTS, {"variance": 95}, "0.95"),
        (POINTS, {"digits": 0}, "--digits"),
        (POINTS, {"components": 1, "variance": 0.5}, "one of them"),
    ],
)
def test_refusals(data, options, words):
    with pytest.raises(InputError, match=words):
        solve(data, **options)


def test_jupyter_shows_typeset_maths():
    assert "<math" in solve(POINTS)._repr_html_()


@settings(max_examples=80)
@given(
    st.integers(1, 8).flatmap(
        lambda p: st.lists(st.lists(st.integers(-2, 2), min_size=p, max_size=p), min_size=2, max_size=6)
    ),
    st.booleans(),
    st.sampled_from(["eigen", "svd", "gram"]),
)
def test_any_small_table_is_worked_to_the_end(rows, standardize, method):
    assume((all if standardize else any)(len(set(column)) > 1 for column in zip(*rows, strict=True)))
    text = solve(rows, standardize=standardize, method=method, parts=["all"], project=rows[:1]).render()
    assert "all three agree" in " ".join(text.split())
    assert "\\" not in text


@needs_tex
@pytest.mark.parametrize(
    ("data", "options"),
    [
        (POINTS, {"method": "svd"}),
        (CUBIC, {"method": "gram", "parts": ["all"], "project": [1, 2, 3], "standardize": True}),
        (CUBIC, {"standardize": True, "digits": 30}),
        (EQUAL_PAIR, {"covariance": True}),
        ([[1, "1e-20"], ["1e-20", "1.00000000000000000001"]], {"covariance": True}),
        (numpy.random.default_rng(1).integers(0, 100, size=(60, 30)), {"variance": 0.9}),
        ([["1e300", 2], [3, "1e-300"], [1, 1]], {}),
    ],
)
def test_nothing_runs_off_the_page(tmp_path, data, options):
    solve(data, **options).save(tmp_path / "solution.tex")
    assert max(overfull_widths(tmp_path / "solution.tex"), default=0) < 1
