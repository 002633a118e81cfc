"""Verdicts and diagnoses. The right answers here were worked by hand, or come from NumPy."""

import numpy
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from pca_symbolic import InputError, check_answer

POINTS = [[7, 12], [1, 4], [1, 10], [3, 14], [3, 10], [3, 10]]
"""Mean (3, 10); sums of products [[24, 20], [20, 56]]."""
PLAIN = [[13, 24], [7, 16], [8, 21.5], [12, 18.5]]
"""Mean (10, 20); covariance [[6.5, 4.5], [4.5, 9.125]]; eigenvalues 12.5 and 3.125; axes (3, 4)/5 and (4, -3)/5."""
TRIPLE = [[6, 1, 1], [1, 6, 1], [1, 1, 6]]
"""A covariance with eigenvalues 8, 5, 5."""
CROSS = [[2, 0, 0], [-2, 0, 0], [0, 1, 1], [0, -1, -1], [0, 1, 1], [0, -1, -1]]
"""Eigenvalues 4/3, 4/3, 0; the first eigenspace is spanned by (1, 0, 0) and (0, 1, 1)."""
SLIP = {"covariance": "[6.5 4.5; 4.5 6.5]"}
"""One entry of PLAIN's is wrong. The eigenvalues are 11 and 2, and the first axis is (1, 1)/√2."""

