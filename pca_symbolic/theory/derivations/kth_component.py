"""The k-th component is the k-th eigenvector, and the first of the deflated covariance."""

from ..blackboard import Blackboard
from ..problems import Problem
from ..settings import spectrum
from ..symbols import dot, equal, matrix, scalar, size, symmetric, vector

p, q = size("p"), size("q")
S, U, w = symmetric("S", p), matrix("U", p, q), vector("w", p)
Lam, mu, beta = symmetric("Lambda", q), scalar("mu"), vector("beta", q)


def problem() -> Problem:
    """The columns of U are the components so far."""
    earlier = equal(S * U, U * Lam), equal(U.T * U, Lam**0)
    return Problem(dot(w, S * w), w, [equal(dot(w, w), 1), equal(U.T * w, 0)], multipliers=[mu, beta], given=earlier)


def derive(proof: Blackboard) -> None:
    proof.say("kth-intro")
    with proof.result("kth", spectrum):
        proof.given(r"w \in \mathbb{R}^p", r"k \in \mathbb{N}", r"k \le p")
        proof.example({"w": "axis 2", "k": "2"})
        proof.assume("w^T w = 1", "unit-length")
        proof.assume(r"u_j^T w = 0, \quad j = 1, \dots, k - 1", "orthogonal")
        proof.say("in-the-basis")
        proof.step(r"\sum_{j=1}^p (u_j^T w)^2 = 1")
        proof.step(r"w^T S w = \sum_{j=1}^p \lambda_j (u_j^T w)^2")
        proof.say("kth-subtract")
        proof.step(
            r"w^T S w = \lambda_k - \sum_{j=k}^p (\lambda_k - \lambda_j) (u_j^T w)^2 \le \lambda_k",
            name="maximum",
            result=True,
        )
        proof.say("bound-attained")
        proof.step(r"u_k^T S u_k = \lambda_k", result=True)

    later = problem()
    proof.say("kth-multipliers")
    with proof.result("multipliers"):
        proof.given(S, U, Lam, w, mu, beta)
        proof.example({"S": "covariance", "U": "axis 1", r"\Lambda": "eigenvalue 1", "q": "1"})
        proof.example({"w": "axis 2", r"\mu": "eigenvalue 2", r"\beta": "0"})
        reasons = "earlier-components", "orthonormal-columns", "unit-length", "orthogonal"
        for fact, why in zip((*later.given, *later.constraints), reasons, strict=True):
            proof.assume(fact, why)
        proof.objective(later, "L", "the-lagrangian", name="lagrangian")
        proof.stationary(later)
        proof.say("second-gradient")
        proof.differentiate(later, w, name="gradient")
        proof.say("kth-vanish")
        proof.step(r"\beta = 2 U^T S w = 2 \Lambda U^T w = 0", result=True)
        proof.say("second-remains")
        proof.step(later.eigenproblem, name="eigenequation", result=True)

    proof.say("kth-deflation")
    with proof.result("deflation", spectrum):
        proof.given(r"k \in \mathbb{N}", r"k \le p")
        proof.example({"k": "2"})
        proof.define(r"D = S - \sum_{j=1}^{k-1} \lambda_j u_j u_j^T", name="deflated")
        proof.say("kth-remaining")
        proof.step(r"D = \sum_{j=k}^p \lambda_j u_j u_j^T")
        proof.say("kth-apply")
        proof.step(r"D u_j = 0, \quad j = 1, \dots, k - 1", result=True)
        proof.step(r"D u_j = \lambda_j u_j, \quad j = k, \dots, p", result=True)
    proof.say("kth-end")
