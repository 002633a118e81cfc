"""What the prose says of a symbol: its kind, its size and its standard properties."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from ..latex import tree
from ..reading.meaning.names import Spelled, letter_of, spelled, unbracketed

Inline = tree.Node | None
"""The subject of an inline formula: all of it if it is an expression, or else its first side."""
_REACH = 120


@cache
def _phrases() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("phrases.toml").read_text(encoding="utf-8"))


def tail(prose: str) -> str:
    """As much of it as a phrase is looked for in."""
    return prose[-4 * _REACH :]


def says(phrase: str, prose: str) -> bool:
    return says_anywhere(phrase, tail(prose))


def says_anywhere(phrase: str, prose: str) -> bool:
    return re.search(_phrases()[phrase], prose, re.IGNORECASE) is not None


def starts_with(phrase: str, prose: str) -> bool:
    return re.match(_phrases()[phrase], prose, re.IGNORECASE) is not None


@dataclass(frozen=True)
class Hint:
    node: tree.Node
    name: Spelled
    words: str
    kind: str | None
    size: tuple[tree.Node, tree.Node] | None
    properties: tuple[str, ...]


def _size(node: Inline) -> tuple[tree.Node, tree.Node] | None:
    match node and unbracketed(node):
        case tree.Times("×", rows, columns) if all(letter_of(x) or isinstance(x, tree.Number) for x in (rows, columns)):
            return rows, columns
    return None


def hint(pieces: Sequence[str | Inline], place: int) -> Hint | None:
    """`pieces` are the stretches of prose and the formulas, in order."""
    node = pieces[place]
    node = node.base if isinstance(node, tree.Sized) else node
    if not isinstance(node, tree.Node) or (name := spelled(node)) is None:
        return None
    phrases = _phrases()

    def text(parts: Sequence[str | Inline]) -> str:
        return "".join(part.replace("@", " ") if isinstance(part, str) else "@" for part in parts)

    earlier, later = pieces[max(0, place - 3) : place], pieces[place + 1 : place + 6]
    words, formulas = "", list[Inline]()
    if found := re.search(phrases["describes-before"], text(earlier)[-_REACH:], re.IGNORECASE):
        words = found[0]
        formulas += [part for part in earlier if not isinstance(part, str)][::-1][: words.count("@")]
    after = text(later)[:_REACH]
    shared = re.match(phrases["also-describes"], after)
    after = after[shared.end() :] if shared else after
    if not says("possessive", text(earlier)) and (found := re.search(phrases["describes-after"], after, re.IGNORECASE)):
        description = re.split(phrases["description-end"], after[found.end() :].lstrip(), maxsplit=1)[0]
        formulas += [part for part in later if not isinstance(part, str)][: 0 if shared else description.count("@")]
        words += " " + description
    if not words.strip():
        return None
    # The head noun comes last in all three languages: "the eigenvector matrix".
    nouns = [
        (m.end(), -k, kind) for k, (kind, x) in enumerate(phrases["kinds"].items()) for m in re.finditer(x, words, re.I)
    ]
    denied = re.search(phrases["denial"], words, re.IGNORECASE)
    properties = [
        key for key, pattern in phrases["properties"].items() if re.search(pattern, words, re.I) and not denied
    ]
    size = next(filter(None, map(_size, formulas)), None)
    return Hint(
        node, name, " ".join(words.replace("@", "…").split()), max(nouns)[2] if nouns else None, size, tuple(properties)
    )
