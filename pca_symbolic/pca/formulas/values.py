"""The results of a case: as formulas and, where there is no parameter, as numbers with certified digits."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import sympy
from flint import arb, ctx

from ...errors import InputError
from ...numbers import reals
from ...numbers.algebraic import Number
from ...numbers.forms import ClosedForm
from ...numbers.surds import ZERO, Exact, as_fmpq
from ..symbolic import as_sympy
from .limits import UnsolvedError
from .quantities import Quantity
from .radicals import square_root, value_at
from .spectra import Eigenvalue
from .writing import Writer, latex


@dataclass(frozen=True)
class Term:
    """``top / (over √under)``, in which the ring's unknown is this eigenvalue."""

    top: Quantity
    over: Quantity | None = None
    under: Quantity | None = None
    at: Eigenvalue | None = None

    @cached_property
    def quantity(self) -> Quantity | None:
        """If it is a number that needs no new root under a root."""
        if not self.top:
            return self.top
        if any(x and x.variables for x in (self.top, self.over, self.under)):
            return None
        with suppress(ZeroDivisionError, UnsolvedError):
            root = square_root(self.under or self.top.ring.one)
            if not any(x.radicand.roots for x in root.roots - (self.under or root).roots):
                return self.top / root / (self.over or 1)
        return None

    @property
    def real(self) -> reals.Real:
        point = self.at.point if self.at else {}
        top, over, under = (
            value_at(x, point) if x is not None else Fraction(1) for x in (self.top, self.over, self.under)
        )
        return top / over / reals.sqrt(under)

    def written(self, writer: Writer) -> Any:
        top, over, under = (writer.expanded(x) if x is not None else 1 for x in (self.top, self.over, self.under))
        value = top / over / sympy.sqrt(under)
        return value.xreplace({writer.symbols[-1]: as_sympy(self.at.root)}) if self.at and self.at.root else value


@dataclass(frozen=True)
class _Written(ClosedForm):
    expression: Any = None

    @property
    def nested(self) -> bool:
        return any(power.base.has(sympy.Pow) for power in self.expression.atoms(sympy.Pow))

    def latex(self) -> str:
        return latex(self.expression)

    def source(self) -> str:
        return str(self.expression)


@contextmanager
def _settled() -> Iterator[None]:
    try:
        yield
    except (reals.UndecidedError, UnsolvedError):
        raise InputError("a result cannot be rounded with certainty. Round the square roots to decimals.") from None


class Value(Number):
    """A sum of terms with no parameter."""

    def __init__(self, writer: Writer, *terms: Term) -> None:
        self._writer, self._rest = writer, [term for term in terms if term.quantity is None]
        self._plain = sum((term.quantity for term in terms if term.quantity), terms[0].top.ring.zero)

    @cached_property
    def _real(self) -> reals.Real:
        return reals.total([value_at(self._plain, {}), *(term.real for term in self._rest)])

    def ball(self, bits: int) -> arb:
        with _settled(), ctx.workprec(bits):
            return arb(as_fmpq(self._real)) if isinstance(self._real, Fraction) else self._real.ball(bits)

    def equals(self, value: Fraction) -> bool:
        with _settled():
            return not reals.sign(self._real - value)

    @property
    def surd(self) -> Exact:
        if self._rest or self._plain.roots:
            return None
        return self._plain.leading if self._plain else ZERO

    @cached_property
    def expression(self) -> Any:
        if self._rest and not self.compare():
            return sympy.Integer(0)
        return sympy.Add(self._writer.expanded(self._plain), *(term.written(self._writer) for term in self._rest))

    @cached_property
    def form(self) -> ClosedForm | None:
        return None if any(x.at and x.at.root for x in self._rest) else _Written(None, None, self.expression)


def numbers(writer: Writer, quantities: Iterable[Quantity]) -> Sequence[Value]:
    return [Value(writer, Term(quantity)) for quantity in quantities]
