"""Write an exercise's folder, all or nothing, without losing anything that is already in it."""

from collections.abc import Mapping
from pathlib import Path

from ...errors import InputError
from ...report.saving import save
from ..roster import ANSWERS_NAME, FILE_NAME

_DATA_FILES = "exercise-[0-9]*.csv"


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """Only files that are missing are written. A PDF cannot be compared, so one beside its own exercise is kept."""
    try:
        present = _present(folder, files)
    except OSError as error:
        place = error.filename or folder
        raise InputError(
            f"{place}: I could not write the exercise ({error.strerror}). Choose another folder."
        ) from error
    save({folder / name: content for name, content in files.items() if name not in present}, folder)


def _present(folder: Path, files: Mapping[str, bytes]) -> set[str]:
    """The files to leave as they are. Refuses a folder where any would be lost, or would not match the rest."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file, and an exercise needs a folder. Choose another name for -o.")
    found = [name for name in files if (folder / name).exists()]
    changed = [name for name in found if (folder / name).read_bytes() != files[name]]
    stale = sorted(path.name for path in folder.glob(_DATA_FILES) if path.name not in files)
    if other := [name for name in changed if name == FILE_NAME or Path(name).match(_DATA_FILES)] + stale:
        raise InputError(
            f"{folder}: this folder holds a different exercise ({other[0]} does not belong to this one), which may "
            "already have been handed out. Choose another folder, or delete this one first."
        )
    if FILE_NAME in found:
        changed = [name for name in changed if name != ANSWERS_NAME and not name.endswith(".pdf")]
    if changed:
        raise InputError(
            f"{folder / changed[0]}: this file is not what I would write, and replacing it would lose what is in it. "
            "Move it away, or choose another folder."
        )
    return set(found)
