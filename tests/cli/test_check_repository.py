"""`check` in an author's repository: folders, settings, known findings, and the formats that other programs read."""

import io
import json
import os
import sys
from pathlib import Path

import jsonschema
import pytest

from pca_symbolic.cli.main import main

SHAPES = r"Let $A \in \mathbb{R}^{p \times p}$ and $B \in \mathbb{R}^{p \times p}$." + "\n\n"
GOOD, SLIP, SWAP = "$$(A B)^T = B^T A^T$$\n\n", "$$(A B)^T = -B^T A^T$$\n\n", "$$(A B)^T = A^T B^T$$\n\n"
GRADIENT = r"Let $S \in \mathbb{R}^{p \times p}$, $w \in \mathbb{R}^p$." + "\n\n$$\\nabla_w (w^T S w) = 2 S w$$\n\n"


@pytest.fixture(autouse=True)
def repository(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(".git").mkdir()


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


@pytest.fixture
def run(capsys):
    def run(*arguments):
        return main(["check", *arguments]), *capsys.readouterr()

    return run


@pytest.fixture
def steps(run):
    return lambda *words: [x for f in json.loads(run(*words, "--format", "json")[1])["files"] for x in f["steps"]]


def test_a_folder_gives_each_document_once(steps):
    write("book/main.tex", r"\documentclass{book}\def\tp{^T}\begin{document}\input{parts/one}\end{document}")
    write("book/parts/one.tex", SHAPES + r"\[(A B)\tp = B\tp A\tp\]")
    for name in "book/b.Markdown", "book/.old/c.md", "book/node_modules/d.md", "book/env/e.md", "book/f.csv":
        write(name, SHAPES + SLIP)
    write("book/env/pyvenv.cfg", "")
    found = [(x["path"], x["verdict"]) for x in steps("book", "book/parts")]
    assert found == [("book/b.Markdown", "refuted"), ("book/parts/one.tex", "proved")]
    assert [x["verdict"] for x in steps("book/parts/one.tex")] == ["proved"]


def test_an_empty_folder_is_named(run):
    code, out, err = run(".")
    assert code == 0 and "nothing was checked" in out and "no document" in err


def test_every_worksheet_of_an_old_notebook(steps):
    sheets = [{"cells": [{"cell_type": "markdown", "source": [text]}]} for text in (SHAPES, SLIP)]
    write("old.ipynb", json.dumps({"nbformat": 3, "worksheets": sheets}))
    assert [(x["cell"], x["verdict"]) for x in steps(".")] == [(1, "refuted")]


def test_standard_input(run, monkeypatch):
    write("ch/pca-symbolic.toml", "strict = true")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(("ここで\r\n" + GRADIENT).encode("cp932"))))
    code, out, _ = run("-", "--stdin-filename", "ch/new.md", "--encoding", "cp932")
    assert code == 1 and out.startswith("ch/new.md:4  conditional")
    assert run("-")[0] == 2 and "--stdin-filename" in run("-")[2]


@pytest.mark.parametrize(("name", "head"), [("pyproject.toml", "[tool.pca-symbolic]\n"), ("pca-symbolic.toml", "")])
def test_settings_hold_from_any_folder(run, monkeypatch, name, head):
    settings = "given = ['S = S^T']\npreamble = 'm.sty'\nexclude = ['drafts/']\nignore = ['wrong-sign']\nstrict = true"
    write(name, "\ufeff" + head + settings.replace("['S = S^T']", r"['S \in \mathbb{R}^{p \times p}', 'S = S^T']"))
    write("m.sty", r"\def\grad{\nabla}")
    write("ch/a.md", "Let $w \\in \\mathbb{R}^p$.\n\n$$\\grad_w (w^T S w) = 2 S w$$\n\n" + SHAPES + SLIP)
    write("ch/drafts/b.md", SHAPES + SWAP)
    monkeypatch.chdir("ch")
    code, out, _ = run(".")
    assert code == 0 and out.startswith("2 steps: 1 proved") and "1 ignored" in out
    assert "excludes it" in run("drafts/b.md")[2]
    write("c.md", r"$$u^T v = v^T u$$")
    assert run(".")[0] == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("strict = 'yes'", "true or false"),
        ("excludes = []", "no setting excludes"),
        ("ignore = ['wrong-sing']", "no code 'wrong-sing'"),
        ('given = ["S = S^\\top"]', "single quotes"),
        ("given = ['S =']", "cannot take"),
        ("given = [1]", "list of strings"),
        ("given = ", "not valid TOML"),
    ],
)
def test_bad_settings_name_their_file(run, text, cause):
    write("pca-symbolic.toml", text)
    write("a.md", GOOD)
    code, _, err = run("a.md")
    assert code == 2 and "pca-symbolic.toml" in err and cause in err


