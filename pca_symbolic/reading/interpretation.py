"""One statement as a relation between terms, with all that this reading takes for granted."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from ..latex import tree
from ..latex.terms import relation_latex
from ..terms import terms as t
from . import optima
from .facts import Fact, Origin
from .links import Statement, filled_in
from .meaning.choices import Choices
from .meaning.indices import product
from .meaning.names import Key, letter_of, letters_in, names_in, spelled
from .meaning.statements import StatementReader
from .meaning.trouble import IllShaped, NotReal, NotUnderstood, Trouble
from .meaning.vocabulary import Definition, Vocabulary


@dataclass(frozen=True, eq=False)
class Reading:
    relation: t.Relation
    vocabulary: Vocabulary
    """As it is afterwards."""
    choices: Choices
    presumed: tuple[str, ...]
    unmodelled: tuple[str, ...]
    implied: tuple[Fact, ...]
    """What its notation implies: the order of two sizes, or what a bar means."""
    required: tuple[tuple[str, t.Relation], ...]
    guard: t.Term | None
    """1 where the conditions beside it hold."""
    quantified: frozenset[t.Symbol]
    is_flat: bool
    """Whether it takes something that is differentiated for a constant."""
    definition: Definition | None = None


def reader_for(
    vocabulary: Vocabulary, statement: Statement, flipped: frozenset[str] = frozenset(), strict: bool = False
) -> StatementReader:
    """It works on a copy of the vocabulary."""
    reader = StatementReader(vocabulary.copy(), Choices(flipped))
    reader.prepare((statement.left, statement.link), statement.conditions, strict)
    return reader


def symbols_in(vocabulary: Vocabulary, *nodes: tree.Node) -> list[t.Symbol]:
    """The known symbols that are written in these, whether or not the whole can be read."""
    reader, names = StatementReader(vocabulary), (spelled(part) for node in nodes for part in names_in(node))
    found = (reader.lookup(name) or reader.lookup(name, applied=True) for name in names if name)
    return list(dict.fromkeys(each[0].symbol for each in found if each))


def interpret(
    vocabulary: Vocabulary,
    statement: Statement,
    flipped: frozenset[str] = frozenset(),
    *,
    strict: bool = False,
    assumed: bool = False,
) -> Reading:
    """Raises `Trouble`. A strict reading takes nothing for granted that could be a mistake."""
    reader = reader_for(vocabulary, statement, flipped, strict)
    try:
        if optima.is_about_objectives(statement):
            relation = optima.relation(reader, _as_equal(statement))
        elif statement.link.relation == "∝":
            relation = _parallel(reader, statement)
        else:
            relation = reader.relation(statement.left, statement.link, assumed)
        return _finished(reader, statement, relation, strict)
    except Trouble as trouble:
        trouble.asked = frozenset(reader.choices.asked)
        if isinstance(trouble, IllShaped) and "diag" in trouble.asked - flipped:
            # Only the shapes tell the two meanings apart.
            with suppress(Trouble):
                return interpret(vocabulary, statement, flipped | {"diag"}, strict=strict, assumed=assumed)
        raise


def for_every_index(reading: Reading, statement: Statement) -> str:
    """The doubt about a hypothesis whose free index has no range: an n or a k is as often one particular index."""
    letters = {variable.name for variable in t.free_variables(reading.relation)} - set("ij")
    ranged = {letter for condition in statement.conditions for letter in letters_in(condition)}
    return "if that is meant for every index" * bool(letters - ranged and not reading.definition)


def as_definition(
    vocabulary: Vocabulary,
    statement: Statement,
    flipped: frozenset[str] = frozenset(),
    *,
    strict: bool = False,
    anew: bool = False,
) -> Reading | None:
    reader = reader_for(vocabulary, statement, flipped, strict)
    try:
        definition = None if optima.optima(statement.link) else reader.define(statement.left, statement.link, anew)
    except IllShaped:
        if "diag" not in reader.choices.asked - flipped:
            raise
        return as_definition(vocabulary, statement, flipped | {"diag"}, strict=strict, anew=anew)
    if definition is None:
        return None
    return replace(_finished(reader, statement, definition.relation, strict), definition=definition)


def _as_equal(statement: Statement) -> Statement:
    """Numbers that are equal are proportional."""
    return (
        replace(statement, link=replace(statement.link, relation="=")) if statement.link.relation == "∝" else statement
    )


def _parallel(reader: StatementReader, statement: Statement) -> t.Relation:
    left = reader.read(statement.left)
    if left.shape == t.SCALAR and not isinstance(left, t.Ref) and not reader.strict:
        return reader.relation(statement.left, _as_equal(statement).link)
    if not reader.is_vector(left):
        raise NotUnderstood(statement.link, "∝ is understood only between vectors")
    reader.presume("neither vector is zero")
    (parallel,) = filled_in("(A) (B)^T = (B) (A)^T", A=statement.left, B=statement.link.right)
    return reader.relation(parallel.left, parallel.link)


def _is_a_norm(term: t.Term) -> bool:
    return isinstance(term, t.Function) and term.name == "norm"


def _as_sizes(reader: StatementReader) -> Iterator[t.Relation]:
    """The q of an earlier ``q < p`` was read as a number. It is the one that is now a size."""
    vocabulary = reader.vocabulary
    for letter in sorted(vocabulary.sizes.letters.intersection(map(letter_of, reader.written))):
        entry = vocabulary.find(Key(letter))
        plain = entry and entry.symbol.shape == t.SCALAR and entry.section == vocabulary.section
        if entry and plain and not entry.symbol.indices and vocabulary.reached(t.Ref(entry.symbol)) == [entry.symbol]:
            yield t.Relation("=", t.Ref(entry.symbol), t.Count(letter))


def _finished(reader: StatementReader, statement: Statement, relation: t.Relation, strict: bool) -> Reading:
    vocabulary = reader.vocabulary
    if strict and (trouble := next(filter(None, reader.presumed.values()), None)):
        raise trouble
    if complex_ones := vocabulary.complex and [x for x in vocabulary.depended_on(relation) if x in vocabulary.complex]:
        trouble = NotReal(statement.link, complex_ones[0].name)
        real = (_is_a_norm(x) or isinstance(x, t.Transposed | t.Expectation) for x in t.subterms(relation))
        if strict or relation.sign != "=" or any(real):
            raise trouble
        reader.presume("the numbers are real")
    if vocabulary.maybe_complex and any(x.name == "i" for x in vocabulary.depended_on(relation)):
        raise NotReal(statement.link, "i")
    implied = [Fact(x, relation_latex(x), side_conditions=(relation_latex(x),)) for x in reader.presupposed]
    implied += (Fact(x, relation_latex(x)) for x in _as_sizes(reader))
    for definition, meaning in reader.conventional.items():
        mean = Fact(definition.relation, f"{definition.symbol.name} is {meaning}", definition=definition)
        implied.append(mean if strict else replace(mean, origin=Origin.GUESSED, needs=(mean.label,)))
    ignored = [f"it also holds outside {condition}, which could not be read" for condition in reader.ignored]
    ignored += (f"{name} is defined this far: {relation_latex(order)}" for name, order in reader.required if not strict)
    ignored += (f"{a} = {b}" for a, b in vocabulary.sizes.equated.items())
    if vocabulary.doubted and not vocabulary.doubted.isdisjoint(vocabulary.depended_on(relation)):
        ignored.append("the numbers are real")
    elif vocabulary.maybe_complex and (relation.sign != "=" or any(map(_is_a_norm, t.subterms(relation)))):
        entries = (vocabulary.entry_of(x) for x in vocabulary.reached(relation) if x not in vocabulary.definitions)
        ignored += ["the numbers are real"] * (not all(x and x.declared for x in entries))
    bare = [chain.first for chain in statement.conditions if chain.first and not chain.links]
    return Reading(
        relation,
        vocabulary,
        reader.choices,
        (*filter(None, reader.presumed), *ignored),
        tuple(trouble.reason for trouble in reader.unmodelled),
        tuple(implied),
        tuple(reader.required),
        product(reader.guards) if reader.guards else None,
        frozenset(symbols_in(vocabulary, *bare)),
        reader.flat,
    )
