"""`prove` and `gradient`: the kernel on single formulas, in LaTeX or SymPy."""

from collections.abc import Sequence
from typing import Any

from ..errors import InputError
from ..kernel.polynomials import OutOfReach
from ..kernel.theorem import Theorem
from ..latex import tree
from ..latex.printer import to_latex
from ..logic import prover
from ..logic.readback import simplified
from ..reading.chains import Task
from ..reading.claims import Claimant
from ..reading.cues import Cue
from ..reading.facts import Origin
from ..reading.interpretation import interpret
from ..reading.links import Statement, clauses_of, has_premise, hypotheses, statements
from ..reading.meaning.names import spelled
from ..reading.meaning.statements import StatementReader
from ..reading.meaning.trouble import IllShaped, NotUnderstood, Trouble
from ..reading.notes.passages import Formula
from ..terms import terms as t
from .court import Court
from .questions import Question, pose
from .rulings import Ruling
from .verdicts import VERDICTS, Verdict


class Formulas:
    """A context whose formulas come from a program."""

    def __init__(self) -> None:
        self._reader, self._court = Claimant(), Court()
        self.state = self._reader.state
        self.sympy_names: dict[str, Any] = {}
        self._converter: Any = None

    def _from_sympy(self, method: str, value: Any) -> Any:
        from ..reading.from_sympy import Converter

        self._converter = self._converter or Converter()
        result = getattr(self._converter, method)(value)
        reader, signs = StatementReader(self.state.amended()), list[Statement]()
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
                own = t.Symbol(to_latex(node), (rows, columns))
                reader.vocabulary.enter(name.key(len(name.scripts), 0), name.name.font, own, declared=True)
                if name.name.letter not in reader.sizes.letters:
                    signs += (Statement(node, fact.links[0]) for fact in self._converter.facts(node))
        for fact in signs:
            self.state.give(fact, fact.latex)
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
                self.state.give(statement, statement.latex)
        except Trouble as trouble:
            raise InputError(f"cannot take {formula} as given: {trouble.reason}.") from None

    def decide(self, statement: Statement, record: bool = True) -> Ruling:
        """Later claims may use it, if it is recorded and proved."""
        task = Task(Formula.of(""), statement, "first", Cue(), statement.left, strict=True)
        return self._court.section([self._reader.claim(task, record)])[0]

    def question(self, statement: Statement) -> Question:
        """What it states with its sizes settled, and the definitions and hypotheses that bear on it."""
        reading = interpret(self.state.vocabulary, statement, strict=True)
        return pose(reading, [fact for fact in self.state.facts if fact.origin == Origin.STATED])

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
        verdicts = [formulas.decide(statement, record=False).verdict for statement in formulas.statements(claim)]
    except Trouble as trouble:
        return Verdict("ill-shaped" if isinstance(trouble, IllShaped) else "unread", trouble.reason)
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
        derivative = tree.Derivative(body, (formulas.expression(variable),), "∇")
        question = formulas.question(Statement(derivative, tree.Link("=", derivative)))
        return formulas.to_sympy(question.hypotheses, question.claim.left)
    except Trouble as trouble:
        raise InputError(f"cannot differentiate {expression}: {trouble.reason}.") from None
