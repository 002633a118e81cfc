"""Tables and matrices with square roots, against mpmath and NumPy."""

import json
import random

import mpmath
import numpy
import pytest
import sympy
from pytest import approx
from sympy import Matrix, sqrt
from typesetting import needs_tex, overfull_widths

from pca_symbolic import InputError, solve

CUBIC = [[1, "√2", 3], [2, 5, r"\sqrt{3}"], [0, 1, 1], [4, 2, "sqrt(8)/2"]]


def test_a_rotated_diagonal_matrix_comes_back():
    turn = Matrix([[sqrt(3), 1], [-1, sqrt(3)]]) / 2
    solution = solve((turn.T * sympy.diag(2 + sqrt(2), 1) * turn).expand(), covariance=True)
    assert solution.eigenvalues == [2 + sqrt(2), 1]
    assert solution.components == turn
    assert json.loads(solution.render("json"))["eigenvalues"][0]["minimal_polynomial"] == "x**2 - 4*x + 2"


def test_three_variables_factor_over_their_roots():
    u = Matrix([1, sqrt(2), 1]) / 2
    v = Matrix([1, 0, -1]) / sqrt(2)
    matrix = (sympy.eye(3) + sqrt(3) * u * u.T + sqrt(2) * v * v.T).expand()
    assert solve(matrix, covariance=True).eigenvalues == [1 + sqrt(3), 1 + sqrt(2), 1]


def test_the_digits_of_a_cubic_s_roots_are_mpmath_s():
    matrix = Matrix([[3, sqrt(2), 1], [sqrt(2), 2, sqrt(1 + sqrt(5))], [1, sqrt(1 + sqrt(5)), 5]])
    record = json.loads(solve(matrix, covariance=True, digits=40).render("json"))
    with mpmath.workdps(60):
        wanted = mpmath.eigsy(mpmath.matrix(matrix.n(60).tolist()), eigvals_only=True)
        assert [x["decimal"] for x in record["eigenvalues"]] == [mpmath.nstr(x, 40, strip_zeros=False) for x in wanted][
            ::-1
        ]


@pytest.mark.parametrize("seed", range(10))
def test_every_field_is_numpy_s(seed):
    draw = random.Random(seed).choice
    p, standardize, kept = draw([2, 3]), draw([False, True]), draw([1, 2])
    rows = [[draw([0, 1, 3, -2, sqrt(2), 1 - sqrt(2), sqrt(3) / 2]) + (i == j) * 5 for j in range(p)] for i in range(5)]
    rows[4][0] = sqrt(2)
    solution = solve(
        rows, standardize=standardize, components=kept, project=[[sqrt(2)] * p], parts=["all"], method="gram"
    )
    x = numpy.array(rows, dtype=float)
    scale = x.std(axis=0) if standardize else 1
    centred, axes = (x - x.mean(axis=0)) / scale, numpy.array(solution.components, dtype=float)[:kept]
    scores, values = centred @ axes.T, numpy.linalg.eigvalsh(centred.T @ centred / 5)[::-1]
    loadings = numpy.corrcoef(scores.T, x.T)[:kept, kept:]
    assert scores.var(axis=0) == approx(values[:kept])
    wanted = {
        "eigenvalues": values,
        "cumulative_ratio": values.cumsum() / values.sum(),
        "scores": scores,
        "loadings": loadings,
        "communalities": (loadings**2).sum(axis=0),
        "whitened": scores / scores.std(axis=0),
        "reconstruction": x.mean(axis=0) + scores @ axes * scale,
        "projected": (2**0.5 - x.mean(axis=0, keepdims=True)) / scale @ axes.T,
        "gram": centred @ centred.T,
    }
    record = json.loads(solution.render("json"))
    for field, value in wanted.items():
        decimals = numpy.vectorize(lambda number: float(number["decimal"]))(numpy.array(record[field]))
        assert decimals == approx(value, rel=1e-5, abs=1e-9), field
        assert numpy.array(getattr(solution, field), dtype=float) == approx(value, abs=1e-9), field
    assert "no more than rounding error" in " ".join(solution.render().split())


def test_a_dropped_sample_and_the_scores_file(tmp_path):
    solve([["√2", 0], ["NA", 1], ["-√2", 0]], drop_missing=True, components=1).save(scores=tmp_path / "scores.csv")
    assert (tmp_path / "scores.csv").read_text().split() == ["sample,PC1", "1,1.41421", "3,-1.41421"]


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        ([[1, "√2"], ["√2", 1]], {"covariance": True}, "negative eigenvalue"),
        ([[1, "√2"], [2, "x"], [3, 1]], {}, "row 2"),
        ([[1, "√2"], [2, "sqrt(-2)"], [3, 1]], {}, "negative number"),
        ([[1, "√2"], [2, "√8/2"]], {"standardize": True}, "x2 is 0"),
        ([[1, "√2"], [5, 2]] * 1251, {}, "5,000 cells"),
    ],
)
def test_refusals(data, options, message):
    with pytest.raises(InputError, match=message):
        solve(data, **options)


@needs_tex
def test_nothing_runs_off_the_page(tmp_path):
    solve(CUBIC, parts=["all"], standardize=True).save(tmp_path / "solution.tex")
    assert max(overfull_widths(tmp_path / "solution.tex"), default=0) < 1
