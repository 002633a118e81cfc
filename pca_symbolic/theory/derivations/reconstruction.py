"""The best q-dimensional fit passes through the mean along the first q axes."""

from ...terms.to_sympy import ScalarSum
from ..blackboard import Blackboard
from ..problems import Problem
from ..settings import samples, spectrum
from ..symbols import matrix, size, squared, vector

n, p, q, i = map(size, "npqi")
x, mu, V, z = vector("x_i", p), vector("mu", p), matrix("V", p, q), vector("z_i", q)


def problem() -> Problem:
    """The error of one sample. No other depends on its code."""
    return Problem(squared(x - mu - V * z), z)


def derive(proof: Blackboard) -> None:
    error = problem()
    proof.say("reconstruction-intro")
    with proof.result("fit", samples):
        proof.given(mu, r"z_i \in \mathbb{R}^q", V)
        proof.example({r"\mu": "mean", "z_i": "scores", "V": "kept axes", "q": "kept"})
        proof.assume("V^T V = I_q", "orthonormal-columns")
        proof.define(f"J = {proof.latex(ScalarSum(error.objective, i, 1, n))}", "the-error", name="error")
        proof.define("P = I - V V^T", "the-projector", name="projector")
        proof.say("reconstruction-codes")
        proof.step(
            rf"\frac{{\partial J}}{{\partial z_i}} = {proof.latex(error.gradients[z])}"
            r"= 2 (z_i - V^T (x_i - \mu)), \quad i = 1, \dots, n",
            name="gradient",
        )
        proof.say("reconstruction-square")
        proof.step(r"J = \sum_{i=1}^n \|P (x_i - \mu)\|^2 + \sum_{i=1}^n \|z_i - V^T (x_i - \mu)\|^2", result=True)
        proof.say("reconstruction-offset")
        proof.step(r"\sum_{i=1}^n \|P (x_i - \mu)\|^2 = \sum_{i=1}^n \|P (x_i - \bar x)\|^2 + n \|P (\bar x - \mu)\|^2")
        proof.step(r"J \ge \sum_{i=1}^n \|P (x_i - \bar x)\|^2", "squares", name="bound", result=True)
        proof.say("reconstruction-trace")
        proof.step(
            r"\frac{1}{\nu} \sum_{i=1}^n \|P (x_i - \bar x)\|^2"
            r"= \frac{1}{\nu} \sum_{i=1}^n (\|x_i - \bar x\|^2 - \|V^T (x_i - \bar x)\|^2)"
            r"= \operatorname{tr}(S) - \operatorname{tr}(V^T S V)",
            name="trace-form",
            result=True,
        )

    proof.say("reconstruction-directions")
    with proof.result("ky-fan", spectrum):
        proof.given(V, r"q \le p")
        proof.example({"V": "coordinate axes", "q": "kept"})
        proof.define(r"U = \begin{pmatrix} u_1 & \cdots & u_q \end{pmatrix}")
        proof.assume("V^T V = I_q", "orthonormal-columns")
        proof.say("reconstruction-spectral")
        proof.define(r"c_j = \|V^T u_j\|^2")
        proof.step(r"1 - c_j = \|u_j - V V^T u_j\|^2", "pythagoras-rule")
        proof.step(r"c_j \le 1", "squares")
        proof.step(r"\sum_{j=1}^p c_j = \operatorname{tr}(V^T V) = q")
        proof.step(r"\operatorname{tr}(V^T S V) = \sum_{j=1}^p \lambda_j c_j")
        proof.say("reconstruction-weights")
        proof.step(
            r"\sum_{j=1}^q \lambda_j - \operatorname{tr}(V^T S V)"
            r"= \sum_{j=1}^q (\lambda_j - \lambda_q)(1 - c_j) + \sum_{j=q+1}^p (\lambda_q - \lambda_j) c_j \ge 0",
            *("", "each-term"),
            name="ky-fan",
            result=True,
        )
        proof.say("reconstruction-attained")
        proof.step("U^T U = I_q", result=True)
        proof.step(r"\operatorname{tr}(U^T S U) = \sum_{j=1}^q \lambda_j", result=True)
        proof.step(
            r"\operatorname{tr}(S) - \operatorname{tr}(U^T S U) = \sum_{j=q+1}^p \lambda_j",
            name="least-error",
            result=True,
        )
    proof.say("reconstruction-end")
