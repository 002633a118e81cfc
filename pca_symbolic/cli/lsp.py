"""The command `lsp`."""

from importlib.util import find_spec

import click

from .. import __version__
from ..errors import InputError
from . import options


@options.command("lsp", Options=[options.lang(None)])
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False, help="Some editors always pass it.")
def lsp(lang: str | None) -> None:
    """Serve findings to an editor, on standard input and output."""
    if not find_spec("pygls"):
        raise InputError("the language server is an extra. Install it with: pip install 'pca-symbolic[lsp]'")
    from ..editor.server import serve
    from ..report.catalogue import check_language

    check_language(lang or "en")
    serve(__version__, lang)
