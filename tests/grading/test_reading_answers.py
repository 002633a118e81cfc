"""Answers as students type them. The expected values are SymPy's, written out separately."""

import contextlib
from fractions import Fraction

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from sympy import Rational as R
from sympy import sqrt

from pca_symbolic import check_answer
from pca_symbolic.numbers.reals import sign
from pca_symbolic.numbers.typed.tokens import UnreadError
from pca_symbolic.teaching.grading.answers import read_answer

h, f = 1 / sqrt(2), 1 / sqrt(5)
SURDS = [62 + 2 * sqrt(61), 62 - 2 * sqrt(61)]
LISTS = [
    (r"\frac{1}{\sqrt2}\begin{pmatrix}1\\1\end{pmatrix}", [h, h]),
    (r"$\dfrac{1}{\sqrt{2}}\left(-1,\ 1\right)^{\mathrm{T}}$", [-h, h]),
    (r"\mathbf{v}_1 = \frac1{\sqrt5}\begin{bmatrix} 1 \\ -2 \\ \end{bmatrix}", [f, -2 * f]),
    (r"\frac{1}{\sqrt 5}\,{}^t(1, 2)", [f, 2 * f]),
    (r"\frac{(1,2)^\top}{\sqrt{5}}", [f, 2 * f]),
    (r"\frac{\sqrt2}{2}\binom{1}{-1}", [h, -h]),
    (r"\frac12, \frac{-3}4", [R(1, 2), R(-3, 4)]),
    (r"\sqrt{\frac{1}{2}}, 2^{-1/2}", [h, h]),
    (r"\frac{6+\sqrt{61}}{\sqrt{122-12\sqrt{61}}}, 3\sqrt(5)", [(6 + sqrt(61)) / sqrt(122 - 12 * sqrt(61)), 3 / f]),
    (r"2\times10^{-7},\; -2^2", [R(2, 10**7), -4]),
    (r"83.3\%, 16.7\,\%", [R(833, 1000), R(167, 1000)]),
    (r"0{,}707, 1{,}2", [R(707, 1000), R(6, 5)]),
    (r"\lambda_{1,2} = 62 \pm 2\sqrt{61}", SURDS),
    (r"\lambda_1 = 2 \quad \lambda_2 = 1e-3", [2, R(1, 1000)]),
    (r"\{2 \text{ and } .4\}", [2, R(2, 5)]),
    ("(1,1)/sqrt(2)", [h, h]),
    ("1/√5 (1, −2)ᵀ", [f, -2 * f]),
    ("1/√5(1 -2)'", [f, -2 * f]),
    ("-1/sqrt(5)*[1; -2]", [-f, 2 * f]),
    ("[1/sqrt(2) -1/sqrt(2)]", [h, -h]),
    ("c(1, 2)/sqrt(5)", [f, 2 * f]),
    ("np.array([1., 2.])/np.sqrt(5)", [f, 2 * f]),
    ("（１／√２，－√２／２）", [h, -h]),
    ("62 ± 2√61", SURDS),
    ("λ = 62∓2√61", SURDS[::-1]),
    ("62 +2√61, 62 -2√61", SURDS),
    ("62±2√61 ≈ 77.62, 46.38", SURDS),
    ("λ1 = 62+2√61 ≒ 77.6、λ2 = 62−2√61 ≒ 46.4。", SURDS),
    ("(3 ± √5)/2", [(3 + sqrt(5)) / 2, (3 - sqrt(5)) / 2]),
    ("λ1 = 2, λ2 = 0.4", [2, R(2, 5)]),
    ("λ₂=0.4; λ₁=2", [2, R(2, 5)]),
    ("lambda1: 2\nlambda2: 0.4", [2, R(2, 5)]),
    ("(λ1, λ2) = (2, 0.4)", [2, R(2, 5)]),
    ("λ2 = λ3 = 3, λ1 = 9", [9, 3, 3]),
    ("y = 80, x = 64", [64, 80]),
    ("英語=80, 数学=64", [64, 80]),
    ("2 0.4", [2, R(2, 5)]),
    ("2,4", [2, 4]),
    ("[1] 2.0 0.4", [2, R(2, 5)]),
    ("v1 =\n\n   0.6\n  -0.8", [R(3, 5), R(-4, 5)]),
    ("[np.float64(2.0), np.float64(0.4)]", [2, R(2, 5)]),
    ("ȳ = 80, x̄ = 64", [64, 80]),
    (r"\mu_y = 80, \mu_{x} = 64", [64, 80]),
    ("第2主成分: 0.4、第1主成分: 2", [2, R(2, 5)]),
    ("λ=2 or λ=0.4", [2, R(2, 5)]),
    ("(1/ルート2, ー1/根号2)T", [h, -h]),
    (r"\frac12(0.8), 3", [R(2, 5), 3]),
    ("2と½", [2, R(1, 2)]),
    ("2×10^-7, 3x10⁻², 2**3", [R(2, 10**7), R(3, 100), 8]),
    ("5/6 = 0.833, 1/6 ≈ 17%", [R(5, 6), R(1, 6)]),
]
PHRASED = [
    ("v", "(0,6; -0,8)", "0.6 -0.8"),
    ("v", "0,707, 0,707", "0.707 0.707"),
    ("v", "(0.707…, -0.707...)", "0.707 -0.707"),
    ("v", "z1 = 0.6x-0.8y", "0.6 -0.8"),
    ("v", "PC1 = -0.8*physics + 0.6*maths", "0.6 -0.8"),
    ("v", r"z_1 = \frac{3}{5}x_1 - \frac{4}{5} x_{2}", "0.6 -0.8"),
    ("v", "(3x - 4y)/5", "0.6 -0.8"),
    ("v", "0.6(x - 65) - 0.8(y - 67)", "0.6 -0.8"),
    ("v", "x/2 + y/4", "0.5 0.25"),
    ("v", "The second axis is (0.6, -0.8).", "0.6 -0.8"),
    ("v", "v2 = 0.6, -0.8", "0.6 -0.8"),
    ("v", "第2主成分軸は(3, -4)/5です。", "0.6 -0.8"),
    ("v", "array([ 6.e-01, -8.e-01])", "0.6 -0.8"),
    ("v", "Out[3]: array([[ 0.6],\n       [-0.8]], dtype=float32)", "0.6 -0.8"),
    ("eigenvalues", "[2. +0.j 0.4+0.j]", "2 0.4"),
    ("eigenvalues", "2, 0,4", "2 0.4"),
    ("eigenvalues", "1,200.5 and 3", "1200.5 3"),
    ("eigenvalues", r"2, \frac25 (0.4)", "2 0.4"),
    ("eigenvalues", "2 (83%) 0.4 (17%)", "2 0.4"),
    ("eigenvalues", "(1) 2 (2) 0.4", "2 0.4"),
    ("eigenvalues", "1. 2 2. 0.4", "2 0.4"),
    ("eigenvalues", "固有値は2と0.4です", "2 0.4"),
    ("eigenvalues", "固有値はλ2=0.4、λ1=2である。", "2 0.4"),
    ("eigenvalues", "特征值分别为2和0.4。", "2 0.4"),
    ("eigenvalues", "The two eigenvalues are 2 and 2/5.", "2 0.4"),
    ("eigenvalues", r"I get $\lambda_2 = \frac{2}{5}$ and $\lambda_1 = 2$", "2 0.4"),
    ("eigenvalues", "The smaller is 0.4 and the larger is 2", "2 0.4"),
    ("eigenvalues", "λ1 and λ2 are 2 and 0.4 respectively", "2 0.4"),
    ("mean", "maths    65.0\nphysics  67.0\ndtype: float64", "65 67"),
    ("mean", "The mean of physics is 67, and that of maths 65.", "65 67"),
    ("mean", "(physics 67, maths 65)", "65 67"),
    ("mean", "65 points, 67 points", "65 67"),
    ("ratios", "83.3, 16.7", "0.833 0.167"),
    ("ratios", "PC2 16.7%, PC1 83.3%", "0.833 0.167"),
    ("ratios", "16.7% (PC2), 83.3% (PC1)", "0.833 0.167"),
    ("ratios", "83.3 percent for the first, 16.7 percent for the second", "0.833 0.167"),
    ("ratios", "第1主成分83.3％、第2主成分16.7％", "0.833 0.167"),
    ("ratios", "83.3%・16.7%", "0.833 0.167"),
    ("ratios", "83,3 %; 16,7 %", "0.833 0.167"),
    ("ratios", "PC1: 83.3, PC2: 16.7", "0.833 0.167"),
    ("ratios", "4/5 (80%), 1/5 (20%)", "0.8 0.2"),
    ("covariance", "s11=1.2, s12=0.8, s22=1.5", "1.2 0.8 0.8 1.5"),
    ("covariance", "s22=1,5; s12=s21=0,8; s11=1,2", "1.2 0.8 0.8 1.5"),
    ("covariance", r"s_x^2 = 1.2,\ s_y^2 = 1.5,\ s_{xy} = \frac45", "1.2 0.8 0.8 1.5"),
    ("covariance", "Var(maths) = 1.2, Var(physics) = 1.5 and Cov(maths, physics) = 0.8", "1.2 0.8 0.8 1.5"),
    ("covariance", "The matrix is [1,2 0,8; 0,8 1,5]", "1.2 0.8 0.8 1.5"),
    ("covariance", "matrix([[1.2, 0.8],\n        [0.8, 1.5]])", "1.2 0.8 0.8 1.5"),
]
NOT_GUESSED = [
    ("eigenvalues", "They are not 2 and 0.4"),
    ("eigenvalues", "2と0.4ではない"),
    ("eigenvalues", "3 with multiplicity 2"),
    ("eigenvalues", "2 and minus 0.4"),
    ("eigenvalues", "root 2 and 1"),
    ("eigenvalues", "2i, 0.4"),
    ("eigenvalues", "Answer - 2, 0.4"),
    ("eigenvalues", "λ2 and λ1 are 0.4 and 2"),
    ("eigenvalues", "Of the 2 the eigenvalues are 2 and 0.4"),
    ("v", "(1, 1) normalised"),
    ("v", "cos(45), sin(45)"),
    ("v", "0.6x^2 + 0.8y"),
    ("v", r"\frac{1}{x} + \frac{1}{y}"),
    ("v", "0.6/x + 0.8/y"),
    ("v", "0.6x + 0.8y + 0.1x"),
    ("covariance", "1.2, 0.8, 1.2"),
    ("covariance", "s11=1.2, s22=1.2"),
    ("covariance", "sx=1.2, sxy=0.8, sy=1.2"),
    ("covariance", "variances 1.2, 1.2 and covariances 0.8, 0.8"),
]
MATRICES = [
    "[1 -2; 3 4]",
    "[1,-2;3,4]",
    "[[1, -2], [3, 4]]",
    "[[ 1. -2.]\n [ 3.  4.]]",
    "1 -2\n3 4",
    "     [,1] [,2]\n[1,]    1   -2\n[2,]    3    4",
    "(1 -2) (3 4)",
    "{{1,-2},{3,4}}",
    "1, -2, 3, 4",
    "S = 1/5 [5 -10; 15 20]",
    "Matrix([[2,-4],[6,8]])/2",
    r"\Sigma=\frac15\left[\begin{array}{cc}5&-10\\[2pt]15&20\end{array}\right]",
]
UNREAD = [
    (r"\frac{1}{\sqrt{2}(1, -1", "bracket"),
    ("(1, 2]", "bracket"),
    ("1, 2)", "bracket"),
    ("1/2√5, 1", "division"),
    ("(1,2)/2(1+√5)", "division"),
    (r"1\frac{1}{5}, 2", "mixed-number"),
    ("1½, 2", "mixed-number"),
    ("1 1/5, 2", "side-by-side"),
    ("[1 1/5 4/5]", "mixed-number"),
    ("0.8(3), 1", "side-by-side"),
    (r"0.\overline{3}, 1", "unknown"),
    (r"62+2\sqrt61, 1", "root-braces"),
    ("77.6 (62+2√61), 46.4", "aside"),
    ("1,200; 3", "two-readings"),
    ("2026-12-12", "spreadsheet"),
    ("120250", "spreadsheet"),
    ("0,05", "decimal-comma"),
    ("λ1 = 2, λ1 = 0.4", "labels"),
    ("a = 2, b = 0.4", "labels"),
    ("5 S = 2", "labels"),
    ("2 = 3, 1", "two-values"),
    ("62+2√61 ≈ 77.63, 1", "two-values"),
    ("2 or 3, 1", "unknown"),
    (r"\sqrt[3]{8}, 1", "unknown"),
    (r"\begin{vmatrix}1\\2\end{vmatrix}", "unknown"),
    ("__import__('os')", "unknown"),
    ("(1, 2) + (3, 4)", "list-arithmetic"),
    ("[2 0; 0 1]", "not-a-list"),
    ("1/0, 1", "not-real"),
    ("1/(√2·√2 − 2), 1", "not-real"),
    ("√(-1), 1", "not-real"),
    ("2^0.3, 1", "power"),
    ("9^{9^{9^9}}, 1", "too-large"),
    ("((9^400)^400)^400, 1", "too-large"),
    ("1e999999999, 1", "too-large"),
    ("(" * 40 + "1" + ")" * 40, "too-deep"),
    ("1+" * 500 + "1, 1", "too-long"),
    ("1" * 200_000, "too-long"),
]


