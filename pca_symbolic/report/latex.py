"""A document as one self-contained LaTeX file."""

import re

from .characters import script, width
from .document import (
    Block,
    Bullets,
    Comment,
    Display,
    Document,
    Heading,
    Math,
    NewPage,
    Paragraph,
    Steps,
    Table,
    Text,
)
from .figures.layout import layout
from .figures.tikz import tikz
from .formulas import most_columns, roomy, runs
from .tex.escape import escape
from .tex.macros import MACROS
from .tex.preamble import fragment_comment, preamble

# A box must stay below TeX's largest dimension, about 5.7 m, and a shrunk table must stay legible.
_MOST_ROWS = 400
_WIDEST_TABLE = 135
_WIDEST_CELL = 36
# A table this short is kept on one page.
_SHORT_TABLE = 16


def latex(document: Document, *, fragment: bool = False) -> str:
    body = ""
    for before, block in zip((None, *document.blocks), document.blocks, strict=False):
        # A display continues the paragraph before it; a blank line would add an empty line above it.
        joined = isinstance(block, Steps | Comment) or (isinstance(block, Display) and isinstance(before, Paragraph))
        body += ("\n" if joined else "\n\n") + _block(block)
    macros = MACROS.replace("COLUMNS", str(max(10, most_columns(body))))
    if any(isinstance(block, Steps) for block in document.blocks):
        body = "\n" + r"\abovedisplayskip3pt plus2pt \belowdisplayskip3pt plus2pt \allowdisplaybreaks[1]" + body
    if fragment:
        return f"{fragment_comment(script(document))}\n\\begingroup\n{macros}{body[1:]}\n\\par\\endgroup\n"
    title = escape(document.title)
    top = preamble(script(document), rare_characters=r"\pcaglyph" in title + body)
    return f"{top}\n{macros}\n\\begin{{document}}\n{_title(title)}{body}\n\n\\end{{document}}\n"


def _title(source: str) -> str:
    return rf"{{\centering\LARGE\bfseries {source}\par}}\medskip"


def _text(text: Text) -> str:
    return "".join(escape(part) if isinstance(part, str) else _inline(part) for part in text)


def _inline(formula: Math) -> str:
    source = f"${roomy(formula.latex) or '{}'}$"
    return rf"\pcainline{{{source}}}" if len(source) > 70 else source


def _block(block: Block) -> str:
    if isinstance(block, Heading):
        # The empty short title keeps our macros out of the .aux file of a document that inputs this one.
        title = _text(block.text)
        short = "[]" if r"\pca" in title or r"\ooalign" in title else ""
        return rf"\section{short}{{{title}}}" if block.level == 1 else rf"\subsection*{{{title}}}"
    if isinstance(block, NewPage):
        return "\\clearpage\\setcounter{section}{0}\n" + _title(escape(block.title))
    if isinstance(block, Paragraph):
        return _text(block.text)
    if isinstance(block, Bullets):
        # The default bullet comes from a TS1 font.
        items = "".join(f"\\item[$\\bullet$] {_text(item)}\n" for item in block.items)
        return f"\\begin{{itemize}}\\setlength\\itemsep{{0pt}}\n{items}\\end{{itemize}}" if items else ""
    if isinstance(block, Display):
        return "%\n".join(_display(rows) for rows in _chunks(block))
    if isinstance(block, Steps):
        # amsmath moves a tag below its row when both do not fit.
        tags = (rf" \tag*{{\pcareason{{{_text(row.reason)}}}}}" if row.reason else "" for row in block.rows)
        rows = " \\\\\n".join(row.latex.strip() + tag for row, tag in zip(block.rows, tags, strict=True))
        return f"\\begin{{align*}}\n{rows}\n\\end{{align*}}"
    if isinstance(block, Comment):
        return f"% {' '.join(block.text.split())}"
    if isinstance(block, Table):
        return "\n\n".join(_table(block, columns) for columns in _column_groups(block))
    return "\n".join(
        [
            r"\begin{center}\begin{minipage}{\linewidth}\centering",
            rf"\pcafit{{{tikz(layout(block.plot))}}}\par\smallskip",
            rf"\parbox{{.86\linewidth}}{{\centering\small {_text(block.caption)}}}",
            r"\end{minipage}\end{center}",
        ]
    )


def _chunks(display: Display) -> list[list[str]]:
    return [rows[k : k + 100] for rows in runs(display.rows) for k in range(0, len(rows), 100)]


def _display(rows: list[str]) -> str:
    # After \\, a bracket would be read as an optional argument.
    lines = ("{}" * row.lstrip().startswith(("[", "*")) + roomy(row) for row in rows)
    return "\\pcadisplay{\n" + " \\\\\n".join(lines) + "\n}"


def _width(cell: Text) -> int:
    return sum(width(p) if isinstance(p, str) else len(re.sub(r"\\[a-zA-Z]+|[{}^_ ]", "", p.latex)) for p in cell)


def _column_groups(table: Table) -> list[list[int]]:
    """A table far wider than the page is set in parts, each with the first column."""
    count = max(map(len, (table.header, *table.rows)))
    widths = [
        2 + min(_WIDEST_CELL, max(_width(row[k]) for row in (table.header, *table.rows) if k < len(row)))
        for k in range(count)
    ]
    if sum(widths) <= _WIDEST_TABLE:
        return [list(range(count))] if count else []
    groups = [[0]]
    for k in range(1, count):
        if len(groups[-1]) > 1 and sum(widths[j] for j in groups[-1]) + widths[k] > 90:
            groups.append([0])
        groups[-1].append(k)
    return groups


def _cell(cell: Text, column: int) -> str:
    source = "".join(escape(part) if isinstance(part, str) else f"${roomy(part.latex) or '{}'}$" for part in cell)
    if sum(width(part) for part in cell if isinstance(part, str)) > _WIDEST_CELL:
        side = "left" if column else "right"
        return rf"\parbox[t]{{.38\linewidth}}{{\ragged{side}\strut {source}\strut}}"
    return rf"\pcaroom{{{source}}}" if re.search(r"frac|matrix|\\sqrt", source) else source


def _table(table: Table, columns: list[int]) -> str:
    header, *rows = (
        " & ".join(_cell(row[k], k) if k < len(row) else "" for k in columns) for row in (table.header, *table.rows)
    )
    spec = "l" + "r" * (len(columns) - 1)
    if len(rows) <= _SHORT_TABLE:
        lines = [r"\toprule", *([rf"{header} \\ \midrule"] if table.header else []), *(rf"{row} \\" for row in rows)]
        body = "\n".join([rf"\begin{{tabular}}{{{spec}}}", *lines, r"\bottomrule", r"\end{tabular}"])
        return f"\\nopagebreak\\begin{{center}}\\pcafit{{{body}}}\\end{{center}}"
    parts = (" \\\\\n".join(rows[k : k + _MOST_ROWS]) for k in range(0, len(rows), _MOST_ROWS))
    return "\n\n".join(f"\\pcatable{{{spec}}}{{{header}}}{{%\n{part}}}" for part in parts)
