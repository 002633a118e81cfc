"""The fast path: a long file of plain decimals, with perhaps a first or last column of labels, read in blocks.

The general path reads the first lines, and so decides the delimiter, the title, the header and the names. This path
only converts a body that leaves nothing else to decide, and gives None for any other. It never refuses a cell,
only a whole column that may be no variable.
"""

import codecs
import re
from collections.abc import Iterator, Sequence
from typing import BinaryIO

import numpy as np

from ..errors import InputError
from .cells import is_numeral
from .dataset import Dataset
from .decimals import Block, join_blocks, parse_block
from .delimited import SAMPLE_LINES
from .evidence import EXAMINED, quotients
from .files import is_workbook, parse_grid
from .grid import check_size
from .layout import SAMPLE_ROWS, find_layout
from .notation import find_decimal_mark
from .summaries import may_have_summaries
from .tidying import true_variables
from .variables import choose, find_columns, sort_columns

BLOCK_BYTES = 2**17
"""Small enough for a block's working arrays to stay in the processor's cache."""

_LINE_BYTES = 2**15
_LABEL = re.compile(r'("?)[^"\\|`，、；\0\r\x1a\ufeff]{0,1000}\1')
"""Without the characters that could change how the whole file is read."""
_ASCII_BASED = frozenset({"utf-8", "utf-8-sig", "ascii", "cp932", "shift_jis", "euc_jp", "gbk", "gb18030", "cp1252"})


def read_bulk(
    stream: BinaryIO, source: str, columns: Sequence[str] | None, encoding: str | None, all_rows: bool = False
) -> Dataset | None:
    head = [stream.readline(_LINE_BYTES) for _ in range(SAMPLE_LINES + 2)]
    if is_workbook(head[0]) or not all(line.endswith(b"\n") and b"\r" not in line[:-2] for line in head):
        return None
    try:
        if codecs.lookup(encoding or "utf-8").name not in _ASCII_BASED:
            return None
        grid = parse_grid(b"".join(head), source, encoding)
        layout = find_layout(grid)
        table = sort_columns(grid, *find_columns(grid, layout, in_rows=False))
        chosen, left_out = choose(grid, table, columns)
        find_decimal_mark(grid, [table.variables[j] for j in chosen])
    except (InputError, LookupError):
        return None
    width = len(table.variables)
    if (
        grid.delimiter not in (",", ";", "\t", " ")
        or len(grid.rows) < SAMPLE_ROWS
        or layout.rows[-1].line != grid.rows[-1].line
    ):
        return None
    labelled = table.labels is not None
    first = table.labels == tuple(row.cells[0] for row in layout.rows)
    last = table.labels == tuple(row.cells[-1] for row in layout.rows)
    if width + labelled != len(grid.rows[-1].cells) or (labelled and (grid.delimiter == " " or first == last)):
        return None

    body = b"".join(head[layout.rows[0].line - 1 :])
    if layout.rows[0].line == 1 and encoding is None:
        body = body.removeprefix(codecs.BOM_UTF8)
    mark = b"," if grid.delimiter != "," and b"," in body else b"."
    blocks, count = [], 0
    labels: list[str] = []
    for lines in _whole_lines(body, stream):
        if labelled:
            split = _without_labels(lines, grid.delimiter.encode(), encoding, first=first)
            if split is None or (not layout.indexed and any(map(is_numeral, set(split[1])))):
                return None
            lines = split[0]
            labels += split[1]
        block = parse_block(lines, width, grid.delimiter.encode(), mark)
        if block is None:
            return None
        blocks.append(block)
        count += len(block.integers)
        check_size(source, count, 0)

    if count < width:
        return None
    naming = None
    if columns is None:
        start = np.vstack(
            [quotients(block.integers[:EXAMINED], (10**block.places).tolist()) for block in _first(blocks)]
        )
        chosen, naming, others = true_variables(grid, table, start, count)
        left_out += others
    places = np.max([block.places for block in blocks], axis=0)
    # 1,234 or 1.234 may be thousands, unless its column has longer decimals or the first lines have settled it.
    for j in chosen:
        unsettled = mark == b"," or grid.delimiter == ";" or not any("." in cell for cell in table.variables[j].cells)
        if places[j] == 3 and unsettled:
            return None
    if naming is not None and not labelled:
        if places[naming]:
            return None
        labels = [str(number) for block in blocks for number in block.integers[:, naming].tolist()]
    joined = join_blocks(blocks, chosen, places[chosen])
    if joined is None:
        return None
    names = tuple(table.variables[j].name for j in chosen)
    notices = (*grid.notices, *layout.notices, *table.notices, *left_out)
    data = Dataset(source, names, *joined, tuple(labels) or None, notices)
    return None if not all_rows and may_have_summaries(data) else data


def _first(blocks: list[Block]) -> list[Block]:
    """Enough of them to hold the samples that are examined."""
    return blocks[: 1 + int(np.searchsorted(np.cumsum([len(block.integers) for block in blocks]), EXAMINED))]


def _without_labels(
    lines: bytes, delimiter: bytes, encoding: str | None, *, first: bool
) -> tuple[bytes, list[str]] | None:
    """The other cells, and the labels; None if a label is anything but plain or simply quoted text."""
    split = bytes.partition if first else bytes.rpartition
    heads, _, tails = zip(*(split(line, delimiter) for line in lines[:-1].split(b"\n")), strict=True)
    cells, rest = (heads, tails) if first else (tails, heads)
    try:
        labels = b"\n".join(cells).decode(encoding or "utf-8").split("\n")
    except UnicodeError:
        return None
    if not all(map(_LABEL.fullmatch, labels)):
        return None
    return b"\n".join(rest) + b"\n", [label.strip('"').strip() for label in labels]


def _whole_lines(start: bytes, stream: BinaryIO) -> Iterator[bytes]:
    """Blocks that end with a line feed. Empty lines at the end of the file are dropped."""
    lines = start
    while True:
        following = stream.read(BLOCK_BYTES) + stream.readline(_LINE_BYTES)
        if not following.strip(b"\r\n") and not stream.read(1):
            yield lines.replace(b"\r\n", b"\n").rstrip(b"\n") + b"\n"
            return
        if not lines.endswith(b"\n") or not following.strip(b"\r\n"):
            yield b"\n"  # An overlong line, or empty lines among the data: no block of decimals.
            return
        yield lines.replace(b"\r\n", b"\n") if b"\r" in lines else lines
        lines = following