def assert_values(answer, expected):
    assert len(answer.entries) == len(expected)
    for entry, value in zip(answer.entries, expected, strict=True):
        near, hair = (Fraction(str(x)) for x in (R(str(sympy.N(value, 50))), R(1, 10**40)))
        assert (sign(entry.value - near + hair), sign(entry.value - near - hair)) == (1, -1)


@pytest.mark.parametrize(("text", "expected"), LISTS)
def test_lists(text, expected):
    assert_values(read_answer(text, (len(expected),), names=["数学", "英語"]), expected)


@pytest.mark.parametrize("text", MATRICES)
def test_matrices(text):
    assert_values(read_answer(text, (2, 2)), [1, -2, 3, 4])


@pytest.mark.parametrize(("text", "reason"), UNREAD, ids=lambda value: value[:30])
def test_what_is_ambiguous_or_huge_is_unread(text, reason):
    with pytest.raises(UnreadError) as error:
        read_answer(text, (2,))
    assert error.value.reason == reason


def phrased(kind, text):
    return read_answer(text, (2, 2) if kind == "covariance" else (2,), names=["maths", "physics"], kind=kind)


@pytest.mark.parametrize(("kind", "text", "expected"), PHRASED)
def test_what_the_question_leaves_one_meaning_is_read(kind, text, expected):
    assert_values(phrased(kind, text), list(map(R, expected.split())))


