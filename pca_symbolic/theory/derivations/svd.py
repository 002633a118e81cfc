"""The singular value decomposition of the centred data gives the axes, the eigenvalues and the scores."""

from ..blackboard import Blackboard


def derive(proof: Blackboard) -> None:
    proof.data_matrix()
    proof.example(
        {"X": "centred", "U": "left vectors", "V": "right vectors", r"\sigma_j": "singular values", "r": "rank"}
    )
    proof.say("svd-intro")
    proof.singular_values()
    proof.say("svd-columns")
    proof.define(r"e_j = (\delta_{1j}, \dots, \delta_{rj})^T, \quad j = 1, \dots, r")
    proof.define("u_j = U e_j", "left-vector")
    proof.define("v_j = V e_j", "right-vector")
    proof.say("svd-covariance")
    proof.define(r"S = \frac{1}{\nu} X^T X", "the-covariance", name="S")
    proof.step(
        r"S = \frac{1}{\nu} V \Sigma U^T U \Sigma V^T = \frac{1}{\nu} V \Sigma^2 V^T",
        *("substitute", "orthonormal-columns"),
        name="covariance",
    )
    proof.step(r"S V = \frac{1}{\nu} V \Sigma^2", "orthonormal-columns")
    proof.step(r"S v_j = \frac{\sigma_j^2}{\nu} v_j", "column-by-column", name="eigenequation")
    proof.say("svd-scores")
    proof.step(r"X V = U \Sigma V^T V = U \Sigma", "substitute", "orthonormal-columns", name="scores")

    proof.section("dual-problem")
    proof.say("svd-dual")
    proof.step(r"X X^T = U \Sigma^2 U^T", "orthonormal-columns")
    proof.step(r"X X^T u_j = \sigma_j^2 u_j", "column-by-column", name="dual-eigenequation")
    proof.say("svd-recover")
    proof.step(r"\frac{1}{\sigma_j} X^T u_j = v_j", "orthonormal-columns", name="axis-from-dual")
    proof.say("svd-end")
