"""Gauss-Jordan elimination of ``A - λI``, with λ a root of an irreducible factor and entries modulo that factor."""

from dataclasses import dataclass

from flint import fmpq_mat, fmpq_poly

from ..numbers.roots import Factor

Polynomials = tuple[fmpq_poly, ...]


def inverse(value: fmpq_poly, factor: Factor) -> fmpq_poly:
    common, cofactor, _ = value.xgcd(factor.modulus)
    return cofactor / common[0]


@dataclass(frozen=True)
class Stage:
    rows: tuple[Polynomials, ...]
    pivots: tuple[int, ...]
    """The pivot column of each of the first rows."""
    origins: tuple[int, ...]
    """Where each row stood at the start."""

    def solutions(self) -> list[Polynomials]:
        """For a reduced matrix: a solution for each free unknown, in which that one is 1 and the other free ones 0."""
        size = len(self.rows)
        solved = dict(zip(self.pivots, self.rows, strict=False))
        return [
            tuple(-solved[j][free] if j in solved else fmpq_poly([int(j == free)]) for j in range(size))
            for free in range(size)
            if free not in solved
        ]


def eliminate(matrix: fmpq_mat, factor: Factor) -> list[Stage]:
    """The starting matrix, then the matrix after each pivot. The last is in reduced row echelon form."""
    size, modulus = matrix.nrows(), factor.modulus
    rows = [tuple(fmpq_poly([matrix[i, j], -(i == j)]) % modulus for j in range(size)) for i in range(size)]
    origins = list(range(size))
    stages = [Stage(tuple(rows), (), tuple(origins))]
    for column in range(size):
        top = len(stages) - 1
        found = next((i for i in range(top, size) if rows[i][column] != 0), None)
        if found is None:
            continue
        rows[top], rows[found], origins[top], origins[found] = rows[found], rows[top], origins[found], origins[top]
        scale = inverse(rows[top][column], factor)
        pivot = tuple(entry * scale % modulus for entry in rows[top])
        rows = [tuple((a - row[column] * b) % modulus for a, b in zip(row, pivot, strict=True)) for row in rows]
        rows[top] = pivot
        stages.append(Stage(tuple(rows), (*stages[-1].pivots, column), tuple(origins)))
    return stages