@pytest.mark.parametrize(("kind", "text"), NOT_GUESSED)
def test_words_that_may_change_the_meaning_are_not_dropped(kind, text):
    with pytest.raises(UnreadError):
        phrased(kind, text)


def test_a_plus_minus_may_only_lead_a_vector():
    assert read_answer("v1 = ±(1, 1)/√2", (2,), signed=True).either_sign
    assert read_answer("+-(1, 1)/√2", (2,), signed=True).either_sign
    for text in ("(±0.71, ±0.71)", "±0.71, 0.71", "±0.71"):
        with pytest.raises(UnreadError):
            read_answer(text, (2,), signed=True)


SURD = st.recursive(
    st.integers(1, 99).map(sympy.Integer),
    lambda inner: st.one_of(
        inner.map(lambda x: sqrt(abs(x))),
        st.builds(lambda a, b: a - b, inner, inner),
        st.builds(lambda a, b: a * b, inner, inner),
        st.builds(lambda a, b: a / (1 + abs(b)), inner, inner),
    ),
    max_leaves=4,
)


@given(SURD, st.sampled_from([sympy.latex, str]))
def test_what_sympy_prints_reads_back(value, printer):
    with (
        contextlib.suppress(UnreadError)
        if value.has(sympy.Abs) or "[" in sympy.latex(value)
        else contextlib.ExitStack()
    ):
        assert_values(read_answer(printer(value), (1,)), [value])


