"""Check a derivation, step by step, for every dimension."""

import argparse
import sys
from pathlib import Path

from .options import notify

EXAMPLE = "check notes.md"
FORMATS = ("text", "json")


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", help=".tex, .md, .txt, .qmd, .Rmd or .ipynb")
    parser.add_argument("--given", metavar="LATEX", action="append", default=[], help="add a shape or a hypothesis")
    parser.add_argument("--preamble", metavar="FILE", type=Path, help="take macros from this file")
    parser.add_argument("--encoding", metavar="NAME", help="the files' encoding, such as cp932 (default: UTF-8)")
    parser.add_argument("--strict", action="store_true", help="fail on any step that is neither proved nor assumed")
    parser.add_argument("-v", "--verbose", action="store_true", help="show every step, and how it was read")
    parser.add_argument("--format", choices=FORMATS, default="text")


def run(options: argparse.Namespace) -> int:
    from ..checking.report import check

    report = check(
        *options.files, given=options.given, preamble=options.preamble, strict=options.strict, encoding=options.encoding
    )
    notify(report.notices)
    sys.stdout.write(report.render(options.format, verbose=options.verbose))
    return 2 if report.errors else int(bool(report.faults))
