"""Labels such as ``λ2 =`` say where a value belongs, whatever order it was written in."""

import re
from collections.abc import Sequence
from typing import TypeVar

from .tokens import UnreadError

T = TypeVar("T")
_PARTS = re.compile(r"(\\[a-zA-Z]+?|[^\W\d_]+)(?![a-zA-Z])([^=≈≒≃:]*)")


def arranged(items: Sequence[tuple[Sequence[str], Sequence[T]]], names: Sequence[str]) -> list[T]:
    """Each item is its labels and the one or two values that follow them.

    >>> arranged([(["λ2 =", "λ3 ="], "b"), (["λ1 ="], "a")], [])
    ['a', 'b', 'b']
    """
    read = [([_label(label, names) for label in labels], values) for labels, values in items]
    labels = [label for labels, _ in read for label in labels]
    if len({stem for stem, _ in labels}) > 1:
        if len(read) > 1 and any(labels for labels, _ in read[1:]):
            raise UnreadError("labels")
        labels = []
    if not any(places for _, places in labels):
        if labels and not read[0][0]:
            raise UnreadError("labels")
        return [value for _, values in read for value in values]
    placed: list[tuple[int, T]] = []
    for own, values in read:
        places = [place for _, places in own for place in places]
        if len(values) == 1:
            values = [values[0]] * len(places)
        if not places or len(places) != len(values):
            if len(labels) == 1 and read[0][0] and labels[0][1] == list(range(1, len(labels[0][1]) + 1)):
                return [value for _, values in read for value in values]
            raise UnreadError("labels")
        placed += zip(places, values, strict=True)
    placed.sort(key=lambda pair: pair[0])
    if [place for place, _ in placed] != list(range(1, len(placed) + 1)):
        raise UnreadError("labels")
    return [value for _, value in placed]


def _label(text: str, names: Sequence[str]) -> tuple[str, list[int]]:
    match = _PARTS.match(text)
    assert match
    stem, places = match[1].lstrip("\\").replace("λ", "lambda"), [int(x) for x in re.findall("[0-9]+", match[2])]
    whole = (stem + "".join(map(str, places))).casefold()
    for known in [name.casefold() for name in names], ["x", "y", "z"]:
        if whole in known:
            return "", [known.index(whole) + 1]
    return stem, places
