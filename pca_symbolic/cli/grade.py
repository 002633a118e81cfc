"""The command `grade`."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from ..report.saving import STANDARD_OUTPUT, drafted
from .options import FORMATS, MATRIX_OPTIONS, PATH, TABLE_OPTIONS, command, ddof, option, output_options, pairs
from .progress import progress_bar
from .streams import chosen_format, notify, protect_inputs


@command(
    "grade examples/marks.csv examples/answers.csv --marks scores.csv --feedback feedback",
    # The divisor and the language have no default here, because an exercise's folder records both.
    Data=[*MATRIX_OPTIONS, ddof(None), *TABLE_OPTIONS],
    Grading=[
        option("--answers-encoding NAME", "if it differs from --encoding"),
        option("--answers-sheet NAME", "the sheet of the answers, if several could be"),
        option("--questions eigenvalues,v1", "what the answer columns ask, in order; - passes one over"),
        option("--working DIR", "a file of working for each student, named for them", type=PATH),
        option("--project FILE", "the new samples that projected1, ... ask about"),
        option("--variance SHARE", "what the components of keep must reach (default: 0.8)"),
        option("--overrides FILE", "your own marks and comments; unread answers are added to it", type=PATH),
        option("--weights v1=2,...", "points for each question (default: 1)", type=pairs),
        option("--credit partly=0.5,follow-through=1", "the share that these earn; also close, entries", type=pairs),
        option("--tolerance SHARE", "an answer this near the key is close (default: 1%)", default="1%"),
        option("--exact", "a rounded decimal is only partly right"),
        option("--marks FILE", "also write the marks table as CSV", type=PATH),
        option("--feedback DIR", "also write a file of feedback for each student", type=PATH),
        option(f"--feedback-format {'|'.join(FORMATS[:-1])}", "default: html", default="html"),
    ],
    Output=output_options((*FORMATS, "csv"), language=None),
)
@click.argument("data")
@click.argument("answers", required=False)
def grade(
    output: Path | None,
    format: str | None,
    fragment: bool,
    marks: Path | None,
    feedback: Path | None,
    feedback_format: str,
    **options: Any,
) -> None:
    """Mark a table of students' answers, and name their mistakes.

    DATA is a data file, or the folder that exercise wrote. ANSWERS is CSV or xlsx (default: the folder's answers.csv),
    or a folder of working.
    """
    from ..teaching.grading.api import grade

    as_table = not format and output and output.suffix.lower() == ".csv"
    format = "csv" if as_table else chosen_format(format, output)
    protect_inputs([options["data"], options["answers"]], [output, marks])
    with progress_bar("marking", options["lang"]) as progress:
        grades = grade(**options, progress=progress)
    notify(grades.notices, options["lang"])
    # The bar is gone before the drafts are delivered, so that it cannot draw over what is printed.
    with ExitStack() as delivery, progress_bar("feedback", options["lang"]) as progress:
        files, notices = grades._extras(output, marks, feedback, feedback_format, progress)
        files.append((output or STANDARD_OUTPUT, grades._bytes(format, fragment)))
        delivery.enter_context(drafted(files, feedback, grades._inputs))
    if unread := sum(mark.verdict == "unread" for row in grades.marks.values() for mark in row.values()):
        notices.append(f"{unread} answer{'s' * (unread > 1)} could not be read, and earned nothing. See --overrides.")
    notify(notices, options["lang"])
