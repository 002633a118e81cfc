"""A formula's value where every letter is one number. Two sides that are equal for all sizes are equal there too.

It takes microseconds and needs no shapes, so it can choose among many ways of reading a step. It decides nothing.
"""

import cmath
from collections.abc import Callable
from functools import lru_cache
from math import prod
from zlib import crc32

from ..latex import tree
from .meaning.names import blank, is_plain_argument, spelled, unbracketed, under_scripts

Values = tuple[tuple[tree.Node, complex], ...]
"""Those of the indices and the variables around a part."""

_TERMS, _STEP, _TOLERANCE, _DEEPEST = 2, 1e-5, 1e-7, 5
_FUNCTIONS: dict[str, Callable[[complex], complex]] = {
    "log": cmath.log,
    "exp": cmath.exp,
    "sqrt": cmath.sqrt,
    "^{+}": lambda x: 1 / x,
    **dict.fromkeys(("tr", "det", "diag", "vec"), complex),
}


def agree(left: tree.Node, right: tree.Node) -> bool:
    """Two sides that both vanish agree only if one of them says so."""
    try:
        a, b = _value(left, ()), _value(right, ())
        vanish = abs(a) < _TOLERANCE and tree.Number("0") not in (left, right)
        return not vanish and cmath.isclose(a, b, rel_tol=_TOLERANCE, abs_tol=_TOLERANCE)
    except (ArithmeticError, ValueError):
        return False


@lru_cache(maxsize=1 << 13)
def _value(node: tree.Node, values: Values) -> complex:
    if (known := dict(values).get(node)) is not None:
        return known
    if name := spelled(node):
        letter, scripts = name.name.letter, (_value(unbracketed(x), values) for x in name.scripts)
        return 1 if letter in ("I", "1") else 0 if letter == "0" else _any(letter, name.name.accents, *scripts)
    match node:
        case tree.Number(text):
            return float(text)
        case tree.Bracket(_, (body,)) | tree.Transpose(body) | tree.Prime(body) | tree.Sized(body):
            return _value(body, values)
        case tree.Norm(body) | tree.Bars(body):
            return abs(_value(body, values))
        case tree.Signed("-", body):
            return -_value(body, values)
        case tree.Addition(terms) if tree.Dots() not in terms:
            return sum(_value(x, values) for x in terms)
        case tree.Product() | tree.Times() | tree.Inner():
            return _product(node.parts, values)
        case tree.Quotient(top, bottom):
            return _value(top, values) / _value(bottom, values)
        case tree.Power(tree.Name("e"), exponent):
            return cmath.exp(_value(exponent, values))
        case tree.Power(base, exponent):
            return _value(base, values) ** _value(exponent, values)
        case tree.Call(function, (argument,)) if function in _FUNCTIONS:
            return _FUNCTIONS[function](_value(argument, values))
        case tree.BigOperator(kind, (index,), body=body) if len(values) < _DEEPEST:
            each = [_value(body, (*values, (index, k + 1))) for k in range(_TERMS)]
            return sum(each) if kind == "sum" else prod(each)
        case tree.Derivative(body, (variable,)) if variable in body.below and len(values) < _DEEPEST:
            at = _value(variable, values)
            up, down = (_value(body, (*values, (variable, at + step))) for step in (_STEP, -_STEP))
            return (up - down) / (2 * _STEP)
    return _any(blank(node), *(_value(x, values) for x in node.parts))


def _product(factors: tuple[tree.Node, ...], values: Values) -> complex:
    """A name before a bracket that a product would not need is a function."""
    found = list[complex]()
    for place, factor in enumerate(factors):
        bracket = under_scripts(factor)
        if place and spelled(factors[place - 1]) and is_plain_argument(bracket):
            value = _any(found.pop(), *(_value(x, values) for x in bracket.parts))
            found.append(_value(factor, (*values, (bracket, value))))
        else:
            found.append(_value(factor, values))
    return prod(found)


def _any(*traits: object) -> complex:
    """A number between 1/2 and 3/2 that depends on these alone."""
    rounded = (f"{abs(x):.5f}{complex(x).real > 0}" if isinstance(x, int | float | complex) else x for x in traits)
    return 0.5 + crc32(repr(tuple(rounded)).encode()) / 2**32
