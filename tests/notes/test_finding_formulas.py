"""Each way of writing a formula is found, with its place, and nothing else is."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from notes.texts import note_of_text

from pca_symbolic.reading.notes.passages import Directive, Formula, Prose


def formulas(text, kind):
    return [p for p in note_of_text(text, kind).passages if isinstance(p, Formula)]


def latex(text, kind="md"):
    return [" ".join(formula.latex.split()) for formula in formulas(text, kind)]


def outline(text, kind):
    def shown(passage):
        if isinstance(passage, Prose):
            return passage.edge or "# " * passage.heading + passage.text
        if isinstance(passage, Directive):
            return passage.word, passage.argument.latex, passage.line
        return [passage.latex]

    return [shown(passage) for passage in note_of_text(text, kind).passages]


@pytest.mark.parametrize("kind", ["tex", "md", "txt"])
@pytest.mark.parametrize(
    "written",
    [
        "so $a = b$ holds",
        "so $ a = b $ holds",
        "so $a =\nb$ holds",
        "行列$a = b$は",
        "但$$a = b$$は",
        "$$\na\n=\nb\n$$",
        r"\(a = b\)",
        r"\[a = b\]",
        r"$$\begin{align}a = b\end{align}$$",
        r"\begin{alignat*}{2}a = b\end{alignat*}",
        *(f"\\begin{{{name}}}\na = b\n\\end{{{name}}}" for name in ["equation*", "eqnarray", "gather", "multline"]),
    ],
)
def test_delimiters_of_every_kind(written, kind):
    assert latex(written, kind) == ["a = b"]


@pytest.mark.parametrize(
    "written",
    [
        r"so \\(a = b\\) holds",
        "\\\\[\na = b\n\\\\]",
        "so $`a = b`$ holds",
        "```math\na = b\n```",
        "```{math}\n:label: one\na = b\n```",
        "```{note}\nSo $a = b$.\n```",
        "> ```math\n> a = b\n> ```",
        "> $$\n> a =\n> b\n> $$",
        "1. First\n\n        $$a = b$$",
        "- First\n\n  ```math\n  a = b\n  ```",
        "| one | two |\n|---|---|\n| $a = b$ | 2 |",
        "<div>\n$$a = b$$\n</div>",
        "!!! note\n\n    So $a = b$.",
        "$$\n\n    a = b\n\n$$",
        "$latex a = b$",
        '<script type="math/tex">a = b</script>',
        "![[公式]](https://example.org/equation?tex=a+%3D+b)",
        '<img src="https://example.org/gif.latex?a&space;=&space;b" />',
        '<img src="https://example.org/equation/1" alt="a = b">',
        '![](https://example.org/latex/1 "a = b")',
    ],
)
def test_markdown_delimiters(written):
    assert latex(written) == ["a = b"]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("It costs $5 and $10, so $x$ is dear.", ["x"]),
        ("From $5-$10 or US$3/US$4.", []),
        ("Plot df$x against df$y, with $z_1$.", ["z_1"]),
        ("Take pca$sdev^2/sum(pca$sdev^2) and df$a+df$b.", []),
        ("A stray $ here. Let $x$ be $y$.\n\nThen $z$.", ["x", "y", "z"]),
        ("ここで$x=1、また$y$は$z$です", ["y", "z"]),
        ("$$ lost\n\nThe text goes on here.\n\n$$a=b$$\n\nso\n\n$$c=d$$", ["a=b", "c=d"]),
        (r"See \[1\] and \(the appendix\), at \$3.", []),
        ("$arg max$,$x$ and $ lost,$y$", ["x", "y"]),
        ("$arg max$,$x$", ["arg max", "x"]),
        ("$a$$b$ and $2$ or $n$th", ["a", "b", "2", "n"]),
        (r"$a \text{ if $i$ is odd}$", [r"a \text{ if $i$ is odd}"]),
        ("`$a$` <code>$b$</code> <!-- $c$ -->\n\n```{r}\n$d$\n```\n\n    $e$\n\n$f$", ["f"]),
        ("---\ntitle: $a$\n---\n$b$", ["b"]),
        ("---\n$a$\n\n---\n$b$", ["a", "b"]),
        ("![The first axis](axis_1.png) ![plot_1](a.png)", []),
        (r"$x\_i^\* &lt; \\{y\\}$", [r"x_i^* < \{y\}"]),
        (r"$\\frac{a}{b}$", [r"\frac{a}{b}"]),
        (r"$$\begin{matrix}a\\{b}\end{matrix}$$", [r"\begin{matrix}a\\{b}\end{matrix}"]),
        ("$$\na\n> 0\n- b % why\n$$", ["a > 0 - b"]),
    ],
)
def test_markdown_is_not_misread(written, expected):
    assert latex(written) == expected


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (r"S w = \lambda w", [r"S w = \lambda w"]),
        (r"したがって w^Tw = 1 となる。", ["w^Tw = 1"]),
        ("A = \\begin{bmatrix}\n1 \\\\\n2\n\\end{bmatrix}\nNext.", [r"A = \begin{bmatrix} 1 \\ 2 \end{bmatrix}"]),
        ("X_std = scaler.fit_transform(X)\npca = PCA(n_components=2)", []),
        (r"Write \lambda for the eigenvalue.", []),
    ],
)
def test_lines_without_delimiters(written, expected):
    assert latex(written, "txt") == expected


def test_latex_that_is_not_typeset_is_skipped():
    text = r"""\documentclass{article}\title{$a$}