@pytest.mark.parametrize(
    ("item", "answer", "verdict"),
    [
        *(("keep", x, "correct") for x in ("Keep 1 (80%)", "1 (0.8)", "one", "1 of 2", "PC1 only", "第1主成分のみ")),
        *(("keep", x, "wrong") for x in ("two", "PC1 and PC2", "2, as PC1 has only 70%")),
        *(("keep", x, "unread") for x in ("more than one", "1 is not enough", "PC2 only", "1 or 2")),
        *(("v1", x, "correct") for x in ("(0.6, 0.8)^T (λ1 = 12.5)", "λ=12.5: <0.6, 0.8>", "(0.6, 0.8) (length 1)")),
        ("covariance", "[6.5 4.5; 4.5 9.125] (n=4)", "correct"),
        ("covariance", "[26 18; 18 36.5] (divided by 4)", "unread"),
        ("mean", "(10,20) from 4 samples", "correct"),
        ("mean", "(10,20) from all 4", "unread"),
        ("eigenvalues", "The 2 eigenvalues are 12.5 > 3.13 (3 s.f.)", "correct"),
        ("eigenvalues", "12.5 (k = 3.125)", "unread"),
    ],
)
def test_a_remark_is_neither_an_entry_nor_a_factor(item, answer, verdict):
    # The mean is (10, 20), the eigenvalues are 12.5 and 3.125, and the first axis is (3, 4)/5.
    assert check_answer([[13, 24], [7, 16], [8, 21.5], [12, 18.5]], item, answer).verdict == verdict
