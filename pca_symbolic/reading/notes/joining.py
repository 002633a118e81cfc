"""A side that breaks off in one formula, and goes on in the next."""

import re
from dataclasses import replace

from ...latex.limits import MAX_LENGTH
from .passages import Formula, Passage, Places

_ROW = r" \\ "
_BLANK = r"(?:[\s&]|\\[,;: ]|\\q?quad\b|\{\}|\\(?:begin|end)\{(?:aligned|split)\}|\\(?:tag|label)\{[^{}]*\})*+"
_SIGN = r"\\(?:times|cdot|pm|mp)(?![A-Za-z])"
_GOES_ON = re.compile(rf"{_BLANK}(?:\+|{_SIGN}|-(?!.*?(?:[=<>]|\\(?:[lgn]eq?|approx|equiv)\b)))", re.S)
_BREAKS_OFF = re.compile(rf"(?:(?<![_^])[-+=]|{_SIGN}){_BLANK}\Z")
_TAIL = 200


def joined(earlier: Passage, later: Formula) -> Formula | None:
    """The two as rows of one formula. A minus before a relation starts a new equation."""
    if not (isinstance(earlier, Formula) and earlier.display == later.display and earlier.source is later.source):
        return None
    # In running text a minus may also be the sign of the next item of a list.
    if not later.display and later.latex.startswith("-") and "=" not in earlier.latex:
        return None
    if earlier.problem or later.problem or len(earlier.latex) + len(_ROW) + len(later.latex) > MAX_LENGTH:
        return None
    if not (_GOES_ON.match(later.latex) or _BREAKS_OFF.search(earlier.latex[-_TAIL:])):
        return None
    starts, ends = _chained(earlier.starts, later.starts), _chained(earlier.ends, later.ends)
    return replace(earlier, latex=earlier.latex + _ROW + later.latex, starts=starts, ends=ends)


def _chained(first: Places, second: Places) -> Places:
    return replace(first, offsets=[*first.offsets, *[second.offsets[0]] * len(_ROW), *second.offsets])
