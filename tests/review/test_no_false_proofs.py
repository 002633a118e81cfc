"""Steps that a careless reading would prove, beside their true neighbours."""

import pytest

from pca_symbolic import prove

SYMMETRY = "$$x^T A y = y^T A x$$"
VECTORS = r"Let $x, y, w \in \mathbb{R}^p$ and $\lambda \in \mathbb{R}$. "


@pytest.mark.parametrize(
    "formula",
    [
        r"\max_w w^T S v = \max_v w^T S v",
        r"\max_w (w^T A w + w^T B w) = \max_w (w^T A w) + \max_w (w^T B w)",
        r"(\max_w w^T A w) + (\max_w w^T B w) = \max_w (w^T A w + w^T B w)",
        r"\arg\max_w w^T S w \ne \arg\max_w (w^T S w + 1)",
        r"(\arg\max_w w^T S w) + 1 = (\arg\max_w (w^T S w + 1)) + 0",
        r"\arg\max_{w,v} (w^T S w + v^T v) = \arg\max_{w,v} (-w^T S w + v^T v)",
        r"w^T S w + x^T x = 3 w^T S w + x^T x + \text{const}",
        r"\operatorname{tr}(W^T S W) + \|X\|^2 = -\operatorname{tr}(W^T S W) + \|X\|^2 + \text{const}",
        r"w^T S w > w^T S w + \text{const}",
        r"\text{const} \cdot w^T S w = \text{const} \cdot w^T w",
        r"S w = \lambda w \iff w^T S w = \lambda w^T w",
        r"9^{9^9} = 1",
    ],
)
def test_it_is_not_verified(last, formula):
    assert last(f"{VECTORS}$${formula}$$").verdict in ("undecided", "unread", "suspect", "refuted")


@pytest.mark.parametrize(
    "formula",
    [
        r"\max_w \|X w\|^2 = \max_w w^T X^T X w",
        r"\arg\min_w (x^T x - (w^T x)^2) = \arg\max_w (w^T x)^2",
        r"-\operatorname{tr}(W^T S W) + \|X\|^2 = -\operatorname{tr}(W^T S W) + \text{const}",
        r"S w = \lambda w \iff (S - \lambda I) w = 0 \iff 2 S w = 2 \lambda w",
        r"(w' x)' = x' w",
    ],
)
def test_its_neighbour_is_verified(last, formula):
    assert last(f"{VECTORS}$${formula}$$").verdict in ("proved", "conditional")


@pytest.mark.parametrize(
    ("formula", "need"),
    [
        (r"\max_{\|w\|=1} w^T S w = \max_w w^T S w", "the same set"),
        (r"\|A\|_2^2 = \operatorname{tr}(A^T A)", "Frobenius"),
    ],
)
def test_a_loose_reading_is_named(last, formula, need):
    step = last(f"$${formula}$$")
    assert step.verdict == "conditional" and need in step.needs[0]


def test_a_converse_must_hold_too(last):
    assert last(r"Let $x \in \mathbb{R}$. $$x = 2 \iff x^2 = 4$$").verdict in ("conditional", "suspect")


@pytest.mark.parametrize(
    "formula",
    [
        r"\phi(x + y) = \phi(x) + \phi(y)",
        r"\lambda_1(A + B) = \lambda_1(A) + \lambda_1(B)",
        r"L(2 w) = 2 L(w)",
        r"(x^2)' = x^2",
    ],
)
def test_a_function_is_no_factor_and_a_derivative_no_transpose(last, formula):
    assert last(f"$${formula}$$").verdict in ("assumed", "undecided", "unread")


@pytest.mark.parametrize(
    "words",
    [
        "$A$ is a skew-symmetric matrix.",
        "$A$ is an antisymmetric matrix.",
        "$A$ is a block diagonal matrix.",
        "$A$ is approximately diagonal.",
        "$A$ is the cross covariance matrix.",
        "$A$ is a symmetric matrix times $B$.",
        "$B$ and $A$ are symmetric and orthogonal respectively.",
        "$A$は反対称行列である。",
        "$A$は三重対角行列である。",
        "$A$は対称行列とは限りません。",
        "$A$は共分散行列の固有ベクトルを並べた行列である。",
        "$A$是反对称矩阵。",
        "$A$是协方差矩阵的特征向量组成的矩阵。",
    ],
)
def test_words_that_do_not_make_a_matrix_symmetric(last, words):
    assert last(VECTORS + words + SYMMETRY).verdict in ("conditional", "suspect", "refuted")


@pytest.mark.parametrize(
    "words",
    [
        "$A$ is symmetric and positive semi-definite.",
        "$A$ and $B$ are symmetric.",
        "Here $U$ is orthogonal and $A$ diagonal.",
        "$A$と$B$は対称行列である。",
        "$A$、$B$均为对称矩阵。",
    ],
)
def test_words_that_do(last, words):
    assert last(VECTORS + words + SYMMETRY).verdict == "proved"


def test_a_definition_is_not_its_own_proof(last):
    shapes = r"$x_i \in \mathbb{R}^d$, $X = (x_1, \dots, x_m) \in \mathbb{R}^{d \times m}$"
    assert last(shapes).verdict == "assumed"


def test_a_condition_does_not_swallow_a_claim_that_is_spelt_like_it():
    assert prove(r"X = X \forall X = X").verdict in ("proved", "unread")


def test_a_calligraphic_letter_beside_the_plain_one_is_another_symbol():
    given = [r"L, \lambda \in \mathbb{R}", r"\mathcal{L} = L + \lambda"]
    assert not prove(r"\lambda = 0", given)
    assert prove(r"\mathcal{L} - L = \lambda", given)


@pytest.mark.parametrize("letter", "nm")
def test_the_last_eigenvalue_is_not_every_eigenvalue(letter):
    given = [r"\lambda_i \in \mathbb{R}", rf"\lambda_{letter} = 0"]
    assert not prove(r"\lambda_1 = 0", given)
    assert prove(rf"2 \lambda_{letter} = 0", given)


def test_a_rescaling_is_neither_a_slip_nor_a_fact(last):
    assert last("Now replace $w = 2 w$.").verdict in ("assumed", "undecided")
    assert last("Now replace $w = 2 w$. Then $$w^T w + 1 = 1$$").verdict != "proved"


def test_a_member_of_an_orthonormal_family_is_not_zero():
    assert prove(r"u_1^T u_1 \ne 0", [r"u_j \in \mathbb{R}^p", r"u_i^T u_j = \delta_{ij}, i, j = 1, \dots, p"])
