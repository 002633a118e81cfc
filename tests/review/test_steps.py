"""Every labelled step gets its verdict, but for those listed as beyond the search."""

import pytest
from review.labelled import labelled_steps

from pca_symbolic import prove

WANTED = {"true": "proved", "false": "refuted", "shape": "ill-shaped", "needs": "conditional"}
BEYOND = {"the last term split off"}


def cases():
    for file, heading, formulas in labelled_steps():
        label, _, name = heading.partition(": ")
        yield pytest.param(label, name, formulas[:-1], formulas[-1], id=f"{file}: {name}")


@pytest.mark.parametrize(("label", "name", "given", "claim"), list(cases()))
def test_verdict(label, name, given, claim):
    verdict = prove(claim, given).verdict
    assert verdict in ("tested", "undecided", "unread") if name in BEYOND else verdict == WANTED[label]
