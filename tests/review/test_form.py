"""Findings that need no meaning for the symbols: indices, brackets, and parts that are copied wrongly."""

import random

import pytest

from pca_symbolic.review.verdicts import FINDINGS


def findings(report):
    return [(step.verdict, step.code) for step in report.steps if step.verdict in FINDINGS]


@pytest.mark.parametrize(
    ("formula", "found"),
    [
        (r"a^T b = \sum_{i=1}^n a_j b_j", ("refuted", "idle-index")),
        (r"g = c + \sum_{m=1}^M \alpha_k f(x_k)", ("refuted", "idle-index")),
        (r"r(c_k) = \sum_{j=1}^q \mathrm{Var}(c_k)", ("refuted", "idle-index")),
        (r"L = \sum_{i=1}^n \| x_i - \sum_{i=1}^q (x_i^T u_j) u_j \|^2", ("refuted", "idle-index")),
        (r"m = \frac{1}{n} \sum_n x_i", ("suspect", "idle-index")),
        (r"z_i = \sum_{i=1}^q (z_i^T v_i) v_i", ("suspect", "wrong-index")),
        (r"S = \sum_{i=1}^n (x_i - m (x_i - m)^T", ("suspect", "unbalanced-bracket")),
        (r"s = (a + b)^2) + c", ("suspect", "unbalanced-bracket")),
    ],
)
def test_the_form_alone_shows_it(reviewed, formula, found):
    assert findings(reviewed(f"$${formula}$$")) == [found]


@pytest.mark.parametrize(
    "text",
    [
        r"$$n \mu_j = \sum_{i=1}^n \mu_j$$",
        r"$$E[\bar x_j] = \frac{1}{n} \sum_{i=1}^n \mu_j$$",
        r"$$\sum_{i=1}^n (y_{ij} - y_{ij} + c_j) = \sum_{i=1}^n c_j = n c_j$$",
        r"$$C = \sum_{i=1}^m \sigma^2 I_n$$",
        r"$$s = \sum_{i=1}^n a_k + b_i$$",
        r"For a fixed $k$, $$s = \sum_{i=1}^n a_k$$",
        r"$$s = \sum_{\text{train}} e_i^2 + \sum_D e_j^2$$",
        r"$$a + 2 = a + 4 \quad -(2)$$",
        r"$$d_i = x_i - \frac{1}{n} \sum_{i=1}^n x_i$$",
        r"$$\bar x_i = \frac{1}{n} \sum_{i=1}^n w_i x_i$$",
        r"$$\begin{aligned} a) & \ x = y \\ b) & \ y = z \end{aligned}$$",
        r"$$s = \langle a, b \closing$$",
        r"$$s = (a + b \closing$$",
        r"A remark (where $x = 1)$ ends here.",
        r"$$s = 2 (a + b$$ and, on the next page, $$+ c)$$",
    ],
)
def test_what_only_looks_odd_is_no_finding(reviewed, text):
    assert not findings(reviewed(text))


def test_an_idle_index_is_reported_once(reviewed):
    report = reviewed(r"$$a^T b = \sum_{i=1}^n a_j b_j = \sum_{i=1}^n b_j a_j = b^T a$$")
    assert [step.verdict for step in report.steps] == ["refuted", "conditional", "conditional"]
    assert report.steps[0].suggestion == r"a^T b = \sum_{j=1}^n a_j b_j"


def test_an_edit_that_is_not_proved_is_not_offered(last):
    step = last(r"$$s = \sum_{i=1}^n x_j$$")
    assert not step.suggestion and [fix.kind for fix in step.fixes] == ["ignore"]


PART = r"(w - m)^T A^{-1} (w - m)"
SLIPS = [r"(w - m)^T A (w - m)", r"(w + m)^T A^{-1} (w - m)", r"(w - m)^T A^{-1} (w + m)"]


@pytest.mark.parametrize("seed", range(6))
def test_a_row_is_compared_with_those_around_it(reviewed, seed):
    """Nothing is known of the operators, so no row can be proved or refuted."""
    chance = random.Random(seed)
    rows, place = [PART] * 4, chance.randrange(1, 4)

    def chain():
        sides = (rf"\mathcal{{{name}}}\left[ {row} \right]" for name, row in zip("FGHK", rows, strict=True))
        return reviewed("$$" + "\n= ".join(sides) + "$$")

    assert not findings(chain())
    rows[place] = chance.choice(SLIPS)
    assert [(x.verdict, x.line, x.suggestion) for x in chain().steps if x.code] == [("suspect", place + 1, "")]


def test_an_edit_at_the_end_of_a_part_may_be_algebra(reviewed):
    assert not findings(reviewed(rf"$$\mathcal{{F}}[{PART}] = c - \mathcal{{G}}[{PART}] = 2 \mathcal{{G}}[{PART}]$$"))
