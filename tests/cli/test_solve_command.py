import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest

from pca_symbolic.cli.main import main

COMMAND = Path(sys.executable).parent / "pca-symbolic"


@pytest.fixture
def marks(tmp_path):
    path = tmp_path / "marks.csv"
    path.write_text("pupil,a,b\n=A,1,1\nB,3,3\nC,2,2\n")
    return path


def test_standard_input():
    done = subprocess.run([COMMAND, "solve", "-", "--format", "json"], input=b"1 0\n3 0\n", capture_output=True)
    assert [x["exact"] for x in json.loads(done.stdout)["eigenvalues"]] == ["1", "0"]


def test_notices_stay_off_standard_output(marks, capsys):
    assert main(["solve", str(marks), "--format", "json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["variables"] == ["a", "b"]
    assert "pupil" in err


def test_scores_and_plot(marks, tmp_path):
    scores, plot = tmp_path / "scores.csv", tmp_path / "plot.png"
    assert main(["solve", str(marks), "--components", "1", "--scores", str(scores), "--plot", str(plot)]) == 0
    rows = list(csv.reader(scores.read_text().splitlines()))
    assert rows == [["sample", "PC1"], ["'=A", "-1.41421"], ["B", "1.41421"], ["C", "0"]]
    assert plot.read_bytes().startswith(b"\x89PNG")


def test_an_error_touches_no_file(marks, tmp_path, capsys):
    output = tmp_path / "old.md"
    output.write_text("old")
    assert main(["solve", str(marks), "-o", str(output), "--plot", str(tmp_path / "plot.bmp")]) == 2
    assert output.read_text() == "old"
    assert "plot.bmp" in capsys.readouterr().err


def test_the_data_file_is_never_overwritten(marks, capsys):
    before = marks.read_text()
    assert main(["solve", str(marks), "--scores", str(marks)]) == 2
    assert marks.read_text() == before
    assert "overwritten" in capsys.readouterr().err


def test_help_loads_no_mathematics():
    code = "import sys, pca_symbolic.cli.main; print({'sympy', 'numpy', 'flint'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
