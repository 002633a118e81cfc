"""Formulas that their sentence does not assert, and hypotheses that the text has turned away from."""

import pytest

from pca_symbolic.review.verdicts import FAULTS

LET = r"Let $M, N \in \mathbb{R}^{p \times p}$ and $u \in \mathbb{R}^p$."
COMMUTE = "$$(M N)^T = M^T N^T$$"


@pytest.mark.parametrize(
    "text",
    [
        "It does not follow that %s",
        "We cannot conclude that %s",
        "Find all matrices for which %s",
        "We would like to have %s",
        "Commuting means that %s",
        "The null hypothesis is %s",
        "Suppose the pair satisfies %s",
        "If the pair satisfies %s then all is well.",
        "%s とは言えない。",
        "%s は成り立つだろうか。",
        "次の方程式を解け。%s",
        "%s が成り立つ組を可換という。",
        "由此不能推出 %s",
        "我们希望 %s",
        "解方程 %s",
    ],
)
def test_what_is_denied_asked_or_wished_is_no_fault(reviewed, text):
    assert not reviewed(LET, text % COMMUTE).faults


@pytest.mark.parametrize("text", ["It follows that %s", "It is not hard to see that %s", "%s となる。", "不难得到 %s"])
def test_what_is_asserted_is_one(reviewed, text):
    assert reviewed(LET, text % COMMUTE).steps[-1].verdict in FAULTS


@pytest.mark.parametrize(
    "text",
    [
        "A symmetric matrix is one such that %s.",
        "We must verify the condition %s.",
        "The stopping condition is %s.",
        "The null hypothesis assumes %s.",
        "%s を満たす行列を対称行列という。",
        "%s を満たすとき、$M$ は対称であるという。",
        "%s を満たすならば、固有値は実数である。",
        "必要十分条件は %s である。",
        "如果 $M$ 满足 %s，则称它对称。",
        "充要条件是 %s。",
        "Suppose %s. Then all is well. Without symmetry, the next holds too.",
        "Suppose %s. This violates the premise.",
        "Suppose %s. That shows one half. For sufficiency, go on.",
        "%s とする。これは前提に反する。",
        "假设 %s。即使不对称，下式也成立。",
    ],
)
def test_a_condition_that_is_only_named_or_is_left_behind_proves_nothing(reviewed, text):
    assert reviewed(LET, text % "$M = M^T$", "$$(M N)^T = N^T M$$").steps[-1].verdict != "proved"


@pytest.mark.parametrize(
    "text",
    [
        "Let $M$ be such that %s.",
        "Suppose $M$ satisfies %s.",
        "If %s, the following holds.",
        "%s を満たすとする。",
        "设 $M$ 满足 %s。",
    ],
)
def test_one_that_is_supposed_does(reviewed, text):
    assert reviewed(LET, text % "$M = M^T$", "$$(M N)^T = N^T M$$").steps[-1].verdict == "proved"


@pytest.mark.parametrize("later", ["At convergence,", "収束後には", "收敛后有"])
def test_a_starting_value_is_not_the_last_one(reviewed, later):
    assert reviewed(LET, f"Set $u = 0$. Iterate. {later} $$M u = 0$$").steps[-1].verdict == "conditional"


def test_the_way_back_is_not_asked_of_a_chains_first_link_alone(reviewed):
    report = reviewed(LET, r"$$M = M^2 \iff (I - M)^2 = I - 2 M + M^2 = I - M$$")
    assert not [step for step in report.steps if step.code == "converse-fails"]
