"""Columns of numbers that are no variables: identifiers, dates, ranks, and totals of other columns.

A column is left out where its heading and its values agree. Where only the values speak, the finding is uncertain;
and under a mathematician's heading, such as x or x_2, they say nothing.
"""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from .evidence import Finding, Floats, last_place
from .words import is_word, word_in

_SYMBOL = re.compile(r"\$?(?:[A-Za-zα-ωΑ-Ω]|\\[a-z]+|(?i:var|pc|col|feature))[ _]?\{?[0-9₀-₉]*\}?\$?")
_WITH_UNIT = re.compile(r".+[(\[（].+[)\]）]")
_SUMMED = 60
"""Sums are tried on this many samples."""
_NEAREST = 10


def other_roles(names: Sequence[str], values: Floats, n: int, *, labelled: bool) -> dict[int, Finding]:
    """`values` has the first of the n samples. An unnamed column has an empty name."""
    found: dict[int, Finding] = {}
    columns = [column[~np.isnan(column)] for column in values.T]
    stems = Counter(map(_stem, names))
    for j, name in enumerate(names):
        first = len(found) == j
        rest = [column for k, column in enumerate(columns) if k != j and k not in found]
        finding = _identifier(name, columns[j], first, rest, labelled or bool(found))
        finding = _group(columns[j], first, j == len(names) - 1) if is_word("group", name) else finding
        # Judge 1 is no more a running number than Judge 2 is.
        if finding and (finding.certain or not name or stems[_stem(name)] == 1):
            found[j] = finding
    labels = set(found)
    ranks = [j for j, name in enumerate(names) if _says_rank(name)]
    # Those that say what they are go first: of a, b and a + b, each is a combination of the others.
    for j in sorted(range(len(names)), key=lambda j: not _says_total(names[j])):
        if j not in found and j not in ranks and names[j] and not _SYMBOL.fullmatch(names[j]):
            parts = [k for k in range(len(names)) if k != j and k not in found and k not in ranks]
            left = sum(k < j for k in parts)
            if finding := _total(names[j], values[:_SUMMED, j], values[:_SUMMED, parts], left):
                found[j] = finding
    if len(names) - len({*found, *ranks}) < 2 <= len(ranks):
        return found  # The ranks are the data, as when several judges have ranked the same wines.
    for j, name in enumerate(names):
        if j not in labels and is_word("rank", name) and not _could_rank(columns[j]) and len(columns[j]) > 1:
            found[j] = Finding("may hold ranks", certain=False)
        elif j not in labels and name and not _SYMBOL.fullmatch(name) and _could_rank(columns[j]):
            keys = [k for k in range(len(names)) if k != j and k not in labels and k not in ranks]
            total = values[:, [k for k in keys if k not in found]].sum(axis=1)
            if finding := _rank(name, values[:, j], np.column_stack([values[:, keys], total]), n):
                found[j] = finding
    return found


def names_samples(name: str) -> bool:
    """Whether the heading is one that stands above labels."""
    return any(is_word(kind, name) for kind in ("identifier", "numbering", "group", "calendar"))


def names_variable(name: str) -> bool:
    """Whether the heading is that of something measured."""
    return name in ("x", "y", "z") or bool(_WITH_UNIT.fullmatch(name) or word_in("quantity", name))


def _stem(name: str) -> str:
    return re.sub(r"\d+", "0", name)


def _group(column: Floats, first: bool, last: bool) -> Finding | None:
    """Among the marks, Class and Group head marks too."""
    kinds = len(np.unique(column))
    if len(column) < 2 or np.any(column % 1) or not (first or (last and column.max() < 13)):
        return None
    repeated = kinds < len(column) if first else 2 * kinds <= len(column)
    return Finding("numbers groups of samples", certain=repeated or (first and bool(np.all(np.diff(column) == 1))))


