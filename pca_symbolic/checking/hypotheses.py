"""The standard hypotheses that authors leave unsaid."""

from itertools import combinations

from ..latex.terms import relation_latex
from ..syntax import terms as t
from .context import Fact, Question


def _fact(words: str, left: t.Term, right: t.Term) -> Fact:
    relation = t.Relation("=", left, right)
    label = f"{words}: {relation_latex(relation)}"
    return Fact(relation, label, needs=(label,))


def _dot(a: t.Term, b: t.Term) -> t.Term:
    return t.Multiply(a if a.shape[0] == 1 else t.Transposed(a), b if b.shape[1] == 1 else t.Transposed(b))


def standard_hypotheses(question: Question, lenient: bool) -> list[Fact]:
    """About the symbols that have no definition, those of the claim first."""
    parts = list(t.subterms(question.claim, *question.hypotheses))
    members = [part for part in parts if isinstance(part, t.Ref) and not part.symbol.definition]
    members = [ref for ref in members if ref.shape != t.SCALAR or ref.indices or ref.symbol.random]
    particular = [ref for ref in dict.fromkeys(members) if not any(isinstance(i, t.Variable) for i in ref.indices)]
    families = {ref.symbol: ref for ref in members if len(ref.indices) == 1 and isinstance(ref.indices[0], t.Variable)}
    vectors = [ref for ref in particular if ref.shape.count(1) == 1 and not ref.symbol.random]
    matrices = [ref for ref in particular if 1 not in ref.shape]
    found = [_fact(f"{m.symbol.name} is symmetric", m, t.Transposed(m)) for m in matrices if m.shape[0] == m.shape[1]]
    found += [_fact("a unit vector", _dot(v, v), t.ONE) for v in vectors]
    for m in matrices:
        found.append(_fact("orthonormal columns", t.Multiply(t.Transposed(m), m), t.Identity(m.shape[1])))
    pairs = [(a, b) for a, b in combinations(vectors, 2) if set(a.shape) == set(b.shape)]
    found += [_fact("an orthogonal pair", _dot(a, b), t.ZERO) for a, b in pairs]
    for symbol in families:
        i, j = t.Variable("i", None), t.Variable("j", None)
        sums = (x for x in parts if isinstance(x, t.Sum) and t.Ref(symbol, (x.variable,)) in t.subterms(x.body))
        if over := next(sums, None):
            total = t.Sum(over.variable, t.Ref(symbol, (over.variable,)))
            found.append(_fact("centred data", total, t.filled(symbol.shape)))
        if symbol.shape.count(1) == 1:
            found.append(_fact("unit vectors", _dot(t.Ref(symbol, (i,)), t.Ref(symbol, (i,))), t.ONE))
            found.append(
                _fact("orthonormal vectors", _dot(t.Ref(symbol, (i,)), t.Ref(symbol, (j,))), t.Indicator("=", i, j))
            )
    for ref in particular:
        if ref.symbol.random:
            found.append(_fact("a centred variable", t.Expectation(ref), t.filled(ref.shape)))
    for m in matrices:
        ones = t.filled((m.shape[0], 1), t.ONE)
        if lenient or any(part.shape in (ones.shape, ones.shape[::-1]) and isinstance(part, t.Build) for part in parts):
            found.append(_fact("centred data", t.Multiply(t.Transposed(m), ones), t.filled((m.shape[1], 1))))
            ones = t.filled((m.shape[1], 1), t.ONE)
            found.append(_fact("centred data", t.Multiply(m, ones), t.filled((m.shape[0], 1))))
    known = {fact.relation for fact in question.facts}
    return [fact for fact in found if fact.relation not in known]
