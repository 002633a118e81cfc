"""What is in force as a derivation is written, and the record of each line that it lets in."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from ..errors import InputError
from ..kernel import theorem as kernel
from ..kernel.axioms import LAWS, introduced
from ..latex import tree
from ..latex.printer import to_latex
from ..logic.prover import prove
from ..reading.interpretation import interpret, symbols_in
from ..reading.links import Statement, clauses_of, statements
from ..reading.meaning.names import spelled
from ..reading.meaning.trouble import Trouble
from ..reading.meaning.vocabulary import Settled
from ..reading.notes.sealed import head_of, letters_in, outcome
from ..report.catalogue import Catalogue
from ..report.document import Math, Text
from ..review.formulas import Formulas
from ..review.verdicts import Verdict
from ..terms import terms as t
from .notation import Notation
from .prose import marked_up, with_formulas
from .provisos import follows
from .script import Citation, Declared, Item, Line, Place, Theorem

if TYPE_CHECKING:
    from .problems import Problem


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


class Ledger:
    def __init__(self, lang: str) -> None:
        self._say = Catalogue(lang, "derive")
        self._notation = Notation()
        self._items: list[Item] = []
        self._letters: set[str] = set()
        self._results: dict[str, tuple[list[t.Relation], t.Term | t.Relation]] = {}
        self._named: dict[str, Place] = {}
        self._sympy_names: dict[str, Any] = {}
        self._objectives: dict[Problem, str] = {}
        self._standing: list[tuple[Statement, Place | None, bool]] = []
        """What is given outside every theorem, with its place and whether it is a definition."""
        self._restart()

    def _restart(self, theorem: Theorem | None = None) -> None:
        """Only what is given outside every theorem stays."""
        self._formulas, self._theorem, self._into = Formulas(), theorem, theorem.statement if theorem else self._items
        self._formulas.sympy_names = self._sympy_names
        self._scope: Hashable = object()
        self._places: dict[str, tuple[Place, Statement | None]] = {}
        """For each fact, by its label: where it is displayed, and itself if it is a definition."""
        self._written: set[tree.Name] = set()
        self._objectives = {}
        self._given = [statement for statement, _, _ in self._standing]
        self._met: dict[str, bool] = {}
        for statement, place, defines in self._standing:
            self._formulas.state.give(statement, statement.latex)
            self._note(statement, place, defines)

    @contextmanager
    def _within(self, theorem: Theorem) -> Iterator[Theorem]:
        if self._theorem:
            raise InputError("a theorem cannot start inside another.")
        self._restart(theorem)
        try:
            yield theorem
        finally:
            self._restart()
        if not any(isinstance(item, Line) and item.result for item in theorem.proof):
            raise InputError("the theorem states nothing. Give result=True to the steps that it is to state.")
        self._items.append(theorem)

    @property
    def _proving(self) -> bool:
        return bool(self._theorem and self._theorem.proof)

    def _add(self, item: Item, proving: bool = False) -> None:
        self._into = self._theorem.proof if self._theorem and proving else self._into
        self._into.append(item)

    def _note(self, statement: Statement, place: Place | None, defines: bool) -> None:
        self._written |= letters_in(*statement.chains)
        if place:
            self._places[statement.latex] = place, statement if defines else None

    def _text(self, text: str | Text) -> Text:
        """A formula in the prose is parsed and printed again, so that only mathematics reaches TeX."""
        spans = marked_up(with_formulas(text) if isinstance(text, str) else text)
        return tuple(
            self._inline(x) if isinstance(x, Math) else self._cited(x) if isinstance(x, Citation) else x for x in spans
        )

    def _cited(self, name: str) -> Citation:
        if name not in self._named:
            raise InputError(f"[@{name}] cites no earlier line. The names are: {', '.join(self._named) or 'none'}.")
        citation = Citation(name)
        citation.place = self._named[name]
        return citation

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

    def _from_sympy(self, method: str, value: Any) -> Any:
        """As a tree. Each symbol that is new is declared, with what it assumes of itself."""
        from ..reading.from_sympy import Converter

        converter, vocabulary = Converter(), self._formulas.state.vocabulary
        converted = getattr(converter, method)(value)
        sizes = {x for symbol in converter.symbols.values() for x in getattr(symbol, "shape", ()) if x.is_Symbol}
        for symbol in sizes:
            self._remember(to_latex(converter.size(symbol)), symbol)
        for node, symbol in list(converter.symbols.items()):
            self._remember(to_latex(node), symbol)
            own = self._notation.applied(node)
            if not (symbol in sizes or symbols_in(vocabulary, own) or to_latex(own) in vocabulary.sizes.letters):
                for chain in converter.declaration(node), *converter.facts(node):
                    self._declare(*self._in_notation([tree.Clause("", chain)]))
        return converted

    def _remember(self, latex: str, symbol: Any) -> None:
        if self._sympy_names.setdefault(latex, symbol) != symbol and symbols_in(
            self._formulas.state.vocabulary, tree.Name(latex)
        ):
            raise InputError(f"two different symbols are both written {symbol.name}. Rename one of them.")
        self._sympy_names[latex] = symbol

    def _in_notation(self, clauses: Sequence[tree.Clause]) -> list[Statement]:
        self._letters |= {name.letter for name in letters_in(*clauses)}
        self._notation.refuse_clashes(self._letters)
        return statements([self._notation.applied(clause) for clause in clauses])

    def _statements(self, formula: Any) -> list[Statement]:
        try:
            written = isinstance(formula, str)
            return self._in_notation(
                clauses_of(formula) if written else [tree.Clause("", self._from_sympy("relation", formula))]
            )
        except Trouble as trouble:
            raise StepError(str(formula), Verdict("unread", trouble.reason)) from None

    def _declare(self, statement: Statement) -> None:
        self._give(statement)
        self._add(Declared(", \\quad ".join(map(self._notation.latex, statement.chains))))

    def _unused(self, *names: str) -> None:
        """An existence axiom may only name new symbols. Said of old ones, it would be a hypothesis."""
        for statement in (self._statements(f"{name} = 0")[0] for name in names):
            if not spelled(statement.left) or self._formulas.state.subject(statement):
                raise InputError(f"{self._notation.latex(statement.left)} is in use already. Choose another letter.")

    def _exists(self, law: str, letters: dict[str, str], *facts: str) -> None:
        """State what one of the kernel's laws says of new symbols. Each fact is proved from that law."""
        state = self._formulas.state
        definitions = {fact.definition.symbol: fact.definition for fact in state.facts if fact.definition}
        settled = Settled(state.vocabulary, definitions)

        def read(formula: str) -> t.Relation:
            return settled(interpret(state.vocabulary, self._statements(formula)[0], strict=True).relation)

        values = {own: read(f"{x} = {x}").left for own, x in letters.items()}
        granted = introduced(law, values, [settled(x.relation) for x in state.facts if not x.definition]).conclusions
        for fact in facts:
            if not isinstance(prove(granted, read(fact)), kernel.Theorem):
                raise InputError(f"{fact} does not follow from the {LAWS[law][0].name}.")
            self._line(LAWS[law][0].name, fact, [], None)

    def _give(self, statement: Statement, place: Place | None = None, defines: bool = False) -> str:
        if self._proving and not (defines and head_of(statement.chains[0]) not in self._written):
            raise InputError(
                f"{statement.latex}: a proof can define a new letter, but can assume nothing. "
                "Put this before the theorem's first say or step."
            )
        try:
            taken = self._formulas.state.give(statement, statement.latex)
        except Trouble as trouble:
            raise InputError(f"cannot take {statement.latex} as given: {trouble.reason}.") from None
        self._note(statement, place, defines)
        self._given.append(statement)
        self._standing += [] if self._theorem else [(statement, place, defines)]
        return taken

    def _cites(self, statement: Statement, verdict: Verdict, key: Hashable) -> tuple[Place, ...]:
        """The displayed facts among its `uses`. A definition counts only where its letter is put in or taken out."""
        sides = letters_in(statement.left), letters_in(statement.link.right)

        def unfolds(definition: Statement) -> bool:
            head, body = head_of(definition.chains[0]), letters_in(definition.link.right)
            return any(head in a - b and (body & b or not b) for a, b in (sides, sides[::-1]))

        used = (self._places[use] for use in verdict.uses if use in self._places)
        return tuple(place for place, defines in used if place[0] != key and (not defines or unfolds(defines)))

    def _proved(self, statement: Statement) -> tuple[t.Relation, Verdict]:
        verdict = self._formulas.decide(statement).verdict
        if not verdict:
            raise StepError(statement.latex, verdict)
        for condition in (x for x in verdict.side_conditions if x not in self._met):
            self._met[condition] = follows(condition, statement, self._given, self._letters)
        left = tuple(condition for condition in verdict.side_conditions if not self._met[condition])
        return self._formulas.question(statement).claim, replace(verdict, side_conditions=left)

    def _line(self, role: str, formula: Any, why: Sequence[str | Text], name: str | None, result: bool = False) -> None:
        links, relations, verdicts, cites = self._statements(formula), [], [], []
        joined = all(a.link.right is b.left for a, b in pairwise(links))
        if not joined or len(why) > len(links):
            raise InputError(f"{formula}: give one chain, and at most one reason for each of its links.")
        reasons = tuple(map(self._text, [*why, *[""] * (len(links) - len(why))]))
        chain, key = (
            tree.Chain(links[0].left, tuple(x.link for x in links)),
            (self._scope, links[0].latex, links[-1].latex),
        )
        ends = outcome(chain)
        whole = replace(links[0], link=ends.links[-1])
        if len(ends.links) > 1 and (name or result):
            raise InputError(f"{formula}: its links do not lead one way, so it has no result to name or to state.")
        if result:
            self._refuse_result(whole)
        for k, statement in enumerate(links):
            if role == "proved":
                relation, verdict = self._proved(statement)
                verdicts.append(verdict)
                cites.append(self._cites(statement, verdict, key))
                self._note(statement, (key, k), False)
            else:
                taken = self._give(statement, (key, k), role == "definition")
                if taken == "a declaration" or (role == "definition" and taken != "a definition"):
                    raise InputError(f"{statement.latex} is {taken}, so it cannot be taken as a {role}.")
                relation = self._formulas.question(statement).claim
            relations.append(relation)
        parts = reasons, tuple(relations), tuple(verdicts), tuple(cites)
        self._add(
            Line(key, role, chain, links[0].conditions, *parts, whole.chains[0] if result else None), role == "proved"
        )
        dotted = any(isinstance(part, tree.Dots) for link in chain.links for part in tree.walk(link))
        if name or (role == "definition" and not dotted):
            question = self._formulas.question(whole)
            head = chain.first.factors[0] if isinstance(chain.first, tree.Product) else links[0].left
            name = name or Notation().latex(head)
            self._results[name] = question.hypotheses, question.claim.right if role == "definition" else question.claim
            self._named[name] = key, len(links) - 1

    def _refuse_result(self, whole: Statement) -> None:
        if not self._theorem:
            raise InputError("only a step inside a theorem can be a result.")
        inner = {head_of(x.chain) for x in self._theorem.proof if isinstance(x, Line) and x.role == "definition"}
        for letter in inner & letters_in(*whole.chains):
            raise InputError(
                f"the theorem cannot state {whole.latex}: only its proof defines {letter and to_latex(letter)}."
            )
