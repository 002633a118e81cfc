"""Rows that are no samples: totals, means and other statistics of the rest, and a grade book's full marks.

A row is left out where its label and its values agree. Where only one of them speaks, and the other does not deny
it, the finding is uncertain. A pupil called Max, or one who has 100 in everything, gives none.
"""

import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .dataset import Dataset
from .evidence import EXAMINED, Finding, Floats, last_place, quotients
from .words import ends_with, is_word, word_in

_KINDS = ("full_marks", "statistic", "mean", "total", "everyone", "maximum", "minimum", "benchmark")
_NAMES = {"full_marks": "row of full marks", "everyone": "summary", "benchmark": "row of weights or targets"}
_EDGE = 8
"""Summaries with no telling label are sought among this many last rows of a long table."""


@dataclass(frozen=True)
class _Said:
    kind: str
    whole: bool
    """Whether the label is that word and no more."""
    plain: bool
    """Whether the word can mean nothing else."""
    final: bool
    """Whether the label ends with it, as "Class mean" does and "Mean Girls" does not."""


def summary_rows(values: Floats, labels: Sequence[str]) -> dict[int, Finding]:
    """`labels` has the text of each row, which may be empty."""
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore", RuntimeWarning)  # The statistics of an empty column are NaN, and match nothing.
        return _findings(values, labels)


def may_have_summaries(data: Dataset) -> bool:
    """Whether a table that a fast path has read must be read again with care. A long one is judged by its ends."""
    if data.n <= EXAMINED:
        return bool(summary_rows(quotients(data.numerators, data.denominators), data.labels or [""] * data.n))
    if data.labels and any(not label or _said(label) for label in (*data.labels[:_EDGE], *data.labels[-_EDGE:])):
        return True
    last, before = quotients(data.numerators[[-1, -2]], data.denominators)
    total = quotients(data.numerators[:-2].sum(axis=0, dtype=float), data.denominators)
    pairs = (last, total + before), (last, (total + before) / (data.n - 1)), (before, total)
    return any(np.all(np.abs(row - expected) <= last_place(row) / 2) and row.any() for row, expected in pairs)


def is_summary_label(label: str) -> bool:
    """For tables that have no values to go by, such as a class list."""
    said = _said(label)
    return said is not None and said.whole and (said.plain or label.casefold() == "total")


def _said(label: str) -> _Said | None:
    for kind in sorted(_KINDS, key=lambda kind: not is_word(kind, label)) if label else ():
        if word := word_in(kind, label):
            plain = kind not in ("everyone", "benchmark") and not is_word("also_a_name", word)
            return _Said(kind, is_word(kind, label), plain, ends_with(kind, label))
    return None


def _findings(values: Floats, labels: Sequence[str]) -> dict[int, Finding]:
    n = len(values)
    meanings = {label: _said(label) for label in set(labels)}
    said = {i: meaning for i, label in enumerate(labels) if (meaning := meanings[label])}
    ordinary = [i for i in range(n) if i not in said]
    found: dict[int, Finding] = {}
    if len(ordinary) < 2 or len(said) > EXAMINED:
        return found
    # A name that only sounds like a summary is a sample, and counts in the real summaries below it.
    apart = np.zeros(n, dtype=bool)
    apart[[i for i in said if said[i].plain or said[i].whole]] = True
    start = 0
    for i in range(n) if n <= EXAMINED else sorted({0, *said, *range(n - _EDGE, n)}):
        if i in said:
            edge = i < ordinary[0] or i > ordinary[-1]
            finding = _by_label(said[i], values[i], list(_groups(values, apart, start, i)), edge, len(said) > 1)
        else:
            finding = _by_values(values, labels, apart, start, i)
        apart[i] = finding is not None
        if finding:
            found[i], start = finding, i + 1
    for i in found:
        # Among the summaries at the foot, a statistic that we cannot recompute is no sample either.
        if i > ordinary[-1] and i in said and said[i].plain and said[i].kind == "statistic" and i - 1 in found:
            found[i] = Finding("is a statistic", certain=True)
    below = [i for i in range(max(min(found, default=n), n - _EDGE), n) if i not in found]
    if below and below[0] > max(found) - len(found) + 1 > len(below) and below[0] - min(found) <= len(found):
        found[below[0]] = Finding("stands below the summary of the table, and may be part of it", certain=False)
    return found


