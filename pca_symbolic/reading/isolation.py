"""A claim read apart from the rest of the text, which may have reused its letters, or said what was not understood."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, pairwise

from ..latex import tree
from ..latex.printer import to_latex
from ..terms import terms as t
from .citations import letters
from .closeness import closest, rewritten
from .differences import substitutions
from .facts import Fact, Origin
from .interpretation import Reading, interpret, reader_for, symbols_in
from .kinds import habits_of
from .lines import Claim
from .links import Statement
from .meaning.functions import moment_of
from .meaning.names import Spelling, letter_of, names_in, spelled, unbracketed
from .meaning.statements import EQUALS, StatementReader
from .meaning.trouble import IllShaped, Trouble
from .meaning.vocabulary import Habits, Vocabulary, kind_of
from .namesakes import labelled, step_names
from .respelling import respelled
from .rewriting import Rule

_MOST_WAYS, _MOST_FACTS, _RECENT, _MOST_REFITS = 3, 5, 8, 30
_SAID, _TURNED = 2.5, 5.0
"""The costs of going against a kind that the text gives, and of one that a transpose nearby shows."""
_INVERSE = tree.Signed("-", tree.Number("1"))


class Apart:
    """The readings of one claim, each worked out once."""

    def __init__(self, claim: Claim) -> None:
        self._claim, self._ways = claim, dict[object, _Way]()
        self._real = claim.vocabulary.complex.isdisjoint(symbols_in(claim.vocabulary, *claim.task.statement.chains))

    def readings(self, citable: Sequence[Rule], manners: Sequence[str], guessing: bool = False) -> Iterator[Claim]:
        """With the kinds that suit its own chain, and with some earlier equations. The likeliest way comes first.

        The kinds start "usually" from those of its section; "plainly", from scalars; "freshly", from the letters; or
        "warily", not heeding its own row. With `guessing`, names that the text has not explained stand for the
        expressions whose places they take.
        """
        claim, statement = self._claim, self._claim.task.statement
        rules = tuple(x for x in citable if x.old is not claim.task.start and x.new is not claim.task.start)
        moduli = any(isinstance(x, tree.Bars | tree.Norm) for x in tree.walk(statement.chains[0]))
        if not self._real and (moduli or statement.link.relation not in EQUALS):
            return
        ways, properties = [*closest(statement, rules)[:_MOST_WAYS], ()], tuple(filter(_is_a_property, rules))
        if guessing:
            # A line with the left side of the chain before it goes on from that chain's end.
            again = [(x,) for x in rules[-2:] if x.old == statement.left][-1:]
            named = ((used, _abbreviations(claim, rewritten(statement, used))) for used in ((), ways[0], *again))
            ways = [(*used, *more) for used, more in named if more]
        for place, used in enumerate(dict.fromkeys(ways)):
            seen = []
            for manner in manners[: 1 if place else None]:
                if (kinds := _kinds(own := self._reading(used, properties, manner))) not in seen:
                    seen.append(kinds)
                    yield own

    def _reading(self, used: tuple[Rule, ...], properties: tuple[Rule, ...], manner: str) -> Claim:
        if (used, properties) not in self._ways:
            self._ways[used, properties] = _Way(self._claim, used, properties, self._real)
        return self._ways[used, properties].reading(manner)


def _abbreviations(claim: Claim, statement: Statement) -> list[Rule]:
    defined = {
        x.definition.symbol: x.symbols for x in claim.facts if x.definition and (not x.origin or x.scope == "lasting")
    }
    # A lone equation does not say what the letters of a stated definition stand for.
    lone = claim.task.position != "later"
    if lone and statement.link.relation in "<≤>≥":
        return []
    basic = {y for x in claim.facts if lone and x.definition and not x.origin for y in x.symbols}
    reader, found = reader_for(claim.vocabulary, statement), substitutions(statement.left, statement.link.right)
    for name, value in found.items():
        symbol, own = reader.subject(name), symbols_in(claim.vocabulary, value)
        # S may be U Λ Uᵀ and XᵀX too, but has no second value in the same letters.
        if symbol in defined and (lone or not own or not defined[symbol].isdisjoint(own)):
            return []
        # Nor does a λ stand for a matrix, or the S of S v = 5 v for a number.
        scaled = lone and symbol and 1 not in symbol.shape and not _is_an_array(reader, value)
        if (symbol in basic and names_in(value)) or scaled or (letter_of(name) == "λ" and _is_an_array(reader, value)):
            return []
    return [
        Rule(name, value, Statement(name, tree.Link("=", value)).latex, guessed=True) for name, value in found.items()
    ]


def _is_an_array(reader: StatementReader, node: tree.Node) -> bool:
    with suppress(Trouble):
        return reader.read(node).shape != t.SCALAR
    return False


def _kinds(claim: Claim) -> object:
    """Those that its reading depends on."""
    if not isinstance(claim.outcome, Reading):
        return claim.vocabulary.habits.kinds
    return [(x.name, kind_of(x.shape)) for x in t.symbols(claim.outcome.relation, *(y.relation for y in claim.facts))]


def refitted(claim: Claim) -> Claim | None:
    """With other kinds for the letters whose shapes clash, a few at a time, if that makes its formula fit."""
    statement, habits = as_read(claim, claim.task.statement), claim.vocabulary.habits
    turned = (spelled(x.base) for x in tree.walk(statement.chains[0]) if isinstance(x, tree.Transpose))
    arrays = {name.spelling() for name in turned if name} | {x for x in habits.kinds if x.font == "bold"}
    pending = [(dict(habits.kinds), frozenset[Spelling]())]
    for kinds, changed in islice(pending, _MOST_REFITS):
        vocabulary = _fresh(claim.vocabulary, statement, replace(habits, kinds=kinds))
        if isinstance(outcome := _outcome(vocabulary, statement), Reading):
            return replace(claim, vocabulary=vocabulary, outcome=outcome, facts=())
        names = " ".join(x.name for x in getattr(outcome, "symbols", ()))
        for name in (x for x in kinds if x not in changed and to_latex(tree.Name(x.letter.strip())) in names):
            others = {"scalar", "column", "matrix" if name.letter.isupper() else "row"} - {kinds[name]}
            others -= {"scalar"} if name in arrays else set()
            pending += [(kinds | {name: kind}, changed | {name}) for kind in sorted(others, reverse=True)]
    return None


def as_read(claim: Claim, statement: Statement) -> Statement:
    """The claim's statement, or a repair of it, with the equations put in and the same guesses at its notation."""
    if claim.put_in is None:
        return statement
    return respelled(rewritten(statement, claim.put_in), claim.task, claim.presumed)[0]


