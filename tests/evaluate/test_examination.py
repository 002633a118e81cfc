import os
import subprocess
import sys
from functools import reduce
from pathlib import Path

import numpy as np
import pytest
import sympy
from evaluate.blackboard import count, defined, det, exp, explicit, gradient, log, sqrt, symbols, total, tr
from evaluate.situations import SITUATIONS, A, B, S, a, b, ell, i, lam, u, unit, v, w, x

from pca_symbolic.evaluate.examination import Counterexample, examine
from pca_symbolic.terms.terms import Variable


def array(text):
    return np.atleast_2d(np.array(sympy.sympify(text.replace("√", "sqrt ")), dtype=float))


def test_a_counterexample_is_small_and_checks_by_hand():
    found = examine([], A * B == B * A).counterexample
    first, second = array(found.values["A"]), array(found.values["B"])
    assert found.sizes == {"p": 2}
    assert max(abs(first).max(), abs(second).max()) <= 2
    assert (first @ second == array(found.left)).all()
    assert (second @ first == array(found.right)).all()
    assert found.left != found.right


def test_a_counterexample_satisfies_the_facts():
    found = examine([S == S.T, S * u == lam * u, S * v == a * v, unit(u), unit(v)], u.T * v == 0, shrink=False)
    values = {name: array(text) for name, text in found.counterexample.values.items()}
    assert np.allclose(values["S"], values["S"].T)
    assert np.allclose(values["S"] @ values["u"], values["λ"] * values["u"])
    assert np.allclose(values["S"] @ values["v"], values["a"] * values["v"])
    assert np.allclose([np.linalg.norm(values[name]) for name in "uv"], 1)
    assert not np.allclose(values["u"].T @ values["v"], 0)


def test_surds_are_spelled_exactly():
    found = examine([], explicit([1 - sqrt(8), sqrt(2) * sqrt(3) / 4]) == explicit([0, sqrt(sqrt(2) + 1)]))
    assert found.counterexample == Counterexample({}, {}, {}, "[[1 - 2√2, √6/4]]", "[[0, √(1 + √2)]]")


def test_members_and_free_indices_are_named():
    found = examine([], ell[i] == total(i, ell[i])).counterexample
    assert found.sizes == {"n": 2}
    assert list(found.values) == ["ℓ_{1}", "ℓ_{2}"]
    assert found.left == found.values[f"ℓ_{{{found.indices['i']}}}"]


def test_shrinking_keeps_a_size_above_the_numerals_that_index_it():
    assert examine([], total(i, x[i]) == x[3]).counterexample.sizes["n"] == 3
    assert examine([], A[1, 4] == 0).counterexample.sizes["p"] == 4


@pytest.mark.parametrize(
    "facts", [[w.T * w == -1], [a > 0, a < 0], [S > 0, det(S) == 0], [count("p") < 1], [exp(a) == 0], [a / 0 == 1]]
)
def test_contradictory_facts_have_no_witness(facts):
    found = examine(facts, b == 1)
    assert (found.held, found.counterexample) == (0, None)
    assert found.reason


def test_a_term_must_be_defined_on_a_witness():
    assert examine([a >= 0], log(a) == log(a)).held
    assert not examine([a == 0], log(a) == log(a)).held
    assert "divides by zero" in examine([a == 0], b / a == 1).reason


def test_an_opaque_symbol_never_gives_a_counterexample():
    (unknown,) = symbols("f", opaque=True)
    assert examine([], unknown == a).counterexample is None
    assert examine([unknown == a], a == b).counterexample is None
    assert examine([unknown == a, gradient(unknown, b) == 0], 2 * unknown == 2 * a).held


def test_balls_cannot_show_a_hypothesis():
    assert not examine([exp(1) * exp(1) == exp(2)], a == a).held


def test_balls_can_refute_a_claim():
    assert examine([], exp(1) == "2.718281828459045235360287").counterexample.left.startswith("≈ 2.71828")


LONG = [Variable(f"i{k}", 30) for k in range(9)]


def nested(step, depth, start=a):
    return reduce(lambda x, _: step(x), range(depth), start)


@pytest.mark.parametrize(
    "huge",
    [
        lambda: (a + 9) ** 10**12,
        lambda: nested(lambda x: x**2, 60, a + 99),
        lambda: nested(lambda x: x * x, 60),
        lambda: nested(lambda x: defined("y", x * x + 9), 60),
        lambda: nested(lambda x: defined("y", x + 1), 3000),
        lambda: nested(exp, 9),
        lambda: tr(symbols("M", 1000, 1000)[0]),
        lambda: reduce(lambda x, k: total(k, x), LONG, sum(map(count, LONG), a)),
        lambda: nested(lambda x: gradient(x, a), 40, exp(a)),
    ],
)
def test_what_is_too_large_gets_a_reason(huge):
    term = huge()
    found = examine([], term + 1 > term)
    assert (found.held, found.counterexample) == (0, None)
    assert found.reason


def test_results_do_not_depend_on_hashes():
    names = ["svd", "spectrum of samples", "second component", "fixed indices"]
    script = (
        "from evaluate.situations import SITUATIONS as S; from pca_symbolic.evaluate.examination import examine;"
        f"print(ascii([examine(S[n][0], S[n][2], shrink=False) for n in {names}]))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "7", "PYTHONPATH": str(Path(__file__).parents[1])}
    other = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True, check=True)
    assert other.stdout.strip() == ascii([examine(SITUATIONS[n][0], SITUATIONS[n][2], shrink=False) for n in names])
