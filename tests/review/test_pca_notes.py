"""Ways of writing that are usual in notes on PCA. Each has a right form, and a slip in the place of the bars."""

import re

import pytest

MATRIX = r"$$C = \begin{pmatrix} 5 & 2 \\ 2 & 2 \end{pmatrix}$$"
"""Its trace is 7 and its determinant 6, so its eigenvalues are 6 and 1, with the vectors (2, 1) and (1, -2)."""
DATA = r"Let $X \in \mathbb{R}^{n \times p}$, $w \in \mathbb{R}^p$ and $x_i \in \mathbb{R}^p$. "
BASIS = r"Let $U \in \mathbb{R}^{p \times p}$ with $U^T U = I$, let $\Lambda$ be a diagonal matrix, and let "
CASES = {
    "roots under a later step": MATRIX
    + "\n\n## Step 1\n\n"
    + r"$$\det(C - \lambda I) = 0 \Rightarrow \lambda = 6, «1|2»$$",
    "a pair in a list": MATRIX + "\n\n## Step 2: eigenvectors\n\n" + r"- For $\lambda = 1$: $v = [1, «-2|2»]$",
    "a Lagrangian with no name": r"$S$ is a symmetric matrix. The Lagrangian is $$a^T S a + \mu (1 - a^T a)$$"
    r" Setting its derivative by $a$ to zero gives $$2 S a «-|+» 2 \mu a = 0$$",
    "a first-order condition": r"$$\max_v v^T v - 2 b^T v$$ 一阶必要条件为： $$2 v - «2|3» b = 0$$",
    "a gradient under a constraint": DATA + r"$$\begin{aligned} & \max_w w^T X^T X w \quad s.t. \ w^T w = 1 \\"
    r" & \nabla_w (w^T X^T X w) = «2|4» X^T X w \end{aligned}$$",
    "a gradient that is set to zero": DATA + r"Let $L = w^T X^T X w - \lambda w^T w$."
    r" Set $$\frac{\partial L}{\partial w} = 2 X^T X w «-|+» 2 \lambda w = 0$$",
    "a second Lagrangian": r"$$L(u, a) = u^T u - a$$ Again $$L(v, a, b) = a v^T v + b$$"
    r" $$\frac{\partial L}{\partial v} = «2|3» a v$$",
    "an arrow between problems": DATA + r"$$\min_w \|X w\|^2 \Leftrightarrow «\max|\min»_w -w^T X^T X w$$",
    "a square for a transpose": DATA + r"$$\|X w\|^2 = w^«T|2» X^T X w$$",
    "a member without its index": DATA + r"$$(w^T x_i)^2 = (w^T x_i) (w^T x_i) = w^T x_i «x_i|x»^T w$$",
    "an index that is left over": r"$$\sum_{i=1}^n a_i b_i = \sum_{j=1}^n a_j b_«j|i»$$",
    "the inverse of a diagonalised matrix": BASIS + r"$S = U \Lambda U^T$. Then $$S^{-1} = U \Lambda«^{-1}|» U^T$$",
    "an n that is not given": r"$X = \begin{pmatrix} 1 & 2 \\ -1 & 0 \\ 0 & -2 \end{pmatrix}$ とする。"
    r"$$S = \frac{1}{n«-1|»} X^T X = \begin{pmatrix} 1 & 1 \\ 1 & 4 \end{pmatrix}$$",
    "a decomposition in numbers": MATRIX + r" Let $Q = \frac{1}{\sqrt5} \begin{pmatrix} 2 & -1 \\ 1 & 2 \end{pmatrix}$."
    r" Its spectral decomposition is $$C = Q \begin{pmatrix} «6|5» & 0 \\ 0 & 1 \end{pmatrix} Q^T$$",
    "a gradient in words": DATA + r"The gradient by $w$ is $2 w - 2 x_1$. Setting it to zero gives $$w = «|-»x_1$$",
    "whitening": r"Let $D$ be a diagonal matrix and $C = D$. Then "
    r"$$D^{«-1/2|-1»} C D^{«-1/2|-1»} = D^{«-1/2|-1»} D D^{«-1/2|-1»} = I$$",
    "an eigenequation after a Lagrangian": r"$S$ は対称行列とする。$$L = u^T S u + \lambda (1 - u^T u)$$"
    r" 以上より $$«|2» S u = \lambda u$$",
    "a sum over the samples of a class": r"$$S_1 = \sum_{x \in D_1} (x - m) (x - m)^T$$"
    r" $$\sum_{x \in D_1} (w^T x - w^T m)^2 = \sum_{x \in D_1} w^T (x «-|+» m) (x - m)^T w = w^T S_1 w$$",
    "a delta for a partial": DATA + r"$${\delta \over \delta w} (w^T X^T X w) = «2|3» X^T X w$$",
    "a number after dots": DATA + r"$$\|X w\|^2 = «|2» w^T X^T X w \dots (1)$$",
    "a label of bookdown": DATA + r"$$\|X w\|^2 = «|2» w^T X^T X w (\#eq:sum-1)$$",
    "a unitary matrix that is real": r"$U \in \mathbb{R}^{p \times p}$ is a unitary matrix, and $v \in \mathbb{R}^p$."
    r" $$\|U v\|^2 = v^T U^T U v = «|2» v^T v$$",
    "a ratio as a factor": r"$A$ and $B$ are symmetric. Let $$J(w) = \frac{w^T A w}{w^T B w}$$"
    r" Then $$w^T J (B w) = «|2» w^T A w$$",
    "a vector called d": r"{% mathjax %} \|X d d^T\|_F^2 = «|2» \mathrm{tr}(d d^T X^T X d d^T) {% endmathjax %}",
    "both signs": r"$$\mathrm{tr}(A \pm B) = \mathrm{tr}(A) \pm «|2» \mathrm{tr}(B)$$",
    "roots with both signs": MATRIX + r" Its eigenvalues are $$\lambda = \frac{7 \pm \sqrt{«25|24»}}{2}$$",
    "a matrix that ends a chain": r"Suppose that $$\frac1N Z^T Z = \begin{pmatrix} 5 & 2 \\ 2 & 2 \end{pmatrix}$$"
    r" The eigenvalues are $\lambda_1 = «6|5»$ and $\lambda_2 = 1$.",
    "a root after the eigenvalues are spoken of": MATRIX + r" We want its eigenvalues. So $$\lambda_1 = «6|4»$$",
    "a covariance with a spectrum": r"$x$ is a random vector. Let $\Sigma = U \Lambda U^T$. Then"
    r" $$\mathrm{Var}(a^T x) = E[a^T (x - \mu) (x - \mu)^T a«|^T»] = a^T \Sigma a$$",
    "a gradient with no left side": r"$S$ is symmetric. $$L = v^T S v + \lambda (1 - v^T v) + \eta v^T u$$ This gives"
    r" $$2 S v - 2 \lambda v «+|-» \eta u = 0$$",
    "formulas in backticks": r"Take `$a$`, `$b$`, `$c$` and `$d$`. Then `$$(a + b)^2 = a^2 + «2|3» a b + b^2$$`",
}


