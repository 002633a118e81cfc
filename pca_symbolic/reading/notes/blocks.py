"""The role of each line of a Markdown source.

Markdown's block rules know nothing of mathematics, so these roles hold only for lines that begin outside a formula.
"""

import re
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Literal

from .delimiters import DISPLAYS
from .scopes import scope_name

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_MATH_FENCE = re.compile(r"\{?\.?(?:math|katex|mathjax)\b")
_TEXT_FENCE = re.compile(
    r"\{(?:=(?:la)?tex|=html|prf:\w+|note|tip|hint|important|warning|admonition|dropdown|margin|sidebar|exercise"
    r"|problem|solution|theorem|lemma|proof|definition|proposition|corollary|example|remark|block2?|asis)\b|ad-\w+"
)
_INDENTED_TEXT = re.compile(rf"^[ \t]*(?:\$\$[ \t]*$|(?:\$\$)?\\begin\{{{DISPLAYS}\}})|\A\s*<\w", re.M)
_CONTAINER = re.compile(r"\s*(?:(?P<colons>:{3,}+)|!!!|\?\?\?\+?)(?P<opening>.*)")
_FOOTNOTE = re.compile(r"\[\^[\w-]+\]:")
_FRONT_MATTER_KEY = re.compile(r"^[\w-]+[ \t]*:", re.M)


@dataclass(frozen=True)
class Block:
    kind: Literal["code", "unclosed", "indented", "math", "settings", "heading"]
    end: int
    """The line after its last."""


@dataclass(frozen=True)
class Layout:
    blocks: dict[int, Block]
    """By 0-based first line."""
    items: set[int]
    """The lines on which an item of a list or a row of a table starts."""
    begins: dict[int, str]
    ends: dict[int, list[str]]
    """The names of the scopes that start at a line, and of those that end before it."""
    nested: dict[int, list[int]]
    """For a line, the ends of the items, rows and quotations that start on it."""

    def add_scope(self, opening: str, first: int, end: int) -> None:
        if name := scope_name(opening):
            self.begins[first] = name
            self.ends.setdefault(end, []).append(name)


@cache
def _parser(indented_code: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.front_matter import front_matter_plugin

    # An HTML block would hide the fences inside it.
    parser = MarkdownIt("commonmark").use(front_matter_plugin).enable("table")
    return parser.disable(["inline", "html_block", "reference", *([] if indented_code else ["code"])])


def layout_of(text: str, indented_code: bool) -> Layout:
    lines = text.split("\n")
    layout = Layout({}, set(), {}, {}, {})
    # Front matter often follows an empty line; a rule at the top of a notebook's cell is not front matter.
    skipped = next((number for number, line in enumerate(lines) if line.strip()), 0)
    tokens = _parser(indented_code).parse("\n".join(lines[skipped:]))
    if tokens and tokens[0].type == "front_matter" and not _FRONT_MATTER_KEY.search(tokens[0].content):
        tokens, skipped = _parser(indented_code).parse("\n" + text), -1
    depth, in_admonition = 0, False
    for token in tokens:
        depth += (token.type == "list_item_open") - (token.type == "list_item_close")
        if token.map is None:
            continue
        first, end = token.map[0] + skipped, token.map[1] + skipped
        footnote = token.type == "paragraph_open" and _FOOTNOTE.match(lines[first])
        if token.type in ("list_item_open", "tr_open", "blockquote_open") or footnote:
            layout.nested.setdefault(first, []).append(end)
        if token.type in ("list_item_open", "tr_open"):
            layout.items.add(first)
        elif token.type == "front_matter":
            layout.blocks[first] = Block("settings", end)
        elif token.type == "fence":
            layout.blocks.update(_fence(token, first, end, lines))
            if _TEXT_FENCE.match(token.info.strip()):
                layout.add_scope(token.info, first, end)
        elif token.type == "blockquote_open" and (callout := re.match(r"[ >]*\[!(\w+)\]", lines[first])):
            layout.add_scope(callout[1], first, end)
        elif token.type == "inline":
            in_admonition = token.content.startswith(("!!!", "???", "===", ":::"))
        elif token.type == "code_block":
            is_text = in_admonition or (depth > 0 and re.search(r"\$|\\[\[(]|\\begin", token.content))
            if not is_text and not _INDENTED_TEXT.search(token.content):
                layout.blocks.update(dict.fromkeys(range(first, end), Block("indented", end)))
        elif token.type == "heading_open" and _is_heading(lines[first:end]):
            layout.blocks[first] = Block("heading", first + 1)
    _add_containers(layout, lines)
    return layout


def _add_containers(layout: Layout, lines: list[str]) -> None:
    """Those between rows of colons, and admonitions, which last while the lines are indented further."""
    fenced: list[tuple[str, int]] = []
    indented: list[tuple[str, int, int]] = []
    hidden_until = 0
    for number, line in enumerate(lines):
        indent = len(line) - len(line.lstrip())
        while line.strip() and indented and indent <= indented[-1][2]:
            layout.add_scope(*indented.pop()[:2], number)
        if (block := layout.blocks.get(number)) and block.kind != "heading":
            hidden_until = block.end
        if number < hidden_until or not (mark := _CONTAINER.match(line)):
            continue
        if not mark["colons"]:
            indented.append((mark["opening"], number, indent))
        elif mark["opening"].strip():
            fenced.append((mark["opening"], number))
        elif fenced:
            layout.add_scope(*fenced.pop(), number)
    for opening, first in (*fenced, *(entry[:2] for entry in indented)):
        layout.add_scope(opening, first, len(lines))


def _is_heading(lines: list[str]) -> bool:
    """A lone = or - in a formula looks like a heading's underline."""
    return len(lines) == 1 or (len(lines) == 2 and len(lines[1].strip()) > 1 and not re.search(r"\$\$|\\", lines[0]))


def _fence(token: "Token", first: int, end: int, lines: list[str]) -> dict[int, Block]:
    info = token.info.strip()
    if _MATH_FENCE.match(info):
        return {first: Block("math", end)}
    if not _TEXT_FENCE.match(info):
        is_closed = end - first > 1 and token.markup in lines[end - 1]
        return {first: Block("code" if is_closed else "unclosed", end)}
    return {line: Block("code", line + 1) for line in (first, end - 1) if token.markup in lines[line]}
