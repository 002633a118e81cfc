"""Lists, arrays, SymPy matrices and data frames to a grid, so that they obey the same rules as files."""

from collections.abc import Sequence
from dataclasses import replace
from numbers import Complex, Rational, Real
from typing import Any

import numpy as np

from ..errors import InputError
from ..numbers.typed.limits import MAX_NUMBER_LENGTH
from ..numbers.typed.rationals import NumberError, is_arithmetic
from .grid import Grid, Row, check_size, quoted

SOURCE = "the data"


def memory_grid(data: Any, *, formulas: bool = False) -> Grid:
    """With `formulas`, an entry may be any SymPy expression."""
    objects: dict[Any, str] | None = {} if formulas else None
    grid = _grid(data, objects)
    return replace(grid, objects={text: value for value, text in (objects or {}).items()})


def _grid(data: Any, objects: dict[Any, str] | None) -> Grid:
    if getattr(data, "is_MatrixExpr", False) and all(getattr(size, "is_number", True) for size in data.shape):
        check_size(SOURCE, data.rows, data.rows * data.cols)
        data = data.as_explicit()
    if hasattr(data, "columns") and hasattr(data, "to_numpy"):
        return _frame_grid(data, objects)
    if getattr(data, "is_Matrix", False) and hasattr(data, "tolist"):
        data = data.tolist()
    if isinstance(data, np.matrix):
        data = np.asarray(data)
    if not _is_sequence(data) or not all(map(_is_sequence, data)):
        raise InputError(
            f"{SOURCE}: this {type(data).__name__} is not a table. Give a path, a list of rows such as "
            "[[1, 2], [3, 4]], a two-dimensional array, a SymPy matrix or a data frame."
        )
    check_size(SOURCE, len(data), sum(map(len, data)))
    rows = tuple(_row(line, values, objects) for line, values in enumerate(data, 1))
    return Grid(SOURCE, rows, unit="row", origin="rows")


def _is_sequence(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Sequence) and not isinstance(value, str | bytes | bytearray)


def _frame_grid(frame: Any, objects: dict[Any, str] | None) -> Grid:
    names = list(frame.columns)
    check_size(SOURCE, len(frame), len(frame) * len(names))
    # Column by column: converting the whole frame would round its integers to the type of its floats.
    series = [frame.iloc[:, j] if hasattr(frame, "iloc") else frame[name] for j, name in enumerate(names)]
    columns = [column.array if hasattr(column, "array") else column.to_numpy() for column in series]
    header = [""] * len(names) if names == list(range(len(names))) else [str(name).strip() for name in names]
    index = list(getattr(frame, "index", range(len(frame))))
    labels = [""] * len(index) if index == list(range(len(frame))) else [str(label) for label in index]
    rows = [Row(0, ("", *header))]
    for line, (label, *values) in enumerate(zip(labels, *columns, strict=True), 1):
        rows.append(Row(line, (label, *_row(line, values, objects).cells)))
    return Grid(SOURCE, tuple(rows), unit="row", origin="frame")


def _row(line: int, values: Any, objects: dict[Any, str] | None) -> Row:
    cells = []
    for column, value in enumerate(values, 1):
        try:
            if objects is None or not getattr(value, "is_scalar", False) or getattr(value, "is_Number", True):
                cells.append(cell_text(value))
            else:
                cells.append(objects.setdefault(value, f"formula {len(objects)}"))
        except NumberError as error:
            raise InputError(
                f"{SOURCE}, row {line}, column {column}: {error}. Give a fraction or a decimal instead."
            ) from error
    return Row(line, tuple(cells))


def cell_text(value: Any) -> str:
    """`str` of a float, NumPy's of any width included, is the shortest decimal that identifies it."""
    if value is None or value is np.ma.masked:
        return ""
    if isinstance(value, np.floating):
        # Not `str`, which NumPy's legacy print options cut short.
        usual = value == 0 or 1e-4 <= abs(float(value)) < 1e16
        return np.format_float_positional(value, trim="-") if usual else np.format_float_scientific(value, trim="-")
    if isinstance(value, str | bool | float | np.bool_ | np.timedelta64):
        return str(value).strip()
    if isinstance(value, Rational):
        if max(abs(int(value.numerator)), int(value.denominator)) >= 10**MAX_NUMBER_LENGTH:
            raise NumberError(f"the entry is longer than the limit of {MAX_NUMBER_LENGTH} characters for a number")
        return str(value)
    if getattr(value, "is_Float", False):
        return repr(float(value)) if value._prec == 53 and 1e-300 < abs(value) < 1e300 else str(value)
    if hasattr(value, "free_symbols") and "sqrt" in str(value) and is_arithmetic(str(value)):
        return str(value)
    symbolic = hasattr(value, "free_symbols") and str(value) != "nan"
    if symbolic or _is_sequence(value) or (isinstance(value, Complex) and not isinstance(value, Real)):
        raise NumberError(f"{quoted(str(value))} is not a rational number, and entries must be rational")
    return str(value).strip()
