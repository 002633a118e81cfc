"""Loadings, whitening, new samples, the reconstruction and the Gram route, against NumPy and by hand."""

import json
import re

import numpy
import pandas
import pytest
import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pytest import approx
from sympy import Matrix, Rational, sqrt

from pca_symbolic import InputError, check_answer, solve

POINTS = [[-1, -2], [-1, 0], [0, 0], [2, 1], [0, 1]]
TABLES = st.integers(2, 5).flatmap(
    lambda p: st.lists(st.lists(st.integers(-2, 2), min_size=p, max_size=p), min_size=2, max_size=7)
)


def floats(field):
    if isinstance(field, list):
        return numpy.array([floats(part) for part in field])
    if field and field["exact"]:
        assert float(sympy.sympify(field["exact"])) == approx(float(field["decimal"]))
    return float(field["decimal"]) if field else numpy.nan


def words(solution):
    return " ".join(solution.render().split())


def test_five_points_by_hand():
    solution = solve(POINTS, components=1, project=[[3, 1]])
    assert solution.loadings == Matrix([[sqrt(30) / 6, sqrt(30) / 6]])
    assert solution.communalities == [Rational(5, 6)] * 2
    assert solution.whitened == Matrix([-3, -1, 0, 3, 1]) / 2
    assert solution.reconstruction == Matrix([[x, x] for x in (-3, -1, 0, 3, 1)]) / 2
    assert solution.projected == Matrix([2 * sqrt(2)])


@settings(max_examples=60)
@given(TABLES, st.booleans(), st.integers(0, 1), st.integers(1, 3))
def test_every_field_is_numpy_s(rows, standardize, ddof, kept):
    x = numpy.array(rows, dtype=float)
    assume(x.std(axis=0).all() and kept <= numpy.linalg.matrix_rank(x - x.mean(axis=0)))
    new = [[7] * x.shape[1]]
    solution = solve(rows, standardize=standardize, ddof=ddof, components=kept, project=new, digits=14, all_rows=True)
    record = json.loads(solution.render("json"))
    scale = x.std(axis=0, ddof=ddof) if standardize else 1
    axes = floats(record["components"])[:kept]
    scores = (x - x.mean(axis=0)) / scale @ axes.T
    loadings = numpy.corrcoef(scores.T, x.T)[:kept, kept:]
    wanted = {
        "loadings": loadings,
        "communalities": (loadings**2).sum(axis=0),
        "whitened": scores / scores.std(axis=0, ddof=ddof),
        "reconstruction": x.mean(axis=0) + scores @ axes * scale,
        "projected": (new - x.mean(axis=0)) / scale @ axes.T,
    }
    for field, value in wanted.items():
        assert floats(record[field]) == approx(value, abs=1e-9), field
        assert numpy.array(getattr(solution, field), dtype=float) == approx(value, abs=1e-9), field


@settings(max_examples=40)
@given(TABLES, st.booleans())
def test_the_gram_route_leads_to_the_same_axes(rows, standardize):
    x = numpy.array(rows, dtype=float)
    assume(x.std(axis=0).all())
    x = (x - x.mean(axis=0)) / (x.std(axis=0) if standardize else 1)
    solution = solve(rows, method="gram", standardize=standardize, all_rows=True)
    assert numpy.array(solution.gram, dtype=float) == approx(x @ x.T, abs=1e-9)
    signs = re.findall(r"\\mathbf\{v\}_\{\d\} = (-?)\\frac\{X", solution.render("latex"))
    images = numpy.array(solution.gram_vectors, dtype=float) @ x
    assert len(signs) == len(images) == numpy.linalg.matrix_rank(x)
    for sign, image, axis in zip(signs, images, numpy.array(solution.components, dtype=float), strict=False):
        assert int(f"{sign}1") * image / numpy.linalg.norm(image) == approx(axis, abs=1e-9)


def test_a_rational_sum_over_some_roots_of_a_quartic_is_rounded():
    # The eigenvalues of a chain pair off about their mean, so the larger two rebuild exactly half of a unit step.
    chain = numpy.array([[9, 1, 0, 0], [1, 9, 2, 0], [0, 2, 9, 3], [0, 0, 3, 9]])
    solution = solve(numpy.vstack([chain, -chain]), components=2, digits=1, all_rows=True)
    axes = numpy.linalg.eigh(chain)[1][:, 2:]
    assert floats(json.loads(solution.render("json"))["reconstruction"])[:4] == approx(chain @ axes @ axes.T, rel=0.4)


def test_what_is_undefined_is_null():
    solution = solve([[1, 7, 2], [2, 7, 4], [4, 7, 8]], parts=["all"])
    record = json.loads(solution.render("json"))
    assert record["loadings"][0][1] is record["communalities"][1] is record["whitened"][0][1] is None
    assert solution.loadings[0, :] == Matrix([[1, sympy.nan, 1]])
    assert "cannot be whitened" in words(solution)


