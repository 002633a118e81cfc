"""A whole class: the table as teachers save it, the outputs, and the round trip from `exercise`."""

import csv
import datetime
import json
import random
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest
import sympy
from typesetting import needs_tex, overfull_widths

from pca_symbolic import InputError, grade
from pca_symbolic.cli.main import main
from pca_symbolic.report.catalogue import sentences

EXAMPLES = Path(__file__).parents[2] / "examples"
DATA = [[13, 24], [7, 16], [8, 21.5], [12, 18.5]]
"""Covariance [[6.5, 4.5], [4.5, 9.125]]; eigenvalues 12.5 and 3.125; first axis (3, 4)/5."""
ROWS = [
    ["student", "covariance", "eigenvalues", "v1"],
    ["a", "[6.5 4.5; 4.5 9.125]", "12.5; 3.125", r"\frac15\begin{pmatrix}3\\4\end{pmatrix}"],
    ["b", "[26 18; 18 36.5]", "50; 12.5", "(3, 4)"],
]
VERDICTS = {"a": ["correct"] * 3, "b": ["wrong", "follow-through", "partly"]}


def written(path, rows, encoding="utf-8", **dialect):
    with path.open("w", newline="", encoding=encoding) as stream:
        csv.writer(stream, **dialect).writerows(rows)
    return path


def verdicts(grades):
    return {student: [mark.verdict for mark in marks.values()] for student, marks in grades.marks.items()}


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("above", [[], [["Quiz 3"], []]])
def test_separators_and_titles(tmp_path, delimiter, above):
    path = written(tmp_path / "answers.csv", [*above, *ROWS, [""] * 4], "utf-8-sig", delimiter=delimiter)
    assert verdicts(grade(DATA, path)) == VERDICTS


def test_a_workbook_with_japanese_headings_and_other_columns(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["氏名", "学籍番号", "分散共分散行列", "固有値", "V 1"])
    for row in ROWS[1:]:
        book.active.append(["—", *row])
    book.save(tmp_path / "answers.xlsx")
    grades = grade(DATA, tmp_path / "answers.xlsx")
    assert verdicts(grades) == VERDICTS
    assert grades.notices == []


def test_a_huge_or_shifted_answer_affects_nobody_else(tmp_path):
    rows = [*ROWS, ["c", "9" * 300_000, "9^{9^{9^9}}, 1", "(0.6, 0.8)"], ["d", "", "12.5", "3.125", "(0.6, 0.8)"]]
    expected = VERDICTS | {"c": ["unread", "unread", "correct"], "d": ["unread"] * 3}
    assert verdicts(grade(DATA, written(tmp_path / "answers.csv", rows))) == expected


def test_a_shift_shows_even_if_the_last_answer_is_blank(tmp_path):
    rows = [*ROWS, ["c", "", "12.5", "3.125", ""]]
    assert verdicts(grade(DATA, written(tmp_path / "answers.csv", rows)))["c"] == ["unread"] * 3
    every_row_ends_in_a_comma = [ROWS[0], *([*row, ""] for row in ROWS[1:])]
    assert verdicts(grade(DATA, written(tmp_path / "answers.csv", every_row_ends_in_a_comma))) == VERDICTS


def test_what_a_spreadsheet_has_spoilt_is_unread_and_not_blank(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["student", "mean", "covariance", "eigenvalues", "v1", "v2"])
    book.active.append(["a", 120250, "#NAME?", datetime.date(2026, 12, 10), "=-1/√2", None])
    book.save(tmp_path / "answers.xlsx")
    assert verdicts(grade(DATA, tmp_path / "answers.xlsx")) == {"a": ["unread"] * 4 + ["blank"]}


def test_headings_as_a_course_system_exports_them(tmp_path):
    rows = [["ID", "Surname", "First name", "Q1. Mean", "第1固有ベクトル"], ["1", "a", "b", "10, 20", "0.6, 0.8"]]
    assert verdicts(grade(DATA, written(tmp_path / "answers.csv", rows))) == {"a b": ["correct"] * 2}


