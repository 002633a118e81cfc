"""Takes into the context what an undirected document states without proof."""

from contextlib import suppress
from dataclasses import replace

from ..evaluate.examination import examine
from ..latex import tree
from ..latex.printer import to_latex
from ..reading.meaning.names import Key, spelled
from ..reading.meaning.statements import StatementReader
from ..reading.meaning.trouble import Trouble
from ..terms import terms as t
from . import optima
from .claims import Decision
from .context import Context, Fact, Question
from .hints import Hint
from .judge import quick_proof
from .links import Statement


def assume(context: Context, statement: Statement, label: str, unproved: bool = False) -> None:
    """Add a hypothesis. Earlier ones that cannot hold beside it are dropped: the text has moved on."""

    def take(reader: StatementReader) -> t.Relation:
        return reader.relation(statement.left, statement.link, assumed=True)

    context.fix_compared(statement)
    relation = take(reader := context.reader(statement, context.first_plan(statement, take)))
    context.record(reader, relation, label)
    if unproved:
        context.facts[-1] = replace(context.facts[-1], needs=(f"the unproved step {label}",))
    _reconcile(context)


def _satisfiable(context: Context, facts: list[Fact]) -> bool:
    with context.only(facts):
        relation = facts[-1].relation
        question = context.question(t.Relation("=", relation.left, relation.left))
    return examine(question.hypotheses, question.claim, trials=1, shrink=False).held > 0


def _reconcile(context: Context) -> None:
    *earlier, new = context.facts
    if _satisfiable(context, context.facts):
        return
    if not _satisfiable(context, [new]):
        context.facts = earlier
        return
    own = set(context.vocabulary.reached(new.relation))
    near = context.bearing_on(own)
    kept = [new]
    for fact in [fact for fact in reversed(earlier) if not fact.derived and id(fact) in near][:8]:
        kept = [fact, *kept] if _satisfiable(context, [fact, *kept]) else kept
    context.facts = [fact for fact in context.facts if id(fact) not in near or any(fact is other for other in kept)]


def define(context: Context, statement: Statement, label: str) -> str:
    """Says whether it was a definition or a redefinition. A symbol that is in use keeps its facts, if it can."""
    if _factorise(context, statement, label):
        return "a factorisation"
    # Two names set equal, against what is known of them, are a supposition and no new meaning.
    for anew in (False, True)[: 1 + (not spelled(statement.link.right) or not context.facts)]:

        def take(reader: StatementReader, anew: bool = anew) -> t.Relation | None:
            relation = reader.define(statement.left, statement.link, anew)
            # A number is a new example, and not what the general symbol stood for all along.
            late = relation and isinstance(relation.left, t.Ref) and relation.left.symbol.definition is None
            if late and relation and not t.symbols(relation.right):
                return None
            return (
                None
                if late and relation and not _satisfiable(context, [*context.facts, Fact(relation, label)])
                else relation
            )

        plans = [plan for plan, outcome in context.readings(statement, take) if isinstance(outcome, t.Relation)]
        if plans and (anew or not context.held_constant(statement)):
            relation = take(reader := context.reader(statement, plans[0]))
            assert relation is not None
            context.record(reader, relation, label, definition=True)
            return "a new definition, which hides the earlier one" if anew else "a definition"
    return "a definition"


def _factorise(context: Context, statement: Statement, label: str) -> bool:
    """``S = U Λ U^T``, of a matrix made from the data alone, also holds in all that was defined through S."""
    vocabulary, right = context.vocabulary, statement.link.right

    def take(reader: StatementReader) -> tuple[t.Relation, list[Fact]] | None:
        relation = reader.relation(statement.left, statement.link)
        whole = relation.left
        if not isinstance(whole, t.Ref) or whole.indices or 1 in whole.shape or not vocabulary.definition(whole.symbol):
            return None
        old, new = vocabulary.reached(whole), vocabulary.reached(relation.right)
        data = [symbol for symbol in old if not vocabulary.definition(symbol)]
        if len(data) != 1 or len(new) < 2 or any(symbol in old or vocabulary.definition(symbol) for symbol in new):
            return None
        vocabulary.late_definitions[whole.symbol] = (), relation.right
        # What was proved from the old definition does not follow from the new one.
        facts = [fact for fact in context.facts if not (fact.derived and data[0] in vocabulary.reached(fact.relation))]
        return (relation, facts) if _satisfiable(context, [*facts, Fact(relation, label)]) else None

    if not (spelled(statement.left) and isinstance(right, tree.Product) and len(right.factors) == 3):
        return False
    plan = next((plan for plan, outcome in context.readings(statement, take) if isinstance(outcome, tuple)), None)
    taken = None if plan is None else take(reader := context.reader(statement, plan))
    if taken:
        relation, context.facts = taken
        context.record(reader, relation, label, definition=True)
    return bool(taken)


