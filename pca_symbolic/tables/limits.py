"""How large an input may be. Past any of these it is refused before the expensive work starts."""

MAX_VARIABLES = 256
MAX_ROWS = 5_000_000
MAX_NEW_SAMPLES = 10_000
MAX_ROOT_CELLS = 5000
"""In a table of samples that holds square roots."""
MAX_FILE_BYTES = 256 * 2**20
"""Also the unpacked size of a workbook."""
MAX_CELLS = 12_000_000
"""For tables read cell by cell. A file of plain decimals is bounded by its size and its rows alone."""
MAX_DENOMINATOR_DIGITS = 1000
"""Digits in the least common denominator of one column."""
