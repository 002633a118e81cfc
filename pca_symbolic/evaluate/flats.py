"""The solutions of a linear system, and points in them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from flint import fmpq, fmpq_mat

from .draws import Draws, reflection
from .matrices import Matrix, identity, inverse, matrix, single_entry
from .numbers import Number, square_root, vanishes


@dataclass(frozen=True)
class Flat:
    """The x with normals x + offsets = 0, in reduced echelon form."""

    normals: Matrix
    offsets: Matrix

    @staticmethod
    def of(system: Matrix) -> Flat | None:
        """From a matrix whose last column is the offsets. None if there is no solution."""
        reduced, rank = system.rref()
        rows, width = reduced.tolist()[:rank], system.ncols() - 1
        if rows and all(map(vanishes, rows[-1][:-1])):
            return None
        normals = matrix(rank, width, [x for row in rows for x in row[:-1]])
        return Flat(normals, matrix(rank, 1, [row[-1] for row in rows]))

    @property
    def dimension(self) -> int:
        return int(self.normals.ncols() - self.normals.nrows())

    @cached_property
    def _gram(self) -> Matrix:
        return self.normals * self.normals.transpose()

    def nearest(self, point: list[Number]) -> list[Number]:
        """The orthogonal projection, which keeps much of a structure: a definite matrix tends to stay definite."""
        if not self.normals.nrows() or not self.dimension:
            return self.completed(point)
        x = matrix(len(point), 1, point)
        miss = self.normals * x + self.offsets
        rational = type(miss) is fmpq_mat and type(self._gram) is fmpq_mat
        weights = self._gram.solve(miss) if rational else inverse(self._gram) * miss
        return list((x - self.normals.transpose() * weights).entries())

    def completed(self, point: list[Number]) -> list[Number]:
        """The solution that keeps the point's free coordinates, and so has short entries."""
        result = list(point)
        if self.normals.nrows():
            miss = self.normals * matrix(len(point), 1, point) + self.offsets
            for row, excess in zip(self.normals.tolist(), miss.entries(), strict=True):
                pivot = next(k for k, x in enumerate(row) if not vanishes(x))
                result[pivot] = result[pivot] - excess
        return result


def unit_normal(rows: list[list[Number]], size: int, draws: Draws) -> Matrix | None:
    """A rational unit vector orthogonal to the rows, if reflections can turn the axes on to them one by one."""
    frame, used = identity(size), 0
    for row in rows:
        if not all(type(x) is fmpq for x in row):
            return None
        rest = fmpq_mat(size, 1, [0] * used + (frame.transpose() * fmpq_mat(size, 1, row)).entries()[used:])
        length = square_root((rest.transpose() * rest)[0, 0])
        if type(length) is not fmpq:
            return None
        if length:
            frame, used = frame * reflection(rest / length - single_entry(size, 1, used)), used + 1
    if used == size:
        return None
    return frame * fmpq_mat(size, 1, [0] * used + draws.styled("orthonormal", size - used, 1).entries())
