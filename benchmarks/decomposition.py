"""The exact decomposition, with every eigenvalue and axis entry certified to 30 digits, against mpmath at 40."""

from functools import partial

import mpmath
import numpy
from _measure import side_by_side

from pca_symbolic.exact.moments import Matrix, mean_and_scatter
from pca_symbolic.exact.spectrum import decompose
from pca_symbolic.tables.reading import read_dataset


def covariance(p: int, n: int = 500) -> Matrix:
    random = numpy.random.default_rng(p)
    data = (random.normal(size=(n, p)) @ random.normal(size=(p, p)) + 50).round().astype(int)
    return tuple(tuple(x / n for x in row) for row in mean_and_scatter(read_dataset(data))[1])


def exact(matrix: Matrix) -> list[str]:
    return [str(x.rounded(30)) for c in decompose(matrix).components for x in (c.eigenvalue, *c.axis)]


def with_mpmath(matrix: Matrix) -> object:
    with mpmath.workdps(40):
        return mpmath.eigsy(mpmath.matrix([[mpmath.mpf(x.numerator) / x.denominator for x in row] for row in matrix]))


if __name__ == "__main__":
    for p in (4, 30, 64):
        matrix = covariance(p)
        ours, peer = side_by_side(partial(exact, matrix), partial(with_mpmath, matrix))
        print(f"{p} variables: exact {ours:.4f} s, mpmath.eigsy {peer:.4f} s, {peer / ours:.1f} times faster")
