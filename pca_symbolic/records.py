"""Immutable trees of dataclasses. Each node works out its children and its hash once."""

from collections.abc import Callable, Iterator
from dataclasses import fields
from functools import cache, cached_property
from operator import is_
from typing import Any, Self


@cache
def field_names(kind: Any) -> tuple[str, ...]:
    return tuple(each.name for each in fields(kind))


def _records(values: tuple[Any, ...]) -> Iterator[Any]:
    for value in values:
        if isinstance(value, Record):
            yield value
        elif isinstance(value, tuple):
            yield from _records(value)


class Record:
    """The base of frozen dataclasses whose fields hold other records, alone or in tuples."""

    def __init_subclass__(cls) -> None:
        # A dataclass keeps a hash that its class already has.
        cls.__hash__ = Record.__hash__  # type: ignore[method-assign]

    def __hash__(self) -> int:
        return self._hash

    def __getstate__(self) -> dict[str, Any]:
        """A hash is good for one process only."""
        return {name: getattr(self, name) for name in field_names(type(self))}  # type: ignore[arg-type]

    @cached_property
    def _hash(self) -> int:
        return hash((type(self).__name__, *[getattr(self, name) for name in _compared(type(self))]))  # type: ignore[arg-type]

    @cached_property
    def parts(self) -> tuple[Any, ...]:
        return tuple(_records(tuple(self.__getstate__().values())))

    def changed(self, change: Callable[[Any], Any]) -> Self:
        """With each of its parts changed. It is the same record, with all that it has worked out, if they stay so."""
        parts = list(map(change, self.parts))
        if all(map(is_, parts, self.parts)):
            return self
        remaining = iter(parts)

        def inside(value: Any) -> Any:
            if isinstance(value, Record):
                return next(remaining)
            return tuple(map(inside, value)) if isinstance(value, tuple) else value

        return type(self)(**{name: inside(value) for name, value in self.__getstate__().items()})


@cache
def _compared(kind: Any) -> tuple[str, ...]:
    return tuple(each.name for each in fields(kind) if each.compare)
