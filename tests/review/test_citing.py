"""Which earlier equation a step puts in: one from far back, one under another label, or one that is never written."""

import random

import pytest

from pca_symbolic.reading.links import clauses_of
from pca_symbolic.reading.shadows import agree

VERIFIED = "proved", "conditional"
FILLER = "".join(rf"$$Z_{{{k}}} + \int g_{{{k}}}(t) \, dt = {k + 2} h$$ " for k in range(70))
FAR = r"$$QF(b) = \int f(t) \, dt + b^2$$ " + FILLER + r"$$z = 2 QF(b) = 2 \int f(t) \, dt @+@ 2 b^2$$"
# Each is right with what stands between the two marks, and wrong with what follows it in that place.
STEPS = [
    pytest.param(FAR, "-", id="far back"),
    (r"$$m = a + b = K = 2 c + d$$ So $$z = 3 K = 6 c @+@ 3 d$$", "-"),
    (r"$$r_{a} = y - X w_{a}$$ So $$z = X^T r = X^T y @-@ X^T X w$$", "+"),
    (r"$$G = B^T B + c I$$ So $$z = v^T G_1 v = v^T B_1^T B_1 v @+@ c v^T v$$", "-"),
    (r"$$h(x; w) = w^T x + b$$ So $$z = 2 h(x) = 2 w^T x @+@ 2 b$$", "-"),
    ("Let $A^T B = C + D$.\n\n# Later\n\n" + r"$$z = 2 A^T B = 2 C @+@ 2 D$$", "-"),
    (r"$$s = \sum_{i=1}^n x_i^2 = x_1^2 + x_2^2 @+@ x_3^2$$", "-"),
    (r"$$Z = (A + O)(B + C) = A B @+@ A C$$", "-"),
    (r"$$q = \log p(a \mid b) = \log p(b \mid a) + \log p(a) @-@ \log p(b)$$", "+"),
    (r"$$g = \sum_{n=1}^N \phi(x_n) \phi(x_n)^T + c I = \Phi^T \Phi @+@ c I$$", "-"),
    (r"$$g = E \|x - m\|^2 = E \|x\|^2 @-@ 2 m^T E[x] + m^T m$$", "+"),
    (r"$$v = p (1 - p)^2 + (1 - p) p^2 = p @-@ p^2$$", "+"),
    (r"$$z = (a + b)^2 = a^2 @+@ \alert{2 a b} + b^2$$", "-"),
]


@pytest.mark.parametrize(("text", "slip"), STEPS)
def test_it_is_verified_and_its_slip_is_not(last, text, slip):
    before, right, after = text.split("@")
    assert last(before + right + after).verdict in VERIFIED
    assert last(before + slip + after).verdict not in VERIFIED


@pytest.mark.parametrize(
    ("step", "needed"),
    [
        (r"X^T X = V D^T D V^T", "X = U D V"),
        (r"\operatorname{tr}(S) = \operatorname{tr}(Q \Lambda Q^T)", r"S = Q \Lambda Q"),
        (r"w^T S w = \frac{1}{n} \|X w\|^2", r"S = \frac{1}{n} X"),
        (r"X^T (y - X \hat\beta) = X^T y - X^T y", r"\hat{\beta} = "),
        (r"(I - H)^T (I - H) = I - H", "H is idempotent"),
    ],
)
def test_a_textbook_equation_is_named_where_it_is_supplied(last, step, needed):
    found = last(f"$$z = {step}$$")
    assert found.verdict == "conditional" and any(needed in need for need in found.needs)


def test_none_is_supplied_for_a_name_that_the_text_defines(last):
    step = last(r"Let $S = X^T X$. Then $$z = w^T S w = \frac{1}{n} \|X w\|^2$$")
    assert step.verdict not in VERIFIED


@pytest.mark.parametrize(
    "said", ["Here $P$ is the projector $u u^T$.", "$P$ を射影行列 $u u^T$ とする。", "$P$ 是投影矩阵 $u u^T$。"]
)
def test_a_value_in_words_is_a_guess(last, said):
    step = last(said + r" $$z = x^T P x = (u^T x)^2$$")
    assert step.verdict == "conditional" and any("P = u" in need for need in step.needs)


def test_a_guess_that_makes_both_sides_zero_verifies_nothing(last):
    step = last("Suppose $A x = 0$.\n\n# Later\n\n" + r"$$z = x^T A^T (A x + y) = x^T A^T A x - y^T A x$$")
    assert step.code == "wrong-sign"


def sides(equation):
    (clause,) = clauses_of(equation)
    return clause.chain.first, clause.chain.links[0].right


@pytest.mark.parametrize("seed", range(20))
def test_the_value_in_one_dimension_tells_an_expansion_from_its_slip(seed):
    chance = random.Random(seed)
    a, b, c, d = chance.sample(["A", "B^T", "x_i", "f(t)", r"\bar{y}", "C^{-1}", r"\log s"], 4)
    a, b, c, d = (f"{{{x}}}" for x in (a, b, c, d))
    expansion = rf"({a} + {b}) \cdot ({c} - {d}) = {a} \cdot {c} + {b} \cdot {c} - {a} \cdot {d} %s {b} \cdot {d}"
    assert agree(*sides(expansion % "-")) and not agree(*sides(expansion % "+"))
