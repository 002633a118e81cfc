"""A drawing as plain TikZ, so that a .tex file needs no picture beside it."""

from collections.abc import Iterable

from ..document import Point
from ..tex.escape import escape
from .shapes import COLOURS, Dots, Drawing, Line, Polygon, Shape

_ANCHORS = {0.0: "mid west", 0.5: "mid", 1.0: "mid east"}


def tikz(drawing: Drawing) -> str:
    return "\n".join(
        [
            r"\begin{tikzpicture}[x=1pt, y=1pt, inner sep=0pt, line join=round]",
            *(rf"\definecolor{{pca{name}}}{{HTML}}{{{code}}}" for name, code in COLOURS.items()),
            rf"\useasboundingbox (0,0) rectangle ({drawing.width},{drawing.height});",
            *map(_shape, drawing.shapes),
            r"\end{tikzpicture}",
        ]
    )


def _path(points: Iterable[Point]) -> str:
    return " -- ".join(f"({x:.2f},{y:.2f})" for x, y in points)


def _shape(shape: Shape) -> str:
    colour = f"pca{shape.colour}"
    if isinstance(shape, Line):
        return rf"\draw[{colour}, line width={shape.thickness}pt{', dashed' * shape.dashed}] {_path(shape.points)};"
    if isinstance(shape, Polygon):
        return rf"\fill[{colour}] {_path(shape.points)} -- cycle;"
    if isinstance(shape, Dots):
        # A stroke of no length with round caps is a disc, and costs TeX far less than a circle's four curves.
        pen = rf"\draw[{colour}, line width={2 * shape.radius:.2f}pt, line cap=round]"
        dots = [f"{_path([point])} -- +(.01,0)" for point in shape.points]
        return "\n".join(f"{pen} {' '.join(dots[k : k + 8])};" for k in range(0, len(dots), 8)) or "%"
    style = f"text={colour}, anchor={_ANCHORS[shape.align]}{', rotate=90' * shape.upright}"
    font = rf"\fontsize{{{shape.size}}}{{10}}\selectfont"
    return rf"\node[{style}, font={font}] at {_path([shape.at])} {{{escape(shape.text)}}};"
