"""The second component is an eigenvector too, and the maximum among directions orthogonal to the first."""

from ..blackboard import Blackboard
from ..problems import Problem
from ..settings import data, spectrum
from ..symbols import dot, equal, scalar, size, symmetric, vector

p = size("p")
S, w1, w2 = symmetric("S", p), vector("w_1", p), vector("w_2", p)
lam1, lam2, beta = scalar("lambda_1"), scalar("lambda_2"), scalar("beta")


def problem() -> Problem:
    constraints = equal(dot(w2, w2), 1), equal(dot(w1, w2), 0)
    first = equal(S * w1, lam1 * w1), equal(dot(w1, w1), 1)
    return Problem(dot(w2, S * w2), w2, constraints, multipliers=[lam2, beta], given=first)


def derive(proof: Blackboard) -> None:
    second = problem()
    proof.say("second-intro")
    with proof.result("second", data):
        proof.given(r"w_1, w_2 \in \mathbb{R}^p", r"\lambda_1, \lambda_2, \beta \in \mathbb{R}")
        proof.example({"w_1": "axis 1", "w_2": "axis 2", r"\beta": "0"})
        proof.example({r"\lambda_1": "eigenvalue 1", r"\lambda_2": "eigenvalue 2"})
        reasons = "first-component", "unit-length", "unit-length", "orthogonal"
        for fact, why in zip((*second.given, *second.constraints), reasons, strict=True):
            proof.assume(fact, why)
        proof.objective(second, "L", "the-lagrangian", name="lagrangian")
        proof.stationary(second)
        proof.say("second-gradient")
        proof.differentiate(second, w2, name="gradient")
        proof.say("second-multiplier")
        proof.step(
            r"\beta = 2 w_1^T S w_2 - 2 \lambda_2 w_1^T w_2 = 2 (S w_1)^T w_2 = 2 \lambda_1 w_1^T w_2 = 0",
            *("", "S-symmetric"),
            name="multiplier",
            result=True,
        )
        proof.say("second-remains")
        proof.step(second.eigenproblem, name="eigenequation", result=True)
        proof.step(equal(second.objective, lam2), name="variance", result=True)
        proof.say("second-uncorrelated")
        proof.step(
            r"\frac{1}{\nu} (X w_1)^T (X w_2) = w_1^T S w_2 = \lambda_2 w_1^T w_2 = 0", name="uncorrelated", result=True
        )

    proof.say("second-spectral")
    with proof.result("second-largest", spectrum):
        proof.given(r"w \in \mathbb{R}^p", r"p \ge 2")
        proof.example({"w": "last axis"})
        proof.assume("w^T w = 1", "unit-length")
        proof.assume("u_1^T w = 0", "orthogonal")
        proof.say("in-the-basis")
        proof.step(r"\sum_{j=1}^p (u_j^T w)^2 = 1")
        proof.step(r"w^T S w = \sum_{j=1}^p \lambda_j (u_j^T w)^2")
        proof.say("second-subtract")
        proof.step(
            r"w^T S w = \lambda_2 - \sum_{j=2}^p (\lambda_2 - \lambda_j) (u_j^T w)^2 \le \lambda_2",
            name="maximum",
            result=True,
        )
        proof.say("bound-attained")
        proof.step(r"u_2^T S u_2 = \lambda_2", result=True)
    proof.say("second-end")
