"""What is said of a step."""

from dataclasses import dataclass, field
from typing import Any

FAULTS = ("refuted", "ill-shaped")
ACCEPTED = ("proved", "assumed")
VERDICTS = ("proved", "conditional", "rounded", "tested", "assumed", "undecided", "unread", "refuted", "ill-shaped")


@dataclass(frozen=True)
class Verdict:
    verdict: str
    reason: str = ""
    read_as: str = ""
    """The step as it was understood, in LaTeX."""
    uses: tuple[str, ...] = ()
    """The facts and axioms that its proof rests on."""
    needs: tuple[str, ...] = ()
    """Standard hypotheses that the proof needs, and the text never stated."""
    side_conditions: tuple[str, ...] = ()
    """What must hold for the step to be defined, such as a divisor's not being zero."""
    counterexample: dict[str, Any] = field(default_factory=dict)
    suggestion: str = ""
    """A repair that has itself been proved."""

    def __bool__(self) -> bool:
        """True only if it is proved."""
        return self.verdict == "proved"