def test_the_advice_names_the_option_for_the_answers(tmp_path):
    path = written(tmp_path / "answers.csv", [["学生", "平均"], ["a", "10, 20"]], "cp932")
    with pytest.raises(InputError, match="with --answers-encoding"):
        grade(DATA, path)
    assert verdicts(grade(DATA, path, answers_encoding="cp932")) == {"a": ["correct"]}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "no row has the heading student"),
        (ROWS[:1], "0 students"),
        ([*ROWS, ROWS[1]], 'line 4: "a" is also at'),
        ([*ROWS, ["", "1"]], "line 4: the row names no student"),
        ([["student", "v1", "V1"], ["a", "", ""]], "two columns are both v1"),
        ([["student", "v3"], ["a", ""]], "the data have 2 variables"),
    ],
)
def test_bad_tables(tmp_path, rows, message):
    with pytest.raises(InputError, match=message):
        grade(DATA, written(tmp_path / "answers.csv", rows))


def test_weights_and_credit(tmp_path):
    path = written(tmp_path / "answers.csv", ROWS)
    assert grade(DATA, path).scores == {"a": 3, "b": Fraction(3, 2)}
    grades = grade(DATA, path, weights={"v1": 3}, credit={"partly": "1/3", "follow-through": 0.1})
    assert (grades.scores, grades.out_of) == ({"a": 5, "b": Fraction(11, 10)}, 5)
    for options in {"weights": {"mean": 1}}, {"weights": {"v1": -1}}, {"credit": {"partly": 2}}, {"credit": {"x": 1}}:
        with pytest.raises(InputError):
            grade(DATA, path, **options)


def test_students_text_stays_text(tmp_path):
    rows = [["student", "v1"], ["=1+1", "<script>x</script>"], ["../up", r"\input{x}"], ["../UP", ""]]
    grades = grade(DATA, written(tmp_path / "answers.csv", rows))
    grades.save(tmp_path / "report.tex", marks=tmp_path / "marks.csv", feedback=tmp_path / "out")
    assert (tmp_path / "marks.csv").read_text().splitlines()[1] == "'=1+1,0,1,0,v1,"
    assert r"\input{x}" not in (tmp_path / "report.tex").read_text()
    pages = [page.read_text() for page in (tmp_path / "out").iterdir()]
    assert len(pages) == 3 and not any("<script>" in page for page in pages)


def test_the_command_protects_its_inputs(tmp_path, capsys):
    path = written(tmp_path / "answers.csv", ROWS)
    assert main(["grade", str(EXAMPLES / "marks.csv"), str(path), "-o", str(path)]) == 2
    assert "also an input" in capsys.readouterr().err
    assert main(["exercise", "--count", "1", "-o", str(tmp_path / "week")]) == 0
    assert main(["grade", str(tmp_path / "week"), "-o", str(tmp_path / "week" / "key.tex")]) == 2


@needs_tex
def test_the_report_compiles(tmp_path):
    grade(EXAMPLES / "marks.csv", EXAMPLES / "answers.csv").save(tmp_path / "report.tex")
    assert max(overfull_widths(tmp_path / "report.tex"), default=0) <= 10


def test_every_diagnosis_is_named_and_documented():
    catalogue, manual = sentences("en", "grade"), (EXAMPLES.parent / "docs/grade.md").read_text(encoding="utf-8")
    for name in (key.removeprefix("name-") for key in catalogue if key.startswith("name-")):
        assert f"mistake-{name}" in catalogue and f"`{name}`" in manual


def sympy_key(path, ddof):
    """Each right answer, and a mistake with the verdict that it should get."""
    data = sympy.Matrix([[int(x) for x in row] for row in list(csv.reader(path.open(encoding="utf-8-sig")))[1:]])
    n, mean = data.rows, sympy.ones(1, data.rows) * data / data.rows
    centred = data - sympy.ones(n, 1) * mean
    matrix = centred.T * centred / (n - ddof)
    spectrum = sorted(matrix.eigenvects(), key=lambda triple: -triple[0])
    values, axes = [value for value, _, _ in spectrum], [vectors[0].normalized() for _, _, vectors in spectrum]
    ratios = [value / sum(values) for value in values]
    return {
        "mean": (mean, mean * n, "wrong not-divided"),
        "covariance": (matrix, matrix * (n - ddof) / (n - 1 + ddof), "wrong divisor"),
        "eigenvalues": (values, values[::-1], "partly order"),
        "v1": (-axes[0], -3 * axes[0], "partly not-unit"),
        "v2": (axes[1], axes[0], "wrong other-component"),
        "ratios": (ratios, [sum(ratios[: k + 1]) for k in range(len(ratios))], "wrong cumulative"),
        "scores1": (-centred * axes[0], centred * axes[0], "wrong other-sign"),
    }


