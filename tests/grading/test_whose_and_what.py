"""Whose a row is, and answers that are easily marked unjustly. The right values come from NumPy."""

import json

import numpy as np
import pytest

from pca_symbolic import InputError, check_answer, exercise, grade

DATA = [[13, 24], [7, 16], [8, 21.5], [12, 18.5]]
RIGHT, WRONG = "12.5, 3.125", "7, 1"
SPREAD = np.array([[50, 63], [71, 62], [75, 81], [58, 55], [80, 77], [54, 66]])


@pytest.fixture
def folder(table, tmp_path):
    table(["x", "y"], *DATA, name="data.csv")
    students = [{"student": k, "data": "data.csv", "aliases": [name]} for k, name in (("1", "P Q"), ("2", "R S"))]
    record = {"format": 1, "ddof": 0, "lang": "en", "items": ["eigenvalues"], "students": students}
    (tmp_path / "exercise.json").write_text(json.dumps(record))
    return tmp_path


def typed(numbers, form="{:.3g}"):
    return ", ".join(form.format(x) for x in np.ravel(numbers).tolist())


@pytest.mark.parametrize("counter", ["ID", "序号"])
@pytest.mark.parametrize("heading", ["出席番号", "Roll number", "Please enter your number", "2、您的学号："])
def test_a_forms_own_count_is_no_students_number(table, folder, counter, heading):
    table([counter, "Timestamp", heading, "eigenvalues"], [1, "2025-06-02", 2, RIGHT], [2, "2025-06-03", 1, WRONG])
    assert grade(folder).scores == {"1": 0, "2": 1}


def test_a_form_that_only_counts_its_responses_is_refused(table, folder):
    table(["ID", "Timestamp", "Who", "eigenvalues"], [1, "2025-06-02", 2, RIGHT], [2, "2025-06-03", 1, WRONG])
    with pytest.raises(InputError, match="only counts the responses"):
        grade(folder)


def test_a_number_and_a_name_of_two_students_stop_the_run(table, folder):
    table(["Student ID", "Name", "eigenvalues"], [1, "R S", RIGHT])
    with pytest.raises(InputError, match='"R S" is "2" and not "1"'):
        grade(folder)


@pytest.mark.parametrize(
    ("first", "second", "same"), [("P Q", "R S", False), ("甲乙", "丙丁", False), ("P Q", "q, p.", True)]
)
def test_one_number_under_two_names_is_no_resubmission(table, first, second, same):
    rows = ["2025-06-02", first, 7, RIGHT], ["2025-06-03", second, 7, WRONG]
    path = table(["Timestamp", "Name", "Student ID", "eigenvalues"], *rows)
    if same:
        assert grade(DATA, path).scores == {"7": 0}
    else:
        with pytest.raises(InputError, match='gives the same "7"'):
            grade(DATA, path)


def test_the_seat_numbers_of_a_class_list_are_kept(table, tmp_path):
    students = table(["出席番号", "氏名"], [1, "甲"], [2, "乙"], name="class.csv")
    exercise(students=students, seed=1, questions="mean").save(tmp_path / "week")
    record = json.loads((tmp_path / "week" / "exercise.json").read_text(encoding="utf-8"))
    assert [(x["student"], x["aliases"]) for x in record["students"]] == [("甲", ["1"]), ("乙", ["2"])]


@pytest.mark.parametrize("seed", range(6))
def test_an_eigenvalue_of_zero_follows_through_a_rounded_matrix(seed):
    pairs = np.random.default_rng(seed).integers(0, 9, (6, 2))
    rows = np.column_stack([pairs, 20 - pairs.sum(axis=1)])
    matrix = np.cov(rows.T, ddof=0)
    answer = typed(np.linalg.eigvalsh(matrix)[:0:-1]) + ", 0"
    mark = check_answer(rows, "eigenvalues", answer, earlier={"covariance": typed(matrix)}, ddof=1)
    assert mark.verdict == "follow-through" and "negative" not in mark.feedback


@pytest.mark.parametrize("item", ["scores1", "projected1"])
def test_standardising_with_the_other_divisor_is_named(item):
    new = np.array([[90, 85], [40, 52]])
    scaled = ((SPREAD if item == "scores1" else new) - SPREAD.mean(axis=0)) / SPREAD.std(axis=0, ddof=1)
    mark = check_answer(SPREAD, item, typed(scaled.sum(axis=1) / 2**0.5), standardize=True, project=new)
    assert (mark.verdict, mark.diagnosis) == ("wrong", ["divisor"])


def test_scores_may_all_be_whole_numbers():
    centred = SPREAD - SPREAD.mean(axis=0)
    scores = np.round(centred @ np.linalg.eigh(np.cov(centred.T))[1][:, -1])
    assert min(abs(scores)) < 10 and check_answer(SPREAD, "scores1", typed(scores)).verdict == "correct"


@pytest.mark.parametrize(
    ("item", "answer"),
    [
        *(
            ("keep", x)
            for x in ("drop 1", "discard one", "去掉1个", "1つ捨てる", "1未満", "只保留第二主成分", "1 and 2")
        ),
        ("ratios", "PC1-80%, PC2-20%"),
        ("ratios", "- 80%\n- 20%"),
        ("eigenvalues", "λ1-12.5, λ2-3.125"),
        ("eigenvalues", "12.5/3.125"),
        ("mean", "10/20"),
    ],
)
def test_what_has_two_readings_is_left_to_the_teacher(item, answer):
    assert check_answer(DATA, item, answer).verdict == "unread"


