"""What `exercise` writes, and the class lists that it reads."""

import re
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from typesetting import needs_tex

from pca_symbolic import InputError, exercise, grade
from pca_symbolic.cli.main import main


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_same_seed_gives_the_same_bytes(tmp_path):
    for name in "ab":
        assert main(["exercise", "--count", "2", "--seed", "4", "-o", str(tmp_path / name)]) == 0
    files = contents(tmp_path / "a")
    assert files == contents(tmp_path / "b")
    assert set(files) == {"exercise-01.csv", "exercise-02.csv", "sheet.tex", "key.tex", "answers.csv", "exercise.json"}


def test_grade_reads_the_empty_table(tmp_path):
    exercise(count=2, questions="ratios, V1").save(tmp_path)
    marks = grade(tmp_path).marks
    assert {name: {item: mark.verdict for item, mark in row.items()} for name, row in marks.items()} == {
        name: {"v1": "blank", "ratios": "blank"} for name in ("s01", "s02")
    }


def test_a_folder_of_format_1_opens(tmp_path):
    (tmp_path / "exercise.json").write_text(
        '{"format": 1, "ddof": 1, "lang": "ja", "items": ["covariance"],'
        ' "students": [{"student": "s01", "data": "exercise-01.csv"}]}'
    )
    (tmp_path / "exercise-01.csv").write_text("a,b\n1,2\n2,2\n3,5\n")
    (tmp_path / "answers.csv").write_text("student,covariance\ns01,[1 1.5; 1.5 3]\n")
    assert grade(tmp_path).scores == {"s01": 1}


def test_answers_and_other_exercises_are_never_overwritten(tmp_path):
    exercise(count=2).save(tmp_path)
    (tmp_path / "answers.csv").write_text("student,mean\ns01,1 2\n")
    before = contents(tmp_path)
    exercise(count=2).save(tmp_path)
    with pytest.raises(InputError, match="holds a different exercise"):
        exercise(count=2, seed=1).save(tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("lang", ["en", "ja", "zh"])
def test_the_largest_sheet_takes_a_page_a_student(tmp_path, lang):
    questions = "mean,covariance,eigenvalues,v1,v2,v3,v4,ratios,cumulative,scores1,scores2"
    students = [r"s_1 & \input{x}", "s#2%"]
    exercise(variables=4, samples=20, questions=questions, students=students, lang=lang).save(tmp_path, format="pdf")
    text = subprocess.run(["pdftotext", tmp_path / "sheet.pdf", "-"], capture_output=True, text=True, check=True).stdout
    first, second = text.split("\f")[:-1]
    assert r"\input{x}" in first
    assert "s#2%" in second
    assert (tmp_path / "key.pdf").read_bytes().startswith(b"%PDF")


def test_moodle_answers_agree_with_numpy(tmp_path):
    exercises = exercise(variables=3, eigenvalues="surd", students=["<b>/1"], questions="eigenvalues,v1,ratios")
    exercises.save(tmp_path, format="moodle")
    values, vectors = np.linalg.eigh(np.cov(np.array(exercises.data["<b>/1"]).T, ddof=0))
    axis = vectors[:, -1] * np.sign(vectors[np.argmax(np.abs(vectors[:, -1]).round(9)), -1])
    category, *questions = ElementTree.parse(tmp_path / "moodle.xml").getroot()
    assert category.findtext("category/text").endswith("/<b>//1")
    answers = [float(question.findtext("answer/text")) for question in questions]
    assert answers == pytest.approx([*values[::-1], *axis, *values[::-1] / values.sum()], abs=1e-9)
    for question in questions:
        assert question.get("type") == "numerical"
        assert re.search("largest absolute value is positive.*3 decimal places", question.findtext("questiontext/text"))


def test_moodle_leaves_out_axes_that_are_not_unique(tmp_path):
    exercises = exercise(variables=3, eigenvalues="repeated", count=1)
    exercises.save(tmp_path, format="moodle")
    assert "leaves out v2" in exercises.notices[-1]
    assert " v2 " not in (tmp_path / "moodle.xml").read_text()


@pytest.mark.parametrize(
    "text",
    [
        "a01\na02\na03\n",
        "\ufeffStudent\r\na01\r\n\r\na02\r\na03\r\n",
        "Statistics 1\n\nNo.;Student ID;Group\n1;a01;x\n2;a02;x\n3;a03;y\n",
        "Student,ID,Section\n    Points Possible,,\na01,7,x\na02,8,x\na03,9,x\n",
        "番号\t学籍番号\n1\ta01\n2\ta02\n3\ta03\n",
    ],
)
def test_a_class_list_as_people_keep_it(tmp_path, text):
    (tmp_path / "class.csv").write_text(text, encoding="utf-8")
    assert exercise(students=tmp_path / "class.csv").students == ["a01", "a02", "a03"]


def test_a_line_that_is_taken_for_a_title_is_named(tmp_path):
    (tmp_path / "class.csv").write_text("Class B\ns1002\ns1003\ns1004\n")
    exercises = exercise(students=tmp_path / "class.csv")
    assert exercises.students == ["s1002", "s1003", "s1004"]
    assert 'line 1: took "Class B" for a title' in exercises.notices[0]


def test_a_first_line_that_may_be_a_student_is_not_dropped(tmp_path):
    (tmp_path / "class.txt").write_text("Ann Abe\n\nBo Li\nCy Ito\nDi Wu\n")
    with pytest.raises(InputError, match='line 1: "Ann Abe" may be a title or a student'):
        exercise(students=tmp_path / "class.txt")
    (tmp_path / "class.txt").write_text("Statistics 2\n\nBo Li\nCy Ito\nDi Wu\n")
    assert exercise(students=tmp_path / "class.txt").students == ["Bo Li", "Cy Ito", "Di Wu"]


def test_a_name_pasted_with_direction_marks_is_graded(tmp_path):
    exercise(students=["\u202aAbe\u202c"]).save(tmp_path)
    assert grade(tmp_path).scores == {"Abe": 0}


@needs_tex
def test_an_annotated_pdf_survives_a_second_run(tmp_path):
    exercise(count=1).save(tmp_path, format="pdf")
    (tmp_path / "key.pdf").write_bytes((tmp_path / "key.pdf").read_bytes() + b"% a note")
    before = contents(tmp_path)
    exercise(count=1).save(tmp_path, format="pdf")
    assert contents(tmp_path) == before