CASES = [
    ("mean", "(10, 20)", {}, "correct"),
    ("mean", "(20, 10)", {}, "partly order"),
    ("mean", "40, 80", {}, "wrong not-divided"),
    ("mean", "13.3, 26.7", {}, "wrong divisor"),
    ("mean", "10, 21", {}, "wrong"),
    ("mean", " ", {}, "blank"),
    ("covariance", "[6.5 4.5; 4.5 9.13]", {}, "correct"),
    ("covariance", "[6.5 4.5; 4.5 9.12]", {}, "close rounding"),
    ("covariance", "[6.5 4.5; 4.5 9.2]", {}, "close rounding"),
    ("covariance", "[6.5 4.5; 4.5 9.3]", {}, "wrong"),
    ("covariance", "[26 18; 18 36.5]", {}, "wrong not-divided"),
    ("covariance", "[26 18; 18 36.5]/3", {}, "wrong divisor"),
    ("covariance", "[106.5 204.5; 204.5 409.125]", {}, "wrong not-centred"),
    ("covariance", "[426 818; 818 1636.5]", {}, "wrong not-centred not-divided"),
    ("covariance", "[1 0.584; 0.584 1]", {}, "wrong standardised"),
    ("covariance", "[6.5 -4.5; -4.5 9.125]", {}, "wrong sign"),
    ("covariance", "[6.5 4.5; 3 9.125]", {}, "wrong not-symmetric"),
    ("covariance", "[1 0 0; 0 1 0; 0 0 1]", {}, "wrong size"),
    ("covariance", "[7.5 4.5; 4.5 9.125]", {"mean": "11, 20"}, "follow-through"),
    ("covariance", "[7.5 4.5; 4.5 9.125]", {"mean": "10, 20"}, "wrong"),
    ("eigenvalues", "25/2, 25/8", {}, "correct"),
    ("eigenvalues", "13, 3.1", {}, "correct"),
    ("eigenvalues", "12.5, 3", {}, "wrong"),
    ("eigenvalues", "12.5, 3.1250000000000000000000001", {}, "close rounding"),
    ("eigenvalues", "25/2, 25/8 + 10^-100", {}, "close"),
    ("eigenvalues", "12.625, 3.125", {}, "close"),
    ("eigenvalues", "12.626, 3.125", {}, "wrong"),
    ("eigenvalues", "3.11, 12.55", {}, "partly order"),
    ("eigenvalues", "16.6, 4.15", {}, "wrong divisor"),
    ("eigenvalues", "16.6, 4.15", {"covariance": "[26 18; 18 36.5]/3"}, "follow-through"),
    ("eigenvalues", "25/2, √2·√(625/128)", {}, "correct"),
    ("eigenvalues", "3.125, 12.5", {}, "partly order"),
    ("eigenvalues", "λ2 = 3.125, λ1 = 12.5", {}, "correct"),
    ("eigenvalues", "12.5, 50", {}, "wrong not-divided order"),
    ("eigenvalues", "3.536, 1.768", {}, "wrong square-root"),
    ("eigenvalues", "9.125, 6.5", {}, "wrong diagonal"),
    ("eigenvalues", "12.5", {}, "wrong size"),
    ("eigenvalues", "11, 2", SLIP, "follow-through"),
    ("eigenvalues", "4, 2", {"covariance": "[3 1; 1 3]"}, "wrong unfounded"),
    ("eigenvalues", "9.2, 6.5", {"covariance": "[6.5 0; 0 9.2]"}, "wrong diagonal"),
    ("v1", "(0, 1)", {"covariance": "[6.5 0; 0 9.125]"}, "wrong unfounded"),
    ("eigenvalues", "2, 11", SLIP, "partly order"),
    ("eigenvalues", "4, 2", {"covariance": "[3 1; 0 3]"}, "wrong"),
    ("eigenvalues", "12.5, 3.125", {"covariance": "[3 1; 1 3]"}, "correct"),
    ("v1", "(-3, -4)/5", {}, "correct"),
    ("v1", "±(0.6, 0.8)", {}, "correct"),
    ("v1", "(3, 4)", {}, "partly not-unit"),
    ("v1", "(31, 40)", {}, "wrong"),
    ("v1", "(0.61, 0.80)", {}, "wrong rounding"),
    ("v1", "(0.6, -0.8)", {}, "wrong sign"),
    ("v1", "(0.8, 0.6)", {}, "wrong swapped"),
    ("v1", "(0.8, -0.6)", {}, "wrong other-component"),
    ("v1", "(4, -3)", {}, "wrong other-component not-unit"),
    ("v1", "(0.0, 0.0)", {}, "wrong zero-vector"),
    ("v1", "(0.8, -0.6)", {"eigenvalues": "3.125, 12.5"}, "follow-through"),
    ("v1", "(1, 1)/√2", SLIP, "follow-through"),
    ("v1", "(1, 1)/√2", {"eigenvalues": "11, 4.625"}, "follow-through"),
    ("v1", "(1, 1)/1.414", SLIP, "follow-through"),
    ("v1", "(1, 1)/1.42", SLIP, "follow-through"),
    ("v1", "(1, 1.33)/1.67", {}, "close"),
    ("v1", "(3.0/5.1, 4.0/5.0)", {}, "wrong"),
    ("v1", "0.71(1, 1)", SLIP, "follow-through"),
    ("v1", "(0.6000000000000001, 0.7999999999999999)", {}, "close"),
    ("v2", "(0.6, 0.8)", {"eigenvalues": "3.125, 12.5"}, "follow-through"),
    ("v2", "(0.6, 0.8)", {"eigenvalues": "3.125, 12.5", "v1": "(0.6, 0.8)"}, "wrong other-component"),
    ("v1", "(0.8, -0.6)", {"eigenvalues": "3.125, 12.5", "v2": "(0.8, -0.6)"}, "wrong other-component"),
    ("mean", "15.5/1.5, 20", {}, "unread"),
    ("mean", "15/1.45, 20", {}, "wrong"),
    ("mean", "31/3.0, 30/1.5", {}, "wrong"),
    ("mean", "10, 31/1.5", {}, "unread"),
    ("mean", "x = 20, y = 10", {}, "wrong"),
    ("eigenvalues", "12.500000000000002, 3.1249999999999996", {}, "close"),
    ("scores1", "5, -5, 4.4e-16, -2.2e-16", {}, "close"),
    ("scores1", "5, -5, 0.04, 0", {}, "wrong"),
    ("scores1", "0, 0, 0, 0", {"v1": "(0, 0)"}, "wrong"),
    ("ratios", "80%, 20%", {}, "correct"),
    ("ratios", "80, 20", {}, "correct"),
    ("ratios", "80, 20%", {}, "correct"),
    ("ratios", "75, 25", {}, "wrong"),
    ("cumulative", "80%, 1", {}, "correct"),
    ("cumulative", "80, 100", {}, "correct"),
    ("ratios", "0.2, 0.8", {}, "partly order"),
    ("ratios", "0.8, 1", {}, "wrong cumulative"),
    ("ratios", "2/3, 1/3", {}, "wrong square-root"),
    ("ratios", "0.75, 0.25", {"eigenvalues": "12, 4"}, "follow-through"),
    ("ratios", "0.75, 0.25", {"eigenvalues": "3, 1"}, "wrong unfounded"),
    ("ratios", "0.75, 0.25", {"eigenvalues": "1, -1"}, "wrong"),
    ("cumulative", "0.8, 1", {}, "correct"),
    ("cumulative", "0.8, 0.2", {}, "wrong not-cumulative"),
    ("cumulative", "0.77, 1", {"ratios": "0.77, 0.23"}, "follow-through"),
    ("scores1", "5, -5, 0, 0", {}, "correct"),
    ("scores1", "-5, 5, 0, 0", {}, "correct"),
    ("scores1", "-5, 5, 0, 0", {"v1": "(-0.6, -0.8)"}, "correct"),
    ("scores1", "5, -5, 0, 0", {"v1": "(-0.6, -0.8)"}, "wrong other-sign"),
    ("scores1", "5, -5, 0, 0", {"v1": "(-3, -4)"}, "wrong other-sign"),
    ("scores1", "-5, 5, 0, 0", {"v1": "±(3, 4)/5"}, "correct"),
    ("scores1", "25, -25, 0, 0", {"v1": "(3, 4)"}, "follow-through"),
    ("scores1", "25, -25, 0, 0", {}, "partly not-unit"),
    ("scores1", "3, -3, -2, 2", {"v1": "(1, 0)"}, "wrong unfounded"),
    ("scores1", "4.8, -4.8, -0.7, 0.7", {"v1": "(0.8, 0.6)"}, "follow-through"),
    ("scores1", "5.6, -4.4, 0.6, 0.6", {"mean": "9, 20"}, "follow-through"),
    ("scores1", "27, 17, 22, 22", {}, "wrong not-centred"),
    ("scores1", "0, 0, -2.5, 2.5", {}, "wrong other-component"),
    ("scores1", "0, 0, 0, 0", {}, "wrong"),
]
REPEATED = [
    ("v2", "(1, 2, -3)/√14", {}, "correct"),
    ("v2", "(0.267, 0.535, -0.802)", {}, "correct"),
    ("v2", "(0.267, 0.536, -0.803)", {}, "close rounding"),
    ("v2", "(0, 0.71, -0.71)", {}, "correct"),
    ("v2", "(0.5, 0.309, -0.809)", {}, "correct"),
    ("v2", "(1, 2, -3)", {}, "partly not-unit"),
    ("v2", "(1, 2, -2)/3", {}, "wrong"),
    ("v2", "(1, 1, 1)/√3", {}, "wrong other-component"),
    ("v1", "(1, 2, -3)/√14", {}, "wrong other-component"),
    ("v3", "(5, -4, -1)/√42", {"v2": "(1, 2, -3)/√14"}, "correct"),
    ("v3", "(0.772, -0.617, -0.154)", {"v2": "(0.267, 0.535, -0.802)"}, "correct"),
    ("v3", "(1, -1, 0)/√2", {"v2": "(1, 2, -3)/√14"}, "wrong not-orthogonal"),
    ("v3", "(0.707, -0.707, 0)", {"v2": "(10, 11, -21)"}, "wrong not-orthogonal"),
    ("v3", "(0.707, -0.707, 0)", {"v2": "(1, 0, 0)"}, "correct"),
    ("v3", "(0.707, -0.707, 0)", {"v2": "(0.708, -0.708, 0)"}, "wrong not-orthogonal"),
    ("v3", "(1, 0, -1)/√2", {"v2": "(0.7, -0.7, 0)"}, "wrong not-orthogonal"),
    ("v3", "(1, 1, -2)/√6", {"v2": "(0.708, -0.706, 0)"}, "correct"),
    ("eigenvalues", "8, 5", {}, "wrong size"),
]
REPEATED_SCORES = [
    ("scores1", "2, -2, 0, 0, 0, 0", {}, "correct"),
    ("scores1", "1.15, -1.15, 1.15, -1.15, 1.15, -1.15", {}, "correct"),
    ("scores1", "1.15, -1.15, 1.15, -1.15, 1.15, -1.15", {"v1": "(0.577, 0.577, 0.577)"}, "correct"),
    ("scores1", "2, -2, 0, 0, 0, 0", {"v1": "(1, 1, 1)/√3"}, "wrong other-basis"),
    ("scores2", "2, -2, 0, 0, 0, 0", {"v1": "(1, 1, 1)/√3"}, "wrong not-orthogonal"),
    ("scores2", "2, -2, 0, 0, 0, 0", {"scores1": "-2, 2, 0, 0, 0, 0"}, "wrong not-orthogonal"),
    ("scores1", "2, -2, 0, 0, 0, 1", {}, "wrong"),
    ("scores3", "0, 0, 0, 0, 0, 0", {}, "correct"),
]


