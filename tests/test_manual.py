"""The examples in the manual run, and give what it says."""

import doctest
import inspect
import re
import shlex
import shutil
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from typesetting import needs_tex

import pca_symbolic
from pca_symbolic.cli.main import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def commands(page):
    blocks = "".join(re.findall(r"```sh\n(.*?)```", page.read_text(encoding="utf-8"), re.S))
    return [line for line in blocks.splitlines() if line.startswith("pca-symbolic ")]


@pytest.fixture(autouse=True)
def beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", [p for p in PAGES if ">>>" in p.read_text(encoding="utf-8")], ids=lambda p: p.name)
def test_python_examples(page):
    assert (
        doctest.testfile(str(page), module_relative=False, encoding="utf-8", optionflags=doctest.ELLIPSIS).failed == 0
    )


@needs_tex
@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda page: page.name)
def test_commands(page):
    for line in commands(page):
        assert main(shlex.split(line, comments=True)[1:]) == int("# exits with 1" in line), line


def test_the_finding_in_the_readme(capsys):
    main(["check", "examples/notes.md"])
    finding = capsys.readouterr().out.split("\n\n")[0]
    assert f"```text\n{finding}\n```" in PAGES[0].read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`]*`", "", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("name", pca_symbolic.__all__)
def test_the_public_surface_is_the_documented_one(name):
    manual = "".join((ROOT / "docs" / page).read_text(encoding="utf-8") for page in ("python.md", "derive.md"))
    documented = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", manual))))
    value = getattr(pca_symbolic, name)
    members = vars(value) if inspect.isclass(value) else inspect.signature(value).parameters
    assert {name, *(member for member in members if not member.startswith("_"))} <= documented


def test_the_notebook_runs():
    notebook = nbformat.read("examples/tour.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": "examples"}}).execute()
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("<math" in data.get("text/html", "") for data in shown)
    assert {"'proved'", "'conditional'"} <= {data.get("text/plain") for data in shown}