def declare(context: Context, statement: Statement) -> Decision | None:
    """Authors get sizes wrong, so one that is at odds with the symbol's use so far is passed over."""
    name = spelled(statement.left)
    reader = context.reader(statement)
    found = name and reader.lookup(name)
    with suppress(Trouble):
        sizes = statement.link.right.sizes if isinstance(statement.link.right, tree.Reals) else None
        if found and sizes is not None and (context.constrains(found[0].symbol) or len(sizes) == 1):
            shape, stated = found[0].symbol.shape, (*map(reader.size, sizes), 1, 1)
            if len(sizes) == 1 and shape[0] == 1 != shape[1]:
                stated = 1, stated[0]
            if reader.sizes.unify_shapes(shape, (stated[0], stated[1])) or context.constrains(found[0].symbol):
                return None
        row = (
            name
            and sizes
            and len(sizes) == 1
            and context.vocabulary.kinds.get(name.key(*reader.family_split(name))) == "row"
        )
        reader.declare(
            statement.left, tree.Reals((tree.Number("1"), *sizes)) if row and sizes else statement.link.right
        )
    return None


def expect(context: Context, hint: Hint) -> None:
    """A description often follows a symbol's first use."""
    reader = StatementReader(context.vocabulary, True)
    key = hint.name.key(*reader.family_split(hint.name))
    if hint.kind and not (hint.kind == "column" and hint.name.name.letter.isupper() and not hint.name.scripts):
        context.vocabulary.kinds.setdefault(key, hint.kind)


def take_hint(context: Context, hint: Hint, line: int) -> None:
    expect(context, hint)
    reader = StatementReader(context.vocabulary, True)
    with suppress(Trouble):
        if hint.size:
            declare(context, Statement(hint.node, tree.Link("∈", tree.Reals(hint.size))))
        if not hint.properties:
            return
        value = reader.read(hint.node)
        rows, columns = reader.shape(value)
        facts = []
        if "unit" in hint.properties and reader.is_vector(value):
            facts.append(t.Relation("=", reader.inner(hint.node, (hint.node, value), (hint.node, value)), t.ONE))
        if 1 not in (rows, columns):
            if {"symmetric", "diagonal"} & set(hint.properties) and reader.sizes.unify(rows, columns):
                facts.append(t.Relation("=", value, t.Transposed(value)))
                if "diagonal" in hint.properties:
                    i, j = t.Variable("i", rows), t.Variable("j", rows)
                    facts.append(
                        t.Relation(
                            "=", t.Multiply(t.minus(t.ONE, t.Indicator("=", i, j)), t.Entry(value, i, j)), t.ZERO
                        )
                    )
            if "orthonormal" in hint.properties:
                facts.append(t.Relation("=", t.Multiply(t.Transposed(value), value), t.Identity(columns)))
        for relation in facts if isinstance(value, t.Ref) and not context.vocabulary.definition(value.symbol) else ():
            context.mentioned.update(t.symbols(relation))
            context.facts.append(Fact(relation, f'{to_latex(hint.node)}: "{hint.words}" (line {line})'))
            if not _satisfiable(context, context.facts):
                context.facts.pop()


def stationarity(context: Context, statement: Statement) -> list[Fact]:
    """As a hypothesis that the text may have left unsaid."""
    try:
        relation = context.unsettled(statement)
    except Trouble:
        return []
    label = f"stationarity: {statement.latex}"
    return [Fact(relation, label, needs=(label,))]


def introduced(context: Context, statement: Statement) -> list[str]:
    """The symbols that are on one side only, and of which nothing is known."""

    def sides(reader: StatementReader) -> list[str]:
        relation = reader.relation(statement.left, statement.link)
        left, right = (reader.vocabulary.reached(side) for side in (relation.left, relation.right))
        alone = [s for s in (*left, *right) if (s in left) != (s in right) and not reader.vocabulary.definition(s)]
        return [symbol.name for symbol in alone if symbol not in context.mentioned]

    return next((outcome for _, outcome in context.readings(statement, sides) if isinstance(outcome, list)), [])


