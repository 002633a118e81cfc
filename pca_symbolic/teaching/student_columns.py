"""The headings by which a class list, and a table of answers, say which column names the students."""

import re
from collections.abc import Sequence

from ..tables.summaries import is_summary_label
from ..tables.words import is_note
from .questions import folded

_PARTS = "firstname givenname lastname surname familyname 姓 名"
_GROUPS = (
    "student students 学生 生徒 受講者",
    "studentid studentnumber studentno idnumber matriculationnumber 学籍番号 学生番号 学号",
    "userid sisuserid username login",
    "name names fullname studentname 氏名 名前 学生氏名 学生名 姓名 名字",
    _PARTS,
    "id",
    "email emailaddress メール メールアドレス 邮箱",
    "出席番号",
    "no number # 番号 序号",
)
"""The best first. A bare "ID" comes late, since online forms use it to number the responses."""
_RANKS = {heading: rank for rank, group in enumerate(_GROUPS) for heading in group.split()}


def _rank(cell: str) -> int | None:
    return _RANKS.get(re.sub(r"[.:*]", "", folded(cell)))


def is_student_heading(cell: str) -> bool:
    return _rank(cell) is not None


def names_nobody(cells: Sequence[str], columns: Sequence[int]) -> bool:
    """Whether a row is such as "Average", Canvas's "Points Possible", or a note. An asterisk may only mark a name."""
    cell = " ".join(cells[j] for j in columns if j < len(cells)).strip() or next(filter(None, cells))
    return is_summary_label(cell) or (is_note(cell) and not cell.startswith(("*", "※", "†")))


def student_columns(header: Sequence[str]) -> list[int]:
    """One column, or those of the given name and the family name; none if no heading is known."""
    ranks = {j: rank for j, rank in enumerate(map(_rank, header)) if rank is not None}
    best = [j for j, rank in ranks.items() if rank == min(ranks.values())]
    return best if best and _GROUPS[ranks[best[0]]] is _PARTS else best[:1]
