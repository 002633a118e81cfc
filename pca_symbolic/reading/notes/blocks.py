"""The role of each line of a Markdown source.

Markdown's block rules know nothing of mathematics, so these roles hold only for lines that begin outside a formula.
"""

import re
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Literal

from .delimiters import DISPLAYS

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_MATH_FENCE = re.compile(r"\{?\.?(?:math|katex|mathjax)\b")
_TEXT_FENCE = re.compile(
    r"\{(?:=(?:la)?tex|=html|prf:\w+|note|tip|hint|important|warning|admonition|dropdown|margin|sidebar|exercise"
    r"|solution|theorem|lemma|proof|definition|proposition|corollary|example|remark|block2?|asis)\b|ad-\w+"
)
_INDENTED_TEXT = re.compile(rf"^[ \t]*(?:\$\$[ \t]*$|(?:\$\$)?\\begin\{{{DISPLAYS}\}})|\A\s*<\w", re.M)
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


@cache
def _parser(indented_code: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.front_matter import front_matter_plugin

    # An HTML block would hide the fences inside it.
    parser = MarkdownIt("commonmark").use(front_matter_plugin).enable("table")
    return parser.disable(["inline", "html_block", "reference", *([] if indented_code else ["code"])])


def layout_of(text: str, indented_code: bool) -> Layout:
    lines = text.split("\n")
    layout = Layout({}, set())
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
        if token.type in ("list_item_open", "tr_open"):
            layout.items.add(first)
        elif token.type == "front_matter":
            layout.blocks[first] = Block("settings", end)
        elif token.type == "fence":
            layout.blocks.update(_fence(token, first, end, lines))
        elif token.type == "inline":
            in_admonition = token.content.startswith(("!!!", "???", "===", ":::"))
        elif token.type == "code_block":
            is_text = in_admonition or (depth > 0 and re.search(r"\$|\\[\[(]|\\begin", token.content))
            if not is_text and not _INDENTED_TEXT.search(token.content):
                layout.blocks.update(dict.fromkeys(range(first, end), Block("indented", end)))
        elif token.type == "heading_open" and _is_heading(lines[first:end]):
            layout.blocks[first] = Block("heading", first + 1)
    return layout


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
