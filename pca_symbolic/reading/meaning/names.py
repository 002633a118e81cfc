"""Names as authors spell them, and the keys under which they are looked up."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...latex import tree
from ...latex.printer import to_latex
from ...records import kept

INDEX_LETTERS = frozenset("ijklℓnmt")
SIZE_LETTERS = frozenset("pqdDKMNP")
"""As a subscript with no range beside it, each of these is one number and not every index."""
_PLACES = "ijklℓnmtpdNMıȷ"
"""The scripts that pick a member of a family. The last two stand for the places of a pattern with dots."""


class Key(NamedTuple):
    """The font is no part of it: one object often appears in two."""

    letter: str
    accents: tuple[str, ...] = ()
    tail: str = ""
    """The scripts that belong to the name."""
    arity: int = 0
    """How many indices follow."""


class Spelling(NamedTuple):
    """What tells one use of a letter from another, before anything is known of it: x, x_i, bold x_i and x(t) differ."""

    letter: str
    font: str = ""
    accents: tuple[str, ...] = ()
    scripts: tuple[str, ...] = ()
    """Each script as it is written, or "·" for anything like an index."""
    applied: bool = False


@dataclass(frozen=True)
class Spelled:
    name: tree.Name
    scripts: tuple[tree.Node, ...] = ()
    """The superscript in brackets, if there is one, and then the subscript's items."""
    upper: bool = False
    primes: int = 0

    def key(self, named: int, arity: int) -> Key:
        """With the first scripts as part of the name, and so many of the next as indices."""
        labels = (
            replace(x, font="") if isinstance(x, tree.Name) and x.font == "bold" else x for x in self.scripts[:named]
        )
        tail = "^" * (self.upper and named + arity > 0) + ",".join(map(to_latex, labels)) + "'" * self.primes
        return Key(self.name.letter, self.name.accents, tail, arity)

    def spelling(self, applied: bool = False) -> Spelling:
        names = (unbracketed(script) for script in self.scripts)
        scripts = (x.letter if isinstance(x, tree.Name) and x.letter not in _PLACES else "·" for x in names)
        return Spelling(
            self.name.letter, self.name.font, self.name.accents, ("^",) * self.upper + tuple(scripts), applied
        )

    def latex(self, named: int) -> str:
        node: tree.Node = self.name
        upper, lower = self.scripts[: min(named, self.upper)], self.scripts[self.upper : named]
        node = tree.Upper(node, upper[0]) if upper else node
        return to_latex(tree.Subscript(node, lower) if lower else node) + "'" * self.primes


@kept
def spelled(node: tree.Node) -> Spelled | None:
    match node:
        case tree.Name():
            return Spelled(node)
        case tree.Upper(base, index) if (inner := spelled(base)) and not inner.upper:
            return replace(inner, scripts=(index, *inner.scripts), upper=True)
        case tree.Subscript(base, items) if inner := spelled(base):
            return replace(inner, scripts=(*inner.scripts, *items))
        case tree.Prime(base) if inner := spelled(base):
            return replace(inner, primes=inner.primes + 1)
    return None


def unbracketed(node: tree.Node) -> tree.Node:
    while isinstance(node, tree.Bracket) and len(node.items) == 1:
        node = node.items[0]
    return node


def under_scripts(node: tree.Node) -> tree.Node:
    while isinstance(node, tree.Transpose | tree.Prime | tree.Power | tree.Subscript) and not spelled(node):
        node = node.base
    return node


def is_zero(node: tree.Node) -> bool:
    """With a size or without."""
    sized = isinstance(node, tree.Sized)
    base = node.base if isinstance(node, tree.Sized | tree.Subscript) else node
    return base in (tree.Number("0"), tree.Name("0", "bold"), tree.Name("O", "bold")) or (
        sized and base == tree.Name("O")
    )


def is_a_unit(node: tree.Node) -> bool:
    """The number 1 or the identity."""
    base = node.base if isinstance(node, tree.Sized | tree.Subscript) else node
    return node == tree.Number("1") or (isinstance(base, tree.Name) and base.letter == "I")


