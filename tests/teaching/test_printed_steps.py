"""The printed formulas are read back, and checked against NumPy and against each other."""

import re
from fractions import Fraction
from itertools import pairwise

import numpy
import pytest
from pytest import approx

from pca_symbolic import solve
from pca_symbolic.report.document import Display

THIRDS = [["1/7", 2], ["3/11", 3], [4, "9/13"], [8, 10]]
LONG = [[1234567, 2], [3, 3456789], [4, 9], [8765431, 10]]
CUBIC = [[1, 2, 1], [3, 3, 0], [4, 9, 7], [8, 10, 2], [1, 1, 5]]
EQUAL_PAIR = [[1, 2, 3], [1, 0, 0], [0, 2, 0], [0, 0, 3], [-1, -2, -3], [-1, 0, 0], [0, -2, 0], [0, 0, -3]]
TABLES = [
    [[1, 2], [3, 3], [4, 9], [8, 10]],
    THIRDS,
    LONG,
    CUBIC,
    EQUAL_PAIR,
    [[1, 0], [-1, 0], [0, 3], [0, -3]],
    [[1, 2, 3, 5], [2, 0, 7, 1]],
    [[1, 2, 3, 5], [2, 0, 7, 1], [4, 4, 1, 0]],
    [[1234567, 7654321, 1111113, 5], [2, 0, 7, 1]],
    [[1, 1, 2], [2, 2, 0], [4, 4, 7]],
]


def chains(solution):
    """Each chain as its sides and the relations between them. A row that starts with & continues the last."""
    for block in solution._document.blocks:
        if isinstance(block, Display):
            text = "".join(row if row.startswith("&") else f"\n{row}" for row in block.rows)
            for chain in re.split(r"\n|, \\qquad", text.replace(r"&\quad {}", "")):
                yield [x.strip(" &") for x in re.split(r"(=|\\approx|\\longrightarrow|\\propto|\\ge)", chain)]


def value(latex):
    """The number or matrix that a side stands for, or None if it has a symbol in it."""

    def array(match):
        rows = (row.replace("&", ",") for row in match[1].split(r"\\"))
        return " M((" + "".join(f"({row},)," for row in rows) + "))"

    text = re.sub(r"\\begin\{pmatrix\}(.*?)\\end\{pmatrix\}", array, latex)
    for old, new in (r"\left", ""), (r"\right", ""), (r"\cdot", "*"), (r"\times", "*"), ("^", "**"), ("}{", ")/("):
        text = text.replace(old, new)
    text = text.replace(r"\frac", "").replace(r"\sqrt", "Q").translate(str.maketrans("{}[]", "()()"))
    if not text or re.search(r"[^0-9MQ().,*/+\- ]", text):
        return None
    return eval(re.sub(r"([0-9)]) *([MQ(])", r"\1*\2", text), {"M": numpy.array, "Q": lambda x: x**0.5})


@pytest.mark.parametrize("digits", [1, 17])
@pytest.mark.parametrize(
    "options",
    [
        {"parts": ["all"]},
        {"standardize": True, "method": "gram", "parts": ["all"]},
        {"standardize": True, "method": "svd", "ddof": 1},
    ],
)
@pytest.mark.parametrize("table", TABLES)
def test_an_equals_sign_joins_equal_things(table, options, digits):
    for chain in chains(solve(table, digits=digits, **options)):
        assert (r"\approx", "=") not in pairwise(chain[1::2]), chain
        for left, relation, right in zip(map(value, chain[::2]), chain[1::2], map(value, chain[2::2]), strict=False):
            if relation == "=" and left is not None and right is not None:
                assert left == approx(right, rel=1e-9), chain


@pytest.mark.parametrize("method", ["eigen", "svd"])
@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("table", TABLES)
def test_reductions_vectors_and_factors_are_numpy_s(table, standardize, method):
    x = numpy.array([list(map(Fraction, row)) for row in table], dtype=float)
    x = (x - x.mean(axis=0)) / (x.std(axis=0, ddof=1) if standardize else 1)
    matrix = x.T @ x / (1 if method == "svd" else len(x) - 1)
    eigenvalues, small = numpy.linalg.eigvalsh(matrix)[::-1], 1e-9 * abs(matrix).max()
    named, stages = {}, []
    for chain in chains(solve(table, standardize=standardize, method=method, ddof=1, digits=17)):
        named[chain[0]] = last = value(chain[-1])
        if found := re.fullmatch(r"[SRG] - \\\w+_\{(\d)\} I", chain[0]):
            stages = list(map(value, chain[2::2]))
            assert stages[0] == approx(matrix - eigenvalues[int(found[1]) - 1] * numpy.eye(len(matrix)), abs=small)
        elif re.fullmatch(r"\\mathbf\{[abv]\}_\{\d\}", chain[0]) and last is not None:
            assert all(abs(stage @ last).max() <= 1e-9 * abs(stage).max() * abs(last).max() for stage in stages)
    axes = numpy.hstack([named[rf"\mathbf{{v}}_{{{k + 1}}}"] for k in range(len(matrix))])
    assert axes.T @ axes == approx(numpy.eye(len(matrix)), abs=1e-9)
    for k in range(len(matrix)):
        vector = rf"\mathbf{{a}}_{{{k + 1}}}"
        assert named[rf"\|{vector}\|"] == approx(numpy.linalg.norm(named[vector].astype(float)))
    if method == "svd":
        assert named["U"] @ named[r"\Sigma"] @ named["V"].T == approx(x, abs=1e-9 * abs(x).max())


def test_the_free_unknown_is_given_exactly():
    assert re.findall(r"Taking \$w_\{2\} = (.*?)\$", solve(LONG).render("latex").replace("\n", " ")) in (
        ["1", "1"],
        ["-1", "1"],
    )


def test_a_rounded_reduction_says_so():
    # The entries are short, but the null vector, their cross product, is not.
    u, v = numpy.array([997, 13, 751]), numpy.array([29, 983, 577])
    solution = solve(numpy.outer(u, u) + numpy.outer(v, v), covariance=True)
    reduced = [chain for chain in chains(solution) if r"\longrightarrow" in chain][-1]
    null = numpy.cross(u, v)
    assert reduced[1] == "=" and value(reduced[-1])[:2, 2] == approx(-null[:2] / null[2], rel=1e-5)
    assert "reduced matrix are rounded" in " ".join(solution.render().split())


def test_axes_pass_through_a_huge_mean():
    text = solve([[10**12 + 1, 2], [10**12 + 2, 3], [10**12 + 4, 9]]).render("latex")
    assert r"x_{1} - \frac{3000000000007}{3}" in text


def test_shares_are_shown_on_the_right_side_of_the_target():
    text = " ".join(solve([[89, 0], [0, 11]], covariance=True, variance=0.9, digits=1).render().split())
    assert re.search(r"against 89 ?% with one fewer", text)


def test_a_sum_of_fractions_ends_in_lowest_terms():
    # The squared deviations of 1, 2, 4 add up to 14/3.
    assert r"= \frac{14}{9} \approx 1.55556" in solve([[1], [2], [4]]).render("latex")


@pytest.mark.parametrize(("second", "noted"), [("1.0000001", True), (1, False), (2, False)])
def test_different_eigenvalues_that_look_alike_are_pointed_out(second, noted):
    assert ("round to the same decimal" in solve([[1, 0], [0, second]], covariance=True).render("latex")) == noted
