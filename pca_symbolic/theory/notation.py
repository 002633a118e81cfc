"""A course's notation, applied to each formula before it is proved."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ..errors import InputError
from ..latex import tree
from ..latex.printer import to_latex
from ..reading.links import clauses_of
from ..reading.meaning.trouble import Trouble

TRANSPOSES = {"top": r"^{\top}", "T": "^{T}", "mathsf": r"^{\mathsf{T}}", "mathrm": r"^{\mathrm{T}}", "prime": "'"}
_DIVISOR, _DATA = tree.Name("ν"), tree.Name("X")
_RESERVED = "Iδπν"


class Clash(InputError):
    def __init__(self, message: str, letter: str = "") -> None:
        super().__init__(message)
        self.letter = letter


def _name(latex: str) -> tree.Name:
    try:
        (clause,) = clauses_of(latex if len(latex) == 1 or "\\" in latex else "\\" + latex)
    except (Trouble, ValueError):
        clause = None
    name = clause.chain.first if clause and not clause.chain.links else None
    if not isinstance(name, tree.Name) or name.accents or len(name.letter) != 1 or not name.letter.isalpha():
        raise InputError(rf"--symbols: {latex} is not a single letter. Write, for example, S=Sigma or w=\mathbf{{a}}.")
    return name


@dataclass(frozen=True)
class Notation:
    """The built-in derivations write ν for the divisor, and X for the data with one sample a row."""

    symbols: Mapping[tree.Name, tree.Name] = field(default_factory=dict)
    transpose: str = "T"
    columns: bool = False
    divisor: tree.Node = _DIVISOR

    @staticmethod
    def chosen(symbols: Mapping[str, str], transpose: str, columns: bool, ddof: int) -> "Notation":
        if transpose not in TRANSPOSES:
            raise InputError(f"--transpose {transpose}: use one of {', '.join(TRANSPOSES)}.")
        names = {_name(old.strip()): _name(new.strip()) for old, new in symbols.items()}
        for old, new in names.items():
            if (old.letter in _RESERVED or new.letter in _RESERVED) and old.letter != new.letter:
                raise InputError(f"--symbols: {to_latex(old)}={to_latex(new)} takes a letter that has a fixed meaning.")
        n = names.get(tree.Name("n"), tree.Name("n"))
        return Notation(
            names, transpose, columns, tree.Addition((n, tree.Signed("-", tree.Number("1")))) if ddof else n
        )

    def applied(self, node: tree.AnyNode) -> tree.AnyNode:
        return self._applied(node)  # type: ignore[return-value]

    def _applied(self, node: tree.Node) -> tree.Node:
        data = self.symbols.get(_DATA, _DATA)
        match node:
            case tree.Transpose(base) if self.columns and base == _DATA:
                return data
            case tree.Subscript(base, items) if self.columns and base == _DATA:
                return tree.Subscript(data, tuple(map(self._applied, reversed(items))))
            case tree.Name(letter, font, accents):
                if node == _DIVISOR:
                    return self.divisor
                if node == _DATA and self.columns:
                    return tree.Transpose(data)
                return replace(self.symbols.get(tree.Name(letter, font), node), accents=accents)
        return tree.with_children(node, self._applied)

    def latex(self, node: tree.Node) -> str:
        return re.sub(r"\^(T|\{T\})", lambda _: TRANSPOSES[self.transpose], to_latex(node))

    def plain(self, letter: str) -> str:
        """For the label of a figure."""
        return self.symbols.get(tree.Name(letter), tree.Name(letter)).letter

    def refuse_clashes(self, letters: set[str]) -> None:
        """`letters` are those that a derivation uses. No two of them may end up the same."""
        taken: dict[str, str] = {}
        for letter in sorted(letters):
            new = self.symbols.get(tree.Name(letter), tree.Name(letter)).letter
            if taken.setdefault(new, letter) != letter:
                a, b, both = (to_latex(tree.Name(x)) for x in (taken[new], letter, new))
                message = f"--symbols: {a} and {b} would both be written {both}. Rename the other one too."
                raise Clash(message, new)
