"""No command writes over its input, leaves litter, or lets a name steer the terminal."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from pca_symbolic import InputError, exercise, grade, solve
from pca_symbolic.cli.main import main

COMMAND = f"{sys.executable} -m pca_symbolic"
DATA = "pupil,a,b\nA,1,2\nB,3,3\nC,2,7\nD,6,4\n"
needs_full_device = pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("data.csv").write_text(DATA)
    Path("answers.csv").write_text("student,mean\ns1,3 4\n")
    Path("notes.md").write_text("$$1 + 1 = 2$$\n")
    Path("link.svg").symlink_to("data.csv")
    os.link("data.csv", "twin.txt")


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def shell(line):
    return subprocess.run(line.replace("@", COMMAND), shell=True, capture_output=True, text=True)


@pytest.mark.parametrize(
    "line",
    [
        "@ solve - --scores data.csv < data.csv",
        "@ solve - --plot link.svg < data.csv",
        "@ solve /dev/stdin -o twin.txt < data.csv",
        "cat data.csv | @ solve - --scores data.csv",
        "@ solve data.csv >> data.csv",
        "@ derive variance --data - -o twin.txt < data.csv",
        "@ grade - answers.csv --marks data.csv < data.csv",
        "cat answers.csv | @ grade data.csv - -o answers.csv",
        "@ check notes.md >> notes.md",
    ],
)
def test_an_input_is_safe_however_it_arrives(line):
    before, done = contents(), shell(line)
    assert (done.returncode, contents()) == (2, before)
    assert "is also an input" in done.stderr


def test_a_pipe_may_replace_an_earlier_output():
    Path("scores.csv").write_text(DATA.replace("1", "9"))
    assert shell("cat data.csv | @ solve - --scores scores.csv").returncode == 0
    assert Path("scores.csv").read_text().startswith("sample,PC1")


def test_an_input_is_safe_from_python_after_a_change_of_folder(tmp_path, monkeypatch):
    solution, grades = solve("data.csv"), grade("data.csv", "answers.csv")
    monkeypatch.chdir(tmp_path.parent)
    with pytest.raises(InputError, match="also an input"):
        solution.save(scores=tmp_path / "data.csv")
    with pytest.raises(InputError, match="also an input"):
        grades.save(marks=tmp_path / "answers.csv")


@pytest.mark.parametrize("name", ["answers.csv", "exercise-01.csv", "exercise.json", "sheet.tex", "moodle.xml"])
def test_grading_spares_every_file_of_the_exercise(name):
    exercise(count=1).save("week", format="moodle")
    before = contents()
    assert main(["grade", "week", "--marks", f"week/{name}"]) == 2
    assert contents() == before


def test_a_file_is_not_both_named_and_redirected_to():
    done = shell("@ solve data.csv --scores out.csv > out.csv")
    assert done.returncode == 2 and "two outputs" in done.stderr


def test_two_outputs_may_share_standard_output():
    assert shell("@ solve data.csv --scores /dev/stdout --format json").stdout.count("\n") == 6


@needs_full_device
@pytest.mark.parametrize(
    "line",
    [
        "solve data.csv --scores scores.csv > /dev/full",
        "solve data.csv -o /dev/full --format json --plot plot.svg",
        "grade data.csv answers.csv --marks marks.csv --feedback out > /dev/full",
        "check notes.md > /dev/full",
        "derive variance > /dev/full",
        "derive --list > /dev/full",
        "--help > /dev/full",
        "--version > /dev/full",
    ],
)
def test_a_full_disk_is_one_message_and_changes_nothing(line):
    before, done = contents(), shell(f"@ {line}")
    assert (done.returncode, contents()) == (2, before)
    (message,) = (line for line in done.stderr.splitlines() if not line.startswith("notice:"))
    assert "No space left" in message


@needs_full_device
@pytest.mark.parametrize("redirection", ["2> /dev/full", "2>&-"])
def test_a_notice_that_cannot_be_written_costs_nothing(redirection):
    done = shell(f"@ solve data.csv --format json {redirection}")
    assert done.returncode == 0 and json.loads(done.stdout)["n"] == 4


@pytest.mark.parametrize("line", ["@ solve - <&-", "@ solve data.csv >&-"])
def test_a_closed_stream_is_an_error(line):
    done = shell(line)
    assert done.returncode == 2 and "Traceback" not in done.stderr


def test_a_reader_that_leaves_early_does_not_cost_the_files():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND.split(), "solve", "data.csv", "--scores", "scores.csv"], stdout=writing)
    os.close(writing)
    assert done.returncode == 141 and Path("scores.csv").exists()


def stopped(command, number, ready, **settings):
    with subprocess.Popen(command, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL), **settings) as run:
        while not ready() and run.poll() is None:
            time.sleep(0.01)
        run.send_signal(number)
    return run.returncode


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_termination_while_saving_leaves_nothing(number):
    code = """
import pathlib, time, pca_symbolic.report.saving as s
s.save({pathlib.Path("data.csv"): b"", pathlib.Path("a/b/c"): map(time.sleep, [60])}, pathlib.Path("a/b"))
"""
    before = contents()
    assert stopped([sys.executable, "-c", code], number, lambda: any(Path().glob("a/b/*"))) == -number
    assert contents() == before


def test_a_termination_while_tex_runs_leaves_nothing(tmp_path):
    for name in "bin", "temporary":
        Path(name).mkdir()
    Path("bin/pdflatex").write_text(f'#!/bin/sh\n: > "$TMPDIR/started"\nexec {shutil.which("sleep")} 60\n')
    Path("bin/pdflatex").chmod(0o755)
    before, places = contents(), {"PATH": str(tmp_path / "bin"), "TMPDIR": str(tmp_path / "temporary")}
    command = [*COMMAND.split(), "solve", "data.csv", "-o", "solution.pdf"]
    code = stopped(command, signal.SIGTERM, lambda: any(Path().rglob("started")), env=os.environ | places)
    assert (code, contents()) == (-signal.SIGTERM, before)


@pytest.mark.parametrize("format", ["text", "latex", "markdown", "html", "json"])
def test_control_characters_in_names_reach_no_output(format, capsys):
    name = "x\x1b[2J\x07\x9b\u202ey"
    Path("data.csv").write_text(DATA.replace("A", name).replace("pupil,a", f"p{name},{name}"))
    Path("answers.csv").write_text(f"student,mean,c{name}\n{name},{name},\n")
    before = contents()
    assert main(["solve", "data.csv", "--format", format, "--scores", "scores.csv", "--plot", "plot.svg"]) == 0
    assert main(["grade", "data.csv", "answers.csv", "--format", format, "--marks", "m.csv", "--feedback", "out"]) == 0
    assert main(["solve", f"{name}.csv"]) == 2
    written = "".join(f"{path}{data.decode()}" for path, data in contents().items() if data and path not in before)
    assert not set("\x1b\x07\x9b\u202e") & set(written + "".join(capsys.readouterr()))
    assert "x[U+001B][2J[U+0007][U+009B][U+202E]y,0" in Path("m.csv").read_text()


def test_the_marks_keep_a_names_own_letters():
    name = "\ufa19田 Jose\u0301"
    Path("answers.csv").write_text(f"student,mean\n{name},3 4\n")
    assert f"{name},1" in grade("data.csv", "answers.csv").render("csv")
