"""Turn a file into the sources that it holds."""

import json
from pathlib import Path

from ...errors import InputError
from . import limits
from .passages import Source


def text_of(path: str, encoding: str | None, limit: int = limits.FILE_BYTES) -> str:
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{path}: cannot be read ({cause}). Give the path of a document.") from None
    if len(data) > limit:
        raise InputError(f"{path}: larger than the limit of {limit // 10**6} MB. Split it into several files.")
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


def cells_of(path: str, text: str) -> list[tuple[str, Source]]:
    """A notebook's cells, each with its type."""
    way_out = "Open it in Jupyter and save it again."
    try:
        notebook = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}:{error.lineno}: the notebook is not valid JSON ({error.msg}). {way_out}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{path}: the notebook's JSON cannot be read. {way_out}") from None
    match notebook:
        case {"cells": list(cells)} | {"worksheets": [{"cells": list(cells)}, *_]}:
            pass
        case _:
            raise InputError(f"{path}: this JSON is not a notebook, since it has no list of cells. {way_out}")
    found = []
    for number, cell in enumerate(cells):
        lines = cell.get("source", "") if isinstance(cell, dict) else None
        if not isinstance(lines, str | list) or not all(isinstance(line, str) for line in lines):
            raise InputError(f"{path}: cell {number} of the notebook has no text. {way_out}")
        found.append((str(cell.get("cell_type")), Source(path, "".join(lines), number)))
    if sum(len(source.text) for kind, source in found if kind == "markdown") > limits.FILE_BYTES:
        raise InputError(f"{path}: its text is over the limit of {limits.FILE_BYTES // 10**6} MB. Split the notebook.")
    return found
