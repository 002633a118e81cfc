"""The files of online forms, and the teacher's overrides."""

import csv
import datetime
import io
import json

import openpyxl
import pytest

from pca_symbolic import InputError, grade
from pca_symbolic.cli.main import main
from pca_symbolic.teaching.grading.headings import question_in

DATA = [[13, 24], [7, 16], [8, 21.5], [12, 18.5]]
RIGHT, WRONG, AXIS = "12.5, 3.125", "7, 1", "(0.6, 0.8)"


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("eigenvalues: Find all the eigenvalues of the covariance matrix, largest first.", "eigenvalues"),
        ("Find principal axis 2, the unit vector v₂.", "v2"),
        ("3. Using the covariance matrix, compute the eigenvalues. Show your working on paper.", "eigenvalues"),
        ("What is the unit eigenvector for the second largest eigenvalue?", "v2"),
        ("Give the covariance matrix (subtract the mean first)", "covariance"),
        ("What proportion of the variance does each component explain?", "ratios"),
        ("How many components reach a cumulative ratio of 80%?", "keep"),
        ("Eigenvalues (λ1, λ2)", "eigenvalues"),
        ("Scores on PC1", "scores1"),
        ("問3 固有値を求めよ", "eigenvalues"),
        ("問４　第１主成分の固有ベクトルを求めよ", "v1"),
        ("各主成分までの累積寄与率を求めよ。", "cumulative"),
        ("求协方差矩阵的全部特征值，并从大到小排列。", "eigenvalues"),
        ("求第二主轴", "v2"),
        ("Find the contribution ratio of the first principal component", None),
        ("Find the eigenvalues and eigenvectors", None),
        ("Points - Find the eigenvalues", None),
        ("Find the eigenvalues [Feedback]", None),
        ("Any comments on the covariance question?", None),
        ("Total score", None),
    ],
)
def test_a_heading_may_hold_the_whole_question(heading, name):
    assert getattr(question_in(heading), "name", None) == name


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("2026/05/01 1:00:00 午後 GMT+9", "2026/05/01 9:00:00 午前 GMT+9"),
        ("2026/05/01 1:00:00 PM GMT+9", "2026/05/01 9:00:00 AM GMT+9"),
        ("10/1/2026 9:00:00", "9/30/2026 10:00:00"),
        ("01/10/2026 9:00:00", "30/09/2026 10:00:00"),
        ("2 April 2026  9:05 AM", "31 March 2026  11:00 PM"),
        ("2026年 10月 1日(木曜日) 09:05", "2026年 9月 30日(水曜日) 19:05"),
        ("1 May 2026 9:05 AM", "-"),
    ],
)
def test_the_latest_submission_counts_wherever_it_stands(table, later, earlier):
    rows = [later, "a@example.org", RIGHT], [earlier, "a@example.org", WRONG]
    grades = grade(DATA, table(["タイムスタンプ", "ユーザー名", "固有値"], *rows))
    assert grades.scores == {"a@example.org": 1}
    assert "a@example.org submitted 2 times" in grades.render()


def test_microsoft_forms(tmp_path):
    book, ask = openpyxl.Workbook(), "Find the eigenvalues."
    book.active.append(
        ["ID", "Start time", "Completion time", "Email", "Name", "Your student ID", ask, f"Points - {ask}"]
    )
    for k, (student, answer) in enumerate([("s1", WRONG), ("s2", WRONG), ("s1", RIGHT)], 1):
        time = datetime.datetime(2026, 5, 1, 9, k)
        book.active.append([k, time, time, "anonymous", None, student, answer, 0])
    book.save(tmp_path / "answers.xlsx")
    assert grade(DATA, tmp_path / "answers.xlsx").scores == {"s1": 1, "s2": 0}


