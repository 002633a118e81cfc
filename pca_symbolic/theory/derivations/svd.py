"""The singular value decomposition of the centred data gives the axes, the eigenvalues and the scores."""

from ..blackboard import Blackboard
from ..settings import data


def derive(proof: Blackboard) -> None:
    proof.say("svd-intro")
    with proof.result("svd", data):
        proof.example({"U": "left vectors", "V": "right vectors", r"\sigma_j": "singular values", "r": "rank"})
        proof.singular_values()
        proof.define(r"e_j = (\delta_{1j}, \dots, \delta_{rj})^T, \quad j = 1, \dots, r")
        proof.define("u_j = U e_j", "left-vector")
        proof.define("v_j = V e_j", "right-vector")
        proof.say("svd-covariance")
        proof.step(r"S = \frac{1}{\nu} V \Sigma U^T U \Sigma V^T = \frac{1}{\nu} V \Sigma^2 V^T", name="covariance")
        proof.say("svd-columns")
        proof.step(r"S V = \frac{1}{\nu} V \Sigma^2")
        proof.step(r"S v_j = \frac{\sigma_j^2}{\nu} v_j", name="eigenequation", result=True)
        proof.say("svd-scores")
        proof.step(r"X V = U \Sigma V^T V = U \Sigma", name="scores", result=True)
        proof.say("svd-dual")
        proof.step(r"X X^T = U \Sigma^2 U^T")
        proof.step(r"X X^T u_j = \sigma_j^2 u_j", name="dual-eigenequation", result=True)
        proof.say("svd-recover")
        proof.step(r"\frac{1}{\sigma_j} X^T u_j = v_j", name="axis-from-dual", result=True)
    proof.say("svd-end")
