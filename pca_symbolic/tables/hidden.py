"""A workbook's table is what its sheet shows, as it is for the spreadsheet's own charts."""

from collections.abc import Sequence
from dataclasses import replace

from .grid import Grid, Row, listed, quoted
from .variables import folded


def as_shown(grid: Grid, columns: Sequence[str] | None, *, all_rows: bool) -> Grid:
    """Without the hidden rows, and without the hidden columns that are not asked for."""
    if not grid.hidden_rows and not grid.hidden_columns:
        return grid
    wanted = {folded(str(name)) for name in columns or ()}
    filled = {j: [row.cells[j] for row in grid.rows if row.cells[j]] for j in sorted(grid.hidden_columns)}
    gone = {j: cells[0] for j, cells in filled.items() if cells and wanted.isdisjoint(map(folded, cells[:10]))}
    lines = [] if all_rows else [row.line for row in grid.rows if row.line in grid.hidden_rows]
    notices = list(grid.notices)
    if lines:
        notices.append(f"{grid.source}: left out hidden row {listed(list(map(str, lines)))}. --all-rows keeps them.")
    if gone and columns is None:
        names = listed(list(map(quoted, gone.values())))
        notices.append(f"{grid.source}: left out hidden column {names}. --columns can ask for them.")
    rows = (
        Row(row.line, tuple(cell for j, cell in enumerate(row.cells) if j not in gone))
        for row in grid.rows
        if all_rows or row.line not in grid.hidden_rows
    )
    return replace(grid, rows=tuple(row for row in rows if any(row.cells)), notices=tuple(notices))
