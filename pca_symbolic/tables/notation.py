"""Whether a table writes its decimals with a point or a comma. One table has one convention."""

import re
from collections.abc import Sequence

from ..errors import InputError
from ..numbers.typed.rationals import decimal_marks
from ..numbers.typed.tokens import plain
from .grid import Grid, quoted
from .variables import Variable

_NAMES = {".": "point", ",": "comma"}


def find_decimal_mark(grid: Grid, variables: Sequence[Variable]) -> tuple[str, list[str]]:
    """The mark and its notices. 1,234 is read only if another cell, such as 0,5 or 2.5, settles it."""
    settling: dict[str, tuple[Variable, str]] = {}
    doubtful: dict[str, tuple[Variable, str]] = {}
    for variable in variables:
        for cell in dict.fromkeys(variable.cells):
            text = plain(cell)
            if "." in text or "," in text:
                marks = decimal_marks(text)
                if len(marks) == 1:
                    settling.setdefault(marks, (variable, cell))
                elif marks:
                    doubtful.setdefault("." if "." in text else ",", (variable, cell))

    def show(variable: Variable, cell: str) -> str:
        return f"{variable.place(grid, variable.cells.index(cell))}: {quoted(cell)}"

    continental = "." in doubtful and _may_group_with_points(grid, variables)
    points = settling.get(".") or (None if continental else doubtful.get("."))
    if points and "," in settling:
        raise InputError(
            f"{show(*settling[','])} has a decimal comma, but {quoted(points[1])} has a point. "
            "Use one decimal mark throughout, and no thousands separators."
        )
    if doubtful and not settling and (continental or "," in doubtful):
        separator = "," if "," in doubtful else "."
        raise InputError(
            f"{show(*doubtful[separator])} is ambiguous: the {_NAMES[separator]} could mark decimals or thousands. "
            "Remove the thousands separators, or add a 0 to the decimals of one cell, or save the table as .xlsx."
        )
    mark, other = (",", ".") if "," in settling else (".", ",")
    if other not in doubtful:
        return mark, []
    return mark, [
        f"{show(*doubtful[other])} is read with the {_NAMES[other]} separating thousands, "
        f"as in {quoted(settling[mark][1])} the decimal mark is a {_NAMES[mark]}."
    ]


def _may_group_with_points(grid: Grid, variables: Sequence[Variable]) -> bool:
    """Semicolons show the continental convention, and so does 950 above 1.200. With tabs, it may be either."""
    if grid.unit == "row" or grid.delimiter == ";":
        return grid.delimiter == ";"
    columns = [{plain(cell).lstrip("-") for cell in variable.cells} for variable in variables]
    pointed = [column for column in columns if any("." in cell for cell in column)]
    if any(re.fullmatch("[0-9]{3}", cell) for column in pointed for cell in column):
        return True
    # A program that writes three decimals writes them everywhere, and they do not all end in 0.
    cells = set().union(*columns)
    return grid.delimiter == "\t" and (any("." not in cell for cell in cells) or all(cell[-1] == "0" for cell in cells))
