"""Finds one term of a known statement inside a monomial.

A match only suggests a multiple of the statement, and every multiple is valid, so matching may be loose: sizes and
guards in the term need not be present.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product
from math import ceil

from ..kernel.labelling import SYMMETRIC, Factor, Monomial, renamed
from ..kernel.polynomials import AT_MOST, DELTA, VALUE, bound_of, range_of

_MOST_MATCHES = 48


@dataclass(frozen=True)
class Opened:
    """A product whose sums are over named variables."""

    factors: tuple[Factor, ...]
    summed: tuple[str, ...]

    @property
    def bound(self) -> dict[str, str]:
        return {variable: range_of(variable) for variable in self.summed}


def opened(monomial: Monomial, letter: str = "b") -> Opened:
    names = {index: f"{letter}{index[1:]}:{size}" for index, size in bound_of(monomial).items()}
    return Opened(tuple(renamed(monomial[0], names)), tuple(names.values()))


def degree(monomial: Monomial) -> int:
    return sum(ceil(max(power, -power)) for head, _, power in monomial[0] if head not in (VALUE, DELTA, AT_MOST))


Match = tuple[dict[str, str], Opened]
"""The indices that the statement's variables take, and what the term is multiplied by to give the monomial."""


def matches(term: Monomial, wanted: Sequence[str], target: Opened, spare: Sequence[str] = ()) -> list[Match]:
    """`wanted` are the statement's variables. One that the term lacks takes an index of the target, or a spare one."""
    hard = [factor for factor in term[0] if factor[0] not in (DELTA, AT_MOST) and not _is_size(factor)]
    deltas = [indices for head, indices, _ in term[0] if head == DELTA and not any(i[0] == "#" for i in indices)]
    sizes: tuple[Factor, ...] = tuple((head, indices, -power) for head, indices, power in filter(_is_size, term[0]))
    inner = bound_of(term)

    def found() -> Iterator[Match]:
        for names, left in _embeddings(hard, inner, target, {}, target.factors):
            taken = [names[index] for index in inner if index in names]
            outer = {variable: index for variable, index in names.items() if variable not in inner}
            used = {index for _, indices, _ in left for index in indices} | set(outer.values())
            if len(set(taken)) == len(inner) and used.isdisjoint(taken):
                rest = Opened(left + sizes, tuple(v for v in target.summed if v not in taken))
                for match in _split(deltas[0], outer, rest) if len(deltas) == 1 else [(outer, rest)]:
                    yield from _completed(wanted, *match, spare)

    return list(islice(found(), _MOST_MATCHES))


def _is_size(factor: Factor) -> bool:
    return factor[0] == VALUE and factor[1][0][0] == "_"


def _embeddings(
    pattern: list[Factor], inner: dict[str, str], target: Opened, names: dict[str, str], left: tuple[Factor, ...]
) -> Iterator[tuple[dict[str, str], tuple[Factor, ...]]]:
    if not pattern:
        yield names, left
        return
    # Going next to what is already placed keeps the backtracking linear along a chain.
    chosen = max(range(len(pattern)), key=lambda k: sum(index in names for index in pattern[k][1]))
    (head, indices, power), others = pattern[chosen], pattern[:chosen] + pattern[chosen + 1 :]
    for place, (other, present, available) in enumerate(left):
        if other != head or available * power < power * power:
            continue
        turned = (*present[:-2], *present[:-3:-1]) if head[-1] == SYMMETRIC else present
        for images in dict.fromkeys((present, turned)):
            extended = dict(names)
            for index, image in zip(indices, images, strict=True):
                if index in inner and (image not in target.summed or range_of(image) != inner[index]):
                    break
                if (extended.setdefault(index, image) if index in inner or ":" in index else index) != image:
                    break
            else:
                remains = ((head, present, available - power),) if available != power else ()
                yield from _embeddings(others, inner, target, extended, left[:place] + remains + left[place + 1 :])


def _split(delta: tuple[str, ...], names: dict[str, str], rest: Opened) -> Iterator[Match]:
    """Ways to see a Kronecker delta in a product: as one that is there, on a diagonal, or in the middle of an edge."""
    for a, b in delta, delta[::-1]:
        if ":" not in b or b in names:
            continue
        given = names.get(a) if ":" in a else a
        if given is not None:
            yield names | {b: given}, rest
        for place, (head, indices, power) in enumerate(rest.factors):
            others = rest.factors[:place] + rest.factors[place + 1 :]
            for slot, index in enumerate(indices):
                if given not in (None, index) or head in (VALUE, AT_MOST) or power < 0:
                    continue
                start = names | ({a: index} if ":" in a else {})
                if head == DELTA:
                    yield start | {b: indices[1 - slot]}, Opened(others, rest.summed)
                elif range_of(b) and range_of(index) == range_of(b):
                    fresh = f"e{len(rest.summed)}:{range_of(b)}"
                    moved = (head, (*indices[:slot], fresh, *indices[slot + 1 :]), 1)
                    stays = ((head, indices, power - 1),) if power > 1 else ()
                    yield start | {b: fresh}, Opened((*others, *stays, moved), (*rest.summed, fresh))


def _completed(wanted: Sequence[str], names: dict[str, str], rest: Opened, spare: Sequence[str]) -> Iterator[Match]:
    missing = [variable for variable in wanted if variable not in names]
    if not missing:
        yield names, rest
        return
    around = dict.fromkeys([*names.values(), *rest.summed, *(i for _, ix, _ in rest.factors for i in ix if ":" in i)])
    fresh = {v: f"f{len(rest.summed)}{k}:{range_of(v)}" for k, v in enumerate(missing) if range_of(v)}
    choices = [
        [i for i in around if range_of(v) in ("", range_of(i)) or (spare and ":" in i and v[0] == "v")]
        + [*spare] * (v[0] == "v")
        + [fresh[v]]
        if v in fresh
        else [*around, *spare]
        for v in missing
    ]
    for images in product(*choices):
        new = tuple(image for image in images if image in fresh.values())
        averaged = tuple((VALUE, (range_of(image),), -1) for image in new)
        yield names | dict(zip(missing, images, strict=True)), Opened(rest.factors + averaged, rest.summed + new)
