"""The cost of `check`: by the step, as a text grows, from the cache, and on all cores.

Arguments name documents to use in place of the ten test notes.
"""

import compileall
import os
import re
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

from _measure import side_by_side

from pca_symbolic.reading.notes.passages import Directive, Formula, Passage
from pca_symbolic.reading.notes.reading import read_note

ROOT = Path(__file__).parent.parent
COMMAND = "from pca_symbolic.cli.main import process; process()"
ALONE = "--no-cache", "--jobs", "1"
EDITS = 7


def run(code: str, *arguments: object) -> tuple[float, str]:
    """The processor time of the first process, and its output. On idle cores that is the time that a user waits."""
    timed = f"{code}; import sys, time; print(time.process_time(), file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", timed, *map(str, arguments)], capture_output=True, check=True)
    return float(done.stderr.split()[-1]), done.stdout.decode()


def check(*arguments: object) -> tuple[float, str]:
    return run(COMMAND, "check", *arguments, "--format", "json")


def row(work: str, ours: float, peer: str, theirs: float) -> None:
    print(f"| {work} | {ours:.3g} s | {peer} | {theirs:.3g} s | {ours / theirs:.2g} |", flush=True)


def as_markdown(passage: Passage) -> str:
    """So that documents of any kind can be joined."""
    if isinstance(passage, Directive):
        return f"\n<!-- pca: {passage.word} {passage.argument.latex} -->\n"
    if isinstance(passage, Formula):
        return f"\n$$\n{passage.latex.strip()}\n$$\n" if passage.display else f"${' '.join(passage.latex.split())}$"
    return f"\n\n# {passage.text.strip()}\n\n" if passage.heading else passage.text


def after_edits(whole: Path, text: str, insertion: str) -> tuple[list[float], str]:
    """Each is put into one of several rows, evenly spread, and starts from the cache of the first run."""
    rows, times = [x.end() for x in re.finditer(r"(?m)^\s*&\s*=", text)], []
    for place in (rows[(2 * k + 1) * len(rows) // (2 * EDITS)] for k in range(EDITS)):
        shutil.copytree("first", ".pca_cache", dirs_exist_ok=True)
        whole.write_text(text[:place] + insertion + text[place:], "utf-8")
        seconds, output = check(whole, "--jobs", "1")
        times.append(seconds)
    return times, output


def measure(texts: list[str]) -> None:
    names = [Path(f"{number}.md") for number in range(len(texts))]
    for name, text in zip(names, texts, strict=True):
        name.write_text(text, "utf-8")
    whole, text = Path("whole.md"), "\n\n".join(texts)
    whole.write_text(text, "utf-8")
    outputs: dict[tuple[Path, ...], str] = {}

    def cost(files: list[Path], *options: str) -> float:
        seconds, output = check(*files, *options)
        assert outputs.setdefault(tuple(files), output) == output
        return seconds

    def first_run() -> float:
        shutil.rmtree(".pca_cache", ignore_errors=True)
        return cost([whole], "--jobs", "1")

    peer, apart, apart_shared, joined, joined_shared, first, again = side_by_side(
        lambda: run("import sympy")[0],
        *(partial(cost, files, *options) for files in (names, [whole]) for options in (ALONE, ["--no-cache"])),
        first_run,
        partial(cost, [whole], "--jobs", "1"),
        rounds=3,
    )
    steps = outputs[tuple(names)].count('"verdict"')
    row(f"100 steps, of {steps}", 100 * apart / steps, "`import sympy`", peer)
    row(f"{len(texts)} documents joined in one file", joined, "Apart", apart)
    row(f"The documents, on {os.cpu_count()} cores", apart_shared, "On one", apart)
    row(f"The file, on {os.cpu_count()} cores", joined_shared, "On one", joined)
    row("The file, filling the cache", first, "With no cache", joined)
    row("The file again", again, "The first run", first)
    shutil.copytree(".pca_cache", "first")
    for work, insertion in ("A slip put into one line", " 2"), ("A line added", "\n"):
        times, output = after_edits(whole, text, insertion)
        assert output == check(whole, *ALONE)[1]
        row(f"{work}: median", median(times), "The first run", first)
        row(f"{work}: worst", max(times), "The first run", first)


if __name__ == "__main__":
    paths = sys.argv[1:] or [*sorted(ROOT.glob("tests/review/notes/*")), ROOT / "examples" / "notes.md"]
    documents = ["# Notes\n\n" + "".join(map(as_markdown, read_note(str(path)).passages)) for path in paths]
    compileall.compile_dir(ROOT / "pca_symbolic", quiet=1)  # As pip does.
    os.environ.pop("PCA_SYMBOLIC_NO_CACHE", None)
    print("| Work | Time | Peer | Its time | Ratio |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        measure(documents)
