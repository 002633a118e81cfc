"""Undo what an author did to get a formula past Markdown or HTML."""

import html
import re

from .excerpts import Excerpt

_ENTITY = re.compile(r"&(?:lt|gt|amp|nbsp|quot|apos|times|minus|#\d{1,6}|#[xX][\da-fA-F]{1,5});")
_TAG = re.compile(r"<br\s*/?>|</?p>|\{%-? *(?:end)?raw *-?%\}|\(\\#eq:[\w/-]+\)")
_DOUBLED_COMMAND = re.compile(
    r"(?<!\\)\\\\(?:frac|sum|lambda|[Ss]igma|mu|alpha|math[a-z]+|boldsymbol|begin|top|cdot|times|left|bar|hat|in"
    r"|partial|sqrt|text)(?![A-Za-z])"
)
_SINGLE_COMMAND = re.compile(r"(?<!\\)\\[A-Za-z]")
_ESCAPE = re.compile(r"\\(?:text[a-z]*|mbox)\{[^{}]*\}|\\\\|\\([_*^\[\]<+=~-])")


def unescaped(content: Excerpt, *, quotes: int = 0, doubled: bool = False) -> Excerpt:
    """`quotes` is the depth of the block quote around the formula; `doubled`, that its delimiters were escaped."""
    if quotes:
        content = content.sub(rf"(?<=\n)(?:[ \t]*>){{1,{quotes}}}", "")
    content = content.sub(_TAG, " ").sub(_ENTITY, lambda match: html.unescape(match[0])).sub("\xa0", " ")
    text = content.text
    if not _SINGLE_COMMAND.search(text) and (_DOUBLED_COMMAND.search(text) or (doubled and "&" not in text)):
        content = content.sub(r"\\\\", "\\")
    else:
        # In a formula with rows, two backslashes before a brace or a bar may be a row's end.
        if re.search(r"(?<!\\)\\\\\}|\\left\\\\\{", text):
            content = content.sub(r"(?<!\\)\\(?=\\[{}])", "")
        if doubled or not re.search(r"&|\\begin|\n", text.strip()):
            content = content.sub(r"(?<!\\)\\(?=\\[|,;!])", "")
    return content.sub(_ESCAPE, lambda match: match[1] or match[0])
