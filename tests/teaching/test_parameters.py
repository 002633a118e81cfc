"""Matrices with parameters. NumPy judges every case at a grid of points that takes in the ties and the borders."""

import json
import random
from itertools import count, product
from types import SimpleNamespace

import numpy
import pytest
import sympy
from sympy import Matrix, Rational, Symbol, eye, ones, sqrt, symbols
from typesetting import needs_tex, overfull_widths

from pca_symbolic import InputError, solve

a, b, c, r, s = symbols("a b c r s")
GRID = [Rational(k, 2) for k in (-4, -2, -1, 0, 1, 2, 4, 6)]


def equal_correlations(size):
    return (1 - r) * eye(size) + r * ones(size)


def holds(condition, point):
    """A comparison with a number that is not real is false."""
    try:
        return bool(condition.xreplace(point))
    except TypeError:
        return False


def check_cases(matrix, solution, grid=GRID):
    """Exactly one case holds at each covariance matrix and none elsewhere; within a case, the same eigenvalues tie."""
    letters, ties = solution.parameters, {}
    for values in product(grid if len(letters) < 3 else grid[1:6:2], repeat=len(letters)):
        point = dict(zip(letters, values, strict=True))
        if not all(x.is_real for x in matrix.xreplace(point)):
            assert not any(holds(case.when, point) for case in solution.cases), point
            continue
        numbers = numpy.array(matrix.xreplace(point), dtype=float)
        wanted = numpy.linalg.eigvalsh(numbers)[::-1]
        cases = [case for case in solution.cases if holds(case.when, point)]
        assert len(cases) == (wanted[-1] > -1e-9) == holds(solution.domain, point), point
        for case in cases:
            axes = numpy.array(case.components.xreplace(point), dtype=float)
            assert [float(x.xreplace(point)) for x in case.eigenvalues] == pytest.approx(wanted, abs=1e-9), point
            assert axes @ axes.T == pytest.approx(numpy.eye(len(axes)), abs=1e-9), point
            assert axes @ numbers == pytest.approx(wanted[:, None] * axes, abs=1e-9), point
            if wanted[0] > 1e-9:
                ratios = [float(x.xreplace(point)) for x in case.explained_ratio]
                assert ratios == pytest.approx(wanted / wanted.sum(), abs=1e-9), point
            equal = list(abs(numpy.diff(wanted)) < 1e-9)
            assert ties.setdefault(id(case), equal) == equal, point


@pytest.mark.parametrize(
    "matrix",
    [
        Matrix([[a, b], [b, c]]),
        Matrix([[a**2, r * a * b], [r * a * b, b**2]]),
        Matrix([[a, r * sqrt(a)], [r * sqrt(a), 1]]),
        Matrix([[1, 1 / a], [1 / a, 2]]),
        Matrix([[0, a], [a, 1]]),
        Matrix([[1, sqrt(1 - r**2)], [sqrt(1 - r**2), 1]]),
        s**2 * equal_correlations(4),
        s**2 * eye(3) + Matrix([a, b, c]) * Matrix([[a, b, c]]),
        s * eye(4) + Matrix([1, 0, 2, -2]) * Matrix([[1, 0, 2, -2]]),
        sympy.diag(Matrix([[1, a], [a, 1]]), Matrix([[2, b], [b, 2]])),
        sympy.diag(Matrix([[2, a], [a, 1]]), b),
        sympy.diag(a**3, 2),
        Matrix(3, 3, lambda i, j: r ** abs(i - j)),
        Matrix(4, 4, lambda i, j: r ** abs(i - j)),
        Matrix(5, 5, lambda i, j: {0: 1, 1: r}.get(abs(i - j), 0)),
        Matrix([[1, a, b], [a, 1, a], [b, a, 1]]),
        Matrix([[2, sqrt(2) * a, 0], [sqrt(2) * a, 2, sqrt(3) * a], [0, sqrt(3) * a, 2]]),
        Matrix([[1, a, b, b], [a, 1, b, b], [b, b, 1, a], [b, b, a, 1]]),
        Matrix([[1, a, b, b], [a, 1, b, b], [b, b, 1, c], [b, b, c, 1]]),
    ],
    ids=lambda matrix: str(matrix.tolist())[:50],
)
def test_the_cases_cover_the_domain_and_are_right(matrix):
    check_cases(matrix, solve(matrix, covariance=True))


def random_matrix(seed):
    draw = random.Random(seed).choice
    x, y, z, w = (draw([1, 2, 3, a, b, a + 1, a**2, a + b, 2 - a, a * b, sqrt(2)]) for _ in range(4))
    u, v = (draw([1, a, b, -a, a - b, a / 2, a * b, sqrt(2) * a, sqrt(a), sqrt(1 - b)]) for _ in range(2))
    pair = Matrix([[x + a, u], [u, y]])
    return draw([pair, sympy.diag(pair, z), Matrix([[x + a, u, v], [u, w, u], [v, u, x + a]])])


