"""Ways in which a prover comes to prove what is false. Each must fail."""

from dataclasses import FrozenInstanceError, replace
from fractions import Fraction
from functools import partial

import pytest

from pca_symbolic import prove
from pca_symbolic.kernel import certificate as c
from pca_symbolic.kernel.atoms import Statement
from pca_symbolic.kernel.polynomials import VALUE, constant
from pca_symbolic.kernel.problem import Problem
from pca_symbolic.kernel.rules import Rejected
from pca_symbolic.kernel.theorem import Theorem, replay
from pca_symbolic.logic import prover
from pca_symbolic.terms import terms as t

S = r"S \in \mathbb{R}^{p \times p}"
VECTORS = r"w, v \in \mathbb{R}^p"
SCALARS = r"a, b, \beta \in \mathbb{R}"
FAMILY = r"u_i \in \mathbb{R}^p"


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("1 = 0", [SCALARS, r"\beta = 0"]),
        ("a = b", [SCALARS, r"\beta a = \beta b"]),
        ("a = b", [SCALARS, r"n \in \mathbb{N}", "(n - 1) a = (n - 1) b"]),
        ("a = b", [SCALARS, r"V \in \mathbb{R}^{p \times q}", "(p - q) a = (p - q) b"]),
        (r"\frac{a}{a} = 2 \frac{a}{a}", [SCALARS, "a^2 = 0"]),
        (r"\sqrt{a^2} = a", [SCALARS]),
        ("w^T w = 5", [VECTORS, "w^T w = -1"]),
        ("w = v", [VECTORS, "w^T w = 1", "w^T w = 2"]),
        ("w = 0", [VECTORS, "w^T w = 1"]),
        (r"\nabla_w (w^T w) = 0", [VECTORS, "w^T w = 1"]),
        (r"\nabla_S (w^T S v) = v w^T", [S, VECTORS, "S = S^T"]),
        (r"\frac{\partial L}{\partial w} = 0", [VECTORS, r"L(w) \in \mathbb{R}"]),
        (r"\frac{\partial L}{\partial w} = 0", [VECTORS, SCALARS, "L = a + b", "a = w^T w"]),
        ("w w^T = w^T w", [VECTORS]),
        (r"\operatorname{tr}(I_p) = 1", [VECTORS]),
        ("u_k^T u_k = 0", [FAMILY, "u_i^T u_j = 0"]),
        (r"\sum_{i=1}^n u_i = n u_1", [FAMILY]),
        (r"\sum_{i=1}^m u_i^T u_i \le \sum_{i=1}^n u_i^T u_i", [FAMILY]),
        (r"\mathbb{E}[x^2] = \mathbb{E}[x]^2", [r"x \in \mathbb{R}"]),
        (r"\mathbb{E}[x] = \frac{1}{n} \sum_{i=1}^n x_i", [r"x \in \mathbb{R}", r"x_i \in \mathbb{R}"]),
        ("V V^T = I", [r"V \in \mathbb{R}^{p \times q}", "V^T V = I"]),
        ("(a + b = a + b", [SCALARS]),
        (r"a = a \cancel{+ b}", [SCALARS]),
    ],
)
def test_is_not_proved(claim, given):
    assert prove(claim, given).verdict != "proved"


def test_a_size_cancels_and_a_division_is_reported():
    assert prove("a = b", [SCALARS, r"n \in \mathbb{N}", "n a = n b"])
    assert prove(r"\frac{a b}{a} = b", [SCALARS]).side_conditions == (r"a \ne 0",)


def test_a_division_inside_a_function_is_reported_of_its_argument():
    (condition,) = prove("b f(b) = 1", [SCALARS, r"f(a) = \frac{1}{a}"]).side_conditions
    assert "b" in condition


def test_contradictory_facts_are_named():
    assert "contradict" in prove("w^T w + 1 = 0", [VECTORS, "w^T w = -1"]).reason


def test_a_high_degree_is_labelled_without_a_search():
    assert prove("w^T S^{16} w = (S^8 w)^T (S^8 w)", [S, VECTORS, "S = S^T"])
    assert prove("(w^T w)^{12} = (w^T w)^5 (w^T w)^7", [VECTORS])