def test_a_share_times_a_hundred_is_a_percentage_in_a_working():
    working = r"""$$S = \frac{1}{8}\begin{pmatrix} 52 & 36 \\ 36 & 73 \end{pmatrix}$$
    $$\det(S - \lambda I) = 0$$ $$\lambda_1 = 12.5, \quad \lambda_2 = 3.125$$ $$v_1 = (0.6, 0.8)$$
    $$\frac{\lambda_1}{\lambda_1 + \lambda_2} = \frac{4}{5} \times 100 = %d\%%$$"""
    assert [check_answer(DATA, "working", working % k).diagnosis for k in (80, 70)] == [[], ["false-step"]]


AXIS = r"$v_1 = (0.6, 0.8)$"
EQUATION = r"$S = \begin{pmatrix} 6.5 & 4.5 \\ 4.5 & 9.125 \end{pmatrix}$ $\det(S - \lambda I) = 0$"


@pytest.mark.parametrize(
    "roots",
    [
        r"$\lambda_1 = 12.5 > \lambda_2 = 3.125$",
        "$\\lambda_1 = 3.125, \\lambda_2 = 12.5$\nSorted, $\\lambda_1 = 12.5, \\lambda_2 = 3.125$",
        "Try $\\lambda = 1$: $5.5 \\cdot 8.125 - 20.25 \\ne 0$\n$\\lambda = 12.5, 3.125$",
    ],
)
def test_roots_as_students_find_them(roots):
    assert check_answer(DATA, "working", f"{EQUATION}\n{roots}\n{AXIS}").verdict == "correct"


@pytest.mark.parametrize("seed", range(6))
def test_a_working_may_be_exact_for_its_rounded_matrix(seed):
    rows = np.random.default_rng(seed).integers(30, 90, (6, 2))
    (a, b), (_, c) = matrix = np.cov(rows.T, ddof=0).round(2)
    values, vectors = np.linalg.eigh(matrix)
    working = rf"""$S = \begin{{pmatrix}} {a} & {b} \\ {b} & {c} \end{{pmatrix}}$
    $\lambda^2 - {a + c:.2f} \lambda + {a * c - b * b:.4f} = 0$
    $\lambda = {typed(values[::-1], "{:.2f}")}$ $v_1 = ({typed(vectors[:, 1], "{:.3f}")})$"""
    assert check_answer(rows, "working", working).verdict == "correct"


@pytest.mark.parametrize(
    ("equation", "roots", "diagnosis"),
    [
        (r"(\lambda - 4) (\lambda - 1)^2", "4, 1", []),
        (r"(\lambda - 4)^2 (\lambda - 1)", "4, 1", ["not-the-equation"]),
        (r"(\lambda - 4) (\lambda - 1)^2", "4, 4, 1", ["not-a-root"]),
    ],
)
def test_a_repeated_root_counts_as_often_as_it_occurs(equation, roots, diagnosis):
    working = f"${equation} = 0$\n$\\lambda = {roots}$\n$v_1 = (1, 1, 1)/\\sqrt3$"
    assert check_answer([[2, 1, 1], [1, 2, 1], [1, 1, 2]], "working", working, covariance=True).diagnosis == diagnosis


def test_a_working_on_the_covariance_is_named_where_standardising_was_asked():
    working = rf"""$\Sigma = \begin{{pmatrix}} 6.5 & 4.5 \\ 4.5 & 9.125 \end{{pmatrix}}$
    $\lambda^2 - 15.625 \lambda + 39.0625 = 0$ $\lambda = 12.5, 3.125$ {AXIS}"""
    mark = check_answer(DATA, "working", working, standardize=True)
    assert (mark.diagnosis, mark.score) == (["not-standardised"], 0.75)


def test_a_reconstruction_from_too_many_components_is_not_close():
    rows = 500 + np.random.default_rng(2).integers(0, 6, (7, 3))
    mean, axes = rows.mean(axis=0), np.linalg.eigh(np.cov(rows.T))[1][:, 1:]
    mark = check_answer(rows, "reconstruction1", typed(mean + (rows[0] - mean) @ axes @ axes.T, "{:.3f}"))
    assert (mark.verdict, mark.diagnosis) == ("wrong", ["other-count"])


def test_a_markdown_table_in_a_cell_is_only_that(table):
    path = table(["student", "eigenvalues", "comment"], ["s1", RIGHT, "| a | b |\n|---|---|\n| 1 | 2 |"])
    assert grade(DATA, path).scores == {"s1": 1}


@pytest.mark.parametrize("heading", ["Find the eigenvalues of the correlation matrix.", "相関行列の固有値"])
def test_correlations_are_not_marked_against_covariances(table, heading):
    correlations = np.corrcoef(SPREAD.T)
    path = table(["student", heading], ["a", typed(np.linalg.eigvalsh(correlations)[::-1])])
    with pytest.raises(InputError, match="Add --standardize"):
        grade(SPREAD, path)
    assert grade(SPREAD, path, standardize=True).scores == {"a": 1}
    assert grade([[1, correlations[0, 1]], [correlations[0, 1], 1]], path, covariance=True).scores == {"a": 1}
