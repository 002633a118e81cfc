"""Lay a plot out as shapes."""

import math
from collections.abc import Callable
from fractions import Fraction
from itertools import accumulate, cycle, groupby

from ..characters import printable
from ..document import Curves, Diagram, Plot, Point, Scatter, Scree
from .labels import Placer
from .shapes import (
    Dots,
    Drawing,
    Label,
    Line,
    Polygon,
    Shape,
    length,
    rectangle,
    shortened,
)
from .ticks import ticks

WIDTH, LEFT, RIGHT, BOTTOM = 360, 52, 348, 32
_SCATTER_TOP = 262
_MOST_POINT_LABELS = 60
Exact = tuple[Fraction, Fraction]


def layout(plot: Plot, *, tall: bool = False) -> Drawing:
    """`tall` gives a scree plot the height of a scatter plot, to stand beside one."""
    if isinstance(plot, Curves):
        return _curves(plot)
    if isinstance(plot, Diagram):
        return _diagram(plot)
    return _scatter(plot) if isinstance(plot, Scatter) else _scree(plot, _SCATTER_TOP - 16 if tall else 170)


def _diagram(plot: Diagram) -> Drawing:
    xs, ys = zip(*(x for stroke in plot.strokes for x in stroke.points), *(x[0] for x in plot.labels), strict=True)
    scale = min((WIDTH - 80) / (max(xs) - min(xs)), 170 / (max(ys) - min(ys)))

    def page(point: Point) -> Point:
        return WIDTH / 2 + (point[0] - (max(xs) + min(xs)) / 2) * scale, 10 + (point[1] - min(ys)) * scale

    shapes: list[Shape] = []
    for stroke in plot.strokes:
        points, colour = tuple(map(page, stroke.points)), stroke.colour
        if stroke.style == "arrow":
            (x, y), (u, v) = points
            shapes += _arrow((x, y), (u, v), math.atan2(v - y, u - x), colour)
        else:
            shapes.append(
                Dots(points, colour, 2)
                if stroke.style == "dots"
                else Line(points, colour, 0.8, stroke.style == "dashed")
            )
    shapes += (Label(page(at), text, colour, 10) for at, text, colour in plot.labels)
    return Drawing(WIDTH, round((max(ys) - min(ys)) * scale) + 20, tuple(shapes))


def _finite(point: Point) -> bool:
    return math.isfinite(point[0]) and math.isfinite(point[1])


def _exact(point: Point) -> Exact:
    return Fraction(point[0]), Fraction(point[1])


def _scatter(plot: Scatter) -> Drawing:
    centre = _exact(plot.centre if _finite(plot.centre) else (0, 0))
    points = {i: _exact(point) for i, point in enumerate(plot.points) if _finite(point)}
    arrows = [arrow for arrow in plot.arrows if _finite(arrow.vector)]
    tips = [(centre[0] + Fraction(a.vector[0]), centre[1] + Fraction(a.vector[1])) for a in arrows]
    shapes, page = _frame(plot, [centre, *points.values(), *tips])
    origin, dots = page(centre), {i: page(point) for i, point in points.items()}
    placer = Placer((LEFT, BOTTOM, RIGHT, _SCATTER_TOP))
    named: list[tuple[str, Point, float, str]] = []
    for k, axis in enumerate(plot.axes):
        if _finite(axis.vector) and any(axis.vector):
            angle, colour = math.atan2(axis.vector[1], axis.vector[0]), ("red", "green")[k % 2]
            ends = (_edge(origin, angle + math.pi), _edge(origin, angle))
            shapes.append(Line(ends, colour, 0.9, dashed=k > 0))
            placer.avoid_line(*ends)
            named.append((axis.label, _along(ends[1], angle, -14), angle + math.pi / 2, colour))
    radius = 2.2 if len(dots) <= 50 else 1.6 if len(dots) <= 400 else 1.0
    shapes.append(Dots(tuple(dict.fromkeys(dots.values())), "blue", radius))
    placer.avoid((x + dx, y + dy) for x, y in dots.values() for dx in (-1.5, 1.5) for dy in (-1.5, 1.5))
    for arrow, tip in zip(arrows, map(page, tips), strict=True):
        angle = math.atan2(arrow.vector[1], arrow.vector[0])
        shapes += _arrow(origin, tip, angle)
        placer.avoid_line(origin, tip)
        named.append((arrow.label, tip, angle, "red"))
    for name in named:
        shapes += placer.place(*name)
    together: dict[Point, list[str]] = {}
    for i, label in enumerate(plot.point_labels):
        if i in dots and label:
            together.setdefault(dots[i], []).append(label)
    if len(together) <= _MOST_POINT_LABELS:
        for dot, labels in together.items():
            shapes += placer.place(", ".join(dict.fromkeys(labels)), dot, math.pi / 4, "ink", far=False)
    return Drawing(WIDTH, _SCATTER_TOP + 6, tuple(shapes))


