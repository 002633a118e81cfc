"""The checker's English in another language. The English catalogue is read as patterns, whose places may nest."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from ..report.catalogue import sentences

_PLACE = re.compile(r"<<(\w+)>>")
_GROUP = re.compile(r"\{[^{}]*\}")
_WORD = re.compile(r"(?<![\\\w])(?!Var|Cov)[A-Za-z][a-z]+(?![\w(])")
_LONGEST = 2_000


def say(english: str, lang: str) -> str:
    """Translated whole or not at all.

    >>> say("V is p×q (line 4), but x is p×1", "zh")
    'V 是 p×q（第 4 行），但 x 是 p×1'
    """
    return english if lang == "en" or len(english) > _LONGEST else _translated(english, lang) or english


@cache
def _patterns(lang: str) -> list[tuple[list[str], str]]:
    own, english = sentences(lang, "check"), sentences("en", "check")
    found = [(_PLACE.split(text), own[key]) for key, text in english.items() if not key.startswith("summary-")]
    return sorted(found, key=lambda pattern: len(pattern[0]) > 1)


def has_words(text: str) -> bool:
    """Whether it is more than a formula, whose own words stand in braces."""
    while (outside := _GROUP.sub("0", text)) != text:
        text = outside
    return bool(_WORD.search(text))


@lru_cache(maxsize=10_000)
def _translated(text: str, lang: str) -> str | None:
    if not has_words(text):
        return text
    for parts, sentence in _patterns(lang):
        if text.startswith(parts[0]) and text.endswith(parts[-1]):
            for values in _fillings(text[len(parts[0]) :], parts[1:], lang):
                return _PLACE.sub(lambda place: values[place[1]], sentence)  # noqa: B023
    return None


def _fillings(text: str, parts: Sequence[str], lang: str) -> Iterator[dict[str, str]]:
    """`parts` are a place, the words after it, the next place, and so on."""
    if not parts:
        yield from [{}] * (not text)
        return
    name, words, *rest = parts
    for end in (x.start() for x in re.finditer(re.escape(words) + r"\Z" * (not rest), text)):
        if value := text[:end] if name == "verbatim" else _translated(text[:end], lang):
            yield from ({name: value, **others} for others in _fillings(text[end + len(words) :], rest, lang))
