"""Neither the cache nor other processes change what is reported."""

import json
import multiprocessing
import os
import random
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import pca_symbolic
from pca_symbolic.cli.main import main
from pca_symbolic.logic import decision
from pca_symbolic.review import docket, questions

TEXT = (Path(__file__).parents[2] / "examples" / "notes.md").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / "home" / name)
    Path("a.md").write_text(TEXT, encoding="utf-8")


@pytest.fixture
def searches(monkeypatch):
    """The claims that this process searches for."""
    asked, decided = [], decision._decided
    monkeypatch.setattr(decision, "_decided", lambda claim, *x, **y: asked.append(claim) or decided(claim, *x, **y))
    return asked


def check(*paths, **options):
    """As in a new process."""
    questions._decided.cache_clear()
    return pca_symbolic.check(*paths, **options)


def output(*paths, **options):
    return check(*paths or ["a.md"], **options).render("json")


def test_only_what_changed_is_searched_again(searches):
    first, cold = output(cache="c"), len(searches)
    assert output(cache="c") == first and len(searches) == cold
    Path("a.md").write_text("A new line.\n\n" + TEXT, encoding="utf-8")
    moved = output(cache="c")
    assert len(searches) == cold and moved == output() != first
    Path("a.md").write_text(TEXT.replace("x^T x - (w^T x)^2.", "x^T x - w^T x x^T w."), encoding="utf-8")
    searches.clear()
    edited = output(cache="c")
    assert 0 < len(searches) < cold / 3 and edited == output()


@pytest.mark.parametrize("seed", range(3))
def test_random_edits_give_what_a_fresh_run_gives(seed):
    chance, text, cache = random.Random(seed), TEXT, {}
    edits = [("w^T w = 1", "w^T w = 2"), ("= X w", "= 2 X w"), ("- 2 (", "+ 2 ("), ("{n} X^T X", "{n - 1} X^T X")]
    for old, new in [("", ""), *chance.sample(edits, 2)]:
        text = text.replace(old, new)
        assert check(text=text, cache=cache).render("json") == check(text=text).render("json")


def test_macros_and_givens_are_part_of_the_question():
    Path("b.md").write_text(r"$$1 + \one = 2$$ $$a = 3$$")
    for value, verdict in ("1", "proved"), ("2", "refuted"):
        Path("m.tex").write_text(rf"\def\one{{{value}}}")
        assert check("b.md", preamble="m.tex", cache="c").steps[0].verdict == verdict
    assert output("b.md", given=["a = 1 + 2"], cache="c") == output("b.md", given=["a = 1 + 2"]) != output("b.md")


DAMAGE = {
    "cut": lambda data: data[: len(data) // 2],
    "empty": lambda data: b"",
    "binary": lambda data: random.Random(1).randbytes(500),
    "verdict": lambda data: data.replace(b"refuted", b"assumed"),
    "deep": lambda data: data[:65] + b"[" * 100_000,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_changed_file_is_not_used(damage, searches):
    first, cold = output(cache="c"), len(searches)
    (path,) = Path("c").glob("[!.]*")
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    assert output(cache="c") == first and len(searches) == 2 * cold


def test_a_cache_from_another_user_is_not_used(searches):
    first, cold = output(cache="c"), len(searches)
    assert Path("home/pca-symbolic/key").stat().st_mode & 0o077 == 0
    shutil.rmtree("home")
    assert output(cache="c") == first and len(searches) == 2 * cold


def test_a_certificate_is_replayed_even_from_a_trusted_store():
    cache, true, false = {}, "$$(a + 1)^2 = a^2 + 2 a + 1$$", "$$(a + 1)^2 = a^2 + 3 a + 1$$"
    check(text=true, cache=cache)
    proof = next(text for key, text in cache["notes.md"].items() if '"theorem"' in text and key[0] != "=")
    expected = check(text=false, cache=cache).render("json")
    cache["notes.md"] = {key: proof for key in cache["notes.md"] if key[0] != "="}
    assert check(text=false, cache=cache).render("json") == expected
    assert json.loads(expected)["counts"]["proved"] == 0


def test_a_cache_that_cannot_be_written_costs_nothing_else():
    Path("file").write_text("mine")
    Path("elsewhere").mkdir()
    Path("link").symlink_to("elsewhere")
    assert output(cache="file") == output(cache="link") == output()
    assert Path("file").read_text() == "mine" and not os.listdir("elsewhere")


def test_the_command_uses_it_unless_told_not_to(monkeypatch):
    assert main(["check", "a.md"]) == 1
    monkeypatch.delenv("PCA_SYMBOLIC_NO_CACHE")
    assert main(["check", "a.md", "--no-cache"]) == 1 and os.listdir() == ["a.md"]
    assert main(["check", "a.md"]) == 1 and Path(".pca_cache/.gitignore").read_text() == "*\n"


@pytest.mark.parametrize(("joined", "platform"), [(False, sys.platform), (True, sys.platform), (True, "darwin")])
def test_more_processes_give_the_same_output(joined, platform, searches, monkeypatch):
    monkeypatch.setattr(docket, "sys", SimpleNamespace(platform=platform))
    shapes = r"Let $A, B \in \mathbb{R}^{p \times p}$."
    parts = [f"# {k}\n\n{shapes}\n\n$$({k} A B)^T = {k} (A B)^T = {k} B^T A{'^T' * (k % 2)}$$" for k in range(3, 15)]
    paths = []
    for number, text in enumerate(["\n\n".join(parts)] if joined else parts):
        paths.append(Path(f"{number}.md"))
        paths[-1].write_text(text)
    alone, own, before = output(*paths, cache={}), len(searches), docket.Docket._before

    def after_the_others(self):
        while any(worker.is_alive() for worker in self._workers.values()):
            multiprocessing.connection.wait(self._workers)
            before(self)
        before(self)

    monkeypatch.setattr(docket, "PATIENCE", 0)
    monkeypatch.setattr(docket.Docket, "_before", after_the_others)
    searches.clear()
    assert output(*paths, jobs=3) == alone
    assert len(searches) < own / 2 and not multiprocessing.active_children()


def test_a_process_that_dies_is_not_missed(monkeypatch):
    monkeypatch.setattr(docket, "PATIENCE", 0)
    monkeypatch.setattr(docket, "_work_ahead", lambda *_: os._exit(1))
    assert output(jobs=2) == output()
