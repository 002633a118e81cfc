"""What authors leave unsaid of random variables."""

from collections.abc import Iterator
from itertools import combinations, product

from ..terms import terms as t
from .customs import Hypothesis, looks
from .questions import Question


def of_moments(question: Question, members: list[t.Ref]) -> Iterator[Hypothesis]:
    random = [x for x in members if x.symbol.random]
    single, valued = [x for x in random if not t.free_variables(x)], {fact.left for fact in question.hypotheses}
    for x in (x for x in random if (x in single or looks(x, "noise")) and t.Expectation(x) not in valued):
        yield Hypothesis("centred", x, "a centred variable", t.Expectation(x), t.filled(x.shape), looks(x, "noise"))
    means = [(x, m) for x, m in product(single, members) if _may_be_the_mean(m, x) and t.Expectation(x) not in valued]
    for x, mean in means if len(means) == 1 else ():
        yield Hypothesis("noise", x, "the expected value", t.Expectation(x), mean, True)
    yield from _spread(question)
    for a, b in combinations((x for x in single if x.shape[1] == 1), 2):
        joint = t.Expectation(a * b.T)
        yield Hypothesis("uncorrelated", a, "an uncorrelated pair", joint, t.Expectation(a) * t.Expectation(b).T)


def _may_be_the_mean(mean: t.Ref, x: t.Ref) -> bool:
    plain = not (mean.symbol.random or mean.indices or looks(x, "noise"))
    return plain and looks(mean, "expected") and mean.shape == x.shape


def _spread(question: Question) -> Iterator[Hypothesis]:
    """The σ² or the Σ that nothing else explains is the variance of the noise, or else of the one variable."""
    parts = list(t.subterms(question.claim))
    members = [x for x in dict.fromkeys(parts) if isinstance(x, t.Ref) and not x.symbol.definition]
    known = set(t.symbols(*(x for x in question.hypotheses if t.symbols(x)[1:])))
    free = [x for x in members if x.symbol not in known and not x.symbol.random]
    scales = [x**2 for x in free if looks(x, "sigma") and x.shape == t.SCALAR and x**2 in parts]
    random = [x for x in members if x.symbol.random and x.shape[1] == 1]
    noises = [x for x in random if looks(x, "noise")] or [x for x in random if looks(x, "response")]
    if len(scales) == len(noises) == 1:
        spread = scales[0] if noises[0].shape == t.SCALAR else scales[0] * t.Identity(noises[0].shape[0])
        yield Hypothesis("noise", noises[0], "white noise", _covariance(noises[0]), spread, True)
    pairs = [(x, m) for x, m in product(random, free) if looks(m, "covariance") and m.shape == (x.shape[0],) * 2]
    for x, matrix in pairs if len(pairs) == 1 else ():
        if matrix.shape != t.SCALAR and not t.free_variables(x):
            yield Hypothesis("noise", x, "the covariance", _covariance(x), matrix, True)


def _covariance(x: t.Ref) -> t.Term:
    gap = x - t.Expectation(x)
    return t.Expectation(gap * gap.T)
