"""The headings by which a class list, and a table of answers, say which columns name the students."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..tables.summaries import is_summary_label
from ..tables.words import is_note
from .questions import folded

_GROUPS = (
    ("name", "student students 学生 生徒 受講者"),
    ("key", "studentid studentnumber studentno idnumber matriculationnumber idナンバー 学籍番号 学生番号 学号"),
    ("key", "userid sisuserid sisloginid username login ユーザー名 ユーザ名 用户名"),
    ("name", "name names fullname studentname 氏名 名前 お名前 学生氏名 学生名 姓名 名字"),
    ("parts", "firstname givenname lastname surname familyname 姓 名 姓氏"),
    ("count", "id"),
    ("key", "email emailaddress mail メール メールアドレス 電子メール 邮箱 电子邮箱 电子邮件 电子邮件地址"),
    ("seat", "出席番号 rollnumber rollno seatnumber 座号 座號"),
    ("count", "no number # 番号 序号"),
)
"""The best first. A bare "ID" comes late, since online forms use it to number the responses."""
_RANKS = {heading: rank for rank, (_, group) in enumerate(_GROUPS) for heading in group.split()}
_ASKING = re.compile(
    r"^(?:please)?(?:enter|whatis)?your|^(?:あなたの|请(?:输入|填写))?[你您]?的?|を.*|[.:*?。]|(?<=.)\(.*\)"
)
_NUMBERED = re.compile(r"^q?[0-9]+[、.):]")
_NOBODY = ("", "-", "anonymous", "匿名", "n/a", "none", "なし", "无")


@dataclass(frozen=True)
class Identity:
    """One column, or those of the given name and the family name."""

    columns: tuple[int, ...]
    kind: str
    """"response" is that of the running number which a form gives each submission."""

    @property
    def counts(self) -> bool:
        return self.kind in ("count", "response")

    def of(self, cells: Sequence[str]) -> str:
        text = " ".join(cells[j] for j in self.columns if j < len(cells)).strip()
        return "" if text.casefold() in _NOBODY else text


def _rank(cell: str) -> int | None:
    return _RANKS.get(_ASKING.sub("", _NUMBERED.sub("", folded(cell)))) if len(cell) < 100 else None


def is_student_heading(cell: str) -> bool:
    return _rank(cell) is not None


def names_nobody(cells: Sequence[str], columns: Sequence[int]) -> bool:
    """Whether a row is such as "Average", Canvas's "Points Possible", or a note. An asterisk may only mark a name."""
    cell = " ".join(cells[j] for j in columns if j < len(cells)).strip() or next(filter(None, cells))
    return is_summary_label(cell) or (is_note(cell) and not cell.startswith(("*", "※", "†")))


def _headed(header: Sequence[str]) -> list[Identity]:
    ranks, found = list(map(_rank, header)), []
    for rank, (kind, _) in enumerate(_GROUPS):
        columns = tuple(j for j, other in enumerate(ranks) if other == rank)
        found += [Identity(columns, kind)] if kind == "parts" and columns else [Identity((j,), kind) for j in columns]
    return found


def student_columns(header: Sequence[str]) -> list[int]:
    """By the headings alone; none if no heading is known."""
    return [j for identity in _headed(header)[:1] for j in identity.columns]


def identities(header: Sequence[str], rows: Sequence[Sequence[str]], *, timed: bool = False) -> list[Identity]:
    """The best first: one that is filled in, and that neither joins namesakes nor parts a student's own rows.

    In a `timed` table, which a form wrote, a running number counts the responses and not the students.
    """
    values = {identity: [folded(identity.of(row)) for row in rows] for identity in _headed(header)}
    values = {replace(x, kind="response") if timed and _counts_rows(x, own) else x: own for x, own in values.items()}
    keys = [column for x, column in values.items() if x.kind == "key" or (x.kind in ("count", "seat") and not timed)]

    def faults(identity: Identity) -> tuple[bool, ...]:
        pairs = [{pair for pair in zip(values[identity], key, strict=True) if all(pair)} for key in keys]
        joins, parts = (any(len({pair[side] for pair in x}) < len(x) for x in pairs) for side in (0, 1))
        empty, counter = not any(values[identity]), (identity.kind == "response", timed and identity.counts)
        return empty, *counter, not all(values[identity]), joins, parts and identity.kind != "key"

    return sorted(values, key=faults)


def _counts_rows(identity: Identity, cells: Sequence[str]) -> bool:
    """A form puts its own number first, and it rises from row to row."""
    numbers = [int(x) for x in cells if x.isdecimal() and len(x) < 6]
    return identity.counts and identity.columns == (0,) and len(cells) == len(numbers) and numbers == sorted({*numbers})
