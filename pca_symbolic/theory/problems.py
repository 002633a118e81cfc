"""From an objective and its constraints to the Lagrangian, the stationarity conditions and the eigenproblem.

Each result is computed from the Lagrangian by untrusted algebra, and is returned only once the kernel has proved it.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import sympy

from ..errors import InputError
from .symbols import dot, equal, matrix, scalar, symmetric

_MULTIPLIERS = "lambda", "mu", "beta", "gamma", "alpha", "eta", "kappa", "xi", "tau", "omega"


class Problem:
    """The stationary points of an objective, under constraints that are equations.

    >>> from pca_symbolic.theory import size, symmetric, vector
    >>> S, w = symmetric("S", size("p")), vector("w", size("p"))
    >>> Problem(dot(w, S * w), w, [equal(dot(w, w), 1)]).eigenproblem
    Eq(S*w, lambda*w)
    """

    def __init__(
        self,
        objective: Any,
        variables: Any,
        constraints: Sequence[Any] = (),
        *,
        multipliers: Sequence[Any] = (),
        given: Sequence[Any] = (),
    ) -> None:
        self.objective, self.given = _scalar(objective), _listed(given)
        self.variables, self.constraints = _listed(variables), tuple(map(_equation, _listed(constraints)))
        self.side_conditions: list[str] = []
        """What the results so far presuppose, such as that a matrix is invertible."""
        if not isinstance(self.objective, sympy.Expr) or self.objective.is_Matrix:
            raise InputError("the objective must be a scalar expression of SymPy. Use dot(u, v) for an inner product.")
        used = sympy.Tuple(self.objective, *self.constraints).free_symbols
        if not self.variables or not all(isinstance(x, sympy.Basic) and x in used for x in self.variables):
            raise InputError("each variable must be a symbol of the objective or of a constraint.")
        taken = {x.name for part in (*used, *self.given) for x in getattr(part, "free_symbols", ())}
        names = [name for name in _MULTIPLIERS if name not in taken]
        self.multipliers = _listed(multipliers) or tuple(map(_multiplier, names, self.constraints))
        if len(self.multipliers) != len(self.constraints):
            raise InputError(f"give one multiplier for each of the {len(self.constraints)} constraints.")
        gaps = (x.lhs - x.rhs for x in self.constraints)
        terms = (dot(m, gap) if gap.is_Matrix else m * gap for m, gap in zip(self.multipliers, gaps, strict=True))
        self.terms = (self.objective, *(-term for term in terms))
        """Those of the Lagrangian, in the order in which one writes them."""
        self.lagrangian = sympy.Add(*self.terms)

    @cached_property
    def gradients(self) -> dict[Any, Any]:
        """Of the Lagrangian, by each variable. They hold everywhere, so no constraint is used."""
        from ..review.formulas import gradient

        return {variable: gradient(self.lagrangian, variable, list(self.given)) for variable in self.variables}

    @cached_property
    def conditions(self) -> tuple[Any, ...]:
        """For each variable, what holds where its gradient vanishes."""
        return tuple(self._certain(self.balanced(gradient)) for gradient in self.gradients.values())

    @cached_property
    def eigenproblem(self) -> Any:
        """``A w = λ B w``, once the multipliers that must vanish are dropped. None if there is no such equation."""
        if len(self.variables) > 1 or not self.variables[0].is_Matrix:
            return None
        ((variable, gradient),) = self.gradients.items()
        for multiplier in self._unknowns:
            apart = any(term.has(multiplier) and not term.has(variable) for term in _terms(gradient))
            if apart and self._holds(equal(multiplier, 0)):
                gradient = _sum([term for term in _terms(gradient) if not term.has(multiplier)], gradient)
        equation = self.balanced(gradient)
        left, right = ([_split(term) for term in _terms(side)] for side in equation.args)
        products = [[x for x in factors if x not in self._unknowns] for _, factors in (*left, *right)]
        linear = all(x[-1:] == [variable] and not sympy.Tuple(*x[:-1]).has(variable) for x in products)
        values = {(k.as_coeff_Mul()[1], *(x for x in factors if x in self._unknowns)) for k, factors in right}
        if not linear or len(values) != 1 or not sympy.Tuple(*values.pop()).has(variable, *self._unknowns):
            return None
        return None if any(k.has(variable) for k, _ in left) else self._certain(equation)

    @cached_property
    def solution(self) -> Any:
        """``w = ...``, where one variable enters its condition linearly and has no constraint. Otherwise None."""
        single = len(self.variables) == 1 and not self.constraints
        found = solved(self.conditions[0], self.variables[0]) if single else None
        return None if found is None or found == 0 * found else self._certain(equal(self.variables[0], found))

    @property
    def _unknowns(self) -> list[Any]:
        return [x for multiplier in self.multipliers for x in multiplier.free_symbols]

    def balanced(self, gradient: Any) -> Any:
        """The multipliers go to the right, or else the negative terms do. The first term loses its coefficient."""
        terms = sorted(_terms(gradient), key=lambda term: -len(_split(term)[1]))
        left = [x for x in terms if not (x.has(*self._unknowns) if self._unknowns else _is_negative(x))] or terms
        if not terms:
            return equal(gradient, gradient)
        lead = _split(left[0])[0] if gradient.is_Matrix else left[0].as_coeff_Mul()[0]
        # Only a quotient's denominator is sure not to be zero.
        lead = sympy.Mul(*(x for x in sympy.Mul.make_args(lead) if _is_nonzero(x)))
        right = [-x / lead for x in terms if x not in left]
        return equal(_sum([x / lead for x in left], gradient), _sum(right, gradient))

    def _verdict(self, claim: Any) -> Any:
        from ..review.formulas import prove

        return prove(claim, [*self.given, *self.constraints, *(equal(x, 0) for x in self.gradients.values())])

    def _holds(self, claim: Any) -> bool:
        verdict = self._verdict(claim)
        return bool(verdict) and not verdict.side_conditions

    def _certain(self, claim: Any) -> Any:
        if not (verdict := self._verdict(claim)):
            raise InputError(f"{claim} should follow from stationarity, but is {verdict.verdict}: {verdict.reason}.")
        self.side_conditions += [x for x in verdict.side_conditions if x not in self.side_conditions]
        return claim


def solved(equation: Any, variable: Any) -> Any:
    """What the variable is, if it only ever stands last in a product. It is not proved."""
    terms = [*_terms(equation.lhs), *(-x for x in _terms(equation.rhs))]
    own = [x for x in terms if x.has(variable)]
    if variable.is_Matrix:
        last = all(_split(x)[1][-1] == variable for x in own)
        unit = sympy.Identity(variable.rows)
        parts = [k * sympy.MatMul(unit, *factors[:-1]).doit() for k, factors in map(_split, own)] if last else []
    else:
        parts = [x / variable for x in own]
    if not parts or any(x.has(variable) for x in parts):
        return None
    factor, rest = _sum(parts, parts[0]), _sum([-x for x in terms if x not in own], variable)
    return (factor**-1 * rest).doit(deep=False)


def _listed(items: Any) -> tuple[Any, ...]:
    return tuple(items) if isinstance(items, list | tuple) else (items,)


def _scalar(value: Any) -> Any:
    return sympy.Trace(value) if getattr(value, "shape", None) == (1, 1) else value


def _equation(constraint: Any) -> Any:
    sides = constraint.args if isinstance(constraint, sympy.Eq) else constraint
    if not isinstance(sides, tuple) or len(sides) != 2 or any(isinstance(x, str) for x in sides):
        raise InputError(f"{constraint!r} is not an equation in SymPy. Write a constraint as equal(left, right).")
    equation = equal(*map(_scalar, sides))
    if getattr(equation.lhs, "shape", ()) != getattr(equation.rhs, "shape", ()):
        raise InputError(f"the two sides of the constraint {equation} have different shapes.")
    return equation


def _multiplier(name: str, constraint: Any) -> Any:
    side = constraint.lhs
    if not side.is_Matrix:
        return scalar(name)
    if all(x == x.T for x in constraint.args):
        return symmetric(name.title(), side.rows)
    return matrix(name if side.cols == 1 else name.title(), *side.shape)


def _terms(value: Any) -> list[Any]:
    parts = value.args if isinstance(value, sympy.Add | sympy.MatAdd) else [value]
    return [x for x in parts if x != 0 and not isinstance(x, sympy.ZeroMatrix)]


def _sum(terms: Sequence[Any], like: Any) -> Any:
    return sum(terms[1:], terms[0]) if terms else sympy.ZeroMatrix(*like.shape) if like.is_Matrix else sympy.S.Zero


def _split(term: Any) -> tuple[Any, list[Any]]:
    """Its scalar coefficient, and its matrices in order."""
    factors = term.args if isinstance(term, sympy.MatMul) else [term]
    return sympy.Mul(*(x for x in factors if not x.is_Matrix)), [x for x in factors if x.is_Matrix]


def _is_negative(term: Any) -> bool:
    return bool(_split(term)[0].as_coeff_Mul()[0] < 0)


def _is_nonzero(factor: Any) -> bool:
    return bool(factor.is_nonzero or (factor.is_Pow and factor.exp.is_negative))
