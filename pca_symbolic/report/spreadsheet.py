"""CSV that a spreadsheet opens safely."""

import csv
import io
import unicodedata
from collections.abc import Iterable

BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads a UTF-8 file in the system's own encoding, and garbles Japanese and Chinese."""


def text_cell(text: str) -> str:
    """A user's text, with an apostrophe before it where a spreadsheet would otherwise run it as a formula."""
    visible = unicodedata.normalize("NFKC", text).lstrip()
    return f"'{text}" if visible.startswith(("=", "+", "-", "@")) else text


def csv_line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue()
