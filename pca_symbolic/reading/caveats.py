"""Why the words around a formula keep it from being read, or from being a mistake if it fails."""

import re
from collections.abc import Collection, Sequence

from ..latex import tree
from .cues import Cue, cue_of
from .meaning.names import free_letters
from .notes.passages import Formula
from .optima import optima
from .phrases import says, starts_with

Clauses = Sequence[tree.Clause | tree.Unread]
OWN_MEANING = "the text gives a sign in it a meaning of its own"
_SIGNS = {"logarithm": r"\\log(?!_)", "prime": r"'|\\prime"}
_MEASURED = r"\\(?:sin|cos|tan|log)\s*(?:\\left)?[({]?\s*(?:[\d.]+(?![\d.^\\])|\\[dt]?frac\{?\d)"
"""Of a number, which may be in degrees, or give bits."""
_UNSQUARED = r"\\sim(?=[^^]*$)[^N]*N"
"""A normal distribution whose second parameter may be no variance."""
_SIZE = r"\s*(?:\\left)?[(\[]\s*\w+\s*\\times\s*\w+\s*(?:\\right)?[)\]]\s*"
_SIZES = re.compile(rf"{_SIZE}(?:(?:\\cdot|\\times|\*)?{_SIZE})+=(?:{_SIZE}|\s*\w+\s*\\times\s*\w+)[.,]?")
_NAME = re.compile(r"\\(?:text|mbox)\{\s*([a-z]{2,5})\s+\}\s*[A-Za-z(\\]")


def obstacle(formula: Formula, clauses: Clauses, before: str, after: str, redefined: Collection[str]) -> str:
    """`redefined` has the signs that the text has given another meaning, and "index" for sums by convention."""
    if says("disowns-before", before) or starts_with("disowns-after", after):
        return "the text itself says that this does not hold"
    if "index" in redefined and any(map(free_letters, clauses)):
        return "sums by convention over repeated indices are not understood"
    if goes_on_in_words(formula, after) or (says("ends-in-a-sign", before) and not formula.display):
        return "it goes on outside the formula"
    if _SIZES.fullmatch(formula.latex):
        return "it may be about sizes"
    unmarked = any(isinstance(x, tree.Norm) and not x.kind for clause in clauses for x in tree.walk(clause))
    signs = [sign for name, sign in _SIGNS.items() if name in redefined]
    signs += [_MEASURED] * says("other-units", before) + [_UNSQUARED] * says("other-parameters", before + after)
    if (unmarked and says("named-norm", before)) or any(re.search(sign, formula.latex) for sign in signs):
        return OWN_MEANING
    word = _NAME.match(formula.latex.lstrip())
    if word and any(getattr(x, "words", "") for x in clauses) and not cue_of(word[1] + " ", "", False).stance:
        return "its first word may be the name of a function"
    return ""


def goes_on_in_words(formula: Formula, after: str) -> bool:
    """As ``$y = X β$ + noise`` and ``$3/4 = 75$ per cent`` do."""
    return not formula.display and starts_with("more-of-a-side", after)


def is_weakened(clauses: Clauses) -> bool:
    return any(isinstance(x, tree.Clause) and says("weakens-inside", x.words) for x in clauses)


def excuse(clauses: Clauses, cue: Cue, before: str, after: str, conditions_read: bool) -> str:
    hedged = cue.stance == "mention" or (starts_with("hedges-after", after) and not conditions_read)
    hedged |= (says("drops-a-part", before) or says("drops-a-part", after)) and not any(map(optima, clauses))
    return "the text qualifies it" * (hedged or is_weakened(clauses) or says("unreal", before))