def outcome(*arguments, **options):
    mark = check_answer(*arguments, **options)
    assert mark.feedback
    return " ".join([mark.verdict, *mark.diagnosis])


@pytest.mark.parametrize(("item", "answer", "earlier", "expected"), CASES)
def test_two_variables(item, answer, earlier, expected):
    assert outcome(PLAIN, item, answer, earlier=earlier) == expected


@pytest.mark.parametrize(("item", "answer", "earlier", "expected"), REPEATED)
def test_a_repeated_eigenvalue(item, answer, earlier, expected):
    assert outcome(TRIPLE, item, answer, earlier=earlier, covariance=True) == expected


@pytest.mark.parametrize(("item", "answer", "earlier", "expected"), REPEATED_SCORES)
def test_scores_in_a_repeated_eigenspace(item, answer, earlier, expected):
    assert outcome(CROSS, item, answer, earlier=earlier) == expected


@pytest.mark.parametrize(
    ("diagonal", "answer", "expected"),
    [
        ("0.50045", "0.5005", "correct"),
        ("0.50045", "0.5004", "close rounding"),
        ("0.0000002", "0.0000004", "wrong"),
        ("0.0000002", "2×10^-7", "correct"),
        ("0.000000213", "2.1e-7", "correct"),
        ("0.000000213", "2.1×10^-7", "correct"),
        ("0.000000213", "0.0000002", "wrong too-few-digits"),
        ("0.000000213", "0.00", "wrong too-few-digits"),
        ("3", r"3\sqrt(5)", "wrong"),
        ("0.34", "1.0/3.0", "wrong"),
        ("0.06", "100.1 - 100", "unread"),
    ],
)
def test_a_decimal_is_judged_by_the_digits_written(diagonal, answer, expected):
    assert outcome([[diagonal]], "eigenvalues", answer, covariance=True) == expected


