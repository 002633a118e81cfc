"""Decides a statement under every reasonable reading of it."""

from dataclasses import dataclass

from ..latex.terms import relation_latex
from ..meaning.patterns import BrokenPattern
from ..meaning.statements import StatementReader
from ..meaning.trouble import IllShaped, Trouble
from ..syntax.tree import Span
from .context import Context, Fact, Question, Statement
from .judge import judge
from .verdicts import Verdict

_PREFERENCE = ("proved", "rounded", "conditional", "tested", "undecided", "unread", "refuted", "ill-shaped")


@dataclass(frozen=True)
class Decision:
    verdict: Verdict
    plan: tuple[bool, ...] = ()
    """The reading that it is about."""
    span: Span | None = None
    """The part at fault, if that is narrower than the step."""
    question: Question | None = None


def troubled(trouble: Trouble) -> Decision:
    name = (
        "ill-shaped"
        if isinstance(trouble, IllShaped)
        else "refuted"
        if isinstance(trouble, BrokenPattern)
        else "unread"
    )
    return Decision(Verdict(name, trouble.reason), span=trouble.span)


def decide(context: Context, statement: Statement) -> Decision:
    """The kindest verdict of any reading: a step is at fault only if it fails under them all."""

    def ask(reader: StatementReader) -> Question:
        return context.question(reader.relation(statement.left, statement.link), reader.presupposed)

    decisions = []
    for plan, outcome in context.readings(statement, ask):
        if isinstance(outcome, Trouble):
            decisions.append(troubled(outcome))
            continue
        verdict = judge(outcome, lenient=context.lenient, approximate=statement.link.relation == "≈")
        decisions.append(Decision(verdict, plan, None, outcome))
        if verdict:
            break
    return min(decisions, key=lambda decision: _PREFERENCE.index(decision.verdict.verdict))


def remember(context: Context, statement: Statement, decision: Decision, label: str) -> None:
    """Let later steps use a step that is proved. A refuted one never joins the facts."""
    if decision.verdict.verdict == "proved" and statement.link.relation != "≈":
        reader = context.reader(statement, decision.plan)
        relation = reader.relation(statement.left, statement.link)
        conditions = decision.verdict.side_conditions
        context.facts += [Fact(order, relation_latex(order)) for order in reader.presupposed]
        # With a side condition it says more than the other facts do, so instances must satisfy it too.
        context.facts.append(Fact(relation, label, derived=not conditions, side_conditions=conditions))
