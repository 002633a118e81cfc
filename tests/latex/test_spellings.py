"""Each spelling of an expression, with the tree that it must give."""

import pytest

from pca_symbolic.latex import tree as t
from pca_symbolic.latex.parser import parse
from pca_symbolic.latex.printer import to_latex

A, B, U, V, X, a, b, c, f, i, j, n, p, w, x, y, theta = map(t.Name, "ABUVXabcfijnpwxyθ")
one, two = t.Number("1"), t.Number("2")
bold_x, bold_w = t.Name("X", "bold"), t.Name("w", "bold")
x_i = t.Subscript(x, (i,))


def times(*factors):
    return t.Product(factors)


def call(name, *arguments):
    return t.Call(name, arguments)


def relation(left, sign, right):
    return t.Chain(left, (t.Link(sign, right),))


SPELLINGS = [
    (t.Transpose(X), r"X^T; X^t; X^\top; X^{\mathrm T}; X^\text{T}; X^\intercal; X^⊤; Xᵀ; X.T; {{X}^{T}}; X^{\sf T}"),
    (t.Prime(x), r"x'; x^{'}; x^\prime; x′"),
    (t.Transpose(x_i), r"x_i^T; x^T_i; {x_i}^T; x_{i}.T; xᵢᵀ"),
    (t.Transpose(t.Upper(x, i)), r"x^{(i)T}; {x^{(i)}}^T; x^{(i)\top}"),
    (t.Subscript(t.Upper(x, i), (j,)), r"x_j^{(i)}; x^{(i)}_j"),
    (t.Subscript(t.Transpose(A), (i, j)), r"{A^T}_{ij}"),
    (t.Transpose(t.Power(A, t.Signed("-", one))), r"A^{-T}; A^{-\top}; {A^{-1}}^T; A⁻¹ᵀ"),
    (t.Transpose(t.Name("w", "", ("star",))), r"w^{*T}; {w^*}^T; w^{\ast\top}"),
    (t.Subscript(t.Name("X", "", ("bar",)), (j,)), r"\bar X_j; \overline{X_j}; {{\overline{X}}_{j}}"),
    (t.Accented("bar", times(x, y)), r"\overline{xy}"),
    (times(t.Transpose(bold_x), bold_w), r"\mathbf{X^Tw}; \bm X^T\vec w; {\bf X}^T\textbf{w}; \pmb{X}^T𝐰"),
    (t.Subscript(bold_w, (one,)), r"\mathbf{w_1}; \boldsymbol w_1"),
    (times(t.Name("1", "bold"), t.Transpose(t.Name("1", "bold"))), r"\mathbf{11}^T; \mathbf{1}\mathbf{1}^T"),
    (t.Name("1", "blackboard"), r"\mathbb{1}; \mathbbm 1"),
    (t.Addition((a, times(b, c))), r"{a+b}c; a+\color{red}{b}c; \boxed{a+bc}; \underbrace{a+b}_{n=1}c; a+bc.; a+bc。"),
    (t.Quotient(one, two), r"\frac12; \dfrac{1}{2}; {1 \over 2}; \frac 1 2 \tag{3}; \frac12 \qquad (3.1)"),
    (t.Quotient(one, times(two, x), slash=True), r"1/2x"),
    (t.Quotient(two, t.Number("100")), r"2\%"),
    (times(t.Power(x, two), t.Number("3")), r"x^23"),
    (t.Subscript(x, (one, two)), r"x_{12}; x_{1,2}"),
    (t.Subscript(t.Name("λ"), (t.Name("max"),)), r"\lambda_{\max}; λ_{max}; \lambda_\text{max}; λ_{\rm max}"),
    (t.Sized(X, n, p), r"X_{n\times p}; X_{nxp}; X_{(n×p)}; X_{n×p}; \underset{n \times p}{X}"),
    (call("tr", times(A, B)), r"tr(AB); \operatorname{tr} AB; \mathrm{Tr}[AB]; \text{trace}\left(AB\right); \Tr{(AB)}"),
    (call("E", x), r"E[x]; \mathbb E(x); \mathrm{E}\left[x\right]; \operatorname{E}[x]"),
    (call("Var", x), r"Var(x); var[x]; \mathbb{V}[x]; Var（x）"),
    (call("log", call("det", X)), r"\log\det X; \ln(\det(X))"),
    (times(call("det", A), call("det", B)), r"\det A \det B"),
    (times(call("cos", theta), x), r"\cos\theta\, x; cos(\theta)x"),
    (call("sin", times(two, theta)), r"\sin 2\theta"),
    (t.Power(call("cos", theta), two), r"\cos^2\theta; \cos(\theta)^2"),
    (times(U, t.Name("Σ"), t.Transpose(V)), r"U\sum V^T; U \Sigma V^T"),
    (t.Transpose(t.Name("Σ")), r"\sum^T"),
    (t.Norm(x), r"\|x\|; ||x||; \Vert x\Vert; \lVert x\rVert; \lVert x\lVert; \left|\left|x\right|\right|"),
    (t.Power(t.Norm(X, "F"), two), r"\|X\|_F^2; ||X||^2_\text{F}"),
    (t.Norm(t.Addition((x, times(t.Norm(y), w)))), r"\|x + \|y\| w\|; ||x + ||y|| w||"),
    (times(t.Bars(a), t.Bars(b)), r"|a||b|; \lvert a\rvert\lvert b\rvert"),
    (t.Inner(x, y), r"\langle x, y\rangle; <x, y>; \left<x,y\right>"),
    (t.BigOperator("sum", (i,), one, n, None, x_i), r"\sum_{i=1}^n x_i; \sum\limits^n_{i=1}{x_i}; ∑_{1\le i\le n}x_i"),
    (t.BigOperator("sum", (i,), None, n, None, x_i), r"\sum_{i \le n} x_i; \sum_i^n x_i"),
    (t.BigOperator("sum", (i,), None, None, relation(i, "≠", j), x_i), r"\sum_{i \ne j} x_i; \sum_{i\not=j} x_i"),
    (t.Derivative(f, (w,), "∂"), r"\frac{\partial f}{\partial w}; \frac\partial{\partial w}f; ∂f/∂w; \partial_w f"),
    (t.Derivative(f, (w,), "d"), r"\frac{df}{dw}; \frac{\mathrm d}{\mathrm{d}w} f; d/dw f; df/dw"),
    (t.Derivative(f, (w, w), "∂"), r"\frac{\partial^2 f}{\partial w^2}; \frac{\partial^2}{\partial w\partial w} f"),
    (t.Derivative(f, (w, w), "∇²"), r"\nabla_w^2 f; \nabla^2_w f"),
    (
        t.Optimum("argmax", (w,), t.Addition((a, b))),
        r"\arg\max_w a+b; \underset{w}{\operatorname{argmax}} a+b; \mathop{\arg \max}_{w} a+b; argmax_w a+b",
    ),
    (t.Optimum("max", (w,), f), r"\underset{w}{\text{maximize}} \quad f; \max_w & f"),
    (
        t.Matrix(((a, b), (c, t.Dots()))),
        r"\begin{bmatrix}a&b\\\\c&\ddots\\\end{bmatrix}; \left(\begin{array}{cc}a&b\\[2pt]c&\end{array}\right)",
    ),
    (
        t.Cases(((one, relation(i, "=", j)), (two, None))),
        r"\begin{cases}1 & \text{if $i=j$}\\2 & \text{otherwise}\end{cases}",
    ),
    (t.Reals((n,), complex=True), r"\mathbb C^n; ℂ^n"),
    (t.Norm(x, r"\Sigma^{-1}"), r"\|x\|_{\Sigma^{-1}}; ||x||_{Σ^{ -1 }}"),
    (times(t.Differential(X), A), r"\mathrm dX A; \text{d}X\,A; {\rm d}X A; \operatorname{d}X A"),
    (t.Number("0.66", cut=True), r"0.66\ldots; 0.66…"),
    (times(two, call("factorial", n)), r"2n!"),
    (times(B, t.Transpose(A)), r"B{}^tA; B\,{}^t\!A; BA{}^T"),
    (times(t.Transpose(A), B), r"{}^tAB; {}^{\mathrm T}AB; {^t}AB; A{^T}B"),
    (
        t.Addition((times(a, b), c)),
        r"\underset{n}{\underbrace{ab}}+c; \overset{\text{fit}}{ab}+c; \colorbox{red}{$ab$}+c; \cancel{ab}+c; ab+c①",
    ),
    (t.Subscript(x, (t.Name(r"\ast"),)), r"x_*; x_{\star}"),
    (t.Inner(A, B), r"\langle A, B\rangle_F"),
    (call("exp", t.Signed("-", x)), r"\exp{-x}"),
    (t.Transpose(call(r"^{\dagger}", A)), r"A^{\dagger T}; {A^\dagger}^T"),
    (t.Addition((call(r"\circ", times(A, B), X), a)), r"AB \circ X + a"),
    (call("sign", t.Addition((a, b))), r"\sign(a+b); \operatorname{sign}[a+b]; \mathop{\mathrm{sign}}(a+b)"),
    (t.Call("E_{p}", (x,), (p,)), r"\mathbb E_p[x]; E_p[x]"),
    (call("log_{2}", x), r"\log_2 x"),
    (
        times(p, t.Bracket("(", (t.Conditioned("|", (x, y), (t.Conditioned(";", (w,), (theta,)),)),))),
        r"p(x,y|w;\theta); p(x, y \mid w ;\theta); p\left(x,y\,\middle|\,w;θ\right)",
    ),
    (call("KL", t.Conditioned("‖", (p,), (f,))), r"\operatorname{KL}(p||f); \KL(p\|f)"),
    (t.Integral(t.Addition((x, a)), x, one, n), r"\int_1^n x + a\,dx; \int\limits^n_1 x+a \mathrm{d}x"),
    (t.Integral(t.Integral(f, x, None, None), y, None, None), r"\int\int f dx dy; \iint f\,dx\,dy"),
    (times(t.Integral(f, x, None, None), t.Integral(p, y, None, None)), r"\int f dx \int_{}^{} p dy"),
    (t.BigOperator("sum", (i,), None, None, relation(x_i, "∈", A), x_i), r"\sum_{x_i \in A} x_i"),
    (t.BigOperator("product", (i,), None, None, relation(x_i, "=", a), x_i), r"\prod_{i: x_i = a} x_i"),
    (t.Matrix(((t.Transpose(x),), (y,))), r"\begin{bmatrix} - x^T - \\ - y - \end{bmatrix}"),
    (t.Reals((n, p)), r"\mathbb R^{n\times p}; ℝ^{n×p}; \mathbb{R}^{nxp}"),
]


