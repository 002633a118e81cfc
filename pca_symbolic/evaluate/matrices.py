"""Matrices of numbers. Rational ones are FLINT's; a `Grid` stands in, with the same methods, for the others."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any

from flint import fmpq, fmpq_mat

from .limits import MOST_BITS, Undefined
from .numbers import ONE, ZERO, Number, bits, certain_sign, reciprocal, sign, vanishes

Matrix = Any
"""An `fmpq_mat` or a `Grid`. Never changed once it is made."""


def matrix(rows: int, columns: int, entries: Sequence[Number]) -> Matrix:
    return fmpq_mat(rows, columns, entries) if {*map(type, entries)} <= {fmpq} else Grid(rows, columns, list(entries))


def scalar(x: Number) -> Matrix:
    return fmpq_mat(1, 1, [x]) if type(x) is fmpq else Grid(1, 1, [x])


def diagonal(rows: int, columns: int, entries: Sequence[Number]) -> Matrix:
    result = fmpq_mat(rows, columns)
    for k, x in enumerate(entries[: min(rows, columns)]):
        result[k, k] = x
    return result


@cache
def identity(rows: int, columns: int = 0) -> Matrix:
    return diagonal(rows, columns or rows, [ONE] * rows)


def single_entry(rows: int, columns: int, position: int) -> Matrix:
    result = fmpq_mat(rows, columns)
    result[divmod(position, columns)] = 1
    return result


def scaled(m: Matrix, x: Number) -> Matrix:
    if type(m) is fmpq_mat and type(x) is fmpq:
        return m * x
    return matrix(m.nrows(), m.ncols(), [entry * x for entry in m.entries()])


def trace(m: Matrix) -> Number:
    return sum((m[k, k] for k in range(m.nrows())), ZERO)


def is_zero(m: Matrix) -> bool | None:
    if type(m) is fmpq_mat:
        return not m
    signs = [sign(x) for x in m.entries()]
    return False if any(signs) else None if None in signs else True


def inverse(m: Matrix) -> Matrix:
    try:
        return m.inv()
    except ZeroDivisionError:
        raise Undefined("it divides by zero" if m.nrows() == 1 else "it inverts a singular matrix") from None


def modest(m: Matrix) -> Matrix:
    """The matrix itself, unless its entries are so long that going on might never end."""
    if max(map(fmpq.height_bits if type(m) is fmpq_mat else bits, m.entries())) > MOST_BITS:
        raise Undefined("its numbers grow too long")
    return m


class Grid:
    def __init__(self, rows: int, columns: int, entries: list[Number]) -> None:
        self._rows, self._columns, self._entries = rows, columns, entries

    def nrows(self) -> int:
        return self._rows

    def ncols(self) -> int:
        return self._columns

    def entries(self) -> list[Number]:
        return list(self._entries)

    def tolist(self) -> list[list[Number]]:
        return [self._entries[k : k + self._columns] for k in range(0, len(self._entries), self._columns)]

    def __getitem__(self, position: tuple[int, int]) -> Number:
        return self._entries[position[0] * self._columns + position[1]]

    def transpose(self) -> Matrix:
        return Grid(self._columns, self._rows, [x for column in zip(*self.tolist(), strict=True) for x in column])

    def __add__(self, other: Matrix) -> Matrix:
        if (other.nrows(), other.ncols()) != (self._rows, self._columns):
            raise ValueError("incompatible shapes")
        return matrix(self._rows, self._columns, [x + y for x, y in zip(self._entries, other.entries(), strict=True)])

    __radd__ = __add__

    def __neg__(self) -> Matrix:
        return scaled(self, -ONE)

    def __sub__(self, other: Matrix) -> Matrix:
        return self + -other

    def __rsub__(self, other: Matrix) -> Matrix:
        return -self + other

    def __mul__(self, other: Matrix) -> Matrix:
        return _product(self, other)

    def __rmul__(self, other: Matrix) -> Matrix:
        return _product(other, self)

    def rref(self) -> tuple[Matrix, int]:
        rows = self.tolist()
        rank, _ = _eliminate(rows, self._columns)
        return matrix(self._rows, self._columns, [x for row in rows for x in row]), rank

    def rank(self) -> int:
        return self.rref()[1]

    def det(self) -> Number:
        if self._rows <= 3:
            return _expanded(self.tolist())
        rank, determinant = _eliminate(self.tolist(), self._columns)
        return determinant if rank == self._rows else ZERO

    def inv(self) -> Matrix:
        size = self._rows
        rows = [row + unit for row, unit in zip(self.tolist(), identity(size).tolist(), strict=True)]
        if _eliminate(rows, size)[0] < size:
            raise ZeroDivisionError
        return matrix(size, size, [x for row in rows for x in row[size:]])


def _product(left: Matrix, right: Matrix) -> Matrix:
    columns = right.transpose().tolist()
    entries = [
        sum((x * y for x, y in zip(row, column, strict=True) if not (vanishes(x) or vanishes(y))), ZERO)
        for row in left.tolist()
        for column in columns
    ]
    return matrix(left.nrows(), right.ncols(), entries)


def _expanded(rows: list[list[Number]]) -> Number:
    """The determinant without division, which balls around zero would not allow."""
    if not rows:
        return ONE
    minors = (_expanded([row[:k] + row[k + 1 :] for row in rows[1:]]) for k in range(len(rows)))
    return sum((rows[0][k] * minor * fmpq((-1) ** k) for k, minor in enumerate(minors)), ZERO)


def _eliminate(rows: list[list[Number]], columns: int) -> tuple[int, Number]:
    """Reduce in place, with pivots among the first columns. Gives the rank, and the signed product of the pivots."""
    rank, product = 0, ONE
    for column in range(columns):
        found = next((k for k in range(rank, len(rows)) if sign(rows[k][column])), None)
        if found is None:
            for row in rows[rank:]:
                row[column] = fmpq(certain_sign(row[column]))
            continue
        rows[rank], rows[found] = rows[found], rows[rank]
        product = product * (rows[rank][column] if found == rank else -rows[rank][column])
        factor = reciprocal(rows[rank][column])
        pivot = rows[rank] = [x * factor for x in rows[rank]]
        pivot[column] = ONE
        for k, row in enumerate(rows):
            if k != rank and not vanishes(row[column]):
                rows[k] = [x if vanishes(y) else x - row[column] * y for x, y in zip(row, pivot, strict=True)]
                rows[k][column] = ZERO
        rank += 1
    return rank, product
