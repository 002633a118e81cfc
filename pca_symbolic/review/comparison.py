"""Decides a step between optima, or up to a constant, by comparing the objectives.

That is valid only for one optimum on each side, taken over the same set, and a constant free of the variable.
"""

from contextlib import suppress
from dataclasses import replace

from ..latex import tree
from ..reading.meaning.names import spelled
from ..reading.meaning.statements import EQUALS, StatementReader
from ..reading.meaning.trouble import Trouble
from ..terms import terms as t
from .claims import Decision, assumed, decide, undecided
from .context import Context, Question
from .evidence import VERIFIED, confirmed
from .hypotheses import is_direction
from .judge import conditional, quick_proof
from .links import Statement
from .optima import directions, has_constant, is_only_added, is_optimiser, objectives, optima
from .verdicts import Verdict

_SAME_SET = "both optima are taken over the same set"


def compare_optima(context: Context, statement: Statement) -> Decision:
    sides = statement.left, statement.link.right
    if not any(map(has_constant, sides)) and not all(map(optima, sides)):
        return _one_optimum(context, statement)
    if obstacle := _obstacle(statement):
        return undecided(obstacle)
    decision = _by_objectives(context, statement)
    verdict = decision.verdict
    if verdict.verdict in VERIFIED and _sets_may_differ(statement):
        return replace(decision, verdict=replace(verdict, verdict="conditional", needs=(_SAME_SET, *verdict.needs)))
    return decision


def _one_optimum(context: Context, statement: Statement) -> Decision:
    """In "max f = g" the operator may govern the whole equation."""
    plain, right = objectives(statement), statement.link.right
    if optima(statement.left) and not spelled(right) and statement.link.relation in EQUALS:
        decision = decide(context, plain)
        if decision.verdict.verdict in VERIFIED:
            return replace(decision, note="this is an equality of the objectives, not of an optimum and an objective")
    with suppress(Trouble):
        context.reader(plain).read(plain.link.right if optima(right) else plain.left)
    return assumed("naming an optimum, which is not checked")


def _under(side: tree.Node) -> list[tree.Node]:
    return [part for optimum in optima(side) for part in optimum.under]


def _letters(side: tree.Node) -> set[str]:
    return {part.letter for under in _under(side) for part in tree.walk(under) if isinstance(part, tree.Name)}


def _directions(statement: Statement) -> set[int]:
    return {*directions(statement.left), *directions(statement.link.right)}


def _obstacle(statement: Statement) -> str:
    sides = statement.left, statement.link.right
    values = not any(is_optimiser(side) or has_constant(side) for side in sides)
    if statement.link.relation not in (*EQUALS, *"≤≥" * values):
        return f"{statement.link.relation} cannot be decided by comparing the objectives"
    for side in sides:
        if any(map(is_optimiser, optima(side))) and not is_optimiser(side):
            return "an optimiser inside an expression cannot be compared by its objective"
        if not is_only_added(side):
            return "an unnamed constant is understood only as a term that is added"
    for first, *inner in filter(None, map(optima, sides)):
        bodies = [optimum.body for optimum in (first, *inner)]
        if any(optimum is not body or optimum.kind != first.kind for optimum, body in zip(inner, bodies, strict=False)):
            return "a side with several optima cannot be compared by its objectives"
    left, right = map(_letters, sides)
    if left and right and not left & right:
        return "the two optima are taken over different variables"
    ways = _directions(statement)
    if not all(map(is_optimiser, sides)) and (len(ways) > 1 or 0 in ways or any(map(is_optimiser, sides))):
        return "the two optima cannot be compared by their objectives"
    return ""


def _sets_may_differ(statement: Statement) -> bool:
    """A bare operator repeats the one before it."""
    left, right = (set(_under(side)) for side in (statement.left, statement.link.right))
    return bool(left and right) and left != right


