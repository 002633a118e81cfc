"""Each step of a derivation again, with the user's own numbers."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any

import numpy
from flint import arb, ctx

from ..evaluate import matrices
from ..evaluate.evaluation import Scope, World
from ..evaluate.limits import PRECISION, Budget, Undefined
from ..evaluate.numbers import ball
from ..evaluate.survey import Contents, Survey
from ..latex import tree
from ..latex.terms import index_latex
from ..numbers.algebraic import Exactly, Number
from ..numbers.decimals import Rounded, round_ends
from ..numbers.surds import expanded
from ..report.catalogue import Catalogue
from ..report.document import Block, Display, Math, Paragraph
from ..report.numerals import Numerals, scientific
from ..terms import terms as t
from .floats import Floats
from .notation import Notation
from .quantities import Quantities
from .script import Example, Fresh, Item, Line

_MOST_SHOWN = 6
_FLOAT_TOLERANCE = 1e-8
_UNLIMITED = 10**12


@dataclass(frozen=True)
class _Enclosed(Number):
    """Known only as a narrow ball, so it is never shown with an equals sign."""

    enclosure: arb
    form = None

    def ball(self, bits: int) -> arb:
        return self.enclosure

    def equals(self, value: Fraction) -> bool:
        return False

    def rounded(self, digits: int) -> Rounded:
        # A ball this narrow straddles a boundary only at zero or at a tie, where either neighbour is as near.
        ends = round_ends(self.enclosure, digits)
        return Rounded(0, 0) if self.enclosure.contains(0) else max(ends, key=lambda end: abs(end.value))


def _number(value: Any) -> Number:
    terms = [] if isinstance(value, arb) else expanded(value)
    if isinstance(value, arb) or any(nested for _, _, nested in terms):
        return _Enclosed(ball(value))
    return Exactly(value)


class Illustrator:
    """Called with each item of one derivation in turn, and then with None."""

    def __init__(self, quantities: Quantities, notation: Notation, say: Catalogue) -> None:
        self._quantities, self._notation, self._say = quantities, notation, say
        self._numerals = Numerals(quantities.digits)
        self._roles: dict[str, str] = {}
        self._shown: dict[str, str] = {}
        self._difference, self._unmet = 0.0, False

    def __call__(self, item: Item | None) -> Iterator[Block]:
        with ctx.workprec(PRECISION), numpy.errstate(all="ignore"):
            found = list(self._blocks(item))
        yield from found

    def _blocks(self, item: Item | None) -> Iterator[Block]:
        if item is None:
            key = "example-float" if self._difference <= _FLOAT_TOLERANCE else "example-off"
            yield self._say.paragraph(key, difference=scientific(self._difference))
        elif isinstance(item, Fresh):
            self._roles, self._unmet = {}, False
        elif isinstance(item, Example):
            self._roles |= item.roles
            yield from [Paragraph(item.note)] if item.note else []
        elif isinstance(item, Line) and self._roles and not self._unmet:
            try:
                yield from self._line(item)
            except Undefined:
                # A proved line holds, but an enclosure cannot show that a pivot is zero.
                self._unmet = item.role != "proved"
                yield from [self._say.paragraph("example-not-met")] * self._unmet

    def _role(self, symbol: t.Symbol) -> str:
        return self._roles[symbol.name + " family" * bool(symbol.indices)]

    def _members(self, arrays: dict[str, Any], symbols: list[t.Symbol]) -> dict[tuple[t.Symbol, tuple[int, ...]], Any]:
        members: dict[tuple[t.Symbol, tuple[int, ...]], Any] = {}
        for symbol in symbols:
            array = arrays[self._role(symbol)]
            array = array.T if self._role(symbol) == "centred" and self._notation.columns else array
            for place, member in [((k,), x) for k, x in enumerate(array, 1)] if symbol.indices else [((), array)]:
                member = numpy.array(member, array.dtype)
                members[symbol, place] = member if member.ndim == 2 else member.reshape(-1, 1)
        return members

    def _letters(self) -> dict[str, int]:
        sizes, renamed = self._quantities.sizes, self._notation.symbols
        own = {
            renamed.get(tree.Name(x), tree.Name(x)).letter: sizes[role]
            for x, role in (("n", "samples"), ("p", "variables"))
        }
        return own | {name: sizes[role] for name, role in self._roles.items() if role in sizes}

    def _line(self, line: Line) -> Iterator[Block]:
        letters, values, binding = self._letters(), [], dict[t.Variable, int]()
        for relation in line.relations:
            free = [symbol for symbol in t.symbols(relation) if symbol.definition is None]
            survey = Survey([Contents(relation)])
            cells = self._members(self._quantities.exact, free).items()
            exact = {(*key, 0): matrices.matrix(x.shape[0], x.shape[1], list(x.flat)) for key, x in cells}
            scope = Scope(World(survey, letters, Budget(_UNLIMITED)), exact)
            binding = _first_case(relation, scope)
            if scope.holds(relation, binding) is False:
                raise Undefined("the data do not meet a hypothesis")
            floats = Floats(self._members(self._quantities.floats, free), dict(letters.items())).at(binding)
            sides = [(scope.value(side, binding), floats(side)) for side in (relation.left, relation.right)]
            for certain, rough in sides:
                middles = numpy.array([[float(ball(x)) for x in row] for row in certain.tolist()])
                scale = max(abs(middles).max(), float(self._quantities.analysis.total_variance))
                self._difference = max(
                    self._difference, float(numpy.nan_to_num(abs(middles - rough).max() / scale, nan=1))
                )
            values.append([certain for certain, _ in sides])
            yield from self._new_symbols(free, scope)
        if line.role in ("proved", "definition"):
            yield from self._values(line, values, binding)

    def _new_symbols(self, symbols: list[t.Symbol], scope: Scope) -> Iterator[Block]:
        rows = []
        for symbol in symbols:
            name = symbol.name + " family" * bool(symbol.indices)
            if self._shown.get(name) != self._role(symbol):
                self._shown[name] = self._role(symbol)
                cells = [(place, x) for (other, place, _), x in scope.values.items() if other is symbol]
                shown = [
                    (f"{symbol.name}_{{{place[0]}}}" if place else symbol.name, self._stated(x)) for place, x in cells
                ]
                parts = [f"{name} {value}" for name, value in shown if value]
                rows += ["&" + r", \quad ".join(parts[:5] + [r"\dots"] * (len(parts) > 5))] if parts else []
        if rows:
            yield self._say.paragraph("example-values")
            yield Display(tuple(rows))

    def _stated(self, value: Any) -> str:
        """Empty if it is too large to print."""
        if max(value.nrows(), value.ncols()) > _MOST_SHOWN:
            return ""
        numbers = [list(map(_number, row)) for row in value.tolist()]
        if len(numbers) == len(numbers[0]) == 1:
            return self._numerals.fully(numbers[0][0])
        return self._numerals.matrix(numbers).stated

    def _values(self, line: Line, values: list[list[Any]], binding: dict[t.Variable, int]) -> Iterator[Block]:
        assert line.chain.first is not None
        first = values[0][line.chain.links[0].relation in "≥>"]
        if not self._stated(first):
            key = "example-too-large-equal" if line.role == "proved" else "example-too-large"
            yield self._say.paragraph(key, rows=first.nrows(), columns=first.ncols())
            return
        sides = [(line.chain.first, first)]
        for link, pair in zip(line.chain.links, values, strict=True):
            if (
                line.role == "proved"
                and link.right != tree.Number("0")
                and (link.relation != "=" or link is line.chain.links[-1])
            ):
                sides.append((link.right, pair[link.relation not in "≥>"]))
        rows = [
            f"{self._notation.latex(side)} &{self._stated(value)}"
            for side, value in sides
            if not isinstance(side, tree.Number)
        ]
        at = ", ".join(f"{index_latex(variable)} = {k}" for variable, k in binding.items())
        yield self._say.paragraph("with-data-at", at=Math(at)) if at else self._say.paragraph("with-data")
        yield Display(tuple(rows))


def _first_case(relation: t.Relation, scope: Scope) -> dict[t.Variable, int]:
    """The first values of the free indices that the relation's guards let through."""
    free = t.free_variables(relation)
    guards = []
    side = relation.left
    while (
        isinstance(side, t.Multiply)
        and not t.symbols(side.left)
        and any(isinstance(x, t.Indicator) for x in t.subterms(side.left))
    ):
        guards.append(side.left)
        side = side.right
    for case in product(range(1, 4), repeat=len(free)):
        binding = dict(zip(free, case, strict=True))
        with suppress(Undefined):
            if all(scope.value(guard, binding)[0, 0] != 0 for guard in guards):
                return binding
    raise Undefined("no index meets the conditions")
