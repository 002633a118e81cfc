"""`Derivation`: a derivation that is proved as it is written."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..kernel.axioms import LAWS, introduced
from ..kernel.theorem import Theorem
from ..latex import tree
from ..logic.prover import prove
from ..reading.interpretation import interpret
from ..reading.links import Statement, clauses_of, statements
from ..reading.meaning.names import spelled
from ..reading.meaning.trouble import Trouble
from ..reading.meaning.vocabulary import Settled
from ..report import output
from ..report.catalogue import Catalogue
from ..report.document import Document, Heading, Math, Paragraph, Text
from ..report.saving import save
from ..review.formulas import Formulas, as_list
from ..review.verdicts import Verdict
from ..terms import terms as t
from . import lecture
from .notation import Notation
from .script import Declared, Fresh, Item, Line


class StepError(InputError):
    """A step is not proved. Its `verdict` says why, and holds any counterexample."""

    def __init__(self, step: str, verdict: Verdict) -> None:
        example = verdict.counterexample
        settings = [f"{k} = {v}" for part in ("sizes", "indices", "values") for k, v in example.get(part, {}).items()]
        sides = f"the left side is {example['left']} and the right side is {example['right']}" if example else ""
        found = f"With {', '.join(settings)}, {sides}" if settings else sides.capitalize()
        needs = f"It needs {'; '.join(verdict.needs)}" if verdict.needs else ""
        super().__init__(". ".join(filter(None, [f"{step} is {verdict.verdict}", verdict.reason, needs, found])) + ".")
        self.verdict = verdict


class Derivation:
    r"""Formulas are LaTeX or SymPy. Reasons and prose are plain text, with formulas between dollars.

    >>> proof = Derivation("A unit vector", given=[r"w \in \mathbb{R}^p", "w^T w = 1"])
    >>> proof.step(r"\operatorname{tr}(w w^T) = w^T w = 1", "the trace is cyclic", "$w$ has length 1")
    """

    def __init__(self, title: str, given: Sequence[Any] = (), *, lang: str = "en") -> None:
        self.title = title
        self.notices: list[str] = []
        self._inputs: Sequence[Path] = ()
        self._say = Catalogue(lang, "derive")
        self._notation = Notation()
        self._formulas = Formulas()
        self._items: list[Item] = []
        self._letters: set[str] = set()
        self._results: dict[str, tuple[list[t.Relation], t.Term | t.Relation]] = {}
        self.given(*as_list(given))

    def given(self, *facts: Any) -> None:
        """Shapes, and other facts that need no display. The document lists them at its end."""
        for fact in facts:
            for statement in self._statements(fact):
                self._give(statement)
                self._items.append(Declared(", \\quad ".join(map(self._notation.latex, statement.chains))))

    def say(self, text: str) -> None:
        self._items.append(Paragraph(self._text(text)))

    def section(self, title: str, *, fresh: bool = False) -> None:
        """With `fresh`, the symbols and facts so far are forgotten."""
        self._items.append(Heading(self._text(title), 2))
        if fresh:
            self._formulas = Formulas()
            self._items.append(Fresh())

    def define(self, formula: Any, why: str = "", *, name: str | None = None) -> None:
        """A new symbol or function, as in ``L(w) = ...``."""
        self._line("definition", formula, [why], name)

    def assume(self, formula: Any, why: str = "", *, name: str | None = None) -> None:
        """A hypothesis, a constraint or a stationarity condition."""
        self._line("hypothesis", formula, [why], name)

    def step(self, formula: Any, *why: str, name: str | None = None) -> None:
        """A relation or a chain, with a reason for each link. Raises `StepError` unless every link is proved."""
        self._line("proved", formula, why, name)

    def spectral(self, matrix: str = "S", vectors: str = "u", values: str = r"\lambda") -> None:
        """Name the orthonormal eigenvectors of a symmetric matrix, and its eigenvalues in descending order."""
        (symmetric,) = self._statements(f"{matrix} = {{{matrix}}}^T")
        size = self._proved(symmetric)[0].left.shape[0]
        self._unused(f"{vectors}_j", f"{values}_j")
        p = self._spelled(size)
        self.given(rf"{vectors}_j \in \mathbb{{R}}^{p}", rf"{values}_j \in \mathbb{{R}}")
        self._exists(
            "eigenbasis",
            {"A": matrix, "u": f"{vectors}_j", r"\lambda": f"{values}_j"},
            self._say.text("spectral theorem"),
            rf"{matrix} {vectors}_j = {values}_j {vectors}_j, \quad j = 1, \dots, {p}",
            rf"{vectors}_i^T {vectors}_j = \delta_{{ij}}, \quad i, j = 1, \dots, {p}",
            rf"{values}_i \ge {values}_j, \quad i \le j, \quad i, j = 1, \dots, {p}",
        )

    def names(self) -> list[str]:
        """Those of the definitions, and of the lines that were given one."""
        return list(self._results)

    def __getitem__(self, name: str) -> Any:
        """In SymPy: what a definition stands for, or a named line as a relation between its first and last sides."""
        facts, result = self._results[name]
        if isinstance(result, t.Term):
            return self._formulas.to_sympy(facts, result)
        from ..terms.to_sympy import related

        if isinstance(result.left, t.Derivative) and result.right != t.filled(result.right.shape):
            return self._formulas.to_sympy(facts, result.right)
        return related(result.sign, *(self._formulas.to_sympy(facts, side) for side in (result.left, result.right)))

    def render(self, format: str = "text", *, fragment: bool = False) -> str:
        """As text, latex, markdown, html or json."""
        if format == "json":
            return lecture.as_json([(self.title, self._items)], self._notation)
        return output.render(self._document(), format, fragment=fragment)

    def save(self, path: str | PathLike[str], *, format: str | None = None, fragment: bool = False) -> None:
        save({Path(path): self._bytes(format or output.format_of(path), fragment)}, inputs=self._inputs)

    def _bytes(self, format: str, fragment: bool) -> bytes:
        if format == "json":
            return self.render(format).encode()
        return output.render_bytes(self._document(), format, fragment=fragment)

    def _repr_html_(self) -> str:
        return self.render("html", fragment=True)

    def _document(self) -> Document:
        return Document(self.title, tuple(lecture.blocks(self._items, self._notation, self._say)), self._say.lang)

    def _text(self, text: str | Text) -> Text:
        """A formula in the prose is parsed and printed again, so that only mathematics reaches TeX."""
        if isinstance(text, str):
            pieces = text.split("$") if text.count("$") % 2 == 0 else [text]
            text = tuple(Math(piece) if place % 2 else piece for place, piece in enumerate(pieces) if piece)
        return tuple(self._inline(part) if isinstance(part, Math) else part for part in text)

    def _inline(self, formula: Math) -> Math | str:
        try:
            chains = [clause.chain for clause in clauses_of(formula.latex)]
        except Trouble:
            return f"${formula.latex}$"
        return Math(", ".join(self._notation.latex(self._notation.applied(chain)) for chain in chains))

    def _spelled(self, size: t.Size) -> str:
        """A size in the letters that the formulas are written in, before the notation is applied."""
        back = {new.letter: old for old, new in self._notation.symbols.items()}
        return f"{{{Notation().latex(back.get(str(size), tree.Name(str(size)))) if isinstance(size, str) else size}}}"

    def _statements(self, formula: Any) -> list[Statement]:
        try:
            if not isinstance(formula, str):
                return self._formulas.statements(formula)
            clauses = clauses_of(formula)
            self._letters |= {x.letter for clause in clauses for x in tree.walk(clause) if isinstance(x, tree.Name)}
            self._notation.refuse_clashes(self._letters)
            return statements([self._notation.applied(clause) for clause in clauses])
        except Trouble as trouble:
            raise StepError(str(formula), Verdict("unread", trouble.reason)) from None

    def _unused(self, *names: str) -> None:
        """An existence axiom may only name new symbols. Said of old ones, it would be a hypothesis."""
        for statement in (self._statements(f"{name} = 0")[0] for name in names):
            if not spelled(statement.left) or self._formulas.state.subject(statement):
                raise InputError(f"{self._notation.latex(statement.left)} is in use already. Choose another letter.")

    def _exists(self, law: str, letters: dict[str, str], why: str | Text, *facts: str) -> None:
        """State what one of the kernel's laws says of new symbols. Each fact is proved from that law."""
        state = self._formulas.state
        definitions = {fact.definition.symbol: fact.definition for fact in state.facts if fact.definition}
        settled = Settled(state.vocabulary, definitions)

        def read(formula: str) -> t.Relation:
            return settled(interpret(state.vocabulary, self._statements(formula)[0], strict=True).relation)

        values = {own: read(f"{x} = {x}").left for own, x in letters.items()}
        granted = introduced(law, values, [settled(x.relation) for x in state.facts if not x.definition]).conclusions
        for fact in facts:
            if not isinstance(prove(granted, read(fact)), Theorem):
                raise InputError(f"{fact} does not follow from the {LAWS[law][0].name}.")
            self._line(LAWS[law][0].name, fact, [why], None)

    def _give(self, statement: Statement) -> str:
        try:
            return self._formulas.state.give(statement, statement.latex)
        except Trouble as trouble:
            raise InputError(f"cannot take {statement.latex} as given: {trouble.reason}.") from None

    def _proved(self, statement: Statement) -> tuple[t.Relation, Verdict]:
        verdict = self._formulas.decide(statement).verdict
        if not verdict:
            raise StepError(statement.latex, verdict)
        return self._formulas.question(statement).claim, verdict

    def _line(self, role: str, formula: Any, why: Sequence[str | Text], name: str | None) -> None:
        links, relations, verdicts = self._statements(formula), [], []
        joined = all(a.link.right is b.left for a, b in pairwise(links))
        if not joined or len(why) > len(links):
            raise InputError(f"{formula}: give one chain, and at most one reason for each of its links.")
        for statement in links:
            if role == "proved":
                relation, verdict = self._proved(statement)
                verdicts.append(verdict)
            else:
                taken = self._give(statement)
                if taken == "a declaration" or (role == "definition" and taken != "a definition"):
                    raise InputError(f"{statement.latex} is {taken}, so it cannot be taken as a {role}.")
                relation = self._formulas.question(statement).claim
            relations.append(relation)
        chain = tree.Chain(links[0].left, tuple(statement.link for statement in links))
        reasons = tuple(map(self._text, [*why, *[""] * (len(links) - len(why))]))
        self._items.append(Line(role, chain, links[0].conditions, reasons, tuple(relations), tuple(verdicts)))
        dotted = any(isinstance(part, tree.Dots) for link in chain.links for part in tree.walk(link))
        if name or (role == "definition" and not dotted):
            signs = [link.relation for link in chain.links if link.relation not in ("=", ":=")]
            whole = replace(links[0], link=replace(links[-1].link, relation=(signs or ["="])[0]))
            question = self._formulas.question(whole)
            result = question.claim.right if role == "definition" else question.claim
            head = chain.first.factors[0] if isinstance(chain.first, tree.Product) else links[0].left
            self._results[name or Notation().latex(head)] = question.hypotheses, result
