"""The shapes of a laid-out plot, in printer's points with y upwards.

Coordinates are small whatever the data were, so no back end meets a number that it cannot hold.
"""

from typing import NamedTuple

from ..characters import printable, width
from ..document import Point

# Okabe and Ito's colours, which stay distinct for colour-blind readers.
COLOURS = {"ink": "222222", "grey": "777777", "grid": "E6E6E6", "blue": "0072B2", "red": "D55E00", "green": "007A58"}


class Line(NamedTuple):
    points: tuple[Point, ...]
    colour: str
    thickness: float = 0.5
    dashed: bool = False


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    colour: str


class Dots(NamedTuple):
    points: tuple[Point, ...]
    colour: str
    radius: float


class Label(NamedTuple):
    """Text centred vertically on `at`. `align` is the fraction of its length that lies before `at`."""

    at: Point
    text: str
    colour: str = "ink"
    size: int = 8
    align: float = 0.5
    upright: bool = False
    """Whether it reads from the bottom upwards."""


Shape = Line | Polygon | Dots | Label


class Drawing(NamedTuple):
    width: float
    height: float
    shapes: tuple[Shape, ...]


def length(text: str, size: int = 8) -> float:
    """A generous estimate, since each back end has its own font."""
    return size * sum(0.95 if c in "MWmw%@" else 0.75 if c.isupper() else 0.56 * width(c) for c in text)


def shortened(text: str, room: float, size: int = 8) -> str:
    """Cut from the middle: long names of one table tend to differ at their ends."""
    text = printable(text)
    short, keep = text, min(len(text) // 2, 60)
    while length(short, size) > room and keep:
        short, keep = f"{text[:keep]}…{text[-keep:]}", keep - 1
    return short


def rectangle(left: float, bottom: float, right: float, top: float) -> tuple[Point, ...]:
    return ((left, bottom), (right, bottom), (right, top), (left, top), (left, bottom))
