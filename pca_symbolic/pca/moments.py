"""The exact mean and scatter matrix of a dataset."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, TypeVar

import numpy
from flint import fmpz_mat
from numpy.typing import NDArray

from ..tables.dataset import Dataset

Matrix = tuple[tuple[Fraction, ...], ...]
Entry = TypeVar("Entry")
Image = TypeVar("Image")

# A chunk's sum of products of limbs stays below 2**53, so floating-point BLAS computes it exactly.
_LIMB_BITS = 18
_CHUNK_ROWS = 1 << 14


def mean_and_scatter(dataset: Dataset) -> tuple[tuple[Fraction, ...], Matrix]:
    """The mean, and the sums of products of deviations from it."""
    n, p, scales = dataset.n, dataset.p, dataset.denominators
    gram = numpy.zeros((p + 1, p + 1), dtype=object)
    for start in range(0, n, _CHUNK_ROWS):
        chunk = dataset.numerators[start : start + _CHUNK_ROWS]
        gram += _gram(numpy.hstack([chunk, numpy.ones((len(chunk), 1), dtype=chunk.dtype)]))
    products = gram.tolist()
    sums = products[p]
    mean = tuple(Fraction(sums[j], n * scales[j]) for j in range(p))
    scatter = tuple(
        tuple(Fraction(n * products[i][j] - sums[i] * sums[j], n * scales[i] * scales[j]) for j in range(p))
        for i in range(p)
    )
    return mean, scatter


def map_symmetric(function: Callable[[Entry], Image], matrix: Sequence[Sequence[Entry]]) -> list[list[Image]]:
    """The function of each entry of a symmetric matrix. Only the lower triangle is computed."""
    lower = [list(map(function, row[: i + 1])) for i, row in enumerate(matrix)]
    return [row + [below[i] for below in lower[i + 1 :]] for i, row in enumerate(lower)]


def _gram(rows: NDArray[Any]) -> NDArray[Any]:
    width = rows.shape[1]
    if rows.dtype == object:
        matrix = fmpz_mat(rows.tolist())
        entries = [int(entry) for entry in (matrix.transpose() * matrix).entries()]
        return numpy.array(entries, dtype=object).reshape(width, width)
    limbs, rest = [], rows.astype(numpy.int64)
    while max(int(rest.max()), -int(rest.min())) >> _LIMB_BITS:
        limbs.append(rest & ((1 << _LIMB_BITS) - 1))
        rest = rest >> _LIMB_BITS
    stacked = numpy.hstack([*limbs, rest], dtype=numpy.float64)
    count = len(limbs) + 1
    blocks = (stacked.T @ stacked).astype(numpy.int64).astype(object).reshape(count, width, count, width)
    total: NDArray[Any] = numpy.zeros((width, width), dtype=object)
    for a, b in numpy.ndindex(count, count):
        total += blocks[a, :, b, :] << (_LIMB_BITS * (a + b))
    return total
