"""How much work formulas may cost. Work is counted, so that a result has the same form on every machine."""

import sys

MAX_PARAMETERS = 24
MAX_DEGREE = 40
"""Of an entry, in all its parameters together."""
MAX_CASES = 200
WORK = 6_000_000
"""For the search for factors and cases. A large matrix gets more, as its result is larger.

Steps are weighted so that a unit takes about a microsecond.
"""
SECONDS_PER_WORK = 3e-5 if sys.platform == "emscripten" else 3e-6
"""The clock is the last guard, against steps that cost far more than they count for. A browser is slower."""
MAX_TERMS = 20_000
"""In a polynomial that is factored, or that a resultant may have."""
MAX_PRODUCTS = 1_000_000
"""Of terms, in one multiplication."""
MAX_ROOT_DEGREE = 160
"""Of a polynomial whose real roots are sought."""
MAX_ROOT_WORK = 1 << 22
"""The bits of those roots, times the square of that degree."""


class OutOfTimeError(Exception):
    """Unlike spent work, it is never passed over in favour of a plainer form: the whole task is given up."""

    reason = "too-long"


class UnsolvedError(Exception):
    """`reason` is "no-closed-form", "undecided", "too-many" or "too-long"."""

    def __init__(self, reason: str) -> None:
        self.reason = reason