def _identifier(name: str, column: Floats, first: bool, rest: list[Floats], labelled: bool) -> Finding | None:
    """`first` says that no variable precedes the column, and `rest` has the other columns."""
    n = len(column)
    if n < 2:
        return None
    steps, whole = np.diff(column), bool(np.all((column % 1 == 0) & (column >= 0)))
    distinct = len(np.unique(column)) == n
    if is_word("calendar", name) and (whole or not names_variable(name)):
        in_order = bool(np.all(steps >= 0) or np.all(steps <= 0))
        counts = np.unique(column, return_counts=True)[1]
        if first and (in_order or (whole and counts.min() == counts.max() > 1) or np.median(steps) == 1):
            return Finding("holds dates", certain=True)
        return Finding("holds dates", certain=True) if column.min() > 9999 else None
    if is_word("full_marks", name) and not steps.any():
        return Finding("holds the full marks", certain=True)
    if not whole:
        return None
    if is_word("identifier", name):
        return Finding("identifies the samples", certain=distinct or first or len(name) > 2)
    running = bool(np.all(steps > 0) and 2 * np.count_nonzero(steps == 1) > len(steps))
    shuffled = distinct and column.max() == n and column.min() == 1
    digits = len(str(int(column.max())))
    coded = distinct and digits == len(str(int(column.min()))) and bool(np.any(column % 10))
    close = coded and digits >= 4 and column.max() < 1.1 * column.min()
    if name.strip("$") == "i" and first and len(rest) > 1 and n > 2 and column[0] < 2 and bool(np.all(steps == 1)):
        return Finding("numbers the samples", certain=True)
    if is_word("numbering", name):
        counts_things = labelled and name.casefold() in ("n", "num", "number")
        rising = n > 3 and bool(np.all(steps > 0)) and not counts_things
        if (running and (first or n > 3)) or (first and (rising or shuffled or close or (coded and digits > 4))):
            return Finding("numbers the samples", certain=name != "n")
        return Finding("may number the samples", certain=False) if first and distinct and not counts_things else None
    if len(rest) < 2 or n < (3 if digits > 5 else 4) or _SYMBOL.fullmatch(name) or names_variable(name):
        return None
    longest = coded and all(len(other) and 10 * np.abs(other).max() < column.min() for other in rest)
    if not first:
        return Finding("may identify the samples", certain=False) if name and longest and close and digits > 5 else None
    # Small whole numbers among others like them are marks, or a textbook's example.
    unlike = all(len(other) and (np.abs(other).max() > 2 * n or np.any(other % 1)) for other in rest)
    counting = running and (bool(np.all(steps == 1)) or (unlike and n > 5))
    # An index starts at 0 or 1, and is the more likely where nothing else names the samples.
    index = n > 5 or (n == 5 and (unlike or column[0] < 2)) or (unlike and not labelled)
    if (counting and index if name else counting and unlike and n > 4) or (shuffled and unlike and n > 5):
        return None if word_in("rank", name) else Finding("may be a running number", certain=False)
    if longest and digits > (6 - 2 * close if labelled else 3 if name or close else 4):
        return Finding("may identify the samples", certain=False)
    return None


def _says_rank(name: str) -> bool:
    """Ranking points are points."""
    return bool(word_in("rank", name)) and not is_word("result", name.split()[-1])


def _says_total(name: str) -> bool:
    return bool(word_in("total", name) or word_in("mean", name))


def _total(name: str, column: Floats, parts: Floats, left: int) -> Finding | None:
    """`left` of the parts precede the column."""
    said, bare = _says_total(name), is_word("total", name) or is_word("mean", name)
    known = ~np.isnan(column)
    if not known.any():
        return Finding("is a total with no values", certain=True) if bare else None
    column, parts = column[known], parts[known]
    n, unit = len(column), last_place(column).min()
    if parts.shape[1] < 2 or np.ptp(column) == 0:
        return None
    derived = is_word("result", name)
    evidence = n * np.log10(max(np.ptp(column) / unit, 1))
    # Any choice of the parts may be a total, if there are samples enough to rule out luck.
    sums, means = _runs(parts, left, subsets=said and evidence > 3 + 0.3 * min(parts.shape[1], _NEAREST))
    errors = np.abs(np.hstack([sums, means]) - column[:, None])
    # A mean is rounded, and a sum of rounded parts is off by as much, but only a heading makes that believable.
    hits = errors < (unit if said else np.repeat([unit * 1e-6, unit * 0.501], sums.shape[1]))
    # A cell that cannot be read is refused in its own right, and is no evidence against a total.
    gaps = np.isnan(parts.sum(axis=1))
    share = (hits | (gaps[:, None] & (said and np.count_nonzero(~gaps) > 2))).mean(axis=0).max()
    telling = evidence > 4
    if share == 1 and (said or (telling and (n > 3 or derived))):
        return Finding("is the total or the mean of other columns", certain=said or derived)
    if (said or word_in("result", name)) and telling and _is_weighted_sum(column, np.nan_to_num(parts), left, unit):
        return Finding("is computed from other columns", certain=said or derived)
    sums = _runs(parts, left, subsets=False)[0]
    centred = sums - sums.mean(axis=0)
    follows = np.any(centred.T @ column > 0.9 * n * column.std() * sums.std(axis=0))
    if (said and share > 0.6 and n > 3) or (bare and (follows or np.all(column >= np.nansum(parts, axis=1)))):
        return Finding("is headed like a total or a mean, but I cannot get it from the other columns", certain=False)
    return None


