"""Lines of LaTeX that have no delimiter, as in notes that were copied from a rendered page."""

import re

from .delimiters import PARAGRAPH_END
from .excerpts import Lookahead
from .words import CJK, has_words

_LEAD = re.compile(
    rf"[ \t•●・]*(?:[^\\=^_$`]{{0,40}}[{CJK}：，）][:,･・…]*(?: *\\ )?|[A-Za-z][A-Za-z ]{{2,40}}: )?[ \t]*"
)
_TAIL = re.compile(rf"[（，]?[{CJK}][^\\=^_{{}}]*+$")
_NOT_BARE = re.compile(
    r"[$`\"]|(?<!\\)\\[\[(]|\\\\\(|\\\\\]|\A\\\\\["
    r"|</?[A-Za-z]+[ >/]|<!--|://|\]\(|\[tex:|\{%|\A\|.*\|.*\|\Z"
)
_CODE = re.compile(
    r"(?<![\\A-Za-z])[A-Za-z][a-z]{2,}+_[A-Za-z]{2}|_[a-z]{3}|\w\.[a-z]{2}"
    r"|<-|==|\*\*|%\*%|#|;\s*$|\.[*^]|'\w+'"
)
_COMMAND = re.compile(
    r"\\(?:d?frac|sum|prod|sqrt|partial|nabla|math[a-z]+|boldsymbol|bm|bar|hat|vec|tilde|overline|left|in|times|[cl]?dots?"
    r"|top|approx|[lg]eq?|max|min|arg|lambda|Lambda|[Ss]igma|mu|alpha|beta|theta|[Pp]hi|operatorname|[Rr]ightarrow"
    r"|begin\{(?:[pbvBV]?matrix|aligned|split|cases|array|gathered))(?![A-Za-z])"
)
_NOTATION = re.compile(r"\\[A-Za-z|]|\^|(?<![A-Za-z]{3})_[{A-Za-z0-9]|[α-ωΑ-Ω]")
_RELATION = re.compile(r"[=≈≤≥]")
_ENVIRONMENT = re.compile(r"\\(begin|end)\{")


def bare_formula(text: str, at: int, line_end: int, ahead: Lookahead) -> tuple[int, int] | None:
    """The span of the formula that fills the rest of this line, but for a few words at either end."""
    line = text[at:line_end]
    if not _NOTATION.search(line) or _NOT_BARE.search(line.strip()) or not (lead := _LEAD.match(line)):
        return None
    last_sign = max(map(line.rfind, "\\=^_{}"))
    tail = _TAIL.search(line, max(lead.end(), last_sign + 1))
    body = line[lead.end() : tail.start() if tail else None]
    if has_words(body) or re.search(r"(?:\b[A-Z]:|\.)\\[A-Za-z]+\\|\\(?:re)?newcommand|\\def\b|\\Declare", body):
        return None
    if not _COMMAND.search(body) and not (_RELATION.search(body) and _NOTATION.search(body) and not _CODE.search(body)):
        return None
    start = at + lead.end()
    if body.count(r"\begin{") <= body.count(r"\end{"):
        return start, start + len(body)
    limit = ahead.next(PARAGRAPH_END, at)[0]
    return start, _end_of_environments(text, start, line_end, limit)


def _end_of_environments(text: str, start: int, line_end: int, limit: int) -> int:
    """The end of the first line on which all environments are closed."""
    depth = 0
    while True:
        depth += sum(1 if word == "begin" else -1 for word in _ENVIRONMENT.findall(text, start, line_end))
        if depth <= 0 or line_end >= limit:
            return line_end
        start, line_end = line_end, text.find("\n", line_end + 1, limit)
        line_end = limit if line_end < 0 else line_end
