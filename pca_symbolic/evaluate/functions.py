"""Powers and named functions of values, each with its rule for slopes."""

from flint import fmpq

from . import matrices
from .duals import Dual, Value, linear, multiply, negated, plain, transposed
from .limits import MOST_BITS, Undefined
from .matrices import identity, scalar, scaled
from .numbers import ONE, ZERO, Number, ball, bits, certain_sign, cosine_and_sine, square_root, vanishes
from .spectra import eigenvalues, spectral_function


def inverse(x: Value) -> Value:
    if type(x) is not Dual:
        return matrices.inverse(x)
    value = inverse(x.value)
    return Dual(x.level, value, negated(multiply(multiply(value, x.slope), value)))


def trace(x: Value) -> Value:
    return linear(lambda m: scalar(matrices.trace(m)), x)


def squared_norm(x: Value) -> Value:
    return trace(multiply(transposed(x), x))


def power(x: Value, exponent: Value) -> Value:
    size = plain(x).nrows()
    if type(exponent) is Dual or type(exponent[0, 0]) is not fmpq:
        if size > 1:
            raise Undefined("it raises a matrix to an irrational or varying power")
        return apply("exp", multiply(exponent, apply("log", x)))
    ratio = exponent[0, 0]
    if abs(ratio.p) > 1 and abs(ratio.p) * (max(map(bits, plain(x).entries())) + size) > MOST_BITS:
        raise Undefined("an exponent is too large")
    if ratio == 0:
        if size == 1 and not certain_sign(plain(x)[0, 0]):
            raise Undefined("it raises zero to the power zero")
        return identity(size)
    base = x if ratio.q == 1 else _root(x, int(ratio.q))
    return _whole_power(inverse(base) if ratio < 0 else base, abs(int(ratio.p)))


def _whole_power(x: Value, exponent: int) -> Value:
    if exponent == 1:
        return x
    half = _whole_power(multiply(x, x), exponent // 2)
    return multiply(half, x) if exponent % 2 else half


def _root(x: Value, degree: int) -> Value:
    if plain(x).nrows() > 1:
        if type(x) is Dual:
            raise Undefined("it differentiates the root of a matrix")
        return spectral_function(x, lambda value: _number_root(value, degree))
    if type(x) is not Dual:
        return scalar(_number_root(x[0, 0], degree))
    value = _root(x.value, degree)
    slope = multiply(multiply(value, inverse(x.value)), x.slope)
    return Dual(x.level, value, linear(lambda m: scaled(m, fmpq(1, degree)), slope))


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


def apply(name: str, x: Value) -> Value:
    if name == "tr":
        return trace(x)
    if name == "norm":
        return _root(squared_norm(x), 2)
    if type(x) is Dual:
        return Dual(x.level, apply(name, x.value), _slope(name, x.value, x.slope))
    if name == "det":
        return scalar(x.det())
    if name == "rank":
        return scalar(fmpq(x.rank()))
    if name in ("max-eigenvalue", "min-eigenvalue"):
        return scalar(eigenvalues(x)[0 if name == "max-eigenvalue" else -1])
    return scalar(_elementary(name, x[0, 0]))


def _elementary(name: str, x: Number) -> Number:
    if name in ("cos", "sin"):
        return cosine_and_sine(x)[name == "sin"]
    if name == "exp":
        if not abs(ball(x)) < 10**9:
            raise Undefined("an exponent is too large")
        return ONE if vanishes(x) else ball(x).exp()
    if name != "log":
        raise Undefined(f"the function {name} is unknown")
    if certain_sign(x) <= 0:
        raise Undefined("it takes the logarithm of a number that is not positive")
    return ZERO if vanishes(x - ONE) else ball(x).log()


def _slope(name: str, x: Value, slope: Value) -> Value:
    match name:
        case "sin":
            return multiply(apply("cos", x), slope)
        case "cos":
            return negated(multiply(apply("sin", x), slope))
        case "exp":
            return multiply(apply("exp", x), slope)
        case "log":
            return multiply(inverse(x), slope)
        case "det":
            return multiply(apply("det", x), trace(multiply(inverse(x), slope)))
    raise Undefined(f"it differentiates {name}")
