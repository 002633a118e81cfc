"""The steps of a document, each with its place and its verdict."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any

from ..latex import tree
from ..latex.tree import Span
from ..reading.chains import Task
from ..reading.lines import SOLVING, Line, Remark
from ..reading.links import Statement
from ..reading.notes.passages import Directive, Formula, Note
from .fixes import Fix, directing, repairing
from .givens import givens
from .rulings import Ruling
from .verdicts import FINDINGS, Verdict

_INCLUDE = re.compile(r"\\(?:input|include|subfile)\s*\{([^{}]*)\}")


@dataclass(frozen=True, kw_only=True)
class Step(Verdict):
    path: str
    line: int
    end_line: int
    column: int
    end_column: int
    """1-based, in characters. It is the one after the last."""
    cell: int | None
    latex: str
    note: str = ""
    """Something worth knowing that is no fault, such as a change from n to n - 1."""
    fixes: tuple[Fix, ...] = ()
    """Edits to choose from: its repair, a `given` line for each missing hypothesis, and an `ignore` line."""
    silenced: str = ""
    """"ignore" or "baseline", if that keeps it from being shown and from failing the run."""
    _formula: Formula = field(repr=False, compare=False)
    _span: Span = field(repr=False, compare=False)
    _marked: Span = field(repr=False, compare=False)
    """The part to point at."""

    def _record(self) -> dict[str, Any]:
        fields = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        fields["fixes"] = list(map(asdict, self.fixes))
        place = {
            name: fields.pop(name) for name in ("path", "line", "end_line", "column", "end_column", "cell", "latex")
        }
        return {name: value for name, value in (place | fields).items() if value is not None}


@dataclass(frozen=True)
class Draft:
    """A step, without what depends on its place in the file."""

    formula: int
    """Among those of its part."""
    span: Span
    verdict: Verdict
    latex: str
    marked: Span | None
    note: str
    repair: tuple[Statement, Statement] | None = None
    """As it is written, and mended."""


def draft_of(line: Line, ruling: Ruling | None, order: Mapping[Formula, int]) -> Draft:
    """A step is on its own row. A fault in its left side takes that in too, if it is in the same formula."""
    if isinstance(line, Remark):
        verdict = Verdict(
            "assumed" if line.assumed else "suspect" if line.code else "unread", line.reason, code=line.code
        )
        return Draft(order[line.formula], line.span, verdict, line.latex, line.marked, line.note)
    assert ruling is not None
    task = line.task
    statement, marked = task.written or task.statement, ruling.marked
    span, left = statement.link.span, statement.left.span
    own = left[1] <= span[0] and not task.borrowed
    if marked == (0, 0) or (
        marked and not (own and left[0] <= marked[0] < span[0]) and not span[0] <= marked[0] <= span[1]
    ):
        marked = None
    if marked and marked[0] < span[0] and ruling.verdict.verdict in FINDINGS:
        span = marked[0], span[1]
    verdict = ruling.verdict if ruling.verdict.verdict in FINDINGS else replace(ruling.verdict, code="")
    repair = (
        (task.statement, ruling.repair.statement) if ruling.repair and verdict.code and verdict.suggestion else None
    )
    note = ruling.note or line.note
    if verdict.code and task.written and line.manner not in SOLVING:
        note, marked = note or f"it is checked as {task.statement.latex}", marked or _listed_value(task.written, task)
    return Draft(order[task.formula], span, verdict, statement.latex, marked, note, repair)


def _listed_value(written: Statement, task: Task) -> Span | None:
    """In ``λ = 1, 2, 3``, the one that this claim is about."""
    values = written.link.right.items if isinstance(written.link.right, tree.Listing) else ()
    return next((x.span for x in values if any(x is part for part in tree.walk(task.statement.left))), None)


def step_of(draft: Draft, formula: Formula) -> Step:
    verdict, (start, end), text = draft.verdict, formula.extent(draft.span), formula.source.text
    column, end_column = (x.offset - max(text.rfind(end, 0, x.offset) for end in "\r\n") for x in (start, end))
    fixes = [*repairing(formula, *draft.repair)] if draft.repair else []
    fixes += (fix for latex in dict.fromkeys(givens(verdict).values()) for fix in directing(formula, "given", latex))
    fixes += directing(formula, "ignore", verdict.code) if verdict.code else ()
    return Step(
        **vars(verdict),
        path=formula.source.path,
        line=start.line,
        end_line=end.line,
        column=column,
        end_column=end_column,
        cell=formula.source.cell,
        latex=" ".join(draft.latex.split()),
        note=draft.note,
        fixes=tuple(fixes),
        _formula=formula,
        _span=draft.span,
        _marked=draft.marked or draft.span,
    )


@dataclass(frozen=True)
class CheckedFile:
    path: str
    steps: tuple[Step, ...] = ()
    error: str = ""
    """Why it could not be read at all."""
    note: Note | None = None
    strict: bool = False
    also_read: tuple[str | PathLike[str] | None, ...] = ()
    """Its preamble, its configuration and the baseline."""

    def included(self) -> set[str]:
        """The files that it may include. One that holds only macros or prose is known only by being named."""
        passages = self.note.passages if self.note else ()
        formulas = (passage.argument if isinstance(passage, Directive) else passage for passage in passages)
        sources = {formula.source for formula in formulas if isinstance(formula, Formula)}
        names = {name.strip() for source in sources for name in _INCLUDE.findall(source.text)}
        named = (Path(self.path).parent / (name + suffix) for name in names for suffix in ("", ".tex"))
        return {source.path for source in sources} | set(map(str, named))
