"""What several theorems start from."""

from .blackboard import Blackboard


def samples(proof: Blackboard) -> None:
    proof.given(r"x_i \in \mathbb{R}^p")
    proof.divisor_is_positive()
    proof.example({"x_i": "samples"})
    proof.define(r"\bar x = \frac{1}{n} \sum_{i=1}^n x_i", "the-mean", name="mean")
    proof.define(r"S = \frac{1}{\nu} \sum_{i=1}^n (x_i - \bar x)(x_i - \bar x)^T", "the-covariance", name="S")


def data(proof: Blackboard) -> None:
    proof.data_matrix()
    proof.example({"X": "centred"})
    proof.define(r"S = \frac{1}{\nu} X^T X", "the-covariance", name="S")


def spectrum(proof: Blackboard) -> None:
    proof.given(r"S \in \mathbb{R}^{p \times p}", "S = S^T")
    proof.example({"S": "covariance", "u_j": "axes", r"\lambda_j": "eigenvalues"})
    proof.spectral()
