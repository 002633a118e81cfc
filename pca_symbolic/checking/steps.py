"""A step of a document, with its place and its verdict."""

from dataclasses import asdict, dataclass, field
from typing import Any

from ..notes.passages import Formula
from ..syntax.tree import Span
from .verdicts import Verdict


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

    @staticmethod
    def at(
        formula: Formula, span: Span, verdict: Verdict, latex: str, marked: Span | None = None, note: str = ""
    ) -> "Step":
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

    def _record(self) -> dict[str, Any]:
        fields = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        place = {name: fields.pop(name) for name in ("path", "line", "end_line", "cell", "latex")}
        return {name: value for name, value in (place | fields).items() if value is not None}
