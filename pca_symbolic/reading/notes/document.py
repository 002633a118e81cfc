"""Read one document's sources, and the files that they include, which must lie at or below its folder."""

import os
import re
from pathlib import Path

from ...errors import InputError
from . import limits
from .files import KINDS, text_of
from .markdown import read_markdown
from .passages import Source
from .tex import read_tex
from .transcript import Record, Transcript

_INCLUDES = re.compile(r"\\(?:input|include|subfile|(?:sub)?import)(?![A-Za-z])")
_STANDS_ALONE = re.compile(r"^[^%\n]*?\\document(?:class|style)(?!.*\{subfiles\})", re.M)


def main_file_of(chapter: Source, encoding: str | None) -> tuple[Path, Record] | None:
    """The folder of the nearest LaTeX document that includes this one, and its definitions up to that place."""
    if _STANDS_ALONE.search(chapter.text) or not os.path.isfile(chapter.path):
        return None
    for level in range(limits.MAIN_FILE_LEVELS + 1):
        folder = Path(os.path.normpath(Path(chapter.path).parent.joinpath(*[".."] * level)))
        for path in sorted(filter(os.path.isfile, folder.glob("*.tex"))):
            record = Record()
            try:
                text = text_of(str(path), encoding)
                if _STANDS_ALONE.search(text) and _INCLUDES.search(text):
                    main = Document(folder, encoding, record, until=os.path.realpath(chapter.path))
                    main.read(Source(str(path), text), "tex", macros_only=True)
            except _ReachedError:
                return folder, Record(record.macros, theorems=record.theorems)
            except InputError:
                continue
        if os.path.exists(folder / ".git"):
            break
    return None


class _ReachedError(Exception):
    """Ends the reading of a main file, at the chapter that was looked for."""


class Document:
    def __init__(self, folder: Path | None, encoding: str | None, record: Record, until: str = "") -> None:
        """Without a folder, nothing is included."""
        self._folder, self._encoding, self._record, self._until = folder, encoding, record, until
        self._open: list[str] = []
        self._packages: set[str] = set()
        self._files = self._characters = 0

    def read(self, source: Source, kind: str, *, macros_only: bool = False) -> None:
        transcript = Transcript(source, self._record)

        def include(role: str, name: str, offset: int) -> None:
            self._include(transcript, role, name, offset)

        self._open.append(os.path.realpath(source.path) if self._folder else source.path)
        if kind == "tex":
            read_tex(transcript, include, macros_only=macros_only)
        else:
            read_markdown(transcript, include, indented_code=kind == "md")
        self._open.pop()

    def _include(self, parent: Transcript, role: str, name: str, offset: int) -> None:
        path = self._find(name, ".sty" if role == "package" else ".tex", Path(parent.source.path).parent)
        if path is None:
            if role != "package":
                parent.notice(offset, f"{name} is not read: there is no such file at or below the document's folder")
            return
        real, place = os.path.realpath(path), f"{parent.source.path}:{parent.line(offset)}"
        if real == self._until:
            raise _ReachedError
        if role == "package":
            if real in self._packages or real in self._open:
                return
            self._packages.add(real)
        if real in self._open:
            raise InputError(f"{place}: circular \\input: {name} is already being read. Remove this \\input.")
        if len(self._open) > limits.INPUT_DEPTH:
            raise InputError(f"{place}: \\input is nested over {limits.INPUT_DEPTH} deep. Check the parts one by one.")
        text = text_of(str(path), self._encoding)
        self._files += 1
        self._characters += len(text)
        if self._files > limits.INPUT_FILES or self._characters > limits.TOTAL_CHARACTERS:
            raise InputError(
                f"{place}: the document includes over {limits.INPUT_FILES:,} files or "
                f"{limits.TOTAL_CHARACTERS:,} characters. Check the parts one by one."
            )
        kind = "md" if KINDS.get(path.suffix.lower()) == "md" else "tex"
        self.read(Source(str(path), text), kind, macros_only=role != "text")

    def _find(self, name: str, suffix: str, beside: Path) -> Path | None:
        if self._folder is None or "\0" in name:
            return None
        root = os.path.realpath(self._folder)
        for folder in (self._folder, beside):
            for path in (folder / (name + suffix), folder / name):
                # The real path, so that a link does not lead out of the folder either.
                if os.path.isfile(path) and Path(os.path.realpath(path)).is_relative_to(root):
                    return Path(os.path.normpath(path))
        return None
