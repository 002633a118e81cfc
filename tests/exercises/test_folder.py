"""What `exercise` writes, and the class lists that it reads."""

import csv
import json
import re
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from typesetting import needs_tex, overfull_widths

from pca_symbolic import InputError, exercise, grade
from pca_symbolic.cli.main import main
from pca_symbolic.teaching.grading.headings import question_in


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def pdf_pages(path):
    return subprocess.run(["pdftotext", path, "-"], capture_output=True, text=True, check=True).stdout.split("\f")[:-1]


def test_the_same_seed_gives_the_same_bytes(tmp_path):
    for name in "ab":
        assert main(["exercise", "--count", "2", "--seed", "4", "-o", str(tmp_path / name)]) == 0
    files = contents(tmp_path / "a")
    assert files == contents(tmp_path / "b")
    assert set(files) == {
        "exercise-01.csv",
        "exercise-02.csv",
        "sheet.tex",
        "key.tex",
        "summary.tex",
        "answers.csv",
        "exercise.json",
    }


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
    first, second = pdf_pages(tmp_path / "sheet.pdf")
    assert r"\input{x}" in first
    assert "s#2%" in second
    assert pdf_pages(tmp_path / "sheet-s_2_.pdf") == [second]
    assert lang == "en" or not re.findall("[A-Za-z]{3,}", second.replace("exercise-02.csv", ""))
    assert (tmp_path / "key.pdf").read_bytes().startswith(b"%PDF")


def by_numpy(rows, new, *, standardize=False, covariance=False):
    data = np.array(rows, float)
    matrix = data if covariance else np.cov(data.T, ddof=0)
    scale = np.sqrt(matrix.diagonal()) if standardize else np.ones(len(matrix))
    matrix = matrix / np.outer(scale, scale)
    values, vectors = np.linalg.eigh(matrix)
    values, axis, mean = values[::-1], vectors[:, -1], data.mean(0)
    axis = axis * np.sign(axis[np.argmax(np.abs(axis).round(9))])
    answers = {"covariance": matrix, "eigenvalues": values, "v1": axis, "ratios": values / values.sum()}
    answers["keep"] = 1 + np.sum(answers["ratios"].cumsum() < 0.9 - 1e-12)
    if not covariance:
        answers["scores1"] = (data - mean) / scale @ axis
    answers["loadings1"] = axis * np.sqrt(values[0] / matrix.diagonal())
    if not covariance:
        answers["reconstruction1"] = mean + scale * answers["scores1"][0] * axis
        answers["projected1"] = (np.array(new) - mean) / scale @ axis
    return answers


@pytest.mark.parametrize("p", [2, 3])
@pytest.mark.parametrize(
    "options", [{}, {"standardize": True}, {"covariance": True}, {"covariance": True, "standardize": True}]
)
def test_every_kind_of_question_is_marked_and_agrees_with_numpy(tmp_path, p, options):
    questions = list(by_numpy([[2, 1], [1, 3]], [0, 0], **options))
    exercises = exercise(variables=p, count=4, questions=questions, variance="90%", **options)
    exercises.save(tmp_path, format="moodle")
    students = json.loads((tmp_path / "exercise.json").read_text())["students"]
    right = {x["student"]: by_numpy(exercises.data[x["student"]], x.get("new"), **options) for x in students}
    with (tmp_path / "answers.csv").open("w", newline="") as stream:
        rows = ([name, *(repr(np.array(x)) for x in answers.values())] for name, answers in right.items())
        csv.writer(stream).writerows([["student", *questions], *rows])
    assert set(grade(tmp_path).scores.values()) == {len(questions)}
    category, *variants = ElementTree.parse(tmp_path / "moodle.xml").getroot()
    assert category.findtext("category/text") == f"$course$/top/PCA ({tmp_path.name})"
    for variant, answers in zip(variants, right.values(), strict=True):
        answers["covariance"] = answers["covariance"][np.triu_indices(p, "standardize" in options)]
        boxes = re.findall(r"\{1:NUMERICAL:=(-?[0-9.]+):[0-9.]+\}", variant.findtext("questiontext/text"))
        assert variant.get("type") == "cloze"
        assert list(map(float, boxes)) == pytest.approx(np.hstack(list(answers.values())), abs=1e-7)


def test_the_teachers_words_stay_text_and_name_the_columns(tmp_path):
    (tmp_path / "words.toml").write_text('title = "A/B"\nV1 = "Which way? <i>{1:SA:=x}"', encoding="utf-8-sig")
    options = ["--wording", str(tmp_path / "words.toml"), "--names", "Total,=b", "--format", "moodle"]
    assert main(["exercise", "--count", "1", "--questions", "v1", *options, "-o", str(tmp_path / "w")]) == 0
    category, variant = ElementTree.parse(tmp_path / "w" / "moodle.xml").getroot()
    assert category.findtext("category/text").endswith("/A//B (w)")
    assert "Which way? &lt;i&gt;&#123;1:SA:=x}" in variant.findtext("questiontext/text")
    (tmp_path / "w" / "answers.csv").write_text("student,1. Which way? <i>{1:SA:=x}\ns01,0 0\n")
    assert grade(tmp_path / "w").marks["s01"]["v1"].diagnosis == ["zero-vector"]
    for bad, message in ({"v3": "x"}, "not on this sheet"), ({"title": 3}, "give a text"):
        with pytest.raises(InputError, match=message):
            exercise(wording=bad)


@pytest.mark.parametrize("lang", ["en", "ja", "zh"])
@pytest.mark.parametrize("standardize", [False, True])
def test_each_question_of_a_sheet_is_known_as_a_heading(lang, standardize):
    names = "mean covariance eigenvalues v2 ratios cumulative keep scores2 loadings2 reconstruction1 projected2 working"
    page = exercise(count=1, questions=names.split(), lang=lang, standardize=standardize).render("markdown")
    items = re.findall("^- (.*)", page, re.MULTILINE)
    for headings in items, [re.split("[:：]", item, maxsplit=1)[1] for item in items]:
        assert [question_in(heading).name for heading in headings] == names.split()


@needs_tex
def test_the_key_for_a_class_of_120_is_one_page(tmp_path):
    exercise(count=120).save(tmp_path)
    assert max(overfull_widths(tmp_path / "summary.tex"), default=0) <= 10
    (page,) = pdf_pages(tmp_path / "summary.pdf")
    assert len(set(re.findall("s[0-9]{3}", page))) == 120


@pytest.mark.parametrize("covariance", [False, True])
def test_a_variable_may_have_any_name(tmp_path, covariance):
    exercise(names="Student ID,Rank,Year", count=3, covariance=covariance, questions="v3").save(tmp_path)
    assert grade(tmp_path).scores == {"s01": 0, "s02": 0, "s03": 0}


def test_a_student_is_known_by_any_column_of_the_class_list(tmp_path):
    (tmp_path / "class.csv").write_text("Name,ID number,Email address\nA B,,a@example.org\nC D,,c@example.org\n")
    exercise(students=tmp_path / "class.csv", questions="v1").save(tmp_path / "w")
    (tmp_path / "form.csv").write_text("Username,v1\nc@example.org,0 0\n")
    assert grade(tmp_path / "w", tmp_path / "form.csv").mistakes == {"zero-vector": ["C D"]}


def test_moodle_leaves_out_axes_that_are_not_unique(tmp_path):
    exercises = exercise(variables=3, eigenvalues="repeated", count=1)
    exercises.save(tmp_path, format="moodle")
    assert "leaves out v2" in exercises.notices[-1]
    assert "v_{2," not in (tmp_path / "moodle.xml").read_text()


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
