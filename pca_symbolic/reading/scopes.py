"""Where facts stop being stated, and become guesses or nothing."""

import re
from collections.abc import Callable, Collection

from ..terms import terms as t
from .entries import Break
from .facts import Fact, Origin
from .phrases import says, starts_with
from .state import State

_LOCAL = ("formula", "sentence", "problem")
_MOST_LAPSED = 16
_SPECTRAL = re.compile(r"(?:\\\w+\{)?(?:\\lambda|\\sigma|[uvew]\}?_|\\Lambda|[UVPQ]\b)")
_LAYOUTS = {
    "numerator": {"jacobian": False},
    "denominator": {"jacobian": True, "layout": False},
    "variable": {"layout": False},
    "row": {"layout": True},
}


class Scopes:
    def __init__(self, state: State) -> None:
        self._state = state
        self._opened: list[tuple[int, bool]] = []
        """For each open block, a key above those of the facts before it, and whether its definitions end with it."""
        self._example = self._throughout = self._moved_on = False
        self._since = self._concluded = self._passed = 0
        """Keys above those of the facts before the last problem, the last conclusion and the last sentence."""

    def of(self, stance: str, definition: bool, numeric: bool) -> str:
        """How long what is introduced here holds."""
        if stance in ("case", "constraint"):
            return "sentence" if stance == "case" else "problem"
        if self._throughout or (definition and not numeric and not self._example):
            return "lasting"
        return "section"

    def conclude(self) -> None:
        self._concluded = self._passed = self._next_key()

    def _next_key(self) -> int:
        return max((fact.key for fact in self._state.facts), default=-1) + 1

    def supersede(self, symbols: Collection[t.Symbol], adds: bool = False) -> None:
        """A hypothesis about these may take the place of one that has had its conclusion, or its paragraph."""
        since = max(self._since * self._moved_on, self._concluded * (not adds))
        if since:
            self._state.lapse(
                lambda x: x.scope == "section" and bool(x.symbols) and x.symbols <= {*symbols} and x.key < since,
                "which a later hypothesis may replace",
            )

    def contradict(self, case: t.Relation) -> None:
        """A case that orders two things the other way sets an earlier hypothesis aside."""
        opposite = [x.key for x in self._state.facts if (x.relation.right, x.relation.left) == (case.left, case.right)]
        self._state.end(lambda x: x.key in opposite and x.scope in _LOCAL[:2] and x.origin != Origin.STATED)
        self._state.lapse(lambda x: x.key in opposite and x.scope == "section", "which a later hypothesis may replace")

    def cross(self, mark: Break) -> None:
        state = self._state
        if mark.kind in ("paragraph", "heading", "general") and state.vocabulary.sizes.equated:
            state.amended().sizes.equated = {}
        match mark.kind:
            case "formula":
                state.lapse(lambda fact: fact.scope == "formula", "which is supposed for that formula alone")
            case "sentence":
                state.lapse(lambda fact: fact.scope == "sentence", "which is supposed for one case")
                self._end(lambda fact: fact.scope == "mention")
                self._throughout, self._moved_on = says("throughout", mark.words), False
                self._passed = self._next_key()
            case "sequel":
                self._passed = self._next_key()
                if starts_with("starts-afresh", mark.words):
                    self.cross(Break("case"))
            case "case":
                state.lapse(lambda fact: fact.scope == "sentence", "which is supposed for one case")
            case "paragraph":
                state.lapse(lambda fact: fact.scope == "sentence", "which is supposed for one case", Origin.POSSIBLE)
                self.conclude()
            case "problem":
                self._moved_on, self._since = True, self._next_key()
                state.lapse(lambda fact: fact.scope in _LOCAL, "which is part of an earlier problem")
            case "general" | "contradiction":
                self._end(
                    lambda fact: fact.scope in (*_LOCAL[:2], "mention") or (fact.origin > 0 and _is_a_value(fact))
                )
                state.lapse(lambda fact: fact.scope != "lasting", "which the text has left behind")
            case "opens":
                self._opened.append((self._next_key(), says("aside", mark.words)))
            case "closes" if self._opened:
                first, aside = self._opened.pop()
                state.lapse(lambda x: x.key >= first and (aside or x.scope != "lasting"), "from a part that has ended")
            case "leaves" if self._opened:
                # What its last sentence supposes, and concludes nothing from, is meant for the text after it.
                used = range(self._opened.pop()[0], self._passed)
                state.lapse(
                    lambda x: x.key in used and x.scope != "lasting" and not is_data(x), "from a part that has ended"
                )
            case "heading":
                self._heading(mark.words)
            case "layout":
                state.amended().conventions |= _LAYOUTS[mark.words]
            case "complex":
                state.amended().maybe_complex = True
            case "equal sizes" if {*(letters := mark.words.split(" = "))} <= state.vocabulary.sizes.letters:
                state.amended().sizes.equated = {letters[0]: letters[1]} if letters[0] != letters[1] else {}
            case "reordered":
                self._end(lambda x: _is_a_value(x) and any(_SPECTRAL.match(own.name) for own in x.subjects))
            case "turn":
                state.lapse(lambda x: x.scope != "lasting" and not is_data(x), "which the text has left behind")
            case "processed":
                state.lapse(is_data, "which a later line may replace")
            case "norm":
                state.amended().other_norm = True

    def _heading(self, title: str) -> None:
        state = self._state
        if self._example and says("example", title):
            self._end(_is_a_value)
        goes_on = is_a_next_step(title)
        self._example, self._throughout = says("example", title) or (goes_on and self._example), False
        state.amended().section += 1
        for symbol in (x for fact in state.facts if goes_on and is_data(fact) for x in fact.subjects):
            state.used[symbol] = state.vocabulary.section
            if entry := state.vocabulary.entry_of(symbol):
                state.vocabulary.amend(entry, section=state.vocabulary.section)
        # A later section may well use these letters for real numbers.
        state.vocabulary.doubted |= state.vocabulary.complex
        state.vocabulary.complex, state.vocabulary.maybe_complex = set(), says("complex-numbers", title)
        self._end(lambda fact: fact.scope in _LOCAL[:2] and not (fact.scope == "formula" and not fact.definition))
        state.lapse(lambda x: x.scope != "lasting" and not (goes_on and is_data(x)), "from an earlier section")
        lapsed = [
            fact.key for fact in state.facts if fact.origin and not (fact.definition and fact.origin == Origin.GUESSED)
        ]
        stale = set(lapsed[:-_MOST_LAPSED])
        self._end(lambda fact: fact.key in stale)

    def _end(self, which: Callable[[Fact], bool]) -> None:
        state = self._state
        for fact in filter(which, state.facts):
            if fact.definition and state.vocabulary.definitions.get(fact.definition.symbol) is fact.definition:
                del state.amended().definitions[fact.definition.symbol]
        state.end(which)


def is_a_next_step(title: str) -> bool:
    return says("next-step", title) and not says("generalises", title)


def is_data(fact: Fact) -> bool:
    """A vector or a matrix of numbers, which each step of a worked example may use."""
    shape = fact.relation.right.shape
    return _is_a_value(fact) and fact.scope == "section" and shape != t.SCALAR and all(type(x) is int for x in shape)


def _is_a_value(fact: Fact) -> bool:
    """Such as ``a = 1``."""
    return fact.definition is not None and not fact.definition.symbols and fact.scope != "lasting"
