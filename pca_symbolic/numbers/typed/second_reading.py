"""latex2sympy2 reads each LaTeX number too, and the two readings must agree.

The library takes tens of milliseconds a number, so it is given each pattern once, with stand-ins for the numerals
and the parameters. It never sees a user's own digits or an unbounded power.
"""

import cmath
import operator
import re
from collections.abc import Callable
from functools import lru_cache
from itertools import count

from .formulas import Formula
from .grammar import Blanks, parse
from .tokens import UnreadError, tokens_of

_FRACTION = re.compile(r"-?(?:\\frac\{-?[0-9.]+\}\{[0-9.]+\}|[0-9.]+)")
_OPERATIONS: dict[str, Callable[..., complex]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "neg": operator.neg,
    "group": operator.pos,
    "sqrt": lambda x: cmath.sqrt(complex(x.real, x.imag + 0.0)),
}


def confirm(formula: Formula) -> None:
    # A numeral, or one over another, has no second reading, and loading the library is slow.
    if formula.numeral or _FRACTION.fullmatch(formula.latex):
        return
    stand_ins = (str(k * k + k + 11) for k in count())
    exponents = re.sub(r"\^\{(-?)\(?(-?)[0-9]+\)?\}", r"^{\1\2#}", formula.latex)
    pattern = re.sub(
        r"\^\{(?:[^{}]|\{[^{}]*\})*\}|[0-9.]+|\?", lambda x: x[0] if "^" in x[0] else next(stand_ins), exponents
    )
    if not _agreed(pattern.replace("#", "3")):
        raise UnreadError("readers-differ")


@lru_cache(maxsize=4096)
def _agreed(pattern: str) -> bool:
    from latex2sympy2 import LatexCalculator

    try:
        ours = parse(tokens_of(pattern), Blanks(False, False))
        assert isinstance(ours, Formula)
        value = _float(ours)
        return cmath.isclose(value, complex(LatexCalculator().parse(pattern).evalf()), rel_tol=1e-9)
    except Exception:  # The library's parser and SymPy share no base class for their failures.
        return False


def _float(formula: Formula) -> complex:
    if formula.numeral:
        return float(formula.numeral.value)
    return _OPERATIONS[formula.operation](*map(_float, formula.parts))
