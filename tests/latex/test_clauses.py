"""Rows, joints, recovery and limits. An outline prints each clause, with ? for an unread stretch."""

import pytest

from pca_symbolic.latex import limits
from pca_symbolic.latex.parser import parse
from pca_symbolic.latex.printer import to_latex
from pca_symbolic.latex.tree import Unread, walk


def outline(source):
    return "; ".join(
        "?" if isinstance(item, Unread) else f"{item.joint} {to_latex(item.chain)}".strip() for item in parse(source)
    )


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"\begin{align*} a &= b \\ &= c \nonumber \\ \end{align*}", "a = b = c"),
        ("a =& b % why\n" r"\\\ =& c", "a = b = c"),
        (r"a &= b \\ &\quad - c \\ &= d + \\ e", "a = b - c = d + e"),
        (r"a &= b \\ -c &= d", "a = b; -c = d"),
        (r"a = 0 \\ -c = d", "a = 0; -c = d"),
        (r"a = b \\ -c = d", "a; ?; ?; d"),
        (r"a &= b & c &= d", "a = b; c = d"),
        (r"a &= b && \text{by symmetry} \\ &= c", "a = b = c"),
        (r"a &= b \quad (\because x = y) \\ &= c", "a = b = c; where x = y"),
        (r"a &= b \quad (\because S \text{の定義}) \\ &= c", "a = b = c"),
        (r"a = b \quad \cdots (2)", "a = b"),
        (r"a = n (n - 1) \cdots (2)", r"a = n (n - 1) \dots (2)"),
        (r"a &= b \text{ s.t. } x = y \\ &= c", "a = b = c; s.t. x = y"),
        (r"a = b, \quad x = y \\ = c", "a = b; x = y; ?; c"),
        (r"a = b \\ \text{where } x = y \\ = c", "a = b; where x = y; ?; c"),
        (r"a = b \quad \text{(since } x = y \text{)}", "a = b; where x = y"),
        (r"a = 2e-3", "a; ?"),
        (r"1,000 + 500 = 1,500", "1000 + 500 = 1500"),
        (r"1\,234\,567 = 1{,}234{,}567", "1234567 = 1234567"),
        (r"0,5 \cdot 3 = 1,5", r"0.5 \cdot 3 = 1.5"),
        (r"\frac{1,5}{2} = 0{,}750", r"\frac{1.5}{2} = 0.750"),
        (r"a = 1.5e-3 = 1.5\mathrm{e}{-3}", "a = 0.0015 = 0.0015"),
        (r"a = 0.1\overline{6} = 0.\dot14285\dot7", r"a = \frac{15}{90} = \frac{142857}{999999}"),
        (r"a = 0.66... = 0.66\cdots", r"a = 0.66\ldots = 0.66\ldots"),
        (r"3!=6 = {4 \choose 2}", r"3! = 6 = \binom{4}{2}"),
        (r"a = (1,2) + x_{1,2}", "a = (1, 2) + x_{12}"),
        (r"a = b \to c", "a = b; c"),
        (r"x \mapsto x^2", "x; x^2"),
        (r"A \sim \begin{pmatrix} 1 \end{pmatrix}", r"A; \begin{pmatrix} 1 \end{pmatrix}"),
        (r"x \sim N(0,1)", r"x \sim N (0, 1)"),
        (r"= a == b", "= a = b"),
        (r"\begin{cases} a = b \\ -c = d \end{cases}", "a = b; -c = d"),
        (r"\left\{\begin{array}{l} a = b \\ c = d \end{array}\right.", "a = b; c = d"),
        (r"a = b \implies c \overset{!}{=} 0", r"a = b; ⇒ c \overset{!}{=} 0"),
        (r"a \overset{(1)}{=} b \stackrel{\text{def}}{=} c", "a = b := c"),
        (r"a = 0 \quad (i \ne j)", r"a = 0; where i \ne j"),
        (r"\forall i <= m, x_i = 0", r"∀ i \le m; x_i = 0"),
        (r"\forall i, x_i = 0", "∀ i; x_i = 0"),
        (r"a = b, i = 1, ･･･, n, j = 1, 2, 3", r"a = b; i = 1, \dots, n; j = 1, 2, 3"),
        (r"a = b, x, y \in R^p", r"a = b; x, y \in \mathbb{R}^p"),
        (r"a = b，其中 c = d", "a = b; where c = d"),
        (r"a = b = c.c = d = e", "a = b; ?; ?; d = e"),
        (r"a = ? \\ + b \\ = c = d", "a; ?; ?; c = d"),
        (r"a &= b & x^Tx = 1 \\ &= c", "a = b = c; x^T x = 1"),
        (r"a &= b & c &= d \\ &= e & &= f", "a = b; c = d; ?; e; ?; f"),
        (r"a &= b \\ &\quad c \\ &= d", "a = b c = d"),
        (r"&\quad a \\ &= b \\ &\quad c \\ &= d", "a = b; c = d"),
        (r"a &= b \quad \text{(call }x\text{ the} j\text{-th one)} \\ &= c", "a = b = c"),
        (r"a = b \text{ for orthogonal } Q", "a = b; Q"),
        (r"a &= b \quad \textcircled{1} \\ &= c \cdots ② \\ &\overset{①}{=} d && \text{①より}", "a = b = c = d"),
        (r"① - ② = a \quad \square", "① - ② = a"),
        (r"a \not\succeq b \subseteq c", r"a \not\succeq b \subseteq c"),
        (r"P: \; y | x \sim N", r"P; y \mid x \sim N"),
        (r"a : b = c", "?; c"),
        (r"a : = b", "a := b"),
        (r"\text{2nd score} = b", r"\text{2nd score} = b"),
        (r"\begin{cases} a = 0 \\ \vdots \\ b = 0 \end{cases}", r"a = 0; \dots; b = 0"),
        (r"\foo{a = b}", "?; b"),
        (r"a = (b = c", "a; ?; ?; c"),
        (r"a = \sum_{i=1 x = c", "a; ?"),
        (r"a = 1 \text{ or } a = 2", "a; ?; ?; 2"),
        (r"\text{variance of } x = y", "?; y"),
    ],
)
def test_outline(source, expected):
    assert outline(source) == expected