def version(text, which):
    return re.sub("«([^|]*)[|]([^»]*)»", rf"\{which}", text)


@pytest.mark.parametrize("text", CASES.values(), ids=CASES)
def test_the_right_form_is_verified(verdicts, text):
    assert {"assumed"} < {"assumed", *verdicts(version(text, 1))} <= {"assumed", "proved", "conditional"}


@pytest.mark.parametrize("text", CASES.values(), ids=CASES)
def test_the_slip_is_shown(verdicts, text):
    assert {"suspect", "refuted", "ill-shaped"} & {*verdicts(version(text, 2))}


@pytest.mark.parametrize(
    "text",
    [
        r"For the point $(4, 1)$, the deviation $= \begin{pmatrix} 4 - 3 \\ 1 - 2 \end{pmatrix} = (1, -1)^T$.",
        DATA + r"$$\frac1n w^T X^T X w \propto \|X w\|^2$$",
        MATRIX + "\n\n## Ridge\n\n" + r"For $\lambda = 3$: $w = [1, 1]$.",
        r"$$c = x y$$ If it is $0$, neither moves. If it is $> 0$, both rise, and if it is $< 0$, one falls.",
        r"$$\frac1m \sum_{k=1}^m X_{ki} X_{kj} = \frac1m X_i^T X_j = \frac1m (X^T X)_{ij}$$",
        r"$a = \begin{pmatrix} 1 \\ 2 \end{pmatrix}$" + "\n\n## Exercise 2\n\n"
        r"$m = \begin{pmatrix} 0 \\ 0 \\ 0 \end{pmatrix}$. Then $$a^T m = 0$$",
        "The mean is\n\n$$m = 3$$\n\nThe first deviation\n$= 1 - 3 = -2$\n",
        MATRIX + r" So $$\begin{pmatrix} 5 x_1 + 2 x_2 \\ 2 x_1 + 2 x_2 \end{pmatrix}"
        r" = 6 \begin{pmatrix} x_1 \\ x_2 \end{pmatrix}$$",
        r"The Lagrangian yields $$\frac{d (w^T S w + \lambda (1 - w^T w))}{d w} = 0$$",
        r"次元縮約を考える。$$\sum_{i=1}^n (a_i + b_i) = \sum_{i=1}^n a_i + \sum_{i=1}^n b_i$$",
    ],
)
def test_it_is_read_without_a_finding(verdicts, text):
    assert set() < {*verdicts(text)} <= {"assumed", "proved", "conditional", "undecided"}


