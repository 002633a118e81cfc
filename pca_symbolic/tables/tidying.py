"""Leaving out the rows that are no samples and the columns that are no variables, or refusing to guess."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

from ..errors import InputError
from ..numbers.typed.tokens import plain
from .cells import is_text
from .evidence import EXAMINED, Finding, Floats, estimates
from .grid import Grid, listed, quoted
from .roles import names_samples, names_variable, other_roles
from .summaries import summary_rows
from .variables import Table, Variable
from .words import is_word, word_in

_PADDED = re.compile(r"0[0-9]{2,}")
_POINTED_MONTH = re.compile(r"(?:19|20)[0-9]{2}\.(?:0[1-9]|1[0-2]?)|(?:0?[1-9]|1[0-2])\.20[0-3][0-9]?")
_DAY = re.compile(r"([0-9]{1,2})/([0-9]{1,2})")


def without_summaries(grid: Grid, columns: list[Variable]) -> tuple[list[Variable], list[str]]:
    """`columns` has those of labels too. Gives them without the rows that are no samples, and notices."""
    if not columns:
        return columns, []
    words = {cell for column in columns for cell in set(column.cells) if _has_letter(cell) and is_text(cell)}
    naming = [column for column in columns if names_samples(column.name)]
    measured = [column for column in columns if column not in naming and not word_in("rank", column.name)]
    worded = [column.cells for column in columns if not words.isdisjoint(column.cells)]
    labels = [" ".join(cell for cell in cells if cell in words) for cells in zip(*worded[:3], strict=True)]
    # Among numbered samples, a row that has no number stands out as one with no name does.
    for column in naming[:1]:
        labels = [label or cell for label, cell in zip(labels or [""] * len(column.cells), column.cells, strict=True)]
    labels = labels or [""] * len(columns[0].cells)
    found = summary_rows(estimates([column.cells for column in measured]), labels) if measured else {}
    found = dict.fromkeys(_unnumbered(naming), Finding("has no number, unlike the other samples", False)) | found
    notices = []
    for i, finding in sorted(found.items()):
        first = columns[0]
        place = f"{grid.source}, sample {i + 1}" if first.in_row else grid.place(first.lines[i])
        name = quoted(labels[i] or ", ".join(column.cells[i] for column in columns if column.cells[i]))
        if not finding.certain or len(labels) - len(found) < 2:
            raise InputError(f"{place}: {name} {finding.what}. If it is a sample, add --all-rows. If not, delete it.")
        notices.append(f"{place}: {name} {finding.what}, so it is left out. --all-rows keeps it.")
    kept = [i for i in range(len(labels)) if i not in found]
    return [column.of_samples(kept) for column in columns] if found else columns, notices


def _unnumbered(naming: list[Variable]) -> list[int]:
    """The first and the last rows, if they alone lack a number of their own."""
    for column in naming:
        numbered = [i for i, cell in enumerate(column.cells) if cell]
        if len({column.cells[i] for i in numbered}) == len(numbered) > max(2, len(column.cells) / 2):
            return [*range(numbered[0]), *range(numbered[-1] + 1, len(column.cells))]
    return []


def _has_letter(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def true_variables(grid: Grid, table: Table, values: Floats, n: int) -> tuple[list[int], int | None, list[str]]:
    """The positions of the variables, that of a column which names the samples, and notices.

    `values` has the first of the n samples, and the cells of `table` may be fewer still.
    """
    names = [variable.name if variable.named else "" for variable in table.variables]
    found = other_roles(names, values[:EXAMINED], n, labelled=table.labels is not None)
    for j, variable in enumerate(table.variables):
        if not (j in found and found[j].certain) and (finding := _by_spelling(variable)):
            found[j] = finding
    kept = [j for j in range(len(names)) if j not in found]
    notices = []
    for j, finding in sorted(found.items(), key=lambda item: (item[1].certain, item[0])):
        variable = table.variables[j]
        what = f"{variable.place(grid, 0)}: this {'row' if variable.in_row else 'column'} {finding.what}"
        if not finding.certain or len(kept) < 2:
            doubted = {k for k in found if k == j or not found[k].certain}
            choices = [_option(table, {*kept, *doubted}), *([_option(table, set(kept))] if kept else [])]
            raise InputError(
                f"{what} ({quoted(variable.cells[0])}, …). Name the variables: {' to use it, or '.join(choices)}"
                f"{' to leave it out' if kept else ''}."
            )
        notices.append(f"{what}, so it is left out. --columns can ask for it.")
    naming = (j for j in sorted(found) if names_samples(names[j]) and not is_word("group", names[j]))
    return kept, next(naming, None), notices


def check_not_transposed(grid: Grid, table: Table) -> None:
    """A wide table whose rows are called x and y, or height and weight, and whose columns are not."""
    labels, variables = table.labels or (), table.variables
    if not 1 < len(labels) < len(variables) or any(names_variable(variable.name) for variable in variables):
        return
    if 2 * sum(map(names_variable, labels)) > len(labels):
        raise InputError(
            f"{grid.place(variables[0].lines[0])}: {listed(list(map(quoted, labels)))} sound like variables. If they "
            f"are, add --variables-in-rows. If they are samples, add {_option(table, set(range(len(variables))))}."
        )


def _option(table: Table, positions: set[int]) -> str:
    names = [table.variables[j].name for j in sorted(positions)]
    return f"--columns {quoted(','.join(names))}"


def _by_spelling(variable: Variable) -> Finding | None:
    """What the values no longer show: 007 is a code, and 4/1, 4/2, 4/3 are days."""
    cells: Sequence[str] = [plain(cell) for cell in variable.cells[:30]]
    if any(map(_PADDED.fullmatch, cells)):
        coded = len(set(cells)) == len(cells) and len(set(map(len, cells))) == 1 and variable.named
        return Finding("holds codes, or halves of numbers like 1,050" if not coded else "holds codes", certain=coded)
    if len(cells) > 2 and all(map(_POINTED_MONTH.fullmatch, cells)):
        dated = is_word("calendar", variable.name)
        return Finding("holds dates" if dated else "may hold months, and not decimals", certain=dated)
    days = [(int(day[1]), int(day[2])) for cell in cells if (day := _DAY.fullmatch(cell))]
    if len(days) < len(cells) or len(days) < 3:
        return None
    if is_word("calendar", variable.name):
        return Finding("holds dates", certain=True)
    if days[0][1] > 12 and all(b + 12 * d - a - 12 * c == 1 for (a, c), (b, d) in pairwise(days)):
        return Finding("may hold months, and not fractions", certain=False)
    # Fractions are written in lowest terms, or over one denominator.
    unreduced = any(below == 1 or math.gcd(above, below) > 1 for above, below in days)
    for dates in days, [day[::-1] for day in days]:
        if unreduced and len({below for _, below in days}) > 1 and dates == sorted(set(dates)) and dates[-1][0] <= 12:
            return Finding("may hold dates, and not fractions", certain=False)
    return None
