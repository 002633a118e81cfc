"""The examples in the manual run, and give what it says."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
from typesetting import needs_tex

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
