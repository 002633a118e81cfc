"""Whether a table writes its decimals with a point or a comma. One table has one convention."""

from collections.abc import Sequence

from ..errors import InputError
from .grid import Grid, quoted
from .numbers import decimal_marks, plain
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

    # A point separates thousands only where semicolons show the continental convention.
    points = settling.get(".") or (doubtful.get(".") if grid.delimiter != ";" else None)
    if points and "," in settling:
        raise InputError(
            f"{show(*settling[','])} has a decimal comma, but {quoted(points[1])} has a point. "
            "Use one decimal mark throughout, and no thousands separators."
        )
    if doubtful and not settling and (grid.delimiter == ";" or "," in doubtful):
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
