"""The hypotheses that authors leave unsaid: those that the letters suggest, and those that are merely possible."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import combinations

from ..kernel.theorem import Theorem
from ..logic.prover import prove
from ..terms import terms as t
from .customs import Hypothesis, looks, written_terms
from .noises import of_moments
from .questions import Question
from .spectra import of_spectra

_BLOCK = re.compile(r"(?<=_\{)(\w)(,?)(\w)(?=\}$)")
"""The two labels of a block, such as Σ₁₂."""
_SIZES = "dDpMKkmnN"


def _dot(a: t.Term, b: t.Term) -> t.Term:
    return t.Multiply(a if a.shape[0] == 1 else t.Transposed(a), b if b.shape[1] == 1 else t.Transposed(b))


def unsaid(
    question: Question, obscure: Collection[str] = (), denied: Collection[tuple[str, str]] = ()
) -> list[Hypothesis]:
    """About the symbols that have no definition, those of the claim first."""
    parts = list(t.subterms(question.claim, *question.hypotheses))
    members = list(dict.fromkeys(x for x in parts if isinstance(x, t.Ref) and not x.symbol.definition))
    particular = [ref for ref in members if not any(isinstance(i, t.Variable) for i in ref.indices)]
    families = {ref.symbol: ref for ref in members if len(ref.indices) == 1 and ref not in particular}
    vectors = [ref for ref in particular if ref.shape.count(1) == 1 and not ref.symbol.random]
    matrices = [ref for ref in particular if 1 not in ref.shape]
    moved = any(isinstance(part, t.At | t.Derivative) for part in t.subterms(question.claim))
    found = [
        *(x for m in matrices for x in _of_a_matrix(m, parts)),
        *(
            Hypothesis("identity", m, "the identity", m, t.Identity(m.shape[0]), True)
            for m in members
            if _is_the_identity(m, parts)
        ),
        *(Hypothesis("unit", v, "a unit vector", _dot(v, v), t.ONE, looks(v, "unit")) for v in vectors),
        *(x for ref in families.values() for x in _of_a_family(ref, parts)),
        *(
            Hypothesis("orthonormal", a, "an orthogonal pair", _dot(a, b), t.ZERO, _are_axes(a, b), _are_alike(a, b))
            for a, b in combinations(vectors, 2)
            if set(a.shape) == set(b.shape)
        ),
        *of_moments(question, members),
        *(
            Hypothesis("no mean", x, "centred data", x, t.filled(x.shape))
            for x in particular
            if looks(x, "mean") and not moved and x not in written_terms(question.claim.right)
        ),
        *(
            Hypothesis("symmetric", a, "mirrored blocks", a, b.T, looks(a, "symmetric"))
            for a, b in combinations(particular, 2)
            if a.shape == b.shape[::-1] and _BLOCK.sub(r"\3\2\1", a.symbol.name) == b.symbol.name != a.symbol.name
        ),
        *(
            Hypothesis("positive", x, "a standard deviation", t.ZERO, x, True, sign="≤")
            for x in particular
            if x.symbol.name.startswith(r"\sigma") and x.shape == t.SCALAR and (x**2) ** t.HALF in parts
        ),
        *_totals(particular),
        *of_spectra(question),
        *_sizes(question, particular),
        *(x for ref in members if ref.symbol.name in obscure for x in _of_an_oddity(ref)),
    ]
    known = {fact.relation for fact in question.facts}
    barred = {name for name, tag in denied if tag == "any"}
    found = [x for x in found if barred.isdisjoint(symbol.name for symbol in t.symbols(x.left))]
    return [
        x
        for x in found
        if (x.about.symbol.name, x.tag) not in denied and t.Relation(x.sign, x.left, x.right) not in known
    ]


def _of_a_matrix(m: t.Ref, parts: list[t.Term]) -> Iterator[Hypothesis]:
    rows, columns = m.shape
    # The V of (y - Xβ)ᵀ V⁻¹ (y - Xβ) is a covariance, and that of V Λ V⁻¹ is none.
    uses = Counter[t.Term](x for x in parts if x == m or (isinstance(x, t.Raised | t.Transposed) and x.body == m))
    weight = looks(m, "weight") and not uses[m.T] and uses[m**-1] > uses[m] / 2
    if rows == columns:
        usual, likely = looks(m, "symmetric") or weight, not looks(m, "oblong")
        yield Hypothesis("symmetric", m, f"{m.symbol.name} is symmetric", m, t.Transposed(m), usual, likely)
    inner, outer = t.Multiply(t.Transposed(m), m), t.Multiply(m, t.Transposed(m))
    if rows == columns and looks(m, "projector"):
        yield Hypothesis("idempotent", m, f"{m.symbol.name} is idempotent", m * m, m)
    likely = looks(m, "diagonal") or not (looks(m, "symmetric") or looks(m, "data"))
    usual = looks(m, "orthonormal") and not weight and not _is_the_identity(m, parts)
    yield Hypothesis("orthonormal", m, "orthonormal columns", inner, t.Identity(columns), usual, likely and not weight)
    if rows != columns and inner not in parts:
        yield Hypothesis("rows", m, "orthonormal rows", outer, t.Identity(rows), likely=looks(m, "rows"))
    if looks(m, "diagonal") and rows == columns and any(isinstance(x, t.Entry) and x.body == m for x in parts):
        i, j = t.Variable("i", rows), t.Variable("j", rows)
        off = t.Multiply(t.minus(t.ONE, t.Indicator("=", i, j)), t.Entry(m, i, j))
        yield Hypothesis("diagonal", m, "a diagonal matrix", off, t.ZERO, True)
    if looks(m, "data") or any(isinstance(part, t.Build) and part.body == t.ONE for part in parts):
        for turned in t.Transposed(m), m:
            total = t.Multiply(turned, t.filled((turned.shape[1], 1), t.ONE))
            yield Hypothesis("centred", m, "centred data", total, t.filled(total.shape))


def _is_the_identity(m: t.Ref, parts: list[t.Term]) -> bool:
    """Japanese and Chinese books write it E. A matrix of errors or of eigenvectors is transposed sooner or later."""
    named = m.symbol.name.partition("_")[0] in ("E", r"\mathbf{E}")
    return named and m.shape[0] == m.shape[1] != 1 and m.T not in parts


def _of_a_family(ref: t.Ref, parts: list[t.Term]) -> Iterator[Hypothesis]:
    symbol, i, j = ref.symbol, t.Variable("i", None), t.Variable("j", None)
    sums = (x for x in parts if isinstance(x, t.Sum) and t.Ref(symbol, (x.variable,)) in t.subterms(x.body))
    if over := next(sums, None):
        total = t.Sum(over.variable, t.Ref(symbol, (over.variable,)))
        yield Hypothesis("centred", ref, "centred data", total, t.filled(symbol.shape))
    if symbol.random and symbol.shape[1] == 1 and over:
        a, b = (x - t.Expectation(x) for x in (t.Ref(symbol, (i,)), t.Ref(symbol, (j,))))
        apart = t.minus(t.ONE, t.Indicator("=", i, j)) * t.Expectation(
            a * t.Transposed(b) if a.shape[0] != 1 else a * b
        )
        yield Hypothesis("uncorrelated", ref, "uncorrelated variables", apart, t.filled(apart.shape))
    if symbol.shape.count(1) == 1:
        a, b = t.Ref(symbol, (i,)), t.Ref(symbol, (j,))
        yield Hypothesis("unit", ref, "unit vectors", _dot(a, a), t.ONE)
        yield Hypothesis(
            "orthonormal", ref, "orthonormal vectors", _dot(a, b), t.Indicator("=", i, j), looks(ref, "unit")
        )


def _sizes(question: Question, members: list[t.Ref]) -> Iterator[Hypothesis]:
    """Beside a trace, a determinant or a vector of ones, a letter such as d is likely the size that is not given."""
    parts = list(t.subterms(question.claim))
    bodies = [x.body for x in parts if isinstance(x, t.Function) and x.name in ("tr", "det")]
    bodies += (x for x in parts if isinstance(x, t.Build) and x.body == t.ONE)
    sizes = {x for body in bodies if isinstance(x := body.shape[0], str)} - question.reading.vocabulary.sizes.letters
    letters = [x for name in _SIZES for x in members if x.symbol.name == name and x.shape == t.SCALAR]
    if letters and len(sizes) == 1:
        yield Hypothesis("size", letters[0], "a size", letters[0], t.Count(sizes.pop()), True)


def _totals(members: list[t.Ref]) -> Iterator[Hypothesis]:
    named = {x.symbol.name: x for x in members if x.shape == t.SCALAR}
    for total in (named[letter] for letter in "nN" if letter in named):
        parts = [x for name, x in named.items() if re.fullmatch(rf"{total.symbol.name}_\{{?\d\}}?", name)]
        yield from [Hypothesis("size", total, "a size", total, t.Add(tuple(parts)), True)] * (len(parts) > 1)


def _of_an_oddity(x: t.Ref) -> Iterator[Hypothesis]:
    """What a description that was not understood may have said."""
    if x.shape[0] == x.shape[1]:
        name = x.symbol.name
        yield Hypothesis("idempotent", x, f"{name} is idempotent", t.Multiply(x, x), x)
        yield Hypothesis(
            "",
            x,
            f"{name} is its own inverse",
            t.Multiply(x, x),
            t.ONE if x.shape == t.SCALAR else t.Identity(x.shape[0]),
        )
        if x.shape != t.SCALAR and not looks(x, "symmetric"):
            yield Hypothesis("skew", x, f"{name} is skew-symmetric", t.Transposed(x), t.Multiply(t.MINUS_ONE, x))


def _are_alike(a: t.Ref, b: t.Ref) -> bool:
    return looks(a, "unit") == looks(b, "unit") and not looks(b, "mean")


def _are_axes(a: t.Ref, b: t.Ref) -> bool:
    """Such as u_1 and u_2."""
    return looks(a, "unit") and a.symbol.name.partition("_")[0] == b.symbol.name.partition("_")[0]


def restates(fact: t.Relation, claim: t.Relation) -> bool:
    """A hypothesis that is the claim itself explains nothing."""

    def same(a: t.Term, b: t.Term) -> bool:
        return a.shape == b.shape and isinstance(prove([], t.Relation("=", a, b), 0), Theorem)

    if any(
        isinstance(part, t.Derivative | t.Optimum) or getattr(part, "name", "") == "tr" for part in t.subterms(claim)
    ):
        return False
    sides = claim.left, claim.right
    roots = [side.body for side in sides if isinstance(side, t.Function) and side.name == "norm"]
    unit = fact.right == t.ONE and t.ONE in sides and any(root in t.children(fact.left) for root in roots)
    return unit or any(same(fact.left, a) and same(fact.right, b) for a, b in (sides, sides[::-1]))
