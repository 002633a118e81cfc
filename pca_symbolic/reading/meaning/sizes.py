"""Sizes that are not known yet, and their unification.

An unknown size is a string that starts with "?". It is never 1, and two size letters are never the same size.
"""

from ...terms.sizes import is_compound, least, letters, minus, parts, plus, substituted, times
from ...terms.terms import Shape, Size

RANGE, FITTED, INFERRED = "?a", "?b", "?c"
"""The range of a free index, which may stay open; the size of an I or a vector of ones, which its place must settle;
and a size of a symbol that was never declared, which gets a letter of its own if nothing settles it."""


def is_unknown(size: object) -> bool:
    return isinstance(size, str) and size.startswith("?")


class Sizes:
    def __init__(self) -> None:
        self.letters: set[str] = set()
        """The letters that stand for fixed whole numbers."""
        self.equated: dict[Size, Size] = {}
        """A letter that the text has just said to be equal to another. It is replaced, and never changed."""
        self._settled: dict[Size, Size] = {}
        self._count = 0
        self.partitions: dict[Size, tuple[str, tuple[Size, ...]]] = {}
        """The sign and the parts, in their order, of the axes of block matrices and Kronecker products."""

    def __copy__(self) -> "Sizes":
        other = Sizes()
        other.letters, other._settled, other._count = set(self.letters), dict(self._settled), self._count
        other.partitions = dict(self.partitions)
        other.equated = self.equated
        return other

    def unknown(self, kind: str) -> str:
        self._count += 1
        return f"{kind}{self._count}"

    def find(self, size: Size) -> Size:
        while size in self._settled:
            size = self._settled[size]
        return substituted(size, self.find) if is_compound(size) and "?" in str(size) else self.equated.get(size, size)

    def made_of(self, sign: str, *sizes: Size) -> None:
        if is_compound(whole := plus(*sizes) if sign == "+" else times(*sizes)):
            self.partitions[whole] = sign, sizes

    def shape(self, shape: Shape) -> Shape:
        return self.find(shape[0]), self.find(shape[1])

    def unify(self, first: Size, second: Size) -> bool:
        a, b = sorted(map(self.find, (first, second)), key=lambda size: (not is_unknown(size), str(size)))
        if a != b and is_unknown(a) and b != 1 and a not in letters(b):
            self._settled[a] = b
        elif a != b and (is_compound(a) or is_compound(b)):
            self._unify_parts(first, second)
            return self.find(a) == self.find(b)
        return self.find(a) == b

    def _unify_parts(self, first: Size, second: Size) -> None:
        (sign, own), (other, theirs) = (self.partitions.get(size, ("", ())) for size in (first, second))
        for pair in zip(own, theirs, strict=True) if sign == other and len(own) == len(theirs) else ():
            self.unify(*pair)
        gap = minus(self.find(first), self.find(second))
        for name in filter(is_unknown, letters(gap)):
            rest = minus(name, times(parts(gap).get((name,), 0), gap))
            if name not in letters(rest) and rest != 1 and (least(rest) or 0) > 0:
                self._settled[name] = rest
                return

    def unify_shapes(self, first: Shape, second: Shape) -> bool:
        mark = len(self._settled)
        if all(map(self.unify, first, second)):
            return True
        while len(self._settled) > mark:
            self._settled.popitem()
        return False
