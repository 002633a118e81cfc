"""A table of rational numbers, held compactly enough for millions of rows."""

from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import Any

from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Dataset:
    """One sample a row. Entry (i, j) is exactly ``numerators[i, j] / denominators[j]``."""

    source: str
    """How messages name the input: its path, "standard input" or "the data"."""
    variables: tuple[str, ...]
    numerators: NDArray[Any]
    """A signed integer array, or Python ints (dtype object) where those do not fit."""
    denominators: tuple[int, ...]
    labels: tuple[str, ...] | None = None
    """A name for each sample, if the input gave them."""
    notices: tuple[str, ...] = ()

    @property
    def n(self) -> int:
        return len(self.numerators)

    @property
    def p(self) -> int:
        return len(self.variables)

    @property
    def in_decimals(self) -> bool:
        """Whether the values are tenths, hundredths and so on, and not only halves or fifths."""
        common = lcm(*self.denominators)
        return common >= 10 and not common % 5 and not 10 ** common.bit_length() % common

    def row(self, index: int) -> tuple[Fraction, ...]:
        return tuple(map(Fraction, self.numerators[index].tolist(), self.denominators))