@pytest.mark.parametrize("seed", range(12))
def test_random_matrices(seed):
    solution = solve(matrix := random_matrix(seed), covariance=True)
    assert not solution.unsolved
    check_cases(matrix, solution)


def test_the_first_exercise_of_most_books():
    below, tie, above = solve([[1, r], [r, 1]], covariance=True).cases
    assert (below.eigenvalues, tie.eigenvalues, above.eigenvalues) == ([1 - r, 1 + r], [1, 1], [1 + r, 1 - r])
    assert above.when == (r > 0) & (r <= 1) and tie.when == sympy.Eq(r, 0)
    assert above.components == Matrix([[1, 1], [1, -1]]) / sqrt(2)
    assert above.explained_ratio == [(1 + r) / 2, (1 - r) / 2]


def test_assumptions_count_and_results_are_in_the_same_symbols():
    rho, sigma = Symbol("rho", positive=True), Symbol("sigma", positive=True)
    solution = solve(sigma**2 * Matrix([[1, rho], [rho, 1]]), covariance=True, components=1)
    assert solution.eigenvalues == [sigma**2 * (1 + rho), sigma**2 * (1 - rho)]
    assert solution.communalities == [(1 + rho) / 2] * 2
    assert solution.loadings[0, 0].subs({rho: Rational(1, 2), sigma: 3}) == sqrt(3) / 2


def test_a_value_that_differs_between_cases_is_piecewise():
    first = solve([[1, r], [r, 1]], covariance=True).eigenvalues[0]
    assert [first.subs(r, x) for x in (-1, 0, Rational(1, 2))] == [2, 1, Rational(3, 2)]


def test_standardising_leaves_the_correlations():
    solution = solve([[a**2, r * a * b], [r * a * b, b**2]], covariance=True, standardize=True, given="a, b, r > 0")
    assert solution.eigenvalues == [1 + r, 1 - r]


def test_patterns_at_a_large_size():
    solution = solve(equal_correlations(40), covariance=True, given=r > 0)
    assert solution.eigenvalues == [1 + 39 * r] + [1 - r] * 39
    assert solution.domain == (r >= Rational(-1, 39)) & (r <= 1)
    u = Matrix(range(1, 21))
    assert solve(s**2 * eye(20) + u * u.T, covariance=True).eigenvalues[:2] == [s**2 + 2870, s**2]


@pytest.fixture
def typed(tmp_path):
    def typed(text, **options):
        (tmp_path / "matrix.txt").write_text(text, encoding="utf-8")
        return solve(tmp_path / "matrix.txt", covariance=True, **options)

    return typed


@pytest.mark.parametrize(
    "text",
    [
        "sigma^2,rho*sigma^2\nrho sigma**2,sigma^2",
        "σ²\tρσ²\nρσ²\tσ²",
        "sigma^2\nrho*sigma^2,sigma^2",
        "sigma^2;rho*sigma^2\n;sigma^2",
        ",height,weight\nheight,sigma^2,\nweight,rho*sigma^2,sigma^2",
        "Covariances\nname,u,v\nu,sigma^2,rho*sigma^2\nv,rho*sigma^2,sigma^2",
        "u,v\nsigma^2\nrho*sigma^2,sigma^2",
        "| | u | v |\n|---|---|---|\n| u | $\\sigma^2$ | |\n| v | $\\rho\\sigma^2$ | $\\sigma^2$ |",
        r"\[ \Sigma = \sigma^{2} \begin{bmatrix} 1 & \varrho \\ \rho & 1 \end{bmatrix}. \]",
        r"\frac{\sigma^2}{\sqrt2}\begin{pmatrix} \sqrt{2} \\ \sqrt2\,\rho & \frac{2}{\sqrt 2} \end{pmatrix}",
    ],
)
def test_spellings_of_one_matrix(typed, text):
    rho, sigma = symbols("rho sigma")
    assert typed(text).matrix == sigma**2 * Matrix([[1, rho], [rho, 1]])


def test_letters_in_brackets_are_entries_and_in_a_table_are_names(typed):
    assert typed(r"\begin{pmatrix} c & a & b \\ a & 1 & 0 \\ b & 0 & 1 \end{pmatrix}").parameters == [a, b, c]
    assert "not as parameters" in typed("c,a,b\na,1,0\nb,0,1").notices[-1]
    assert typed("4\n1,4\n1,1,4").eigenvalues == [6, 3, 3]


