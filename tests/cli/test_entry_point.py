import shlex
import signal
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from typesetting import needs_tex

from pca_symbolic.cli.main import COMMANDS, main

EXAMPLES = Path(__file__).parents[2] / "examples"
COMMAND = [sys.executable, "-m", "pca_symbolic"]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_version():
    done = subprocess.run([*COMMAND, "--version"], capture_output=True, text=True, check=True)
    assert done.stdout == f"pca-symbolic {version('pca-symbolic')}\n"


@needs_tex
@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.name)
def test_the_example_in_help_runs(command, capsys):
    name = command.name
    assert main([name, "--help"]) == 0
    shown = capsys.readouterr().out.rpartition("Example:")[2]
    assert main(["examples"]) == 0
    if name == "lsp":  # It takes over the streams, and ends with its input.
        assert subprocess.run([*COMMAND, *shlex.split(shown)[1:]], input=b"").returncode == 0
        return
    # The example notes have a slip for `check` to find.
    assert main(shlex.split(shown)[1:]) == int(name == "check")


def test_examples_are_copied_and_an_edited_one_is_kept(capsys):
    assert main(["examples", "copy"]) == 0
    files = {path.name: path.read_bytes() for path in EXAMPLES.iterdir() if path.is_file()}
    assert {path.name: path.read_bytes() for path in Path("copy").iterdir()} == files
    Path("copy/marks.csv").write_text("mine")
    assert main(["examples", "copy"]) == 2
    assert Path("copy/marks.csv").read_text() == "mine"
    assert "marks.csv" in capsys.readouterr().err


def test_ctrl_c_while_writing_changes_no_file():
    Path("tall.csv").write_text("".join(f"{i % 97},{i % 89},{i % 83}\n" for i in range(1_000_000)))
    Path("solution.md").write_text("old")
    with subprocess.Popen(
        [*COMMAND, "solve", "tall.csv", "-o", "solution.md", "--scores", "scores.csv"],
        stderr=subprocess.PIPE,
        text=True,
        # A shell starts its background jobs with Ctrl-C ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        next(line for line in run.stderr if line.startswith("scores:"))
        run.send_signal(signal.SIGINT)
        rest = run.stderr.read()
    assert run.returncode == 130
    assert "interrupted" in rest and "Traceback" not in rest
    assert sorted(path.name for path in Path().iterdir()) == ["solution.md", "tall.csv"]
    assert Path("solution.md").read_text() == "old"
