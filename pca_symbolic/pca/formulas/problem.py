"""From a written table to its matrix, the parameters' values that make it a covariance, and its cases."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, cmp_to_key
from itertools import combinations
from typing import Any

import sympy

from ...errors import InputError
from ...numbers.reals import UndecidedError, sign
from ...tables.cells import is_missing
from ...tables.notation import find_decimal_mark
from ...tables.written import Written
from ..moments import map_symmetric
from .cases import Case, Solver
from .entries import Reader, spelt
from .factors import Matrix, Vector
from .limits import WORK, OutOfTimeError, UnsolvedError
from .quantities import Quantity, dot
from .radicals import sign_at, square_root
from .signs import NONZERO, POSITIVE, ZERO, Condition, Region
from .writing import Clause, Writer, conjunction

CAUSES = {
    "no-closed-form": "the eigenvalues have no closed form in square roots",
    "undecided": "I could not decide the cases",
    "too-many": "there are too many cases to list",
    "too-long": "the work is past the limits of time and size",
}


def entries_of(table: Written, reader: Reader) -> list[Vector]:
    """One row of the table a row."""
    grid, known = table.grid, {}
    mark = find_decimal_mark(grid, table.columns)[0]
    factor = reader.entry(grid.formula, f"{grid.source}, in front of the matrix") if grid.formula else None
    factor = reader.ring.number(grid.factor) if factor is None else factor
    for variable in table.columns:
        for i, cell in enumerate(variable.cells):
            if cell not in known:
                if is_missing(cell) and cell not in grid.objects:
                    raise InputError(f"{variable.place(grid, i)}: the value is missing. Fill it in.")
                known[cell] = reader.entry(grid.objects.get(cell, cell), variable.place(grid, i), mark) * factor
    return list(zip(*(map(known.__getitem__, variable.cells) for variable in table.columns), strict=True))


class Problem:
    def __init__(
        self,
        table: Written,
        *,
        covariance: bool,
        ddof: int,
        standardize: bool,
        given: Sequence[Any],
        mean: Written | None = None,
    ) -> None:
        grid = table.grid
        self.source, self.labels, self.ddof, self.standardized = grid.source, table.labels, ddof, standardize
        self.variables = table.variables
        cells = dict.fromkeys(cell for variable in table.columns for cell in variable.cells)
        values = [grid.objects[cell] for cell in cells if cell in grid.objects]
        values += [cell for cell in (grid.formula, *cells) if cell not in grid.objects]
        self.reader = reader = Reader(self.source, values if covariance else ())
        self.ring, self.symbols, self.solver = reader.ring, reader.symbols, Solver(reader.ring)
        taken = {spelt(symbol.name)[0].partition("_")[0] for symbol in self.symbols}
        name = next(x for x in ("lamda", "mu", "nu", "kappa", "xi", "value") if spelt(x)[0] not in taken)
        self.unknown = sympy.Symbol(name)
        self.writer = Writer(self.ring, [*self.symbols, self.unknown], self.solver.signs)
        self.work = WORK + 500 * len(self.variables) ** 2
        self.domain: list[Clause] | None = None
        """Where the matrix is a covariance matrix, whatever is given."""
        self.factors: dict[Quantity, int] = {}
        self.cases: list[Case] = []
        self.unsolved: str | None = None
        self.allowed: Region | None = None
        """The domain within what is given."""
        with self.ring.allowed(self.work):
            try:
                self.mean = entries_of(mean, reader)[0] if mean else ()
                self._prepare(rows := entries_of(table, reader), covariance)
                self.given = reader.assumed + reader.given([*grid.conditions, *given])
            except (UnsolvedError, OutOfTimeError):
                raise self.too_much() from None
            try:
                self._solve_or_substitute(rows)
            except (UnsolvedError, UndecidedError, OutOfTimeError) as error:
                if not self.symbols:
                    raise self.too_much() from None
                self.unsolved = getattr(error, "reason", "undecided")

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Writing the results out is bounded too."""
        try:
            with self.ring.allowed(4 * self.work):
                yield
        except (UnsolvedError, UndecidedError, OutOfTimeError):
            raise self.too_much() from None

    def too_much(self) -> InputError:
        return InputError(
            f"{self.source}: with these formulas the work is past the limits of time and size. Put decimals in "
            "their place, or choose fewer variables with --columns."
        )

    def _prepare(self, rows: list[Vector], covariance: bool) -> None:
        self.samples = [] if covariance else rows
        columns = list(zip(*rows, strict=True))
        if covariance:
            self._check_symmetry(rows)
            self.covariance = _symmetric(rows)
        else:
            self.mean = tuple(sum(column, self.ring.zero) / len(rows) for column in columns)
            centred = [[x - mean for x in column] for column, mean in zip(columns, self.mean, strict=True)]
            lower = [[dot(a, b) / (len(rows) - self.ddof) for b in centred[: i + 1]] for i, a in enumerate(centred)]
            self.covariance = _symmetric(lower)
        self.variances = [row[j] for j, row in enumerate(self.covariance)]
        self.needs, self.matrix = list(self.reader.needs), self.covariance
        for name, variance in zip(self.variables, self.variances, strict=True):
            if not variance.variables and (side := sign_at(variance, {})) < self.standardized:
                what = (
                    "is negative, so the matrix is not a covariance" if side else "is 0, so it cannot be standardised"
                )
                raise InputError(
                    f"{self.source}: the variance of {name} {what}. Correct it, or leave it out with --columns."
                )
        if not any(map(any, self.covariance)):
            raise InputError(f"{self.source}: every variable is constant, so there is no variance to analyse.")
        self.scales = [self.ring.one / square_root(x) if self.standardized else self.ring.one for x in self.variances]
        """What each variable is multiplied by."""
        if self.standardized:
            self.needs += [Condition(variance, POSITIVE) for variance in self.variances]
            entry = cache(lambda s, a, b: s * a * b)
            pairs = zip(self.covariance, self.scales, strict=True)
            self.matrix = tuple(
                tuple(entry(s, a, b) for s, b in zip(row, self.scales, strict=True)) for row, a in pairs
            )

    def _check_symmetry(self, rows: list[Vector]) -> None:
        for i, j in combinations(range(len(rows)), 2):
            a, b = rows[i][j], rows[j][i]
            if a != b and self.solver.signs.possible(Region(tuple(self.reader.needs)), a - b, NONZERO):
                raise InputError(
                    f"{self.source}: the matrix is not symmetric: entry ({i + 1}, {j + 1}) is "
                    f"{self.writer.formula(a)}, but entry ({j + 1}, {i + 1}) is {self.writer.formula(b)}. "
                    "Correct one, or leave out --covariance if these are samples."
                )

    def factors_of(self, matrix: Matrix) -> dict[Quantity, int]:
        """Of its characteristic polynomial."""
        found: Counter[Quantity] = Counter()
        for _, block in self.solver.blocks(matrix):
            found.update(block.factors)
        return dict(found)

    @property
    def polynomial(self) -> Any:
        return sympy.Mul(*(self.writer.expanded(factor) ** times for factor, times in self.factors.items()))

    def own(self, value: Any) -> Any:
        """In the user's own symbols, with nan for None."""
        if isinstance(value, list):
            return list(map(self.own, value))
        return sympy.nan if value is None else value.xreplace(dict(zip(self.symbols, self.reader.own, strict=True)))

    def _solve_or_substitute(self, rows: list[Vector]) -> None:
        """Where what is given leaves one point, its numbers need no closed form."""
        try:
            self._solve()
        except UnsolvedError as error:
            signs, equations = self.solver.signs, [c.quantity for c in self.given if c.signs == ZERO]
            if error.reason != "no-closed-form" or self.allowed is None:
                raise
            only, *others = (x for x in signs.pieces(self.allowed, equations) if signs.point(x) is not None)
            if others or len(only.values) < len(self.symbols):
                raise
            self.symbols, self.given, self.reader.needs = [], [], []
            self._prepare([tuple(map(only.applied, row)) for row in rows], covariance=True)
            self._solve()

    def _solve(self) -> None:
        self.factors = self.factors_of(self.matrix)
        domain = Region((*self.needs, *(c for _, block in self.solver.blocks(self.matrix) for c in block.semidefinite)))
        self.allowed = domain.where(*self.given)
        with self.ring.allowed(WORK / 5):
            self.domain = self.writer.clauses(domain)
        if self.solver.signs.point(self.allowed) is None:
            if self.given and self.solver.signs.point(domain) is not None:
                raise InputError(
                    f"{self.source}: no values meet what is given and make this a covariance matrix, which needs "
                    f"{conjunction(self.domain)}. Correct --given, or the symbols' assumptions."
                )
            raise InputError(
                f"{self.source}: {'whatever its parameters are, ' * bool(self.symbols)}the matrix has a negative "
                "eigenvalue, so it is not the covariance of any data. Check its entries."
            )
        cases = self.solver.cases(self.matrix, list(self.allowed.conditions))
        if self.symbols and any(axis.value.root for case in cases for axis in case.axes):
            raise UnsolvedError("no-closed-form")
        if len(self.symbols) == 1:
            places = {id(case): (self.solver.signs.point(case.region) or {})[0] for case in cases}
            cases.sort(key=cmp_to_key(lambda a, b: sign(places[id(a)] - places[id(b)])))
        self.cases = cases


def _symmetric(lower: Sequence[Sequence[Quantity]]) -> Matrix:
    return tuple(map(tuple, map_symmetric(lambda x: x, lower)))
