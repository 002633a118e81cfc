"""How much work one student, and one class, may ask for."""

MAX_FREE_DIMENSION = 8
"""The multiplicity of an eigenvalue whose axes are checked."""
MAX_FOLLOWED_BITS = 8000
"""A student's own covariance is decomposed if its size times the bits of its longest entry is at most this."""
MAX_STUDENTS = 20_000
MAX_WORKING_LENGTH = 20_000
"""Characters in one student's working."""
MAX_WORKING_VARIABLES = 6
MAX_WORKING_OPERATIONS = 200_000
MAX_GENERAL_FORMULAS = 30
"""Those of one student that go to the checker."""
