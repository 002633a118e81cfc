"""The eigenvalues share out the total variance, whichever divisor is used."""

from ..blackboard import Blackboard
from ..settings import spectrum


def derive(proof: Blackboard) -> None:
    proof.say("explained-intro")
    with proof.result("total", spectrum):
        proof.given(r"\operatorname{tr}(S) > 0", r"q \in \mathbb{N}", r"q \le p")
        proof.example({"q": "kept"})
        proof.define(r"r_j = \frac{\lambda_j}{\operatorname{tr}(S)}", "contribution-ratio", name="ratio")
        proof.define(r"c = \sum_{j=1}^q r_j", "cumulative-ratio", name="cumulative")
        proof.say("explained-trace")
        proof.step(
            r"\sum_{j=1}^p S_{jj} = \operatorname{tr}(S) = \operatorname{tr}(\sum_{j=1}^p \lambda_j u_j u_j^T)"
            r"= \sum_{j=1}^p \lambda_j u_j^T u_j = \sum_{j=1}^p \lambda_j",
            *("the-trace", "", "cyclic-trace"),
            name="total",
            result=True,
        )
        proof.say("explained-ratios")
        proof.step(r"\sum_{j=1}^p r_j = 1", result=True)
        proof.step(r"1 - c = \frac{1}{\operatorname{tr}(S)} \sum_{j=q+1}^p \lambda_j", name="lost", result=True)

    proof.say("explained-divisor")
    with proof.result("divisor", spectrum):
        proof.given(r"\operatorname{tr}(S) > 0", r"n \in \mathbb{N}", "n > 1")
        proof.define(r"B = \frac{n}{n - 1} S", name="unbiased")
        proof.say("explained-factor")
        proof.step(r"B u_j = \frac{n}{n - 1} \lambda_j u_j", result=True)
        proof.step(r"\frac{u_j^T B u_j}{\operatorname{tr}(B)} = \frac{\lambda_j}{\operatorname{tr}(S)}", result=True)
