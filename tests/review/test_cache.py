"""Neither the cache nor other processes change what is reported."""

import json
import multiprocessing
import os
import random
import re
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import pca_symbolic
from pca_symbolic.cli.main import main
from pca_symbolic.logic import decision
from pca_symbolic.review import archive, docket, helpers, questions
from pca_symbolic.review.parts import Hearing

TEXT = (Path(__file__).parents[2] / "examples" / "notes.md").read_text(encoding="utf-8")
NOTES = sorted(Path(__file__).with_name("notes").iterdir())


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


@pytest.fixture
def heard(monkeypatch):
    """The numbers of the parts that this process judges."""
    numbers, take = [], Hearing.take
    monkeypatch.setattr(Hearing, "take", lambda self, part, *x: numbers.append(part.number) or take(self, part, *x))
    return numbers


def check(*paths, **options):
    """As in a new process."""
    archive._THEOREMS.clear()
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


EDITS = [
    (r"=", "= 2"),
    (r"\+", "-"),
    (r"\^T|\^\\top", ""),
    (r"(?<![\\A-Za-z])[A-Za-z](?![A-Za-z])", "q"),
    (r"\d", "3"),
    (r"(?m)^.+$", ""),
    (r"(?m)^.+\n", ""),
    (r"(?m)^.+\n", r"\g<0>\g<0>"),
    (r"(?m)^.", r"   \g<0>"),
    (r"\n\n", "\n\n# More\n\n"),
    (r"\n\n", "\n\n<!-- pca: reset -->\n\n"),
    (r"\n\n", "\n\n<!-- pca: given w^T w = 2 -->\n\n"),
]


@pytest.mark.parametrize("seed", range(4 * int(os.environ.get("FUZZ_SCALE", "1"))))
def test_random_edits_give_what_a_fresh_run_gives(seed):
    chance = random.Random(seed)
    notes = chance.sample([TEXT, *(x.read_text(encoding="utf-8") for x in NOTES if x.suffix == ".md")], 2)
    texts = [chance.choice(["\n\n", "\n\n<!-- pca: reset -->\n\n"]).join(notes)]
    check(text=texts[0], cache="c")
    for pattern, new in chance.sample(EDITS, 4):
        text = chance.choice(texts[-2:])
        if found := list(re.finditer(pattern, text)):
            old = chance.choice(found)
            texts.append(text := text[: old.start()] + old.expand(new) + text[old.end() :])
        assert check(text=text, cache="c").render("json") == check(text=text).render("json")


def sections(count):
    rows = r"$$({0} A B)^T = {0} (A B)^T = {0} B^T A^T$$"
    shapes = r"Let $A, B \in \mathbb{R}^{p \times p}$."
    return "".join(f"# {k}\n\n{shapes}\n\n{rows.format(k + 2)}\n\n" for k in range(count))


def test_an_edit_is_judged_from_its_part_until_it_is_forgotten(heard):
    text, cache = sections(40), {}
    check(text=text, cache=cache)
    heard.clear()
    edited = check(text=text.replace("= 7 B^T A^T", "= 7 B^T A"), cache=cache)
    assert [(step.line, step.verdict) for step in edited.faults] == [(35, "refuted")]
    assert heard == list(range(5, 5 + len(heard))) and len(heard) < 30


def test_many_short_parts_are_kept_in_groups(heard, monkeypatch):
    monkeypatch.setattr("pca_symbolic.review.parts._MOST_PARTS", 4)
    text, cache = sections(9), {}
    check(text=text, cache=cache)
    text = text.replace("= 10 B^T", "= 10 B")
    assert check(text=text, cache=cache).render("json") == check(text=text).render("json")
    assert heard == [0, 4, 8, 8, 0, 4, 8]


def test_a_changed_hypothesis_reaches_later_parts():
    text, cache = (
        "# A\n\n<!-- pca: given a = 2 -->\n\n# B\n\n$$1 = 1$$\n\n# C\n\n<!-- pca: prove -->\n$$a^2 + 1 = 5$$",
        {},
    )
    assert check(text=text, cache=cache).steps[-1].verdict == "proved"
    assert check(text=text.replace("a = 2", "a = 3"), cache=cache).steps[-1].verdict in ("refuted", "suspect")


