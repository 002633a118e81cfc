"""The `given` lines that would meet the needs of a step."""

import re

from ..latex.terms import index_latex, term_latex
from ..terms import terms as t
from .verdicts import Verdict

_HYPOTHESIS = re.compile(r"(?!stationarity)[^:=]*\w: (.*=.*)")
_LAPSED = re.compile(
    r"(?!.*\\(?:sim|partial|nabla|approx)\b)(.*) \(line \d+\), (?!which is not proved|which is reported above).*"
)
"""A distribution cannot be given, and a derivative that is zero holds only at some points."""
_SHAPES = re.compile(r"(?:each of )?(.*) is a (?:scalar|column vector|row vector)")


def givens(verdict: Verdict) -> dict[str, str]:
    """By need, in LaTeX. A line that is not proved is never offered: to assume it would only hide it."""
    unless = verdict.reason.partition(", unless ")[2].split("; ") if verdict.code else []
    found = {}
    for need in *verdict.needs, *unless:
        if match := _HYPOTHESIS.fullmatch(need) or _LAPSED.fullmatch(need):
            found[need] = match[1]
        elif (match := _SHAPES.fullmatch(need)) and (theorem := verdict._theorem):
            symbols = {x.name: x for x in t.symbols(theorem.claim, *theorem.facts)}
            if set(names := match[1].split(", ")) <= symbols.keys():
                found[need] = ", ".join(_declaration(symbols[name]) for name in names)
    return found


def _declaration(symbol: t.Symbol) -> str:
    sizes = r" \times ".join(map(index_latex, symbol.shape[: 1 + (symbol.shape[1] != 1)]))
    power = f"^{{{sizes}}}" * (symbol.shape != t.SCALAR)
    member = t.Ref(symbol, tuple("ijkl"[: len(symbol.indices)]))
    return rf"{term_latex(member)} \in \mathbb{{R}}{power}"
