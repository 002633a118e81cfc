"""Whose a row is, and answers that are easily marked unjustly. The right values come from NumPy."""

import csv
import json

import numpy as np
import pytest

from pca_symbolic import InputError, check_answer, exercise, grade, solve

DATA = [[13, 24], [7, 16], [8, 21.5], [12, 18.5]]
RIGHT, WRONG = "12.5, 3.125", "7, 1"
SPREAD = np.array([[50, 63], [71, 62], [75, 81], [58, 55], [80, 77], [54, 66]])


@pytest.fixture
def table(tmp_path):
    def write(*rows, name="answers.csv"):
        with (tmp_path / name).open("w", newline="", encoding="utf-8") as stream:
            csv.writer(stream).writerows(rows)
        return tmp_path / name

    return write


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


def test_an_index_is_no_variable_and_weights_are_no_sample(table):
    indexed = table(["i", "x", "y"], *([k, *row] for k, row in enumerate(DATA, 1)), name="data.csv")
    assert [float(x) for x in solve(indexed).eigenvalues] == [12.5, 3.125]
    weighted = table(["", "x", "y"], ["Weight", 60, 40], *([f"s{k}", *row] for k, row in enumerate(SPREAD.tolist())))
    with pytest.raises(InputError, match="row of weights"):
        solve(weighted)
