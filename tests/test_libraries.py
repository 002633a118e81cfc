"""What the code assumes of the libraries that it computes with."""

import pytest
import sympy
from flint import arb, ctx, fmpq, fmpq_mat, fmpq_poly
from latex2sympy2 import LatexCalculator


def test_a_comparison_of_balls_is_true_only_if_it_is_certain():
    ball = arb(0, 1)
    assert not any([ball > 0, ball < 0, ball >= 0, ball <= 0, ball == 0, ball != 0])
    assert ball < 2


def test_a_ball_encloses_the_true_value():
    with ctx.workprec(10):
        third, root = arb(fmpq(1, 3)), arb(2).sqrt()
    assert (3 * third).contains(1) and (root * root).contains(2)
    assert third.rad() > 0


def test_the_precision_is_restored_after_an_error():
    before = ctx.prec
    with pytest.raises(ZeroDivisionError), ctx.workprec(before + 100):
        fmpq(1) / 0
    assert ctx.prec == before


def test_the_characteristic_polynomial_is_monic_and_its_factors_carry_multiplicities():
    polynomial = fmpq_mat([[2, 0, 0], [0, 2, 0], [0, 0, 5]]).charpoly()
    assert polynomial == fmpq_poly([-20, 24, -9, 1])
    assert sorted((int(-factor[0] / factor[1]), power) for factor, power in polynomial.factor()[1]) == [(2, 2), (5, 1)]


def test_latex_decimals_are_read_as_fractions():
    value = LatexCalculator().parse(r"\frac{0.1}{3} + 0.12345678901234567890123").doit()
    assert value == sympy.Rational(1, 30) + sympy.Rational("0.12345678901234567890123")


def test_calculators_share_no_bindings():
    LatexCalculator().execute("x = 3")
    assert LatexCalculator().parse("x").free_symbols


@pytest.mark.parametrize("latex", ["1 + 2)", r"\frac{1}{2} }", "1 +"])
def test_trailing_latex_is_refused(latex):
    with pytest.raises(Exception, match=r"\S"):
        LatexCalculator().parse(latex)


def test_sympy_numbers_real_roots_upwards():
    x = sympy.Symbol("x")
    roots = [float(sympy.CRootOf(x**3 - 3 * x + 1, k)) for k in range(3)]
    assert roots == pytest.approx([-1.8793852, 0.3472964, 1.5320889])