@pytest.mark.parametrize(("p", "n", "ddof"), [(2, 5, 0), (3, 6, 1)])
def test_planted_mistakes_are_found_and_nothing_else(tmp_path, capsys, p, n, ddof):
    folder, chance = tmp_path / "class", random.Random(p)
    items = ["mean", "covariance", "eigenvalues", "v1", "v2", "ratios", "scores1"]
    options = f"--variables {p} --samples {n} --ddof {ddof} --count 16 --seed 5 --questions {','.join(items)}"
    assert main(["exercise", *options.split(), "-o", str(folder)]) == 0
    header, *blank = csv.reader((folder / "answers.csv").open(encoding="utf-8-sig"))
    rows, planted = [], {}
    for k, (student, *_) in enumerate(blank):
        key, slip = sympy_key(folder / f"exercise-{k + 1:02}.csv", ddof), [*items, None][k % 8]
        spell = chance.choice([lambda x: sympy.latex(sympy.Matrix(x)), lambda x: str(sympy.Matrix(x).tolist())])
        rows.append([student, *(spell(key[item][item == slip]) for item in header[1:])])
        planted |= {(student, slip): key[slip][2]} if slip else {}
    chance.shuffle(rows)
    written(folder / "answers.csv", [header, *rows])
    capsys.readouterr()
    assert main(["grade", str(folder), "--format", "json"]) == 0
    found = {
        (row["student"], mark["item"]): " ".join([mark["verdict"], *mark["diagnosis"]])
        for row in json.loads(capsys.readouterr().out)["students"]
        for mark in row["items"]
        if mark["verdict"] != "correct"
    }
    assert found == planted


@pytest.fixture
def folder(tmp_path):
    """A folder in format 1, which every later release must open."""
    written(tmp_path / "exercise-01.csv", [["x", "y"], *DATA])
    students = [{"student": name, "data": "exercise-01.csv"} for name in ("007", "=b")]
    record = {"format": 1, "ddof": 1, "lang": "zh", "items": ["eigenvalues", "v1"], "students": students}
    (tmp_path / "exercise.json").write_text(json.dumps(record))
    return tmp_path


def test_a_folder_gives_the_divisor_the_language_and_the_class(folder):
    written(folder / "answers.csv", [["student", "eigenvalues"], ["7", "50/3, 25/6"]])
    grades = grade(folder)
    assert verdicts(grades) == {"007": ["correct"], "=b": ["blank"]}
    assert "正确" in grades.marks["007"]["eigenvalues"].feedback
    assert [("=b" in notice, "v1" in notice) for notice in grades.notices] == [(False, True), (True, False)]


def test_a_misspelt_heading_neither_stops_the_run_nor_drops_its_question(folder):
    written(folder / "answers.csv", [["student", "eigen vals", "v1"], ["7", "50/3, 25/6", ""]])
    grades = grade(folder)
    assert (verdicts(grades)["007"], grades.out_of) == (["blank", "unread"], 2)
    assert '"eigen vals"' in grades.notices[0]
    assert verdicts(grade(folder, questions="eigenvalues,v1"))["007"] == ["correct", "blank"]


@pytest.mark.parametrize("stranger", ["c", ""])
def test_a_stranger_neither_stops_the_run_nor_costs_the_absent_their_marks(folder, stranger):
    rows = [["student", "eigenvalues"], ["'=b", "50/3, 25/6"], [stranger, "50/3, 25/6"]]
    grades = grade(folder, written(folder / "answers.csv", rows))
    assert verdicts(grades) == {"007": ["unread"], "=b": ["correct"]}
    assert "line 3" in grades.notices[1] and "名单" in grades.render()


def test_a_folder_refuses_another_class_and_other_options(folder):
    written(folder / "answers.csv", [["student", "v1"], ["c", ""]])
    with pytest.raises(InputError, match='line 2: "c" is not in'):
        grade(folder)
    with pytest.raises(InputError, match="Leave out the data options"):
        grade(folder, ddof=0)
    (folder / "exercise.json").write_text('{"format": 1}')
    with pytest.raises(InputError, match="damaged"):
        grade(folder)
