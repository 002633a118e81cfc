"""Worked examples: numbers that are given as the eigenvalues or the eigenvectors of the matrix above."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ..latex import tree
from ..latex.parser import parse
from ..latex.printer import to_latex
from ..terms import terms as t
from .chains import Task
from .facts import Fact, Origin
from .interpretation import reader_for, symbols_in
from .links import Statement, filled_in, normal_moments
from .meaning.names import Spelled, letter_of, names_in, spelled, swapped
from .meaning.trouble import Trouble
from .rewriting import Rule
from .state import State


def is_numeric(node: tree.Node) -> bool:
    return not names_in(node)


class Implied(NamedTuple):
    statements: Sequence[Statement]
    presumed: str
    sure: bool = True
    """Whether the text leaves no doubt which numbers they are about."""


def eigen_claims(state: State, task: Task, above: Sequence[Rule]) -> Implied:
    """What a line such as ``λ_1 = 15`` claims, after these equations. Nothing, if it is no such line."""
    name, link, supposed = spelled(task.start), task.statement.link, task.cue.stance in ("define", "suppose")
    fitting = name and task.position != "later" and link.relation in "=≈∝" and is_numeric(link.right)
    if not (task.topic.name and name and fitting) or (supposed and task.cue.adjacent):
        return Implied([], "")
    singular = task.topic.name == "singular-values"
    defined = _meant(state, task.topic.matrix, singular)
    matrix = defined or (None if singular else _written(above, task.topic.matrix))
    found = _spectral(state, task, name, matrix) if matrix else ([], "")
    return Implied(*found, sure=bool(defined) and not task.topic.guessed)


def _spectral(state: State, task: Task, name: Spelled, matrix: tuple[tree.Node, str]) -> tuple[list[Statement], str]:
    statement, right, singular = task.statement, task.statement.link.right, task.topic.name == "singular-values"
    columns = any(isinstance(x, tree.Matrix) and len(x.rows) > 1 for x in tree.walk(right))
    listed = any(isinstance(x, tree.Matrix) or (isinstance(x, tree.Bracket) and x.items[1:]) for x in tree.walk(right))
    values = [x for item in (right.items if isinstance(right, tree.Listing) else [right]) for x in _both_signs(item)]
    if singular and name.name.letter == "σ" and not listed:
        claims = [x for value in values for x in filled_in(r"\det(A^T A - (V)^2 I) = 0", A=matrix[0], V=value)]
        return claims, f"it gives a singular value of {matrix[1]}"
    if name.name.letter == "λ" and not (listed or singular):
        claims = [x for value in values for x in filled_in(r"\det(A - (V) I) = 0", A=matrix[0], V=value)]
        return claims, f"it gives an eigenvalue of {matrix[1]}"
    square = any(isinstance(x, tree.Matrix) and len(x.rows) > 1 < len(x.rows[0]) for x in tree.walk(right))
    if task.topic.name != "eigenvectors" or not listed or square or name.name.letter not in "uvwexapq":
        return [], ""
    turned = columns != any(isinstance(x, tree.Transpose) for x in tree.walk(right))
    vector = tree.Bracket("(", (right,)) if turned else tree.Transpose(tree.Bracket("(", (right,)))
    # With a repeated eigenvalue, the vectors are not numbered as the values are.
    size = max(len(x.rows) * len(x.rows[0]) if isinstance(x, tree.Matrix) else len(x.parts) for x in tree.walk(right))
    last = Spelled(name.name, (tree.Number(str(size)),))
    value = _its_value(state, name) if size < 3 or _its_value(state, last) else None
    value = task.topic.value or value
    template = "A V = (L) V" if value else "(V^T V) A V = (V^T A V) V"
    template += ", V^T V = 1" * (task.topic.unit and statement.link.relation == "=")
    return filled_in(template, A=matrix[0], V=vector, L=value or vector), f"it gives an eigenvector of {matrix[1]}"


def moment_claims(state: State, task: Task) -> list[Statement]:
    """What ``y ∼ N(m, V)`` claims of a variable that the text has made from others."""
    left = task.statement.left
    compound = isinstance(left, tree.Addition | tree.Product | tree.Quotient) and task.position != "later"
    made = state.definition_of(state.subject(task.statement)) if spelled(left) else compound
    moments = normal_moments(task.statement) if made else []
    conditional = moments and any(isinstance(x, tree.Conditioned) for x in (*tree.walk(left), moments[0].link.right))
    return [] if conditional else moments


def _meant(state: State, named: tree.Node | None, oblong: bool) -> tuple[tree.Node, str] | None:
    """The matrix that the sentence names, or else the latest one whose letter is not that of a basis."""
    if named and any((letter_of(x) or "").isupper() for x in names_in(named)):
        symbols = symbols_in(state.vocabulary, named)
        known = symbols and all(_is_known(state, t.Ref(x)) for x in symbols if not x.indices)
        data = spelled(named) and not oblong and any(x.shape[0] != x.shape[1] for x in symbols)
        return (
            (named if spelled(named) else tree.Bracket("(", (named,)), to_latex(named)) if known and not data else None
        )
    defined = ((x, x.definition.symbol) for x in reversed(state.facts) if x.definition and x.origin != Origin.GUESSED)
    square = [
        (fact, x) for fact, x in defined if (oblong or x.shape[0] == x.shape[1]) and 1 not in x.shape and not x.indices
    ]
    for fact, symbol in sorted(square[:2], key=lambda pair: pair[1].name[:1] in "UVPQW")[:1]:
        clause, *_ = parse(symbol.name)
        node = getattr(getattr(clause, "chain", None), "first", None)
        return (node, symbol.name) if node and _is_known(state, fact.relation.right) else None
    return None


def _written(above: Sequence[Rule], named: tree.Node | None) -> tuple[tree.Node, str] | None:
    """The square matrix of numbers that the last chain with such a one ends in, unless it is a basis or A − 2 I."""
    squares = [x for x in above if is_numeric(x.new) and _is_square(x.new) and not x.carried]
    squares = [x for x in squares if not isinstance(x.old, tree.Addition)]
    squares = [x for x in squares if x.old == named or not (named or letter_of(x.old) in tuple("UVPW"))]
    return (tree.Bracket("(", (squares[-1].new,)), to_latex(squares[-1].old)) if squares else None


def _is_square(node: tree.Node) -> bool:
    *scale, last = node.factors if isinstance(node, tree.Product) else [node]
    plain = all(isinstance(x, tree.Number | tree.Quotient) for x in scale)
    return plain and isinstance(last, tree.Matrix) and len(last.rows) == len(last.rows[0]) > 1


def _both_signs(value: tree.Node) -> list[tree.Node]:
    signs = [x for x in tree.walk(value) if isinstance(x, tree.Signed) and x.sign in "±∓"]
    ways = (signs[0].body, replace(signs[0], sign="-")) if len(signs) == 1 else ()
    return [swapped(value, signs[0], way) for way in ways] or [value]


def is_to_solve(statement: Statement) -> bool:
    """Whether a column of unknowns, or a multiple of it, is set equal to numbers or to sums of its own entries."""
    for side, other in (statement.left, statement.link.right), (statement.link.right, statement.left):
        *scale, column = side.factors if isinstance(side, tree.Product) else [side]
        plain = all(isinstance(x, tree.Number) for x in scale) and isinstance(column, tree.Matrix)
        if plain and all(map(spelled, column.parts)) and set(names_in(other)) <= set(column.parts):
            return True
    return False


def is_computed(state: State, fact: Fact) -> bool:
    """Whether it defines a symbol from others, which all have values."""
    return bool(t.symbols(fact.relation.right)) and _is_known(state, fact.relation.right)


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


def _is_known(state: State, term: t.Term) -> bool:
    return all(state.definition_of(symbol) for symbol in state.vocabulary.reached(term))


def _its_value(state: State, vector: Spelled) -> tree.Node | None:
    """The eigenvalue with the vector's number."""
    value = Spelled(tree.Name("λ"), vector.scripts)
    entry = state.vocabulary.find(value.key(len(value.scripts), 0))
    fact = entry and vector.scripts and state.definition_of(entry.symbol)
    exact = fact and not any(isinstance(x, t.Constant) and x.places for x in t.subterms(fact.relation))
    return tree.Subscript(value.name, value.scripts) if fact and exact and not fact.origin else None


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
    """In ``0.8 × 100 = 80%``, the sign names the unit, and divides nothing."""
    statement, right = task.statement, task.statement.link.right

    def is_percent(node: tree.Node) -> bool:
        return isinstance(node, tree.Quotient) and "%" in task.formula.latex[slice(*node.span)].rstrip()[-3:]

    parts = list(tree.walk(statement.left))
    scaled = any(isinstance(x, tree.Times | tree.Product) and tree.Number("100") in x.parts for x in parts)
    if isinstance(right, tree.Quotient) and is_percent(right) and scaled and not any(map(is_percent, parts)):
        return replace(statement, link=replace(statement.link, right=right.top))
    if isinstance(right, tree.Quotient) and is_percent(right) and getattr(right.top, "text", "").isdecimal():
        # A whole percentage is rounded to two places.
        digits = getattr(right.top, "text", "").zfill(3)
        return replace(
            statement, link=replace(statement.link, right=tree.Number(f"{digits[:-2]}.{digits[-2:]}", span=right.span))
        )
    return statement
