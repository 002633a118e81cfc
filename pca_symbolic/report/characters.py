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
REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")
STEERING = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
NEVER_FIRST = "、。，．：；？！）」』】〕〉》”’・ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ％,.:;?!)"
NEVER_LAST = "（「『【〔〈《“‘("


def is_cjk(character: str) -> bool:
    code = ord(character)
    return code >= 0x1100 and any(low <= code <= high for low, high in _CJK)


def code_point(character: str) -> str:
    return f"U+{ord(character):04X}"


def spelt_out(text: str) -> str:
    """The text on one line, with each character that would steer a terminal or a parser spelt out."""
    if text.isprintable():
        return text
    return STEERING.sub(lambda found: f"[{code_point(found[0])}]", _BREAKS.sub(" ", text))


def printable(text: str) -> str:
    """For typesetting, which needs accents composed."""
    return unicodedata.normalize("NFC", spelt_out(text))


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
