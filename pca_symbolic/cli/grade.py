"""Mark a table of students' answers, and name their mistakes."""

import argparse
import sys
from pathlib import Path

from .options import FORMATS, add_data_options, add_output_options, chosen_format, data_options, notify, protect_inputs
from .progress import progress_bar

EXAMPLE = "grade examples/marks.csv examples/answers.csv --marks scores.csv --feedback feedback"


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help="a data file, or the folder that exercise wrote")
    parser.add_argument("answers", metavar="ANSWERS", nargs="?", help="CSV or xlsx (default: the folder's answers.csv)")
    add_data_options(parser)
    group = parser.add_argument_group("grading")
    group.add_argument("--answers-encoding", metavar="NAME", help="if it differs from --encoding")
    group.add_argument("--answers-sheet", metavar="NAME", help="the sheet of the answers, if several could be")
    group.add_argument("--weights", metavar="v1=2,...", type=_pairs, help="points for each question (default: 1)")
    group.add_argument("--credit", metavar="partly=0.5,follow-through=1", type=_pairs, help="the share that these earn")
    group.add_argument("--marks", metavar="FILE", type=Path, help="also write the marks table as CSV")
    group.add_argument("--feedback", metavar="DIR", type=Path, help="also write a file of feedback for each student")
    group.add_argument("--feedback-format", choices=FORMATS[:-1], default="html", type=str.lower, help="default: html")
    add_output_options(parser, (*FORMATS, "csv"))
    # An exercise folder records both.
    parser.set_defaults(ddof=None, lang=None)


def _pairs(text: str) -> dict[str, str]:
    pairs = [pair.partition("=") for pair in text.split(",")]
    if not all(equals for _, equals, _ in pairs):
        raise argparse.ArgumentTypeError("write NAME=NUMBER, with commas between several")
    return {name.strip(): amount for name, _, amount in pairs}


def run(options: argparse.Namespace) -> int:
    from ..teaching.grading.api import grade

    as_table = not options.format and options.output and options.output.suffix.lower() == ".csv"
    format = "csv" if as_table else chosen_format(options)
    folder = (path for name in ("exercise*", "answers.*", "sheet.*", "key.*") for path in Path(options.data).glob(name))
    protect_inputs([options.data, options.answers or "", *folder], [options.output, options.marks])
    with progress_bar("marking") as progress:
        grades = grade(
            options.data,
            options.answers,
            **data_options(options),
            answers_encoding=options.answers_encoding,
            answers_sheet=options.answers_sheet,
            weights=options.weights,
            credit=options.credit,
            lang=options.lang,
            progress=progress,
        )
    notify(grades.notices)
    with progress_bar("feedback") as progress:
        printed = b"" if options.output else grades._bytes(format, options.fragment)
        grades.save(
            options.output,
            format=format,
            fragment=options.fragment,
            marks=options.marks,
            feedback=options.feedback,
            feedback_format=options.feedback_format,
            progress=progress,
        )
    if unread := sum(mark.verdict == "unread" for marks in grades.marks.values() for mark in marks.values()):
        notify([f"{unread} answer{'s' * (unread > 1)} could not be read, and earned nothing. See the report."])
    sys.stdout.buffer.write(printed)
    return 0
