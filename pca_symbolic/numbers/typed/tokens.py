r"""Typed text to tokens. LaTeX and plain typing share one vocabulary, and nothing unknown is skipped."""

import re
import unicodedata
from dataclasses import dataclass

from .limits import MAX_TEXT_LENGTH


class UnreadError(Exception):
    """The text cannot be read with certainty. `reason` is a key of the grader's catalogue."""

    def __init__(self, reason: str, text: str = "") -> None:
        self.reason, self.text = reason, text


@dataclass(frozen=True)
class Token:
    kind: str
    text: str
    spaced: bool
    """Whether a blank comes before it."""


# Not NFKC, which would turn 2² into 22 and 1½ into 11/2.
_PLAIN = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys(map(ord, "−–‐‑‒﹣"), ord("-"))
    | dict.fromkeys(map(ord, "\u00a0\u2009\u202f\u3000"), ord(" "))
    | dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))
    | {ord("⁄"): ord("/"), ord("’"): ord("'")}
)
_RELATION = r"(?:\\(?:approx|simeq|fallingdotseq|sim)(?![a-zA-Z])|[=≈≒≃])"
_TRANSPOSE = (
    r"(?:\^ *(?:[Tt]|\\top|\\intercal|\\prime|⊤|\{ *(?:\\!)? *(?:[Tt]|\\top|\\intercal|\\prime) *\})|[ᵀ'′]|\.T)"
)
_KINDS = {
    "row": r"\\\\(?:\[[0-9.]+[a-z]{2}\])?|\\cr(?![a-zA-Z])|[;\n]",
    "blank": r"[^\S\n]|\\[,;: ]|\\q?quad",
    "nothing": r"\$|\\[()\[\]!]|\\(?:left|right|[bB]igg?[lr]?|displaystyle|boxed|math(?:bf|rm))(?![a-zA-Z])"
    r"|(?:\{\})?\^(?:[tT]|\{[tT]\}) *(?=[(\[]|\\begin|\\left)|(?:(?:np|sympy)\.)?(?:array|Matrix|float64|c)(?=\()",
    "number": r"(?:[0-9]+(?:\.[0-9]+|\.(?=[ ,\])\n]|e[+-]))?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?",
    "begin": r"\\begin *\{(?:(?:[pbB]|small|psmall|bsmall)?matrix\*?|array\} *\{[lcr |]*)\}",
    "end": r"\\end *\{[a-zA-Z*]+\}",
    "frac": r"\\[dtc]?frac",
    "binom": r"\\[dt]?binom",
    "latex-root": r"\\sqrt(?! *\[)",
    "root": r"√|ルート|根号|(?:(?:np|math)\.)?(?i:sqrt)",
    "transpose": _TRANSPOSE + r"|(?<=[)\]])T(?![^\W_])",
    "^": r"\^|\*\*",
    "*": r"[*×·⋅∙・]|\\(?:times|cdot)(?![a-zA-Z])|[xX](?= *10 *\^)",
    "/": r"[/÷]|\\div",
    "+": r"\+(?!/?-)",
    "-": "[-ー]",
    "±": r"±|\\pm(?![a-zA-Z])|\+/-|\A\+-(?= *[(\[])",
    "∓": r"∓|\\mp(?![a-zA-Z])",
    "%": r"\\?%",
    ",": r"[,&、]|(?:and|と|和|および)(?![a-zA-Z])|(?:or|または|或)(?= *(?:λ|\\?lambda) *=)",
    "open": r"\\\{|[(\[{⟨]|\\langle",
    "close": r"\\\}|[)\]}⟩]|\\rangle",
    "=": _RELATION + "|[約约]",
    "label": r"(?:\\[a-zA-Z]{1,20}|[^\W\d_]{1,31})\u0304?"
    r"(?:_? ?(?:[0-9]{1,3}(?:,[0-9]{1,3})?|\{[0-9, ]{1,9}\})|_\{?\\pm\}?)?"
    rf"{_TRANSPOSE}? *(?:{_RELATION}|:)\s*",
}
_TOKEN = re.compile("|".join(f"({pattern})" for pattern in _KINDS.values()))
_NAMES = list(_KINDS)

