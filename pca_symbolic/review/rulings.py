"""A verdict, with what later claims need to know of how it was reached."""

from dataclasses import asdict, dataclass, replace

from ..latex import tree
from ..latex.terms import relation_latex
from ..logic.decision import counterexample
from ..reading.facts import Fact
from .questions import Question
from .repairs import Repair
from .verdicts import Verdict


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
    note: str = ""


def ruled(verdict: str, reason: str, **more: object) -> Ruling:
    return Ruling(Verdict(verdict, reason), **more)  # type: ignore[arg-type]


def with_example(verdict: Verdict, question: Question) -> Verdict:
    found = counterexample(question.claim, question.hypotheses)
    return replace(verdict, read_as=relation_latex(question.claim), counterexample=asdict(found) if found else {})
