"""The k-th component is the k-th eigenvector, and the first of the deflated covariance."""

from ..blackboard import Blackboard


def derive(proof: Blackboard) -> None:
    proof.given(r"S \in \mathbb{R}^{p \times p}", r"w \in \mathbb{R}^p", "S = S^T", r"k \in \mathbb{N}", r"k \le p")
    proof.example({"S": "covariance", "w": "axis 2", "u_j": "axes", r"\lambda_j": "eigenvalues", "k": "2"})
    proof.example({r"\mu": "eigenvalue 2", r"\beta_j": "zeros"})
    proof.say("kth-intro")
    proof.spectral()
    proof.say("kth-constraints")
    proof.assume("w^T w = 1", "unit-length")
    proof.assume(r"u_j^T w = 0, \quad j = 1, \dots, k - 1", "orthogonal")
    proof.step(r"\sum_{j=1}^p (u_j^T w)^2 = 1", "basis")
    proof.step(r"w^T S w = \sum_{j=1}^p \lambda_j (u_j^T w)^2", "spectral-sum")
    proof.step(
        r"\lambda_k - w^T S w = \sum_{j=k}^p (\lambda_k - \lambda_j) (u_j^T w)^2 \ge 0",
        *("earlier-terms-zero", "descending"),
        name="maximum",
    )
    proof.step(r"u_k^T S u_k = \lambda_k", "attained")

    proof.section("by-multipliers")
    proof.given(r"\mu \in \mathbb{R}", r"\beta_j \in \mathbb{R}")
    proof.say("kth-multipliers")
    proof.define(
        r"L(w) = w^T S w - \mu (w^T w - 1) - \sum_{j=1}^{k-1} \beta_j u_j^T w", "the-lagrangian", name="lagrangian"
    )
    proof.step(
        r"\frac{\partial L}{\partial w} = 2 S w - 2 \mu w - \sum_{j=1}^{k-1} \beta_j u_j",
        "S-symmetric",
        name="gradient",
    )
    proof.assume(r"\frac{\partial L}{\partial w} = 0", "stationarity")
    proof.step(
        r"\beta_j = 2 u_j^T S w = 2 \lambda_j u_j^T w = 0, \quad j = 1, \dots, k - 1",
        *("multiply-by-axis", "the-eigenequation", ""),
    )
    proof.step(r"S w = \mu w", "the-eigenequation", name="eigenequation")

    proof.section("deflation")
    proof.say("kth-deflation")
    proof.define(r"D = S - \sum_{j=1}^{k-1} \lambda_j u_j u_j^T", name="deflated")
    proof.step(r"D u_j = 0, \quad j = 1, \dots, k - 1", "earlier-removed")
    proof.step(r"D u_j = \lambda_j u_j, \quad j = k, \dots, p", "later-unchanged")
    proof.step(r"D = \sum_{j=k}^p \lambda_j u_j u_j^T", "spectral-sum")
    proof.say("kth-end")
