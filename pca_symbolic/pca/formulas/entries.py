"""Typed formulas and SymPy expressions to quantities, and `--given` to conditions. No text is evaluated."""

import keyword
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import reduce
from itertools import pairwise, product
from typing import Any

import sympy

from ...errors import InputError
from ...numbers.surds import as_fraction
from ...numbers.typed.formulas import Formula
from ...numbers.typed.limits import MAX_BITS, MAX_EXPONENT, MAX_NUMBER_LENGTH
from ...numbers.typed.parameters import GREEK, names_in, read_formula
from ...numbers.typed.rationals import NumberError, decimal_marks, parse_number
from ...numbers.typed.second_reading import confirm
from ...numbers.typed.tokens import UnreadError, plain
from ...tables.grid import listed, quoted
from ...tables.memory import cell_text
from .limits import MAX_DEGREE, MAX_PARAMETERS, UnsolvedError
from .quantities import Quantity, Ring
from .radicals import sign_at, square_root
from .signs import ANY, NEGATIVE, NONNEGATIVE, NONZERO, POSITIVE, ZERO, Condition, defined

_RELATIONS = {
    r"<=|≤|≦|\\le(?:q|qq|qslant)?": ANY - POSITIVE,
    r">=|≥|≧|\\ge(?:q|qq|qslant)?": NONNEGATIVE,
    r"!=|≠|\\neq?|\\not *=": NONZERO,
    r"<|\\lt": NEGATIVE,
    r">|\\gt": POSITIVE,
    "==?": ZERO,
}
_RELATION = re.compile(rf"({'|'.join(_RELATIONS)})(?<![a-z](?=[a-z]))")
_INTERVAL = re.compile(r"([^,<>=]+?) *(?:\\in(?![a-z])|∈) *([(\[])([^,]+),([^,]+)([)\]])")
_LAYOUT = re.compile(r"\$|\\[,;! ]|\\left(?![a-z])|\\right(?![a-z])")
_AND = re.compile(r"\\text\{ *and *\}|\band\b|\\land|\\wedge|\\q?quad|[;&、]|,(?![^{]*\})")
_MAGNITUDE = re.compile(r"(?:\||\\lvert)([^|]+?)(?:\||\\rvert)|[aA]bs\(([^()]+)\)")
_ASSUMPTIONS = {"positive": POSITIVE, "negative": NEGATIVE, "zero": ZERO, "nonzero": NONZERO}
_ASSUMPTIONS |= {"nonnegative": NONNEGATIVE, "nonpositive": ANY - POSITIVE}
_CAUSES = {
    "word": "is not a number, and {text} is no parameter. A parameter is one Latin or Greek letter, as in rho or s_1; "
    "write a product as a*b",
    "no-parameter": "has {text}, which is not a parameter of the matrix",
    "letter": "is not a number. Only a matrix given with --covariance may hold parameters",
    "not-real": "divides by zero, or takes the root of a negative number",
    "division": "could be read in two ways. Put brackets around the divisor, or a * after it",
    "mixed-number": "could be a mixed number or a product. Write it as one fraction",
    "power": "has an exponent that is neither a whole number nor a half",
    "too-large": f"is past a limit: degree {MAX_DEGREE} in the parameters, or {MAX_BITS} bits in a number",
    "too-long": f"is too long. The limit is {MAX_NUMBER_LENGTH} characters",
    "root-below": "divides by a sum that holds the root of a parameter. Clear that root from the denominator",
    "readers-differ": "could be read in two ways. Add brackets",
}
_UNREAD = "is not a number or a formula that I can read. Use numbers, parameters, + - * / ^, brackets and square roots"


@contextmanager
def _reading(place: str, value: object) -> Iterator[None]:
    try:
        yield
    except (UnreadError, UnsolvedError, ZeroDivisionError, ValueError) as error:
        reason = "too-large" if isinstance(error, UnsolvedError) else getattr(error, "reason", "not-real")
        cause = _CAUSES.get(reason, _UNREAD)
        cause = cause.format(text=quoted(getattr(error, "text", "")))
        raise InputError(f"{place}: {quoted(str(value))} {cause}.") from None


def _key(name: str) -> str:
    """s1 and s_{1} are one parameter."""
    spelt = name if re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) else next(iter(names_in(name)), name)
    return re.sub("_(?=[0-9])", "", spelt.replace("lamda", "lambda"))


