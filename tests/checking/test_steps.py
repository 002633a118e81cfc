"""Every labelled step gets its verdict, but for those listed as beyond the search."""

from pathlib import Path

import pytest

from pca_symbolic import prove

FOLDER = Path(__file__).parent / "steps"
WANTED = {"true": "proved", "false": "refuted", "shape": "ill-shaped", "needs": "conditional"}
BEYOND = {"the last term split off", "Sylvester's determinant identity"}


def cases():
    for path in sorted(FOLDER.glob("*.txt")):
        for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
            lines = [line for line in block.splitlines() if not line.startswith("#")]
            if lines:
                label, _, name = lines[0].partition(": ")
                yield pytest.param(label, name, lines[1:-1], lines[-1], id=f"{path.stem}: {name}")


@pytest.mark.parametrize(("label", "name", "given", "claim"), list(cases()))
def test_verdict(label, name, given, claim):
    verdict = prove(claim, given).verdict
    assert verdict in ("tested", "undecided", "unread") if name in BEYOND else verdict == WANTED[label]
