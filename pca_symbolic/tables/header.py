"""Whether the first row of a table names its columns or is a sample."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ..errors import InputError
from .grid import Grid, Row, quoted
from .numbers import is_missing, is_numeral, plain

_YEARS = range(1900, 2101)
_CORNER = re.compile(
    r"name|id|no\.?|student|pupil|subject|sample|variable|item|country|region|city|year"
    r"|氏名|名前|生徒|学生|番号|科目|教科|項目|国名?|都道府県|地域|年度?|姓名|学号|编号|序号|项目|国家|地区|省份|城市|年份",
    re.IGNORECASE,
)
"""What people write above a column of labels, and never as a label."""


def is_text(cell: str) -> bool:
    return not is_missing(cell) and not is_numeral(cell)


def whole_numbers(cells: Sequence[str]) -> list[int] | None:
    texts = [plain(cell) for cell in cells]
    return [int(text) for text in texts] if all(re.fullmatch("[0-9]{1,18}", text) for text in texts) else None


def is_header(grid: Grid, first: Row, below: Sequence[Row]) -> tuple[bool, list[str]]:
    """The verdict and its notices. A first row with a stray word counts as a sample, so that the word is refused."""
    numeric = [j for j in range(len(first.cells)) if any(is_numeral(row.cells[j]) for row in below)]
    above = [first.cells[j] for j in numeric] or list(first.cells)
    numerals = [cell for cell in above if is_numeral(cell)]
    if not numerals:
        return any(map(is_text, above)), []
    if grid.origin != "file" or not below:
        return False, []

    values = whole_numbers(numerals) or []
    steps = {after - before for before, after in pairwise(values)}
    counting = steps == {1} and values[0] in (0, 1)
    under = [row.cells[j] for row in below for j in numeric if is_numeral(first.cells[j])]
    years = (
        bool(steps)
        and (min(steps) > 0 or max(steps) < 0)
        and all(value in _YEARS for value in values)
        and not any(value in _YEARS for cell in under for value in whole_numbers([cell]) or [])
    )
    corner, labelled = first.cells[0], 0 not in numeric
    index = whole_numbers([row.cells[0] for row in below]) or []
    indexed = not corner and bool(index) and all(after == before + 1 for before, after in pairwise(index))
    announced = _CORNER.fullmatch(plain(corner)) is not None or (labelled and not corner)
    worded = any(map(is_text, above))

    place, shown = grid.place(first.line), quoted(", ".join(first.cells))
    if (
        (announced and (counting or years or (labelled and bool(corner))))
        or (announced and labelled and bool(steps) and min(steps) > 0)
        or (indexed and (counting or years))
        or (years and (worded or (labelled and steps <= {1, -1})))
    ):
        return True, [f"{place}: read {shown} as the names of the columns, although it has numbers."]
    if years or (labelled and not corner):
        raise InputError(
            f"{place}: {shown} could be the names of the columns or a sample. If it is the names, put a letter in "
            "each, as in y2020. If it is a sample, add a row of names above it."
        )
    if not worded and (grid.ruled or (counting and len(values) > 2)):
        return False, [f"{place}: read {shown} as data. If it names the columns, put a letter in each, as in q1."]
    return False, []
