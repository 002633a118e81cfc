"""What a run of letters or a piece of text is: a function, a joint, a name or prose."""

from __future__ import annotations

import re

from .vocabulary import ABBREVIATIONS, BARE_JOINTS, FUNCTIONS, JOINTS, LABELS, OPTIMA

CJK = re.compile(r"[\u3005\u300c-\u3011\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7af\uff66-\uff9f]+")
_SPACING = re.compile(r"(?:\\[ ,;:!]|\\q?quad|[~\s])+")
_ALTERNATIVES = frozenset({"or", "或", "或者", "または", "not", "unless"})
_PROSE = re.compile(r"[A-Za-z](?=(?:[a-z]*[aeiou]){2})[a-z]{4,}")
_REMARK = re.compile(
    r"\s*(?:[(\[,;.（，]|(?i:for|if|when|where|with|since|because|by|from|using|is(?= an? | \w+:))\s+\S)"
    r"|.*(?:より|から|とおく|として|ので)\s*$"
)


def starts_remark(text: str) -> bool:
    """Whether these words cannot be part of the side before them."""
    return _REMARK.match(text) is not None


def single_spaced(text: str) -> str:
    return _SPACING.sub(" ", text)


def operator(name: str) -> tuple[str, str] | None:
    """The kind and meaning of a function's or an optimum's name."""
    if name in FUNCTIONS:
        return "function", FUNCTIONS[name]
    return ("optimum", OPTIMA[name]) if name in OPTIMA else None


def phrase(text: str) -> tuple[str, str]:
    """The kind and meaning of text. It keeps its outer spaces: they tell prose from a name."""
    text = single_spaced(text)
    bare = text.strip()
    known = operator(bare.replace(" ", ""))
    key = bare.lower().lstrip("(").strip(" .,:;，：")
    if known:
        return known
    if key in JOINTS:
        return "joint", JOINTS[key]
    if key in _ALTERNATIVES:
        return "bad", f'"{bare}" between formulas is not read'
    if bare.rstrip(".") in ("const", "constant") or (text.isascii() and text.isalpha()):
        return "word", bare.rstrip(".")
    return "text", text


def run(letters: str, following: str, *, whole: bool, upright: bool, script: bool) -> tuple[str, str] | None:
    """The kind and meaning of unmarked letters, or None if they are a product.

    `whole` is false for the tail of a longer run, as in ``nVar(x)``.
    """
    known = operator(letters)
    if whole and (letters in ABBREVIATIONS or (script and letters in LABELS)):
        return "word", letters
    if known and (following in ("(", "[", r"\{") or (whole and (upright or len(letters) > 2))):
        return known
    if not whole:
        return None
    if letters in ("tr", "Tr"):
        return "unknown", letters
    if letters in BARE_JOINTS and not script:
        return "joint", JOINTS[letters]
    if letters == "const" or (upright and (script or len(letters) > 2 or letters in (*JOINTS, "KL"))):
        return phrase(letters)
    if _PROSE.fullmatch(letters):
        return "word" if script else "unknown", letters
    return None
