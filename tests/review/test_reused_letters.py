"""A later section that uses a letter for something else is read as if it stood alone."""

import random

import pytest

from pca_symbolic import check

EARLIER = [
    r"Let $x_i \in \mathbb{R}^m$ and $D \in \mathbb{R}^{r \times r}$. Put $$S = \frac{1}{n} \sum_{i=1}^n x_i x_i^T$$",
    r"Let $D \in \mathbb{R}^{r \times r}$, $w \in \mathbb{R}^r$ and $x_i \in \mathbb{R}^r$. Put $$z = D w$$",
]
# Each has a slip with the second item in the place of what stands between the two marks.
LATER = [
    (
        r"Let $c \in \mathbb{R}^l$ and $y \in \mathbb{R}^p$, and put $$e = y - D c$$ Suppose that $D^T D = I_l$. Then"
        r" $$e^T e = y^T y - 2 y^T D c @+@ c^T c$$",
        "-",
    ),
    (
        r"Let $V \in \mathbb{R}^{p \times q}$, and put $$y_i = V^T x_i$$ Then $$y_i^T y_i = x_i^T V V^T x_i"
        r" = @@\operatorname{tr}(V^T x_i x_i^T V)$$",
        "2",
    ),
]


def spelt(text, wrong=None):
    before, right, after = text.split("@")
    return before + (right if wrong is None else wrong) + after


def verdicts_of(*sections):
    return [step.verdict for step in check(text="".join(f"# Part\n\n{x}\n\n" for x in sections)).steps]


@pytest.mark.parametrize("earlier", EARLIER)
@pytest.mark.parametrize(("later", "wrong"), LATER)
def test_a_section_gets_the_verdicts_that_it_gets_alone(earlier, later, wrong):
    right, slipped = (verdicts_of(spelt(later, x)) for x in (None, wrong))
    assert right[-1] in ("proved", "conditional")
    assert slipped[-1] == "refuted"
    assert verdicts_of(earlier, spelt(later))[-len(right) :] == right
    assert verdicts_of(earlier, spelt(later, wrong))[-len(slipped) :] == slipped


@pytest.mark.parametrize("seed", range(4))
def test_a_slip_is_never_verified_whatever_comes_before(seed):
    chance = random.Random(seed)
    later, wrong = chance.choice(LATER)
    before = chance.choices([*EARLIER, *(spelt(x) for x, _ in LATER)], k=3)
    assert verdicts_of(*before, spelt(later, wrong))[-1] not in ("proved", "conditional")


def test_a_clash_that_a_transpose_explains_is_still_shown():
    setting = r"Let $X \in \mathbb{R}^{n \times p}$ and $w \in \mathbb{R}^p$."
    assert verdicts_of(setting, r"Put $$z = X^T w$$")[-1] in ("suspect", "ill-shaped")


def test_the_letters_of_a_directive_keep_their_shapes():
    given = r"<!-- pca: given D \in \mathbb{R}^{r \times r} -->"
    assert verdicts_of(given, spelt(LATER[0][0]))[-1] != "proved"
