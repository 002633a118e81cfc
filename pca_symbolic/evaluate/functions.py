"""The operations on values, each with its degree and its rule for gradients."""

from collections.abc import Callable
from functools import reduce
from math import prod

from flint import arb_mat, fmpq, fmpq_mat

from . import matrices
from .limits import Undefined
from .matrices import Matrix, identity, is_zero, matrix, modest, scalar, scaled, single_entry
from .numbers import ONE, ZERO, Number, ball, certain_sign, cosine_and_sine, square_root, vanishes
from .spectra import eigenvalues, spectral_function
from .tracing import NOT_POLYNOMIAL, Monomials, Tape, Value, curved, linear, multilinear, operation, plain, shape

MINUS_ONE = scalar(-ONE)


@operation(linear, lambda k, result, parts, gradient: gradient)
def add(*parts: Matrix) -> Matrix:
    return sum(parts[1:], parts[0])


@operation(linear, lambda k, result, parts, gradient: transposed(gradient))
def transposed(x: Matrix) -> Matrix:
    return x.transpose()


def _by_factor(k: int, result: Value, parts: list[Value], gradient: Value) -> Value:
    left, right = parts
    if shape(left)[1] == shape(right)[0]:
        return multiply(transposed(left), gradient) if k else multiply(gradient, transposed(right))
    return inner(gradient, parts[1 - k]) if shape(parts[k]) == (1, 1) else multiply(parts[1 - k], gradient)


@operation(multilinear, _by_factor)
def multiply(x: Matrix, y: Matrix) -> Matrix:
    """Where a letter's size is 1, scaling and the matrix product agree, so the actual shapes can decide."""
    if x.ncols() == y.nrows():
        return x * y
    if x.nrows() == 1 == x.ncols():
        return scaled(y, x[0, 0])
    if y.nrows() == 1 == y.ncols():
        return scaled(x, y[0, 0])
    raise ValueError("incompatible shapes")


@operation(multilinear, lambda k, result, parts, gradient: multiply(gradient, parts[1 - k]))
def inner(x: Matrix, y: Matrix) -> Matrix:
    product = x.transpose() * y
    return product if product.ncols() == 1 else scalar(matrices.trace(product))


@operation(linear, lambda k, result, parts, gradient, at: multiply(gradient, single_entry(*shape(parts[0]), at)))
def entry(x: Matrix, at: int) -> Matrix:
    """Entries are counted from 0, row after row."""
    return scalar(x[divmod(at, x.ncols())])


