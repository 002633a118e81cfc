"""Slips that a guess or a turn of phrase could hide, and right lines that look like them."""

import pytest

FINDINGS = ("suspect", "refuted", "ill-shaped")
# Each is right with what stands between the two marks, and wrong with the second item in its place.
STEPS = [
    (r"Let $u \ne 0$, and suppose that $u^T y = s\, u^T u$. Solving gives $$s = \frac{u^T y}{\|u\|@^2@}$$", ""),
    (
        r"Let $q(v) = \frac{b^T v}{v^T v}$. Then $$\nabla q(v) = \frac{b\, v^T v - 2 v\, b^T v}{@(v^T v)^2@}$$",
        "v^T v",
    ),
    (
        r"Let $f(\theta) = \|t - A \theta\|^2 + \gamma \|\theta\|^2$. Its gradient is"
        r" $$\nabla f(\theta) = 2 A^T (A \theta - t) + 2 \gamma \theta$$ and it vanishes at"
        r" $$\hat\theta = (A^T A @+@ \gamma I)^{-1} A^T t$$",
        "-",
    ),
    (
        r"Let $U, V$ be random variables, and $a, c$ constants. $$\operatorname{Var}(a U - c V)"
        r" = a^2 \operatorname{Var}(U) + c^2 \operatorname{Var}(V) - @2@ a c \operatorname{Cov}(U, V)$$",
        "",
    ),
    (
        r"Suppose that $\|u\| = 1$, and put $B = C - \mu u u^T$. What is left is"
        r" $\operatorname{tr} B = \operatorname{tr} C @-@ \mu$.",
        "+",
    ),
    (
        "# Parallel\n\nLet $u, v \\in \\mathbb{R}^2$, and suppose that $v = k u$.\n\n# Areas\n\n"
        r"$$q = u_1^2 v_2^2 + u_2^2 v_1^2 - 2 u_1 u_2 v_1 v_2 = (u_1 v_2 - u_2 v_1)@^2@$$",
        "",
    ),
]
RIGHT = [
    r"$$1 - \frac{\alpha}{\alpha + \lambda} = \frac{\lambda}{\alpha + \lambda}$$ The two weights add up to one."
    r" So $$\frac{\alpha^3}{\alpha + \lambda} + \alpha = \alpha^3 + \alpha$$",
    r"$$\frac{w^T S w}{w^T w} = w^T S w$$",
    r"有人写 $(a + b)^2 = a^2 + b^2$，这是错的。",
    r"$(a + b)^2 = a^2 + b^2$ と書きたくなるが、これは誤りである。",
    r"One is tempted by $(a + b)^2 = a^2 + b^2$, but this is wrong.",
    r"$Z$ is $\pm 1$ with equal odds, $W = Z^2$, and so $E[Z] = 0$ and $E[Z W] = E[Z^3] = 0$.",
    r"Let $X \in \mathbb{R}^{p \times p}$. $$\sum_l A(i, l) X(r, l) = \sum_l A(i, l) (X^T)(l, r)$$",
    r"Let $\lambda \in \mathbb{R}$. $$\det\left(\begin{pmatrix} 2 & 1 \\ 1 & 2 \end{pmatrix}"
    r" - \lambda \begin{pmatrix} 1 & 0 \\ 0 & 1 \end{pmatrix}\right) = 0$$",
]


@pytest.mark.parametrize(("text", "wrong"), STEPS)
def test_the_slip_is_shown_and_the_right_line_is_verified(verdicts, text, wrong):
    before, right, after = text.split("@")
    assert verdicts(before + right + after)[-1] in ("proved", "conditional")
    assert verdicts(before + wrong + after)[-1] in FINDINGS


@pytest.mark.parametrize("text", RIGHT)
def test_what_is_right_gets_no_finding(verdicts, text):
    assert not set(verdicts(text)) & set(FINDINGS)


def test_letters_that_are_said_to_be_matrices_are_not_read_as_numbers(verdicts):
    assert verdicts(r"Let $P$ and $Q$ be $m \times m$ matrices. $$e^P e^Q = e^{Q + P}$$")[-1] in FINDINGS
