"""How far an operator or a condition reaches, where the author has not bracketed it."""

import pytest

LET = r"Let $x, a \in \mathbb{R}$, $u, v, w \in \mathbb{R}^p$, $z_i \in \mathbb{R}$ and $f(w) = w^T w$. "
VERIFIED = "proved", "conditional", "rounded"


# Each is right with what stands between the two marks, and wrong with what follows it in that place.
@pytest.mark.parametrize(
    ("text", "slip"),
    [
        (r"$$f(w + v) = f(w) + \nabla_w f(w)^T v @+@ v^T v$$", "-"),
        (r"$$\nabla_w f(w) \cdot w = @2@ f(w)$$", "3"),
        (r"$$\frac{d}{dx}(x^3 e^x) = \frac{d}{dx}(x^3) e^x @+@ x^3 \frac{d}{dx}(e^x)$$", "-"),
        (r"$$\nabla_w f(v) = @2@ v$$", "0"),
        (r"Let $a > 0$. $$\log (3 a)^{p/2} = \frac{p}{@2@} \log(3 a)$$", "3"),
        (r"$$\sum_{i=1}^n (z_i + a)^2 = \sum_{i=1}^n z_i^2 + 2 a z_i @+@ a^2$$", "-"),
        (r"$$\Sigma (z_i + a) z_i = \Sigma z_i^2 @+@ a \Sigma z_i$$", "-"),
        (r"We have $\sqrt{a^2} = a$ for $a @>@ 0$.", "<"),
        (r"$$\frac{5}{8} = @0.625@ \ (62.5\%)$$", "0.525"),
        (r"$$\frac{200}{3} = @67@$$", "66"),
        (r"Let $H = I_n - \frac{1}{n} \mathbf{1}_n \mathbf{1}_n^T$. $$H @H@ = H$$", "H^{-1}"),
    ],
)
def test_it_is_verified_and_its_slip_is_not(reviewed, text, slip):
    before, right, after = text.split("@")
    claims = [
        [x for x in reviewed(LET + before + own + after).steps if x.verdict != "assumed"] for own in (right, slip)
    ]
    assert [own[-1].verdict in VERIFIED for own in claims] == [True, False]


def test_a_forgotten_factor_of_a_product_is_still_found(last):
    assert last(LET + r"$$\frac{d}{dx} (x + 1) (x + a) = x + a$$").code


def test_a_bound_holds_for_its_own_display(reviewed):
    report = reviewed(LET, r"$$\sqrt{x^2} = x \quad (x > 0)$$", r"$$\sqrt{x^2} = x \quad (x < 0)$$")
    assert [step.verdict == "proved" for step in report.steps if "sqrt" in step.latex] == [True, False]


def test_an_inverse_that_the_sizes_rule_out_is_not_proved(last):
    step = last(r"Let $X \in \mathbb{R}^{n \times p}$ with $p > n$. $$(X^T X)^{-1} X^T X = I$$")
    assert step.verdict != "proved"


@pytest.mark.parametrize("text", [r"Let $y \sim N(0, 1)$. $$E[y^3] = 0$$", r"$$\cos 60 = \frac{1}{2}$$"])
def test_what_is_not_modelled_is_no_fault(reviewed, text):
    assert not reviewed(text).faults
