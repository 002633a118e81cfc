"""Sums over one class of several. Each runs over all the samples, with a factor that is 1 for the class's own."""

from dataclasses import replace

from ...latex import tree
from ...latex.printer import to_latex
from ...terms import terms as t
from .names import Spelled, letter_of, spelled
from .sizes import INFERRED
from .symbols import SymbolReader
from .trouble import NotUnderstood
from .vocabulary import Definition

SAMPLES = "all the samples"
_LARGEST = r"n_{\max}"


def class_of(reader: SymbolReader, node: tree.BigOperator) -> tuple[t.Variable, t.Term] | None:
    """The variable and the factor of a sum from 1 to N_k, or over ``i ∈ C_k``."""
    letter = letter_of(node.indices[0]) if len(node.indices) == 1 else None
    links = node.condition.links if node.condition else ()
    if (
        letter
        and not links
        and node.lower == tree.Number("1")
        and node.upper
        and (count := _indexed(reader, node.upper))
    ):
        if not _is_only_a_subscript(node.indices[0], count.scripts[0], node.body):
            return None
        variable = t.Variable(letter, _LARGEST)
        members = _members(reader, count, _LARGEST)
        return (variable, _factor(reader, members, count, variable)) if _counts(reader, count, members) else None
    if letter and len(links) == 1 and links[0].relation == "∈" and (name := spelled(links[0].right)) and name.scripts:
        return _in_a_set(reader, node, letter, name)
    return None


def cardinality(reader: SymbolReader, node: tree.Node) -> t.Term | None:
    """|C_k|, for a set that a sum runs over."""
    name = spelled(node)
    if name is None or len(name.scripts) != 1 or name.name.letter not in reader.vocabulary.sets:
        return None
    index = reader.helper(_samples(reader))
    return t.Sum(index, _factor(reader, _members(reader, name, _samples(reader)), name, index))


def _in_a_set(reader: SymbolReader, node: tree.BigOperator, letter: str, name: Spelled) -> tuple[t.Variable, t.Term]:
    trouble = NotUnderstood(node, f"what {name.latex(len(name.scripts))} holds is not known")
    if len(name.scripts) != 1:
        raise trouble
    variable, members = t.Variable(letter, _samples(reader)), _members(reader, name, _samples(reader))
    factor = _factor(reader, members, name, variable)
    reader.unmodelled.append(trouble)
    reader.vocabulary.summed.setdefault(letter, _samples(reader))
    for count in (Spelled(tree.Name(x), name.scripts) for x in "Nn"):
        if tree.Subscript(count.name, count.scripts) in reader.written:
            _counts(reader, count, members, f"the size of {name.latex(1)}")
    reader.presume("each of these sets is finite", trouble)
    return variable, factor


def _samples(reader: SymbolReader) -> t.Size:
    return reader.vocabulary.summed.setdefault(SAMPLES, reader.sizes.unknown(INFERRED))


def _indexed(reader: SymbolReader, node: tree.Node) -> Spelled | None:
    name = spelled(node)
    letter = name and len(name.scripts) == 1 and letter_of(name.scripts[0])
    return name if letter and (letter in reader.bound or letter in "ijkl") else None


def _is_only_a_subscript(index: tree.Node, label: tree.Node, body: tree.Node) -> bool:
    """And only beside the class's label. Then it does not matter which of the places a class takes."""
    parts = list(tree.walk(body))
    scripts = [x for part in parts if (name := spelled(part)) and label in name.scripts for x in name.scripts]
    return {id(x) for x in parts if x == index} <= set(map(id, scripts))


def _members(reader: SymbolReader, name: Spelled, size: t.Size) -> t.Symbol:
    key = replace(name, primes=0).key(0, 2)._replace(tail="members")
    indices = t.Variable("k", None), t.Variable("i", size)
    symbol = t.Symbol(rf"\chi^{{{to_latex(name.name)}}}", t.SCALAR, indices)
    return (reader.vocabulary.find(key) or reader.vocabulary.enter(key, "", symbol, declared=True)).symbol


def _factor(reader: SymbolReader, members: t.Symbol, name: Spelled, variable: t.Variable) -> t.Term:
    return t.Function("support", t.Ref(members, (reader.index(name.scripts[0]), variable)))


def _counts(reader: SymbolReader, name: Spelled, members: t.Symbol, meaning: str = "the size of its class") -> bool:
    """Define N_k as the number of members, unless it is something else."""
    vocabulary, written = reader.vocabulary, tree.Subscript(name.name, name.scripts)
    if to_latex(written) in reader.sizes.letters or not isinstance(count := reader.read(written), t.Ref):
        return False
    if count.symbol in vocabulary.definitions or count.shape != t.SCALAR:
        return members in vocabulary.reached(count)
    slots, index = count.symbol.indices, reader.helper(members.indices[1].range or 1)
    own = tuple(t.Variable("k", slot.range) for slot in slots[:1])
    total = t.Sum(
        index, t.Function("support", t.Ref(members, (own[0] if own else reader.index(name.scripts[0]), index)))
    )
    vocabulary.definitions[count.symbol] = definition = Definition(count.symbol, own, total)
    vocabulary.guessed.pop(count.symbol, None)
    reader.conventional[definition] = meaning
    return True