def _runs(parts: Floats, left: int, *, subsets: bool) -> tuple[Floats, Floats]:
    """The sums and the means of each run of two columns or more that ends beside the column, and of all.

    With `subsets`, also those of any two or more of the nearest columns.
    """
    nearest = np.argsort(np.abs(np.arange(parts.shape[1]) - left + 0.5))[: _NEAREST * subsets]
    choices = np.arange(2 ** len(nearest)) >> np.arange(len(nearest))[:, None] & 1
    choices = choices[:, choices.sum(axis=0) > 1]

    def totals(terms: Floats) -> Floats:
        sides = terms[:, :left][:, ::-1], terms[:, left:]
        runs = (side.cumsum(axis=1)[:, 1:] for side in sides)
        return np.column_stack([*runs, terms.sum(axis=1), terms[:, nearest] @ choices])

    sums = totals(np.nan_to_num(parts))
    return sums, sums / np.maximum(totals(1.0 - np.isnan(parts)), 1)


def _is_weighted_sum(column: Floats, parts: Floats, left: int, unit: float) -> bool:
    """With samples to spare, since any p of them fit p weights. The constant is for a standard score."""
    bases = parts.sum(axis=1), parts[:, max(left - 1, 0)]
    for design in parts, *(np.column_stack([base, np.ones(len(column))]) for base in bases):
        spare = len(column) - design.shape[1]
        if spare * np.log10(np.ptp(column) / unit) > 3:
            weights = np.linalg.lstsq(design, column)[0]
            if np.abs(design @ weights - column).max() < 0.7 * unit and weights[:-1].min() > -0.05:
                return True
    return False


def _could_rank(column: Floats) -> bool:
    return len(column) > 1 and column.min() >= 1 and not np.any(2 * column % 1)


def _rank(name: str, column: Floats, keys: Floats, n: int) -> Finding | None:
    known = ~np.isnan(column)
    order = np.argsort(column[known], kind="stable")
    ranks, keys = column[known][order], keys[known][order]
    distinct, first, counts = np.unique(ranks, return_index=True, return_counts=True)
    # Ties may share the first of their places, the last or the mean, or the next may follow with no gap.
    placed = bool(np.all((first < distinct) & (distinct <= first + counts)) or distinct[-1] == len(distinct))
    placed = placed or (len(column) < n and distinct[-1] <= n)
    steps = np.diff(keys, axis=0)[np.diff(ranks) > 0]
    varied = np.any(steps != 0, axis=0)
    falling, rising = (bool(np.any(varied & np.all(sign * steps >= 0, axis=0))) for sign in (-1, 1))
    if _says_rank(name):
        certain = placed or falling or rising
        return Finding("holds ranks" if certain else "may hold ranks", certain)
    if is_word("place", name):
        return Finding("holds ranks", certain=True) if placed and (falling or rising) else None
    unsorted = bool(np.any(np.diff(column[known]) < 0))
    larger = np.nanmax(np.nan_to_num(keys[:, :-1]), initial=0) > 2 * len(ranks)
    telling = (falling and len(distinct) > 3 and len(ranks) > 4) or (rising and unsorted and len(distinct) > 5)
    if placed and telling and keys.shape[1] > 2 and larger and not word_in("quantity", name):
        return Finding("may hold the ranks of other columns", certain=False)
    return None
