"""CSV that a spreadsheet opens safely."""

import csv
import io
import unicodedata
from collections.abc import Iterable

from .characters import spelt_out

BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads a UTF-8 file in the system's own encoding, and garbles Japanese and Chinese."""


def text_cell(text: str) -> str:
    """A user's text without control characters, and after an apostrophe where a spreadsheet would run it."""
    text = spelt_out(text)
    visible = unicodedata.normalize("NFKC", text).lstrip()
    return f"'{text}" if visible.startswith(("=", "+", "-", "@")) else text


def csv_text(rows: Iterable[Iterable[str]]) -> str:
    text = "".join(map(csv_line, rows))
    return text if text.isascii() else BYTE_ORDER_MARK + text


def csv_line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue()
