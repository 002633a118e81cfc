"""A document as one HTML file that needs no network and no script."""

from html import escape
from importlib.resources import files

from .characters import printable, script
from .document import (
    Block,
    Bullets,
    Comment,
    Display,
    Document,
    Heading,
    NewPage,
    Paragraph,
    Steps,
    Table,
    Text,
    numbered,
)
from .figures.layout import layout
from .figures.svg import svg
from .formulas import runs, sides
from .mathml import ems, mathml

_PAGE = """<!DOCTYPE html>
<html lang="{lang}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ margin: 0; padding: 2.5rem 1rem 4rem; color: #1b1b1b; background: #fff; font-size: 18px; }}
body > .pca-symbolic {{ margin: auto; }}
@page {{ margin: 20mm; }}
@media print {{ body {{ padding: 0; font-size: 10.5pt; }} }}
</style>
</head>
<body>
{article}</body>
</html>
"""


def html(document: Document, *, fragment: bool = False) -> str:
    """A fragment's styles reach nothing outside it, and it takes its colours from the page that holds it."""
    lang, title = escape(document.lang), escape(printable(document.title))
    article = "\n".join(
        [
            f'<div class="pca-symbolic" lang="{lang}" data-script="{script(document) or ""}">',
            f"<style>\n{files(__package__).joinpath('style.css').read_text(encoding='utf-8')}</style>",
            f"<h1>{_text((document.title,))}</h1>",
            *(_block(*pair) for pair in numbered(document.blocks)),
            "</div>\n",
        ]
    )
    return article if fragment else _PAGE.format(lang=lang, title=title, article=article)


def _text(text: Text) -> str:
    # Jupyter looks for formulas between dollars, but not across elements.
    return "".join(
        escape(printable(part)).replace("$", "<span>$</span>") if isinstance(part, str) else _inline(part.latex)
        for part in text
    )


def _inline(latex: str) -> str:
    return f'<span class="pca-long">{mathml(latex)}</span>' if len(latex) > 40 else mathml(latex)


def _block(block: Block, number: int) -> str:
    if isinstance(block, Heading):
        if block.level == 1:
            return f'<h2><span class="pca-number">{number}</span> {_text(block.text)}</h2>'
        return f"<h3>{_text(block.text)}</h3>"
    if isinstance(block, NewPage):
        return f'<h1 class="pca-new-page">{_text((block.title,))}</h1>'
    if isinstance(block, Paragraph):
        return f"<p>{_text(block.text)}</p>"
    if isinstance(block, Bullets):
        return "<ul>\n" + "".join(f"<li>{_text(item)}</li>\n" for item in block.items) + "</ul>"
    if isinstance(block, Display):
        return "\n".join(_display(rows) for rows in runs(block.rows))
    if isinstance(block, Steps):
        reasons = [f'<div class="pca-reason">{_text(row.reason)}</div>' for row in block.rows]
        return _display([row.latex for row in block.rows], reasons)
    if isinstance(block, Comment):
        return ""
    if isinstance(block, Table):
        cells = [list(map(_text, row)) for row in (block.header, *block.rows)]
        header = "".join(f'<th scope="col">{cell}</th>' for cell in cells[0])
        rows = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>\n" for row in cells[1:])
        return _wide(f"<table>\n<thead><tr>{header}</tr></thead>\n<tbody>\n{rows}</tbody></table>", cells)
    picture = svg(layout(block.plot), printable(f"{block.plot.x_label}, {block.plot.y_label}"))
    return f"<figure>\n{picture}\n<figcaption>{_text(block.caption)}</figcaption>\n</figure>"


def _display(rows: list[str], reasons: list[str] | None = None) -> str:
    """A CSS grid does the aligning, since MathML Core has no columnalign."""
    cells = []
    for row, reason in zip(rows, reasons or [""] * len(rows), strict=True):
        left, right = sides(row) or ("", row)
        # The empty group makes a leading sign on the right an operation, as amsmath does.
        formulas = (mathml(left, display=True), mathml("{}" * (row != right) + right, display=True))
        cells.append([*(f"<div>{formula}</div>" for formula in formulas), reason])
    body = "\n".join(map("".join, cells))
    return _wide(f'<div class="pca-rows">\n{body}\n</div>', cells, " pca-steps" if reasons else "")


def _wide(content: str, cells: list[list[str]], kind: str = "") -> str:
    """Paper cannot scroll, so the style sheet needs the width to shrink it by."""
    return f'<div class="pca-wide{kind}" style="--ems: {ems(cells) + 1:.0f}">{content}</div>'
