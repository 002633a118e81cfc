"""The folder of feedback: a file for each student in the table, none for anyone else, and no edit lost.

Each file ends in a seal, a checksum of its name and of what was written. So the file alone tells whether it has been
edited since, and whether it was written for the present marks.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from hashlib import sha256
from pathlib import Path

from ...errors import InputError
from ...report import output
from ...report.document import Document
from ...tables.files import opened
from ...tables.grid import listed
from ..roster import file_stems

_KINDS = {
    ".txt": ("text", "\n({})\n"),
    ".tex": ("latex", "% {}\n"),
    ".md": ("markdown", "\n<!-- {} -->\n"),
    ".html": ("html", "<!-- {} -->\n"),
    ".pdf": ("pdf", "% {}\n"),
}
_SEAL = re.compile(rb"pca-symbolic [0-9a-f]{12}")
_STEM = re.compile(r"feedback-[\w-]+")


def handouts(
    folder: Path,
    pages: Mapping[str, Document],
    format: str,
    others: Iterable[Path],
    progress: Callable[[int, int], None] | None,
) -> tuple[dict[Path, bytes | None], list[str]]:
    """The files to write or (with None) to remove, and notices. `others` are not feedback, whatever their names."""
    suffix = next((suffix for suffix, (name, _) in _KINDS.items() if name == format), None)
    if suffix is None:
        raise InputError(f"--feedback-format {format}: use text, latex, markdown, html or pdf.")
    documents = dict(zip(file_stems("feedback", pages), pages.values(), strict=True))
    earlier = _earlier(folder, others)
    sealed = {path.stem for path, old in earlier.items() if _SEAL.search(old)}
    if sealed and sealed.isdisjoint(documents):
        raise InputError(f"{folder}: all the feedback here is for other students. Move it, or choose another folder.")
    # A student's file in another format is renewed too, or it would show the old marks.
    wanted = {folder / f"{stem}{suffix}" for stem in documents} | {path for path in earlier if path.stem in documents}
    files: dict[Path, bytes | None] = {}
    kept: list[str] = []
    in_the_way: list[str] = []
    for done, path in enumerate(sorted(wanted), 1):
        body = output.render_bytes(documents[path.stem], _KINDS[path.suffix][0])
        old = earlier.pop(path, body)
        if old == body or _is_untouched(path, old):
            files[path] = body + _seal(path, body)
        else:
            (kept if _checksum(path, body).encode() in old else in_the_way).append(path.name)
        if progress:
            progress(done, len(wanted))
    removed = [path for path, old in earlier.items() if _is_untouched(path, old)]
    in_the_way += [
        path.name
        for path, old in earlier.items()
        if path not in removed and (path.suffix == suffix or _SEAL.search(old))
    ]
    if in_the_way:
        raise InputError(
            f"{folder}: feedback here does not match these marks, and may hold your edits: {listed(in_the_way)}. "
            "Move it away, or choose another folder."
        )
    notices = [f"{folder}: kept your edits to {listed(kept)}, whose marks are unchanged."] * bool(kept)
    if removed:
        notices.append(f"{folder}: removed {listed([path.name for path in removed])}, of students not in the table.")
    return dict.fromkeys(removed) | files, notices


def _earlier(folder: Path, others: Iterable[Path]) -> dict[Path, bytes]:
    spared, found = {path.resolve() for path in others}, {}
    for path in sorted(folder.glob("feedback-*")):
        if path.suffix in _KINDS and _STEM.fullmatch(path.stem) and path.is_file() and path.resolve() not in spared:
            with opened(path) as stream:
                found[path] = stream.read()
    return found


def _checksum(path: Path, body: bytes) -> str:
    return f"pca-symbolic {sha256(path.name.encode() + body).hexdigest()[:12]}"


def _seal(path: Path, body: bytes) -> bytes:
    return _KINDS[path.suffix][1].format(_checksum(path, body)).encode()


def _is_untouched(path: Path, content: bytes) -> bool:
    body = content[: -len(_seal(path, b""))]
    return content == body + _seal(path, body)
