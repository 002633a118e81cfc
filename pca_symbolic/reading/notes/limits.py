"""How much of a document is read. docs/limits.md states the same figures."""

FILE_BYTES = 2_000_000
"""A text file, or the Markdown cells of a notebook together."""
NOTEBOOK_BYTES = 100_000_000
"""A notebook is mostly pictures, which are not read."""
TOTAL_CHARACTERS = 10_000_000
"""A document with all that it includes."""
MAIN_FILE_LEVELS = 3
"""How many folders above a chapter its main file may lie."""
INPUT_DEPTH = 16
INPUT_FILES = 1_000
MACRO_DEPTH = 40
MACRO_TOKENS = 5_000
MACRO_GROWTH = 30
"""Macros may add MACRO_TOKENS to a formula, and MACRO_GROWTH more for each character that the author wrote."""
MACRO_TOTAL = 2_000_000
"""The tokens that macros may add to all the formulas of a document together."""
