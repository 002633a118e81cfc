"""Goes through a document in order, and gives each link of each chain a verdict."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..reading.meaning.trouble import Trouble
from ..reading.notes.passages import Directive, Formula, Note
from .agenda import DIRECTIVES, EndOfCase, Placed, SetToZero, Task, Unreadable, agenda
from .claims import Decision, decide, remember, troubled, undecided
from .context import Context
from .formulas import clauses_of
from .kinds import LOOKAHEAD
from .links import hypotheses
from .roles import Reviewer
from .scopes import Suppositions, is_update
from .steps import Step, step_at
from .verdicts import FAULTS, Verdict


def steps_of(note: Note, given: Sequence[Formula]) -> Iterator[Step]:
    entries = agenda((*(Directive("given", formula, 0) for formula in given), *note.passages))
    reviewer, suppositions = Reviewer(Context()), Suppositions()
    for place, entry in enumerate(entries):
        context = reviewer.context
        context.lenient = not (isinstance(entry, Directive) or (isinstance(entry, Task) and entry.role == "prove"))
        match entry:
            case Directive("reset"):
                reviewer, suppositions = Reviewer(Context()), Suppositions()
            case Directive():
                yield from _directive(context, entry)
            case Unreadable(formula, span, marked, reason):
                yield step_at(formula, span, Verdict("unread", reason), formula.latex[slice(*span)], marked)
            case SetToZero(line):
                reviewer.set_to_zero(line)
            case EndOfCase():
                suppositions.end()
            case Placed(hint, line, scope):
                earlier = list(context.facts)
                reviewer.take_hint(hint, line)
                suppositions.described(earlier, context.facts, scope)
            case Task(formula, statement, role):
                line = context.vocabulary.line = formula.extent(statement.link.span)[0].line
                label = f"{statement.latex} (line {line})"
                decision: Decision | None
                if role == "prove":
                    remember(context, statement, decision := decide(context, statement), label)
                    decision = reviewer.with_repair(statement, decision)
                else:
                    decision = reviewer.review(entry, entries[place + 1 : place + 2 * LOOKAHEAD], label)
                    if entry.hedged and decision and decision.verdict.verdict in FAULTS:
                        decision = undecided("it fails as it stands, but the text qualifies it")
                    elif role == "lone" and decision and decision.verdict.verdict == "refuted" and is_update(statement):
                        decision = undecided("it fails as an equation, but may give the symbol a new value")
                if decision is not None:
                    yield _step(
                        entry, suppositions.weighed(decision, statement, label, entry.scope, role == "constraint")
                    )


def _step(task: Task, decision: Decision) -> Step:
    """A step is on its own row. A fault in its left side, which may be on an earlier one, takes that in too."""
    statement, marked = task.statement, decision.span
    span, left = statement.link.span, statement.left.span
    own = left[1] <= span[0]
    if marked == (0, 0) or (marked and marked[0] < span[0] and not (own and left[0] <= marked[0])):
        marked = None
    if marked and marked[0] < span[0]:
        span = marked[0], span[1]
    return step_at(task.formula, span, decision.verdict, statement.latex, marked, decision.note)


def _directive(context: Context, directive: Directive) -> Iterator[Step]:
    formula = directive.argument
    whole = 0, len(formula.latex)
    context.vocabulary.line = directive.line
    try:
        if directive.word != "given" or formula.problem:
            reason = formula.problem or f"there is no directive {directive.word}; they are {', '.join(DIRECTIVES)}"
            step = step_at(formula, whole, Verdict("unread", reason), formula.latex)
            yield replace(step, line=directive.line, end_line=directive.line)
            context.incomplete = True
            return
        for statement in hypotheses(clauses_of(formula.latex)):
            context.give(statement, statement.latex + f" (line {directive.line})" * bool(directive.line))
    except Trouble as trouble:
        context.incomplete = True
        yield step_at(formula, whole, troubled(trouble).verdict, formula.latex, trouble.span)
