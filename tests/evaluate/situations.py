"""Sets of hypotheses, each with a claim that follows and claims that do not."""

from evaluate.blackboard import (
    cos,
    count,
    defined,
    delta,
    det,
    exp,
    explicit,
    eye,
    gradient,
    largest,
    log,
    mean,
    norm,
    ones,
    pi,
    rank,
    sin,
    sqrt,
    symbols,
    total,
    tr,
)

from pca_symbolic.terms.terms import Variable

i, j, k, h = Variable("i", "n"), Variable("j", "p"), Variable("k", "p"), Variable("h", "q")
r, s = Variable("r", None), Variable("s", None)
n, p, q, I, Iq = count("n"), count("p"), count("q"), eye("p"), eye("q")  # noqa: E741
a, b, c, lam, mu, phi, theta = symbols("a b c λ μ φ θ")
u, v, w = symbols("u v w", "p")
y, alpha = symbols("y α", "n")
(z,) = symbols("z", "q")
A, B, S, P, Q = symbols("A B S P Q", "p", "p")
V, W, C = symbols("V W C", "p", "q")
L, D = symbols("Λ D", "q", "q")
(X,) = symbols("X", "n", "p")
(R,) = symbols("R", "p", "m")
(U,) = symbols("U", "n", "q")
(x,) = symbols("x", "p", indices=(r,))
(e,) = symbols("e", "p", indices=(r,))
(ell,) = symbols("ℓ", indices=(r,))
f, g = symbols("f g", random=True)
(zeta,) = symbols("ζ", "q", random=True)
(eta,) = symbols("η", 2, random=True)
(xi,) = symbols("ξ", "p", random=True)

centre = defined("m", total(i, x[i]) / n)
scatter = defined("S", total(i, (x[i] - centre) * (x[i] - centre).T) / n)
gram = defined("S", X.T * X / n)
H = defined("H", eye("n") - ones("n") * ones("n").T / n)
centred_gram = defined("S", X.T * H * X / (n - 1))
covariance = defined("Σ", mean((xi - mean(xi)) * (xi - mean(xi)).T))
known, golden = defined("S", explicit([5, 2], [2, 2])), defined("S", explicit([2, 1], [1, 1]))
(plane,) = symbols("v", 2)
symmetric, diagonal = S == S.T, (1 - delta(h, Variable("g", "q"))) * D[h, Variable("g", "q")] == 0


def cov(x, y):
    return mean((x - mean(x)) * (y - mean(y)).T)


def unit(vector):
    return vector.T * vector == 1


def spectrum(matrix):
    ordered = delta(j, k, "≤") * (ell[j] - ell[k]) >= 0
    return [matrix * e[j] == ell[j] * e[j], e[j].T * e[k] == delta(j, k), total(j, e[j] * e[j].T) == I, ordered]


def pairs(matrix):
    return [matrix * u == lam * u, matrix * v == mu * v]


def second(matrix):
    lagrangian = v.T * matrix * v - mu * (v.T * v - 1) - phi * (v.T * u)
    return [matrix * u == lam * u, norm(u) == 1, unit(v), u.T * v == 0, gradient(lagrangian, v) == 0]


