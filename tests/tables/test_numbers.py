from contextlib import suppress
from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pca_symbolic.numbers.typed.rationals import NumberError, parse_number


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.1", F(1, 10)), ("-.5", F(-1, 2)), ("5.", 5), ("+1E-3", F(1, 1000)), ("−１２．５", F(-25, 2)),
        ("-2/6", F(-1, 3)), ("¾", F(3, 4)), ("12.5%", F(1, 8)), ("1,234.5", F(2469, 2)), ("1\u202f234", 1234),
        ("1.5×10^3", 1500), (r"-\dfrac{2}{6}", F(-1, 3)), (r"\frac12", F(1, 2)), ("$2^{-3}$", F(1, 8)),
        (r"1.5\times10^{-3}", F(3, 2000)), (r"\sqrt4", 2), (r"83.3\%", F(833, 1000)), (r"1\,000", 1000),
        (r"\frac{\sqrt8}{3\sqrt2}", F(2, 3)), ("sqrt(9)", 3), ("2^10", 1024), ("007", 7),
    ],
)  # fmt: skip
def test_spellings(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2²", "not a number"), ("1½", "not a number"), ("1 1/2", "not a number"), ("1_000", "not a number"),
        ("0,707", "not a number"), ("2024/01", "not a number"), ("inf", "not a number"), ("1/0", "zero"),
        (r"\frac{1}{0}", "zero"), (r"\sqrt2", "rational"), ("√2", "rational"), (r"1\frac{1}{5}", "mixed number"),
        ("9^{9^{9^9}}", "limit"), ("((9^{99})^{99})^{99}", "limit"), ("2^{1/3}", "exponent"), ("1{,}5", "not a number"),
        ("(5)", "not a number"), ("5-3", "not a number"), ("1/2/24", "not a number"), ("2π", "rational"),
        ("1e999999999", "limit"), ("1" * 201, "limit"), ("{" * 50 + "1" + "}" * 50, "limit"),
    ],
)  # fmt: skip
def test_refusals(text, cause):
    with pytest.raises(NumberError, match=cause):
        parse_number(text)


@settings(derandomize=True, deadline=None)
@given(st.decimals(-(10**20), 10**20, places=12) | st.floats(allow_nan=False, allow_infinity=False))
def test_agrees_with_the_standard_library(number):
    assert parse_number(str(number)) == F(str(number))
    assert parse_number(str(number).replace(".", ","), decimal_mark=",") == F(str(number))


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from([*"019.,-/^{}()$%e ", r"\frac", r"\sqrt", r"\pi"]), max_size=10))
def test_any_text_gives_a_number_or_a_reason(tokens):
    with suppress(NumberError):
        assert isinstance(parse_number("".join(tokens)), F)
