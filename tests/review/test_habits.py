"""Ways of writing that are easy to misread, each beside what a misreading would do to it."""

import pytest

SQUARES = r"Let $A, B \in \mathbb{R}^{p \times p}$ and $u, v \in \mathbb{R}^p$. "
NO_FAULT = [
    r"Let $A \in \mathbb{R}^{m \times n}$ and $b \in \mathbb{R}^m$. Then $$A A^- b = b$$",
    r"Let $A \in \mathbb{R}^{m \times n}$ and $b \in \mathbb{R}^m$. Then $$A A^\sharp b = b$$",
    r"$$f(x) = x^2$$ So $$w = E[x x^T]^{-1} E[x f(x)] = E[x^2]^{-1} E[x^3]$$",
    r"$$f = \|A - C R\|_F^2$$ $$\nabla_C f = -2 (A - C R) R^T = \mathbf{O}_{m \times k}$$",
    r"$$s = \sqrt{\sigma^2 + 0} = \sqrt{\sigma^2} = \sigma$$",
    r"$$z = N_1 (1 - N_1 / N) = N_1 - N_1^2 / N = N_1 N_2 / N$$",
    SQUARES + r"$$z = \arg\min_u (\beta u^T u + a v^T u) = \arg\min_u (u^T u + \frac{a}{\beta} v^T u)$$",
    r"Let $C \in \mathbb{R}^{p \times q}$ and $D \in \mathbb{R}^{p \times r}$. Thus $C = D$.",
    r"Let $x \in \mathbb{R}^d$ and $z \in \mathbb{R}^q$. There are $$q = 2 d = 10$$",
    r"Let $X \in \mathbb{R}^{n \times p}$. Where $X$ happens to be square, $$X^{-1} X = I$$",
    r"We use the summation convention. $$\delta_{kk} = 4$$",
    r"Let $U \in \mathbb{R}^{p \times q}$ have orthonormal columns. If $q = p$, then $$U U^T = I$$",
    r"Let $Z$ be a coin's toss. Since it is either nought or one, $$Z^3 = Z$$",
    r"$P$ も $Q$ も $0$ でない普通の実数なので $$(P Q)^{-1} = P^{-1} Q^{-1}$$",
    r"In floating-point arithmetic, $$10^{20} + 1 = 10^{20}$$",
    r"If they were equal, the last row would read $$2 = 7$$",
    r"Let $G(t)$ be a rotation. $$G(t)^T = G(-t)$$",
    r"$$\pi = (1/3, 2/3)$$",
    r"$$L(\theta) = -\frac12 \sum_i (y_i - \theta)^2 + \text{const}$$",
    r"The gradient step is $$w = w - \eta g$$",
    r"$$D(p \| q) \ge 0$$",
    r"$$J_n := (\delta_{ij})$$",
    "$$M = (1, 2)$$ $$N = 2 M$$\n\nAnother one: $$M = (5, 6)$$ $$N = 2 M = (10, 12)$$",
]
VERIFIED = [
    r"Let $C(W) = W W^T + s I$. For any orthogonal $R$, $$C(W R) = W R R^T W^T + s I = C(W)$$",
    r"Let $\operatorname{Cov}(x) = \Sigma$ and $y_i = e_i' x$. $$\operatorname{Cov}(y_i, y_j) = e_i' \Sigma e_j$$",
    r"$$f = [u^T \ v^T] \begin{pmatrix} u \\ v \end{pmatrix} = u^T u + v^T v$$",
    r"Let $x \in \mathbb{R}^p$. $$x - x = 0_p$$",
    r"Let $x \in \mathbb{R}^p$. $$(1, 0, \dots, 0) \, x = x_1$$",
    r"Let $A \in \mathbb{R}^{2 \times 2}$. $$\det A = A_{1 1} A_{2 2} - A_{1 2} A_{2 1}$$",
    "$$Q = \\begin{pmatrix} 4 & 1 \\\\ 2 & 3 \\end{pmatrix}$$\n\n# Theory\n\n"
    r"Let $b \in \mathbb{R}^n$. $$(Q b)^T (Q b) = b^T Q^T Q b$$",
    SQUARES + r"$$\begin{aligned} A (u + v) &= A (v + u) \\ \text{Expanding:} &= A v + A u \end{aligned}$$",
    SQUARES + r"Let $C \in \mathbb{R}^{p \times p} = A B$. Then $$C^T = B^T A^T$$",
    SQUARES + "$$(A u, v) = (u, A^T v)$$",
    SQUARES + "$A$ and $B$ are both diagonal and of one size. $$A B = B A$$",
    SQUARES + r"$$\sum_k A(i, k) B(k, j) = (A B)(i, j)$$",
    SQUARES + r"$$\nabla_u (v^T u) = v$$ $$\nabla (u^T u) = 2 u$$",
    r"$$\frac12 z^T z = \frac12 (X w)^T (X w)$$",
    r"Solve the system $$x + y = 3$$ $$x - y = 1$$ Adding them gives $$2 x = 4$$",
    r"Let $x$ be a random variable and $c$ a scalar constant. $$E(c x) = c E(x)$$",
    r"$S$ is symmetric. $$g(w) = w^T S w - \mu w^T w$$ $$\frac{\partial g}{\partial w_i} = 0 \Rightarrow S w = \mu w$$",
]
FOUND = [
    SQUARES + r"$$f(u) = u^T u - 2 v^T u$$ $$\nabla_u f = 2 u - 2 v$$ and setting this to zero $$2 u + 2 v = 0$$",
    SQUARES + r"$$\arg\min_u (u^T A u - v^T u + v^T v) = \arg\min_u u^T A u$$",
    SQUARES + r"$$\arg\min_u (v^T v - u^T A u) = \arg\min_u u^T A u$$",
    SQUARES + r"We use the numerator layout. $$\frac{\partial (A u)}{\partial u} = A^T$$",
    SQUARES + r"We do not assume that $A$ is symmetric. $$\nabla_u (u^T A u) = 2 A u$$",
    SQUARES + r"$A$ is nearly diagonal. $$\operatorname{tr}(A^T A) = \sum_{i=1}^p A_{ii}^2$$",
    SQUARES + "外积满足 $$u v^T = v u^T$$",
    r"两个向量分别为 $$a = (1, 2)^T, \quad b = (3, 4)^T$$ 内积为 $$a^T b = 12$$",
]
NOT_VERIFIED = [
    r"$$g = \frac{\partial h_\theta(x)^2}{\partial \theta_j} = 7 \frac{\partial h_\theta(x)}{\partial \theta_j}$$",
    r"$$s = a_1 + a_2 + \dots + a_n + a_1 = \sum_{i=1}^n a_i$$",
    r"$$s = a_1 + a_3 + \dots + a_n = a_1 + \sum_{i=2}^n a_i$$",
    r"$$s = b + a_2 + a_4 + \dots + a_n = b + \sum_{i=2}^n a_i$$",
    r"$$s = a_1 + \dots + a_{n-2} + a_n = \sum_{i=1}^n a_i$$",
    r"Let $x \in \mathbb{R}^p$. $$(1, 0, \dots, 1) \, x = x_1$$",
    "$$f(x)^2 = f(x^2)$$",
    r"Let $z \in \mathbb{C}$. $$|z|^2 = z^2$$",
    r"$$\text{const} \cdot a = \text{const} \cdot b$$",
]


