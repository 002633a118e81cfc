"""The multimodular polynomial and the whole eigenvectors, against FLINT's rational arithmetic."""

import sys
from random import Random

import pytest
from flint import fmpq, fmpq_mat, fmpz

from pca_symbolic.numbers.surds import as_fraction
from pca_symbolic.pca.spectrum import decompose


def check(rows):
    spectrum = decompose([[as_fraction(fmpq(x)) for x in row] for row in rows], standardize=True)
    matrix = fmpq_mat([[fmpq(x) / row[i] for x in row] for i, row in enumerate(rows)])
    assert spectrum.polynomial == matrix.charpoly()
    for factor, space in spectrum.eigenspaces.items():
        assert len(space.spanning) == factor.multiplicity
        for vector in space.spanning:
            for row, own in zip(matrix.tolist(), vector.entries, strict=True):
                image = sum(entry * x for entry, x in zip(vector.entries, row, strict=True))
                assert (image - own.left_shift(1)) % factor.modulus == 0


@pytest.mark.parametrize("seed", range(20))
def test_long_numbers_on_unlike_scales(seed):
    random = Random(seed)
    n, p = random.randint(1, 12), random.randint(1, 9)
    scales = [10 ** random.randint(0, 30) for _ in range(p)]
    data = fmpq_mat([[fmpq(random.randint(-(10**17), 10**17), scale) for scale in scales] for _ in range(n)])
    check((data.transpose() * data).tolist())


def test_a_matrix_that_is_far_from_any_covariance():
    check([[1, 10**90, 3], [10**90, 2, -(10**70)], [3, -(10**70), 5]])


def test_a_variance_that_the_first_prime_divides():
    prime = next(k for k in range(sys.maxsize >> 4, 2, -1) if fmpz(k).is_prime())
    check([[prime, 1, 2], [1, 3, 1], [2, 1, 4]])
