"""The identities of the chapter around PCA are proved for every size, and their slips are not."""

import os
from dataclasses import replace
from random import Random

import pytest
from logic.identities import identities

from pca_symbolic import prove
from pca_symbolic.evaluate.examination import examine
from pca_symbolic.kernel.theorem import Theorem
from pca_symbolic.logic import prover
from pca_symbolic.review.formulas import Formulas
from pca_symbolic.terms import terms as t

CASES = [pytest.param(*case[1:], id=case[0]) for case in identities()]
SCALE = int(os.environ.get("FUZZ_SCALE", "1"))


@pytest.mark.parametrize(("claim", "given", "true"), CASES)
def test_verdict(claim, given, true):
    assert prove(claim, given).verdict == ("proved" if true else "refuted")


def spoiled(random, relation):
    """With one part changed to another of its shape."""
    parts = list(t.subterms(relation))
    old = random.choice(parts)
    others = [x for x in parts if x.shape == old.shape and set(t.free_variables(x)) <= set(t.free_variables(old))]
    news = [-old, t.TWO * old, random.choice(others), *[old.T, old**-1, old**2] * (old.shape[0] == old.shape[1])]
    if isinstance(old, t.Multiply | t.Kronecker) and old.left.shape == old.right.shape == old.left.shape[::-1]:
        news += [replace(old, left=old.right, right=old.left)] * 3
    new = random.choice(news)

    def put(term):
        if isinstance(term, t.Derivative):
            return replace(term, body=put(term.body))
        return new if term is old else t.with_children(term, put)

    return t.with_children(relation, put)


@pytest.mark.parametrize(("claim", "given", "true"), CASES[:: 5 if SCALE == 1 else 1])
def test_the_kernel_proves_nothing_that_numbers_refute(claim, given, true):
    """Here the refuter does not shield the kernel, as it does in a check."""
    formulas, random = Formulas(), Random(claim)
    for fact in given:
        formulas.give(fact)
    question = formulas.question(formulas.statements(claim)[0])
    for turn in range(2 * SCALE):
        facts = [fact for fact in question.hypotheses if turn % 2 or random.random() < 0.6]
        relation = spoiled(random, question.claim) if turn % 2 else question.claim
        if found := examine(facts, relation, trials=8, shrink=False).counterexample:
            outcome = prover.prove(facts, relation, 400)
            assert not isinstance(outcome, Theorem), (relation, facts, found, outcome.conditions)
