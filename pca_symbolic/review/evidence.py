"""Whether a step that fails is a mistake, or rests on something that the text only says in words."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from ..evaluate.examination import examine
from ..latex import tree
from ..reading.meaning.names import spelled
from ..reading.meaning.sizes import is_unknown
from ..reading.meaning.statements import StatementReader
from ..reading.meaning.trouble import IllShaped, Trouble
from ..terms import terms as t
from . import rounding
from .assumptions import introduced
from .claims import Decision
from .context import Context, Fact, Question
from .hypotheses import customary, eigenpairs, symmetries
from .judge import conditional, judge, quick_proof
from .links import Statement
from .repairs import edited
from .verdicts import Verdict

VERIFIED = ("proved", "conditional", "rounded")
_ALL_EDITS = "transposes coefficients powers indices orders"
_MOST_TRANSPOSES = 3
_MOST_PROOFS = 3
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
    """The fault with a proved repair, if one edit makes one. With `rescaling`, a whole side's factor is no fault."""
    shape = decision.verdict.verdict == "ill-shaped"
    tries, proofs, likely = 0, 0, symmetries
    if context.lenient and decision.question and edits != "coefficients":
        # A repair may lean on what the letters suggest, as long as the step itself fails even then.
        generous = decision.question.plus(*customary(decision.question))
        likely = (
            customary if examine(generous.hypotheses, generous.claim, trials=2, shrink=False).counterexample else likely
        )
    for mended, part in edited(context, statement, "transposes orders" if shape else edits):

        def ask(reader: StatementReader, mended: Statement = mended) -> Question:
            return context.question(reader.relation(mended.left, mended.link), reader.presupposed)

        question = next((x for _, x in context.readings(mended, ask) if not isinstance(x, Trouble)), None)
        if question is None:
            continue
        question = question.plus(*likely(question)) if context.lenient else question
        tries += 1
        if tries > (_MOST_TRIES if thorough else _MOST_QUICK_TRIES) or proofs > _MOST_PROOFS:
            break
        seen = examine(question.hypotheses, question.claim, trials=2, shrink=False)
        if seen.counterexample or seen.doubted:
            continue
        proofs += 1
        if (proof := quick_proof(question, seen)) is not None:
            if rescaling and _is_overall(part, statement):
                return None
            if context.lenient and _is_divisor(part, statement):
                drift = f"it holds with the other divisor: {mended.latex}"
                return Decision(
                    Verdict("undecided", "it mixes the divisors n and n - 1"), question=decision.question, note=drift
                )
            needs = f"  (given that {'; '.join(proof.needs)})" * bool(proof.needs)
            verdict = replace(decision.verdict, suggestion=mended.latex + needs)
            return replace(decision, verdict=verdict, span=decision.span or part.span)
    return None


def _is_divisor(part: tree.Node, statement: Statement) -> bool:
    parts = (*tree.walk(statement.left), *tree.walk(statement.link))
    return any(
        isinstance(x, tree.Quotient) and x.bottom is part and not isinstance(part, tree.Bracket) for x in parts
    ) and any(getattr(x, "letter", "") in ("n", "N", "m") for x in tree.walk(part))


def hidden_slip(context: Context, statement: Statement, decision: Decision) -> Decision | None:
    """A hypothesis that makes a term vanish would excuse any sign or factor on that term. A repair is likelier."""
    question, sweeping = (
        decision.question,
        ("an orthogonal pair", "centred data", "a centred variable", "orthonormal rows"),
    )
    if question is None or not any(need.startswith(sweeping) for need in decision.verdict.needs):
        return None
    found = examine(question.hypotheses, question.claim, trials=2).counterexample
    if found is None or statement.link.relation != "=":
        return None
    verdict = Verdict("refuted", "the two sides differ", decision.verdict.read_as, counterexample=asdict(found))
    return repaired(context, statement, replace(decision, verdict=verdict), "coefficients powers")


def with_converse(
    context: Context, decision: Decision, statement: Statement, premises: Sequence[Fact], equivalents: Sequence[Fact]
) -> Decision:
    """The decision on what follows "⇔", once the way back to its premises has been tried without them."""
    others = [fact for fact in context.facts if not fact.derived and not any(fact is own for own in equivalents)]
    conclusion = context.reader(statement, decision.plan).relation(statement.left, statement.link)
    with context.only([*others, Fact(conclusion, statement.latex)]):
        questions = [context.question(premise.relation) for premise in premises]
    back = {judge(question, lenient=True, standard=False).verdict for question in questions}
    if "refuted" in back:
        reason = "it follows from what stands before it, but the way back does not follow from what the text states"
        return replace(decision, verdict=Verdict("undecided", reason, decision.verdict.read_as))
    return decision if back and back <= set(VERIFIED) else replace(decision, note="of ⇔, only ⇒ is proved")


