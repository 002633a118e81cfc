"""What the page's worker calls, run without a browser."""

import io
import json
from base64 import b64decode
from pathlib import Path
from zipfile import ZipFile

import pytest

from pca_symbolic.cli.main import main
from pca_symbolic.page.tasks import answer

EXAMPLES = Path(__file__).parents[2] / "examples"
DATA = "x,y\n-1,-2\n-1,0\n0,0\n2,1\n0,1\n"
"""Its eigenvalues are 2 and 2/5."""


def ask(task, fields, tell=lambda _: True, **files):
    sent = {slot: [{"name": name, "bytes": content} for name, content in own.items()] for slot, own in files.items()}
    return json.loads(answer({"task": task, "lang": "en", "fields": fields, "files": sent}, tell))


def saved(reply):
    return b64decode(reply["download"]["base64"])


def zipped(files):
    with ZipFile(content := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def test_a_download_is_what_the_command_writes(capsys, monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    main(["solve", "marks-ja.csv", "--standardize", "--ddof", "1", "--format", "json"])
    fields = {"--standardize": "on", "--ddof": "1", "save": "json"}
    reply = ask("solve", fields, data={"marks-ja.csv": Path("marks-ja.csv").read_bytes()})
    assert saved(reply).decode() == capsys.readouterr().out


@pytest.mark.parametrize("value", ["7", "two", "--help"])
def test_bad_input_gets_the_commands_message(capsys, tmp_path, monkeypatch, value):
    monkeypatch.chdir(tmp_path)
    Path("data").write_text(DATA)
    assert main(["solve", "data", f"--components={value}"]) == 2
    message = ask("solve", {"text": DATA, "--components": value})["error"]
    assert value in message and capsys.readouterr().err.endswith(f": {message}\n")


@pytest.mark.parametrize("name", ["-", "--help", "../up.csv", "", "é" * 300 + ".csv"], ids=range(5))
def test_any_name_of_a_file_will_do(name):
    reply = ask("solve", {"save": "json"}, data={name: DATA.encode()})
    assert [x["exact"] for x in json.loads(saved(reply))["eigenvalues"]] == ["2", "2/5"]


def test_what_is_shown_is_always_escaped_html():
    html = ask("solve", {"text": DATA.replace("x", "<b>x</b>"), "--format": "text"})["html"]
    assert "&lt;b&gt;" in html and "<b>x" not in html


def test_each_step_stands_on_its_row():
    text = "# 😀\nLet $a, b \\in \\mathbb{R}^p$.\n$$ a^T b &= b^T a \\\\ &= 2 a^T b $$\nAnd 😀 $a^T a \\ge 0$."
    reply = ask("check", {"text": text})
    rows = [piece["cells"] for block in reply["blocks"] for piece in block["pieces"] if isinstance(piece, dict)]
    assert [block["kind"] for block in reply["blocks"]] == ["heading", "paragraph", "display", "paragraph"]
    assert [(rows[step["row"]][-1], step["verdict"]) for step in reply["steps"]] == [
        ("= b^T a", "proved"),
        ("= 2 a^T b", "refuted"),
        ("a^T a \\ge 0", "proved"),
    ]


def test_a_check_stops_when_it_is_no_longer_wanted():
    parts = []
    assert ask("check", {"text": "$$1 + 1 = 2$$"}, parts.append) == {}
    assert ["blocks" in json.loads(part) for part in parts] == [True]


def test_a_file_in_another_encoding_opens_once_that_is_named():
    notes = {"n.md": "固有値 $x$".encode("cp932")}
    assert "--encoding" in ask("open", {}, notes=notes)["error"]
    assert ask("open", {"--encoding": "cp932"}, notes=notes) == {"name": "n.md", "text": "固有値 $x$"}


def test_a_set_of_exercises_comes_back_to_be_marked():
    exercises = saved(ask("set", {"--count": "2", "--questions": "mean"}))
    rows = ZipFile(io.BytesIO(exercises)).read("exercises/exercise-02.csv").decode().splitlines()[1:]
    mean = [sum(int(row.split(",")[j]) for row in rows) / len(rows) for j in (0, 1)]
    answers = f'student,mean\ns01,"1/2√5, 1"\ns02,"{mean}"\n'.encode()
    files = {"exercise": {"exercises.zip": exercises}, "answers": {"answers.csv": answers}}
    (unread,) = ask("mark", {}, **files)["overrides"]
    assert unread == ["s01", "mean", "1/2√5, 1", "", "", ""]
    decided = json.dumps([[*unread[:4], "0.5", "see me"]])
    feedback = ZipFile(io.BytesIO(saved(ask("mark", {"overrides": decided, "save": "zip"}, **files))))
    assert [line.split(",")[:2] for line in feedback.read("marks.csv").decode().splitlines()[1:]] == [
        ["s01", "0.5"],
        ["s02", "1"],
    ]
    assert "see me" in feedback.read("feedback/feedback-s01.html").decode()


def test_the_decisions_in_a_folder_still_count():
    exercises = ZipFile(io.BytesIO(saved(ask("set", {"--count": "1", "--questions": "mean"}))))
    files = {name: exercises.read(name) for name in exercises.namelist()}
    files["exercises/answers.csv"] = "student,mean\ns01,dunno\n"
    files["exercises/overrides.csv"] = "Question;Student;Points\nmean;s01;0,25\n"
    marks = saved(ask("mark", {"save": "json"}, exercise={"week.zip": zipped(files)}))
    assert json.loads(marks)["students"][0]["score"] == 0.25


def test_data_and_answers_may_have_one_name():
    answers = b'student,eigenvalues\nann,"2, 0.4"\n'
    marks = saved(ask("mark", {"save": "json"}, exercise={"a.csv": DATA.encode()}, answers={"a.csv": answers}))
    assert json.loads(marks)["students"][0]["score"] == 1


@pytest.mark.parametrize(
    ("content", "cause"), [(b"no zip", "cannot be unpacked"), (zipped({"a": "", "b": ""}), "one set")], ids=range(2)
)
def test_a_wrong_zip_is_named(content, cause):
    assert cause in ask("mark", {}, exercise={"x.zip": content})["error"]
