"""Cells of text with their places. Every format is reduced to this, and nothing in it is yet a number."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal

from ..errors import InputError
from .limits import MAX_CELLS, MAX_ROWS


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    """Where the row starts, from 1, as an editor or a spreadsheet counts."""
    cells: tuple[str, ...]
    """Without quotes and outer blanks."""


@dataclass(frozen=True)
class Grid:
    source: str
    rows: tuple[Row, ...]
    """May be ragged. A file's empty rows are left out, and show as gaps in the line numbers."""
    unit: Literal["line", "row"] = "line"
    delimiter: str | None = None
    """What separates the cells of delimited text; a space stands for any run of blanks."""
    factor: Fraction = Fraction(1)
    """The scalar in front of a LaTeX matrix, which multiplies every entry."""
    formula: str = ""
    """That scalar as it is written, if it is not rational."""
    conditions: tuple[str, ...] = ()
    """Those on the parameters that are printed after the matrix."""
    bare: bool = False
    """Whether it is a matrix in brackets, which has no header."""
    objects: dict[str, Any] = field(default_factory=dict)
    """The SymPy expressions that some cells stand for."""
    origin: Literal["file", "rows", "frame"] = "file"
    """Only a file can have a title. The first row of a data frame is always its header."""
    ruled: bool = False
    """Whether the format sets the first row apart, as Markdown does even for a table with no header."""
    notices: tuple[str, ...] = ()
    hidden_rows: frozenset[int] = frozenset()
    """Those of a workbook, by their lines. They are among `rows`."""
    hidden_columns: frozenset[int] = frozenset()

    def place(self, line: int) -> str:
        return f"{self.source}, {self.unit} {line}"


def quoted(text: str) -> str:
    """A cell as messages show it: on one line, and cut short."""
    shown = "".join(char if char.isprintable() else " " for char in text[:60])
    return f'"{shown}…"' if len(text) > 60 else f'"{shown}"'


def listed(items: list[str]) -> str:
    return ", ".join(items[:12]) + (f" and {len(items) - 12:,} more" if len(items) > 12 else "")


def check_size(source: str, rows: int, cells: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"{source}: more than {MAX_ROWS:,} rows, which is the limit. Use a part of the data.")
    if cells > MAX_CELLS:
        raise InputError(
            f"{source}: more than {MAX_CELLS:,} cells, which is the limit. "
            "Use a part of the data, or save it as CSV with a header and plain decimals only."
        )
