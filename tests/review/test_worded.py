"""Words that give a sign or a letter another meaning, and the shorthand that readers accept."""

import pytest

from pca_symbolic.review.verdicts import FAULTS

LET = r"Let $M, N \in \mathbb{R}^{p \times p}$, $u, v \in \mathbb{R}^p$ and $c \in \mathbb{R}$. "
DATA = r"Let $Z = \begin{pmatrix} 0 & 1 \\ 2 & 5 \end{pmatrix}$. "
RAW, CENTRED = (
    rf" $$Z^T Z = \begin{{pmatrix}} {x} \end{{pmatrix}}$$" for x in (r"4 & 10 \\ 10 & 26", r"2 & 4 \\ 4 & 8")
)


@pytest.mark.parametrize(
    ("gloss", "step"),
    [
        (r"We write $\langle u, v \rangle$ for their covariance.", r"\langle u, v \rangle = u^T v"),
        ("Take any inner product.", r"\langle u, v \rangle = u^T v"),
        (r"Here $\|u\|$ is the weighted length.", r"\|u\|^2 = u^T u"),
        ("Let $I$ be the information matrix.", "u^T I v = u^T v"),
        ("$I$ はフィッシャー情報行列とする。", "u^T I v = u^T v"),
        (r"$\delta_{ij}$ 表示相异度。", r"\sum_{j=1}^p \delta_{ij} u_j = u_i"),
        ("Write $M^+$ for the positive part.", "M M^+ M = M"),
        ("Powers are taken element-wise.", "M^2 = M M"),
        (r"Maps are joined by composition.", r"M \circ N = N \circ M"),
        ("We iterate for $t$ steps.", "(M N)^t = N^t M^t"),
    ],
)
def test_a_sign_that_the_text_explains_otherwise_proves_nothing(last, gloss, step):
    assert last(f"{LET}$${step}$$").verdict == "proved"
    assert last(f"{LET}{gloss}\n\n$${step}$$").verdict == "conditional"


@pytest.mark.parametrize(
    "gloss",
    [
        r"Here $I$ is the $p \times p$ identity matrix, and $\|u\|$ denotes the usual Euclidean norm of $u$.",
        r"ここで $I$ は単位行列、$\|u\|$ はユークリッドノルムを表す。",
        r"其中 $I$ 是单位矩阵，$\|u\|$ 表示欧氏范数。",
    ],
)
def test_its_usual_meaning_changes_nothing(last, gloss):
    assert last(LET + gloss + r" $$u^T I u = \|u\|^2$$").verdict == "proved"


def test_a_superscript_on_a_number_may_be_a_power(last):
    assert last(LET + "$$(c + 1)^T = c + 1$$").verdict == "conditional"


def test_orthogonal_under_a_matrix_is_not_orthogonal(last):
    assert last(LET + "Suppose $u$ and $v$ are $M$-orthogonal. Then $$u^T v = 0$$").verdict != "proved"


@pytest.mark.parametrize(
    "words", ["We centre the columns.", "After subtracting the means,", "データを中心化すると", "零均值化后，"]
)
def test_data_that_words_change_are_no_longer_given(last, words):
    assert last(DATA + words + RAW).verdict == "conditional"
    assert last(DATA + words + CENTRED).verdict == "suspect"


def test_data_stay_where_the_change_is_written_out(last):
    shown = r"We subtract the means: $$Y = Z - \begin{pmatrix} 1 & 3 \\ 1 & 3 \end{pmatrix}$$ Still"
    assert last(DATA + shown + RAW).verdict == "proved"


@pytest.mark.parametrize(
    "words", ["We keep only the first columns of $M$.", "只保留 $M$ 的前几列。", r"After a step, $M \leftarrow M + N$."]
)
def test_a_property_does_not_outlast_a_change(last, words):
    assert last(f"{LET}Suppose $M M^T = I$. {words} Then $$M M^T u = u$$").verdict != "proved"


