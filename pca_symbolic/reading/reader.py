"""Takes in a document, section by section, and gives each statement its line. Nothing here knows what is true."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from typing import Any

from ..latex import tree
from ..terms import terms as t
from .agenda import DIRECTIVES, FORESIGHT, Agenda
from .caveats import OWN_MEANING
from .chains import Task, Unreadable
from .citations import citable, foreseen, lasting, noted, without
from .cues import Cue
from .entries import (
    VAGUE,
    Break,
    Changed,
    Denied,
    Described,
    Distributed,
    Entry,
    Freed,
    Hinted,
    Posed,
    Sloped,
    Tied,
    Valued,
    Zeroed,
)
from .examples import has_figures, in_percent, is_numeric, moment_claims, sample_count
from .interpretation import as_definition, interpret, symbols_in
from .kinds import habits_of
from .lines import Claim, Line, Remark
from .links import IS_ZERO, Statement, clauses_of, hypotheses, labelled, normal_moments
from .meaning.names import letter_of, names_in, spelled
from .meaning.trouble import IllShaped, NotReal, Trouble
from .notes.passages import Directive, Passage
from .oddities import carried_on, divisor, oddities
from .optima import optima
from .prose import families_said, functions_said, kinds_said
from .reuse import is_better, reused
from .rewriting import Rule
from .roles import Caster
from .scopes import is_a_next_step
from .spectra import Implied, eigen_claims, polynomial_claim

_CARRIED = 5.0
"""The cost of going against a declaration of an earlier section."""
_STEPS_BACK = 4
"""How many equations before a characteristic polynomial its determinant may stand."""
_MOST_READINGS = 4
_NEARBY = 120
"""How many entries before and after a claim have spellings that it may copy."""


class Bookmark:
    """How far a document has been read. It must be plain data, with no cycle, as the cache saves it between parts."""

    def __init__(self) -> None:
        self._agenda, self.reader = Agenda(), Reader()

    def sections(self, part: Sequence[Passage]) -> Iterator[list[Line]]:
        sections = [list[Entry]()]
        for entry in self._agenda.of(part):
            sections += [[]] * (_is_reset(entry) or _is_heading(entry))
            sections[-1].append(entry)
        for section in filter(None, sections):
            if _is_reset(section[0]):
                self.reader, section = Reader(), section[1:]
            yield self._fitted(section)

    def _fitted(self, section: Sequence[Entry]) -> list[Line]:
        """It is read again without the earlier meanings of the letters that it reuses, while that fits better."""
        before = self.reader
        self.reader, lines = _read(before, section)
        for _ in range(_MOST_READINGS - 1):
            vocabulary = before.state.vocabulary
            if not (stale := reused(lines, vocabulary, before.inherited())):
                break
            reader, again = _read(before := before.released(stale), section)
            if not is_better(again, lines, stale & vocabulary.definitions.keys()):
                break
            self.reader, lines = reader, again
        return lines


def _read(before: "Reader", section: Sequence[Entry]) -> tuple["Reader", list[Line]]:
    reader = before.forked()
    reader.survey(section)
    ahead = [foreseen(entry) if isinstance(entry, Task) else None for entry in section]
    return reader, [
        _in_context(line, ahead[place + 1 : place + FORESIGHT], section, place)
        for place, entry in enumerate(section)
        for line in reader.take(entry)
    ]


def _in_context(line: Line, ahead: Sequence[Rule | None], section: Sequence[Entry], place: int) -> Line:
    if not isinstance(line, Claim):
        return line
    above, below = (
        tuple(side for x in near if isinstance(x, Task) for side in (x.statement.left, x.statement.link.right))
        for near in (section[max(0, place - _NEARBY) : place], section[place : place + _NEARBY])
    )
    rules = citable(line.citable)
    above += tuple(side for rule in rules for side in (rule.old, rule.new))
    foresight = filter(None, ahead if line.task.position == "later" else ())
    return replace(line, citable=(*foresight, *rules), above=above, below=below)


def _is_reset(entry: Entry) -> bool:
    return isinstance(entry, Directive) and entry.word == "reset"


def _is_heading(entry: Entry) -> bool:
    return isinstance(entry, Break) and entry.kind == "heading"


class Reader(Caster):
    def __init__(self) -> None:
        super().__init__()
        self._divisor: tuple[str, int] | None = None
        self._odd: tree.Node | None = None
        """The start of the last chain whose notation contradicted itself."""
        self._given = frozenset[t.Symbol]()
        """The symbols of the directives."""

    def forked(self) -> "Reader":
        """One that can read on, and leave this one as it is."""
        twins: dict[int, Any] = {id(x): copy(x) for x in (self, self.state, self.scopes, self.prose)}
        for twin in twins.values():
            own = vars(twin).items()
            vars(twin).update({k: copy(x) if isinstance(x, list | dict | set) else twins.get(id(x), x) for k, x in own})
        fork: Reader = twins[id(self)]
        return fork

    def inherited(self) -> set[t.Symbol]:
        """The symbols that a later section may take for others."""
        return {x.symbol for fonts in self.state.vocabulary.entries.values() for x in fonts.values()} - self._given

    def released(self, symbols: set[t.Symbol]) -> "Reader":
        """One for which their letters are new."""
        fork = self.forked()
        fork.state.release(symbols)
        fork.prose.release(symbols)
        return fork

    def survey(self, section: Sequence[Entry]) -> None:
        """Settle the kinds of a section's letters before any of it is read."""
        tasks = [entry for entry in section if isinstance(entry, Task) and not entry.strict]
        goes_on = any(isinstance(x, Break) and _is_heading(x) and is_a_next_step(x.words) for x in section[:1])
        if tasks and not goes_on and not any(has_figures(task.statement) for task in tasks):
            self.state.leave_examples()
        vocabulary = self.state.amended()
        said = {name: (kind, _CARRIED) for name, kind in vocabulary.habits.said.items()}
        for directive in (x for x in section if isinstance(x, Directive) and x.word == "given"):
            with suppress(Trouble):
                given = hypotheses(clauses_of(directive.argument.latex))
                tasks += (Task(directive.argument, statement, "first", Cue(), statement.left) for statement in given)
        said |= dict(kinds_said([*section, *tasks]))
        if any(isinstance(entry, Described) or (isinstance(entry, Task) and not entry.strict) for entry in section):
            stated = [x.statement for x in tasks] + [x.statement for x in section if isinstance(x, Distributed)]
            statements = [x for x in stated if x.link.relation not in "∈∼∝⫫"]
            statements += (mean for x in stated for mean in normal_moments(x)[:1])
            statements += (Statement(x.body, tree.Link("=", tree.Number("1"))) for x in section if isinstance(x, Posed))
            habits = habits_of(statements, said, functions_said(section), vocabulary.habits)
            vocabulary.habits = replace(habits, families=habits.families.union(families_said(section)))

    def take(self, entry: Entry) -> Iterator[Line]:
        match entry:
            case Directive():
                yield from self._directive(entry)
            case Unreadable(formula, span, marked, reason, code):
                yield Remark(formula, span, formula.latex[slice(*span)], False, reason, marked, code=code)
            case Posed(body, variables):
                self.pose(body, variables)
            case Sloped(body):
                self.derivatives = [Statement(body, IS_ZERO)]
            case Zeroed():
                self.zero(entry)
            case Break(kind):
                self.scopes.cross(entry)
                self.unsaid &= kind != "formula"
                self.prose.fresh = set() if kind in ("sentence", "heading") else self.prose.fresh
                if kind == "heading":
                    self.leave_problems()
                    self.prose.denied, self.citable = set(), lasting(self.citable)
                    self.prose.hints = frozenset(x for x in self.prose.hints if x[1] != VAGUE)
                    self.unheard = frozenset()
                elif kind == "withdrawn":
                    self.citable = lasting(self.citable)
                elif kind == "general":
                    self.citable = tuple(x for x in self.citable if not x.in_a_case)
            case Hinted(pairs):
                self.prose.hints |= pairs
            case Denied(nodes):
                self.prose.deny(symbols_in(self.state.vocabulary, *nodes))
            case Freed(nodes):
                freed = set(symbols_in(self.state.vocabulary, *nodes))
                self.state.lapse(
                    lambda x: bool(freed & (x.symbols if x.scope == "sentence" else x.subjects)),
                    "though this is said of all its values",
                )
            case Changed(nodes, surely):
                changed = set(symbols_in(self.state.vocabulary, *nodes))
                if surely and changed:
                    self.citable = tuple(x for x in self.citable if not any(y in tree.walk(x.old) for y in nodes))
                    self.prose.introduce(list(changed), outright=True)
                self.state.lapse(lambda fact: bool(changed & fact.symbols), "which a later line may replace")
            case Valued(statement, line):
                self._value(statement, labelled(statement, line))
            case Tied(nodes):
                self.prose.tie(nodes)
            case Described():
                self.state.amended().line = entry.line
                self.prose.take(entry)
                if entry.cue.stance == "define" and entry.description.predicate:
                    self.citable = without(self.citable, entry.description.node, "any" in entry.description.tags)
            case Distributed():
                self.state.amended().line = entry.line
                self.prose.suppose(entry)
            case Task(formula, statement):
                self.state.amended().line = formula.extent(statement.link.span)[0].line
                yield from [self.claim(entry)] if entry.strict else self._task(entry)

    def _value(self, statement: Statement, label: str) -> None:
        """New numbers take the place of old ones. Anything else is only tried where a step needs it."""
        name, value, state = statement.left, statement.link.right, self.state
        if (
            is_numeric(value)
            and (old := state.definition_of(state.subject(statement)))
            and not t.symbols(old.relation.right)
        ):
            with suppress(Trouble):
                if reading := as_definition(state.vocabulary, statement):
                    state.record(reading, label, "section", "if the words mean that here")
        self.citable += (Rule(name, value, label, guessed=True),)

    def _directive(self, directive: Directive) -> Iterator[Line]:
        formula, whole = directive.argument, (0, len(directive.argument.latex))
        self.state.amended().line = directive.line
        reason = formula.problem or f"there is no directive {directive.word}; they are {', '.join(DIRECTIVES)}"
        try:
            if directive.word == "given" and not formula.problem:
                for statement in hypotheses(clauses_of(formula.latex)):
                    self.state.give(statement, labelled(statement, directive.line))
                    self._given |= {*symbols_in(self.state.vocabulary, *statement.chains)}
                return
        except IllShaped as trouble:
            statement = Statement(tree.Dots(), tree.Link("=", tree.Dots(), span=whole))
            task = Task(
                formula, next(iter(hypotheses(clauses_of(formula.latex))), statement), "first", Cue(), tree.Dots()
            )
            yield replace(self.claim(replace(task, strict=True)), outcome=trouble, manner="shapes")
            reason = ""
        except Trouble as trouble:
            reason = trouble.reason
        self.incomplete = True
        if reason:
            yield Remark(formula, whole, formula.latex, False, reason)

    def _task(self, task: Task) -> Iterator[Line]:
        task = replace(task, statement=in_percent(task))
        statement = task.statement
        if statement.link.relation in "∈∼":
            asserted = task.formula.display and not task.cue.introduces and task.cue.stance != "mention"
            if asserted and statement.link.relation == "∼":
                yield from self._distribution(task)
            self._declare(task)
            return
        if isinstance(statement.left, tree.Inner | tree.Norm) and _redefines_a_norm(task):
            self.state.amended().other_norm = True
        if task.position == "later" and task.start is self._odd and (mended := carried_on(task)):
            yield from self._implied(task, Implied([mended], "the index that is reported above is mended"))
            return
        if oddity := next(oddities(task), None):
            self._odd = task.start
            # Later lines go on from what is meant.
            written, meant = self.claim(task, record=False), replace(task, statement=oddity.mended(statement))
            yield replace(written, key=self.claim(meant).key, oddity=oddity)
            return
        if count := sample_count(self.state, statement):
            with suppress(Trouble):
                if reading := as_definition(self.state.vocabulary, count):
                    self.state.record(reading, self.label(count), "section", "taken for the number of samples")
        spectral = eigen_claims(self.state, task)
        implied, solution = list(self._implied(task, spectral)), self.solution(task)
        polynomial = polynomial_claim(self.state, task, [x.old for x in self.citable[-_STEPS_BACK:]])
        otherwise = next(self._implied(task, polynomial), None)
        if otherwise and not (task.cue.stance in ("define", "suppose", "case") and task.cue.adjacent):
            task = replace(task, cue=Cue("conclude"))
        try:
            given = implied and not (task.cue.stance == "case" and task.cue.adjacent)
            line = self.role(replace(task, cue=Cue("define", task.topic.name)) if given else task)
        except IllShaped:
            line = replace(self.claim(task), manner="shapes")
            if statement.link.relation == ":=" and isinstance(statement.left, tree.Bracket):
                line = Remark(task.formula, statement.link.span, statement.latex, False, OWN_MEANING)
        except Trouble as trouble:
            if spelled(statement.left) and task.position == "first":
                self._lose(statement.left, isinstance(trouble, NotReal))
            line = Remark(task.formula, statement.link.span, statement.latex, False, trouble.reason, trouble.span)
        whole = self.label(Statement(task.start, statement.link))
        self.citable = noted(self.citable, task, whole, line.key if isinstance(line, Claim) else None)
        self.follow(task)
        if solution and isinstance(line, Remark) and line.assumed:
            line = self.naming(solution)
        elif solution and isinstance(line, Claim) and (line.manner != "shapes" or optima(statement.left)):
            line = replace(solution, key=line.key)
        if implied:
            fact = self.state.definition_of(self.state.subject(statement))
            yield from (replace(claim, vouches=fact.key if fact else None) for claim in implied)
        else:
            line = replace(line, otherwise=otherwise) if isinstance(line, Claim) else line
            yield replace(line, note=self._drift(statement))

    def _lose(self, name: tree.Node, is_complex: bool) -> None:
        """An equation that is not read may have given this name a value."""
        self.prose.doubt_definitions(symbols_in(self.state.vocabulary, name)[:1])
        if is_complex:
            self.mention(Statement(name, IS_ZERO))
            self.state.amended().complex.update(symbols_in(self.state.vocabulary, name)[:1])

    def _implied(self, task: Task, implied: Implied) -> Iterator[Claim]:
        manner = "asserted" if implied.sure else "guessed"
        for claim in implied.statements:
            link = replace(claim.link, span=task.statement.link.span)
            own = replace(task, statement=replace(claim, link=link), written=task.statement, position="first")
            yield replace(self.claim(own, record=False, manner=manner), presumed=(implied.presumed,))

    def _distribution(self, task: Task) -> Iterator[Line]:
        claims, statement = moment_claims(self.state, task), task.statement
        yield from self._implied(task, Implied(claims, "it is normal, as only its mean and its covariance are checked"))
        if not claims and task.cue.stance == "conclude":
            yield Remark(task.formula, statement.link.span, statement.latex, False, "a distribution is not checked")

    def _declare(self, task: Task) -> None:
        state, statement = self.state, task.statement
        known = symbols_in(state.vocabulary, statement.left)
        with suppress(Trouble):
            if statement.link.relation == "∼" or not isinstance(statement.link.right, tree.Reals):
                reading = interpret(state.vocabulary, replace(statement, link=tree.Link("=", statement.left)))
                if statement.link.relation == "∼":
                    state.vocabulary = reading.vocabulary.copy()
                    state.vocabulary.random.update(t.symbols(reading.relation)[:1])
                    if self.moments(task):
                        return None
                self.prose.obscure.update(symbol.name for symbol in t.symbols(reading.relation))
            if task.cue.stance == "mention" or statement.link.relation == "∼":
                return None
            symbols = state.declare(statement)
            if task.cue.stance == "define" and task.position != "later":
                self.prose.introduce([symbol for symbol in symbols if symbol in known])
            self.prose.fresh.update(symbols)
        return None

    def _drift(self, statement: Statement) -> str:
        own, earlier = divisor(statement.link.right), self._divisor
        self._divisor = (own, self.state.vocabulary.line) if own else earlier
        if own and earlier and earlier[0] != own and earlier[0][0] == own[0]:
            return f"the divisor changes from {earlier[0]} (line {earlier[1]}) to {own}"
        return ""


def _redefines_a_norm(task: Task) -> bool:
    """As ``⟨v, w⟩ := vᵀ A w`` does, whose right side has a matrix more, or one that adds absolute values."""
    left, link = task.statement.left, task.statement.link
    more = any(x not in names_in(left) and (letter_of(x) or "").isupper() for x in names_in(link.right))
    kinds = set(map(type, tree.walk(link)))
    arguments = all(map(spelled, left.parts)) and not getattr(left, "kind", "")
    defines = link.relation == ":=" or (task.cue.stance == "define" and link.relation == "=")
    return arguments and defines and (more or (tree.Bars in kinds and tree.Power not in kinds))