_LETTERED = re.compile(
    r"\\(?:text|math(?:bf|rm|sf|it)|boldsymbol|bm|vec|bar|hat|overline|operatorname)"
    r"(?: *\{ *(\\?[^\W\d]{1,30}|[,、]) *\}| +(\\?[a-zA-Z]))"
)
_SUPERSCRIPT = re.compile("[⁺⁻]?[⁰¹²³⁴-⁹]+")
_ONE_DIGIT_ARGUMENTS = re.compile(r"(\\[dtc]?frac) *(?:([0-9]) *([0-9])(?![0-9.])|([0-9])(?= *[{\\]))")
_PRINTED_BY_R = re.compile(r"^ *\[[0-9]+,?\](?= +-?[0-9])|\[,[0-9]+\]", re.MULTILINE)
_ORDINAL = re.compile("第([0-9]{1,3})(主成分|固有値|特征值)")
_MEAN_OF = re.compile(r"(?:\\mu|μ|m)_\{?([xyz])\}?|([xyz])\u0304|ȳ")
_PAIR_OF_NAMES = re.compile(r"\A[$ ]*\( *(\\?[^\W\d_]+)_?\{?1\}?(?:, *\1_?\{?2\}?(?:, *\1_?\{?3\}?)?) *\) *=")


def plain(text: str) -> str:
    """Full-width forms, typeset minus signs and unusual spaces in ASCII."""
    return (text if text.isascii() else text.translate(_PLAIN)).strip()


def unadorned(text: str) -> str:
    """Also without fonts and accents on letters, and with raised and lowered digits after ^ and _."""
    text = _PRINTED_BY_R.sub("", plain(text).rstrip(".。 "))
    text = _MEAN_OF.sub(lambda match: match[1] or match[2] or "y", text)
    for _ in range(2):
        text = _LETTERED.sub(lambda match: match[1] or match[2], text)
    text = _SUPERSCRIPT.sub(lambda match: f"^{{{plain(unicodedata.normalize('NFKC', match[0]))}}}", text)
    return re.sub("[₀-₉]+", lambda match: "_" + unicodedata.normalize("NFKC", match[0]), text)


def _regular(text: str) -> str:
    text = _ORDINAL.sub(r"\2\1", unadorned(text))
    text = re.sub("[¼-¾⅐-⅞]", lambda match: r"\frac{%s}{%s}" % _vulgar(match[0]), text)  # noqa: UP031
    text = _ONE_DIGIT_ARGUMENTS.sub(lambda match: match[1] + "".join(f"{{{x}}}" for x in match.groups()[1:] if x), text)
    # In 1{,}000 the comma may group thousands; in 0{,}707 and 1{,}2 it cannot.
    text = re.sub(r"(?<![0-9])0\{,\}(?=[0-9])", "0.", text)
    text = re.sub(r"(?<=[0-9])\{,\}(?=[0-9]{1,2}(?![0-9])|[0-9]{4})", ".", text)
    return _PAIR_OF_NAMES.sub("", text)


def _vulgar(character: str) -> tuple[str, ...]:
    return tuple(unicodedata.normalize("NFKC", character).split("⁄"))


def tokens_of(text: str) -> list[Token]:
    if len(text) > MAX_TEXT_LENGTH:
        raise UnreadError("too-long")
    text = _regular(text)
    tokens: list[Token] = []
    position, spaced = 0, False
    while position < len(text):
        match = _TOKEN.match(text, position)
        if not match or not match.lastindex:
            raise UnreadError("unknown", text[position : position + 20])
        kind, position = _NAMES[match.lastindex - 1], match.end()
        if kind not in ("blank", "nothing"):
            tokens.append(Token(kind, match[0], spaced))
        spaced = kind == "blank" or (spaced and kind == "nothing")
    return tokens