def letter_of(node: tree.Node | None) -> str | None:
    """The letter of a bare index or size. A star or a prime on it makes another letter."""
    if type(node) is tree.Name and not node.accents:
        return node.letter if len(node.letter) == 1 and node.letter.isalpha() else None
    match node and unbracketed(node):
        case tree.Name(letter, _, accents) if len(letter) == 1 and letter.isalpha() and set(accents) <= {"star"}:
            return letter + "^*" * len(accents)
        case tree.Prime(base) if letter := letter_of(base):  # type: ignore[assignment]
            return f"{letter}'"
    return None


def shifted(index: tree.Node, by: int = 1) -> tree.Node:
    """As an author writes that place: 3 after 2, and M + 2 after M + 1."""
    index = unbracketed(index)
    *rest, last = index.terms if isinstance(index, tree.Addition) else (index,)
    text = to_latex(last)
    rest, offset = (rest, int(text) + by) if text.removeprefix("-").isdecimal() else ([*rest, last], by)
    number = tree.Number(str(abs(offset)), span=index.span)
    terms = [*rest, *[tree.Signed("-", number) if offset < 0 else number] * bool(offset or not rest)]
    return terms[0] if len(terms) == 1 else tree.Addition(tuple(terms), span=index.span)


def size_name(node: tree.Node | None) -> str | None:
    """A letter, or one with a label that is no index, such as n_1."""
    match node and unbracketed(node):
        case tree.Subscript(tree.Name(letter), (label,)) as whole if letter in SIZE_LETTERS | set("nmkr"):
            labelled = isinstance(label, tree.Number) or letter_of(label) in (*"xyabAB",)
            return to_latex(whole) if labelled else None
    return letter_of(node)


def letters_in(node: tree.Node) -> set[str]:
    """Every letter in it that could be an index or a size."""
    return set(filter(None, map(letter_of, tree.walk(node))))


def _is_sized(node: tree.Subscript) -> bool:
    return getattr(node.base, "letter", "") in ("I", "1") and node.items in ((tree.Name("n"),), (tree.Name("m"),))


def free_letters(node: tree.Node) -> set[str]:
    """The letters in its scripts that no sum inside it binds. The n of I_n and 1_n is a size."""
    parts = list(tree.walk(node))
    scripts = [item for x in parts if isinstance(x, tree.Subscript) and not _is_sized(x) for item in x.items]
    scripts += [part.index for part in parts if isinstance(part, tree.Upper)]
    summed = {letter_of(index) for part in parts if isinstance(part, tree.BigOperator) for index in part.indices}
    return {letter for letter in map(letter_of, scripts) if letter and letter not in summed}


def names_in(node: tree.Node) -> list[tree.Node]:
    """The symbols that are written in it, each with its scripts. A script that is no index names a symbol too."""
    if name := spelled(node):
        return [node, *(x for x in name.scripts if isinstance(x, tree.Name) and not x.letter.isascii())]
    return [name for part in node.parts for name in names_in(part)]


def blank(node: tree.Node) -> tree.Node:
    """Without its children."""
    return tree.with_children(node, lambda _: tree.Dots())


def swapped(node: tree.Node, old: tree.Node, new: tree.Node) -> tree.Node:
    if node is old or not any(part is old for part in node.below):
        return new if node is old else node
    return tree.with_children(node, lambda child: swapped(child, old, new))


def substituted(node: tree.Node, changes: Mapping[tree.Node, tree.Node]) -> tree.Node:
    """Wherever an equal part stands, in scripts and limits too."""
    return changes.get(node) or tree.with_children(node, lambda child: substituted(child, changes))


def is_plain_argument(node: tree.Node) -> bool:
    """Whether it is a bracket that a product would not need."""
    return isinstance(node, tree.Bracket) and node.kind == "(" and all(map(spelled, node.items))
