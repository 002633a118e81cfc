"""`check`, and the report that it returns."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from os import PathLike, fspath
from os.path import isfile
from pathlib import Path

from ..errors import InputError
from ..reading.notes.passages import Formula, Note
from ..reading.notes.reading import read_note
from ..report import output, saving
from ..report.catalogue import check_language
from . import findings
from .formulas import Formulas
from .steps import CheckedFile, Step, steps_of
from .verdicts import ACCEPTED, FAULTS, FINDINGS, VERDICTS

FilePath = str | PathLike[str]

FORMATS = ("text", "json", "github", "html", "markdown", "latex", "pdf")


def check(
    *paths: FilePath,
    given: Sequence[str] = (),
    preamble: FilePath | None = None,
    strict: bool = False,
    encoding: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> "Report":
    """Check the derivations in these files. One that cannot be read goes in `Report.errors`, and stops no other.

    `progress` is called with the number of passages gone through so far, and the number of all.
    """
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
    return Report(files, strict, preamble)


class Report:
    """The result of `check`."""

    def __init__(self, files: Sequence[CheckedFile], strict: bool = False, preamble: FilePath | None = None) -> None:
        self._files, self._preamble = files, preamble
        self.steps: list[Step] = [step for file in files for step in file.steps]
        self.errors: list[str] = list(dict.fromkeys(file.error for file in files if file.error))
        self.notices: list[str] = [notice for file in files if file.note for notice in file.note.notices]
        # A recursive macro, say, is bad input, and deserves more than a place in the count of unread steps.
        self.notices += (
            f"{findings.place(step)}: {step._formula.problem}" for step in self.steps if step._formula.problem
        )
        self.faults: list[Step] = [
            step for step in self.steps if (step.verdict not in ACCEPTED if strict else step.verdict in FAULTS)
        ]
        tally = Counter(step.verdict for step in self.steps)
        self.counts: dict[str, int] = {verdict: tally[verdict] for verdict in VERDICTS}
        self._summary = findings.summary(self.counts, sum(bool(file.error) for file in files))

    def render(self, format: str = "text", *, verbose: bool = False, fragment: bool = False, lang: str = "en") -> str:
        """The report as text, json, github (annotations), html, markdown or latex.

        JSON and HTML always hold every step; the others do with `verbose`. The findings are in English in any `lang`.
        """
        validate(format, fragment, lang)
        if format == "pdf":
            raise InputError('a PDF is not a string. Write it to a file, as in save("report.pdf").')
        if format == "json":
            files = [
                {"path": file.path, "steps": [step._record() for step in file.steps]}
                | ({"error": file.error} if file.error else {})
                for file in self._files
            ]
            return json.dumps({"files": files, "counts": self.counts}, ensure_ascii=False, indent=1) + "\n"
        if format == "html":
            from .annotated import annotated

            return annotated(self._files, self._shown(False), self._summary, fragment=fragment, lang=lang)
        shown = self._shown(verbose)
        if format == "text":
            return findings.as_text(shown, self._summary, verbose)
        if format == "github":
            return findings.as_annotations(shown, self.faults, self.errors, self._summary, verbose)
        document = findings.as_document(shown, self.errors, self._summary, verbose)
        return output.render(document, format, fragment=fragment)

    def save(
        self,
        path: FilePath,
        *,
        format: str | None = None,
        verbose: bool = False,
        fragment: bool = False,
        lang: str = "en",
    ) -> None:
        """Write the report, whole or not at all. The extension implies the format, which may also be pdf."""
        target = Path(path)
        if target.is_file() and any(isfile(source) and target.samefile(source) for source in self._inputs()):
            raise InputError(f"{path} is also an input, and would be overwritten. Choose another name for the output.")
        saving.save({target: self._bytes(format or output.format_of(path), verbose, fragment, lang)})

    def _bytes(self, format: str, verbose: bool, fragment: bool, lang: str) -> bytes:
        if format != "pdf":
            # A notebook's JSON, or a file's name, can hold half of a surrogate pair.
            return self.render(format, verbose=verbose, fragment=fragment, lang=lang).encode(errors="backslashreplace")
        validate(format, fragment, lang)
        document = findings.as_document(self._shown(verbose), self.errors, self._summary, verbose)
        return output.render_bytes(document, format)

    def _inputs(self) -> set[Path]:
        paths = {file.path for file in self._files} | {path for file in self._files for path in file.included()}
        return set(map(Path, paths)) | ({Path(self._preamble)} if self._preamble else set())

    def _shown(self, verbose: bool) -> list[Step]:
        faults = set(map(id, self.faults))
        return [step for step in self.steps if verbose or id(step) in faults or step.verdict in FINDINGS or step.note]

    def _repr_html_(self) -> str:
        return self.render("html", fragment=True)

    def __repr__(self) -> str:
        return f"<Report: {self._summary}>"


def validate(format: str, fragment: bool, lang: str) -> None:
    """Refuse a way of writing the report that does not exist."""
    if format not in FORMATS:
        raise InputError(f"there is no format {format!r}; the formats are {', '.join(FORMATS)}.")
    if format == "pdf" and fragment:
        raise InputError("a PDF is always a whole document; leave out --fragment, or use --format latex")
    check_language(lang)
