"""Facts and a claim, as statements about normal forms."""

from collections.abc import Sequence

from ..terms import terms as t
from .atoms import Statement, axes_of
from .lowering import Lowering, Scope, fixed, require
from .polynomials import DELTA, OutOfReach, Polynomial, difference

PROBE = "probe"
"""An arbitrary vector, which no fact mentions."""


def _order(fact: t.Relation) -> tuple[str, str] | None:
    match fact:
        case t.Relation(_, t.Count(int() | str() as a), t.Count(int() | str() as b)):
            return fixed(a), fixed(b)
    return None


def _symmetric(fact: t.Relation) -> t.Symbol | None:
    for left, right in (fact.left, fact.right), (fact.right, fact.left):
        plain = isinstance(left, t.Ref) and not left.indices and not left.symbol.definition and 1 not in left.shape
        if fact.sign == "=" and plain and right == t.Transposed(left):
            return left.symbol  # type: ignore[attr-defined,no-any-return]
    return None


def _indexed(term: t.Term) -> bool:
    return any(isinstance(x, t.Entry | t.Count) or (isinstance(x, t.Ref) and x.indices) for x in t.subterms(term))


class Problem(Lowering):
    """With `expand`, axes of a small numeric size are written out entry by entry."""

    def __init__(self, facts: Sequence[t.Relation], claim: t.Relation, expand: bool) -> None:
        orders = [pair for fact in facts if fact.sign in ("≤", "<") and (pair := _order(fact))]
        super().__init__(orders, list(filter(None, map(_symmetric, facts))), expand)
        self.goals = self.statements(claim)
        reported = dict(self.conditions)
        self.sources: dict[Statement, t.Relation] = {}
        determinants = any(isinstance(x, t.Function) and x.name == "det" for x in t.subterms(claim, *facts))
        for fact in facts:
            self.conditions.clear()
            self._assume(fact)
            # A fact vouches that it is defined, but not at the indices that a guard leaves out, and not that the chain
            # rule applies: a singular matrix's determinant has a derivative too.
            guarded = any(isinstance(part, t.Indicator) for part in t.subterms(fact))
            reported.update({c: None for c in self.conditions if c[0] == "smooth" or (guarded and _indexed(c[1]))})
            rows, columns = fact.left.shape
            if determinants and fact.sign == "=" and rows == columns != 1 and not expand:
                self._assume(t.Relation("=", t.Function("det", fact.left), t.Function("det", fact.right)))
            for statement in self.known:
                self.sources.setdefault(statement, fact)
        self.side_conditions = tuple(reported)

    def statements(self, relation: t.Relation) -> list[Statement]:
        require(relation.left.shape == relation.right.shape)
        gap, sign = t.minus(relation.right, relation.left), relation.sign
        rows, columns = gap.shape
        if sign == "=":
            places = [(i, j) for i in self.positions(rows, "r") for j in self.positions(columns, "c")]
            return [Statement.of("=", self._at(gap, i, j)) for i, j in places]
        if gap.shape == t.SCALAR:
            signs = {"≠": "≠", "≤": "≥", "⪯": "≥", "<": "≥≠", "≺": "≥≠"}[sign]
            value = self.entry(gap)
            return [Statement.of(each, value) for each in signs]
        if sign == "≠":
            return [Statement.of("≠", self.squared_norm(gap, Scope()))]
        if sign != "⪯":
            raise OutOfReach("it does not prove that a matrix is definite")
        matrix, size = self.square(gap, Scope())
        probes = [(PROBE, (axis,), 1) for axis in axes_of(size)]
        form = self.combine(matrix, {}, probes, dict.fromkeys(axes_of(size), size))
        return [Statement.of("=", difference(matrix, self.flipped(matrix, size))), Statement.of("≥", form)]

    def _at(self, term: t.Term, i: str, j: str) -> Polynomial:
        """An entry at the row and column variables, which matrix atoms use too, and so must not see free."""
        apart = {f"own{index}": index for index in (i, j) if ":" in index}
        i, j = (f"own{index}" if ":" in index else index for index in (i, j))
        return self.combine(self.entry(term, i, j), apart, (), {})

    def _assume(self, fact: t.Relation) -> None:
        if fact.sign in ("⪯", "≺") and fact.left.shape != t.SCALAR:
            require(fact.left.shape == fact.right.shape)
            matrix, size = self.square(t.minus(fact.right, fact.left), Scope())
            self.know("=", difference(matrix, self.flipped(matrix, size)))
            self.atom("gram", matrix, size)
            if fact.sign == "≺":
                self.inverse(matrix, size)
            return
        self.known.update(dict.fromkeys(self.statements(fact)))
        if fact.sign in ("≠", "<"):
            if pair := _order(fact):
                self.know("=", self.factor(DELTA, *pair))
            for side, other in (fact.left, fact.right), (fact.right, fact.left):
                if isinstance(side, t.Function) and side.name == "det" and other == t.ZERO:
                    self.entry(t.Raised(side.body, t.MINUS_ONE))