class Reader:
    def __init__(self, source: str, values: Iterable[Any]) -> None:
        """The values, text or SymPy, are those whose letters are the parameters."""
        own: dict[str, Any] = {}
        for value in values:
            with suppress(UnreadError):
                for symbol in map(_symbol, names_in(value)) if isinstance(value, str) else value.free_symbols:
                    known = own.setdefault(_key(_checked(source, symbol, typed=isinstance(value, str))), symbol)
                    if known != symbol and not isinstance(value, str):
                        raise InputError(f"{source}: two different symbols are called {symbol}. Use one of them.")
        if len(own) > MAX_PARAMETERS:
            raise InputError(f"{source}: {len(own)} parameters, and the limit is {MAX_PARAMETERS}. Give some a value.")
        self._keys = sorted(own)
        self.own = [own[key] for key in self._keys]
        """The user's symbols, with their assumptions."""
        self.symbols = [
            _symbol(x.name if x.name.isascii() and x.name.isidentifier() else _key(x.name)) for x in self.own
        ]
        self.ring = Ring(len(own))
        self.needs: list[Condition] = []
        """What the formulas read so far need, to be real and finite."""

    def __contains__(self, name: object) -> bool:
        return _key(str(name)) in self._keys

    @property
    def assumed(self) -> list[Condition]:
        pairs = product(enumerate(self.own), _ASSUMPTIONS.items())
        return [Condition(self.ring.variable(k), signs) for (k, x), (name, signs) in pairs if getattr(x, f"is_{name}")]

    def entry(self, value: Any, place: str, decimal_mark: str = ".") -> Quantity:
        with _reading(place, value):
            return self._read(value, decimal_mark)

    def _read(self, value: Any, decimal_mark: str = ".") -> Quantity:
        if not isinstance(value, str):
            quantity = self._from_sympy(value)
        else:
            with suppress(NumberError):
                return self.ring.number(parse_number(value, decimal_mark=decimal_mark))
            if decimal_marks(value) or not re.search(r"[^\W\d]|[√\\]", value):
                raise UnreadError("unknown")
            if not self.symbols and names_in(value):
                raise UnreadError("letter")
            formula = read_formula(value, self)
            quantity = self._from_formula(formula)
            if "\\" in value and formula.parts:
                confirm(formula)
        self.needs += defined([quantity])
        return quantity

    def _from_formula(self, formula: Formula) -> Quantity:
        if formula.numeral:
            return self.ring.number(formula.numeral.value)
        if formula.name:
            return self.ring.variable(self._keys.index(_key(formula.name)))
        return self._applied(formula.operation, *map(self._from_formula, formula.parts))

    def _from_sympy(self, value: Any) -> Quantity:
        if value.is_Rational or value.is_Float:
            try:
                return self.ring.number(parse_number(cell_text(value)))
            except NumberError:
                raise UnreadError("too-large") from None
        if value.is_Symbol:
            if value.name not in self:
                raise UnreadError("no-parameter", value.name)
            return self.ring.variable(self._keys.index(_key(value.name)))
        if isinstance(value, sympy.Abs):
            return self._applied("sqrt", self._applied("^", self._from_sympy(*value.args), self.ring.number(2)))
        if operation := "+" * value.is_Add or "*" * value.is_Mul or "^" * value.is_Pow:
            return reduce(lambda a, b: self._applied(operation, a, b), map(self._from_sympy, value.args))
        raise UnreadError("unknown")

    def _applied(self, operation: str, a: Quantity, b: Quantity | None = None) -> Quantity:
        if operation == "sqrt":
            self.needs.append(Condition(a, NONNEGATIVE))
            return square_root(a)
        if b is None:
            return {"neg": -a, "%": a / 100}.get(operation, a)
        if operation == "^":
            return self._power(a, b)
        if operation == "/":
            if len(b.terms) > 1 and any(root.radicand.variables for root in b.roots):
                raise UnreadError("root-below")
            if not b.variables and not sign_at(b, {}):
                raise ZeroDivisionError
            self.needs.append(Condition(b, NONZERO))
        result = {"+": a.__add__, "-": a.__sub__, "*": a.__mul__, "/": a.__truediv__}[operation](b)
        for polynomial in *result.terms.values(), result.denominator:
            if polynomial.total_degree() > MAX_DEGREE or max(c.height_bits() for c in polynomial.coeffs()) > MAX_BITS:
                raise UnreadError("too-large")
        return result

    def _power(self, base: Quantity, power: Quantity) -> Quantity:
        exponent = as_fraction(power.leading) if power else Fraction()
        if power.variables or power.roots or exponent.denominator > 2:
            raise UnreadError("power")
        if abs(exponent) > MAX_EXPONENT:
            raise UnreadError("too-large")
        base = self._applied("sqrt", base) if exponent.denominator == 2 else base
        result = reduce(lambda a, b: self._applied("*", a, b), [base] * abs(exponent.numerator), self.ring.one)
        return self._applied("/", self.ring.one, result) if exponent < 0 else result

    def given(self, statements: Sequence[Any]) -> list[Condition]:
        found: list[Condition] = []
        for statement in statements:
            if not self.symbols:
                raise InputError(f"--given {statement}: there are no parameters. Leave that option out.")
            start = len(self.needs)
            with _reading("--given", statement):
                relations = list(_relations(statement))
                found += [Condition(self._read(a) - self._read(b), signs) for a, signs, b in relations]
            if not relations:
                raise InputError(
                    f"--given {quoted(str(statement))}: I could not read a condition on "
                    f"{listed(list(map(str, self.symbols)))}. Write equations or inequalities, as in 0 < \\rho < 1."
                )
            found, self.needs = found + self.needs[start:], self.needs[:start]
        return found


