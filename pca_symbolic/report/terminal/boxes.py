"""Blocks of characters that join side by side on a common baseline."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..characters import width

# The top, the middle and the bottom of each tall bracket.
_TALL = {"(": "⎛⎜⎝", ")": "⎞⎟⎠", "[": "⎡⎢⎣", "]": "⎤⎥⎦", "{": "⎧⎪⎩", "}": "⎫⎪⎭", "|": "│││"}


class Box(NamedTuple):
    """All lines are equally wide."""

    lines: tuple[str, ...]
    baseline: int = 0

    @property
    def width(self) -> int:
        return width(self.lines[0])

    @property
    def tall(self) -> bool:
        return len(self.lines) > 1


def line(text: str) -> Box:
    return Box((text,))


def beside(boxes: Iterable[Box]) -> Box:
    parts = list(boxes) or [line("")]
    above = max(box.baseline for box in parts)
    below = max(len(box.lines) - box.baseline for box in parts)
    rows = (
        "".join(box.lines[k] if 0 <= (k := row + box.baseline) < len(box.lines) else " " * box.width for box in parts)
        for row in range(-above, below)
    )
    return Box(tuple(rows), above)


def padded(box: Box, size: int, *, right: bool) -> Box:
    gap = line(" " * (size - box.width))
    return beside((gap, box) if right else (box, gap))


def grid(rows: Sequence[Sequence[Box]], *, names: bool = False) -> list[Box]:
    """Rows with their columns flush right, but for a first column of names."""
    count = max(map(len, rows), default=0)
    full = [[*row, *[line("")] * (count - len(row))] for row in rows]
    sizes = [max(row[k].width for row in full) + 2 * (k > 0) for k in range(count)]
    return [beside(padded(box, sizes[k], right=k > 0 or not names) for k, box in enumerate(row)) for row in full]


def stacked(boxes: Iterable[Box]) -> Box:
    lines = tuple(text for box in boxes for text in box.lines) or ("",)
    return Box(lines, (len(lines) - 1) // 2)


def fenced(left: str, box: Box, right: str) -> Box:
    def bracket(sign: str) -> Box:
        if not box.tall:
            return line(sign)
        top, middle, bottom = tuple(_TALL.get(sign, (sign,) * 3))
        return Box((top, *[middle] * (len(box.lines) - 2), bottom), box.baseline)

    return beside((bracket(left), box, bracket(right)))
