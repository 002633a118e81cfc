"""Steps as a compiler would report them: the place, the line with its marked span, the reason and the repair."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence

from .steps import Step
from .verdicts import FAULTS

_CONTEXT = 60
"""How many characters of a long line are shown on each side of the marked span."""


def place(step: Step) -> str:
    return f"{step.path}:{'' if step.cell is None else f'cell {step.cell}:'}{step.line}"


def summary(counts: Mapping[str, int]) -> str:
    total = sum(counts.values())
    if not total:
        return "No steps were found, so nothing was checked."
    always = ("proved", "conditional", "assumed", "unread")
    listed = ", ".join(f"{count} {verdict}" for verdict, count in counts.items() if count or verdict in always)
    return f"{total} step{'s' * (total != 1)}: {listed}."


def details(step: Step) -> Iterator[tuple[str, str]]:
    """What is known of a step beyond its reason, as labelled lines."""
    example = step.counterexample
    if example:
        settings = {**example["sizes"], **example["indices"], **example["values"]}
        if settings:
            yield "Counterexample", ", ".join(f"{name} = {value}" for name, value in settings.items())
        yield "Left side", example["left"]
        yield "Right side", example["right"]
    if step.needs:
        yield "Needs", "; ".join(step.needs)
    if step.suggestion:
        yield "This is proved instead", step.suggestion
    if step.note:
        yield "Note", step.note
    if step.read_as:
        yield "Read as", step.read_as
    if step.uses:
        yield "Uses", "; ".join(step.uses)


def _visible(text: str) -> str:
    return "".join(" " if unicodedata.category(character) in ("Cc", "Cf") else character for character in text)


def _width(text: str) -> int:
    return sum(0 if unicodedata.combining(x) else 1 + (unicodedata.east_asian_width(x) in "WF") for x in text)


def _excerpt(step: Step) -> Iterator[str]:
    text = step._formula.source.text
    start, end = (position.offset for position in step._formula.extent(step._marked))
    line_start, line_end = text.rfind("\n", 0, start) + 1, (text + "\n").find("\n", start)
    end = max(start, min(end, line_end))
    before, marked, after = (
        _visible(part) for part in (text[line_start:start].lstrip(), text[start:end], text[end:line_end])
    )
    before = before if len(before) <= _CONTEXT else "…" + before[-_CONTEXT:]
    after = after if len(after) <= _CONTEXT else after[:_CONTEXT] + "…"
    yield (before + marked + after).rstrip()
    yield f"{' ' * _width(before)}{'^' * max(1, _width(marked.rstrip()))} {_visible(step.reason)}".rstrip()


def as_text(steps: Sequence[Step], counts: Mapping[str, int]) -> str:
    lines = []
    for step in steps:
        body = [*_excerpt(step), *(f"{label}:  {_visible(value)}" for label, value in details(step))]
        lines += [f"{_visible(place(step))}  {step.verdict}", *(f"  {line}" for line in body), ""]
    return "\n".join([*lines, summary(counts), ""])


def as_annotations(steps: Sequence[Step], faults: Sequence[Step], counts: Mapping[str, int]) -> str:
    """For GitHub Actions. A notebook's cell has no line in the file, so the message names it."""

    def escaped(text: str, also: str = "") -> str:
        return "".join(f"%{ord(character):02X}" if character in "%\r\n" + also else character for character in text)

    lines = []
    for step in steps:
        level = "error" if step.verdict in FAULTS or step in faults else "notice"
        rows = f",line={step.line},endLine={step.end_line}" if step.cell is None else ""
        message = [place(step)] * (step.cell is not None) + [step.latex, step.reason]
        message += (f"{label}: {value}" for label, value in details(step))
        text = escaped("\n".join(filter(None, message)))
        lines.append(f"::{level} file={escaped(step.path, ':,')}{rows},title={step.verdict}::{text}")
    return "\n".join([*lines, summary(counts), ""])
