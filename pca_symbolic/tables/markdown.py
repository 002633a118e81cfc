"""A Markdown pipe table to a grid."""

import re

from ..errors import InputError
from .grid import Grid, Row, check_size

_RULE = re.compile(r"^(?=[^\n|]*\|)(?=[^\n-]*-)[ \t|:-]+$", re.MULTILINE)
_QUOTED_CELL = re.compile(r'(?<![^\n,;\t])(?:"[^"]*")+')
_EMPHASIS = re.compile(r"(\*\*|__|\*|`)(.+)\1")


def has_markdown_table(text: str) -> bool:
    """One between quotation marks is only a cell of a CSV file."""
    return "|" in text and _RULE.search(_QUOTED_CELL.sub("", text)) is not None


def markdown_grid(text: str, source: str) -> Grid:
    check_size(source, text.count("\n"), text.count("|"))
    lines = text.split("\n")
    rule = next(index for index, line in enumerate(lines) if _RULE.match(line))
    end = next((index for index in range(rule, len(lines)) if not lines[index].strip()), len(lines))
    for index in range(end, len(lines)):
        if _RULE.match(lines[index]) or lines[index].lstrip().startswith("|"):
            raise InputError(
                f"{source}, line {index + 1}: a second table, or more rows after an empty line. "
                "Keep one table in the file, with no empty line in it."
            )
    rows = (Row(index + 1, _cells(lines[index])) for index in range(max(rule - 1, 0), end) if index != rule)
    filled = tuple(row for row in rows if any(row.cells) and not lines[row.line - 1].startswith("```"))
    return Grid(source, filled, ruled=bool(filled) and filled[0].line == rule)


def _cells(line: str) -> tuple[str, ...]:
    inner = line.strip().removeprefix("|").removesuffix("|")
    cells = (cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", inner))
    return tuple(match[2] if (match := _EMPHASIS.fullmatch(cell)) else cell for cell in cells)