def _groups(values: Floats, apart: NDArray[np.bool_], start: int, i: int) -> Iterator[Floats]:
    """The rows that row i may summarise: all, those above, those since the last summary, those up to the next."""
    kept = np.flatnonzero(~apart)
    kept = kept[kept != i]
    end = i + 1 + int(np.argmax(np.append(apart[i + 1 :], True)))
    above = kept[kept < i]
    # The mean of a group often follows its total.
    last_run = above[np.flatnonzero(np.diff(above, prepend=-2) > 1)[-1] :] if len(above) else above
    for rows in (kept, above, above[above >= start], last_run, np.arange(i + 1, end)):
        if len(rows):
            yield values[rows]


def _statistics(kind: str, group: Floats) -> list[Floats]:
    total, mean = np.nansum(group, axis=0), np.nanmean(group, axis=0)
    low, high = np.nanmin(group, axis=0), np.nanmax(group, axis=0)
    if kind in ("maximum", "minimum"):
        return [high if kind == "maximum" else low]
    if kind == "statistic":
        variances = [np.nanvar(group, axis=0, ddof=ddof) for ddof in (0, 1)]
        return [np.nanmedian(group, axis=0), *variances, *map(np.sqrt, variances), high - low, total / mean]
    weights = np.nan_to_num(group).T
    weighted = weights @ weights.T / total[:, None]
    # A row of totals has means in its columns of rates, and a row of weighted means has the total of its weights.
    return [total, mean, total / len(group), *weighted] if kind in ("total", "mean", "everyone") else []


def _by_label(said: _Said, row: Floats, groups: list[Floats], edge: bool, accompanied: bool) -> Finding | None:
    name, filled = _NAMES.get(said.kind, said.kind), ~np.isnan(row)
    if not groups:
        return None
    if said.kind == "full_marks":
        above = not np.any(row < np.nanmedian(groups[0], axis=0))
        return Finding(f"is a {name}", certain=True) if said.whole or (above and edge) else None
    if said.whole and not filled.any() and (said.plain or said.kind == "total"):
        return Finding(f"is a {name}", certain=True)
    unit, told = last_place(row), said.whole or (said.plain and said.final)
    for group in groups:
        matches = [np.abs(row - statistic) < unit for statistic in _statistics(said.kind, group)]
        agree = bool(2 * np.count_nonzero(np.any(matches, axis=0)) > np.count_nonzero(filled))
        if not told:
            # A cereal called Total Corn Flakes may be near the mean by chance, but it is not the sum.
            telling = (
                matches[0].any() if said.kind == "total" else _luck(matches, group, unit) < 0.01 + 0.1 * said.plain
            )
            agree = agree and len(group) > 1 and bool(telling)
        if agree and (said.plain or (len(group) > 1 and group is groups[0]) or said.kind == "total"):
            # The best pupil may well be called Max.
            certain = said.plain or accompanied or said.kind not in ("maximum", "minimum")
            return Finding(f"{'is' if certain else 'may be'} a {name} of other rows", certain)
    row, others = row[filled], groups[0][:, filled]
    low, high = np.nanmin(others, axis=0), np.nanmax(others, axis=0)
    central = bool(np.all(np.abs(row - np.nanmean(others, axis=0)) <= np.nanstd(others, axis=0) / 2))
    if said.plain and told and edge and said.kind == "mean" and np.all((2 * row >= low) & (row <= 2 * high)):
        return Finding("is a mean", certain=True)
    if said.plain and said.whole and said.kind == "maximum" and np.all(row >= high):
        return Finding("is a row of full marks", certain=True)
    plausible = {
        "total": (central or np.any(row > high)) if said.whole else np.all(row >= high),
        "mean": central,
        "everyone": np.all(row > high),
        "maximum": np.all((row >= high) & (row % 5 == 0)),
        "minimum": False,
        "benchmark": np.all((row < low) | (row > high)) or (said.whole and row.sum() in (1, 10, 100)),
    }.get(said.kind, np.all((row < low) | (row > high)))
    if (said.plain and (said.whole or edge)) or (plausible and edge and filled.any()):
        return Finding(f"is labelled like a {name}, but I cannot get its values from the other rows", certain=False)
    return None


