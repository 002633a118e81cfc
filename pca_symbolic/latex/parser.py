r"""Reads one LaTeX formula or display into clauses.

No token is dropped unless it is known to be clutter, and a spelling with two readings is `Unread`.

>>> [type(item).__name__ for item in parse(r"Sw = \lambda w, \quad (w^T w = 1")]
['Clause', 'Unread', 'Clause']
"""

from __future__ import annotations

import re

from . import limits
from .clauses import clauses
from .cursor import Cursor
from .delimiters import settle
from .expressions import GRAMMAR
from .layout import lay_out
from .lexer import tokenize
from .numerals import join_digits
from .tree import Clause, Unread


def parse(source: str) -> tuple[Clause | Unread, ...]:
    """The clauses of the source in order, with an `Unread` for each stretch that was lost. It never raises."""
    # A backslash that ends a line is a space. Where the formula ends there too, the backslash is left alone.
    source = re.sub(r"(?<!\\)\\\Z", " ", source)
    whole = (0, len(source))
    if len(source) > limits.MAX_LENGTH:
        return (Unread(limits.TOO_LONG, whole, span=(limits.MAX_LENGTH, limits.MAX_LENGTH + 1)),)
    try:
        return clauses(Cursor(source, lay_out(source, settle(join_digits(source, tokenize(source)))), GRAMMAR))
    except RecursionError:
        # The depth limit keeps within Python's own, unless the caller has used most of that already.
        return (Unread(limits.TOO_DEEP, whole, span=whole),)
