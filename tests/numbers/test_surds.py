from fractions import Fraction

import pytest
import sympy
from hypothesis import assume, given
from hypothesis import strategies as st

from pca_symbolic.numbers.forms import ClosedForm
from pca_symbolic.numbers.surds import ONE, as_fmpq, root

small = st.fractions(-30, 30, max_denominator=6)


def quadratic(a, b, d):
    return as_fmpq(a) + root(d) * as_fmpq(b)


@pytest.mark.parametrize(
    ("form", "latex"),
    [
        (ClosedForm(root(Fraction(1, 2))), r"\frac{1}{\sqrt{2}}"),
        (ClosedForm(-root(Fraction(9, 2))), r"-\frac{3}{\sqrt{2}}"),
        (ClosedForm(quadratic(62, 1, 244)), r"62 + 2\sqrt{61}"),
        (ClosedForm(quadratic(Fraction(3, 2), Fraction(-1, 2), 5)), r"\frac{3 - \sqrt{5}}{2}"),
        (ClosedForm.over_root(ONE, quadratic(3, 2, 2)), r"-1 + \sqrt{2}"),
        (ClosedForm.over_root(quadratic(2, 1, 2), quadratic(2, 1, 2)), r"\sqrt{2 + \sqrt{2}}"),
    ],
)
def test_written_as_a_person_would(form, latex):
    assert form.latex() == latex


@given(small, small, small, small, st.sampled_from([2, 3, 5, 8, 12]))
def test_a_quotient_keeps_its_value(a, b, c, e, d):
    under = sympy.Rational(c) + sympy.Rational(e) * sympy.sqrt(d)
    assume(under > 0)
    wanted = (sympy.Rational(a) + sympy.Rational(b) * sympy.sqrt(d)) / sympy.sqrt(under)
    form = ClosedForm.over_root(quadratic(a, b, d), quadratic(c, e, d))
    assert abs(sympy.sympify(form.source()).n(50) - wanted.n(50)) < 1e-40


def test_long_radicands_that_differ_by_a_square_cancel():
    p, q = sympy.nextprime(10**30), sympy.nextprime(10**20)
    assert root(p * q * q) - root(p) * q == 0