def test_names_that_python_or_the_working_also_use(typed):
    solution = typed(r"\begin{pmatrix} \lambda & 0 \\ 0 & \sigma^2_{1} \end{pmatrix}", given=r"\lambda > sigma1^2")
    record = json.loads(solution.render("json"))
    assert (record["parameters"], record["unknown"]) == (["lamda", "sigma_1"], "mu")
    assert [x["exact"] for x in record["cases"][0]["eigenvalues"]] == ["lamda", "sigma_1**2"]


@pytest.mark.parametrize(
    ("given", "inside"),
    [
        (r"0 < r \le \frac12", [2]),
        ("r ≥ 0", [0, 2, 4]),
        (r"r \neq 0, |r| < 1", [-2, 2]),
        (r"r \in [-1/2, \infty)", [-2, 0, 2, 4]),
        (["r > -1", "2r = 1"], [2]),
        (r**2 >= 1, [-4, 4]),
    ],
)
def test_given_narrows_the_cases(given, inside):
    cases = solve([[1, r], [r, 1]], covariance=True, given=given).cases
    assert [k for k in range(-6, 7, 2) if any(case.when.subs(r, Rational(k, 4)) for case in cases)] == inside


@pytest.mark.parametrize("after", [r", \quad 0 < r < 1.", r"\qquad (0 < r < 1)", r"\ \text{where } r \in (0, 1)"])
def test_a_condition_printed_after_the_matrix_is_given(typed, after):
    (case,) = typed(r"$$R = \begin{pmatrix} 1 & r \\ r & 1 \end{pmatrix}" + after + "$$").cases
    assert case.when == (r > 0) & (r < 1)


@pytest.mark.parametrize(
    "matrix",
    [equal_correlations(4), Matrix([[a, b], [b, 1]]), Matrix([[1, a, b], [a, 1, a], [b, a, 1]]), sympy.diag(a, b, 1)],
    ids=str,
)
def test_how_many_to_keep_and_new_scores_at_each_value(matrix):
    p = matrix.rows
    sample, mean = list(range(3, 3 + p)), [1] * p
    options = {"covariance": True, "mean": mean, "project": sample, "parts": ["all"]}
    whole, split = solve(matrix, **options), solve(matrix, variance=0.75, **options)
    check_cases(matrix, split)
    for values in product([Rational(k, 4) for k in range(-4, 7)], repeat=len(whole.parameters)):
        point = dict(zip(whole.parameters, values, strict=True))
        wanted = numpy.linalg.eigvalsh(numpy.array(matrix.xreplace(point), dtype=float))[::-1]
        for case in (case for case in split.cases if holds(case.when, point)):
            usual, asked = (1 + sum(wanted.cumsum() < share * wanted.sum() - 1e-9) for share in (0.8, 0.75))
            assert (whole.kept_by_ratio.xreplace(point), split.kept.xreplace(point), case.kept) == (usual, asked, asked)
            assert whole.kept_by_kaiser.xreplace(point) == sum(wanted > wanted.mean() + 1e-9)
            assert float(case.reconstruction_error.xreplace(point)) == pytest.approx(wanted[asked:].sum(), abs=1e-9)
            axes = numpy.array(case.components.xreplace(point), dtype=float)[:asked]
            scores = list(map(float, case.projected.xreplace(point)))
            assert scores == pytest.approx(axes @ numpy.subtract(sample, mean), abs=1e-9)
    assert split.loadings.shape == (max(case.kept for case in split.cases), p)
    assert "Kaiser" in split.render() and json.loads(split.render("json"))["kept"] is None


def test_a_condition_that_a_bound_with_a_root_implies_is_left_out():
    solution = solve(a**2 * Matrix([[1, r, 0], [r, 1, r], [0, r, 1]]), covariance=True, given=r"0 < r < 1/\sqrt2")
    assert "that leaves 0 < r < √2/2." in solution.render()


@pytest.mark.parametrize("text", [r"\begin{pmatrix} 1 & r \\ & 2 \end{pmatrix}", "1,r\n,2"])
def test_the_first_row_of_an_upper_triangle_is_no_header(typed, text):
    assert typed(text).matrix == Matrix([[1, r], [r, 2]])


def test_no_closed_form_gives_what_is_known():
    matrix = Matrix([[1, a, 1], [a, 2, 0], [1, 0, 3]])
    solution = solve(matrix, covariance=True)
    assert solution.cases == [] and solution.eigenvalues is None and "no closed form" in solution.notices[0]
    assert solution.characteristic_polynomial.expand() == matrix.charpoly("lamda").as_expr().expand()
    assert solution.domain.subs(a, 1) and not solution.domain.subs(a, 2)
    assert "det(λI − S)" in solution.render()


