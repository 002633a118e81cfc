"""How large a typed number may be. One past a limit is refused, and costs no time."""

MAX_TEXT_LENGTH = 5000
"""Characters in a whole list or matrix."""
MAX_NUMBER_LENGTH = 200
MAX_EXPONENT = 400
"""Wide enough for every double."""
MAX_DEPTH = 10
"""Brackets, fractions and roots inside one another."""
MAX_OPERATIONS = 60
"""In one number."""
MAX_BITS = 4000
"""The numerator and denominator of a number together, and of each step towards it."""
