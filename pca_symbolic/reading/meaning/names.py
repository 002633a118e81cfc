"""Names as authors spell them, and the keys under which they are looked up."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from ...latex import tree
from ...latex.printer import to_latex

INDEX_LETTERS = frozenset("ijklℓnmt")
SIZE_LETTERS = frozenset("pqdDKMNP")
"""As a subscript with no range beside it, each of these is one number and not every index."""


class Key(NamedTuple):
    """The font is no part of it: one object often appears in two."""

    letter: str
    accents: tuple[str, ...] = ()
    tail: str = ""
    """The scripts that belong to the name."""
    arity: int = 0
    """How many indices follow."""


@dataclass(frozen=True)
class Spelled:
    name: tree.Name
    scripts: tuple[tree.Node, ...] = ()
    """The superscript in brackets, if there is one, and then the subscript's items."""
    upper: bool = False
    primes: int = 0

    def key(self, named: int, arity: int) -> Key:
        """With the first scripts as part of the name, and so many of the next as indices."""
        tail = (
            "^" * (self.upper and named + arity > 0) + ",".join(map(to_latex, self.scripts[:named])) + "'" * self.primes
        )
        return Key(self.name.letter, self.name.accents, tail, arity)

    def latex(self, named: int) -> str:
        node: tree.Node = self.name
        upper, lower = self.scripts[: min(named, self.upper)], self.scripts[self.upper : named]
        node = tree.Upper(node, upper[0]) if upper else node
        return to_latex(tree.Subscript(node, lower) if lower else node) + "'" * self.primes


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


def letter_of(node: tree.Node | None) -> str | None:
    """The letter of a bare index or size. A star or a prime on it makes another letter."""
    match node and unbracketed(node):
        case tree.Name(letter, _, accents) if len(letter) == 1 and letter.isalpha() and set(accents) <= {"star"}:
            return letter + "^*" * len(accents)
        case tree.Prime(base) if letter := letter_of(base):  # type: ignore[assignment]
            return f"{letter}'"
    return None


def letters_in(node: tree.Node) -> set[str]:
    """Every letter in it that could be an index or a size."""
    return set(filter(None, map(letter_of, tree.walk(node))))
