"""Decides a statement under every reasonable reading of it."""

from dataclasses import dataclass, replace

from ..kernel.theorem import Theorem
from ..latex import tree
from ..latex.terms import relation_latex
from ..logic.prover import prove
from ..reading.meaning.indices import product
from ..reading.meaning.patterns import BrokenPattern
from ..reading.meaning.statements import StatementReader
from ..reading.meaning.trouble import IllShaped, NotUnderstood, Trouble
from ..terms import terms as t
from .context import Context, Fact, Question, presupposition
from .judge import judge
from .links import Statement
from .verdicts import Verdict

_PREFERENCE = ("proved", "rounded", "conditional", "tested", "undecided", "unread", "refuted", "ill-shaped")


@dataclass(frozen=True)
class Decision:
    verdict: Verdict
    plan: tuple[bool, ...] = ()
    """The reading that it is about."""
    span: tree.Span | None = None
    """The part at fault, if that is narrower than the step."""
    question: Question | None = None
    note: str = ""


def assumed(what: str) -> Decision:
    return Decision(Verdict("assumed", f"taken as {what}"))


def undecided(why: str) -> Decision:
    return Decision(Verdict("undecided", why))


def troubled(trouble: Trouble) -> Decision:
    name = (
        "ill-shaped"
        if isinstance(trouble, IllShaped)
        else "refuted"
        if isinstance(trouble, BrokenPattern)
        else "unread"
    )
    return Decision(Verdict(name, trouble.reason), span=trouble.span)


def _for_all(context: Context, statement: Statement, question: Question) -> Question:
    """What is known of one w is no help with a claim about every w."""
    bound = context.quantified(statement)
    if any(context.vocabulary.definition(symbol) for symbol in bound):
        raise NotUnderstood(statement.link, "a symbol that has a definition cannot stand for all values")
    names = {symbol.name for symbol in bound}
    facts = tuple(fact for fact in question.facts if names.isdisjoint(s.name for s in t.symbols(fact.relation)))
    return question if len(facts) == len(question.facts) else replace(question, facts=facts, complete=False)


def decide(context: Context, statement: Statement, standard: bool = True) -> Decision:
    """The kindest verdict of any reading: a step is at fault only if it fails under them all.

    Without `standard`, the only unstated hypotheses that are tried are symmetry and stationarity.
    """

    presumed: list[str] = []

    def ask(reader: StatementReader) -> Question:
        claim = reader.relation(statement.left, statement.link)
        presumed[:] = dict.fromkeys(reader.presumed)
        for name, order in () if context.lenient else reader.required:
            bounds = context.question(order)
            if not isinstance(prove(bounds.hypotheses, bounds.claim, 60), Theorem):
                raise NotUnderstood(
                    statement.link, f"{name} is defined this far only if {relation_latex(bounds.claim)}"
                )
        if reader.guards:
            never = context.question(t.Relation("=", product(reader.guards), t.ZERO))
            if isinstance(prove([], never.claim, 60), Theorem):
                raise NotUnderstood(statement.link, "no indices meet all the conditions beside it")
        return _for_all(context, statement, context.question(claim, reader.presupposed))

    decisions = []
    for plan, outcome in context.readings(statement, ask):
        if isinstance(outcome, Trouble):
            decisions.append(troubled(outcome))
            continue
        verdict = judge(outcome, lenient=context.lenient, standard=standard, approximate=statement.link.relation == "≈")
        if presumed and verdict.verdict in ("proved", "conditional"):
            verdict = replace(verdict, verdict="conditional", needs=(*presumed, *verdict.needs))
        decisions.append(Decision(verdict, plan, None, outcome))
        if verdict:
            break
    # That a less likely reading has no meaning is no reason to doubt a likelier one.
    if any(decision.question for decision in decisions):
        decisions = [decision for decision in decisions if decision.question]
    return min(decisions, key=lambda decision: _PREFERENCE.index(decision.verdict.verdict))


def remember(context: Context, statement: Statement, decision: Decision, label: str) -> None:
    """Let later steps use a step that is proved. A refuted one never joins the facts."""
    verdict = decision.verdict
    if verdict.verdict not in ("proved", "conditional")[: 1 + context.lenient] or statement.link.relation == "≈":
        return
    reader = context.reader(statement, decision.plan)
    relation = reader.relation(statement.left, statement.link)
    context.facts += [presupposition(order) for order in reader.presupposed]
    if (
        "layout" in reader.choices.asked[: len(decision.plan)]
        and context.lenient
        and isinstance(statement.left, tree.Derivative)
    ):
        context.vocabulary.row_gradients ^= decision.plan[reader.choices.asked.index("layout")]
    # With a condition it says more than the other facts do, so instances must satisfy it too. An identity says nothing.
    derived = not verdict.side_conditions and not verdict.needs
    if verdict.uses or not derived or not context.lenient:
        context.facts.append(Fact(relation, label, derived, verdict.needs, verdict.side_conditions))
