"""The n by n Gram matrix ``X Xᵀ`` of the centred, and perhaps standardised, samples."""

from dataclasses import dataclass, replace

from flint import fmpq_mat, fmpq_poly

from ..numbers.algebraic import UNIT, Number, Radical
from ..numbers.surds import as_fmpq, as_fraction
from .analysis import Analysis
from .eigenspaces import Eigenspace, tidied
from .spectrum import Component, decompose


@dataclass(frozen=True)
class Gram:
    analysis: Analysis
    """Of the Gram matrix over the divisor, which has the covariance's non-zero eigenvalues."""
    matrix: list[list[Radical]]
    signs: list[int]
    """For each non-zero eigenvalue, the sign of the principal axis along ``Xᵀu``."""

    @property
    def vectors(self) -> list[tuple[Number, ...]]:
        """The unit eigenvectors u of the non-zero eigenvalues."""
        return [component.axis for component in self.analysis.components[: len(self.signs)]]


def gram_route(analysis: Analysis) -> Gram:
    n, weights = analysis.n, analysis.spectrum.weights
    rows = [list(map(as_fmpq, analysis.deviation(i))) for i in range(n)]
    scaled = fmpq_mat([[x / weight for x, weight in zip(row, weights, strict=True)] for row in rows])
    products = [list(map(as_fraction, row)) for row in (scaled * fmpq_mat(rows).transpose()).tolist()]
    matrix = tuple(tuple(x / analysis.divisor for x in row) for row in products)
    spectrum = decompose(matrix)
    components, spaces, signs = list(spectrum.components), dict(spectrum.eigenspaces), []
    for k, axis in enumerate(c for c in analysis.components if c.eigenvalue.rational != 0):
        root = components[k].root
        if root.factor.multiplicity > 1:
            # Any basis would do. This is the one that leads to the axes of the other routes.
            image = (sum(map(fmpq_poly.__mul__, axis.vector.entries, row), fmpq_poly()) for row in rows)
            components[k] = Component(root, tidied(root.factor, tuple(image), (UNIT,) * n))
            basis = tuple(component.vector for component in components if component.root == root)
            spaces[root.factor] = Eigenspace(basis, basis)
        i, side = next((i, side) for i, x in enumerate(components[k].axis) if (side := x.compare()))
        signs.append(side * axis.score(analysis.deviation(i)).compare())
    names = tuple(analysis.samples.labels or map(str, range(1, n + 1))) if analysis.samples else ()
    spectrum = replace(spectrum, components=tuple(components), eigenspaces=spaces)
    dual = Analysis(names, None, (), matrix, analysis.ddof, False, spectrum)
    return Gram(dual, [list(map(Radical, row)) for row in products], signs)