@pytest.mark.parametrize("claim", ["S^{100000} = S", "9^{9^{9^9}} = 1", "(w^T v + w^T w + v^T S v + 1)^{32} = 0"])
def test_past_the_limits_nothing_is_proved(claim):
    assert prove(claim, [S, VECTORS]).verdict in ("undecided", "refuted")


a, b = (t.Ref(t.Symbol(name)) for name in "ab")
x = t.Symbol("x", indices=(t.Variable("i", None),))
i, j = t.Variable("i", "n"), t.Variable("j", "n")
ABSURD = t.Relation("=", t.ZERO, t.ONE)
ONE = Fraction(1)
equal = partial(t.Relation, "=")


def stated(fact):
    return Problem([], fact, expand=False).goals[0]


def forged(facts, claim, *summands, **more):
    return replay(facts, claim, c.Certificate((c.Combination(stated(claim), summands, **more),)))


def test_an_honest_certificate_is_replayed():
    fact, claim = t.Relation("=", t.ZERO, a), t.Relation("=", t.ZERO, t.Multiply(a, b))
    theorem = forged([fact], claim, c.Summand(ONE, (("<b>0", (), 1),), ((stated(fact), {}),)))
    assert theorem.facts == (fact,)
    with pytest.raises(FrozenInstanceError):
        theorem.claim = ABSURD
    with pytest.raises(TypeError):
        replace(theorem, claim=ABSURD)
    with pytest.raises(TypeError):
        Theorem()


def test_dividing_by_a_hypothesis_is_rejected():
    fact = t.Relation("=", t.ZERO, a)
    with pytest.raises(Rejected, match="divides by what may be zero"):
        forged([fact], ABSURD, c.Summand(ONE, (("<a>0", (), -1),), ((stated(fact), {}),)))


def test_an_invented_premise_is_rejected():
    with pytest.raises(Rejected, match="not known"):
        forged([], ABSURD, c.Summand(ONE, (), ((Statement.of("=", constant(1)), {}),)))


def test_a_zero_scale_is_rejected():
    with pytest.raises(Rejected, match="not known"):
        forged([], ABSURD, scales=({},))


def test_a_summand_that_is_not_zero_is_rejected():
    with pytest.raises(Rejected, match="neither zero"):
        forged([], ABSURD, c.Summand(ONE))
    with pytest.raises(Rejected, match="neither zero"):
        forged([], t.Relation("≤", t.ZERO, a), c.Summand(ONE, (("<a>0", (), 1),)))
    with pytest.raises(Rejected, match="neither zero"):
        forged([], t.Relation("≤", t.ONE, t.ZERO), c.Summand(-ONE))


@pytest.mark.parametrize("index", ["#0", "#0'"])
def test_capturing_a_bound_index_is_rejected(index):
    fact = t.Relation("=", t.ZERO, t.Sum(i, t.Ref(x, (i,))))
    claim = t.Relation("=", t.ZERO, t.Sum(i, t.Raised(t.Ref(x, (i,)), t.TWO)))
    with pytest.raises(Rejected, match="malformed"):
        forged([fact], claim, c.Summand(ONE, (("<x>0", (index,), 1),), ((stated(fact), {}),)))


def test_a_fact_says_nothing_past_its_range():
    fact, claim = t.Relation("=", t.ZERO, t.Ref(x, (i,))), t.Relation("=", t.ZERO, t.Ref(x, ("m",)))
    with pytest.raises(Rejected, match="do not add up"):
        forged([fact], claim, c.Summand(ONE, (), ((stated(fact), {"vi:_n": "_m"}),)))


def test_an_empty_range_is_rejected():
    with pytest.raises(Rejected):
        forged([], t.Relation("≤", t.ZERO, t.ONE), c.Summand(ONE, ((VALUE, ("0",), -1),), (), ("k:0",)))


def test_an_empty_certificate_proves_only_identities():
    with pytest.raises(Rejected, match="not reached"):
        replay([], t.Relation("=", a, b), c.Certificate())
    with pytest.raises(Rejected, match="not reached"):
        replay([], t.Relation("≠", a, a), c.Certificate())


def test_a_supposition_does_not_outlive_its_step():
    supposed = stated(t.Relation("=", t.ZERO, t.ONE)).polynomial
    with pytest.raises(Rejected, match="not reached"):
        replay([], ABSURD, c.Certificate((c.Contradiction(supposed, (), supposed),)))


