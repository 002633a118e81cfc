"""What every section of a worked solution draws on, and how much of it is shown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ...numbers.algebraic import Number
from ...pca.analysis import Analysis
from ...pca.eigenspaces import HAND_SIZE
from ...report.catalogue import Catalogue
from ...report.document import Math, Table, Text
from ...report.numerals import Numerals, Shown

ALL_SAMPLES = 15
ALL_VARIABLES = 6
EVERY_SUM_SAMPLES = 10
_LARGE_OFFSET = 100
_OFFSET_DIGITS = 60

Positions = list[int | None]
"""Which rows or columns are shown; None stands for those left out."""


def abridged(count: int, most: int, head: int) -> Positions:
    return list(range(count)) if count <= most else [*range(head), None, count - 1]


def present(positions: Positions) -> list[int]:
    return [position for position in positions if position is not None]


@dataclass(frozen=True)
class Page:
    analysis: Analysis
    say: Catalogue
    numerals: Numerals
    kept: int | None = None
    """How many components were asked for, if the user said."""
    target: Fraction | None = None
    """The share of the variance to reach."""
    unabridged: bool = False
    """Whether every sample and every sum is shown, however many there are."""

    @property
    def symbol(self) -> str:
        return "R" if self.analysis.standardized else "S"

    @property
    def by_hand(self) -> bool:
        return self.analysis.p <= HAND_SIZE

    @property
    def every_sum(self) -> bool:
        return self.by_hand and (self.unabridged or self.analysis.n <= EVERY_SUM_SAMPLES)

    @property
    def samples(self) -> Positions:
        return abridged(self.analysis.n, self.analysis.n if self.unabridged else ALL_SAMPLES, 5)

    @property
    def variables(self) -> Positions:
        return abridged(self.analysis.p, ALL_VARIABLES, 3)

    def corner(self, entry: Callable[[int, int], Number]) -> list[list[Number | None]]:
        """The shown part of a p by p matrix."""
        return [[None if i is None or j is None else entry(i, j) for j in self.variables] for i in self.variables]

    def shown_entries(self, vector: Sequence[Number]) -> list[Number | None]:
        return [None if j is None else vector[j] for j in self.variables]

    def name(self, j: int) -> Text:
        name = self.analysis.variables[j]
        return (Math(f"x_{{{j + 1}}}"),) if name == f"x{j + 1}" else (name,)

    def sample_table(self, header: Sequence[Text], cells: Callable[[int], Sequence[str]]) -> Table:
        """A row for each shown sample; `cells` gives its formulas."""
        assert self.analysis.samples is not None
        labels = self.analysis.samples.labels
        rows: list[tuple[Text, ...]] = [
            ((Math(r"\vdots"),),) * (len(header) + 1)
            if i is None
            else ((labels[i] if labels else str(i + 1),), *((Math(cell),) for cell in cells(i)))
            for i in self.samples
        ]
        return Table((self.say.text("sample"), *header), tuple(rows))

    def number_table(self, header: Sequence[Text], numbers: Callable[[int], Sequence[Number]]) -> tuple[Table, bool]:
        """A sample table whose numbers are written alike, and whether they are exact."""
        shown = self.numerals.alike([number for i in present(self.samples) for number in numbers(i)])
        cells = iter(shown)
        table = self.sample_table(header, lambda _: [next(cells).latex for _ in header])
        return table, all(cell.exact for cell in shown)

    def mean(self, j: int, sign: int = 1) -> Shown:
        """A mean that dwarfs its variable's spread stays exact: rounding it would move the axes off the data."""
        mean = self.analysis.mean[j]
        offset = mean * mean > _LARGE_OFFSET**2 * self.analysis.covariance[j][j]
        return self.numerals.datum(sign * mean, _OFFSET_DIGITS) if offset else self.numerals.datum(sign * mean)

    def deviation_from_mean(self, j: int) -> Shown:
        """``x_j`` less its mean."""
        variable = f"x_{{{j + 1}}}"
        if not self.analysis.mean:
            return Shown(rf"{variable} - \bar{{x}}_{{{j + 1}}}")
        mean = self.analysis.mean[j]
        size = self.mean(j, -1 if mean < 0 else 1)
        return Shown(f"{variable} {'-' if mean > 0 else '+'} {size.latex}" if mean else variable, size.exact)


def bold(letter: str, k: int) -> str:
    """The vector with this letter that belongs to the component of 0-based index k."""
    return rf"\mathbf{{{letter}}}_{{{k + 1}}}"