@pytest.mark.parametrize("text", NO_FAULT)
def test_it_is_no_fault(reviewed, text):
    report = reviewed(text)
    assert report.steps and not report.faults


@pytest.mark.parametrize("text", VERIFIED)
def test_it_is_verified(last, text):
    assert last(text).verdict in ("proved", "conditional")


@pytest.mark.parametrize("text", FOUND)
def test_it_is_found(last, text):
    assert last(text).code


@pytest.mark.parametrize("text", NOT_VERIFIED)
def test_it_is_not_verified(last, text):
    assert last(text).verdict not in ("proved", "conditional")


def test_where_numbers_may_be_complex_a_modulus_is_not_taken_for_granted(last):
    assert last(r"Eigenvalues may be complex. $$|\lambda|^2 = \lambda^2$$").needs[0] == "the numbers are real"


def test_dots_after_a_break_in_the_pattern_are_a_guess(last):
    step = last(r"Let $a_i \in \mathbb{R}$. $$a_1 - a_2 + a_3 + \dots + a_n = a_1 - a_2 + \sum_{i=3}^n a_i$$")
    assert step.needs == ("the dots carry on from a_3",)


def test_a_scaled_objective_is_not_refuted(last):
    left, right = r"\frac{\beta}{2} u^T u + a v^T u", r"\frac12 u^T u + \frac{a}{\beta} v^T u"
    step = last(rf"$$z = \arg\min_u [{left}] = \arg\min_u [{right}]$$")
    assert step.verdict != "refuted"


def test_a_zero_vector_mends_no_proportion(last):
    assert not last(SQUARES + r"$w = m_2 - m_1$ leads to $$u \propto A (m_2 - m_1)$$").suggestion


def test_a_term_that_a_constraint_fixes_may_be_dropped(last):
    assert not last(SQUARES + r"$$\arg\max_{u^T u = 1} (u^T A u + 3 u^T u) = \arg\max_{u^T u = 1} u^T A u$$").code


def test_a_wrong_eigenvalue_gets_no_repair(last):
    step = last(r"$$M = \begin{pmatrix} 5 & 2 \\ 2 & 2 \end{pmatrix}$$ The smaller eigenvalue is $\lambda_2 = 2$.")
    assert (step.verdict, step.suggestion) == ("refuted", "")


def test_a_row_that_no_edit_mends_is_refuted_where_its_chain_vouches_for_it(last):
    assert last(r"$$(t - 3)^2 = (t - 3)(t - 3) = t^2 - 5 t + 7$$").verdict == "refuted"
