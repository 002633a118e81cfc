"""The theory of PCA, one derivation a module, and the pieces to derive a problem of your own in the same way.

The names in `__all__` are public. They load on first use, so that the command starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .problems import Problem
    from .symbols import definite, dot, equal, matrix, scalar, size, squared, symmetric, vector

__all__ = ["Problem", "definite", "dot", "equal", "matrix", "scalar", "size", "squared", "symmetric", "vector"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(".problems" if name == "Problem" else ".symbols", __name__), name)