def test_a_surd_can_equal_a_root_of_degree_four():
    # The Kronecker sum of matrices with eigenvalues ±√2 and ±√5, plus 4.
    a, b = numpy.array([[1, 1], [1, -1]]), numpy.array([[1, 2], [2, -1]])
    matrix = (
        numpy.kron(a, numpy.eye(2, dtype=int)) + numpy.kron(numpy.eye(2, dtype=int), b) + 4 * numpy.eye(4, dtype=int)
    )
    right = "4+√5+√2, 4+√(7-2√10), 4-√5+√2, 4-√5-√2"
    assert outcome(matrix, "eigenvalues", right, covariance=True) == "correct"
    assert outcome(matrix, "eigenvalues", right + "+10^-200", covariance=True, tolerance=0) == "close"


def test_rounded_scores_with_parallel_bounds_in_a_repeated_eigenspace():
    rows = [[63, 70, 45], [60, 76, 48], [67, 77, 46], [66, 74, 52], [64, 74, 48], [64, 73, 49]]
    scores = (numpy.array(rows) - numpy.mean(rows, axis=0)) @ [1, 1, -2] / 6**0.5
    answer = ", ".join(f"{x:.3g}" for x in scores)
    assert outcome(rows, "scores3", answer, earlier={"v3": "0.408, 0.408, -0.816"}, ddof=1) == "correct"


@pytest.mark.parametrize(
    ("item", "answer", "earlier", "warned"),
    [
        ("ratios", "1.25, -0.25", {"eigenvalues": "12.5, -2.5"}, True),
        ("ratios", "3.2, 0.8", {"eigenvalues": "50, 12.5"}, True),
        ("cumulative", "0.5, 0.7", {"ratios": "0.5, 0.2"}, True),
        ("cumulative", "0.77, 1.01", {"ratios": "0.77, 0.24"}, False),
        ("eigenvalues", "16.9, -1.28", {"covariance": "[6.5 9; 9 9.125]"}, True),
        ("eigenvalues", "11, 2", SLIP, False),
    ],
)
def test_following_through_to_impossible_values_is_pointed_out(item, answer, earlier, warned):
    mark = check_answer(PLAIN, item, answer, earlier=earlier)
    assert (mark.verdict, "No data give such values" in mark.feedback) == ("follow-through", warned)