@pytest.mark.parametrize(("source", "node"), [(s, node) for node, sources in SPELLINGS for s in sources.split("; ")])
def test_spelling(source, node):
    assert parse(source) == (t.Clause("", t.Chain(node, ())),)


@pytest.mark.parametrize("node", [node for node, _ in SPELLINGS])
def test_printed_tree_is_read_back(node):
    assert parse(to_latex(node)) == (t.Clause("", t.Chain(node, ())),)


@pytest.mark.parametrize(
    ("node", "latex"),
    [
        (t.Transpose(times(A, B)), "(A B)^T"),
        (times(t.Addition((a, b)), t.Signed("-", c)), "(a + b) (-c)"),
        (t.Addition((a, t.Signed("-", t.Addition((b, c))))), "a - (b + c)"),
        (times(two, two), "2 (2)"),
        (times(t.BigOperator("sum", (i,), None, None, None, x_i), y), r"\left(\sum_i x_i\right) y"),
        (t.Addition((t.Optimum("max", (w,), f), a)), r"(\max_w f) + a"),
        (t.Quotient(a, t.Times("·", b, c), slash=True), r"a / (b \cdot c)"),
    ],
)
def test_built_tree_gets_the_brackets_it_needs(node, latex):
    assert to_latex(node) == latex
