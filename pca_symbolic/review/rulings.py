"""A verdict, with what later claims need to know of how it was reached."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from ..latex import tree
from ..latex.terms import relation_latex
from ..logic.decision import counterexample, misranked
from ..reading.facts import Fact
from ..reading.repairs import Repair
from ..terms import terms as t
from .customs import looks
from .questions import Question
from .verdicts import FAULTS, Verdict

CARRIES_ON = "it carries on from a mistake that is reported above"


@dataclass(frozen=True)
class Ruling:
    verdict: Verdict
    marked: tree.Span | None = None
    """The part at fault, if that is narrower than the step."""
    grounds: tuple[Fact, ...] | None = None
    """What its proof uses, if later lines may use it in turn."""
    question: Question | None = None
    repair: Repair | None = None
    failed: bool = False
    """Whether it has a counterexample that only a misreading could excuse."""
    excused: bool = False
    """Whether a hypothesis that the text may mean would make it true as it stands."""
    guessed: bool = False
    """Whether it holds only because a name is taken to stand for just what makes it hold."""
    note: str = ""
    implied: frozenset[int] = frozenset()
    """The keys of the facts that its own notation implies."""

    def settled(self) -> "Ruling":
        """Without the working, which only the next rows of its chain may ask for."""
        if not (self.question or self.repair):
            return self
        implied = frozenset(x.key for x in self.question.reading.implied) if self.question else self.implied
        # The relations of its grounds are in the symbols of its own question, and mean nothing elsewhere.
        blank: dict[str, Any] = {
            "relation": t.Relation("=", t.ZERO, t.ZERO),
            "definition": None,
            "symbols": frozenset(),
        }
        grounds = self.grounds and tuple(replace(x, **blank) for x in self.grounds)
        return replace(self, marked=None, grounds=grounds, question=None, repair=None, implied=implied)


def ruled(verdict: str, reason: str, **more: object) -> Ruling:
    return Ruling(Verdict(verdict, reason), **more)  # type: ignore[arg-type]


def doubted(ruling: Ruling) -> Ruling:
    """For a finding that rests on a guess."""
    verdict = ruling.verdict
    return replace(ruling, verdict=replace(verdict, verdict="suspect")) if verdict.verdict in FAULTS else ruling


def between_problems(question: Question) -> Ruling | None:
    """A term or a sign was dropped from an objective, and the two problems no longer prefer the same points."""
    reading, (left, right) = question.reading, (set(t.symbols(side)) for side in t.children(question.claim))
    unknown = any(question.originals[x] in reading.vocabulary.atoms for x in left)
    if reading.presumed or reading.unmodelled[1:] or unknown or not right <= left:
        return None
    found = misranked(question.claim, question.hypotheses)
    reason, read_as = "the two problems prefer different points", relation_latex(question.claim)
    if found is None:
        return None
    return Ruling(Verdict("suspect", reason, read_as, counterexample=asdict(found), code="counterexample"))


def with_example(verdict: Verdict, question: Question) -> Verdict:
    # The values of other letters would only mislead.
    facts = [] if question.is_arithmetic else question.hypotheses
    members = (t.Ref(x) for x in t.symbols(question.claim) if not (x.definition or x.indices) and x.shape == t.SCALAR)
    # A reader would doubt one with -1 samples.
    counts = [t.Relation("=", x, t.TWO + t.ONE) for x in members if looks(x, "count")]
    found = (counterexample(question.claim, [*facts, *counts]) if counts else None) or counterexample(
        question.claim, facts
    )
    return replace(verdict, read_as=relation_latex(question.claim), counterexample=asdict(found) if found else {})
