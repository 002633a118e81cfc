"""How far a choice of cells is from meeting its constraints, found by evaluating them."""

from flint import fmpq

from .draws import Draws
from .evaluation import Scope
from .grounding import Constraint, Ground
from .limits import Undefined
from .matrices import Grid, Matrix, is_zero, matrix, single_entry
from .numbers import ZERO, Number
from .planning import Step

Point = list[Number]
"""The entries of the cells of a block, one after another."""


class Probes:
    def __init__(self, ground: Ground, draws: Draws) -> None:
        self.ground, self.draws = ground, draws
        self._slacks: dict[Constraint, Matrix] = {}

    def moved(self, scope: Scope, block: tuple[int, ...], point: Point) -> Scope:
        values, start = {}, 0
        for cell in block:
            rows, columns = self.ground.shapes[cell]
            values[self.ground.cells[cell]] = matrix(rows, columns, point[start : start + rows * columns])
            start += rows * columns
        scope.world.budget.spend(4 + start // 2)
        return scope.changing(values)

    def accepts(self, scope: Scope, equations: list[Constraint], conditions: list[Constraint]) -> bool:
        try:
            return all(is_zero(self.residual(scope, equation)) for equation in equations) and all(
                scope.holds(condition.relation, condition.binding) for condition in conditions
            )
        except Undefined:
            return False

    def residual(self, scope: Scope, equation: Constraint) -> Matrix:
        relation = equation.relation
        gap = scope.gap(relation, equation.binding)
        if relation.sign == "=":
            return gap
        if equation not in self._slacks:
            scales = (1, 1, 10, 1000) if relation.sign in "<≺" else (0, 0, 1, 10)
            scale = self.draws.random.choice(scales)
            self._slacks[equation] = self.draws.definite(gap.nrows(), True) * (fmpq(1, 10 * scale) if scale else 0)
        return gap - self._slacks[equation]

    def residuals(self, scope: Scope, equations: list[Constraint]) -> list[Number]:
        return [x for equation in equations for x in self.residual(scope, equation).entries()]

    def system(self, step: Step, scope: Scope) -> Matrix:
        """The affine equations as a matrix, found by evaluating them at zero and at each unit point."""
        ground = self.ground
        origin = self.moved(scope, step.block, [ZERO] * sum(map(ground.entries, step.block)))
        offsets = [self.residual(origin, equation) for equation in step.affine]
        blanks = [[ZERO] * (offset.nrows() * offset.ncols()) for offset in offsets]
        height, width = sum(map(len, blanks)), sum(map(ground.entries, step.block)) + 1
        scope.world.budget.spend(height * width * min(height, width) // 200 + height * width // 8)
        entries: Point = []
        for cell in step.block:
            for position in range(ground.entries(cell)):
                probe = origin.changing({ground.cells[cell]: single_entry(*ground.shapes[cell], position)})
                for equation, offset, blank in zip(step.affine, offsets, blanks, strict=True):
                    touched = cell in equation.degrees
                    entries += (self.residual(probe, equation) - offset).entries() if touched else blank
        system = matrix(width, height, entries + [x for offset in offsets for x in offset.entries()]).transpose()
        if type(system) is Grid:
            scope.world.budget.spend(height * width * min(height, width))
        return system
