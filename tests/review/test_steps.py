"""Every labelled step gets its verdict."""

import pytest
from review.labelled import labelled_steps

from pca_symbolic import prove

WANTED = {"true": "proved", "false": "refuted", "shape": "ill-shaped", "needs": "conditional"}


def cases():
    for file, heading, formulas in labelled_steps():
        label, _, name = heading.partition(": ")
        yield pytest.param(label, name, formulas[:-1], formulas[-1], id=f"{file}: {name}")


@pytest.mark.parametrize(("label", "name", "given", "claim"), list(cases()))
def test_verdict(label, name, given, claim):
    verdict = prove(claim, given).verdict
    assert verdict == WANTED[label]
