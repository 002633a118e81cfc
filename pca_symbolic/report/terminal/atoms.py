"""Join the pieces of a formula, with the spaces and brackets that keep its meaning on one line."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from .boxes import Box, beside, fenced, line

Kind = Literal[
    "plain", "fraction", "root", "relation", "operation", "sign", "open", "close", "comma", "operator", "gap"
]
_OPERANDS = ("plain", "fraction", "root", "close")
_STARTS = ("plain", "fraction", "root", "open", "operator")


class Atom(NamedTuple):
    box: Box
    kind: Kind = "plain"
    scripted: bool = False


def bracketed(atom: Atom) -> Atom:
    return Atom(fenced("(", atom.box, ")"))


def unit(atoms: Sequence[Atom], *, roots: bool = True) -> Box:
    """The atoms as one factor, fit to stand below a slash or after a root sign."""
    if len(atoms) == 1 and (atoms[0].kind == "plain" or (roots and atoms[0].kind == "root")):
        return atoms[0].box
    if [k for k, atom in enumerate(atoms) if atom.box.lines == ("‖",)] == [0, len(atoms) - 1]:
        return join(atoms)
    return fenced("(", join(atoms), ")")


def is_product(atoms: Sequence[Atom]) -> bool:
    """Whether the atoms may stand above a slash as they are."""
    return all(a.kind in ("plain", "root") and a.box.lines != ("/",) for a in atoms)


def pieces(atoms: Sequence[Atom], *, tight: bool = False) -> list[Box]:
    """The formula in pieces, between which a line may break."""
    atoms = _resolved(atoms)
    parts: list[list[Box]] = [[]]
    for k, atom in enumerate(atoms):
        before = atoms[k - 1] if k else None
        if before and not tight and _spaced(before, atom):
            parts[-1].append(line(" "))
        if before and (atom.kind in ("relation", "operation") or (before.kind == "gap" and before.box.width > 1)):
            parts.append([])
        parts[-1].append(atom.box)
    return [beside(part) for part in parts]


def join(atoms: Sequence[Atom], *, tight: bool = False) -> Box:
    return beside(pieces(atoms, tight=tight))


def _resolved(atoms: Sequence[Atom]) -> list[Atom]:
    """Tell signs from operations, and bracket what a neighbouring factor would otherwise join."""
    result = list(atoms)
    solid = [k for k, atom in enumerate(atoms) if atom.kind != "gap" or atom.box.width > 1]
    for place, k in enumerate(solid):
        atom = atoms[k]
        before = result[solid[place - 1]] if place else None
        after = atoms[solid[place + 1]] if place + 1 < len(solid) else None
        follows = before is not None and before.kind in _OPERANDS and not before.box.lines[0].endswith(" ")
        leads = after is not None and after.kind in _STARTS and not after.box.lines[0].startswith(" ")
        # A row that starts with an indent continues the sum of the row above.
        continues = before is not None and before.kind == "gap" and place == 1
        if atom.kind == "operation" and not continues and (before is None or before.kind not in _OPERANDS):
            result[k] = atom._replace(kind="sign")
        elif atom.kind == "fraction":
            divided = any(other and other.box.lines in (("/",), ("÷",)) for other in (before, after))
            if follows or leads or divided or (before and before.kind == "operator"):
                result[k] = bracketed(atom)
    return result


def _spaced(left: Atom, right: Atom) -> bool:
    if "gap" in (left.kind, right.kind) or left.kind in ("open", "sign") or right.kind in ("close", "comma"):
        return False
    if {left.kind, right.kind} & {"relation", "operation"} or left.kind == "comma":
        return True
    end, start = left.box.lines[left.box.baseline][-1:], right.box.lines[right.box.baseline][:1]
    if " " in (end, start) or "/" in (end, start):
        return False
    if left.kind == "operator":
        return left.scripted or start != "("
    # √2 x must not read as the root of 2x, nor x^q y as a longer exponent.
    open_ended = left.kind == "root" or (left.scripted and end.isascii() and end != ")")
    return open_ended or right.kind == "operator" or left.box.tall or right.box.tall or (end + start).isdecimal()