SITUATIONS = {
    "nothing": (
        [],
        tr(A) ** 2 <= p * norm(A) ** 2,
        tr(A) ** 2 <= 2 * norm(A) ** 2,
        tr(A) ** 2 <= 4 * norm(A) ** 2,
        norm(u) <= norm(u) ** 2,
        u.T * u > 0,
        norm(a * u) == a * norm(u),
        (u.T * v) ** 2 < (u.T * u) * (v.T * v),
    ),
    "cancelling": ([a * u == a * v], a * (u.T * w) == a * (v.T * w), u == v, a == 0),
    "zero product": ([A * B == 0], A * B * A == 0, B * A == 0, A == 0),
    "symmetric": ([symmetric], tr(S * S) >= 0, w.T * S * w >= 0, S * A == A * S),
    "semi-definite": ([S >= 0, w != 0], w.T * S * w >= 0, w.T * S * w > 0, det(S) > 0),
    "definite": ([S > 0], sqrt(S) * sqrt(S) == S, tr(sqrt(S)) == sqrt(tr(S)), det(S) >= 1),
    "ordered matrices": ([A > 0, B >= A], tr(B) >= tr(A), tr(B) > tr(A), tr(B) <= 2 * tr(A)),
    "short vector": ([norm(w) <= 1], w.T * w <= 1, w.T * w < 1, unit(w)),
    "narrow interval": ([a > 100, a < 101], a * a > 100, a == 100.5),
    "orthonormal triple": (
        [unit(u), unit(v), unit(w), u.T * v == 0, u.T * w == 0, v.T * w == 0],
        norm(u + v + w) ** 2 == 3,
        u * u.T + v * v.T + w * w.T == I,
    ),
    "two unit vectors": ([unit(u), unit(v)], u.T * v <= 1, u.T * v == 0, u.T * v < 1, u.T * v > -1),
    "orthogonal": ([Q.T * Q == I], Q * Q.T == I, det(Q) == 1, Q == Q.T),
    "rotation": ([Q.T == Q**-1, det(Q) == 1], Q * Q.T == I, Q == I),
    "columns": ([Iq == V.T * V], tr(V * V.T) == q, V * V.T == I, tr(V * V.T) < p),
    "rows": ([V * V.T == I], tr(V.T * V) == p, Iq == V.T * V),
    "columns and rows": ([V * V.T == I, Iq == V.T * V], p == q, tr(V.T * W) == 0),
    "two frames": ([Iq == V.T * V, Iq == W.T * W, V.T * W == 0], norm(V + W) ** 2 == 2 * q, V * V.T + W * W.T == I),
    "a split space": ([V * V.T + R * R.T == I, Iq == V.T * V], V.T * R == 0, V * V.T == I),
    "whitened": ([X.T * X / n == I], norm(X * w) ** 2 == n * (w.T * w), n * eye("n") == X * X.T),
    "whitened and centred": ([n * I == X.T * X, X.T * ones("n") == 0], H * X == X, n * eye("n") == X * X.T),
    "whitening": ([S > 0, Iq == W.T * S * W], tr(S * W * W.T) == q, Iq == W.T * W),
    "whitening data": ([W.T * gram * W == Iq], norm(X * W) ** 2 == n * q, Iq == W.T * W),
    "idempotent": ([P * P == P], P**3 == P, P == P.T, P == I, tr(P) > 0),
    "projector": ([P * P == P, P == P.T], norm(P * w) <= norm(w), P * w == w),
    "two projectors": (
        [P * P == P, Q * Q == Q, P * Q == 0, Q * P == 0],
        (P + Q) ** 2 == P + Q,
        P + Q == I,
        P == 0,
        Q == 0,
    ),
    "commuting": ([A * B == B * A], (A + B) ** 2 == A * A + 2 * A * B + B * B, A * B.T == B.T * A),
    "commuting symmetric": ([A * B == B * A, A == A.T, B == B.T], (A * B).T == A * B, p * B == tr(B) * I),
    "similar": ([A * P == P * B, det(P) != 0], tr(A) == tr(B), A == B, norm(A) == norm(B)),
    "square root": ([A * A == S, symmetric, A == A.T], S >= 0, A >= 0),
    "inverse": ([A * B == I], B * A == I, A == B.T),
    "singular": ([det(A - lam * I) == 0], det(A.T - lam * I) == 0, det(A) == 0),
    "full rank": ([rank(X) == p], det(X.T * X) > 0, det(X * X.T) > 0),
    "rank one": ([rank(A) == 1], tr(A) * A == A * A, A == A.T),
    "eigenpairs": ([*pairs(S), lam != mu], S * (u + v) == lam * u + mu * v, u.T * v == 0),
    "symmetric eigenpairs": (
        [symmetric, *pairs(S), unit(u), unit(v)],
        (lam - mu) * (u.T * v) == 0,
        u.T * v == 0,
        lam == mu,
    ),
    "distinct eigenpairs": ([S >= 0, *pairs(S), lam > mu, unit(u), unit(v)], u.T * v == 0, mu > 0, tr(S) == lam + mu),
    "eigenpairs of data": ([*pairs(gram), unit(u), unit(v)], lam >= 0, u.T * v == 0, lam == mu, lam > 0, lam >= mu),
    "eigenvector of data": ([gram * u == lam * u, u != 0], lam >= 0, u.T * gram * u == lam, lam == largest(gram)),
    "eigenvector of samples": (
        [scatter * u == lam * u, unit(u), lam > 0],
        total(i, (u.T * (x[i] - centre)) ** 2) == n * lam,
        total(i, (u.T * x[i]) ** 2) == n * lam,
    ),
    "dual": (
        [X * X.T * alpha / n == lam * alpha, unit(alpha), lam > 0],
        norm(X.T * alpha) ** 2 == n * lam,
        norm(X.T * alpha) == 1,
    ),
    "kernel": ([X * X.T * alpha == n * lam * alpha, unit(X.T * alpha)], n * lam * (alpha.T * alpha) == 1, unit(alpha)),
    "largest": (
        [symmetric, S * u == lam * u, unit(u), lam == largest(S), unit(w)],
        w.T * S * w <= lam,
        w.T * S * w < lam,
        lam >= 0,
    ),
    "spectrum": ([symmetric, *spectrum(S), unit(w)], w.T * S * w <= ell[1], w.T * S * w <= ell[2], ell["p"] >= 0),
    "spectrum of data": (spectrum(gram), tr(gram) == total(j, ell[j]), ell["p"] > 0, ell[1] > ell[2]),
    "spectrum of centred data": (
        [*spectrum(centred_gram), ell[j] > 0],
        det(centred_gram) > 0,
        tr(gram) == total(j, ell[j]),
    ),
    "spectrum of samples": (
        [*spectrum(scatter), Iq == V.T * V],
        tr(V.T * scatter * V) <= total(h, ell[h]),
        tr(V.T * scatter * V) == total(h, ell[h]),
        centre == 0,
    ),
    "spectrum of a covariance": (spectrum(covariance), tr(covariance) == total(j, ell[j]), ell[1] == ell[2]),
    "unranged": (
        [symmetric, S * e[r] == ell[r] * e[r], (1 - delta(r, s)) * (e[r].T * e[s]) == 0, unit(e[r])],
        tr(total(h, S * e[h] * e[h].T)) == total(h, ell[h]),
        tr(S) == total(h, ell[h]),
    ),
    "fixed indices": (
        [e[j].T * e[k] == delta(j, k), delta("a", "b") == 0, count("a") <= p, count("b") <= p],
        e["a"].T * e["b"] == 0,
        e["a"].T * e["b"] == 1,
    ),
    "invariant subspace": ([gram * V == V * D, Iq == V.T * V, diagonal], V.T * gram * V == D, gram == V * D * V.T),
    "decomposed data": (
        [gram == Q * A * Q.T, Q.T * Q == I, (1 - delta(j, k)) * A[j, k] == 0],
        tr(gram) == tr(A),
        gram == A,
    ),
    "decomposed": ([symmetric, S == V * L * V.T, Iq == V.T * V], L == L.T, S == V * V.T),
    "svd": (
        [X == U * D * V.T, Iq == U.T * U, Iq == V.T * V, diagonal],
        X.T * X == V * D * D * V.T,
        X.T * X == V * D * V.T,
    ),
    "singular pair": (
        [X * v == a * y, X.T * y == a * v, unit(v), unit(y), a > 0],
        X.T * X * v == a * a * v,
        X.T * X * v == a * v,
    ),
    "generalised": (
        [A == A.T, B > 0, A * u == lam * B * u, A * v == mu * B * v, lam != mu],
        u.T * B * v == 0,
        u.T * v == 0,
    ),
    "generalised matrix": (
        [A == A.T, B > 0, A * W == B * W * D, Iq == W.T * B * W, diagonal],
        W.T * A * W == D,
        Iq == W.T * W,
    ),
    "discriminant": (
        [B > 0, (u - v) * (u - v).T * w == lam * B * w, lam != 0],
        lam * w == ((u - v).T * w) * B**-1 * (u - v),
        w == B**-1 * (u - v),
    ),
    "quotient": (
        [symmetric, w != 0, gradient((w.T * S * w) / (w.T * w), w) == 0],
        (w.T * w) * S * w == (w.T * S * w) * w,
        S * w == (w.T * S * w) * w,
    ),
    "fisher": (
        [A == A.T, B > 0, gradient((w.T * A * w) / (w.T * B * w), w) == 0],
        (w.T * B * w) * A * w == (w.T * A * w) * B * w,
        A * w == B * w,
    ),
    "canonical": (
        [C * z == lam * A * u, C.T * u == mu * L * z, u.T * A * u == 1, z.T * L * z == 1, A > 0, L > 0],
        lam == mu,
        lam == 1,
    ),
    "stationary": (
        [gradient(w.T * S * w - lam * (w.T * w - 1), w) == 0, unit(w)],
        w.T * S * w == lam,
        S * w == lam * w,
    ),
    "stationary data": (
        [gradient(norm(X * w) ** 2 - lam * (w.T * w - 1), w) == 0, unit(w)],
        X.T * X * w == lam * w,
        gram * w == lam * w,
    ),
    "second component": ([symmetric, *second(S)], phi == 0, mu == lam, mu <= lam),
    "second component of samples": (second(scatter), phi == 0, mu == lam),
    "matrix multiplier": (
        [symmetric, Iq == V.T * V, gradient(tr(V.T * S * V) - tr(L * (V.T * V - Iq)), V) == 0],
        2 * S * V == V * (L + L.T),
        S * V == V * L,
    ),
    "ridge": (
        [gradient(norm(y - X * w) ** 2 + lam * (w.T * w), w) == 0, lam > 0],
        w == (X.T * X + lam * I) ** -1 * X.T * y,
        X.T * X * w == X.T * y,
    ),
    "normal equations": ([X.T * X * w == X.T * y, det(X.T * X) != 0], w == (X.T * X) ** -1 * X.T * y, X * w == y),
    "best centre": ([gradient(total(i, norm(x[i] - u) ** 2), u) == 0], u == centre, u == n * centre),
    "centred": ([total(i, x[i]) == 0], scatter == total(i, x[i] * x[i].T) / n, scatter == 0),
    "standardised": (
        [total(i, ell[i]) == 0, total(i, ell[i] ** 2) == n],
        total(i, (ell[i] + 1) ** 2) == 2 * n,
        ell[1] ** 2 == 1,
    ),
    "weights": (
        [total(i, ell[i]) == 1, ell[i] >= 0],
        total(i, ell[i] ** 2) <= 1,
        total(i, ell[i] ** 2) < 1,
        ell[1] * n == 1,
    ),
    "numbers": ([known * plane == lam * plane, unit(plane)], (lam - 1) * (lam - 6) == 0, lam == 6, lam == 1),
    "golden": ([golden * plane == lam * plane, unit(plane)], lam * lam - 3 * lam + 1 == 0, lam > 1),
    "characteristic": ([det(known - lam * eye(2)) == 0], lam >= 1, lam == 6),
    "circle": ([a * a + b * b == 1], a <= 1, a + b <= 1),
    "angles": (
        [],
        sin(a + b) == sin(a) * cos(b) + cos(a) * sin(b),
        cos(2 * a) == 2 * cos(a),
        sin(a) == sqrt(1 - cos(a) ** 2),
    ),
    "an angle": ([theta == pi / 4], cos(theta) == sin(theta), cos(theta) == 0.5),
    "principal angle": (
        [(a - c) * sin(2 * theta) == 2 * b * cos(2 * theta)],
        (c - a) * sin(theta) * cos(theta) + b * cos(2 * theta) == 0,
        b == 0,
    ),
    "a cosine": ([cos(theta) == 0.5], 4 * sin(theta) ** 2 == 3, sin(theta) > 0),
    "a named member": ([ell[i] >= 0], ell[2] <= total(i, ell[i]), ell[2] < total(i, ell[i])),
    "any member": ([unit(e[h])], unit(e[r]), e[r].T * e[s] == 1),
    "logarithms": ([a > 0, b > 0, c == log(a)], exp(c + log(b)) == a * b, log(a + b) == c + log(b)),
    "sizes": ([q < p, n == 2 * p], n > q, n == 6, q > 1),
    "uncorrelated": (
        [mean(f) == 0, mean(f * g) == 0],
        mean((f + g) ** 2) == mean(f * f) + mean(g * g),
        mean(f * f * g) == 0,
    ),
    "standard": ([mean(f) == 0, mean(f * f) == 1], mean((f + 1) ** 2) == 2, mean(f**4) == 1),
    "latent variables": (
        [cov(zeta, zeta) == Iq, cov(xi, xi) == a**2 * I, cov(zeta, xi) == 0],
        cov(W * zeta + xi, W * zeta + xi) == W * W.T + a**2 * I,
        cov(xi, xi) == norm(a) * I,
        mean(zeta) == 0,
    ),
    "given variances": ([cov(f, f) == 4, cov(g, g) == 9, cov(f, g) == 0], cov(f - g, f - g) == 13, mean(f) == 0),
    "given correlation": ([cov(f, f) == 1, cov(g, g) == 1, cov(f, g) == 0.5], cov(f - g, f - g) == 1, f == g),
    "named variances": ([cov(f, f) == a, cov(g, g) == b, cov(f, g) == 0], cov(f - g, f - g) == a + b, a == b),
    "a named covariance": (
        [cov(xi, xi) == S, *pairs(S), unit(u), unit(v), u.T * v == 0, mean(xi) == w],
        cov(u.T * xi, v.T * xi) == 0,
        lam == mu,
        w == 0,
    ),
    "a given covariance": ([cov(eta, eta) == known], cov(eta[1, 1], eta[2, 1]) == 2, mean(eta) == 0),
    "a vanishing Gram matrix": ([X.T * X == 0], X == 0, X * w == y),
    "a kernel": ([X.T * X * v == 0], X * v == 0, v == 0, X == 0),
    "equal squares": ([a * a == b * b], norm(a) == norm(b), a == b),
    "nilpotent": ([A * A == 0], tr(A) == 0, A == 0),
    "equal Gram matrices": ([A.T * A == B.T * B], norm(A) == norm(B), A == B, A * A.T == B * B.T),
    "normal": ([A.T * A == A * A.T], norm(A * w) == norm(A.T * w), A == A.T),
    "a factor": ([S == A * A.T, S == B * B, B == B.T], S >= 0, A == B),
    "white noise": ([mean(xi) == 0, mean(xi * xi.T) == I], mean((w.T * xi) ** 2) == w.T * w, mean(xi.T * xi) == 1),
}
