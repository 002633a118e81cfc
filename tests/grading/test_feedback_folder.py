"""Grading again into the same folder loses no edit, and leaves no file with old marks."""

from pathlib import Path

import pytest
from typesetting import needs_tex

from pca_symbolic import InputError, grade

RIGHT, WRONG = "2 3", "9 9"
FORMATS = ["html", "text", "markdown", "latex", pytest.param("pdf", marks=needs_tex)]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def graded(format="html", folder="out", report=None, **means):
    Path("answers.csv").write_text("student,mean\n" + "".join(f"{name},{mean}\n" for name, mean in means.items()))
    grades = grade([[1, 1], [2, 5], [3, 3]], "answers.csv")
    grades.save(report, marks="marks.csv", feedback=folder, feedback_format=format)
    return " ".join(grades.notices)


def contents(folder="out"):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def edit(student):
    (path,) = Path("out").glob(f"feedback-{student}.*")
    path.write_bytes(path.read_bytes() + b"Well done.")


@pytest.mark.parametrize("format", FORMATS)
def test_untouched_files_follow_the_table(format):
    graded(format, a=WRONG, b=RIGHT)
    before = contents()
    assert "removed feedback-b" in graded(format, a=RIGHT)
    ((name, content),) = contents().items()
    assert name.startswith("feedback-a") and content != before[name]


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("table", [{"a": RIGHT, "b": RIGHT}, {"b": RIGHT}], ids=["new marks", "student gone"])
def test_an_edited_file_that_is_out_of_date_stops_the_run(format, table):
    graded(format, a=WRONG, b=WRONG)
    edit("a")
    before = contents(), Path("marks.csv").read_bytes()
    with pytest.raises(InputError, match="may hold your edits: feedback-a"):
        graded(format, **table)
    assert (contents(), Path("marks.csv").read_bytes()) == before


def test_an_edit_is_kept_while_its_marks_stand():
    graded(a=RIGHT, b=WRONG)
    edit("a")
    before = contents()
    assert "kept your edits to feedback-a.html" in graded(a=RIGHT, b=RIGHT)
    assert [name for name, content in contents().items() if content != before[name]] == ["feedback-b.html"]


def test_another_format_does_not_keep_old_marks():
    graded("text", a=WRONG, b=WRONG)
    graded("html", a=RIGHT)
    graded("text", "fresh", a=RIGHT)
    graded("html", "fresh", a=RIGHT)
    assert contents() == contents("fresh")


def test_feedback_without_a_seal_is_replaced_only_by_its_like():
    graded(a=WRONG)
    path = Path("out/feedback-a.html")
    path.write_bytes(path.read_bytes().rpartition(b"<!--")[0])
    with pytest.raises(InputError, match="may hold your edits"):
        graded(a=RIGHT)
    graded(a=WRONG)
    assert path.read_bytes().endswith(b"-->\n")


def test_other_files_are_left_alone():
    Path("out").mkdir()
    mine = dict.fromkeys(["notes.html", "feedback-plan.md"], b"mine")
    for name, content in mine.items():
        Path("out", name).write_bytes(content)
    for mean in WRONG, RIGHT:
        graded(report="out/feedback-all.html", a=mean)
    assert mine.items() <= contents().items() and len(contents()) == 4


def test_another_class_does_not_sweep_the_folder():
    graded(a=RIGHT, b=WRONG)
    before = contents()
    with pytest.raises(InputError, match="is for other students"):
        graded(c=RIGHT)
    assert contents() == before
