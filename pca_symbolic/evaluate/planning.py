"""An order in which to choose cells, so that each constraint can be solved for the last cells that it mentions.

A plan is made backwards: take a block of cells in which all its constraints are affine, remove both, and repeat.
Different recipes reach different parts of the solution set: α x = α y has α = 0 as well as x = y.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random

from ..terms.terms import SCALAR, Symbol
from .grounding import Constraint, Ground


@dataclass(frozen=True, eq=False)
class Recipe:
    """The choices behind a plan and its draws. They name no cell, so one that works can be kept for other sizes."""

    aligned: float = 0
    """The chance that a cell is drawn from the shared orthogonal bases."""
    data: str = "plain"
    """Aligned data are "plain", "centred", "white", or these two plus a mean: "shifted" and "white shifted"."""
    joined: str = "none"
    """Which cells are solved for together with the leading one: "none", "scalars" or "all"."""
    scalars_last: bool = False
    pencils: bool = False
    """A scalar is chosen, as an eigenvalue, so that the equations for a vector are singular."""
    coloured: bool = False
    """Random symbols are solved for together, through their second moments."""
    style: str = ""
    """Of cells that are drawn freely: "low rank" leaves room for A B = 0, and "small" for a² + b² = 1."""
    largest_last: bool = False
    """Among cells in which nothing is affine. Otherwise the smallest is solved for."""
    shuffled: bool = False
    """Aligned vectors take any axes, and not those of the largest singular values."""
    tight: frozenset[int] = frozenset()
    """The inequalities that are solved as equations, with a slack."""
    priorities: Mapping[Symbol, float] = field(default_factory=dict)


STANDARD = (
    Recipe(joined="scalars"),
    Recipe(aligned=1, coloured=True),
    Recipe(aligned=1, scalars_last=True),
    Recipe(aligned=1, joined="all"),
    Recipe(aligned=1, scalars_last=True, data="shifted"),
    Recipe(aligned=1, data="white shifted"),
    Recipe(aligned=1, data="white"),
    Recipe(style="small", largest_last=True),
    Recipe(joined="all"),
    Recipe(aligned=1, pencils=True),
    Recipe(aligned=1, scalars_last=True, data="centred", joined="scalars"),
    Recipe(style="low rank"),
)


@lru_cache(maxsize=4096)
def planned(ground: Ground, number: int) -> tuple[Recipe, list[Step]]:
    """Past the standard recipes, the number seeds a random one."""
    recipe = STANDARD[number] if number < len(STANDARD) else _random_recipe(ground, Random(number))
    return recipe, _plan(ground, ground.constraints, recipe)


def _random_recipe(ground: Ground, random: Random) -> Recipe:
    relations = [fact.part for fact in ground.facts]
    tightness = random.choice((0, 0.4, 1))
    return Recipe(
        aligned=random.choice((0, 0, 0.6, 1, 1)),
        data=random.choice(("plain", "plain", "centred", "shifted", "shifted", "white", "white shifted")),
        joined=random.choice(("none", "scalars", "all")),
        scalars_last=random.random() < 0.3,
        pencils=random.random() < 0.3,
        coloured=random.random() < 0.2,
        style=random.choice(("", "", "", "", "low rank", "small")),
        largest_last=random.random() < 0.5,
        shuffled=random.random() < 0.4,
        tight=frozenset(k for k, r in enumerate(relations) if r.sign not in "=≠" and random.random() < tightness),
        priorities={symbol: random.random() for symbol in ground.survey.symbols} if random.random() < 0.7 else {},
    )


@dataclass(frozen=True)
class Step:
    block: tuple[int, ...]
    affine: list[Constraint]
    curved: list[Constraint]
    """Equations that are not affine in the block, which then has one cell."""
    conditions: list[Constraint]
    eigenvalue: int | None = None


def _plan(ground: Ground, constraints: list[Constraint], recipe: Recipe) -> list[Step]:
    equations: dict[int, list[Constraint]] = {cell: [] for c in constraints for cell in c.degrees}
    conditions = []
    for constraint in constraints:
        if constraint.relation.sign == "=" or constraint.fact in recipe.tight:
            for cell in constraint.degrees:
                equations[cell].append(constraint)
        else:
            conditions.append(constraint)
    steps = []
    while equations:
        lead = max(equations, key=lambda cell: _merit(ground, recipe, cell, equations[cell]))
        eigenvalue = _eigenvalue(ground, lead, equations) if recipe.pencils else None
        block = (lead,) if eigenvalue is not None else _block(ground, recipe, lead, equations)
        taken = block if eigenvalue is None else (lead, eigenvalue)
        solved = dict.fromkeys(constraint for cell in taken for constraint in equations.pop(cell))
        checked = [c for c in conditions if any(cell in c.degrees for cell in taken)]
        affine = [c for c in solved if c.is_affine(block)]
        steps.append(Step(block, affine, [c for c in solved if c not in affine], checked, eigenvalue))
        conditions = [c for c in conditions if c not in checked]
        if solved:
            equations = {cell: [c for c in kept if c not in solved] for cell, kept in equations.items()}
    return steps[::-1]


def _merit(ground: Ground, recipe: Recipe, cell: int, equations: list[Constraint]) -> tuple[object, ...]:
    """The cell with the most is chosen last."""
    symbol, indices, outcome = ground.cells[cell]
    place = indices, outcome, cell
    if not equations:
        return (0, -ground.entries(cell), *place)
    if len(equations) == 1 and equations[0].subject and equations[0].subject[0] == cell and not recipe.priorities:
        return (9, 0, *place)
    affine = all(equation.degrees[cell] == 1 for equation in equations)
    if recipe.pencils and symbol.shape.count(1) == 1 and any(len(e.degrees) > 1 for e in equations):
        return (8, 0, *place)
    if recipe.scalars_last and affine and symbol.shape == SCALAR:
        return (7, 0, *place)
    if recipe.priorities:
        return (1, recipe.priorities[symbol] + 0.3 * affine, *place)
    return (1 + affine, ground.entries(cell) * (1 if affine or recipe.largest_last else -1), *place)


def _block(ground: Ground, recipe: Recipe, lead: int, equations: dict[int, list[Constraint]]) -> tuple[int, ...]:
    block, solved = [lead], list(equations[lead])
    if recipe.joined == "none" or not all(equation.degrees[lead] == 1 for equation in solved):
        return (lead,)
    if len(solved) == 1 and solved[0].subject and solved[0].subject[0] == lead:
        return (lead,)
    for cell in sorted(equations, key=lambda cell: -ground.entries(cell)):
        wanted = recipe.joined == "all" or ground.cells[cell][0].shape == SCALAR
        wanted = wanted and cell != lead and any(cell in equation.degrees for equation in solved)
        if wanted and all(equation.is_affine([*block, cell]) for equation in equations[cell]):
            block.append(cell)
            solved += equations[cell]
    return tuple(block)


def _eigenvalue(ground: Ground, lead: int, equations: dict[int, list[Constraint]]) -> int | None:
    """A scalar that multiplies the leading cell in an affine equation."""
    if ground.entries(lead) == 1:
        return None
    for equation in equations[lead]:
        for monomial in sorted(equation.monomials):
            if equation.degrees[lead] == 1 and lead in monomial:
                for cell in monomial:
                    if cell in equations and ground.cells[cell][0].shape == SCALAR and equation.degrees[cell] == 1:
                        return cell
    return None
