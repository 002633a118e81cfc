"""`check`: from paths and options to a report."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache as once
from pathlib import Path

from ..errors import InputError
from ..reading.notes.passages import Formula
from ..reading.notes.reading import read_note
from .cache import Cache
from .docket import Case, Docket
from .formulas import Formulas
from .project import Settings, check_codes, documents_under, settings_for
from .report import FilePath, Report
from .silencing import Baseline, ignored
from .steps import CheckedFile, Step


def check(
    *paths: FilePath,
    text: str | None = None,
    name: FilePath = "notes.md",
    given: Sequence[str] = (),
    preamble: FilePath | None = None,
    strict: bool = False,
    encoding: str | None = None,
    ignore: Sequence[str] = (),
    baseline: FilePath | None = None,
    configured: bool = False,
    cache: FilePath | dict[str, dict[str, str]] | None = None,
    jobs: int = 1,
    progress: Callable[[int, int], None] | None = None,
    on_step: Callable[[Step], None] | None = None,
    on_first_verdict: Callable[[Step], None] | None = None,
) -> Report:
    """Check the derivations in these files and folders, and in `text`, which is read as the file `name` would be.

    A file that cannot be read goes in `Report.errors`, and stops no other. With `configured`, each document also gets
    the settings of its configuration file. `cache` is a folder, or a dictionary that the caller keeps between calls.
    `on_step` is called with each step once its section is judged, and `progress` with the number of formulas gone
    through and the number of all. `on_first_verdict` gets each step that is judged anew at once, though the rest of its
    section may still change it. Each of the three may raise an exception to stop the work.
    """
    given, ignore = ((x,) if isinstance(x, str) else tuple(x) for x in (given, ignore))
    check_codes(ignore)
    if jobs < 1:
        raise InputError("jobs must be at least 1.")
    facts, known, notices = once(_facts), Baseline(Path(baseline) if baseline else None), list[str]()
    facts(given)
    files, cases, found = list[CheckedFile](), dict[Case, tuple[int, Settings]](), set[int]()
    for path, own, named in _documents(paths, text, os.fspath(name), notices):
        settings = settings_for(path) if configured else Settings()
        if settings.excludes(path):
            notices += [f"{path} is not checked: {settings.path} excludes it"] * named
            continue
        macros = preamble or settings.preamble
        all_given = facts((*settings.given, *given), f"{settings.path}: " if settings.given else "")
        file = CheckedFile(path, strict=strict or settings.strict, also_read=(macros, settings.path, baseline))
        try:
            note = read_note(path, text=own, preamble=macros, encoding=encoding)
            file, cases[Case(note, all_given)] = replace(file, note=note), (len(files), settings)
        except InputError as error:
            file = replace(file, error=str(error))
        found |= set() if named else {len(files)}
        files.append(file)
    # A chapter that is only found in a folder is checked once, as a part of the document that includes it.
    included = {os.path.realpath(x.source.path) for c in cases for x in c.formulas if x.source.path != c.note.path}
    parts = {number for number in found if os.path.realpath(files[number].path) in included}
    cases = {case: own for case, own in cases.items() if own[0] not in parts}
    order = {x: k for k, x in enumerate(x for case in cases for x in case.formulas[len(case.given) :])}
    steps, codes, done = {case: list[Step]() for case in cases}, dict[Formula, set[str]](), 0
    for case in cases:
        own_codes, own_notices = ignored(case.note)
        codes |= own_codes
        notices += own_notices

    def pulse() -> None:
        if progress:
            progress(done, len(order))

    def codes_for(case: Case, step: Step) -> set[str]:
        return {*ignore, *cases[case][1].ignore, *codes.get(step._formula, ())}

    def heard(case: Case, step: Step) -> None:
        if on_first_verdict:
            on_first_verdict(Baseline(None).silenced(step, codes_for(case, step)))

    def judged(case: Case, step: Step) -> None:
        nonlocal done
        steps[case].append(known.silenced(step, codes_for(case, step)))
        done = max(done, order.get(step._formula, 0))
        if on_step:
            on_step(steps[case][-1])
        pulse()

    store = cache if cache is None or isinstance(cache, dict) else Cache(Path(cache))
    Docket(list(cases), store, jobs, pulse).judge(judged, on_first_verdict and heard)
    for case, (number, _) in cases.items():
        files[number] = replace(files[number], steps=tuple(steps[case]))
    return Report([file for number, file in enumerate(files) if number not in parts], notices)


def _facts(given: tuple[str, ...], place: str = "") -> tuple[Formula, ...]:
    trial = Formulas()
    try:
        for fact in given:
            trial.give(fact)
    except InputError as error:
        raise InputError(f"{place}{error}") from None
    return tuple(Formula.of(fact, "--given") for fact in given)


def _documents(
    paths: Sequence[FilePath], text: str | None, name: str, notices: list[str]
) -> Iterator[tuple[str, str | None, bool]]:
    """Each with the text that stands for it, and whether it was named, rather than found in a folder."""
    named = [os.fspath(path) for path in paths]
    seen = {os.path.realpath(path) for path in [*named, *[name] * (text is not None)] if "\0" not in path}
    for path in named:
        if not os.path.isdir(path):
            yield path, None, True
            continue
        documents = list(documents_under(path))
        notices += [f"{path}: there is no document in this folder"] * (not documents)
        for document in documents:
            if (real := os.path.realpath(document)) not in seen:
                seen.add(real)
                yield document, None, False
    if text is not None:
        yield name, text, True
