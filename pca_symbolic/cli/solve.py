"""The command `solve`."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from ..report.saving import STANDARD_OUTPUT, drafted
from .options import DIGITS, MATRIX_OPTIONS, PATH, TABLE_OPTIONS, command, ddof, names, option, output_options
from .progress import progress_bar
from .streams import chosen_format, notify, protect_inputs

_PROGRESS_STEP = 50_000
_PARTS = (
    "default, all, or any of data, covariance, lagrangian, eigenvalues, eigenvectors, maximum, scores, ratios, error, "
    "figures, cross-check, keep, loadings, whitened, reconstruction"
)


@command(
    "solve examples/marks.csv -o solution.pdf",
    Data=[
        *MATRIX_OPTIONS,
        option("--given LATEX", r"a condition on the parameters, as in '0 < \rho < 1'", multiple=True),
        ddof(),
        *TABLE_OPTIONS,
    ],
    Solution=[
        option("--components K", "keep K components", type=int),
        option("--variance SHARE", "keep enough components to reach this share, such as 0.95"),
        option("--method eigen|svd|gram", "the route to show", default="eigen"),
        option("--project FILE", "also score the new samples in this file"),
        option("--parts A,B", f"the parts to show: {_PARTS}", type=names),
        option("--theory", "put the general derivation ahead of the numbers"),
        DIGITS,
        option("--scores FILE", "also write the scores as CSV", type=PATH),
        option("--plot FILE", "also write the figures as PNG, SVG or PDF", type=PATH),
    ],
    Output=output_options(),
)
@click.argument("data")
def solve(
    output: Path | None, format: str | None, fragment: bool, scores: Path | None, plot: Path | None, **options: Any
) -> None:
    """Turn a data file into an exact, worked solution.

    DATA is CSV, TSV, xlsx, text, Markdown or LaTeX; - is standard input.
    """
    from ..teaching.solution import solve

    format = chosen_format(format, output)
    protect_inputs([options["data"], options["project"]], [output, scores, plot])
    with progress_bar("solving", options["lang"]):
        solution = solve(**options)
    notify(solution.notices, options["lang"])
    # The bar is gone before the drafts are delivered, so that it cannot draw over what is printed.
    label = "scores" if scores else "writing"
    with ExitStack() as delivery, progress_bar(label, options["lang"], _PROGRESS_STEP) as progress:
        report = output or STANDARD_OUTPUT, solution._bytes(format, fragment)
        delivery.enter_context(drafted([*solution._extras(scores, plot, progress), report], None, solution._inputs))
