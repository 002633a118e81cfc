"""The sentences of documents, one catalogue a language.

In a sentence, ``$...$`` is a formula and ``<<name>>`` a value. A plain string can only fill a place outside a
formula, so a user's text never becomes LaTeX.
"""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ..errors import InputError
from .document import Heading, Math, Paragraph, Text

_FOLDER = Path(__file__).parent / "languages"
_PLACE = re.compile(r"<<(\w+)>>")

Value = str | int | Math | Text


def languages() -> list[str]:
    return sorted(folder.name for folder in _FOLDER.iterdir() if folder.is_dir())


def check_language(lang: str) -> None:
    if lang not in languages():
        raise InputError(f"--lang {lang}: the languages are {', '.join(languages())}.")


@cache
def sentences(lang: str, topic: str) -> dict[str, str]:
    return tomllib.loads((_FOLDER / lang / f"{topic}.toml").read_text(encoding="utf-8"))


class Catalogue:
    def __init__(self, lang: str, topic: str) -> None:
        check_language(lang)
        self.lang = lang
        self._sentences = sentences(lang, "common") | sentences(lang, topic)

    def __contains__(self, key: str) -> bool:
        return key in self._sentences

    def text(self, key: str, /, **values: Value) -> Text:
        spans: list[str | Math] = []
        for position, piece in enumerate(self._sentences[key].split("$")):
            if position % 2:
                spans.append(Math(_PLACE.sub(lambda place: _in_formula(values[place[1]]), piece)))
                continue
            for index, part in enumerate(_PLACE.split(piece)):
                value = values[part] if index % 2 else part
                spans += value if isinstance(value, tuple) else [value if isinstance(value, Math) else str(value)]
        return _merged(spans)

    def plain(self, key: str, /, **values: Value) -> str:
        """A sentence that holds no formula."""
        (text,) = self.text(key, **values)
        assert isinstance(text, str)
        return text

    def paragraph(self, *keys: str, **values: Value) -> Paragraph:
        return Paragraph(self.joined((self.text(key, **values) for key in keys), "sentence-gap"))

    def heading(self, key: str, /, level: int = 1, **values: Value) -> Heading:
        return Heading(self.text(key, **values), level)

    def joined(self, texts: Iterable[Text], separator: str = "list-gap") -> Text:
        return _merged([span for text in texts for span in (self._sentences[separator], *text)][1:])


def _in_formula(value: Value) -> str:
    if isinstance(value, Math):
        return value.latex
    if isinstance(value, int):
        return str(value)
    raise TypeError("plain text cannot go into a formula")


def _merged(spans: list[str | Math]) -> Text:
    merged: list[str | Math] = []
    for span in filter(None, spans):
        if type(span) is str and merged and type(last := merged[-1]) is str:
            merged[-1] = last + span
        else:
            merged.append(span)
    return tuple(merged)
