"""Whether a bracket that keeps a display from being read is the author's slip."""

import re
from collections.abc import Sequence

from ..latex.lexer import tokenize
from .chains import Unreadable
from .notes.passages import Formula, Passage

_LABEL = re.compile(r"\s*\w{1,3}\.?\s*\)")
_REACH = 4
"""How many passages away a side that is broken over displays may close its bracket."""


def is_unbalanced(passages: Sequence[Passage], place: int, entry: Unreadable) -> bool:
    """An unknown command, an invisible bracket or another formula may be its partner, and "1)" is a label."""
    formula = passages[place]
    assert isinstance(formula, Formula)
    tokens = tokenize(formula.latex)
    round_one = any(x.span == entry.marked and x.text in ("(", ")") for x in tokens)
    if not round_one or not formula.display or any(x.kind in ("unknown", "bad", "text") for x in tokens):
        return False
    label = _LABEL.fullmatch(formula.latex[entry.span[0] : entry.marked[1]])
    others = (x for x in passages[max(0, place - _REACH) : place + _REACH + 1] if isinstance(x, Formula))
    own = _surplus(formula)
    hidden = any(x in formula.latex for x in (r"\left.", r"\right."))
    return bool(own) and not (label or hidden) and not any(own * _surplus(x) < 0 for x in others)


def _surplus(formula: Formula) -> int:
    """Of opening brackets."""
    return sum((x.kind == "open") - (x.kind == "close") for x in tokenize(formula.latex))