@pytest.mark.parametrize("path", NOTES, ids=lambda path: path.name)
def test_every_state_can_be_saved_and_taken_up(path, heard):
    """The reader and the court must hold only plain data, or each edit would quietly cost a whole run."""
    text, cache = path.read_text(encoding="utf-8").replace(r"\end{document}", ""), {}
    text += "\n\n" + (r"\section{More}" if path.suffix == ".tex" else "# More") + "\n\n$$1 + 1 = 2$$"
    check(text=text, name=path.name, cache=cache)
    last = heard[-1]
    heard.clear()
    assert check(text=text.replace("1 + 1 = 2", "1 + 1 = 3"), name=path.name, cache=cache).steps[-1].code
    assert heard == [last]


@pytest.mark.parametrize("seed", range(3))
def test_entries_may_be_lost(seed):
    chance, cache, text = random.Random(seed), {}, sections(6)
    check(text=text, cache=cache)
    cache["notes.md"] = {key: entry for key, entry in cache["notes.md"].items() if chance.random() > 0.03}
    text = text.replace("= 6 B^T", "= 6 B")
    assert check(text=text, cache=cache).render("json") == check(text=text).render("json")


def test_a_first_verdict_comes_before_the_next_search(searches):
    seen = []
    steps = check(text=sections(1), on_first_verdict=lambda step: seen.append((step, len(searches)))).steps
    assert [step for step, _ in seen] == steps and seen[0][1] < seen[1][1]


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
    "flipped": lambda data: data[:-9] + bytes([data[-9] ^ 1]) + data[-8:],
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
    proof = next(text for text in cache["notes.md"].values() if "Decision" in text and '"theorem"' in text)
    expected = check(text=false, cache=cache).render("json")
    cache["notes.md"] = dict.fromkeys(cache["notes.md"], proof)
    assert check(text=false, cache=cache).render("json") == expected
    assert json.loads(expected)["counts"]["proved"] == 0


def test_a_recalled_step_is_proved_only_if_its_certificate_replays(searches):
    cache, text = {}, "$$(a + 1)^2 = a^2 + 2 a + 1$$"
    expected = check(text=text, cache=cache).render("json")
    cache["notes.md"] = {
        key: entry.replace('"fraction","2"', '"fraction","3"') for key, entry in cache["notes.md"].items()
    }
    searches.clear()
    assert check(text=text, cache=cache).render("json") == expected and searches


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
    monkeypatch.setattr(helpers, "sys", SimpleNamespace(platform=platform))
    shapes = r"Let $A, B \in \mathbb{R}^{p \times p}$."
    parts = [f"# {k}\n\n{shapes}\n\n$$({k} A B)^T = {k} (A B)^T = {k} B^T A{'^T' * (k % 2)}$$" for k in range(3, 15)]
    paths = []
    for number, text in enumerate(["\n\n".join(parts)] if joined else parts):
        paths.append(Path(f"{number}.md"))
        paths[-1].write_text(text)
    alone, own, before = output(*paths, cache={}), len(searches), docket.Docket._before

    def after_the_others(self):
        while any(worker.is_alive() for worker in self._helpers.processes.values()):
            multiprocessing.connection.wait(self._helpers.processes)
            before(self)
        before(self)

    monkeypatch.setattr(docket, "PATIENCE", 0)
    monkeypatch.setattr(docket.Docket, "_before", after_the_others)
    searches.clear()
    assert output(*paths, jobs=3) == alone
    assert len(searches) < own / 2 and not multiprocessing.active_children()


def test_a_process_that_dies_is_not_missed(monkeypatch):
    monkeypatch.setattr(docket, "PATIENCE", 0)
    monkeypatch.setattr(helpers, "_work", lambda *_: os._exit(1))
    assert output(jobs=2) == output()
