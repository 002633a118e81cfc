"""Works out what each relation of an undirected document is for: to define, to constrain, or to claim.

Notes leave hypotheses in their prose, so a counterexample alone shows little. A step is reported as a fault only on
stronger evidence: it is plain arithmetic, it breaks a pattern, or one small edit turns it into a step that is proved.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ..latex import tree
from ..reading.meaning.names import spelled
from ..reading.meaning.statements import EQUALS, StatementReader
from ..reading.meaning.trouble import Trouble
from ..terms import terms as t
from . import assumptions, conventions, optima
from .agenda import Entry, Placed, Task
from .claims import Decision, assumed, decide, remember, undecided
from .comparison import compare_optima
from .context import Context, Fact
from .evidence import VERIFIED, confirmed, hidden_slip, repaired, with_converse
from .hints import Hint
from .kinds import choose_kinds, fits, reinterpret
from .links import Statement
from .verdicts import FAULTS

_UNITS = (tree.Number("0"), tree.Number("1"), tree.Name("0", "bold"), tree.Name("I"), tree.Name("I", "bold"))
_ZEROS = _UNITS[0], _UNITS[2]


def _is_lambda(node: tree.Node) -> bool:
    return (name := spelled(node)) is not None and name.name.letter == "λ"


def _edits(task: Task, lone: bool) -> str:
    """The edits that count as evidence of a slip. A line that may be a hypothesis has fewer of them."""
    left, link = task.statement.left, task.statement.link
    if task.role == "constraint" or link.relation not in EQUALS:
        return ""
    claimed = not lone and task.role != "implied"
    # (AB)^T = ... and (AB)^{-1} = ... quote a rule.
    base = left.base if isinstance(left, tree.Transpose | tree.Prime | tree.Power) else None
    rule = isinstance(base, tree.Bracket) and base.items != (link.right,)
    kinds = {"powers": link.right not in _UNITS, "indices": claimed, "orders": claimed or rule}
    return " ".join(["transposes coefficients", *(kind for kind, counts in kinds.items() if counts)])


def _is_listed(node: tree.Node) -> bool:
    return any(isinstance(part, tree.Dots) for part in tree.walk(node))


def _is_arithmetic(claim: t.Relation) -> bool:
    """It has no letter that a hypothesis could be about."""
    return not any(isinstance(part, t.Ref | t.Count | t.Indicator) for part in t.subterms(claim))


def _is_two_sided(task: Task) -> bool:
    """``V^T V = V V^T = I`` states two hypotheses at once."""
    left, right = task.statement.left, task.statement.link.right
    turned = isinstance(left, tree.Product) and right == tree.Product(left.factors[::-1])
    return turned and len(task.following) == 1 and task.following[0].right in _UNITS


class Reviewer:
    def __init__(self, context: Context) -> None:
        self.context = context
        self._derivatives: list[Statement] = []
        """Those that were last worked out, each set equal to zero."""
        self._gradient: tree.Node | None = None
        """The latest side of a chain that began with a derivative."""
        self._premise: list[Fact] = []
        """What the last statement established, for an arrow to start from."""
        self._equivalents: list[Fact] = []
        """What the earlier statements of a run of "⇔" established."""
        self._slips: list[Statement] = []
        self._faulty: set[int] = set()
        self._divisor: tuple[str, int] | None = None

    def take_hint(self, hint: Hint, line: int) -> None:
        self.context.vocabulary.line = line
        assumptions.take_hint(self.context, hint, line)

    def set_to_zero(self, line: int, last_only: bool = False) -> None:
        for statement in self._derivatives[-1:] if last_only else self._derivatives:
            with suppress(Trouble):
                assumptions.assume(self.context, statement, f"{statement.latex} (line {line})")
        self._derivatives, self.context.unstated = [], []

    def with_repair(self, statement: Statement, decision: Decision) -> Decision:
        """Under `prove` the hypotheses are all given, so a fault stands whether or not it has a repair."""
        if decision.verdict.verdict not in FAULTS:
            return decision
        return repaired(self.context, statement, decision, thorough=False) or decision

    def review(self, task: Task, ahead: Sequence[Entry], label: str) -> Decision | None:
        statement, context = task.statement, self.context
        if slip := conventions.notation_slip(statement, first=task.role != "later"):
            self._faulty.add(id(statement.link.right))
            return slip
        for entry in ahead:
            if isinstance(entry, Placed):
                assumptions.expect(context, entry.hint)
        later = [entry.statement for entry in ahead if isinstance(entry, Task)]
        choose_kinds(context, [statement, *later])
        if statement.link.relation == "∈":
            return assumptions.declare(context, statement)
        if fits(context, statement)[0] is False and not self._definable(statement):
            reinterpret(context, [statement, *later])
        # Taking the x_i for the columns of X makes "X = (x_1, ..., x_n)" its own proof.
        linked = assumptions.link_members(context, statement) and spelled(statement.left)
        if linked and _is_listed(statement.link.right) and decide(context, statement, standard=False).verdict:
            return assumed("a definition")
        known = {id(fact) for fact in context.facts}
        decision = self._decision(task, label)
        if decision.verdict.verdict in FAULTS:
            decision = self._once(task, decision)
        if task.role != "later":
            self._equivalents = [*self._equivalents, *self._premise] * task.reversible
        if task.reversible and decision.verdict.verdict in VERIFIED and decision.verdict.uses:
            decision = with_converse(context, decision, statement, self._premise, self._equivalents)
        if task.role != "later" or statement.link.right in _UNITS:
            self._premise = [fact for fact in context.facts if id(fact) not in known]
        carried = isinstance(statement.left, tree.Derivative) or statement.left is self._gradient
        self._gradient = statement.link.right if carried and statement.link.right not in _ZEROS else None
        if isinstance(statement.left, tree.Derivative) and statement.link.right not in _ZEROS:
            zero = Statement(statement.left, tree.Link("=", _ZEROS[0]), statement.conditions)
            self._derivatives = [*self._derivatives[-2:], zero]
            context.unstated = [fact for each in self._derivatives for fact in assumptions.stationarity(context, each)]
        elif decision.verdict.verdict == "assumed" and (flat := assumptions.lagrangian_condition(context, statement)):
            context.unstated = assumptions.stationarity(context, flat)
        return replace(decision, note=decision.note or self._drift(statement))

    def _once(self, task: Task, decision: Decision) -> Decision:
        """A mistake is reported where it is made, and not again on each line that inherits it."""
        statement = task.statement
        inherited = id(statement.left) in self._faulty and (decision.span or (1, 1))[0] < statement.link.span[0]
        if self._recovers(statement):
            return undecided("it undoes a mistake that is reported above")
        self._faulty.add(id(statement.link.right))
        earlier, self._slips = self._slips[-3:], [*self._slips[-2:], statement]
        if inherited or any(assumptions.follows_from(self.context, statement, slip) for slip in earlier):
            return undecided("it carries on from a mistake that is reported above")
        return decision

    def _recovers(self, statement: Statement) -> bool:
        """Whether one side of a chain was miscopied, and this one is right again."""
        slip = self._slips[-1] if self._slips else None
        if slip is None or slip.link.right is not statement.left or slip.link.relation not in EQUALS:
            return False
        return decide(self.context, replace(statement, left=slip.left)).verdict.verdict in VERIFIED

    def _drift(self, statement: Statement) -> str:
        divisor, earlier = conventions.divisor(statement.link.right), self._divisor
        if divisor is None:
            return ""
        self._divisor = divisor, self.context.vocabulary.line
        if earlier and earlier[0] != divisor and earlier[0][0] == divisor[0]:
            return f"the divisor changes from {earlier[0]} (line {earlier[1]}) to {divisor}"
        return ""

    def _definable(self, statement: Statement) -> bool:
        """Whether its left side could be given a new meaning here."""

        def attempt(reader: StatementReader) -> object:
            return reader.define(statement.left, statement.link, anew=True)

        return any(isinstance(outcome, t.Relation) for _, outcome in self.context.readings(statement, attempt))

    def _is_new(self, statement: Statement, side: tree.Node) -> bool:
        """Whether the side is a symbol or function that nothing has been said of."""
        reader = StatementReader(self.context.vocabulary, True)
        head = reader.function_head(side)
        name = head[0] if head else spelled(side.base if isinstance(side, tree.Sized) else side)
        found = name and reader.lookup(name)
        entry = found[0] if found else self.context.vocabulary.find(reader.text_key(side)[0])
        return entry is None or not self.context.constrains(entry.symbol)

    def _decision(self, task: Task, label: str) -> Decision:
        statement, context, role = task.statement, self.context, task.role
        left, right = statement.left, statement.link.right
        if any(optima.optima(side) or optima.has_constant(side) for side in (left, right)):
            return compare_optima(context, statement)
        if statement.link.relation == "≈" or statement.link.relation not in (*EQUALS, *"≠≤≥<>⊥⪰⪯≻≺"):
            return confirmed(context, statement, decide(context, statement), "")
        backwards = Statement(right, replace(statement.link, right=left), statement.conditions)
        if right in _ZEROS and left is self._gradient:
            self._slips += [statement] * (id(left) in self._faulty)
            self.set_to_zero(context.vocabulary.line, last_only=True)
            return assumed("a stationarity condition")
        for each in (statement, backwards) if role != "later" or isinstance(left, tree.Call) else (backwards,):
            if self._is_new(each, each.left) and self._definable(each):
                # A λ on the right is more likely said to be an eigenvalue than defined.
                known = each is backwards and _is_lambda(right) and not spelled(left) and decide(context, statement)
                if known and known.verdict.verdict in VERIFIED:
                    remember(context, statement, known, label)
                    return known
                return self._define(each, label)
        defines = role != "later" and self._definable(statement)
        if isinstance(left, tree.Derivative) and right in _ZEROS and role != "later":
            decision = decide(context, statement, standard=False)
            self._derivatives, context.unstated = [], []
            return decision if decision.verdict else self._assume(statement, label, "a stationarity condition")
        if statement.link.relation in (":=", "!=") or (role == "constraint" and right in _UNITS and not defines):
            return self._define(statement, label) if defines else self._assume(statement, label, "a condition")
        # The last link of "gradient = expression = 0" is a condition.
        lone = role in ("lone", "restated", "constraint") or (
            role == "later" and right in _UNITS and not task.following
        )
        if role == "implied" and (slip := self._slip_after_arrow(statement)):
            return slip
        introduced = assumptions.introduced(context, statement)
        if defines and introduced:
            return self._define(statement, label)
        decision = decide(
            context,
            statement,
            standard=all("lambda" in x for x in introduced)
            and (role == "later" or not (right in _UNITS or _is_two_sided(task))),
        )
        if isinstance(left, tree.Derivative) and decision.verdict.verdict not in VERIFIED and task.following:
            decision = self._at_the_stationary_point(task, decision, label)
        if role != "constraint" and (slip := hidden_slip(context, statement, decision)):
            return slip
        if decision.verdict.verdict in VERIFIED:
            remember(context, statement, decision, label)
            return decision
        if defines and self._is_redefinition(task, decision):
            return self._define(statement, label)
        decision = self._confirmed(statement, decision, _edits(task, lone))
        verdict = decision.verdict.verdict
        if verdict in (*FAULTS, *VERIFIED) or decision.question is None:
            return self._define(statement, label) if defines and verdict not in (*FAULTS, *VERIFIED) else decision
        if defines:
            return self._define(statement, label)
        if lone and not _is_arithmetic(decision.question.claim):
            return self._assume(statement, label, "a hypothesis, since it does not follow from what is known")
        if introduced:
            what = f"saying what {', '.join(introduced)} stand{'s' * (len(introduced) == 1)} for"
            return self._assume(statement, label, what) if role == "implied" else assumed(what)
        if role == "implied":
            with suppress(Trouble):
                assumptions.assume(context, statement, label, unproved=True)
        return decision

    def _confirmed(self, statement: Statement, decision: Decision, edits: str) -> Decision:
        """Many facts together may have only degenerate instances, such as a zero matrix, on which a slip holds too."""
        context = self.context
        if decision.verdict.verdict == "tested":
            with context.only(assumptions.facts_within(context, statement)):
                nearby = decide(context, statement, standard=False)
                if nearby.verdict.verdict == "refuted":
                    return confirmed(context, statement, nearby, edits)
        return confirmed(context, statement, decision, edits)

    def _is_redefinition(self, task: Task, decision: Decision) -> bool:
        """A symbol that has a definition may be given another. Only a working carried on from the last one may not."""
        left = task.statement.left
        with self.context.vocabulary.tentatively(), suppress(Trouble):
            value = self.context.reader(task.statement).read(left)
            definition = isinstance(value, t.Ref) and self.context.vocabulary.definition(value.symbol)
            if not definition:
                return decision.question is None or not t.symbols(decision.question.claim.right)
            computed = bool(t.symbols(definition)) and all(s.definition for s in t.symbols(definition))
            literal = decision.question is not None and not t.symbols(decision.question.claim.right)
            return not (computed and literal) and (
                task.role != "restated" or conventions.divisor(task.statement.link.right) is not None
            )
        return True

    def _define(self, statement: Statement, label: str) -> Decision:
        return assumed(assumptions.define(self.context, statement, label))

    def _assume(self, statement: Statement, label: str, what: str) -> Decision:
        try:
            assumptions.assume(self.context, statement, label)
        except Trouble:
            return confirmed(self.context, statement, decide(self.context, statement, standard=False), "transposes")
        return assumed(what)

    def _slip_after_arrow(self, statement: Statement) -> Decision | None:
        """An arrow claims to follow from the line before. Other facts must not hide a wrong coefficient in it."""
        if not self._premise:
            return None
        with self.context.only([*self.context.symmetries(), *self._premise]):
            decision = decide(self.context, statement, standard=False)
            if decision.verdict.verdict == "refuted" and not assumptions.introduced(self.context, statement):
                return repaired(self.context, statement, decision, "coefficients")
        return None

    def _at_the_stationary_point(self, task: Task, decision: Decision, label: str) -> Decision:
        """In "gradient = expression = 0", authors drop a factor that the zero makes harmless."""
        statement = task.statement
        if task.following[-1].right not in _ZEROS and not any(link.right in _ZEROS for link in task.following):
            return decision
        zero = Statement(statement.left, tree.Link("=", _ZEROS[0]), statement.conditions)
        try:
            assumptions.assume(self.context, zero, f"{zero.latex} (line {self.context.vocabulary.line})")
        except Trouble:
            return decision
        with self.context.only([*self.context.symmetries(), self.context.facts[-1]]):
            there = decide(self.context, statement, standard=False)
            if there.verdict.verdict in VERIFIED:
                return replace(there, note="this is not the gradient itself, but it is zero where the gradient is")
            return (
                there.verdict.verdict == "refuted" and repaired(self.context, statement, there, "coefficients")
            ) or undecided("it is not the gradient, nor a multiple of it")
