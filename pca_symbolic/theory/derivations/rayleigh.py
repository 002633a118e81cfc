"""The Rayleigh quotient lies between the extreme eigenvalues, and attains both."""

from ..blackboard import Blackboard


def derive(proof: Blackboard) -> None:
    proof.given(r"S \in \mathbb{R}^{p \times p}", r"x \in \mathbb{R}^p", r"t \in \mathbb{R}")
    proof.given("S = S^T", r"x \ne 0", r"t \ne 0")
    proof.example({"S": "covariance", "x": "ones", "t": "2", "u_j": "axes", r"\lambda_j": "eigenvalues"})
    proof.say("rayleigh-intro")
    proof.define(r"R(x) = \frac{x^T S x}{x^T x}", "the-quotient", name="quotient")
    proof.step(
        r"R(t x) = \frac{t^2 x^T S x}{t^2 x^T x} = R(x)", "substitute", "only-direction", name="scale-invariance"
    )
    proof.step(
        r"\nabla_x R = \frac{2 (x^T x) S x - 2 (x^T S x) x}{(x^T x)^2} = \frac{2}{x^T x} (S x - R(x) x)",
        *("quotient-rule", "definition-R"),
        name="gradient",
    )
    proof.say("rayleigh-spectral")
    proof.spectral()
    proof.step(r"\sum_{j=1}^p u_j u_j^T = I", "basis")
    proof.step(r"S = \sum_{j=1}^p \lambda_j u_j u_j^T", "multiply-by-S", name="spectral-sum")
    proof.say("rayleigh-coordinates")
    proof.define("c_j = u_j^T x")
    proof.step(r"x^T x = \sum_{j=1}^p c_j^2", "basis")
    proof.step(r"x^T S x = \sum_{j=1}^p \lambda_j c_j^2", "spectral-sum")
    proof.say("rayleigh-average")
    proof.step(
        r"\lambda_1 x^T x - x^T S x = \sum_{j=1}^p (\lambda_1 - \lambda_j) c_j^2 \ge 0", "subtract", "first-largest"
    )
    proof.step(
        r"x^T S x - \lambda_p x^T x = \sum_{j=1}^p (\lambda_j - \lambda_p) c_j^2 \ge 0", "subtract", "last-smallest"
    )
    proof.step(r"R(x) \le \lambda_1", "divide-by-length", name="upper-bound")
    proof.step(r"R(x) \ge \lambda_p", "likewise", name="lower-bound")
    proof.say("rayleigh-attained")
    proof.step(r"R(u_1) = u_1^T S u_1 = \lambda_1", "unit-length", "the-eigenequation")
    proof.step(r"R(u_p) = u_p^T S u_p = \lambda_p", "unit-length", "the-eigenequation")
    proof.say("rayleigh-end")
