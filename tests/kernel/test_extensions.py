"""What the rules for sizes, frames, laws and subspaces must refuse. The refuter is not asked."""

from functools import partial
from itertools import product
from math import prod
from random import Random

import pytest

from pca_symbolic import prove
from pca_symbolic.kernel import certificate as c
from pca_symbolic.kernel.functions import Obligation
from pca_symbolic.kernel.problem import Problem
from pca_symbolic.kernel.rules import Rejected
from pca_symbolic.kernel.theorem import Theorem, replay
from pca_symbolic.logic import prover
from pca_symbolic.terms import sizes
from pca_symbolic.terms import terms as t


def letter(name, rows=1, columns=1):
    return t.Ref(t.Symbol(name, (rows, columns)))


equal, det, log = partial(t.Relation, "="), partial(t.Function, "det"), partial(t.Function, "log")
a, b, A, B, N, W = (
    letter("a"),
    letter("b"),
    *(letter(x, "p", "p") for x in "AB"),
    letter("N", "q", "q"),
    letter("W", "p", "q"),
)
v, w, y = letter("v", "p"), letter("w", "p"), letter("y", "q")
ABSURD = equal(t.ZERO, t.ONE)


def column(*parts):
    return t.Blocks(tuple((part,) for part in parts))


@pytest.mark.parametrize("seed", range(5))
def test_a_size_has_one_spelling_and_its_value(seed):
    random = Random(seed)
    for _ in range(60):
        terms = [random.choices(["p", "q", "n_1", 2, -1, 3], k=random.randint(1, 3)) for _ in range(3)]
        size = sizes.plus(*(sizes.times(*term) for term in terms))
        assert size == sizes.plus(*(sizes.times(*term[::-1]) for term in terms[::-1]))
        for p, q in product((1, 2, 5), repeat=2):
            values = {"p": p, "q": q, "n_1": 7}
            value = sum(prod(values.get(x, x) for x in term) for term in terms)
            assert sizes.measure(size, values) == value
            assert sizes.least(size) is None or sizes.least(size) <= value


@pytest.mark.parametrize(
    ("claim", "facts"),
    [
        pytest.param(equal(column(v, y), column(y, v)), [], id="blocks keep their order"),
        pytest.param(equal(column(v, y).T * column(y, v), v.T * v + y.T * y), [], id="two partitions do not meet"),
        pytest.param(equal(t.Kronecker(v, y), t.Kronecker(y, v)), [], id="digits keep their order"),
        pytest.param(equal(t.Stacked(W), t.Stacked(W.T)), [], id="columns are not rows"),
        pytest.param(equal(t.Indicator("=", "(p+1)", "(2·p)"), t.ZERO), [], id="p + 1 may be 2p"),
        pytest.param(equal(t.Indicator("≤", "(p+2)", "(2·p)"), t.ONE), [], id="p + 2 may be above 2p"),
        pytest.param(t.Relation("<", t.ONE, t.Count("(p−q)")), [], id="p - q may be 1"),
        pytest.param(equal(a, b), [equal(log(a * a), log(b * b))], id="a logarithm of a square forgets the sign"),
        pytest.param(equal(A**t.HALF, B), [equal(B * B, A), equal(B, B.T)], id="a root is semi-definite"),
        pytest.param(equal(det(W.T * A * W), det(A)), [equal(W.T * W, t.Identity("q"))], id="a thin basis"),
        pytest.param(
            equal((W.T * A * W) ** -1, W.T * A**-1 * W), [equal(W.T * W, t.Identity("q"))], id="not invariant"
        ),
        pytest.param(equal(t.Derivative(v.T * A * w, A), w * v.T), [equal(A, A.T)], id="entries move on their own"),
        pytest.param(t.Relation("≺", t.filled(A.shape), W * W.T), [], id="a Gram matrix may be singular"),
    ],
)
def test_the_kernel_alone_does_not_prove(claim, facts):
    assert not isinstance(prover.prove(facts, claim), Theorem)


