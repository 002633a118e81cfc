"""The kernel at its edges. The search is called on terms, so that no counterexample can hide a false theorem."""

from fractions import Fraction

import pytest

from pca_symbolic import prove
from pca_symbolic.kernel import certificate as c
from pca_symbolic.kernel.atoms import Statement
from pca_symbolic.kernel.polynomials import VALUE, OutOfReach, constant
from pca_symbolic.kernel.problem import Problem
from pca_symbolic.kernel.rules import Rejected
from pca_symbolic.kernel.theorem import Theorem, replay
from pca_symbolic.logic import prover
from pca_symbolic.terms import terms as t

a, b = (t.Ref(t.Symbol(name)) for name in "ab")
x = t.Ref(t.Symbol("x", random=True))
i = t.Variable("i", "n")
family = t.Symbol("f", indices=(i,))
ONE = Fraction(1)


def equal(left, right):
    return t.Relation("=", left, right)


def is_proved(claim, *facts):
    return isinstance(prover.prove(facts, claim), Theorem)


def stated(fact):
    return Problem([], fact, expand=False).goals[0]


def after(variable, start, body):
    return t.Sum(variable, t.Multiply(t.minus(t.ONE, t.Indicator("≤", variable, start)), body))


@pytest.mark.parametrize(
    "claim", [r"\sum_{i=q+1}^3 x_i = 0", r"\sum_{i=1}^q x_i + \sum_{i=q+1}^3 x_i = \sum_{i=1}^q x_i"]
)
def test_a_limit_is_not_presumed_to_reach_the_numeral_above_it(claim):
    assert prove(claim, [r"x \in \mathbb{R}^3"]).verdict == "refuted"


def test_a_size_reaches_the_numerals_below_its_lower_bound():
    least = t.Relation("≤", t.Count(3), t.Count("n"))
    assert replay([least], equal(t.Indicator("≤", 2, "n"), t.ONE), c.Certificate()).least_sizes == ()


def test_the_first_terms_of_a_sum_are_written_out():
    rest = after(i, 2, t.Ref(family, (i,)))
    claim = equal(t.Add((t.Ref(family, (1,)), t.Ref(family, (2,)), rest)), t.Sum(i, t.Ref(family, (i,))))
    assert replay([], claim, c.Certificate(expand=True)).least_sizes == (("n", 2),)


def test_a_derivative_does_not_make_a_random_definition_constant():
    z = t.Ref(t.Symbol("z", definition=t.Multiply(t.TWO, x)))
    left = t.Add((t.Expectation(t.Multiply(x, x)), t.Derivative(z, z)))
    assert not is_proved(equal(left, t.Add((t.Raised(t.Expectation(x), t.TWO), t.ONE))))


def test_an_expectation_does_not_capture_an_argument():
    call = t.At(t.Expectation(t.Multiply(a, x)), ((a.symbol, x),))
    assert not is_proved(equal(call, t.Expectation(t.Multiply(x, x))))
    assert is_proved(equal(call, t.Multiply(x, t.Expectation(x))))


def test_a_random_parameter_takes_a_random_argument():
    y = t.Ref(t.Symbol("y", random=True))
    assert is_proved(equal(t.At(t.Expectation(x), ((x.symbol, y),)), t.Expectation(y)))


def test_a_guarded_fact_does_not_vouch_for_the_indices_that_it_leaves_out():
    member = t.Ref(family, (i,))
    fact = equal(after(i, 1, t.Raised(member, t.HALF)), t.ONE)
    theorem = prover.prove([fact], t.Relation("≤", t.ZERO, t.Ref(family, (1,))))
    assert theorem.conditions == (("nonnegative", member),)


def test_the_derivative_of_a_determinant_does_not_vouch_for_an_inverse():
    matrix = t.Ref(t.Symbol("A", ("p", "p")))
    determinant = t.Function("det", matrix)
    fact = equal(t.Derivative(determinant, matrix), t.filled(matrix.shape))
    assert Problem([fact], equal(a, b), expand=False).side_conditions == (("smooth", determinant),)


def test_a_float_cannot_stand_for_a_known_coefficient():
    fact = equal(t.ZERO, t.Multiply(t.Constant(Fraction(3)), a))
    rounded = Statement("=", tuple((monomial, float(value)) for monomial, value in stated(fact).terms))
    step = c.Combination(stated(equal(t.ZERO, a)), (c.Summand(Fraction(1, 3), (), ((rounded, {}),)),))
    with pytest.raises(Rejected, match="not known"):
        replay([fact], equal(t.ZERO, a), c.Certificate((step,)))


def test_rounding_in_a_scale_proves_nothing():
    near = t.Constant(1 + Fraction(1, 10**30))
    claim = equal(t.Multiply(near, a), b)
    summand = c.Summand(ONE, (), ((stated(equal(a, b)), {}),))
    step = c.Combination(stated(claim), (summand,), scales=(dict.fromkeys(constant(1), 1.0),))
    with pytest.raises(Rejected, match="not known"):
        replay([equal(a, b)], claim, c.Certificate((step,)))


@pytest.mark.parametrize("factor", [("", (), 2), ("A§", ("1",), 2), (VALUE, ("3",), 10**12)])
def test_a_senseless_factor_is_refused(factor):
    step = c.Combination(Statement.of("≥", constant(1)), (c.Summand(ONE, (factor,)),))
    with pytest.raises((Rejected, OutOfReach)):
        replay([], equal(a, a), c.Certificate((step,)))


def test_an_axiom_under_a_supposition_is_listed():
    square = stated(equal(t.ZERO, t.Multiply(a, a))).polynomial
    plain = stated(equal(t.ZERO, a)).polynomial
    step = c.Contradiction(square, (c.ZeroNorm(plain, ()),), plain)
    theorem = replay([t.Relation("≠", t.ZERO, a)], t.Relation("≠", t.ZERO, t.Multiply(a, a)), c.Certificate((step,)))
    assert theorem.axioms == ("a vector of length zero is zero",)


def nested(step, depth, term=a):
    for _ in range(depth):
        term = step(term)
    return term


def test_nested_powers_are_out_of_reach():
    tower = nested(lambda term: t.Raised(term, t.Constant(Fraction(32))), 8, t.Count(i))
    with pytest.raises(OutOfReach, match="degree"):
        Problem([], equal(t.Sum(i, t.Multiply(t.Indicator("=", i, 2), tower)), t.ONE), expand=False)


def test_nested_calls_are_lowered_level_by_level():
    calls = nested(lambda term: t.At(term, ((a.symbol, t.Add((a, t.ONE))),)), 40)
    assert is_proved(equal(calls, t.Add((a, t.Constant(Fraction(40))))))


def test_the_heads_of_nested_atoms_stay_short():
    problem = Problem([], equal(nested(lambda term: t.Function("exp", term), 40), b), expand=False)
    assert max(map(len, problem.atoms)) < 100


def test_an_atom_can_hold_a_long_number():
    root = t.Raised(t.Add((a, t.Constant(Fraction(10**4500)))), t.HALF)
    assert is_proved(equal(root, root))