def _symbol(name: str) -> Any:
    """SymPy's syntax has no room for a name that Python reserves."""
    return sympy.Symbol("lamda" if name == "lambda" else f"{name}_" if keyword.iskeyword(name) else name)


def _checked(source: str, symbol: Any, *, typed: bool) -> str:
    name = str(getattr(symbol, "name", ""))
    with suppress(UnreadError):
        spelt = re.fullmatch(r"[A-Za-z]\w{0,30}", name, re.ASCII) or read_formula(name, names_in(name)).name
        if typed or (spelt and symbol.is_Symbol and symbol.is_real is not False):
            return name
    raise InputError(f"{source}: {quoted(str(symbol))} is no real parameter. Use a name such as rho or s_1.")


def _relations(statement: Any) -> Iterator[tuple[Any, frozenset[int], Any]]:
    """Nothing, unless the whole statement is relations."""
    if statement is sympy.true or statement is True:
        yield "0", ZERO, "0"
    elif statement is sympy.false or statement is False:
        yield "1", ZERO, "0"
    elif isinstance(statement, str):
        yield from _typed_relations(statement)
    elif isinstance(statement, sympy.Basic):
        parts = sympy.And.make_args(statement)
        if all(x.is_Relational for x in parts):
            yield from ((x.lhs, _signs(x.rel_op), x.rhs) for x in parts)


def _signs(relation: str) -> frozenset[int]:
    return next(signs for pattern, signs in _RELATIONS.items() if re.fullmatch(pattern, relation))


def _typed_relations(text: str) -> list[tuple[str, frozenset[int], str]]:
    def interval(m: re.Match[str]) -> str:
        low, high = "<=" if m[2] == "[" else "<", "<=" if m[5] == "]" else "<"
        return f"{m[1]} {low.replace('<', '>')} {m[3]}, {m[1]} {high} {m[4]}"

    if len(text) > MAX_NUMBER_LENGTH:
        raise UnreadError("too-long")
    text = _MAGNITUDE.sub(lambda m: f"sqrt(({m[1] or m[2]})^2)", _INTERVAL.sub(interval, _LAYOUT.sub(" ", plain(text))))
    found, waiting = [], []
    for part in filter(str.strip, _AND.split(text)):
        first, *rest = (piece.strip() for piece in _RELATION.split(part))
        # In "a, b > 0" the relation is said of both.
        waiting.append(first)
        if rest:
            chain = list(zip(pairwise([first, *rest[1::2]]), map(_signs, rest[::2]), strict=True))
            if len(waiting) > 1 and len(chain) > 1:
                return []
            found += [(each, chain[0][1], rest[1]) for each in waiting[:-1]]
            found += [(a, signs, b) for (a, b), signs in chain]
            waiting = []
    unbounded = {(r"\infty", -1), ("∞", -1), (r"-\infty", 1), ("-∞", 1)}
    return [] if waiting else [x for x in found if not any((x[2].lstrip("+"), s) in unbounded for s in x[1])]


def spelt(name: str) -> tuple[str, str]:
    """A parameter's name in LaTeX, and in plain letters."""
    match = re.fullmatch(r"([A-Za-z]+)_?(\w*)", name.replace("lamda", "lambda"), re.ASCII)
    assert match
    base, index = match[1], match[2].replace("_", ",")
    latex = f"\\{base}" if base in GREEK else base if len(base) == 1 else rf"\mathit{{{base}}}"
    return latex + f"_{{{index}}}" * bool(index), GREEK.get(base, base) + index.translate(_LOWERED)


_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