@pytest.mark.parametrize(
    "side",
    r"""0,5; 1,414; 1\,00; 2\frac12; 50%; n!!; b); |b; b^; b^2^3; (1,500); b \quad c; b \text{ times } c; b.c; B{}^TA
    b - \\ - c; b \\alpha; b\ (2); \infty - \infty; (b + (c]; \sum_i ?""".replace("\n    ", "; ").split("; "),
)
def test_doubtful_side_makes_no_link(side):
    assert outline(f"a = {side}") == "a; ?"


def test_unread_points_at_the_token_and_covers_the_link():
    source = r"a = b + (c = d"
    unread = parse(source)[1]
    assert (unread.reason, unread.span) == ("this bracket is never closed", (8, 9))
    assert source[slice(*unread.extent)] == "= b + (c"


def test_every_row_after_an_unread_one_has_its_own_link():
    source = r"a &= ? \\ &= ? \\ &\le c \\ &= d"
    _, *lost, rest = parse(source)
    assert [source[slice(*item.extent)] for item in lost] == ["= ?", "= ?", r"\le c"]
    assert rest.resumed and [source[slice(*link.span)] for link in rest.chain.links] == ["= d"]


def test_spans():
    source = r" \mathbf{w}^T = \frac1n "
    texts = [source[slice(*node.span)] for node in walk(parse(source)[0].chain)]
    assert texts == [source.strip(), r"\mathbf{w}^T", r"\mathbf{w}", r"= \frac1n", r"\frac1n", "1", "n"]


def test_words_are_kept():
    assert parse(r"a = b \quad \text{by symmetry}")[0].words == "by symmetry"


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("x" * (limits.MAX_LENGTH + 1), limits.TOO_LONG),
        ("9" * (limits.MAX_DIGITS + 1), limits.TOO_MANY_DIGITS),
        ("(" * 900 + "x" + ")" * 900, limits.TOO_DEEP),
        ("{" * 900 + "x" + "}" * 900, limits.TOO_DEEP),
        ("-" * 900 + "x", limits.TOO_DEEP),
        ("x" + "'" * 900, limits.TOO_DEEP),
        ("x" + "/x" * 900, limits.TOO_DEEP),
        (r"\lim " * 900 + "x", limits.TOO_DEEP),
        ("(" + "x;" * 900 + "x)", limits.TOO_DEEP),
    ],
    ids=range(9),
)
def test_limit(source, reason):
    assert [item.reason for item in parse(source)] == [reason]
