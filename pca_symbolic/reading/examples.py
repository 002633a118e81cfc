"""Worked examples: which symbols have numbers, and what a line in numbers is for."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from ..latex import tree
from ..terms import terms as t
from .chains import Task
from .facts import Fact
from .interpretation import reader_for, symbols_in
from .links import Statement, normal_moments
from .meaning.names import letter_of, names_in, spelled
from .meaning.trouble import Trouble
from .state import State


def is_numeric(node: tree.Node) -> bool:
    return not names_in(node)


def moment_claims(state: State, task: Task) -> list[Statement]:
    """What ``y ∼ N(m, V)`` claims of a variable that the text has made from others."""
    left = task.statement.left
    compound = isinstance(left, tree.Addition | tree.Product | tree.Quotient) and task.position != "later"
    made = state.definition_of(state.subject(task.statement)) if spelled(left) else compound
    moments = normal_moments(task.statement) if made else []
    conditional = moments and any(isinstance(x, tree.Conditioned) for x in (*tree.walk(left), moments[0].link.right))
    return [] if conditional else moments


def is_to_solve(statement: Statement) -> bool:
    """Whether a column of unknowns, or a multiple of it, is set equal to numbers or to sums of its own entries."""
    for side, other in (statement.left, statement.link.right), (statement.link.right, statement.left):
        *scale, column = tree.factors(side)
        plain = all(isinstance(x, tree.Number) for x in scale) and isinstance(column, tree.Matrix)
        if plain and all(map(spelled, column.parts)) and set(names_in(other)) <= set(column.parts):
            return True
    return False


def is_computed(state: State, fact: Fact) -> bool:
    """Whether it defines a symbol from others, which all have values."""
    return bool(t.symbols(fact.relation.right)) and is_known(state, fact.relation.right)


def is_given(fact: Fact | None) -> bool:
    """Whether it gives a symbol numbers that leave nothing to work out."""
    value = fact and fact.relation.right
    value = value.body if isinstance(value, t.Transposed) else value
    parts = t.subterms(value) if isinstance(value, t.Explicit | t.Constant) else None
    return parts is not None and not any(isinstance(x, t.Ref | t.Add) for x in parts)


def sample_count(state: State, statement: Statement) -> Statement | None:
    """The value of an n that divides XᵀX or X Xᵀ, if X is written out and n is not given."""
    for factors in (x.factors for x in tree.walk(statement.chains[0]) if isinstance(x, tree.Product)):
        counts = [x for part in factors if isinstance(part, tree.Quotient) for x in names_in(part.bottom)]
        if len(counts) != 1 or letter_of(counts[0]) not in ("n", "N", "m"):
            continue
        if any(map(state.definition_of, symbols_in(state.vocabulary, *counts))):
            continue
        for a, b in pairwise(factors):
            if tree.Transpose(a) == b or tree.Transpose(b) == a:
                with suppress(Trouble):
                    reader = reader_for(state.vocabulary, statement)
                    if isinstance(size := reader.shape(reader.read(a))[1], int) and size > 1:
                        return Statement(counts[0], tree.Link("=", tree.Number(str(size))))
    return None


def is_known(state: State, term: t.Term) -> bool:
    return all(state.definition_of(symbol) for symbol in state.vocabulary.reached(term))


def has_figures(statement: Statement) -> bool:
    """Whether it could be part of a worked example."""
    cells = [
        cell
        for x in tree.walk(statement.link)
        if isinstance(x, tree.Matrix | tree.Bracket) and x.parts[1:]
        for cell in x.parts
    ]
    figures = (x for x in (statement.link.right, *cells) if is_numeric(x))
    return any(isinstance(x, tree.Number) and x.text not in "01" for figure in figures for x in tree.walk(figure))


def in_percent(task: Task) -> Statement:
    """In ``0.8 × 100 = 80%`` and ``70 + 10 = 80%``, the sign names the unit, and divides nothing."""
    statement, right = task.statement, task.statement.link.right

    def is_percent(node: tree.Node) -> bool:
        return isinstance(node, tree.Quotient) and "%" in task.formula.latex[slice(*node.span)].rstrip()[-3:]

    parts, hundred = tree.walk(statement.left), tree.Number("100")
    ends_so = any(is_percent(x.right) for x in task.following[-1:]) and not spelled(statement.left)
    if isinstance(right, tree.Times) and right.right == hundred and ends_so and hundred not in parts:
        return replace(statement, link=replace(statement.link, right=right.left))
    scaled = any(isinstance(x, tree.Times | tree.Product) and hundred in x.parts for x in parts)
    terms = [getattr(x, "body", x) for x in statement.left.parts] if isinstance(statement.left, tree.Addition) else []
    scaled |= any(isinstance(x, tree.Number) and float(x.text) > 1 for x in terms)
    if isinstance(right, tree.Quotient) and is_percent(right) and scaled and not any(map(is_percent, parts)):
        return replace(statement, link=replace(statement.link, right=right.top))
    if isinstance(right, tree.Quotient) and is_percent(right) and getattr(right.top, "text", "").isdecimal():
        # A whole percentage is rounded to two places.
        digits = getattr(right.top, "text", "").zfill(3)
        return replace(
            statement, link=replace(statement.link, right=tree.Number(f"{digits[:-2]}.{digits[-2:]}", span=right.span))
        )
    return statement
