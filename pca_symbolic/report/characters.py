"""What every format needs to know about the characters of users' text."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import is_dataclass

from .document import Document

_CJK = re.compile(
    "[\u1100-\u11ff\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U000323af]"
)
_BREAKS = re.compile(r"[\t\n\r\u2028\u2029]+")
REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")
STEERING = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
NEVER_FIRST = "、。，．：；？！）」』】〕〉》”’・ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ％,.:;?!)"
NEVER_LAST = "（「『【〔〈《“‘("


def is_cjk(character: str) -> bool:
    return bool(_CJK.match(character))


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


def strings(part: object) -> Iterator[str]:
    """All the text that a document, or a part of one, shows. Formulas are included, for their words in \\text."""
    if isinstance(part, str):
        yield part
    elif isinstance(part, tuple) or is_dataclass(part):
        for inner in part if isinstance(part, tuple) else vars(part).values():
            yield from strings(inner)
