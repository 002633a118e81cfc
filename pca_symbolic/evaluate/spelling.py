"""Exact values as plain text."""

from flint import arb

from ..numbers.surds import expanded as expanded
from .evaluation import Cell
from .matrices import Matrix
from .numbers import Number


def spell_cell(cell: Cell) -> str:
    symbol, indices, outcome = cell
    name = f"{symbol.name}_{{{','.join(map(str, indices))}}}" if indices else symbol.name
    return f"{name}(\\omega_{{{outcome}}})" if outcome else name


def spell(value: Matrix) -> str:
    if value.nrows() == 1 == value.ncols():
        return spell_number(value[0, 0])
    return "[" + ", ".join("[" + ", ".join(map(spell_number, row)) + "]" for row in value.tolist()) + "]"


def spell_number(x: Number) -> str:
    if type(x) is not arb:
        return str(x)
    return "≈ 0" if x.contains(0) else f"≈ {x.str(15, radius=False)}"