def test_moodle_with_namesakes_goes_back_into_the_grade_book(table):
    header = ["Last name", "First name", "ID number", "Email address", "Grade/2.00", "Response 1", "Response 2"]
    path = table(
        header, ["A", "B", "", "a@example.org", "-", RIGHT, AXIS], ["A", "B", "", "b@example.org", "-", RIGHT, "-"]
    )
    marks = csv.DictReader(io.StringIO(grade(DATA, path, questions="eigenvalues,v1").render("csv")))
    assert {row["Email address"]: row["score"] for row in marks} == {"a@example.org": "2", "b@example.org": "1"}
    assert grade(DATA, path, questions=["-", "v1"]).out_of == 1
    for questions, message in (None, "with --questions"), ("v1", "2 columns may hold answers"), ("v1,v1", "twice"):
        with pytest.raises(InputError, match=message):
            grade(DATA, path, questions=questions)


def test_moodle_with_the_text_of_its_questions(table):
    header = ["Email address", "Question 1", "Response 1", "Right answer 1"]
    path = table(header, ["a@example.org", "Find the first principal axis.", AXIS, "0.6, 0.8"])
    assert grade(DATA, path).marks["a@example.org"]["v1"].verdict == "correct"


def test_an_address_tells_that_two_spellings_are_one_student(table):
    path = table(["Name", "Email", "eigenvalues"], ["A B", "a@example.org", WRONG], ["B, A", "a@example.org", RIGHT])
    assert grade(DATA, path).scores == {"a@example.org": 1}


def test_a_folder_knows_its_students_by_any_column_and_its_questions_by_their_order(table, tmp_path):
    table(["x", "y"], *DATA, name="data.csv")
    students = [{"student": name, "data": "data.csv"} for name in ("s01", "B A")]
    record = {"format": 1, "ddof": 0, "lang": "en", "items": ["eigenvalues", "v1"], "students": students}
    (tmp_path / "exercise.json").write_text(json.dumps(record))
    header = ["Name", "Email address", "Response 1", "Response 2"]
    table(header, ["C D", "s01@example.org", RIGHT, AXIS], ["A B", "x@example.org", RIGHT, "-"])
    assert grade(tmp_path).scores == {"s01": 2, "B A": 1}


def test_overrides_survive_regrading_and_lapse_with_the_answer(table, tmp_path, capsys):
    rows = [
        ["student", "eigenvalues"],
        ["a", "twelve and a half"],
        ["b", "twelve  and a half"],
        ["c", "=?"],
        ["d", WRONG],
    ]
    data, own = table(["x", "y"], *DATA, name="data.csv"), tmp_path / "own.csv"
    assert main(["grade", str(data), str(table(*rows)), "--overrides", str(own)]) == 0
    assert "a, b, eigenvalues" in capsys.readouterr().out
    header, shared, single = csv.reader(own.read_text(encoding="utf-8-sig").splitlines())
    assert (shared[:3], single[:3]) == (["*", "eigenvalues", "twelve and a half"], ["c", "eigenvalues", "'=?"])
    shared[3], single[4:] = RIGHT, ["0.5", "See <me>."]
    edited = table(header, shared, single, ["D", "eigenvalues", "", "", "1", ""], name="own.csv").read_bytes()
    grades = grade(data, table(*rows), overrides=own)
    grades.save()
    assert (grades.scores, own.read_bytes()) == ({"a": 1, "b": 1, "c": 0.5, "d": 1}, edited)
    assert "See <me>." in grades.marks["c"]["eigenvalues"].feedback
    rows[3][1] = "again?"
    grades = grade(data, table(*rows), overrides=own)
    grades.save()
    assert (grades.scores["c"], "line 3: not used" in grades.notices[0]) == (0, True)
    assert own.read_bytes() == edited + b"c,eigenvalues,again?,,,\r\n"
    with pytest.raises(InputError, match="also an input"):
        grades.save(marks=own)


@pytest.mark.parametrize(("row", "message"), [(["a", "v1", "2"], "from 0 to 1"), (["a", "v2", "1"], "not among")])
def test_a_bad_override_is_refused(table, row, message):
    own = table(["student", "question", "points"], row, name="own.csv")
    with pytest.raises(InputError, match=message):
        grade(DATA, table(["student", "v1"], ["a", AXIS]), overrides=own)
