"""The quantities of a data set that a numerical example puts in for symbols: exactly, and as NumPy finds them."""

from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy
from flint import arb
from numpy.typing import NDArray

from ..errors import InputError
from ..evaluate.limits import PRECISION
from ..evaluate.numbers import ball, reciprocal, square_root
from ..numbers.algebraic import Number, Radical
from ..numbers.surds import as_fmpq
from ..pca.analysis import Analysis
from ..tables.dataset import Dataset
from .roles import Roles

MOST_SAMPLES, MOST_VARIABLES, MOST_DIGITS = 200, 10, 30
_EXACT_SIZE = 3
"""Past this many variables, arithmetic on many different surds is too slow, and enclosures are used."""

Array = NDArray[Any]


class Quantities:
    def __init__(self, analysis: Analysis, digits: int) -> None:
        self.analysis, self.digits = analysis, digits
        rank = sum(component.eigenvalue.compare() > 0 for component in analysis.components)
        kept = 1 if analysis.p == 2 else 2
        self.sizes = {
            "samples": analysis.n,
            "variables": analysis.p,
            "rank": rank,
            "kept": kept,
            "others": analysis.p - 1,
        }
        self.sizes |= {str(k): k for k in (1, 2, 3)}

    @staticmethod
    def refuse_too_large(dataset: Dataset, digits: int) -> None:
        if not 2 <= dataset.p <= MOST_VARIABLES or dataset.n > MOST_SAMPLES:
            raise InputError(
                f"{dataset.source}: an example has 2 to {MOST_VARIABLES} variables and at most {MOST_SAMPLES} "
                f"samples, not {dataset.p} and {dataset.n}. Choose fewer with --columns, or use solve."
            )
        if not 1 <= digits <= MOST_DIGITS:
            raise InputError(f"--digits {digits}: use a whole number from 1 to {MOST_DIGITS}.")

    @cached_property
    def exact(self) -> dict[str, Array]:
        """Arrays of the refuter's numbers: rationals, towers of square roots, or enclosures."""
        analysis, rank = self.analysis, self.sizes["rank"]
        assert analysis.samples is not None
        forms = [x.form for component in analysis.components for x in (component.eigenvalue, *component.axis)]
        closed = all(forms) and (
            analysis.p <= _EXACT_SIZE or all(c.eigenvalue.rational is not None for c in analysis.components)
        )

        def number(value: Number) -> Any:
            if value.rational is not None:
                return as_fmpq(value.rational)
            if value.form is None or not closed:
                return value.ball(2 * PRECISION)
            top, under = value.form.top, value.form.under
            return top * reciprocal(square_root(under)) if under else top

        def array(rows: Any) -> Array:
            return numpy.array(
                [[number(Radical(x) if isinstance(x, Fraction) else x) for x in row] for row in rows], object
            )

        samples = array(analysis.samples.row(i) for i in range(analysis.n))
        values = array([[component.eigenvalue for component in analysis.components]])[0]
        axes = array(component.axis for component in analysis.components)
        singular = numpy.array([square_root(x * analysis.divisor) for x in values[:rank]], object)
        angle = arb.atan2(ball(axes[0, 1]), ball(axes[0, 0]))
        return self._named(
            samples, array([analysis.mean])[0], array(analysis.covariance), values, axes, singular, angle
        )

    @cached_property
    def floats(self) -> dict[str, Array]:
        """From NumPy's own decomposition, with each axis turned to the sign and basis of the exact one."""
        samples = self.exact["samples"].astype(float)
        covariance = numpy.cov(samples, rowvar=False, ddof=self.analysis.ddof)
        values, vectors = (part[..., ::-1] for part in numpy.linalg.eigh(covariance))
        roots = [component.root for component in self.analysis.components]
        same = numpy.array([[a == b for b in roots] for a in roots])
        exact = numpy.array([[float(x) for x in component.axis] for component in self.analysis.components])
        axes = (exact @ vectors * same) @ vectors.T
        singular = numpy.linalg.svd(samples - samples.mean(axis=0), compute_uv=False)[: self.sizes["rank"]]
        return self._named(
            samples, samples.mean(axis=0), covariance, values, axes, singular, numpy.arctan2(axes[0, 1], axes[0, 0])
        )

    def _named(
        self, samples: Array, mean: Array, covariance: Array, values: Array, axes: Array, singular: Array, angle: Any
    ) -> dict[str, Array]:
        """A family has its members along the first axis."""
        centred, kept, rank = samples - mean, self.sizes["kept"], self.sizes["rank"]
        unit = as_fmpq(1) if samples.dtype == object else 1.0
        identity = numpy.eye(len(values), dtype=int).astype(samples.dtype) * unit
        inverses = numpy.array([reciprocal(x) if samples.dtype == object else 1 / x for x in singular], samples.dtype)
        named = {
            "samples": samples,
            "centred samples": centred,
            "centred": centred,
            "mean": mean,
            "covariance": covariance,
            "eigenvalues": values,
            "axes": axes,
            "axes in rows": axes,
            "kept axes": axes[:kept].T,
            "last axis": axes[-1],
            "coordinate axes": identity[:, :kept],
            "ones": identity.sum(axis=0),
            "zeros": identity[0] * 0,
            "scores": centred @ axes[:kept].T,
            "singular values": singular,
            "left vectors": centred @ axes[:rank].T * inverses,
            "right vectors": axes[:rank].T,
            "angle": angle,
            "identity": identity,
            "squared singular values": values * self.analysis.divisor,
            "first variables": centred[:, :kept],
            "1/2": unit / 2,
        }
        named |= {str(k): unit * k for k in range(3)}
        named |= {f"s{i + 1}{j + 1}": covariance[i, j] for i in range(2) for j in range(2)}
        named |= {
            f"{word} {k + 1}": part[k] for word, part in (("axis", axes), ("eigenvalue", values)) for k in range(2)
        }
        return Roles({role: numpy.array(value, samples.dtype) for role, value in named.items()})
