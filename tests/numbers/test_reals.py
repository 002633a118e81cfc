"""Signs of algebraic numbers, against identities and whole-number arithmetic."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pca_symbolic.numbers.reals import UndecidedError, sign, sqrt, total

positive = st.fractions(Fraction(1, 50), 500, max_denominator=50)
nudges = st.builds(lambda way, places: Fraction(way, 10**places), st.sampled_from([-1, 0, 1]), st.integers(1, 300))


@given(positive, positive, nudges)
def test_a_denested_root_is_told_from_its_nearest_neighbours(a, b, nudge):
    gap = sqrt(a) + sqrt(b) + nudge - sqrt(a + b + 2 * sqrt(a * b))
    assert sign(gap) == (nudge > 0) - (nudge < 0)


@given(positive, positive, nudges)
def test_a_rationalised_denominator(a, b, nudge):
    gap = (a - b) / (sqrt(a) + sqrt(b)) - (sqrt(a) - sqrt(b)) + nudge
    assert sign(gap) == (nudge > 0) - (nudge < 0)


@pytest.mark.parametrize("steps", [1, 2, 30, 31, 400, 401])
def test_the_best_fractions_for_a_root_are_not_the_root(steps):
    top, bottom = 1, 1
    for _ in range(steps):
        top, bottom = top + 2 * bottom, top + bottom
    assert sign(Fraction(top, bottom) - sqrt(Fraction(2))) == top**2 - 2 * bottom**2


def test_a_disguised_zero_is_no_divisor():
    with pytest.raises(ZeroDivisionError):
        1 / (sqrt(Fraction(8)) - 2 * sqrt(Fraction(2)))


def test_a_zero_that_is_too_intricate_is_not_guessed():
    terms = [sqrt(Fraction(4 * k)) - 2 * sqrt(Fraction(k)) for k in range(2, 30)]
    with pytest.raises(UndecidedError):
        sign(total(terms))
