"""Why a formula has no meaning."""

from ...latex.tree import Node


class Trouble(Exception):
    def __init__(self, node: Node, reason: str) -> None:
        super().__init__(reason)
        self.span, self.reason = node.span, reason


class NotUnderstood(Trouble):
    pass


class IllShaped(Trouble):
    pass


class NeedsScalars(NotUnderstood):
    """It would be understood if its parts were numbers, as undeclared ones may well be."""
