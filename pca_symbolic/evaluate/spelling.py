"""Exact values as plain text."""

from flint import fmpq

from .angles import Angle
from .evaluation import Cell
from .matrices import Matrix
from .numbers import Number, Surd, vanishes


def spell_cell(cell: Cell) -> str:
    symbol, indices, outcome = cell
    name = f"{symbol.name}_{{{','.join(map(str, indices))}}}" if indices else symbol.name
    return f"{name}(\\omega_{{{outcome}}})" if outcome else name


def spell(value: Matrix) -> str:
    if value.nrows() == 1 == value.ncols():
        return spell_number(value[0, 0])
    return "[" + ", ".join("[" + ", ".join(map(spell_number, row)) + "]" for row in value.tolist()) + "]"


def spell_number(x: Number) -> str:
    if type(x) is fmpq:
        return str(x)
    if type(x) is Angle:
        return _sum([(c / 4, "π") if t == 1 else (c, f"arctan({t})") for t, c in x.parts.items()])
    if type(x) is Surd:
        return _sum([(c, (f"√{whole}" if whole > 1 else "") + nested) for c, whole, nested in expanded(x)])
    return "≈ 0" if x.contains(0) else f"≈ {x.str(15, radius=False)}"


def expanded(x: Number) -> list[tuple[fmpq, int, str]]:
    """Terms as a coefficient, a whole radicand, and the other roots."""
    if type(x) is not Surd:
        return [] if vanishes(x) else [(x, 1, "")]
    radicand = x.root.radicand
    factor, text = (int(radicand.p), "") if type(radicand) is fmpq else (1, f"√({spell_number(radicand)})")
    return expanded(x.a) + [(c, whole * factor, nested + text) for c, whole, nested in expanded(x.b)]


def _sum(parts: list[tuple[fmpq, str]]) -> str:
    text = ""
    for coefficient, unit in parts:
        size = abs(coefficient)
        numerator = ("" if size.p == 1 and unit else str(size.p)) + unit
        text += (" - " if coefficient < 0 else " + ") + (numerator if size.q == 1 else f"{numerator}/{size.q}")
    return text[3:] if text.startswith(" + ") else "-" + text[3:]
