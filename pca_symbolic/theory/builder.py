"""`Derivation`: a derivation that is proved as it is written."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import InputError
from ..latex.printer import to_latex
from ..report import output
from ..report.document import Document, Heading, Paragraph, Text
from ..report.saving import save
from ..review.formulas import as_list
from ..terms import terms as t
from . import lecture
from .foundations import as_json
from .ledger import Ledger
from .script import Fresh, Theorem

if TYPE_CHECKING:
    from .problems import Problem


class Derivation(Ledger):
    r"""Formulas are LaTeX or SymPy. Reasons and prose are plain text, with formulas between dollars.

    >>> proof = Derivation("A unit vector", given=[r"w \in \mathbb{R}^p", "w^T w = 1"])
    >>> proof.step(r"\operatorname{tr}(w w^T) = w^T w = 1", "the trace is cyclic", "$w$ has length 1")
    """

    def __init__(self, title: str, given: Sequence[Any] = (), *, lang: str = "en") -> None:
        self.title = title
        self.notices: list[str] = []
        self._inputs: Sequence[Path] = ()
        super().__init__(lang)
        self.given(*as_list(given))

    def given(self, *facts: Any) -> None:
        """Shapes, and other facts that need no display. A symbol of SymPy stands for its shape."""
        for fact in facts:
            if getattr(fact, "is_symbol", False):
                self._from_sympy("node", fact)
                continue
            for statement in self._statements(fact):
                self._declare(statement)

    def say(self, text: str) -> None:
        """Prose, with ``*emphasis*``, ``**bold**`` and ``[@name]`` for the number of an earlier line."""
        self._add(Paragraph(self._text(text)), proving=True)

    def section(self, title: str, *, fresh: bool = False) -> None:
        """With `fresh`, the symbols and facts so far are forgotten."""
        if self._theorem:
            raise InputError("a section cannot start inside a theorem.")
        self._add(Heading(self._text(title), 2))
        if fresh:
            self._standing = []
            self._restart()
            self._add(Fresh())

    def theorem(self, title: str, claim: str = "") -> AbstractContextManager[Theorem]:
        """For ``with``. All up to the first `say` or `step` is its statement, and is forgotten after its proof."""
        return self._within(Theorem("", self._text(title), self._text(claim or self._say.text("then"))))

    def define(self, formula: Any, why: str = "", *, name: str | None = None) -> None:
        """A new symbol or function, as in ``L(w) = ...``."""
        self._line("definition", formula, [why], name)

    def assume(self, formula: Any, why: str = "", *, name: str | None = None) -> None:
        """A hypothesis, a constraint or a stationarity condition."""
        self._line("hypothesis", formula, [why], name)

    def step(self, formula: Any, *why: str, name: str | None = None, result: bool = False) -> None:
        """A relation or a chain, with a reason for each link. Raises `StepError` unless every link is proved.

        With `result`, the theorem states it.
        """
        self._line("proved", formula, why, name, result)

    def objective(self, problem: "Problem", letter: str = "L", why: str = "", *, name: str | None = None) -> None:
        """Define a problem's Lagrangian, as a function of its variables."""
        terms, variables = self._from_sympy("sum", problem.terms), ", ".join(map(self.latex, problem.variables))
        self._objectives[problem] = letter
        self.define(f"{letter}({variables}) = {to_latex(terms)}", why, name=name)

    def stationary(self, problem: "Problem") -> None:
        """Suppose that its constraints hold and that its Lagrangian, L unless it is defined already, is stationary."""
        if problem not in self._objectives:
            self.objective(problem, name="lagrangian")
        for fact in problem.given:
            self._suppose(fact, "")
        for constraint in problem.constraints:
            self._suppose(constraint, self._say.text("the-constraint"))
        for variable in problem.variables:
            self._line("hypothesis", f"{self._slope(problem, variable)} = 0", [self._say.text("stationarity")], None)

    def differentiate(self, problem: "Problem", variable: Any, why: str = "", *, name: str | None = None) -> None:
        """The step that gives the gradient of its Lagrangian."""
        if problem not in self._objectives:
            self.objective(problem, name="lagrangian")
        self.step(f"{self._slope(problem, variable)} = {self.latex(problem.gradients[variable])}", why, name=name)

    def optimise(self, problem: "Problem", title: str) -> None:
        """A whole theorem: its stationary points satisfy its eigenproblem, its solution, or else its conditions."""
        result = problem.solution if problem.eigenproblem is None else problem.eigenproblem
        with self.theorem(title):
            self.stationary(problem)
            self._add(self._say.paragraph("differentiating"), proving=True)
            for variable in problem.variables:
                self.differentiate(problem, variable)
            self._add(self._say.paragraph("vanishing"))
            for equation in dict.fromkeys([*problem.conditions, *[result] * (result is not None)]):
                self.step(equation, result=result is None or equation == result)

    def latex(self, expression: Any) -> str:
        """An expression of SymPy, to put into a formula that is written in LaTeX."""
        return to_latex(self._from_sympy("node", expression))

    def _suppose(self, fact: Any, why: str | Text) -> None:
        """Unless it is displayed already."""
        links = self._statements(fact)
        if links[0].link.relation == "∈":
            self.given(fact)
        elif any(link.latex not in self._places for link in links):
            self._line("hypothesis", fact, [why], None)

    def _slope(self, problem: "Problem", variable: Any) -> str:
        return rf"\frac{{\partial {self._objectives[problem]}}}{{\partial {self.latex(variable)}}}"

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
            return as_json([(self.title, self._items, self._notation)])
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
        part = lecture.Part("", self.title, self._items, self._notation)
        return Document(self.title, tuple(lecture.blocks([part], self._say)), self._say.lang)
