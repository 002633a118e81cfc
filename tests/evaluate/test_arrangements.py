"""Blocks, Kronecker products and functions of a matrix have NumPy's and SymPy's values."""

from fractions import Fraction

import numpy
import pytest
import sympy

from pca_symbolic.evaluate.examination import numeric_value
from pca_symbolic.terms import terms as t


def explicit(array):
    return t.Explicit(tuple(tuple(t.Constant(Fraction(x)) for x in row) for row in array.tolist()))


@pytest.mark.parametrize("seed", range(6))
def test_values(seed):
    random = numpy.random.default_rng(seed)
    a, b, c, d = (random.integers(-3, 4, shape) for shape in ((2, 2), (2, 3), (3, 2), (3, 3)))
    A, B, C, D = map(explicit, (a, b, c, d))
    for term, wanted in [
        (t.Blocks(((A, B), (C, D))), numpy.block([[a, b], [c, d]])),
        (t.Kronecker(B, D), numpy.kron(b, d)),
        (t.Stacked(B), b.reshape(-1, 1, order="F")),
        (t.MatrixFunction("pinv", B), numpy.linalg.pinv(b)),
        (t.MatrixFunction("pinv", C * B), numpy.linalg.pinv(c @ b, rcond=1e-9)),
        (t.MatrixFunction("exp", A), numpy.array(sympy.Matrix(a).exp().evalf(), dtype=complex).real),
    ]:
        value = numpy.array([[float(x) for x in row] for row in numeric_value(term)])
        assert value.shape == term.shape == wanted.shape
        assert value == pytest.approx(wanted, abs=1e-9)