def test_given_values_need_no_closed_form():
    solution = solve([[1, a, 1], [a, 2, 0], [1, 0, 3]], covariance=True, given="a = 1/2")
    wanted = numpy.linalg.eigvalsh([[1, 0.5, 1], [0.5, 2, 0], [1, 0, 3]])[::-1]
    assert list(map(float, solution.eigenvalues)) == pytest.approx(wanted)


def test_a_formula_too_long_to_print_is_marked():
    assert "too long to print" in " ".join(solve([["1e300", r], [r, "1e-300"]], covariance=True).render().split())


def test_a_slower_machine_writes_the_same_solution(monkeypatch):
    def written():
        solution = solve([[a, r * a], [r * a, 2]], covariance=True)
        return solution.render(), solution.render("json")

    usual = written()
    slow = SimpleNamespace(process_time=count(0, 0.004).__next__)
    monkeypatch.setattr("pca_symbolic.pca.formulas.quantities.time", slow)
    assert written() == usual


@pytest.mark.parametrize("limit", ["time", "work", "cases"])
def test_work_past_a_limit_is_given_up(monkeypatch, limit):
    if limit == "time":
        monkeypatch.setattr(
            "pca_symbolic.pca.formulas.quantities.time", SimpleNamespace(process_time=count(0, 1).__next__)
        )
    elif limit == "work":
        monkeypatch.setattr("pca_symbolic.pca.formulas.problem.WORK", 10_000)
    else:
        monkeypatch.setattr("pca_symbolic.pca.formulas.cases.MAX_CASES", 5)
    solution = solve(sympy.diag(a, b, c), covariance=True)
    assert solution.unsolved and not solution.cases
    assert "are not given" in " ".join(solution.render().split())


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("2,1\n1,absent", {}, "not a number"),
        ("2,r\nr,NA", {}, "not a number|missing|square"),
        ("2,r\nr,see note", {}, "no parameter"),
        ("2,x\n1,3", {}, "not symmetric"),
        ("1,r\nr,1/2r", {}, "two ways"),
        ("1,r\nr,2^r", {}, "exponent"),
        ("1,r\nr,r^41", {}, "degree 40"),
        ("1,r\nr,9^{9^{9}}r", {}, "limit"),
        ("1,r\nr,__import__('os')", {}, "line 2"),
        (r"\begin{pmatrix} 1 & r \\ r & \int_0^1 r \end{pmatrix}", {}, "not a number or a formula"),
        (r"\begin{pmatrix} 1 & \cdots & r \\ \vdots & \ddots & \vdots \\ r & \cdots & 1 \end{pmatrix}", {}, "in full"),
        ("1,r\nr,-1-r^2", {}, "negative eigenvalue"),
        ("1,r\nr,1", {"given": "r > 1"}, "no values"),
        ("1,r\nr,1", {"given": "q > 0"}, "not a parameter"),
        ("1,r\nr,1", {"given": "r"}, "inequalities"),
        (r"\begin{pmatrix} 1 & r \\ r & 1 \end{pmatrix} > 0", {}, "do not apply"),
        (r"\begin{pmatrix} 2 & 1 \\ 1 & 2 \end{pmatrix}, \quad r > 0", {}, "no parameters"),
        (
            r"\begin{pmatrix} 1 & r & \cdots \\ r & 1 & \cdots \\ \vdots & & \ddots \\ r & r \end{pmatrix}",
            {},
            "in full",
        ),
        ("2,1\n1,2", {"given": "r > 0"}, "no parameters"),
    ],
)
def test_refusals(typed, text, options, message):
    with pytest.raises(InputError, match=message):
        typed(text, **options)


@pytest.mark.parametrize(
    "entry", [Symbol(r"\input{x}"), Symbol("z", imaginary=True), sympy.exp(a), a + Symbol("a", real=True), a * sympy.pi]
)
def test_what_sympy_has_and_a_covariance_cannot(entry):
    with pytest.raises(InputError):
        solve([[entry, 0], [0, 1]], covariance=True)


def test_too_many_parameters():
    with pytest.raises(InputError, match="limit is 24"):
        solve(sympy.diag(*symbols("a1:26")), covariance=True)


@needs_tex
@pytest.mark.parametrize(
    "matrix", [Matrix([[a, b], [b, c]]), equal_correlations(9), Matrix(4, 4, lambda i, j: r ** abs(i - j))]
)
def test_nothing_runs_off_the_page(tmp_path, matrix):
    solution = solve(matrix, covariance=True, parts=["all"])
    solution.save(tmp_path / "solution.tex")
    assert max(overfull_widths(tmp_path / "solution.tex"), default=0) < 1
    assert ("<svg" in solution.render("html")) == (len(solution.parameters) == 1)
    assert "\\" not in solution.render()