def facts_within(context: Context, statement: Statement) -> list[Fact]:
    """Those that speak of no symbol but the statement's own."""

    def symbols(reader: StatementReader) -> set[t.Symbol]:
        return set(reader.vocabulary.reached(reader.relation(statement.left, statement.link)))

    own = next((outcome for _, outcome in context.readings(statement, symbols) if isinstance(outcome, set)), set())
    return [fact for fact in context.facts if set(context.vocabulary.reached(fact.relation)) <= own]


def follows_from(context: Context, statement: Statement, slip: Statement) -> bool:
    """Whether the statement would follow if the slip, and nothing that it contradicts, were true."""

    def ask(reader: StatementReader) -> Question:
        claim = reader.relation(statement.left, statement.link)
        simple = [fact for fact in context.facts if len(t.symbols(fact.relation)) <= 2 and not fact.derived]
        simple = [fact for fact in simple if not any(isinstance(x, t.Derivative) for x in t.subterms(fact.relation))]
        with context.only([*simple, Fact(context.unsettled(slip), "slip")]):
            return context.question(claim)

    question = next((x for _, x in context.readings(statement, ask) if isinstance(x, Question)), None)
    return question is not None and quick_proof(question) is not None


def lagrangian_condition(context: Context, statement: Statement) -> Statement | None:
    """If this defines a Lagrangian, its stationarity in its first vector."""
    right = statement.link.right
    names = [part for part in tree.walk(right) if spelled(part)]
    multiplied = isinstance(right, tree.Addition) and any(getattr(x, "letter", "") in ("λ", "α", "μ") for x in names)
    with context.vocabulary.tentatively(), suppress(Trouble):
        reader = context.reader(statement)
        if multiplied and reader.read(statement.left).shape == t.SCALAR:
            vector = next(
                (x for x in names if isinstance(value := reader.read(x), t.Ref) and reader.is_vector(value)), None
            )
            if vector is not None:
                return Statement(tree.Derivative(statement.left, (vector,), "∇"), tree.Link("=", tree.Number("0")))
    return None


def link_members(context: Context, statement: Statement) -> bool:
    """Where a formula has both x_i and X, and their sizes agree along just one axis, x_i is a row or a column of X."""
    vocabulary = context.vocabulary

    def pairs(reader: StatementReader) -> list[tuple[t.Symbol, t.Symbol, int]]:
        plain = optima.objectives(statement)
        reached, found = vocabulary.reached(reader.relation(plain.left, plain.link)), []
        for key, fonts in vocabulary.entries.items():
            whole = (
                vocabulary.find(Key(key.letter.upper(), key.accents))
                if key.arity == 1 and key.tail in ("", "^")
                else None
            )
            for member in (entry.symbol for entry in fonts.values() if whole):
                assert whole is not None
                both = member in reached and whole.symbol in reached and not whole.symbol.indices
                if (
                    both
                    and member.shape.count(1) == 1
                    and 1 not in whole.symbol.shape
                    and not vocabulary.definition(member)
                ):
                    length = next(size for size in reader.sizes.shape(member.shape) if size != 1)
                    axes = [k for k, size in enumerate(reader.sizes.shape(whole.symbol.shape)) if size == length]
                    if len(axes) == 1 and member not in vocabulary.reached(t.Ref(whole.symbol)):
                        found.append((member, whole.symbol, axes[0]))
        return found

    plan, found = next(((p, x) for p, x in context.readings(statement, pairs) if isinstance(x, list)), ((), []))
    for member, whole, axis in pairs(reader := context.reader(statement, plan)) if found else ():
        reach = vocabulary.summed.get((member, 0))
        if reach:
            reader.sizes.unify(reach, whole.shape[1 - axis])
        along, index = reader.helper(whole.shape[axis]), reader.helper(whole.shape[1 - axis])
        entry = t.Entry(t.Ref(whole), *((along, index) if axis == 0 else (index, along)))
        column = t.Build(along, reader.helper(1), entry)
        vocabulary.late_definitions[member] = (index,), column if member.shape[1] == 1 else t.Transposed(column)
        context.labels[member] = f"the {member.name}_i are taken for the {('columns', 'rows')[axis]} of {whole.name}"
        context.mentioned |= {member, whole}
    return bool(found)
