"""Why a formula has no meaning."""

from ..syntax.tree import Node


class Trouble(Exception):
    def __init__(self, node: Node, reason: str) -> None:
        super().__init__(reason)
        self.span, self.reason = node.span, reason


class NotUnderstood(Trouble):
    pass


class IllShaped(Trouble):
    pass
