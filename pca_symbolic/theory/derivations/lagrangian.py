"""A direction of largest variance is an eigenvector of the covariance, and the variance is its eigenvalue."""

from typing import TYPE_CHECKING

from ..problems import Problem
from ..symbols import dot, equal, scalar, size, symmetric, vector

if TYPE_CHECKING:
    from ..blackboard import Blackboard

p = size("p")
S, w, lam = symmetric("S", p), vector("w", p), scalar("lambda")


def problem() -> Problem:
    return Problem(dot(w, S * w), w, [equal(dot(w, w), 1)], multipliers=[lam])


def derive(proof: "Blackboard") -> None:
    largest = problem()
    proof.say("lagrangian-intro")
    with proof.result("first"):
        proof.given(S, w, lam)
        proof.example({"S": "covariance", "w": "axis 1", r"\lambda": "eigenvalue 1"})
        proof.assume(largest.constraints[0], "the-constraint", name="constraint")
        proof.objective(largest, "L", "the-lagrangian", name="lagrangian")
        proof.stationary(largest)
        proof.say("lagrangian-entries")
        proof.step(r"w^T S w = \sum_{j=1}^p \sum_{k=1}^p S_{jk} w_j w_k", "in-entries")
        proof.step(
            r"\frac{\partial (w^T S w)}{\partial w_i} = \sum_{k=1}^p S_{ik} w_k + \sum_{j=1}^p S_{ji} w_j = 2 (S w)_i",
            *("product-rule", "S-symmetric"),
        )
        proof.say("lagrangian-stack")
        proof.differentiate(largest, w, name="gradient")
        proof.say("lagrangian-stationary")
        proof.step(largest.eigenproblem, "the-eigenequation", name="eigenequation", result=True)
        proof.step(r"\det(S - \lambda I) = 0", "null-vector", name="characteristic", result=True)
        proof.say("lagrangian-value")
        proof.step((largest.objective, lam * dot(w, w), lam), name="variance", result=True)
    proof.say("lagrangian-end")
