"""What every section of a worked solution draws on, and how much of it is shown."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from ...numbers.algebraic import Number
from ...pca.analysis import Analysis
from ...pca.answers import Answers, Partial, Samples
from ...pca.eigenspaces import HAND_SIZE
from ...pca.gram import Gram, gram_route
from ...pca.rational_answers import RationalAnswers
from ...report.catalogue import Catalogue
from ...report.document import Math, Table, Text
from ...report.numerals import Numerals, Shown
from ...tables.dataset import Dataset

ALL_SAMPLES = 15
ALL_VARIABLES = 6
EVERY_SUM_SAMPLES = 10
USUAL_SHARE = Fraction(4, 5)
_LARGE_OFFSET = 100
_OFFSET_DIGITS = 60

Positions = list[int | None]
"""Which rows or columns are shown; None stands for those left out."""


def abridged(count: int, most: int, head: int) -> Positions:
    return list(range(count)) if count <= most else [*range(head), None, count - 1]


def present(positions: Positions) -> list[int]:
    return [position for position in positions if position is not None]


class Sheet(ABC):
    """What a section needs if it draws on the answers alone, however they were found."""

    say: Catalogue
    numerals: Numerals
    kept: int | None
    """How many components were asked for, if the user said."""
    target: Fraction | None
    """The share of the variance to reach."""
    unabridged: bool = False
    """Whether every sample and every sum is shown, however many there are."""
    terse: bool = False
    """Whether the calculation is wanted without its explanation."""

    @property
    @abstractmethod
    def answers(self) -> Answers: ...

    @property
    def symbol(self) -> str:
        return "R" if self.answers.standardized else "S"

    @property
    def operands(self) -> Numerals:
        """For numbers that are put into a formula, where a root under a root would be hard to read."""
        return replace(self.numerals, nested=False)

    @property
    def retained(self) -> int:
        """How many components to keep where keeping all would leave nothing to work out."""
        return self.kept or (1 if self.answers.p <= 2 else 2)

    @property
    def share(self) -> Fraction:
        return self.target or USUAL_SHARE

    @property
    def by_hand(self) -> bool:
        return self.answers.p <= HAND_SIZE

    @property
    def samples(self) -> Positions:
        return self._listed(self.answers.samples)

    def _listed(self, samples: Samples) -> Positions:
        return abridged(samples.count, samples.count if self.unabridged else ALL_SAMPLES, 5)

    @property
    def variables(self) -> Positions:
        return abridged(self.answers.p, ALL_VARIABLES, 3)

    def corner(self, entry: Callable[[int, int], Number]) -> list[list[Number | None]]:
        """The shown part of a p by p matrix."""
        return [[None if i is None or j is None else entry(i, j) for j in self.variables] for i in self.variables]

    def shown_entries(self, vector: Sequence[Number]) -> list[Number | None]:
        return [None if j is None else vector[j] for j in self.variables]

    def name(self, j: int) -> Text:
        name = self.answers.variables[j]
        return (Math(f"x_{{{j + 1}}}"),) if name == f"x{j + 1}" else (name,)

    def cells(self, numbers: Partial) -> list[Shown]:
        """Written alike, with a dash for what is undefined."""
        shown = iter(self.numerals.alike([number for number in numbers if number is not None]))
        return [Shown("-") if number is None else next(shown) for number in numbers]

    def sample_table(
        self, header: Sequence[Text], cells: Callable[[int], Sequence[str]], samples: Samples | None = None
    ) -> Table:
        """A row for each shown sample; `cells` gives its formulas."""
        samples = samples or self.answers.samples
        rows: list[tuple[Text, ...]] = [
            ((Math(r"\vdots"),),) * (len(header) + 1)
            if i is None
            else ((samples.label(i),), *((Math(cell),) for cell in cells(i)))
            for i in self._listed(samples)
        ]
        return Table((self.say.text("sample"), *header), tuple(rows))

    def number_table(
        self, header: Sequence[Text], numbers: Callable[[int], Partial], samples: Samples | None = None
    ) -> tuple[Table, bool]:
        """A sample table whose numbers are written alike, and whether they are exact."""
        shown = self.cells([x for i in present(self._listed(samples or self.answers.samples)) for x in numbers(i)])
        cells = iter(shown)
        table = self.sample_table(header, lambda _: [next(cells).latex for _ in header], samples)
        return table, all(cell.exact for cell in shown)


@dataclass(frozen=True)
class Page(Sheet):
    """The sheet of a rational table."""

    analysis: Analysis
    say: Catalogue
    numerals: Numerals
    kept: int | None = None
    target: Fraction | None = None
    unabridged: bool = False
    new: Dataset | None = None
    """Samples to score."""
    terse: bool = False

    @cached_property
    def answers(self) -> Answers:
        return RationalAnswers(self.analysis, self.new)

    @cached_property
    def gram(self) -> Gram:
        return gram_route(self.analysis)

    @property
    def every_sum(self) -> bool:
        return self.by_hand and (self.unabridged or self.analysis.n <= EVERY_SUM_SAMPLES)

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
