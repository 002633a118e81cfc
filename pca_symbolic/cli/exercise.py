"""Set each student a different exercise that can be solved by hand."""

import argparse
import sys
from pathlib import Path

from .options import notify
from .progress import progress_bar

EXAMPLE = "exercise --variables 2 --samples 5 --count 40 --seed 1 -o week5"
_KINDS = ("rational", "surd", "repeated", "zero")
_FORMATS = ("latex", "pdf", "html", "markdown", "text", "moodle")


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("exercise")
    group.add_argument("--variables", metavar="P", type=int, default=2, help="2 (default), 3 or 4")
    group.add_argument("--samples", metavar="N", type=int, help="P+1 to 20 (default: P+3)")
    group.add_argument(
        "--eigenvalues",
        choices=_KINDS,
        default="rational",
        type=str.lower,
        help="all whole and distinct (default), or with a pair of surds, a repeated one or a zero",
    )
    group.add_argument(
        "--questions",
        metavar="A,B",
        help="default: mean,covariance,eigenvalues,v1,v2,ratios; also v3, v4, cumulative, scores1, scores2, ...",
    )
    group.add_argument("--ddof", type=int, choices=(0, 1), default=0, help="divide by n (0, default) or by n-1 (1)")
    group.add_argument(
        "--seed", metavar="S", type=int, default=0, help="the same seed gives the same files (default: 0)"
    )
    group = parser.add_argument_group("class")
    group.add_argument("--count", metavar="K", type=int, help="how many students, named s01, s02, ... (default: 10)")
    group.add_argument("--students", metavar="FILE", help="a class list as CSV, xlsx or text; - is standard input")
    group.add_argument("--encoding", metavar="NAME", help="the list's encoding, such as cp932 (default: UTF-8)")
    group.add_argument("--sheet", metavar="NAME", help="the list's sheet in a workbook, by its name or its number")
    group = parser.add_argument_group("output")
    group.add_argument("-o", "--output", metavar="DIR", type=Path, required=True, help="the folder to write")
    group.add_argument(
        "--format",
        choices=_FORMATS,
        default="latex",
        type=str.lower,
        help="besides sheet.tex and key.tex, write the two in this format, or write moodle.xml",
    )
    group.add_argument("--lang", default="en", type=str.lower, help="en (default), ja (Japanese) or zh (Chinese)")


def run(options: argparse.Namespace) -> int:
    from ..teaching.exercises.api import exercise

    with progress_bar("setting"):
        exercises = exercise(
            variables=options.variables,
            samples=options.samples,
            count=options.count,
            seed=options.seed,
            eigenvalues=options.eigenvalues,
            questions=options.questions,
            students=options.students,
            encoding=options.encoding,
            sheet=options.sheet,
            ddof=options.ddof,
            lang=options.lang,
        )
        exercises.save(options.output, format=options.format)
    notify(exercises.notices)
    count = len(exercises.students)
    print(f"{options.output} holds {count} exercise{'s' * (count > 1)}, the sheet and the key.", file=sys.stderr)
    return 0
