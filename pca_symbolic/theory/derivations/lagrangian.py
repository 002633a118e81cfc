"""A direction of largest variance is an eigenvector of the covariance, and the variance is its eigenvalue."""

from ..blackboard import Blackboard


def derive(proof: Blackboard) -> None:
    proof.given(r"S \in \mathbb{R}^{p \times p}", r"w \in \mathbb{R}^p", r"\lambda \in \mathbb{R}", "S = S^T")
    proof.example({"S": "covariance", "w": "axis 1", r"\lambda": "eigenvalue 1"})
    proof.say("lagrangian-intro")
    proof.assume("w^T w = 1", "the-constraint", name="constraint")
    proof.define(r"L(w, \lambda) = w^T S w - \lambda (w^T w - 1)", "the-lagrangian", name="lagrangian")
    proof.say("lagrangian-entries")
    proof.step(r"L = \sum_{j=1}^p \sum_{k=1}^p S_{jk} w_j w_k - \lambda (\sum_{j=1}^p w_j^2 - 1)", "in-entries")
    proof.step(
        r"\frac{\partial L}{\partial w_i} = \sum_{k=1}^p S_{ik} w_k + \sum_{j=1}^p S_{ji} w_j - 2 \lambda w_i"
        r"= 2 (S w)_i - 2 \lambda w_i",
        *("product-rule", "S-symmetric"),
    )
    proof.step(r"\frac{\partial L}{\partial w} = 2 S w - 2 \lambda w", "stack-entries", name="gradient")
    proof.step(r"\frac{\partial L}{\partial \lambda} = 1 - w^T w", "gives-constraint")
    proof.say("lagrangian-stationary")
    proof.assume(r"\frac{\partial L}{\partial w} = 0", "stationarity")
    proof.step(r"S w = \lambda w", "the-eigenequation", name="eigenequation")
    proof.step(r"\det(S - \lambda I) = 0", "null-vector", name="characteristic")
    proof.say("lagrangian-value")
    proof.step(r"w^T S w = \lambda w^T w = \lambda", "the-eigenequation", "the-constraint", name="variance")
    proof.say("lagrangian-end")
