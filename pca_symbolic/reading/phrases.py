"""The table of phrases, in English, Japanese and Chinese."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

_REACH = 300
"""How many characters beside a formula are searched."""


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("phrases.toml").read_text(encoding="utf-8"))


@cache
def pattern(phrase: str) -> re.Pattern[str]:
    group, _, name = phrase.rpartition(".")
    return re.compile((_table()[group] if group else _table())[name], re.IGNORECASE)


@cache
def alternatives(group: str) -> re.Pattern[str]:
    """One pattern for a whole group of phrases. A match's `lastgroup` names the phrase, and the earlier one wins."""
    return re.compile("|".join(f"(?P<{name}>{text})" for name, text in _table()[group].items()), re.IGNORECASE)


@lru_cache(maxsize=1024)
def says(phrase: str, prose: str) -> bool:
    return pattern(phrase).search(prose[-_REACH:]) is not None


def starts_with(phrase: str, prose: str) -> bool:
    return pattern(phrase).match(prose[:_REACH]) is not None
