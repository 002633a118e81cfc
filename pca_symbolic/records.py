"""Immutable trees of dataclasses. Each node works out its children and its hash once."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from functools import cache, wraps
from operator import is_
from typing import Any, Generic, Self, TypeVar

Value = TypeVar("Value")


class once(Generic[Value]):
    """A cached property. Before Python 3.12 the library's takes a lock, which costs more than most of ours do."""

    def __init__(self, method: Callable[[Any], Value]) -> None:
        self._method, self._name = method, method.__name__

    def __get__(self, owner: object, kind: object = None) -> Value:
        if owner is None:
            return self  # type: ignore[return-value]
        value = owner.__dict__[self._name] = self._method(owner)
        return value


def kept(function: Callable[[Any], Value]) -> Callable[[Any], Value]:
    """For a function of one record, which then holds the result. A cache by value would compare whole trees."""
    name = f"{function.__module__}.{function.__name__}"

    @wraps(function)
    def looked_up(record: Any) -> Value:
        own = record.__dict__
        if name not in own:
            own[name] = function(record)
        return own[name]  # type: ignore[no-any-return]

    return looked_up


@cache
def field_names(kind: Any) -> tuple[str, ...]:
    return tuple(each.name for each in fields(kind))


def _records(values: Sequence[Any], found: list[Any]) -> list[Any]:
    for value in values:
        if isinstance(value, Record):
            found.append(value)
        elif type(value) is tuple:
            _records(value, found)
    return found


class Record:
    """The base of frozen dataclasses whose fields hold other records, alone or in tuples."""

    def __init_subclass__(cls) -> None:
        # A dataclass keeps those that its class already has.
        cls.__hash__, cls.__eq__ = Record.__hash__, Record.__eq__  # type: ignore[method-assign]

    def __eq__(self, other: Any) -> bool:
        return self is other or (type(other) is type(self) and self._values == other._values)

    def __hash__(self) -> int:
        return self._hash

    def __getstate__(self) -> dict[str, Any]:
        """A hash is good for one process only."""
        return {name: getattr(self, name) for name in field_names(type(self))}  # type: ignore[arg-type]

    @once
    def _hash(self) -> int:
        return hash((type(self).__name__, self._values))

    @once
    def _values(self) -> tuple[Any, ...]:
        return tuple([getattr(self, name) for name in _compared(type(self))])  # type: ignore[arg-type]

    @once
    def parts(self) -> tuple[Any, ...]:
        return tuple(_records([getattr(self, name) for name in field_names(type(self))], []))  # type: ignore[arg-type]

    def changed(self, change: Callable[[Any], Any]) -> Self:
        """With each of its parts changed. It is the same record, with all that it has worked out, if they stay so."""
        parts = list(map(change, self.parts))
        if all(map(is_, parts, self.parts)):
            return self
        remaining = iter(parts)
        twin = self.mapped(lambda value: _refilled(value, remaining))
        twin.__dict__["parts"] = tuple(parts)
        return twin

    def mapped(self, change: Callable[[Any], Any]) -> Self:
        """With each of its fields changed. It skips the slow constructor, so no record may have a `__post_init__`."""
        twin, own = object.__new__(type(self)), self.__dict__
        twin.__dict__.update({name: change(own[name]) for name in field_names(type(self))})  # type: ignore[arg-type]
        return twin


def _refilled(value: Any, parts: Iterator[Any]) -> Any:
    if isinstance(value, Record):
        return next(parts)
    return tuple([_refilled(each, parts) for each in value]) if type(value) is tuple else value


@cache
def _compared(kind: Any) -> tuple[str, ...]:
    return tuple(each.name for each in fields(kind) if each.compare)
