"""Exact, worked, typeset principal component analysis.

The names in `__all__` are the whole public surface. They load on first use, so that the command starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import InputError

if TYPE_CHECKING:
    from .checking.formulas import gradient, prove
    from .checking.report import Report, check
    from .checking.steps import Step
    from .checking.verdicts import Verdict
    from .teaching.solution import Solution, solve
    from .theory.builder import Derivation, StepError
    from .theory.chapter import derive

__all__ = [
    "Derivation",
    "InputError",
    "Report",
    "Solution",
    "Step",
    "StepError",
    "Verdict",
    "check",
    "derive",
    "gradient",
    "prove",
    "solve",
]

_HOMES = {
    "Derivation": "theory.builder",
    "StepError": "theory.builder",
    "derive": "theory.chapter",
    "Report": "checking.report",
    "Solution": "teaching.solution",
    "Step": "checking.steps",
    "Verdict": "checking.verdicts",
    "check": "checking.report",
    "gradient": "checking.formulas",
    "prove": "checking.formulas",
    "solve": "teaching.solution",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