def test_standardised_data():
    # The correlation is 20/√(24·56) = 5/√84.
    assert outcome(POINTS, "covariance", "[1, 5/√84; 5/√84, 1]", standardize=True) == "correct"
    assert outcome(POINTS, "covariance", "[24 20; 20 56]/6", standardize=True) == "wrong not-standardised"
    assert outcome(POINTS, "eigenvalues", "1 ± 5/(2√21)", standardize=True) == "correct"
    assert outcome(POINTS, "scores1", "1.88, -2.10, -0.707, 0.926, 0, 0", standardize=True) == "correct"


def test_questions_that_the_data_cannot_have():
    for item, options in ("v4", {}), ("mean", {"covariance": True}), ("median", {}):
        with pytest.raises(InputError, match=item):
            check_answer(TRIPLE, item, "1", **options)


def test_feedback_shows_the_right_step_in_the_students_sign():
    mark = check_answer(PLAIN, "scores1", "5, -5, 0, 0", earlier={"v1": "(-0.6, -0.8)"}, lang="ja")
    assert r"-5 \\ 5 \\ 0 \\ 0" in mark.feedback
    assert "符号が逆" in mark._repr_html_()


TABLES = st.integers(2, 4).flatmap(
    lambda p: st.lists(st.lists(st.integers(-20, 20), min_size=p, max_size=p), min_size=p + 2, max_size=8)
)


@given(TABLES, st.integers(3, 8), st.sampled_from([1, -1]), st.data())
def test_numpys_digits_are_correct_and_a_changed_digit_is_not(rows, digits, side, data):
    centred = numpy.array(rows) - numpy.mean(rows, axis=0)
    values, vectors = numpy.linalg.eigh(centred.T @ centred / len(rows))
    assume(numpy.diff([0, *values]).min() > 0.01)
    axis = side * vectors[:, -1]
    item, numbers = data.draw(
        st.sampled_from([("eigenvalues", values[::-1]), ("v1", axis), ("scores1", centred @ axis)])
    )

    def typed(xs):
        return ", ".join(f"{x:.{digits - 1}e}" for x in xs)

    assume(abs(numbers).min() > 1e-3 and typed(numbers * (1 + 1e-11)) == typed(numbers * (1 - 1e-11)))
    assert outcome(rows, item, typed(numbers)) == "correct"
    k = data.draw(st.integers(0, len(numbers) - 1))
    numbers[k] += 1.01 * numpy.sign(numbers[k]) * 10 ** (numpy.floor(numpy.log10(abs(numbers[k])) + 0.01) - digits + 1)
    assert outcome(rows, item, typed(numbers)) != "correct"


@given(st.floats(0, 6.28), st.integers(2, 6))
def test_any_rounded_basis_of_a_repeated_eigenspace_is_correct(angle, digits):
    a, b = numpy.array([1, -1, 0]) / 2**0.5, numpy.array([1, 1, -2]) / 6**0.5
    pair = a * numpy.cos(angle) + b * numpy.sin(angle), b * numpy.cos(angle) - a * numpy.sin(angle)
    assume(abs(numpy.array(pair)).min() > 1e-3)
    v2, v3 = (", ".join(f"{x:.{digits - 1}e}" for x in vector) for vector in pair)
    assert outcome(TRIPLE, "v3", v3, earlier={"v2": v2}, covariance=True) == "correct"


@pytest.mark.parametrize(
    ("item", "answer", "numbers"),
    [
        ("v1", "(1, -2)/sqrt(5)", r"{\approx}0.447214,\ {\approx}-0.894427"),
        ("ratios", "80, 20", r"0.8,\ 0.2"),
        ("eigenvalues", "λ2 = 1/3, λ1 = 2", r"2,\ \frac{1}{3}"),
        ("eigenvalues", "1, 2, 3", r"1,\ 2,\ 3"),
        ("covariance", "[1 -2; 3 4]", r"\begin{pmatrix} 1 & -2 \\ 3 & 4 \end{pmatrix}"),
        ("v1", "1/2√5, 1", ""),
    ],
)
def test_a_mark_shows_how_the_answer_was_read(item, answer, numbers):
    assert check_answer([[-1, -2], [-1, 0], [0, 0], [2, 1], [0, 1]], item, answer).read_as == numbers
