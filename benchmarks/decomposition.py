"""The exact decomposition of one covariance matrix, against PARI/GP, mpmath, SymPy and scikit-learn."""

import subprocess
from functools import partial

import mpmath
import numpy
import sympy
from _measure import capped, seconds, side_by_side
from sklearn.decomposition import PCA

from pca_symbolic.pca.moments import Matrix, mean_and_scatter
from pca_symbolic.pca.spectrum import decompose
from pca_symbolic.tables.reading import read_dataset

SAMPLES, DIGITS, CAP = 500, 30, 60


def exact(matrix: Matrix) -> list[str]:
    """Exact eigenvalues and eigenvectors, and certified digits of the eigenvalues."""
    return [str(c.eigenvalue.rounded(DIGITS)) for c in decompose(matrix).components]


def all_digits(matrix: Matrix) -> list[str]:
    """That, and certified digits of every entry of every unit axis."""
    return [str(x.rounded(DIGITS)) for c in decompose(matrix).components for x in (c.eigenvalue, *c.axis)]


def with_mpmath(matrix: Matrix) -> object:
    with mpmath.workdps(DIGITS + 10):
        return mpmath.eigsy(mpmath.matrix([[mpmath.mpf(x.numerator) / x.denominator for x in row] for row in matrix]))


def with_sympy(matrix: Matrix) -> object:
    return [(value.evalf(DIGITS), basis[0].evalf(DIGITS)) for value, _, basis in sympy.Matrix(matrix).eigenvects()]


def pari_seconds(matrix: Matrix, largest: float) -> float:
    """Eigenvalues only: the characteristic polynomial, its factors and their real roots. gp times itself.

    The matrix is scaled to integers, which is PARI's fastest route.
    """
    rows = ";".join(",".join(map(str, row)) for row in matrix)
    script = f"""
        default(realprecision, {DIGITS}); M = [{rows}]; start = getwalltime(); runs = 0;
        until(getwalltime() - start > 200, \\
            d = denominator(M); f = factor(charpoly(d * M))[, 1]; r = concat([polrootsreal(g) | g <- f]) / d; runs++);
        print((getwalltime() - start) / runs / 1000., " ", vecmax(r))
    """
    done = subprocess.run(["gp", "-qf", "-s", "1G"], input=script, capture_output=True, text=True, check=True)
    time, found = map(float, done.stdout.replace(" E", "E").split())
    numpy.testing.assert_allclose(found, largest)
    return time


def compare(p: int) -> str:
    random = numpy.random.default_rng(p)
    data = (random.normal(size=(SAMPLES, p)) @ random.normal(size=(p, p)) + 50).round().astype(int)
    matrix = tuple(tuple(x / SAMPLES for x in row) for row in mean_and_scatter(read_dataset(data))[1])
    pairs, pari, digits, eigsy, floats = side_by_side(
        partial(seconds, partial(exact, matrix)),
        partial(pari_seconds, matrix, float(exact(matrix)[0])),
        partial(seconds, partial(all_digits, matrix)),
        partial(seconds, partial(with_mpmath, matrix)),
        partial(seconds, partial(PCA().fit, data)),
    )
    symbolic = capped(partial(with_sympy, matrix), CAP)
    return (
        f"| {p} | {1000 * pairs:.3g} ms | {pari / pairs:.2g} | {1000 * digits:.3g} ms | {eigsy / digits:.2g} | "
        f"{f'{symbolic / digits:,.0f}' if symbolic else f'over {CAP} s'} | {floats / digits:.2g} |"
    )


if __name__ == "__main__":
    print(
        "| Variables | Exact | PARI/GP | All digits | `mpmath.eigsy` | SymPy | scikit-learn |",
        "---".join("|" * 8),
        sep="\n",
    )
    for p in (4, 30, 64):
        print(compare(p), flush=True)
