"""Least perpendicular error is most variance, and is not regression."""

from sympy import Matrix, cos, sin
from sympy.simplify.fu import TR8

from ..blackboard import Blackboard
from ..figures import projection_and_residual
from ..symbols import scalar

a, b, c, theta = map(scalar, ("a", "b", "c", "theta"))
S, w = Matrix([[a, b], [b, c]]), Matrix([cos(theta), sin(theta)])


def derive(proof: Blackboard) -> None:
    proof.say("pythagoras-intro")
    proof.figure("pythagoras-figure", projection_and_residual)
    with proof.result("pythagoras"):
        proof.given(r"x_i \in \mathbb{R}^p", r"w \in \mathbb{R}^p")
        proof.divisor_is_positive()
        proof.example({"x_i": "centred samples", "w": "axis 1"})
        proof.assume("w^T w = 1", "unit-length")
        proof.define("r_i = x_i - (w^T x_i) w", "the-residual", name="residual")
        proof.say("pythagoras-perpendicular")
        proof.step("w^T r_i = w^T x_i - (w^T x_i) w^T w = 0")
        proof.say("pythagoras-average")
        proof.step(r"\|x_i\|^2 = (w^T x_i)^2 + \|r_i\|^2")
        proof.step(
            r"\frac{1}{\nu} \sum_{i=1}^n \|x_i\|^2"
            r"= \frac{1}{\nu} \sum_{i=1}^n (w^T x_i)^2 + \frac{1}{\nu} \sum_{i=1}^n \|r_i\|^2",
            name="decomposition",
            result=True,
        )
    proof.say("pythagoras-trade")

    variance = w.dot(S * w).expand()
    proof.say("pythagoras-angle")
    with proof.result("regression"):
        proof.given(r"a, b, c, \theta, \beta \in \mathbb{R}", "a > 0", r"\cos \theta \ne 0")
        proof.example({"a": "s11", "b": "s12", "c": "s22", r"\theta": "angle", r"\beta": "1"})
        proof.define(f"S = {proof.latex(S)}", "the-covariance", name="S")
        proof.define(f"w = {proof.latex(w)}", "unit-length", name="w")
        proof.define(r"f(\theta) = w^T S w", "the-variance", name="variance")
        proof.define(r"m = \tan \theta", "the-slope", name="slope")
        proof.define(r"g(m) = b m^2 + (a - c) m - b", name="slope-polynomial")
        proof.define(r"h(\beta) = c - 2 b \beta + a \beta^2", "vertical-error", name="vertical-error")
        proof.say("pythagoras-differentiate")
        proof.step(rf"f(\theta) = {proof.latex(variance)}")
        proof.step(rf"\frac{{d f}}{{d \theta}} = {proof.latex(TR8(variance.diff(theta)).expand())}", name="gradient")
        proof.say("pythagoras-slope")
        proof.step(r"\frac{d f}{d \theta} = -2 g(m) \cos^2 \theta", result=True)
        proof.say("pythagoras-regression")
        proof.step(r"h(\beta) = c - \frac{b^2}{a} + a (\beta - \frac{b}{a})^2", result=True)
        proof.say("pythagoras-differ")
        proof.step(r"a + c - f(\theta) = \frac{h(m)}{1 + m^2}", "perpendicular-error")
        proof.step(r"g(\frac{b}{a}) = -\frac{b (a c - b^2)}{a^2}", result=True)
    proof.say("pythagoras-end")
