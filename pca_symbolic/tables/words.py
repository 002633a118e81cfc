"""What a label or a heading says, in the languages of words.toml. Words alone never decide what a cell is."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_ASIDE = re.compile(r"[(\[【].*?[)\]】]")
_LONGEST = 60


def is_word(kind: str, text: str) -> bool:
    """Whether the text is such a word and no more, but for a remark in brackets.

    >>> is_word("total", "Total (max. 200):"), is_word("total", "Total cholesterol")
    (True, False)
    """
    return _pattern(kind).fullmatch(_words(text, asides=False)) is not None


def word_in(kind: str, text: str) -> str:
    """The first such word in the text, or none.

    >>> word_in("mean", "ClassAverage"), word_in("mean", "1組平均"), word_in("mean", "Meaney")
    ('average', '平均', '')
    """
    found = _pattern(kind).search(_words(text, asides=True))
    return found[0] if found else ""


def ends_with(kind: str, text: str) -> bool:
    words = _words(text, asides=False)
    return any(found.end() == len(words) for found in _pattern(kind).finditer(words))


def is_note(text: str) -> bool:
    """Whether the text opens as a remark does: with a sign, or with a word such as "Source" and a colon."""
    text = unicodedata.normalize("NFKC", text[:_LONGEST])
    opening, *rest = re.split(r"[:)\]]", text, maxsplit=1)
    return bool(re.match(r"[※*†©]|# |// ", text) or (rest and is_word("note", opening.rstrip("0123456789"))))


@lru_cache(maxsize=4096)
def _words(text: str, *, asides: bool) -> str:
    text = unicodedata.normalize("NFKC", text[:_LONGEST])
    text = text if asides else _ASIDE.sub("", text) or text
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).casefold()
    text = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text)))
    text = re.sub(rf"(?<=[{_UNSPACED}])\s+(?=[{_UNSPACED}])", "", text)
    return " ".join(re.findall(r"[^\W_]+|[#%‰°$€£¥]", text))


@cache
def _pattern(kind: str) -> re.Pattern[str]:
    words = "|".join(word.replace("_", " ?") for word in _lists()[kind].split())
    # The letters of the scripts that put spaces between words. A class of all the others is slow to compile.
    letter = "[a-z\\xb5\\xc0-\\u0dff\\u1e00-\\u1fff]"
    return re.compile(rf"(?:(?<!{letter})|(?!{letter}))(?:{words})(?:(?!{letter})|(?<!{letter}))")


@cache
def _lists() -> dict[str, str]:
    return tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
