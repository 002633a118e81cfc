"""How many components to keep, where that depends on the parameters."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate

from ...numbers.reals import UndecidedError
from .cases import Case
from .limits import WORK, UnsolvedError
from .problem import Problem
from .quantities import Quantity
from .signs import NEGATIVE, NONNEGATIVE, Condition, Region

Counts = list[tuple[int, Region]]
"""Each count with the part of a case where it holds. The parts are disjoint, and cover the case."""


def by_ratio(problem: Problem, case: Case, share: Fraction) -> Counts:
    target = case.total * problem.ring.number(share)
    return _first(problem, case, (x - target for x in accumulate(axis.value.formula for axis in case.axes)), 1)


def by_kaiser(problem: Problem, case: Case) -> Counts:
    return _first(problem, case, (case.total - axis.value.formula * len(case.axes) for axis in case.axes), 0)


def _first(problem: Problem, case: Case, margins: Iterable[Quantity], start: int) -> Counts:
    """Which of these ascending quantities is the first that is not negative."""

    def possible(region: Region) -> bool:
        """A part stays unless it is shown to be empty. Its condition is exact either way."""
        with suppress(UnsolvedError, UndecidedError), problem.ring.allowed(WORK / 20):
            return problem.solver.signs.point(region) is not None
        return True

    found: Counts = []
    rest = case.region
    *others, _ = margins
    for count, margin in enumerate(others, start):
        if possible(part := rest.where(Condition(margin, NONNEGATIVE))):
            if not possible(short := case.region.where(Condition(margin, NEGATIVE))):
                return [*found, (count, rest)]
            found, rest = [*found, (count, part)], short
    return [*found, (start + len(others), rest)]
