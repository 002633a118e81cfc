"""Terms in NumPy's floating point, as an independent check on the exact values of an example."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy
from numpy.typing import NDArray

from ..terms import terms as t

Array = NDArray[Any]
Members = Mapping[tuple[t.Symbol, tuple[int, ...]], Array]

_STEP = 1e-30
_FUNCTIONS: dict[str, Any] = {
    "tr": numpy.trace,
    "det": numpy.linalg.det,
    "norm": lambda x: numpy.sqrt((x * x).sum()),
    "sin": numpy.sin,
    "cos": numpy.cos,
    "log": numpy.log,
}


@dataclass(frozen=True)
class Floats:
    members: Members
    numbers: Mapping[t.Index | None, int]
    """Of size letters and variables."""

    def number(self, index: t.Index | None) -> int:
        return index if isinstance(index, int) else self.numbers[index]

    def at(self, more: Mapping[t.Variable, int]) -> "Floats":
        return replace(self, numbers={**self.numbers, **dict[t.Index | None, int](more.items())})

    def span(self, variable: t.Variable) -> range:
        return range(1, self.number(variable.range) + 1)

    def __call__(self, term: t.Term) -> Array:
        return numpy.atleast_2d(self._value(term))

    def _value(self, term: t.Term) -> Any:
        match term:
            case t.Constant(value):
                return float(value)
            case t.Count(index):
                return float(self.number(index))
            case t.Indicator(sign, a, b):
                return float(self.number(a) == self.number(b) if sign == "=" else self.number(a) <= self.number(b))
            case t.Ref(symbol, indices):
                place = tuple(map(self.number, indices))
                if (symbol, place) in self.members or symbol.definition is None:
                    return self.members[symbol, place]
                return self.at(dict(zip(symbol.indices, place, strict=True)))(symbol.definition)
            case t.Identity(size):
                return numpy.eye(self.number(size))
            case t.Build(row, column, body):
                return [[self.at({row: i, column: j})(body)[0, 0] for j in self.span(column)] for i in self.span(row)]
            case t.Explicit(rows):
                return [[self(cell)[0, 0] for cell in cells] for cells in rows]
            case t.Entry(body, i, j):
                return self(body)[self.number(i) - 1, self.number(j) - 1]
            case t.Add(parts):
                return sum(map(self, parts))
            case t.Multiply(left, right):
                return self(left) * self(right) if t.SCALAR in (left.shape, right.shape) else self(left) @ self(right)
            case t.Transposed(body):
                return self(body).T
            case t.Raised(t.Function("norm", body), t.TWO):
                return (self(body) ** 2).sum()
            case t.Pi():
                return numpy.pi
            case t.Raised(body, exponent) if self(exponent)[0, 0] % 1:
                values, vectors = numpy.linalg.eigh(self(body))
                return vectors * values ** self(exponent)[0, 0] @ vectors.T
            case t.Raised(body, exponent):
                return numpy.linalg.matrix_power(self(body), int(self(exponent)[0, 0]))
            case t.Function(name, body):
                return _FUNCTIONS[name](self(body))
            case t.Sum(variable, body):
                return sum(self.at({variable: k})(body) for k in self.span(variable))
            case t.At(body, values):
                return replace(self, members={**self.members, **{(s, ()): self(value) for s, value in values}})(body)
            case t.Derivative(body, by):
                # The complex step gives a derivative to full precision, with no subtraction.
                point, key = self(by), (by.symbol, tuple(map(self.number, by.indices)))
                steps = numpy.eye(point.size).reshape(-1, *point.shape) * 1j * _STEP
                slopes = [replace(self, members={**self.members, key: point + step})(body)[0, 0].imag for step in steps]
                return numpy.reshape(slopes, point.shape) / _STEP
        raise TypeError(term)
