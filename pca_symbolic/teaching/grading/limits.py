"""How large an answer, and a class, may be. An answer past a limit is `unread`, and costs no time."""

MAX_ANSWER_LENGTH = 5000
"""Characters in one cell."""
MAX_DEPTH = 10
"""Brackets, fractions and roots inside one another."""
MAX_OPERATIONS = 60
"""In one number."""
MAX_BITS = 4000
"""The numerator and denominator of a number together, and of each step towards it."""
MAX_FREE_DIMENSION = 8
"""The multiplicity of an eigenvalue whose axes are checked."""
MAX_FOLLOWED_BITS = 8000
"""A student's own covariance is decomposed if its size times the bits of its longest entry is at most this."""
MAX_STUDENTS = 20_000
