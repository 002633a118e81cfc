"""PCA is the change of basis that makes the covariance diagonal."""

from ..blackboard import Blackboard


def derive(proof: Blackboard) -> None:
    proof.say("diagonalisation-intro")
    with proof.result("change-of-basis"):
        proof.data_matrix()
        proof.given(r"P \in \mathbb{R}^{p \times p}")
        proof.example({"X": "centred", "P": "axes in rows"})
        proof.define(r"C = \frac{1}{\nu} X^T X", "the-covariance", name="C")
        proof.define("Y = P X^T" if proof.columns else "Y = X P^T", "new-coordinates", name="Y")
        proof.define(rf"D = \frac{{1}}{{\nu}} {'Y Y^T' if proof.columns else 'Y^T Y'}", "their-covariance", name="D")
        proof.say("diagonalisation-substitute")
        proof.step(
            r"D = \frac{1}{\nu} (P X^T)(P X^T)^T = P (\frac{1}{\nu} X^T X) P^T = P C P^T",
            *("", "transpose-product"),
            name="change-of-basis",
            result=True,
        )

    proof.say("diagonalisation-goal")
    with proof.result("orthogonal"):
        proof.given(r"C \in \mathbb{R}^{p \times p}", r"u, v \in \mathbb{R}^p", r"\alpha, \beta \in \mathbb{R}")
        proof.given("C = C^T")
        proof.example({"C": "covariance", "u": "axis 1", "v": "axis 2"})
        proof.example({r"\alpha": "eigenvalue 1", r"\beta": "eigenvalue 2"})
        proof.assume(r"C u = \alpha u")
        proof.assume(r"C v = \beta v")
        proof.assume(r"\alpha \ne \beta")
        proof.say("diagonalisation-pair")
        proof.step(r"\alpha u^T v = (C u)^T v = u^T (C v) = \beta u^T v", "", "C-symmetric")
        proof.say("diagonalisation-differ")
        proof.step("u^T v = 0", name="orthogonal", result=True)

    proof.say("diagonalisation-spectral")
    with proof.result("diagonal"):
        proof.given(r"C \in \mathbb{R}^{p \times p}", "C = C^T")
        proof.example({"C": "covariance", "e_j": "axes", r"\lambda_j": "eigenvalues"})
        proof.spectral("C", "e")
        proof.define(r"E = \begin{pmatrix} e_1 & \cdots & e_p \end{pmatrix}")
        proof.define(r"\Lambda = \operatorname{diag}(\lambda_1, \dots, \lambda_p)")
        proof.define("P = E^T", "eigenvectors-in-rows")
        proof.say("gather-columns")
        proof.step("E^T E = I")
        proof.step(r"C E = E \Lambda")
        proof.say("therefore")
        proof.step(r"P C P^T = E^T E \Lambda = \Lambda", name="diagonal", result=True)
    proof.say("diagonalisation-done")

    with proof.result("plane"):
        proof.given(r"a, b, c, s, t, \theta \in \mathbb{R}")
        proof.example({"a": "s11", "b": "s12", "c": "s22", "s": "2", "t": "1/2", r"\theta": "angle"})
        proof.define(r"C = \begin{pmatrix} a & b \\ b & c \end{pmatrix}", name="C in the plane")
        proof.define(r"A = \begin{pmatrix} s & 0 \\ 0 & t \end{pmatrix}", "a-scaling", name="scaling")
        rotation = r"\begin{pmatrix} \cos \theta & \sin \theta \\ -\sin \theta & \cos \theta \end{pmatrix}"
        proof.define(f"R = {rotation}", "a-rotation", name="rotation")
        proof.say("diagonalisation-plane")
        proof.step(r"A C A^T = \begin{pmatrix} s^2 a & s t b \\ s t b & t^2 c \end{pmatrix}", result=True)
        proof.say("diagonalisation-rotation")
        proof.step("R R^T = I_2")
        proof.step(r"\operatorname{tr}(R C R^T) = a + c", result=True)
        proof.step(r"(R C R^T)_{12} = b \cos 2 \theta - \frac{a - c}{2} \sin 2 \theta", "double-angle", result=True)
    proof.say("diagonalisation-end")