def _by_objectives(context: Context, statement: Statement) -> Decision:
    sides, plain = (statement.left, statement.link.right), objectives(statement)
    optimisers, constants = all(map(is_optimiser, sides)), list(map(has_constant, sides))
    opposed = len(_directions(statement)) > 1
    decision = decide(context, plain)
    if decision.verdict.verdict in VERIFIED:
        reason = "the objective is the same, but one side maximises it and the other minimises it"
        return Decision(Verdict("refuted", reason), span=sides[1].span) if opposed else decision
    if (optimisers or any(constants)) and (found := _same_optimisers(context, statement)):
        return found
    exact = not (opposed or optimisers or any(constants))
    return confirmed(context, plain, decision, "transposes" + " coefficients powers" * exact, rescaling=True)


def _same_optimisers(context: Context, statement: Statement) -> Decision | None:
    def ask(reader: StatementReader) -> tuple[list[t.Symbol], list[Question]]:
        variables = _variables(reader, statement)
        return variables, [context.question(claim) for claim in _up_to_a_constant(reader, statement, variables)]

    variables, questions = next((x for _, x in context.readings(statement, ask) if isinstance(x, tuple)), ([], []))
    if not variables:
        return None
    verdict = next((proof for proof in map(quick_proof, questions) if proof is not None), None)
    verdict = verdict if verdict is not None else next(iter(conditional(questions[0], 2)), None)
    if verdict is None:
        return None
    names = ", ".join(symbol.name for symbol in variables)
    reason = f"as functions of {names}, the objectives differ by a constant, or a positive factor"
    return Decision(replace(verdict, reason="; ".join(filter(None, [reason, verdict.reason]))))


def _variables(reader: StatementReader, statement: Statement) -> list[t.Symbol]:
    """What the objectives are functions of. Empty if that is not clear."""
    plain, sides = objectives(statement), (statement.left, statement.link.right)
    vocabulary = reader.vocabulary
    claim = reader.relation(plain.left, plain.link)
    under = [part for side in sides for part in _under(side)]
    written = [reader.read(part) for part in under if spelled(part)]
    if written:
        named = [x.symbol for x in written if isinstance(x, t.Ref) and not x.indices]
        free = len(named) == len(written) and not any(map(vocabulary.definition, named))
        return list(dict.fromkeys(named)) if free else []
    parts = [chain.first for chain in under if isinstance(chain, tree.Chain) and chain.first]
    symbols = vocabulary.reached(*map(reader.read, parts)) or vocabulary.reached(claim)
    symbols = [s for s in symbols if s.shape != t.SCALAR and not s.indices and not vocabulary.definition(s)]
    # Of the unnamed variables, only one can be meant: with the data at zero, the "constant" would be anything.
    symbols = sorted(symbols, key=lambda symbol: (is_direction(symbol), symbol.shape.count(1)))[-1:]
    # A term without the variable would have gone into the constant.
    pairs = list(zip(sides, (claim.left, claim.right), strict=True))
    for value in [value for side, value in pairs if has_constant(side)] or [claim.left, claim.right]:
        terms = (vocabulary.reached(term) for term in _summands(value))
        if all(set(symbols) <= set(reached) for reached in terms if reached):
            return symbols
    return []


def _summands(term: t.Term) -> list[t.Term]:
    return [part for child in t.children(term) for part in _summands(child)] if isinstance(term, t.Add) else [term]


def _up_to_a_constant(reader: StatementReader, statement: Statement, variables: list[t.Symbol]) -> list[t.Relation]:
    """Claims, any of which shows that the two objectives have the same optimisers.

    The gap between them is constant if it keeps the value that it has where the variables are zero.
    """
    plain = objectives(statement)
    claim = reader.relation(plain.left, plain.link)
    scales: list[t.Term] = [t.ONE]
    if is_optimiser(statement.left) and is_optimiser(statement.link.right):
        sign = t.ONE if len(_directions(statement)) == 1 else t.MINUS_ONE
        counts = list(dict.fromkeys(part for part in t.subterms(claim) if isinstance(part, t.Count)))[:1]
        sizes = [t.ONE, t.TWO, t.HALF, *counts, *(t.Raised(count, t.MINUS_ONE) for count in counts)]
        scales = [t.Multiply(sign, size) for size in sizes]
    origin = tuple((symbol, t.filled(symbol.shape)) for symbol in variables)
    gaps = [t.minus(claim.left, t.Multiply(scale, claim.right)) for scale in scales]
    return [t.Relation("=", gap, t.At(gap, origin)) for gap in gaps]