def test_ignore_is_for_one_code_and_one_formula(run, steps):
    ignore = "<!-- pca: ignore wrong-sign -->\nFor $A$:\n\n"
    write("a.md", SHAPES + ignore + SLIP + "# Two\n\n" + SHAPES + SLIP + "# Three\n\n" + SHAPES + ignore + SWAP)
    assert [(x["verdict"], x["silenced"]) for x in steps("a.md")] == [("refuted", "ignore"), *[("refuted", "")] * 2]
    write("b.tex", SHAPES + "% pca: ignore wrong-sing\n" + SLIP)
    code, _, err = run("b.tex")
    assert code == 1 and "b.tex:3: there is no code 'wrong-sing'" in err


def test_a_baseline_survives_moved_lines_but_excuses_no_new_finding(run, monkeypatch):
    write("ch/a.md", SHAPES + SLIP)
    assert run(".", "--write-baseline", "known.json")[0] == 0
    write("ch/a.md", "# Title\n\n" + SHAPES + GOOD + SLIP.replace(" = ", "\n= "))
    monkeypatch.chdir("ch")
    code, out, _ = run("a.md", "../ch/a.md", "--baseline", "../known.json")
    assert code == 0 and "wrong-sign" not in out
    write("a.md", SHAPES + SLIP + "# Again\n\n" + SHAPES + SLIP)
    code, out, _ = run("a.md", "--baseline", "../known.json")
    assert code == 1 and out.count("wrong-sign") == 1


def test_a_baseline_replaces_nothing_else(run):
    write("a.md", SHAPES + SLIP)
    write("data.json", "[1]")
    assert run("a.md", "--write-baseline", "data.json")[0] == run("a.md", "--baseline", "data.json")[0] == 2
    assert run("a.md", "absent.md", "--write-baseline", "new.json")[0] == run("a.md", "--baseline", "new.json")[0] == 2
    assert Path("data.json").read_text() == "[1]" and not Path("new.json").exists()


def test_annotations_put_the_worst_first_and_give_the_count(run):
    write("a.md", r"$$u^T v = v^T u$$" + "".join(f"\n\n$${k} + 1 = {k}$$" for k in range(11)))
    *lines, _ = run("a.md", "--strict", "--format", "github")[1].splitlines()
    assert "title=refuted (1 of 12)::" in lines[0] and "title=conditional (12 of 12)::" in lines[-1]


def test_the_summary_names_the_givens_that_prove_the_most(run):
    more = "# More\n\n" + r"$$w^T S^T w + w^T (S - S^T) S w = w^T S w$$" + "\n\n# Other\n\n$$u^T v = v^T u$$\n"
    write("a.md", GRADIENT + more)
    line = run("a.md")[1]
    assert line.count("\n") == 1 and '3 more need only "pca: given S = S^T" at a.md:3 and "pca: given u' in line


@pytest.fixture
def sarif(run):
    write("章 1.md", SHAPES + "𝑥: $(A B)^{T} = -B^T A^T$\n\n" + "<!-- pca: ignore wrong-order -->\n" + SWAP)
    write("n.ipynb", json.dumps({"cells": [{"cell_type": "markdown", "source": "$$17 + 4 = 23$$"}]}))
    assert run(".", "absent.md", "-v", "-o", "r.sarif")[0] == 2
    return json.loads(Path("r.sarif").read_text(encoding="utf-8"))


def test_sarif(sarif):
    (run,) = sarif["runs"]
    cell, sign, order = run["results"]
    rules = run["tool"]["driver"]["rules"]
    assert [rules[x["ruleIndex"]]["id"] for x in run["results"]] == ["arithmetic", "wrong-sign", "wrong-order"]
    assert sign["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "%E7%AB%A0%201.md"},
        "region": {"startLine": 3, "startColumn": 15, "endLine": 3, "endColumn": 25},
    }
    assert sign["level"] == "error" and sign["fixes"] and order["suppressions"] == [{"kind": "inSource"}]
    assert "cell 0" in cell["message"]["text"] and not run["invocations"][0]["executionSuccessful"]


@pytest.mark.skipif("SARIF_SCHEMA" not in os.environ, reason="SARIF_SCHEMA does not name a copy of the schema")
def test_sarif_fits_its_schema(sarif):
    jsonschema.validate(sarif, json.loads(Path(os.environ["SARIF_SCHEMA"]).read_bytes()))
