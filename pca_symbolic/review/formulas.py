"""`prove` and `gradient`: the kernel on single formulas, in LaTeX or SymPy."""

from collections.abc import Sequence
from typing import Any

from ..errors import InputError
from ..kernel.polynomials import OutOfReach
from ..kernel.theorem import Theorem
from ..latex import tree
from ..latex.parser import parse
from ..latex.printer import to_latex
from ..logic import prover
from ..logic.readback import simplified
from ..reading.meaning.names import spelled
from ..reading.meaning.statements import StatementReader
from ..reading.meaning.trouble import NotUnderstood, Trouble
from ..reading.meaning.vocabulary import Entry
from ..terms import terms as t
from .claims import decide, troubled
from .context import Context
from .links import Statement, has_premise, hypotheses, statements
from .verdicts import VERDICTS, Verdict


def clauses_of(latex: str) -> list[tree.Clause]:
    """Raises `Trouble` unless all of it is read."""
    clauses = parse(latex)
    for clause in clauses:
        if isinstance(clause, tree.Unread):
            raise NotUnderstood(clause, clause.reason)
    if not clauses:
        raise NotUnderstood(tree.Node(), "the formula is empty")
    return [clause for clause in clauses if isinstance(clause, tree.Clause)]


class Formulas:
    """A context whose formulas come from a program."""

    def __init__(self) -> None:
        self.context = Context()
        self.sympy_names: dict[str, Any] = {}
        self._converter: Any = None

    def _from_sympy(self, method: str, value: Any) -> Any:
        from ..reading.from_sympy import Converter

        self._converter = self._converter or Converter()
        result = getattr(self._converter, method)(value)
        vocabulary, reader = self.context.vocabulary, StatementReader(self.context.vocabulary, False)
        for symbol in self._converter.symbols.values():
            for size in getattr(symbol, "shape", ()):
                if not size.is_Integer:
                    self.sympy_names[to_latex(self._converter.size(size))] = size
                    reader.size(self._converter.size(size))
        for node, symbol in self._converter.symbols.items():
            name = spelled(node)
            assert name is not None
            self.sympy_names[to_latex(node)] = symbol
            rows, columns = (reader.size(self._converter.size(size)) for size in getattr(symbol, "shape", (1, 1)))
            found = reader.lookup(name)
            if (
                found
                and not found[0].symbol.indices
                and found[0].symbol.shape != (rows, columns)
                and found[1] == len(name.scripts)
            ):
                raise InputError(f"{symbol} is {rows}×{columns} in SymPy, but has another shape in the LaTeX.")
            if not found or found[1] + found[2] < len(name.scripts):
                entry = Entry(t.Symbol(to_latex(node), (rows, columns)), 0, True)
                vocabulary.enter(name.key(len(name.scripts), 0), name.name.font, entry)
                # What SymPy's symbol assumes of itself is a hypothesis too.
                for assumption, sign in ("positive", ">"), ("nonnegative", "≥"), ("negative", "<"), ("nonzero", "≠"):
                    if getattr(symbol, f"is_{assumption}", None) and name.name.letter not in vocabulary.sizes.letters:
                        fact = Statement(node, tree.Link(sign, tree.Number("0")))
                        self.context.give(fact, fact.latex)
                        break
        return result

    def statements(self, formula: Any) -> list[Statement]:
        if isinstance(formula, str):
            return statements(clauses_of(formula))
        return statements([tree.Clause("", self._from_sympy("relation", formula))])

    def expression(self, formula: Any) -> tree.Node:
        if not isinstance(formula, str):
            node: tree.Node = self._from_sympy("node", formula)
            return node
        first, *others = clauses_of(formula)
        if others or first.chain.links or first.chain.first is None:
            raise NotUnderstood(first, "this is not a single expression")
        return first.chain.first

    def learn_symbols(self, formulas: Sequence[Any]) -> None:
        """SymPy's symbols carry their shapes, which the LaTeX beside them may rely on."""
        for formula in formulas:
            if not isinstance(formula, str):
                self._from_sympy(
                    "relation" if isinstance(formula, tuple) or hasattr(formula, "rel_op") else "node", formula
                )

    def give(self, formula: Any) -> None:
        try:
            for statement in hypotheses(clauses_of(formula)) if isinstance(formula, str) else self.statements(formula):
                self.context.give(statement, statement.latex)
        except Trouble as trouble:
            raise InputError(f"cannot take {formula} as given: {trouble.reason}.") from None

    def term(self, node: tree.Node) -> tuple[list[t.Relation], t.Term]:
        """An expression with its sizes settled, and the facts that bear on it."""
        reader = StatementReader(self.context.vocabulary, False)
        reader.prepare([node])
        value = reader.read(node)
        question = self.context.question(t.Relation("=", value, value), reader.presupposed)
        return question.hypotheses, question.claim.left

    def to_sympy(self, facts: list[t.Relation], term: t.Term) -> Any:
        """With each derivative worked out, and that working proved."""
        from ..terms.to_sympy import Translator

        def worked(part: t.Term) -> t.Term:
            if not isinstance(part, t.Derivative | t.At):
                return t.with_children(part, worked)
            try:
                result = simplified(facts, part)
            except OutOfReach as error:
                raise InputError(f"the derivative cannot be worked out: {error}.") from None
            if result.shape != part.shape or not isinstance(
                prover.prove(facts, t.Relation("=", part, result)), Theorem
            ):
                raise InputError("the derivative cannot be written as a matrix expression.")
            return result

        translate, term = Translator(self.sympy_names), worked(term)
        return translate(term)


