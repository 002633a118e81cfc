"""Notices about data that was read as written, but is probably not what its author meant to analyse."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .dataset import Dataset
from .grid import quoted
from .numbers import plain

_IDENTIFIER = re.compile(
    r"(?:.*[ _.])?(?:id|no\.?)|#|№|index|unnamed: 0|date|.*(?:番号|编号|学号|序号|編號|學號|コード)|日付|月日|日期",
    re.IGNORECASE,
)
_SUMMARY = re.compile(
    r"(?:grand |sub)?totals?|sum|mean|average|avg\.?|median|sd|std|variance"
    r"|(?:合計|総計|小計|合计|总计|總計|总分|總分|平均|計|分散|標準偏差|方差|标准差)[点値值分]?",
    re.IGNORECASE,
)
_SMALLEST_PATTERN = 5
"""Among fewer samples, 1, 2, 3 or a sum is a textbook's example as often as a mistake."""


def suspicions(data: Dataset, *, in_rows: bool, chosen: bool) -> tuple[str, ...]:
    """`chosen` says that the user named the variables, and needs no advice on them."""
    notices = [*([] if chosen else _doubtful_variables(data)), *_summary_samples(data)]
    if data.n < data.p:
        advice = "If each row is a sample, leave out" if in_rows else "If each row is a variable, add"
        notices.append(
            f"there are {data.p} variables and only {data.n} samples, so the table may be transposed. "
            f"{advice} --variables-in-rows."
        )
    return tuple(f"{data.source}: {notice}" for notice in notices)


def _doubtful_variables(data: Dataset) -> list[str]:
    notices = []
    for j, name in enumerate(data.variables):
        if _IDENTIFIER.fullmatch(plain(name)) or _counts_up(data, j):
            kind = "an ID, a date or a running number"
        elif _SUMMARY.fullmatch(plain(name)):
            kind = "a summary of the other variables"
        else:
            continue
        notices.append(f"{quoted(name)} looks like {kind}, and is used as a variable. --columns can leave it out.")
    return notices


def _counts_up(data: Dataset, j: int) -> bool:
    column = data.numerators[:, j]
    if data.n < _SMALLEST_PATTERN or data.denominators[j] != 1 or int(column[-1]) - int(column[0]) != data.n - 1:
        return False
    return bool(np.all(column[1:] > column[:-1]))


def _summary_samples(data: Dataset) -> list[str]:
    advice = "and is used as a sample. If it is none, delete it."
    named = [label for label in dict.fromkeys(data.labels or ()) if _SUMMARY.fullmatch(plain(label).rstrip(":"))]
    if named:
        return [f"{quoted(label)} looks like a total or another summary, {advice}" for label in named]
    if data.n < _SMALLEST_PATTERN - 1 or not np.any(data.numerators[-1]):
        return []
    for kind, weight in (("total", 1), ("mean", data.n - 1)):
        if data.p > 1 and all(_sum(column[:-1]) == weight * int(column[-1]) for column in data.numerators.T):
            return [f"the last sample equals the {kind} of the others, {advice}"]
    return []


def _sum(column: NDArray[Any]) -> int:
    return int(column.sum(dtype=np.int64 if column.itemsize < 8 else object))
