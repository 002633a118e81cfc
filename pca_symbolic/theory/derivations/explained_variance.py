"""The eigenvalues share out the total variance, whichever divisor is used."""

from ..blackboard import Blackboard


def derive(proof: Blackboard) -> None:
    proof.given(
        r"S \in \mathbb{R}^{p \times p}", "S = S^T", r"\operatorname{tr}(S) > 0", r"q \in \mathbb{N}", r"q \le p"
    )
    proof.example({"S": "covariance", "u_j": "axes", r"\lambda_j": "eigenvalues", "q": "kept"})
    proof.say("explained-intro")
    proof.spectral()
    proof.step(
        r"\sum_{j=1}^p S_{jj} = \operatorname{tr}(S) = \operatorname{tr}(\sum_{j=1}^p \lambda_j u_j u_j^T)"
        r"= \sum_{j=1}^p \lambda_j u_j^T u_j = \sum_{j=1}^p \lambda_j",
        *("the-trace", "spectral-sum", "cyclic-trace", "unit-length"),
        name="total",
    )
    proof.say("explained-ratios")
    proof.define(r"r_j = \frac{\lambda_j}{\operatorname{tr}(S)}", "contribution-ratio", name="ratio")
    proof.define(r"c = \sum_{j=1}^q r_j", "cumulative-ratio", name="cumulative")
    proof.step(r"\sum_{j=1}^p r_j = 1", "trace-is-sum")
    proof.step(r"1 - c = \frac{1}{\operatorname{tr}(S)} \sum_{j=q+1}^p \lambda_j", "share-lost", name="lost")

    proof.section("the-divisor")
    proof.given(r"n \in \mathbb{N}", "n > 1")
    proof.say("explained-divisor")
    proof.define(r"B = \frac{n}{n - 1} S", name="unbiased")
    proof.step(r"B u_j = \frac{n}{n - 1} \lambda_j u_j", "same-axes")
    proof.step(
        r"\frac{u_j^T B u_j}{\operatorname{tr}(B)} = \frac{\lambda_j}{\operatorname{tr}(S)} = r_j",
        "factor-cancels",
        "same-ratios",
    )
    proof.say("explained-end")
