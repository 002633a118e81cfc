"""Guesses that join symbols: the x_i are likely the rows or columns of X, and the λ_i the diagonal of Λ."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ..latex.vocabulary import SPELLING
from ..terms import terms as t
from .facts import Fact, Origin
from .interpretation import Reading
from .meaning.names import Key
from .meaning.sizes import is_unknown
from .meaning.vocabulary import Definition, Vocabulary

_HEAD = re.compile(r"(\\?[A-Za-z]+) \(")
_GREEK = {command: letter for letter, command in SPELLING.items()}


def with_members(reading: Reading, facts: Sequence[Fact], turned: bool = False) -> Reading:
    """The reading with those guesses among what it implies. `turned` takes the less usual axis, if both fit."""
    vocabulary = reading.vocabulary.copy()
    near = set(vocabulary.reached(reading.relation, *(x.relation for x in facts if not x.definition or x.origin)))
    found = []
    linked = (_linked(vocabulary, member, whole, turned) for member, whole in _pairs(vocabulary, near))
    for definition, words in (*filter(None, linked), *_means(vocabulary, near)):
        found.append(Fact(definition.relation, words, Origin.USUAL, (words,), definition))
    limits = ("a sum without limits has those of the others",) * _limited(vocabulary, reading)
    guessed = replace(reading, vocabulary=vocabulary, implied=(*reading.implied, *found))
    return replace(guessed, presumed=(*reading.presumed, *limits)) if found or limits else reading


def _limited(vocabulary: Vocabulary, reading: Reading) -> bool:
    """Give the bare sums in its symbols' definitions the ranges that their families have had since, if any."""
    definitions = filter(None, map(vocabulary.definitions.get, vocabulary.reached(reading.relation)))
    values = [definition.value for definition in definitions]
    changed, find = False, vocabulary.sizes.find
    for total in (x for x in t.subterms(*values) if isinstance(x, t.Sum)):
        members = (x for x in t.subterms(total.body) if isinstance(x, t.Ref) and x.indices == (total.variable,))
        for count in filter(None, (vocabulary.summed.get((x.symbol, 0)) for x in members)):
            if (own := total.variable.range) and is_unknown(find(own)) and not is_unknown(find(count)):
                changed |= vocabulary.sizes.unify(own, count)
    return changed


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


def _means(vocabulary: Vocabulary, near: set[t.Symbol]) -> Iterator[tuple[Definition, str]]:
    """For the bars that were written before their families."""
    for key in (x for x in vocabulary.entries if x == Key(x.letter, ("bar",))):
        bar, family = vocabulary.find(key), vocabulary.find(Key(key.letter, arity=1))
        if bar and family and {bar.symbol, family.symbol} <= near and bar.symbol not in vocabulary.definitions:
            count = vocabulary.summed.get((family.symbol, 0))
            fits = len(family.symbol.indices) == 1 and bar.symbol not in vocabulary.reached(t.Ref(family.symbol))
            if count and fits and vocabulary.sizes.unify_shapes(bar.symbol.shape, family.symbol.shape):
                index = t.Variable("i~", count)
                mean = t.Count(count) ** -1 * t.Sum(index, t.Ref(family.symbol, (index,)))
                yield Definition(bar.symbol, (), mean), f"{bar.symbol.name} is the mean"


def _pairs(vocabulary: Vocabulary, near: set[t.Symbol]) -> Iterator[tuple[t.Symbol, t.Symbol]]:
    for key, fonts in vocabulary.entries.items():
        for member in (
            x.symbol for x in fonts.values() if x.symbol in near and key.arity == 1 and key.tail in ("", "^")
        ):
            # The φ(x_i) are members of Φ, and the u_i of U_k too.
            own = _HEAD.match(key.letter) if member in vocabulary.atoms else None
            letter = _GREEK.get(own[1], own[1]) if own else key.letter
            keys = [x for big in (letter.upper(), letter) for x in vocabulary.entries if x[:2] == (big, key.accents)]
            plain = (x for x in sorted(keys, key=lambda x: bool(x.tail)) if not x.tail or x.tail in tuple("rkqdmM"))
            wholes = (x.symbol for other in plain for x in vocabulary.entries[other].values())
            for whole in (x for x in wholes if x in near and not x.indices and x.shape != t.SCALAR):
                if member not in vocabulary.reached(t.Ref(whole)) and member not in vocabulary.definitions:
                    yield member, whole
                    break


def _linked(vocabulary: Vocabulary, member: t.Symbol, whole: t.Symbol, turned: bool) -> tuple[Definition, str] | None:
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
        (1, 0) if any(x in whole.name for x in ("X", r"\Phi")) != turned else (0, 1),
        key=lambda k: sizes.find(whole.shape[k]) != sizes.find(length),
    )
    if (axis := next((k for k in axes if sizes.unify(whole.shape[k], length)), None)) is None:
        return None
    if count:
        sizes.unify(count, whole.shape[1 - axis])
    along, index = t.Variable("a~", whole.shape[axis]), t.Variable("b~", whole.shape[1 - axis])
    column = t.Build(along, t.Variable("c~", 1), t.Entry(t.Ref(whole), *((index, along) if axis else (along, index))))
    words = f"the {member.name}_i are the {('columns', 'rows')[axis]} of {whole.name}"
    return Definition(member, (index,), column if member.shape[1] == 1 else t.Transposed(column)), words
