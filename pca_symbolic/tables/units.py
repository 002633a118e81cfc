"""Numbers written with a unit, such as 50点 or 170 cm. Taking them for labels would lose a variable."""

import re
from collections import Counter
from collections.abc import Sequence

from ..numbers.typed.tokens import plain
from .cells import is_missing

_SAMPLE_CELLS = 20
_WITH_UNIT = re.compile(r"[+-]?[0-9][0-9.,]* ?((?:[^\W\d_]|[°℃℉㌀-㏿])[^\s\d]{0,9}[23]?)")
_LABEL_SUFFIX = re.compile(r"[A-Za-fh-kn-ru-z]|st|nd|rd|th|[ap]m|年[生度代级級]?|[組组班月日号號番位期级級区時]|.+目")
"""Ordinals, classes and dates. Of the single letters, g, l, m, s and t are units."""


def measurement(cells: Sequence[str]) -> int | None:
    """The first cell with a unit, if most of the first few cells have that same one."""
    filled = {i: plain(cell) for i, cell in enumerate(cells[:_SAMPLE_CELLS]) if not is_missing(cell)}
    units = {i: match[1] for i, cell in filled.items() if (match := _WITH_UNIT.fullmatch(cell))}
    for unit, count in Counter(units.values()).most_common(1):
        if 2 * count > max(len(filled), 2) and not _LABEL_SUFFIX.fullmatch(unit):
            return next(i for i in units if units[i] == unit)
    return None
