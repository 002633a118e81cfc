"""The command `check`."""

import os
import sys
from pathlib import Path
from typing import Any

import click

from ..errors import InputError
from ..report.saving import STANDARD_OUTPUT, save
from .options import PATH, command, option, output_options
from .progress import progress_bar
from .streams import chosen_format, complain, notify, protect_inputs, tell, worded

FORMATS = ("text", "json", "github", "sarif", "html", "markdown", "latex", "pdf")


@command(
    "check examples/notes.md",
    Checking=[
        option("--given LATEX", "add a shape or a hypothesis", multiple=True),
        option("--preamble FILE", "take macros from this file", type=PATH),
        option("--encoding NAME", "the files' encoding, such as cp932 (default: UTF-8)"),
        option("--strict", "fail on any step that is neither proved nor assumed"),
        option("--stdin-filename NAME", "the name, and so the kind, of what - stands for"),
        option("--baseline FILE", "fail only on findings that are not in this file", type=PATH),
        option("--write-baseline FILE", "record the present findings in this file", type=PATH),
        option("--no-cache", "neither read nor write .pca_cache/"),
        option("--jobs N", "how many processes to use (default: one a core)", type=click.IntRange(1, 256)),
    ],
    Output=[option("-v --verbose", "show every step, and how it was read"), *output_options(FORMATS)],
)
@click.argument("files", nargs=-1, required=True)
def check(
    files: tuple[str, ...],
    output: Path | None,
    format: str | None,
    verbose: bool,
    fragment: bool,
    lang: str,
    stdin_filename: str | None,
    write_baseline: Path | None,
    no_cache: bool,
    jobs: int | None,
    **options: Any,
) -> int:
    """Check a derivation, step by step, for every dimension.

    FILES are .tex, .md, .txt, .qmd, .Rmd or .ipynb; folders of them; or - for standard input.
    """
    from ..logic.decision import Inconsistency
    from ..review.cache import FOLDER
    from ..review.checking import check
    from ..review.report import format_of, validate
    from ..review.silencing import Baseline, baseline_of
    from ..review.summary import summary

    format = chosen_format(format or (format_of(output) if output else None), output)
    validate(format, fragment, lang)
    protect_inputs([*files, options["preamble"], stdin_filename], [output, write_baseline])
    if write_baseline:
        if write_baseline.is_file() and write_baseline.stat().st_size:
            Baseline(write_baseline, "Choose another name, or delete it.")
        options["baseline"] = None
    if "-" in files or stdin_filename:
        options |= {"text": _standard_input("-" in files, stdin_filename, options["encoding"]), "name": stdin_filename}
    cache = None if no_cache or os.environ.get("PCA_SYMBOLIC_NO_CACHE", "0") not in ("", "0") else FOLDER
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    try:
        with progress_bar("checking", lang) as progress:
            paths = (file for file in files if file != "-")
            report = check(*paths, **options, configured=True, cache=cache, jobs=jobs or cores, progress=progress)
    except Inconsistency as error:
        complain(f"internal error: the prover and the refuter disagree: {error}", lang)
        advice = (
            "This is a bug in pca-symbolic, not in your document. No verdict of this run can be trusted, so none is "
            "reported. Please report it, with the document."
        )
        tell(worded(advice, lang))
        return 3
    notify(report.notices, lang)
    for message in report.errors:
        complain(message, lang)
    # With no file read there is nothing to report, but a program that reads standard output still gets its answer.
    nothing = report.errors and all(file.error for file in report._files)
    if nothing and (output or format not in ("json", "github", "sarif")):
        return 2
    results = [(output or STANDARD_OUTPUT, report._bytes(format, verbose, fragment, lang))]
    # A baseline without the findings of an unread file would make them all new.
    if write_baseline and not report.errors:
        results.append((write_baseline, baseline_of(report._known(), write_baseline)))
    save(results, inputs=report._inputs())
    if output:
        tell(f"{output}: {summary(report._files, lang)}")
    if write_baseline:
        outcome = "not written" if report.errors else f"{len(report._known())} recorded"
        tell(worded(f"{write_baseline}: {outcome}.", lang))
    return 2 if report.errors else int(bool(report.faults) and not write_baseline)


def _standard_input(asked: bool, name: str | None, encoding: str | None) -> str:
    from ..reading.notes import files, limits

    if not (asked and name):
        raise InputError("- and --stdin-filename go together, as in: check - --stdin-filename notes.md")
    is_notebook = name.lower().endswith(".ipynb")
    encoding, limit = (None, limits.NOTEBOOK_BYTES) if is_notebook else (encoding, limits.FILE_BYTES)
    return files.decoded(name, sys.stdin.buffer.read(limit + 1), encoding, limit)