@operation(linear, lambda k, result, parts, gradient, rows: entry(gradient, at=k))
def assembled(*entries: Matrix, rows: int) -> Matrix:
    return matrix(rows, len(entries) // rows, [x[0, 0] for x in entries])


def _by_block(k: int, result: Value, parts: list[Value], gradient: Value) -> Value:
    (height, width), top = shape(parts[k]), sum(shape(part)[0] for part in parts[:k])
    return assembled(*[entry(gradient, at=top * width + place) for place in range(height * width)], rows=height)


@operation(linear, _by_block)
def _piled(*parts: Matrix) -> Matrix:
    if len({part.ncols() for part in parts}) > 1:
        raise ValueError("incompatible shapes")
    return matrix(sum(part.nrows() for part in parts), parts[0].ncols(), [x for part in parts for x in part.entries()])


def joined(rows: list[list[Value]]) -> Value:
    """The block matrix."""
    return _piled(*[transposed(_piled(*map(transposed, row))) for row in rows])


def _by_nothing(*arguments: object, name: str) -> Value:
    raise Undefined(f"it differentiates {name} of a matrix")


@operation(curved, _by_nothing)
def of_matrix(x: Matrix, name: str) -> Matrix:
    rows, columns = x.nrows(), x.ncols()
    if name == "exp":
        if not all(abs(ball(number)) < 10**4 for number in x.entries()):
            raise Undefined("an exponent is too large")
        return matrix(rows, rows, arb_mat(rows, rows, list(map(ball, x.entries()))).exp().entries())
    if is_zero(x):
        return x.transpose()
    # With the rows of R a basis of the row space, and C = X Rᵀ one of the column space.
    reduced, rank = x.rref()
    basis = matrix(rank, columns, reduced.entries()[: rank * columns]).transpose()
    image = x * basis
    return basis * matrices.inverse(image.transpose() * image) * image.transpose()


def gradient(tape: Tape, output: Value, weights: Matrix) -> Value:
    """Of the inner product of the weights and the output, by the first value on the tape."""
    variable = tape.steps[0]
    found = {id(output): [weights]}
    for step in tape.steps[:0:-1]:
        if parts := found.get(id(step)):
            total = add(*parts)
            for source, pullback in step.sources:
                found.setdefault(id(source), []).append(pullback(total))
    return add(fmpq_mat(*shape(variable)), *found.get(id(variable), ()))


def _by_inverted(k: int, result: Value, parts: list[Value], gradient: Value) -> Value:
    return reduce(multiply, (MINUS_ONE, transposed(result), gradient, transposed(result)))


inverse = operation(curved, _by_inverted)(matrices.inverse)


def power(x: Value, exponent: Value) -> Value:
    size = shape(x)[0]
    if type(exponent) is not fmpq_mat:
        if size > 1:
            raise Undefined("it raises a matrix to an irrational or varying power")
        return apply(multiply(exponent, apply(x, name="log")), name="exp")
    ratio = exponent[0, 0]
    if not ratio:
        # Zero to the power zero has no value.
        return identity(size) if size > 1 else multiply(x, inverse(x))
    base = x if ratio.q == 1 else root(x, degree=int(ratio.q))
    return _whole_power(inverse(base) if ratio < 0 else base, abs(int(ratio.p)))


def _whole_power(x: Value, exponent: int) -> Value:
    if exponent == 1:
        return x
    modest(plain(x))
    half = _whole_power(multiply(x, x), exponent // 2)
    return multiply(half, x) if exponent % 2 else half


def _by_radicand(k: int, result: Value, parts: list[Value], gradient: Value, degree: int) -> Value:
    if prod(shape(result)) > 1:
        raise Undefined("it differentiates the root of a matrix")
    return reduce(multiply, (scalar(fmpq(1, degree)), gradient, result, inverse(parts[0])))


@operation(curved, _by_radicand)
def root(x: Matrix, degree: int) -> Matrix:
    return spectral_function(x, lambda value: _number_root(value, degree))


def _number_root(x: Number, degree: int) -> Number:
    if degree == 2 or certain_sign(x) <= 0:
        return square_root(x)
    if degree == 4:
        return square_root(square_root(x))
    if type(x) is fmpq and degree < 100:
        guess = fmpq(x.p.root(degree), x.q.root(degree))
        if guess**degree == x:
            return guess
    return (ball(x).log() / degree).exp()


def _exponential(x: Number) -> Number:
    if not abs(ball(x)) < 10**9:
        raise Undefined("an exponent is too large")
    return ONE if vanishes(x) else ball(x).exp()


def _logarithm(x: Number) -> Number:
    if certain_sign(x) <= 0:
        raise Undefined("it takes the logarithm of a number that is not positive")
    return ZERO if vanishes(x - ONE) else ball(x).log()


_FUNCTIONS: dict[str, tuple[Callable[[Matrix], Number], Callable[[Value, Value], Value] | None]] = {
    "sin": (lambda x: cosine_and_sine(x[0, 0])[1], lambda x, y: apply(x, name="cos")),
    "cos": (lambda x: cosine_and_sine(x[0, 0])[0], lambda x, y: multiply(MINUS_ONE, apply(x, name="sin"))),
    "exp": (lambda x: _exponential(x[0, 0]), lambda x, y: y),
    "log": (lambda x: _logarithm(x[0, 0]), lambda x, y: inverse(x)),
    "det": (lambda x: x.det(), lambda x, y: multiply(y, transposed(inverse(x)))),
    "support": (lambda x: fmpq(abs(certain_sign(x[0, 0]))), None),
    "rank": (lambda x: fmpq(x.rank()), None),
    "max-eigenvalue": (lambda x: eigenvalues(x)[0], None),
    "min-eigenvalue": (lambda x: eigenvalues(x)[-1], None),
}
"""The value y at x, and the gradient there."""


def _by_argument(k: int, result: Value, parts: list[Value], gradient: Value, name: str) -> Value:
    if (slope := _FUNCTIONS[name][1]) is None:
        raise Undefined(f"it differentiates {name}")
    return multiply(gradient, slope(parts[0], result))


def _applied(x: Matrix, name: str) -> Matrix:
    if name not in _FUNCTIONS:
        raise Undefined(f"the function {name} is unknown")
    return scalar(_FUNCTIONS[name][0](x))


def _degree_of_determinant(x: Value) -> Monomials:
    return multilinear(*[x] * shape(x)[0]) if shape(x)[0] < NOT_POLYNOMIAL else curved(x)


apply: Callable[..., Value] = operation(curved, _by_argument)(_applied)
_apply_polynomial = operation(_degree_of_determinant, _by_argument)(_applied)


def named(name: str, x: Value) -> Value:
    if name == "tr":
        return inner(identity(shape(x)[0]), x)
    if name == "norm":
        return root(inner(x, x), degree=2)
    return (_apply_polynomial if name == "det" else apply)(x, name=name)
