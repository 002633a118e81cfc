"""A solution as data: the JSON record, and the scores as CSV."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

from ..numbers.algebraic import Number
from ..numbers.decimals import Rounded
from ..numbers.roots import Factor
from ..pca.answers import Partial, Samples
from ..pca.cross_check import Comparison
from ..pca.moments import map_symmetric
from ..report.spreadsheet import csv_line, text_cell
from .worked.page import Sheet

MOST_JSON_SCORES = 200
_BRIEF_CHARACTERS = 400
_PROGRESS_ROWS = 10_000


def number_record(value: Number | None, digits: int) -> dict[str, str | None] | None:
    if value is None:
        return None
    source = None if value.form is None else value.form.source()
    return {
        "exact": source if source and len(source) <= _BRIEF_CHARACTERS else None,
        "decimal": str(value.rounded(digits)),
    }


def answers_record(page: Sheet) -> dict[str, Any]:
    answers, kept = page.answers, page.kept or page.answers.p
    number = partial(number_record, digits=page.numerals.digits)

    def numbers(values: Iterable[Number | None]) -> list[Any]:
        return list(map(number, values))

    def by_sample(row: Callable[[int, int], Partial]) -> list[Any] | None:
        return [numbers(row(i, kept)) for i in range(answers.n)] if 0 < answers.n <= MOST_JSON_SCORES else None

    return {
        "n": answers.n or None,
        "ddof": answers.ddof,
        "standardized": answers.standardized,
        "variables": list(answers.variables),
        "mean": numbers(answers.mean) or None,
        "matrix": map_symmetric(number, answers.matrix),
        "eigenvalues": numbers(answers.eigenvalues),
        "components": [numbers(answers.axis(k)) for k in range(answers.p)],
        "explained_ratio": numbers(answers.ratios),
        "cumulative_ratio": numbers(answers.cumulative_ratios),
        "kept": kept,
        "kept_by_ratio": answers.kept_by_ratio(page.share),
        "kept_by_kaiser": answers.kept_by_kaiser(),
        "loadings": [numbers(answers.loadings(k)) for k in range(kept)],
        "communalities": numbers(answers.communalities(kept)),
        "scores": by_sample(answers.scores),
        "whitened": by_sample(answers.whitened),
        "projected": [numbers(answers.scores(i, kept, new=True)) for i in range(answers.new.count)] or None,
        "reconstruction": by_sample(answers.reconstruction),
        "reconstruction_error": number(answers.dropped_variance(kept)),
    }


def check_record(comparisons: Sequence[Comparison], off: bool) -> dict[str, Any]:
    gaps = [x for comparison in comparisons for x in (comparison.eigenvalues, comparison.axes) if x is not None]
    return {
        "largest_difference": max(gaps, default=None),
        "floating_point_is_off": off,
        "comparisons": list(map(asdict, comparisons)),
    }


def minimal_polynomial(factor: Factor) -> str:
    """In SymPy's syntax, with whole coefficients, in x."""
    text = ""
    for power, coefficient in reversed(list(enumerate(factor.polynomial.coeffs()))):
        if coefficient:
            size = [str(abs(coefficient))] * (abs(coefficient) != 1 or not power)
            text += f" {'-' if coefficient < 0 else '+'} " + "*".join(
                size + [[], ["x"], [f"x**{power}"]][min(power, 2)]
            )
    return text.removeprefix(" + ")


def score_lines(
    samples: Samples, kept: int, rows: Iterable[list[Rounded]], progress: Callable[[int, int], None] | None
) -> Iterator[str]:
    labels = samples.labels
    yield csv_line(["sample", *(f"PC{k + 1}" for k in range(kept))])
    for done, scores in enumerate(rows, 1):
        yield csv_line([text_cell(labels[done - 1]) if labels else str(done), *map(str, scores)])
        if progress and (done % _PROGRESS_ROWS == 0 or done == samples.count):
            progress(done, samples.count)