def test_a_theorem_carries_only_the_facts_that_it_needs():
    needed, idle = t.Relation("=", a, t.TWO), t.Relation("=", t.Ref(x, (j,)), b)
    assert prover.prove([idle, needed], t.Relation("≤", t.ONE, a)).facts == (needed,)


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        (r"\sum_{i=1}^p u_i u_i^T = I", [FAMILY, r"u_i^T u_j = \delta_{ij}, i, j = 1, \dots, q"]),
        (r"\sum_{i=1}^n z_i^2 = n", [r"z_i \in \mathbb{R}", r"z_i = 1, i = 1, \dots, m", r"m \le n"]),
        (r"\nabla_w (z^T z) = 0", [S, r"w, z \in \mathbb{R}^p", "S w = z"]),
        (r"\frac{\partial b}{\partial a} = 0", [r"x \in \mathbb{R}", "a = 2 x", "b = 3 x"]),
        (r"\mathbb{E}[f(x)^2] = \mathbb{E}[f(x)]^2", [r"x \in \mathbb{R}", r"f(x) \in \mathbb{R}"]),
        (r"2 \approx 3", []),
        (r"0.707 \approx 0.708", []),
        (r"\nabla f(v) = 2 v", [VECTORS, "f(w) = w^T v"]),
    ],
)
def test_a_reading_adds_no_hypothesis(claim, given):
    assert prove(claim, given).verdict != "proved"


def test_eigenvalues_may_be_ordered_with_dots():
    given = [r"\lambda_j \in \mathbb{R}", r"\lambda_1 \ge \lambda_2 \ge \dots \ge \lambda_p \ge 0"]
    assert prove(r"\sum_{j=1}^p \lambda_j \le p \lambda_1", given)
    assert prove(r"\lambda_1 \le \lambda_p", given).verdict == "refuted"


w, u = t.Ref(t.Symbol("w", ("p", 1))), t.Symbol("u", ("p", 1), (i,))
A, z, m = t.Ref(t.Symbol("A", ("p", "p"))), t.Ref(t.Symbol("z", random=True)), t.Ref(t.Symbol("m"))
INNER = t.Ref(u, (i,)).T * t.Ref(u, (j,))
ORTHOGONAL = equal(t.ZERO, (t.ONE - t.Indicator("=", i, j)) * INNER)


@pytest.mark.parametrize(
    ("claim", "facts"),
    [
        pytest.param(equal(a, b), [equal(m * a, m * b)], id="a scalar is not invertible"),
        pytest.param(equal(w, t.filled(w.shape)), [equal(A * w, t.filled(w.shape))], id="nor is a matrix"),
        pytest.param(ABSURD, [equal(w.T * w, t.ONE)], id="a constraint is not differentiated"),
        pytest.param(equal(t.Derivative(a * a, a), t.ZERO), [equal(a * a, t.ONE)], id="nor is it under a derivative"),
        pytest.param(equal(t.Count("p"), t.ONE), [], id="a size is not 1"),
        pytest.param(t.Relation("<", t.ONE, t.Count("p")), [], id="nor is it above 1"),
        pytest.param(t.Relation("≤", t.ZERO, m), [], id="a letter is not positive by its name"),
        pytest.param(equal(t.Ref(x, (i,)), t.ZERO), [equal(t.Ref(x, ("k",)), t.ZERO)], id="a fixed index is not all"),
        pytest.param(equal(t.Ref(x, (i,)), t.ZERO), [equal(t.Sum(i, t.Ref(x, (i,))), t.ZERO)], id="nor is a bound one"),
        pytest.param(equal(INNER, t.ZERO), [ORTHOGONAL], id="a guard is kept"),
        pytest.param(equal(t.Expectation(z), z), [], id="an expectation is not an outcome"),
        pytest.param(equal(t.Expectation(z * z), t.Expectation(z) ** 2), [], id="nor is it multiplicative"),
    ],
)
def test_the_kernel_alone_does_not_prove(claim, facts):
    assert not isinstance(prover.prove(facts, claim), Theorem)


@pytest.mark.parametrize(
    ("term", "condition"),
    [(a**-1, "nonzero"), (A**-1, "invertible"), (a**t.HALF, "nonnegative"), (t.Function("log", a), "positive")],
)
def test_a_partial_function_brings_its_condition(term, condition):
    assert prover.prove([], equal(term, term)).conditions == ((condition, term.body),)
