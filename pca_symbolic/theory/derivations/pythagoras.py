"""Least perpendicular error is most variance, and is not regression."""

from ..blackboard import Blackboard


def derive(proof: Blackboard) -> None:
    proof.given(r"x_i \in \mathbb{R}^p", r"w \in \mathbb{R}^p")
    proof.divisor_is_positive()
    proof.example({"x_i": "centred samples", "w": "axis 1"})
    proof.say("pythagoras-intro")
    proof.assume("w^T w = 1", "unit-length")
    proof.define("r_i = x_i - (w^T x_i) w", "the-residual", name="residual")
    proof.step("w^T r_i = w^T x_i - (w^T x_i) w^T w = 0", "substitute", "unit-length")
    proof.step(r"\|x_i\|^2 = (w^T x_i)^2 + \|r_i\|^2", "pythagoras-rule")
    proof.step(
        r"\frac{1}{\nu} \sum_{i=1}^n \|x_i\|^2"
        r"= \frac{1}{\nu} \sum_{i=1}^n (w^T x_i)^2 + \frac{1}{\nu} \sum_{i=1}^n \|r_i\|^2",
        "average",
        name="decomposition",
    )
    proof.say("pythagoras-trade")

    proof.section("two-variables", fresh=True)
    proof.given(r"a, b, c, \theta, \beta \in \mathbb{R}", "a > 0", r"\cos \theta \ne 0")
    proof.example({"a": "s11", "b": "s12", "c": "s22", r"\theta": "angle", r"\beta": "1"})
    proof.say("pythagoras-angle")
    proof.define(r"S = \begin{pmatrix} a & b \\ b & c \end{pmatrix}", "the-covariance", name="S")
    proof.define(r"w = \begin{pmatrix} \cos \theta \\ \sin \theta \end{pmatrix}", "unit-length", name="w")
    proof.define(r"f(\theta) = w^T S w", "the-variance", name="variance")
    proof.step(
        r"f(\theta) = a \cos^2 \theta + 2 b \sin \theta \cos \theta + c \sin^2 \theta"
        r"= \frac{a + c}{2} + \frac{a - c}{2} \cos 2 \theta + b \sin 2 \theta",
        *("multiply-out", "double-angle"),
    )
    proof.step(r"\frac{d f}{d \theta} = (c - a) \sin 2 \theta + 2 b \cos 2 \theta", "differentiate", name="gradient")
    proof.say("pythagoras-slope")
    proof.define(r"m = \tan \theta", "the-slope", name="slope")
    proof.define(r"g(m) = b m^2 + (a - c) m - b", name="slope-polynomial")
    proof.step(r"\frac{d f}{d \theta} = -2 g(m) \cos^2 \theta", "double-angle")

    proof.section("not-regression")
    proof.say("pythagoras-regression")
    proof.define(r"h(\beta) = c - 2 b \beta + a \beta^2", "vertical-error", name="vertical-error")
    proof.step(r"h(\beta) = c - \frac{b^2}{a} + a (\beta - \frac{b}{a})^2", "complete-square")
    proof.step(r"a + c - f(\theta) = \frac{h(m)}{1 + m^2}", "perpendicular-error")
    proof.say("pythagoras-differ")
    proof.step(r"g(\frac{b}{a}) = -\frac{b (a c - b^2)}{a^2}", "substitute")
    proof.say("pythagoras-end")
