"""Steps as a compiler would report them: the place, the line with its marked span, the reason and the repair."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence

from ..report.characters import width
from ..report.document import Block, Bullets, Document, Heading, Paragraph
from .steps import Step

TITLE = "Check of the derivations"
_CONTEXT = 60
"""How many characters of a long line are shown on each side of the marked span."""
_MOST_LINES = 4
_LINE_END = re.compile(r"\r\n?|\n")


def place(step: Step) -> str:
    return f"{step.path}:{'' if step.cell is None else f'cell {step.cell}:'}{step.line}"


def summary(counts: Mapping[str, int], unreadable: int = 0) -> str:
    """It always says how much went unchecked, so that silence is not taken for approval."""
    total = sum(counts.values())
    left_out = f" {unreadable} file{'s' * (unreadable != 1)} could not be read." * bool(unreadable)
    if not total:
        return f"No steps were found, so nothing was checked.{left_out}"
    always = ("proved", "conditional", "assumed", "unread")
    listed = ", ".join(f"{count} {verdict}" for verdict, count in counts.items() if count or verdict in always)
    return f"{total} step{'s' * (total != 1)}: {listed}.{left_out}"


def details(step: Step, verbose: bool) -> Iterator[tuple[str, str]]:
    """What is known of a step beyond its reason, as labelled lines."""
    example = step.counterexample
    if example:
        settings = {**example["sizes"], **example["indices"], **example["values"]}
        if settings:
            yield "Counterexample", ", ".join(f"{name} = {value}" for name, value in settings.items())
        yield "Left side", str(example["left"])
        yield "Right side", str(example["right"])
    if step.needs:
        yield "Needs", "; ".join(step.needs)
    if step.suggestion:
        yield "This is proved instead", step.suggestion
    if step.note:
        yield "Note", step.note
    if step.readings and (verbose or step.code):
        yield "Notation", "; ".join(step.readings)
    if verbose and step.read_as:
        yield "Read as", step.read_as
    if verbose and step.uses:
        yield "Uses", "; ".join(step.uses)
    if verbose and step.side_conditions:
        yield "Defined when", "; ".join(step.side_conditions)


def _visible(text: str) -> str:
    return "".join(" " if unicodedata.category(x) in ("Cc", "Cf", "Zl", "Zp") else x for x in text)


def excerpt(step: Step) -> tuple[str, str, str]:
    """The author's own text before, in and after the marked span. A span over a few lines is put on one."""
    text = step._formula.source.text
    start, end = (position.offset for position in step._formula.extent(step._marked))
    before = _LINE_END.split(text[max(0, start - 4 * _CONTEXT) : start])[-1].lstrip()
    after = _LINE_END.split(text[end : end + 4 * _CONTEXT])[0].rstrip()
    lines = [line.strip() for line in _LINE_END.split(text[start:end])]
    marked = " ".join(lines if len(lines) <= _MOST_LINES else [lines[0], "…", lines[-1]])
    if len(lines) == 1:
        marked = text[start:end]
    if len(marked) > 3 * _CONTEXT:
        marked = f"{marked[:_CONTEXT]} … {marked[-_CONTEXT:]}"
    before = before if len(before) <= _CONTEXT else "…" + before[-_CONTEXT:]
    after = after if len(after) <= _CONTEXT else after[:_CONTEXT] + "…"
    return _visible(before), _visible(marked), _visible(after)


def as_text(steps: Sequence[Step], summary: str, verbose: bool) -> str:
    lines = []
    for step in steps:
        before, marked, after = excerpt(step)
        code = f" [{step.code}]" * bool(step.code)
        body = [
            before + marked + after,
            f"{' ' * width(before)}{'^' * max(1, width(marked.rstrip()))} {_visible(step.reason)}",
            *(f"{label}:  {_visible(value)}" for label, value in details(step, verbose)),
        ]
        lines += [
            f"{_visible(place(step))}  {step.verdict}{code}",
            *(f"  {line}".rstrip() for line in body),
            "",
        ]
    return "\n".join([*lines, summary, ""])


def as_annotations(
    steps: Sequence[Step], faults: Sequence[Step], errors: Sequence[str], summary: str, verbose: bool
) -> str:
    """For GitHub Actions. A notebook's cell has no line in the file, so the message names it."""

    def escaped(text: str, also: str = "") -> str:
        return "".join(f"%{ord(character):02X}" if character in "%\r\n" + also else character for character in text)

    failing = set(map(id, faults))
    lines = [f"::error title=unreadable file::{escaped(error)}" for error in errors]
    for step in steps:
        level = "error" if id(step) in failing else "notice"
        rows = f",line={step.line},endLine={step.end_line}" if step.cell is None and step.line else ""
        message = [place(step)] * (step.cell is not None) + [step.latex, step.reason]
        message += (f"{label}: {value}" for label, value in details(step, verbose))
        text = escaped("\n".join(map(_visible, filter(None, message))))
        lines.append(f"::{level} file={escaped(step.path, ':,')}{rows},title={step.verdict}::{text}")
    return "\n".join([*lines, summary, ""])


def as_document(steps: Sequence[Step], errors: Sequence[str], summary: str, verbose: bool) -> Document:
    """The author's LaTeX goes in as plain text, so that none of it is ever run."""
    blocks: list[Block] = [Paragraph((text,)) for text in (summary, *errors)]
    for step in steps:
        marked = excerpt(step)[1] if step._marked != step._span else ""
        items = [("At", marked), ("Reason", step.reason), *details(step, verbose)]
        blocks += [Heading((f"{place(step)}: {step.verdict}",), 2), Paragraph((step.latex,))]
        if bullets := tuple((f"{label}: {value}",) for label, value in items if value):
            blocks.append(Bullets(bullets))
    return Document(TITLE, tuple(blocks))
