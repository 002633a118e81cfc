"""Answers that are kept as JSON, under a digest of their whole question. A theorem comes back only by replay."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import cache, wraps
from hashlib import sha256
from typing import Any, ParamSpec, TypeVar

from ..kernel.polynomials import OutOfReach
from ..kernel.rules import Rejected
from ..kernel.theorem import Theorem, replay
from ..terms import terms as t

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
_PACKAGE = __name__.partition(".")[0] + "."
_COLLECTIONS: dict[str, Any] = {kind.__name__: kind for kind in (tuple, list, frozenset)}
_UNUSABLE = Rejected, OutOfReach, ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError


@cache
def _layout(kind: type) -> tuple[str, tuple[str, ...]]:
    """Only this package's own records are written, or made again."""
    if not kind.__module__.startswith(_PACKAGE) or not (is_dataclass(kind) or hasattr(kind, "_fields")):
        raise TypeError(f"{kind} is not plain data")
    names = [x.name for x in fields(kind) if x.init] if is_dataclass(kind) else kind._fields
    return f"{kind.__module__.removeprefix(_PACKAGE)}:{kind.__name__}", tuple(names)


class Codec:
    """Symbols and relations count by identity, so each is written once, and after that by its number."""

    def __init__(self, known: Sequence[object] = ()) -> None:
        self._known = list(known)
        self._numbers = {id(value): number for number, value in enumerate(known)}

    def written(self, value: Any) -> Any:
        kind: Any = type(value)
        if value is None or kind in (str, int, bool):
            return value
        if kind in (tuple, list, frozenset):
            return [kind.__name__, *map(self.written, value)]
        if id(value) in self._numbers:
            return ["known", self._numbers[id(value)]]
        if kind is Fraction:
            return ["fraction", f"{value.numerator:x}", f"{value.denominator:x}"]
        if kind is dict:
            return ["dict", *map(self.written, value.items())]
        if kind is Theorem:
            return ["theorem", *map(self.written, (value.facts, value.claim, value.certificate))]
        tag, names = _layout(kind)
        data = [tag, *[self.written(getattr(value, name)) for name in names]]
        self._note(value)
        return data

    def read(self, data: Any) -> Any:
        if type(data) is not list:
            return data
        tag, parts = data[0], [self.read(part) for part in data[1:]]
        if tag in _COLLECTIONS:
            return _COLLECTIONS[tag](parts)
        match tag:
            case "known":
                return self._known[parts[0]]
            case "fraction":
                return Fraction(int(parts[0], 16), int(parts[1], 16))
            case "dict":
                return dict(parts)
            case "theorem":
                return replay(*parts)
        module, name = tag.split(":")
        kind = vars(sys.modules[_PACKAGE + module])[name]
        value = kind(**dict(zip(_layout(kind)[1], parts, strict=True)))
        self._note(value)
        return value

    def _note(self, value: object) -> None:
        if isinstance(value, t.Symbol | t.Relation):
            self._numbers[id(value)] = len(self._known)
            self._known.append(value)

    def copy(self) -> "Codec":
        return Codec(self._known)


def digest(data: object) -> str:
    return sha256(json.dumps(data, check_circular=False).encode()).hexdigest()


class Memory:
    """Whoever fills `entries` vouches for all but their theorems: that a search found nothing cannot be replayed."""

    def __init__(
        self,
        entries: dict[str, str],
        before: Callable[[], None] = lambda: None,
        learnt: Callable[[str, str], None] = lambda key, text: None,
    ) -> None:
        """`before` is called before each look-up, and `learnt` with each new entry."""
        self.entries, self._before, self._learnt = entries, before, learnt
        self.used: dict[str, str] = {}

    def recall(self, key: str, codec: Codec) -> Any:
        """None, if there is no entry that can be used."""
        self._before()
        if key in self.entries:
            with suppress(*_UNUSABLE):
                answer = codec.copy().read(json.loads(self.entries[key]))
                self.used[key] = self.entries[key]
                return answer
        return None

    def keep(self, key: str, codec: Codec, answer: object) -> None:
        try:
            text = json.dumps(codec.copy().written(answer), separators=(",", ":"))
        except (TypeError, ValueError, RecursionError):
            return
        self.entries[key] = self.used[key] = text
        self._learnt(key, text)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        token = _CURRENT.set(self)
        try:
            yield
        finally:
            _CURRENT.reset(token)


_CURRENT = ContextVar[Memory | None]("memory", default=None)


def remembered(function: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """For a function whose answer depends on its arguments alone. It goes through the memory in use, if any."""

    @wraps(function)
    def asked(*arguments: Arguments.args, **options: Arguments.kwargs) -> Answer:
        memory, codec, key = _CURRENT.get(), Codec(), ""
        if memory:
            with suppress(TypeError, ValueError, RecursionError):
                key = digest(codec.written((function.__name__, arguments, options)))
        if not (memory and key):
            return function(*arguments, **options)
        answer: Answer | None = memory.recall(key, codec)
        if answer is None:
            memory.keep(key, codec, answer := function(*arguments, **options))
        return answer

    return asked