@pytest.mark.parametrize(
    ("diagonal", "options", "counts"),
    [([6, 2, 1, 1], {}, (2, 1)), ([3, 2, 1], {"variance": 0.5}, (1, 1)), ([1, 1], {}, (2, 0)), ([5, 4, 1], {}, (2, 2))],
)
def test_how_many_to_keep(diagonal, options, counts):
    solution = solve(numpy.diag(diagonal), covariance=True, parts=["keep"], **options)
    assert (solution.kept_by_ratio, solution.kept_by_kaiser) == counts
    assert "keeps {}, and Kaiser's rule keeps {}".format(*counts) in words(solution)


def test_only_the_chosen_parts_are_shown():
    def sections(**options):
        return re.findall(r"\\section\{(.*)\}", solve(POINTS, **options).render("latex"))

    assert sections(parts=["ratios", "eigenvalues"]) == ["The eigenvalues", "How much each component explains"]
    assert set(sections(parts=["default", "loadings"])) - set(sections()) == {"Loadings and communalities"}
    assert "112" in solve(numpy.diag(range(105, 113)), covariance=True, parts=["eigenvalues"]).render()


def test_new_samples_are_matched_by_name():
    table = pandas.DataFrame(POINTS, columns=["u", "v"])
    wanted = solve(table, project=[3, 1]).projected
    assert solve(table, project=pandas.DataFrame({"v": [1], "other": [9], "u": [3]})).projected == wanted
    assert solve(table, project=pandas.Series({"v": 1, "u": 3})).projected == wanted
    with pytest.raises(InputError, match='no column "v"'):
        solve(table, project=pandas.DataFrame({"u": [3], "w": [1]}))


@pytest.mark.parametrize("mean", ["10, 20", "(10; 20)^T", "10 20", [10, 20], numpy.array([[10.0], [20.0]]), "√100, 20"])
def test_a_new_sample_is_scored_from_a_given_mean_and_covariance(mean):
    # The axes are (2, 1)/√5 and (-1, 2)/√5, and the sample lies (3, -1) from the mean.
    solution = solve([[5, 2], [2, 2]], covariance=True, mean=mean, project=[13, 19], parts=["all"])
    assert list(map(float, solution.projected)) == pytest.approx([5**0.5, -(5**0.5)])
    assert list(solution.mean) == [10, 20] and "new samples" in solution.render()


def test_a_matrix_in_decimals_is_worked_in_decimals():
    written = solve([[74.65, 3.06], [3.06, 2.19]], covariance=True).render("latex")
    # The trace is 76.84, and the determinant is 163.4835 - 9.3636.
    assert r"\lambda^{2} - 76.84\,\lambda + 154.1199 = 0" in written and "1493" not in written


def test_a_given_mean_is_standardised_and_marked():
    options = {"covariance": True, "standardize": True, "mean": 0, "project": [2, 9]}
    assert float(solve([[4, 3], [3, 9]], **options).projected[0]) == pytest.approx(4 / 2**0.5)
    marks = (check_answer([[4, 3], [3, 9]], "projected1", answer, **options) for answer in ("2.83", "7.78"))
    assert [mark.verdict for mark in marks] == ["correct", "wrong"]


def test_dropped_samples_leave_the_others_their_numbers(tmp_path):
    solve([[1, 2], [None, 5], [4, 3], [0, 7]], drop_missing=True).save(scores=tmp_path / "scores.csv")
    assert list(pandas.read_csv(tmp_path / "scores.csv")["sample"]) == [1, 3, 4]


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (POINTS, {"parts": ["eigenvalue"]}, "no part"),
        (POINTS, {"project": [[1, 2, 3]]}, "3 columns"),
        ([[2, 1], [1, 2]], {"covariance": True, "parts": ["whitened"]}, "needs samples"),
        ([[2, 1], [1, 2]], {"covariance": True, "method": "gram"}, "needs samples"),
        ([[2, 1], [1, 2]], {"covariance": True, "project": [1, 2]}, "needs the mean"),
        ([[2, 1], [1, 2]], {"covariance": True, "mean": "1, 2, 3"}, "one number for each"),
        ([[2, 1], [1, 2]], {"covariance": True, "mean": "1, mu"}, "one number for each"),
        (POINTS, {"mean": [1, 2]}, "goes with --covariance"),
        (numpy.random.default_rng(0).integers(9, size=(257, 2)), {"method": "gram"}, "limit"),
        (POINTS, {"project": [[1, 2]] * 10_001}, "limit"),
    ],
)
def test_refusals(data, options, message):
    with pytest.raises(InputError, match=message):
        solve(data, **options)
