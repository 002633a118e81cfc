"""PCA is the change of basis that makes the covariance diagonal."""

from ..blackboard import Blackboard


def derive(proof: Blackboard) -> None:
    proof.data_matrix()
    proof.given(r"P \in \mathbb{R}^{p \times p}")
    proof.example({"X": "centred", "P": "axes in rows"})
    proof.say("diagonalisation-intro")
    proof.define(r"C = \frac{1}{\nu} X^T X", "the-covariance", name="C")
    proof.define("Y = P X^T" if proof.columns else "Y = X P^T", "new-coordinates", name="Y")
    proof.define(
        r"D = \frac{1}{\nu} Y Y^T" if proof.columns else r"D = \frac{1}{\nu} Y^T Y", "their-covariance", name="D"
    )
    proof.step(
        r"D = \frac{1}{\nu} (P X^T)(P X^T)^T = P (\frac{1}{\nu} X^T X) P^T = P C P^T",
        *("substitute", "transpose-product", "definition-C"),
        name="change-of-basis",
    )
    proof.say("diagonalisation-goal")

    proof.section("orthogonal-eigenvectors", fresh=True)
    proof.given(r"C \in \mathbb{R}^{p \times p}", r"u, v \in \mathbb{R}^p", r"\alpha, \beta \in \mathbb{R}", "C = C^T")
    proof.example(
        {"C": "covariance", "u": "axis 1", "v": "axis 2", r"\alpha": "eigenvalue 1", r"\beta": "eigenvalue 2"}
    )
    proof.say("diagonalisation-pair")
    proof.assume(r"C u = \alpha u")
    proof.assume(r"C v = \beta v")
    proof.assume(r"\alpha \ne \beta")
    proof.step(
        r"\alpha u^T v = (C u)^T v = u^T (C v) = \beta u^T v", "the-eigenequation", "C-symmetric", "the-eigenequation"
    )
    proof.step("u^T v = 0", "eigenvalues-differ", name="orthogonal")

    proof.section("the-basis", fresh=True)
    proof.given(r"C \in \mathbb{R}^{p \times p}", "C = C^T")
    proof.example({"C": "covariance", "e_j": "axes", r"\lambda_j": "eigenvalues"})
    proof.say("diagonalisation-spectral")
    proof.spectral("C", "e")
    proof.define(r"E = \begin{pmatrix} e_1 & \cdots & e_p \end{pmatrix}")
    proof.define(r"\Lambda = \operatorname{diag}(\lambda_1, \dots, \lambda_p)")
    proof.step("E^T E = I", "orthonormal-columns")
    proof.step(r"C E = E \Lambda", "column-by-column")
    proof.define("P = E^T", "eigenvectors-in-rows")
    proof.step(r"P C P^T = E^T E \Lambda = \Lambda", "substitute", "orthonormal-columns", name="diagonal")
    proof.say("diagonalisation-done")

    proof.section("scaling-and-rotation", fresh=True)
    proof.given(r"a, b, c, s, t, \theta \in \mathbb{R}")
    proof.example({"a": "s11", "b": "s12", "c": "s22", "s": "2", "t": "1/2", r"\theta": "angle"})
    proof.say("diagonalisation-plane")
    proof.define(r"C = \begin{pmatrix} a & b \\ b & c \end{pmatrix}", name="C in the plane")
    proof.define(r"A = \begin{pmatrix} s & 0 \\ 0 & t \end{pmatrix}", "a-scaling", name="scaling")
    proof.step(r"A C A^T = \begin{pmatrix} s^2 a & s t b \\ s t b & t^2 c \end{pmatrix}", "multiply-out")
    proof.say("diagonalisation-rotation")
    proof.define(
        r"R = \begin{pmatrix} \cos \theta & \sin \theta \\ -\sin \theta & \cos \theta \end{pmatrix}",
        "a-rotation",
        name="rotation",
    )
    proof.step("R R^T = I_2", "lengths-kept")
    proof.step(r"\operatorname{tr}(R C R^T) = a + c", "total-kept")
    proof.step(r"(R C R^T)_{12} = b \cos 2 \theta - \frac{a - c}{2} \sin 2 \theta", "double-angle")
    proof.say("diagonalisation-end")
