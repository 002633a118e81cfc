"""One LaTeX matrix, array or tabular to a grid, with the scalar in front of it."""

import re
from dataclasses import replace
from fractions import Fraction

from ..errors import InputError
from ..numbers.typed.rationals import NumberError, parse_number
from .grid import Grid, Row, check_size, quoted
from .written import is_lettered

_BEGIN = re.compile(r"\\begin\{((?:[pbB]|small)?matrix\*?|array|tabular)\}")
_COMMENT = re.compile(r"(\\.)|%.*")
_POSITION = re.compile(r"\s*\[[lcrtb]\]")
_COLUMN_TYPES = re.compile(r"\s*\{(?:[^{}]|\{[^{}]*\})*\}")
_ROW_END = re.compile(r"(\\\\(?:\[[-0-9. ]+[a-z]{2}\])?|\\cr\b)")
_RULES = re.compile(r"\\(?:hline|toprule|midrule|bottomrule|displaystyle|cline\{[^{}]*\}|phantom\{[^{}]*\})")
_WRAPPED = re.compile(r"\\(?:text|textbf|mathrm|mathbf)\{([^{}]*)\}")
_DISPLAY = r"\{(?:equation|align|gather|displaymath|document)\*?\}"
_OPENS = re.compile(rf"=|\\\[|\\\(|\$|\\begin{_DISPLAY}")
_CLOSES = re.compile(rf"\\\]|\\\)|\$|\\end{_DISPLAY}")
_LAYOUT = re.compile(r"\\(?:[,;:! ]|q?quad|displaystyle|nonumber|notag|(?:label|tag)\{[^{}]*\})|[&~]")
_INEQUALITY = re.compile(r"[<>≤≥≠∈]|\\(?:[lgn]eq?q?|[lg]t|in)(?![a-z])")
_APART = re.compile(r"\s*(?:(?:\\right *)?[)\]])?\s*(?:[,，、;]|\\q?quad|\\[,; ]|\\text)")
_NO_NAME = re.compile(
    r"^(?:[0-9]+|[nN]|\([^()+/-]*[+/-][^()]*\)|\\[dt]?frac\{?\w\}?\{?[\w-]+?\}?) *(?:[A-ZΣ]|\\[A-Za-z]+(?:\{\w\})?)$"
    r"|\^ *\{? *(?:-1|T|\\top) *\}?$"
)
_WHERE = re.compile(r"^\\(?:text|mbox)\{ *(?:where|with|for|ただし|其中) *\}\s*")


def has_latex_matrix(text: str) -> bool:
    return _BEGIN.search(text) is not None


def latex_grid(text: str, source: str) -> Grid:
    check_size(source, text.count("\n"), text.count("&"))
    text = _COMMENT.sub(lambda match: match[1] or "", text)

    def line_at(offset: int) -> int:
        return text.count("\n", 0, offset) + 1

    begin = _BEGIN.search(text)
    if begin is None:
        raise InputError(f"{source}: no matrix found. Write it in a pmatrix, bmatrix, array or tabular environment.")
    if second := _BEGIN.search(text, begin.end()):
        raise InputError(f"{source}, line {line_at(second.start())}: a second matrix. Keep only one in the file.")
    place, closing = f"{source}, line {line_at(begin.start())}", f"\\end{{{begin[1]}}}"
    start, stop = begin.end(), text.find(closing, begin.end())
    if stop < 0:
        raise InputError(f"{place}: the matrix is never closed. Add {closing}.")
    if position := _POSITION.match(text, start):
        start = position.end()
    if begin[1] in ("array", "tabular") and (types := _COLUMN_TYPES.match(text, start)):
        start = types.end()
    factor: Fraction | str = Fraction(1)
    conditions: tuple[str, ...] = ()
    if begin[1] != "tabular":
        _check_left_side(text[: begin.start()], place)
        factor = _factor(text[: begin.start()], place)
        conditions = _conditions(text[stop + len(closing) :], f"{source}, line {line_at(stop)}")
    grid = Grid(source, _rows(text[start:stop], line_at(start)), conditions=conditions, bare="matrix" in begin[1])
    return replace(grid, formula=factor) if isinstance(factor, str) else replace(grid, factor=factor)


def _rows(body: str, line: int) -> tuple[Row, ...]:
    rows = []
    for index, piece in enumerate(_ROW_END.split(_RULES.sub("", body))):
        if index % 2 == 0 and piece.strip():
            cells = (_WRAPPED.sub(r"\1", " ".join(cell.split())) for cell in re.split(r"(?<!\\)&", piece))
            rows.append(Row(line + piece.count("\n", 0, len(piece) - len(piece.lstrip())), tuple(cells)))
        line += piece.count("\n")
    return tuple(row for row in rows if any(row.cells))


def _check_left_side(before: str, place: str) -> None:
    """The matrix is what its name stands for, and no multiple, inverse or transpose of that."""
    formula = _OPENS.sub(lambda found: "=" if found[0] == "=" else "\n\n", before[-2000:]).rpartition("\n\n")[2]
    left = _LAYOUT.sub(" ", formula.partition("=")[0].rpartition("\n")[2]).strip()
    if "=" in formula and _NO_NAME.search(left):
        raise InputError(f"{place}: I do not solve {quoted(left)} = … for the matrix. Put only its name on the left.")


def _factor(before: str, place: str) -> Fraction | str:
    written = _LAYOUT.sub(" ", _OPENS.split(before)[-1]).strip()
    written = re.sub(r"(?:\\left *)?[(\[]$", "", written).strip()
    written = re.sub(r"(?:\\cdot|\\times)$", "", written).strip()
    if written in ("", "+", "-"):
        return Fraction(-1 if written == "-" else 1)
    way_out = "Put only a factor, such as \\frac{1}{5}, in front of the matrix."
    if re.search(r"[+\-−]", re.sub(r"\{(?:[^{}]|\{[^{}]*\})*\}|\([^()]*\)", "", written)[1:]):
        raise InputError(f"{place}: {quoted(written)} in front of the matrix is not a single factor. {way_out}")
    try:
        return parse_number(written if "," not in written else f"{{{written}}}")
    except NumberError as error:
        if "sqrt" in written or is_lettered(written):
            return written
        raise InputError(f"{place}: {quoted(written)} in front of the matrix {error}. {way_out}") from error


def _conditions(after: str, place: str) -> tuple[str, ...]:
    """Nothing else may follow the matrix."""
    written = _LAYOUT.sub(" ", _CLOSES.split(after)[0]).strip()
    written = re.sub(r"^(?:\\right *)?[)\]]", "", written).strip(" \n.,。、，")
    if not written:
        return ()
    if _INEQUALITY.search(written) and _APART.match(after):
        written = _WHERE.sub("", written)
        return (re.sub(r"^\(([^()]*)\)$", r"\1", written),)
    raise InputError(
        f"{place}: I do not apply {quoted(written)}, which follows the matrix. "
        "Put a factor in front of the matrix; for a transpose, remove it and use --variables-in-rows."
    )
