"""Whether a step that fails is a mistake, or rests on something that the text only says in words."""

from dataclasses import replace

from ..meaning.statements import StatementReader
from ..meaning.trouble import Trouble
from ..refute.examination import examine
from ..syntax import terms as t
from ..syntax import tree
from . import rounding
from .assumptions import introduced
from .claims import Decision
from .context import Context, Question, Statement
from .hypotheses import eigenpairs, symmetries
from .judge import conditional, quick_proof
from .repairs import edited
from .verdicts import Verdict

VERIFIED = ("proved", "conditional", "rounded")
_ALL_EDITS = "transposes coefficients powers indices"
_MOST_PROOFS = 6
_MOST_TRIES = 120
_MOST_QUICK_TRIES = 40


def repaired(
    context: Context,
    statement: Statement,
    decision: Decision,
    edits: str = _ALL_EDITS,
    *,
    thorough: bool = True,
    rescaling: bool = False,
) -> Decision | None:
    """The fault with a repair that is proved, if one edit makes one. With `rescaling`, a whole side's factor is no fault."""
    shape = decision.verdict.verdict == "ill-shaped"
    tries = proofs = 0
    for mended, part in edited(context, statement, "transposes" if shape else edits):

        def ask(reader: StatementReader, mended: Statement = mended) -> Question:
            return context.question(reader.relation(mended.left, mended.link), reader.presupposed)

        question = next((x for _, x in context.readings(mended, ask) if not isinstance(x, Trouble)), None)
        if question is None:
            continue
        question = question.plus(*symmetries(question)) if context.lenient else question
        tries += 1
        if tries > (_MOST_TRIES if thorough else _MOST_QUICK_TRIES) or proofs > _MOST_PROOFS:
            break
        if examine(question.hypotheses, question.claim, trials=1, shrink=False).counterexample:
            continue
        proofs += 1
        if (proof := quick_proof(question)) is not None:
            if rescaling and _is_overall(part, statement):
                return None
            needs = f"  (given that {'; '.join(proof.needs)})" * bool(proof.needs)
            verdict = replace(decision.verdict, suggestion=mended.latex + needs)
            return replace(decision, verdict=verdict, span=decision.span or part.span)
    return None


def _is_overall(part: tree.Node, statement: Statement) -> bool:
    def whole(side: tree.Node) -> list[tree.Node]:
        return [side, *whole(side.items[0])] if isinstance(side, tree.Bracket) else [side]

    return any(part is each for side in (statement.left, statement.link.right) for each in whole(side))


def confirmed(context: Context, statement: Statement, decision: Decision, edits: str, rescaling: bool = False) -> Decision:
    """The decision, with a fault withdrawn unless there is evidence that the author made one."""
    verdict, question = decision.verdict, decision.question
    if verdict.verdict == "ill-shaped":
        found = repaired(context, statement, decision) or _fits_after_one_transpose(context, statement, decision)
        return found or Decision(Verdict("undecided", f"no reading of the shapes fits: {verdict.reason}"), span=decision.span)
    if verdict.verdict != "refuted" or question is None:
        return decision
    free = [symbol for symbol in t.symbols(question.claim) if symbol.definition is None]
    if not free and not any(isinstance(part, t.Count) for part in t.subterms(question.claim)):
        return (edits and repaired(context, statement, decision, "coefficients transposes")) or decision
    if edits and not rounding.decimals(question.claim, 2) and not introduced(context, statement):
        if mended := _on_other_hypotheses(question):
            return replace(decision, verdict=replace(mended, read_as=verdict.read_as))
        if found := repaired(context, statement, decision, edits, rescaling=rescaling):
            return found
    reason = "it does not follow from what the text states in formulas, but no single slip explains that"
    return replace(decision, verdict=replace(verdict, verdict="undecided", reason=reason))


def _on_other_hypotheses(question: Question) -> Verdict | None:
    """Authors reuse λ for the eigenvalue, whatever its sign was as a multiplier."""
    if not (pairs := eigenpairs(question)):
        return None
    plain = tuple(fact for fact in question.facts if not t.symbols(fact.relation)[1:])
    return next(iter(conditional(replace(question, facts=plain, unstated=()), 2, pairs)), None)


def _fits_after_one_transpose(context: Context, statement: Statement, decision: Decision) -> Decision | None:
    """A definition has nothing to prove. Its shapes are at fault if a transpose mends them, and they are settled."""
    span = decision.span or (0, 0)
    for mended, part in edited(context, statement, "transposes"):

        def read(reader: StatementReader, mended: Statement = mended) -> t.Relation:
            return reader.define(mended.left, mended.link, anew=True) or reader.relation(mended.left, mended.link)

        inside = span[0] <= part.span[0] and part.span[1] <= span[1] and span != statement.link.span
        for _, outcome in context.readings(mended, read) if inside else ():
            if isinstance(outcome, t.Relation) and _settled(context, outcome):
                return replace(decision, verdict=replace(decision.verdict, reason=f"{decision.verdict.reason}; {mended.latex} would fit"))
    return None


def _settled(context: Context, relation: t.Relation) -> bool:
    """Whether each matrix and vector on the right has been used before, in a formula that fitted."""
    return all(context.vocabulary.entry_of(s) or s.shape == t.SCALAR for s in t.symbols(relation.right))
