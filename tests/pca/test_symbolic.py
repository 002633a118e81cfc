import pickle
from fractions import Fraction

import mpmath
import numpy
import pytest
import sympy

from pca_symbolic import solve

NOISE = numpy.random.default_rng(0).integers(-5, 5, (8, 8))
NEARLY_EQUAL = [
    [Fraction(x, 10**30) + (i == j) for j, x in enumerate(row)] for i, row in enumerate((NOISE + NOISE.T).tolist())
]
MANY_SCALES = [[x * 10 ** (i + j) for j, x in enumerate(row)] for i, row in enumerate((NOISE @ NOISE.T).tolist())]
CUBIC = [[4, 1, 2], [1, 3, 1], [2, 1, 9]]


@pytest.mark.parametrize("matrix", [NEARLY_EQUAL, MANY_SCALES, CUBIC, [[10**70, 1], [1, 1]], [[10**16, 1], [1, 1]]])
def test_sympy_values_evaluate_as_mpmath_has_them(matrix):
    solution, mp = solve(matrix, covariance=True), mpmath.mp.clone()
    mp.dps = 250
    values, vectors = mp.eigsy(mp.matrix([[mp.mpf(x.numerator) / x.denominator for x in row] for row in matrix]))
    for k in range(len(matrix)):
        column = len(matrix) - 1 - k
        assert abs(mp.mpf(str(solution.eigenvalues[k].n(45))) / values[column] - 1) < 1e-40
        wanted = [abs(float(x)) for x in vectors[:, column]]
        assert [abs(float(x)) for x in solution.components[k, :]] == pytest.approx(wanted, rel=1e-13, abs=0)


def test_a_value_can_be_written_out_compared_and_pickled():
    solution, x = solve(CUBIC, covariance=True), sympy.Symbol("x")
    first, entry = solution.eigenvalues[0], solution.components[0, 0]
    assert sympy.minimal_polynomial(first.doit(), x) == sympy.Matrix(CUBIC).charpoly(x).as_expr()
    assert float(entry.doit()) == pytest.approx(float(entry))
    assert solution.eigenvalues == sorted(solution.eigenvalues, reverse=True) and first.is_positive
    assert pickle.loads(pickle.dumps(solution.components)) == solve(CUBIC, covariance=True).components
    assert float(sympy.simplify(first + entry**2 - first)) == pytest.approx(float(entry) ** 2)
    assert float(solution.cumulative_ratio[1]) == pytest.approx(numpy.linalg.eigvalsh(CUBIC)[1:].sum() / 16)
    assert "approx" in sympy.latex(solution.components) and "~" in sympy.pretty(solution.components)
