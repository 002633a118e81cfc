"""Rows of words at the edges of a table's body: units below the header, and notes at the foot."""

import re
from collections.abc import Sequence

from ..numbers.typed.rationals import decimal_marks
from ..numbers.typed.tokens import plain
from .cells import is_missing, is_numeral, is_text
from .grid import Row
from .words import is_note, is_word

_BRACKETED = re.compile(r"[(\[【].*[)\]】]|/ ?[0-9]+|out of [0-9]+")
_QUOTIENT = re.compile(r"[^\W\d]{1,5}/[^\W\d]{1,5}\^?[23]?")
_PROSE = re.compile(r"\w ?[:=]|。|(?:\S+ ){4}")
_LONGEST_FOOTER = 20


def footer_length(rows: Sequence[Row]) -> int:
    """A last row that has a name and no marks is a sample, unless it reads as a note or an empty row sets it apart."""
    length = 0
    for count in range(1, min(_LONGEST_FOOTER, len(rows) - 2) + 1):
        row, above = rows[-count], rows[-count - 1]
        filled = [cell for cell in row.cells if not is_missing(cell)]
        if not filled:
            break
        noted = is_note(filled[0]) or (is_word("note", filled[0]) and len(filled) > 1 and is_text(filled[1]))
        numbers = sum(map(is_numeral, filled))
        dated = numbers == 1 and (noted or filled[0].endswith((":", "："))) and sum(map(is_numeral, rows[1].cells)) != 1
        if (numbers and not dated) or (len(filled) == len(above.cells) > 1 and not noted):
            break
        set_apart = row.line > above.line + 1 and rows[-count - 2].line == above.line - 1
        if (noted or set_apart or _PROSE.search(plain(filled[0]))) and any(map(is_numeral, above.cells)):
            length = count
    return length


def is_units(row: Row, below: Sequence[Row]) -> bool:
    """Words over the numbers, which are units or dates, or stand in a row that names no sample."""
    numeric = [2 * sum(is_numeral(later.cells[j]) for later in below) > len(below) for j in range(len(row.cells))]
    over = [plain(cell) for cell, number in zip(row.cells, numeric, strict=True) if number and not is_missing(cell)]
    if over and is_word("calendar", row.cells[0]) and not numeric[0] and not any(map(decimal_marks, over)):
        return True
    if set(row.cells) <= {"-", ""} and "-" in row.cells:
        return True
    if not over or any(decimal_marks(cell.strip("()")) for cell in over):
        return False
    units = sum(bool(_BRACKETED.fullmatch(cell) or _QUOTIENT.fullmatch(cell)) or is_word("unit", cell) for cell in over)
    if units == len(over) or (2 * units > len(over) and all(map(is_text, over))):
        return True
    names = [cell for j, cell in enumerate(row.cells) if not numeric[j] and is_text(below[0].cells[j])]
    return bool(names) and all(map(is_text, over)) and (is_missing(names[0]) or is_word("unit", names[0]))
