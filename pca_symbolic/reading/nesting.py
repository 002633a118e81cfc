"""The blocks that a sentence stands in: environments, items, asides, and paragraphs under a label."""

from collections.abc import Iterator

from .entries import Break
from .phrases import alternatives, pattern, says, starts_with
from .sentences import Sentence

_UNMARKED = "statement", "label", "part"
"""Nothing says where these end: each lasts up to the next of its kind."""
_LOOSE = "block", "label"
"""These may only list what is supposed from there on."""


class Nesting:
    def __init__(self) -> None:
        self._open: list[str] = []

    @property
    def in_a_block(self) -> bool:
        return "block" in self._open

    def breaks(self, sentence: Sentence) -> Iterator[Break]:
        """Those of the blocks that end and start before it."""
        for opens in sentence.edges:
            yield from self._opened("block") if opens else self._closed_through("block")
        if mark := sentence.mark:
            if mark.heading:
                yield from self._closed(*_UNMARKED)
            else:
                yield from (
                    self._opened("environment", mark.opens) if mark.opens else self._closed_through("environment")
                )
        elif starts_with("part", sentence.text):
            yield from (*self._closed("part"), *self._opened("part"))
        elif sentence.opens_paragraph and starts_with("run-in-statement", sentence.text):
            yield from (*self._closed(*_UNMARKED), *self._opened("statement"))
        elif (label := label_of(sentence)) and not says("goes-on", label):
            yield from self._closed(*["label"] * says("a-case", label) or _UNMARKED)
            yield from () if says("sets-up", label) else self._opened("label")

    def _opened(self, kind: str, name: str = "") -> Iterator[Break]:
        self._open.append(kind)
        yield Break("opens", name)

    def _closed(self, *kinds: str) -> Iterator[Break]:
        while self._open and self._open[-1] in kinds:
            yield self._close()

    def _closed_through(self, kind: str) -> Iterator[Break]:
        yield from self._closed(*_UNMARKED, *["block"] * (kind == "environment"))
        yield from [self._close()] if self._open[-1:] == [kind] else ()

    def _close(self) -> Break:
        return Break("leaves" if self._open.pop() in _LOOSE else "closes")


def label_of(sentence: Sentence) -> str:
    """A few words that say nothing of what follows but what it is called: "Lemma", "Necessity:", "【例1】"."""
    found = pattern("label").match(sentence.text)
    label = found[0] if found and (sentence.opens_paragraph or any(map(str.isdigit, found[0]))) else ""
    return label if says("a-case", label) or not alternatives("before").search(label) else ""
