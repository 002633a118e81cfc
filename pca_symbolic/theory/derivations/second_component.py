"""The second component is an eigenvector too, and the maximum among directions orthogonal to the first."""

from ..blackboard import Blackboard


def derive(proof: Blackboard) -> None:
    proof.data_matrix()
    proof.given(r"w_1, w_2 \in \mathbb{R}^p", r"\lambda_1, \lambda_2, \beta \in \mathbb{R}")
    proof.example({"X": "centred", "w_1": "axis 1", "w_2": "axis 2", r"\beta": "0"})
    proof.example({r"\lambda_1": "eigenvalue 1", r"\lambda_2": "eigenvalue 2"})
    proof.say("second-intro")
    proof.define(r"S = \frac{1}{\nu} X^T X", "the-covariance", name="S")
    proof.assume(r"S w_1 = \lambda_1 w_1", "first-component")
    proof.assume("w_1^T w_1 = 1", "unit-length")
    proof.say("second-constraints")
    proof.assume("w_2^T w_2 = 1", "unit-length")
    proof.assume("w_1^T w_2 = 0", "orthogonal")
    proof.define(
        r"L(w_2) = w_2^T S w_2 - \lambda_2 (w_2^T w_2 - 1) - \beta w_1^T w_2", "the-lagrangian", name="lagrangian"
    )
    proof.step(
        r"\frac{\partial L}{\partial w_2} = 2 S w_2 - 2 \lambda_2 w_2 - \beta w_1", "S-symmetric", name="gradient"
    )
    proof.assume(r"\frac{\partial L}{\partial w_2} = 0", "stationarity")
    proof.say("second-multiplier")
    proof.step(
        r"\beta = 2 w_1^T S w_2 - 2 \lambda_2 w_1^T w_2 = 2 (S w_1)^T w_2 = 2 \lambda_1 w_1^T w_2 = 0",
        *("first-unit", "symmetric-orthogonal", "first-component", "orthogonal"),
        name="multiplier",
    )
    proof.step(r"S w_2 = \lambda_2 w_2", "the-eigenequation", name="eigenequation")
    proof.step(r"w_2^T S w_2 = \lambda_2", "unit-length", name="variance")
    proof.say("second-uncorrelated")
    proof.step(
        r"\frac{1}{\nu} (X w_1)^T (X w_2) = w_1^T S w_2 = \lambda_2 w_1^T w_2 = 0",
        *("definition-S", "the-eigenequation", "orthogonal"),
        name="uncorrelated",
    )

    proof.section("which-eigenvector", fresh=True)
    proof.given(r"S \in \mathbb{R}^{p \times p}", r"w \in \mathbb{R}^p", "S = S^T", r"p \ge 2")
    proof.example({"S": "covariance", "w": "last axis", "u_j": "axes", r"\lambda_j": "eigenvalues"})
    proof.say("second-spectral")
    proof.spectral()
    proof.assume("w^T w = 1", "unit-length")
    proof.assume("u_1^T w = 0", "orthogonal")
    proof.step(r"\sum_{j=1}^p (u_j^T w)^2 = 1", "basis")
    proof.step(r"w^T S w = \sum_{j=1}^p \lambda_j (u_j^T w)^2", "spectral-sum")
    proof.step(
        r"\lambda_2 - w^T S w = \sum_{j=2}^p (\lambda_2 - \lambda_j) (u_j^T w)^2 \ge 0",
        *("first-term-zero", "descending"),
        name="maximum",
    )
    proof.step(r"u_2^T S u_2 = \lambda_2", "attained")
    proof.say("second-end")
