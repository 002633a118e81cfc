"""Guesses which laws a claim needs from the way that it is written, and proves their premises."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice, permutations, product

from ..kernel.axioms import LAWS, instance
from ..kernel.certificate import Cite, Mention
from ..kernel.polynomials import OutOfReach
from ..terms import terms as t
from . import lemmas
from .goals import GLANCE, establish
from .tactics import in_span
from .workspace import Workspace

_SIDE_ROWS = 200
_MOST_GUESSES = 40

Guess = tuple[str, dict[str, t.Term]]
"""A law, and terms for its letters."""


def cite_laws(work: Workspace, claim: t.Relation, facts: Sequence[t.Relation]) -> None:
    own, parts = list(t.subterms(claim)), list(t.subterms(claim, *facts))
    guesses = [_ranks(own, parts), _powers(claim, own, parts), _orders(claim, own, facts)]
    if len(determinants := _arguments("det", parts)) > 1 or (determinants and claim.sign == "="):
        guesses += map(_determinant, determinants if _arguments("det", own) else ())
    for source in guesses:
        for law, values in islice(source, _MOST_GUESSES):
            if work.rows_left > 0:
                cite(work, law, values)
    if claim.sign == "≺" and claim.left.shape != t.SCALAR:
        _definite(work, claim.right if _is_zero(claim.left) else claim.right - claim.left)
    elif claim.sign in ("≠", "<", "≤"):
        for matrix in _arguments("det", own):
            if not _definite(work, matrix) and claim.sign == "≤":
                cite(work, "semi-definite determinant", {"A": matrix})
    lemmas.prepare(work)


def cite(work: Workspace, name: str, values: dict[str, t.Term]) -> bool:
    try:
        law = instance(LAWS[name][1], values)
    except OutOfReach:
        return False
    work.rows_left -= 2
    with work.within(_SIDE_ROWS):
        for premise in law.premises:
            if not _mention(work, premise):
                return False
            for goal in work.problem.statements(premise):
                # An equation is mostly a wrong guess, so it gets only a glance.
                glanced = premise.sign == "=" and len(law.premises) == 1
                if not (in_span(work, [goal.polynomial], GLANCE) is not None if glanced else establish(work, goal)):
                    return False
        return all(_mention(work, x) for x in law.conclusions) and work.add(Cite(name, values))


def _mention(work: Workspace, relation: t.Relation) -> bool:
    while not work.add(Mention(relation)):
        needed = work.obligations
        if all(map(work.problem.holds, needed)):
            return False
        with work.within(GLANCE):
            if not all(establish(work, goal) for goal in needed):
                return False
    return True


def _unfolded(term: t.Term) -> t.Term:
    while isinstance(term, t.Ref) and term.symbol.definition and not term.indices:
        term = term.symbol.definition
    return term


def _is_zero(term: t.Term) -> bool:
    return isinstance(term, t.Build) and term.body == t.ZERO


def _arguments(name: str, parts: list[t.Term]) -> list[t.Term]:
    found = (x.body for x in parts if isinstance(x, t.Function) and x.name == name and not t.as_product(x))
    return list(dict.fromkeys(found))


def _summands(term: t.Term) -> list[t.Term]:
    term = _unfolded(term)
    return [x for part in term.terms for x in _summands(part)] if isinstance(term, t.Add) else [term]


def _factors(term: t.Term) -> list[t.Term]:
    """In order. A scalar is not taken apart."""
    term = _unfolded(term)
    return (
        _factors(term.left) + _factors(term.right)
        if isinstance(term, t.Multiply) and term.shape != t.SCALAR
        else [term]
    )


def _cuts(term: t.Term) -> Iterator[tuple[t.Term, t.Term]]:
    """Each way to write it as a product of two matrices, with the scalars in the first."""
    factors = _factors(term)
    scalars, matrices = ([x for x in factors if (x.shape == t.SCALAR) == wanted] for wanted in (True, False))
    for place in range(1, len(matrices)):
        left, right = (reduce(t.Multiply, run) for run in (matrices[:place], matrices[place:]))
        yield reduce(t.Multiply, [*scalars, left]), right


def _splits(term: t.Term) -> Iterator[tuple[t.Term, t.Term]]:
    """Each summand, with the sum of the others."""
    summands = _summands(term)
    for place, first in enumerate(summands if len(summands) > 1 else ()):
        others = summands[:place] + summands[place + 1 :]
        yield first, others[0] if len(others) == 1 else t.Add(tuple(others))


def _determinant(matrix: t.Term) -> Iterator[Guess]:
    identity = t.Identity(matrix.shape[0])
    for factor in _factors(matrix):
        if isinstance(factor, t.Raised | t.Transposed):
            yield from _determinant(factor.body)
        for first, rest in _splits(factor) if factor.shape == matrix.shape != t.SCALAR else ():
            scalars = [x for x in _factors(first) if x != identity]
            plain = all(x.shape == t.SCALAR for x in scalars)
            for left, right in [*_cuts(rest), *[(rest, identity), (identity, rest)] * (not plain)]:
                values = {"A": first, "W": left, "Y": right}
                if plain:
                    yield "Sylvester", values | {"N": reduce(t.Multiply, [*scalars, t.Identity(left.shape[1])])}
                else:
                    yield "determinant lemma", values


def _powers(claim: t.Relation, own: list[t.Term], parts: list[t.Term]) -> Iterator[Guess]:
    """If AW = WN, the powers and roots of A pass through W too."""
    bases: dict[t.Term, dict[t.Term, None]] = {}
    for part in own:
        if isinstance(part, t.Raised):
            letters: list[t.Term] = [x for x in t.subterms(part.exponent) if isinstance(x, t.Count)]
            halves = isinstance(part.exponent, t.Constant) and part.exponent.value.denominator == 2
            for exponent in [t.HALF] if halves else letters:
                bases.setdefault(exponent, {})[part.body] = None
    operands = list(dict.fromkeys(x for x in parts if isinstance(x, t.Ref) and x.shape != t.SCALAR))
    for exponent, found in bases.items():
        for first, second in product([x for x in found if x.shape != t.SCALAR], found):
            for through in dict.fromkeys(x for operand in operands for x in (operand, operand.T)):
                if through.shape == (first.shape[0], second.shape[0]) and through not in (first, first.T):
                    values = {"A": first, "W": through, "N": second, "k": exponent}
                    yield "roots pass through" if exponent == t.HALF else "powers pass through", values
    for side, other in permutations((claim.left, claim.right)):
        if isinstance(side, t.Raised) and side.exponent == t.HALF and side.shape != t.SCALAR:
            yield from (("root of a matrix", {"A": x}) for x in bases[t.HALF] if x.shape != t.SCALAR)
            yield "unique root", {"A": side.body, "B": other}


def _ranks(own: list[t.Term], parts: list[t.Term]) -> Iterator[Guess]:
    matrices = [turn for matrix in _arguments("rank", parts) for turn in (matrix, matrix.T)]
    if _arguments("det", own):
        yield from (("independent columns", {"X": matrix}) for matrix in matrices)
    for matrix in _arguments("rank", own):
        yield from ((law, {"X": x}) for law in ("rank of a Gram matrix", "full rank") for x in (matrix, matrix.T))
        yield "rank within its sizes", {"X": matrix}
        for left, right in _cuts(matrix):
            yield "rank of a product", {"X": left, "V": right}
            yield "rank under a regular factor", {"X": left, "V": right}
            yield "rank under a regular factor", {"X": right.T, "V": left.T}
            yield from (("rank of a Gram matrix", {"X": x}) for x in (left.T, right))


def _orders(claim: t.Relation, own: list[t.Term], facts: Sequence[t.Relation]) -> Iterator[Guess]:
    if claim.sign in ("≤", "<"):
        yield from (("tangent of the logarithm", {"a": x}) for x in _arguments("log", own))
        for name, law in ("log", "logarithms keep order"), ("exp", "exponentials keep order"):
            yield from ((law, {"a": a, "b": b}) for a, b in permutations(_arguments(name, own)[:3], 2))
    if claim.sign in ("≠", "<"):
        sides = [x for f in facts if f.sign == "≠" for x in (f.left, f.right) if x.shape[1] == 1 and not _is_zero(x)]
        matrices = [f.right for f in facts if f.sign == "≺" and _is_zero(f.left)]
        yield from (("definite form", {"A": matrix, "v": vector}) for matrix, vector in product(matrices, sides))


def _definite(work: Workspace, matrix: t.Term) -> bool:
    """Show that it is positive definite, by its structure."""
    term = _unfolded(matrix)
    if work.rows_left <= 0 or matrix.shape == t.SCALAR:
        return False
    if isinstance(term, t.Raised) and term.exponent == t.MINUS_ONE:
        return _definite(work, term.body) and cite(work, "definite inverse", {"A": term.body})
    for first, rest in _splits(term):
        if _definite(work, first):
            return cite(work, "definite sum", {"A": first, "B": rest})
    factors = _factors(term)
    if len(factors) == 3 and factors[0] == factors[2].T and _definite(work, factors[1]):
        return cite(work, "definite congruence", {"A": factors[1], "W": factors[2]})
    return cite(work, "definite", {"A": term})
