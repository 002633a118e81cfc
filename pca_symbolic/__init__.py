"""Exact principal component analysis: solve it, derive it, check it and grade it.

The names in `__all__` are the whole public surface. They load on first use, so that the command starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import InputError

if TYPE_CHECKING:
    from .review.checking import check
    from .review.fixes import Fix
    from .review.formulas import gradient, prove
    from .review.report import Report
    from .review.steps import Step
    from .review.verdicts import Verdict
    from .teaching.exercises.api import Exercises, exercise
    from .teaching.grading.api import Grades, Mark, check_answer, grade
    from .teaching.solution import Solution, solve
    from .theory.builder import Derivation
    from .theory.chapter import derive
    from .theory.ledger import StepError

__version__ = "0.1.0"

__all__ = [
    "Derivation",
    "Exercises",
    "Fix",
    "Grades",
    "InputError",
    "Mark",
    "Report",
    "Solution",
    "Step",
    "StepError",
    "Verdict",
    "check",
    "check_answer",
    "derive",
    "exercise",
    "grade",
    "gradient",
    "prove",
    "solve",
]

_HOMES = {
    "review.formulas": ("gradient", "prove"),
    "review.checking": ("check",),
    "review.fixes": ("Fix",),
    "review.report": ("Report",),
    "review.steps": ("Step",),
    "review.verdicts": ("Verdict",),
    "teaching.exercises.api": ("Exercises", "exercise"),
    "teaching.grading.api": ("Grades", "Mark", "check_answer", "grade"),
    "teaching.solution": ("Solution", "solve"),
    "theory.builder": ("Derivation",),
    "theory.ledger": ("StepError",),
    "theory.chapter": ("derive",),
}


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f".{home}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
