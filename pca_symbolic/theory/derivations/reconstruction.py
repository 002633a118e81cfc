"""The best q-dimensional fit passes through the mean along the first q axes."""

from ..blackboard import Blackboard


def derive(proof: Blackboard) -> None:
    proof.given(
        r"x_i \in \mathbb{R}^p", r"\mu \in \mathbb{R}^p", r"z_i \in \mathbb{R}^q", r"V \in \mathbb{R}^{p \times q}"
    )
    proof.divisor_is_positive()
    proof.example({"x_i": "samples", r"\mu": "mean", "z_i": "scores", "V": "kept axes", "q": "kept"})
    proof.say("reconstruction-intro")
    proof.assume("V^T V = I_q", "orthonormal-columns")
    proof.define(r"J = \sum_{i=1}^n \|x_i - \mu - V z_i\|^2", "the-error", name="error")
    proof.define("P = I - V V^T", "the-projector", name="projector")
    proof.say("reconstruction-codes")
    proof.step(
        r"\frac{\partial J}{\partial z_i} = -2 V^T (x_i - \mu - V z_i)"
        r"= 2 (z_i - V^T (x_i - \mu)), \quad i = 1, \dots, n",
        *("chain-rule", ""),
        name="gradient",
    )
    proof.step(r"J = \sum_{i=1}^n \|P (x_i - \mu)\|^2 + \sum_{i=1}^n \|z_i - V^T (x_i - \mu)\|^2", "complete-square")
    proof.say("reconstruction-offset")
    proof.define(r"\bar x = \frac{1}{n} \sum_{i=1}^n x_i", "the-mean", name="mean")
    proof.step(
        r"\sum_{i=1}^n \|P (x_i - \mu)\|^2 = \sum_{i=1}^n \|P (x_i - \bar x)\|^2 + n \|P (\bar x - \mu)\|^2",
        "cross-term-zero",
    )
    proof.step(r"J \ge \sum_{i=1}^n \|P (x_i - \bar x)\|^2", "squares", name="bound")
    proof.say("reconstruction-trace")
    proof.define(r"S = \frac{1}{\nu} \sum_{i=1}^n (x_i - \bar x)(x_i - \bar x)^T", "the-covariance", name="S")
    proof.step(
        r"\frac{1}{\nu} \sum_{i=1}^n \|P (x_i - \bar x)\|^2"
        r"= \frac{1}{\nu} \sum_{i=1}^n (\|x_i - \bar x\|^2 - \|V^T (x_i - \bar x)\|^2)"
        r"= \operatorname{tr}(S) - \operatorname{tr}(V^T S V)",
        *("pythagoras-rule", "norm-is-trace"),
        name="trace-form",
    )

    proof.section("ky-fan", fresh=True)
    proof.given(
        r"S \in \mathbb{R}^{p \times p}", r"V \in \mathbb{R}^{p \times q}", "S = S^T", r"q \le p", "V^T V = I_q"
    )
    proof.example({"S": "covariance", "V": "coordinate axes", "u_j": "axes", r"\lambda_j": "eigenvalues", "q": "kept"})
    proof.say("reconstruction-spectral")
    proof.spectral()
    proof.define(r"c_j = \|V^T u_j\|^2", "share-in-subspace")
    proof.step(r"1 - c_j = \|u_j - V V^T u_j\|^2", "pythagoras-rule")
    proof.step(r"c_j \le 1", "squares")
    proof.step(r"\sum_{j=1}^p c_j = \operatorname{tr}(V^T V) = q", "basis", "orthonormal-columns")
    proof.step(r"\operatorname{tr}(V^T S V) = \sum_{j=1}^p \lambda_j c_j", "spectral-sum")
    proof.say("reconstruction-weights")
    proof.step(
        r"\sum_{j=1}^q \lambda_j - \operatorname{tr}(V^T S V)"
        r"= \sum_{j=1}^q (\lambda_j - \lambda_q)(1 - c_j) + \sum_{j=q+1}^p (\lambda_q - \lambda_j) c_j \ge 0",
        *("weights-add-to-q", "each-term"),
        name="ky-fan",
    )
    proof.say("reconstruction-attained")
    proof.define(r"U = \begin{pmatrix} u_1 & \cdots & u_q \end{pmatrix}")
    proof.step("U^T U = I_q", "feasible")
    proof.step(r"\operatorname{tr}(U^T S U) = \sum_{j=1}^q \lambda_j", "attained")
    proof.step(
        r"\operatorname{tr}(S) - \operatorname{tr}(U^T S U) = \sum_{j=q+1}^p \lambda_j",
        "trace-is-sum",
        name="least-error",
    )
    proof.say("reconstruction-end")
