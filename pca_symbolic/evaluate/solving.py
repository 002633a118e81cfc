"""Carrying out a plan: each step draws a block of cells and moves it on to the solutions of its equations."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache
from random import Random

from flint import fmpq, fmpq_mat

from ..terms.terms import SCALAR, Identity
from .alignment import Alignment
from .draws import CURVED_SQUARES, Draws, Mood
from .evaluation import Cell, Scope
from .flats import Flat, unit_normal
from .grounding import Constraint, Ground
from .limits import Budget, TooLarge, Undefined
from .matrices import Grid, Matrix, is_zero, matrix, modest, scalar
from .moments import coloured_matrices, coloured_outcomes
from .numbers import NOTABLE, ONE, ZERO, Number, sign
from .planning import Recipe, Step, planned
from .probes import Point, Probes
from .spectra import exact_roots
from .tracing import NOT_POLYNOMIAL

_RETRIES = ("definite", "small", "generic", "large", "multiple", "orthonormal", "near", "generic", "low rank")


@lru_cache(maxsize=8192)
def solution(
    ground: Ground, number: int, mood: Mood, seed: str, nonzero: bool, most: int
) -> tuple[dict[Cell, Matrix] | None, int]:
    """Values on which every fact, as written, holds, if this recipe finds any; and the operations that it took.

    A caller pays for them even where they were kept from before, so no result depends on earlier calls.
    """
    budget, draws = Budget(most), Draws(Random(seed), mood, ground.angles)
    try:
        budget.spend(30 + len(ground.cells) * sum(len(c.degrees) for c in ground.constraints) // 16)
        recipe, steps = planned(ground, number)
        solver = Solver(ground, ground.scope(budget, draws), draws, recipe, nonzero)
        if solver.run(steps) and ground.satisfied(solver.scope, solver.assigned):
            return {cell: solver.scope.lookup(cell) for cell in ground.cells}, most - budget.left
    except (Undefined, TooLarge):
        pass
    return None, most - budget.left


class Solver:
    def __init__(self, ground: Ground, scope: Scope, draws: Draws, recipe: Recipe, nonzero: bool) -> None:
        """With `nonzero`, a vector or a matrix that can only be zero is a failure: it would test too little."""
        self._ground, self._draws, self._recipe, self._nonzero = ground, draws, recipe, nonzero
        self.scope = scope
        self.assigned: list[Constraint] = []
        """The equations that hold because one side was set to the other."""
        self._probes = Probes(ground, draws)
        self._chosen: dict[int, Point] = {}
        self._alignment: Alignment | None = None

    def run(self, steps: list[Step]) -> bool:
        if self._recipe.aligned:
            self._alignment = Alignment(self._ground, self._draws, self._recipe)
            if self._recipe.coloured:
                self._chosen = coloured_outcomes(self._probes, self.scope, self._alignment)
        for step in steps:
            found = self._solve(step, self.scope) if step.eigenvalue is None else self._solve_pencil(step)
            if found is None:
                return False
            self.scope = found
        return True

    def _solve(self, step: Step, scope: Scope) -> Scope | None:
        equations = step.affine + step.curved
        for equation in step.affine:
            if equation.subject and (equation.subject[0],) == step.block and equation.relation.sign == "=":
                value = modest(scope.value(equation.subject[1], equation.binding))
                moved = self._probes.moved(scope, step.block, value.entries())
                self.assigned.append(equation)
                rest = [other for other in equations if other is not equation]
                return moved if self._probes.accepts(moved, rest, step.conditions) else None
        for point in self._candidates(step, scope):
            moved = self._probes.moved(scope, step.block, point)
            # A point of the flat meets the affine equations; the whole instance is checked again in the end.
            if self._probes.accepts(moved, step.curved, step.conditions) and not self._collapses(step, moved):
                return moved
        return None

    def _candidates(self, step: Step, scope: Scope) -> Iterator[Point]:
        first = self._target(step)
        settled = not step.affine or self._probes.accepts(self._probes.moved(scope, step.block, first), step.affine, [])
        if settled:
            yield first
        system = self._probes.system(step, scope) if step.affine else fmpq_mat(0, len(first) + 1)
        flat = Flat.of(system)
        if flat is None:
            return
        if not flat.dimension:
            yield flat.completed([ZERO] * len(first))
            return
        if step.curved and self._ground.cells[step.block[0]][0] in self._ground.angles:
            yield from ([angle] for angle in self._draws.random.sample(NOTABLE, len(NOTABLE)) if not step.affine)
            first = [ONE]
        plain = not step.curved and not step.conditions and (self._draws.mood.simple or type(system) is Grid)
        place = flat.completed if plain else flat.nearest
        if step.curved and step.affine and 1 in self._ground.shapes[step.block[0]]:
            normal = unit_normal([row[:-1] for row in system.tolist()], len(first), self._draws)
            if normal is not None:
                yield place(normal.entries())
        points = [first if settled else place(first)]
        if not settled:
            yield points[0]
        for style in self._styles(step):
            drawn = [self._styled(style, cell) for cell in step.block]
            points.append(place([x for value in drawn for x in value.entries()]))
            yield points[-1]
        if step.curved:
            origin = flat.nearest([ZERO] * len(first))
            for point in points[:3]:
                yield from self._on_line(step, scope, origin, point)
            for point in points[-3:]:
                nudged = list(point)
                nudged[self._draws.random.randrange(len(point))] += 1
                yield from self._on_line(step, scope, point, flat.nearest(nudged))
            yield from coloured_matrices(self._probes, scope, step)

    def _styles(self, step: Step) -> tuple[str, ...]:
        rows, columns = self._ground.shapes[step.block[0]]
        if not step.curved:
            return _RETRIES if step.conditions else ("generic",)
        if rows == columns > 1:
            return CURVED_SQUARES
        return (
            ("orthonormal", "generic", "low rank", "generic", "low rank")
            if min(rows, columns) > 1
            else ("axis", *_RETRIES[1:4])
        )

    def _styled(self, style: str, cell: int) -> Matrix:
        if self._ground.cells[cell][0] in self._ground.angles:
            return scalar(self._draws.angle())
        return self._draws.styled(style, *self._ground.shapes[cell])

    def _target(self, step: Step) -> Point:
        point = []
        for cell in step.block:
            shape = self._ground.shapes[cell]
            if cell in self._chosen:
                value = matrix(*shape, self._chosen[cell])
            elif self._ground.cells[cell][0] in self._ground.angles:
                value = scalar(self._draws.angle())
            elif self._alignment and self._draws.random.random() < self._recipe.aligned:
                value = self._alignment.draw(cell, any(map(_normalises, step.curved)))
            elif step.curved and shape != SCALAR and (shape[0] != shape[1] or not self._draws.mood.is_generic):
                unit = any(len(c.degrees) == 1 for c in step.curved)
                value = self._draws.styled("orthonormal", *shape) if unit else self._draws.usual(*shape)
            elif self._recipe.style and not step.affine:
                value = self._draws.styled(self._recipe.style, *shape)
            else:
                value = self._draws.usual(*shape)
            point += value.entries()
        return point

    def _collapses(self, step: Step, scope: Scope) -> bool:
        if not self._nonzero and step.eigenvalue is None:
            return False
        cells = [self._ground.cells[cell] for cell in step.block]
        return any(cell[0].shape != SCALAR and is_zero(scope.values[cell]) for cell in cells)

    def _on_line(self, step: Step, scope: Scope, start: Point, end: Point) -> Iterator[Point]:
        """The points of a line at which the first equation that varies along it holds."""

        def at(t: Number) -> Point:
            return [a + (b - a) * t for a, b in zip(start, end, strict=True)]

        try:
            for equation in step.curved:
                degree = equation.degrees.get(step.block[0], 0)
                count = 3 if degree >= NOT_POLYNOMIAL else degree + 1
                moved = [self._probes.moved(scope, step.block, at(fmpq(t + 1))) for t in range(count)]
                samples = [self._probes.residual(place, equation).entries() for place in moved]
                for values in zip(*samples, strict=True):
                    if any(map(sign, values)):
                        roots = exact_roots(_interpolated(list(values)))
                        yield from map(at, self._draws.random.sample(roots, len(roots)))
                        return
        except Undefined:
            return

    def _solve_pencil(self, step: Step) -> Scope | None:
        assert step.eigenvalue is not None
        block, size = (step.eigenvalue,), self._ground.entries(step.block[0])
        first, second = (self._probes.system(step, self._probes.moved(self.scope, block, [fmpq(t)])) for t in (0, 1))
        if type(first) is Grid or type(second) is Grid:
            return None
        # Mixing the rows makes the system square. That adds false roots, whose flats are a single point.
        mixing = fmpq_mat(size, first.nrows(), self._draws.random.choices(range(-9, 10), k=size * first.nrows()))
        columns = fmpq_mat(size + 1, size, [int(i == j) for i in range(size + 1) for j in range(size)])
        constant, slope = mixing * first * columns, mixing * (second - first) * columns
        roots = exact_roots(_interpolated([(constant + slope * (t + 1)).det() for t in range(size + 1)]))
        if self._draws.random.random() < 0.5:
            self._draws.random.shuffle(roots)
        found = (self._solve(step, self._probes.moved(self.scope, block, [root])) for root in roots)
        return next(filter(None, found), None)


def _normalises(equation: Constraint) -> bool:
    return len(equation.degrees) == 1 or Identity in (type(equation.relation.left), type(equation.relation.right))


@cache
def _inverse_vandermonde(count: int) -> Matrix:
    return fmpq_mat([[(t + 1) ** k for k in range(count)] for t in range(count)]).inv()


def _interpolated(values: list[Number]) -> list[Number]:
    """The coefficients of the polynomial with these values at 1, 2, and so on."""
    return list((_inverse_vandermonde(len(values)) * matrix(len(values), 1, values)).entries())
