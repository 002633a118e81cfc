"""A solution as data: the JSON record, and the scores as CSV."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from typing import Any

from ..numbers.algebraic import Number, Radical
from ..numbers.roots import Factor
from ..pca.analysis import Analysis
from ..pca.cross_check import CrossCheck
from ..pca.moments import map_symmetric
from ..pca.scores import rounded_scores
from ..report.spreadsheet import csv_line, text_cell

MOST_JSON_SCORES = 200
_BRIEF_CHARACTERS = 400
_PROGRESS_ROWS = 10_000


def solution_record(analysis: Analysis, kept: int, digits: int, check: CrossCheck) -> dict[str, Any]:
    def number(value: Number) -> dict[str, str | None]:
        source = None if value.form is None else value.form.source()
        return {
            "exact": source if source and len(source) <= _BRIEF_CHARACTERS else None,
            "decimal": str(value.rounded(digits)),
        }

    def numbers(values: Iterable[Number]) -> list[dict[str, str | None]]:
        return list(map(number, values))

    polynomials = {factor: _polynomial(factor) for factor in analysis.spectrum.eigenspaces}
    listed = 0 < analysis.n <= MOST_JSON_SCORES
    return {
        "n": analysis.n or None,
        "ddof": analysis.ddof,
        "standardized": analysis.standardized,
        "variables": list(analysis.variables),
        "mean": numbers(map(Radical, analysis.mean)) or None,
        "matrix": map_symmetric(number, analysis.matrix),
        "eigenvalues": [
            number(c.eigenvalue) | {"minimal_polynomial": polynomials[c.root.factor]} for c in analysis.components
        ],
        "components": [numbers(component.axis) for component in analysis.components],
        "explained_ratio": numbers(analysis.ratios),
        "cumulative_ratio": numbers(analysis.cumulative_ratios),
        "kept": kept,
        "scores": [numbers(analysis.scores(i, kept)) for i in range(analysis.n)] if listed else None,
        "reconstruction_error": number(analysis.dropped_variance(kept)),
        "cross_check": {
            "largest_difference": check.largest_difference,
            "floating_point_is_off": check.floating_point_is_off,
            "comparisons": list(map(asdict, check.comparisons)),
        },
    }


def _polynomial(factor: Factor) -> str:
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
    analysis: Analysis, kept: int, digits: int, progress: Callable[[int, int], None] | None
) -> Iterator[str]:
    assert analysis.samples is not None
    labels = analysis.samples.labels
    yield csv_line(["sample", *(f"PC{k + 1}" for k in range(kept))])
    for done, scores in enumerate(rounded_scores(analysis, kept, digits), 1):
        yield csv_line([text_cell(labels[done - 1]) if labels else str(done), *map(str, scores)])
        if progress and (done % _PROGRESS_ROWS == 0 or done == analysis.n):
            progress(done, analysis.n)
