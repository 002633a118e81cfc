"""A drawing as SVG whose labels stay text, so that the reader's browser finds a font for any script."""

from collections.abc import Iterable
from html import escape

from ..document import Point
from .shapes import COLOURS, Dots, Drawing, Line, Polygon, Shape

_ANCHORS = {0.0: "start", 0.5: "middle", 1.0: "end"}


def svg(drawing: Drawing, description: str) -> str:
    size = f'width="{drawing.width * 1.5:g}" height="{drawing.height * 1.5:g}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {drawing.width} {drawing.height}" {size}'
            f' role="img" aria-label="{escape(description)}">',
            '<rect width="100%" height="100%" fill="#fff"/>',
            *(_shape(shape, drawing.height) for shape in drawing.shapes),
            "</svg>",
        ]
    )


def _points(points: Iterable[Point], height: float) -> str:
    return " ".join(f"{x:.2f},{height - y:.2f}" for x, y in points)


def _shape(shape: Shape, height: float) -> str:
    colour = f"#{COLOURS[shape.colour]}"
    if isinstance(shape, Line):
        pen = f'stroke="{colour}" stroke-width="{shape.thickness}"' + ' stroke-dasharray="3"' * shape.dashed
        return f'<polyline points="{_points(shape.points, height)}" fill="none" {pen}/>'
    if isinstance(shape, Polygon):
        return f'<polygon points="{_points(shape.points, height)}" fill="{colour}"/>'
    if isinstance(shape, Dots):
        discs = (f'<circle cx="{x:.2f}" cy="{height - y:.2f}" r="{shape.radius:.2f}"/>' for x, y in shape.points)
        return f'<g fill="{colour}">{"".join(discs)}</g>'
    place = f"translate({_points([shape.at], height)})" + " rotate(-90)" * shape.upright
    style = f'font-size="{shape.size}" fill="{colour}" text-anchor="{_ANCHORS[shape.align]}"'
    return f'<text transform="{place}" dy=".3em" {style}>{escape(shape.text)}</text>'