OTHER = r"\begin{pmatrix} 3 & 2 \\ 2 & 0 \end{pmatrix}"
"""C - 2 I, whose eigenvalues are 4 and -1."""


@pytest.mark.parametrize(
    "text",
    [
        MATRIX + rf" Then $$C - 2 I = {OTHER}$$ Its eigenvalues are $$\lambda = 4, «-1|-2»$$",
        MATRIX + rf" Taking 2 from the diagonal gives ${OTHER}$, whose eigenvalues are $$\lambda_1 = «4|5»$$",
        MATRIX + r" Let $B = \begin{pmatrix} 2 & 0 \\ 0 & 2 \end{pmatrix}$. We solve $$\det(C - \lambda B) = 0$$"
        r" The larger eigenvalue is $$\lambda_1 = «3|4»$$",
    ],
)
def test_an_eigenvalue_may_be_that_of_another_matrix_above(last, text):
    assert [last(version(text, k)).verdict for k in (1, 2)] in (["conditional", "refuted"], ["conditional", "suspect"])


def test_words_may_have_made_another_matrix(last):
    assert last(MATRIX + r" We standardise. The eigenvalues are then $$\lambda_1 = 1.63$$").verdict == "suspect"


def test_a_complex_entry_is_not_taken_for_a_real_one(last):
    text = r"The complex matrix $$U = \begin{pmatrix} 0 & i \\ i & 0 \end{pmatrix}$$ has $$U^T U = -I$$"
    assert last(text).verdict in ("unread", "undecided")


def test_a_line_with_the_same_left_side_goes_on_from_the_chain(last):
    step = last(r"Let $Y = P X$. $$C_Y = \frac1n Y Y^T = P (\frac1n X X^T) P^T$$ $$C_Y = P C_X P^T$$")
    assert step.verdict == "conditional" and any(need.startswith("C_X = ") for need in step.needs)


def test_words_may_have_normalised_an_eigenvector(last):
    vector = r"\begin{pmatrix} 2 \\ 1 \end{pmatrix}"
    step = last(MATRIX + f" An eigenvector is $v = {vector}$. Scale it. $$3 v = 3 \\frac{{1}}{{\\sqrt5}} {vector}$$")
    assert step.verdict == "suspect"


def test_a_list_whose_letter_changes_is_pointed_out(last):
    step = last(r"$$W = (w_1, w_2, \dots, x_k)$$")
    assert (step.code, "w_k" in step.reason) == ("broken-pattern", True)


def test_a_few_formulas_in_backticks_are_code(reviewed):
    assert not reviewed(r"Type `$1 + 1 = 3$` to get a formula.").steps


@pytest.mark.parametrize(
    "text",
    [
        "Let $v$ be a unit vector. Then $$v^T v v^T v = 1$$\n\nIn this code $v$ is a vector of length 3. $$v^T v = 1$$",
        MATRIX + "\n\n## Step 2\n\n単位を変え、その結果を改めて $C$ とします。\n\n## Step 3\n\n$$\\det C = 6$$",
        MATRIX + " We now replace $C$ by its square. $$\\det C = 6$$",
        r"Let $t \in \mathbb{R}$. If $t > 0$, then $y = t$. Thus for every real $t$, $$y = t$$",
        "Let $B \\in \\mathbb{R}^{p \\times p}$.\n（1）若 $B = I$，则\n$$B B = I$$\n（2）其他情形下\n$$B B = B$$",
    ],
)
def test_what_words_may_have_changed_proves_nothing(last, text):
    assert last(text).verdict != "proved"


def test_the_vectors_of_one_step_serve_the_next(last):
    steps = "## Step 1\n\n$m = (1, 2)^T$ and $x = (4, 6)^T$.\n\n## Step 2\n\n$$z = m^T (x - m) = {}$$"
    assert [last(steps.format(value)).verdict for value in (11, 16)] == ["proved", "refuted"]


def test_a_characteristic_polynomial_may_be_set_to_zero(verdicts):
    assert verdicts(MATRIX + r"$$|C - \lambda I| = \lambda^2 - 7 \lambda + 6 = 0$$")[-1] == "assumed"


