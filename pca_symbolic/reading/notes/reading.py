"""Read a document into its formulas, prose and directives."""

import os
import re
from pathlib import Path

from .definitions import DEFINER, configured_macros
from .document import Document, main_file_of
from .files import KINDS, parts_of, text_of
from .passages import Directive, Note, Prose, Source
from .sealed import unsealed
from .transcript import Record


def read_note(
    path: str | os.PathLike[str],
    *,
    text: str | None = None,
    preamble: str | os.PathLike[str] | None = None,
    encoding: str | None = None,
) -> Note:
    """Read a file, with the macros of `preamble`. Raises InputError if either cannot be read.

    With `text`, the path is only the text's name: it gives the kind, and the folder of the files that it includes.
    """
    name = os.fspath(path)
    parts = parts_of(name, encoding, text)
    is_tex = KINDS.get(Path(name).suffix.lower()) == "tex"
    folder, record = (is_tex and main_file_of(parts[0][1], encoding)) or (Path(name).parent, Record())
    if preamble is not None:
        _read_preamble(os.fspath(preamble), encoding, record)
    return _note(name, parts, folder, encoding, record)


def _read_preamble(path: str, encoding: str | None, record: Record) -> None:
    document = Document(Path(path).parent, encoding, record)
    if KINDS.get(Path(path).suffix.lower()) in ("md", "ipynb"):
        _read_parts(parts_of(path, encoding), document, record)
    else:
        text = text_of(path, encoding)
        document.read(Source(path, text), "tex", macros_only=True)
        if not record.macros.own and re.search(r"\.(?:html?|js|json|ya?ml)$", path, re.I):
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
    return Note(path, unsealed(record.passages), tuple(record.notices))


def _read_parts(parts: list[tuple[str, Source]], document: Document, record: Record) -> None:
    for kind, source in parts:
        if source.cell is None:
            document.read(source, kind)
        elif kind == "markdown":
            document.read(source, "md")
            record.passages.append(Prose("\n\n"))
        elif kind == "heading":
            record.passages.append(Prose(source.text, heading=True))
        else:
            for macro in configured_macros(source.text):
                record.macros.define(macro)
