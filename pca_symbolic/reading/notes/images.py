"""Formulas that were published as pictures, with their LaTeX in the address, the title or the alternative text."""

import html
import re
from urllib.parse import unquote

from .excerpts import Excerpt
from .words import has_signs, has_words

_MARKDOWN = re.compile(
    r"!\[(?P<alt>(?:[^\[\]\n]|\[[^\[\]\n]*+\])*+)\]"
    r"\((?P<src>(?:[^()\n\"]|\((?:[^()\n]|\([^()\n]*+\))*+\))*+)(?:\"(?P<title>[^\n\"]*+)\"\s*)?\)"
)
_HTML = re.compile(r"""<img\b(?:[^<>"']|"[^"]*+"|'[^']*+')*+>""", re.I)
_ATTRIBUTE = re.compile(r"""(?<![\w-])([\w-]++)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_QUERY = re.compile(
    r"[?&;](?:tex|latex|math|formula|chl|eq|from)=(?P<form>[^&]+)"
    r"|(?:\.latex|\.image|\.cgi)\?(?P<raw>.+)"
)
_RENDERER = re.compile(r"(?i)equation|latex|math|formula|[/?&]tex\b")
_SETTINGS = re.compile(r"\\(?:inline|large|small|LARGE|huge|bg_\w+|fn_\w+)(?![A-Za-z])|\\(?:dpi|bg)\{\w+\}")


def image_at(excerpt: Excerpt, at: int) -> tuple[Excerpt | None, int] | None:
    """The LaTeX of the image that starts here, if it shows a formula, and the image's end."""
    if image := _MARKDOWN.match(excerpt.text, at):
        fields = {name: excerpt.cut(*image.span(name)) for name in ("alt", "src", "title") if image[name]}
    elif image := _HTML.match(excerpt.text, at):
        attributes = _ATTRIBUTE.finditer(excerpt.text, at, image.end())
        fields = {found[1].lower(): excerpt.cut(*found.span(found.lastindex or 0)) for found in attributes}
    else:
        return None
    latex = _latex(fields)
    return latex and latex.sub(_SETTINGS, ""), image.end()


def _latex(fields: dict[str, Excerpt]) -> Excerpt | None:
    address = fields.get("src", Excerpt.whole("")).stripped()
    rendered = _RENDERER.search(address.text) is not None
    query = _QUERY.search(address.text) if rendered or "chl=" in address.text or "tex=" in address.text else None
    labels = [fields[name] for name in ("data-formula", "data-latex", "title", "alt") if name in fields]
    for label in labels:
        text = label.text.strip()
        is_latex = re.search(r"\\[A-Za-z]{2}|\^|_\{", text) or (rendered and "=" in text)
        is_caption = has_words(text) or re.search(r"\.(?:png|jpe?g|gif|svg)$|.\$.", text.strip("$"))
        if (is_latex and not is_caption) or (query and has_signs(text) and not is_caption):
            return label.stripped().sub(r"\A\$+|(?<!\$)\$+\Z", "")
    if not query:
        return None
    latex = address.cut(*query.span("form" if query["form"] else "raw"))
    # Where spaces are written out, a plus is a plus.
    if query["form"] and not re.search(r" |%20", latex.text) and ("%" in latex.text or "\\" not in latex.text):
        latex = latex.sub(r"\+", " ")
    latex = latex.sub(r"(?:%[0-7][\da-fA-F])|(?:%[89a-fA-F][\da-fA-F])+", lambda match: unquote(match[0]))
    return latex.sub(r"&(?:space|plus);", lambda match: " " if match[0] == "&space;" else html.unescape(match[0]))
