"""Two kinds of value that stand in for a matrix, so that one evaluator also finds gradients and degrees.

An `operation` on matrices states its rule for each of them, and then takes any mixture of the three.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

from .matrices import Matrix, identity, is_zero

Value = Any
"""A `Matrix`, a `Taped` or a `Dependent`."""
Monomials = frozenset[tuple[int, ...]]
"""Each is the sorted numbers of the cells that it multiplies. The empty set is the term zero."""

NOT_POLYNOMIAL = 7
_MOST_MONOMIALS = 60


@dataclass(eq=False)
class Tape:
    """What was computed from the variable of one derivative, in order. An inner derivative has a higher level."""

    level: int
    steps: list[Taped] = field(default_factory=list)


class Taped:
    """Its value holds only tapes of lower levels. Each source has the map from this value's gradient to its own."""

    def __init__(self, tape: Tape, value: Value, sources: list[tuple[Taped, Callable[[Value], Value]]]) -> None:
        self.tape, self.value, self.sources = tape, value, sources
        tape.steps.append(self)


class Dependent(NamedTuple):
    """An upper bound on how a term depends on each cell. It guides the sampler, and nothing rests on it."""

    value: Matrix
    """An identity of the term's shape, at which every function is defined."""
    monomials: Monomials


def dependent(rows: int, columns: int, monomials: Monomials) -> Dependent:
    return Dependent(identity(rows, columns), monomials)


def plain(x: Value) -> Matrix:
    while type(x) is Taped or type(x) is Dependent:
        x = x.value
    return x


def shape(x: Value) -> tuple[int, int]:
    x = plain(x)
    return x.nrows(), x.ncols()


def monomials(x: Value) -> Monomials:
    return x.monomials if type(x) is Dependent else frozenset() if is_zero(x) else frozenset({()})


def linear(*parts: Value) -> Monomials:
    return _bounded(frozenset().union(*map(monomials, parts)))


def multilinear(first: Value, *rest: Value) -> Monomials:
    total = monomials(first)
    for factor in map(monomials, rest):
        total = _bounded(frozenset(tuple(sorted(a + b)) for a in total for b in factor))
    return total


def curved(*parts: Value) -> Monomials:
    return frozenset({tuple(sorted([*{cell for monomial in linear(*parts) for cell in monomial}] * NOT_POLYNOMIAL))})


def _bounded(total: Monomials) -> Monomials:
    """Too many monomials, or too long, are replaced by their least common multiple."""
    if len(total) <= _MOST_MONOMIALS and max(map(len, total), default=0) <= _MOST_MONOMIALS:
        return total
    common: Counter[int] = Counter()
    for monomial in total:
        common |= Counter(monomial)
    return frozenset({tuple(cell for cell in sorted(common) for _ in range(min(common[cell], NOT_POLYNOMIAL)))})


def operation(degree: Callable[..., Monomials], pullback: Callable[..., Value]) -> Callable[[Any], Callable[..., Any]]:
    """``pullback(k, result, parts, gradient, **options)`` is the gradient by part k, given that by the result."""

    def decorate(function: Callable[..., Matrix]) -> Callable[..., Value]:
        def lifted(*parts: Value, **options: Any) -> Value:
            for part in parts:
                if type(part) is Taped or type(part) is Dependent:
                    return traced(parts, options)
            return function(*parts, **options)

        def traced(parts: tuple[Value, ...], options: dict[str, Any]) -> Value:
            if tapes := [part.tape for part in parts if type(part) is Taped]:
                tape = max(tapes, key=attrgetter("level"))
                own = [k for k, part in enumerate(parts) if type(part) is Taped and part.tape is tape]
                values = list(parts)
                for k in own:
                    values[k] = parts[k].value
                result = lifted(*values, **options)
                return Taped(tape, result, [(parts[k], partial(pullback, k, result, values, **options)) for k in own])
            return dependent(*shape(function(*map(plain, parts), **options)), degree(*parts))

        return lifted

    return decorate
