"""Chains of relations, what joins them, and recovery from a part that cannot be read.

A link is made only between two sides that were both read in full and stand next to each other.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from . import brackets, sides, words
from .cursor import Cursor
from .tokens import OPERAND_STARTS, UNCLOSED_BRACE, UnreadableError
from .tree import Chain, Clause, Link, Listing, Node, Span, Unread
from .vocabulary import WIDE

_GOVERNS = re.compile(r"\b(?:of|along|onto|on|in|to|between|from)\s*$")
_MAIN_JOINTS = ("", "⇒", "⇔", "↦")


@dataclass
class _Draft:
    joint: str
    start: int
    end: int
    first: Node | None
    links: list[Link] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    resumed: bool = False

    def clause(self) -> Clause:
        chain = Chain(self.first, tuple(self.links), span=(self.start, self.end))
        # An arrow that leads to no relation is a limit, a map or a row operation, and implies nothing.
        joint = "" if self.joint == "↦" or (self.joint in _MAIN_JOINTS and not self.links) else self.joint
        return Clause(joint, chain, " ".join(self.words), self.resumed, span=chain.span)


def clauses(cursor: Cursor) -> tuple[Clause | Unread, ...]:
    reader = _Reader(cursor)
    reader.read()
    if reader.words and not reader.found:
        span = (cursor.tokens[0].start, cursor.tokens[-1].end)
        return (Unread("there are only words here", span, span=span),)
    return tuple(item.clause() if isinstance(item, _Draft) else item for item in reader.found)


class _Reader:
    def __init__(self, cursor: Cursor) -> None:
        self.cursor = cursor
        self.found: list[_Draft | Unread] = []
        self.joint = ""
        self.words: list[str] = []
        self.new_row = True
        self.in_remark = False
        self.last: _Draft | None = None
        """The latest clause of this row, which takes the words after it."""
        self.lost_opening: Unread | None = None
        self.head: _Draft | None = None
        """The chain that a row starting with a relation continues. It is never a remark beside that chain."""
        self.aligned = False
        """Whether that chain is aligned at its relation, which tells it from an equation beside it that is not."""

    def read(self) -> None:
        cursor = self.cursor
        while cursor.index < cursor.limit:
            token = cursor.token
            if token.kind == "row":
                self.keep_words()
                self.new_row, self.last = True, None
            elif token.kind == "joint":
                self.keep_words()
                self.join(token.text)
            elif self.at_prose():
                self.words.append(token.text.strip())
            elif token.kind == "open" and not self.in_remark and brackets.is_remark(cursor):
                self.remark()
                continue
            elif token.kind not in ("comma", "stop", "colon"):
                self.chain()
                continue
            cursor.take()
        self.keep_words()
        if not self.in_remark:
            self.finish()

    def finish(self) -> None:
        drafts = [item for item in self.found if isinstance(item, _Draft)]
        if drafts:
            drafts[-1].words += self.words
        if self.joint and not self.words:
            token = next(token for token in reversed(self.cursor.tokens) if token.kind == "joint")
            self.found.append(Unread(f"nothing follows {self.cursor.written(token)}", token.span, span=token.span))

    def join(self, joint: str) -> None:
        if self.joint and joint and self.joint != joint and self.joint not in _MAIN_JOINTS and joint in _MAIN_JOINTS:
            return
        self.joint = joint or self.joint

    def keep_words(self) -> None:
        if self.last and self.words:
            self.last.words += self.words
            self.words = []
            # A joint that only words follow, as in "because S is symmetric", joins nothing.
            if self.joint not in _MAIN_JOINTS:
                self.joint = ""

    def at_prose(self) -> bool:
        token, following = self.cursor.token, self.cursor.peek()
        if token.kind == "word":
            parted = following.space > 3 and following.kind in OPERAND_STARTS
            return (
                parted
                or following.kind == "colon"
                or (self.last is not None and following.kind in brackets.AFTER_WORDS)
            )
        if token.kind != "text":
            return False
        # In "variance of X = ..." the words are part of the side.
        if self.last is None and following.kind in OPERAND_STARTS and _GOVERNS.search(token.text):
            return False
        return words.starts_remark(token.text) or following.kind not in ("relation", "times", "^", "_", "sign")

    def remark(self) -> None:
        cursor = self.cursor
        inside = cursor.inside()
        kinds = {token.kind for token in inside}
        if self.last and inside[0].text == "where" and "text" in kinds and "relation" not in kinds:
            # A reason in words, such as "(∵ the definition of S)".
            self.words += [cursor.written(token) for token in inside[1:]]
            cursor.move(cursor.partners[cursor.index] + 1)
            return
        limit, cursor.limit = cursor.limit, cursor.partners[cursor.index]
        cursor.take()
        self.in_remark = True
        self.read()
        self.in_remark, self.joint = False, ""
        cursor.move(cursor.limit + 1)
        cursor.limit = limit

    def chain(self) -> None:
        cursor = self.cursor
        joint = self.joint or ("where" if self.in_remark and self.found else "")
        leads = not self.in_remark and (self.new_row or joint in ("⇒", "⇔", "↦"))
        explained, first = bool(self.words), cursor.index
        draft, continued = None, False
        if cursor.token.kind == "relation":
            draft, continued = self.continuation(joint), True
        while True:
            begin = cursor.index
            if draft and draft.resumed and not draft.links and cursor.token.space >= 2 * WIDE:
                # This relation is in the next column of an alignment.
                draft = None
            try:
                draft = self.side(draft, joint, opening=not continued)
            except UnreadableError as error:
                draft = None
                self.recover(error, begin)
                if (explained or self.in_remark) and not leads and not _relates(cursor, first):
                    # Symbols among the words of a remark state nothing.
                    self.found.pop()
                    self.words.append(f"${cursor.source[slice(*cursor.since(cursor.tokens[first].start))]}$")
                    return
            continued = True
            if cursor.token.kind != "relation" or cursor.index >= cursor.limit:
                break
        aligned = any(token.aligned for token in cursor.tokens[first : cursor.index])
        if leads:
            self.head = draft if joint in _MAIN_JOINTS or len(self.found) == 1 else None
            self.aligned = aligned
        elif not (joint or explained or (self.aligned and not aligned)) and (draft is None or _is_equation(draft)):
            self.head = None
        self.joint, self.new_row, self.last = "", False, draft

    def continuation(self, joint: str) -> _Draft | None:
        """The chain that the relation here adds to. With none, the next side starts afresh."""
        token = self.cursor.token
        if not self.found:
            return _Draft(joint, token.start, token.start, None)
        if self.new_row and self.head is not None and not self.in_remark:
            return self.head
        return None

    def side(self, draft: _Draft | None, joint: str, *, opening: bool) -> _Draft:
        cursor = self.cursor
        relation = None if opening else cursor.take()
        start = cursor.token.start
        node = sides.first_side(cursor, quantified=joint == "∀") if opening else sides.right_side(cursor)
        if draft is None or relation is None:
            if relation:
                self.lose_link(relation.span, cursor.since(relation.start))
            draft = _Draft(joint, start, start, node, resumed=relation is not None)
            self.found.append(draft)
        else:
            if draft.first is None and not draft.links:
                self.found.append(draft)
            draft.links.append(Link(relation.text, node, span=cursor.since(relation.start)))
        draft.end = cursor.since(start)[1]
        draft.words += self.words
        self.words = []
        return draft

    def lose_link(self, relation: Span, extent: Span) -> None:
        """A link whose left side is missing is unread in its own right, unless that side is all that was lost."""
        last = self.found[-1]
        if isinstance(last, Unread) and last is self.lost_opening:
            self.found[-1] = replace(last, extent=(last.extent[0], extent[1]))
        else:
            lost = "the side before this relation was not read"
            reason = lost if isinstance(last, Unread) else "it is not clear what this relation continues"
            self.found.append(Unread(reason, extent, span=relation))

    def recover(self, error: UnreadableError, begin: int) -> None:
        """Skips to the next relation, joint or row that no bracket encloses."""
        cursor = self.cursor
        tokens, index = cursor.tokens, begin
        stops: tuple[str, ...] = ("relation", "row", "joint")
        while index < cursor.limit:
            token = tokens[index]
            parted = token.kind == "comma" and tokens[index + 1].space >= WIDE
            if index > begin and (token.kind in stops or (parted and "relation" in stops)):
                break
            # What follows a matrix or a script that is never closed may still be inside it.
            if token.kind == "begin" and index not in cursor.partners:
                stops = ()
            elif token.kind == "bad" and token.text == UNCLOSED_BRACE and stops:
                stops = ("row",)
            index = cursor.partners.get(index, index) + 1
        cursor.move(min(index, cursor.limit))
        cursor.depth, cursor.enclosure = 0, None
        self.found.append(unread := Unread(error.reason, cursor.since(tokens[begin].start), span=error.span))
        self.lost_opening = unread if tokens[begin].kind != "relation" else None


def _relates(cursor: Cursor, first: int) -> bool:
    return any(token.kind in ("relation", "bad") for token in cursor.tokens[first : cursor.index + 1])


def _is_equation(draft: _Draft) -> bool:
    return any(link.relation == "=" and not isinstance(link.right, Listing) for link in draft.links)
