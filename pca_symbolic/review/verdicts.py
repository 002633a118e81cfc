"""What is said of a step."""

from dataclasses import dataclass, field
from typing import Any

from ..kernel.theorem import Theorem

FAULTS = ("refuted", "ill-shaped")
FINDINGS = (*FAULTS, "suspect")
VERIFIED = ("proved", "conditional", "rounded")
ACCEPTED = ("proved", "assumed")
VERDICTS = (*VERIFIED, "tested", "assumed", "undecided", "unread", "suspect", *FAULTS)
"""From the best to the worst."""

MEANINGS = {
    "proved": "holds in every dimension",
    "conditional": "proved, but from more than the text states there",
    "rounded": "the numbers agree only to the digits written",
    "tested": "not proved, but held on random instances",
    "assumed": "taken as a definition, a constraint or a condition",
    "undecided": "read, but neither proved nor testable",
    "unread": "not understood, so not checked",
    "suspect": "a counterexample breaks it, unless it was misread",
    "refuted": "a counterexample breaks it",
    "ill-shaped": "the sizes do not fit",
}
CODES = {
    "missing-transpose": "A transpose is missing.",
    "extra-transpose": "A transpose is there that should not be, or is on the wrong factor.",
    "wrong-sign": "A term has the wrong sign.",
    "wrong-factor": "A factor is missing, stray or wrong.",
    "wrong-power": "A square or an inverse is missing or stray.",
    "wrong-index": "An index is wrong.",
    "wrong-order": "Two factors are in the wrong order.",
    "wrong-direction": "A maximum stands for a minimum, or the reverse.",
    "arithmetic": "Two numbers differ.",
    "counterexample": "The step fails on an instance, and no single edit mends it.",
    "shape-clash": "The sizes do not fit.",
    "mixed-convention": "The step holds only if notation is read otherwise than in the rest of its section.",
    "converse-fails": "An equivalence holds in one direction only.",
    "broken-pattern": "An entry breaks the pattern of a matrix with dots.",
    "bare-mean": "A mean is given as a plain sum.",
    "idle-index": "A sum runs over an index that its terms do not have.",
    "miscopied": "A long part differs by one edit from the same part in the formulas around it.",
    "unbalanced-bracket": "A round bracket of a display has no partner.",
}


@dataclass(frozen=True)
class Verdict:
    verdict: str
    reason: str = ""
    read_as: str = ""
    """The step as it was understood, in LaTeX."""
    uses: tuple[str, ...] = ()
    """The facts and axioms that its proof rests on."""
    needs: tuple[str, ...] = ()
    """What else the proof leans on: hypotheses that the text does not state there, and lines that are not proved."""
    side_conditions: tuple[str, ...] = ()
    """What must hold for the step to be defined, such as a divisor's not being zero."""
    counterexample: dict[str, Any] = field(default_factory=dict)
    suggestion: str = ""
    """A repair that has itself been proved."""
    code: str = ""
    """The kind of a finding."""
    readings: tuple[str, ...] = ()
    """How notation with two meanings was read."""
    _theorem: Theorem | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.verdict == "proved" and (self.needs or not isinstance(self._theorem, Theorem)):
            raise TypeError("a step is proved only by a theorem of the kernel that needs nothing more")

    def __bool__(self) -> bool:
        """True only if it is proved."""
        return self.verdict == "proved"
