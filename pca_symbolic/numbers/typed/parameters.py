r"""Formulas with parameters. A parameter is a Latin or Greek letter with an optional subscript; a word is not.

>>> names_in(r"\sigma_1^2 \rho + sqrt(a) b2")
['sigma_1', 'rho', 'a', 'b2']
"""

import re
import unicodedata
from collections.abc import Container, Iterator

from .formulas import Formula
from .grammar import Blanks, parse
from .limits import MAX_NUMBER_LENGTH
from .tokens import Token, UnreadError, plain, tokens_of

GREEK = {
    unicodedata.name(letter).split()[-1].replace("LAMDA", "LAMBDA").lower(): letter for letter in "αβγδεζηθκλμνξρστφχψω"
}
GREEK |= {name.title(): letter.upper() for name, letter in GREEK.items() if letter in "γδθλσφψω"}
_SPELT = {letter: name for name, letter in GREEK.items()} | {name: name for name in GREEK} | {"lamda": "lambda"}
_SPELT |= {f"var{name}": name for name in ("epsilon", "theta", "rho", "phi")}
_SUBSCRIPT = r"_\{ *[A-Za-z0-9, ]{1,8}\}|_[0-9]{1,4}|_[A-Za-z]"
_RAISED_FIRST = re.compile(rf"(\^(?:[0-9]|\{{[^{{}}]*\}}))({_SUBSCRIPT})")
_PIECE = re.compile(
    r"[0-9.]+[eE][+-]?[0-9]+"
    rf"|(?P<base>\\?[A-Za-z]+|[Α-ωµϕϱϵϑ])(?P<index>_[A-Za-z]{{2,8}}(?![\w])|{_SUBSCRIPT}|[₀-₉]{{1,4}}|[0-9]{{1,4}})?"
)


def _pieces(text: str) -> Iterator[str | list[str]]:
    """Other text, and runs of letters."""
    text, end = _RAISED_FIRST.sub(r"\2\1", plain(text)), 0
    for match in _PIECE.finditer(text):
        base, index = unicodedata.normalize("NFKC", match["base"] or ""), match["index"] or ""
        command = base.startswith("\\")
        if (greek := _SPELT.get(base.removeprefix("\\"))) is None and (command or base.lower() in ("", "sqrt")):
            continue
        if not greek and (not base.isascii() or base == "pi" or set(base) & set("oO")):
            raise UnreadError("word", match[0])
        index = re.sub("[{}, ]", "", index if index.isascii() else "_" + unicodedata.normalize("NFKC", index))
        *others, last = [greek] if greek else list(base)
        yield text[end : match.start()]
        yield [*others, last + index]
        end = match.end()
    yield text[end:]


def names_in(text: str) -> list[str]:
    """The parameters that stand by themselves, and so could not be part of a word."""
    return [piece[0] for piece in _pieces(text) if isinstance(piece, list) and len(piece) == 1]


def read_formula(text: str, names: Container[str]) -> Formula:
    """Letters side by side are a product only if they differ and are all among the names."""
    if len(text) > MAX_NUMBER_LENGTH:
        raise UnreadError("too-long")
    tokens = []
    for piece in _pieces(text):
        if isinstance(piece, str):
            tokens += tokens_of(piece)
        elif all(name in names for name in piece) and len(set(piece)) == len(piece):
            tokens += [Token("name", name, False) for name in piece]
        else:
            raise UnreadError("word" if len(piece) > 1 else "no-parameter", "".join(piece))
    for token in tokens:
        if token.kind in (",", "row", "label", "=", "±", "∓", "begin", "binom"):
            raise UnreadError("unknown", token.text)
    formula = parse(tokens, Blanks(False, False))
    assert isinstance(formula, Formula)
    return formula