\begin{document}
% $b$
\verb|$c$| \url{a%b} 5\% $d$ \$
\begin{lstlisting}
$e$
\end{lstlisting}
\begin{tikzpicture}\node {$f$};\end{tikzpicture}
\iffalse $g \iff h$ \ifx ab \fi $i$ \else $j$ \fi
\begin{align} k &= l % $m$
\\[2pt] &= \begin{cases} n \end{cases} \end{align}
\end{document} $o$"""
    assert latex(text, "tex") == ["d", "j", r"k &= l \\[2pt] &= \begin{cases} n \end{cases}"]


def test_an_unclosed_delimiter_is_reported_and_the_rest_is_read():
    note = note_of_text("One $a = b and so on, $c$.\n\n\\[ d\n\n\\[ e \\]", "tex")
    assert [p.latex for p in note.passages if isinstance(p, Formula)] == ["c", "e"]
    assert [notice.split(" is ")[0] for notice in note.notices] == ["notes.tex:1: $", r"notes.tex:3: \["]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_places(newline):
    text = newline.join(["Intro", "", "> $$", r"> x\_1 =", "> y &lt; 2", "> $$"])
    (formula,) = formulas(text, "md")
    for piece, line, written in [("x_1", 4, r"x\_1"), ("y < 2", 5, "y &lt; 2")]:
        at = formula.latex.index(piece)
        start, end = formula.extent((at, at + len(piece)))
        assert (start.line, end.line, text[start.offset : end.offset]) == (line, line, written)


def test_markdown_prose():
    text = "## The *first* axis\nwhere $S$ is **[symmetric](a.html)**\n- $V$は$p$の行列\n<!-- pca: given $S = S^T$ -->"
    assert outline(text, "md") == [
        "# The first axis",
        "\nwhere ",
        ["S"],
        " is symmetric\n",
        1,
        "\n\n",
        ["V"],
        "は",
        ["p"],
        "の行列\n",
        ("given", "S = S^T", 4),
        -1,
    ]


def test_latex_prose():
    text = "\\section*{Axes}\\label{a}\nwhere~$S$ is \\emph{symmetric}\\cite{b}.\n% pca: prove\n\\[ a % pca: skip\n\\]"
    assert outline(text, "tex") == [
        "# Axes",
        "\nwhere ",
        ["S"],
        " is symmetric.\n",
        ("prove", "", 3),
        ("skip", "", 4),
        ["a"],
    ]


PIECES = [
    *"$\\{}[]()%#&`*_>-=|!1a 行\n\r\0",
    *("$$", r"\[", r"\]", r"\\(", r"\\)", r"\begin{align}", r"\end{align}", r"\begin{x}", r"\end"),
    *(r"\def", r"\let", r"\a", r"\a{", "#1", r"\newcommand", r"\norm", r"\T"),
    *(r"\input{a}", r"\iffalse", r"\verb", r"\section{", "<!--", "-->", "pca:", "```", "```math"),
    *("---", "![", "](", "<img", "&lt;", r"\DeclarePairedDelimiter"),
    "    ",
    "\n\n",
]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text(), st.sampled_from(["tex", "md", "txt"]))
def test_any_text_is_read_and_every_character_has_a_place(text, kind):
    text = text.replace("\0", " ")  # A file with a NUL is refused as binary.
    for formula in formulas(text, kind):
        assert len(formula.starts) == len(formula.ends) == len(formula.latex)
        assert all(0 <= a.offset < b.offset <= len(text) for a, b in zip(formula.starts, formula.ends, strict=True))


def test_an_unclosed_fence_is_reported():
    (notice,) = note_of_text("One\n```\n$x$", "md").notices
    assert notice.startswith("notes.md:2: this code fence is never closed")


def bounds(text, kind):
    passages = note_of_text(text, kind).passages
    marks = (p.latex if isinstance(p, Formula) else f"<{p.opens}" if p.opens else ">" * p.closes for p in passages)
    return " ".join(filter(None, marks))


@pytest.mark.parametrize(
    ("text", "kind", "name"),
    [
        (r"$a$ \begin{Example*}[One] $b$ \end{Example*} \begin{center}$c$\end{center}", "tex", "example"),
        (r"\newtheorem{rei}[thm]{例} $a$ \begin{rei} $b$ \end{rei} $c$", "tex", "rei"),
        ("$a$\n\\begin{proof}\n$b$\n\\end{proof}\n$c$", "md", "proof"),
        ("$a$\n\n::: {.lemma #one}\n::: columns\n:::\n$b$\n:::\n$c$", "md", "lemma"),
        ("$a$\n\n:::{prf:theorem} A remark\n$b$\n:::\n$c$", "md", "theorem"),
        ("$a$\n\n```{exercise}\n$b$\n```\n$c$", "md", "exercise"),
        ('$a$\n\n!!! example "One"\n\n    $b$\n\n$c$', "md", "example"),
        ("$a$\n\n> [!NOTE]\n> $b$\n\n$c$\n```\n::: proof\n```", "md", "note"),
    ],
)
def test_scopes(text, kind, name):
    assert bounds(text, kind) == f"a <{name} b > c"


def test_every_scope_that_opens_closes():
    assert bounds(r"\end{proof}\begin{lemma}\begin{proof} $a$", "tex") == "<lemma <proof a > >"


@pytest.mark.parametrize(
    ("text", "kind"),
    [("Let\\\\\n$x$\n\nbe", "tex"), ("Let\n\\label{a}\n$x$\n\nbe", "tex"), ("Let<br>\n<!-- a -->\n$x$\n\nbe", "md")],
)
def test_only_a_paragraph_break_is_a_blank_line(text, kind):
    assert outline(text, kind) == ["Let\n", ["x"], "\n\nbe"]
