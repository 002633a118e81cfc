"""Jinja, as every template uses it. A file of blocks has a macro for each kind of block or shape, of the same name."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from .characters import printable
from .figures.layout import layout
from .figures.shapes import COLOURS
from .formulas import roomy, runs

_FOLDER = Path(__file__).parent
# Jinja's own delimiters are everyday TeX. These are "<% if %>" or a line "%% if", "<< value >>" and "<# comment #>".
_TEX: tuple[Any, ...] = "<%", "%>", "<<", ">>", "<#", "#>", "%%"


class Templates(Environment):
    """`helpers` serve as functions and as filters. Values are escaped by themselves, except in TeX."""

    def __init__(self, suffix: str, **helpers: Callable[..., Any]) -> None:
        super().__init__(*_TEX if suffix == "tex" else ())
        self.autoescape, self.undefined = suffix != "tex", StrictUndefined
        self.trim_blocks = self.keep_trailing_newline = True
        self.loader, self.auto_reload = FileSystemLoader([_FOLDER / "templates", _FOLDER]), False
        self.globals.update(helpers, show=self.show, layout=layout, COLOURS=COLOURS)
        self.globals.update(printable=printable, roomy=roomy, runs=runs)
        self.filters.update(helpers)
        self.suffix = suffix

    def macro(self, name: str) -> Callable[..., str]:
        found: Callable[..., str] = getattr(self.get_template(f"blocks.{self.suffix}").module, name)
        return found

    def show(self, part: object, *arguments: object) -> str:
        return self.macro(type(part).__name__)(part, *arguments).strip("\n")

    def document(self, **values: object) -> str:
        return self.get_template(f"document.{self.suffix}").render(values)
