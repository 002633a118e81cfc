from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pca_symbolic.numbers.algebraic import Radical


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [
        ("0.15", 1, "0.2"),
        ("0.25", 1, "0.3"),
        ("-0.25", 1, "-0.3"),
        ("0.9999996", 6, "1.00000"),
        ("2", 6, "2"),
        ("100", 6, "100"),
        ("2/3", 3, "0.667"),
        ("123456789", 3, "1.23e+8"),
        ("0.0000002", 6, "2e-7"),
        ("0", 6, "0"),
    ],
)
def test_spelling(value, digits, text):
    assert str(Radical(Fraction(value)).rounded(digits)) == text


@given(st.integers(-(10**40), 10**40), st.integers(1, 10**40), st.integers(1, 35))
def test_rationals_round_as_the_decimal_module_does(top, bottom, digits):
    wanted = Context(digits, ROUND_HALF_UP).divide(Decimal(top), Decimal(bottom))
    assert Decimal(str(Radical(Fraction(top, bottom)).rounded(digits))) == wanted


@given(st.integers(1, 10**30), st.integers(1, 35))
def test_square_roots_round_as_the_decimal_module_does(number, digits):
    wanted = Context(digits, ROUND_HALF_UP).plus(Context(200).sqrt(Decimal(number)))
    assert Decimal(str(Radical(Fraction(1), Fraction(number)).rounded(digits))) == wanted


def test_a_tie_is_found_where_no_closed_form_is_sought():
    huge = Fraction(10**200 + 7)
    number = Radical(Fraction(1, 8) / huge, huge**2)
    assert number.form is None
    assert str(number.rounded(2)) == "0.13"
