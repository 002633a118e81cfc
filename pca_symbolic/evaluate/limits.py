"""The ways in which a computation gives up. Work is counted in operations, so that every machine stops alike."""

from dataclasses import dataclass

LARGEST_SIZE = 120
MOST_ENTRIES = 1_600
MOST_BITS = 20_000
MOST_TERMS = 20_000
MOST_CELLS = 400
MOST_CASES = 2_000
MOST_DERIVATIVES = 4
PRECISION = 256


class Undefined(Exception):
    """A term has no value on this instance, or none that can be certified. Another instance may do."""


class TooLarge(Exception):
    """No further instance is worth trying."""


@dataclass
class Budget:
    """An operation is about the work of evaluating one term on small rational matrices."""

    left: int
    spent: int = 0

    def spend(self, operations: int) -> None:
        self.spent += operations
        self.left -= operations
        if self.left < 0:
            raise TooLarge("the search for instances ran out of its budget")
