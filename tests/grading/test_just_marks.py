"""Tolerance, part credit and follow-through. The right answers come from NumPy."""

from fractions import Fraction

import numpy as np
import pytest

from pca_symbolic import InputError, check_answer

PLAIN = [[13, 24], [7, 16], [8, 21.5], [12, 18.5]]
"""Mean (10, 20); covariance [[6.5, 4.5], [4.5, 9.125]]; eigenvalues 12.5 and 3.125; axes (3, 4)/5 and (4, -3)/5."""
TABLES = [np.random.default_rng(seed).integers(-20, 20, (5 + seed % 4, 2)).tolist() for seed in range(15)]


def typed(numbers, form="{:.4g}"):
    return ", ".join(form.format(x) for x in np.ravel(numbers).tolist())


def solved(rows, ddof=0):
    matrix = np.cov(np.array(rows, float).T, ddof=ddof)
    values, vectors = np.linalg.eigh(matrix)
    return matrix, values[::-1], vectors.T[::-1]


def test_a_close_answer_earns_full_credit_and_is_shown_the_exact_value():
    mark = check_answer(PLAIN, "v1", "0.602, 0.803")
    assert (mark.verdict, mark.score) == ("close", 1)
    assert r"\frac{3}{5}" in mark.feedback


@pytest.mark.parametrize(
    ("tolerance", "verdict"), [("0.1%", "wrong"), (0.03, "close"), ("1/30", "close"), (0, "wrong")]
)
def test_the_teacher_sets_the_tolerance(tolerance, verdict):
    assert check_answer(PLAIN, "eigenvalues", "12.8, 3.1", tolerance=tolerance).verdict == verdict


def test_a_tolerance_of_one_is_no_percentage():
    with pytest.raises(InputError, match="--tolerance 1: give a share"):
        check_answer(PLAIN, "mean", "10, 20", tolerance=1)


def test_exact_forms_can_be_demanded():
    marks = [check_answer(PLAIN, "eigenvalues", x, exact=True) for x in ("12.5, 25/8 ≈ 3.13", "12.5, 3.13", "9, 1")]
    assert [(x.verdict, x.diagnosis) for x in marks] == [("correct", []), ("partly", ["not-exact"]), ("wrong", [])]
    with pytest.raises(InputError, match="Leave out --exact"):
        check_answer([[4, 1, 0], [1, 3, 1], [0, 1, 1]], "v1", "1, 0, 0", covariance=True, exact=True)


@pytest.mark.parametrize("form", ["{:.4g}", "{!r}"])
def test_the_other_divisor_is_named_however_many_samples_there_are(form):
    rows = np.random.default_rng(1).integers(0, 100, (200, 2))
    matrix, values, _ = solved(rows, ddof=1)
    for item, numbers in ("covariance", matrix), ("eigenvalues", values):
        mark = check_answer(rows, item, typed(numbers, form))
        assert (mark.verdict, mark.diagnosis) == ("wrong", ["divisor"])
    assert check_answer(rows, "eigenvalues", typed(values * 0.999, form)).verdict == "close"


def test_an_entry_that_rounds_to_one_is_no_unscaled_axis():
    assert check_answer([[1001, 10], [10, 1]], "v1", "(1, 0.01)", covariance=True).verdict == "close"


@pytest.mark.parametrize(
    ("item", "answer", "points"),
    [
        ("covariance", "[6.5 4; 4 9.125]", Fraction(2, 3)),
        ("covariance", "[6 4; 4 9.125]", 0),
        ("mean", "10, 25", Fraction(1, 2)),
        ("scores1", "5, -5, 0, 1", Fraction(3, 4)),
        ("v1", "0.6, 0.5", 0),
        ("cumulative", "0.3, 1", 0),
    ],
)
def test_one_wrong_entry_among_several_earns_part(item, answer, points):
    mark = check_answer(PLAIN, item, answer)
    assert (mark.verdict, mark.score) == ("wrong", points)


