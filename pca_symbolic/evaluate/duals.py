"""Matrices that carry their slope in one direction, nested once for each derivative that is being taken."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from flint import fmpq_mat

from .matrices import Matrix, matrix, scaled

Value = Any
"""A `Matrix` or a `Dual`."""


class Dual(NamedTuple):
    """value + ε slope, with ε² = 0. Each level has its own ε, and the parts hold only lower levels."""

    level: int
    value: Value
    slope: Value


def level_of(x: Value) -> int:
    return x.level if type(x) is Dual else 0


def plain(x: Value) -> Matrix:
    while type(x) is Dual:
        x = x.value
    return x


def split(x: Value, level: int) -> tuple[Value, Value]:
    if level_of(x) == level:
        return x.value, x.slope
    return x, fmpq_mat(plain(x).nrows(), plain(x).ncols())


def linear(function: Callable[[Matrix], Matrix], x: Value) -> Value:
    if type(x) is Dual:
        return Dual(x.level, linear(function, x.value), linear(function, x.slope))
    return function(x)


def transposed(x: Value) -> Value:
    return Dual(x.level, transposed(x.value), transposed(x.slope)) if type(x) is Dual else x.transpose()


def negated(x: Value) -> Value:
    return linear(lambda m: -m, x)


def add(x: Value, y: Value) -> Value:
    if type(x) is not Dual and type(y) is not Dual:
        return x + y
    if level_of(x) < level_of(y):
        x, y = y, x
    if level_of(y) < x.level:
        return Dual(x.level, add(x.value, y), x.slope)
    return Dual(x.level, add(x.value, y.value), add(x.slope, y.slope))


def multiply(x: Value, y: Value) -> Value:
    """Where a letter's size is 1, scaling and the matrix product agree, so the actual shapes can decide."""
    if type(x) is not Dual and type(y) is not Dual:
        if x.ncols() == y.nrows():
            return x * y
        if x.nrows() == 1 == x.ncols():
            return scaled(y, x[0, 0])
        if y.nrows() == 1 == y.ncols():
            return scaled(x, y[0, 0])
        raise ValueError("incompatible shapes")
    left, right = level_of(x), level_of(y)
    if left > right:
        return Dual(left, multiply(x.value, y), multiply(x.slope, y))
    if left < right:
        return Dual(right, multiply(x, y.value), multiply(x, y.slope))
    return Dual(left, multiply(x.value, y.value), add(multiply(x.slope, y.value), multiply(x.value, y.slope)))


def assembled(rows: int, columns: int, parts: Sequence[Value]) -> Value:
    """The matrix that holds the entries of these parts, one after another."""
    level = max(map(level_of, parts))
    if not level:
        return matrix(rows, columns, [x for part in parts for x in part.entries()])
    values, slopes = zip(*(split(part, level) for part in parts), strict=True)
    return Dual(level, assembled(rows, columns, values), assembled(rows, columns, slopes))