@pytest.mark.parametrize(
    "text",
    [
        "The two explain $61.5 + 20.0 = 81.5\\%$, and leave $100 - 81.5 = 18.5\\%$.",
        r"$$\frac{3}{3 + 1} = \frac{3}{4} \times 100 = 75\%$$",
        r"Up to an additive constant, $$\|u - M v\|^2 = v^T M^T M v - 2 u^T M v$$",
        r"$$\|u - M v\|^2 = v^T M^T M v - 2 u^T M v$$ where we drop what does not depend on $v$.",
        r"去掉与 $v$ 无关的项，得 $$\|u - M v\|^2 = v^T M^T M v - 2 u^T M v$$",
        r"The factor does not matter, so we omit it: $$G = \frac{1}{p} M^T M = M^T M$$",
        "$$y = M v + c$$",
        r"$$z = \frac{u - v}{v}$$",
        r"$$\begin{pmatrix} 2 \\ 6 \end{pmatrix} - 4 = \begin{pmatrix} -2 \\ 2 \end{pmatrix}$$",
        r"$$\begin{pmatrix} 1.9 \\ 3.2 \end{pmatrix} \approx \begin{pmatrix} 2.1 \\ 3.0 \end{pmatrix}$$",
        r"$$\log 100 = 2$$",
        r"The rest vanish: $$s = \sum_{i=1}^p u_i v_i = \sum_{i=1}^r u_i v_i$$",
        r"The sample variance is $$s^2 = \frac{1}{p - 1} u^T u$$ The other one is $$s^2 = \frac{1}{p} u^T u$$",
        r"Let $x \sim \mathcal{N}(\mu, \sigma)$, with standard deviation $\sigma$. $$E[(x - \mu)^2] = \sigma^2$$",
        r"Let $x$ be a Bernoulli variable. Then $$\operatorname{Var}(x) = E[x^2] - E[x]^2 = E[x] - E[x]^2$$",
        "$$M + M^T = 2 M$$ となるような行列を考える。",
        "$$M + M^T = 2 M$$ が成り立つと仮定する。",
        "$$M + M^T = 2 M$$ 成立的充要条件是对称。",
        r"So $$\operatorname{tr}(I) = p$$",
    ],
)
def test_accepted_shorthand_is_no_fault(reviewed, text):
    assert not [step.latex for step in reviewed(LET + text).steps if step.verdict in FAULTS]


@pytest.mark.parametrize(
    "text",
    [
        "The two explain $61.5 + 20.0 = 82.5\\%$.",
        r"Let $\lambda \in \mathbb{R}$. $$r = M v - \lambda$$",
        "$$G = M + c$$",
        r"$$\ln 100 = 2$$",
        "$$M + M^T = 2 M$$ となる。",
    ],
)
def test_its_neighbours_are_still_faults(reviewed, text):
    assert reviewed(LET + text).faults


def test_gradients_that_are_said_to_be_rows_are_rows(last):
    said = LET + r"Gradients are row vectors here. $$\frac{\partial u^T v}{\partial v} = u%s$$"
    assert (last(said % "^T").verdict, last(said % "").verdict) == ("proved", "suspect")


def test_a_bare_gradient_is_by_the_argument_of_its_function(reviewed):
    report = reviewed(r"$$J(\theta) = \|X \theta - y\|^2$$ $$\nabla J = 2 X^T (X \theta - y)$$ $$\nabla^2 J = X^T X$$")
    assert [step.verdict for step in report.steps[1:]] == ["conditional", "refuted"]


@pytest.mark.parametrize(("matrix", "verdict"), [("M^T N M", "conditional"), ("N", "suspect")])
def test_the_solution_of_a_bare_gradient_is_checked(last, matrix, verdict):
    problem = r"Suppose $N = N^T$. Let $$J(v) = (u - M v)^T N (u - M v)$$ $$\nabla J = -2 M^T N (u - M v)$$"
    assert last(rf"{LET}{problem} Setting it to zero gives $$\hat v = ({matrix})^{{-1}} M^T N u$$").verdict == verdict


def test_a_standard_deviation_in_words_is_squared(last):
    said = r"Let $x$ be a random variable with mean $m$ and standard deviation $s$. $$\operatorname{Var}(3 x) = 9 s%s$$"
    assert last(said % "^2").verdict == "conditional" and last(said % "").code == "wrong-power"


def test_a_hypothesis_in_passing_ties_its_letters(last):
    model = r"The errors have $\operatorname{Cov}(e) = \sigma^2 I$. Let $r = 2 e + b$. $$\operatorname{Cov}(r) = %s I$$"
    assert last(model % r"4 \sigma^2").verdict == "conditional" and last(model % r"(\sigma^2 + 1)").code
