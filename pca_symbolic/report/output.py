"""Render a document in the format asked for.

Each renderer is imported when it is used, so that a run pays only for its own format.
"""

import json
from collections.abc import Sequence
from importlib import import_module
from os import PathLike
from pathlib import Path

from ..errors import InputError
from .characters import STEERING
from .document import Document, Plot

FORMATS = {
    ".txt": "text",
    ".tex": "latex",
    ".md": "markdown",
    ".html": "html",
    ".htm": "html",
    ".pdf": "pdf",
    ".json": "json",
}
PICTURES = (".png", ".svg", ".pdf")


def render(document: Document, format: str, *, fragment: bool = False) -> str:
    """The document as "text", "latex", "markdown" or "html". A fragment is a piece for a larger document."""
    if format not in ("text", "latex", "markdown", "html"):
        raise InputError(f"cannot write the format {format!r} as a string; use text, latex, markdown or html")
    return str(getattr(import_module(f".{format}", __package__), format)(document, fragment=fragment))


def render_bytes(document: Document, format: str, *, fragment: bool = False) -> bytes:
    """The contents of a file: a format of `render` in UTF-8, or "pdf"."""
    if format != "pdf":
        return render(document, format, fragment=fragment).encode()
    if fragment:
        raise InputError("a PDF is always a whole document; leave out --fragment, or use --format latex")
    from .pdf import pdf

    return pdf(document)


def json_line(record: object) -> str:
    """Letters stay readable; what would steer a terminal is escaped."""
    return STEERING.sub(lambda found: json.dumps(found[0])[1:-1], json.dumps(record, ensure_ascii=False)) + "\n"


def format_of(path: str | PathLike[str]) -> str:
    """The format that a file's extension implies."""
    suffix = Path(path).suffix.lower()
    if suffix not in FORMATS:
        raise InputError(f"{path}: the name gives no format; end it in one of {', '.join(FORMATS)}, or give --format")
    return FORMATS[suffix]


def plot_bytes(plots: Sequence[Plot], path: str | PathLike[str]) -> bytes:
    """The plots side by side, as the kind of picture that the path's extension names."""
    suffix = Path(path).suffix.lower()
    if suffix not in PICTURES:
        raise InputError(f"{path}: the name gives no picture format; end it in one of {', '.join(PICTURES)}")
    if not plots:
        raise InputError(f"{path}: there is nothing to plot")
    from .figures.picture import picture

    try:
        return picture(plots, suffix[1:])
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
