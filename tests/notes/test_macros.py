"""The author's macros are expanded as TeX would expand them."""

import pytest
from notes.texts import note_of_text

from pca_symbolic.reading.notes.passages import Directive, Formula


def formulas(text, kind="tex"):
    return [p for p in note_of_text(text, kind).passages if isinstance(p, Formula)]


@pytest.mark.parametrize("kind", ["tex", "md"])
@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (r"\newcommand{\ip}[2]{#1^T #2} $\ip{a}b$", "a^T b"),
        (r"\newcommand\s[2][n]{#2_{#1}} $\s{x} + \s[m]{y}$", "x_{n} + y_{m}"),
        (r"$\def\l#1{\lambda#1}$ $\l x$", r"\lambda x"),
        (r"\def\a{1}\providecommand{\a}{2} $\a$", "1"),
        (r"\def\a{1}\let\b=\a\renewcommand{\a}{2} $\a+\b$", "2+1"),
        (r"\let\old\vec\renewcommand{\vec}[1]{\old{\bf #1}} $\vec{x}$", r"\vec{\bf x}"),
        (r"\DeclareMathOperator*{\tr}{tr} $\tr A$", r"\operatorname*{tr} A"),
        (r"\DeclarePairedDelimiter\p{(}{)} $\p*{a}\p[\big]{b}$", r"\left( a \right)\left( b \right)"),
        (r"\newcommand{\v}[1]{\mbox{\boldmath $#1$}} $\v{x}$", r"\boldsymbol{x}"),
        (r"$\norm{X\T X^\T} \in \R$", r"\left\|X^{\top} X^\top\right\| \in \mathbb{R}"),
        (r"\def\R{Q} $\R$", "Q"),
    ],
)
def test_expansion(written, expected, kind):
    assert [formula.latex for formula in formulas(written, kind)] == [expected]


@pytest.mark.parametrize(
    "written",
    [
        r"\def\be{\begin{equation}}\def\ee{\end{equation}} \be a=b \ee",
        r"\newcommand{\eq}[1]{\begin{align}#1\end{align}} \eq{a=b}",
        r"\newcommand{\law}{\ensuremath{a=b}\xspace} So \law holds.",
    ],
)
def test_macros_that_stand_for_delimiters(written):
    assert [formula.latex for formula in formulas(written)] == ["a=b"]


@pytest.mark.parametrize(
    "written",
    [
        "---\nheader-includes:\n  - \\newcommand{\\w}{\\mathbf{w}}\n---\n$\\w$",
        "---\nmath:\n  '\\w': '\\mathbf{w}'\n---\n$\\w$",
        '<script>MathJax = {tex: {macros: {w: "\\\\mathbf{w}"}}}</script>\n\n$\\w$',
        "$\\w$\n\n$$\\def\\w{\\mathbf{w}}$$",
    ],
)
def test_macros_elsewhere_in_a_page(written):
    assert [formula.latex for formula in formulas(written, "md")] == [r"\mathbf{w}"]


def test_an_argument_keeps_its_place():
    text = "\\def\\f#1{(#1)}\n$a + \\f{\nxy}$"
    (formula,) = formulas(text)
    assert formula.latex == "a + (\nxy)"
    for span, line, written in [((6, 8), 3, "xy"), ((4, 5), 2, "\\f{\nxy}")]:
        start, end = formula.extent(span)
        assert (start.line, text[start.offset : end.offset]) == (line, written)


def test_directives_are_expanded():
    passages = note_of_text("\\def\\w{v}\n% pca: given \\w \\in \\R^p", "tex").passages
    assert [p.argument.latex for p in passages if isinstance(p, Directive)] == [r"v \in \mathbb{R}^p"]


@pytest.mark.parametrize(
    "definitions",
    [
        r"\def\a{x\a}",
        r"\def\a{\b}\def\b{\a}",
        r"\def\b#1{#1#1}\def\a{" + r"\b{" * 30 + "x" + "}" * 31,
    ],
)
def test_a_runaway_macro_spoils_only_its_formula(definitions):
    bad, good = formulas(definitions + r" $\a$ $y$")
    assert "recursive" in bad.problem
    assert (bad.latex, good.latex, good.problem) == (r"\a", "y", "")
