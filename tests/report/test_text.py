import re
import unicodedata

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy.parsing.sympy_parser import implicit_multiplication, parse_expr, standard_transformations

from pca_symbolic.report.characters import width
from pca_symbolic.report.document import Display, Document, Math, Paragraph, Table
from pca_symbolic.report.output import render


def lines(*blocks):
    return render(Document("T", blocks), "text").splitlines()[3:]


def spelt(latex):
    return " ".join(row.strip() for row in lines(Display((latex,))))


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\lambda_1 \ge \lambda_{12}", "λ₁ ≥ λ₁₂"),
        (r"\mathbf{w}^\top S \mathbf{w}", "wᵀSw"),
        (r"-\frac{1}{\sqrt{2}}", "−1/√2"),
        (r"\frac{79 + \sqrt{3281}}{25}", "(79 + √3281)/25"),
        (r"\frac{1}{2\sqrt{5}}", "1/(2√5)"),
        (r"\frac{1}{5} x", "(1/5)x"),
        (r"\frac{1}{5}\,x", "(1/5) x"),
        (r"\tfrac12", "1/2"),
        (r"\frac{\frac{1}{2}}{\frac{3}{4}}", "(1/2)/(3/4)"),
        (r"\sqrt{\frac{2}{5}}", "√(2/5)"),
        (r"\sqrt{2} x", "√2 x"),
        (r"\sqrt{x^2}", "√(x²)"),
        (r"\left(-\frac{1}{2}\right)^2", "(−1/2)²"),
        (r"x^23", "x²3"),
        (r"\bar{x}_1", "x̄₁"),
        (r"1.5 \times 10^{-12}", "1.5 × 10⁻¹²"),
        (r"\lVert w \rVert^2 = \|w\|^2", "‖w‖² = ‖w‖²"),
        (r"\det(S - \lambda I)", "det(S − λI)"),
        (r"z_{q+1}", "z_(q+1)"),
        (r"&\quad - 3 + x", "− 3 + x"),
        (r"\frac{a}{\|a\|}", "a/‖a‖"),
        (r"(1, -2)", "(1, −2)"),
        (r"\frac{\partial L}{\partial w}", "∂L/∂w"),
        (r"a \cos^2 \theta,\ -1", "a cos² θ, −1"),
        (r"(A \otimes B)^\top \succ 0", "(A ⊗ B)ᵀ ≻ 0"),
        (r"x \sim \mathcal{N}(\boldsymbol{\mu}, I)", "x ∼ N(μ, I)"),
        (r"\operatorname*{arg\,max}_w f''", "arg max_w f′′"),
        (r"\binom{n}{k}", "⎛n⎞ ⎝k⎠"),
    ],
)
def test_formula(latex, expected):
    assert spelt(latex) == expected


def _compound(inner):
    pairs = st.tuples(inner, inner)
    return st.one_of(
        pairs.map(lambda p: (rf"\frac{{{p[0][0]}}}{{{p[1][0]}}}", p[0][1] / p[1][1])),
        pairs.map(lambda p: (rf"\frac{{1}}{{{p[0][0]}}} \sqrt{{{p[1][0]}}}", p[1][1] ** 0.5 / p[0][1])),
        pairs.map(lambda p: (rf"\sqrt{{{p[0][0]}}} \frac{{{p[1][0]}}}{{7}}", p[0][1] ** 0.5 * p[1][1] / 7)),
        pairs.map(lambda p: (f"{p[0][0]} + {p[1][0]}", p[0][1] + p[1][1])),
        inner.map(lambda p: (rf"\left({p[0]}\right)^2", p[1] ** 2)),
    )


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.recursive(st.integers(2, 30).map(lambda n: (str(n), float(n))), _compound, max_leaves=6))
def test_the_spelling_keeps_the_value(case):
    latex, value = case
    source = re.sub(r"√(\d+)", r"√(\1)", spelt(latex)).replace("√", " sqrt").replace("²", "**2 ")
    read = parse_expr(source, transformations=(*standard_transformations, implicit_multiplication))
    assert float(sympy.N(read)) == pytest.approx(value)


def test_matrices_are_two_dimensional_and_rows_align():
    rows = (r"S w &= \begin{pmatrix} 1 & -2 \\ \frac{1}{2} & 4 \\ 0 & 0 \end{pmatrix}", "&= 0")
    assert lines(Display(rows)) == ["         ⎛  1  −2⎞", "    Sw = ⎜1/2   4⎟", "         ⎝  0   0⎠", "", "       = 0"]


def test_tables_allow_for_wide_characters():
    table = Table(((), ("数学",)), ((("太郎",), (Math("-1"),)), (("Al",), ("100",))))
    assert lines(table) == ["        数学", "  ──────────", "  太郎    −1", "  Al     100"]


def test_paragraphs_wrap_without_starting_a_line_with_punctuation():
    rows = lines(Paragraph(("分散を求める。" * 30,)))
    assert "".join(rows) == "分散を求める。" * 30
    assert all(width(row) <= 80 and row[0] != "。" for row in rows)


@settings(derandomize=True, deadline=None)
@given(st.text())
def test_no_control_character_reaches_the_terminal(name):
    text = render(Document(name, (Paragraph((name + "\x1b[2J",)), Table(((name,),), ()))), "text")
    assert {c for c in text if unicodedata.category(c) == "Cc"} == {"\n"}


def test_scree_bars_are_to_scale(lesson):
    assert re.search(r"1  █{22}▌ +75.0% +75.0%\n +2  █{7}▌ +25.0% +100.0%", render(lesson(), "text"))
