"""A fast path either declines or gives exactly what the general path gives."""

import io
import random
from fractions import Fraction as F
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pca_symbolic.errors import InputError
from pca_symbolic.tables import bulk, reading

FLAWS = ["", "-", "1-2", "--1", "1.2.3", "1.", ".5", "007", "1e3", "1,234", "1.234", "9" * 19, "0." + "1" * 17, "\n"]


def outcome(read, *arguments, **options):
    try:
        data = read(*arguments, **options)
    except InputError as error:
        return str(error)
    return data.variables, data.numerators.tolist(), data.numerators.dtype, data.denominators, data.labels, data.notices


def decimals(seed, width):
    draw = random.Random(seed)
    shapes = [(draw.randint(1, 9), draw.sample([0, 1, 2, 4, 7], draw.randint(1, 2))) for _ in range(width)]
    step = draw.choice([1, 5])

    def cell(digits, choices):
        places = draw.choice(choices)
        part = f".{draw.randrange(0, 10**places, step):0{places}}" if places else ""
        return f"{draw.choice(['', '-'])}{draw.randrange(10 ** draw.randint(0, digits))}{part}"

    return [[cell(*shape) for shape in shapes] for _ in range(90)]


@pytest.mark.parametrize("seed", range(10))
def test_plain_decimals_take_the_fast_path_and_are_exact(seed):
    cells = decimals(seed, 3)
    with patch.object(bulk, "BLOCK_BYTES", 100):
        data = bulk.read_bulk(io.BytesIO("\n".join(map(",".join, ["abc", *cells])).encode()), "t", None, None)
    assert [data.row(i) for i in range(data.n)] == [tuple(map(F, row)) for row in cells]


@settings(derandomize=True, deadline=None, max_examples=250, suppress_health_check=list(HealthCheck))
@given(
    seed=st.integers(0, 10**6),
    width=st.integers(1, 4),
    style=st.sampled_from([",.", ";.", ";,", "\t.", "\t,", " ."]),
    top=st.sampled_from(["", "\ufeff", "{}\n", "Title\n\n{}\n"]),
    newline=st.sampled_from(["\n", "\r\n"]),
    endings=st.integers(0, 3),
    flaw=st.none() | st.tuples(st.integers(0, 89), st.sampled_from(FLAWS)),
    columns=st.sampled_from([None, None, ["b", "a"]]),
)
def test_files(read, seed, width, style, top, newline, endings, flaw, columns):
    delimiter, mark = style
    cells = [[cell.replace(".", mark) for cell in row] for row in decimals(seed, width)]
    if flaw:
        cells[-1 - flaw[0]][seed % width] = flaw[1]
    text = top.format(delimiter.join("abcd"[:width])) + "\n".join(map(delimiter.join, cells)) + "\n" * endings
    text = text.replace("\n", newline)
    with patch.object(bulk, "BLOCK_BYTES", 100):
        fast = outcome(read, text, columns=columns)
    with patch.object(reading, "read_bulk", return_value=None):
        assert fast == outcome(read, text, columns=columns)


NUMBERS = st.floats() | st.builds(lambda m, k: m / 10**k, st.integers(-(10**16), 10**16), st.integers(0, 16))


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.tuples(NUMBERS, st.integers(-999, 999).map(lambda m: m / 100)), min_size=2, max_size=3))
def test_arrays(table):
    assert outcome(reading.read_dataset, np.array(table)) == outcome(reading.read_dataset, table)


@pytest.mark.parametrize(
    "odd", ["Ann", "山田 太郎", '"B"', '" C "', ' "D"', '"E,F"', '"G', "", "NA", "7", "a\rb", "H|I"]
)
@pytest.mark.parametrize("corner", ["name", ""])
@pytest.mark.parametrize("position", [0, 1, 2])
def test_a_column_of_labels(read, position, corner, odd):
    cells = decimals(0, 2)
    labels = [*(f"s{i}" for i in range(80)), odd, *"rstuvwxyz"]
    rows = zip([["a", "b"], *cells], [corner, *labels], strict=True)
    text = "".join(",".join([*row[:position], label, *row[position:]]) + "\n" for row, label in rows)
    with patch.object(bulk, "BLOCK_BYTES", 100):
        fast = outcome(read, text)
    with patch.object(reading, "read_bulk", return_value=None):
        assert fast == outcome(read, text)
    if odd == "山田 太郎" and position != 1:
        data = bulk.read_bulk(io.BytesIO(text.encode()), "t", None, None)
        assert (data.labels, data.row(89)) == (tuple(labels), tuple(map(F, cells[89])))
