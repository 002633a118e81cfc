"""Sections from beyond plain PCA, with no directives: right as they stand, and with one slip."""

import pytest

SHAPES = r"Let $F, G \in \mathbb{R}^{m \times m}$, $u, v \in \mathbb{R}^m$ and $t \in \mathbb{R}$." + "\n\n"


@pytest.mark.parametrize(
    ("right", "old", "new"),
    [
        (r"\det(t F G) = t^m \det(F) \det(G)", "t^m", "t"),
        (r"\log\det(t F) = m \log t + \log\det F", r"m \log t", r"\log t"),
        (r"\|F \otimes G\|_F = \|F\|_F \|G\|_F", r"\|F\|_F \|G", r"\|F\|_F + \|G"),
        (r"\|u + v\|^2 = u^T u + 2 u^T v + v^T v", "+ 2 u", "- 2 u"),
        (r"\operatorname{vec}(F G) = (G^T \otimes I) \operatorname{vec}(F)", "G^T", "G"),
        (r"u^T u - \sum_{i=1}^k u_i^2 = \sum_{i=k+1}^m u_i^2", "k+1", "k"),
    ],
)
def test_a_slip_is_refuted(verdicts, right, old, new):
    assert set(verdicts(f"{SHAPES}$${right}$$\n")) <= {"proved", "conditional"}
    assert verdicts(f"{SHAPES}$${right.replace(old, new)}$$\n")[-1] == "refuted"


def test_a_letter_that_is_not_declared_may_still_be_symmetric(verdicts):
    assert "refuted" not in verdicts(r"$$\frac{\partial}{\partial X} \operatorname{tr}(F X) = F$$")


def test_prose_may_give_a_size_that_is_a_sum(verdicts):
    assert verdicts(r"Let $M$ be an $(n+1) \times (n+1)$ matrix. Then $$\det(2 M) = 2^{n+1} \det M$$") == ["proved"]


def test_a_sum_over_a_set_counts_its_members(last):
    step = last(
        r"Let $x_i \in \mathbb{R}^p$ and $m_k = \frac{1}{N_k} \sum_{i \in C_k} x_i$. "
        r"So $$\sum_{i \in C_k} (x_i - m_k) = 0$$"
    )
    assert step.verdict == "conditional" and "N is the size of C_k" in step.needs


def test_orthonormal_eigenvectors_do_not_make_their_matrix_orthogonal(last):
    step = last(r"Let $F$ be a symmetric $m \times m$ matrix with orthonormal eigenvectors. Then $$F^T F F = F$$")
    assert step.verdict != "proved" and not any("eigenvectors" in need for need in step.needs)


def test_factors_in_the_wrong_order_are_ill_shaped(verdicts):
    text = r"Let $X \in \mathbb{R}^{n \times p}$ and $G = X^T X + P$. "
    text += r"Let $Z \in \mathbb{R}^{n \times p}$. So $$Z = G^{-1} X$$"
    assert verdicts(text)[-1] == "ill-shaped"
