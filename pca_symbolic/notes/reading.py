"""Read a document into its formulas, prose and directives."""

import re
from os import PathLike
from pathlib import Path

from ..errors import InputError
from .passages import Directive, Formula, Note, Passage, Place, Prose, Source

_PIECE = re.compile(
    r"%[ \t]*pca:[ \t]*(?P<word>\S*)[ \t]*(?P<rest>[^\r\n]*)|<!--\s*pca:\s*(?P<said>\w*)\s*(?P<more>.*?)\s*-->"
    r"|%[^\n]*|\\\[(?P<a>.*?)\\\]|\$\$(?P<b>.*?)\$\$|\\\((?P<c>.*?)\\\)|\$(?P<d>[^$]+)\$"
    r"|\\begin\{(?P<name>(?:align|equation|eqnarray|gather|multline)\*?)\}(?P<e>.*?)\\end\{(?P=name)\}|\\[\\$%]",
    re.S,
)


def read_note(
    path: str | PathLike[str], *, preamble: str | PathLike[str] | None = None, encoding: str | None = None
) -> Note:
    try:
        text = Path(path).read_bytes().decode(encoding or "utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise InputError(f"{path}: {error}") from None
    return note_of_text(text, "tex", str(path))


def note_of_text(text: str, kind: str, path: str = "") -> Note:
    source = Source(path, text)
    places, line = [], 1
    for offset, character in enumerate(text + " "):
        places.append(Place(line, offset))
        line += character == "\n"

    def formula(match: re.Match[str], group: str) -> Formula:
        start, end = match.span(group)
        ends = tuple(Place(place.line, place.offset + 1) for place in places[start:end])
        return Formula(match[group], source, tuple(places[start:end]), ends, group in ("a", "b", "e"))

    passages: list[Passage] = []
    done = 0
    for match in _PIECE.finditer(text):
        passages.append(Prose(text[done : match.start()]))
        done = match.end()
        if match.lastgroup in ("rest", "more"):
            word = match["word"] or match["said"] or ""
            passages.append(Directive(word, formula(match, match.lastgroup), places[match.start()].line))
        elif match.lastgroup:
            passages.append(formula(match, match.lastgroup))
    passages.append(Prose(text[done:]))
    return Note(path, tuple(passages))
