"""Guesses that join symbols: beside X, the x_i are likely its rows or columns, and beside Λ the λ_i its diagonal."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ..terms import terms as t
from .facts import Fact, Origin
from .interpretation import Reading
from .meaning.names import Key
from .meaning.sizes import is_unknown
from .meaning.vocabulary import Definition, Vocabulary


def with_members(reading: Reading, facts: Sequence[Fact]) -> Reading:
    """The reading with those guesses among what it implies."""
    vocabulary = reading.vocabulary.copy()
    near = set(vocabulary.reached(reading.relation, *(x.relation for x in facts if not x.definition or x.origin)))
    found = []
    for member, whole in _pairs(vocabulary, near):
        if guess := _linked(vocabulary, member, whole):
            found.append(Fact(guess[0].relation, guess[1], Origin.USUAL, (guess[1],), guess[0]))
    return replace(reading, vocabulary=vocabulary, implied=(*reading.implied, *found)) if found else reading


def with_equal_sizes(reading: Reading, symbols: Iterable[t.Symbol]) -> Iterator[Reading]:
    """With all the sizes that the text never gave taken for one: a matrix for square, and a basis for complete."""
    find = reading.vocabulary.sizes.find
    sums = [x.variable.range for x in t.subterms(reading.relation) if isinstance(x, t.Sum) and x.variable.range]
    sums += (x.range for x in t.free_variables(reading.relation) if x.range)
    sizes = [x for x in dict.fromkeys(find(x) for x in (*sums, *(x for s in symbols for x in s.shape))) if x != 1]
    unknown = list(filter(is_unknown, sizes))
    for size in ([x for x in sizes if x not in unknown] or unknown[1:2])[: 2 * bool(unknown)]:
        vocabulary = reading.vocabulary.copy()
        for other in unknown:
            vocabulary.sizes.unify(other, size)
        guess = f"the sizes that the text does not give are all {'equal' if size in unknown else size}"
        yield replace(reading, vocabulary=vocabulary, presumed=(*reading.presumed, guess))


def _pairs(vocabulary: Vocabulary, near: set[t.Symbol]) -> Iterator[tuple[t.Symbol, t.Symbol]]:
    for key, fonts in vocabulary.entries.items():
        for member in (
            x.symbol for x in fonts.values() if x.symbol in near and key.arity == 1 and key.tail in ("", "^")
        ):
            letters = key.letter.upper(), key.letter
            wholes = (
                x.symbol for letter in letters for x in vocabulary.entries.get(Key(letter, key.accents), {}).values()
            )
            for whole in (x for x in wholes if x in near and not x.indices and x.shape != t.SCALAR):
                if member not in vocabulary.reached(t.Ref(whole)) and member not in vocabulary.definitions:
                    yield member, whole
                    break


def _linked(vocabulary: Vocabulary, member: t.Symbol, whole: t.Symbol) -> tuple[Definition, str] | None:
    sizes, count = vocabulary.sizes, vocabulary.summed.get((member, 0))
    if member.shape == t.SCALAR:
        size = whole.shape[whole.shape[0] == 1]
        if count and (is_unknown(sizes.find(count)) or is_unknown(sizes.find(size))):
            sizes.unify(count, size)
        i, j = t.Variable("i~", size), t.Variable("j~", size)
        if 1 in whole.shape:
            entry = t.Entry(t.Ref(whole), *((1, i) if whole.shape[0] == 1 else (i, 1)))
            return Definition(member, (i,), entry), f"the {member.name}_i are the entries of {whole.name}"
        if whole in vocabulary.definitions or not sizes.unify(*whole.shape):
            return None
        diagonal = t.Build(i, j, t.Multiply(t.Indicator("=", i, j), t.Ref(member, (i,))))
        return Definition(whole, (), diagonal), f"{whole.name} is the diagonal matrix of the {member.name}_i"
    if member.shape.count(1) != 1 or 1 in whole.shape:
        return None
    length = member.shape[member.shape[0] == 1]
    # Samples are rows more often than not, and other vectors are columns.
    axes = sorted(
        (1, 0) if "X" in whole.name else (0, 1), key=lambda k: sizes.find(whole.shape[k]) != sizes.find(length)
    )
    if (axis := next((k for k in axes if sizes.unify(whole.shape[k], length)), None)) is None:
        return None
    if count:
        sizes.unify(count, whole.shape[1 - axis])
    along, index = t.Variable("a~", whole.shape[axis]), t.Variable("b~", whole.shape[1 - axis])
    column = t.Build(along, t.Variable("c~", 1), t.Entry(t.Ref(whole), *((index, along) if axis else (along, index))))
    words = f"the {member.name}_i are the {('columns', 'rows')[axis]} of {whole.name}"
    return Definition(member, (index,), column if member.shape[1] == 1 else t.Transposed(column)), words
