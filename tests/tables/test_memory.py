from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
import sympy

from pca_symbolic.errors import InputError
from pca_symbolic.tables.reading import read_dataset

FLOATS = [[0.1, 2], [-3, 4.5]]


@pytest.mark.parametrize(
    "table",
    [
        FLOATS,
        [(F(1, 10), "2"), (sympy.Integer(-3), Decimal("4.50"))],
        np.array(FLOATS),
        np.array(FLOATS, dtype=np.float32),
        sympy.Matrix([[0.1, 2], [-3, sympy.Rational(9, 2)]]),
        pd.DataFrame(FLOATS),
        pd.DataFrame(FLOATS, dtype="float32"),
    ],
)
def test_containers(table):
    data = read_dataset(table)
    assert (data.variables, data.row(0), data.row(1)) == (("x1", "x2"), (F(1, 10), 2), (-3, F(9, 2)))


def test_a_frame_keeps_names_labels_and_large_integers():
    data = read_dataset(pd.DataFrame({2020: [2**60 + 1, 1], "b": [0.5, 1]}, index=["P", "Q"]))
    assert (data.variables, data.labels, data.row(0)) == (("2020", "b"), ("P", "Q"), (2**60 + 1, F(1, 2)))


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ([], "empty"),
        (pd.DataFrame(), "empty"),
        ([1, 2, 3], "list of rows"),
        ([[1, 2], [3], [4, 5]], "row 2"),
        ([[1, 2], [None, None], [4, 5]], "row 2"),
        ([[1, 2], [True, 3]], "True"),
        ([[1, 2], [10**5000, 3]], "limit"),
        (np.array([[1, 2], [np.nan, 3]]), "missing"),
        (np.ma.masked_equal([[1, 2], [9, 3]], 9), "row 2"),
        (np.array([[1j, 2], [1, 3]]), "rational"),
        (sympy.Matrix([[sympy.sqrt(2), 1], [1, 2]]), "rational"),
    ],
    ids=lambda value: value if isinstance(value, str) else "table",
)
def test_refusals(table, message):
    with pytest.raises(InputError, match=message):
        read_dataset(table)
