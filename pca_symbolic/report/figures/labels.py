"""Find each label a place near what it names, inside the frame and clear of the others."""

import math
from collections.abc import Iterable, Iterator
from itertools import islice

from ..document import Point
from .shapes import Label, Line, Shape, length, shortened

Box = tuple[float, float, float, float]
_TURNS = (0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6)
_GAPS = (4.5, 8, 14, 22, 32, 44, 58, 74, 92, 115, 140, 170)
_CELL = 3


class Placer:
    def __init__(self, frame: Box) -> None:
        self.frame = frame
        self.labels: list[Box] = []
        self.inked: set[tuple[int, int]] = set()

    def avoid(self, points: Iterable[Point]) -> None:
        self.inked.update((int(x // _CELL), int(y // _CELL)) for x, y in points)

    def avoid_line(self, start: Point, end: Point) -> None:
        steps = int(math.dist(start, end) / 2) + 1
        (x, y), (u, v) = start, end
        self.avoid((x + (u - x) * k / steps, y + (v - y) * k / steps) for k in range(steps + 1))

    def place(self, text: str, at: Point, angle: float, colour: str, *, far: bool = True) -> list[Shape]:
        """The label, with a leader if it is some way off. Nothing if there is no room at all."""
        text = shortened(text, 110)
        free = filter(self._is_free, self._boxes(length(text), at, angle, _GAPS if far else _GAPS[:3]))
        # Boxes come nearest first, so the rank is the price of distance.
        scored = [(rank + 5 * self._ink(box), box) for rank, box in enumerate(islice(free, 48))]
        if not scored or not text:
            return []
        left, bottom, right, top = box = min(scored)[1]
        self.labels.append(box)
        # The length is an estimate, so the end that faces the point is the one that is pinned.
        align = 0.0 if left >= at[0] else 1.0 if right <= at[0] else 0.5
        shapes: list[Shape] = [Label((left + align * (right - left), (bottom + top) / 2), text, colour, align=align)]
        nearest = (min(max(at[0], left), right), min(max(at[1], bottom), top))
        if math.dist(at, nearest) > 10:
            shapes.insert(0, Line((at, nearest), "grey", 0.25))
        return shapes

    def _boxes(self, span: float, at: Point, angle: float, gaps: Iterable[float]) -> Iterator[Box]:
        for gap in gaps:
            for turn in _TURNS:
                cos, sin = math.cos(angle + turn * math.pi / 6), math.sin(angle + turn * math.pi / 6)
                longer = max(abs(cos), abs(sin))
                x, y = at[0] + gap * cos + cos / longer * span / 2, at[1] + gap * sin + sin / longer * 4.5
                yield (x - span / 2, y - 4.5, x + span / 2, y + 4.5)

    def _is_free(self, box: Box) -> bool:
        left, bottom, right, top = box
        x0, y0, x1, y1 = self.frame
        return (x0 + 1 < left and right < x1 - 1 and y0 + 1 < bottom and top < y1 - 1) and not any(
            left < r + 2 and lo - 2 < right and bottom < t and b < top for lo, b, r, t in self.labels
        )

    def _ink(self, box: Box) -> int:
        left, bottom, right, top = (int(edge // _CELL) for edge in box)
        return sum((i, j) in self.inked for i in range(left, right + 1) for j in range(bottom, top + 1))
