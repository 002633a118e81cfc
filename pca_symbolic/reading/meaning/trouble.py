"""Why a formula has no meaning."""

from ...latex.tree import Node
from ...terms.terms import Symbol


class Trouble(Exception):
    asked: frozenset[str] = frozenset()
    """The choices between readings that were made on the way."""

    def __init__(self, node: Node, reason: str) -> None:
        super().__init__(reason)
        self.span, self.reason = node.span, reason


class NotUnderstood(Trouble):
    pass


class IllShaped(Trouble):
    symbols: tuple[Symbol, ...] = ()
    """Those of the parts that clash."""
    kinds_differ = False
    """Whether the clash is between kinds, such as a scalar and a matrix, and not only between sizes."""
    after_a_column = False
    """Whether it is a product of a column and a factor with many rows."""
    fits_by_entries = False
    """Whether it adds a number to a vector, or divides by a vector or takes its power, as array languages allow."""
    of_an_instance = False
    """Whether one part has numbers for sizes, and another letters. Those may have these values, or cells be blocks."""


class NotReal(NotUnderstood):
    def __init__(self, node: Node, name: str) -> None:
        super().__init__(node, f"{name} is complex, and only real numbers are understood")
