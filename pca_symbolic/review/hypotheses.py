"""The standard hypotheses that authors leave unsaid."""

import re
from itertools import combinations, product

from ..latex.terms import relation_latex, term_latex
from ..terms import terms as t
from .context import Fact, Question

_USUALLY_SYMMETRIC, _NEVER_SYMMETRIC, _USUALLY_ORTHONORMAL, _DATA, _USUALLY_UNIT = (
    re.compile(rf"(?<![a-zA-Z\\_])(?:{letters})(?![a-zA-Z])")
    for letters in (r"[SCKD]|\\Sigma|\\Lambda|Var|Cov", "[PQUVWXYZE]", "[PQUVWE]", "[XYZ]", "[uvwe]")
)


def _is(member: t.Ref, letters: re.Pattern[str]) -> bool:
    """Judged by its letter, or by that of a variance. What a subscript or an argument says does not count."""
    return letters.search(re.split(r"[_(]", member.symbol.name)[0]) is not None


def is_direction(symbol: t.Symbol) -> bool:
    """Whether its letter usually stands for axes, which are optimised, and not for data."""
    return _is(t.Ref(symbol), _USUALLY_UNIT) or _is(t.Ref(symbol), _USUALLY_ORTHONORMAL)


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
    # In notes a letter says what its matrix is for, and a hypothesis that goes against it would only hide a slip.
    square = [m for m in matrices if m.shape[0] == m.shape[1] and not (lenient and _is(m, _NEVER_SYMMETRIC))]
    found = [_fact(f"{m.symbol.name} is symmetric", m, t.Transposed(m)) for m in square]
    found += [_fact("a unit vector", _dot(v, v), t.ONE) for v in vectors]
    for m in matrices:
        if not (lenient and (_is(m, _USUALLY_SYMMETRIC) or _is(m, _DATA))) or _is(m, re.compile("D")):
            found.append(_fact("orthonormal columns", t.Multiply(t.Transposed(m), m), t.Identity(m.shape[1])))
        if (
            lenient
            and _is(m, _USUALLY_ORTHONORMAL)
            and m.shape[0] != m.shape[1]
            and _is(m, re.compile("P|W"))
            and m.symbol not in t.symbols(*question.hypotheses)
        ):
            found.append(_fact("orthonormal rows", t.Multiply(m, t.Transposed(m)), t.Identity(m.shape[0])))
    for m in square if lenient else ():
        if any(isinstance(x, t.Entry) and x.body == m and x.row == x.column for x in parts):
            i, j = t.Variable("i", m.shape[0]), t.Variable("j", m.shape[0])
            found.append(
                _fact("a diagonal matrix", t.Multiply(t.minus(t.ONE, t.Indicator("=", i, j)), t.Entry(m, i, j)), t.ZERO)
            )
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
        if (lenient and _is(m, _DATA)) or any(
            part.shape in (ones.shape, ones.shape[::-1]) and isinstance(part, t.Build) and part.body == t.ONE
            for part in parts
        ):
            found.append(_fact("centred data", t.Multiply(t.Transposed(m), ones), t.filled((m.shape[1], 1))))
            ones = t.filled((m.shape[1], 1), t.ONE)
            found.append(_fact("centred data", t.Multiply(m, ones), t.filled((m.shape[0], 1))))
    found += eigenpairs(question) if lenient else []
    known = {fact.relation for fact in question.facts}
    return [fact for fact in found if fact.relation not in known]


def symmetries(question: Question) -> list[Fact]:
    """Of the matrices whose letters usually stand for symmetric ones."""
    return [fact for fact in customary(question) if isinstance(fact.relation.right, t.Transposed)]


def customary(question: Question) -> list[Fact]:
    """The hypotheses that the letters suggest."""
    letters = {
        "is symmetric": _USUALLY_SYMMETRIC,
        "orthonormal columns": _USUALLY_ORTHONORMAL,
        "unit vector": _USUALLY_UNIT,
    }
    return [
        fact
        for fact in standard_hypotheses(question, True)
        if fact.label.startswith("a diagonal")
        or any(words in fact.label and _is(t.Ref(t.symbols(fact.relation)[0]), own) for words, own in letters.items())
    ]


def eigenpairs(question: Question) -> list[Fact]:
    """That a vector in the claim is an eigenvector of a matrix in it, for a λ in it."""
    if any(isinstance(part, t.Derivative) for part in t.subterms(question.claim)):
        # At an eigenvector a Lagrangian's gradient is zero, and so is any multiple of it.
        return []
    members = list(dict.fromkeys(x for x in _written(question.claim) if isinstance(x, t.Ref)))
    values = [x for x in members if x.shape == t.SCALAR and "lambda" in x.symbol.name and not x.symbol.definition]
    matrices = [x for x in members if x.shape[0] == x.shape[1] != 1]
    vectors = [x if x.shape[1] == 1 else t.Transposed(x) for x in members if x.shape.count(1) == 1]
    return [
        _fact("an eigenvector", t.Multiply(matrix, vector), t.Multiply(value, vector))
        for value, matrix, vector in product(values, matrices, vectors)
        if matrix.shape[0] == vector.shape[0] and _numbered_alike(value, vector)
    ]


def _written(part: t.Term | t.Relation) -> list[t.Term]:
    """Its terms, without looking into definitions."""
    return [term for child in t.children(part) for term in (child, *_written(child))]


def _numbered_alike(value: t.Ref, vector: t.Term) -> bool:
    """λ₂ is not taken for the eigenvalue of w₁."""
    member = vector.body if isinstance(vector, t.Transposed) else vector
    numbers = [re.findall(r"_\{?(\w+)", term_latex(x)) for x in (value, member)]
    return not all(numbers) or numbers[0] == numbers[1]
