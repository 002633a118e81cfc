"""The document model that every output format renders.

A ``str`` is always plain text, which each renderer escapes. Only `Math` and `Display` hold LaTeX, and the
product writes that itself: a user's text never goes into them.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Math:
    """An inline formula."""

    latex: str


class Emphasis(str):
    """Plain text, in italics where the format has them."""


class Strong(str):
    """Plain text, in bold where the format has that."""


class Reference(str):
    """Plain text that a page links to an anchor: "section-2", "equation-2.1", or that of a `Frame`."""

    anchor: str

    def __new__(cls, text: str, anchor: str = "") -> "Reference":
        made = super().__new__(cls, text)
        made.anchor = anchor
        return made


Text = tuple[str | Math, ...]


@dataclass(frozen=True)
class Heading:
    text: Text
    level: int = 1
    """1 is a numbered section, 2 an unnumbered subsection."""
    number: int = 0
    """That of its section, once `numbered` has counted them."""


@dataclass(frozen=True)
class Paragraph:
    text: Text


@dataclass(frozen=True)
class Bullets:
    items: tuple[Text, ...]


@dataclass(frozen=True)
class Display:
    """Displayed formulas, one a row. Rows are aligned at their one top-level ``&``, or centred without it."""

    rows: tuple[str, ...]


@dataclass(frozen=True)
class Row:
    latex: str
    """With one top-level ``&``."""
    reason: Text
    number: str = ""
    """By which it is cited."""

    @property
    def margin(self) -> Text:
        return (*self.reason, *[" " * bool(self.reason) + f"({self.number})"] * bool(self.number))


@dataclass(frozen=True)
class Steps:
    """A chain of a derivation, with a reason beside each row. In LaTeX each row is one source line."""

    rows: tuple[Row, ...]


@dataclass(frozen=True)
class Frame:
    """The start of a statement that is set apart, such as a theorem. Without an anchor, its end."""

    anchor: str = ""


@dataclass(frozen=True)
class EndOfProof:
    pass


@dataclass(frozen=True)
class Contents:
    sections: tuple[Text, ...]
    """The headings of level 1."""


@dataclass(frozen=True)
class Table:
    """The first column names the rows and is set flush left; the others are set flush right."""

    header: tuple[Text, ...]
    rows: tuple[tuple[Text, ...], ...]
    one_page: bool = False
    """Whether TeX shrinks it to a page, rather than breaking it."""

    @property
    def grid(self) -> list[tuple[Text, ...]]:
        """The header and the rows, filled up to one length."""
        count = max(map(len, (self.header, *self.rows)))
        return [row + ((),) * (count - len(row)) for row in (self.header, *self.rows)]

    def parts(self, width: Callable[[Text], int], room: int, whole: int = 0) -> list["Table"]:
        """If it is wider than `whole`, it is cut into parts that fit the room, each with the first column."""
        grid = self.grid
        sizes = [2 + max(map(width, column)) for column in zip(*grid, strict=True)]
        groups = [[0]] if sizes else []
        for k in range(1, len(sizes)):
            if sum(sizes) > whole and len(groups[-1]) > 1 and sum(sizes[j] for j in groups[-1]) + sizes[k] > room:
                groups.append([0])
            groups[-1].append(k)
        cut = ([tuple(row[k] for k in group) for row in grid] for group in groups)
        return [Table(self.header and header, tuple(rows)) for header, *rows in cut]


Point = tuple[float, float]


@dataclass(frozen=True)
class Direction:
    """A named vector that starts at a scatter plot's centre."""

    vector: Point
    label: str


@dataclass(frozen=True)
class Scatter:
    """Points drawn to the same scale on both axes, so that right angles look right."""

    x_label: str
    y_label: str
    points: tuple[Point, ...]
    point_labels: tuple[str, ...] = ()
    centre: Point = (0.0, 0.0)
    axes: tuple[Direction, ...] = ()
    """Lines through the centre, across the whole plot."""
    arrows: tuple[Direction, ...] = ()
    """Arrows from the centre, at their given length."""


@dataclass(frozen=True)
class Scree:
    """Each component's share of the variance as a bar, and the running total as a line."""

    x_label: str
    y_label: str
    share_label: str
    cumulative_label: str
    shares: tuple[float, ...]
    """Between 0 and 1; drawn as percentages."""


@dataclass(frozen=True)
class Curves:
    """Functions of one variable. A value of nan is a gap."""

    x_label: str
    y_label: str
    xs: tuple[float, ...]
    curves: tuple[tuple[str, tuple[float, ...]], ...]
    """A name, and a value for each x."""
    marks: tuple[float, ...] = ()
    """Where to draw a vertical line."""


@dataclass(frozen=True)
class Stroke:
    points: tuple[Point, ...]
    colour: str = "ink"
    style: str = "line"
    """Or "dashed", "arrow" or "dots"."""


@dataclass(frozen=True)
class Diagram:
    """A geometric figure, to one scale and with no axes."""

    description: str
    strokes: tuple[Stroke, ...]
    labels: tuple[tuple[Point, str, str], ...]
    """Each has its centre, its text and its colour."""


Plot = Scatter | Scree | Curves | Diagram


def description(plot: Plot) -> str:
    return plot.description if isinstance(plot, Diagram) else f"{plot.x_label}, {plot.y_label}"


@dataclass(frozen=True)
class Figure:
    plot: Plot
    caption: Text


@dataclass(frozen=True)
class NewPage:
    """Starts a part that is handed out by itself: a fresh page with its own title, and sections numbered from 1."""

    title: str


Block = Heading | Paragraph | Bullets | Display | Steps | Frame | EndOfProof | Contents | Table | Figure | NewPage


@dataclass(frozen=True)
class Document:
    title: str
    blocks: tuple[Block, ...]
    lang: str = "en"


def numbered(blocks: Iterable[Block]) -> Iterator[Block]:
    number = 0
    for block in blocks:
        number = 0 if isinstance(block, NewPage) else number + (isinstance(block, Heading) and block.level == 1)
        yield replace(block, number=number) if isinstance(block, Heading) else block
