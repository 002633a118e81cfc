"""Which of a student's several submissions counts: the latest."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime

from ...errors import InputError
from ...tables.grid import quoted
from ..questions import Question
from .headings import plainly


@dataclass(frozen=True)
class Script:
    """What one student handed in."""

    student: str
    cells: dict[Question, str]
    place: str = ""
    unread: dict[Question, str] = field(default_factory=dict)
    """Why the table itself leaves an answer in doubt, as a key of the catalogue."""
    identity: dict[str, str] = field(default_factory=dict)
    """The cells that say who it is, under their headings."""
    aliases: tuple[str, ...] = ()
    time: str | None = None
    """As written. None where the table is not a form's, so that a second row is no second submission."""
    submissions: int = 1
    name: str = ""
    """As the student gave it, where a column has that."""


def latest(scripts: Sequence[Script]) -> list[Script]:
    """One for each student, in the order in which they first appear."""
    groups: dict[str, list[int]] = {}
    for k, script in enumerate(scripts):
        groups.setdefault(script.student, []).append(k)
        if (first := scripts[groups[script.student][0]]) is not script and script.time is None:
            raise InputError(
                f"{script.place}: {quoted(script.student)} is also at {first.place}, and no column of times or "
                "e-mail addresses tells a resubmission from a namesake. Keep one of the rows, or tell them apart."
            )
        if _are_unlike(first.name, script.name) and _addresses(first).isdisjoint(_addresses(script)):
            raise InputError(
                f"{script.place}: {quoted(script.name)} gives the same {quoted(script.student)} as "
                f"{quoted(first.name)} at {first.place}. Correct one of the rows."
            )
    if len(groups) == len(scripts):
        return list(scripts)
    times = _times([script.time or "" for script in scripts])
    return [replace(scripts[max(ks, key=lambda k: (times[k], k))], submissions=len(ks)) for ks in groups.values()]


def _are_unlike(first: str, second: str) -> bool:
    """Whether two names in the same alphabet share no word, or in Japanese and Chinese no character."""
    words = [set(re.findall(r"[a-z]+|[\u3400-\u9fff]", plainly(name))) for name in (first, second)]
    return all(words) and first.isascii() == second.isascii() and words[0].isdisjoint(words[1])


def _addresses(script: Script) -> set[str]:
    return {x for x in (script.student, *script.aliases) if "@" in x}


def _times(texts: Sequence[str]) -> list[datetime]:
    """5/1/2026 is read day first if some date must be, or if only that puts the rows in order."""
    leading = [(int(x[1]), int(x[2])) for text in texts if (x := re.match(r"([0-9]{1,2})[/.-]([0-9]{1,2})[/.-]", text))]
    month_first = [_time(text, False) for text in texts]
    if not leading or any(second > 12 for _, second in leading):
        return month_first
    day_first = [_time(text, True) for text in texts]
    ordered = _ascending(day_first) and not _ascending(month_first)
    return day_first if ordered or any(first > 12 for first, _ in leading) else month_first


def _ascending(times: Iterable[datetime]) -> bool:
    return (listed := list(times)) == sorted(listed)


def _time(text: str, day_first: bool) -> datetime:
    """An attempt that was never finished has no time, and comes before all others."""
    from dateutil.parser import parse

    text = re.sub(r" ?[年月] ?", "/", re.sub(r"\(.*?\)|星期.|日", " ", plainly(text[:80])))
    half = " pm" if re.search("午後|下午", text) else " am" if re.search("午前|上午", text) else ""
    with suppress(ValueError, OverflowError):
        text = re.sub(r"午[前後]|[上下]午|(?:gmt|utc).*", " ", text) + half
        time: datetime = parse(text, dayfirst=day_first, fuzzy=True, ignoretz=True, default=datetime(2000, 1, 1))
        return time
    return datetime.min