class _Way:
    """A claim with some equations put in, and the properties that bear on it then."""

    def __init__(self, claim: Claim, used: tuple[Rule, ...], properties: Sequence[Rule], real: bool) -> None:
        self._claim, self._used = claim, used
        self._equations, self._readings = dict[tuple[tree.Node, tree.Node], Statement](), dict[object, Claim]()
        self._statement, guesses = respelled(rewritten(claim.task.statement, used), claim.task)
        near = _near(self._statement, [x for x in reversed(properties) if x not in used], claim.task.position)
        near = [own for x in near for own in list(labelled(x, step_names(self._statement))) or [x]]
        self._stated = [(x.label, self._equation(x.old, x.new)) for x in near]
        reshaped = isinstance(claim.outcome, IllShaped) and not used
        why = "its letters have other shapes here than before" if reshaped else "it can be read apart from the rest"
        presumed = (*(x.label if x.guessed else _holds(x.label) for x in used), *guesses) or (why,)
        self._presumed = presumed + ("the numbers are real",) * (not real)

    def _equation(self, left: tree.Node, right: tree.Node) -> Statement:
        if (left, right) not in self._equations:
            written = rewritten(Statement(left, tree.Link("=", right)), self._used)
            self._equations[left, right] = respelled(written, self._claim.task)[0]
        return self._equations[left, right]

    def reading(self, manner: str) -> Claim:
        """Manners that come to the same kinds share one."""
        if manner not in self._readings:
            task = self._claim.task
            left, right = task.statement.left, task.statement.link.right
            right = tree.Bracket("(", (left,)) if manner == "warily" else right
            sides = task.start, left, right, *(link.right for link in task.following)
            chain = [self._equation(a, b) for a, b in pairwise(sides) if a is not b]
            habits = _habits(self._claim, self._statement, [*chain, *(own for _, own in self._stated)], manner)
            key = frozenset(habits.kinds.items()), habits.functions, habits.families, habits.arrays, habits.primes_name
            self._readings[manner] = self._readings[key] = self._readings.get(key) or self._alone(habits)
        return self._readings[manner]

    def _alone(self, habits: Habits) -> Claim:
        statement = self._statement
        vocabulary, facts = _fresh(self._claim.vocabulary, statement, habits), list[Fact]()
        with suppress(Trouble):
            left = interpret(vocabulary, Statement(statement.left, tree.Link("=", statement.left)))
            vocabulary, facts = left.vocabulary, [x for x in left.implied if x.definition]
        outcome = _outcome(vocabulary, statement)
        for label, each in reversed(self._stated):
            with suppress(Trouble):
                reading = interpret(vocabulary, each, assumed=True)
                if isinstance(outcome, Reading):
                    outcome = interpret(reading.vocabulary, statement)
                vocabulary = reading.vocabulary
                facts += (x for x in reading.implied if x.definition)
                facts.append(Fact(reading.relation, label, Origin.CLAIMED, (_holds(label), *reading.presumed)))
        return replace(
            self._claim,
            vocabulary=vocabulary,
            facts=tuple(facts),
            outcome=outcome,
            premises=frozenset(),
            stationary=(),
            at_zero=(),
            put_in=self._used,
            presumed=self._presumed,
        )