def _luck(matches: list[NDArray[np.bool_]], group: Floats, unit: Floats) -> float:
    """The chance that a sample would match in these columns."""
    spread = np.nanmax(group, axis=0) - np.nanmin(group, axis=0)
    return float(np.prod(np.minimum(2 * unit / spread, 1)[np.any(matches, axis=0)]))


def _by_values(values: Floats, labels: Sequence[str], apart: NDArray[np.bool_], start: int, i: int) -> Finding | None:
    """`start` is the row after the latest summary."""
    n, filled = len(values), ~np.isnan(values[i])
    row = values[i, filled]
    if not row.any():
        return None
    last = i >= n - _EDGE and bool(np.all(apart[i + 1 :]))
    placed = last or i in (0, start, n - 2) or (not labels[i] and bool(labels[i - 1]))
    groups = [values[start:i], *([values[~apart & (np.arange(n) != i)]] if last or i in (0, start) else [])]
    for group in (group[:, filled] for group in groups if len(group) > 1):
        if np.all(np.abs(row - np.nansum(group, axis=0)) <= 1e-9 * np.abs(row)):
            finding = _unnamed_total(row, group, labels, i, 1 if last else n)
        else:
            finding = _unnamed_mean(row, group, labels, i, follows=i == start > 0) if placed else None
        if finding:
            return finding
    if i > 0 or np.any(row < np.nanmax(values[:, filled], axis=0)):
        return None
    nameless = np.all(row % 5 == 0) and _is_odd(labels, i, long=False)
    return Finding("may be a row of full marks", certain=False) if nameless or is_word("result", labels[0]) else None


def _unnamed_total(row: Floats, group: Floats, labels: Sequence[str], i: int, tries: int) -> Finding | None:
    # In 1, 1, 2, 4, 8 every term is the total of those before it.
    if np.any(row <= np.nanmax(group, axis=0)) or np.allclose(2 * group[-1], row):
        return None
    chance = tries * np.prod(np.minimum(last_place(row) / np.abs(row), 1))
    if _is_odd(labels, i) and chance < 1 / 20:
        return Finding("equals the total of other rows", certain=True)
    if len(group) < 3 or len(row) < 2 or chance > 1 / 50:
        return None
    named = bool(labels[i]) and not _is_serial(labels[i])
    return Finding("equals the total of other rows", named and bool(chance < 1e-4))


def _unnamed_mean(row: Floats, group: Floats, labels: Sequence[str], i: int, *, follows: bool) -> Finding | None:
    """A sample may well be at the mean, so something else must set the row apart."""
    unit = last_place(row)
    if len(group) < 3 or _is_serial(labels[i]) or not np.all(np.abs(row - np.nanmean(group, axis=0)) <= unit * 0.501):
        return None
    chance = np.prod(np.minimum(unit / (np.nanmax(group, axis=0) - np.nanmin(group, axis=0)), 1))
    finer = bool(np.any(unit < np.nanmin(last_place(group[:EXAMINED]), axis=0)))
    signs = _is_odd(labels, i) + (finer and len(row) > 1) + follows + bool(finer and labels[i] and chance < 1e-4)
    return Finding("equals the mean of other rows", signs > 1) if chance < (1 / 20 if signs else 1e-5) else None


def _shape(label: str) -> str:
    return re.sub(r"\d+", "0", re.sub(r"(?<![^\W\d])[A-Za-z](?![^\W\d])", "A", label))


def _is_serial(label: str) -> bool:
    """Such as G or S07."""
    return _shape(label) == "A" or _shape(label).endswith("0")


def _is_odd(labels: Sequence[str], i: int, *, long: bool = True) -> bool:
    """Whether the label is unlike most of those near it: absent, off their pattern, or far longer."""
    label, near = labels[i], [*labels[max(i - 20, 0) : i], *labels[i + 1 : i + 20]]
    unlike = [
        bool(label) != bool(other)
        or (_is_serial(other) and not _is_serial(label))
        or (long and len(label) > 2 * len(other) + 2)
        for other in near
    ]
    return 3 * sum(unlike) > 2 * len(near)
