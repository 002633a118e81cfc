"""A document as Markdown whose formulas both GitHub and Jupyter show."""

import re
from base64 import b64encode

from ..errors import InputError
from . import document as doc
from .characters import printable
from .document import Document, Figure, Text
from .formulas import roomy, runs, sides
from .text import plain

# GitHub reads Markdown's escapes and emphasis before the formula, so each sign gets a spelling in letters.
_SAFE = {
    r"\{": r"\lbrace ",
    r"\}": r"\rbrace ",
    r"\|": r"\Vert ",
    r"\,": r"\thinspace ",
    r"\;": r"\ ",
    r"\!": "",
    "|": r"\vert ",
    "<": r"\lt ",
    ">": r"\gt ",
    "*": r"\ast ",
}
_SIGNS = re.compile(r"\\text\{[^{}]*\}|\\.|[|<>*]")


def markdown(document: Document, *, fragment: bool = False) -> str:
    title = [] if fragment else [f"# {_escape(document.title)}"]
    return "\n\n".join(filter(None, [*title, *map(_block, doc.numbered(document.blocks))])) + "\n"


def _escape(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<>|#~&]", r"\\\g<0>", printable(text))
    # A dollar alone in its element cannot pair with another to make a formula.
    return text.replace("$", r"<span>\$</span>")


def _words(words: str) -> str:
    mark = {doc.Emphasis: "*", doc.Strong: "**"}.get(type(words), "")
    return mark + _escape(words) + mark


def _formula(latex: str) -> str:
    # GitHub refuses \operatorname.
    latex = re.sub(r"\\operatorname\*?(\{[^{}]*\})", r"\\mathop{\\mathrm\1}", " ".join(latex.split()))
    return re.sub(r"\\ $", "", _SIGNS.sub(lambda m: _SAFE.get(m[0], m[0]), latex)).strip()


def _inline(latex: str) -> str:
    source = _formula(latex).replace(r"\\", r"\cr ")
    # An underscore with a space on both sides cannot open emphasis.
    source = re.sub(r"(?<=[^\w\\])_", " _ ", source)
    # GitHub would drop the backslash of \%, and the rest of the formula would become a comment.
    return "%".join(f"${part}$" if part else "" for part in _around_percent(source))


def _around_percent(source: str) -> list[str]:
    parts = [re.sub(r"\\thinspace$", "", part.strip()).strip() for part in source.split(r"\%")]
    whole = all(p.count("{") == p.count("}") and p.count(r"\left") == p.count(r"\right") for p in parts)
    return parts if whole and r"\begin" not in source else [source]


def _text(text: Text) -> str:
    result, after_formula = "", False
    for part in text:
        piece = _words(part) if isinstance(part, str) else _inline(part.latex)
        if not piece:
            continue
        # GitHub sees a formula only if it stands clear of the words around it, CJK ones included.
        crowded = after_formula and piece[0].isalnum() if isinstance(part, str) else result[-1:] not in " ("
        result += " " + piece if crowded else piece
        after_formula = not isinstance(part, str)
    return result.strip()


def _prose(text: Text) -> str:
    """Text that starts a line, where it must not turn into a list or a rule."""
    return re.sub(r"^(\d*)((?<=\d)[.)](?= |$)|(?<!\d)[-+=])", r"\1\\\2", _text(text))


def _block(block: doc.Block) -> str:
    match block:
        case doc.Heading(text, level, number):
            return f"## {number}. {_text(text)}" if level == 1 else f"### {_text(text)}"
        case doc.NewPage(title):
            return f"# {_escape(title)}"
        case doc.Paragraph(text):
            return _prose(text)
        case doc.Bullets(items):
            return "\n".join(f"- {_prose(item)}" for item in items)
        case doc.Display(formulas):
            return "\n\n".join(map(_display, runs(formulas)))
        case doc.Steps(steps):
            return _display([row.latex + (f" && {_reason(row.margin)}" if row.margin else "") for row in steps])
        case doc.Frame():
            return "---"
        case doc.EndOfProof():
            return r"$\square$"
        case doc.Contents(sections):
            return "\n".join(f"{number}. {_text(section)}" for number, section in enumerate(sections, 1))
        case doc.Table():
            header, *rows = (list(map(_text, row)) for row in block.grid)
            lines = (header, [":--", *["--:"] * (len(header) - 1)], *rows)
            return "\n".join(f"| {' | '.join(row)} |" for row in lines) if header else ""
    return _figure(block)


def _reason(text: Text) -> str:
    """Words inside a formula. The renderers of Markdown do not agree on escapes there, so signs get look-alikes."""
    words = "".join(
        printable(part).translate(str.maketrans("\\{}$%&#_^~<>*", "＼｛｝＄％＆＃＿＾～＜＞＊"))
        if isinstance(part, str)
        else plain((part,))
        for part in text
    )
    return rf"\text{{{words}}}"


def _display(rows: list[str]) -> str:
    lines = [roomy(_formula(row)) for row in rows]
    # No line may start as a list item or underline a heading.
    body = " \\\\\n".join("{}" + row if row.startswith(("-", "+", "=", "[", "#")) else row for row in lines)
    return f"$$\n\\begin{{aligned}}\n{body}\n\\end{{aligned}}\n$$" if sides(rows[0]) else f"$$\n{body}\n$$"


def _figure(figure: Figure) -> str:
    from .html import HTML

    # More viewers accept an embedded PNG than an embedded SVG, but SVG needs no font here, and no
    # matplotlib, which the page lacks.
    try:
        from .figures.picture import picture

        kind, data = "png", picture([figure.plot], "png", dpi=120)
    except (InputError, ImportError):
        kind, data = "svg+xml", HTML.macro("svg")(figure.plot).encode()
    names = _escape(doc.description(figure.plot).replace("$", "＄"))
    return f"![{names}](data:image/{kind};base64,{b64encode(data).decode()})\n\n{_prose(figure.caption)}".rstrip()
