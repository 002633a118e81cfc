"""Every axiom, as laws about matrices of any size. Beyond these, the kernel uses only the ordered field of the reals.

A law holds wherever its terms are defined. The lowering and the rules record each axiom as they apply it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from ..terms import terms as t
from ..terms.sizes import substituted
from .polynomials import OutOfReach


@dataclass(frozen=True)
class Law:
    conclusions: tuple[t.Relation, ...]
    premises: tuple[t.Relation, ...] = ()
    witnesses: tuple[t.Symbol, ...] = ()
    """The conclusions hold for some value of these, and for every value of the other symbols."""


@dataclass(frozen=True, eq=False)
class Axiom:
    name: str
    laws: Mapping[str, Law]
    basic: bool = False
    """Nearly every proof rests on it, so a theorem does not name it."""


def _law(*conclusions: t.Relation, given: Iterable[t.Relation] = (), exist: Iterable[t.Ref] = ()) -> Law:
    return Law(conclusions, tuple(given), tuple(witness.symbol for witness in exist))


def _letter(name: str, rows: t.Size = 1, columns: t.Size = 1, *indices: t.Variable, random: bool = False) -> t.Ref:
    return t.Ref(t.Symbol(name, (rows, columns), indices, random=random), indices)


def _diagonal(entry: t.Term, index: t.Variable) -> t.Term:
    other = replace(index, name="k")
    return t.Build(index, other, t.Indicator("=", index, other) * entry)


def _semidefinite(matrix: t.Term) -> t.Relation:
    return t.Relation("⪯", t.filled(matrix.shape), matrix)


def _definite(matrix: t.Term) -> t.Relation:
    return t.Relation("≺", t.filled(matrix.shape), matrix)


def _slope(body: t.Term, slope: t.Term) -> Law:
    return _law(equal(t.Derivative(body, a), slope))


equal, differ, at_most, less = (partial(t.Relation, sign) for sign in "=≠≤<")
det, tr, rank, norm, log, exp = (partial(t.Function, name) for name in ("det", "tr", "rank", "norm", "log", "exp"))
sin, cos, largest, least = (partial(t.Function, name) for name in ("sin", "cos", "max-eigenvalue", "min-eigenvalue"))
support, expm, pinv = (
    partial(t.Function, "support"),
    partial(t.MatrixFunction, "exp"),
    partial(t.MatrixFunction, "pinv"),
)

i, j, s = t.Variable("i", "p"), t.Variable("j", "p"), t.Variable("j", "r")
a, b, c = map(_letter, "abc")
A, B, G = (_letter(name, "p", "p") for name in "ABG")
X, v, z = _letter("X", "n", "p"), _letter("v", "p"), _letter("z", random=True)
W, Y, N = _letter("W", "p", "n"), _letter("Y", "n", "p"), _letter("N", "n", "n")
U, V, sigma = _letter("U", "n", "r"), _letter("V", "p", "r"), _letter(r"\sigma", 1, 1, s)
u, lam = _letter("u", "p", 1, j), _letter(r"\lambda", 1, 1, j)
f = _letter("f", 1, 1, j)
IDENTITY, LINE = t.Identity("p"), A + a * B
ROOTS = tuple(t.Constant(Fraction(k)) ** t.HALF * t.Constant(Fraction(1, 4)) for k in (6, 2))
TWELFTH = t.Constant(Fraction(1, 12)) * t.Pi()

DERIVATIVES = Axiom(
    "rules of derivatives",
    {
        "product rule": _slope(LINE * LINE, B * LINE + LINE * B),
        "slope of an inverse": _slope(LINE**-1, -(LINE**-1 * B * LINE**-1)),
        "slope of a determinant": _slope(det(LINE), det(LINE) * tr(LINE**-1 * B)),
        "slope of a root": _slope(a**t.HALF, t.HALF * (a**t.HALF) ** -1),
        "slope of a logarithm": _slope(log(a), a**-1),
        "slope of an exponential": _slope(exp(a), exp(a)),
        "slope of a sine": _slope(sin(a), cos(a)),
        "slope of a cosine": _slope(cos(a), -sin(a)),
    },
    basic=True,
)
INVERSES = Axiom(
    "inverses and roots",
    {
        "inverse": _law(equal(A * A**-1, IDENTITY), equal(A**-1 * A, IDENTITY), equal((A**-1) ** -1, A)),
        "inverse of a product": _law(equal((A * B) ** -1, B**-1 * A**-1), equal(A.T**-1, (A**-1).T)),
        "inverse of a diagonal": _law(equal(_diagonal(f, j) ** -1, _diagonal(f**-1, j))),
        "root": _law(equal(a**t.HALF * a**t.HALF, a), at_most(t.ZERO, a**t.HALF)),
        "root of a diagonal": _law(equal(_diagonal(f, j) ** t.HALF, _diagonal(f**t.HALF, j))),
        "exponential": _law(less(t.ZERO, exp(a))),
        "support": _law(equal(support(a) ** 2, support(a))),
    },
    basic=True,
)
EXPECTATIONS = Axiom(
    "an expectation is a weighted sum",
    {
        "linear": _law(equal(t.Expectation(a * z + b), a * t.Expectation(z) + b)),
        "positive": _law(at_most(t.ZERO, t.Expectation(z)), given=[at_most(t.ZERO, z)]),
    },
    basic=True,
)
DETERMINANTS = Axiom(
    "determinants multiply",
    {
        "determinant of a product": _law(equal(det(A * B), det(A) * det(B)), equal(det(IDENTITY), t.ONE)),
        "determinant of a transpose": _law(equal(det(A.T), det(A))),
        "determinant of a multiple": _law(equal(det(a * A), a ** t.Count("p") * det(A))),
        "determinant lemma": _law(equal(det(A + W * Y), det(A) * det(t.Identity("n") + Y * A**-1 * W))),
        "Sylvester": _law(equal(det(A + W * Y) * det(N), det(A) * det(N + Y * W)), given=[equal(A * W, W * N)]),
        "exchanged factors": _law(equal(det(a * IDENTITY + A * B), det(a * IDENTITY + B * A))),
        "similar": _law(equal(det(A) * det(B), det(B) * det(G)), given=[equal(A * B, B * G)]),
        "regular": _law(equal(A * G, IDENTITY), given=[differ(det(A), t.ZERO)], exist=[G]),
    },
)
LOGARITHMS = Axiom(
    "laws of logarithms",
    {
        "exponential of a sum": _law(equal(exp(a + b), exp(a) * exp(b)), equal(exp(t.ZERO), t.ONE)),
        "logarithm": _law(equal(log(exp(a)), a), equal(exp(log(a)), a)),
        "logarithm of a product": _law(equal(log(norm(a * b)), log(norm(a)) + log(norm(b)))),
        "tangent of the logarithm": _law(at_most(log(a), a - t.ONE)),
        "logarithms keep order": _law(at_most(log(a), log(b)), given=[at_most(a, b)]),
        "exponentials keep order": _law(at_most(exp(a), exp(b)), given=[at_most(a, b)]),
    },
)
JOINED, SCHUR = t.Blocks(((A, W), (Y, N))), N - Y * A**-1 * W
PAIRED, ABOVE, BELOW = t.Kronecker(A, N), A**-1 * W, Y * A**-1
ARRANGEMENTS = Axiom(
    "laws of blocks and Kronecker products",
    {
        "product of blocks": _law(equal(t.Blocks(((A, W),)) * t.Blocks(((B,), (Y,))), A * B + W * Y)),
        "mixed product": _law(equal(t.Kronecker(A, X) * t.Kronecker(B, W), t.Kronecker(A * B, X * W))),
        "stacked product": _law(equal(t.Stacked(X * A * V), t.Kronecker(V.T, X) * t.Stacked(A))),
        "Kronecker inverse": _law(equal(PAIRED**-1, t.Kronecker(A**-1, N**-1))),
        "Kronecker determinant": _law(equal(det(PAIRED), det(A) ** t.Count("n") * det(N) ** t.Count("p"))),
        "inverse of blocks": _law(
            equal(
                JOINED**-1,
                t.Blocks(((A**-1 + ABOVE * SCHUR**-1 * BELOW, -ABOVE * SCHUR**-1), (-(SCHUR**-1) * BELOW, SCHUR**-1))),
            )
        ),
        "upper blocks": _law(equal(det(JOINED), det(A) * det(N)), given=[equal(Y, t.filled(Y.shape))]),
        "lower blocks": _law(equal(det(JOINED), det(A) * det(N)), given=[equal(W, t.filled(W.shape))]),
        "first Schur complement": _law(equal(det(JOINED), det(A) * det(SCHUR))),
        "second Schur complement": _law(equal(det(JOINED), det(N) * det(A - W * N**-1 * Y))),
    },
)
MATRIX_EXPONENTIAL = Axiom(
    "the exponential of a matrix",
    {
        "exponential's determinant": _law(equal(det(expm(A)), exp(tr(A))), equal(expm(A.T), expm(A).T)),
        "exponential of a diagonal": _law(equal(expm(_diagonal(f, j)), _diagonal(exp(f), j))),
        "commuting exponents": _law(equal(expm(A) * expm(B), expm(A + B)), given=[equal(A * B, B * A)]),
        "exponentials pass through": _law(equal(expm(A) * W, W * expm(N)), given=[equal(A * W, W * N)]),
    },
)
PENROSE = (X * W * X, X), (W * X * W, W), ((X * W).T, X * W), ((W * X).T, W * X)
PSEUDO_INVERSE = Axiom(
    "Penrose's conditions",
    {
        "pseudo-inverse": _law(*(equal(*pair) for pair in PENROSE), given=[equal(W, pinv(X))]),
        "unique pseudo-inverse": _law(equal(pinv(X), W), given=(equal(*pair) for pair in PENROSE)),
        "pseudo-inverse by the Gram matrix": _law(equal(pinv(X), pinv(X.T * X) * X.T), equal(pinv(X.T), pinv(X).T)),
    },
)
K = t.Count("k")
POWERS = Axiom(
    "laws of powers",
    {
        "real power": _law(equal(a**b, exp(b * log(a)))),
        "whole power": _law(equal(A ** (K + t.ONE), A**K * A), equal((a * A) ** K, a**K * A**K)),
        "product over an index": _law(
            equal(t.product_over(j, a * f), a ** t.Count("p") * t.product_over(j, f)),
            equal(t.product_over(j, exp(f)), exp(t.Sum(j, f))),
        ),
        "powers pass through": _law(equal(A**K * W, W * N**K), given=[equal(A * W, W * N)]),
    },
)
RANKS = Axiom(
    "laws of rank",
    {
        "rank of a Gram matrix": _law(equal(rank(X.T * X), rank(X)), equal(rank(X.T), rank(X))),
        "rank within its sizes": _law(at_most(rank(X), t.Count("n")), at_most(rank(X), t.Count("p"))),
        "rank of a product": _law(at_most(rank(X * V), rank(X)), at_most(rank(X * V), rank(V))),
        "rank of a sum": _law(at_most(rank(X + Y), rank(X) + rank(Y))),
        "rank of a projection": _law(equal(rank(A), tr(A)), given=[equal(A * A, A)]),
        "full rank": _law(equal(rank(X), t.Count("p")), given=[differ(det(X.T * X), t.ZERO)]),
        "independent columns": _law(differ(det(X.T * X), t.ZERO), given=[equal(rank(X), t.Count("p"))]),
        "rank under a regular factor": _law(equal(rank(X * V), rank(V)), given=[differ(det(X.T * X), t.ZERO)]),
    },
)
SPECTRAL = Axiom(
    "spectral theorem",
    {
        "eigenbasis": _law(
            equal(A * u, lam * u),
            equal(t.Ref(u.symbol, (i,)).T * u, t.Indicator("=", i, j)),
            at_most(t.ZERO, t.Indicator("≤", i, j) * (t.Ref(lam.symbol, (i,)) - lam)),
            given=[equal(A, A.T)],
            exist=[u, lam],
        ),
        "Gram matrix": _law(equal(A, G.T * G), given=[_semidefinite(A)], exist=[G]),
        "root of a matrix": _law(equal(A**t.HALF * A**t.HALF, A), _semidefinite(A**t.HALF), given=[_semidefinite(A)]),
        "unique root": _law(equal(A**t.HALF, B), given=[_semidefinite(B), equal(B * B, A)]),
        "roots pass through": _law(equal(A**t.HALF * W, W * N**t.HALF), given=[equal(A * W, W * N)]),
        "extreme eigenvalues": _law(
            _semidefinite(largest(A) * IDENTITY - A), _semidefinite(A - least(A) * IDENTITY), given=[equal(A, A.T)]
        ),
        "largest eigenvalue": _law(at_most(t.ZERO, largest(A)), at_most(largest(A), tr(A)), given=[_semidefinite(A)]),
    },
)
INVARIANT = equal(W.T * W, t.Identity("n")), equal(A * W, W * N)
SUBSPACES = Axiom(
    "invariant subspaces",
    {
        "restricted inverse": _law(differ(det(N), t.ZERO), given=[*INVARIANT, differ(det(A), t.ZERO)]),
        "restricted root": _law(_semidefinite(N), given=[*INVARIANT, _semidefinite(A)]),
    },
)
MIRRORED, COMPLEMENT = t.Blocks(((A, W), (W.T, N))), N - W.T * A**-1 * W
DEFINITE = Axiom(
    "laws of definite matrices",
    {
        "semi-definite determinant": _law(at_most(t.ZERO, det(A)), given=[_semidefinite(A)]),
        "definite": _law(_definite(A), given=[differ(det(A), t.ZERO), _semidefinite(A)]),
        "definite sum": _law(_definite(A + B), given=[_definite(A), _semidefinite(B)]),
        "definite inverse": _law(_definite(A**-1), given=[_definite(A)]),
        "definite congruence": _law(_definite(W.T * A * W), given=[_definite(A), differ(det(W.T * W), t.ZERO)]),
        "definite form": _law(less(t.ZERO, v.T * A * v), given=[_definite(A), differ(v, t.filled(v.shape))]),
        "definite trace": _law(less(t.ZERO, tr(A * B)), given=[_definite(A), _definite(B)]),
        "definite blocks": _law(_definite(MIRRORED), given=[_definite(A), _definite(COMPLEMENT)]),
        "definite corners": _law(_definite(A), _definite(N), given=[_definite(MIRRORED)]),
        "definite complement": _law(_definite(COMPLEMENT), given=[_definite(MIRRORED)]),
        "inverses reverse order": _law(_semidefinite(A**-1 - B**-1), given=[_definite(A), _semidefinite(B - A)]),
        "determinant of a sum": _law(at_most(det(A) + det(B), det(A + B)), given=map(_semidefinite, (A, B))),
        "tangent of the log-determinant": _law(
            at_most(log(det(A)) - log(det(B)), tr(B**-1 * A) - t.Count("p")), given=[_definite(A), _definite(B)]
        ),
    },
)
SVD = Axiom(
    "existence of the SVD",
    {
        "singular values": _law(
            equal(X, U * _diagonal(sigma, s) * V.T),
            equal(U.T * U, t.Identity("r")),
            equal(V.T * V, t.Identity("r")),
            less(t.ZERO, sigma),
            given=[equal(rank(X), t.Count("r"))],
            exist=[U, V, sigma],
        )
    },
)
ANGLES = Axiom(
    "angle addition",
    {
        "sine of a sum": _law(equal(sin(a + b), sin(a) * cos(b) + cos(a) * sin(b)), equal(sin(-a), -sin(a))),
        "cosine of a sum": _law(equal(cos(a + b), cos(a) * cos(b) - sin(a) * sin(b)), equal(cos(-a), cos(a))),
        "circle": _law(equal(sin(a) ** 2 + cos(a) ** 2, t.ONE)),
        "fifteen degrees": _law(equal(cos(TWELFTH), ROOTS[0] + ROOTS[1]), equal(sin(TWELFTH), ROOTS[0] - ROOTS[1])),
    },
)
ZERO_LENGTH = Axiom(
    "a vector of length zero is zero",
    {"zero length": _law(equal(v, t.filled(v.shape)), given=[equal(v.T * v, t.ZERO)])},
)
LEFT_INVERSE = Axiom(
    "a square left inverse is a right inverse",
    {"left inverse": _law(equal(B * A, IDENTITY), given=[equal(A * B, IDENTITY)])},
)
NULL_VECTOR = Axiom(
    "a matrix with a null vector is singular",
    {"null vector": _law(equal(det(A), t.ZERO), given=[equal(A * v, t.filled(v.shape)), differ(v.T * v, t.ZERO)])},
)


def _optimum(kind: str, body: t.Term) -> t.Term:
    return t.Optimum(kind, (v.symbol,), body)


F, H = (t.Ref(t.Symbol(f"{name}(v)", opaque=True)) for name in "fg")
OPTIMA = Axiom(
    "optima follow their objectives",
    {
        "increasing": _law(
            equal(_optimum("argmax", a * F + c), _optimum("argmax", F)),
            equal(_optimum("max", a * F + c), a * _optimum("max", F) + c),
            given=[less(t.ZERO, a)],
        ),
        "decreasing": _law(
            equal(_optimum("argmin", -F), _optimum("argmax", F)), equal(_optimum("min", -F), -_optimum("max", F))
        ),
        "order": _law(at_most(_optimum("max", F), _optimum("max", H)), given=[at_most(F, H)]),
    },
)

AXIOMS = tuple(value for value in list(globals().values()) if isinstance(value, Axiom))
LAWS = {name: (axiom, law) for axiom in AXIOMS for name, law in axiom.laws.items()}


def instance(law: Law, values: Mapping[str, t.Term]) -> Law:
    """The law with terms for its letters, which fix its sizes. A family takes any member of another family."""
    sizes: dict[t.Index | None, t.Size] = {1: 1}
    for symbol in t.symbols(*law.premises, *law.conclusions):
        value = values.get(symbol.name)
        family = isinstance(value, t.Ref) and len(value.indices) == len(symbol.indices)
        if value is None or (symbol.indices and not family):
            raise OutOfReach(f"the law has no fitting value for {symbol.name}")
        if any(sizes.setdefault(own, size) != size for own, size in zip(symbol.shape, value.shape, strict=True)):
            raise OutOfReach("the shapes do not fit the law")
    # A size that no shape fixes, such as an exponent, is given as a number.
    sizes = {name: x.index for name, x in values.items() if isinstance(x, t.Count) and isinstance(x.index, str)} | sizes
    taken = {variable.name for value in values.values() for variable in t.free_variables(value)}

    def own(variable: t.Index) -> t.Variable:
        assert isinstance(variable, t.Variable) and variable.range
        return t.Variable(
            variable.name + "~" * (1 + max(map(len, taken), default=0)), substituted(variable.range, sizes.__getitem__)
        )

    def put(term: t.Term) -> t.Term:
        match term:
            case t.Ref(symbol, ()):
                return values[symbol.name]
            case t.Ref(symbol, indices):
                return replace(values[symbol.name], indices=tuple(map(own, indices)))  # type: ignore[call-arg]
            case t.Identity(size) | t.Count(size) if size not in sizes:
                raise OutOfReach(f"the law has no fitting value for {size}")
            case t.Identity(size) | t.Count(size):
                return type(term)(sizes[size])
            case t.Indicator(sign, left, right):
                return t.Indicator(sign, own(left), own(right))
            case t.Build(row, column, body):
                return t.Build(own(row), own(column), put(body))
            case t.Derivative() | t.Expectation() | t.Optimum() | t.Sum():
                raise OutOfReach("the law is about what its letters depend on, so terms cannot stand for them")
        return t.with_children(term, put)

    parts = (tuple(t.with_children(relation, put) for relation in part) for part in (law.conclusions, law.premises))
    return Law(next(parts), next(parts))


def introduced(name: str, values: Mapping[str, t.Term], facts: Iterable[t.Relation]) -> Law:
    """An instance of a law of existence. Its witnesses must be new: said of old symbols, it would be a hypothesis."""
    law = LAWS[name][1]
    witnesses = [values.get(symbol.name) for symbol in law.witnesses]
    others = [value for letter, value in values.items() if all(letter != symbol.name for symbol in law.witnesses)]
    old = set(t.symbols(*facts, *others))
    varying = any(t.free_variables(value) for value in others) or any(x.random for x in t.symbols(*others))
    for witness in witnesses:
        if varying or not isinstance(witness, t.Ref) or witness.symbol in old or witness.symbol.definition:
            raise OutOfReach("a law of existence can only name new symbols, for one fixed matrix")
        old.add(witness.symbol)
    return instance(law, values)
