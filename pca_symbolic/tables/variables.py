"""The columns of a table, or its rows, as named variables; and the choice among them."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..errors import InputError
from .grid import Grid, listed, quoted
from .header import is_text
from .layout import Layout
from .limits import MAX_VARIABLES
from .numbers import is_missing, is_numeral
from .units import measurement


@dataclass(frozen=True)
class Variable:
    name: str
    cells: tuple[str, ...]
    """One for each sample."""
    lines: tuple[int, ...]
    in_row: bool = False

    def place(self, grid: Grid, sample: int) -> str:
        if self.in_row:
            return f"{grid.place(self.lines[sample])}, variable {quoted(self.name)}, sample {sample + 1}"
        return f"{grid.place(self.lines[sample])}, column {quoted(self.name)}"


@dataclass(frozen=True)
class Table:
    variables: tuple[Variable, ...]
    """Those that hold numbers."""
    texts: tuple[Variable, ...]
    """Those that hold none."""
    labels: tuple[str, ...] | None
    notices: tuple[str, ...]


def find_variables(grid: Grid, layout: Layout, *, in_rows: bool) -> Table:
    lines = tuple(row.line for row in layout.rows)
    columns = list(zip(*(row.cells for row in layout.rows), strict=True))
    names = [" ".join(name.split()) for name in layout.header or [""] * len(columns)]
    labels, notices = None, []
    if layout.indexed or (in_rows and any(map(is_text, columns[0])) and not any(map(is_numeral, columns[0]))):
        labels, columns, names = columns[0], columns[1:], names[1:]
        if grid.origin != "frame" and not in_rows:
            notices.append(f"{grid.source}: the first column has no name, so it is read as the labels of the rows.")
    if in_rows:
        found = [
            Variable(name, cells, (line,) * len(cells), in_row=True)
            for name, line, cells in zip(labels or [""] * len(lines), lines, zip(*columns, strict=True), strict=False)
        ]
        labels = tuple(names) if any(names) else None
    else:
        found = [Variable(name, cells, lines) for name, cells in zip(names, columns, strict=True)]

    numeric: list[Variable] = []
    texts: list[Variable] = []
    for position, variable in enumerate(found, 1):
        # Unnamed and all missing, it is lost data; named, it is a heading that nobody filled in.
        if any(map(is_numeral, variable.cells)) or (not variable.name and all(map(is_missing, variable.cells))):
            numeric.append(replace(variable, name=variable.name or f"x{len(numeric) + 1}"))
        else:
            texts.append(replace(variable, name=variable.name or str(position)))
    if labels is None:
        labels = next((text.cells for text in texts if any(map(is_text, text.cells))), None)
    if texts and layout.header is None and grid.origin == "file" and not in_rows:
        notices.append(f"{grid.place(lines[0])}: read as a sample. If it is a header, put a letter in every name.")
    return Table(tuple(numeric), tuple(texts), labels, tuple(notices))


def choose(grid: Grid, table: Table, wanted: Sequence[str] | None) -> tuple[list[int], list[str]]:
    """Positions in `table.variables`, and notices about what is left out without being asked."""
    source, names = grid.source, [variable.name for variable in table.variables]
    if not names:
        sample = next((f" (it starts with {quoted(text.cells[0])})" for text in table.texts), "")
        raise InputError(
            f"{source}: no column holds numbers{sample}. Write numbers without units, and separate the cells with "
            "commas, semicolons, tabs or blanks."
        )
    for text in table.texts if wanted is None else ():
        if (first := measurement(text.cells)) is not None:
            raise InputError(
                f"{text.place(grid, first)}: {quoted(text.cells[first])} is a number with a unit, like the cells "
                "after it. Remove the units to use them, or, if they are labels, name the variables with --columns."
            )
    chosen = list(range(len(names))) if wanted is None else _positions(source, table, wanted)
    if len(chosen) > MAX_VARIABLES:
        raise InputError(
            f"{source}: {len(chosen):,} variables, and the limit is {MAX_VARIABLES}. Choose some with --columns, "
            "or check whether --variables-in-rows is right for this table."
        )
    for name, count in Counter(names[j] for j in chosen).items():
        if count > 1:
            raise InputError(f"{source}: the name {quoted(name)} is used {count} times. Name each variable once.")
    return chosen, [_left_out(source, text) for text in table.texts] if wanted is None else []


def _left_out(source: str, text: Variable) -> str:
    what = f"{'row' if text.in_row else 'column'} {quoted(text.name)}"
    if example := next(filter(is_text, text.cells), None):
        return f"{source}: {what} holds text such as {quoted(example)}, so it is read as labels and not as a variable."
    return f"{source}: {what} has no values, so it is left out."


def _positions(source: str, table: Table, wanted: Sequence[str]) -> list[int]:
    names = [variable.name for variable in (*table.variables, *table.texts)]
    offer = f"Choose from {listed([quoted(variable.name) for variable in table.variables])}."
    positions = []
    for name in [wanted] if isinstance(wanted, str) else map(str, wanted):
        matches = [j for j, known in enumerate(names) if known == name.strip()]
        matches = matches or [j for j, known in enumerate(names) if _folded(known) == _folded(name)]
        if not matches:
            raise InputError(f"{source}: --columns names {quoted(name)}, and there is no such variable. {offer}")
        if len(matches) > 1:
            raise InputError(f"{source}: {len(matches)} columns answer to {quoted(name)}. Name each variable once.")
        if matches[0] >= len(table.variables):
            raise InputError(f"{source}: --columns names {quoted(name)}, which holds no numbers. {offer}")
        positions.append(matches[0])
    if not positions:
        raise InputError(f"{source}: --columns names nothing. {offer}")
    return positions


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
