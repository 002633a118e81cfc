import os
import subprocess
import sys

import pytest

from pca_symbolic.errors import InputError
from pca_symbolic.report.saving import save


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.txt"
    path.write_bytes(b"old")
    return path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_permissions_are_kept_or_ordinary(old, tmp_path):
    ordinary = old.stat().st_mode
    old.chmod(0o640)
    save({old: b"1", tmp_path / "new": iter([b"2", b"3"])})
    assert contents(tmp_path) == {"old.txt": b"1", "new": b"23"}
    assert (old.stat().st_mode & 0o777, (tmp_path / "new").stat().st_mode) == (0o640, ordinary)


@pytest.mark.parametrize(
    ("name", "message"),
    [("no/a", "folder does not exist"), (".", "is a folder"), ("old.txt/a", "cannot write"), ("x" * 300, "cannot")],
)
def test_one_bad_path_stops_all(old, tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        save({old: b"1", tmp_path / name: b"2"})
    assert contents(tmp_path) == {"old.txt": b"old"}


def test_ctrl_c_leaves_nothing(old, tmp_path):
    def chunks():
        yield b"half"
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        save({old: b"1", tmp_path / "new": chunks()})
    assert contents(tmp_path) == {"old.txt": b"old"}


def test_a_failed_rename_undoes_the_earlier_ones(old, tmp_path, monkeypatch):
    def replace(source, target, real=os.replace):
        if target.name == "locked":
            raise PermissionError(13, "Permission denied")
        real(source, target)

    monkeypatch.setattr(os, "replace", replace)
    with pytest.raises(InputError, match=r"locked: cannot write the file \(Permission denied\)"):
        save({old: b"1", tmp_path / "new": b"2", tmp_path / "locked": b"3"})
    assert contents(tmp_path) == {"old.txt": b"old"}


def test_a_link_is_written_through(old, tmp_path):
    link = tmp_path / "link"
    link.symlink_to(old)
    save({link: b"1"})
    assert link.is_symlink()
    assert old.read_bytes() == b"1"
    with pytest.raises(InputError, match="two outputs"):
        save({link: b"2", old: b"3"})


def test_standard_output_is_appended_to(old):
    code = "import pathlib, pca_symbolic.report.saving as s; s.save({pathlib.Path('/dev/stdout'): b' new'})"
    with old.open("ab") as stream:
        subprocess.run([sys.executable, "-c", code], stdout=stream, check=True)
    assert old.read_bytes() == b"old new"
