import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pca_symbolic.cli import check
from pca_symbolic.cli.main import main
from pca_symbolic.logic.decision import Inconsistency
from pca_symbolic.reading.notes import limits
from pca_symbolic.review import docket, report

ROOT = Path(__file__).parents[2]
SHAPES = r"Let $A \in \mathbb{R}^{p \times p}$ and $B \in \mathbb{R}^{p \times p}$." + "\n\n"


@pytest.fixture(autouse=True)
def notes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("good.md").write_text(SHAPES + "$$(A B)^T = B^T A^T$$\n")
    Path("slip.md").write_text(SHAPES + "$$(A B)^T = -B^T A^T$$\n")


def test_exit_codes():
    assert [main(["check", name]) for name in ("good.md", "slip.md", "absent.md")] == [0, 1, 2]


def test_the_example_has_one_slip(capsys):
    assert main(["check", str(ROOT / "examples" / "notes.md"), "--format", "json"]) == 1
    steps = json.loads(capsys.readouterr().out)["files"][0]["steps"]
    assert [step["line"] for step in steps if step["verdict"] not in ("proved", "assumed")] == [17]


@pytest.mark.parametrize(
    ("name", "start"), [("r.html", "<!DOCTYPE"), ("r.json", "{"), ("r.md", "# 導出の検査"), ("r.txt", "slip.md:3")]
)
def test_the_extension_implies_the_format(name, start, capsys):
    assert main(["check", "slip.md", "-o", name, "--lang", "ja"]) == 1
    assert Path(name).read_text().startswith(start)
    assert capsys.readouterr().out == ""


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
def test_pdf():
    assert main(["check", "slip.md", "-o", "r.pdf"]) == 1
    assert Path("r.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("output", ["main.tex", "part.tex", "words.tex", "macros.tex"])
def test_an_input_is_never_overwritten(output, capsys):
    sources = {
        "main.tex": r"\input{part}",
        "part.tex": r"$1 + 1 = 2$ \input{words}",
        "words.tex": "So.",
        "macros.tex": r"\def\w{w}",
    }
    for name, text in sources.items():
        Path(name).write_text(text)
    assert main(["check", "main.tex", "--preamble", "macros.tex", "-o", output]) == 2
    assert Path(output).read_text() == sources[output]
    assert "overwritten" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("picture.md", b"\x89PNG\0\0", "binary"),
        ("cut.ipynb", b'{"cells": [', "not valid JSON"),
        ("long.md", b"a" * (limits.FILE_BYTES + 1), "limit"),
    ],
    ids=["binary", "notebook", "large"],
)
def test_an_unreadable_file_stops_no_other(name, content, cause, capsys):
    Path(name).write_bytes(content)
    assert main(["check", name, "slip.md"]) == 2
    out, err = capsys.readouterr()
    (message,) = err.splitlines()
    assert name in message and cause in message
    assert "slip.md:3  refuted" in out and "1 file could not be read" in out


@pytest.mark.parametrize("text", [r"\def\a{\a\a} $\a = 1$", r"\input{loop}"], ids=["macro", "input"])
def test_a_loop_is_named_and_stops_no_other_file(text, capsys):
    Path("loop.tex").write_text(text)
    assert main(["check", "loop.tex", "slip.md"]) in (1, 2)
    out, err = capsys.readouterr()
    assert "loop.tex" in err and re.search("itself|recursi|circular", err)
    assert "slip.md:3  refuted" in out


def test_with_nothing_read_no_file_is_written():
    assert main(["check", "absent.md", "-o", "r.html"]) == 2
    assert not Path("r.html").exists()


def test_an_inconsistency_stops_the_run(monkeypatch, capsys):
    def judge(*_):
        raise Inconsistency("a = b is proved, yet fails")

    monkeypatch.setattr(docket.Docket, "judge", judge)
    assert main(["check", "good.md", "-o", "r.html"]) == 3
    assert "a = b is proved, yet fails" in capsys.readouterr().err
    assert not Path("r.html").exists()


def test_help_loads_nothing_heavy():
    heavy = {"rich", "latex2mathml", "markdown_it", "pca_symbolic.review"}
    code = f"import sys, pca_symbolic.cli.main; print({heavy} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
    assert check.FORMATS == report.FORMATS


def test_the_hook_runs_this_command():
    hook = dict(re.findall(r"(\w+): '?(.*?)'?$", (ROOT / ".pre-commit-hooks.yaml").read_text(), re.MULTILINE))
    assert re.search(hook["files"], "notes.Rmd") and re.search(hook["files"], "notes.markdown")
    assert not re.search(hook["files"], "marks.csv")
    assert main([*hook["entry"].split()[1:], "good.md", "slip.md"]) == 1
