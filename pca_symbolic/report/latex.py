"""A document as one self-contained LaTeX file."""

import re
from collections.abc import Sequence

from .characters import script, width
from .document import (
    Contents,
    Display,
    Document,
    Emphasis,
    EndOfProof,
    Frame,
    Heading,
    Math,
    Paragraph,
    Steps,
    Strong,
    Table,
    Text,
    numbered,
)
from .formulas import most_columns, roomy
from .templating import Templates
from .tex_text import escape

# A table that is shrunk to the page must stay legible.
_WIDEST_TABLE, _WIDEST_PART, _WIDEST_CELL = 135, 90, 36


def latex(document: Document, *, fragment: bool = False) -> str:
    title, body = _TEX.macro("Title")(document.title), ""
    if any(isinstance(block, Steps) for block in document.blocks):
        body = "\n" + r"\abovedisplayskip3pt plus2pt \belowdisplayskip3pt plus2pt \allowdisplaybreaks[1]"
    listed = any(isinstance(block, Contents) for block in document.blocks)
    blocks = tuple(numbered(document.blocks))
    for before, block, after in zip((None, *blocks), blocks, (*blocks[1:], None), strict=False):
        # A display continues the paragraph before it; a blank line would add an empty line above it.
        joined = isinstance(block, Steps | EndOfProof) or (isinstance(block, Display) and isinstance(before, Paragraph))
        source = _TEX.show(block)
        if isinstance(block, Steps) and after in (EndOfProof(), Frame()):
            source = f"{{\\postdisplaypenalty\\maxdimen\n{source}}}"
        body += ("\n" if joined else "\n\n") + source
        if listed and isinstance(block, Heading) and block.level == 1:
            body += rf"\label{{pca:section-{block.number}}}"
    rare, columns = r"\pcaglyph" in title + body, max(10, most_columns(body))
    return _TEX.document(title=title, body=body, script=script(document), rare=rare, columns=columns, fragment=fragment)


def _text(text: Text) -> str:
    return "".join(_words(part) if isinstance(part, str) else _inline(part) for part in text)


def _words(words: str) -> str:
    command = {Emphasis: "emph", Strong: "textbf"}.get(type(words))
    return rf"\{command}{{{escape(words)}}}" if command else escape(words)


def _inline(formula: Math) -> str:
    source = f"${roomy(formula.latex) or '{}'}$"
    return rf"\pcainline{{{source}}}" if len(source) > 70 else source


def _width(cell: Text) -> int:
    sizes = (width(p) if isinstance(p, str) else len(re.sub(r"\\[a-zA-Z]+|[{}^_ ]", "", p.latex)) for p in cell)
    return min(_WIDEST_CELL, sum(sizes))


def _parts(table: Table) -> list[Table]:
    return [table] if table.one_page else table.parts(_width, _WIDEST_PART, whole=_WIDEST_TABLE)


def _cells(row: Sequence[Text]) -> str:
    return " & ".join(_cell(cell, "left" if column else "right") for column, cell in enumerate(row))


def _cell(cell: Text, ragged: str) -> str:
    source = "".join(escape(part) if isinstance(part, str) else f"${roomy(part.latex) or '{}'}$" for part in cell)
    if sum(width(part) for part in cell if isinstance(part, str)) > _WIDEST_CELL:
        return rf"\parbox[t]{{.38\linewidth}}{{\ragged{ragged}\strut {source}\strut}}"
    return rf"\pcaroom{{{source}}}" if re.search(r"frac|matrix|\\sqrt", source) else source


_TEX = Templates("tex", text=_text, cells=_cells, parts=_parts)
