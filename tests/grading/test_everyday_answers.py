"""Answers as a class writes them. The numbers were worked by hand."""

import pytest

from pca_symbolic import check_answer

DATA = [[47, 44], [48, 47], [49, 45], [40, 43], [46, 46]]
"""Mean (46, 45); covariance [[10, 3], [3, 2]]; eigenvalues 11 and 1; axes (3, 1)/√10 and (-1, 3)/√10."""
START = "S = [10 3; 3 2]\nλ^2-12λ+11=0\nλ1 = 11, λ2 = 1\n"
FIRST, SECOND = "v = (3,1)/√10", "v = (-1,3)/√10"


def verdict(question, answer):
    return check_answer(DATA, question, answer).verdict


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (f"For λ = 11, {FIRST}\nFor λ = 1, {SECOND}", "correct"),
        (f"For λ = 1, {SECOND}\nFor λ = 11, {FIRST}", "correct"),
        (f"{FIRST}, λ = 11\n{SECOND}, λ = 1", "correct"),
        (FIRST, "correct"),
        (f"For λ = 11, {SECOND}\nFor λ = 1, {FIRST}", "wrong"),
        (f"For λ = 1:\n{FIRST}", "unread"),
        (FIRST + "\n$11/12 = 92\\%$", "correct"),
        (FIRST + "\n$1/12 = 0.08$", "correct"),
        (FIRST + "\n$1/12 = 9\\%$", "wrong"),
    ],
)
def test_working(lines, expected):
    assert verdict("working", START + lines) == expected


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("scores1", "0.6, 2.5, 2.8, -6.3, 0.3", "correct"),
        ("ratios", "92%, 8%", "correct"),
        ("ratios", "0.92, 0.08", "correct"),
        ("ratios", "0.9, 0.1", "wrong"),
        ("ratios", "0.92, 0.1", "wrong"),
        ("mean", "生物45点、物理46点", "unread"),
        ("mean", "45, 46", "partly"),
        ("keep", "第1主成分まで", "correct"),
        ("keep", "第2主成分まで", "wrong"),
    ],
)
def test_cell(question, answer, expected):
    assert verdict(question, answer) == expected


def test_the_diagonal_does_not_carry_an_axis_along_one_variable():
    mark = check_answer(DATA, "working", "S = [10 3; 3 2]\n(10-λ)(2-λ)=0\nλ = 10, 2\nv1 = (1,0)")
    assert mark.score <= 0.5
