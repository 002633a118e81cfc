"""Read a document into its formulas, prose and directives."""

import os
import re
from pathlib import Path

from ...errors import InputError
from . import limits
from .definitions import DEFINER, configured_macros
from .document import KINDS, Document
from .files import cells_of, text_of
from .passages import Directive, Note, Prose, Source
from .transcript import Record


def read_note(
    path: str | os.PathLike[str], *, preamble: str | os.PathLike[str] | None = None, encoding: str | None = None
) -> Note:
    """Read a file, with the macros of `preamble`. Raises InputError if either cannot be read."""
    name = os.fspath(path)
    kind = KINDS.get(Path(name).suffix.lower())
    # JSON is always UTF-8.
    text = text_of(name, None, limits.NOTEBOOK_BYTES) if kind == "ipynb" else text_of(name, encoding)
    if kind is None:
        raise InputError(f"{name}: not a kind of file that is read. Give a .tex, .md, .txt, .qmd, .Rmd or .ipynb file.")
    record = Record()
    if preamble is not None:
        _read_preamble(os.fspath(preamble), encoding, record)
    parts = cells_of(name, text) if kind == "ipynb" else [(kind, Source(name, text))]
    return _note(name, parts, Path(name).parent, encoding, record)


def _read_preamble(path: str, encoding: str | None, record: Record) -> None:
    kind = KINDS.get(Path(path).suffix.lower(), "tex")
    text = text_of(path, None, limits.NOTEBOOK_BYTES) if kind == "ipynb" else text_of(path, encoding)
    if kind in ("tex", "txt"):
        Document(Path(path).parent, encoding, record).read(Source(path, text), "tex", macros_only=True)
    else:
        parts = cells_of(path, text) if kind == "ipynb" else [(kind, Source(path, text))]
        _read_parts(parts, Document(Path(path).parent, encoding, record), record)
    if kind == "tex" and not record.macros.own and re.search(r"\.(?:html?|js|json|ya?ml)$", path, re.I):
        for macro in configured_macros(text):
            record.macros.define(macro)
    record.passages[:] = [passage for passage in record.passages if isinstance(passage, Directive)]


def _note(path: str, parts: list[tuple[str, Source]], folder: Path, encoding: str | None, record: Record) -> Note:
    # A notebook's cells run in any order, and a blog may keep its macros at the foot of the page.
    ahead = Record()
    defining = [(kind, source) for kind, source in parts if kind != "tex" and re.search(DEFINER, source.text)]
    _read_parts(defining, Document(None, None, ahead), ahead)
    aliased = {macro.body for macro in ahead.macros.first.values() if macro.kind == "alias"}
    for macro in ahead.macros.first.values():
        if macro.name not in aliased:
            record.macros.own.setdefault(macro.name, macro)
    _read_parts(parts, Document(folder, encoding, record), record)
    return Note(path, tuple(record.passages), tuple(record.notices))


def _read_parts(parts: list[tuple[str, Source]], document: Document, record: Record) -> None:
    for kind, source in parts:
        if source.cell is None:
            document.read(source, kind)
        elif kind == "markdown":
            document.read(source, "md")
            record.passages.append(Prose("\n\n"))
        else:
            for macro in configured_macros(source.text):
                record.macros.define(macro)
