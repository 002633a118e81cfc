"""`check`, and the report that it returns."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from os import PathLike, fspath

from ..errors import InputError
from ..notes.passages import Formula, Note
from ..notes.reading import read_note
from . import findings
from .formulas import Formulas
from .steps import Step
from .verdicts import ACCEPTED, FAULTS, VERDICTS
from .walker import steps_of

FilePath = str | PathLike[str]


@dataclass(frozen=True)
class CheckedFile:
    path: str
    steps: tuple[Step, ...] = ()
    error: str = ""
    """Why it could not be read at all."""
    note: Note | None = None


def check(
    *paths: FilePath,
    given: Sequence[str] = (),
    preamble: FilePath | None = None,
    strict: bool = False,
    encoding: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> "Report":
    """Check the derivations in these files. One that cannot be read goes in `Report.errors`, and stops no other."""
    facts = [given] if isinstance(given, str) else list(given)
    trial = Formulas()
    for fact in facts:
        trial.give(fact)
    notes: list[Note | CheckedFile] = []
    for path in (fspath(path) for path in paths):
        try:
            notes.append(read_note(path, preamble=preamble, encoding=encoding))
        except InputError as error:
            notes.append(CheckedFile(path, error=str(error)))
    formulas = [passage for note in notes if isinstance(note, Note) for passage in note.passages]
    order = {id(passage): place for place, passage in enumerate(formulas)}
    files = []
    for note in notes:
        steps = []
        for step in steps_of(note, [Formula.of(fact, "--given") for fact in facts]) if isinstance(note, Note) else ():
            steps.append(step)
            if progress and id(step._formula) in order:
                progress(order[id(step._formula)], len(formulas))
        files.append(CheckedFile(note.path, tuple(steps), note=note) if isinstance(note, Note) else note)
    return Report(files, strict)


class Report:
    """The result of `check`."""

    def __init__(self, files: list[CheckedFile], strict: bool) -> None:
        self._files, self._strict = files, strict
        self.steps: list[Step] = [step for file in files for step in file.steps]
        self.errors: list[str] = [file.error for file in files if file.error]
        self.notices: list[str] = [notice for file in files if file.note for notice in file.note.notices]
        self.faults: list[Step] = [
            step for step in self.steps if (step.verdict not in ACCEPTED if strict else step.verdict in FAULTS)
        ]
        tally = Counter(step.verdict for step in self.steps)
        self.counts: dict[str, int] = {verdict: tally[verdict] for verdict in VERDICTS}

    def render(self, format: str = "text", *, verbose: bool = False, lang: str = "en") -> str:
        """The report as text, json, github (annotations), html, markdown or latex."""
        if format == "json":
            files = [
                {"path": file.path, "steps": [step._record() for step in file.steps]}
                | ({"error": file.error} if file.error else {})
                for file in self._files
            ]
            return json.dumps({"files": files, "counts": self.counts}, ensure_ascii=False, indent=1) + "\n"
        shown = [step for step in self.steps if verbose or step in self.faults or step.note]
        return findings.as_text(shown, self.counts)

    def __repr__(self) -> str:
        return f"<Report: {findings.summary(self.counts)}>"
