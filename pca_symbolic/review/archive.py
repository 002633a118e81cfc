"""Any of this package's plain data as JSON, whatever its fields, so that work can be saved and taken up again.

Two values with the same digest are alike in all that they hold, and in which of their symbols and tables are the same.
What cannot change is a row of the memory, under its own digest, so one saved state shares most of itself with the next.
"""

import json
from collections import Counter
from dataclasses import is_dataclass
from enum import Enum
from typing import Any

from ..kernel.theorem import Theorem
from ..logic.memory import ATOMS, Codec, Memory, digest, kind_named, name_of, text_of

_CHANGING: dict[str, Any] = {kind.__name__: kind for kind in (list, set, dict, Counter)}
_THEOREMS: dict[str, Theorem] = {}
"""Those that the kernel has made in this process, by their text. They need no second replay."""
_MOST_THEOREMS = 4096


class Archive(Codec):
    def __init__(self, memory: Memory) -> None:
        super().__init__()
        self._memory = memory
        self._rows: dict[int, tuple[str, object]] = {}
        """By the identity of each object, which is held so that no other takes that identity."""
        self._objects: dict[str, Any] = {}
        self._born, self._namesakes = 0, Counter[str]()
        self._changing: dict[int, tuple[int, Any]] = {}
        """The objects that may change, numbered as they are met, since two owners may share one."""
        self._inside = False

    def save(self, value: object, age: int) -> str:
        """Its digest. `age` tells the objects that are new since the last call from earlier ones like them."""
        self._born, self._namesakes, self._changing, self._inside = age, Counter(), {}, False
        return self._put(text_of(self.written(value)))

    def load(self, key: str) -> Any:
        self._changing, self._inside = {}, False
        return self.read(json.loads(self._memory.entries[key]))

    def _put(self, text: str) -> str:
        self._memory.put(key := digest(text), text)
        return key

    def _note(self, value: object) -> None:
        """A symbol has a row instead."""

    def written(self, value: Any) -> Any:
        kind: Any = type(value)
        if kind in ATOMS:
            return value
        if id(value) in self._rows:
            return ["row", self._rows[id(value)][0]]
        if kind is frozenset:
            return ["frozenset", *sorted(map(self.written, value), key=str)]
        if kind is Theorem:
            return self._row(value, _remember(text_of(Codec().written(value)), value))
        if is_dataclass(kind) and value.__dataclass_params__.frozen:
            return self._frozen(value)
        if isinstance(value, Enum):
            return ["member", name_of(kind), value.name]
        if kind in _CHANGING.values() or (hasattr(value, "__dict__") and not isinstance(value, tuple)):
            return self._changeable(value)
        return super().written(value)

    def _frozen(self, value: Any) -> Any:
        by_identity = not value.__dataclass_params__.eq
        if self._inside and not by_identity:
            return super().written(value)
        outer, self._inside = self._inside, True
        text, self._inside = text_of(super().written(value)), outer
        if by_identity:
            self._namesakes[text] += 1
            text = f'["own",{self._born},{self._namesakes[text]},{text}]'
        return self._row(value, text)

    def _row(self, value: object, text: str) -> Any:
        key = self._put(text)
        self._rows[id(value)] = key, value
        return ["row", key]

    def _changeable(self, value: Any) -> Any:
        if not self._inside:
            if id(value) in self._changing:
                return ["same", self._changing[id(value)][0]]
            self._changing[id(value)] = len(self._changing), value
        kind: Any = type(value)
        if kind in (list, set):
            items = map(self.written, value)
            return [kind.__name__, *(sorted(items, key=str) if kind is set else items)]
        if kind in (dict, Counter):
            return [kind.__name__, *[self.written(x) for pair in value.items() for x in pair]]
        if any(base.__module__ == "builtins" for base in kind.__mro__[:-1]):
            raise TypeError(f"{kind} holds more than its attributes")
        return ["object", name_of(kind), *[self.written(x) for pair in vars(value).items() for x in pair]]

    def read(self, data: Any) -> Any:
        if type(data) is not list:
            return data
        match tag := data[0]:
            case "row":
                return self._objects[data[1]] if data[1] in self._objects else self._from_row(data[1])
            case "own":
                return self.read(data[3])
            case "member":
                return kind_named(data[1])[data[2]]
            case "same":
                return self._changing[data[1]][1]
            case "object":
                return self._filled(object.__new__(kind_named(data[1])), data[2:])
        return self._filled(_CHANGING[tag](), data[1:]) if tag in _CHANGING else super().read(data)

    def _from_row(self, key: str) -> Any:
        text = self._memory.entries[key]
        if text.startswith('["theorem"'):
            value = _THEOREMS.get(text) or Codec().read(json.loads(text))
            _remember(text, value)
        else:
            outer, self._inside = self._inside, True
            value, self._inside = self.read(json.loads(text)), outer
        self._objects[key], self._rows[id(value)] = value, (key, value)
        return value

    def _filled(self, value: Any, data: list[Any]) -> Any:
        if not self._inside:
            self._changing[len(self._changing)] = 0, value
        items = list(map(self.read, data))
        if isinstance(value, list | set):
            (value.extend if isinstance(value, list) else value.update)(items)
        else:
            dict.update(value if isinstance(value, dict) else vars(value), zip(items[::2], items[1::2], strict=True))
        return value


def _remember(text: str, theorem: Theorem) -> str:
    if len(_THEOREMS) >= _MOST_THEOREMS:
        _THEOREMS.clear()
    _THEOREMS[text] = theorem
    return text
