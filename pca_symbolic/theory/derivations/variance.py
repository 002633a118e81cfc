"""The variance along a direction is a quadratic form in the covariance matrix."""

from ..blackboard import Blackboard
from ..settings import samples


def derive(proof: Blackboard) -> None:
    proof.say("variance-intro")
    with proof.result("variance", samples):
        proof.given(r"w \in \mathbb{R}^p")
        proof.example({"w": "axis 1"})
        if proof.columns:
            proof.define(r"X^T = \begin{pmatrix} x_1 - \bar x & \cdots & x_n - \bar x \end{pmatrix}", "centred-data")
        else:
            rows = r"\begin{pmatrix} (x_1 - \bar x)^T \\ \vdots \\ (x_n - \bar x)^T \end{pmatrix}"
            proof.define(f"X = {rows}", "centred-data")
        proof.define(r"z_i = w^T (x_i - \bar x)", "the-score", name="score")
        proof.define(
            r"\operatorname{Var}(X w) := \frac{1}{\nu} \sum_{i=1}^n z_i^2", "the-variance", name="variance-of-scores"
        )
        proof.say("variance-centred")
        proof.step(r"\sum_{i=1}^n (x_i - \bar x) = \sum_{i=1}^n x_i - n \bar x = 0", "split-sum", name="centred")
        proof.step(r"\sum_{i=1}^n z_i = w^T \sum_{i=1}^n (x_i - \bar x) = 0", "linearity", result=True)
        proof.say("variance-matrix")
        proof.step(r"S = \frac{1}{\nu} X^T X", "outer-products", name="outer-products", result=True)
        proof.step(r"S_{jk} = \frac{1}{\nu} \sum_{i=1}^n X_{ij} X_{ik}", "entry-is-covariance")
        proof.say("variance-scores")
        proof.step(
            r"\operatorname{Var}(X w) = \frac{1}{\nu} (X w)^T (X w) = w^T (\frac{1}{\nu} X^T X) w = w^T S w",
            *("", "transpose-product"),
            name="variance",
            result=True,
        )
        proof.say("variance-properties")
        proof.step(r"S^T = \frac{1}{\nu} (X^T X)^T = S", "", "transpose-product", name="symmetric", result=True)
        proof.step(r"w^T S w = \frac{1}{\nu} \|X w\|^2 \ge 0", "", "squares", name="semi-definite", result=True)
    proof.say("variance-end")
