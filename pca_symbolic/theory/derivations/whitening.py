"""Scores over their standard deviations have the identity for their covariance, and so has any rotation of them."""

from ..blackboard import Blackboard
from ..settings import spectrum


def derive(proof: Blackboard) -> None:
    proof.say("whitening-intro")
    with proof.result("whitening", spectrum):
        proof.given(r"Q \in \mathbb{R}^{p \times p}")
        proof.example({"Q": "axes in rows"})
        proof.assume(r"\lambda_j > 0, \quad j = 1, \dots, p", "no-flat-direction")
        proof.assume("Q^T Q = I", "a-rotation")
        proof.define(r"U = \begin{pmatrix} u_1 & \cdots & u_p \end{pmatrix}")
        proof.define(r"\Lambda = \operatorname{diag}(\lambda_1, \dots, \lambda_p)")
        proof.define(r"D = \operatorname{diag}(\frac{1}{\sqrt{\lambda_1}}, \dots, \frac{1}{\sqrt{\lambda_p}})")
        proof.define(r"W = D U^T", "pca-whitening")
        proof.define("Z = U W", "zca-whitening")
        proof.say("gather-columns")
        proof.step("U^T U = I")
        proof.step(r"U^T S U = \Lambda")
        proof.say("whitening-scale")
        proof.step(r"W S W^T = D \Lambda D = I", name="white", result=True)
        proof.say("whitening-rotate")
        proof.step("(Q W) S (Q W)^T = Q Q^T = I", name="rotated", result=True)
        proof.step("Z S Z^T = U U^T = I", name="zca", result=True)
        proof.step(r"Z^T = U D U^T = Z", result=True)
        proof.say("whitening-distance")
        proof.step(r"W^T W S = U D^2 U^T S = U U^T = I", name="inverse", result=True)
    proof.say("whitening-end")
