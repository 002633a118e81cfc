"""The part of reading a statement that takes in the conditions beside it, such as ``i = 1, ..., n`` and ``i ≠ j``."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from typing import NamedTuple

from ...latex import tree
from ...latex.printer import to_latex
from ...terms import terms as t
from .expressions import ExpressionReader
from .names import INDEX_LETTERS, SIZE_LETTERS, free_letters, letter_of, letters_in
from .sizes import RANGE, is_unknown
from .trouble import NotUnderstood

_INDEX_PARTS = tree.Name, tree.Prime, tree.Number, tree.Listing, tree.Dots, tree.Addition, tree.Signed, tree.Bracket


def is_index_condition(chain: tree.Chain) -> bool:
    """Such as ``i ≠ j``, ``1 ≤ j ≤ q`` or ``i = 1, ..., n``; or bare indices, after ∀."""
    sides = [side for side in (chain.first, *(link.right for link in chain.links)) if side is not None]
    leaves = [part for side in sides for part in tree.walk(side)]
    leaves = [part for part in leaves if not (isinstance(part, tree.Product) and tree.Dots() in part.factors)]
    simple = all(isinstance(part, _INDEX_PARTS) for part in leaves)
    letters = {letter_of(part) or "" for part in leaves if isinstance(part, tree.Name)}
    sized = all(letter[:1].isascii() and letter[:1] in "ijklmnpqrdtNKPMD" for letter in letters)
    return simple and sized and bool(letters & set("ijklt")) and all(link.relation in "=≠<>≤≥∈" for link in chain.links)


def is_whole_range(chain: tree.Chain) -> bool:
    """``i = 1, ..., n`` or ``1 ≤ i ≤ n``."""
    signs = "".join(link.relation for link in chain.links)
    items = getattr(chain.links[-1].right, "items", ()) if signs in ("=", "∈") else ()
    listed = tree.Dots() in items and tree.Number("1") in items[:1] and counts_by_one(items)
    return listed or (signs == "≤≤" and chain.first == tree.Number("1"))


class _Range(NamedTuple):
    letter: str
    lower: tree.Node | None
    upper: tree.Node
    source: tree.Chain

    def mentions(self, letters: set[str]) -> bool:
        return any(letters & letters_in(limit) for limit in (self.lower, self.upper) if limit)


def _base_and_offset(node: tree.Node) -> tuple[tree.Node | None, int]:
    match node:
        case tree.Number(text) if text.isdecimal() and len(text) < 9:
            return None, int(text)
        case tree.Addition((base, tree.Number() as step)) if _base_and_offset(step)[0] is None:
            return base, _base_and_offset(step)[1]
    return node, 0


def counts_by_one(items: Sequence[tree.Node]) -> bool:
    """False for ``1, 3, ..., n``, which skips, and for ``1, ..., q, q + 2, ..., n``, which has a gap."""
    start = [_base_and_offset(item) for item in takewhile(lambda item: item != tree.Dots(), items)]
    rest = [item for item in items[len(start) :] if item != tree.Dots()]
    if not start or any(pair != (start[0][0], start[0][1] + k) for k, pair in enumerate(start)):
        return False
    return len(rest) <= 1 or rest[:-1] == [tree.Addition((rest[-1], tree.Signed("-", tree.Number("1"))))]


class ConditionReader(ExpressionReader):
    guards: list[t.Term]
    """Factors that are 1 where the conditions hold, and 0 elsewhere."""
    ranged: set[str]
    """The indices that run from 1 to a size."""
    ignored: list[str]
    """Ranges that could not be read. Without them a claim is only harder, but a hypothesis says too much."""
    loose: Sequence[tree.Chain] = ()
    """Ranges beside a derivative. Its entries run over the variable's own size, whatever letter these have."""

    def restrict(self, conditions: Sequence[tree.Chain], written: Sequence[tree.Node]) -> None:
        """Ranges come first, each after those that its limits depend on, so that every letter is one variable."""
        self.guards, self.ranged, self.ignored = [], set(), []
        pending, comparisons = list[_Range](), []
        for condition in conditions:
            with self._forgiving(condition):
                ranges = self._ranges(condition)
                pending += ranges or []
                comparisons += [condition] * (ranges is None)
        while pending:
            waiting = {each.letter for each in pending}
            ready = next((each for each in pending if not each.mentions(waiting)), pending[0])
            pending = [each for each in pending if each[:3] != ready[:3]]
            with self._forgiving(ready.source):
                if ready.mentions(waiting) or ready.letter in self.free:
                    raise NotUnderstood(ready.source, f"{ready.letter} has two ranges, or one that depends on itself")
                self.free[ready.letter], guards = self.span_of(ready.letter, ready.lower, ready.upper)
                self.guards += guards
                self.ranged |= set() if guards else {ready.letter}
        # In "λ_i = 0, i > k" it is one particular k that is meant, and not every k.
        indices = INDEX_LETTERS & set(map(letter_of, written))
        for condition in comparisons:
            self._refuse_reals(condition, written)
            letters = letters_in(condition)
            self.compared |= letters
            self.sizes.letters |= letters - indices - set(self.free)
            with self._forgiving(condition):
                self.guards.append(self.guard(condition))

    def _refuse_reals(self, condition: tree.Chain, written: Sequence[tree.Node]) -> None:
        """A guard compares whole numbers, and ``a^2 ≥ a for a > 0`` holds for those alone."""
        values = set(map(letter_of, written)) - self.sizes.letters - set(self.free) - SIZE_LETTERS - set("ijklnm")
        values -= {letter for node in written for letter in free_letters(node)}
        for part in tree.walk(condition):
            if (letter := letter_of(part)) and letter in values:
                raise NotUnderstood(condition, f"{letter} is not an index, so this condition is not understood")

    def _widened(self) -> list[str]:
        """The ranges beside a derivative that stop short of its variable's own size."""
        short = []
        for each in (each for condition in self.loose for each in self._ranges(condition) or ()):
            reach = self.sizes.find(self.free[each.letter].range or RANGE) if each.letter in self.free else RANGE
            summed = [size for size in self.vocabulary.summed.values() if is_unknown(reach)]
            known = {str(size) for size in map(self.sizes.find, (reach, *summed)) if not is_unknown(size)}
            if known and to_latex(each.upper) not in known:
                short.append(to_latex(each.source))
        return short

    @contextmanager
    def _forgiving(self, condition: tree.Chain) -> Iterator[None]:
        try:
            yield
        except NotUnderstood as trouble:
            if not all(link.relation in "=∈" for link in condition.links):
                raise
            self.presume("", trouble)
            self.ignored.append(to_latex(condition))

    def _ranges(self, chain: tree.Chain) -> list[_Range] | None:
        """Those of ``i = 1, ..., n``, ``i ∈ {1, ..., n}``, ``1 ≤ i ≤ n`` or ``i ≤ n``. None for a comparison."""
        sides = [chain.first, *(link.right for link in chain.links)]
        signs = "".join(link.relation for link in chain.links)
        items: Sequence[tree.Node] = getattr(sides[-1], "items", [])
        lower: tree.Node | None = None
        upper: tree.Node | None
        if not signs:
            return []
        if signs in ("=", "∈") and tree.Dots() in items:
            if not counts_by_one(items):
                raise NotUnderstood(chain, "only a range that counts up by one is understood")
            names, lower, upper = sides[0], items[0], items[-1]
            if (lower, upper) == (tree.Number("1"), tree.Dots()):
                return []
        elif signs == "≤≤" and isinstance(sides[0], tree.Number):
            lower, names, upper = sides
        elif signs == "≤" and (letter_of(sides[1]) or "") not in INDEX_LETTERS - {"n", "m"} - self.sizes.letters:
            names, upper = sides
        else:
            return None
        letters = [letter_of(name) for name in (names.items if isinstance(names, tree.Listing) else [names])]
        if upper is None or not all(letters):
            raise NotUnderstood(chain, "this is not the range of an index")
        return [_Range(letter, lower, upper, chain) for letter in letters if letter]
