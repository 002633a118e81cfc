"""Turn a data file into an exact, worked solution."""

import argparse
import sys
from pathlib import Path

from .options import add_data_options, add_output_options, chosen_format, data_options, notify, protect_inputs
from .progress import progress_bar

EXAMPLE = "solve examples/marks.csv -o solution.pdf"
_PROGRESS_STEP = 50_000


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help="CSV, TSV, xlsx, text, Markdown or LaTeX; - is standard input")
    add_data_options(parser)
    group = parser.add_argument_group("solution")
    group.add_argument("--components", metavar="K", type=int, help="keep K components")
    group.add_argument("--variance", metavar="SHARE", help="keep enough components to reach this share, such as 0.95")
    group.add_argument("--method", choices=("eigen", "svd"), default="eigen", type=str.lower, help="the route to show")
    group.add_argument("--theory", action="store_true", help="put the general derivation ahead of the numbers")
    group.add_argument("--digits", metavar="N", type=int, default=6, help="significant digits (default: 6)")
    group.add_argument("--scores", metavar="FILE", type=Path, help="also write the scores as CSV")
    group.add_argument("--plot", metavar="FILE", type=Path, help="also write the figures as PNG, SVG or PDF")
    add_output_options(parser)


def run(options: argparse.Namespace) -> int:
    from ..teaching.solution import solve

    format = chosen_format(options)
    protect_inputs([options.data], [options.output, options.scores, options.plot])
    with progress_bar("solving"):
        solution = solve(
            options.data,
            **data_options(options),
            components=options.components,
            variance=options.variance,
            method=options.method,
            theory=options.theory,
            digits=options.digits,
            lang=options.lang,
        )
    notify(solution.notices)
    with progress_bar("scores" if options.scores else "writing", log_every=_PROGRESS_STEP) as progress:
        printed = b"" if options.output else solution._bytes(format, options.fragment)
        solution.save(
            options.output,
            format=format,
            fragment=options.fragment,
            scores=options.scores,
            plot=options.plot,
            progress=progress,
        )
    sys.stdout.buffer.write(printed)
    return 0
