"""Writes a vector as a non-negative combination of others, exactly: phase one of the simplex method."""

from collections import Counter

from flint import fmpq

from .span import Vector

_MOST_UPDATES = 300_000


def _useful(columns: list[Vector], target: Vector) -> list[int]:
    """Leaves out each column with an entry that neither the target nor another column could balance."""
    kept = [k for k, column in enumerate(columns) if column]
    while True:
        signs = Counter((row, value > 0) for k in kept for row, value in columns[k].items())
        signs.update((row, value < 0) for row, value in target.items())
        fewer = [k for k in kept if all(signs[row, value < 0] for row, value in columns[k].items())]
        if len(fewer) == len(kept):
            return kept
        kept = fewer


def cone_weights(columns: list[Vector], target: Vector) -> dict[int, fmpq] | None:
    """The positive weights, by column."""
    right = len(columns)
    rows: dict[int, Vector] = {row: {right: value} for row, value in target.items()}
    for k in _useful(columns, target):
        for row, value in columns[k].items():
            rows.setdefault(row, {})[k] = value
    table = [{k: -x for k, x in row.items()} if row.get(right, 0) < 0 else row for row in rows.values()]
    basis = [right + 1 + place for place in range(len(table))]
    excess: Vector = {}
    for line in table:
        _add(excess, line, fmpq(1))
    updates = 0
    while updates < _MOST_UPDATES:
        if right not in excess:
            return {k: line[right] for k, line in zip(basis, table, strict=True) if k < right and right in line}
        # Bland's rule, which cannot cycle.
        entering = min((k for k, value in excess.items() if k < right and value > 0), default=None)
        if entering is None:
            break
        ratios = [
            (line.get(right, 0) / line[entering], basis[place], place)
            for place, line in enumerate(table)
            if line.get(entering, 0) > 0
        ]
        place = min(ratios)[2]
        pivot = table[place] = {k: value / table[place][entering] for k, value in table[place].items()}
        basis[place] = entering
        for line in *table, excess:
            if line is not pivot and entering in line:
                _add(line, pivot, -line[entering])
                updates += len(pivot)
    return None


def _add(line: Vector, other: Vector, times: fmpq) -> None:
    for k, value in other.items():
        if result := line.get(k, 0) + times * value:
            line[k] = result
        else:
            del line[k]
