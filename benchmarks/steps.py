"""The time to decide a labelled step, against importing SymPy."""

from pathlib import Path

from _measure import process, seconds

from pca_symbolic import prove


def labelled_steps() -> list[tuple[str, list[str]]]:
    files = sorted((Path(__file__).parent.parent / "tests/review/steps").glob("*.txt"))
    blocks = (block.strip().splitlines() for path in files for block in path.read_text(encoding="utf-8").split("\n\n"))
    return [(lines[-1], lines[1:-1]) for lines in blocks if not lines[0].startswith("#")]


if __name__ == "__main__":
    steps = labelled_steps()
    ours, peer = seconds(lambda: [prove(*step) for step in steps]), process("-c", "import sympy").seconds
    print(
        f"{len(steps)} steps: {1000 * ours / len(steps):.0f} ms each, {ours / len(steps) / peer:.2f} of importing SymPy"
    )