def _near(statement: Statement, latest: Sequence[Rule], position: str) -> list[Rule]:
    """Those about its letters alone. A new chain may also follow from a recent equation that has a few more."""
    own, shared = letters(statement.left, statement.link.right), letters(statement.left) & letters(statement.link.right)
    latest = [x for x in latest if not (spelled(x.old) and not letters(x.new) and letters(x.old) <= shared)]
    wider = [x for x in latest[:_RECENT] if own < letters(x.old, x.new)][: position != "later"]
    # So may any step that has all of a product such as the H X of ``H X = U Σ Vᵀ``.
    products = (x for x in latest[:_RECENT] if isinstance(x.old, tree.Product) and x not in wider)
    wider += [x for x in products if letters(x.old) <= own and len(letters(x.new) - own) == 1 < len(letters(x.new))][:1]
    own = own.union(*(letters(x.old, x.new) for x in wider))
    return [*wider, *(x for x in latest if x not in wider and set() < letters(x.old, x.new) <= own)][:_MOST_FACTS]


def _holds(label: str) -> str:
    return f"{label} holds here"


def _is_a_property(rule: Rule) -> bool:
    """Such as ``U^T U = I`` and ``P = P^2``, and not what a name stands for."""
    named = (spelled(rule.old) or rule.head) and rule.old not in tree.walk(rule.new) and rule.new != tree.Number("0")
    return not named and len(rule.keys) < 2


def _outcome(vocabulary: Vocabulary, statement: Statement) -> Reading | Trouble:
    try:
        return interpret(vocabulary, statement)
    except Trouble as trouble:
        return trouble.with_traceback(None)


