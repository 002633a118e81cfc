"""The command `exercise`."""

from pathlib import Path
from typing import Any

from .options import FILE_OPTIONS, PATH, command, ddof, lang, names, option
from .progress import progress_bar
from .streams import notify, tell, worded


@command(
    "exercise --variables 2 --samples 5 --count 40 --seed 1 -o week5",
    Exercise=[
        option("--variables P", "2, 3 or 4 (default: 2, or 3 if standardised)", type=int),
        option("--samples N", "P+1 to 20 (default: P+3)", type=int),
        option(
            "--eigenvalues rational|surd|repeated|zero",
            "all whole and distinct (default), or with a pair of surds, a repeated one or a zero",
            default="rational",
        ),
        option(
            "--questions A,B",
            "default: mean,covariance,eigenvalues,v1,v2,ratios; also cumulative, keep, scores1, loadings1, "
            "reconstruction1, projected1 (or 2, 3, 4) and working",
        ),
        option("--variance SHARE", "what the components of keep must reach (default: 0.8)", default="0.8"),
        option("--standardize", "decompose the correlation matrix"),
        option("--covariance", "give the covariance matrix, and no samples"),
        ddof(),
        option("--seed S", "the same seed gives the same files (default: 0)", default=0),
    ],
    Wording=[
        option("--names A,B", "the variables' names (default: school subjects)", type=names),
        option("--wording FILE", "your own title, introduction and questions, as TOML"),
    ],
    Class=[
        option("--count K", "how many students, named s01, s02, ... (default: 10)", type=int),
        option("--students FILE", "a class list as CSV, xlsx or text; - is standard input"),
        *FILE_OPTIONS,
    ],
    Output=[
        option("-o --output DIR", "the folder to write", type=PATH, required=True),
        option(
            "--format latex|pdf|html|markdown|text|moodle",
            "besides LaTeX, write the sheet and the keys in this format, or write moodle.xml",
            default="latex",
        ),
        lang(),
    ],
)
def exercise(output: Path, format: str, **options: Any) -> None:
    """Set each student a different exercise to solve by hand."""
    from ..teaching.exercises.api import exercise

    with progress_bar("setting", options["lang"]):
        exercises = exercise(**options)
        exercises.save(output, format=format)
    notify(exercises.notices, options["lang"])
    count = len(exercises.students)
    tell(worded(f"{output} holds {count} exercise{'s' * (count > 1)}, the sheet and the key.", options["lang"]))