def _is_overall(part: tree.Node, statement: Statement) -> bool:
    def whole(side: tree.Node) -> list[tree.Node]:
        return [side, *whole(side.items[0])] if isinstance(side, tree.Bracket) else [side]

    return any(part is each for side in (statement.left, statement.link.right) for each in whole(side))


def confirmed(
    context: Context, statement: Statement, decision: Decision, edits: str, rescaling: bool = False
) -> Decision:
    """The decision, with a fault withdrawn unless there is evidence that the author made one."""
    verdict, question = decision.verdict, decision.question
    if verdict.verdict == "ill-shaped":
        found = repaired(context, statement, decision) or _misfit(context, statement, decision)
        return found or Decision(
            Verdict("undecided", f"no reading of the shapes fits: {verdict.reason}"), span=decision.span
        )
    if verdict.verdict != "refuted" or question is None:
        return decision
    free = [symbol for symbol in t.symbols(question.claim) if symbol.definition is None]
    if not free and not any(isinstance(part, t.Count | t.Indicator) for part in t.subterms(question.claim)):
        return (edits and repaired(context, statement, decision, "coefficients transposes")) or decision
    if edits and not rounding.decimals(question.claim, 2) and not introduced(context, statement):
        for mended in (*_if_square(context, statement), *_on_other_hypotheses(question)):
            return replace(decision, verdict=replace(mended, read_as=verdict.read_as))
        if found := repaired(context, statement, decision, edits, rescaling=rescaling):
            return found
    reason = "it does not follow from what the text states in formulas, but no single slip explains that"
    return replace(decision, verdict=replace(verdict, verdict="undecided", reason=reason))


def _if_square(context: Context, statement: Statement) -> list[Verdict]:
    """A matrix whose sizes the text never gave may well be square."""

    def ask(reader: StatementReader) -> tuple[list[str], Question]:
        claim = reader.relation(statement.left, statement.link)
        shapes = {symbol: reader.sizes.shape(symbol.shape) for symbol in context.vocabulary.reached(claim)}
        loose = [s for s, (a, b) in shapes.items() if a != b and 1 not in (a, b) and (is_unknown(a) or is_unknown(b))]
        names = [
            f"{s.name} is square" for s in loose if not any(x in s.name for x in "XYZ") and reader.sizes.unify(*s.shape)
        ]
        return names, context.question(claim, reader.presupposed)

    names, question = next((x for _, x in context.readings(statement, ask) if isinstance(x, tuple)), ([], None))
    verdict = judge(question, lenient=True) if names and question else None
    if verdict is None or verdict.verdict not in VERIFIED:
        return []
    return [replace(verdict, verdict="conditional", needs=(*names, *verdict.needs))]


def _on_other_hypotheses(question: Question) -> list[Verdict]:
    """Authors reuse λ for the eigenvalue, whatever its sign was as a multiplier."""
    if not (pairs := eigenpairs(question)):
        return []
    plain = tuple(fact for fact in question.facts if not t.symbols(fact.relation)[1:])
    return conditional(replace(question, facts=plain, unstated=()), 2, pairs)


def _misfit(context: Context, statement: Statement, decision: Decision) -> Decision | None:
    """With no repair to prove, shapes are at fault if transposes mend them, and earlier formulas have settled them."""
    mended = _fitted(context, statement, decision.span or (0, 0), _MOST_TRANSPOSES)
    if mended is None:
        return None
    return replace(
        decision, verdict=replace(decision.verdict, reason=f"{decision.verdict.reason}; {mended.latex} would fit")
    )


def _fitted(context: Context, statement: Statement, span: tree.Span, most: int) -> Statement | None:
    for mended, part in edited(context, statement, "transposes") if most and span != statement.link.span else ():

        def read(reader: StatementReader, mended: Statement = mended) -> t.Relation:
            return reader.define(mended.left, mended.link, anew=True) or reader.relation(mended.left, mended.link)

        single = spelled(part.base if isinstance(part, tree.Transpose) else part)
        if not (single and span[0] <= part.span[0] and part.span[1] <= span[1]):
            continue
        outcome = next(context.readings(mended, read))[1]
        if isinstance(outcome, t.Relation):
            if all(s in context.mentioned or s.shape == t.SCALAR for s in t.symbols(outcome.right)):
                return mended
        elif isinstance(outcome, IllShaped) and outcome.span[0] >= span[1]:
            further = _fitted(context, mended, outcome.span, most - 1)
            if further is not None:
                return further
    return None
