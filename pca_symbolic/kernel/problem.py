"""Facts and a claim, as statements about normal forms."""

from collections.abc import Sequence

from ..terms import terms as t
from .atoms import Statement
from .functions import Functions
from .lowering import Scope, fixed, require
from .polynomials import DELTA, Polynomial

_REGULAR = "nonzero", "invertible"


def _order(fact: t.Relation) -> tuple[str, str] | None:
    match fact:
        case t.Relation(_, t.Count(int() | str() as a), t.Count(int() | str() as b)):
            return fixed(a), fixed(b)
    return None


def _symmetric(fact: t.Relation) -> t.Symbol | None:
    for left, right in (fact.left, fact.right), (fact.right, fact.left):
        if isinstance(left, t.Ref) and not left.indices and not left.symbol.definition and 1 not in left.shape:
            zero = isinstance(right, t.Build) and right.body == t.ZERO
            if (fact.sign == "=" and right == left.T) or (fact.sign in ("⪯", "≺") and zero):
                return left.symbol
    return None


def _indexed(term: t.Term) -> bool:
    return any(isinstance(x, t.Entry | t.Count) or (isinstance(x, t.Ref) and x.indices) for x in t.subterms(term))


class Problem(Functions):
    """With `expand`, axes of a small numeric size are written out entry by entry."""

    def __init__(self, facts: Sequence[t.Relation], claim: t.Relation, expand: bool, most: int = 0) -> None:
        parts = list(t.subterms(claim, *facts))
        orders = [pair for fact in facts if fact.sign in ("≤", "<") and (pair := _order(fact))]
        super().__init__(orders, [x for x in map(_symmetric, facts) if x], expand)
        self.most = most
        self.built_in = [fact for fact in facts if _order(fact) or _symmetric(fact) in self.symmetric]
        """The facts that shape the normal form, so that no step cites them."""
        self.determinants = claim.sign == "≺" or any(isinstance(x, t.Function) and x.name == "det" for x in parts)
        self.goals = self.statements(claim)
        reported = dict(self.conditions)
        strict = claim.sign in ("≠", "<", "≺")
        self.extra = [condition for condition, written in reported.items() if strict and not written]
        """Conditions that only the kernel needs, and that may carry the proof: aⁿ⁻¹ is defined at 0, and is 0 there."""
        self.sources: dict[Statement, t.Relation | None] = dict.fromkeys(self.known)
        for fact in facts:
            self.conditions.clear()
            self.assume(fact)
            # A fact vouches that it is defined, but not at the indices that a guard leaves out, and not for what only
            # the kernel needs: a singular matrix's determinant has a derivative too.
            guarded = self.conditions and any(isinstance(part, t.Indicator) for part in t.subterms(fact))
            reported |= {
                c: True for c, written in self.conditions.items() if not written or (guarded and _indexed(c[1]))
            }
            self.extra += (c for c, written in self.conditions.items() if not written and c[0] in _REGULAR)
            rows, columns = fact.left.shape
            if self.determinants and fact.sign == "=" and rows == columns != 1 and not expand:
                self.assume(t.Relation("=", t.Function("det", fact.left), t.Function("det", fact.right)))
            self.sources |= dict.fromkeys(list(self.known)[len(self.sources) :], fact)
        self.side_conditions, self.stated = tuple(reported), True

    def forget(self, kept: int) -> None:
        """Go back to knowing only so many statements."""
        while len(self.known) > kept:
            self.known.popitem()

    def statements(self, relation: t.Relation) -> list[Statement]:
        require(relation.left.shape == relation.right.shape)
        gap, sign = relation.right - relation.left, relation.sign
        rows, columns = gap.shape
        if sign == "=":
            places = [(i, j) for i in self.positions(rows, "r") for j in self.positions(columns, "c")]
            return [Statement.of("=", self._at(gap, i, j)) for i, j in places]
        if gap.shape == t.SCALAR:
            kind = {"≠": "nonzero", "≤": "nonnegative", "⪯": "nonnegative", "<": "positive", "≺": "positive"}[sign]
            return self.obligations(kind, gap, Scope())
        if sign == "≠":
            return [Statement.of("≠", self.squared_norm(gap, Scope()))]
        require(sign in ("⪯", "≺"))
        kinds = ["semi-definite", "invertible"][: 1 + (sign == "≺")]
        return [statement for kind in kinds for statement in self._still_needed(kind, _gap(relation))]

    def _still_needed(self, kind: str, matrix: t.Term) -> list[Statement]:
        granted = self.grant(kind, matrix, Scope())
        return [granted] if self.stated and granted in self.known else self.obligations(kind, matrix, Scope())

    def _at(self, term: t.Term, i: str, j: str) -> Polynomial:
        """An entry at the row and column variables, which matrix atoms use too, and so must not see free."""
        apart = {f"own{index}": index for index in (i, j) if ":" in index}
        i, j = (f"own{index}" if ":" in index else index for index in (i, j))
        return self.at(self.entry(term, i, j), apart)

    def assume(self, fact: t.Relation) -> None:
        if fact.sign in ("⪯", "≺") and fact.left.shape != t.SCALAR:
            require(fact.left.shape == fact.right.shape)
            self._assume_definite(_gap(fact), strictly=fact.sign == "≺")
            return
        self.known.update(dict.fromkeys(self.statements(fact)))
        if fact.sign in ("≠", "<"):
            if pair := _order(fact):
                self.know("=", self.factor(DELTA, *pair))
            for side, other in (fact.left, fact.right), (fact.right, fact.left):
                if isinstance(side, t.Function) and side.name == "det" and other == t.ZERO:
                    axes = (self.positions(side.body.shape[0], name)[0] for name in ("ownr", "ownc"))
                    self._inverse(side.body, next(axes), next(axes), Scope())

    def _assume_definite(self, matrix: t.Term, strictly: bool) -> None:
        self.known.update(dict.fromkeys(self.obligations("symmetric", matrix, Scope())))
        self.known[self.grant("semi-definite", matrix, Scope())] = None
        self.atom("gram", *self.square(matrix, Scope()))
        if strictly:
            self.known[self.grant("invertible", matrix, Scope())] = None
            self.inverse(*self.square(matrix, Scope()))
        if self.determinants:
            determinant = self._determinant(matrix, Scope())
            self.know("≥", determinant)
            if strictly:
                self.know("≠", determinant)
                self.factorised(determinant)


def _gap(relation: t.Relation) -> t.Term:
    """Without a zero in it, which would hide a product from the determinant."""
    zero = isinstance(relation.left, t.Build) and relation.left.body == t.ZERO
    return relation.right if zero else relation.right - relation.left