def test_a_truncated_decimal_may_say_so():
    verdicts = [check_answer([["1/6"]], "eigenvalues", x, covariance=True).verdict for x in ("0.16…", "0.16", "0.15…")]
    assert verdicts == ["correct", "wrong", "wrong"]


@pytest.mark.parametrize("form", ["{!r}", "{:.8e}", "{:.3g}"])
@pytest.mark.parametrize("rows", TABLES)
def test_pasted_and_hand_rounded_work_earns_every_point(rows, form):
    matrix, values, axes = solved(rows)
    axis = np.array([float(form.format(x)) for x in axes[0].tolist()])
    centred = np.array(rows) - np.mean(rows, axis=0)
    answers = {"covariance": matrix, "eigenvalues": values, "v1": axis, "ratios": values / values.sum()}
    answers = {item: typed(x, form) for item, x in (answers | {"scores1": centred @ axis}).items()}
    assert [check_answer(rows, item, text, earlier=answers).score for item, text in answers.items()] == [1] * 5


@pytest.mark.parametrize("error", [1, 9])
@pytest.mark.parametrize("rows", TABLES)
def test_work_after_a_miscopied_sample_follows_through(rows, error):
    matrix, values, axes = solved([[rows[0][0] + error, rows[0][1]], *rows[1:]])
    answers = {"covariance": typed(matrix, "{:.8g}"), "eigenvalues": typed(values), "v1": typed(axes[0])}
    assert [check_answer(rows, item, answers[item], earlier=answers).score for item in ("eigenvalues", "v1")] == [1, 1]


@pytest.mark.parametrize("invented", [[[3, 0], [0, 1]], [[2, 1], [1, 2]], [[50, 20], [20, 20]]])
def test_an_invented_answer_earns_nothing(invented):
    values, vectors = np.linalg.eigh(invented)
    numbers = {"mean": [0, 0], "covariance": invented, "eigenvalues": values[::-1], "v1": vectors[:, 1]}
    answers = {item: typed(x) for item, x in (numbers | {"ratios": values[::-1] / values.sum()}).items()}
    assert sum(check_answer(PLAIN, item, text, earlier=answers).score for item, text in answers.items()) == 0


@pytest.mark.parametrize(
    ("item", "answer", "earlier", "expected"),
    [
        ("loadings1", "0.832, 0.936", {}, "correct"),
        ("loadings1", "-0.832, -0.936", {}, "correct"),
        ("loadings1", "0.832, 0.936", {"v1": "-0.6, -0.8"}, "wrong other-sign"),
        ("loadings1", "2.12, 2.83", {}, "wrong not-correlations"),
        ("loadings1", "0.815, 0.917", {"eigenvalues": "12, 3.625"}, "follow-through"),
        ("reconstruction1", "13, 24", {}, "correct"),
        ("reconstruction1", "3, 4", {}, "wrong mean-not-added"),
        ("reconstruction1", "13.84, 22.88", {"v1": "0.8, 0.6"}, "follow-through"),
        ("reconstruction1", "10, 20", {}, "wrong copied"),
        ("projected1", "11", {}, "correct"),
        ("projected1", "-11", {"v1": "0.6, 0.8"}, "wrong other-sign"),
        ("projected1", "33", {}, "wrong not-centred"),
        ("projected2", "z = 2", {}, "correct"),
        ("keep", "1 component", {}, "correct"),
        ("keep", "2", {}, "wrong"),
        ("keep", "2", {"ratios": "0.77, 0.23"}, "follow-through"),
    ],
)
def test_what_is_computed_from_the_axes(item, answer, earlier, expected):
    mark = check_answer(PLAIN, item, answer, earlier=earlier, project=[[15, 30]])
    assert " ".join([mark.verdict, *mark.diagnosis]) == expected
    assert mark.feedback


def test_the_right_step_takes_the_students_own_sign():
    data = [[13, 24], [7, 16], [8, 21.5], [12, 18.5]]
    mark = check_answer(data, "projected1", "9", earlier={"v1": "(-0.6, -0.8)"}, project=[7, 16])
    assert mark.feedback.count("5") == 1 and "-" not in mark.feedback
