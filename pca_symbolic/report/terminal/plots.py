"""Plots drawn with characters."""

import math
from dataclasses import replace
from itertools import accumulate, pairwise, zip_longest
from string import ascii_uppercase

from ..characters import printable
from ..document import Curves, Diagram, Plot, Point, Scatter, Scree
from ..figures.layout import BOTTOM, LEFT, RIGHT, layout
from ..figures.shapes import Dots, Label, Line, Polygon, shortened
from .boxes import grid, line

_BAR = 30
# A character is about twice as tall as it is wide.
_COLUMNS, _ROWS = 49, 19


def sketch(plot: Plot) -> list[str]:
    if isinstance(plot, Curves):
        return _curves(plot)
    if isinstance(plot, Diagram):
        return _diagram(plot)
    return _scatter(plot) if isinstance(plot, Scatter) else _scree(plot)


def _diagram(plot: Diagram) -> list[str]:
    drawing, side = layout(plot), 5
    cells = [[" "] * int(drawing.width / side + 1) for _ in range(int(drawing.height / side / 2 + 1))]

    def write(x: float, y: float, text: str) -> None:
        start = int(x / side) - len(text) // 2
        cells[-1 - int(y / side / 2)][start : start + len(text)] = text

    for shape in drawing.shapes:
        if isinstance(shape, Label):
            write(*shape.at, shape.text)
        elif isinstance(shape, Line):
            for (x, y), (u, v) in pairwise(shape.points):
                for k in range(steps := math.ceil(math.dist((x, y), (u, v)) / 2)):
                    write(x + (u - x) * k / steps, y + (v - y) * k / steps, "•" if shape.colour == "blue" else "·")
        else:
            for point in shape.points if isinstance(shape, Dots) else shape.points[:1]:
                write(*point, "o")
    return ["".join(row) for row in cells]


def _bar(share: float) -> str:
    whole, part = divmod(round(min(max(share, 0), 1) * _BAR * 8), 8)
    return ("█" * whole + " ▏▎▍▌▋▊▉"[part].strip()).ljust(_BAR)


def _scree(plot: Scree) -> list[str]:
    rows = [[printable(label) for label in (plot.x_label, "", plot.share_label, plot.cumulative_label)]]
    for number, (share, total) in enumerate(zip(plot.shares, accumulate(plot.shares), strict=True), 1):
        rows.append([str(number), _bar(share), f"{share:.1%}", f"{total:.1%}"])
    return [row.lines[0] for row in grid([[line(cell) for cell in row] for row in rows])]


def _curves(plot: Curves) -> list[str]:
    points = [
        (x, y, sign)
        for sign, (_, ys) in zip("*o+x#@", plot.curves, strict=False)
        for x, y in zip(plot.xs, ys, strict=True)
        if math.isfinite(y)
    ]
    left, right, top = plot.xs[0], plot.xs[-1], max(y for _, y, _ in points) or 1
    cells = [[" "] * _COLUMNS for _ in range(_ROWS)]
    lines = [(x, top * k / (_ROWS - 1), "┊") for x in plot.marks for k in range(_ROWS)]
    for x, y, sign in reversed(points + lines):
        cells[-1 - round(max(y, 0) / top * (_ROWS - 1))][round((x - left) / (right - left or 1) * (_COLUMNS - 1))] = (
            sign
        )
    names = [f"  {sign} {printable(name)}" for sign, (name, _) in zip("*o+x#@", plot.curves, strict=False)]
    return [
        f"↑ {printable(plot.y_label)} (0 … {top:.3g})",
        *("│" + "".join(row) + name for row, name in zip_longest(cells, names, fillvalue="")),
        f"└{'─' * _COLUMNS}→ {printable(plot.x_label)} ({left:.3g} … {right:.3g})",
    ]


def _scatter(plot: Scatter) -> list[str]:
    """The points and the axes, without a scale. Arrows would be a blur at this size, so a letter marks each tip."""
    drawing = layout(replace(plot, x_label="", y_label="", point_labels=()))
    cells = [[" "] * _COLUMNS for _ in range(_ROWS)]
    side = (RIGHT - LEFT) / _COLUMNS

    def mark(point: Point, sign: str) -> None:
        column, row = int((point[0] - LEFT) / side), int((point[1] - BOTTOM) / side / 2)
        if 0 <= column < _COLUMNS and 0 <= row < _ROWS:
            while cells[-1 - row][column].isupper() and column < _COLUMNS - 1:
                column += 1
            cells[-1 - row][column] = sign

    signs = {"red": "·", "green": ":"}
    for shape in drawing.shapes:
        if isinstance(shape, Line) and shape.colour in signs and plot.axes:
            (x, y), (u, v) = shape.points
            steps = math.ceil(max(abs(u - x), abs(v - y) / 2) / side)
            for k in range(steps):
                mark((x + (u - x) * (k + 0.5) / steps, y + (v - y) * (k + 0.5) / steps), signs[shape.colour])
        elif isinstance(shape, Dots):
            for point in shape.points:
                mark(point, "o")
    tips = [shape.points[0] for shape in drawing.shapes if isinstance(shape, Polygon)]
    for letter, tip in zip(ascii_uppercase, tips, strict=False):
        mark(tip, letter)
    names = [f"  {x} {shortened(arrow.label, 110)}" for x, arrow in zip(ascii_uppercase, plot.arrows, strict=False)]
    key = [f"{sign * 3} {printable(axis.label)}" for sign, axis in zip(signs.values(), plot.axes, strict=False)]
    return [
        f"↑ {printable(plot.y_label)}",
        *("│" + "".join(row) + name for row, name in zip_longest(cells, names[:_ROWS], fillvalue="")),
        f"└{'─' * _COLUMNS}→ {printable(plot.x_label)}",
        *(["  " + "    ".join(key)] if key else []),
    ]
