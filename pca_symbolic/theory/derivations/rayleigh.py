"""The Rayleigh quotient lies between the extreme eigenvalues, and attains both."""

from ..blackboard import Blackboard
from ..figures import quotient_round_the_circle
from ..problems import Problem
from ..settings import spectrum
from ..symbols import dot, size, symmetric, vector

p = size("p")
S, x = symmetric("S", p), vector("x", p)


def problem() -> Problem:
    return Problem(dot(x, S * x) / dot(x, x), x)


def derive(proof: Blackboard) -> None:
    quotient = problem()
    proof.say("rayleigh-intro")
    with proof.result("rayleigh", spectrum):
        proof.given(x, r"t \in \mathbb{R}", r"x \ne 0", r"t \ne 0")
        proof.example({"x": "ones", "t": "2"})
        proof.objective(quotient, "R", "the-quotient", name="quotient")
        proof.say("rayleigh-scale")
        proof.step(r"R(t x) = \frac{t^2 x^T S x}{t^2 x^T x} = R(x)", name="scale-invariance", result=True)
        proof.say("rayleigh-spectral")
        proof.step(r"\sum_{j=1}^p u_j u_j^T = I", "basis")
        proof.step(r"S = \sum_{j=1}^p \lambda_j u_j u_j^T", "multiply-by-S", name="spectral-sum")
        proof.say("rayleigh-coordinates")
        proof.define("c_j = u_j^T x")
        proof.step(r"x^T x = \sum_{j=1}^p c_j^2")
        proof.step(r"x^T S x = \sum_{j=1}^p \lambda_j c_j^2")
        proof.say("rayleigh-average")
        proof.step(r"\lambda_1 x^T x - x^T S x = \sum_{j=1}^p (\lambda_1 - \lambda_j) c_j^2 \ge 0", "", "first-largest")
        proof.step(r"x^T S x - \lambda_p x^T x = \sum_{j=1}^p (\lambda_j - \lambda_p) c_j^2 \ge 0", "", "last-smallest")
        proof.say("rayleigh-divide")
        proof.step(r"R(x) \le \lambda_1", name="upper-bound", result=True)
        proof.step(r"R(x) \ge \lambda_p", name="lower-bound", result=True)
        proof.say("rayleigh-attained")
        proof.step(r"R(u_1) = u_1^T S u_1 = \lambda_1", result=True)
        proof.step(r"R(u_p) = u_p^T S u_p = \lambda_p", result=True)
    proof.figure("rayleigh-figure", quotient_round_the_circle)
    proof.say("rayleigh-end")
    with proof.result("stationary"):
        proof.given(S, x, r"x \ne 0")
        proof.example({"S": "covariance", "x": "axis 2"})
        proof.objective(quotient, "R", "the-quotient", name="quotient")
        proof.stationary(quotient)
        proof.say("rayleigh-gradient")
        proof.differentiate(quotient, x, name="gradient")
        proof.say("rayleigh-clear")
        proof.step(quotient.eigenproblem, name="eigenequation")
        proof.step("S x = R(x) x", result=True)
