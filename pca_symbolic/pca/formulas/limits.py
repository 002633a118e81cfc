"""How much work formulas may cost. A step whose size is not bounded here checks the clock."""

import sys

MAX_PARAMETERS = 24
MAX_DEGREE = 40
"""Of an entry, in all its parameters together."""
MAX_CASES = 200
SECONDS = 50 if sys.platform == "emscripten" else 5
"""Of processor time, for the search for factors and cases. A large matrix gets more, as its result is larger.

A browser is slower, and its clock also runs while it waits for the processor.
"""
MAX_TERMS = 20_000
"""In a polynomial that is factored, or that a resultant may have."""
MAX_PRODUCTS = 1_000_000
"""Of terms, in one multiplication."""
MAX_ROOT_DEGREE = 160
"""Of a polynomial whose real roots are sought."""
MAX_ROOT_WORK = 1 << 22
"""The bits of those roots, times the square of that degree."""


class UnsolvedError(Exception):
    """`reason` is "no-closed-form", "undecided", "too-many" or "too-long"."""

    def __init__(self, reason: str) -> None:
        self.reason = reason
