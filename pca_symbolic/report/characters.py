"""What every format needs to know about the characters of users' text."""

import re
import unicodedata
from collections.abc import Iterator

from .document import (
    Bullets,
    Comment,
    Document,
    Figure,
    Heading,
    NewPage,
    Paragraph,
    Plot,
    Scatter,
    Steps,
    Table,
    Text,
)

_CJK = (
    (0x1100, 0x11FF),
    (0x2E80, 0x9FFF),
    (0xAC00, 0xD7AF),
    (0xF900, 0xFAFF),
    (0xFE30, 0xFE4F),
    (0xFF00, 0xFFEF),
    (0x20000, 0x323AF),
)
_BREAKS = re.compile(r"[\t\n\r\u2028\u2029]+")
_REORDERING = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufffe\uffff"
NEVER_FIRST = "、。，．：；？！）」』】〕〉》”’・ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ％,.:;?!)"
NEVER_LAST = "（「『【〔〈《“‘("


def is_cjk(character: str) -> bool:
    code = ord(character)
    return code >= 0x1100 and any(low <= code <= high for low, high in _CJK)


def code_point(character: str) -> str:
    return f"U+{ord(character):04X}"


def printable(text: str) -> str:
    """The text on one line, with each character that would steer a terminal or a parser spelt out."""
    if not text.isprintable():
        text = "".join(
            f"[{code_point(c)}]" if c in _REORDERING or unicodedata.category(c) in ("Cc", "Cs") else c
            for c in _BREAKS.sub(" ", text)
        )
    return unicodedata.normalize("NFC", text)


def width(text: str) -> int:
    """How many columns of a terminal the text takes."""
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.category(c) in ("Mn", "Me", "Cf") else 2 if unicodedata.east_asian_width(c) in "WF" else 1
        for c in text
    )


def script(document: Document) -> str | None:
    """Whose CJK letter forms the document needs: "ja", "zh", "zh-Hant", "ko", or None."""
    return document.lang if document.lang in ("ja", "zh") else script_of("".join(strings(document)))


def script_of(text: str) -> str | None:
    """A guess from the national character set that holds most of the text; Japanese on a tie."""
    letters = "".join(filter(is_cjk, set(text)))
    if not letters:
        return None
    if any("\u3041" <= c <= "\u30ff" for c in letters):
        return "ja"
    sets = {"ja": "shift_jis", "zh": "gb2312", "zh-Hant": "big5", "ko": "euc_kr"}
    return max(sets, key=lambda name: len(letters.encode(sets[name], "ignore").decode(sets[name])))


def strings(document: Document) -> Iterator[str]:
    """All the text of a document, formulas included, for their words in \\text."""
    yield document.title
    for block in document.blocks:
        texts: tuple[Text, ...]
        if isinstance(block, Heading | Paragraph):
            texts = (block.text,)
        elif isinstance(block, Steps):
            texts = tuple(row.reason for row in block.rows)
        elif isinstance(block, Comment):
            texts = ()
        elif isinstance(block, NewPage):
            texts = ((block.title,),)
        elif isinstance(block, Bullets):
            texts = block.items
        elif isinstance(block, Table):
            texts = (*block.header, *(cell for row in block.rows for cell in row))
        elif isinstance(block, Figure):
            texts = (block.caption, _labels(block.plot))
        else:
            texts = (block.rows,)
        yield from (part if isinstance(part, str) else part.latex for text in texts for part in text)


def _labels(plot: Plot) -> tuple[str, ...]:
    if isinstance(plot, Scatter):
        return (plot.x_label, plot.y_label, *plot.point_labels, *(d.label for d in plot.axes + plot.arrows))
    return (plot.x_label, plot.y_label, plot.share_label, plot.cumulative_label)
