"""Makes a statement a claim, with the facts in force at its place; or a fact, with its origin and its scope."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from ..latex import tree
from ..latex.vocabulary import has_two_spellings
from ..terms import terms as t
from .chains import Task
from .examples import is_numeric
from .facts import Fact, Origin
from .interpretation import Reading, as_definition, for_every_index, interpret, symbols_in
from .lines import Claim, Remark
from .links import IS_ZERO, Statement, labelled, noise_of
from .meaning.names import spelled
from .meaning.trouble import IllShaped, Trouble
from .meaning.vocabulary import kind_of
from .prose import Prose
from .reuse import in_the_way
from .rewriting import Rule
from .scopes import Scopes
from .state import State

Outcome = TypeVar("Outcome", Reading, Reading | None)
_SHAPE_CHOICES = ("tuple", "layout", "jacobian", "prime", "tensor")


class Claimant:
    def __init__(self) -> None:
        self.state = State()
        self.scopes = Scopes(self.state)
        self.prose = Prose(self.state, self.scopes)
        self.incomplete = False
        """Whether a fact was given that could not be read."""
        self.derivatives: list[Statement] = []
        """Those that were last worked out, each set equal to zero."""
        self.varied: list[tree.Node] = []
        """The variables of those that are zero in the present problem."""
        self.citable: tuple[Rule, ...] = ()
        self.unheard = frozenset[str]()
        self.unsaid = False
        """Whether the formula at hand is taken for a stationarity condition by its form alone."""
        self._latest: frozenset[int] = frozenset()
        """The keys of what the last chain said, for an arrow to start from."""
        self._stationary = False
        """Whether that was a stationarity condition."""

    def label(self, statement: Statement) -> str:
        return labelled(statement, self.state.vocabulary.line)

    def fitting(self, task: Task, how: Callable[..., Outcome], renew: bool = True, **options: Any) -> Outcome:
        """A definition or a hypothesis, in the way that its shapes allow."""
        state, statement = self.state, task.statement
        name, failure = spelled(statement.left), None
        wanted = name and state.vocabulary.habits.kinds.get(name.spelling())
        for flipped in ((), *((choice,) for choice in _SHAPE_CHOICES)):
            try:
                reading = how(state.vocabulary, statement, frozenset(flipped), **options)
            except IllShaped as trouble:
                failure = failure or trouble
                continue
            row = reading and "tuple" in reading.choices.asked and kind_of(reading.relation.left.shape) == "row"
            if not (row and wanted != "row" and not flipped):
                return reading
        if failure and not (renew and self._renewed(statement)):
            raise failure
        return how(state.vocabulary, statement, **options)

    def _renewed(self, statement: Statement) -> bool:
        """Give up the shapes that letters had in an earlier section, if that makes this statement fit."""
        state = self.state
        written = symbols_in(state.vocabulary, statement.left, statement.link.right)
        old = [
            x for x in written if (entry := state.vocabulary.entry_of(x)) and entry.section < state.vocabulary.section
        ]
        old = [x for x in old if state.used.get(x) != state.vocabulary.section and x in state.vocabulary.guessed]
        if symbols := in_the_way(state.vocabulary, statement, old):
            state.vocabulary = state.vocabulary.without(symbols)
        return bool(symbols)

    def remark(self, task: Task, what: str) -> Remark:
        cue = f', because of "{task.cue.words}"' * task.cue.introduces
        return Remark(task.formula, task.statement.link.span, task.statement.latex, True, f"taken as {what}{cue}")

    def assume(self, task: Task, reading: Reading, what: str, doubt: str = "") -> Remark:
        cue, numeric = task.cue, is_numeric(task.statement.link.right)
        special = numeric or cue.stance == "suppose" or bool(reading.definition and spelled(task.statement.link.right))
        scope = "formula" if task.local else self.scopes.of(cue.stance, bool(reading.definition), special)
        unsure = not cue.plain and (not reading.definition or special or reading.definition.symbol in self.state.used)
        doubt = doubt or "which the text may only mention" * (unsure or bool(task.excuse and special))
        scope = "mention" if unsure and special and reading.definition else scope
        level = reading.definition and reading.definition.indices and not t.free_variables(reading.definition.value)
        if level and not task.statement.conditions:
            doubt = "if that is meant for every index"
        if reading.quantified:
            doubt = "for all values"
        worded = not reading.definition or cue.stance in ("suppose", "case")
        if task.narrowed == "indices" or (task.narrowed and worded and not task.local):
            doubt = doubt or "if the words around it do not narrow that"
        doubt = doubt or for_every_index(reading, task.statement) or "if the words mean that here" * task.glossed
        symbols, used = t.symbols(reading.relation), self.state.used
        # What is defined in one case holds in that case.
        if any(x.scope == "sentence" and not x.origin and x.symbols.intersection(symbols) for x in self.state.facts):
            scope = "sentence" if scope in ("lasting", "section") else scope
        elif task.in_a_case and reading.definition and not (cue.introduces or task.statement.conditions):
            doubt = doubt or "which is supposed for one case"
        supposed = cue.stance in ("suppose", "case") and reading.definition and reading.definition.symbol in used
        if reading.definition and (supposed or noise_of(task.statement)):
            reading = replace(reading, definition=replace(reading.definition, pointwise=True))
        self.scopes.supersede(symbols if cue.stance == "suppose" else (), task.adds)
        if cue.stance == "case" and reading.relation.sign != "=" and not task.adds:
            self.scopes.contradict(reading.relation)
        self._said(task, self.state.record(reading, self.label(task.statement), scope, doubt))
        self.prose.fresh.update([reading.definition.symbol] if reading.definition else [])
        return self.remark(task, what)

    def mention(self, statement: Statement) -> None:
        for side in statement.left, statement.link.right:
            with suppress(Trouble):
                self.state.take_in(
                    interpret(self.state.vocabulary, Statement(side, replace(statement.link, right=side)))
                )

    def moments(self, task: Task) -> bool:
        """Take in those that a normal distribution gives, and say whether it is one."""
        doubt = "" if task.cue.introduces and task.cue.plain and not task.narrowed else "taken for a hypothesis"
        drawn = {*symbols_in(self.state.vocabulary, task.statement.left)}
        self.state.lapse(
            lambda x: isinstance(x.relation.left, t.Expectation) and {*t.symbols(x.relation.left)} == drawn,
            "which a later hypothesis may replace",
        )
        for reading in (readings := self.state.moments(task.statement, strict=False)):
            self.state.record(
                replace(reading, vocabulary=self.state.vocabulary), self.label(task.statement), "section", doubt
            )
        self.state.doubt_mixtures(task.statement, self.label(task.statement))
        return bool(readings)

    def is_stationarity(self, task: Task) -> bool:
        """``∂f/∂w = 0`` is a condition, unless f is written out: with no w in it, or with no λ as a conclusion."""
        start = task.start
        if not isinstance(start, tree.Derivative) or task.position == "later" or task.cue.introduces or task.local:
            return True
        letters = [
            {x.letter for x in tree.walk(part) if isinstance(x, tree.Name)} for part in (start.body, *start.variables)
        ]
        named = spelled(tree.factors(start.body)[0])
        called = named and (
            not isinstance(start.body, tree.Product) or isinstance(start.body.factors[-1], tree.Bracket)
        )
        imposed = task.cue.stance != "conclude" or "λ" in letters[0]
        return bool(called) or (imposed and all(letters[0] & own for own in letters))

    def stationarity(self, task: Task) -> Remark:
        statement = task.statement
        zero = Statement(task.start, IS_ZERO, statement.conditions)
        self.derivatives = [zero]
        self.mention(zero)
        self.set_to_zero()
        if task.position == "later":
            with suppress(Trouble):
                fact = self._claimed(task, self.fitting(task, interpret, assumed=True))
                self.state.facts.append(fact)
                self._latest |= {fact.key}
        return self.remark(task, "a stationarity condition")

    def set_to_zero(self, doubt: str = "") -> None:
        facts = [
            replace(fact, origin=Origin.GUESSED if fact.needs[1:] else Origin.STATED, needs=fact.needs[1:])
            for fact in self._at_zero()
        ]
        bodies = {x.body for fact in facts for x in _derivatives(fact)}
        self.state.lapse(
            lambda x: bool(facts) and x.scope == "problem" and any(own.body not in bodies for own in _derivatives(x)),
            "which is part of an earlier problem",
        )
        self.state.facts += (fact.doubted(doubt) if doubt else fact for fact in facts)
        self.varied += (x for each in self.derivatives if facts for x in self._variables(each.left))
        if self.derivatives:
            self._latest, self._stationary = frozenset(fact.key for fact in facts), True
        self.derivatives = []

    def _variables(self, slope: tree.Node) -> Sequence[tree.Node]:
        """Those of a bare ∇ are the parameters of its function."""
        if not isinstance(slope, tree.Derivative):
            return ()
        symbol = self.state.subject(Statement(slope.body, IS_ZERO))
        entry = symbol and self.state.vocabulary.entry_of(symbol)
        return slope.variables or (entry.written[0][1:] if entry and entry.written else ())

    def _at_zero(self) -> list[Fact]:
        facts = []
        for statement in self.derivatives:
            with suppress(Trouble):
                reading, label = interpret(self.state.vocabulary, statement, assumed=True), self.label(statement)
                if not reading.unmodelled or not isinstance(reading.relation.left, t.Ref):
                    needs = f"stationarity: {label}", *reading.presumed
                    facts.append(Fact(_whole(reading.relation), label, Origin.USUAL, needs, scope="problem"))
        return facts

    def claim(self, task: Task, record: bool = True, manner: str = "asserted") -> Claim:
        state, statement = self.state, task.statement
        outcome = self._outcome(task)
        if isinstance(outcome, IllShaped) and not task.strict and self._renewed(statement):
            outcome = self._outcome(task)
        before, read = state.vocabulary, outcome if isinstance(outcome, Reading) else None
        if read and statement.link.relation == "∝" and read.relation.left.shape == t.SCALAR:
            task = replace(task, excuse="∝ allows for a factor")
        symbols = [
            *symbols_in(before, statement.left, statement.link.right),
            *(t.symbols(read.relation, *(x.relation for x in read.implied if not x.definition)) if read else ()),
        ]
        facts = state.bearing_on(symbols, before, everything=task.strict)
        direct = task.position == "implied" or (self._stationary and task.position == "first")
        if self.unsaid:
            # Its multiplier may have taken in a sign or a factor.
            task, direct, self.unsaid = replace(task, reasoned=True), False, False
        premises, stationary = self._latest if direct else frozenset(), self._at_zero()
        in_force = tuple(state.facts)
        fact = self._claimed(task, read) if read else Fact(t.Relation("=", t.ZERO, t.ZERO), "")
        if task.local:
            fact = replace(fact, origin=Origin.STATED, needs=(), definition=None, scope="formula")
        if read and record:
            state.take_in(read)
            state.facts += [fact] * (statement.link.relation not in "≈∝" and not _is_about_optima(read))
            self._said(task, fact)
        if manner in ("asserted", "renaming") and not (task.local or task.strict):
            self.scopes.conclude()
        first_order = (
            isinstance(task.start, tree.Derivative) and task.start.notation != "∇²" and not task.start.variables[1:]
        )
        if first_order and task.position != "later":
            self.derivatives = [*self.derivatives[-2:], Statement(task.start, IS_ZERO, statement.conditions)]
        prose, unheard = self.prose, self.unheard
        if not task.strict and (read is None or _is_about_optima(read) or statement.link.relation == "∝"):
            self.unheard |= {x.name for x in symbols}
        obscure = frozenset(prose.obscure) | ({"?"} if self.incomplete else set())
        return Claim(
            task,
            before,
            facts,
            in_force,
            outcome,
            fact.key,
            before.section,
            manner,
            premises,
            tuple(stationary),
            tuple(self._at_zero()[-1:]),
            obscure,
            unheard,
            frozenset(prose.denied),
            prose.hints,
            self.citable,
            presumed=("two spellings of one letter are one symbol",) * has_two_spellings(task.formula.latex),
        )

    def _outcome(self, task: Task) -> Reading | Trouble:
        try:
            return interpret(self.state.vocabulary, task.statement, strict=task.strict)
        except Trouble as trouble:
            return trouble.with_traceback(None)

    def _claimed(self, task: Task, reading: Reading) -> Fact:
        """If it is not proved, a line with a lone name on its left may still say what that name stands for."""
        label, definition = self.label(task.statement), None
        with suppress(Trouble):
            own = spelled(task.statement.left) or isinstance(reading.relation.left, t.Ref)
            defined = as_definition(reading.vocabulary, task.statement) if own and not task.strict else None
            same = defined and defined.relation.left == reading.relation.left
            definition = defined.definition if defined and same else None
        scope = "lasting" if task.strict else "sentence" if task.in_a_case else "section"
        return Fact(reading.relation, label, Origin.CLAIMED, (f"{label}, which is not proved",), definition, scope)

    def _said(self, task: Task, fact: Fact) -> None:
        self._latest = (self._latest if task.position == "later" else frozenset()) | {fact.key}
        self._stationary = False


def _derivatives(fact: Fact) -> list[t.Derivative]:
    return [x for x in t.subterms(fact.relation) if isinstance(x, t.Derivative)]


def _whole(zero: t.Relation) -> t.Relation:
    """A gradient whose every entry is zero is zero."""
    match zero.left:
        case t.Entry(t.Derivative() as whole, t.Variable(), 1) | t.Entry(t.Derivative() as whole, 1, t.Variable()):
            return t.Relation("=", whole, t.filled(whole.shape))
    return zero


def _is_about_optima(reading: Reading) -> bool:
    return any(isinstance(part, t.Optimum) for part in t.subterms(reading.relation)) or "operator" in "".join(
        reading.presumed
    )
