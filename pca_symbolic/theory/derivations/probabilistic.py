"""The likelihood of a Gaussian with a low-rank covariance and noise is stationary at the principal axes."""

from sympy import Determinant, Identity, Mul, Rational, Trace, log, pi

from ..blackboard import Blackboard
from ..problems import Problem
from ..symbols import matrix, scalar, size, symmetric

n, p, q = map(size, "npq")
S, C, W, sigma = symmetric("S", p), symmetric("C", p), matrix("W", p, q), scalar("sigma", positive=True)
MODEL = W * W.T + sigma**2 * Identity(p)
LIKELIHOOD = Mul(Rational(-1, 2), p * log(2 * pi) + log(Determinant(C)) + Trace(C**-1 * S), evaluate=False)
"""The mean of the samples' log-densities."""


def problem() -> Problem:
    return Problem(LIKELIHOOD.xreplace({C: MODEL}), [W, sigma])


def derive(proof: Blackboard) -> None:
    by_weights, by_noise = (problem().gradients[x].xreplace({MODEL: C}) for x in (W, sigma))
    proof.say("probabilistic-intro")
    with proof.result("likelihood"):
        proof.given(S, W, sigma)
        proof.example({"S": "covariance", "W": "noise: weights", r"\sigma": "noise: deviation", "q": "kept"})
        proof.define(f"C = {proof.latex(MODEL)}", "model-covariance", name="C")
        proof.define(f"L = {proof.latex(LIKELIHOOD)}", "the-likelihood", name="likelihood")
        proof.assume(r"\frac{\partial L}{\partial W} = 0", "stationarity")
        proof.assume(r"\frac{\partial L}{\partial \sigma} = 0", "stationarity")
        proof.say("probabilistic-gradient")
        proof.step(rf"\frac{{\partial L}}{{\partial W}} = {proof.latex(by_weights)}", name="gradient")
        proof.step(rf"\frac{{\partial L}}{{\partial \sigma}} = {proof.latex(by_noise)}", name="noise-gradient")
        proof.say("probabilistic-clear")
        proof.step("S C^{-1} W = W", name="stationarity", result=True)
        proof.step(r"\operatorname{tr}(C^{-2} S) = \operatorname{tr}(C^{-1})", result=True)

    proof.say("probabilistic-try")
    with proof.result("principal-model"):
        proof.given(S, r"U \in \mathbb{R}^{p \times q}", r"\Lambda, D \in \mathbb{R}^{q \times q}", sigma, "q < p")
        proof.example({"S": "covariance", "U": "kept axes", r"\Lambda": "noise: values", "D": "noise: scales"})
        proof.example({r"\sigma": "noise: deviation", "q": "kept"})
        proof.define("W = U D")
        proof.define(f"C = {proof.latex(MODEL)}", "model-covariance", name="C")
        proof.assume("U^T U = I_q", "orthonormal-columns")
        proof.assume(r"S U = U \Lambda", "the-eigenequation")
        proof.assume(r"D D^T + \sigma^2 I_q = \Lambda", "signal-and-noise")
        proof.assume(r"(p - q) \sigma^2 = \operatorname{tr}(S) - \operatorname{tr}(\Lambda)", "mean-dropped")
        proof.say("probabilistic-agree")
        proof.step(r"C U = U (D D^T + \sigma^2 I_q) = S U")
        proof.step(r"C^{-1} U \Lambda = U")
        proof.step("S C^{-1} W = W", name="solution", result=True)
        proof.say("probabilistic-noise")
        proof.step(r"\operatorname{tr}(C) = \operatorname{tr}(\Lambda) + (p - q) \sigma^2 = \operatorname{tr}(S)")
        proof.step(r"C (S - C) = \sigma^2 (S - C)")
        proof.step(r"S - C = \sigma^2 C^{-1} (S - C)")
        proof.say("probabilistic-traces")
        proof.step(r"\sigma^2 \operatorname{tr}(C^{-1} (S - C)) = \operatorname{tr}(S - C) = 0")
        proof.step(r"\sigma^2 \operatorname{tr}(C^{-2} (S - C)) = \operatorname{tr}(C^{-1} (S - C)) = 0")
        proof.step(r"\operatorname{tr}(C^{-2} S) = \operatorname{tr}(C^{-1})", name="noise", result=True)
    proof.say("probabilistic-end")
