"""Multiplying by the covariance again and again turns a vector towards the first axis."""

from ..blackboard import Blackboard
from ..settings import spectrum


def derive(proof: Blackboard) -> None:
    proof.say("power-intro")
    with proof.result("powers", spectrum):
        proof.given(r"x \in \mathbb{R}^p", r"k \in \mathbb{N}")
        proof.example({"x": "ones", "k": "3"})
        proof.define("c_j = u_j^T x", "coordinates")
        proof.say("power-each")
        proof.step(r"S^k u_j = \lambda_j^k u_j")
        proof.say("power-expand")
        proof.step(r"x = \sum_{j=1}^p c_j u_j")
        proof.step(r"S^k x = \sum_{j=1}^p c_j S^k u_j = \sum_{j=1}^p \lambda_j^k c_j u_j", name="power", result=True)

    proof.say("power-rate")
    with proof.result("convergence", spectrum):
        proof.given(r"x \in \mathbb{R}^p", r"p \ge 2")
        proof.example({"x": "ones"})
        proof.define("y = S x", "one-step")
        proof.assume(r"\lambda_j \ge 0, \quad j = 1, \dots, p", "variances")
        proof.say("power-along")
        proof.step(r"u_1^T y = \lambda_1 u_1^T x", name="along", result=True)
        proof.say("power-across")
        proof.define("c_j = u_j^T x")
        proof.step(r"x^T x - (u_1^T x)^2 = \sum_{j=2}^p c_j^2")
        proof.step(r"y^T y - (u_1^T y)^2 = \sum_{j=2}^p \lambda_j^2 c_j^2")
        proof.say("power-compare")
        proof.step(r"\lambda_j^2 \le \lambda_2^2, \quad j = 2, \dots, p")
        proof.step(r"\sum_{j=2}^p (\lambda_2^2 - \lambda_j^2) c_j^2 \ge 0")
        proof.step(r"y^T y - (u_1^T y)^2 \le \lambda_2^2 (x^T x - (u_1^T x)^2)", name="across", result=True)
    proof.say("power-end")