@pytest.mark.parametrize(
    "text",
    [
        r"Take $x = (5, 9)^T$ and subtract the mean, so $x = (1, 3)^T$. Then $\|x\|^2 = 10$.",
        MATRIX + r" Halve it, and also call that $C$. So $\operatorname{tr} C = 3.5$.",
        r"得 $\lambda_1 = 1$，$\lambda_2 = 6$。重新排序后，$\lambda_1 / 7 = 6 / 7$。",
        r"Start from $x = (1, 0)^T$. One round gives $x \approx (1, 0.33)^T$.",
        r"Let $t \in \mathbb{R}$. If $t > 0$, then $$|t| = t$$",
        r"Let $u \in \mathbb{R}^d$. For example, " + MATRIX + r" gives $$u^T C u = 5 u_1^2 + 4 u_1 u_2 + 2 u_2^2$$",
        "Take $v = [4, 5, 6]$.\n\n## Eigenvectors\n\n" + MATRIX + r" We want $$\begin{pmatrix} 5 & 2 \\ 2 & 2"
        r" \end{pmatrix} v = \lambda v$$",
    ],
)
def test_a_value_that_the_text_moves_on_from_raises_no_alarm(verdicts, text):
    assert set() < {*verdicts(text)} <= {"assumed", "proved", "conditional", "undecided"}


def test_what_is_defined_under_words_holds_only_on_them(last):
    assert last("If the data are centred, then $S = X^T X$. Also $$S = X^T X$$").verdict == "conditional"


def test_a_ranking_only_numbers_the_eigenvalues(verdicts):
    assert verdicts(r"固有値を $\lambda_1 \ge \lambda_2 \ge \dots \ge \lambda_p$、その和を $T$ と書く。") == ["assumed"]


@pytest.mark.parametrize(("start", "verdict"), [(2, "conditional"), (1, "suspect")])
def test_the_second_eigenvalue_bounds_only_the_later_ones(last, start, verdict):
    total = rf"\sum_{{j={start}}}^p"
    assert last(rf"$$y = {total} \lambda_j a_j^2 \le \lambda_2 {total} a_j^2$$").verdict == verdict


def test_the_wrong_one_of_several_eigenvalues_is_named(reviewed):
    (fault,) = reviewed(MATRIX + r" Its eigenvalues are $\lambda = 6, 2$.").faults
    assert fault.note == r"it is checked as \det(C - (2) I) = 0"
    # det(C - 2 I) = 3 * 0 - 4
    assert (fault.counterexample["left"], fault.counterexample["values"]) == ("-4", {})


def test_a_concluded_number_must_be_the_given_one(last):
    assert last("Let $a = 2$. Hence $$a = 3$$").verdict == "refuted"


@pytest.mark.parametrize(("title", "proved"), [("Step 2", True), ("Step 2: the general case", False)])
def test_a_matrix_lasts_into_the_next_step_of_its_own_example(last, title, proved):
    assert (last(f"{MATRIX}\n\n## {title}\n\n$$C = C^T$$").verdict == "proved") == proved


def test_what_follows_from_a_wrong_eigenvalue_is_not_proved(verdicts):
    text = MATRIX + r" Its eigenvalues are $\lambda_1 = 4$ and $\lambda_2 = 3$. So $$\lambda_1 \lambda_2 = 12$$"
    assert verdicts(text) == ["assumed", "refuted", "refuted", "conditional"]


@pytest.mark.parametrize(
    "text",
    [
        r"Let $w = (3, 4)^T$ and $x = (1, 2)^T$. Then $$z = w^T x = 11$$ For the next pupil, the marks are 2 and 1, so"
        r" $$z = 3 \times 2 + 4 \times 1 = 10$$",
        MATRIX + r" For the eigenvalue $\lambda = 6$, $$C - \lambda I = \begin{pmatrix} -1 & 2 \\ 2 & -4"
        r" \end{pmatrix}.$$ For the other one, $$C - \lambda I = \begin{pmatrix} 4 & 2 \\ 2 & 1 \end{pmatrix}$$",
        r"Let $S = \frac1n X^T X$. Dividing by $n - 1$ instead gives $$S = \frac{1}{n - 1} X^T X$$",
    ],
)
def test_other_data_in_the_same_letters_are_not_refuted(verdicts, text):
    assert "refuted" not in verdicts(text)


@pytest.mark.parametrize(("digits", "verdict"), [("1.732", "proved"), ("1.733", "suspect"), ("1.7320", "undecided")])
def test_only_a_smaller_last_digit_can_have_been_cut_off(last, digits, verdict):
    assert last(rf"$$\sqrt3 \approx {digits}$$").verdict == verdict
