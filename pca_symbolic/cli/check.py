"""Check a derivation, step by step, for every dimension."""

import argparse
import sys
from pathlib import Path

from .options import add_output_options, chosen_format, notify, protect_inputs
from .progress import progress_bar

EXAMPLE = "check examples/notes.md"
FORMATS = ("text", "json", "github", "html", "markdown", "latex", "pdf")


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", help=".tex, .md, .txt, .qmd, .Rmd or .ipynb")
    parser.add_argument("--given", metavar="LATEX", action="append", default=[], help="add a shape or a hypothesis")
    parser.add_argument("--preamble", metavar="FILE", type=Path, help="take macros from this file")
    parser.add_argument("--encoding", metavar="NAME", help="the files' encoding, such as cp932 (default: UTF-8)")
    parser.add_argument("--strict", action="store_true", help="fail on any step that is neither proved nor assumed")
    parser.add_argument("-v", "--verbose", action="store_true", help="show every step, and how it was read")
    add_output_options(parser, FORMATS)


def run(options: argparse.Namespace) -> int:
    from ..review.judge import Inconsistency
    from ..review.report import check, validate

    format = chosen_format(options)
    validate(format, options.fragment, options.lang)
    protect_inputs(filter(None, [*options.files, options.preamble]), [options.output])
    try:
        with progress_bar("checking") as progress:
            report = check(
                *options.files,
                given=options.given,
                preamble=options.preamble,
                strict=options.strict,
                encoding=options.encoding,
                progress=progress,
            )
    except Inconsistency as error:
        print(
            f"pca-symbolic: internal error: the prover and the refuter disagree: {error}\n"
            "This is a bug in pca-symbolic, not in your document. No verdict of this run can be trusted, so none is "
            "reported. Please report it, with the document.",
            file=sys.stderr,
        )
        return 3
    notify(report.notices)
    for message in report.errors:
        print(f"pca-symbolic: {message}", file=sys.stderr)
    # With no file read there is nothing to report, but a program that reads standard output still gets its answer.
    if all(file.error for file in report._files) and (options.output or format not in ("json", "github")):
        return 2
    if options.output:
        report.save(
            options.output, format=format, verbose=options.verbose, fragment=options.fragment, lang=options.lang
        )
        print(f"{options.output}: {report._summary}", file=sys.stderr)
    else:
        sys.stdout.buffer.write(report._bytes(format, options.verbose, options.fragment, options.lang))
    return 2 if report.errors else int(bool(report.faults))