def _curves(plot: Curves) -> Drawing:
    curves = [list(zip(plot.xs, values, strict=True)) for _, values in plot.curves]
    contents = [_exact(point) for curve in curves for point in curve if _finite(point)]
    shapes, page = _frame(plot, [*contents, (contents[0][0], Fraction())])
    placer, named = Placer((LEFT, BOTTOM, RIGHT, _SCATTER_TOP)), []
    for x in (page(_exact((mark, 0)))[0] for mark in plot.marks):
        shapes.append(Line(((x, BOTTOM), (x, _SCATTER_TOP)), "grey", dashed=True))
    for k, ((name, _), curve, colour) in enumerate(zip(plot.curves, curves, cycle(("blue", "red", "green", "ink")))):
        runs = [tuple(page(_exact(point)) for point in run) for finite, run in groupby(curve, _finite) if finite]
        # Where curves coincide, a dashed one lets the other show through.
        shapes += [Line(run, colour, 1.2, k % 2 > 0) if len(run) > 1 else Dots(run, colour, 2) for run in runs]
        placer.avoid(points := [point for run in runs for point in run])
        named.append((name, points[len(points) * (1 if k % 2 else 7) // 8], math.pi / 2, colour))
    for label in named:
        shapes += placer.place(*label)
    return Drawing(WIDTH, _SCATTER_TOP + 6, tuple(shapes))


def _frame(plot: Scatter | Curves, contents: list[Exact]) -> tuple[list[Shape], Callable[[Exact], Point]]:
    """The grid and its labels, and the map from the data to the page. A scatter plot has one scale for both axes."""
    sides = (RIGHT - LEFT, _SCATTER_TOP - BOTTOM)
    ranges = [(min(values), max(values)) for values in zip(*contents, strict=True)]
    x, y = ((low + high) / 2 for low, high in ranges)
    units = [(high - low) / (side - 50) for (low, high), side in zip(ranges, sides, strict=True)]
    units = [max(units)] * 2 if isinstance(plot, Scatter) else units
    wide, high = (unit or (max(abs(x), abs(y)) or Fraction(1)) / 100 for unit in units)

    def page(point: Exact) -> Point:
        across, up = float((point[0] - x) / wide), float((point[1] - y) / high)
        return round((LEFT + RIGHT) / 2 + across, 2), round((BOTTOM + _SCATTER_TOP) / 2 + up, 2)

    shapes: list[Shape] = []
    marks, x_note = ticks(x - wide * sides[0] / 2, x + wide * sides[0] / 2, wide * 34)
    for value, label in marks:
        at = page((value, y))[0]
        shapes += [Line(((at, BOTTOM), (at, _SCATTER_TOP)), "grid", 0.4), Label((at, BOTTOM - 8), label)]
    marks, y_note = ticks(y - high * sides[1] / 2, y + high * sides[1] / 2, high * 34)
    for value, label in marks:
        at = page((x, value))[1]
        shapes += [Line(((LEFT, at), (RIGHT, at)), "grid", 0.4), Label((LEFT - 4, at), label, align=1)]
    indent = max((length(label) for _, label in marks), default=0)
    titles = [
        f"{shortened(name, side - length(note, 9) - 15, 9)} ({note})" if note else shortened(name, side, 9)
        for name, note, side in zip((plot.x_label, plot.y_label), (x_note, y_note), sides, strict=True)
    ]
    return shapes + _border(titles[0], titles[1], _SCATTER_TOP, indent), page


def _border(x_title: str, y_title: str, top: float, indent: float) -> list[Shape]:
    return [
        Line(rectangle(LEFT, BOTTOM, RIGHT, top), "grey"),
        Label(((LEFT + RIGHT) / 2, 9), x_title, size=9),
        Label((max(6, LEFT - indent - 14), (BOTTOM + top) / 2), y_title, size=9, upright=True),
    ]


def _along(start: Point, angle: float, distance: float) -> Point:
    return start[0] + distance * math.cos(angle), start[1] + distance * math.sin(angle)


def _edge(start: Point, angle: float) -> Point:
    """Where a ray leaves the frame."""
    walls = ((math.cos(angle), start[0], LEFT, RIGHT), (math.sin(angle), start[1], BOTTOM, _SCATTER_TOP))
    return _along(start, angle, min(((high if d > 0 else low) - at) / d for d, at, low, high in walls if d))


def _arrow(start: Point, tip: Point, angle: float, colour: str = "red") -> list[Shape]:
    head = min(5.5, math.dist(start, tip))
    return [
        Line((start, _along(tip, angle, -0.8 * head)), colour, 0.7),
        Polygon((tip, _along(tip, angle + 0.35, -head), _along(tip, angle - 0.35, -head)), colour),
    ]


def _scree(plot: Scree, top: float) -> Drawing:
    count = len(plot.shares)
    pitch = (RIGHT - LEFT) / max(count, 1)
    half = min(0.35 * pitch, 22)

    def height(share: float) -> float:
        return BOTTOM + (top - BOTTOM - 8) * min(max(share, 0), 1)

    shapes: list[Shape] = []
    for percent in range(0, 101, 20):
        y = height(percent / 100)
        shapes += [Line(((LEFT, y), (RIGHT, y)), "grid", 0.4), Label((LEFT - 4, y), f"{percent}%", align=1)]
    every = next(m * 10**k for k in range(9) for m in (1, 2, 5) if m * 10**k * pitch >= 18)
    places = [LEFT + (k + 0.5) * pitch for k in range(count)]
    for number, (x, share) in enumerate(zip(places, plot.shares, strict=True), 1):
        shapes.append(Polygon(rectangle(x - half, BOTTOM, x + half, height(share)), "blue"))
        if number % every == 0 or (number == 1 and every > 2):
            shapes.append(Label((x, BOTTOM - 8), str(number)))
    totals = tuple(zip(places, map(height, accumulate(plot.shares)), strict=True))
    if totals:
        shapes += [Line(totals, "red", 0.9), Dots(totals, "red", min(2.2, pitch / 3))]
    # The legend stands above the frame, where it can cover no bar.
    y, share_label = top + 11, shortened(printable(plot.share_label), 122)
    x = LEFT + 28 + length(share_label)
    shapes += [
        Polygon(rectangle(LEFT, y - 3, LEFT + 10, y + 3), "blue"),
        Label((LEFT + 14, y), share_label, align=0),
        Line(((x, y), (x + 16, y)), "red", 0.9),
        Dots(((x + 8, y),), "red", 2.2),
        Label((x + 20, y), shortened(plot.cumulative_label, RIGHT - x - 20), align=0),
    ]
    shapes += _border(shortened(plot.x_label, RIGHT - LEFT, 9), shortened(plot.y_label, top + 16, 9), top, 21)
    return Drawing(WIDTH, top + 22, tuple(shapes))
