"""Everything that a book asks of a decomposition, as exact numbers.

None stands for a value that is undefined: the correlation with a constant variable, or a score over a variance of 0.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..numbers.algebraic import Number

Row = Sequence[Number]
Partial = Sequence[Number | None]


@dataclass(frozen=True)
class Samples:
    count: int = 0
    labels: Sequence[str] | None = None

    def label(self, i: int) -> str:
        return self.labels[i] if self.labels else str(i + 1)


class Answers(ABC):
    variables: tuple[str, ...]
    standardized: bool
    ddof: int
    samples: Samples
    new: Samples
    """Those that are only scored."""
    mean: Row
    variances: Row
    """In the data's own units."""
    eigenvalues: Row
    total: Number

    @property
    def p(self) -> int:
        return len(self.variables)

    @property
    def n(self) -> int:
        return self.samples.count

    @property
    @abstractmethod
    def matrix(self) -> Sequence[Row]: ...

    @property
    @abstractmethod
    def ratios(self) -> Row: ...

    @property
    @abstractmethod
    def cumulative_ratios(self) -> Row: ...

    @property
    @abstractmethod
    def average(self) -> Number:
        """Of the eigenvalues."""

    @abstractmethod
    def axis(self, k: int) -> Row: ...

    @abstractmethod
    def spread(self, k: int) -> Number:
        """The root of an eigenvalue."""

    @abstractmethod
    def dropped_variance(self, kept: int) -> Number: ...

    @abstractmethod
    def loadings(self, k: int) -> Partial: ...

    @abstractmethod
    def communalities(self, kept: int) -> Partial: ...

    @abstractmethod
    def deviation(self, i: int, *, new: bool = False) -> Row:
        """From the mean, in the data's own units."""

    @abstractmethod
    def scores(self, i: int, kept: int, *, new: bool = False) -> Row: ...

    @abstractmethod
    def whitened(self, i: int, kept: int) -> Partial: ...

    @abstractmethod
    def reconstruction(self, i: int, kept: int) -> Row: ...

    def kept_by_ratio(self, share: Fraction) -> int:
        return next(k for k, ratio in enumerate(self.cumulative_ratios, 1) if ratio.compare(share) >= 0)

    def kept_by_kaiser(self) -> int:
        """How many eigenvalues exceed their average."""
        return sum(ratio.compare(Fraction(1, self.p)) > 0 for ratio in self.ratios)