def _habits(claim: Claim, statement: Statement, around: Sequence[Statement], manner: str) -> Habits:
    old, beside = claim.vocabulary.habits, (*claim.above[-_RECENT:], *claim.below[:_RECENT])
    said = {name: (kind, _SAID) for name, kind in old.said.items()}
    # What the formulas beside it transpose is no number, though that would hide a missing transpose.
    turned = (spelled(x.base) for side in beside for x in tree.walk(side) if isinstance(x, tree.Transpose))
    said |= {x: (old.kinds[x], _TURNED) for x in (y.spelling() for y in turned if y) if old.kinds.get(x) == "column"}
    names = {name.spelling() for x in (statement, *around) for part in names_in(x.chains[0]) if (name := spelled(part))}
    kinds = {x: old.kinds[x] for x in old.kinds if x in names or x.applied or x.letter.endswith(" ")}
    raised = (x.base for x in tree.walk(statement.chains[0]) if isinstance(x, tree.Power) and x.exponent == _INVERSE)
    capitals = {x for x in names if x.scripts and not x.letter.islower()}
    # A capital that is inverted is no number, and nor are its namesakes.
    inverted = {name.name.letter for name in map(spelled, raised) if name}
    small = {x for x in names if x.letter.islower() or (x in capitals and x.letter not in inverted)}
    kinds |= {x: "scalar" for x in small if manner == "plainly" and x.font != "bold"}
    kinds = {} if manner == "freshly" else kinds
    found = habits_of(around, said, (), Habits(kinds, old.functions, old.families))
    called = {x for x in old.functions if not x.letter.isupper() or x.font == "calligraphic"}
    return replace(found, forced=frozenset(), functions=found.functions | (called - _factors(statement)))


def _factors(statement: Statement) -> set[Spelling]:
    """The letters that it has by themselves, and otherwise only before a sum in brackets, as the p of p (1 − p)."""
    whole, uses = statement.chains[0], defaultdict[tree.Node, list[tree.Node]](list)
    for head, after in (pair for x in tree.walk(whole) for pair in pairwise(tree.factors(x))):
        uses[head] += [unbracketed(after)] * isinstance(after, tree.Bracket)
    names = names_in(whole)
    plain = (x for x, own in uses.items() if names.count(x) > len(own) and all(type(y) is tree.Addition for y in own))
    return {name.spelling(True) for name in map(spelled, plain) if name}


def _fresh(old: Vocabulary, statement: Statement, habits: Habits) -> Vocabulary:
    """It keeps the author's conventions, the letters that count, and which symbols are random."""
    new = Vocabulary()
    new.line, new.section, new.conventions, new.other_norm = old.line, old.section, old.conventions, old.other_norm
    new.habits = habits
    new.sizes.letters = {x for x in old.sizes.letters if habits.kinds.get(Spelling(x), "scalar") == "scalar"}
    new.summed = {x: size for x, size in old.summed.items() if isinstance(x, str) and size in new.sizes.letters}
    before, after = reader_for(old, statement), reader_for(new, statement)
    names = list(filter(None, map(spelled, names_in(statement.chains[0]))))
    # A vector comes before its entries, wherever it is written.
    for name in (x for x in names if habits.kinds.get(x.spelling(), "scalar") != "scalar" and not x.primes):
        more = ((x, len(x.scripts) - len(name.scripts)) for x in names)
        entries = (x for x, k in more if k > 0 and x.name.letter == (name.name.letter, name.name.letter.lower())[k > 1])
        if any(habits.kinds.get(x.spelling()) == "scalar" for x in entries) and not after.lookup(name):
            after.introduce(name)
    for name in (x for x in names if x.primes and before.lookup(x) and not after.lookup(x)):
        after.introduce(name)
    averaged = any(moment_of(x) or x == tree.Name("E") for x in tree.walk(statement.chains[0]))
    for name in names:
        symbol = known[0].symbol if (known := before.lookup(name)) else None
        if symbol and (
            symbol in old.random or symbol in old.constant or (old.varying and old.varying.symbol is symbol)
        ):
            twin = (after.lookup(name) or after.introduce(name))[0].symbol
            after.vocabulary.random.update([twin] * (averaged and symbol in old.random))
            after.vocabulary.supposed.update([twin] * (symbol in old.supposed))
            after.vocabulary.constant.update([twin] * (symbol in old.constant))
            if old.varying and old.varying.symbol is symbol and not twin.indices:
                after.vocabulary.varying = replace(old.varying, symbol=twin)
    return after.vocabulary
