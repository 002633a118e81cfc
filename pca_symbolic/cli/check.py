"""The command `check`."""

from pathlib import Path
from typing import Any

import click

from ..report.saving import STANDARD_OUTPUT, save
from .options import PATH, command, option, output_options
from .progress import progress_bar
from .streams import chosen_format, notify, protect_inputs, tell

FORMATS = ("text", "json", "github", "html", "markdown", "latex", "pdf")


@command(
    "check examples/notes.md",
    Checking=[
        option("--given LATEX", "add a shape or a hypothesis", multiple=True),
        option("--preamble FILE", "take macros from this file", type=PATH),
        option("--encoding NAME", "the files' encoding, such as cp932 (default: UTF-8)"),
        option("--strict", "fail on any step that is neither proved nor assumed"),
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
    **options: Any,
) -> int:
    """Check a derivation, step by step, for every dimension.

    FILES are .tex, .md, .txt, .qmd, .Rmd or .ipynb.
    """
    from ..logic.decision import Inconsistency
    from ..review.checking import check
    from ..review.report import validate

    format = chosen_format(format, output)
    validate(format, fragment, lang)
    protect_inputs([*files, options["preamble"]], [output])
    try:
        with progress_bar("checking") as progress:
            report = check(*files, **options, progress=progress)
    except Inconsistency as error:
        tell(
            f"pca-symbolic: internal error: the prover and the refuter disagree: {error}\n"
            "This is a bug in pca-symbolic, not in your document. No verdict of this run can be trusted, so none is "
            "reported. Please report it, with the document."
        )
        return 3
    notify(report.notices)
    for message in report.errors:
        tell(f"pca-symbolic: {message}")
    # With no file read there is nothing to report, but a program that reads standard output still gets its answer.
    if all(file.error for file in report._files) and (output or format not in ("json", "github")):
        return 2
    save({output or STANDARD_OUTPUT: report._bytes(format, verbose, fragment, lang)}, inputs=report._inputs())
    if output:
        tell(f"{output}: {report._summary}")
    return 2 if report.errors else int(bool(report.faults))
