"""Answers that are kept as JSON, under a digest of their whole question. A theorem comes back only by replay."""

import json
import sys
from base64 import b64encode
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
ATOMS = frozenset([type(None), str, int, bool, float])
UNWRITABLE = TypeError, ValueError, RecursionError
UNUSABLE = *UNWRITABLE, Rejected, OutOfReach, LookupError, AttributeError, ArithmeticError


@cache
def name_of(kind: type) -> str:
    """Only this package's own classes are written, or made again."""
    if not kind.__module__.startswith(_PACKAGE):
        raise TypeError(f"{kind} is not plain data")
    return f"{kind.__module__.removeprefix(_PACKAGE)}:{kind.__name__}"


@cache
def kind_named(name: str) -> Any:
    module, own = name.split(":")
    kind = vars(sys.modules[_PACKAGE + module])[own]
    if not isinstance(kind, type) or name_of(kind) != name or kind is Theorem:
        raise TypeError(f"{name} is not plain data")
    return kind


@cache
def _layout(kind: Any) -> tuple[str, tuple[str, ...]]:
    if not (is_dataclass(kind) or hasattr(kind, "_fields")):
        raise TypeError(f"{kind} is not plain data")
    names = [x.name for x in fields(kind) if x.init] if is_dataclass(kind) else kind._fields
    return name_of(kind), tuple(names)


class Codec:
    """Symbols and relations count by identity, so each is written once, and after that by its number."""

    def __init__(self, known: Sequence[object] = ()) -> None:
        self._known = list(known)
        self._numbers = {id(value): number for number, value in enumerate(known)}

    def written(self, value: Any) -> Any:
        kind: Any = type(value)
        if kind in ATOMS:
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
        kind = kind_named(tag)
        value = kind(**dict(zip(_layout(kind)[1], parts, strict=True)))
        self._note(value)
        return value

    def _note(self, value: object) -> None:
        if isinstance(value, t.Symbol | t.Relation):
            self._numbers[id(value)] = len(self._known)
            self._known.append(value)

    def copy(self) -> "Codec":
        return Codec(self._known)


text_of = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def digest(text: str) -> str:
    return b64encode(sha256(text.encode(errors="surrogatepass")).digest()[:24]).decode()


class Memory:
    """Whoever fills `entries` vouches for all but their theorems: that a search found nothing cannot be replayed."""

    def __init__(
        self,
        entries: dict[str, str],
        before: Callable[[], None] = lambda: None,
        learnt: Callable[[str, str], None] = lambda key, text: None,
    ) -> None:
        """`before` is called before each look-up, and `learnt` with each new entry."""
        self.entries, self.before, self._learnt = entries, before, learnt
        self.used: dict[str, str] = {}

    def recall(self, key: str, codec: Codec) -> Any:
        """None, if there is no entry that can be used."""
        self.before()
        if key in self.entries:
            with suppress(*UNUSABLE):
                answer = codec.copy().read(json.loads(self.entries[key]))
                self.used[key] = self.entries[key]
                return answer
        return None

    def keep(self, key: str, codec: Codec, answer: object) -> None:
        with suppress(*UNWRITABLE):
            self.put(key, text_of(codec.copy().written(answer)))

    def put(self, key: str, text: str) -> None:
        self.used[key] = text
        if self.entries.get(key) != text:
            self.entries[key] = text
            self._learnt(key, text)

    @contextmanager
    def watched(self) -> Iterator[dict[str, str]]:
        """The entries that are used meanwhile."""
        earlier, self.used = self.used, {}
        try:
            yield self.used
        finally:
            earlier |= self.used
            self.used = earlier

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
            with suppress(*UNWRITABLE):
                key = digest(text_of(codec.written((function.__name__, arguments, options))))
        if not (memory and key):
            return function(*arguments, **options)
        answer: Answer | None = memory.recall(key, codec)
        if answer is None:
            memory.keep(key, codec, answer := function(*arguments, **options))
        return answer

    return asked
