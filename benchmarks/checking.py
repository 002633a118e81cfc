"""The cost of `check`: by the step, as a text grows, from the cache, and on all cores.

Arguments name Markdown documents to use in place of the test notes.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
COMMAND = "from pca_symbolic.cli.main import process; process()"
ALONE = "--no-cache", "--jobs", "1"


def run(code: str, *arguments: object) -> tuple[float, str]:
    """The processor time of the first process, and its output. On idle cores that is the time that a user waits."""
    timed = f"{code}; import sys, time; print(time.process_time(), file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", timed, *map(str, arguments)], capture_output=True, check=True)
    return float(done.stderr.split()[-1]), done.stdout.decode()


def check(*arguments: object) -> tuple[float, str]:
    return run(COMMAND, "check", *arguments, "--format", "json")


def row(work: str, ours: float, peer: str, theirs: float) -> None:
    print(f"| {work} | {ours:.3g} s | {peer} | {theirs:.3g} s | {ours / theirs:.2g} |", flush=True)


def edited(text: str) -> str:
    """With the factor 2 put into the first row of a chain past the middle."""
    start = len(text) // 2
    return text[:start] + re.sub(r"(?m)^(\s*&\s*=)", r"\1 2", text[start:], count=1)


def measure(texts: list[str]) -> None:
    names = [Path(f"{number}.md") for number in range(len(texts))]
    for name, text in zip(names, texts, strict=True):
        name.write_text(text, "utf-8")
    whole, text = Path("whole.md"), "\n\n<!-- pca: reset -->\n\n".join(texts)
    whole.write_text(text, "utf-8")
    apart, each = check(*names, *ALONE)
    steps = each.count('"verdict"')
    row(f"100 steps, of {steps}", 100 * apart / steps, "`import sympy`", run("import sympy")[0])
    first, one = check(whole, "--jobs", "1")
    again, repeated = check(whole, "--jobs", "1")
    assert repeated == one and edited(text) != text
    row("The long file again", again, "The first run", first)
    whole.write_text(edited(text), "utf-8")
    row("The long file, after an edit to one line", check(whole, "--jobs", "1")[0], "The first run", first)
    whole.write_text(text, "utf-8")
    for work, files, cost, expected in ("The documents", names, apart, each), ("The long file", [whole], first, one):
        seconds, output = check(*files, "--no-cache")
        assert output == expected
        row(f"{work}, on {os.cpu_count()} cores", seconds, "On one", cost)
    whole.write_text("\n\n".join(texts), "utf-8")
    row(f"{len(texts)} documents joined, with no `reset`", check(whole, *ALONE)[0], "Apart", apart)


if __name__ == "__main__":
    paths = [Path(name) for name in sys.argv[1:]] or sorted(ROOT.glob("tests/review/notes/*.md"))
    documents = [path.read_text("utf-8") for path in paths]
    os.environ.pop("PCA_SYMBOLIC_NO_CACHE", None)
    print("| Work | Time | Peer | Its time | Ratio |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        measure(documents)
