"""Options and output handling that the commands share."""

import argparse
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from ..errors import InputError

FORMATS = ("text", "latex", "markdown", "html", "pdf", "json")


def add_output_options(parser: argparse.ArgumentParser, formats: Sequence[str] = FORMATS) -> None:
    group = parser.add_argument_group("output")
    group.add_argument("-o", "--output", metavar="FILE", type=Path, help="write here; the extension implies the format")
    group.add_argument("--format", choices=formats, type=str.lower, help="default: text")
    group.add_argument("--fragment", action="store_true", help=r"LaTeX for \input, or HTML to embed, not a whole file")
    group.add_argument("--lang", default="en", type=str.lower, help="en (default), ja (Japanese) or zh (Chinese)")


def add_table_options(group: "argparse._ArgumentGroup") -> None:
    group.add_argument("--variables-in-rows", action="store_true", help="each row is a variable, not a sample")
    group.add_argument("--columns", metavar="A,B", type=_names, help="the variables to use (default: all numeric)")
    group.add_argument("--drop-missing", action="store_true", help="leave out samples with an empty or text cell")
    group.add_argument("--all-rows", action="store_true", help="keep hidden rows, and those that look like totals")
    group.add_argument("--encoding", metavar="NAME", help="the file's encoding, such as cp932 (default: UTF-8)")
    group.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook, by its name or its number from 1")


def add_data_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("data")
    group.add_argument("--covariance", action="store_true", help="the table is the covariance matrix itself")
    group.add_argument("--ddof", type=int, choices=(0, 1), default=0, help="divide by n (0, default) or by n-1 (1)")
    group.add_argument("--standardize", action="store_true", help="decompose the correlation matrix")
    add_table_options(group)


def _names(text: str) -> list[str]:
    import csv

    return [name.strip() for name in next(csv.reader([text.replace("\n", " ")], skipinitialspace=True))]


def table_options(options: argparse.Namespace) -> dict[str, Any]:
    names = "variables_in_rows", "columns", "drop_missing", "all_rows", "encoding", "sheet"
    return {name: getattr(options, name) for name in names}


def data_options(options: argparse.Namespace) -> dict[str, Any]:
    return table_options(options) | {name: getattr(options, name) for name in ("covariance", "ddof", "standardize")}


def chosen_format(options: argparse.Namespace) -> str:
    from ..report.output import format_of

    format: str = options.format or (format_of(options.output) if options.output else "text")
    if format == "pdf" and not options.output and sys.stdout.isatty():
        raise InputError("a PDF cannot be shown in the terminal. Name a file for it, as in -o solution.pdf.")
    return format


def protect_inputs(inputs: Iterable[str | Path], outputs: Iterable[Path | None]) -> None:
    sources = [Path(path) for path in inputs if Path(path).is_file()]
    for output in outputs:
        if output and output.is_file() and any(map(output.samefile, sources)):
            raise InputError(
                f"{output} is also an input, and would be overwritten. Choose another name for the output."
            )


def notify(notices: Iterable[str]) -> None:
    for notice in notices:
        print(f"notice: {notice}", file=sys.stderr)
