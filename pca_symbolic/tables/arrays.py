"""The fast path for a NumPy array of integers, or of doubles that are short decimals."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .dataset import Dataset
from .decimals import Block, join_blocks
from .evidence import EXAMINED
from .grid import check_size
from .limits import MAX_VARIABLES
from .memory import SOURCE
from .roles import other_roles
from .summaries import may_have_summaries

_FAITHFUL_DIGITS = 15
"""No two decimals of this length round to one double, so one that rounds to x equals x's shortest form."""


def read_array(array: Any, *, all_rows: bool) -> Dataset | None:
    """None wherever the general path has something to decide or to say."""
    if type(array) is not np.ndarray or array.ndim != 2 or not (array.dtype.kind in "iu" or array.dtype == np.float64):
        return None
    n, p = array.shape
    if n < 2 or not 0 < p <= MAX_VARIABLES:
        return None
    check_size(SOURCE, n, 0)
    integers, places = np.empty((n, p), dtype=np.int64), np.zeros(p, dtype=np.int64)
    for j in range(p):
        scaled = _scaled(array[:, j].astype(np.float64))
        if scaled is None:
            return None
        integers[:, j], places[j] = scaled
    magnitudes = np.maximum(integers.max(axis=0), -integers.min(axis=0))
    joined = join_blocks([Block(integers, places, magnitudes)], list(range(p)), places)
    if joined is None:
        return None
    data = Dataset(SOURCE, tuple(f"x{j + 1}" for j in range(p)), *joined)
    doubtful = other_roles([""] * p, array[:EXAMINED].astype(float), n, labelled=False)
    return None if doubtful or (not all_rows and may_have_summaries(data)) else data


def _scaled(column: NDArray[Any]) -> tuple[NDArray[Any], int] | None:
    largest = float(np.abs(column).max())
    for places in range(_FAITHFUL_DIGITS + 1):
        scale = float(10**places)
        if not largest * scale < 10**_FAITHFUL_DIGITS - 1:
            return None
        # Both operands are exact and the division is correctly rounded, so this tests the decimal itself.
        integers = np.rint(column * scale)
        if np.array_equal(integers / scale, column):
            return integers, places
    return None
