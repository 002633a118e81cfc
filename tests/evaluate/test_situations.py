import pytest
from evaluate.situations import SITUATIONS

from pca_symbolic.evaluate.examination import examine


@pytest.mark.parametrize("name", SITUATIONS)
def test_a_claim_that_follows_holds_on_instances(name):
    facts, claim, *_ = SITUATIONS[name]
    found = examine(facts, claim)
    assert found.counterexample is None
    assert found.held >= 3
    assert found.reason == ""


@pytest.mark.parametrize("name", SITUATIONS)
def test_claims_that_do_not_follow_are_refuted(name):
    facts, _, *claims = SITUATIONS[name]
    assert all(examine(facts, claim).counterexample for claim in claims)
