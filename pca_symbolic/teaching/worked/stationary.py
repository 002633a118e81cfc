"""The theory's own Lagrangian, with the entries of one matrix put in."""

from collections.abc import Sequence
from typing import Any

from sympy import Symbol

from ...report.numerals import added
from ...theory.derivations import lagrangian as theory
from ...theory.entries import in_entries, slope, typeset
from ...theory.symbols import dot


class Stationary:
    """Polynomials in the entries of w and the multiplier, and the general formulas that they bear out."""

    def __init__(self, matrix: Any, w: Sequence[Any], multiplier: Any, weights: Sequence[Any], *names: str) -> None:
        """The weights are those of the inner product. The names are the LaTeX of the matrix and the multiplier."""
        problem = theory.problem()
        (constraint,) = problem.constraints
        letters: dict[Symbol, str] = {theory.S: names[0], theory.w: r"\mathbf{w}", theory.lam: names[1]}
        row = [x * weight for x, weight in zip(w, weights, strict=True)]
        values = {theory.S: matrix, theory.w: [[x] for x in w], theory.w.T: [row], theory.lam: multiplier}
        values[problem.objective] = self.variance = in_entries(problem.objective, values)
        self.length, self._lagrangian = (in_entries(x, values) for x in (constraint.lhs, problem.lagrangian))
        equation = problem.balanced(slope(problem.lagrangian, theory.w))
        self._w, self._weights, self._gaps = w, weights, in_entries(equation.lhs - equation.rhs, values)

        def general(*sides: Any) -> str:
            return " = ".join(typeset(side, letters) for side in sides)

        self.level = constraint.rhs
        self.objective, self.constraint = general(problem.objective), general(*constraint.args)
        self.lagrangian, self.equation = added(list(map(general, problem.terms))), general(*equation.args)
        self.value = general(*(dot(theory.w, side) for side in equation.args), theory.lam * constraint.rhs)

    def partial(self, j: int) -> Any:
        """The general equation stands only because these exact derivatives bear it out."""
        derivative = self._lagrangian.diff(self._w[j])
        if derivative != self._gaps[j][0] * self._weights[j] * 2:
            raise ArithmeticError(f"{self.equation} is not half the gradient of {self.lagrangian}")
        return derivative
