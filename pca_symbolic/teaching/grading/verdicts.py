"""What is decided about one answer, and what a student's earlier answers lend to the later ones."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, cmp_to_key

from ...numbers.reals import Real, sign
from ..questions import Question
from .answers import Answer
from .entries import Entry, Leeway
from .key import Key
from .subspaces import Vector

VERDICTS = ("correct", "follow-through", "partly", "wrong", "unread", "blank")
SLIPS = ((Leeway.FEW_DIGITS, "too-few-digits"), (Leeway.LAST_PLACE, "rounding"))


@dataclass(frozen=True)
class Decision:
    verdict: str
    diagnosis: tuple[str, ...] = ()
    followed: str = ""
    """The kind of the student's own answer that it is right for."""
    reason: str = ""
    """Why it is unread, as a key of the catalogue."""
    quoted: str = ""
    """The text that the reason points at."""
    wrong_entries: tuple[int, ...] = ()
    flipped: bool = False
    """Whether the student's own axis has the other sign than the key's."""
    impossible: bool = False
    """Whether it follows through to values that no data can have."""


def right(followed: str) -> Decision:
    return Decision("follow-through" if followed else "correct", followed=followed)


def nearly(entries: Sequence[Entry]) -> Decision:
    noisy = any(sign(entry.noise) for entry in entries)
    return Decision("unread", reason="floating-point" if noisy else "unfinished-arithmetic")


def matches(entries: Sequence[Entry], values: Vector, leeway: Leeway = Leeway.WRITTEN) -> bool:
    return all(entry.stands_for(value, leeway) for entry, value in zip(entries, values, strict=True))


def descending(values: Vector) -> list[int]:
    """The positions of the values, from the largest."""

    def compared(i: int, j: int) -> int:
        return sign(values[j] - values[i])

    return sorted(range(len(values)), key=cmp_to_key(compared))


@dataclass
class Work:
    """One student's answers so far: those that were read, and are of the right size."""

    key: Key
    answers: dict[Question, Answer] = field(default_factory=dict)
    decisions: dict[Question, Decision] = field(default_factory=dict)

    def values(self, kind: str, component: int = 0) -> list[Real] | None:
        answer = self.answers.get(Question(kind, component))
        return [entry.value for entry in answer.entries] if answer else None

    @cached_property
    def keys(self) -> list[tuple[str, Key]]:
        """The key, and that of the student's own covariance if it differs. Ask once the covariance is marked."""
        own = self.values("covariance")
        differs = own and any(sign(a - b) for a, b in zip(own, self.key.matrix, strict=True))
        followed = self.key.of_matrix(own) if own and differs else None
        return [("", self.key), ("covariance", followed)] if followed else [("", self.key)]
