"""Turn a file into the sources that it holds."""

import json
from pathlib import Path

from ...errors import InputError
from . import limits
from .passages import Source

KINDS = {".tex": "tex", ".md": "md", ".markdown": "md", ".qmd": "md", ".rmd": "md", ".txt": "txt", ".ipynb": "ipynb"}
_TOO_LARGE = "{}: larger than the limit of {} MB. Split it into several files."


def parts_of(path: str, encoding: str | None, text: str | None = None) -> list[tuple[str, Source]]:
    """The file, or the text that stands for it, as one source or as a notebook's cells, each with its kind."""
    kind = KINDS.get(Path(path).suffix.lower())
    # JSON is always UTF-8.
    encoding, limit = (None, limits.NOTEBOOK_BYTES) if kind == "ipynb" else (encoding, limits.FILE_BYTES)
    text = text_of(path, encoding, limit) if text is None else text.removeprefix("\ufeff")
    if len(text) > limit:
        raise InputError(_TOO_LARGE.format(path, limit // 10**6))
    if kind is None:
        raise InputError(f"{path}: not a kind of file that is read. Give a .tex, .md, .txt, .qmd, .Rmd or .ipynb file.")
    return _cells(path, text) if kind == "ipynb" else [(kind, Source(path, text))]


def text_of(path: str, encoding: str | None, limit: int = limits.FILE_BYTES) -> str:
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{path}: cannot be read ({cause}). Give the path of a document.") from None
    return decoded(path, data, encoding, limit)


def decoded(path: str, data: bytes, encoding: str | None, limit: int) -> str:
    if len(data) > limit:
        raise InputError(_TOO_LARGE.format(path, limit // 10**6))
    binary = f"{path}: a binary file, not text. Give the document's source, or use --encoding utf-16 if it is that."
    try:
        text = data.decode(encoding or "utf-8-sig")
    except LookupError:
        raise InputError(f"{path}: there is no encoding {encoding!r}. Use a name such as cp932 or gbk.") from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        message = f"{path}:{line}: not {encoding or 'UTF-8'} text. Name its encoding with --encoding (cp932, gbk, ...)."
        raise InputError(binary if b"\0" in data else message) from None
    if "\0" in text:
        raise InputError(binary)
    return text


def _cells(path: str, text: str) -> list[tuple[str, Source]]:
    way_out = "Open it in Jupyter and save it again."
    try:
        notebook = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}:{error.lineno}: the notebook is not valid JSON ({error.msg}). {way_out}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{path}: the notebook's JSON cannot be read. {way_out}") from None
    sheets = notebook.get("worksheets", [notebook]) if isinstance(notebook, dict) else None
    if not isinstance(sheets, list) or not all(isinstance(x, dict) and type(x.get("cells")) is list for x in sheets):
        raise InputError(f"{path}: this JSON is not a notebook, since it has no list of cells. {way_out}")
    found = []
    for number, cell in enumerate(cell for sheet in sheets for cell in sheet["cells"]):
        lines = cell.get("source", "") if isinstance(cell, dict) else None
        if not isinstance(lines, str | list) or not all(isinstance(line, str) for line in lines):
            raise InputError(f"{path}: cell {number} of the notebook has no text. {way_out}")
        found.append((str(cell.get("cell_type")), Source(path, "".join(lines), number)))
    if sum(len(source.text) for kind, source in found if kind == "markdown") > limits.FILE_BYTES:
        raise InputError(f"{path}: its text is over the limit of {limits.FILE_BYTES // 10**6} MB. Split the notebook.")
    return found
