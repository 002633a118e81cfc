"""The variance along a direction is a quadratic form in the covariance matrix."""

from ..blackboard import Blackboard


def derive(proof: Blackboard) -> None:
    proof.given(r"x_i \in \mathbb{R}^p", r"w \in \mathbb{R}^p")
    proof.divisor_is_positive()
    proof.example({"x_i": "samples", "w": "axis 1"})
    proof.say("variance-intro")
    proof.define(r"\bar x = \frac{1}{n} \sum_{i=1}^n x_i", "the-mean", name="mean")
    proof.step(r"\sum_{i=1}^n (x_i - \bar x) = \sum_{i=1}^n x_i - n \bar x = 0", "split-sum", "by-mean", name="centred")
    proof.say("variance-matrix")
    if proof.columns:
        proof.define(r"X^T = \begin{pmatrix} x_1 - \bar x & \cdots & x_n - \bar x \end{pmatrix}")
    else:
        proof.define(r"X = \begin{pmatrix} (x_1 - \bar x)^T \\ \vdots \\ (x_n - \bar x)^T \end{pmatrix}")
    proof.define(r"S = \frac{1}{\nu} X^T X", "the-covariance", name="S")
    proof.step(
        r"S = \frac{1}{\nu} \sum_{i=1}^n (x_i - \bar x)(x_i - \bar x)^T", "outer-products", name="outer-products"
    )
    proof.step(r"S_{jk} = \frac{1}{\nu} \sum_{i=1}^n X_{ij} X_{ik}", "entry-is-covariance")
    proof.say("variance-scores")
    proof.define(r"z_i = w^T (x_i - \bar x)", "the-score", name="score")
    proof.step(r"\sum_{i=1}^n z_i = w^T \sum_{i=1}^n (x_i - \bar x) = 0", "linearity", "data-centred")
    proof.define(
        r"\operatorname{Var}(X w) := \frac{1}{\nu} \sum_{i=1}^n z_i^2", "scores-mean-zero", name="variance-of-scores"
    )
    proof.step(
        r"\operatorname{Var}(X w) = \frac{1}{\nu} (X w)^T (X w) = w^T (\frac{1}{\nu} X^T X) w = w^T S w",
        *("scores-are-entries", "transpose-product", "definition-S"),
        name="variance",
    )
    proof.say("variance-properties")
    proof.step(r"S^T = \frac{1}{\nu} (X^T X)^T = S", "definition-S", "transpose-product", name="symmetric")
    proof.step(r"w^T S w = \frac{1}{\nu} \|X w\|^2 \ge 0", "as-above", "squares", name="semi-definite")
