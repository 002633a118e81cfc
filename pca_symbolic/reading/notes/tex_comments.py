"""Take out of a LaTeX source whatever TeX does not typeset as text or mathematics."""

import re

from .excerpts import Excerpt, Lookahead

DIRECTIVE_MARK = "\0"
"""Stands where a directive was. No source contains it."""
UNREAD = (
    r"(?:[BL]?[Vv]erbatim|lstlisting|minted|comment|alltt|tikzpicture|tikzcd|pgfpicture|pspicture|picture|filecontents"
    r"|thebibliography|S(?:input|output|code)|py(?:code|block)|python|sage(?:silent|block))\*?"
)
_HIDDEN = re.compile(
    rf"(?P<comment>%[^\n]*)|\\begin\s*\{{(?P<environment>{UNREAD})\}}"
    r"|(?P<code>\\(?:verb\*?|lstinline(?:\[[^\]\n]{0,200}\])?|mintinline\{\w+\})"
    r"(?:\{[^}\n]{0,500}\}|(?P<mark>[^A-Za-z\s]).{0,500}?(?P=mark))|\\(?:url|href)\{[^{}\n]*\})"
    r"|\\let\s*\\[A-Za-z@]+\s*=?\s*\\iffalse|(?P<false>\\if(?:false(?![A-Za-z])|0\b))|(?P<chunk>(?m:^<<.*>>=))|\\."
)
_CONDITIONAL = re.compile(r"%[^\n]*|\\([A-Za-z]+)|\\.")
_DIRECTIVE = re.compile(r"%+[ \t]*pca:")


def typeset_part(excerpt: Excerpt) -> tuple[Excerpt, dict[int, Excerpt]]:
    """The text that is left, and each directive by the offset of its mark."""
    text, ahead = excerpt.text, Lookahead(excerpt.text)
    parts, directives, done, at = [], {}, 0, 0
    while match := _HIDDEN.search(text, at):
        start, at = match.span()
        mark = ""
        if match["comment"]:
            if directive := _DIRECTIVE.match(text, start):
                directives[excerpt.starts[start]] = excerpt.cut(directive.end(), at)
                mark = DIRECTIVE_MARK
            # A line that holds only a comment does not end the paragraph.
            if not text[text.rfind("\n", 0, start) + 1 : start].strip():
                at = min(at + 1, len(text))
        elif match["environment"]:
            at = ahead.next(rf"\\end\s*\{{{re.escape(match['environment'])}\}}", at)[1]
        elif match["chunk"]:
            at = ahead.next(r"\n@", at)[1]
        elif match["false"]:
            at = _end_of_false_branch(text, at)
        elif not match["code"]:
            continue
        parts += [excerpt.cut(done, start), excerpt.instead(start, at, mark)]
        done = at
    return (Excerpt.joined([*parts, excerpt.cut(done)]) if parts else excerpt), directives


def _end_of_false_branch(text: str, at: int) -> int:
    depth = 0
    for match in _CONDITIONAL.finditer(text, at):
        name = match[1] or ""
        if depth == 0 and name in ("fi", "else"):
            return match.end()
        depth += (name.startswith("if") and name not in ("iff", "ifthenelse")) - (name == "fi")
    return len(text)