def test_a_law_needs_its_premises():
    with pytest.raises(Rejected, match="premise"):
        replay([], ABSURD, c.Certificate((c.Cite("similar", {"A": A, "B": t.Identity("p"), "G": B}),)))


def test_a_law_of_existence_cannot_be_cited():
    with pytest.raises(Rejected, match="no such law"):
        replay([], ABSURD, c.Certificate((c.Cite("regular", {"A": t.Identity("p"), "G": B}),)))


@pytest.mark.parametrize("term", [a**-1, log(a), a**t.HALF, A**-1, A**t.HALF, a**b])
def test_a_certificate_cannot_bring_in_what_may_be_undefined(term):
    with pytest.raises(Obligation):
        replay([], ABSURD, c.Certificate((c.Mention(equal(term, term)),)))


def test_mentioning_an_exponential_proves_nothing():
    gap = Problem([], equal(a, b), expand=False).goals[0].polynomial
    with pytest.raises(Rejected, match="not reached"):
        replay([], equal(a, b), c.Certificate((c.Exponentiate(gap, only_mentioned=True),)))
    with pytest.raises(Rejected, match="premise"):
        replay([], equal(a, b), c.Certificate((c.Exponentiate(gap),)))


def test_a_restriction_needs_an_orthonormal_basis():
    claim = equal(det(A), det(B))
    problem = Problem([], claim, expand=False)
    head = next(head for head in problem.atoms if problem.kind(head) == "det")
    with pytest.raises(Rejected, match="premise"):
        replay([], claim, c.Certificate((c.Restrict(head, {}, problem.entry(B, "r:_p", "c:_p"), "_p"),)))


def test_an_atom_has_no_member_past_its_range():
    i = t.Variable("i", "n")
    x = t.Symbol("x", indices=(t.Variable("i", None),))
    claim = t.Relation("≤", t.ZERO, t.Ref(x, ("m",)))
    fact = equal(t.Ref(x, (i,)) ** t.HALF, t.ONE)
    problem = Problem([fact], claim, expand=False)
    step = c.Rewrite(next(iter(problem.atoms)), problem.entry(claim.right), ("_m",))
    with pytest.raises(Rejected, match="out of its range"):
        replay([fact], claim, c.Certificate((step,)))


REALS, NORMAL = r"x, y, \mu, \sigma \in \mathbb{R}", r"x \sim \mathcal{N}(0, 1)"


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        (r"\mathbb{E}[x^4] = 3", [REALS, NORMAL]),
        (r"\mathbb{E}[e^x] = e^{1/2}", [REALS, NORMAL]),
        (r"\mathbb{E}[x^2 y^2] = \mathbb{E}[x^2] \mathbb{E}[y^2]", [REALS, r"x \perp\!\!\!\perp y"]),
        (r"\sum_{i=1}^{N_k} i = \frac{N_k (N_k + 1)}{2}", []),
        (
            r"Z = \begin{pmatrix} X & Y \end{pmatrix}",
            [rf"{name} \in \mathbb{{R}}^{{n \times {size}}}" for name, size in zip("XYZ", "qrp", strict=True)],
        ),
    ],
)
def test_what_may_be_true_beyond_the_model_is_not_called_wrong(claim, given):
    assert prove(claim, given).verdict in ("unread", "undecided")


def test_independence_is_never_concluded_from_a_covariance():
    assert prove(r"x \perp\!\!\!\perp y", [REALS, r"\operatorname{Cov}(x, y) = 0"]).verdict == "unread"


def test_a_convention_for_symmetric_matrices_is_named_and_needs_one():
    claim = r"\frac{\partial}{\partial S} \operatorname{tr}(A S) = A + A^T - \operatorname{diag}(A)"
    shapes = r"S, A \in \mathbb{R}^{p \times p}"
    assert any("mirror image" in reading for reading in prove(claim, [shapes, "S = S^T"]).readings)
    assert prove(claim, [shapes]).verdict != "proved"