def as_list(given: Any) -> list[Any]:
    return (
        list(given)
        if isinstance(given, list) or (isinstance(given, tuple) and all(isinstance(x, str | tuple) for x in given))
        else [given]
    )


def prove(claim: Any, given: Sequence[Any] = ()) -> Verdict:
    r"""Decide a claim, for every dimension, from the given shapes, definitions and hypotheses.

    Each is LaTeX, a SymPy relation, or a pair of SymPy expressions that are equal. A chain gets its weakest verdict.

    >>> prove(r"\nabla_w (w^T S w) = 2 S w", [r"S \in \mathbb{R}^{p \times p}", "S = S^T"]).verdict
    'proved'
    """
    formulas, facts = Formulas(), as_list(given)
    try:
        formulas.learn_symbols([*facts, claim] if isinstance(claim, str | tuple) or hasattr(claim, "rel_op") else facts)
        for fact in facts:
            formulas.give(fact)
        verdicts = [decide(formulas.context, statement).verdict for statement in formulas.statements(claim)]
    except Trouble as trouble:
        return troubled(trouble).verdict
    if isinstance(claim, str) and not all(verdicts) and has_premise(clauses_of(claim), ("⇒", "if", "where", "s.t.")):
        return Verdict("unread", "a claim cannot hold its own premise; put that among what is given")
    return max(verdicts, key=lambda verdict: (VERDICTS.index(verdict.verdict), len(verdict.side_conditions)))


def gradient(expression: Any, variable: Any, given: Sequence[Any] = ()) -> Any:
    r"""The derivative of a scalar by a scalar, a vector or a matrix, as a SymPy expression of the variable's shape.

    >>> gradient(r"w^T S w - \lambda (w^T w - 1)", "w", [r"S \in \mathbb{R}^{p \times p}", "S = S^T"])
    (-2*lambda)*w + 2*S*w
    """
    formulas, facts = Formulas(), as_list(given)
    try:
        formulas.learn_symbols([*facts, expression, variable])
        for fact in facts:
            formulas.give(fact)
        body = tree.Bracket("(", (formulas.expression(expression),))
        return formulas.to_sympy(*formulas.term(tree.Derivative(body, (formulas.expression(variable),), "∇")))
    except Trouble as trouble:
        raise InputError(f"cannot differentiate {expression}: {trouble.reason}.") from None
