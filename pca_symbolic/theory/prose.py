r"""The little markup of `say`: ``$formula$``, ``*emphasis*``, ``**bold**`` and ``[@name]``. ``\*`` is an asterisk."""

import re
from collections.abc import Iterator

from ..report.document import Emphasis, Math, Strong, Text
from .script import Citation

_FORMULA = "\0"
_MARKUP = re.compile(
    r"\\(?P<escaped>[*\[])|\[@(?P<cited>[^\[\]\0]+)\]"
    r"|(?<![A-Za-z0-9*)\0])(?P<stars>\*\*?)(?P<styled>[^*\s](?:[^*]*[^*\s\\])?)(?P=stars)(?![A-Za-z0-9*])"
)


def with_formulas(text: str) -> Text:
    pieces = text.split("$") if text.count("$") % 2 == 0 else [text]
    return tuple(Math(piece) if place % 2 else piece for place, piece in enumerate(pieces) if piece)


def marked_up(text: Text) -> Text:
    formulas = (part for part in text if isinstance(part, Math))
    words = "".join(part.replace(_FORMULA, "") if isinstance(part, str) else _FORMULA for part in text)

    def spans(words: str, style: type[str] = str) -> Iterator[str | Math]:
        for place, piece in enumerate(words.split(_FORMULA)):
            yield from [next(formulas)] if place else []
            core = piece if style is str else piece.strip()
            yield from filter(None, (piece[: piece.find(core)], style(core), piece[piece.find(core) + len(core) :]))

    found, done = list[str | Math](), 0
    for mark in _MARKUP.finditer(words):
        found += spans(words[done : mark.start()])
        done = mark.end()
        if mark["styled"]:
            found += spans(mark["styled"], Emphasis if mark["stars"] == "*" else Strong)
        else:
            found.append(mark["escaped"] or Citation(mark["cited"]))
    return (*found, *spans(words[done:]))
