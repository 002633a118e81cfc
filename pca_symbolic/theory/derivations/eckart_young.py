"""No matrix of rank q is nearer to the data than their projection on the first q axes."""

from ..blackboard import Blackboard


def derive(proof: Blackboard) -> None:
    proof.say("eckart-intro")
    with proof.result("eckart-young"):
        proof.data_matrix()
        proof.given(r"Z \in \mathbb{R}^{n \times q}", r"V \in \mathbb{R}^{p \times q}", r"q \le p")
        proof.example({"Z": "first variables", "V": "coordinate axes", "q": "kept"})
        proof.example({"u_j": "axes", r"\lambda_j": "squared singular values", "X": "centred"})
        proof.define("G = X^T X")
        proof.spectral("G")
        proof.define(r"U = \begin{pmatrix} u_1 & \cdots & u_q \end{pmatrix}")
        proof.assume("V^T V = I_q", "orthonormal-columns")
        proof.say("eckart-split")
        proof.step(r"\|X - Z V^T\|_F^2 = \|X - X V V^T\|_F^2 + \|Z - X V\|_F^2 \ge \|X - X V V^T\|_F^2", "", "squares")
        proof.say("eckart-weights")
        proof.define(r"c_j = \|V^T u_j\|^2")
        proof.step(r"1 - c_j = \|u_j - V V^T u_j\|^2")
        proof.step(r"c_j \le 1")
        proof.step(r"\sum_{j=1}^p c_j = q")
        proof.say("eckart-trace")
        proof.step(
            r"\|X - Z V^T\|_F^2 \ge \|X - X V V^T\|_F^2"
            r"= \operatorname{tr}(G) - \operatorname{tr}(V^T G V) = \sum_{j=1}^p \lambda_j (1 - c_j)"
            r"= \sum_{j=q+1}^p \lambda_j + \sum_{j=1}^q (\lambda_j - \lambda_q)(1 - c_j)"
            r"+ \sum_{j=q+1}^p (\lambda_q - \lambda_j) c_j \ge \sum_{j=q+1}^p \lambda_j",
            name="bound",
            result=True,
        )
        proof.say("bound-attained")
        proof.step("U^T U = I_q")
        proof.step(
            r"\|X - X U U^T\|_F^2 = \operatorname{tr}(G) - \operatorname{tr}(U^T G U)"
            r"= \sum_{j=q+1}^p \lambda_j",
            name="least-error",
            result=True,
        )
    proof.say("eckart-end")
