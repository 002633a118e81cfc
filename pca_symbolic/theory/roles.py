"""Quantities that not every data set has, worked out when an example asks for them: exactly, or in floating point."""

from typing import Any

import numpy
from numpy.typing import NDArray

from ..evaluate import matrices
from ..evaluate.limits import Undefined
from ..evaluate.numbers import certain_sign, reciprocal, square_root

Array = NDArray[Any]


class Roles(dict[str, Array]):
    """A missing role such as "noise: axes" comes from the method `_noise`. It may raise `Undefined`."""

    def __missing__(self, role: str) -> Array:
        group = role.partition(":")[0]
        found = getattr(self, f"_{group}")()
        self.update({f"{group}: {name}": numpy.array(x, self["samples"].dtype) for name, x in found.items()})
        return self[role]

    @property
    def _exact(self) -> bool:
        return bool(self["samples"].dtype == object)

    def _over_root(self, x: Any) -> Any:
        if self._exact and certain_sign(x) <= 0:
            raise Undefined("a variance is zero")
        return reciprocal(square_root(x)) if self._exact else 1 / numpy.sqrt(x)

    def _root(self, x: Any) -> Any:
        return square_root(x) if self._exact else numpy.sqrt(max(x, 0))

    def _solved(self, matrix: Array, vector: Array) -> Array:
        if not self._exact:
            return numpy.linalg.solve(matrix, vector)
        inverse = matrices.inverse(matrices.matrix(len(matrix), len(matrix), list(matrix.flat)))
        return numpy.dot(numpy.array(inverse.tolist(), object), vector)  # type: ignore[no-any-return]

    def _noise(self) -> dict[str, Any]:
        """The model of largest likelihood."""
        axes, values = self["kept axes"], self["eigenvalues"]
        q, unit = axes.shape[1], self["identity"][: axes.shape[1], : axes.shape[1]]
        variance = values[q:].sum() * (unit[0, 0] / (len(values) - q))
        scales = unit * numpy.array([self._root(x - variance) for x in values[:q]], values.dtype)
        return {
            "deviation": variance * self._over_root(variance),
            "scales": scales,
            "values": unit * values[:q],
            "weights": axes @ scales,
        }

    def _gram(self) -> dict[str, Any]:
        """The first eigenvector of the linear kernel, scaled to give a unit axis."""
        scores = self["centred"] @ self["axes"][0]
        value = scores @ scores
        return {"value": value, "weights": scores * self._over_root(value * value)}

    def _classes(self) -> dict[str, Any]:
        """The first half of the samples against the second."""
        first, second = numpy.array_split(self["samples"], 2)
        means = [part.sum(axis=0) / len(part) for part in (first, second)]
        within = sum((part - mean).T @ (part - mean) for part, mean in zip((first, second), means, strict=True))
        gap = means[0] - means[1]
        best = self._solved(numpy.array(within), gap)
        ratio = gap @ best
        between = numpy.outer(gap, gap)
        return {"within": within, "between": between, "gap": gap, "ratio": ratio, "axis": best * self._over_root(ratio)}

    def _halves(self) -> dict[str, Any]:
        """The first variable against the others."""
        own, cross, others = self["covariance"][0, 0], self["covariance"][0, 1:], self["covariance"][1:, 1:]
        slopes = self._solved(others, cross)
        a, b = self._over_root(own), slopes * self._over_root(cross @ slopes)
        return {"first": own, "cross": [cross], "others": others, "a": a, "b": b, "correlation": a * (cross @ b)}
