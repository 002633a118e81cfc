"""A document as one HTML file that needs no network and no script."""

from markupsafe import Markup, escape

from .characters import printable, script
from .document import Document, Emphasis, Reference, Row, Strong, Text, description, numbered
from .formulas import sides
from .mathml import ems, mathml
from .templating import Templates


def html(document: Document, *, fragment: bool = False) -> str:
    """A fragment's styles reach nothing outside it, and it takes its colours from the page that holds it."""
    return HTML.document(
        title=printable(document.title),
        heading=_text((document.title,)),
        blocks=map(HTML.show, numbered(document.blocks)),
        lang=document.lang,
        script=script(document),
        fragment=fragment,
    )


def _text(text: Text) -> Markup:
    return Markup().join(_words(part) if isinstance(part, str) else _inline(part.latex) for part in text)


def _words(words: str) -> Markup:
    # Jupyter looks for formulas between dollars, but not across elements.
    safe = escape(printable(words)).replace("$", Markup("<span>$</span>"))
    if isinstance(words, Reference):
        return Markup('<a href="#pca-{}">{}</a>').format(words.anchor, safe)
    tag = {Emphasis: "em", Strong: "strong"}.get(type(words))
    return Markup("<{0}>{1}</{0}>").format(tag, safe) if tag else safe


def _inline(latex: str) -> Markup:
    return Markup(f'<span class="pca-long">{mathml(latex)}</span>' if len(latex) > 40 else mathml(latex))


def _cells(row: Row | str) -> tuple[Markup, Markup, Markup]:
    """The left side, the right side and the reason."""
    latex, reason = (row, ()) if isinstance(row, str) else (row.latex, row.reason)
    left, right = sides(latex) or ("", latex)
    # The empty group makes a leading sign on the right an operation, as amsmath does.
    right = "{}" * (latex != right) + right
    number = "" if isinstance(row, str) else row.number
    tag = Markup('<span class="pca-tag" id="pca-equation-{0}">({0})</span>').format(number) if number else ""
    return Markup(mathml(left, display=True)), Markup(mathml(right, display=True)), _text(reason) + tag


HTML = Templates("html", text=_text, cells=_cells, ems=ems, description=description)
