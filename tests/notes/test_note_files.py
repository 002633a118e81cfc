"""Files, notebooks and what they include."""

import json
import re

import pytest

from pca_symbolic.errors import InputError
from pca_symbolic.reading.notes import limits
from pca_symbolic.reading.notes.passages import Formula
from pca_symbolic.reading.notes.reading import read_note


@pytest.fixture(autouse=True)
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return write


def found(note):
    return [(p.latex, p.source.path, p.source.cell, p.starts[0].line) for p in note.passages if isinstance(p, Formula)]


@pytest.mark.parametrize("name", ["a.TEX", "a.md", "a.txt", "a.qmd", "a.Rmd"])
def test_file_types(write, name):
    assert found(read_note(write(name, "\ufeffOne\r\n\r\n$x$\r\n"))) == [("x", name, None, 3)]


def test_encoding(write):
    assert found(read_note(write("a.txt", "行列$x$".encode("cp932")), encoding="cp932")) == [("x", "a.txt", None, 1)]


def test_notebook(write):
    cells = [
        {"cell_type": "code", "source": ["print('$a$')"]},
        {"cell_type": "markdown", "source": ["Title\n", "$\\w$"]},
        {"cell_type": "markdown", "source": "$\\newcommand{\\w}{v}$"},
    ]
    assert found(read_note(write("a.ipynb", json.dumps({"cells": cells})))) == [("v", "a.ipynb", 1, 2)]


def test_included_files(write):
    write("mine.sty", r"\def\a{1}")
    write("shared.tex", r"\def\b{2} $unread$")
    write("parts/one.tex", "\n$\\a+\\b$")
    write("a.tex", r"\usepackage{amsmath,mine}\begin{document}\input{parts/one} $z$\end{document}")
    assert found(read_note("a.tex", preamble="shared.tex")) == [
        ("1+2", "parts/one.tex", None, 2),
        ("z", "a.tex", None, 1),
    ]


def test_nothing_outside_the_folder_is_included(write, tmp_path):
    write("outside.tex", "$x$")
    write("notes/a.tex", r"\input{../outside}\input{link}")
    (tmp_path / "notes/link.tex").symlink_to(tmp_path / "outside.tex")
    note = read_note("notes/a.tex")
    assert found(note) == []
    assert note.notices[0].startswith("notes/a.tex:1: ../outside is not read")
    assert len(note.notices) == 2


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.md", b"\x89PNG\0\0", "a.md: a binary file"),
        ("a.md", b"one\n\xe9", "a.md:2: not UTF-8"),
        ("a.md", b"a" * (limits.FILE_BYTES + 1), "a.md: larger than the limit of 2 MB"),
        ("a.ipynb", '{\n"cells": [', "a.ipynb:2: the notebook is not valid JSON"),
        ("a.ipynb", "[]", "no list of cells"),
        ("a.ipynb", '{"cells": [{"source": [1]}]}', "cell 0"),
        ("a.tex", "\n\\input{a}", r"a.tex:2: circular \input"),
        ("a.rst", "text", "not a kind of file"),
    ],
    ids=range(8),
)
def test_bad_input(write, name, content, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read_note(write(name, content))


def test_missing_file():
    with pytest.raises(InputError, match=r"a\.tex: cannot be read \(No such file"):
        read_note("a.tex")


def test_every_worksheet_is_read(write):
    sheets = [{"cells": [{"cell_type": "markdown", "source": [f"${letter}$"]}]} for letter in "xy"]
    note = read_note(write("a.ipynb", json.dumps({"nbformat": 3, "worksheets": sheets})))
    assert found(note) == [("x", "a.ipynb", 0, 1), ("y", "a.ipynb", 1, 1)]


def test_text_stands_for_the_file_of_its_name(write):
    write("a.tex", "$saved$")
    write("part.tex", r"\def\a{1}")
    assert found(read_note("a.tex", text=r"\input{part} $\a$")) == [("1", "a.tex", None, 1)]
    assert found(read_note("nowhere/b.md", text="\n$x$")) == [("x", "nowhere/b.md", None, 2)]
    with pytest.raises(InputError, match="larger than the limit"):
        read_note("a.md", text="a" * (limits.FILE_BYTES + 1))


def test_places_have_columns():
    (formula,) = read_note("a.tex", text="\ufeff\\def\\w{w^T}\\[a =\r\n  行 \\w\\]").passages
    start, end = formula.extent((formula.latex.index("="), len(formula.latex)))
    assert (start.line, start.column, end.line, end.column) == (1, 16, 2, 7)


@pytest.mark.parametrize("opening", ["", r"\documentclass[../main.tex]{subfiles}", r"% \documentclass{book}"])
def test_chapter_has_the_macros_of_its_main_file(write, opening):
    write("another.tex", r"\documentclass{book}\def\a{9}\begin{document}\input{parts/one}\end{document}")
    write("broken.tex", b"\xe9")
    write("main.tex", r"\documentclass{book}\input{mine}\begin{document}$m$\include{parts/all}\def\a{8}\end{document}")
    write("mine.tex", "\\def\\a{1}\n% pca: skip\n")
    write("parts/all.tex", r"\input{parts/one}\input{parts/two}")
    write("parts/one.tex", r"\def\b{2} $y$")
    write("table.tex", "$t$")
    note = read_note(write("parts/two.tex", opening + "\n$\\a+\\b$\\input{table}"))
    assert found(note) == [("1+2", "parts/two.tex", None, 2), ("t", "table.tex", None, 1)]
    assert all(getattr(passage, "word", "") != "skip" for passage in note.passages)


def test_main_file_is_not_sought_outside_the_repository(write):
    write("main.tex", r"\documentclass{book}\def\a{1}\input{book/one}")
    write("book/.git", "")
    assert found(read_note(write("book/one.tex", r"$\a$")))[0][0] == r"\a"


def test_macro_that_tests_its_optional_argument():
    text = r"\newcommand\n[2][*]{\ifx*#1(#2)\else\ifx.#1[#2]\else#1|#2|\fi\fi}$\n{a}\n[.]{b}\n[\big]{c}$"
    assert found(read_note("a.tex", text=text))[0][0] == r"(a)[b]\big|c|"
