"""A block of plain decimals to integers, vectorised and without floating point.

Exactness: every byte is accounted for as a separator, a leading minus, a field's only decimal mark, or a digit,
and no value has more than 18 digits once scaled, so int64 cannot overflow. Anything else gives None.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .values import integer_type

MAX_DIGITS = 18
POWERS = 10 ** np.arange(MAX_DIGITS + 1, dtype=np.int64)


@dataclass(frozen=True, eq=False)
class Block:
    """Entry (i, j) is ``integers[i, j] / 10 ** places[j]``."""

    integers: NDArray[Any]
    places: NDArray[Any]
    magnitudes: NDArray[Any]
    """The largest absolute value in each column of `integers`."""


def parse_block(lines: bytes, width: int, delimiter: bytes, mark: bytes) -> Block | None:
    """`lines` ends with a line feed. A field is -?(0|[1-9][0-9]*)(mark[0-9]+)?."""
    if lines.translate(None, b"0123456789-\n" + delimiter + mark):
        return None
    text = np.frombuffer(lines, dtype=np.uint8)
    line_ends = text == ord("\n")
    ends = np.flatnonzero(line_ends | (text == ord(delimiter)))
    if len(ends) != width * np.count_nonzero(line_ends) or not line_ends[ends[width - 1 :: width]].all():
        return None
    starts = np.concatenate(([0], ends[:-1] + 1))
    negative = text.take(starts) == ord("-")
    if np.count_nonzero(negative) != np.count_nonzero(text == ord("-")):
        return None
    starts += negative
    marks = _marks(np.flatnonzero(text == ord(mark)), starts, ends)
    if marks is None:
        return None
    wholes, places = marks - starts, np.maximum(ends - marks - 1, 0)
    longest, finest = int(wholes.max()), int(places.max())
    if wholes.min() < 1 or longest + finest > MAX_DIGITS or np.any((text.take(starts) == ord("0")) & (wholes > 1)):
        return None

    # Horner's rule on all fields at once, aligned at their marks; digits that a field lacks count as 0.
    digits = text - np.uint8(ord("0"))
    wholes, places = wholes.astype(np.int8), places.astype(np.int8)
    values: NDArray[Any] = np.zeros(len(ends), dtype=np.int32 if longest + finest <= 9 else np.int64)
    for offset in (*range(-longest, 0), *range(1, finest + 1)):
        values *= 10
        values += digits.take(marks + offset, mode="clip") * (wholes >= -offset if offset < 0 else places >= offset)
    # One column a row, because NumPy reduces fastest along contiguous memory.
    magnitudes = np.ascontiguousarray(values.reshape(-1, width).T).max(axis=1).astype(np.int64)
    column_places = np.ascontiguousarray(places.reshape(-1, width).T).max(axis=1).astype(np.int64)
    values *= 1 - 2 * negative.view(np.int8)
    integers = values.reshape(-1, width)
    if column_places.min() < finest:
        integers = integers // POWERS[finest - column_places]
        magnitudes //= POWERS[finest - column_places]
    return Block(integers.astype(integer_type(int(magnitudes.max()))), column_places, magnitudes)


def _marks(found: NDArray[Any], starts: NDArray[Any], ends: NDArray[Any]) -> NDArray[Any] | None:
    """Where each field's decimal mark is, or its end if it has none."""
    if len(found) == len(ends):
        return found if np.all((starts < found) & (found < ends - 1)) else None
    fields = np.searchsorted(ends, found)
    if np.any(fields[1:] == fields[:-1]) or np.any(found == ends[fields] - 1):
        return None
    marks = ends.copy()
    marks[fields] = found
    return marks


def join_blocks(
    blocks: list[Block], chosen: list[int], places: NDArray[Any]
) -> tuple[NDArray[Any], tuple[int, ...]] | None:
    """One array in lowest terms, column by column. Empties `blocks`, to free them as it goes."""
    scales = [POWERS[places - block.places[chosen]] for block in blocks]
    largest = np.max(
        [block.magnitudes[chosen].astype(object) * scale for block, scale in zip(blocks, scales, strict=True)], axis=0
    )
    if max(largest) >= 10**MAX_DIGITS:
        return None
    end = sum(len(block.integers) for block in blocks)
    numerators = np.empty((end, len(chosen)), dtype=integer_type(max(largest)))
    while blocks:
        integers, scale = blocks.pop().integers[:, chosen], scales.pop()
        numerators[end - len(integers) : end] = integers * scale if scale.max() > 1 else integers
        end -= len(integers)

    denominators = []
    for j, column in enumerate(numerators.T):
        denominator = 10 ** int(places[j])
        # The first rows nearly always show that nothing cancels.
        common = math.gcd(denominator, *column[:100].tolist())
        if common > 1 and (common := math.gcd(common, int(np.gcd.reduce(column)))) > 1 and largest[j]:
            column //= common
            largest[j] //= common
        denominators.append(denominator // common)
    return numerators.astype(integer_type(max(largest)), copy=False), tuple(denominators)
