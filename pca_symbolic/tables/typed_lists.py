"""Rows that are typed as a list, where no separator parts the label from the numbers."""

import re

from ..errors import InputError
from .cells import is_numeral
from .grid import Row, quoted

_NUMBER = r"([-−+]?[0-9][0-9./]{0,200})"
_LABELLED = re.compile(rf"([^\W\d][^=:：]{{0,40}}?) *(?:[=：]|: ) *{_NUMBER}")
_ENDS_IN_A_NUMBER = re.compile(rf"\S.{{0,40}}? {_NUMBER}")


def with_labels_apart(rows: tuple[Row, ...], source: str) -> tuple[Row, ...]:
    if len(rows) < 2:
        return rows
    rows = _numbered(_unlabelled(rows))
    if all(len(row.cells) > 1 and is_numeral(row.cells[1]) for row in rows) and _is_doubtful(rows):
        place, shown = f"{source}, line {rows[0].line}", quoted(rows[0].cells[0])
        raise InputError(
            f"{place}: {shown} could be a label, or could hold a value. Delete the marks of a list, and put the "
            "separator after each label. If it is right, add a row of names above it."
        )
    return rows


def _unlabelled(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    """In "x = 1, 2, 4" and "A: 1, 2, 4", the first number shares its cell with the label."""
    if not all(_LABELLED.fullmatch(row.cells[0]) for row in rows[1:]):
        return rows
    found = ((row, _LABELLED.fullmatch(row.cells[0])) for row in rows)
    return tuple(Row(row.line, (*x.groups(), *row.cells[1:])) if x else row for row, x in found)


def _numbered(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    """In "Student 1 50 60" above "Student 2 70 65", the count is a part of the label."""
    word = rows[0].cells[0]
    if not word[:1].isalpha() or any(x.cells[:2] != (word, str(k)) for k, x in enumerate(rows, 1)):
        return rows
    return tuple(Row(x.line, (" ".join(x.cells[:2]), *x.cells[2:])) for x in rows)


def _is_doubtful(rows: tuple[Row, ...]) -> bool:
    """Rows open with 1., 2., 3., with a bullet, or with a number after what already tells them apart."""
    if all(row.cells[0] == f"{k}." for k, row in enumerate(rows, 1)):
        return not any(cell.endswith(".") for row in rows for cell in row.cells[1:])
    if not all(_ENDS_IN_A_NUMBER.fullmatch(row.cells[0]) for row in rows):
        return False
    labels, numbers = map(set, zip(*(row.cells[0].rsplit(maxsplit=1) for row in rows), strict=True))
    return labels == {"-"} or (len(labels) == len(rows) and len(numbers) > 1 and not is_numeral(rows[0].cells[0]))
