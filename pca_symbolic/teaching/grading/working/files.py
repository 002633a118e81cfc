"""A folder with a file of working for each student."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ....errors import InputError
from ....tables.files import opened
from ....tables.grid import listed, quoted
from ...questions import Question
from ..classes import finder
from ..limits import MAX_WORKING_LENGTH
from ..submissions import Script

WORKING = Question("working")
_TEXT = (".md", ".markdown", ".txt", ".tex")
_DOWNLOADED = re.compile(r"_[0-9]+_assignsubmission_.*")
"""What Moodle adds to a student's name."""


def submitted(folder: Path) -> dict[Path, str]:
    """Each file, with the name that it or its own folder bears."""
    if not folder.is_dir():
        raise InputError(f"{folder}: this is no folder. Give one with a file of working for each student.")
    paths = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    shown = (path for path in paths if not any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts))
    return {folder / path: _DOWNLOADED.sub("", path.parts[0] if path.parent.name else path.stem) for path in shown}


def with_working(scripts: Sequence[Script], files: Mapping[Path, str]) -> tuple[list[Script], list[str]]:
    """A student who has no file keeps the table's working, if it has any."""
    find = finder({script.student: script.aliases for script in scripts})
    own: dict[str | None, list[Path]] = {}
    for path, name in files.items():
        own.setdefault(find(name, name.replace("_", " "), *re.split("[-_ ]+", name)), []).append(path)
    strays = [quoted(path.name) for path in own.get(None, ())]
    notices = [f"{listed(strays)}: not marked, since no student has this name."] * bool(strays)
    return [_joined(script, own.get(script.student, []), bool(strays)) for script in scripts], notices


def _joined(script: Script, paths: Sequence[Path], strays: bool) -> Script:
    texts = [path for path in paths if path.suffix.lower() in _TEXT]
    if not paths:
        unread = {WORKING: "stranger"} if strays and not script.cells.get(WORKING) else {}
        return replace(script, cells={WORKING: ""} | script.cells, unread=script.unread | unread)
    # The file is theirs, whatever became of their row.
    script = replace(script, unread={x: reason for x, reason in script.unread.items() if x != WORKING})
    if len(texts) == 1:
        with opened(texts[0]) as stream:
            content = stream.read(4 * MAX_WORKING_LENGTH + 4)
        try:
            text = "\n".join(content.decode("utf-8-sig").splitlines())
            return replace(script, cells=script.cells | {WORKING: text})
        except UnicodeError:
            pass
    names = ", ".join(path.name for path in paths)
    return replace(script, cells=script.cells | {WORKING: names}, unread=script.unread | {WORKING: "file"})
