"""The teacher's own words for a sheet, and names for its variables. They are text, and never LaTeX."""

import tomllib
from collections.abc import Iterable, Mapping
from os import PathLike

from ...errors import InputError
from ...report.characters import STEERING
from ...tables.cells import is_numeral
from ...tables.files import opened, source_name
from ...tables.grid import quoted
from ..questions import Question, folded, question_named

_LONGEST = {"title": 80, "introduction": 1000}
_LONGEST_QUESTION, _LONGEST_NAME = 400, 30


def read_wording(given: str | PathLike[str] | Mapping[str, str] | None, asked: Iterable[Question]) -> dict[str, str]:
    """From a TOML file or a mapping. Questions get their own names as keys."""
    source, wording, names = "wording", {}, [*_LONGEST, *(question.name for question in asked)]
    if isinstance(given, str | PathLike):
        with opened(given) as stream:
            source, content = source_name(given), stream.read()
        try:
            given = tomllib.loads(content.decode("utf-8-sig"))
        except (ValueError, RecursionError) as error:
            raise InputError(f'{source}: {error}. Write lines such as v1 = "Find the first axis.", in UTF-8.') from None
    for key, text in (given or {}).items():
        name = question.name if (question := question_named(key)) else key.casefold()
        if name not in names:
            raise InputError(f"{source}: {quoted(key)} is not on this sheet. The keys are {', '.join(names)}.")
        wording[name] = _text(f"{source}: {name}", text, _LONGEST.get(name, _LONGEST_QUESTION))
    return wording


def variable_names(given: str | Iterable[str]) -> tuple[str, ...]:
    names = tuple(_text("--names", x, _LONGEST_NAME) for x in (given.split(",") if isinstance(given, str) else given))
    if len(set(map(folded, names))) < len(names) or any(map(is_numeral, names)):
        raise InputError("--names: each must differ from the others, and none may be a number.")
    return names


def _text(place: str, text: object, longest: int) -> str:
    words = " ".join(text.split()) if isinstance(text, str) else ""
    if not 0 < len(words) <= longest or STEERING.search(words):
        raise InputError(f"{place}: give a text of 1 to {longest} printable characters.")
    return words
