"""Any document gives a report, in every format, or a clear refusal."""

import json

from fuzz.formulas import GIVEN, TESTS, TOKENS, arguments
from fuzz.soup import ODD, damaged, examples, json_values, mutated, promptly, soup, with_one_value_changed
from hypothesis import given
from hypothesis import strategies as st

from pca_symbolic import check

MARKUP = r"""
$ $$ \[ \] \( \) \\( \\) { } [ ] % # #1 #2 ## * _ > ` ``` ```math ~~~ --- | &lt; &#0; &#xD800; <!-- --> pca: given prove
skip reset all \begin{align} \end{align} \begin{document} \end{document} \begin{verbatim} \end{verbatim} \verb \iffalse
\else \fi \newcommand \renewcommand* \providecommand \def \let \DeclareMathOperator \DeclarePairedDelimiter \a \b \norm
\T [1] [9] [0] \relax \input{ \input{notes} \input{part} \usepackage{part} \import{.}{part} \ensuremath{ \section{
![ ]( ?tex= %5C <img alt=" "> [latex] [/latex] [tex: {math} macros: <script> </script> {{< include >}} symmetric 対称
""".split()  # noqa: SIM905
PIECES = [*MARKUP * 3, *ODD, *[" ", "    ", "\n", "\n\n", "x", "=", "$x = y$"] * 12]
MACROS = [
    r"\newcommand{\a}[2][w]{#1^T #2}",
    r"\def\b#1{\a{#1}\a[#1]{S}}",
    r"\let\c\b",
    r"\DeclareMathOperator*{\d}{tr}",
    r"\DeclarePairedDelimiter\e{\lVert}{\rVert}",
    r"\def\be{\begin{equation}}\def\ee{\end{equation}}",
    r'<script>MathJax = {tex: {macros: {f: ["{\\bf #1}", 1], g: "\\a w"}}}</script>',
]
CALLS = r"$\a{w} = \b w \c{S}$ and \be \d(S) = \e*{w}^2 \ee $\f{w} = \g$"
PARAGRAPHS = [
    "\n\n".join(paragraphs[start : start + 3])
    for path in sorted((TESTS / "review" / "notes").iterdir())
    for paragraphs in [path.read_text(encoding="utf-8").split("\n\n")]
    for start in range(0, len(paragraphs), 2)
]
NOTEBOOK = {"cells": [{"cell_type": "markdown", "source": ["$1 + 1\n", " = 3$"]}, {"cell_type": "code", "source": ""}]}
SUFFIXES = st.sampled_from(["tex", "md", "txt", "ipynb"])
SETTINGS = ["$@$", "\n$$@$$\n", "\n% pca: prove\n<!-- pca: prove -->\n\\[@\\]\n", "Let $@$ be a unit vector."]


def assert_is_reported(path, **options):
    with promptly():
        report = check(path, **options)
        for format in ("text", "github", "html", "markdown", "latex"):
            assert report._bytes(format, True, False, "en")
    (file,) = json.loads(report.render("json"))["files"]
    assert all(1 <= step["line"] <= step["end_line"] for step in file["steps"])
    assert all(error.startswith(str(path.parent)) for error in report.errors)


def document(write, text, suffix):
    write("part.tex", r"\def\a{x} $\a = 1$")
    notebook = json.dumps({"cells": [{"cell_type": "markdown", "source": text.splitlines(keepends=True)}]})
    return write(f"notes.{suffix}", notebook if suffix == "ipynb" else text)


@examples(150)
@given(soup(PIECES, 40), SUFFIXES)
def test_markup(write, text, suffix):
    assert_is_reported(document(write, text, suffix))


@examples(40)
@given(mutated(st.permutations([*MACROS, CALLS]).map("\n".join), PIECES), SUFFIXES)
def test_macros(write, text, suffix):
    assert_is_reported(document(write, text, suffix))


@examples(20)
@given(mutated(st.sampled_from(PARAGRAPHS), PIECES + TOKENS, most=8), SUFFIXES)
def test_notes_with_slips(write, text, suffix):
    assert_is_reported(document(write, text, suffix))


@examples(30)
@given(st.lists(st.tuples(st.sampled_from(SETTINGS), arguments), min_size=1, max_size=3), st.booleans(), SUFFIXES)
def test_grammatical_notes(write, formulas, declared, suffix):
    text = " ".join(setting.replace("@", formula) for setting, formula in formulas)
    assert_is_reported(document(write, text, suffix), given=GIVEN * declared)


@examples(40)
@given(with_one_value_changed(NOTEBOOK, json_values(["cells", "worksheets", "source", "markdown", "$x\ud800 = 1$"])))
def test_notebooks(write, notebook):
    assert_is_reported(write("notes.ipynb", json.dumps(notebook)))


@examples(40)
@given(
    st.binary() | damaged(st.just(json.dumps(NOTEBOOK).encode())),
    SUFFIXES,
    st.sampled_from([None, "cp932", "utf-16", "utf-7", "idna", "hex"]),
)
def test_bytes(write, content, suffix, encoding):
    assert_is_reported(write(f"notes.{suffix}", content), encoding=encoding)
