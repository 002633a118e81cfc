"""The steps of a document, each with its place and its verdict."""

import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from ..latex.tree import Span
from ..reading.notes.passages import Directive, Formula, Note
from .verdicts import Verdict

_INCLUDE = re.compile(r"\\(?:input|include|subfile)\s*\{([^{}]*)\}")


@dataclass(frozen=True, kw_only=True)
class Step(Verdict):
    path: str
    line: int
    end_line: int
    cell: int | None
    latex: str
    note: str = ""
    """Something worth knowing that is no fault, such as a change from n to n - 1."""
    _formula: Formula = field(repr=False, compare=False)
    _span: Span = field(repr=False, compare=False)
    _marked: Span = field(repr=False, compare=False)
    """The part to point at."""

    def _record(self) -> dict[str, Any]:
        fields = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        place = {name: fields.pop(name) for name in ("path", "line", "end_line", "cell", "latex")}
        return {name: value for name, value in (place | fields).items() if value is not None}


def step_at(
    formula: Formula, span: Span, verdict: Verdict, latex: str, marked: Span | None = None, note: str = ""
) -> Step:
    start, end = formula.extent(span)
    return Step(
        **asdict(verdict),
        path=formula.source.path,
        line=start.line,
        end_line=end.line,
        cell=formula.source.cell,
        latex=" ".join(latex.split()),
        note=note,
        _formula=formula,
        _span=span,
        _marked=marked or span,
    )


@dataclass(frozen=True)
class CheckedFile:
    path: str
    steps: tuple[Step, ...] = ()
    error: str = ""
    """Why it could not be read at all."""
    note: Note | None = None

    def included(self) -> set[str]:
        """The files that it may include. One that holds only macros or prose is known only by being named."""
        passages = self.note.passages if self.note else ()
        formulas = (passage.argument if isinstance(passage, Directive) else passage for passage in passages)
        sources = {formula.source for formula in formulas if isinstance(formula, Formula)}
        names = {name.strip() for source in sources for name in _INCLUDE.findall(source.text)}
        named = (Path(self.path).parent / (name + suffix) for name in names for suffix in ("", ".tex"))
        return {source.path for source in sources} | set(map(str, named))
