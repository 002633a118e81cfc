"""The labelled steps of the folder beside this file."""

from pathlib import Path


def labelled_steps():
    """Each one's file, its heading, and its formulas: the givens, and the claim last."""
    for path in sorted((Path(__file__).parent / "steps").glob("*.txt")):
        for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
            if lines := [line for line in block.splitlines() if not line.startswith("#")]:
                yield path.stem, lines[0], lines[1:]
