"""The little that renderers need to know about the source of a formula."""

import re

_TOKENS = re.compile(r"\\(?:begin|end)\b|\\.|[{}&]")
_MATRIX = re.compile(r"\\begin\{(.?matrix)\}.*?\\end\{\1\}", re.DOTALL)


def sides(row: str) -> tuple[str, str] | None:
    """A row of a display, split at the & that is outside every matrix."""
    depth = 0
    for token in _TOKENS.finditer(row):
        if token[0] == "&" and depth == 0:
            return row[: token.start()], row[token.end() :]
        depth += (token[0] in ("{", r"\begin")) - (token[0] in ("}", r"\end"))
    return None


def runs(rows: tuple[str, ...]) -> list[list[str]]:
    """The rows to set together: all that have an & in a row, and each centred row by itself."""
    groups: list[list[str]] = []
    for row in rows:
        if groups and sides(row) and sides(groups[-1][-1]):
            groups[-1].append(row)
        else:
            groups.append([row])
    return groups


def roomy(latex: str) -> str:
    """The formula with space between the rows of each matrix whose fractions would otherwise touch."""
    return _MATRIX.sub(lambda m: re.sub(r"\\\\(?!\[)", r"\\\\[.45em]", m[0]) if "frac" in m[0] else m[0], latex)


def most_columns(latex: str) -> int:
    return max((row.count("&") + 1 for m in _MATRIX.finditer(latex) for row in m[0].split(r"\\")), default=0)
