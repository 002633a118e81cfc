"""Lines that have no value on the data, such as a derivative of the Lagrangian, go to the checker."""

from collections.abc import Sequence
from functools import lru_cache

from ..limits import MAX_GENERAL_FORMULAS
from .statements import Statement

_GIVEN = (r"S \in \mathbb{R}^{p \times p}", "S = S^T")
_PASSED = ("proved", "conditional", "rounded", "assumed")
_FAILED = ("refuted", "ill-shaped")


def by_checker(statements: Sequence[Statement]) -> tuple[list[int], list[int]]:
    """The lines that are mistakes, and those that stay unsettled. No stage is ever reached by one of these lines."""
    lines: dict[str, int] = {}
    for statement in statements:
        lines.setdefault(" ".join(statement.formula.replace("$", " ").split()), statement.line)
    if not lines or len(lines) > MAX_GENERAL_FORMULAS:
        return [], list(lines.values())
    found = list(zip(lines.values(), _verdicts(tuple(lines)), strict=True))
    failed = [line for line, verdicts in found if verdicts.intersection(_FAILED)]
    return failed, [line for line, verdicts in found if not verdicts or verdicts.difference(_PASSED)]


@lru_cache(maxsize=1024)
def _verdicts(formulas: tuple[str, ...]) -> list[set[str]]:
    """Much of a class writes the same general lines."""
    from ....review.checking import check

    steps = check(text="".join(f"$${formula}$$\n\n" for formula in formulas), name="working.md", given=_GIVEN).steps
    return [{step.verdict for step in steps if step.line == 2 * k + 1} for k in range(len(formulas))]
