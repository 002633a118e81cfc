"""What is computed from a Lagrangian, against NumPy's own solutions of seeded instances."""

import numpy
import pytest
import sympy

from pca_symbolic import Derivation, InputError, check, derive, solve
from pca_symbolic.theory import Problem, definite, dot, equal, matrix, scalar, size, squared, symmetric, vector
from pca_symbolic.theory.derivations import lagrangian

n, p, q = map(size, "npq")
S, B, A, X = symmetric("S", p), definite("B", p), matrix("A", p, p), matrix("X", n, p)
w, y, lam = vector("w", p), vector("y", n), scalar("lambda")
UNIT = equal(dot(w, w), 1)


def value(expression, **values):
    """In NumPy, by the names of its symbols."""
    parts = [value(x, **values) for x in expression.args] if not expression.is_symbol else []
    match type(expression).__name__:
        case "Add" | "MatAdd":
            return sum(parts)
        case "Mul" | "MatMul":
            arrays = [x for x in parts if numpy.ndim(x)]
            product = numpy.linalg.multi_dot(arrays) if len(arrays) > 1 else (*arrays, 1)[0]
            return numpy.prod([x for x in parts if not numpy.ndim(x)]) * product
        case "Inverse" | "MatPow":
            return numpy.linalg.matrix_power(parts[0], int(parts[1]))
        case "Pow":
            return parts[0] ** parts[1]
        case "Transpose":
            return parts[0].T
        case "Trace":
            return numpy.trace(parts[0])
        case "Identity":
            return numpy.eye(parts[0])
    return values[expression.name] if expression.is_symbol else float(expression)


def holds(equation, **values):
    return numpy.allclose(value(equation.lhs, **values), value(equation.rhs, **values))


def covariance(rng, size):
    return numpy.cov(rng.normal(size=(size + 5, size)), rowvar=False)


@pytest.mark.parametrize(
    ("objective", "constraint", "sides"),
    [
        (dot(w, S * w), UNIT, (S * w, lam * w)),
        (dot(w, S * w), equal(dot(w, B * w), 1), (S * w, lam * B * w)),
        (dot(w, A * w), UNIT, (A * w + A.T * w, 2 * lam * w)),
        (-3 * dot(w, S * w), UNIT, (S * w, -lam / 3 * w)),
        (w.T * S * w, (w.T * w, 1), (S * w, lam * w)),
        (squared(X * w), UNIT, (X.T * X * w, lam * w)),
    ],
)
def test_another_lagrangian_gives_another_eigenproblem(objective, constraint, sides):
    assert Problem(objective, w, [constraint]).eigenproblem.args == sides


def test_orthonormal_columns_have_a_matrix_of_multipliers():
    V = matrix("V", p, q)
    found = Problem(dot(V, S * V), V, [equal(V.T * V, sympy.Identity(q))]).eigenproblem
    assert found.args == (S * V, V * symmetric("Lambda", q))


def test_a_multiplier_is_dropped_only_if_it_must_vanish():
    u = vector("u", p)
    constraints = [UNIT, equal(dot(u, w), 0)]
    assert Problem(dot(w, S * w), w, constraints).eigenproblem is None
    first = [equal(S * u, scalar("c") * u), equal(dot(u, u), 1)]
    assert Problem(dot(w, S * w), w, constraints, given=first).eigenproblem.args == (S * w, lam * w)


def test_ridge_regression_agrees_with_least_squares(tmp_path):
    ridge = Problem(squared(y - X * w) + scalar("c", positive=True) * squared(w), w)
    rng = numpy.random.default_rng(1)
    data, targets = rng.normal(size=(6, 3)), rng.normal(size=(6, 1))
    best = numpy.linalg.lstsq(numpy.vstack([data, 2 * numpy.eye(3)]), numpy.vstack([targets, [[0]] * 3]))[0]
    assert ridge.eigenproblem is None and holds(ridge.solution, X=data, y=targets, c=4, w=best, p=3)
    proof = Derivation("Ridge")
    proof.optimise(ridge, "The best weights")
    proof.save(tmp_path / "ridge.md")
    report = check(tmp_path / "ridge.md", strict=True)
    assert not report.faults and report.counts["proved"] == 3


def test_a_solution_names_what_it_presupposes():
    plain = Problem(squared(y - X * w), w)
    assert plain.solution is not None and "invertible" in plain.side_conditions[0]


@pytest.mark.parametrize("objective", [dot(w, vector("c", p)), dot(w, w) ** 2, dot(w, w)])
def test_other_objectives_have_conditions_alone(objective):
    problem = Problem(objective, w)
    assert len(problem.conditions) == 1 and problem.eigenproblem is None


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((S * w, w), "scalar expression"),
        (("w^T w", w), "scalar expression"),
        ((dot(w, w), y), "each variable"),
        ((dot(w, w), w, [sympy.Eq(w.T * w, 1)]), "not an equation"),
        ((dot(w, w), w, [dot(w, w) <= 1]), "not an equation"),
        ((dot(w, w), w, [equal(S * w, 1)]), "different shapes"),
    ],
)
def test_a_malformed_problem_is_refused(arguments, words):
    with pytest.raises(InputError, match=words):
        Problem(*arguments)


def test_the_discriminant_and_the_canonical_pair_agree_with_numpy():
    lda, cca, rng = derive("lda"), derive("cca"), numpy.random.default_rng(2)
    between, within, whole = covariance(rng, 4), covariance(rng, 4), covariance(rng, 5)
    ratios, axes = numpy.linalg.eig(numpy.linalg.solve(within, between))
    assert holds(lda["eigenequation"], B=between, W=within, w=axes[:, :1], **{"lambda": ratios[0]})
    first, second, cross = whole[:2, :2], whole[2:, 2:], whole[:2, 2:]
    left, right = (numpy.linalg.inv(numpy.linalg.cholesky(x)) for x in (first, second))
    u, correlations, v = numpy.linalg.svd(left @ cross @ right.T)
    pair = {"A": first, "B": second, "C": cross, "a": left.T @ u[:, :1], "b": right.T @ v[:1].T}
    assert all(holds(cca[x], **pair, **{"lambda": correlations[0]}) for x in ("eigenequation", "correlation"))


def test_the_gradient_of_the_likelihood_agrees_with_differences():
    from pca_symbolic.theory.derivations import probabilistic

    rng = numpy.random.default_rng(3)
    scatter, weights, step = covariance(rng, 4), rng.normal(size=(4, 2)), 1e-6 * rng.normal(size=(4, 2))

    def likelihood(weights):
        model = weights @ weights.T + 0.25 * numpy.eye(4)
        return -(numpy.linalg.slogdet(model)[1] + numpy.trace(numpy.linalg.solve(model, scatter))) / 2

    found = value(probabilistic.problem().gradients[probabilistic.W], S=scatter, W=weights, sigma=0.5, p=4)
    assert likelihood(weights + step) - likelihood(weights - step) == pytest.approx(2 * (found * step).sum())


def test_the_worked_solution_follows_the_theorys_lagrangian(monkeypatch):
    points = [[0, 0], [2, 1], [4, 5]]
    assert r"w_{1}^2 + w_{2}^2 - 1\right)" in solve(points).render("latex")
    longer = Problem(dot(w, S * w), w, [equal(dot(w, w), 4)], multipliers=[lam])
    monkeypatch.setattr(lagrangian, "problem", lambda: longer)
    latex = solve(points).render("latex")
    assert r"w_{1}^2 + w_{2}^2 - 4\right)" in latex and r"\mathbf{w}^\top \mathbf{w} = 4 \lambda$" in latex
